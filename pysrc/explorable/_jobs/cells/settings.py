"""What a cell can change without naming it: the settings and the random generators of Python and its libraries."""

from __future__ import annotations

import os
import pickle
import sys
from collections.abc import Callable
from typing import Any

from explorable._jobs import host
from explorable._jobs.cells import turtles
from explorable._jobs.cells.snapshots import ITEMS, is_own
from explorable._jobs.generators import GENERATORS, reseed
from explorable._jobs.import_hooks import on_import
from explorable._jobs.library_settings import LIBRARIES, Way


def _put_modules(system: Any, before: dict[str, Any]) -> None:
    for name in _own_modules(system).keys() - before.keys():
        del system.modules[name]
    system.modules.update(before)
    # A cell may have written a module, which is now gone or back.
    for folder in [
        name for name in system.path_importer_cache if name.startswith((host.docs, host.course[:-1]))
    ]:
        del system.path_importer_cache[folder]


# All the modules when they were last looked through, which takes longer than most cells, and the course's among them.
_sorted: list[dict[str, Any]] = [{}, {}]


def _own_modules(system: Any) -> dict[str, Any]:
    if _sorted[0] != system.modules:
        modules = dict(system.modules)
        _sorted[:] = (
            modules,
            {name: one for name, one in modules.items() if is_own(getattr(one, "__dict__", {}))},
        )
    return _sorted[1]


def _items(of: Callable[[Any], Any]) -> Way:
    return Way(lambda module: ITEMS.get(of(module)), lambda module, items: ITEMS.put(of(module), items))


def _put_environment(_: object, before: dict[str, str]) -> None:
    if before != os.environ:
        os.environ.clear()
        os.environ.update(before)


def _put_filters(warnings: Any, before: list[Any]) -> None:
    # This also has a warning given again that a run has given before.
    warnings.resetwarnings()
    warnings.filters[:] = before


# By the modules that hold them.
_SETTINGS = [
    ("sys", Way(_own_modules, _put_modules)),
    ("sys", _items(lambda system: system.path)),
    (
        "sys",
        Way(lambda system: system.getrecursionlimit(), lambda system, limit: system.setrecursionlimit(limit)),
    ),
    ("os", Way(lambda _: os.getcwd(), lambda _, folder: os.chdir(folder))),  # noqa: PTH109
    ("os", Way(lambda _: dict(os.environ), _put_environment)),
    ("warnings", Way(lambda warnings: list(warnings.filters), _put_filters)),
    ("logging", _items(lambda logging: logging.root.handlers)),
    ("logging", Way(lambda logging: logging.root.level, lambda logging, level: logging.root.setLevel(level))),
    (turtles.MODULE, turtles.SHEET),
    *((name, way) for name, ways in LIBRARIES.items() for way in ways),
]

# Each as it was before any cell could change it.
_first: dict[object, Any] = {}


def _generator(name: str) -> bytes:
    return pickle.dumps(getattr(sys.modules[name], GENERATORS[name][0])())


def shared_generators() -> list[object]:
    """The objects behind `random.random` and its like, whose states are among the settings."""
    return [
        getattr(sys.modules[name], getter).__self__
        for name, (getter, _) in GENERATORS.items()
        if name in _first
    ]


def _note_first(module: Any) -> None:
    _first.update({way: way.get(module) for name, way in _SETTINGS if name == module.__name__})
    if module.__name__ in GENERATORS:
        _first[module.__name__] = _generator(module.__name__)


def watch_settings() -> None:
    names = {*GENERATORS, *(name for name, _ in _SETTINGS)}
    on_import(lambda name: name in names, _note_first)


def _get(_: object) -> dict[object, Any]:
    found: dict[object, Any] = {way: way.get(sys.modules[name]) for name, way in _SETTINGS if way in _first}
    states = {name: _generator(name) for name in GENERATORS if name in _first}
    return found | {name: state for name, state in states.items() if state != _first[name]}


def _put(_: object, before: dict[object, Any]) -> None:
    for name, way in (setting for setting in _SETTINGS if setting[1] in _first):
        way.put(sys.modules[name], before.get(way, _first[way]))
    for name, (_, setter) in (item for item in GENERATORS.items() if item[0] in _first):
        if name in before:
            getattr(sys.modules[name], setter)(pickle.loads(before[name]))
        else:
            # No cell had seeded or used it, so its numbers are new each time.
            reseed(name)
            _first[name] = _generator(name)


SETTINGS = Way(_get, _put)
