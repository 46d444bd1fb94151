"""What is published, for every output.

Pages go out, and so does what any website serves. Any other file goes out only if a published page links to it,
published code imports it, a run was seen to read it, or the option `publish` lists it. What `sources/files.py`
keeps out is in no output, whatever asks for it.
"""

from __future__ import annotations

import posixpath
import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from fnmatch import fnmatch
from itertools import accumulate
from urllib.parse import quote, unquote

from mkdocs_explorable.blocks.block import Block
from mkdocs_explorable.blocks.kinds import KINDS
from mkdocs_explorable.config.options import option_problem
from mkdocs_explorable.execution.stage import Run
from mkdocs_explorable.execution.states import entries_by_folder
from mkdocs_explorable.parsing.course import Course
from mkdocs_explorable.runtime.assembly import Needs
from mkdocs_explorable.sources.files import COURSE, DOCS, NOT_EXPORTED, UNBUILT, Sources
from mkdocs_explorable.sources.imports import Modules
from mkdocs_explorable.support.addresses import target
from mkdocs_explorable.support.html import addresses, fragment, remove
from mkdocs_explorable.support.problems import Mistake, Problem

# What a page may load, as against a document.
_ASSET = r""".*\.(
    a?png|avif|bmp|cur|gif|ico|jpe?g|jfif|jxl|svgz?|webp
    |aac|flac|m4[av]|mov|mp[34]|og[agv]|opus|vtt|wav|web[am]
    |eot|[ot]tf|woff2?|css|m?js|(css|js)\.map|wasm|webmanifest
)"""
_SERVED = rf"""{_ASSET}|.*\.x?html?
    # Hosts and browsers ask for these by name.
    |CNAME|_headers|_redirects|\.nojekyll|\.htaccess|\.well-known/.*
    |(robots|humans|ads|llms)\.txt|(sitemap|browserconfig)\.xml|manifest\.json"""
_PAGE = (".md", ".markdown", ".mdown", ".mkdn", ".mkd", ".qmd", ".ipynb")


def is_served(name: str) -> bool:
    """Whether a file of `docs/` with this name goes out although nothing asks for it."""
    return bool(re.fullmatch(_SERVED, name, re.VERBOSE | re.IGNORECASE))


def is_asset(name: str) -> bool:
    return bool(re.fullmatch(_ASSET, name, re.VERBOSE | re.IGNORECASE))


def possible_pages(sources: Sources, in_nav: Collection[str]) -> set[str]:
    """By their names in `docs/`. A folder that starts with an underscore holds none but those that `nav` lists."""
    names = (name.removeprefix(DOCS) for name in sources.hosted if name.startswith(DOCS))
    listed = {posixpath.normpath(entry) for entry in in_nav}
    return {
        name
        for name in names
        if name.endswith((*_PAGE, ".py")) and (name in listed or not re.search("(^|/)_.*/", name))
    }


def links(html: str, url: str, site_url: str | None, among: Collection[str]) -> Iterator[tuple[str, bool]]:
    """What the page at `url` names `among` these files and folders of the site, and whether it shows each."""
    # Reading a page is slow, and an address cannot spell the end of a name in any other way.
    if any(ending in html for ending in {re.findall(r"\.?[A-Za-z0-9]*$", name)[0] for name in among}):
        root = (site_url or "\0").rstrip("/") + "/"
        document = fragment(html)
        # A menu means a page, even where the engine has made none of that source.
        remove(document, "nav a[href$='.md'], link[href$='.md']")
        for element, _, address in addresses(document):
            found = unquote(
                target(address.removeprefix(root), url * (not address.startswith(root)), site_url) or ""
            )
            if any(name in among for name in accumulate(found.split("/"), "{}/{}".format)):
                yield found, element.tag != "a"


def needs_of(run: Run) -> dict[Block, Needs]:
    """Of each block whose code readers get, to run in the browser or in a downloaded notebook."""
    blocks = [block for block in run.blocks if run.plan.is_published(block) or KINDS[block.kind].is_cell]
    # A page's cells have one run.
    runs = {id(run.observed[block]): block for block in blocks}
    found = {key: _needs_of(block, run) for key, block in runs.items()}
    return {block: found[id(run.observed[block])] for block in blocks}


def _needs_of(block: Block, run: Run) -> Needs:
    """What its Python imports or has read, and the names and sizes of what it has only listed or measured."""
    task, seen = run.plan.tasks[block], run.observed[block]
    names = task.imports.files | (seen.named("file") & task.files.keys())
    if further := names - task.imports.files:
        names |= Modules(task.files, sorted(seen.named("path"))).imports(modules=further).files
    entries, patterns = entries_by_folder(task.files), seen.named("pattern") or {"*"}
    looked_at = seen.named("stat").union(*(entries.get(folder, ()) for folder in seen.named("list")))
    for name in (name for folder in seen.named("glob") for name in entries.get(folder, ())):
        looked_at.update(name for pattern in patterns if fnmatch(posixpath.basename(name), pattern))
    whole = {name: task.files[name] for name in names if name not in task.secrets}
    # Code may make a file or a folder wherever it has looked for one.
    holding = {posixpath.dirname(name) for name in looked_at - whole.keys()}
    sizes = {
        name: task.files[name].stat().st_size for name in looked_at & task.files.keys() - {*task.secrets}
    }
    return Needs(
        whole,
        sizes | {f"{name}/": 0 for name in (looked_at | holding) & entries.keys()},
    )


def listed(sources: Sources) -> Needs:
    return Needs({name: sources.paths[name] for name in sources.listed.files})


def mistakes(run: Run, published: Mapping[Block, Needs]) -> Iterator[Problem]:
    """What would be published and should not, and what should and cannot."""
    sources, settings = run.plan.sources, run.course.settings
    for pattern in settings.options.publish:
        if not replace(sources, reasons={}).matching([pattern.removeprefix("!")]):
            message = (
                f"publish has {pattern!r}, which matches no file in {settings.options.pysrc}/ or "
                f"{settings.docs.name}/. Count from inside either folder, as in data/*.csv."
            )
            yield option_problem(settings.config_file, message, "publish", pattern)
    # A module is published whole, so it cannot hold both what a page runs and what readers should not see.
    for block in run.blocks:
        file = COURSE + KINDS[block.kind].private_file(run.results[block])
        asking = (
            f"the Python of {other.page.name}" for other, needs in published.items() if file in needs.files
        )
        if asker := next(asking, "`publish`" * (file in sources.listed.files)):
            message = (
                f"{file.removeprefix(COURSE)} is published for {asker}, and {block.text.argument} would go with it. "
                "Move that function to a module which no demo, judge or check imports, and which "
                "`publish` does not list."
            )
            yield block.problem(Mistake(message))
    yield from _kept_from_pages(run.course, sources)


def links_to_drafts(course: Course, sources: Sources) -> Iterator[Problem]:
    """An engine tells of those to Markdown, and takes a notebook for a file like any other."""
    unbuilt = (name for name, why in sources.reasons.items() if why == UNBUILT)
    drafts = {name.removeprefix(DOCS) for name in unbuilt if not name.endswith(".md")}
    for page in course.pages:
        for name in sorted(dict(links(page.html, page.url, course.settings.site_url, drafts))):
            message = f"This page links to {sources.shown(DOCS + name)}, which {UNBUILT}."
            yield page.problem(page.line_of(posixpath.basename(name)), message)


def _kept_from_pages(course: Course, sources: Sources) -> Iterator[Problem]:
    """A link to a page is the engine's to check, and an export's link to what it lacks leads to the hosted site."""
    for page in course.pages:
        seen = sources.seen_from(DOCS + page.name)
        kept_out = (name for name in sources.reasons if name.startswith(DOCS) and not name.endswith(_PAGE))
        barred = {name.removeprefix(DOCS) for name in kept_out if name not in seen}
        html = page.html + "".join(
            piece for block in course.blocks_of(page) for piece in block.slots.values()
        )
        for name, is_shown in dict.fromkeys(links(html, page.url, course.settings.site_url, barred)):
            why = sources.why_not(DOCS + name)
            if not name.endswith((*_PAGE, "/")) and (is_shown or why != NOT_EXPORTED):
                message = (
                    f"This page {'shows' if is_shown else 'links to'} {sources.shown(DOCS + name)}, which {why}. "
                    "Do without it here, or let it be published."
                )
                lines = (page.line_of(posixpath.basename(spelt)) for spelt in (name, quote(name)))
                yield page.problem(max(lines), message)
