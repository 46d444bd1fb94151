"""`mkdocs.yml` as Zensical reads it, and the configuration that Zensical is given in its place."""

from __future__ import annotations

import re
import warnings
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from pathspec import GitIgnoreSpec
from zensical.config import (
    ConfigurationError,
    _validate_core_settings,
    _yaml_load,
    get_builtin_theme_dir,
)

from mkdocs_explorable.config.options import problem_at, read_options
from mkdocs_explorable.config.settings import (
    THEME,
    SearchIndex,
    Settings,
    Typography,
    excluded_by,
    loads_typesetter,
)
from mkdocs_explorable.engines.engine import Command, Layout
from mkdocs_explorable.publishing.overwriting import exports_in
from mkdocs_explorable.support.files import digest_of
from mkdocs_explorable.support.problems import BuildError, Problem, stop_for

_WRAPPING = ("blocks", "config", "engines", "parsing", "support")
# Zensical sees each page before its blocks are filled in. Its other plugins would publish that text, answers and all.
_PLUGINS = """
    api-autonav autorefs awesome-nav blog callouts gh-admonitions git-authors git-revision-date-localized glightbox
    include-markdown literate-nav macros markdown-exec markdownextradata meta mike minify mkdocs-audio mkdocs-autoapi
    mkdocs-nav-weight mkdocs-video mkdocstrings offline optimize privacy redirects search social table-reader tags
""".split()  # noqa: SIM905


def _by_name(entries: Any) -> list[tuple[str, Any]]:
    """`plugins` or `markdown_extensions`, whether written as a list or as a mapping. A name may come twice."""
    items = entries if isinstance(entries, list) else [entries] if entries else []
    pairs = (pair for item in items for pair in (item.items() if isinstance(item, dict) else [(item, None)]))
    return [(str(name).removeprefix("material/"), settings or {}) for name, settings in pairs]


def _plugins(entries: Any) -> Iterator[tuple[str, Any]]:
    """With those of each group that is enabled in its place, as Material has them."""
    for name, options in _by_name(entries):
        if name != "group" or not isinstance(options, dict):
            yield name, options
        elif options.get("enabled"):
            yield from _plugins(options.get("plugins"))


def _is_usable(plugin: str) -> bool:
    return plugin.partition("/")[0] in _PLUGINS


def _read(file: Path) -> dict[str, Any]:
    """Zensical warns of unknown settings itself, when it builds."""
    try:
        with file.open(encoding="utf-8") as opened, warnings.catch_warnings(action="ignore"):
            if not isinstance(given := _yaml_load(opened), dict):
                raise ConfigurationError("Write one `name: value` a line.")
            _validate_core_settings(given)
    except ConfigurationError as error:
        raise BuildError(f"{file.name}: {error}") from None
    stop_for(
        problem_at(file, f"Write the options of {name!r} as `name: value`, one a line.", "plugins", name)
        for name, options in _plugins(given.get("plugins"))
        if not isinstance(options, dict)
    )
    return given


class Config:
    def __init__(self, file: Path, command: Command) -> None:
        self.given = given = _read(file)
        self._listed = [*_plugins(given.get("plugins"))]
        self.file, self.command, self.plugins = file, command, dict(self._listed)
        theme = given.get("theme") or THEME
        # The classic variant looks as Material does.
        self.theme = {"variant": "classic", **(theme if isinstance(theme, dict) else {})}
        self.docs, site = ((file.parent / (given.get(f"{n}_dir") or n)).resolve() for n in ("docs", "site"))
        self.overrides = [file.parent / self.theme["custom_dir"]] if self.theme.get("custom_dir") else []
        self.layout = Layout(site, [self.docs, *self.overrides], given.get("site_url"), given.get("dev_addr"))

    def settings(self, preview_url: str | None = None) -> Settings:
        given, variant = self.given, "modern" if self.theme["variant"] == "modern" else "classic"
        if not self.docs.is_dir():
            message = (
                f"There is no folder {self.docs.name}/. Put the pages there, or name theirs as docs_dir."
            )
            stop_for([problem_at(self.file, message, "docs_dir")])
        return Settings(
            read_options(self.plugins["explorable"], self.file).not_exporting(exports_in(self.docs)),
            self.file,
            given.get("site_name", ""),
            preview_url or given.get("site_url"),
            language=self.theme.get("language") or "en",
            serving=self.command == "serve",
            own_typesetter=loads_typesetter(given.get("extra_javascript") or ()),
            stylesheets=tuple(given.get("extra_css") or ()),
            typography=Typography(
                Path(get_builtin_theme_dir(), "assets", "stylesheets", variant),
                "Zensical, by its contributors, under the MIT licence",
            ),
            docs_dir=self.docs,
            themes=tuple(self.overrides),
            for_disk=self._has("offline"),
            for_export=self.command == "export",
            exclude_docs=self._patterns("exclude_docs"),
            draft_docs=self._patterns("draft_docs"),
            excluded=excluded_by(options for name, options in self._listed if name == "exclude"),
            search_index=SearchIndex("search.json", "items") if self._has("search") else None,
        )

    def _has(self, plugin: str) -> bool:
        return plugin in self.plugins and self.plugins[plugin].get("enabled", True)

    def _patterns(self, name: str) -> GitIgnoreSpec:
        if not isinstance(lines := self.given.get(name) or "", str):
            raise BuildError(f"`{name}` takes one pattern a line, under `{name}: |`, and no list.")
        return GitIgnoreSpec.from_lines(lines.splitlines())

    def passed_over(self) -> Iterator[Problem]:
        """What the site is built without."""
        for name in filter(self._has, self.plugins):
            if name not in ("explorable", "exclude") and not _is_usable(name):
                message = (
                    f"Under Zensical a course cannot use the plugin {name!r}. The site is built without it."
                )
                yield problem_at(self.file, message, "plugins", name)
        if self.given.get("hooks"):
            yield problem_at(self.file, "Zensical runs no hooks, and builds the site without them.", "hooks")

    def validation(self, kind: str, name: str) -> str:
        """A setting for `links` or for `nav`, as MkDocs reads it."""
        given = self.given.get("validation", {})
        levels = given | (given.get(kind) or {}) if isinstance(given, dict) else {}
        return str(
            levels.get(name, "ignore" if given is False else "warn" if name == "not_found" else "info")
        )

    def for_zensical(
        self, settings: Settings, docs: Path, theme: Path, site: Path, nav: Any, unbuilt: Iterable[str]
    ) -> dict[str, Any]:
        """`docs` and `theme` are copies. The `unbuilt` files are there for pages to include."""
        # Zensical keys its cache on the configuration, so the version drops pages that older code wrapped.
        version = digest_of(*(Path(__file__).parents[1] / folder for folder in _WRAPPING))
        ours = {"version": version, "own_typesetter": settings.own_typesetter}
        extensions = _by_name(self.given.get("markdown_extensions"))
        extensions.append((f"{__package__}.zensical_extension:PageExtension", ours))
        plugins = [pair for pair in self._listed if _is_usable(pair[0])]
        plugins += [] if "search" in self.plugins else [("search", {"enabled": False})]
        overrides = {"custom_dir": theme.relative_to(settings.root).as_posix()} if theme.is_dir() else {}
        validation = self.given.get("validation")
        return self.given | {
            "docs_dir": docs.relative_to(settings.root).as_posix(),
            "site_dir": site.relative_to(settings.root).as_posix(),
            "site_url": settings.site_url,
            "nav": nav,
            "theme": self.theme | overrides,
            "markdown_extensions": [{name: options} for name, options in extensions],
            "plugins": [{name: self._options(name, options)} for name, options in plugins],
            # `Sources` has applied the course's own.
            "exclude_docs": "\n".join(
                "/" + re.sub(r"[][*?\\]", r"\\\g<0>", name) for name in sorted(unbuilt)
            ),
            "draft_docs": None,
            # It knows neither the blocks' anchors nor the withheld files, so links are checked afterwards.
            "validation": (validation if isinstance(validation, dict) else {})
            | {"invalid_links": False, "invalid_link_anchors": False},
        }

    def _options(self, plugin: str, given: dict[str, Any]) -> dict[str, Any]:
        if plugin == "minify":
            # The pages are still to be read and filled in.
            return given | {"minify_html": False}
        if plugin == "blog" and self.command == "serve" and given.get("draft_on_serve", True):
            return given | {"draft": True}
        return given
