"""The part of the runtime that is the same for every course, made once and kept in the shared cache."""

from __future__ import annotations

import json
import re
import struct
import zipfile
from functools import cache
from pathlib import Path

from mkdocs_explorable.runtime import manifest
from mkdocs_explorable.runtime.interpreter import interpreter_files
from mkdocs_explorable.runtime.packs import pack
from mkdocs_explorable.support import programs, toolchain
from mkdocs_explorable.support.cache import shared_folder
from mkdocs_explorable.support.files import digest, digest_of, scratch_for
from mkdocs_explorable.support.logs import step

PYTHON = "3.14"
STDLIB = f"/lib/python{PYTHON}/"
SITE_PACKAGES = f"{STDLIB}site-packages/"
FOR_PYODIDE = (
    "--only-binary=:all:",
    "--platform=pyemscripten_2026_0_wasm32",
    "--platform=pyodide_2026_0_wasm32",
    f"--python-version={PYTHON}",
)
WHEELS = Path(__file__).with_name("wheels.txt")
_FIRST, _READER = (Path(__file__).with_name(name) for name in ("sitecustomize.py", "docstrings.py"))

# NumPy, what the kit imports on its way to a scene or a traceback, and what readers often reach for.
_ALWAYS = (
    "numpy, numpy.typing, __future__, copy, dataclasses, inspect, json, numbers, random, traceback, typing"
)
_DOCSTRINGS = f"{SITE_PACKAGES}explorable_docstrings/"
# Python's time zone, where Unix has it (RFC 8536). Code that looks for it would otherwise read a whole database.
_UTC = {"/usr/share/zoneinfo/UTC": struct.pack(">4s32x2l6x4s", b"TZif", 1, 4, b"UTC")}
_NEVER_RUN = re.compile(r"/tests/|/include/|\.(pyi|pxd|a|c|h)$|/$")


def module_name(path: str) -> str | None:
    """The module that a file in the browser's library folders holds."""
    inside = path.removeprefix(SITE_PACKAGES).removeprefix(STDLIB)
    if inside == path or not inside.endswith((".py", ".pyc", ".so")):
        return None
    return inside.split(".")[0].removesuffix("/__init__").replace("/", ".")


def _contents(archive: Path, prefix: str) -> dict[str, bytes]:
    with zipfile.ZipFile(archive) as opened:
        return {prefix + name: opened.read(name) for name in opened.namelist() if not _NEVER_RUN.search(name)}


def _compile(work: Path, pyodide: Path) -> tuple[dict[str, bytes], set[str]]:
    """The library as bytecode and docstrings, and the names of the modules that every course imports."""
    with step("Downloading NumPy for the browser (first build only)"):
        wanted = ("--no-deps", "--require-hashes", *FOR_PYODIDE, "--requirement", WHEELS)
        programs.pip("download NumPy for the browser. Check the network", "download", *wanted, "--dest", work)
    [numpy] = work.glob("numpy-*.whl")
    for wheel in set(work.glob("*.whl")) - {numpy}:
        with zipfile.ZipFile(wheel) as opened:
            opened.extractall(work / "tools")
    files = _contents(pyodide / "python_stdlib.zip", STDLIB) | _contents(numpy, SITE_PACKAGES)
    files[STDLIB + _FIRST.name] = _FIRST.read_bytes()
    with zipfile.ZipFile(work / "library.zip", "w") as library:
        for path, data in files.items():
            library.writestr(path.removeprefix("/"), data)
    with step("Compiling Python's library to bytecode (first build only)"):
        first, reader = (path.read_text(encoding="utf-8") for path in (_FIRST, _READER))
        given = {"work": work, "first": first, "reader": reader, "imports": _ALWAYS}
        toolchain.run_tool("compile Python's library", "compile", **given)
    compiled = _contents(work / "library.zip", "/") | {f"{_DOCSTRINGS}__init__.py": b""}
    # As the kit's `docstrings.py` reads them.
    for path, texts in json.loads((work / "docstrings.json").read_bytes()).items():
        compiled[f"{_DOCSTRINGS}{module_name(f'/{path}')}.json"] = json.dumps(texts).encode()
    return compiled, set(json.loads((work / "imported.json").read_bytes()))


def _pack_for(path: str, imported: set[str]) -> str:
    if path.startswith(_DOCSTRINGS):
        return manifest.DOCSTRINGS
    first = module_name(path) in imported or path.endswith(".dist-info/METADATA")
    if not path.startswith(SITE_PACKAGES):
        return manifest.STDLIB if first else manifest.STDLIB_REST
    if first:
        return manifest.NUMPY
    return manifest.NUMPY_RANDOM if re.search(r"/numpy/random/[^/]+$", path) else manifest.NUMPY_REST


def _fill(folder: Path) -> None:
    pyodide = toolchain.node_modules() / "pyodide"
    with scratch_for(folder) as work:
        work.mkdir()
        files, imported = _compile(work, pyodide)
    groups: dict[str, dict[str, bytes]] = {}
    for path, data in files.items():
        groups.setdefault(_pack_for(path, imported), {})[path] = data
    groups[manifest.STDLIB] |= _UTC
    groups[manifest.INTERPRETER] = interpreter_files(pyodide)
    with step("Compressing the runtime (first build only)"):
        for name, group in groups.items():
            pack(folder, name, group)


@cache
def base() -> dict[str, Path]:
    """The packs of Pyodide, its standard library and NumPy, by name."""
    locked = json.loads((toolchain.CLIENT / "package-lock.json").read_bytes())["packages"]
    recipe = (
        WHEELS,
        _FIRST,
        _READER,
        Path(__file__),
        WHEELS.with_name("interpreter.py"),
        WHEELS.with_name("packs.py"),
        WHEELS.with_name("manifest.py"),
        toolchain.CLIENT / "tools" / "compile.mjs",
    )
    folder = shared_folder(f"runtime-{digest(locked['node_modules/pyodide'], digest_of(*recipe))}", _fill)
    return {path.name.partition("-")[0]: path for path in sorted(folder.glob("*.pack"))}
