"""The Markdown extension. It only wraps each block in the HTML, as `blocks.wrapping` reads them back.

It has no state, so an engine may cache its output.
"""

from __future__ import annotations

import base64
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from markdown import Extension, Markdown
from markdown.preprocessors import Preprocessor

from mkdocs_explorable.blocks import wrapping
from mkdocs_explorable.blocks.kinds import KINDS
from mkdocs_explorable.blocks.syntax import BlockText, around, lines_of, scan
from mkdocs_explorable.blocks.wrapping import END_BLOCK, END_SLOT, KEPT, PLACE, START_BLOCK, START_SLOT
from mkdocs_explorable.config.settings import EXTENSIONS
from mkdocs_explorable.formats import marks, numbered_blocks
from mkdocs_explorable.parsing import maths_syntax
from mkdocs_explorable.support.problems import Mistake

# PyMdown Blocks may have a block with one of our names, such as an admonition `question`. Only ours hold these.
_OURS = re.compile(r"\A\| *\w+(\.\w+)+$|^ +id *:|^ *[-*+] +\[[ xX]\]", re.MULTILINE)


def _others_blocks(md: Markdown) -> Collection[str]:
    processors = md.parser.blockprocessors
    return getattr(processors["blocks"], "blocks", ()) if "blocks" in processors else ()


class NumberBlocks(Preprocessor):
    """For an engine in which nothing can change a page before the extensions do."""

    def run(self, lines: list[str]) -> list[str]:
        return wrapping.numbered("\n".join(lines)).split("\n")


class _NoteText(Preprocessor):
    """The page as it is published: with what snippets and macros put in, and without what they take out."""

    text = ""

    def run(self, lines: list[str]) -> list[str]:
        self.text = "\n".join(lines)
        return lines


class _WrapBlocks(Preprocessor):
    """Leaves each Markdown piece in the page, so that links, footnotes and extensions all work in it."""

    def __init__(self, md: Markdown, noted: _NoteText) -> None:
        super().__init__(md)
        self.noted = noted

    def run(self, lines: list[str]) -> list[str]:
        theirs = _others_blocks(self.md)
        unmarked = [self._unmarked(line) for line in lines]
        blocks = [
            found
            for found in scan(unmarked, KINDS)
            if found.block.kind not in theirs
            or _OURS.search("\n".join([found.block.rest, *found.block.lines]))
        ]
        has_cells = any(KINDS[found.block.kind].is_cell for found in blocks)
        prose = (
            wrapping.prose_around_cells(lines_of(wrapping.unnumbered(self.noted.text))) if has_cells else []
        )
        for found in reversed(blocks):
            # A block that a snippet brought in has no line in the page's own file.
            place = int(lines[found.start].partition(PLACE)[2].partition("-->")[0] or 0)
            start = wrapping.start_tag(found.block, place, prose if found is blocks[0] else ())
            first, *others = self._wrapped(found.block, start)
            blank = found.indent.rstrip()
            before = [] if found.prefix.strip(" >") else [blank]
            after = [found.indent + line if line else blank for line in (*others, "")]
            unmarked[found.start : found.end + 1] = [*before, found.prefix + first, *after]
        return unmarked

    def _unmarked(self, line: str) -> str:
        if line.startswith(KEPT):
            return self.md.htmlStash.store(base64.b64decode(line[len(KEPT) : -len("-->")]).decode())
        return self.md.htmlStash.store(line) if line.startswith(START_BLOCK) else wrapping.unnumbered(line)

    def _wrapped(self, block: BlockText, start: str) -> Iterator[str]:
        slots, label, stash = {}, "", self.md.htmlStash.store
        # The course meets the same mistake again, and knows the file and line to report it with.
        with suppress(Mistake):
            slots = KINDS[block.kind].slots(block) if block.closed else {}
            label = block.text("label") if "label" in KINDS[block.kind].options else ""
        opening, closing = marks.numbered("figure", label) if label else ("", "")
        yield stash(opening + start)
        for name, text in slots.items():
            yield from (
                "",
                stash(f'{START_SLOT}{name}">'),
                "",
                *text.rstrip().split("\n"),
                "",
                stash(END_SLOT),
            )
        yield from ("", stash(END_BLOCK + closing))


class _MarkNumbered(Preprocessor):
    """Only the fences of a figure or a theorem change, so what it holds is converted as any other text is."""

    def run(self, lines: list[str]) -> list[str]:
        # After a bullet, people indent by its width, and Markdown needs four spaces.
        for found in around(lines, numbered_blocks.NUMBERED):
            if found.block.closed and found.prefix.strip(" >"):
                inside = (*found.block.lines, lines[found.end].lstrip(" >"))
                lines[found.start + 1 : found.end + 1] = [found.indent + line for line in inside]
        for found, end, parts in numbered_blocks.fences_in(lines, _others_blocks(self.md))[::-1]:
            # Markdown would put some kinds of HTML in a paragraph, but no comment.
            first, *others = (
                self.md.htmlStash.store(f"<!---->{part.text}") if part.is_html else part.text
                for part in parts
            )
            blank = found.indent.rstrip()
            before = [] if found.prefix.strip(" >") else [blank]
            after = [line for text in others for line in (found.indent + text, blank)]
            lines[found.start : end] = [*before, found.prefix + first, blank, *after]
        return lines


class ExplorableExtension(Extension):
    def extendMarkdown(self, md: Markdown) -> None:
        # After snippets (32) and critics' changes (31.1), before code fences that keep their tabs go (31.05).
        md.preprocessors.register(noted := _NoteText(md), "explorable-text", 31.07)
        # After white space is normalised (30), before other code fences go (25).
        md.preprocessors.register(_WrapBlocks(md, noted), "explorable", 28)
        md.preprocessors.register(_MarkNumbered(md), "explorable-numbered", 27.9)


def makeExtension() -> ExplorableExtension:
    return ExplorableExtension()


def has_blocks(html: str) -> bool:
    return START_BLOCK in html


def _is_ours(markdown: str, meta: Mapping[str, object]) -> bool:
    """Whether a page is a lesson or holds a block. The generator leaves a site's other pages alone."""
    is_marked = any(mark in markdown for mark in (KEPT, PLACE, START_BLOCK))
    lines = lines_of(markdown)
    return "lesson" in meta or is_marked or bool(scan(lines, KINDS)) or numbered_blocks.has_labelled(lines)


def for_page(
    markdown: str,
    meta: Mapping[str, object],
    names: Sequence[Any],
    options: dict[str, Any],
    own_typesetter: bool,
) -> tuple[list[Any], dict[str, Any]]:
    """The extensions that a page gets, and their options, from those that the site lists."""
    if _is_ours(markdown, meta):
        ours = {name: options.get(name, {}) | wanted for name, wanted in EXTENSIONS.items()}
        return list(dict.fromkeys([*names, *EXTENSIONS])), options | ours
    # A snippet may bring a block in, and one with no label may be a figure or a theorem.
    added = [__name__] if "--8<--" in markdown or "///" in markdown else []
    if options.get("pymdownx.arithmatex", {}).get("generic") and not own_typesetter:
        added.append(maths_syntax.__name__)
    return [*names, *added], options
