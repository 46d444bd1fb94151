"""Carrying out a plan: each block's jobs, for what its page shows."""

from __future__ import annotations

from contextlib import nullcontext
from textwrap import indent
from typing import Any

from mkdocs_explorable.blocks.block import Block, Job, Results
from mkdocs_explorable.blocks.kinds import KINDS
from mkdocs_explorable.execution.advice import explained
from mkdocs_explorable.execution.cells import run_cells
from mkdocs_explorable.execution.runner import Runner, Shared
from mkdocs_explorable.execution.stage import Run, for_each
from mkdocs_explorable.execution.turns import by_page
from mkdocs_explorable.runtime.process import result_of
from mkdocs_explorable.support.logs import log, step
from mkdocs_explorable.support.problems import Mistake


def run(shared: Shared) -> Run:
    done = run_cells(Run(shared.plan, shared.plan.course), shared)

    def work(block: Block, runner: Runner) -> Results:
        jobs = runner.task.jobs
        results = {name: result(job, runner) for name, job in jobs.items() if not job.with_cells}
        results |= done.results.get(block, {})
        # A cell above it may have failed.
        if len(results) == len(jobs):
            results["checks"] = KINDS[block.kind].checks(block, results, shared.plan.sources.shown)
        return results

    return for_each(done, shared, by_page(done.blocks), work)


def result(job: Job, runner: Runner) -> Any:
    """The job's last result."""

    def make() -> Any:
        with nullcontext() if job.inspects else step(f"Running {job.about}"):
            outcome = runner.run(job.request, job.about)
        if printed := outcome.notes.get("printed", "").rstrip():
            log.info("%s printed:\n%s", job.about, indent(printed, "    "))
        if outcome.failure:
            raise Mistake(explained(job.about, outcome.failure, runner))
        return outcome.answers[-1]

    try:
        found = result_of(runner.remembered(job.request, make))
    except Mistake as mistake:
        raise Mistake(str(mistake), job.failure_offset) from None
    if found and "mistakes" in found:
        raise Mistake("\n".join(found["mistakes"]), job.mistakes_offset)
    return found
