"""The browser's Python runs this first of all, to put off what a start can do without. The build only packs it."""

import gc
import sys
from collections.abc import Callable, Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any, cast

# Until the engine has started. Nothing that is imported by then is garbage.
gc.disable()


def _folder(path: str) -> Callable[[], object]:
    return lambda: import_module("pathlib").Path(path)


def _nothing() -> Callable[[], None]:
    return lambda: None


_DOCSTRINGS = "numpy._core._add_newdocs"
# A start imports these: for NumPy's help, colour themes, an event loop and installing packages. Each runs only when
# it is first used, other than for the names given here.
_PUT_OFF: dict[str, dict[str, Callable[[], object]]] = {
    _DOCSTRINGS: {},
    "_colorize": {},
    "asyncio": {},
    "pyodide.webloop": {"_initialize_event_loop": _nothing},
    "pyodide._package_loader": {
        "SITE_PACKAGES": _folder("/lib/python3.14/site-packages"),
        "DSO_DIR": _folder("/usr/lib"),
        "init_loaded_packages": _nothing,
    },
}


def _run_later(module: ModuleType, run: Callable[[ModuleType], None]) -> None:
    names, early = vars(module), _PUT_OFF[module.__name__]
    # Importing a part of a package asks for its path, which counts as a use.
    held = {"__path__": names.pop("__path__")} if "__path__" in names else {}

    def loaded() -> ModuleType:
        del names["__getattr__"], names["__dir__"]
        names.update(held)
        try:
            run(module)
        except BaseException:
            # It may import a module that is still to be downloaded, and then the job starts again.
            _run_later(module, run)
            raise
        # Whichever of the two is used first, asyncio gets Pyodide's event loop.
        if module.__name__ == "asyncio":
            dir(import_module("pyodide.webloop"))
        elif module.__name__ == "pyodide.webloop":
            module._initialize_event_loop()
        return module

    def look_up(name: str) -> object:
        if name in early:
            return early[name]()
        if name.startswith("__") and name not in ("__all__", *held):
            raise AttributeError(name)
        return getattr(loaded(), name)

    names.update(__getattr__=look_up, __dir__=lambda: dir(loaded()))


class _Importer:
    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> Any:
        # Both `help` and IPython import this.
        if name == "pydoc":
            dir(import_module(_DOCSTRINGS))
        spec: Any = PathFinder.find_spec(name, path) if name in _PUT_OFF else None
        if spec:
            spec.loader, spec.loader_state = self, spec.loader
        return spec

    def create_module(self, spec: object) -> None:
        return None

    def exec_module(self, module: Any) -> None:
        module.__loader__ = module.__spec__.loader = module.__spec__.loader_state
        _run_later(module, module.__loader__.exec_module)


class _LinearAlgebra:
    """Gives NumPy a stand-in for its compiled linear algebra, which is then not even downloaded until it is used."""

    NAME = "numpy.linalg._umath_linalg"

    def find_spec(self, name: str, path: object, target: object = None) -> Any:
        return ModuleSpec(name, cast(Any, self)) if name == self.NAME else None

    def create_module(self, spec: object) -> None:
        return None

    def exec_module(self, stand_in: ModuleType) -> None:
        sys.meta_path.remove(self)

        def look_up(name: str) -> object:
            if name.startswith("__"):
                raise AttributeError(name)
            if sys.modules.get(self.NAME) is stand_in:
                del sys.modules[self.NAME]
            return vars(stand_in).setdefault(name, getattr(import_module(self.NAME), name))

        vars(stand_in)["__getattr__"] = look_up


sys.meta_path[:0] = _Importer(), _LinearAlgebra()
