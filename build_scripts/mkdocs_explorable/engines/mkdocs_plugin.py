"""The MkDocs plugin, which serves our commands and MkDocs' own alike."""

from __future__ import annotations

import os
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from copy import copy
from importlib.resources import files as package_files
from pathlib import Path
from types import MappingProxyType
from typing import Any
from urllib.parse import quote

from jinja2 import Environment, FileSystemBytecodeCache
from mkdocs.config import load_config
from mkdocs.config.base import LegacyConfig
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.livereload import LiveReloadServer
from mkdocs.plugins import BasePlugin, CombinedEvent, event_priority
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page as MkDocsPage
from mkdocs.utils import clean_directory
from mkdocs.utils.yaml import yaml_load
from pathspec import GitIgnoreSpec

from mkdocs_explorable.blocks.page import Page
from mkdocs_explorable.blocks.wrapping import numbered, unnumbered
from mkdocs_explorable.config.options import read_options
from mkdocs_explorable.config.settings import (
    THEME,
    SearchIndex,
    Settings,
    Typography,
    excluded_by,
    loads_typesetter,
)
from mkdocs_explorable.formats.notebook_links import dead_links
from mkdocs_explorable.formats.notebook_pages import (
    NotebookPage,
    as_notebook,
    listed_in,
    made_from,
    markdown_among,
    read_notebooks,
    with_pages,
)
from mkdocs_explorable.parsing import extension
from mkdocs_explorable.pipeline import prepare
from mkdocs_explorable.publishing.hosted import publish
from mkdocs_explorable.publishing.overwriting import (
    check_site_folder,
    exports_in,
    write_manifest,
)
from mkdocs_explorable.publishing.search import searchable
from mkdocs_explorable.publishing.selection import is_served, possible_pages
from mkdocs_explorable.publishing.site import Site
from mkdocs_explorable.rendering import excerpts
from mkdocs_explorable.sources.files import DOCS, find_sources
from mkdocs_explorable.support.files import write
from mkdocs_explorable.support.html import ids
from mkdocs_explorable.support.logs import log
from mkdocs_explorable.support.problems import BuildError, require_utf8

# Whichever theme the site has.
_TYPOGRAPHY = Typography(
    Path(str(package_files("material")), "templates", "assets", "stylesheets"),
    "Material for MkDocs, by Martin Donath, under the MIT licence",
)


@contextmanager
def _plainly() -> Iterator[None]:
    """MkDocs shows its own kind of error without a traceback."""
    try:
        yield
    except BuildError as error:
        raise PluginError(str(error)) from None


class ExplorablePlugin(BasePlugin[LegacyConfig]):  # type: ignore[no-untyped-call]
    serving = dirty = for_export = False
    # The configuration of the build whose folder was found to be ours to clear.
    checked: MkDocsConfig | None = None
    settings: Settings
    # A plugin for translations builds each further language within the first one's build.
    sites: list[Site]
    builds_under_way = 0
    notebooks: Mapping[str, NotebookPage] = MappingProxyType({})

    def load_config(self, options: dict[str, Any], config_file_path: str | None = None) -> tuple[Any, Any]:
        self.given = dict(options)
        return super().load_config({}, config_file_path)

    def on_startup(self, *, command: str, dirty: bool) -> None:
        self.serving, self.dirty, self.checked = command == "serve", dirty, None

    @event_priority(100)
    def _choose_theme(self, config: MkDocsConfig) -> None:
        """Before any other plugin looks at the theme."""
        with Path(config.config_file_path).open("rb") as file:
            if config.theme.name != "mkdocs" or yaml_load(file).get("theme"):
                return
        themed = load_config(config.config_file_path, theme=dict(THEME))
        config.theme = themed.theme
        # `search` names another plugin under Material, and the default theme's fails there.
        if plain := config.plugins.pop("search", None):
            for handlers in config.plugins.events.values():
                handlers[:] = [h for h in handlers if getattr(h, "__self__", None) is not plain]
            config.plugins["material/search"] = themed.plugins["material/search"]

    def read_settings(self, config: MkDocsConfig) -> Settings:
        file = Path(config.config_file_path).absolute()
        languages, offline = config.plugins.get("i18n"), config.plugins.get("material/offline")
        is_default = getattr(languages, "is_default_language_build", True)
        return Settings(
            read_options(self.given, file).not_exporting(exports_in(Path(config.docs_dir))),
            file,
            config.site_name,
            config.site_url,
            language=config.theme.get("language") or config.theme.locale.language,
            serving=self.serving,
            own_typesetter=loads_typesetter(config.extra_javascript),
            stylesheets=tuple(config.extra_css),
            typography=_TYPOGRAPHY,
            docs_dir=Path(config.docs_dir),
            themes=tuple(map(Path, config.theme.dirs)),
            language_folder="" if is_default else f"{getattr(languages, 'current_language', '')}/",
            for_disk=bool(offline and offline.config["enabled"]),
            for_export=self.for_export,
            exclude_docs=config.exclude_docs or GitIgnoreSpec([]),
            draft_docs=config.draft_docs or GitIgnoreSpec([]),
            excluded=excluded_by(
                plugin.config
                for name, plugin in config.plugins.items()
                if name.partition(" #")[0] == "exclude"
            ),
            search_index=SearchIndex("search/search_index.json", "docs"),
        )

    @event_priority(-200)
    def _keep_settings(self, config: MkDocsConfig) -> None:
        """After any other plugin has changed them, as for a language."""
        with _plainly():
            self.settings = self.read_settings(config)
        self.extensions = config.markdown_extensions, config.mdx_configs

    on_config = CombinedEvent(_choose_theme, _keep_settings)

    @event_priority(100)
    def on_pre_build(self, *, config: MkDocsConfig) -> None:
        """MkDocs clears the folder next. A plugin that builds each language comes here again, with one `config`."""
        if config is self.checked:
            self.builds_under_way += 1
            return
        self.sites, self.builds_under_way = [], 1
        folder = Path(config.site_dir).resolve()
        if not self.serving:
            with _plainly():
                check_site_folder(folder, self.settings, sources_of(config))
            write_manifest(folder)
        self.checked = config
        if self.dirty:
            # Every page holds the list of lessons and the packs' names, so none can be skipped as unchanged.
            clean_directory(config.site_dir)

    @event_priority(100)
    def on_files(self, files: Files, *, config: MkDocsConfig) -> None:
        """A notebook's page is made from a Markdown file in the cache."""
        self.sources = find_sources(self.settings)
        pages = possible_pages(self.sources, list(listed_in(config.nav))) & files.src_uris.keys()
        with _plainly():
            self.notebooks = read_notebooks(self.settings, pages, config.nav)
        plain = markdown_among(pages, self.notebooks)
        pages = {*plain, *(page.name for page in self.notebooks.values())}
        self.offered = {*plain, *self.notebooks}
        for file in (file for file in files if file.src_dir == config.docs_dir):
            is_barred = (
                self.sources.why_not(DOCS + file.src_uri) and DOCS + file.src_uri not in self.sources.hosted
            )
            if is_barred or (file.is_documentation_page() and file.src_uri not in pages):
                file.inclusion = InclusionLevel.EXCLUDED
        folder = self.settings.cache / "notebooks"
        for name, notebook in self.notebooks.items():
            if (path := folder / name).is_file():
                # A preview may be reading it.
                write(path, notebook.markdown.encode())
            else:
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(notebook.markdown.encode())
            file = File(name, str(folder), config.site_dir, config.use_directory_urls)
            file.edit_uri, file.inclusion = notebook.name, files.src_uris[notebook.name].inclusion
            if name in files.src_uris:
                files.remove(file)
            files.append(file)
        config["nav"] = with_pages(config.nav, self.notebooks)

    def on_nav(self, nav: Navigation, **_: Any) -> None:
        self.order = {page.file.src_uri: place for place, page in enumerate(nav.pages)}

    def on_pre_page(self, page: MkDocsPage, **_: Any) -> None:
        if page.file.abs_src_path:
            with _plainly():
                source = Path(page.file.abs_src_path)
                require_utf8(source, self.settings.shown(source))

    def _choose_extensions(self, markdown: str, page: MkDocsPage, config: MkDocsConfig) -> None:
        config["markdown_extensions"], config["mdx_configs"] = extension.for_page(
            markdown, page.meta, *self.extensions, self.settings.own_typesetter
        )

    @event_priority(100)
    def _number_blocks(self, /, markdown: str, *, page: MkDocsPage, config: MkDocsConfig, **_: Any) -> str:
        return numbered(markdown)

    def _for_excerpt(self, /, markdown: str, *, page: MkDocsPage, config: MkDocsConfig, **_: Any) -> None:
        """Material's blog takes the extensions for a post's excerpt at -50."""
        self._choose_extensions(markdown, page, config)

    @event_priority(-100)
    def _for_page(self, /, markdown: str, *, page: MkDocsPage, config: MkDocsConfig, **_: Any) -> None:
        self._choose_extensions(markdown, page, config)

    on_page_markdown = CombinedEvent(_number_blocks, _for_excerpt, _for_page)

    @event_priority(100)
    def on_page_content(self, html: str, *, page: MkDocsPage, config: MkDocsConfig, **_: Any) -> None:
        page.markdown = unnumbered(page.markdown or "")
        config["markdown_extensions"], config["mdx_configs"] = self.extensions

    def on_env(self, env: Environment, *, config: MkDocsConfig, files: Files) -> None:
        """Every page's Markdown is converted by now, and none has met the theme yet."""
        if self.serving:
            # Each save brings a new environment, which would compile the theme again.
            (folder := self.settings.cache / "templates").mkdir(parents=True, exist_ok=True)
            env.bytecode_cache = FileSystemBytecodeCache(str(folder))
        built = [page for page in map(_built, files) if page]
        built.sort(key=lambda page: self.order.get(page.file.src_uri, len(self.order)))
        for url, names in _sharing_addresses(built):
            log.warning("%s have one address, %r, so only one is published.", " and ".join(names), url)
        drafts = (
            file.src_uri
            for file in files.documentation_pages(inclusion=InclusionLevel.is_excluded)
            if file.src_uri in self.offered and not _built(file)
        )
        self.sources = self.sources.without_pages(made_from(drafts, self.notebooks))
        with _plainly():
            pages = [as_notebook(_page(page, self.settings), self.notebooks, self.settings) for page in built]
            self.sites.append(site := prepare(self.sources, pages, self._withhold(files, config)))
        linked = {file for page in built for file in page.links_to_anchors or ()}
        for theirs, ours in zip(built, site.course.pages, strict=True):
            theirs.content = site.content(ours)
            # MkDocs checks links against the ids that it saw before the blocks were filled in.
            if theirs.present_anchor_ids is not None and theirs.file in linked:
                theirs.present_anchor_ids.update(_anchors(site.html[ours]))
        for setting, problem in dead_links(site.course.pages, site.html, files.src_uris):
            log.log(config.validation.links[setting], "%s", problem)
        if index := getattr(config.plugins.get("material/search"), "search_index", None):
            _spare(index, {page.url for page in site.pages})

    def _withhold(self, files: Files, config: MkDocsConfig) -> dict[str, str]:
        """MkDocs knows these, so links to them work, but it copies none. That comes later, if anything asks."""
        # It has forgotten those whose pages have their very names.
        own = (name for name, page in self.notebooks.items() if page.name == name)
        withheld = {name: DOCS + name for name in own if DOCS + name in self.sources.hosted}
        for file in files:
            name = DOCS + file.src_uri
            if file.src_dir == config.docs_dir and name in self.sources.paths and not is_served(file.src_uri):
                file.copy_file = lambda *_, **__: None  # type: ignore[method-assign]
                if name in self.sources.hosted and not _built(file):
                    withheld[file.src_uri if file.is_documentation_page() else file.dest_uri] = name
        # A blog moves the files beside its posts, and a notebook's links name them where they were.
        for file in files.media_files():
            is_hosted = file.src_dir == config.docs_dir and DOCS + file.src_uri in self.sources.hosted
            if is_hosted and file.dest_uri != file.src_uri:
                withheld[file.src_uri] = DOCS + file.src_uri
        return withheld

    @event_priority(-200)
    def on_page_context(self, context: Any, *, page: MkDocsPage, **_: Any) -> None:
        """After Material's blog has cut the excerpts that this page lists."""
        course = self.sites[-1].course
        for excerpt in (item for item in context.get("posts") or () if hasattr(item, "post")):
            if post := next((ours for ours in course.pages if ours.url == excerpt.post.url), None):
                excerpt.content = excerpts.finished(excerpt.content, post, page.url, course)

    @event_priority(100)
    def on_post_page(self, output: str, *, page: MkDocsPage, **_: Any) -> str:
        """The theme repeats titles and headings around the content."""
        before, content, after = output.partition(page.content or "</html>")
        spelt = self.sites[-1].course.equations.spelt
        return spelt(before) + content + spelt(after) if content else output

    @event_priority(-200)
    def on_post_build(self, *, config: MkDocsConfig) -> None:
        """After every other plugin, since the offline copies hold what they write, such as the search index."""
        self.builds_under_way -= 1
        if not self.builds_under_way:
            with _plainly():
                publish(self.sites, Path(config.site_dir))
            self.on_shutdown()

    @event_priority(-200)
    def on_shutdown(self) -> None:
        """Also after a build that failed, so that the next may clear what this one wrote."""
        if self.checked and not self.serving and Path(self.checked.site_dir).is_dir():
            write_manifest(Path(self.checked.site_dir))

    def on_build_error(self, *, error: Exception) -> None:
        """Another plugin knows a notebook only as the Markdown that was made of it."""
        if isinstance(error, PluginError):
            for name, notebook in self.notebooks.items():
                made = os.path.relpath(self.settings.cache / "notebooks" / name, self.settings.docs)
                error.message = error.message.replace(made, notebook.name)  # type: ignore[misc]

    def on_serve(self, server: LiveReloadServer, **_: Any) -> None:
        if self.settings.pysrc.is_dir():
            server.watch(str(self.settings.pysrc))


def _built(file: File) -> MkDocsPage | None:
    """Its page, if MkDocs has converted that."""
    return file.page if file.page and file.page.content is not None else None


def _sharing_addresses(pages: Iterable[MkDocsPage]) -> list[tuple[str, list[str]]]:
    names = defaultdict[str, list[str]](list)
    for page in pages:
        names[page.url].append(page.file.src_uri)
    return [(url, own) for url, own in names.items() if len(own) > 1]


def _spare(index: Any, urls: Collection[str]) -> None:
    """Material's search gets a lighter copy of these pages. Other plugins still see them whole."""

    def add_entry(page: MkDocsPage) -> None:
        if page.url in urls:
            page = copy(page)
            page.content = searchable(page.content or "")
        type(index).add_entry_from_context(index, page)

    index.add_entry_from_context = add_entry


def sources_of(config: MkDocsConfig) -> list[Path]:
    return [Path(folder) for folder in (config.docs_dir, *config.theme.dirs)]


def _anchors(html: str) -> Iterator[str]:
    """Each id, as written and as a link may spell it."""
    for name in ids(html):
        yield from (name, quote(name))


def _page(page: MkDocsPage, settings: Settings) -> Page:
    source = Path(page.file.abs_src_path) if page.file.abs_src_path else None
    name = getattr(page.file, "norm_src_uri", page.file.src_uri)
    file = settings.shown(source) if source else name
    return Page(name, source, file, page.url, str(page.title), dict(page.meta), page.content or "")
