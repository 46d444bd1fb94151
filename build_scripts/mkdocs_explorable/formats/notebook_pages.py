"""Notebooks, MyST and Quarto as Markdown for the engine. These are the calls that an engine makes."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

from mkdocs_explorable.blocks.page import Page, Written, problem_at
from mkdocs_explorable.blocks.syntax import fences
from mkdocs_explorable.config.settings import Settings
from mkdocs_explorable.formats import jupyter_prose
from mkdocs_explorable.formats.navigation import by_name, listed_in, path_of
from mkdocs_explorable.formats.pieces import NotebookPage, Piece
from mkdocs_explorable.formats.reading import Source, outline, reader_of
from mkdocs_explorable.formats.source_files import SUFFIXES, markup_in, own_format, page_name, twins
from mkdocs_explorable.support.logs import log
from mkdocs_explorable.support.problems import Mistake, Problem, stop_for

__all__ = [
    "NotebookPage",
    "as_notebook",
    "listed_in",
    "made_from",
    "markdown_among",
    "page_name",
    "read_notebooks",
    "with_pages",
]

_DIRECTIVE = re.compile(
    r"\{(code-cell|code-block|note|tip|warning|admonition|figure|image|math|exercise|prf:\w+)\}"
)


def as_notebook(page: Page, notebooks: Mapping[str, NotebookPage], settings: Settings) -> Page:
    """The engine's page as the source that it was made from, if it was."""
    if not (notebook := notebooks.get(page.name)):
        return page
    source, written = settings.docs / notebook.name, notebook.written or [Written("", 1, 1)]
    page = replace(
        page, name=notebook.name, source=source, file=settings.shown(source), assignment=notebook.assignment
    )
    page = replace(page, parts=sorted(notebook.parts), mistakes=notebook.mistakes)
    return replace(page, written=written, prose=notebook.prose, links=notebook.links)


def made_from(names: Iterable[str], notebooks: Mapping[str, NotebookPage]) -> set[str]:
    """The files that these pages of the engine's are made from."""
    made = {name: {page.name, *page.parts} for name, page in notebooks.items()}
    return {source for name in names for source in made.get(name, [name])}


def with_pages(nav: Any, notebooks: Mapping[str, NotebookPage]) -> Any:
    """`nav`, with each source's page in its place."""
    if isinstance(nav, dict):
        return {title: with_pages(entry, notebooks) for title, entry in nav.items()}
    if isinstance(nav, list):
        return [with_pages(entry, notebooks) for entry in nav]
    page = notebooks.get(page_name(path_of(nav))) if isinstance(nav, str) else None
    return page_name(page.name) if page and path_of(nav) in (page.name, *page.parts) else nav


def markdown_among(files: Collection[str], notebooks: Mapping[str, NotebookPage]) -> list[str]:
    """Those of the possible pages that the engine reads as they are. A README gives way to an index."""
    taken = {name for page in notebooks.values() for name in (page.name, *page.parts)}
    found = {name for name in files if not name.endswith(SUFFIXES[1:]) and name not in taken}
    for name in sorted(found):
        folder, file = posixpath.split(name)
        if file == "README.md" and posixpath.join(folder, "index.md") in {*found, *notebooks}:
            log.warning("%s is left out, since the index beside it has its address.", name)
            found.remove(name)
    return sorted(found)


def read_notebooks(settings: Settings, files: Collection[str], nav: Any) -> dict[str, NotebookPage]:
    """The pages that are not plain Markdown, by `page_name`. `files` are the possible pages, named from `docs/`."""
    listed = {path_of(entry) for entry in listed_in([nav, settings.options.unlisted])}
    problems: dict[str, list[Problem]] = {}
    pages: dict[str, NotebookPage] = {}
    in_jupyter: list[tuple[NotebookPage, list[Piece]]] = []
    paired: set[str] = set()
    for name in _in_turn(files, listed, is_all=not nav):
        source = Source(name, settings)
        if (
            not source.format
            and name.endswith(".md")
            and _DIRECTIVE.search(source.text)
            and not own_format(name, source.text)
        ):
            _warn_of_myst(source.lines, source)
        if name in paired or not source.format or not (name in listed or _is_unasked_page(source)):
            continue
        if not (notebook := source.read(problems.setdefault(name, []))):
            continue
        others = twins(name, notebook.metadata, files) if _is_notebook(source) or name.endswith(".py") else ()
        own = {other for other in others if _is_notebook(Source(other, settings))}
        try:
            if page_name(name) in {*files, *pages} - {name, *own}:
                if nav:
                    raise Mistake(
                        f"This notebook and {page_name(name)} would have one address. Rename or remove one."
                    )
            elif "python" in notebook.language.lower() or name.endswith(".md"):
                page, markup, front, parts = outline(source, notebook)
                if markup == "markdown":
                    if not markup_in(front):
                        _warn_of_myst(
                            [line for one in notebook.cells if one.type == "markdown" for line in one.lines],
                            source,
                        )
                    in_jupyter.append((page, jupyter_prose.pieces_of(parts, settings)))
                else:
                    page.nav = nav if isinstance(nav, list) else by_name(files)
                    reader_of(markup)(page, settings, front).read(parts)
                pages[page_name(name)], paired = page, paired | own
                page.parts |= own
            elif nav:
                raise Mistake(f"This notebook is in {notebook.language}, and only Python can run.")
        except Mistake as mistake:
            problems[name].append(Problem(source.shown, 1 + mistake.offset, str(mistake)))
    for page in pages.values():
        page.parts -= (listed - paired) | {page.name}
    parts_of_others = {name for page in pages.values() for name in page.parts}
    stop_for(problem for name in problems.keys() - parts_of_others for problem in problems[name])
    jupyter_prose.fill(in_jupyter, settings)
    pages = {name: page for name, page in pages.items() if page.name not in parts_of_others}
    for page in pages.values():
        shown = settings.shown(settings.docs / page.name)
        for problem in sorted({page.problem(shown, *warning) for warning in page.warnings}):
            log.warning("%s", problem)
    return pages


def _in_turn(files: Collection[str], listed: Collection[str], is_all: bool) -> list[str]:
    """Those that may be pages. Of a pair the first is the page, so those that are listed come first."""
    names = (name for name in files if name in listed or is_all or name.endswith(".md"))
    ranks = {name: rank for name in names for rank, suffix in enumerate(SUFFIXES) if name.endswith(suffix)}
    return sorted(ranks, key=lambda name: (name not in listed, ranks[name], name))


def _warn_of_myst(lines: Sequence[Written], source: Source) -> None:
    """Once for a file that is not read as MyST, and would show its directives as code."""
    found = (start for start, _, _, about in fences([line.text for line in lines]) if _DIRECTIVE.match(about))
    for start in islice(found, 1):
        message = "This is a MyST directive, and shows as code. Add `format: myst` to the options or the front matter."
        log.warning("%s", problem_at(lines[start], source.shown, message))


def _is_notebook(source: Source) -> bool:
    """By its own word. A Markdown page that only the course's option makes MyST is no notebook's twin."""
    return own_format(source.name, source.text) not in (None, "markdown")


def _is_unasked_page(source: Source) -> bool:
    """A script needs a header for that. Quarto leaves out a file whose name starts with an underscore."""
    if source.name.endswith(".py"):
        return bool(own_format(source.name, source.text))
    return not (source.name.endswith(".qmd") and source.name.rpartition("/")[2].startswith("_"))
