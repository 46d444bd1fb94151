"""A course's runtime: the library, with the course's own code."""

from __future__ import annotations

import json
import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import asdict, dataclass, field, replace
from functools import partial
from pathlib import Path
from threading import Lock

from mkdocs_explorable.runtime.bytecode import bytecode_of
from mkdocs_explorable.runtime.library import COMMANDS_FOLDER, RESTS, Library
from mkdocs_explorable.runtime.manifest import (
    COURSE,
    FILES,
    IMPORTS,
    LISTED,
    NUMPY_RANDOM,
    SHELL,
    STDLIB,
    Manifest,
)
from mkdocs_explorable.runtime.packs import DENSE_RECIPE, is_whole, pack, remembered_pack, stand_ins, unpack
from mkdocs_explorable.runtime.parts import Split, Touched, all_touched, modules_in, package_of, rest_of
from mkdocs_explorable.runtime.pyodide import kit, pyodide_process
from mkdocs_explorable.sources import files as sources
from mkdocs_explorable.support.cache import recall, remember
from mkdocs_explorable.support.files import digest, digest_of
from mkdocs_explorable.support.problems import BuildError

MAX_BYTES = 50_000_000

# A file's bytecode is under this folder, at its own path with this ending.
_BYTECODE = re.compile(r"/bytecode(.*)\.cpython-\d+\.pyc")


@dataclass(frozen=True)
class Needs:
    """What some pages' Python needs of the course: `files` whole, and of others only the names and `sizes`."""

    files: Mapping[str, Path] = field(default_factory=dict)
    sizes: Mapping[str, int] = field(default_factory=dict)

    def under(self, folder: str) -> Needs:
        files = {name: path for name, path in self.files.items() if name.startswith(folder)}
        return Needs(
            files, {n: size for n, size in self.sizes.items() if n.startswith(folder) and n not in files}
        )

    def contents(self, on_demand: Mapping[str, Path] | None = None) -> dict[str, bytes]:
        """For a pack. It also stands in for the files of the pack `LISTED`, which come `on_demand`."""
        sizes = {name: path.stat().st_size for name, path in self.files.items()}
        if sum(sizes.values()) > MAX_BYTES:
            raise BuildError(
                f"The pages' Python needs {sum(sizes.values()) / 1e6:.0f} MB of files, past the limit of "
                f"{MAX_BYTES / 1e6:.0f} MB: every reader downloads it. "
                f"The largest file is {max(sizes, key=sizes.__getitem__).split('/', 2)[2]}."
            )
        later = {name: (name, path.stat().st_size, LISTED) for name, path in (on_demand or {}).items()}
        absent = stand_ins(({name: (name, size, None) for name, size in self.sizes.items()} | later).values())
        return {name: path.read_bytes() for name, path in self.files.items()} | absent


def together(needs: Iterable[Needs]) -> Needs:
    each = list(needs)
    return Needs(
        {k: v for n in each for k, v in n.files.items()}, {k: v for n in each for k, v in n.sizes.items()}
    )


def assemble(
    library: Library,
    listed: Needs,
    needs: Mapping[str, Needs],
    demos: Mapping[str, Touched],
    cells: Mapping[str, Touched],
    compiled: bool,
) -> Manifest:
    """The mappings go by a page's name. What its `demos` and its `cells` have touched is sent before they ask."""
    # Readers get no more of the kit than their pages use.
    own = kit(
        "_jobs/build/", "_jobs/recording/", COMMANDS_FOLDER, *["_jobs/cells/"] * (SHELL not in library.packs)
    )
    own |= together([listed, *needs.values()]).under(sources.COURSE).contents()
    touched = all_touched([*demos.values(), *cells.values()])
    # Pages of cells with the same packages import much the same, so they count as one. No page's name starts so.
    kinds = {page: f"/{sorted(library.used(used) - {*RESTS, NUMPY_RANDOM})}" for page, used in cells.items()}
    alike = {kind: all_touched(cells[p] for p in cells if kinds[p] == kind) for kind in {*kinds.values()}}
    imports = _imports(library, {**demos, **alike})
    with ThreadPoolExecutor() as pool:
        picked = dict(pool.map(lambda one: (one.name, library.picked(IMPORTS, one.paths)), imports))
    picked[NUMPY_RANDOM] = library.picked(NUMPY_RANDOM, library.held[NUMPY_RANDOM]["files"])
    packs, contents = {**library.packs, **picked}, library.contents
    with closing(pyodide_process(library.packs, library.folder, library.contents)) as process:
        bytecode = partial(bytecode_of, library, process)
        for name, split in _splits(library, touched, bytecode).items() if compiled else ():
            del packs[name]
            packs |= {piece: library.store / file for piece, file in split.packs.items()}
            sent = {
                one.name: modules_in(path for path in one.paths if library.pack_of[path] == name)
                for one in imports
            }
            pieces = split.pieces | {piece: modules for piece, modules in sent.items() if modules}
            contents[name] |= {"pieces": pieces, "first": split.first}
        own["/library.json"] = json.dumps(contents).encode()
        packs[COURSE] = remembered_pack(
            library.folder,
            digest(compiled, library.packs[STDLIB].name, [*own], *own.values()),
            lambda: pack(library.folder, COURSE, own | (bytecode(own, True) if compiled else {})),
        )

    def imported(*pages: str) -> list[str]:
        return [one.name for one in imports if pages and {*pages} <= {*one.pages}]

    def parts(names: Iterable[str]) -> list[str]:
        return [name if name in packs else f"part_{name}" for name in sorted({*names} - {*RESTS})]

    # The smallest first, as far as they fit. The others are only at their addresses.
    on_demand, room = {}, MAX_BYTES
    for name, path in sorted(
        listed.under(sources.DOCS).files.items(), key=lambda item: item[1].stat().st_size
    ):
        if cells and (room := room - path.stat().st_size) >= 0:
            on_demand[name] = path
    if on_demand:
        packs[LISTED] = pack(library.folder, LISTED, Needs(on_demand).contents(), quick=True)
    for_cells, shell = {}, [*imported(*alike), *parts({SHELL} & library.used(touched))]
    for page, used in cells.items():
        files = pack(library.folder, FILES, needs[page].under(sources.DOCS).contents(on_demand))
        packs[files.stem] = files
        wanted = *imported(kinds[page]), *parts(library.used(used)), files.stem
        for_cells[page] = [name for name in wanted if name not in shell]
    for_demos = {page: [*imported(page), *parts(library.used(used))] for page, used in demos.items()}
    return Manifest(packs, for_demos, for_cells, shell)


@dataclass(frozen=True)
class _Imports:
    """The files of the standard library and NumPy that just these `pages` use, and the name of their pack."""

    name: str
    pages: tuple[str, ...]
    paths: set[str]


def _imports(library: Library, by_page: Mapping[str, Touched]) -> list[_Imports]:
    groups = defaultdict[tuple[str, ...], set[str]](set)
    for path in (path for path in all_touched(by_page.values()) if library.pack_of.get(path) in RESTS):
        groups[tuple(page for page in sorted(by_page) if path in by_page[page])].add(path)
    return [_Imports(f"{IMPORTS}_{n}", pages, groups[pages]) for n, pages in enumerate(sorted(groups))]


def _splits(
    library: Library, touched: Touched, bytecode: Callable[[Mapping[str, bytes]], dict[str, bytes]]
) -> dict[str, Split]:
    """Of the two rests, and of each package that any page uses."""
    code = Path(__file__).with_name("parts.py"), sources.KIT / "_jobs/build/bytecode.py"
    recipe, one_python = (library.packs[STDLIB].name, digest_of(*code), DENSE_RECIPE), Lock()

    def compiled(files: Mapping[str, bytes]) -> dict[str, bytes]:
        with one_python:
            return bytecode(files)

    def split_of(name: str) -> Split:
        used = {path: min(touched[path], 1) for path in sorted(touched) if library.pack_of.get(path) == name}
        whole, namespaces = library.packs[name], library.held[name]["namespaces"]
        record = library.store / f"{digest(whole.name, used, recipe)}.split"
        split = Split(**json.loads(recall(record) or "{}"))
        if not (split.packs and all(is_whole(library.store / file) for file in split.packs.values())):
            if name in RESTS:
                split = rest_of(name, whole, used, library.store)
            else:
                split = package_of(name, whole, used, namespaces, compiled, library.store)
            remember(record, json.dumps(asdict(split)).encode())
        return split

    names = sorted({*RESTS, *library.used(touched)} - {NUMPY_RANDOM})
    with ThreadPoolExecutor() as pool:
        return dict(zip(names, pool.map(split_of, names), strict=True))


def narrowed(manifest: Manifest, needs: Needs, pages: Collection[str]) -> Manifest:
    """For the pages with these names: with no more of the course's files than those need."""
    course = manifest.packs[COURSE]
    wanted = needs.under(sources.COURSE).contents()

    def is_needed(path: str) -> bool:
        source = _BYTECODE.sub(r"\1.py", path)
        return not source.startswith(sources.COURSE) or source in wanted

    kept = {path: wanted.get(path, data) for path, data in unpack(course).items() if is_needed(path)}
    others = manifest.of_others(pages)
    packs = {name: path for name, path in manifest.packs.items() if name not in others}
    return replace(manifest, packs={**packs, COURSE: pack(course.parent, COURSE, kept)})
