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
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any

import click
import yaml
from filelock import FileLock

from mkdocs_explorable.config.options import problem_at
from mkdocs_explorable.config.settings import Settings
from mkdocs_explorable.engines.engine import Engine, Layout
from mkdocs_explorable.engines.zensical_config import Config
from mkdocs_explorable.engines.zensical_files import Files, copy_theme
from mkdocs_explorable.engines.zensical_pages import read_pages, write_pages
from mkdocs_explorable.formats.notebook_links import dead_links
from mkdocs_explorable.formats.notebook_pages import (
    as_notebook,
    listed_in,
    with_pages,
)
from mkdocs_explorable.pipeline import prepare
from mkdocs_explorable.publishing.hosted import publish
from mkdocs_explorable.publishing.site import Site
from mkdocs_explorable.sources.files import find_sources
from mkdocs_explorable.support.logs import log, logged, step
from mkdocs_explorable.support.problems import BuildError, Problem
from mkdocs_explorable.support.programs import ProgramFailed

_LEVELS = {"warn": logging.WARNING, "info": logging.INFO}
# Under `nav`, where an entry may also be an address or a plugin's pattern.
_NAMES_A_PAGE = re.compile(r"[^/*:][^*:]*\.(q?md|ipynb|py)")
# What Python adds to Zensical's errors and warnings.
_CODE = re.compile(r"^Traceback .*\n(?: .*\n)*|^.*: UserWarning: (.*\n) .*\n|^WARNING - +", re.MULTILINE)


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
        files = Files(sources, nav)
        nav = with_pages(nav, files.notebooks)
        copy, theme, built = (settings.cache / f"zensical{part}" for part in ("-docs", "-theme", ""))
        settings.cache.mkdir(parents=True, exist_ok=True)
        # Zensical's cache holds only while these folders keep their names, and a preview may run beside a build.
        with FileLock(settings.cache / "zensical.lock"):
            for old in (copy, theme, built, folder):
                shutil.rmtree(old, ignore_errors=True)
            files.write(copy)
            for own in filter(Path.is_dir, self.config.overrides):
                copy_theme(own, theme, settings)
            config = self.config.for_zensical(settings, copy, theme, built, nav, files.unbuilt)
            _run(config, settings.root, {name: page.name for name, page in files.notebooks.items()})
            shutil.move(built, folder)
        files.complete(folder)

        in_nav = [posixpath.normpath(entry) for entry in listed_in(nav)]
        themed = read_pages(folder, settings, in_nav)
        sources, withheld = files.after(folder, names := {one.page.name for one in themed})
        site = prepare(
            sources, [as_notebook(one.page, files.notebooks, settings) for one in themed], withheld
        )
        self._tell_dead_links(site, in_nav, files.names | names)
        write_pages(folder, themed, site, copy)
        publish([site], folder)
        return site

    def _tell_dead_links(self, site: Site, in_nav: list[str], files: Collection[str]) -> None:
        def tell(kind: str, setting: str, problem: Problem) -> None:
            log.log(_LEVELS.get(self.config.validation(kind, setting), logging.DEBUG), "%s", problem)

        from_docs = self.config.validation("links", "absolute_links") == "relative_to_docs"
        for setting, problem in dead_links(site.course.pages, site.html, files, from_docs):
            tell("links", setting, problem)
        for name in in_nav:
            if _NAMES_A_PAGE.fullmatch(name) and name not in files:
                message = f"nav names {name!r}, which is no file in docs/. Correct it, or add the file."
                tell("nav", "not_found", problem_at(self.config_file, message, "nav", name))

    def watched(self) -> list[Path]:
        named = self.config.given.get("watch") or ()
        return [*(self.config_file.parent / str(name) for name in named), *self.config.overrides]

    def close(self) -> None:
        """Zensical's process ends with each build."""


def _run(config: dict[str, Any], root: Path, notebooks: Mapping[str, str]) -> None:
    """It knows the `notebooks` only by the names of the Markdown that was made of them."""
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
    said = re.sub(r"(?<=')[^'\n]+\.md(?=')", lambda name: notebooks.get(name[0], name[0]), said)
    if done.returncode:
        raise ProgramFailed("build with Zensical", said)
    if said:
        log.warning("%s", said)
