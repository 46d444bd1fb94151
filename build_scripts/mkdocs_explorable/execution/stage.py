"""What the stages that run Python take and give, and how they spread their work over the cores."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace

from mkdocs_explorable.blocks.block import Block, Results
from mkdocs_explorable.execution.runner import Observed, Runner, Shared
from mkdocs_explorable.execution.turns import threads
from mkdocs_explorable.parsing.course import Course
from mkdocs_explorable.planning.plan import Plan
from mkdocs_explorable.support.problems import Mistake, Problem


@dataclass(frozen=True)
class Run:
    """The `course` has the problems so far, and not their blocks. `observed` is what each block's runs have shown."""

    plan: Plan
    course: Course
    results: Mapping[Block, Results] = field(default_factory=dict)
    observed: Mapping[Block, Observed] = field(default_factory=dict)

    @property
    def blocks(self) -> list[Block]:
        """Those that have jobs, and no mistake."""
        return [block for block in self.course.blocks if block in self.plan.tasks]

    def less(self, problems: list[Problem]) -> Run:
        return replace(self, course=self.course.less(problems))


def for_each(
    run: Run,
    shared: Shared,
    turns: Iterable[Iterator[Block]],
    work: Callable[[Block, Runner], Results],
) -> Run:
    """With what `work` gives for each block among its results. One block's mistake stops no other's work.

    An idle thread takes the next of the `turns`, and gives each page in it a new Python.
    """
    results, observed, problems = dict(run.results), dict(run.observed), list[Problem]()

    def take_turns(queue: Iterator[Block]) -> None:
        runner = None
        for block in queue:
            if runner and runner.page is not block.page:
                runner.close()
                runner = None
            runner = runner or Runner(shared, block.page)
            runner.task, runner.observed = run.plan.tasks[block], Observed()
            runner.observed.add(observed.get(block, Observed()))
            observed[block] = runner.observed
            try:
                results[block] = results.get(block, {}) | work(block, runner)
            except Mistake as mistake:
                problems.append(block.problem(mistake))
        if runner:
            runner.close()

    executor = ThreadPoolExecutor(threads())
    try:
        list(executor.map(take_turns, turns))
    except BaseException:
        # An interrupted build does not wait: its processes are ended, and its threads start no others.
        shared.is_interrupted = True
        raise
    finally:
        executor.shutdown(wait=False, cancel_futures=True)
    return Run(run.plan, run.course.less(problems), results, observed)
