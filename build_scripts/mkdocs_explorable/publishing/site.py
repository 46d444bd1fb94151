"""A course in one language, ready to publish, and the tags that load the client in its pages."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from markupsafe import Markup

from explorable.arguments import Data
from mkdocs_explorable.blocks.block import Block
from mkdocs_explorable.blocks.kinds import KINDS
from mkdocs_explorable.blocks.page import Page
from mkdocs_explorable.config.settings import Settings
from mkdocs_explorable.execution.stage import Run
from mkdocs_explorable.parsing.course import Course
from mkdocs_explorable.parsing.equations import has_equations
from mkdocs_explorable.parsing.references.resolving import has_references
from mkdocs_explorable.publishing.archive import listing
from mkdocs_explorable.rendering.pages import Rendering
from mkdocs_explorable.rendering.templates import fill
from mkdocs_explorable.runtime.assembly import Needs, narrowed, together
from mkdocs_explorable.runtime.manifest import COURSE, Manifest
from mkdocs_explorable.sources.files import Sources
from mkdocs_explorable.support import toolchain
from mkdocs_explorable.support.addresses import ASSETS, relative


@dataclass(frozen=True, eq=False)
class Site:
    """`files` go with each page, and `needs` are each block's.

    `withheld` are the files of `docs/` that the engine has not copied, by their addresses. Once some are copied,
    `askers` has the pages' files that want each, or "" for the option `publish`, which has `listed` them.
    """

    run: Run
    html: Rendering
    files: Mapping[Page, Mapping[str, bytes]]
    needs: Mapping[Block, Needs]
    listed: Needs
    manifest: Manifest
    withheld: Mapping[str, str]
    askers: dict[str, set[str]] = field(default_factory=dict)

    @property
    def course(self) -> Course:
        return self.run.course

    @property
    def sources(self) -> Sources:
        return self.run.plan.sources

    @property
    def packs(self) -> Mapping[str, Path]:
        return self.manifest.packs

    @property
    def settings(self) -> Settings:
        return self.course.settings

    @cached_property
    def pages(self) -> list[Page]:
        """Those that load the client. The site's other pages stay as they were."""
        return [
            page
            for page in self.course.pages
            if self._is_live(page)
            or page.written
            or has_equations(self.html[page])
            or has_references(self.html[page])
        ]

    def _is_live(self, page: Page) -> bool:
        return bool(page.lesson or self.course.blocks_of(page))

    def needs_of(self, pages: Collection[Page]) -> Needs:
        return together([self.listed, *(needs for block, needs in self.needs.items() if block.page in pages)])

    def packs_for(self, pages: Collection[Page]) -> Mapping[str, Path]:
        """The packs for an output that has only these pages."""
        if COURSE not in self.packs:
            return self.packs
        return narrowed(self.manifest, self.needs_of(pages), [page.name for page in pages]).packs

    def outline(self, page: Page) -> Data:
        """What the client knows of a lesson."""
        items = [block.id for block in self.course.scored(page)]
        return {
            "id": page.lesson or "",
            "title": Markup(page.title).striptags(),
            "url": page.url,
            "items": items,
        }

    @cached_property
    def _shared_config(self) -> Data:
        options = self.settings.options
        return {
            "course": options.id,
            "lessons": [self.outline(page) for page in self.course.lessons],
            "passMark": options.pass_mark,
            "reviewHours": options.review_hours,
            "pages": [page.url for page in self.pages if self._is_live(page)],
            "bundles": toolchain.bundle_names(),
            "packs": {name: listing(pack) for name, pack in self.packs.items()},
            "macros": options.macros,
            "timeout": options.timeout,
            "words": self.settings.words,
        }

    def config(self, page: Page, alone: Block | None = None) -> Data:
        """What the client knows of a page and its course. `client/src/page.ts` has the same as a type."""
        blocks = [alone] if alone else self.course.blocks_of(page)
        starts = any(KINDS[block.kind].starts_python(self.run.results.get(block, {})) for block in blocks)
        recordings = self.manifest.recordings.get(page.name, ()) if starts and not alone else ()
        cells = self.manifest.cells.get(page.name)
        return {
            **self._shared_config,
            "cells": cells and {"folder": page.folder, "shell": self.manifest.shell, "own": cells},
            "definitions": self.course.equations.definitions.get(page.name, []) if cells else [],
            "lesson": page.lesson,
            "startPython": starts,
            "firstRecording": next(iter(recordings), None),
            "start": self.manifest.start(page.name),
        }

    def with_client(self, url: str, html: str, config: Data) -> str:
        """`html` for the address `url`, after its styles and its script.

        In the content any theme loads them, instant navigation runs them again, and other pages never see them.
        """
        tags = fill(
            "tags.html",
            self.settings,
            assets=relative(ASSETS, url),
            equations=has_equations(html),
            config=config,
        )
        return f"{tags}{html}"

    def content(self, page: Page) -> str:
        """What the theme should show for a page."""
        if page not in self.pages:
            return self.html[page]
        tools = fill("embed-lesson.html", self.settings, page=page) if page in self.course.embedded else ""
        return self.with_client(page.url, f"{self.html[page]}{tools}", self.config(page))
