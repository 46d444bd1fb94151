"""Giving the standard library and NumPy their docstrings back. The browser gets them when a cell asks for help."""

from __future__ import annotations

import json
import re
import sys
from contextlib import suppress
from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

from explorable._jobs.import_hooks import on_import
from explorable._jobs.stopping import stoppable

# Its folder has a file for each module, which gives the docstrings by their owners' dotted names.
PACKAGE = "explorable_docstrings"
_ASKS = re.compile(r"\b(help|__doc__|getdoc|pinfo2?|pdoc|pydoc|doctest|np\.info)\b")


def restore_for(code: str) -> None:
    if sys.platform == "emscripten" and _ASKS.search(code):
        with stoppable():
            _restore()


@cache
def _restore() -> None:
    files = {file.stem: file for file in Path(import_module(PACKAGE).__path__[0]).glob("*.json")}

    def fill(module: ModuleType) -> None:
        file = files.get(module.__name__)
        for name, text in json.loads(file.read_bytes() if file else "{}").items():
            with suppress(AttributeError, KeyError, TypeError):
                owner: Any = module
                for part in filter(None, name.split(".")):
                    owner = vars(owner)[part]
                owner = getattr(owner, "__func__", owner)
                owner.__doc__ = owner.__doc__ or text

    on_import(lambda name: name in files, fill)
