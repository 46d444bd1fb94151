"""What a book's HTML leaves to the engine: headings, code, cells and our own blocks.

All else is HTML by then, so a book needs no Markdown extension.
"""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from html import escape, unescape
from itertools import count
from typing import Any
from urllib.parse import unquote

from mkdocs_explorable.blocks import wrapping
from mkdocs_explorable.blocks.cell import printed_by
from mkdocs_explorable.blocks.page import Written
from mkdocs_explorable.config.settings import Settings
from mkdocs_explorable.formats.cells import Cell
from mkdocs_explorable.formats.languages import language_of
from mkdocs_explorable.formats.markup.files import PageFiles
from mkdocs_explorable.formats.notebook_links import hide_addresses
from mkdocs_explorable.formats.pieces import (
    NotebookPage,
    Piece,
    code_or_raw,
    fenced,
    fold,
    is_shown,
)
from mkdocs_explorable.support.html import fragment, words

_GAP = re.compile(r"<!--ex-gap (\d+)-->")
_HEADING_PIECE = re.compile(
    r'<span class="arithmatex">(?P<maths>.*?)</span>|(?P<tag><[^>]*>)|[][\\`*_{}$~^]|#$'
)
_AS_TEXT = 'print((lambda value: getattr(value, "_repr_markdown_", lambda: value)())({}))'


class PageGaps(PageFiles):
    """`front` is the front matter, over the notebook's metadata."""

    def __init__(self, page: NotebookPage, settings: Settings, front: Mapping[str, Any]) -> None:
        super().__init__(page, settings)
        self.front, self.words, self.numbers = front, settings.words, count(1)
        self._gaps: list[str] = []
        # Unseen cells. A cell cannot stand within a line of text, so each goes before the next thing that can.
        self._waiting: list[Cell] = []

    def lines_of(self, text: str, line: int) -> list[Written]:
        """Some text that starts on this line, with the author's place for each of its lines."""
        written = self.page.written
        return [
            written[min(number, len(written)) - 1]._replace(text=one)
            for number, one in enumerate(text.removesuffix("\n").split("\n"), line)
        ]

    def gap(self, markdown: str) -> str:
        """Stands in the HTML, between blocks, for some of the engine's Markdown."""
        self._gaps.append(markdown)
        return f"<!--ex-gap {len(self._gaps) - 1}-->"

    def heading(self, level: int, html: str) -> str:
        root = fragment(html)
        if level == 1:
            self.page.meta.setdefault("title", words(root))
        list(hide_addresses(root))
        text = _HEADING_PIECE.sub(_for_markdown, " ".join((root.inner_html or "").split()))
        return self.gap(f"{'#' * level} {text}")

    def code(
        self, text: str, language: str = "", title: str = "", first: int = 0, marked: Sequence[int] = ()
    ) -> str:
        """Code to read. Its lines are numbered from `first`, if that is given, and those `marked` stand out."""
        language = re.sub(r"(?i)^ipython\d?$", "python", language)
        about = language if re.fullmatch(r"[\w#+.-]+", language) else "text"
        options = {
            "title": title.replace('"', "'"),
            "linenums": first,
            "hl_lines": " ".join(map(str, marked)),
        }
        about += "".join(f' {name}="{value}"' for name, value in options.items() if value)
        opening, last = fenced(about, text)
        return self.gap("\n".join([opening, text.strip("\n"), last]))

    def cell(self, cell: Cell) -> str:
        """A code cell or a raw one. Only Python runs."""
        if cell.is_removed:
            (self.page.hidden_code if cell.runs else self.page.unseen).extend(cell.lines)
        if cell.runs and "python" not in (language := language_of(self.front)).lower():
            self.warn(
                self.page.note(cell.lines),
                f"This cell is in {language}. It is shown, but only Python can run.",
            )
            return "" if cell.is_removed else self.code(cell.source, language.lower())
        html = "".join(map(self._placed, code_or_raw(cell) if is_shown(cell) else ()))
        return html and html.join(fold(cell, self.words))

    def _placed(self, piece: Piece) -> str:
        return self.unseen_cells() + self.gap(self.page.placed(piece))

    def unseen_cells(self) -> str:
        """Those that are waiting for a place."""
        waiting, self._waiting = self._waiting, []
        return "".join(self.gap(self.page.placed(piece)) for cell in waiting for piece in code_or_raw(cell))

    def _wait(self, source: str, line: int, name: str = "") -> None:
        lines = [self.page.written[line - 1]._replace(text=text, cell=0) for text in source.split("\n")]
        cell = Cell.of("code", lines, {"tags": ["remove-cell"]})
        self._waiting.append(replace(cell, saved={**cell.saved, "id": name}))

    def value(self, expression: str, line: int) -> str:
        """Within a line of text, what some Python gives once the cells above have run."""
        self._wait(
            _AS_TEXT.format(" ".join(expression.split("\n"))), line, name := f"inline-{next(self.numbers)}"
        )
        return printed_by(name, f"<code>{escape(expression)}</code>")

    def shown_by(self, expression: str, line: int) -> str:
        """A cell that shows only this value."""
        lines = [self.page.written[line - 1]._replace(text=expression, cell=0)]
        return "".join(map(self._placed, code_or_raw(Cell.of("code", lines, {"tags": ["remove-input"]}))))

    def _finish(self, html: str) -> None:
        root, page = fragment(html), self.page
        for picture in root.css('img[src^="/"]'):
            picture.attrs["src"] = self.address(picture.attributes["src"] or "")
        for address in hide_addresses(root):
            name = unquote(address.rpartition("/")[2])
            holding = (n for n, line in enumerate(page.written, 1) if name in unquote(line.text))
            page.links += (
                [] if address.startswith(("data:", "http:", "https:")) else [(next(holding, 1), address)]
            )
        for index, piece in enumerate(_GAP.split(root.inner_html or "")):
            if index % 2:
                page.body.append(self._gaps[int(piece)])
            elif piece.strip():
                page.body.append(wrapping.kept_as_html(piece))


def _for_markdown(piece: re.Match[str]) -> str:
    """The engine reads a heading as Markdown again, in which only its maths may mean anything."""
    return unescape(piece["maths"]) if piece["maths"] else piece["tag"] or f"&#{ord(piece[0])};"
