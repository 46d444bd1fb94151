"""The offline copy: a built site, changed so that it works from a disk and asks nothing of any host."""

from __future__ import annotations

import json
from collections.abc import Sequence
from pathlib import Path

from selectolax.lexbor import LexborHTMLParser, LexborNode

from mkdocs_explorable.publishing.archive import with_script_packs, write_archive
from mkdocs_explorable.publishing.copies import report
from mkdocs_explorable.publishing.disk import DISK_SCRIPT, notebook_scripts, with_disk_script
from mkdocs_explorable.publishing.exported import Exported, read_index, readers_files
from mkdocs_explorable.publishing.frames import HOSTED_ONLY
from mkdocs_explorable.publishing.site import Site
from mkdocs_explorable.rendering.templates import fill
from mkdocs_explorable.support import toolchain
from mkdocs_explorable.support.addresses import ASSETS, file_of, is_remote, target, to_file, to_host
from mkdocs_explorable.support.html import addresses, remove, update
from mkdocs_explorable.support.problems import BuildError

# Whatever a course's own styles and scripts ask for, the browser fetches none of it from a host.
_POLICY = (
    "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'self' file: data: blob: 'unsafe-inline' "
    "'unsafe-eval'; img-src * file: data: blob:; media-src * file: data: blob:; frame-src * file: data: blob:\">"
)
# On an element that is to go.
_GONE = "data-ex-gone"
# A menu's entry goes with its last link. A link in the text leaves its words, or leads to the hosted site.
_EMPTIED = f":has(a[{_GONE}]):not(:has(a:not([{_GONE}])))"
_DROPPED = (
    f"nav li{_EMPTIED}, li[class*=nav]{_EMPTIED}, nav [{_GONE}], [{_GONE}][class*=nav], [{_GONE}]:not(a), "
    # So do a post's excerpt, and a page's entry under a tag.
    f".md-post--excerpt:has(.toclink[{_GONE}]), [id^='tag:'] + ul > li{_EMPTIED}"
)


def export_offline(sites: Sequence[Site], folder: Path, path: Path, is_told: bool = True) -> None:
    """Write the offline copy of the site in `folder` as the zip file `path`."""
    copy = _Copy(sites, folder)
    files = copy.files()
    for site in sites if is_told else ():
        report(site, copy.exported.pages(site), files, "the offline copy")
    write_archive(path, files, [pack for packs in copy.packs.values() for pack in packs.values()])


class _Copy:
    def __init__(self, sites: Sequence[Site], folder: Path) -> None:
        self.settings, self.folder = sites[0].settings, folder
        self.exported = Exported(sites, folder)
        self.packs = {site: site.packs_for(self.exported.pages(site)) for site in sites}
        self.replaced = {
            "sitemap.xml",
            *(ASSETS + pack.name for site in sites for pack in site.packs.values()),
        }

    def keeps(self, file: str) -> bool:
        return file not in self.replaced and self.exported.keeps(file)

    def files(self) -> dict[str, bytes]:
        pages = [(site, page) for site in self.packs for page in self.exported.pages(site)]
        if not pages:
            raise BuildError("There is nothing to export: not_exported leaves out every page.")
        files = {DISK_SCRIPT: toolchain.script("disk").encode()}
        files |= {file_of(page.url): self.page(site, page.url).encode() for site, page in pages}
        for name in readers_files(self.settings, self.folder):
            if (index := self.settings.search_index) and name == index.file:
                files[name] = self.search_index(index.key).encode()
                files[name.replace(".json", ".js")] = b"var __index = " + files[name]
            elif name not in files and self.keeps(name):
                files[name] = (self.folder / name).read_bytes()
        files |= notebook_scripts(files, self.folder)
        first = pages[0][1]
        forward = fill("forward.html", self.settings, page=first, url=to_file("", file_of(first.url), ""))
        return {"index.html": with_disk_script(LexborHTMLParser(str(forward)), "").encode(), **files}

    def search_index(self, key: str) -> str:
        index = read_index(self.settings, self.folder)
        places = [(entry, self.exported.file(entry["location"].partition("#")[0])) for entry in index[key]]
        index[key] = [
            entry
            | {"location": to_file(entry["location"], file, "")}
            # A tag's text is only its pages' titles.
            | ({"text": ""} if "#tag:" in entry["location"] else {})
            for entry, file in places
            if self.keeps(file)
        ]
        return json.dumps(index, separators=(",", ":"))

    def page(self, site: Site, url: str) -> str:
        html = (self.folder / file_of(url)).read_text(encoding="utf-8")
        document = LexborHTMLParser(with_script_packs(html, site.packs, self.packs[site]))
        root = document.root
        assert root is not None
        remove(root, f"{HOSTED_ONLY}, script#__analytics")
        for element, place, address in addresses(root):
            if not self.relink(element, place, address, url):
                element.attrs[_GONE] = ""
        remove(root, _DROPPED)
        for link in root.css(f"[{_GONE}]"):
            del link.attrs[_GONE]
            if not self.settings.site_url:
                link.unwrap(delete_empty=True)
        # The theme would ask the repository's host for its stars.
        for element in root.css("[data-md-component=source]"):
            del element.attrs["data-md-component"]
        return with_disk_script(document, url, _POLICY)

    def relink(self, element: LexborNode, place: str, address: str, page: str) -> bool:
        """Point an element at the copy's files. False if it leads to something that is left out."""
        site_url = self.settings.site_url
        url = target(address, page, site_url)
        if url is None:
            # A font, script, logo or tracker from another host goes. A lesson's own videos and pictures stay.
            loads = element.tag in ("link", "script") or element.attributes.get("alt") == "logo"
            return not (loads and is_remote(address))
        file = self.exported.file(url)
        if not self.keeps(file):
            update(element, {place: to_host(address, url, site_url or "")})
            return False
        update(element, {place: to_file(address, file, page)})
        return True
