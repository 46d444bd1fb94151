"""The search index: what it reads of a page, and the glossary's terms, each an entry that leads to its section."""

from __future__ import annotations

import json
import re
from functools import lru_cache
from html import escape
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from selectolax.lexbor import LexborNode

from explorable.arguments import Data
from mkdocs_explorable.parsing.glossary import definitions
from mkdocs_explorable.publishing.exported import read_index
from mkdocs_explorable.publishing.site import Site
from mkdocs_explorable.support import toolchain
from mkdocs_explorable.support.cache import REMEMBERED_PAGES
from mkdocs_explorable.support.html import fragment, remove, without, words

_BLOCK_END = re.compile(r"</(?:p|li|tr|pre|div|figcaption|summary|dt|dd|h[1-6])>")


@lru_cache(maxsize=REMEMBERED_PAGES)
def searchable(html: str) -> str:
    """Less the figures and equations, which an index leaves out, but only after a slow reading.

    Material would take even a space above the title for a section of its own.
    """
    return without(html, "script, link, [data-search-exclude]:not(h1, h2, h3, h4, h5, h6)").lstrip()


def write_waiting_worker(folder: Path) -> None:
    """The client's `search-worker.ts`, beside the theme's own."""
    for theirs in list(folder.glob("assets/javascripts/workers/search.*.min.js")):
        ours = theirs.with_name(f"waiting-{theirs.name}")
        code = theirs.read_text(encoding="utf-8").partition("//# sourceMappingURL")[0]
        script = f"{toolchain.script('search-worker')}\nfunction themesWorker() {{\n{code}\n}}\n"
        ours.write_text(script, encoding="utf-8")


def _as_seen(html: str) -> LexborNode:
    """With each equation's symbols once, and not again for screen readers."""
    remove(root := fragment(html.replace("\u200b", "")), ".katex-mathml")
    return root


@lru_cache(maxsize=REMEMBERED_PAGES)
def _in_bold(html: str, url: str) -> list[tuple[str, str]]:
    """Each bold phrase, which is how a text introduces a term, with the address of its section."""
    found, section = [], url
    for element in _as_seen(html).css(":is(h1, h2, h3, h4, h5, h6)[id], strong, dfn"):
        if element.tag in ("strong", "dfn"):
            found.append((words(element).lower(), section))
        else:
            section = f"{url}#{element.id}"
    return found


class _Section(NamedTuple):
    anchor: str
    level: int
    title: str
    text: str


@lru_cache(maxsize=REMEMBERED_PAGES)
def _sections(html: str) -> list[_Section]:
    """The first is the page's own, which its title starts. One whose heading is marked as excluded is left out."""
    html = re.sub(r"</t[dh]>", r" \g<0>", without(searchable(html), ".headerlink, style"))
    start, *rest = re.split(r"(<h[1-6]\b[^>]* id=.*?</h[1-6]>)", html, flags=re.DOTALL)
    found = [_Section("", 1, "", _paragraphs(start))]
    for position, (tag, text) in enumerate(zip(rest[::2], map(_paragraphs, rest[1::2]), strict=True)):
        heading = fragment(tag).first_child
        if heading is None or "data-search-exclude" in heading.attributes:
            continue
        title = escape(words(heading), quote=False)
        if heading.tag == "h1" and not position:
            found[0] = _Section("", 1, title, found[0].text + text)
        else:
            found.append(_Section(f"#{heading.id}", int(tag[2]), title, text))
    return found


def _paragraphs(html: str) -> str:
    texts = (words(fragment(block)) for block in _BLOCK_END.split(html))
    return "".join(f"<p>{escape(text, quote=False)}</p> " for text in texts if text)


def index_finished_pages(site: Site, folder: Path) -> None:
    """Zensical has made its index before the blocks, equations and references were filled in."""
    if "items" not in (index := read_index(site.settings, folder)):
        return
    finished = {page.url: site.html[page] for page in site.pages}
    entries, spelt = list[dict[str, object]](), site.course.equations.spelt
    for url, own in groupby(index["items"], lambda entry: entry["location"].partition("#")[0]):
        if url not in finished:
            entries += own
            continue
        first = next(own)
        first |= {"path": [*map(spelt, first["path"])]}
        for anchor, level, title, text in _sections(finished[url]):
            title = title or spelt(first["title"])
            entries.append(first | {"location": url + anchor, "level": level, "title": title, "text": text})
    _write(index | {"items": entries}, site, folder)


def _write(index: Data, site: Site, folder: Path) -> None:
    assert site.settings.search_index
    text = json.dumps(index, separators=(",", ":"))
    (folder / site.settings.search_index.file).write_text(text, encoding="utf-8")


def index_terms(site: Site, folder: Path) -> None:
    glossary = next((page for page in site.course.pages if page.name == site.settings.options.glossary), None)
    if not (glossary and site.settings.search_index and (index := read_index(site.settings, folder))):
        return
    terms = [(term.id, words(term), words(text)) for term, text in definitions(_as_seen(glossary.html))]
    bold = [found for lesson in site.course.lessons for found in _in_bold(site.html[lesson], lesson.url)]
    taught: dict[str, list[str]] = {}
    for _, term, _ in terms:
        forms = [term.lower() + ending for ending in ("", "s", "es")]
        if section := next((section for phrase, section in bold if phrase in forms), None):
            taught.setdefault(section, []).append(escape(term))

    entries = index[site.settings.search_index.key]
    own = [entry for entry in entries if entry["location"].partition("#")[0] == glossary.url]
    for entry in entries:
        if entry["location"] in taught:
            entry["tags"] = [*entry.get("tags", ()), *taught[entry["location"]]]
    for entry in own:
        entry["text"] = ""
    entries += [
        {**own[-1], "location": f"{glossary.url}#{anchor}", "title": escape(term), "text": escape(text)}
        for anchor, term, text in terms
        if own
    ]
    _write(index, site, folder)
