"""Copying the files that were asked for into the site, and saying what each output has of the course."""

from __future__ import annotations

import posixpath
import shutil
from collections.abc import Collection, Iterable, Mapping, Sequence
from pathlib import Path
from textwrap import fill
from urllib.parse import quote

from mkdocs_explorable.blocks.page import Page
from mkdocs_explorable.formats.published import needs_cleaning, published
from mkdocs_explorable.formats.reading import Source
from mkdocs_explorable.publishing.selection import is_served, links
from mkdocs_explorable.publishing.site import Site
from mkdocs_explorable.sources.files import DOCS
from mkdocs_explorable.support.addresses import file_of
from mkdocs_explorable.support.logs import log
from mkdocs_explorable.support.problems import BuildError

# Of a folder's files, a report names this many that are published, and this many that are not.
_MOST_PUBLISHED, _MOST_LEFT_OUT = 50, 10


def copy_asked_for(site: Site, folder: Path) -> None:
    """Of the files that the engine has withheld. `site.askers` is told which of the site's pages want each."""
    wanted = {name: {""} for name in site.listed.files}
    for block, needs in site.needs.items():
        for name in needs.files:
            wanted.setdefault(name, set()).add(file_of(block.page.url))
    for file in folder.rglob("*.htm*") if site.withheld else ():
        page_file, html = (
            file.relative_to(folder).as_posix(),
            file.is_file() and file.read_text("utf-8", "replace"),
        )
        for linked, _ in links(html or "", quote(page_file), site.settings.site_url, site.withheld):
            wanted.setdefault(site.withheld[linked], set()).add(page_file)
    attached = {name for files in site.files.values() for name in files}
    for address, name in site.withheld.items():
        if name in wanted and address not in attached:
            if (index := site.settings.search_index) and address == index.file:
                shown = site.sources.shown(name)
                raise BuildError(f"{shown} would take the place of the site's search index. Rename it.")
            (folder / address).parent.mkdir(parents=True, exist_ok=True)
            source = Source(name.removeprefix(DOCS), site.settings)
            try:
                if needs_cleaning(source, [page.name for page in site.course.pages]):
                    (folder / address).write_bytes(published(source))
                else:
                    shutil.copyfile(site.settings.docs / source.name, folder / address)
                site.askers[address] = wanted[name]
            except BuildError as error:
                log.warning("A notebook is left out, since it cannot be cleaned for publishing. %s", error)


def report(
    site: Site, pages: Collection[Page], copied: Iterable[str], output: str, with_rest: bool = False
) -> None:
    """`copied` are the addresses of the withheld files that it has."""
    needs, sources = site.needs_of(pages), site.sources
    whole = {*needs.files, *(site.withheld[address] for address in copied if address in site.withheld)}
    withheld = {name for name in site.withheld.values() if not is_served(name.removeprefix(DOCS))}
    sent = {name for name in sources.hosted if name.startswith(DOCS)} - withheld
    sent |= {DOCS + page.name for page in site.course.pages}
    rest = {
        name for name in sources.paths.keys() - whole - sent if "/." not in name and "__pycache__" not in name
    }
    told = [
        (f"Python and data in {output}", whole, _MOST_PUBLISHED),
        ("Only by name and size", rest & needs.sizes.keys(), _MOST_PUBLISHED),
        ("Left out", rest if with_rest else set(), _MOST_LEFT_OUT),
    ]
    for heading, names, most in (one for one in told if one[1]):
        log.info("%s:\n%s", heading, _by_folder(sorted(map(sources.shown, names)), most))


def _by_folder(names: Sequence[str], most: int) -> str:
    folders: Mapping[str, list[str]] = {posixpath.dirname(name): [] for name in names}
    for name in names:
        folders[posixpath.dirname(name)].append(posixpath.basename(name))
    lines = (
        f"{folder}/: {', '.join(own[:most])}" + f" and {len(own) - most} more" * (len(own) > most)
        for folder, own in sorted(folders.items())
    )
    wrapping = {
        "initial_indent": "    ",
        "subsequent_indent": "        ",
        "break_long_words": False,
        "break_on_hyphens": False,
    }
    return "\n".join(fill(line, 100, **wrapping) for line in lines)  # type: ignore[arg-type]
