"""A course's runtime: the library, with the course's own code."""

from __future__ import annotations

import base64
import json
import re
from collections.abc import Callable, Collection, Mapping
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial, reduce
from pathlib import Path

from mkdocs_explorable.config.settings import Settings
from mkdocs_explorable.runtime.base import SITE_PACKAGES
from mkdocs_explorable.runtime.library import RESTS, Library, library
from mkdocs_explorable.runtime.manifest import COURSE, FILES, NUMPY_RANDOM, SHELL, STDLIB, Further, Manifest
from mkdocs_explorable.runtime.packages import NO_PACKAGES, Packages
from mkdocs_explorable.runtime.packs import pack, remembered_pack, unpack
from mkdocs_explorable.runtime.parts import Touched, part_of
from mkdocs_explorable.runtime.process import JobProcess
from mkdocs_explorable.runtime.sources import KIT, Needs, publishable
from mkdocs_explorable.support import programs, toolchain
from mkdocs_explorable.support.cache import shared_folder
from mkdocs_explorable.support.files import digest, digest_of
from mkdocs_explorable.support.problems import BuildError

COURSE_FOLDER, DOCS_FOLDER = "/course/", "/docs/"
MAX_BYTES = 50_000_000
_RECORDER = "_jobs/recording/"

# A file's bytecode is under this folder, at its own path with this ending.
_BYTECODE = re.compile(r"/bytecode(.*)\.cpython-\d+\.pyc")


def _withheld(folder: Path, inside: str, needs: Needs) -> bytes:
    """The sizes of the files that the code looks at and never reads. The kit makes their stand-ins."""
    paths = {name: folder / name for name in sorted(needs.names - needs.files)}
    return json.dumps(
        {inside + n: p.stat().st_size if p.is_file() else None for n, p in paths.items()}
    ).encode()


def _files(folder: Path, inside: str, needs: Needs) -> dict[str, bytes]:
    """Some of a folder's files, by their paths in the browser, where the folder is `inside`."""
    sizes = {name: (folder / name).stat().st_size for name in needs.files}
    if sum(sizes.values()) > MAX_BYTES:
        largest = max(sizes, key=sizes.__getitem__)
        raise BuildError(
            f"The pages need {sum(sizes.values()) / 1e6:.0f} MB of {folder.name}/, past the limit of "
            f"{MAX_BYTES / 1e6:.0f} MB: every reader downloads it. The largest file is {largest}."
        )
    files = {inside + name: (folder / name).read_bytes() for name in needs.files}
    return files | {f"/withheld{inside[:-1]}.json": _withheld(folder, inside, needs)}


def _kit(wanted: Callable[[str], bool]) -> dict[str, bytes]:
    files = publishable(KIT).items()
    return {f"{SITE_PACKAGES}explorable/{name}": path.read_bytes() for name, path in files if wanted(name)}


def recorder_pack(settings: Settings) -> Path:
    """The part of the kit that only the build runs."""
    return pack(settings.cache / "packs", "recorder", _kit(lambda name: name.startswith(_RECORDER)))


@dataclass(frozen=True)
class CellNeeds:
    """What a page's cells need `beside` it, and what they `touched` in the check, or else the modules they `import`."""

    beside: Needs
    imports: Collection[str] = ()
    touched: Touched | None = None


def assemble(
    settings: Settings,
    needs: Needs,
    packages: Packages = NO_PACKAGES,
    touched: Mapping[str, Touched] | None = None,
    cells: Mapping[str, CellNeeds] | None = None,
) -> Manifest:
    """Both mappings go by a page's name. What its blocks have `touched` is sent before anything asks for it."""
    shared, touched, cells = library(settings, packages), touched or {}, cells or {}
    # Readers get no more of the kit than their pages use.
    unused = (_RECORDER,) if packages.shell else (_RECORDER, "_jobs/cells/")
    sources = _files(settings.pysrc, COURSE_FOLDER, needs) | _kit(lambda name: not name.startswith(unused))
    sources["/library.json"] = json.dumps(shared.contents).encode()
    packs = {**shared.packs, COURSE: pack(shared.folder, COURSE, sources)}
    checked = [*touched.values(), *(one.touched for one in cells.values() if one.touched is not None)]
    # Only a build that has run the check knows what is used, and only such a build is worth compiling.
    if checked:
        with closing(pyodide_process(packs, 600)) as process:
            packs |= _compiled(shared, process, packs[COURSE], sources, checked)

    def further(used: Touched, of_rests: Collection[str]) -> Further:
        packs.update(picked := shared.picked(of_rests))
        wholes = sorted(shared.used(used) - {*RESTS})
        first = [f"part_{name}" if f"part_{name}" in packs else name for name in wholes]
        return Further([*picked, *first], [*RESTS, *(name for name in wholes if name not in first)])

    # Pages of cells import much the same, so they share one pack of it.
    of_cells = {path for one in cells.values() for path in one.touched or ()}
    for_cells = {}
    for page, one in cells.items():
        files = pack(shared.folder, FILES, _files(settings.docs, DOCS_FOLDER, one.beside))
        packs[files.stem] = files
        if one.touched is None:
            found = Further(sorted({*RESTS, NUMPY_RANDOM, SHELL, *shared.providing(one.imports)}))
        else:
            found = further(one.touched, of_cells)
        for_cells[page] = Further([*found.first, files.stem], found.later)
    return Manifest(packs, {page: further(used, used) for page, used in touched.items()}, for_cells)


def _compiled(
    shared: Library, process: JobProcess, course: Path, sources: dict[str, bytes], checked: list[Touched]
) -> dict[str, Path]:
    """The course's pack with its bytecode, and the part of each package that any page uses."""

    def bytecode(paths: list[str], checked: bool = False) -> dict[str, bytes]:
        request = {"job": "explorable._jobs.bytecode.compile_files", "paths": paths, "course": COURSE_FOLDER}
        compiled = process.run(request | {"checked": checked}).result()
        return {path: base64.b64decode(text) for path, text in compiled.items()}

    def with_bytecode() -> Path:
        return pack(
            shared.folder, COURSE, sources | bytecode([p for p in sources if p.endswith(".py")], True)
        )

    python = shared.packs[STDLIB].name, digest_of(Path(__file__).with_name("parts.py"))
    packs = {COURSE: remembered_pack(shared.folder, digest(course.name, python), with_bytecode)}
    touched = reduce(lambda a, b: {path: max(a.get(path, 0), b.get(path, 0)) for path in {*a, *b}}, checked)
    for name in shared.used(touched) - {*RESTS, NUMPY_RANDOM}:
        own = {path: min(count, 1) for path, count in touched.items() if shared.pack_of.get(path) == name}
        make = partial(part_of, name, shared.packs[name], own, bytecode, shared.folder)
        packs[f"part_{name}"] = remembered_pack(
            shared.folder, digest(shared.packs[name].name, own, python), make
        )
    return packs


def narrowed(manifest: Manifest, settings: Settings, needs: Needs, pages: Collection[str]) -> Manifest:
    """For the pages with these names: with no more of the course's files than those need."""

    def is_needed(path: str) -> bool:
        source = _BYTECODE.sub(r"\1.py", path)
        return not source.startswith(COURSE_FOLDER) or source.removeprefix(COURSE_FOLDER) in needs.files

    kept = {path: data for path, data in unpack(manifest.packs[COURSE]).items() if is_needed(path)}
    kept["/withheld/course.json"] = _withheld(settings.pysrc, COURSE_FOLDER, needs)
    others = manifest.of_others(pages)
    packs = {name: path for name, path in manifest.packs.items() if name not in others}
    return replace(manifest, packs={**packs, COURSE: pack(settings.cache / "packs", COURSE, kept)})


def pyodide_process(packs: Mapping[str, Path], timeout: float) -> JobProcess:
    """The browser's Python with all these packs, under Node."""
    given = {"modules": toolchain.node_modules(), "packs": packs, "start": Manifest().start()}
    further = sorted(path.name for name, path in packs.items() if name.startswith(("package_", SHELL)))
    if further:
        given["bytecode"] = shared_folder(f"bytecode-{digest(further, packs[STDLIB].name)}", lambda _: None)
    return JobProcess(
        [programs.node(), toolchain.bundles() / "node.mjs", json.dumps(given, default=str)], timeout
    )
