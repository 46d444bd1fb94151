"""A Quarto page's settings, and its text once the shortcodes that stand for other text are filled in."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import PurePosixPath
from typing import Any

import yaml
from markdown_it.token import Token

from mkdocs_explorable.blocks.page import Written
from mkdocs_explorable.formats.markup.reader import Reader
from mkdocs_explorable.formats.quarto.project import for_html, project_settings
from mkdocs_explorable.formats.source_files import front_matter, loaded
from mkdocs_explorable.support.problems import Mistake, Problem, require_utf8, stop_for
from mkdocs_explorable.support.yaml_values import at, merged, text

_INCLUDE = re.compile(r"""(\s*)\{\{<\s*include\s+["']?(.+?)["']?\s*>\}\}\s*""")
_VALUE = re.compile(r"""(?<!\{)\{\{<\s*(var|meta)\s+["']?([^\s"']+?)["']?\s*>\}\}""")


class QuartoPage(Reader):
    joins_cells = True

    def _yaml(self, name: str) -> Any:
        """`name` counts from the project's folder."""
        if not (path := self.settings.docs / self.root / name).is_file():
            return None
        require_utf8(path, shown := self.settings.shown(path))
        try:
            return loaded(path.read_text(encoding="utf-8-sig"))
        except yaml.MarkedYAMLError as error:
            line = error.problem_mark.line + 1 if error.problem_mark else 1
            return stop_for([Problem(shown, line, f"This file is not YAML: {error.problem}.")])

    @property
    def name_in_project(self) -> str:
        return posixpath.relpath(f"/{self.page.name}", f"/{self.root}")

    @cached_property
    def project(self) -> dict[str, Any]:
        return project_settings(self._yaml)

    @cached_property
    def metadata(self) -> Mapping[str, Any]:
        """The page's header, over its folders' `_metadata.yml`, over the project's settings."""
        folders = reversed(PurePosixPath(self.name_in_project).parents)
        layers = self.project, *(self._yaml(f"{folder}/_metadata.yml") for folder in folders), self.front
        return merged(*map(for_html, layers))

    def warn_once(self, line: int, message: str) -> None:
        if all(message != said for _, said in self.page.warnings):
            self.warn(line, message)

    def parse_lines(self, lines: Sequence[Written]) -> list[Token]:
        return super().parse_lines(self.filled(lines))

    def filled(self, lines: Sequence[Written]) -> list[Written]:
        """Quarto does this before it reads any Markdown, so it holds in code and in addresses too."""
        return [filled for line in lines for filled in self._filled(line)] or [lines[0]._replace(text="")]

    def _filled(self, line: Written) -> Iterator[Written]:
        if not (found := _INCLUDE.fullmatch(line.text)):
            yield line._replace(text=self.with_values(line.text))
            return
        try:
            # Even within an included file, a path counts from the page.
            lines = self.file(name := self.name_of(found[2]))
            with self.including(name):
                for inner in lines[front_matter([one.text for one in lines])[1] :]:
                    yield from self._filled(inner._replace(text=found[1] + inner.text))
        except Mistake as mistake:
            self.page.mistakes.append((self.page.note([line]), str(mistake)))

    def with_values(self, written: str) -> str:
        def value(found: re.Match[str]) -> str:
            given = at(
                self._yaml("_variables.yml") if found[1] == "var" else self.metadata, *found[2].split(".")
            )
            parts = (
                given
                if isinstance(given, list)
                else [str(given).lower() if isinstance(given, bool) else given]
            )
            return ", ".join(filter(None, map(text, parts))) or found[0]

        return _VALUE.sub(value, written)
