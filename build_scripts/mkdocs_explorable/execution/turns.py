"""The order in which threads take a stage's blocks. It changes no result, only the time."""

from __future__ import annotations

import math
import os
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import TypeVar

from mkdocs_explorable.blocks.block import Block

# Each thread has its own Pyodide, which takes a second to start and a few hundred megabytes.
MOST_THREADS = 8

T = TypeVar("T")


def threads() -> int:
    """One for each core that this process may use, which in a container may be few of the machine's."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores, MOST_THREADS)


def by_page(blocks: Iterable[Block]) -> list[Iterator[Block]]:
    """A page's blocks take turns in one Python, as they do in the browser."""
    return [iter([*own]) for _, own in groupby(blocks, lambda block: block.page)]


def by_cost(blocks: Iterable[Block], cost: Callable[[Block], float]) -> list[Iterator[Block]]:
    """The longest pages go first, on as many cores as they deserve. Then all come round again, for any idle core."""
    pages = [sorted(own, key=cost)[::-1] for own in by_page(blocks)]
    queues = sorted(((sum(map(cost, own)), iter(own)) for own in pages), key=lambda one: -one[0])
    total = sum(one for one, _ in queues) or 1
    turns = [queue for one, queue in queues for _ in range(math.ceil(threads() * one / total))]
    return turns + [queue for _, queue in queues] * threads()


def by_preloads(preloads: Mapping[T, Sequence[str]]) -> list[Iterator[T]]:
    """Pages that open with the same package follow each other, so that two threads seldom make the same snapshot.

    The one with the most preloads leads, since it leaves snapshots for the others on its way.
    """
    alike = defaultdict[tuple[str, ...], list[T]](list)
    for page in sorted(preloads, key=lambda page: (-len(preloads[page]), preloads[page])):
        alike[tuple(preloads[page][:2])].append(page)
    return [*map(iter, alike.values())] * threads()
