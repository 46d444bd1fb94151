"""Splitting a pack: the part that a course's pages use comes first, and the rest in pieces, as code asks for them."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import filterfalse
from pathlib import Path

from mkdocs_explorable.runtime.base import SITE_PACKAGES, module_name
from mkdocs_explorable.runtime.packs import dense_pack, pack, stand_ins, unpack

# How often Pyodide opened each file at build. One that it only looked for has 0.
Touched = Mapping[str, int]

# Before it is zipped. Smaller pieces would spare bytes, but each is a round trip, and a line in every page.
PIECE_BYTES = 1_000_000
# The linker opens these itself, where Python cannot wait for them. A module's name has Python's version.
_LINKED = re.compile(r"\.libs/|^/usr/lib/|/[^./]+\.so$")


@dataclass
class Split:
    """The `packs` that stand for one, as their files' names. No file is in two of them.

    Code may need any of the `pieces`, which are given with their modules, and those that come `first` for each.
    The other packs hold sources, which few read.
    """

    packs: dict[str, str] = field(default_factory=dict)
    pieces: dict[str, list[str]] = field(default_factory=dict)
    first: list[str] = field(default_factory=list)


def all_touched(each: Iterable[Touched]) -> Touched:
    return dict(sorted((item for one in each for item in one.items()), key=lambda item: item[1]))


def modules_in(paths: Iterable[str]) -> list[str]:
    return sorted({module_name(path) or "" for path in paths if ".libs/" not in path} - {""})


def _neighbours(paths: Iterable[str], files: Mapping[str, bytes]) -> Iterator[dict[str, bytes]]:
    """Folder by folder, since files that lie together are used together."""
    group, size = dict[str, bytes](), 0
    for path in sorted(paths, key=lambda path: path.rpartition("/")[::2]):
        if group and size + len(files[path]) > PIECE_BYTES:
            yield group
            group, size = {}, 0
        group[path], size = files[path], size + len(files[path])
    yield from [group] * bool(group)


def _cut(
    split: Split, name: str, paths: Iterable[str], files: Mapping[str, bytes], folder: Path
) -> dict[str, list[str]]:
    """Add pieces with these files. Gives the paths in each."""
    made = {}
    for group in _neighbours(paths, files):
        piece = f"piece_{name}_{len(split.packs)}"
        split.packs[piece], made[piece] = pack(folder, piece, group, quick=True).name, [*group]
    return made


def _add_code(
    split: Split, name: str, paths: set[str], files: Mapping[str, bytes], folder: Path
) -> dict[str, list[str]]:
    """Gives the pieces that hold shared libraries, with their paths."""
    linked = _cut(split, name, filter(_LINKED.search, paths), files, folder)
    others = _cut(split, name, filterfalse(_LINKED.search, paths), files, folder)
    split.first += linked
    split.pieces |= {piece: modules_in(held) for piece, held in (linked | others).items()}
    return linked


def rest_of(name: str, whole: Path, sent: Iterable[str], folder: Path) -> Split:
    """For the standard library and NumPy: all but the files that are `sent` in other packs."""
    files, split = unpack(whole), Split()
    _add_code(split, name, files.keys() - {*sent}, files, folder)
    return split


def package_of(
    name: str,
    whole: Path,
    touched: Touched,
    namespaces: Iterable[str],
    compiled: Callable[[Mapping[str, bytes]], dict[str, bytes]],
    folder: Path,
) -> Split:
    """Its part has the modules that were used, as bytecode, and the data that they opened.

    It stands in for their sources, the other data and shared libraries. Opening one of those fetches it.
    """
    files, split, part = unpack(whole), Split(), f"part_{name}"
    code = {path for path in files if module_name(path) or _LINKED.search(path)}
    used = {path for path in touched if path in files and (touched[path] or modules_in([path]))}
    used |= {path for path in files if path.endswith(".dist-info/METADATA")}
    bytecode = compiled({path: files[path] for path in sorted(used)})
    # A source that is opened, and not to compile it, is read for its own sake.
    sources = {path for path in used if path.endswith(".py") and not touched[path]}

    linked = _add_code(split, name, code - used, files, folder)
    data = _cut(split, name, files.keys() - code - used, files, folder)
    later = linked | data | _cut(split, name, sources, files, folder)
    absent: list[tuple[str, int, str | None]] = [
        *((path, len(files[path]), piece) for piece, paths in later.items() for path in paths),
        *((f"{SITE_PACKAGES}{module.replace('.', '/')}/", 0, None) for module in namespaces),
    ]
    kept = {path: files[path] for path in used - sources}
    split.packs[part] = dense_pack(folder, part, kept | bytecode | stand_ins(absent)).name
    split.pieces |= {part: modules_in(used), **{piece: [] for piece in data}}
    split.first.insert(0, part)
    return split
