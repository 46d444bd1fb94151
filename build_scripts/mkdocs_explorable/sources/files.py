"""The files of a course that a build may use. What is kept out here is in no run and in no output.

They go by the paths that they have in the browser: `/docs/…` for those among the pages, and `/course/…` for the
Python folder's.
"""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from pathlib import Path, PurePosixPath
from unicodedata import normalize

from pathspec import GitIgnoreSpec

import explorable
from mkdocs_explorable.config.settings import Settings
from mkdocs_explorable.sources.imports import Imports, Modules

KIT = Path(explorable.__file__).resolve().parent
DOCS, COURSE = "/docs/", "/course/"

# Why a file is kept out, to follow its name.
EXCLUDED, DRAFT, NOT_EXPORTED = (
    f"is under `{name}`" for name in ("exclude_docs", "draft_docs", "not_exported")
)
HIDDEN = "is hidden, or is a cache or a virtual environment"
UNBUILT = "is a page that a plugin leaves out, as a blog does its drafts"
OUTSIDE = "is a link that leads outside the course"

_CACHES = ("__pycache__", "node_modules")
_TOOLS_OWN = ("pyvenv.cfg", "CACHEDIR.TAG", "conda-meta")
# No pattern means these. Beside each open file, Office keeps one that starts with ~$ and holds the user's name.
_LEFTOVER = re.compile(r"(^|/)~\$|(\.(py[co]|swp|bak|orig)|~|#|Thumbs\.db|desktop\.ini)$|\.egg-info/")


def composed(name: str) -> str:
    """As people type it. macOS often stores the ö of a file's name as an o and an accent."""
    return normalize("NFC", name)


def is_tools_own(folder: Path) -> bool:
    return folder.name in _CACHES or any((folder / mark).exists() for mark in _TOOLS_OWN)


def _walk(
    folder: Path, name: str, bounds: tuple[Path, ...], above: tuple[Path, ...] = ()
) -> Iterator[tuple[str, Path, str]]:
    """Each file's name and real path, and why it is kept out. A folder that is kept out whole counts as one.

    So does one that has nothing but hidden files, whose name ends in a slash.
    """
    entries = sorted(folder.iterdir()) if folder.is_dir() else []
    if above and all(path.name[0] == "." for path in entries):
        yield name, folder, ""
    above = (*above, folder)
    for path in entries:
        if not path.exists():
            continue
        real = path.resolve() if path.is_symlink() or path.is_dir() else path
        bound = next((bound for bound in bounds if real.is_relative_to(bound)), None)
        if bound is None or any(one.is_relative_to(real) for one in above):
            yield name + path.name, real, OUTSIDE
        elif real != path and any(
            one.name[0] == "." or is_tools_own(one) for one in (real, *real.parents) if bound in one.parents
        ):
            yield name + path.name, real, HIDDEN
        elif real.is_file():
            yield name + path.name, real, ""
        elif is_tools_own(real) or path.name in (".git", ".cache") or (real / ".explorable-output").exists():
            yield name + path.name, real, HIDDEN
        else:
            yield from _walk(real, f"{name}{path.name}/", bounds, above)


def survey(folder: Path) -> dict[str, tuple[Path, str]]:
    """Each file's real path and why it is kept out, if it is, by relative name."""
    return {
        name: (path, why or HIDDEN * bool("/." in f"/{name}" or _LEFTOVER.search(name)))
        for name, path, why in _walk(folder.resolve(), "", (folder.resolve(),))
        if name[-1] != "/"
    }


def files_in(folder: Path) -> dict[str, Path]:
    """Those of one of the generator's own folders, by relative name."""
    return {name: path for name, (path, why) in survey(folder).items() if not why}


@dataclass(frozen=True)
class Sources:
    """`reasons` tell why some of the `paths` are kept out. Cells may write into the `empty` folders too."""

    settings: Settings
    paths: Mapping[str, Path]
    reasons: Mapping[str, str]
    empty: Mapping[str, Path] = field(default_factory=dict)

    @cached_property
    def visible(self) -> dict[str, Path]:
        return {name: path for name, path in self.paths.items() if name not in self.reasons}

    @cached_property
    def hosted(self) -> dict[str, Path]:
        """Those that the site itself may have. A preview has the drafts too."""
        allowed = ("", NOT_EXPORTED, DRAFT * self.settings.serving)
        return {name: path for name, path in self.paths.items() if self.reasons.get(name, "") in allowed}

    def under(self, folder: str) -> dict[str, Path]:
        return {name: path for name, path in self.visible.items() if name.startswith(folder)}

    def matching(self, patterns: Sequence[str]) -> set[str]:
        """They count from inside either folder. One that starts with `docs/` is for that alone."""
        own = re.compile(rf"^(!?)/?{re.escape(self.settings.docs.name)}/")
        specs = {COURSE: patterns, DOCS: [own.sub(r"\1/", pattern) for pattern in patterns]}
        return {
            name
            for folder, lines in specs.items()
            for spec in [GitIgnoreSpec.from_lines(map(composed, lines))]
            for name in self.under(folder)
            if spec.match_file(composed(name.removeprefix(folder))) and not _LEFTOVER.search(name)
        }

    @cached_property
    def listed(self) -> Imports:
        """What the option `publish` lists, with what that imports."""
        names = self.matching(self.settings.options.publish)
        beside = sorted(
            {posixpath.dirname(name) for name in names if name.startswith(DOCS) and name.endswith(".py")}
        )
        return Modules(self.visible, [COURSE, *beside]).imports(modules=names)

    def why_not(self, name: str) -> str:
        """Why this file is kept out, if it is."""
        return next(filter(None, map(self.reasons.get, map(str, (name, *PurePosixPath(name).parents)))), "")

    def seen_from(self, page: str) -> Mapping[str, Path]:
        """A draft in a preview sees the other drafts, and a page that no export has sees what none has."""
        own = self.why_not(page)
        if own not in (DRAFT, NOT_EXPORTED):
            return self._seen_from_any
        return {name: path for name, path in self._all.items() if self.reasons.get(name, own) == own}

    @property
    def _all(self) -> dict[str, Path]:
        return {**self.paths, **self.empty}

    @cached_property
    def _seen_from_any(self) -> dict[str, Path]:
        return {name: path for name, path in self._all.items() if name not in self.reasons}

    def without_pages(self, names: Iterable[str]) -> Sources:
        """The engine was given these, by their names in `docs/`, and has made no page of them."""
        return replace(self, reasons={**{DOCS + name: UNBUILT for name in names}, **self.reasons})

    def for_exports(self) -> Sources:
        docs, left_out = self.settings.docs, self.settings.is_not_exported
        names = (
            name
            for name, path in self._seen_from_any.items()
            if (name.startswith(DOCS) and left_out(name.removeprefix(DOCS)))
            or (path.is_relative_to(docs) and left_out(path.relative_to(docs).as_posix()))
        )
        return replace(self, reasons={**self.reasons, **dict.fromkeys(names, NOT_EXPORTED)})

    def shown(self, name: str) -> str:
        """As messages give it."""
        folder, inside = (
            (self.settings.docs, DOCS) if name.startswith(DOCS) else (self.settings.pysrc, COURSE)
        )
        return self.settings.shown(folder / name.removeprefix(inside)) if name.startswith(inside) else name


def why_excluded(settings: Settings, name: str) -> str:
    """Why the site's configuration keeps out a file with this name, among the pages or in a theme, if it does."""
    for spelt in dict.fromkeys((name, composed(name))):
        if any(pattern.match(spelt) for pattern in settings.excluded):
            return "is left out by the plugin `exclude`"
        if settings.all_excluded.match_file(spelt):
            is_named = settings.exclude_docs.match_file(spelt) or spelt.startswith("templates/")
            return EXCLUDED if is_named else HIDDEN
        if settings.draft_docs.match_file(spelt):
            return DRAFT
    return ""


def find_sources(settings: Settings) -> Sources:
    """A link is followed within the Python folder, and from the pages to anywhere in the course's folder."""
    docs, pysrc = settings.docs, settings.pysrc
    among_pages = partial(why_excluded, settings)
    paths, reasons = {}, {}
    for name, path, why in (
        *_walk(docs, DOCS, (docs, pysrc, settings.root.resolve())),
        *_walk(pysrc, COURSE, (pysrc,)),
    ):
        # The kit is the generator's, even if the course has a copy.
        if name.startswith(f"{COURSE}explorable/"):
            continue
        why = why or (
            among_pages(name.removeprefix(DOCS)) if name.startswith(DOCS) else HIDDEN * ("/." in name)
        )
        # Another name, by a link or from the Python folder, changes nothing.
        why = why or (among_pages(path.relative_to(docs).as_posix()) if path.is_relative_to(docs) else "")
        paths[name] = path
        reasons.update({name: why} if why else {})
    empty = {name: paths.pop(name) for name in [*paths] if name.endswith("/")}
    return Sources(settings, paths, reasons, {name: empty[name] for name in empty if name.startswith(DOCS)})
