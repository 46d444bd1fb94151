"""What a Python does before it is any page's, so that copies of it can serve many. `build/python.ts` calls these."""

from __future__ import annotations

import gc
import json
import os
import sys
import warnings
from importlib.machinery import SourceFileLoader
from traceback import walk_stack
from types import CodeType
from typing import Any

from explorable._jobs import host
from explorable._jobs.build.watching import watcher
from explorable._jobs.generators import GENERATORS, reseed

_COURSE = host.course[:-1]
_engine: list[object] = []
_plain_get_code = SourceFileLoader.get_code


def _get_code(loader: SourceFileLoader, name: str) -> CodeType | None:
    """Only the first build on a machine compiles a module, and so only that one would warn of it."""
    # `catch_warnings` would have Python forget which warnings it has given.
    filters: Any = warnings.filters
    filters.insert(0, ("ignore", None, Warning, None, 0))
    try:
        return _plain_get_code(loader, name)
    finally:
        del filters[0]


def begin(*engine: object) -> None:
    _engine[:] = engine
    SourceFileLoader.get_code = _get_code  # type: ignore[method-assign, assignment]
    watcher.start()


def resume() -> object:
    """In a copy, whose path Pyodide has added to once more. Gives what `begin` was given."""
    del sys.path[0]
    return _engine


def count_modules() -> int:
    return len(sys.modules)


def preload(statement: str) -> bool:
    """Gives whether it has shown nothing, and has not asked where it runs."""
    from explorable._jobs.cells import kernel
    from explorable._jobs.cells.outputs import collecting
    from explorable._jobs.refusals import refuse_network

    kernel.prepare()
    refuse_network()
    getcwd, askers = os.getcwd, set[str]()

    def noticed() -> str:
        modules = (frame.f_globals.get("__name__", "") for frame, _ in walk_stack(sys._getframe(1)))
        packages = (name.partition(".")[0] for name in modules)
        askers.add(next(name for name in packages if name not in ("posixpath", "pathlib", "os")))
        return getcwd()

    os.getcwd = noticed
    try:
        with collecting() as outputs:
            exec(statement, {})
    finally:
        os.getcwd = getcwd
    # No collection need ever look at what has been imported.
    gc.freeze()
    return not outputs.items and askers <= {*sys.stdlib_module_names, "explorable"}


def assumed(folder: str, files: str) -> str | None:
    """The inputs of the preloads, had they run in a page's folder. None if one of its `files` is among them.

    They have run in the course's folder, while that was empty.
    """
    there = {name.removesuffix(".py") for name in json.loads(files)}
    there |= {name.rsplit("/", up)[0] for name in there for up in range(1, name.count("/"))}
    places, inputs = (_COURSE, os.path.normpath(f"{host.docs}/{folder}")), []
    for kind, _, path in (name.partition(":") for name in watcher.inputs):
        for name in (path.replace(_COURSE, place, 1) for place in places):
            if name in places or name.removesuffix(".py") in there:
                return None
            inputs.append(f"{kind}:{name}")
    return json.dumps(inputs)


def end() -> None:
    """Copies must not share their random numbers."""
    reseed(*GENERATORS)
