"""A book's page, from its tokens to HTML.

A `line` counts the page's `written` from 1, as in `formats/marks.py`, and so does each token's `map`.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from html import escape
from typing import Any, ClassVar
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.token import Token

from mkdocs_explorable.blocks.page import Written
from mkdocs_explorable.blocks.syntax import cells_in, prose
from mkdocs_explorable.config.settings import Settings
from mkdocs_explorable.formats import marks
from mkdocs_explorable.formats.cells import Cell, Mistakes
from mkdocs_explorable.formats.markup import elements
from mkdocs_explorable.formats.markup.footnotes import Footnotes
from mkdocs_explorable.formats.markup.gaps import PageGaps
from mkdocs_explorable.formats.markup.parser import common_parser, inline_tokens
from mkdocs_explorable.formats.pieces import (
    NotebookPage,
    Piece,
    fold,
    is_shown,
    with_attachments,
)
from mkdocs_explorable.formats.source_files import front_matter
from mkdocs_explorable.support.addresses import target
from mkdocs_explorable.support.problems import Mistake
from mkdocs_explorable.support.yaml_values import authors_in
from mkdocs_explorable.support.yaml_values import text as one_line

_NO_MATHS = re.compile(
    r"\\begin\{(tabular.?|(long)?table|figure|center|tikz\w+|itemize|enumerate|minipage|algorithm\w*)\*?\}"
)
# No rule of any format reads anything into these.
_ONLY_WORDS = re.compile(r"(?:[A-Za-z0-9 ,]|\.(?!\.))*+")
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)


def line_of(token: Token) -> int:
    return token.map[0] if token.map else 0


class Reader(PageGaps):
    """A format gives `extend`, `code_cell`, and a method for each type of token that it adds.

    That is `on_TYPE(token)`, or `on_TYPE(token, inner)` for the tokens between `TYPE_open` and `TYPE_close`. It
    returns HTML, and may raise a `Mistake`.
    """

    # Whether something that one cell of a notebook opens may be closed in a later one.
    joins_cells: ClassVar[bool] = False
    # A text that has none of these has no cells, and need not be parsed for them.
    cell_signs: ClassVar[tuple[str, ...]] = ("",)

    def __init__(self, page: NotebookPage, settings: Settings, front: Mapping[str, Any]) -> None:
        super().__init__(page, settings, front)
        self.env: dict[str, Any] = {}
        self.footnotes = Footnotes()
        self._parts: list[Cell | Piece] = []

    @classmethod
    def extend(cls, parser: MarkdownIt) -> None:
        """Add the format's own rules."""

    @classmethod
    def code_cell(cls, token: Token, lines: Sequence[Written]) -> Cell | None:
        """The cell that a token is, if it is one. `lines` are those of its content."""
        return None

    @classmethod
    def cell_break(cls, token: Token) -> Mapping[str, Any] | None:
        """The metadata of the Markdown cell that a token starts, if it starts one."""
        return None

    def first_code(self) -> list[str]:
        """What runs unseen before the page's first cell."""
        return []

    @classmethod
    @cache
    def parser(cls) -> MarkdownIt:
        cls.extend(parser := common_parser())
        return parser

    @classmethod
    def cells_of(cls, lines: Sequence[Written], mistakes: Mistakes) -> list[Cell]:
        """A text file as a notebook. A cell that stands inside anything else stays in its Markdown."""
        cells: list[Cell] = []
        start, metadata = 0, None
        whole = "\n".join(line.text for line in lines)
        for token in (
            cls.parser().parse(whole) if any(sign in whole.lower() for sign in cls.cell_signs) else ()
        ):
            if token.level or token.nesting or not token.map:
                continue
            first, end = token.map
            texts = token.content.removesuffix("\n").split("\n")
            inside = [line._replace(text=text) for line, text in zip(lines[first + 1 :], texts, strict=False)]
            try:
                if cell := cls.code_cell(token, inside or [lines[first]._replace(text="")]):
                    cells += [Cell.of("markdown", lines[start:first], metadata), cell]
                    start, metadata = end, None
                elif (following := cls.cell_break(token)) is not None:
                    cells.append(Cell.of("markdown", lines[start:first], metadata))
                    start, metadata = end, following
            except Mistake as mistake:
                mistakes.append((lines[min(first + mistake.offset, len(lines) - 1)], str(mistake)))
        return [cell for cell in (*cells, Cell.of("markdown", lines[start:], metadata)) if cell.lines]

    def read(self, parts: Sequence[Cell | Piece]) -> None:
        """Fill the page."""
        for source in self.first_code() if parts else ():
            self._wait(source, self.page.note(parts[0].lines[:1]))
        html = self._together(parts)
        notes = self.footnotes.listed(self.words["footnote_back"], self.warn)
        self._finish(self.whole(html) + notes + self.unseen_cells())

    def included(self, lines: Sequence[Written]) -> str:
        """Another file's text, less its front matter."""
        mistakes: Mistakes = []
        cells = self.cells_of(lines[front_matter([line.text for line in lines])[1] :], mistakes)
        self.page.mistakes += [(self.page.note([line]), message) for line, message in mistakes]
        return self._together(cells)

    def _together(self, parts: Sequence[Cell | Piece]) -> str:
        # Every cell is parsed before any is rendered, since a link's definition may come later.
        chunks = [(cell, self.parse_lines(lines)) for cell, lines in self._chunks(parts)]
        html = ""
        for cell, tokens in chunks:
            before, after = fold(cell, self.words) if cell else ("", "")
            html += before + (own := self.render(tokens)) + after
            self.page.says(own if cell else "")
        return html

    def _chunks(self, parts: Sequence[Cell | Piece]) -> Iterator[tuple[Cell | None, list[Written]]]:
        """Each Markdown cell's lines. Anything else is a comment that stands for it."""
        joined: list[Written] = []
        self._parts += parts
        for number, part in enumerate(parts, len(self._parts) - len(parts)):
            if isinstance(part, Cell) and part.type == "markdown":
                cell, lines = part, with_attachments(part) if is_shown(part) else []
                self.page.unseen += part.lines if part.is_removed else ()
            else:
                cell, lines = None, [part.lines[0]._replace(text=f"<!--ex-part {number}-->")]
            if lines and self.joins_cells:
                before, after = fold(cell, self.words) if cell else ("", "")
                joined += [lines[0]._replace(text=text) for text in (before, "")] + lines
                joined += [lines[-1]._replace(text=text) for text in ("", after, "")]
            elif lines:
                yield cell, lines
        if joined:
            yield None, joined

    def whole(self, html: str) -> str:
        """All of the page but its footnotes. The front matter's title heads it, unless it has a title of its own."""
        if "title" in self.page.meta and not any(gap.startswith("# ") for gap in self._gaps):
            return self.heading(1, self.inline(self.page.meta["title"], 1)) + html
        return html

    def byline(self, about: Mapping[str, Any], filled: Callable[[str], str] = str) -> str:
        """The subtitle, the authors, the date and the abstract that some front matter gives."""
        date = one_line(about.get("date"))
        people = [
            *authors_in(about.get("author") or about.get("authors")),
            *[date] * (date not in ("", "today", "now", "last-modified")),
        ]
        lines = (filled(line) for line in (one_line(about.get("subtitle")), " · ".join(people)))
        html = "".join(elements.element("p", self.inline(line, 1), "ex-byline") for line in lines if line)
        return html + (self.blocks(one_line(about["abstract"]), 1) if one_line(about.get("abstract")) else "")

    def under_title(self, html: str, more: str) -> str:
        """The page, with `more` after its title, or else at its top."""
        title = next((f"<!--ex-gap {n}-->" for n, gap in enumerate(self._gaps) if gap.startswith("# ")), "")
        return html.replace(title, title + more, 1)

    def hide(self, token: Token) -> str:
        """Keep a block from readers, in the page and in any copy of its file."""
        first, end = token.map or (1, 1)
        part = self._part(token)
        self.page.unseen += part.lines if part else self.page.written[first - 1 : end - 1]
        return ""

    def _part(self, token: Token) -> Cell | Piece | None:
        found = token.type == "html_block" and re.fullmatch(r"<!--ex-part (\d+)-->\s*", token.content)
        return self._parts[int(found[1])] if found else None

    def check_closed(self, token: Token) -> None:
        """A fence that lacks its end takes in all that follows."""
        first, end = token.map or (0, 0)
        if end - first < 2 + len(token.content.removesuffix("\n").split("\n")) * bool(token.content):
            self.warn(
                first,
                f"This {token.markup} is never closed. Close it, and if it stands within another fence, "
                "make that one's longer.",
            )

    # Text to HTML

    def parse(self, text: str, line: int) -> list[Token]:
        """The blocks of some text that starts on this line."""
        tokens = self.parser().parse(text, self.env)
        for token in tokens:
            token.map = token.map and [line + number for number in token.map]
        return tokens

    def parse_lines(self, lines: Sequence[Written]) -> list[Token]:
        """Of lines that are new to the page."""
        return self.parse("\n".join(line.text for line in lines), self.page.note(lines))

    def blocks(self, text: str, line: int) -> str:
        return self.render(self.parse(text, line))

    def inline(self, text: str, line: int) -> str:
        if _ONLY_WORDS.fullmatch(text):
            return text
        return self.render(inline_tokens(self.parser(), text, line, self.env))

    def render(self, tokens: Sequence[Token]) -> str:
        parser, html, index = self.parser(), [], 0
        renderer: Any = parser.renderer
        while index < len(tokens):
            token, end = tokens[index], index
            method = getattr(self, f"on_{token.type.removesuffix('_open')}", None)
            if method and token.nesting:
                method = partial(method, inner=tokens[index + 1 : (end := closing(tokens, index))])
            try:
                rule = renderer.rules.get(token.type, renderer.renderToken)
                html.append(method(token) if method else rule(tokens, index, parser.options, self.env))
            except Mistake as mistake:
                self.page.mistakes.append((line_of(token) + mistake.offset, str(mistake)))
            index = end + 1
        return "".join(html)

    # The tokens that every format has

    def on_inline(self, token: Token) -> str:
        return self.inline(token.content, line_of(token))

    def on_list_item(self, token: Token, inner: Sequence[Token]) -> str:
        if inner[1:] and inner[1].type == "inline" and (task := re.match(r"\[([ xX])\] ", inner[1].content)):
            inner[1].content = ("☐ " if task[1] == " " else "☒ ") + inner[1].content[task.end() :]
        return f"<li>{self.render(inner)}</li>"

    def on_text_special(self, token: Token) -> str:
        return marks.LITERAL_AT if token.content == "@" else escape(token.content)

    def on_heading(self, token: Token, inner: Sequence[Token]) -> str:
        label = str(token.attrs.get("id", ""))
        return (label and marks.target(label, line_of(token))) + self.heading(
            int(token.tag[1]), self.render(inner)
        )

    def on_fence(self, token: Token) -> str:
        self.check_closed(token)
        text = f"{token.markup}{token.info}\n{token.content.rstrip()}\n{token.markup}"
        if any(cells_in([text.partition("\n")[0]])):
            return self._placed(Piece(self.lines_of(text, line_of(token))))
        if cell := self.code_cell(token, self.lines_of(token.content, line_of(token) + 1)):
            return self.cell(replace(cell, lines=[line._replace(cell=0) for line in cell.lines]))
        return self.code(token.content, "".join(token.info.split()[:1]))

    def on_definition(self, token: Token) -> str:
        """Of a link. One that leads nowhere, as `[//]: # (…)` does, is Markdown's way to write a comment."""
        return self.hide(token) if token.meta["url"] in ("", "#") else ""

    def on_code_block(self, token: Token) -> str:
        return self.code(token.content)

    def on_own_block(self, token: Token) -> str:
        lines = self.lines_of(token.content, line_of(token))
        for index, text in prose([line.text for line in lines]):
            for inner in inline_tokens(self.parser(), text, line_of(token) + index, self.env):
                text = self.for_engine(inner, text)
            lines[index] = lines[index]._replace(text=text)
        return self._placed(Piece(lines))

    def for_engine(self, token: Token, text: str) -> str:
        """A line of one of our own blocks, with this token of it as the engine's Markdown can have it."""
        if token.type != "maths" or token.block:
            return text
        return re.sub(rf"\$ *{re.escape(token.content)} *\$", lambda _: f"${token.content}$", text)

    def on_html_block(self, token: Token) -> str:
        if not (part := self._part(token)):
            return self.on_html_inline(token)
        return self.cell(part) if isinstance(part, Cell) else self._placed(part)

    def on_html_inline(self, token: Token) -> str:
        for comment in _COMMENT.finditer(token.content):
            self.page.comments += self.lines_of(
                comment[0], line_of(token) + token.content.count("\n", 0, comment.start())
            )
        if token.content.count("<!--") > token.content.count("-->"):
            self.warn(
                line_of(token),
                "This comment is never closed, so all that follows is left out. End it with -->.",
            )
        return _COMMENT.sub("", token.content)

    def on_maths(self, token: Token) -> str:
        if found := _NO_MATHS.match(token.content):
            self.warn(
                line_of(token),
                f"LaTeX's {found[1]} is no formula, and is shown as code. Write it in Markdown.",
            )
            return elements.element("code", escape(token.content), style="white-space: pre-wrap")
        if token.info:
            return marks.equation(token.content, token.info, line_of(token))
        return elements.maths(token.content, token.block)

    def on_citation(self, token: Token) -> str:
        return token.meta["found"].mark(line_of(token))

    def on_image(self, token: Token) -> str:
        given = {name: str(value) for name, value in token.attrs.items()}
        renderer: Any = self.parser().renderer
        alt = renderer.renderInlineAsText(token.children or [], self.parser().options, self.env)
        width, height = (given.get(name) or given.get(name[0], "") for name in ("width", "height"))
        return self.picture(given["src"], line_of(token), alt, width, height, given.get("align", ""))

    def on_link(self, token: Token, inner: Sequence[Token]) -> str:
        return self.link(
            str(token.attrs["href"]), self.render(inner), line_of(token), str(token.attrs.get("title", ""))
        )

    def link(self, address: str, text: str, line: int, title: str = "") -> str:
        """A link to a label or a page is a reference, which has that one's title if it has no text."""
        path = unquote(address.partition("#")[0])
        if address.startswith("#") and address != "#":
            return marks.reference(unquote(address[1:]), line, text=text)
        if target(address, "", None) is not None or path.startswith("../"):
            is_there = (self.settings.docs / self.name_of(self.address(path))).exists()
            if path.endswith((".md", ".qmd", ".ipynb")) or not (
                is_there or re.search(r"\.(?!html$)[A-Za-z]\w*$|/$", path)
            ):
                return marks.page_reference(unquote(self.address(address)), line, text)
        return elements.element("a", text or escape(address), href=self.address(address), title=title)

    def on_footnote_ref(self, token: Token) -> str:
        label, line = token.meta.get("label", "").lower(), line_of(token)
        if not label:
            label, text = f" {token.meta['id']}", self.env["footnotes"]["list"][token.meta["id"]]["content"]
            self.footnotes.texts[label] = lambda: f"<p>{self.inline(text, line)}</p>"
        return self.footnotes.call(label, line)

    def on_footnote_reference(self, token: Token, inner: Sequence[Token]) -> str:
        self.footnotes.texts[token.meta["label"].lower()] = lambda: self.render(inner)
        return ""


def closing(tokens: Sequence[Token], start: int) -> int:
    """The index of the token that closes this one, which is its own if it opens nothing."""
    depth = 0
    for index in range(start, len(tokens)):
        if not (depth := depth + tokens[index].nesting):
            return index
    return len(tokens)


READER = Reader
