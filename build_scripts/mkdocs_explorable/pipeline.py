"""The way through the generator. An engine hands in its converted pages, and later has `publishing` write."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from mkdocs_explorable.blocks.kinds import KINDS
from mkdocs_explorable.blocks.page import Page
from mkdocs_explorable.execution.interpreters import pool
from mkdocs_explorable.execution.preloads import SHELL
from mkdocs_explorable.execution.proofs import concluded
from mkdocs_explorable.execution.run import run
from mkdocs_explorable.execution.runner import Memory, Shared
from mkdocs_explorable.execution.secrets import without_secrets
from mkdocs_explorable.execution.stage import Run
from mkdocs_explorable.formats.for_code import with_clean_notebooks
from mkdocs_explorable.parsing.course import Course, parse
from mkdocs_explorable.planning.plan import Where, plan
from mkdocs_explorable.publishing import selection
from mkdocs_explorable.publishing.packs import manifest_of
from mkdocs_explorable.publishing.site import Site
from mkdocs_explorable.recording.record import record
from mkdocs_explorable.rendering.pages import render
from mkdocs_explorable.rendering.scene_maths import typeset_formulas
from mkdocs_explorable.runtime.process import JobProcess
from mkdocs_explorable.sources.files import Sources
from mkdocs_explorable.support.logs import log
from mkdocs_explorable.support.problems import stop_for
from mkdocs_explorable.verification.search import search
from mkdocs_explorable.verification.verify import verify


def prepare(sources: Sources, pages: Sequence[Page], withheld: Mapping[str, str]) -> Site:
    """Mistakes stop a build, all at once. While serving they show in the pages.

    `withheld` are the files that the engine has not copied, by their addresses.
    """
    course, settings = parse(sources.settings, pages), sources.settings
    if settings.for_export or any(KINDS[block.kind].offers_copy for block in course.blocks):
        sources = sources.for_exports()
    if course.blocks or settings.options.publish:
        sources = with_clean_notebooks(sources, [page.name for page in course.pages])
    done = without_secrets(concluded(_execute(course, sources)))
    done, formulas = typeset_formulas(done)

    needs, listed = selection.needs_of(done), selection.listed(done.plan.sources)
    done = done.less(list(selection.mistakes(done, needs)))
    if not settings.serving:
        stop_for(done.course.problems)
    for problem in sorted(done.course.problems):
        log.error("%s", problem)
    for problem in selection.links_to_drafts(course, sources):
        log.warning("%s", problem)
    html, files = render(done, formulas, needs)
    return Site(done, html, files, needs, listed, manifest_of(done, needs, listed, html.values()), withheld)


def _execute(course: Course, sources: Sources) -> Run:
    """If a run fails for lack of a package, the plan gains that. What did not look for it is then in the cache."""
    lacks, memory = dict[str, set[str]](), Memory()
    warm: tuple[JobProcess | None, list[str]] = None, []

    def has_learnt(done: Run) -> bool:
        new = {b.uid: seen.lacks for b, seen in done.observed.items() if seen.lacks - lacks.get(b.uid, set())}
        lacks.update({uid: lacks.get(uid, set()) | modules for uid, modules in new.items()})
        return bool(new)

    try:
        while True:
            planned = plan(course, sources, lacks)
            if not planned.tasks and not course.settings.options.packages:
                return Run(planned, planned.course)
            shared = Shared(planned, memory)
            in_pyodide = {task.with_cells for task in planned.tasks.values() if task.where is Where.PYODIDE}
            if in_pyodide and course.settings.serving:
                warm = shared.pyodide, [SHELL] * any(in_pyodide)
            first = run(shared)
            if has_learnt(first):
                continue
            done = search(first, verify(record(first, shared), shared), shared)
            if not has_learnt(done):
                return done
    finally:
        pool.keep_only(*warm)
