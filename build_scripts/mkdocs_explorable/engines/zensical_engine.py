"""Zensical as an engine. It runs Markdown extensions but not our plugin, and caches the pages.

So it builds the site with every block only wrapped, and the course is filled in afterwards.
"""

from __future__ import annotations

import logging
import posixpath
import re
import shutil
import subprocess
import sys
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import click
import yaml
from filelock import FileLock

from mkdocs_explorable.config.options import problem_at
from mkdocs_explorable.config.settings import Settings
from mkdocs_explorable.engines.engine import Engine, Layout
from mkdocs_explorable.engines.zensical_config import Config
from mkdocs_explorable.engines.zensical_pages import read_pages, write_pages
from mkdocs_explorable.formats.notebook_links import dead_links
from mkdocs_explorable.formats.notebook_pages import (
    as_notebook,
    listed_in,
    markdown_among,
    read_notebooks,
    with_pages,
)
from mkdocs_explorable.formats.source_files import front_matter
from mkdocs_explorable.pipeline import prepare
from mkdocs_explorable.publishing.hosted import publish
from mkdocs_explorable.publishing.selection import is_served, possible_pages
from mkdocs_explorable.publishing.site import Site
from mkdocs_explorable.sources.files import DOCS, OUTSIDE, Sources, find_sources
from mkdocs_explorable.support.logs import log, logged, step
from mkdocs_explorable.support.problems import BuildError, Problem, require_utf8, stop_for
from mkdocs_explorable.support.programs import ProgramFailed

# Zensical's plugins read these.
_FOR_PLUGINS = re.compile(rf"{DOCS}(.*/)?\.(\w+\.yml|pages)")
# What MkDocs publishes of no theme, and no template needs.
_NOT_THE_THEMES = re.compile(r"(?i)\.(py|pyc|md|markdown)$|readme|^__pycache__$|^\.(?!icons$)")
# Under `nav`, where an entry may also be an address or a plugin's pattern.
_NAMES_A_PAGE = re.compile(r"[^/*:][^*:]*\.(q?md|ipynb|py)")
# What Python adds to Zensical's errors and warnings.
_CODE = re.compile(r"^Traceback .*\n(?: .*\n)*|^.*: UserWarning: (.*\n) .*\n", re.MULTILINE)


class ZensicalEngine(Engine):
    config: Config

    def read(self) -> Layout:
        self.config = Config(self.config_file, self.command)
        if "explorable" not in self.config.plugins:
            raise self.lacks_plugin()
        return self.config.layout

    def settings(self) -> Settings:
        return self.config.settings()

    def build(self, folder: Path, preview_url: str | None = None) -> list[Site]:
        with logged(logging.WARNING) as warnings:
            site = self._build(folder, self.config.settings(preview_url))
        if warnings and self.config.given.get("strict") and not preview_url:
            raise BuildError(
                f"{self.config_file.name} has `strict: true`, so the warnings above stop the build."
            )
        return [site]

    def _build(self, folder: Path, settings: Settings) -> Site:
        sources, nav = find_sources(settings), self.config.given.get("nav")
        for problem in self.config.passed_over():
            log.warning("%s", problem)
        pages = possible_pages(sources, list(listed_in(nav)))
        notebooks = read_notebooks(settings, pages, nav)
        plain = _as_mkdocs_takes(markdown_among(pages, notebooks), notebooks, settings)
        markdown = {name: _readable(name, settings) for name in plain}
        hosted = {name.removeprefix(DOCS): name for name in sources.hosted if name.startswith(DOCS)}
        served = set(filter(is_served, hosted))
        withheld = {name: hosted[name] for name in hosted.keys() - served - markdown.keys()}
        markdown |= {name: notebook.markdown for name, notebook in notebooks.items()}

        nav = with_pages(nav, notebooks)
        copy, theme, built = (settings.cache / f"zensical{part}" for part in ("-docs", "-theme", ""))
        in_docs = {
            name.removeprefix(DOCS)
            for name, path in sources.paths.items()
            if name.startswith(DOCS) and path.is_file()
        }
        unbuilt = {
            name for name in in_docs if name.endswith(".md") and sources.why_not(DOCS + name) != OUTSIDE
        } - markdown.keys()
        for_plugins = [name.removeprefix(DOCS) for name in sources.paths if _FOR_PLUGINS.fullmatch(name)]
        settings.cache.mkdir(parents=True, exist_ok=True)
        # Zensical's cache holds only while these folders keep their names, and a preview may run beside a build.
        with FileLock(settings.cache / "zensical.lock"):
            for old in (copy, theme, built, folder):
                shutil.rmtree(old, ignore_errors=True)
            # Zensical publishes every file that it finds, so it finds no others.
            _copy(sources, [*served, *for_plugins, *unbuilt], markdown, copy)
            for own in filter(Path.is_dir, self.config.overrides):
                shutil.copytree(own, theme, ignore=lambda _, names: [*filter(_NOT_THE_THEMES.search, names)])
            _run(self.config.for_zensical(settings, copy, theme, built, nav, unbuilt), settings.root)
            shutil.move(built, folder)
        for name in for_plugins:
            (folder / name).unlink(missing_ok=True)
        # It leaves out those that start with a dot.
        _copy(sources, [name for name in served if "/." in f"/{name}"], {}, folder)

        in_nav = [posixpath.normpath(entry) for entry in listed_in(nav)]
        themed = read_pages(folder, settings, in_nav)
        site = prepare(sources, [as_notebook(one.page, notebooks, settings) for one in themed], withheld)
        for setting, problem in self._dead_links(site, in_nav, in_docs | {one.page.name for one in themed}):
            log.log(self.config.level(setting), "%s", problem)
        write_pages(folder, themed, site, copy)
        publish([site], folder)
        return site

    def _dead_links(
        self, site: Site, in_nav: list[str], files: Collection[str]
    ) -> Iterator[tuple[str, Problem]]:
        """Each with its setting under `validation`."""
        yield from dead_links(site.course.pages, site.html, files)
        for name in in_nav:
            if _NAMES_A_PAGE.fullmatch(name) and name not in files:
                message = f"nav names {name!r}, which is no file in docs/. Correct it, or add the file."
                yield "not_found", problem_at(self.config_file, message, "nav", name)

    def watched(self) -> list[Path]:
        named = self.config.given.get("watch") or ()
        return [*(self.config_file.parent / str(name) for name in named), *self.config.overrides]

    def close(self) -> None:
        """Zensical's process ends with each build."""


def _as_mkdocs_takes(names: Collection[str], others: Collection[str], settings: Settings) -> Iterator[str]:
    """Less a README beside an index. Zensical would publish a page with another ending as a file."""
    stop_for(
        Problem(
            settings.shown(settings.docs / name), 1, "Zensical needs a page's name to end in .md. Rename it."
        )
        for name in names
        if not name.endswith(".md")
    )
    for name in names:
        folder, file = posixpath.split(name)
        if file == "README.md" and (index := posixpath.join(folder, "index.md")) in {*names, *others}:
            log.warning(
                "%s is left out, since %s has its address.", settings.shown(settings.docs / name), index
            )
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


def _copy(sources: Sources, files: Collection[str], texts: Mapping[str, str], folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    for name in (*files, *texts):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        if name in texts:
            (folder / name).write_bytes(texts[name].encode())
        else:
            shutil.copyfile(sources.paths[DOCS + name], folder / name)


def _run(config: dict[str, Any], root: Path) -> None:
    # Beside the real one, since every path in it counts from there.
    file = root / ".explorable-zensical.yml"
    file.write_text(yaml.dump(config, sort_keys=False), encoding="utf-8")
    command = sys.executable, "-P", "-X", "utf8", "-m", "zensical", "build", "--config-file", str(file)
    try:
        with step("Building the pages with Zensical"):
            done = subprocess.run(command, cwd=root, capture_output=True, encoding="utf-8", errors="replace")
    finally:
        file.unlink()
    said = _CODE.sub(r"\1", click.unstyle(done.stderr)).removesuffix("No issues found\n").strip()
    if done.returncode:
        raise ProgramFailed("build with Zensical", said)
    if said:
        log.warning("%s", said)
