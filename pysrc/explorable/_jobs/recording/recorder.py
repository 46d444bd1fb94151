"""Choosing the settings to record, within a budget of bytes and a count of scenes. The clock has no say."""

from __future__ import annotations

import math
import sys
from collections.abc import Iterable, Iterator
from itertools import product

from explorable._jobs import host
from explorable._jobs.recording.steps import Track, tracks
from explorable._jobs.recording.table import Table
from explorable.arguments import Data
from explorable.demos import Demo, demo_of, find

# Scenes that it may draw for each kB of the budget: for more values along the controls, and for all the settings.
SCENES, SCENES_FOR_ALL = 0.5, 3
# What a scene counts for, and what one with a picture does, which matplotlib takes far longer to draw.
_PLAIN, _PICTURE = 3 if sys.platform == "emscripten" else 1, 8
# How many values each control gets, in rounds. The first draws as many scenes as it needs.
_COUNTS = (3, 5, 9, 17, 33, 65, 129, 257)
# No setting costs less than this.
_LEAST_BYTES = 8


def _weight(scene: Data) -> int:
    outputs = (output for panel in scene.get("panels", ()) for output in panel.get("outputs", ()))
    return _PICTURE if any(output["type"] == "image" for output in outputs) else _PLAIN


class _Recorder:
    def __init__(self, found: Demo, start: Data, budget: int) -> None:
        self.found, self.start, self.budget = found, start, budget
        self.tracks = list(tracks(found.specs(), start))
        self.table = Table()
        self.known: dict[str, list[Data]] = {}

    @property
    def count(self) -> int | None:
        """Of all its settings, unless they cannot be counted."""
        is_complete = all(track.complete for track in self.tracks)
        return math.prod(len(track.values) for track in self.tracks) if is_complete else None

    def scenes(self, setting: Data) -> list[Data]:
        """None if it fails there. The check against Pyodide tells of that."""
        if repr(setting) in self.known:
            return self.known[repr(setting)]
        try:
            return list(self._watched(setting))
        except Exception as error:
            # It may be for lack of a package.
            host.failed(error)
            return []

    def learn(self, setting: Data) -> list[Data]:
        """Its scenes, which are not drawn again."""
        return self.known.setdefault(repr(setting), self.scenes(setting))

    def _watched(self, setting: Data) -> Iterator[Data]:
        for scene in self.found.drawn(setting):
            host.progress()
            yield scene

    def add(self, settings: Iterable[Data]) -> bool:
        """Gives whether they have all fitted."""
        for setting in (setting for setting in settings if setting not in self.table):
            for scene in self.scenes(setting)[-1:]:
                self.table.add(setting, scene)
            if len(self.table) % 16 == 0 and self.table.size > self.budget:
                return False
        return self.table.size <= self.budget

    def along(self, track: Track, count: int) -> list[Data]:
        """A control's options are all recorded at once, as far as they can be."""
        values = track.spaced(count if track.ordered or not track.complete else max(count, _COUNTS[3]))
        return [setting for value in values if (setting := track.set(self.start, value)) not in self.table]

    def everything(self) -> Iterator[Data]:
        for values in product(*(track.values for track in self.tracks)):
            setting = self.start
            for track, value in zip(self.tracks, values, strict=True):
                setting = track.set(setting, value)
            yield setting

    def within(self, more: int, scenes: float) -> bool:
        """A demo that yields scenes as it goes is a slow one, and each of those counts."""
        each = sum(map(_weight, self.learn(self.start)))
        return not more or (len(self.table) + more) * each <= scenes * self.budget / 1000

    def record(self, whole: bool) -> bool:
        """Gives whether it has every setting. If it must be `whole`, only its bytes count."""
        self.learn(self.start)
        if self.add([self.start]):
            self.table.keep()
        else:
            return False
        first, costs = self.table.size, dict.fromkeys(range(len(self.tracks)), 0.0)
        for count in _COUNTS:
            for index, track in enumerate(self.tracks):
                settings, before = self.along(track, count), self.table.size
                allowed = whole or count == _COUNTS[0] or self.within(len(settings), SCENES)
                if settings and allowed and before + costs[index] * len(settings) <= self.budget:
                    if not self.add(settings):
                        return False
                    self.table.keep()
                    costs[index] = (self.table.size - before) / len(settings)
        # The settings along one control show what each further one costs, at the most.
        each = max(_LEAST_BYTES, (self.table.size - first) / max(1, len(self.table) - 1) / 2)
        if self.count is None or self.count * each > self.budget:
            return False
        if not (whole or self.within(self.count - len(self.table), SCENES_FOR_ALL)):
            return False
        if not self.add(self.everything()):
            return False
        self.table.keep()
        return all(setting in self.table for setting in self.everything())


def recording_of(found: Demo, start: Data, budget: int, whole: bool, first: Data | None = None) -> Data:
    """For a demo that has just given its `first` scene."""
    recorder = _Recorder(found, start, budget)
    recorder.known = {repr(start): [first]} if first else {}
    return _result(recorder, whole)


def _result(recorder: _Recorder, whole: bool) -> Data:
    is_whole = recorder.record(whole)
    text, each = recorder.table.text(), recorder.table.size / max(1, len(recorder.table))
    return {"text": "" if text == "[]" else text, "whole": is_whole, "count": recorder.count, "each": each}


def record(demo: str, values: Data, budget: int, whole: bool, samples: list[Data]) -> Iterator[Data]:
    """Yields the `scenes` at each of the `samples`, for a check, and then the recording."""
    recorder = _Recorder(demo_of(find(demo)), values, budget)
    for setting in samples:
        yield {"scenes": recorder.learn(setting)}
    yield _result(recorder, whole)
