"""Modules and files that the browser has not downloaded yet.

Python waits for the pack that has one. Where it cannot wait, the job ends, the worker fetches all that the
package may go on to need, and the job starts again.
"""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Container, Mapping, Sequence
from importlib.machinery import ModuleSpec, PathFinder
from traceback import walk_stack
from typing import Any

from explorable._jobs import host
from explorable._jobs.audits import on_audit
from explorable._jobs.stopping import pause
from explorable._jobs.waiting import can_wait

# The browser has its own NumPy, IPython and widgets, whatever a notebook would install.
BUILT_IN = ("numpy", "ipython", "ipywidgets", "ipympl", "jupyter", "pip")


class NotDownloaded(BaseException):
    """Not an ImportError: code that has a fallback for a missing module must not take it."""


class MissingModules:
    """A finder. For each package, `library` gives its `pieces` with their modules, and its `namespaces`.

    No piece works without the `first` packs of the packages that it `needs`. It requires those that it comes `with`.
    """

    def __init__(self, library: Mapping[str, Mapping[str, Any]]) -> None:
        self.library = library
        self.namespaces = {
            module: one["first"][0] for one in library.values() for module in one["namespaces"]
        }
        self.packs = self.namespaces | {
            module: pack
            for one in library.values()
            for pack, modules in one["pieces"].items()
            for module in modules
        }
        self.wanted: list[str] = []
        # Whether a package's import was cut short. Its compiled modules may refuse to start a second time.
        self.is_spoilt = False
        sys.meta_path.insert(sys.meta_path.index(PathFinder), self)
        if host.reader:
            on_audit("open", self._opening)
            on_audit("sqlite3.connect", self._opening)

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: object = None
    ) -> ModuleSpec | None:
        if name not in self.packs:
            return None
        # A package's folder may be there for its data alone.
        if (spec := PathFinder.find_spec(name, path)) and (spec.origin or name in self.namespaces):
            return spec
        self._fetch(self.packs[name])
        return None

    def _opening(self, path: Any, _: object = None, flags: int = 0) -> None:
        replaces = isinstance(path, int) or flags & os.O_TRUNC
        if not replaces and (pack := host.files.lacking(os.fsdecode(path))):
            self._fetch(pack)

    def _fetch(self, pack: str) -> None:
        owners = [one for one in self.library.values() if pack in one["pieces"]]
        if not can_wait():
            wholes = [self.library[name] for one in owners for name in one["with"]]
            self.wanted += [pack, *(other for one in wholes for other in (*one["first"], *one["pieces"]))]
            running = (frame.f_code for frame, _ in walk_stack(sys._getframe()))
            self.is_spoilt |= any(
                c.co_name == "<module>" and "/site-packages/" in c.co_filename for c in running
            )
            raise NotDownloaded(pack)
        needs = [self.library[name] for one in owners if one["pieces"][pack] for name in one["needs"]]
        host.reader.fetch(*(first for one in needs for first in one["first"]), pack)
        # Its arrival ends a wait, but may come while Python is looking for a stop.
        while host.reader.fetching:
            pause(0.1)

    def has_package(self, name: str) -> bool:
        """By its name on PyPI."""
        name = name.lower().replace("-", "_").replace(".", "_")
        return (
            name in BUILT_IN
            or f"package_{name}" in self.library
            or any(name in modules for modules in self.library.get("shell", {}).get("pieces", {}).values())
        )

    def take_wanted(self) -> list[str]:
        """The packs that jobs have asked for since the last call."""
        wanted, self.wanted = self.wanted, []
        # A package whose import was cut short has gone, and must find none of its modules half set up.
        for name in sorted(sys.modules) if wanted else ():
            if name in self.packs and "." in name and name.rpartition(".")[0] not in sys.modules:
                del sys.modules[name]
        return wanted

    def arrived(self, pack: str) -> None:
        self.packs = {module: name for module, name in self.packs.items() if name != pack}
        # The folders have new files. `importlib.invalidate_caches` would itself import a missing module.
        sys.path_importer_cache.clear()


class ImportSigns:
    """Says that a package is still being imported, which starts a job's time afresh. Each module counts once.

    As the first finder on `sys.meta_path`, it does so for `modules`.
    """

    def __init__(self, send: Callable[[], object], modules: Container[str] = ()) -> None:
        self.send, self.modules = send, modules
        self.told: set[str] = set()

    def tell(self, name: str) -> None:
        if name not in self.told:
            self.told.add(name)
            self.send()

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        if name in self.modules:
            self.tell(name)
