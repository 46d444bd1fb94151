"""Which format a file has, and which of several files is a page."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from itertools import takewhile
from typing import Any

import yaml

from mkdocs_explorable.blocks.syntax import LINE_END
from mkdocs_explorable.support.cache import REMEMBERED_PAGES

# Of a pair, the first of these is the page, since Jupytext takes a notebook's cells from its text.
SUFFIXES = (".md", ".qmd", ".py", ".ipynb")
# What prose may be written in. In a notebook, the first is Jupyter's.
MARKUPS = ("markdown", "myst", "quarto")
_PERCENT = re.compile(r"# ?%%(\s|$)")


def page_name(name: str) -> str:
    """What the engine calls a source's page."""
    return posixpath.splitext(name)[0] + ".md"


def section(mapping: object, *keys: str) -> Mapping[str, Any]:
    """The mapping that these keys lead to, or an empty one."""
    for key in keys:
        mapping = mapping.get(key) if isinstance(mapping, Mapping) else None
    return mapping if isinstance(mapping, Mapping) else {}


def front_matter(lines: list[str]) -> tuple[str, int]:
    """Its YAML, and how many of these lines it takes, with its dashes and any blank lines above."""
    first = next((n for n, line in enumerate(lines) if line.strip()), 0)
    if lines and lines[first].strip() == "---":
        for last in range(first + 1, len(lines)):
            if lines[last].rstrip() in ("---", "..."):
                return "\n".join(lines[first + 1 : last]), last + 1
    return "", 0


@lru_cache(maxsize=REMEMBERED_PAGES)
def loaded(text: str) -> Any:
    """YAML. A book's pages mostly have one header."""
    return yaml.safe_load(text)


def header(name: str, text: str) -> Mapping[str, Any]:
    """A text file's front matter, which a script has in comments. Nothing, if it cannot be read."""
    lines = LINE_END.split(text.lstrip()) if "---" in text.lstrip()[:500] else []
    if name.endswith(".py"):
        comments = [line[1:].removeprefix(" ") for line in takewhile(lambda line: line[:1] == "#", lines)]
        # A line for the shell and one for the encoding may come first.
        lines = comments[next((n for n, line in enumerate(comments[:3]) if line.rstrip() == "---"), 0) :]
    with suppress(yaml.YAMLError, ValueError):
        return section(loaded(front_matter(lines)[0]))
    return {}


def markup_in(metadata: Mapping[str, Any]) -> str | None:
    """The one that a header or a notebook's metadata names, if it names one."""
    for given in (metadata.get("format"), section(metadata, "explorable").get("format")):
        if given in MARKUPS:
            return str(given)
    own = section(metadata, "jupytext") or section(metadata, "jupyter", "jupytext")
    said = f"{section(own, 'text_representation').get('format_name')},{own.get('formats')}"
    named = re.findall(r"\b(myst|quarto|qmd)\b", said)
    return named[0].replace("qmd", "quarto") if named else None


def own_format(name: str, text: str) -> str | None:
    """`ipynb`, `jupytext` or one of `MARKUPS`, if the file's suffix or its header says so."""
    if name.endswith((".ipynb", ".qmd")):
        return "ipynb" if name.endswith(".ipynb") else "quarto"
    given = header(name, text)
    is_jupytexts = bool(section(given, "jupyter").keys() & {"jupytext", "kernelspec"})
    if name.endswith(".py"):
        return "jupytext" if is_jupytexts else None
    written_as = section(given, "jupyter", "jupytext", "text_representation").get("format_name")
    if is_jupytexts and written_as != "myst":
        return "jupytext"
    is_mysts = (
        section(given, "jupytext") or section(given, "kernelspec") or given.get("file_format") == "mystnb"
    )
    return markup_in(given) or ("myst" if is_mysts else None)


def format_of(name: str, text: str, option: str) -> str | None:
    """As `own_format`, or else by the course's option. Nothing for plain Markdown, or for a script with no cells."""
    if not name.endswith(SUFFIXES):
        return None
    found = own_format(name, text)
    if name.endswith(".py"):
        return found or ("jupytext" if any(map(_PERCENT.match, text.splitlines())) else None)
    return None if (found or option) == "markdown" else found or option


def twins(name: str, metadata: Mapping[str, Any], among: Collection[str]) -> Iterator[str]:
    """The files that it may be paired with: its namesakes, and those that its `formats` tell Jupytext of."""
    others = [posixpath.splitext(name)[0] + suffix for suffix in SUFFIXES]
    formats = (section(metadata, "jupytext") or section(metadata, "jupyter", "jupytext")).get("formats")
    # Only a folder, a prefix or a suffix of its own gives a twin another name.
    if isinstance(formats, str) and re.search(r"/|[^,]\.|(^|,)\.\w+\.", formats):
        from jupytext.formats import JupytextFormatError, long_form_multiple_formats
        from jupytext.paired_paths import InconsistentPath, find_base_path_and_format, paired_paths

        with suppress(InconsistentPath, JupytextFormatError):
            own = find_base_path_and_format(name, long_form_multiple_formats(formats))[1]
            others += [path for path, _ in paired_paths(name, own, formats)]
    return (other for other in dict.fromkeys(others) if other != name and other in among)
