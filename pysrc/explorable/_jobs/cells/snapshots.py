"""The state of some objects, to be put back in place. They stay the same objects, for whatever holds them."""

from __future__ import annotations

import ast
import copy
import gc
import io
import sys
from collections import OrderedDict, deque
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cache
from struct import calcsize
from types import CellType, CodeType, FrameType, FunctionType, ModuleType, TracebackType
from typing import Any, cast

import numpy as np

from explorable._jobs import host
from explorable._jobs.library_settings import Way

# For all the snapshots of a page together.
MAX_BYTES = 400_000_000

_VALUES = {type(None), bool, int, float, complex, str, bytes, range, CodeType, FrameType, TracebackType}
# Compiled types of these modules hold nothing that a cell would miss, unless they are iterators.
_STATELESS = ("builtins", "types", "re", "weakref", "_thread", "_abc", "typing", "numpy")
# What these libraries' own objects hide is only counters and caches.
_TRUSTED = ("matplotlib", "mpl_toolkits", "logging", "pandas")
# Code with one of these names can reach any other.
ANY_NAME = {"globals", "locals", "vars", "eval", "exec", "get_ipython", "__main__"}


def _put_items(owner: Any, items: Any) -> None:
    base: Any = next(
        one for one in (OrderedDict, dict, set, list, deque, bytearray) if isinstance(owner, one)
    )
    base.clear(owner)
    (base.update if isinstance(owner, dict | set) else base.extend)(owner, items)


def _put_attributes(owner: Any, before: dict[str, Any]) -> None:
    for name in vars(owner).keys() - before.keys():
        delattr(owner, name)
    for name in (name for name, value in before.items() if vars(owner).get(name, before) is not value):
        setattr(owner, name, before[name])


def _put_array(array: Any, before: Any) -> None:
    if array.shape != before.shape:
        array.resize(before.shape, refcheck=False)
    array.flags.writeable = True
    np.copyto(np.asarray(array), before)


def _get_slots(owner: Any) -> dict[Any, Any]:
    found = {}
    for slot in _slots(cast(Any, type(owner))):
        with suppress(AttributeError, ValueError):
            found[slot] = slot.__get__(owner)
    return found


def _put_slots(owner: Any, before: dict[Any, Any]) -> None:
    for slot in _slots(cast(Any, type(owner))):
        with suppress(AttributeError):
            slot.__set__(owner, before[slot]) if slot in before else slot.__delete__(owner)


def _get_frame(frame: Any) -> Any:
    """Since its version 3, pandas copies a column only when one of two frames changes it."""
    return frame.copy(deep=sys.modules["pandas"].__version__ < "3"), dict(vars(frame))


def _put_frame(frame: Any, before: Any) -> None:
    _put_items(vars(frame), before[1] | {"_mgr": _get_frame(before[0])[0]._mgr})


def _get_state(owner: Any) -> Any:
    return copy.deepcopy(owner.__reduce_ex__(4)[2:3])


ITEMS = Way(lambda owner: dict(owner.items()) if isinstance(owner, dict) else list(owner), _put_items)
_ATTRIBUTES = Way(lambda owner: dict(vars(owner)), _put_attributes)
# A library's module keeps what it has gained, such as the parts that have been imported since.
_PUBLIC = Way(
    lambda module: {
        name: value for name, value in vars(module).items() if name[:1] != "_" and module is not sys
    },
    lambda module, before: vars(module).update(before),
)
_ARRAY, _SLOTS, _FRAME = Way(np.array, _put_array), Way(_get_slots, _put_slots), Way(_get_frame, _put_frame)
_SLICE = Way(copy.copy, lambda owner, before: owner.__setitem__(slice(None), before))
_STATE = Way(
    _get_state, lambda owner, state: [owner.__setstate__(copy.deepcopy(s)) for s in state if s is not None]
)
_CACHE = Way(
    lambda cached: cached.cache_info(), lambda cached, was: cached.cache_info() == was or cached.cache_clear()
)


@cache
def _slots(kind: Any) -> list[Any]:
    if kind is CellType:
        return [vars(kind)["cell_contents"]]
    declaring = (base for base in kind.__mro__ if "__slots__" in vars(base))
    return [
        item
        for base in declaring
        for item in vars(base).values()
        if type(item).__name__ == "member_descriptor"
    ]


def _is_compiled(kind: type) -> bool:
    """Whether its objects hold more than attributes."""
    pointers = len(_slots(kind)) + bool(kind.__dictoffset__ > 0) + bool(kind.__weakrefoffset__ > 0)
    return kind.__basicsize__ > object.__basicsize__ + pointers * calcsize("P")


def is_own(scope: Mapping[str, Any]) -> bool:
    """Whether these are the names of one of the course's modules, or the cells' own."""
    return scope.get("__name__") == "__main__" or str(scope.get("__file__")).startswith(
        (host.docs, host.course)
    )


def _is_own_class(kind: type) -> bool:
    return is_own(getattr(sys.modules.get(kind.__module__), "__dict__", {}))


def names_in(code: CodeType) -> set[str]:
    return {*code.co_names}.union(
        *(names_in(inner) for inner in code.co_consts if isinstance(inner, CodeType))
    )


def _in_order(statements: list[ast.stmt]) -> Iterator[tuple[ast.AST, list[ast.expr]]]:
    """The pieces that surely run, one after another, each with what it then binds."""
    for statement in statements:
        if isinstance(statement, ast.With):
            yield from (
                (item, [item.optional_vars] if item.optional_vars else []) for item in statement.items
            )
            yield from _in_order(statement.body)
        else:
            yield statement, statement.targets if isinstance(statement, ast.Assign) else []


def names_read(tree: ast.Module, surely_bound: bool) -> set[str]:
    """Those whose values it may use. One that it has `surely_bound` by then can be left out."""
    read, bound = set[str](), set[str]()
    for piece, targets in _in_order(tree.body):
        stored = {one for target in targets for one in getattr(target, "elts", [target])}
        read |= {
            node.id for node in ast.walk(piece) if isinstance(node, ast.Name) and node not in stored
        } - bound
        bound |= {one.id for one in stored if isinstance(one, ast.Name) and surely_bound}
    return read


class Snapshot:
    """Of all that can be reached from some `names`. It `is_whole` unless some of that cannot be put back."""

    def __init__(self, saved: Iterable[tuple[Any, Way]] = ()) -> None:
        self.saved = [(owner, way, way.get(owner)) for owner, way in saved]
        self.is_whole, self.size = True, 0

    def again(self) -> Snapshot:
        """Of the same objects, as they are now."""
        return Snapshot((owner, way) for owner, way, _ in self.saved)

    def restore(self) -> None:
        for owner, way, state in self.saved:
            way.put(owner, state)

    def add(
        self, scope: dict[str, Any], names: set[str], roots: Iterable[object], passed: Iterable[object]
    ) -> None:
        """With the `roots` too, and nothing that is reached through what is to be `passed` over."""
        seen = {id(one) for one in (scope, *passed)} | {id(owner) for owner, _, _ in self.saved}
        try:
            self._walk([(value, False) for value in (*self._named(scope, names), *roots)], seen)
        except Exception:
            # It is too large, or an object's own code objects to being looked at.
            self.is_whole = False

    def _walk(self, waiting: list[tuple[Any, bool]], seen: set[int]) -> None:
        while waiting and self.is_whole:
            value, is_trusted = waiting.pop()
            if id(value) not in seen:
                seen.add(id(value))
                is_trusted = is_trusted or str(type(value).__module__).startswith(_TRUSTED)
                inner = self._save(value, is_trusted, seen)
                # Most of a long list is plain numbers, and this passes them at the speed of compiled code.
                if not _VALUES.issuperset(map(type, inner)):
                    waiting += ((one, is_trusted) for one in inner if type(one) not in _VALUES)

    def _named(self, scope: dict[str, Any], names: set[str]) -> Iterator[object]:
        chosen = (
            (name for name in scope if not name.startswith("__"))
            if names & ANY_NAME
            else names & scope.keys()
        )
        for value in [scope[name] for name in chosen]:
            if isinstance(value, ModuleType) and not is_own(vars(value)):
                self._keep(value, _PUBLIC)
            elif type(value) not in _VALUES:
                yield value

    def _keep(self, owner: Any, way: Way) -> Any:
        self.size += owner.nbytes if way is _ARRAY else sys.getsizeof(owner) * (way is ITEMS)
        if self.size > MAX_BYTES:
            raise MemoryError
        self.saved.append((owner, way, state := way.get(owner)))
        return state

    def _save(self, value: Any, is_trusted: bool, seen: set[int]) -> list[Any]:
        """Gives what it holds."""
        kind: Any = type(value)
        if kind is FunctionType:
            if not is_own(value.__globals__):
                return [getattr(value, "__wrapped__", None)]
            if id(scope := value.__globals__) not in seen:
                seen.add(id(scope))
                self._keep(scope, ITEMS)
            named = self._named(scope, names_in(value.__code__))
            return [*named, value.__closure__, value.__defaults__, value.__kwdefaults__, vars(value)]
        if isinstance(value, ModuleType):
            return [*self._named(self._keep(vars(value), ITEMS), ANY_NAME)] if is_own(vars(value)) else []
        if isinstance(value, type):
            return (
                [*self._keep(value, _ATTRIBUTES).values(), *value.__bases__] if _is_own_class(value) else []
            )
        if (pandas := sys.modules.get("pandas")) and isinstance(value, pandas.DataFrame | pandas.Series):
            self._keep(value, _FRAME)
            return [value.attrs]
        inner: list[Any] = [kind]
        if isinstance(value, np.ndarray):
            if value.flags.writeable:
                self._keep(value, _ARRAY)
            inner += value.ravel().tolist() if value.dtype.kind == "O" else ()
        elif kind.__module__ == "array" and hasattr(value, "typecode"):
            self._keep(value, _SLICE)
        elif isinstance(value, dict | list | set | deque | bytearray):
            self._keep(value, ITEMS)
        elif kind.__hash__ not in (None, object.__hash__) and not _is_own_class(kind):
            # It is compared by its value, which therefore never changes. A bound method is one of these.
            return gc.get_referents(value) if isinstance(value, tuple | frozenset) or callable(value) else []
        elif hasattr(kind, "cache_info"):
            self._keep(value, _CACHE)
        elif (
            kind is not CellType
            and _is_compiled(kind)
            and (hasattr(kind, "close") or not callable(value))
            and not isinstance(value, tuple)
        ):
            self._save_compiled(value, is_trusted)
        # To keep an object alive would put off what it does as it ends.
        self.is_whole &= not isinstance(getattr(kind, "__del__", None), FunctionType) or is_trusted
        if _slots(kind):
            self._keep(value, _SLOTS)
        return [*inner, *([vars(value)] if kind.__dictoffset__ else ()), *gc.get_referents(value)]

    def _save_compiled(self, value: Any, is_trusted: bool) -> None:
        is_file, kind = isinstance(value, io.IOBase), type(value)
        is_iterator = hasattr(kind, "__next__") and not is_file
        if is_file and value.closed:
            return
        if hasattr(kind, "__setstate__") and not is_iterator and not is_trusted:
            with suppress(Exception):
                self._keep(value, _STATE)
                return
        is_plain = kind.__module__.partition(".")[0] in _STATELESS or isinstance(value, str | int | float)
        self.is_whole &= is_trusted or (is_plain and not is_iterator)
