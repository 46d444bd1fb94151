"""Every module that the browser can import besides the course's own, with a pack for each package."""

from __future__ import annotations

import json
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path

from packaging.utils import canonicalize_name

from explorable.arguments import Data
from mkdocs_explorable.config.settings import Settings
from mkdocs_explorable.runtime.base import SITE_PACKAGES, base, module_name
from mkdocs_explorable.runtime.manifest import (
    COMMANDS,
    DOCSTRINGS,
    NUMPY_RANDOM,
    NUMPY_REST,
    SHELL,
    STDLIB,
    STDLIB_REST,
    WIDGETS,
)
from mkdocs_explorable.runtime.packages import Packages
from mkdocs_explorable.runtime.packs import DENSE_RECIPE, dense_pack, pack, remembered_pack, unpack
from mkdocs_explorable.runtime.pyodide import kit, pyodide_process
from mkdocs_explorable.runtime.wheels import Wheel
from mkdocs_explorable.support.cache import remembered, shared_folder
from mkdocs_explorable.support.files import digest, digest_of
from mkdocs_explorable.support.problems import BuildError

# Many small modules, of which a page imports a few. It gets those in a pack of its own.
RESTS = (STDLIB_REST, NUMPY_REST)
COMMANDS_FOLDER = "_jobs/cells/commands/"
_NUMPY = (NUMPY_REST, NUMPY_RANDOM)
_DEFAULTS = f"{SITE_PACKAGES}matplotlib/mpl-data/matplotlibrc"


@dataclass(frozen=True)
class Library:
    """`held` gives the `files` and `modules` of each pack that no start needs, and more, for `contents`.

    The course's own packs go in `folder`. What follows from wheels alone goes in the `store`, which courses share.
    """

    folder: Path
    store: Path
    packs: Mapping[str, Path]
    held: Mapping[str, Mapping[str, list[str]]]

    @property
    def contents(self) -> dict[str, Data]:
        """For the kit's `MissingModules`, with each pack in one piece."""
        return {
            name: {"pieces": {name: one["modules"]}, "first": [name]}
            | {key: one[key] for key in ("namespaces", "needs", "with")}
            for name, one in self.held.items()
        }

    @cached_property
    def pack_of(self) -> dict[str, str]:
        return {path: name for name, held in self.held.items() for path in held["files"]}

    def used(self, touched: Collection[str]) -> set[str]:
        """The packs that code uses if it touches these files. Looking at a package's metadata is no use of it."""
        return {self.pack_of[path] for path in touched if path in self.pack_of and ".dist-info/" not in path}

    def picked(self, name: str, paths: Collection[str]) -> Path:
        """A pack for readers, with just these files of the standard library and NumPy."""
        wholes, wanted = sorted({self.packs[self.pack_of[path]] for path in paths}), {*paths}

        def make() -> Path:
            files = (file for whole in wholes for file in unpack(whole).items())
            return dense_pack(self.store, name, {path: data for path, data in files if path in wanted})

        key = digest(name, sorted(paths), [whole.name for whole in wholes], DENSE_RECIPE)
        return remembered_pack(self.store, key, make)


def library(settings: Settings, packages: Packages) -> Library:
    folder, packs = shared_folder("packs", lambda _: None), dict(base())
    further = {_pack_name(wheel.name): [wheel] for wheel in packages.wheels}
    for wheel in packages.shell:
        further.setdefault(WIDGETS if wheel.name in ("comm", "ipywidgets") else SHELL, []).append(wheel)
    if not packages.shell:
        del packs[DOCSTRINGS]
    recipe = digest_of(Path(__file__), Path(__file__).with_name("wheels.py"))
    # matplotlib comes last, since it has to run for its pack.
    for name, wheels in sorted(further.items(), key=lambda item: item[0] == _pack_name("matplotlib")):
        key = digest(name, [wheel.sha256 for wheel in wheels], recipe)
        packs[name] = remembered_pack(folder, key, partial(_pack_wheels, folder, name, wheels, dict(packs)))
    if packages.shell:
        commands = {path: data for path, data in kit().items() if f"/{COMMANDS_FOLDER}" in path}
        packs[COMMANDS] = pack(folder, COMMANDS, commands)

    def list_contents() -> bytes:
        names = [name for name in (*RESTS, NUMPY_RANDOM, DOCSTRINGS, COMMANDS, *further) if name in packs]
        required = {
            name: {*_required(further[name][0])} & {*names} if name.startswith("package_") else set()
            for name in names
        }
        linked = {name for name in further if further[name][0].is_library}
        libraries = {name: required[name] & linked for name in names}
        contents = {
            name: _held(packs[name])
            | {
                "needs": sorted(_closure(name, libraries)),
                "with": sorted(_closure(name, required) | {STDLIB_REST}),
            }
            for name in names
        }
        return json.dumps(contents).encode()

    key = digest([path.name for path in packs.values()], Path(__file__).read_bytes())
    return Library(
        settings.cache / "packs", folder, packs, json.loads(remembered(folder / f"{key}.json", list_contents))
    )


def _held(path: Path) -> dict[str, list[str]]:
    files = sorted(unpack(path))
    modules = {module_name(file) or "" for file in files} - {""}
    # A folder with no `__init__.py`, such as `mpl_toolkits`. Pyodide's own packages and the kit are never such.
    above = {module.rsplit(".", n)[0] for module in modules for n in range(1, 1 + module.count("."))}
    namespaces = set() if path.name.startswith((*RESTS, NUMPY_RANDOM, COMMANDS)) else above - modules
    return {
        "files": files,
        "modules": sorted(modules),
        "namespaces": sorted(namespaces),
    }


def _pack_name(package: str) -> str:
    return f"package_{canonicalize_name(package).replace('-', '_')}"


def _pack_wheels(folder: Path, name: str, wheels: Sequence[Wheel], others: Mapping[str, Path]) -> Path:
    files = {path: data for wheel in wheels for path, data in wheel.files().items()}

    def list_fonts(kept: Path) -> None:
        with closing(
            pyodide_process({**others, name: pack(kept, name, files, quick=True)}, folder)
        ) as process:
            outcome = process.run({"job": "explorable._jobs.build.fonts.font_list"})
        if outcome.failure:
            raise BuildError(f"matplotlib does not start in Pyodide: {outcome.failure['message']}")
        next(kept.glob("*.pack")).unlink()
        (kept / "fonts.json").write_text(json.dumps(outcome.result()), encoding="utf-8")

    if _DEFAULTS in files:
        # Pyodide's build names a backend that needs a page, and code that restores the defaults would get it.
        files[_DEFAULTS] = re.sub(rb"(?m)^#?backend *:", b"##backend:", files[_DEFAULTS])
        fonts = (
            shared_folder(f"fonts-{digest(wheels[0].sha256, base()[STDLIB].name)}", list_fonts) / "fonts.json"
        )
        files |= {path: text.encode() for path, text in json.loads(fonts.read_bytes()).items()}
    return pack(folder, name, files, quick=True)


def _required(wheel: Wheel) -> Iterator[str]:
    """The packs that a package cannot do without."""
    for one in wheel.requirements(()):
        yield from _NUMPY if one.name.lower() == "numpy" else [_pack_name(one.name)]


def _closure(name: str, required: Mapping[str, set[str]]) -> set[str]:
    found = {name}
    while new := set().union(*(required[one] for one in found)) - found:
        found |= new
    return found
