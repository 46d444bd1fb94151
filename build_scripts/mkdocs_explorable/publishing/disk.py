"""Pages that are opened from a disk, where they may fetch nothing but scripts."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from fnmatch import fnmatchcase
from pathlib import Path

from selectolax.lexbor import LexborHTMLParser

from mkdocs_explorable.publishing.archive import as_script, with_script_packs
from mkdocs_explorable.publishing.site import Site
from mkdocs_explorable.support import toolchain
from mkdocs_explorable.support.addresses import ASSETS, relative
from mkdocs_explorable.support.html import remove

DISK_SCRIPT = f"{ASSETS}disk.js"
# The theme's `offline` plugin loads this for its search. Our script has the same, and asks no host.
_THEMES_HELPER = "https://unpkg.com/iframe-worker/shim"


def with_disk_script(document: LexborHTMLParser, url: str, before: str = "") -> str:
    """The script must run before anything else in the page. Only its encoding has to come sooner."""
    head = document.head
    assert head is not None
    remove(head, f'meta[charset], script[src="{_THEMES_HELPER}"]')
    # On a disk, instant navigation does not start, and takes with it all that the theme does for a page's content.
    # Its previews cannot be fetched, and take the place of links' titles.
    for settings in document.css("script#__config"):
        settings.inner_html = re.sub(r'"navigation\.instant[.\w]*"', '""', settings.text())
    for link in document.css("a[data-preview]"):
        del link.attrs["data-preview"]
    script = f'<script src="{relative(DISK_SCRIPT, url)}"></script>'
    head.inner_html = f'<meta charset="utf-8">{before}{script}{head.inner_html}'
    return document.html or ""


def notebook_scripts(names: Iterable[str], folder: Path) -> dict[str, bytes]:
    """The downloads among these files of the site, as scripts, so that a page can put its reader's edits in."""
    downloads = (name for name in names if fnmatchcase(name, "*.files/*.ipynb"))
    return {f"{name}.js": as_script(folder / name) for name in downloads}


def prepare_for_disk(sites: Sequence[Site], folder: Path) -> None:
    """For a site whose theme's `offline` plugin makes the site itself the copy to hand out."""
    if not any(site.pages for site in sites):
        return
    (folder / DISK_SCRIPT).write_text(toolchain.script("disk"), encoding="utf-8")
    for file in folder.rglob("*.html"):
        data = file.read_bytes()
        if b"data-explorable=" in data or _THEMES_HELPER.encode() in data or file == folder / "index.html":
            html = data.decode()
            for site in sites:
                html = with_script_packs(html, site.packs, site.packs)
            html = with_disk_script(LexborHTMLParser(html), file.relative_to(folder).as_posix())
            file.write_text(html, encoding="utf-8")
    attached = (name for site in sites for files in site.files.values() for name in files)
    for name, script in notebook_scripts(attached, folder).items():
        (folder / name).write_bytes(script)
    for pack in {pack for site in sites for pack in site.packs.values()}:
        (folder / ASSETS / pack.name).unlink()
        (folder / ASSETS / f"{pack.name}.js").write_bytes(as_script(pack))
