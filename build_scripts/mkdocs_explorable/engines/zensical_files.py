"""The files that Zensical builds from. It publishes all that it finds, so it is given a copy with no others."""

from __future__ import annotations

import re
import shutil
from collections.abc import Collection, Iterable
from contextlib import suppress
from glob import glob
from pathlib import Path
from typing import Any

import yaml

from mkdocs_explorable.config.settings import Settings
from mkdocs_explorable.formats.notebook_pages import listed_in, made_from, markdown_among, read_notebooks
from mkdocs_explorable.formats.source_files import front_matter
from mkdocs_explorable.publishing.selection import is_served, possible_pages
from mkdocs_explorable.sources.files import DOCS, OUTSIDE, Sources, why_excluded
from mkdocs_explorable.support.problems import Problem, require_utf8, stop_for

# Zensical's plugins read these.
_FOR_PLUGINS = re.compile(r"(.*/)?\.(\w+\.yml|pages)")
_THEME_FILE = "mkdocs_theme.yml"
_FOR_TEMPLATES = re.compile(rf"\.html$|^\.icons/|^{_THEME_FILE}$")
_NOT_A_THEMES = re.compile(r"(?i)\.(pyc?|md|markdown|mdown|mkdn?)$|readme|^locales/")


class Files:
    """All are named from `docs/`. The `unbuilt` Markdown is only for pages to include."""

    def __init__(self, sources: Sources, nav: Any) -> None:
        self._sources, settings = sources, sources.settings
        pages = possible_pages(sources, list(listed_in(nav)))
        self.notebooks = read_notebooks(settings, pages, nav)
        plain = markdown_among(pages, self.notebooks)
        # It would publish such a page as a file.
        stop_for(
            Problem(sources.shown(DOCS + name), 1, "Zensical needs a page's name to end in .md. Rename it.")
            for name in plain
            if not name.endswith(".md")
        )
        self._texts = {name: _readable(name, settings) for name in plain}
        self._texts |= {name: notebook.markdown for name, notebook in self.notebooks.items()}

        hosted, self.names = _in_docs(sources.hosted), _in_docs(sources.paths)
        self._served = set(filter(is_served, hosted))
        self._withheld = hosted - self._served - {*plain}
        readable = {
            name
            for name in self.names - self._texts.keys()
            if name.endswith(".md") or _FOR_PLUGINS.fullmatch(name)
            if sources.paths[DOCS + name].is_file() and sources.why_not(DOCS + name) != OUTSIDE
        }
        self.unbuilt = {name for name in readable if name.endswith(".md")}
        self._for_plugins = readable - self.unbuilt

    def write(self, folder: Path) -> None:
        folder.mkdir()
        self._copy({*self._served, *self._for_plugins, *self.unbuilt}, folder)
        for name, text in self._texts.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(text.encode())

    def complete(self, site: Path) -> None:
        """Zensical publishes its own settings, and leaves out other names that start with a dot."""
        for name in (*self._for_plugins, _THEME_FILE):
            (site / name).unlink(missing_ok=True)
        self._copy((name for name in self._served if "/." in f"/{name}"), site)

    def after(self, site: Path, built: Collection[str]) -> tuple[Sources, dict[str, str]]:
        """Given the names of the pages that it has `built`: the sources, and those withheld, by their addresses."""
        drafts = made_from(self._texts.keys() - built, self.notebooks)
        # A blog moves the files beside its posts, and a notebook's links name them where they were.
        moved = {name for name in self._served if not (site / name).exists()}
        withheld = (self._withheld | moved) - drafts
        return self._sources.without_pages(drafts), {name: DOCS + name for name in withheld}

    def _copy(self, names: Iterable[str], folder: Path) -> None:
        for name in names:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(self._sources.paths[DOCS + name], folder / name)


def copy_theme(own: Path, folder: Path, settings: Settings) -> None:
    """Its templates, and what MkDocs would publish of the rest."""
    folder.mkdir()
    # Unlike `Path.rglob`, this follows links.
    for found in glob("**", root_dir=own, recursive=True, include_hidden=True):  # noqa: PTH207
        path, name = own / found, Path(found).as_posix()
        is_published = not (_NOT_A_THEMES.search(name) or why_excluded(settings, name))
        if path.is_file() and (is_published or _FOR_TEMPLATES.search(name)):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            # With its date, which Zensical's cache goes by.
            shutil.copy2(path, folder / name)


def _in_docs(names: Iterable[str]) -> set[str]:
    return {name.removeprefix(DOCS) for name in names if name.startswith(DOCS)}


def _readable(name: str, settings: Settings) -> str:
    """Zensical stops at front matter that it cannot read. Here that becomes text, and is told with other mistakes."""
    require_utf8(source := settings.docs / name, settings.shown(source))
    text = source.read_text(encoding="utf-8-sig")
    with suppress(yaml.YAMLError):
        if isinstance(yaml.load(front_matter(text.split("\n"))[0], yaml.BaseLoader), dict | None):
            return text
    return f"---\n{{}}\n---\n{text}"
