"""Which of a built site's files its copies hold."""

from __future__ import annotations

import filecmp
import json
from collections.abc import Sequence
from pathlib import Path

from explorable.arguments import Data
from mkdocs_explorable.blocks.offline import DOWNLOAD, WORKER
from mkdocs_explorable.blocks.page import Page
from mkdocs_explorable.config.settings import Settings
from mkdocs_explorable.publishing.embeds import embed_files
from mkdocs_explorable.publishing.selection import is_asset
from mkdocs_explorable.publishing.site import Site
from mkdocs_explorable.sources.files import DOCS, NOT_EXPORTED
from mkdocs_explorable.support.addresses import ASSETS, file_of

_FOR_HOSTS = ("404.html", "CNAME", "objects.inv", "robots.txt", "sitemap.xml.gz")


def read_index(settings: Settings, folder: Path) -> Data:
    """The site's search index, which is empty if it has none."""
    file = settings.search_index and folder / settings.search_index.file
    return json.loads(file.read_bytes()) if file and file.exists() else {}


def readers_files(settings: Settings, folder: Path) -> list[str]:
    """The site's files that a reader's browser may ask for."""
    names = sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())
    index = read_index(settings, folder)
    english = not index or index.get("config", {}).get("lang") == ["en"]
    return [
        name
        for name in names
        if name not in _FOR_HOSTS
        and "/." not in f"/{name}"
        and not name.endswith((".js.map", ".css.map"))
        and not (english and name.startswith("assets/javascripts/lunr/"))
    ]


def hosted_files(sites: Sequence[Site]) -> set[str]:
    """The generator's files that no copy of the site needs."""
    return {DOWNLOAD, WORKER}.union(*map(embed_files, sites))


class Exported:
    """What exports keep of the site in `folder`: nothing under `not_exported`, and nothing that only that asks for."""

    def __init__(self, sites: Sequence[Site], folder: Path) -> None:
        self.folder, self.hosted_only, self._sites = folder, hosted_files(sites), sites
        self._pages = {file_of(page.url): page for site in sites for page in site.course.pages}
        self._attached = {file: page for site in sites for page in site.files for file in site.files[page]}
        self._has_all_pages = all(map(self.keeps, self._pages))

    def pages(self, site: Site) -> list[Page]:
        return [page for page in site.course.pages if self.keeps(file_of(page.url))]

    def keeps(self, file: str) -> bool:
        if page := self._pages.get(file) or self._attached.get(file):
            return not self._sites[0].settings.is_not_exported(page.name)
        names = {
            site: site.withheld.get(file, DOCS + file.removeprefix(site.settings.language_folder))
            for site in self._sites
        }
        if file in self.hosted_only or any(
            site.sources.why_not(name) == NOT_EXPORTED
            or site.settings.is_not_exported(name.removeprefix(DOCS))
            for site, name in names.items()
        ):
            return False
        if askers := [asker for site in self._sites for asker in site.askers.get(file, ())]:
            return any(not one or self.keeps(one) for one in askers)
        is_known = file.startswith(ASSETS) or any(name in site.sources.paths for site, name in names.items())
        # Any document that a plugin has written, such as a feed or a PDF, may repeat a page that is left out.
        return is_known or is_asset(file) or self._has_all_pages or self._is_the_themes(file)

    def _is_the_themes(self, file: str) -> bool:
        """As it stands there, and not as a template has been filled in."""
        pairs = ((theme / file, self.folder / file) for theme in self._sites[0].settings.themes)
        return any(all(map(Path.is_file, pair)) and filecmp.cmp(*pair, shallow=False) for pair in pairs)

    def is_page(self, file: str) -> bool:
        return file in self._pages

    def file(self, url: str) -> str:
        """As `file_of`, for a link to a folder that may lack its last slash."""
        return f"{file_of(url)}/index.html" if (self.folder / file_of(url)).is_dir() else file_of(url)
