"""Listing folders by name, as the browser does. A disk has an order of its own."""

from __future__ import annotations

import glob
import os
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager
from typing import Any

_listdir, _scandir = os.listdir, os.scandir


class _Entries(Iterator[Any], AbstractContextManager["_Entries"]):
    def __init__(self, path: Any = None) -> None:
        with _scandir(path) as entries:
            self._left = iter(sorted(entries, key=lambda entry: entry.name))

    def __next__(self) -> Any:
        return next(self._left)

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._left = iter(())


def list_in_order() -> None:
    vars(os).update(listdir=lambda path=None: sorted(_listdir(path)), scandir=_Entries)
    if sys.version_info[:2] == (3, 13):
        # `Path.glob` has taken hold of the system's own.
        vars(glob)["_StringGlobber"].scandir = _Entries
    # `shutil` and `os.fwalk` look here for what takes a folder's descriptor.
    os.supports_fd.update([os.listdir, os.scandir] * (_scandir in os.supports_fd))
