"""The files that Zensical has built: reading each page's content from them, and putting the finished one back."""

from __future__ import annotations

import base64
import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from html import unescape
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

from selectolax.lexbor import LexborHTMLParser

from mkdocs_explorable.blocks.page import Page
from mkdocs_explorable.config.settings import Settings
from mkdocs_explorable.engines.zensical_extension import END, START, UNSEARCHED
from mkdocs_explorable.formats.notebook_pages import page_name
from mkdocs_explorable.parsing.course import Course
from mkdocs_explorable.publishing.site import Site
from mkdocs_explorable.rendering import excerpts
from mkdocs_explorable.support.addresses import file_of, target
from mkdocs_explorable.support.html import fragment, remove, words


class Themed(NamedTuple):
    """A page, with what the theme has put before and after its content."""

    page: Page
    before: str
    after: str


def _about(encoded: str) -> list[Any]:
    name, *rest = json.loads(base64.b64decode(encoded))
    return [Path(name).as_posix(), *rest]


def _read(file: Path) -> str:
    return file.read_text(encoding="utf-8", errors="replace").replace(
        UNSEARCHED, 'data-search-exclude="true"'
    )


def _heading(html: str) -> str:
    remove(root := fragment(html), "a.headerlink")
    return words(heading) if (heading := root.css_first("h1")) else ""


def _themed(folder: Path, settings: Settings) -> Iterator[Themed]:
    for file in sorted(folder.rglob("*.html")):
        html = _read(file)
        for part in html.split(START)[1:]:
            about, _, rest = part.partition("-->")
            name, url, chosen, fallback, meta, addresses = _about(about)
            # Elsewhere it is a blog's excerpt.
            if file == folder / file_of(url) and END in rest:
                content = rest.partition(END)[0]
                before, _, after = html.partition(f"{START}{about}-->{content}{END}")
                title = str(chosen or meta.get("title") or _heading(content) or fallback)
                # A plugin's own pages, such as a blog's archive, have no file.
                source = settings.docs / name if (settings.docs / name).is_file() else None
                shown = settings.shown(source) if source else name
                page = Page(name, source, shown, url, title, meta, content)
                links = [(page.line_of(unescape(address)), address) for address in addresses if source]
                yield Themed(replace(page, links=links), before, after)


def read_pages(folder: Path, settings: Settings, in_nav: Sequence[str]) -> list[Themed]:
    """In the order of `nav`. Zensical may add to that, or make its own, which shows in each page's link to the next."""
    found = {
        file_of(one.page.url): one for one in sorted(_themed(folder, settings), key=lambda one: one.page.url)
    }
    following = {
        file: file_of(target(link.attributes["href"] or "", one.page.url, None) or "")
        for file, one in found.items()
        for link in LexborHTMLParser(one.before.partition("</head>")[0]).css("link[rel=next][href]")
    }
    order: dict[str, None] = {}
    for file in (file for file in following if file not in following.values()):
        while file in found and file not in order:
            order[file], file = None, following.get(file, "")
    by_name = {one.page.name: file for file, one in found.items()}
    listed = [by_name[name] for name in in_nav if name in by_name]
    # The links miss a turn at a page that is listed twice.
    files = [*order, *found] if order.keys() >= set(listed) else [*listed, *order, *found]
    return [found[file] for file in dict.fromkeys(files)]


def _excerpt(rest: str) -> str:
    """One that is not its whole post has no closing comment, and ends at the theme's link or with its article."""
    excerpt = rest.partition(END)[0].partition('<nav class="md-post__action')[0]
    return rest.partition("</article>")[0].rpartition("</div>")[0] if excerpt == rest else excerpt


def _around_content(html: str, url: str, course: Course) -> str:
    """Finish what the theme repeats of the pages: excerpts, titles and headings."""
    done, *parts = html.split(START)
    for about, _, rest in (part.partition("-->") for part in parts):
        post = next((page for page in course.pages if page_name(page.name) == _about(about)[0]), None)
        excerpt = _excerpt(rest)
        done += excerpts.finished(excerpt, post, url, course) if post else excerpt
        done += rest.removeprefix(excerpt).removeprefix(END)
    return course.equations.spelt(done)


def _with_source(html: str, made: Page, page: Page, copy: Path, settings: Settings) -> str:
    """The theme's links to a page's source would lead to Zensical's copy, and to the Markdown made of a notebook."""
    html = html.replace(f"/{settings.shown(copy)}/", f"/{quote(settings.shown(settings.docs))}/")
    for name in {made.name, quote(made.name)}:
        html = html.replace(f'/{name}" title=', f'/{quote(page.name)}" title=')
    return html


def write_pages(folder: Path, themed: Sequence[Themed], site: Site, copy: Path) -> None:
    """`themed` are in the order of the site's pages. `copy` is the folder from which Zensical has built them."""
    course = site.course
    pairs = {folder / file_of(page.url): (page, one) for page, one in zip(course.pages, themed, strict=True)}
    for file in folder.rglob("*.html"):
        if file in pairs:
            page, (made, before, after) = pairs[file]
            before = _with_source(before, made, page, copy, site.settings)
            before, after = (_around_content(html, page.url, course) for html in (before, after))
            file.write_text(before + site.content(page) + after, encoding="utf-8")
        elif START in (html := _read(file)):
            url = file.relative_to(folder).as_posix()
            file.write_text(_around_content(html, url, course), encoding="utf-8")
