"""The jobs that a course's blocks ask for, the Python that runs each, and its packages."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from functools import cached_property
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from explorable._jobs.downloads import BUILT_IN
from mkdocs_explorable.blocks.block import Block, Job
from mkdocs_explorable.blocks.kinds import KINDS
from mkdocs_explorable.blocks.page import Page
from mkdocs_explorable.config.options import option_problem
from mkdocs_explorable.parsing.course import Course
from mkdocs_explorable.runtime.build_only import build_only, provided
from mkdocs_explorable.runtime.packages import Chooser, Packages
from mkdocs_explorable.runtime.shell import shell
from mkdocs_explorable.sources.files import COURSE, DOCS, Sources
from mkdocs_explorable.sources.imports import ALWAYS_THERE, Imports, Modules
from mkdocs_explorable.support.problems import Mistake, Problem

Jobs = Mapping[str, Job]
# The top-level modules that runs have failed for lack of, by their block's `uid`.
Lacks = Mapping[str, set[str]]


class Where(Enum):
    NATIVE = "natively, with NumPy alone"
    BUILD_ONLY = "natively, with its packages"
    PYODIDE = "in Pyodide"


@dataclass(frozen=True)
class Task:
    """A block's `jobs`, the `files` that they see, what they may import, and what their `%pip install` has `named`."""

    jobs: Jobs
    where: Where
    files: Mapping[str, Path]
    imports: Imports
    named: Sequence[str]
    # The files that only secret code imports.
    secrets: Collection[str] = ()

    @property
    def with_cells(self) -> bool:
        return any(job.with_cells for job in self.jobs.values())


@dataclass(frozen=True)
class Plan:
    """`tasks` are of the blocks that have jobs. `providers` are the `build_only` packages, by their modules."""

    course: Course
    sources: Sources
    tasks: Mapping[Block, Task]
    chooser: Chooser
    providers: Mapping[str, str]

    def is_published(self, block: Block) -> bool:
        """Whether a browser runs its Python."""
        return block in self.tasks and KINDS[block.kind].runs_in_browser and not block.build_only

    def packages_for(self, modules: Mapping[Block, Iterable[str]]) -> Packages:
        """With those that the course lists, and those that what it lists under `publish` imports."""
        settings = self.course.settings
        named = {
            text: option_problem(settings.config_file, "", "packages", text)
            for text in settings.options.packages
            if canonicalize_name(Requirement(text).name) not in self.providers.values()
        }
        listed = self.sources.listed.further
        asked = {
            name: option_problem(settings.config_file, "", "publish")
            for name in listed - self.providers.keys()
        }
        for block, names in reversed([*modules.items()]):
            named |= dict.fromkeys(self.tasks[block].named, block.problem(Mistake("")))
            asked |= dict.fromkeys({*names} - self.providers.keys(), block.problem(Mistake("")))
        # A cell's error has the very line, and the cell may be meant to fail or to do without.
        others = {
            name for block, names in modules.items() if not self.tasks[block].with_cells for name in names
        }
        return self.chooser.choose(named, asked, asked.keys() - others - listed)

    @cached_property
    def packages(self) -> Packages:
        return self.packages_for(
            {b: task.imports.further for b, task in self.tasks.items() if not b.build_only}
        )

    @cached_property
    def folders(self) -> list[Path]:
        """They have what the blocks that are `build_only` import, where this Python lacks it."""
        tasks = [task for task in self.tasks.values() if task.where is Where.BUILD_ONLY]
        wanted = {text for task in tasks for text in task.named}
        for module in {module for task in tasks for module in task.imports.further} - self.providers.keys():
            wheel = next((one for one in self.packages.wheels if module in one.top_modules), None)
            wanted.add(f"{wheel.name}<={wheel.version}" if wheel else self.chooser.providing(module) or "")
        wanted = {text for text in wanted if text and text not in BUILT_IN}
        own = [shell()[1]] if any(task.with_cells for task in tasks) else []
        return [*provided(wanted), *own, *provided(self.course.settings.options.build_only)]


def _jobs(blocks: Iterable[Block], problems: list[Problem]) -> dict[Block, Jobs]:
    jobs: dict[Block, Jobs] = {}
    for block in blocks:
        try:
            jobs[block] = KINDS[block.kind].jobs(block)
        except Mistake as mistake:
            problems.append(block.problem(mistake))
    return jobs


def _hiding(sources: Sources) -> Iterator[Problem]:
    """Which of two modules with one name is imported depends on what ran before, and so on the interpreter."""
    for file in (file for file in sources.under(COURSE) if file.endswith(".py")):
        if (name := file.removeprefix(COURSE).removesuffix(".py").removesuffix("/__init__")) in ALWAYS_THERE:
            message = (
                f"Python has its own module named {name!r}, and one would hide the other. "
                "Rename yours, or move it into a folder such as demos/."
            )
            yield Problem(sources.shown(file), 1, message)


def plan(course: Course, sources: Sources, lacks: Lacks) -> Plan:
    """Cells run in Pyodide, and so does other code that imports a further package as it starts, or that `lacks` one."""
    settings, problems = course.settings, list[Problem]()
    providers, alone = build_only(settings), Modules(sources.under(COURSE), [COURSE])
    there, tasks = {*BUILT_IN, *providers.values()}, dict[Block, Task]()

    def imports(modules: Modules, jobs: Mapping[Block, Jobs]) -> Imports:
        code = [text for own in jobs.values() for job in own.values() for text in job.code]
        lacked = {module for block in jobs for module in lacks.get(block.uid, ())}
        found = modules.imports(code)
        return Imports(found.files, found.further | lacked, found.at_once | lacked)

    def only_at_build(found: Imports) -> tuple[str, ...]:
        return tuple(sorted({providers[name] for name in found.at_once & providers.keys()}))

    def blocks_of(page: Page) -> Iterable[Block]:
        jobs = _jobs(course.blocks_of(page), problems)
        in_turn = {block: own for block, own in jobs.items() if any(job.with_cells for job in own.values())}
        shared = (
            Modules(sources.seen_from(DOCS + page.name), [COURSE, DOCS + page.folder]) if in_turn else alone
        )
        of_cells = imports(shared, in_turn)
        public = {b: {n: job for n, job in own.items() if not job.is_secret} for b, own in in_turn.items()}
        secrets = of_cells.files - imports(shared, public).files if page.assignment else set()
        for first, own in jobs.items():
            kind = KINDS[first.kind]
            # An exercise cannot use cells that no browser runs.
            with_cells = first in in_turn and (kind.is_cell or not only_at_build(of_cells))
            if first.answer and not with_cells:
                continue
            found = of_cells if with_cells else imports(alone, {first: own})
            block = replace(first, after=first.after if with_cells else None, build_only=only_at_build(found))
            for planned in _jobs([block], problems).values():
                in_browser = with_cells or not kind.is_exact(block.text)
                where = (
                    Where.BUILD_ONLY if block.build_only else Where.PYODIDE if in_browser else Where.NATIVE
                )
                named = (text for job in planned.values() for text in job.installs)
                kept = [text for text in named if canonicalize_name(Requirement(text).name) not in there]
                if planned:
                    files = (shared if with_cells else alone).files
                    tasks[block] = Task(planned, where, files, found, kept, secrets if with_cells else ())
                yield block

    problems += _hiding(sources)
    course = replace(course, blocks=[block for page in course.pages for block in blocks_of(page)]).less(
        problems
    )
    whole = Plan(
        course, sources, tasks, Chooser(settings, cells=any(t.with_cells for t in tasks.values())), providers
    )
    for block, task in tasks.items():
        if task.where is Where.NATIVE and task.imports.at_once & whole.packages.modules.keys():
            tasks[block] = replace(task, where=Where.PYODIDE)
    return whole
