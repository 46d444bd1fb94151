"""Going back and forth among the states that a page's cells have left, so that no run sees a later one's work.

Before code runs, whatever it can reach is saved. Where that cannot be put back, as with a generator or an open
file, going back means running the cells above once more, unseen.
"""

from __future__ import annotations

import ast
import gc
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from explorable._jobs import host
from explorable._jobs.cells import outputs
from explorable._jobs.cells import widget_models as models
from explorable._jobs.cells.settings import SETTINGS, shared_generators, watch_settings
from explorable._jobs.cells.shell import Shell
from explorable._jobs.cells.snapshots import ITEMS, MAX_BYTES, Snapshot, names_read
from explorable._jobs.library_settings import Way

# Its number and its last values, which IPython keeps besides the names.
_COUNT = Way(
    lambda shell: shell.execution_count, lambda shell, count: setattr(shell, "execution_count", count)
)
_LAST = Way(
    lambda hook: {name: getattr(hook, name) for name in ("_", "__", "___")},
    lambda hook, was: vars(hook).update(was),
)

# A run's number, and how many of its stretches are done.
Place = tuple[int, int]


@dataclass(eq=False)
class _Stretch:
    """A run, or its part from one mark to the next. `files` numbers its changes to those."""

    before: Snapshot | None
    is_whole: bool
    files: int
    after: Snapshot | None = None


@dataclass(eq=False)
class _Run:
    """Of one `cell`. `start` does it."""

    cell: str
    source: str
    start: Callable[[], object]
    stretches: list[_Stretch] = field(default_factory=list)
    # What has been done since, by the reader's hand.
    amendments: dict[int, Callable[[], object]] = field(default_factory=dict)


class History:
    def __init__(self, shell: Shell) -> None:
        self.shell, self._runs = shell, list[_Run]()
        # Those that are done, and those that have been undone and can be done again, the next one last.
        self._done: list[_Stretch] = []
        self._undone: list[_Stretch] = []
        self._running: _Run | None = None
        self._amended: _Stretch | None = None
        # Whether something has stayed that should have been undone.
        self._is_spoilt = False
        watch_settings()
        self._empty = self._snapshot(set())

    def after(self, cell: str | None) -> Place:
        """The place after a cell's last run. "" is the start of the page, and None is after all the runs."""
        numbers = [number for number, run in enumerate(self._runs, 1) if cell in (run.cell, None)]
        return max(numbers, default=0), 0

    @property
    def last_files(self) -> list[int]:
        """The numbers of the last run's changes to files."""
        return [stretch.files for stretch in self._runs[-1].stretches]

    def run(self, place: Place, cell: str, source: str, start: Callable[[], object]) -> None:
        """What lay after this place is lost."""
        self.go_to(place, keep=False)
        self._runs[place[0] :] = [_Run(cell, source, start)]
        self._start(self._runs[-1])

    def amend(self, place: Place, key: int, act: Callable[[], object]) -> None:
        """Add what a widget does to the run that ends here. What lay after is lost.

        If that run is done again, so is the last `act` that was given with each `key`.
        """
        self.go_to(place, keep=False)
        del self._runs[place[0] :]
        self._runs[-1].amendments.pop(key, None)
        self._act(self._runs[-1], act)
        self._runs[-1].amendments[key] = act

    def mark(self, *roots: object) -> Place | None:
        """The place that a cell's run has got to, if one is running. What follows may use the `roots` too."""
        if not (run := self._running):
            return None
        run.stretches.append(self._open(self._snapshot(self._names(run.source, is_under_way=True), roots)))
        return self._runs.index(run), len(run.stretches) - 1

    @contextmanager
    def visiting(self, source: str, *roots: object, also: Iterable[str] = ()) -> Iterator[Snapshot | None]:
        """For code that is to leave nothing behind. It may `also` use these names. Gives the state before."""
        stretch = self._open(self._snapshot({*self._names(source), *also}, roots))
        try:
            yield stretch.before
        finally:
            host.files.end()
            self._is_spoilt = not stretch.before
            if stretch.before:
                self._undo(keep=False)

    def go_to(self, place: Place, keep: bool = True) -> None:
        """Unless it is to `keep` them, the later states are lost."""
        if self._is_spoilt or not all(stretch.before for stretch in self._done[self._count(place) :]):
            self._start_afresh()
        while self._undone and len(self._done) < self._count(place):
            self._done.append(stretch := self._undone.pop())
            host.files.redo(stretch.files)
            assert stretch.after
            stretch.after.restore()
            stretch.after = None
        for run in (run for run in self._runs[: place[0] + bool(place[1])] if not run.stretches):
            with outputs.collecting():
                self._start(run)
        while len(self._done) > self._count(place) and self._done[-1].before:
            self._undo(keep)
        if self._is_spoilt:
            # Something has refused its old state. The end of a run can be reached with nothing undone.
            self.go_to((place[0] + bool(place[1]), 0), keep)
        while self._undone and not keep:
            host.files.forget(self._undone.pop().files)

    def _count(self, place: Place) -> int:
        """Of the stretches before it. Within a run, there is no way back past one that cannot be undone."""
        number, part = place
        own = self._runs[number].stretches if part else []
        part = max([min(part, len(own)), *(index for index, one in enumerate(own, 1) if not one.is_whole)])
        return sum(len(run.stretches) for run in self._runs[:number]) + part

    def _start(self, run: _Run) -> None:
        # A build runs the cells in order, so it needs no way back to the start of one.
        self._running = run
        run.stretches = [self._open(self._snapshot(self._names(run.source)) if host.show else None)]
        try:
            run.start()
        except BaseException:
            self._is_spoilt = True
            raise
        finally:
            self._running = None
            host.files.end()
        for act in run.amendments.values():
            self._act(run, act)

    def _act(self, run: _Run, act: Callable[[], object]) -> None:
        """Acts in a row are undone together, so only the first saves anything."""
        if self._done[-1] is self._amended:
            self._done.append(_Stretch(Snapshot(), True, host.files.begin()))
        else:
            self._open(self._snapshot(set(), models.widgets.values()))
        self._amended = self._done[-1]
        run.stretches.append(self._amended)
        try:
            act()
        finally:
            host.files.end()

    def _names(self, source: str, is_under_way: bool = False) -> set[str]:
        """Those through which it may change something."""
        with suppress(SyntaxError, ValueError):
            tree = ast.parse(code := self.shell.input_transformer_manager.transform_cell(source))
            names = names_read(tree, surely_bound=not is_under_way)
            # A magic has its code as text, or in a file that it runs.
            is_magic = code != source.rstrip("\n") + "\n" and "get_ipython" in names
            return (
                (names | {*re.findall(r"\w+", code)}) - {"get_ipython" * ("%run" not in source)}
                if is_magic
                else names
            )
        return set()

    def _snapshot(self, names: set[str], roots: Iterable[object] = ()) -> Snapshot:
        shell: Any = self.shell
        record = shell.history_manager
        own = (
            shell.user_ns,
            shell.user_ns_hidden,
            record.output_hist,
            record.input_hist_parsed,
            record.input_hist_raw,
            *(models.comms, models.widgets, models.counts),
        )
        snapshot = Snapshot(
            [*((one, ITEMS) for one in own), (shell, _COUNT), (shell.displayhook, _LAST), (None, SETTINGS)]
        )
        streams = *outputs.STREAMS, sys.__stdout__, sys.__stderr__
        snapshot.add(shell.user_ns, names, roots, passed=(self, shell, *streams, *shared_generators()))
        return snapshot

    def _open(self, snapshot: Snapshot | None) -> _Stretch:
        is_whole = bool(snapshot and snapshot.is_whole)
        self._done.append(stretch := _Stretch(snapshot, is_whole, host.files.begin()))
        # The oldest states are given up first.
        room = MAX_BYTES if is_whole else -1
        for earlier in reversed(self._done):
            room -= earlier.before.size if earlier.before else MAX_BYTES
            earlier.before = earlier.before if room > 0 else None
        return stretch

    def _undo(self, keep: bool) -> None:
        stretch = self._done.pop()
        host.files.undo(stretch.files)
        try:
            stretch.after = stretch.before.again() if stretch.before and keep else None
            if stretch.before:
                stretch.before.restore()
        except Exception:
            self._is_spoilt = True
        if keep:
            self._undone.append(stretch)
        else:
            host.files.forget(stretch.files)

    def _start_afresh(self) -> None:
        while self._undone:
            host.files.forget(self._undone.pop().files)
        for run in self._runs:
            run.stretches = []
        for stretch in self._done:
            stretch.before = None
        # An open file writes what it still holds as it ends, which must come before its changes are undone.
        self.shell.user_ns.clear()
        with outputs.collecting():
            gc.collect()
        while self._done:
            self._undo(keep=False)
        self._empty.restore()
        self._is_spoilt = False


@cache
def history_of(shell: Shell) -> History:
    return History(shell)
