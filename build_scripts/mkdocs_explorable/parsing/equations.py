"""Typesetting at build, so that equations need no script. What KaTeX cannot set goes to MathJax, as in Jupyter.

Both then read all of that page's formulas, so that they share its macros and its numbers.
"""

from __future__ import annotations

import json
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from html import escape
from pathlib import Path
from typing import NamedTuple

from markupsafe import Markup

from explorable import maths
from explorable.arguments import suggest
from mkdocs_explorable.blocks.page import Page
from mkdocs_explorable.blocks.placeholders import STAND_IN, as_written, grouped
from mkdocs_explorable.config.settings import Settings
from mkdocs_explorable.formats.marks import MARK
from mkdocs_explorable.parsing.extension import has_blocks
from mkdocs_explorable.runtime import viewers
from mkdocs_explorable.support import toolchain
from mkdocs_explorable.support.cache import REMEMBERED_PAGES
from mkdocs_explorable.support.client import in_one_run
from mkdocs_explorable.support.files import digest
from mkdocs_explorable.support.html import cut, fragment, joined, without
from mkdocs_explorable.support.plain_text import plain_text
from mkdocs_explorable.support.problems import Problem
from mkdocs_explorable.support.programs import ProgramFailed

# What references lead to. A copy of a page's equations in another page goes without them.
ANCHORS = 'span[id^="mjx-eqn:"]'

# Its TeX, and whether it is displayed.
Formula = tuple[str, bool]


def has_equations(html: str) -> bool:
    return 'class="ex-math' in html


class _Marked(NamedTuple):
    """An element that Arithmatex has marked. `written` is its text, with `\\(` or `\\[` around the TeX."""

    tag: str
    written: str
    in_heading: bool

    @property
    def formula(self) -> Formula:
        return grouped(self.written[2:-2].strip()), self.written[1] == "["

    def filled(self, html: str | None) -> str:
        """A formula that only defines macros leaves nothing, and one with a mistake shows as it was written."""
        shown = html or f"<code>{escape(self.written[2:-2], quote=False)}</code>"
        return "" if html == "" else _element(self.tag, shown)


@lru_cache(maxsize=REMEMBERED_PAGES)
def _read(html: str) -> tuple[list[str], list[_Marked]]:
    """The HTML around the formulas, and the formulas. HTML that has none stays byte for byte."""
    root = fragment(html)
    elements = [one for one in root.css(".arithmatex") if one.text().lstrip().startswith((r"\(", r"\["))]
    in_headings = {one.mem_id for one in root.css(":is(h1, h2, h3, h4, h5, h6) .arithmatex")}
    marked = [_Marked(str(one.tag), one.text().strip(), one.mem_id in in_headings) for one in elements]
    return cut(root, elements) if elements else [html], marked


def _element(name: str, html: str) -> str:
    return f'<{name} class="ex-math" data-search-exclude="true">{html}</{name}>'


def _in_text(text: object) -> list[str]:
    return maths.pieces(str(text or ""))


def _inline(written: str) -> Formula:
    return maths.tex_of(written), False


@dataclass
class Equations:
    """What a course's formulas became, for the other places that show them. Pages go by their names."""

    html: dict[tuple[str, Formula], str] = field(default_factory=dict)
    # The maths and the references of titles and headings, as a theme repeats them, and as plain text.
    texts: dict[str, str] = field(default_factory=dict)
    # The titles as they are written, with their maths as TeX.
    titles: dict[str, str] = field(default_factory=dict)
    # Each page's formulas that define something, for its cells' outputs.
    definitions: dict[str, list[str]] = field(default_factory=dict)
    # Each page's labels, with their anchors and their numbers as HTML.
    tags: dict[str, dict[str, tuple[str, str]]] = field(default_factory=dict)

    def title(self, page: Page) -> Markup:
        """With its maths typeset. `page.title` has it as plain text."""
        return self.in_text(page, self.titles[page.name])

    def in_excerpt(self, page: Page, html: str) -> str:
        """Typeset a piece of a page as the page itself was."""
        around, marked = _read(html)
        filled = (one.filled(self.html.get((page.name, one.formula))) for one in marked)
        return without(joined(around, filled), ANCHORS)

    def in_text(self, page: Page, text: object) -> Markup:
        """A page's title or description, as HTML."""
        html = ""
        for index, piece in enumerate(_in_text(text)):
            formula = self.html.get((page.name, _inline(piece))) if index % 2 else None
            html += _element("span", formula) if formula else escape(piece)
        return Markup(html)

    def spelt(self, html: str) -> str:
        """With the maths of titles and headings as plain text, for a menu, a browser's tab and the like."""
        for written, text in self.texts.items():
            for form in dict.fromkeys([escape(written, quote=False), written]):
                html = html.replace(f'<span class="arithmatex">{form}</span>', form)
                html = html.replace(form, escape(text))
        return html


def typeset(
    pages: Sequence[Page], settings: Settings, problems: list[Problem]
) -> tuple[list[Page], Equations]:
    """The formulas of one page share their macros and their numbers."""
    equations = Equations(titles={page.name: Markup(page.title).striptags() for page in pages})
    ours = [
        page
        for page in pages
        if page.lesson or has_blocks(page.html) or MARK in page.html or not settings.own_typesetter
    ]
    marked = {page: _read(page.html)[1] for page in ours}
    titles = {
        page: _in_text(equations.titles[page.name])[1::2] + _in_text(page.meta.get("description"))[1::2]
        for page in ours
        if marked[page] or "lesson" in page.meta
    }
    asked = {
        page: formulas
        for page in titles
        if (formulas := [*(one.formula for one in marked[page]), *map(_inline, titles[page])])
    }
    done = {}
    for page, results in zip(asked, by_either([*asked.values()], settings), strict=True):
        for index, (formula, result) in enumerate(zip(asked[page], results, strict=True)):
            if "html" in result:
                equations.html.setdefault((page.name, formula), result["html"])
                equations.tags.setdefault(page.name, {}).update(result["tags"])  # type: ignore[arg-type]
                if result["defines"]:
                    equations.definitions.setdefault(page.name, []).append(formula[0])
            elif index < len(marked[page]):
                source = "\n".join(page.lines)
                line = _line(page, as_written(formula[0], source), int(result["row"]))
                problems.append(page.problem(line, as_written(advice_for(result), source)))
        for written in (*titles[page], *(one.written for one in marked[page] if one.in_heading)):
            if html := equations.html.get((page.name, _inline(written))):
                equations.texts[written] = plain_text(html)
        filled = (one.filled(result.get("html")) for one, result in zip(marked[page], results, strict=False))
        done[page] = replace(
            page, html=joined(_read(page.html)[0], filled), title=equations.spelt(page.title)
        )
    return [done.get(page, page) for page in pages], equations


def typeset_alone(formulas: Collection[str], settings: Settings) -> dict[str, dict[str, str]]:
    """Inline formulas that belong to no page, each with its `html` or its `error`."""
    results = _results(([(tex, False)] for tex in formulas), settings)
    return {tex: result for tex, [result] in zip(formulas, results, strict=True)}


def by_either(pages: Sequence[list[Formula]], settings: Settings) -> list[list[dict[str, str]]]:
    """Each formula's `html` or `error`. MathJax is fetched only for a page that is beyond KaTeX."""
    results = _results(pages, settings)
    if wanting := [index for index, found in enumerate(results) if any(one["wanting"] for one in found)]:
        try:
            script = viewers.bundled("mathjax") / "main.js"
        except ProgramFailed:
            note = "\nMathJax may know it, but could not be downloaded. Check the network."
            return [[one | {"note": note * bool(one["wanting"])} for one in found] for found in results]
        for index, found in zip(
            wanting, _results((pages[i] for i in wanting), settings, script), strict=True
        ):
            results[index] = found
    return results


def _results(
    pages: Iterable[list[Formula]], settings: Settings, mathjax: Path | None = None
) -> list[list[dict[str, str]]]:
    folder = settings.cache / "equations"
    given = {
        "macros": settings.options.macros,
        "mathjax": mathjax and str(mathjax),
        "standIn": STAND_IN.pattern,
    }

    def run(missing: list[list[Formula]]) -> Iterable[str]:
        answer = toolchain.run_tool("typeset the equations", "typeset", pages=missing, **given)
        return map(json.dumps, json.loads(answer))

    asked = [(folder / digest(toolchain.bundles().name, given, formulas), formulas) for formulas in pages]
    return [json.loads(answer) for answer in in_one_run(asked, run)]


def advice_for(result: dict[str, str]) -> str:
    if "label" in result:
        advice = suggest(result["label"], result["labels"])
        return f"No equation on this page has \\label{{{result['label']}}}. {advice}"
    advice = "Correct it, define it under `macros`, or write \\$ for a dollar sign."
    return f"Bad TeX: {result['error']}\n{advice}{result.get('note', '')}"


def _line(page: Page, tex: str, row: int) -> int:
    """The line of a formula's row. Its first rows may be those of other formulas too."""
    rows = [text.strip() for text in tex.split("\n")]
    for start in range(len(page.lines) - len(rows) + 1):
        if all(text in page.lines[start + index] for index, text in enumerate(rows)):
            return start + min(row, len(rows) - 1) + 1
    return page.line_of(rows[min(row, len(rows) - 1)])
