"""A page's cells, as one job."""

from __future__ import annotations

import sys
from collections.abc import Iterator

from explorable._jobs import host
from explorable._jobs.build import watching
from explorable._jobs.build.widgets import Changes
from explorable._jobs.cells.gluing import take_glued
from explorable._jobs.cells.history import history_of
from explorable._jobs.cells.outputs import take_updates
from explorable._jobs.cells.readers_files import written
from explorable._jobs.cells.shell import shell_in
from explorable._jobs.refusals import refuse_network
from explorable.arguments import Data
from explorable.demos import find


def _surroundings() -> object:
    """What an import may depend on, besides files."""
    barred = [name for name, module in sys.modules.items() if module is None]
    return watching.watcher.moves, [*sys.path], barred


def in_turn(requests: list[Data], network: bool) -> Iterator[object]:
    """The last result of each of these jobs, with any `updates` that it made to earlier outputs.

    A cell `sets_up` if it changes what a later import may depend on.
    """
    if not network:
        refuse_network()
    widgets = Changes()
    for request in requests:
        arguments, last = dict(request), None
        history = history_of(shell_in(request["folder"])) if "cell" in request else None
        before = _surroundings()
        for last in find(arguments.pop("job"))(**arguments):  # noqa: B007
            host.progress()
        if last and "cell" in request:
            last["widgets"] = widgets.after(request["cell"], request["source"])
            if history and (_surroundings() != before or written(history, request["folder"])):
                last["sets_up"] = True
            last |= {"glued": glued} if (glued := take_glued()) else {}
        updates = take_updates()
        yield {**last, "updates": updates} if updates and last else last
