"""Before the equations are typeset: marks for the at signs in a page's text, and TeX's labels for its formulas.

They are found in the HTML, so that one rule serves Markdown and notebooks under either engine.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from html import escape

from mkdocs_explorable.blocks.page import Page
from mkdocs_explorable.config.settings import Settings
from mkdocs_explorable.formats import at_signs, marks
from mkdocs_explorable.formats.marks import MARK
from mkdocs_explorable.parsing.references.bibliography import own_files
from mkdocs_explorable.parsing.references.chapters import chapter_numbers
from mkdocs_explorable.support.cache import REMEMBERED_PAGES
from mkdocs_explorable.support.html import cut, fragment, joined, texts

# How labels usually start. After an at sign, such a word is nobody's name.
LIKE_A_LABEL = re.compile(r"(fig|tbl|lst|eq|sec|thm|lem|cor|prp|def|exm|exr|alg)[-:]\w", re.IGNORECASE)

_NOT_PROSE = f"span[{MARK}], .arithmatex, a, code, kbd, pre, samp, script, style, svg, textarea"
_LABEL = re.compile(r"\\label\s*\{\s*([^{}#]*?)\s*\}")
_ALONE = re.compile(r"\\\(\s*\\(eq)?ref\s*\{\s*([^{}]*?)\s*\}\s*\\\)")
_ROWS = re.compile(r"(\\(?:begin|end)\s*\{(?:align|alignat|flalign|gather|eqnarray))\}")


def with_marks(pages: Sequence[Page], settings: Settings) -> list[Page]:
    is_used = bool(settings.options.bibliography) or any(
        MARK in page.html or own_files(page) for page in pages
    )
    chapters = chapter_numbers(pages, settings)
    labels = frozenset(label for page in pages for label in _tex_labels(page.html))
    return [replace(page, html=_marked(page, is_used, labels, chapters)) for page in pages]


def _marked(page: Page, is_used: bool, labels: frozenset[str], chapters: Mapping[str, str]) -> str:
    html = (
        _with_citations(page.html, is_used, labels) if "@" in page.html or "ref{" in page.html else page.html
    )
    if "arithmatex" not in html:
        return html
    if MARK in html or "ref" in html:
        # A notebook's author may never have seen a dead one, so it does not stop the build.
        html = _with_labels(html, None if page.written else labels)
    if chapter := chapters.get(page.name):
        tex = rf"\(\renewcommand{{\theequation}}{{{chapter}.\arabic{{equation}}}}\)"
        html = f'<span class="arithmatex">{tex}</span>{html}'
    return html


def _to_equation(command: re.Match[str]) -> str:
    return marks.reference(command[2], form="equation" if command[1] else "number")


def _citations(text: str, is_used: bool, labels: frozenset[str]) -> Iterator[str]:
    start = 0
    for sign in re.finditer(r"\\@|\[|-?@|\\(eq)?ref\{([^{}]*)\}", text):
        if sign.start() < start:
            continue
        if sign[0] == "\\@" and is_used:
            yield escape(text[start : sign.start()], quote=False) + "@"
            start = sign.end()
        elif sign[2] in labels:
            yield escape(text[start : sign.start()], quote=False) + _to_equation(sign)
            start = sign.end()
        elif (found := at_signs.read_at(text, sign.start())) and (
            is_used or all(LIKE_A_LABEL.match(work.key) for work in found.works)
        ):
            yield escape(text[start : sign.start()], quote=False) + found.mark()
            start = sign.start() + len(found.written)
    yield escape(text[start:], quote=False)


@lru_cache(maxsize=REMEMBERED_PAGES)
def _with_citations(html: str, is_used: bool, labels: frozenset[str]) -> str:
    """In a course that has no label and no bibliography, an at sign is most likely part of a name."""
    root = fragment(html)
    prose = [node for node in texts(root, _NOT_PROSE) if re.search(r"@|ref\{", node.text())]
    pieces = [list(_citations(node.text(), is_used, labels)) for node in prose]
    return joined(cut(root, prose), map("".join, pieces)) if any(one[1:] for one in pieces) else html


@lru_cache(maxsize=REMEMBERED_PAGES)
def _tex_labels(html: str) -> list[str]:
    formulas = fragment(html).css(".arithmatex") if "\\label" in html else []
    return [label for formula in formulas for label in _LABEL.findall(formula.text())]


@lru_cache(maxsize=REMEMBERED_PAGES)
def _with_labels(html: str, elsewhere: frozenset[str] | None) -> str:
    """An `\\eqref` that stands alone may lead to any page, if its label is among those `elsewhere`."""
    formulas = (root := fragment(html)).css(".arithmatex")
    own, changed = {*_tex_labels(html)}, {}
    for index, formula in enumerate(formulas):
        if packed := formula.attributes.get(MARK):
            mark, tex = marks.unpacked(packed), formula.text().strip()[2:-2]
            label = mark["label"]
            if not re.search(r"\\(label|tag)\b", tex):
                tex = _ROWS.sub(r"\1*}", tex)
            if label not in _LABEL.findall(tex):
                name = label if re.fullmatch(r"[\w:./-]+", label) and label not in own else f"formula:{index}"
                tex += f"\n\\label{{{name}}}"
                own.add(name)
            named = marks.target(label, mark["line"]) if label else ""
            changed[index] = f'{named}<{formula.tag} class="arithmatex">\\[{escape(tex)}\\]</{formula.tag}>'
    for index, formula in enumerate(formulas):
        alone = _ALONE.fullmatch(formula.text().strip())
        if alone and alone[2] not in own and (elsewhere is None or alone[2] in elsewhere):
            changed[index] = _to_equation(alone)
    order = sorted(changed)
    return joined(cut(root, [formulas[i] for i in order]), [changed[i] for i in order]) if order else html
