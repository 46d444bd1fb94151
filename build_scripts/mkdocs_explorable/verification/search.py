"""Finding the files that a demo reads at settings other than the page's."""

from __future__ import annotations

from mkdocs_explorable.blocks.block import Block, Job, Results
from mkdocs_explorable.execution.run import result
from mkdocs_explorable.execution.runner import Runner, Shared
from mkdocs_explorable.execution.stage import Run, for_each
from mkdocs_explorable.execution.turns import by_page
from mkdocs_explorable.sources.files import COURSE


def search(first: Run, run: Run, shared: Shared) -> Run:
    """For the demos that have read more since their `first` run, or that no check has tried."""

    def read(block: Block, by: Run) -> set[str]:
        files = by.observed[block].named("file") - run.plan.tasks[block].imports.files
        return {name for name in files if name.startswith(COURSE)}

    def may_read_more(block: Block) -> bool:
        task, settings = run.plan.tasks[block], shared.settings
        found, unread = read(block, run), task.files.keys() - task.imports.files - read(block, run)
        # Another module is likely only where one was imported by a name that the code works out.
        if all(name.endswith(".py") for name in unread) and not (
            unread and any(n.endswith(".py") for n in found)
        ):
            return False
        if settings.checking:
            return bool(found - read(block, first))
        # A preview waits only for those that have read something already.
        return bool(run.results[block]["demo"]["trials"]) and bool(found or not settings.serving)

    def work(block: Block, runner: Runner) -> Results:
        name, values = block.text.argument, run.results[block]["demo"]["values"]
        request = {"job": "explorable._jobs.build.trials.search", "demo": name, "values": values}
        result(Job(f"{name} at its other settings", request), runner)
        return {}

    demos = (block for block in run.blocks if "demo" in run.results[block] and run.plan.is_published(block))
    return for_each(run, shared, by_page(filter(may_read_more, demos)), work)
