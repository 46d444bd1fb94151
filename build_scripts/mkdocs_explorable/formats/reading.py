"""A file of any format as a notebook's cells, and those as the outline of a page."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property
from importlib import import_module
from typing import TYPE_CHECKING, Any

import yaml

from mkdocs_explorable.blocks.page import Written, problem_at
from mkdocs_explorable.blocks.syntax import LINE_END, BlockText
from mkdocs_explorable.config.settings import Settings
from mkdocs_explorable.formats import notebooks
from mkdocs_explorable.formats.assignments import as_lesson, revealed_by
from mkdocs_explorable.formats.cells import Cell, Grading, Mistakes
from mkdocs_explorable.formats.notebooks import Notebook
from mkdocs_explorable.formats.otter_calls import without_calls
from mkdocs_explorable.formats.pieces import NotebookPage, Piece
from mkdocs_explorable.formats.source_files import format_of, front_matter, header, loaded, markup_in, section
from mkdocs_explorable.formats.text_notebooks import read_jupytext
from mkdocs_explorable.support.problems import Mistake, Problem, require_utf8

if TYPE_CHECKING:
    from mkdocs_explorable.formats.markup.reader import Reader

_OWN_KEYS = ("lesson", "title", "description", "cell_errors", "reveal")
# In a book's front matter, these too are for the generator or the theme.
_BOOK_KEYS = ("bibliography", "chapter", "chapter_depth", "hide")
# Only a blog reads these.
_POST_KEYS = ("date", "draft", "categories", "slug")


def reader_of(markup: str) -> type[Reader]:
    """Its parser is slow to import, and most courses need none."""
    return import_module(f"{__package__}.{markup.replace('markdown', 'markup')}.reader").READER


@dataclass(frozen=True)
class Source:
    """A file that may be a page, by its path under `docs/`."""

    name: str
    settings: Settings

    @cached_property
    def shown(self) -> str:
        return self.settings.shown(self.settings.docs / self.name)

    @cached_property
    def content(self) -> bytes:
        return (self.settings.docs / self.name).read_bytes()

    @cached_property
    def text(self) -> str:
        return self.content.decode("utf-8-sig", "replace")

    @cached_property
    def format(self) -> str | None:
        return format_of(self.name, self.text, self.settings.options.format)

    @cached_property
    def lines(self) -> list[Written]:
        return [Written(text, 1, line, self.shown) for line, text in enumerate(LINE_END.split(self.text), 1)]

    def read(self, problems: list[Problem]) -> Notebook | None:
        """As students get it. Nothing, if it has a problem."""
        if self.format == "ipynb":
            return notebooks.read(self.content, self.shown, problems)
        require_utf8(self.settings.docs / self.name, self.shown)
        mistakes: Mistakes = []
        try:
            notebook = notebooks.for_students(*self.cells(mistakes), mistakes)
        except Mistake as mistake:
            mistakes.append((self.lines[mistake.offset], str(mistake)))
        problems += [problem_at(line, self.shown, message) for line, message in mistakes]
        return None if mistakes else notebook

    def cells(self, mistakes: Mistakes) -> tuple[list[Cell], Mapping[str, Any]]:
        if self.format == "jupytext":
            return read_jupytext(self.name, self.lines)
        front = self.lines[: front_matter([line.text for line in self.lines])[1]]
        cells = reader_of(self.format or self.settings.options.format).cells_of(
            self.lines[len(front) :], mistakes
        )
        numbered = (
            replace(cell, lines=[Written(text, number, line, file) for text, _, line, file in cell.lines])
            for number, cell in enumerate([Cell.of("markdown", front), *cells] if front else cells, 1)
        )
        return list(numbered), header(self.name, self.text)


def outline(
    source: Source, notebook: Notebook
) -> tuple[NotebookPage, str, dict[str, Any], list[Cell | Piece]]:
    """An empty page, the markup of its prose, all of its front matter, and its cells with their exercises."""
    settings = source.settings
    if notebook.is_assignment:
        cells = without_calls(notebook.cells, notebook.metadata, (settings.docs / source.name).parent)
        notebook = replace(notebook, cells=cells)
    own = source.format if source.format in ("myst", "quarto") else None
    markup = own or markup_in(notebook.metadata) or settings.options.format
    front, cells = _front_matter(notebook, markup != "markdown")
    markup = own or markup_in(front) or markup
    meta = _meta(notebook, front, markup != "markdown")
    revealed = revealed_by(meta.get("reveal", settings.options.reveal)) if notebook.is_assignment else []
    cells, assignment = as_lesson(
        [cell for cell in cells if cell.lines], revealed, settings.words["assignment_prompt"]
    )
    parts: list[Cell | Piece] = []
    for cell in cells:
        if answer := assignment and assignment.answers.get(cell.number):
            options = [
                f"    id: '{answer.id}'",
                *[f"    input: {json.dumps(cell.answers, ensure_ascii=False)}"] * bool(cell.answers),
            ]
            parts.append(Piece(cell.saying("").lines, exercise=BlockText("exercise", "", tuple(options))))
        parts.append(cell)
    return NotebookPage(source.name, meta, assignment), markup, {**notebook.metadata, **front}, parts


def _front_matter(notebook: Notebook, is_book: bool) -> tuple[dict[str, Any], list[Cell]]:
    """With the cells that are left. Jupyter has none, so there it takes a key of ours to make it front matter."""
    cells = [cell for cell in notebook.cells if cell.source.strip() or cell.grading != Grading()]
    text, length = front_matter(cells[0].source.split("\n") if cells and cells[0].type != "code" else [])
    keys = r"[\w-]+ *:" if is_book else rf"({'|'.join(_OWN_KEYS)}) *:|format *: *(myst|quarto)"
    if not re.search(f"(?m)^({keys})", text):
        return {}, cells
    try:
        front = dict(loaded(text).items())
    except (yaml.YAMLError, AttributeError, ValueError) as error:
        mark, first = getattr(error, "problem_mark", None), cells[0].lines[0]
        raise Mistake(
            "The front matter is not YAML. Put a space after each colon, and quote a value that holds one.",
            first.line + mark.line if mark and first.file else 0,
        ) from None
    if "lesson" in front and cells[0].lines[0].file:
        # YAML reads `lesson: 010` as 8.
        front["lesson"] = yaml.load(text, yaml.BaseLoader)["lesson"]
    return front, [replace(cells[0], lines=cells[0].lines[length:]), *cells[1:]]


def _meta(notebook: Notebook, front: Mapping[str, Any], is_book: bool) -> dict[str, Any]:
    """What the engine gets. Other keys are some other tool's, and may mean something else to a theme."""
    given = notebook.metadata.get("explorable", {})
    if not isinstance(given, Mapping):
        raise Mistake(
            '`explorable` in this notebook\'s metadata must be a mapping, like {"lesson": "waves"}.'
        )
    # An assignment's stubs raise errors, and so do their tests.
    meta: dict[str, Any] = {"cell_errors": "hide"} if notebook.is_assignment else {}
    meta |= {key: str(value) for key, value in front.items() if key in _OWN_KEYS and value is not None}
    meta |= {key: value for key, value in front.items() if key in _BOOK_KEYS and is_book}
    post = {key: value for key, value in front.items() if key in _POST_KEYS}
    meta |= json.loads(
        json.dumps({**post, **section(front, "explorable"), **given}, default=str, skipkeys=True)
    )
    meta |= {"date": _dated(meta["date"])} if "date" in meta else {}
    return meta | ({"lesson": str(meta["lesson"])} if "lesson" in meta else {})


def _dated(given: Any) -> Any:
    """JSON has no dates, and a blog takes no text for one."""
    if isinstance(given, dict):
        return {key: _dated(value) for key, value in given.items()}
    with suppress(TypeError, ValueError):
        return datetime.fromisoformat(given)
    return given
