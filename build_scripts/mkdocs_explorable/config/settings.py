"""A course's settings, whichever engine builds it."""

from __future__ import annotations

import fnmatch
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import Annotated, Any, Literal, NamedTuple

from msgspec import Meta
from pathspec import GitIgnoreSpec

from mkdocs_explorable.config.words import english
from mkdocs_explorable.support.problems import BuildError

# The Markdown extensions that a page with blocks gets, with their settings, whatever the site lists.
EXTENSIONS: dict[str, dict[str, object]] = {
    "mkdocs_explorable.parsing.extension": {},
    "mkdocs_explorable.parsing.maths_syntax": {},
    "pymdownx.arithmatex": {
        "generic": True,
        "tex_inline_wrap": [r"\(", r"\)"],
        "tex_block_wrap": [r"\[", r"\]"],
    },
    "pymdownx.superfences": {},
}

# For a site that names none. With Material's own fonts it would ask another host for them.
THEME: dict[str, Any] = {"name": "material", "font": False}

MOST_KILOBYTES = 20_000

# Each option's type says, for messages, what a value must be.
Text = Annotated[str, Meta(description="text")]
Switch = Annotated[bool, Meta(description="true or false")]
Amount = Annotated[float, Meta(gt=0, lt=1e6, description="a number above 0")]
Percent = Annotated[int, Meta(ge=1, le=100, description="a whole number from 1 to 100, such as 80 for 80%")]
Budget = Annotated[
    bool | Annotated[float, Meta(ge=0, le=MOST_KILOBYTES)],
    Meta(description=f"false, or a number of kilobytes up to {MOST_KILOBYTES}"),
]
CellErrors = Annotated[Literal["stop", "show", "hide"], Meta(description="stop, show or hide")]
Markup = Annotated[Literal["markdown", "myst", "quarto"], Meta(description="markdown, myst or quarto")]
Numbering = Annotated[Literal["pages", "chapters"], Meta(description="pages or chapters")]
Revealed = Annotated[
    list[Literal["solutions", "hidden_tests"]], Meta(description="a list of solutions, hidden_tests or both")
]
Texts = Annotated[list[str], Meta(description="a list of texts")]
Names = Annotated[
    dict[str, str],
    Meta(
        description="a mapping from names to texts (put quotes around yes, no and texts that start with a brace)"
    ),
]


def loads_typesetter(scripts: Iterable[object]) -> bool:
    return any(re.search("mathjax|katex", str(script), re.IGNORECASE) for script in scripts)


@dataclass(frozen=True)
class Options:
    """What `mkdocs.yml` may say under `plugins: explorable:`."""

    id: Text = ""
    pysrc: Text = "pysrc"
    format: Markup = "markdown"
    packages: Texts = field(default_factory=list)
    build_only: Texts = field(default_factory=list)
    timeout: Amount = 20
    verify: Switch = True
    cell_errors: CellErrors = "stop"
    reveal: Revealed = field(default_factory=list)
    record: Budget = 150
    glossary: Text = ""
    bibliography: Texts = field(default_factory=list)
    numbering: Numbering = "pages"
    pass_mark: Percent = 80
    review_hours: Amount = 12
    unlisted: Texts = field(default_factory=list)
    not_exported: Texts = field(default_factory=list)
    publish: Texts = field(default_factory=list)
    macros: Names = field(default_factory=dict)
    words: Names = field(default_factory=dict)

    def not_exporting(self, names: Iterable[str]) -> Options:
        return replace(self, not_exported=[*self.not_exported, *names])


class Typography(NamedTuple):
    """The folder of a theme's stylesheets, and whose they are."""

    folder: Path
    credit: str


class SearchIndex(NamedTuple):
    """Where an engine keeps it in the site, and the key of its entries."""

    file: str
    key: str


def excluded_by(entries: Iterable[Mapping[str, Any]]) -> tuple[re.Pattern[str], ...]:
    """The names that the plugin `exclude` leaves out, from its options each time that it is listed."""
    enabled = [options for options in entries if options.get("enabled", True)]

    def listed(name: str) -> Iterator[str]:
        for given in (options.get(name) or [] for options in enabled):
            yield from [given] if isinstance(given, str) else given

    try:
        return tuple(map(re.compile, (*map(fnmatch.translate, listed("glob")), *listed("regex"))))
    except (re.error, TypeError) as error:
        raise BuildError(f"The plugin `exclude` has a pattern that cannot be read: {error}.") from None


@dataclass(frozen=True)
class Settings:
    """The options, with what the rest of `mkdocs.yml` and the command say."""

    options: Options
    config_file: Path
    site_name: str
    site_url: str | None = None
    language: str = "en"
    serving: bool = False
    # The site loads MathJax or KaTeX itself, so its other pages' equations are not ours to typeset.
    own_typesetter: bool = False
    # `extra_css`, which embeds and SCORM packages load too.
    stylesheets: tuple[str, ...] = ()
    # The engine's, for embeds and SCORM packages.
    typography: Typography | None = None
    docs_dir: Path = Path("docs")
    # The folders of the theme, whose files the engine copies.
    themes: tuple[Path, ...] = ()
    # Where the pages of a language other than the site's default go, such as `de/`.
    language_folder: str = ""
    # The theme's `offline` plugin is on, so the site will be opened from a disk.
    for_disk: bool = False
    for_export: bool = False
    exclude_docs: GitIgnoreSpec = field(default_factory=lambda: GitIgnoreSpec([]))
    draft_docs: GitIgnoreSpec = field(default_factory=lambda: GitIgnoreSpec([]))
    excluded: tuple[re.Pattern[str], ...] = ()
    search_index: SearchIndex | None = None

    @cached_property
    def all_excluded(self) -> GitIgnoreSpec:
        """MkDocs' own patterns, and then the site's."""
        return GitIgnoreSpec.from_lines([".*", "/templates/"]) + self.exclude_docs

    def is_not_exported(self, name: str) -> bool:
        """For a path from `docs/`."""
        return any(
            PurePosixPath(name).is_relative_to(entry.strip("/")) for entry in self.options.not_exported
        )

    @property
    def checking(self) -> bool:
        """Whether this run includes the check against Pyodide."""
        return self.options.verify and not self.serving

    @cached_property
    def words(self) -> dict[str, str]:
        return english() | self.options.words

    @property
    def kilobytes(self) -> float:
        """For each demo's recording."""
        return Options.record if self.options.record is True else self.options.record

    @cached_property
    def docs(self) -> Path:
        return (self.root / self.docs_dir).resolve()

    @property
    def right_to_left(self) -> bool:
        return re.split("[-_]", self.language)[0] in ("ar", "fa", "he", "ur")

    @property
    def root(self) -> Path:
        return self.config_file.parent

    @cached_property
    def pysrc(self) -> Path:
        return (self.root / self.options.pysrc).resolve()

    @property
    def bibliographies(self) -> dict[str, Path]:
        """Each is looked for beside the configuration, and then among the pages."""
        names = self.options.bibliography
        return {name: (self.root if (self.root / name).is_file() else self.docs) / name for name in names}

    @property
    def cache(self) -> Path:
        return self.root / ".cache" / "explorable"

    def shown(self, path: Path) -> str:
        """A path as messages give it: from the course's folder."""
        root = self.root.resolve()
        return next(
            (p.relative_to(root) for p in (path, path.resolve()) if p.is_relative_to(root)), path
        ).as_posix()
