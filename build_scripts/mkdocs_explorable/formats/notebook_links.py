"""Links in and to notebooks. A notebook's are written from its file, and name headings as Jupyter does."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from urllib.parse import quote, unquote

from selectolax.lexbor import LexborNode

from mkdocs_explorable.blocks.block import Block
from mkdocs_explorable.blocks.page import Page
from mkdocs_explorable.support.addresses import is_remote, relative, target, to_file
from mkdocs_explorable.support.cache import REMEMBERED_PAGES
from mkdocs_explorable.support.html import addresses, fragment, update
from mkdocs_explorable.support.problems import Problem

# On an element whose addresses the engine has not seen.
_FROM_FILE = "data-ex-from-file"
_TO_SOURCE = re.compile(r"""href=["'][^"']*\.(ipynb|qmd|py)\b""")
_HIDDEN = "data-ex-hidden"


def hide_addresses(root: LexborNode) -> Iterator[str]:
    """Gives each as it puts it out of sight, since one engine would rewrite them and the other would not."""
    for element in root.css(
        "a[href]:not(.footnote-ref, .footnote-backref), [src], object[data], video[poster]"
    ):
        element.attrs[_FROM_FILE] = ""
        for name in ("href", "src"):
            if address := element.attributes.get(name):
                del element.attrs[name]
                element.attrs[_HIDDEN + name] = address
                yield address


def unhidden(html: str) -> str:
    return html.replace(_HIDDEN, "")


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", text).lower()


def _signs(text: str) -> str:
    """Less the spaces, which Jupyter writes as hyphens, and what encloses maths."""
    return re.sub(r"[\s$¶]|\\[][()]", "", re.sub(r"\s", "-", text.strip()))


def name_headings(root: LexborNode) -> None:
    """Those that the engine will not see get their ids here."""
    for heading in root.css(":is(h1, h2, h3, h4, h5, h6):not([id])"):
        if name := _signs(heading.text()):
            heading.attrs["id"] = name


@lru_cache(maxsize=REMEMBERED_PAGES)
def _anchors(html: str) -> tuple[set[str | None], dict[str, str]]:
    """All of a page's, and its headings' by their text as it was written, and by its letters alone."""
    root = fragment(html)
    for formula in root.css(":is(h1, h2, h3, h4, h5, h6) .ex-math"):
        formula.replace_with("".join(tex.text() for tex in formula.css("annotation")))
    headings = root.css(":is(h1, h2, h3, h4, h5, h6)[id]")[::-1]
    named = {node.id for node in root.css("[id]")} | {node.attributes["name"] for node in root.css("a[name]")}
    return named, {key(one.text()): one.id or "" for key in (_letters, _signs) for one in headings}


def _anchor(name: str, html: str) -> str | None:
    named, headings = _anchors(html)
    text = unquote(name)
    return name if text in named else headings.get(_signs(text)) or headings.get(_letters(text))


def _by_name(pages: Sequence[Page]) -> dict[str, Page]:
    return {name: page for page in pages for name in page.parts} | {page.name: page for page in pages}


def relinked(page: Page, pages: Sequence[Page]) -> Page:
    """A link to a notebook leads to its page, unless it is marked as a download."""
    has_own = _FROM_FILE in page.html if page.is_from_book else page.written
    if not has_own and not _TO_SOURCE.search(page.html):
        return page
    root, by_name = fragment(unhidden(page.html)), _by_name(pages)
    for element, place, address in addresses(root):
        from_file = _FROM_FILE in element.attributes
        url = target(address, quote(page.name) if from_file else page.url, None)
        other = page if address.startswith("#") else by_name.get(unquote(url or ""))
        before, sign, anchor = address.partition("#")
        is_link = element.tag == "a" and "download" not in element.attributes
        if other and is_link and (from_file or other.written):
            way = relative(other.url, page.url) if before else ""
            update(element, {place: way + sign + (anchor and (_anchor(anchor, other.html) or anchor))})
        elif from_file and url is not None and not address.startswith("/"):
            update(element, {place: to_file(address, unquote(url), page.url)})
    for element in root.css(f"[{_FROM_FILE}]"):
        del element.attrs[_FROM_FILE]
    return replace(page, html=root.inner_html or "")


def dead_links(
    pages: Sequence[Page], html: Mapping[Page | Block, str], files: Collection[str], from_docs: bool = False
) -> Iterator[tuple[str, Problem]]:
    """Those in notebooks, and all dead references, each with the name of its setting under MkDocs' `validation`.

    `html` has each page's finished content, and `files` are the site's, named from `docs/`. The engine may
    count a Markdown page's absolute links `from_docs`.
    """
    by_name = {name: html[page] for name, page in _by_name(pages).items()}
    for page in pages:
        yield from (("not_found", problem) for problem in page.dead_references)
        for line, address in page.links:
            is_absolute = address.startswith("/") and not is_remote(address)
            is_counted = is_absolute and from_docs and not page.written
            url = target(address[1:], "", None) if is_counted else target(address, quote(page.name), None)
            anchor = address.partition("#")[2]
            name = page.name if address.startswith("#") else unquote(url or "")
            if address.startswith("attachment:"):
                setting, fault = "not_found", "is not attached to this cell. Insert the picture again."
            elif is_absolute and not is_counted:
                setting, fault = "absolute_links", "is absolute, and was left as it is."
            elif url is not None and name not in files and name not in by_name:
                setting = "not_found" if posixpath.splitext(name)[1] else "unrecognized_links"
                fault = f"leads to {name!r}, which is no file in docs/. Correct it, or add the file."
            elif name.endswith(".md") and name not in by_name:
                setting, fault = "unrecognized_links", "leads to a page that is left out of the site."
            elif anchor and name in by_name and not _anchor(anchor, by_name[name]):
                setting, fault = "anchors", f"names no heading or anchor in {name}."
            else:
                continue
            yield setting, page.problem(line, f"The link {address!r} {fault}")
