"""Observing what a job looks at, for the cache and for what is published.

An input has a name such as `file:/course/demos/readings.csv`, with the path that it has in the browser. This
imports little, since a page is sent whatever its Python has imported.
"""

from __future__ import annotations

import json
import os
import sys
from collections.abc import Callable, Iterator
from functools import reduce, wraps
from importlib.machinery import ModuleSpec, PathFinder
from types import FrameType, ModuleType
from typing import Any

from explorable._jobs import host
from explorable._jobs.generators import GENERATORS, reseed
from explorable._jobs.import_hooks import on_import
from explorable._jobs.library_settings import LIBRARIES, Way

_KNOWN = {*sys.stdlib_module_names, "numpy", "explorable"} - {"turtle"}
# These list folders to find modules, and what is installed.
_FINDERS = ("importlib._bootstrap", "_frozen_importlib", "importlib.metadata", "importlib_metadata")
# After these, a file or a folder must be there for a reader too.
_CHANGES = ("os.chdir", "os.mkdir", "os.remove", "os.rename", "os.rmdir", "sqlite3.connect")
# Libraries call these for their own ends, but the course's calls last. An import puts its filters before these.
_SETTERS = {
    "warnings": ("filterwarnings", "simplefilter", "resetwarnings"),
    "sys": ("setrecursionlimit",),
    "matplotlib.cm": ("ColormapRegistry.register", "ColormapRegistry.unregister"),
    "matplotlib.font_manager": ("FontManager.addfont",),
}


def _is_the_courses(frame: FrameType) -> bool:
    return frame.f_code.co_filename.startswith(("<your", "<timed", host.course, host.docs))


def frames() -> Iterator[FrameType]:
    """From the innermost outwards, less the watcher's own and those of the modules that only pass a call on."""
    frame: FrameType | None = sys._getframe(1)
    while frame:
        if frame.f_globals.get("__name__") not in ("os", __name__, *watcher.helpers):
            yield frame
        frame = frame.f_back


def before(owner: object, name: str, notice: Callable[..., None]) -> None:
    original = getattr(owner, name)

    @wraps(original)
    def noticed(*args: Any, **kwargs: Any) -> Any:
        notice(*args, **kwargs)
        return original(*args, **kwargs)

    setattr(owner, name, noticed)


class Watcher:
    """In Pyodide, the host sees which files are read, and when the clock is."""

    helpers: tuple[str, ...] = ()

    def __init__(self) -> None:
        self.inputs: set[str] = set()
        # The top-level modules that neither Python nor the course has, and whether each was found.
        self.further: dict[str, bool] = {}
        self.lacks: set[str] = set()
        # The packages whose metadata has been asked for. An empty name stands for all.
        self._described: set[str] = set()
        self._own: set[str] = set()
        # How often the course's code has changed its environment or its working folder, or called a setter.
        self.moves = 0
        self._has_written = False
        self._settings: list[tuple[ModuleType, Way, str]] = []

    def start(self) -> None:
        self._path, host.failed = list(sys.path), self._failed
        sys.meta_path.insert(0, self)
        sys.addaudithook(self.audit)
        on_import(LIBRARIES.__contains__, self._note_settings)
        on_import(_SETTERS.__contains__, self._watch_setters)
        # These raise no audit event.
        for name in ("stat", "lstat", "access"):
            before(os, name, lambda path=None, *_, **__: self.note("stat", path))

    def _watch_setters(self, module: ModuleType) -> None:
        def called(*_: object, **__: object) -> None:
            self.moves += _is_the_courses(next(frames()))

        for *owners, name in (dotted.split(".") for dotted in _SETTERS[module.__name__]):
            before(reduce(getattr, owners, module), name, called)

    def name_of(self, path: str) -> str | None:
        """What inputs call an absolute path, unless it is none of theirs."""
        return path if f"{path}/".startswith(("/course/", "/docs/")) else None

    def note(self, kind: str, given: Any) -> None:
        is_path = isinstance(given, str | bytes | os.PathLike)
        if is_path and (name := self.name_of(os.path.abspath(os.fsdecode(given)))):  # noqa: PTH100
            self.inputs.add(f"{kind}:{name}")

    def audit(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event in ("os.putenv", "os.unsetenv", "os.chdir"):
            self.moves += self.is_in_course()
        if event in _CHANGES or (event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)):
            self._has_written |= self.is_in_course()
        if event == "open" and not isinstance(arguments[0], int):
            path, _, flags = arguments
            self.note("stat", os.path.dirname(os.fsdecode(path)) if flags & os.O_TRUNC else path)  # noqa: PTH120
        elif event in ("os.listdir", "os.scandir"):
            calls = [(frame.f_globals.get("__name__", ""), frame.f_code.co_name) for frame in frames()]
            if not calls[0][0].startswith(_FINDERS):
                is_glob = any(module == "glob" or name in ("glob", "rglob") for module, name in calls)
                self.note("glob" if is_glob else "list", arguments[0] or ".")
        elif event in ("glob.glob", "pathlib.Path.glob", "pathlib.Path.rglob"):
            pattern = os.fsdecode(arguments[event != "glob.glob"])
            self.inputs.add(f"pattern:{os.path.basename(pattern)}")  # noqa: PTH119
        elif event in _CHANGES:
            self.note("stat", arguments[0])

    def find_spec(self, name: str, path: Any = None, target: object = None) -> ModuleSpec | None:
        if name.partition(".")[0] in _KNOWN:
            return None
        for folder in sys.path if path is None else path:
            self.note("import", f"{folder or '.'}/{name.rpartition('.')[2]}")
        if path is not None and name.rpartition(".")[0] not in self._own:
            return None
        spec = PathFinder.find_spec(name, path)
        place = spec and (spec.origin or next(iter(spec.submodule_search_locations or ())))
        if spec and place and self.is_own(place):
            self._own.add(name)
            return spec
        if path is None:
            self.further[name] = bool(spec)
        return None

    def find_distributions(self, context: Any = None) -> tuple[()]:
        self._described.add(getattr(context, "name", None) or "")
        return ()

    def is_own(self, path: str) -> bool:
        return (self.name_of(os.path.abspath(path)) or "").startswith("/")  # noqa: PTH100

    def _failed(self, error: BaseException) -> None:
        """A library often answers a missing module with an error of its own, which may only name it."""
        missing = {name for name, found in self.further.items() if not found}
        words = "".join(c if c.isalnum() or c == "_" else " " for c in str(error)).lower().split()
        self.lacks |= {name for name in missing if name.lower() in words}
        causes = [error]
        for cause in causes:
            if isinstance(cause, ModuleNotFoundError):
                self.lacks |= missing & {str(cause.name).partition(".")[0]}
            causes += [one for one in (cause.__cause__, cause.__context__) if one and one not in causes]

    def is_in_course(self) -> bool:
        """Whether the course's code has asked for what is being done, other than by importing a library."""
        for frame in frames():
            if _is_the_courses(frame) or frame.f_code.co_filename.startswith("<frozen importlib"):
                return _is_the_courses(frame)
        return False

    def forget(self) -> None:
        """The next job imports the course's modules afresh, so that what it reads is all its own."""
        for name in self._own:
            sys.modules.pop(name, None)
        sys.path[:] = self._path
        reseed(*GENERATORS)
        if pyplot := sys.modules.get("matplotlib.pyplot"):
            pyplot.close("all")
        self.inputs, self.lacks, self._own = set(), set(), set()

    def notes(self) -> str:
        """A library stays imported, so each later job depends on it too."""
        for folder in sys.path:
            self.note("path", folder)
        packages = *(f"module:{n}" for n in self.further), *(f"metadata:{n}" for n in self._described)
        inputs = sorted({*self.inputs, *packages})
        return json.dumps({"inputs": inputs, "lacks": sorted(self.lacks), "spent": self._is_spent()})

    def _note_settings(self, module: ModuleType) -> None:
        self._settings += [(module, way, repr(way.get(module))) for way in LIBRARIES[module.__name__]]

    def _is_spent(self) -> bool:
        """Whether a job has changed files or settings, which `forget` cannot undo."""
        is_set = any(repr(way.get(module)) != first for module, way, first in self._settings)
        return is_set or self._has_written or self.moves > 0


watcher = Watcher()
