"""Work on all cores."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import chain
from typing import TypeVar

from mkdocs_explorable.blocks.block import Block
from mkdocs_explorable.support.problems import Mistake, Problem

# Each thread has its own Pyodide, which takes a second to start and a few hundred megabytes.
MOST_THREADS = 8

Item = TypeVar("Item")
Key = TypeVar("Key")
Found = TypeVar("Found")


def threads() -> int:
    return min(os.cpu_count() or 1, MOST_THREADS)


def on_all_cores(work: Callable[[Item], Iterable[tuple[Key, Found]]], items: list[Item]) -> dict[Key, Found]:
    """All that `work` yields, in the order of `items`."""
    pool = ThreadPoolExecutor(threads())
    try:
        return dict(chain.from_iterable(pool.map(lambda item: list(work(item)), items)))
    finally:
        # An interrupted build does not wait: its processes are ended, and the threads with them.
        pool.shutdown(wait=False, cancel_futures=True)


@contextmanager
def reporting(block: Block, problems: list[Problem]) -> Iterator[None]:
    """One block's mistake stops no other's work."""
    try:
        yield
    except Mistake as mistake:
        problems.append(block.problem(mistake))
