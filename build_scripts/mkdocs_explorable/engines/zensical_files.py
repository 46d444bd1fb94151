"""The files that Zensical builds from. It publishes all that it finds, so it is given a copy with no others."""

from __future__ import annotations

import posixpath
import re
import shutil
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import yaml

from mkdocs_explorable.config.settings import Settings
from mkdocs_explorable.formats.notebook_pages import listed_in, markdown_among, read_notebooks
from mkdocs_explorable.formats.source_files import front_matter
from mkdocs_explorable.publishing.selection import is_served, possible_pages
from mkdocs_explorable.sources.files import DOCS, OUTSIDE, Sources
from mkdocs_explorable.support.logs import log
from mkdocs_explorable.support.problems import Problem, require_utf8, stop_for

# Zensical's plugins read these.
_FOR_PLUGINS = re.compile(r"(.*/)?\.(\w+\.yml|pages)")
# What MkDocs publishes of no theme, and no template needs.
_NOT_THE_THEMES = re.compile(
    r"(?i)\.(pyc?|md|markdown)$|readme(?!.*\.(html|svg)$)|^__pycache__$|^\.(?!icons$)"
)


class Files:
    """All are named from `docs/`. The `unbuilt` Markdown is only for pages to include."""

    def __init__(self, sources: Sources, nav: Any) -> None:
        self._sources, settings = sources, sources.settings
        pages = possible_pages(sources, list(listed_in(nav)))
        self.notebooks = read_notebooks(settings, pages, nav)
        plain = [*_as_mkdocs_takes(markdown_among(pages, self.notebooks), self.notebooks, settings)]
        self._texts = {name: _readable(name, settings) for name in plain}
        self._texts |= {name: notebook.markdown for name, notebook in self.notebooks.items()}

        hosted, self.names = _in_docs(sources.hosted), _in_docs(sources.paths)
        self._served = set(filter(is_served, hosted))
        self.withheld = {name: DOCS + name for name in hosted - self._served - {*plain}}
        readable = {
            name
            for name in self.names - self._texts.keys()
            if sources.paths[DOCS + name].is_file() and sources.why_not(DOCS + name) != OUTSIDE
        }
        self.unbuilt = {name for name in readable if name.endswith(".md")}
        self._for_plugins = set(filter(_FOR_PLUGINS.fullmatch, readable))

    def write(self, folder: Path) -> None:
        folder.mkdir()
        self._copy({*self._served, *self._for_plugins, *self.unbuilt}, folder)
        for name, text in self._texts.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(text.encode())

    def complete(self, site: Path) -> None:
        """Zensical leaves out the names that start with a dot, but for its plugins' own."""
        for name in self._for_plugins:
            (site / name).unlink(missing_ok=True)
        self._copy((name for name in self._served if "/." in f"/{name}"), site)

    def _copy(self, names: Iterable[str], folder: Path) -> None:
        for name in names:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(self._sources.paths[DOCS + name], folder / name)


def copy_theme(own: Path, folder: Path) -> None:
    shutil.copytree(own, folder, ignore=lambda _, names: [*filter(_NOT_THE_THEMES.search, names)])


def _in_docs(names: Iterable[str]) -> set[str]:
    return {name.removeprefix(DOCS) for name in names if name.startswith(DOCS)}


def _as_mkdocs_takes(names: Collection[str], others: Collection[str], settings: Settings) -> Iterator[str]:
    """Less a README beside an index. Zensical would publish a page with another ending as a file."""
    shown = {name: settings.shown(settings.docs / name) for name in names}
    stop_for(
        Problem(shown[name], 1, "Zensical needs a page's name to end in .md. Rename it.")
        for name in names
        if not name.endswith(".md")
    )
    for name in names:
        folder, file = posixpath.split(name)
        if file == "README.md" and (index := posixpath.join(folder, "index.md")) in {*names, *others}:
            log.warning("%s is left out, since %s has its address.", shown[name], index)
        else:
            yield name


def _readable(name: str, settings: Settings) -> str:
    """Zensical stops at front matter that it cannot read. Here that becomes text, and is told with other mistakes."""
    require_utf8(source := settings.docs / name, settings.shown(source))
    text = source.read_text(encoding="utf-8-sig")
    with suppress(yaml.YAMLError):
        if isinstance(yaml.load(front_matter(text.split("\n"))[0], yaml.BaseLoader), dict | None):
            return text
    return f"---\n{{}}\n---\n{text}"
