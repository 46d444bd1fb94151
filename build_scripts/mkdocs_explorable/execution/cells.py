"""Running a page's cells, and the exercises that use them, in one Python. One that fails stops no other."""

from __future__ import annotations

import json
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from itertools import groupby

from explorable._jobs.failures import cell_file
from explorable._jobs.judging import READERS_FILE
from explorable.arguments import Data
from mkdocs_explorable.blocks.block import Block, Job, Results
from mkdocs_explorable.blocks.cell import error_policy, may_raise, source_of
from mkdocs_explorable.blocks.kinds import KINDS
from mkdocs_explorable.execution.addresses import with_steady_addresses
from mkdocs_explorable.execution.advice import explained, kept_out
from mkdocs_explorable.execution.consequences import Losses, with_followers
from mkdocs_explorable.execution.preloads import preloads
from mkdocs_explorable.execution.runner import RECORDING, Observed, Runner, Shared
from mkdocs_explorable.execution.stage import Run, for_each
from mkdocs_explorable.execution.turns import by_preloads
from mkdocs_explorable.execution.widgets import save_widgets
from mkdocs_explorable.planning.plan import Where
from mkdocs_explorable.runtime.process import Start, result_of
from mkdocs_explorable.support.logs import log, step
from mkdocs_explorable.support.problems import Mistake, Problem, place_of


def run_cells(run: Run, shared: Shared) -> Run:
    sharing = [block for block in run.blocks if run.plan.tasks[block].with_cells]
    pages = {page: [*own] for page, own in groupby(sharing, lambda block: block.page)}
    results: dict[Block, Results] = {}
    problems: list[Problem] = []

    def jobs_of(own: list[Block]) -> list[tuple[Block, str, Job]]:
        return [(b, name, job) for b in own for name, job in run.plan.tasks[b].jobs.items() if job.with_cells]

    def work(leader: Block, runner: Runner) -> Results:
        jobs = jobs_of(own := pages[leader.page])
        for for_graders in sorted({job.is_graders for *_, job in jobs}):
            asked = [(block, name, job) for block, name, job in jobs if job.is_graders == for_graders]
            with _unobserved(runner) if for_graders else nullcontext():
                found = _results([job.request for *_, job in asked], runner, may_record=not for_graders)
            for (block, name, _), result in zip(asked, found, strict=True):
                results.setdefault(block, {})[name] = result
        cells = [block for block in own if KINDS[block.kind].is_cell and block in results]
        _update_displays({cell_file(cell.id): results[cell]["cell"] for cell in cells})
        save_widgets({cell.id: results[cell]["cell"] for cell in cells})
        if failed := _problems({cell: results[cell]["cell"] for cell in cells}, runner):
            # An exercise's verdict says nothing while a cell is broken.
            for block in (block for block in own if block not in cells):
                results.pop(block, None)
        problems.extend(failed)
        return {}

    packages = run.plan.packages
    opening = {
        own[0]: preloads((job.request for *_, job in jobs_of(own)), packages) for own in pages.values()
    }
    observed = for_each(run, shared, by_preloads(opening), work).observed
    shared_out = {block: observed[pages[block.page][0]] for block in sharing}
    return replace(run, results=results, observed=shared_out).less(problems)


def _update_displays(cells: dict[str, Data]) -> None:
    """A display handle shows what it was last given, in whichever cell."""
    for result in cells.values():
        for cell, at, output in result.get("updates", ()):
            cells[cell]["outputs"][at] = output


@contextmanager
def _unobserved(runner: Runner) -> Iterator[None]:
    """No file that a run reads is published for that, though a package that it lacks is added."""
    observed, runner.observed = runner.observed, Observed()
    try:
        yield
    finally:
        observed.lacks |= runner.observed.lacks
        runner.observed = observed


def _results(requests: list[Data], runner: Runner, may_record: bool) -> list[Data]:
    """A job that has to be stopped takes Python with it, so the others run again without it."""
    settings, needed = runner.settings, runner.task.where is Where.BUILD_ONLY
    budget = round(1000 * settings.kilobytes) * (needed or not settings.serving)
    record = {"record": {"budget": budget, "whole": needed}} if budget and may_record else {}

    def make(requests: list[Data]) -> list[Data]:
        given = [request | (record if "cell" in request else {}) for request in requests]
        job = {"job": "explorable._jobs.build.cells.in_turn", "requests": given, "network": needed}
        with step(f"Running the cells of {runner.page.file}"):
            packages = runner.shared.plan.packages
            runner.begin(Start(runner.page.folder, preloads(requests, packages), runner.page.name))
            outcome = runner.run(job, runner.page.file)
        if outcome.failure:
            raise Mistake(json.dumps(outcome.failure), len(outcome.answers))
        if any('"type":"interact"' in answer["text"] for answer in outcome.answers):
            runner.observed.inputs.add(RECORDING)
        return with_steady_addresses(outcome.answers, json.dumps(requests))

    stopped: dict[int, Data] = {}
    while True:
        rest = [request for index, request in enumerate(requests) if index not in stopped]
        try:
            found = map(result_of, runner.remembered(rest, lambda rest=rest: make(rest)))  # type: ignore[misc]
            return [stopped.get(index) or next(found) for index in range(len(requests))]
        except Mistake as mistake:
            index = [n for n in range(len(requests)) if n not in stopped][min(mistake.offset, len(rest) - 1)]
            failure = json.loads(str(mistake))
            stopped[index] = {
                "passed": False,
                "failure": failure,
                "failed": True,
                "outputs": [failure],
                "stopped": True,
            }


def _awaits_reader(cell: Block, cells: dict[Block, Data], losses: Losses[Block]) -> bool:
    """Whether it ends at a prompt. So does one that uses what such a cell would have made, and it shows nothing."""
    source, result = source_of(cell.text), cells[cell]
    if not result.get("stopped") and any("waits" in cells[other] for other in losses.read_by(source)):
        result.update(failed=False, outputs=[], waits={"frames": []})
    if "waits" in result:
        lines = [frame["line"] for frame in result["waits"]["frames"] if frame["file"] == READERS_FILE]
        losses.lose(cell, source, lines[0] if lines else 0)
    return "waits" in result


def _problems(cells: dict[Block, Data], runner: Runner) -> list[Problem]:
    """Of the cells that fail and may not. One that only follows from an earlier failure is told with that."""
    problems: dict[Block, Problem] = {}
    followers: dict[Block, list[Problem]] = {}
    allowed: list[Problem] = []
    losses, by_file = Losses[Block](), {cell_file(cell.id): cell for cell in cells}
    for cell, result in cells.items():
        if _awaits_reader(cell, cells, losses):
            continue
        if not result["failed"]:
            losses.mend(source_of(cell.text))
            continue
        failure, frames = result["outputs"][-1], []
        lines = [frame["line"] or 0 for frame in failure["frames"] if frame["file"] == READERS_FILE] or [0]
        for frame in (frame for frame in failure["frames"] if frame["file"] != READERS_FILE):
            other = by_file.get(frame["file"])
            frames.append(
                frame | {"place": other and place_of(other.problem(Mistake("", frame["line"] or 0)))}
            )
        policy = error_policy(cell.page, runner.settings)
        is_barred = result.get("stopped") or kept_out(failure, runner)
        # An exercise tells what is wrong with its answer and its tests, and no solution is to stop a build unasked.
        if cell.assignment.is_unseen(cell.cell) or (
            is_barred and policy != "stop" and cell.assignment.depends_on_reader(cell.cell)
        ):
            if not cell.assignment.is_unseen(cell.cell):
                log.info("%s", cell.problem(Mistake(explained("This cell has no output", failure, runner))))
            result.update(excused=True, outputs=[])
            continue
        if (may_raise(cell.text) or policy != "stop") and not is_barred:
            if not may_raise(cell.text) and not cell.assignment.depends_on_reader(cell.cell):
                allowed.append(cell.problem(Mistake(failure["message"].partition("\n")[0], lines[-1])))
            result["excused"] = True
            result["outputs"] *= may_raise(cell.text) or policy == "show"
            continue
        told = explained("This cell fails", {**failure, "frames": frames}, runner)
        problem = cell.problem(Mistake(told, lines[-1]))
        if cause := losses.cause_of(cell, source_of(cell.text), lines[0], failure["message"]):
            followers.setdefault(cause, []).append(replace(problem, message=failure["message"]))
            cells[cell]["outputs"] = []
        else:
            problems[cell] = problem
    # The option also lets through what fails only here, such as a download.
    if allowed:
        which = f"This cell and {len(allowed) - 1} more fail" if allowed[1:] else "This cell fails"
        log.info("%s", replace(allowed[0], message=f"{which}, as `cell_errors` allows: {allowed[0].message}"))
    return [with_followers(problem, followers.get(cell, ())) for cell, problem in problems.items()]
