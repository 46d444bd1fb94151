"""The first difference that a reader could see between a native scene and the browser's."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from explorable.arguments import Data
from explorable.marks.places import axis_of
from explorable.marks.scales import extent
from mkdocs_explorable.verification.picture_comparison import pictures_alike

Floats = NDArray[np.float64]

# As a share of an axis, this is under a pixel. It also serves for sizes and shades.
UNSEEN = 1e-3

_NEGATIVE_ZERO = re.compile(r"[-−](?=0(?:\.0+)?(?![\d.]))")


@dataclass(frozen=True)
class Difference:
    place: str
    native: Any
    browser: Any

    def worded(self, pattern: str) -> str:
        values = (f"{v:.12g}" if isinstance(v, float) else repr(v) for v in (self.native, self.browser))
        return pattern.format(self.place, *values)

    def __str__(self) -> str:
        return self.worded("{} is {} natively, but {} in the browser")


def first_difference(native: list[Data], browser: list[Data]) -> Difference | None:
    """Between two runs of a demo, scene by scene. The browser may skip early ones, whose work it has cached."""
    skipped = max(0, len(native) - len(browser))
    for number, (ours, theirs) in enumerate(zip(native[skipped:], browser, strict=False), start=1 + skipped):
        for found in _differences(ours, theirs, "", {}):
            place = f"in scene {number}, {found.place}" if len(native) > 1 else found.place
            return Difference(place, found.native, found.browser)
    return (
        Difference("the count of scenes", len(native), len(browser)) if len(native) < len(browser) else None
    )


def _shares(values: Floats, axis: Data) -> Floats:
    """Places along an axis, from 0 to 1 between its ends."""
    low, high = axis["domain"]
    if axis["log"]:
        values, low, high = np.log(np.where(values > 0, values, np.nan)), math.log(low), math.log(high)
    return (values / 2 - low / 2) / (high / 2 - low / 2)


def _moved(native: Floats, browser: Floats, axis: Data, mark: str) -> NDArray[np.bool_]:
    """Which of a mark's places differ on the screen."""
    shares = np.stack([_shares(native, axis), _shares(browser, axis)])
    inside = shares.clip(0, 1)
    beyond = shares - inside
    if mark in ("line", "band", "segments"):
        # A point off the chart shows only by where its stroke leaves, and not at all between two such points.
        inside += np.sign(beyond) * (1 - 1 / (1 + abs(beyond)))
        for away in () if mark == "segments" else ((beyond > 0).all(axis=0), (beyond < 0).all(axis=0)):
            padded = np.pad(away, [(0, 0)] * (away.ndim - 1) + [(1, 1)], mode="edge") if away.size else away
            inside[:, away & padded[..., :-2] & padded[..., 2:]] = 0
    return ~np.isclose(inside[0], inside[1], rtol=0, atol=UNSEEN, equal_nan=True)


def _unlike(native: Floats, browser: Floats, key: str, mark: Data, chart: Data) -> NDArray[np.bool_]:
    """Which items of one of a mark's arrays differ to the eye."""
    if along := mark["grows"] if key == "summary" else axis_of(mark, key):
        return _moved(native, browser, chart[along], mark["type"])
    if key == "tone":
        # One between two whole numbers is a blend, so a step from one to the next is a part of the scale.
        stops = len((mark["scale"] or mark)["colors"]) if native.size else 1
        apart = ~np.isclose(native, browser, rtol=0, atol=UNSEEN * stops, equal_nan=True)
        return apart & (mark.get("strength", 1) > UNSEEN)
    if mark["type"] == "contours":
        # Its lines follow the differences between its values, however large those are.
        low, high = extent(mark["values"])
        scale = max(high - low, 1e-9 * max(high, -low))
    elif key == "values":
        # They show as their tone and strength.
        return np.zeros(native.shape, bool)
    else:
        scale = 1 if key in ("strength", "channels") else np.nanmax(abs(native), initial=0)
    return ~np.isclose(native, browser, rtol=0, atol=UNSEEN * scale, equal_nan=True)


def _in_mark(native: Data, browser: Data, place: str, chart: Data) -> Iterator[Difference]:
    for key, ours in native.items():
        theirs = browser.get(key)
        if key == "scale" and ours and theirs:
            yield from _in_scale(ours, theirs, f"{place} color scale")
        elif not isinstance(ours, np.ndarray) or not isinstance(theirs, np.ndarray):
            yield from _differences(ours, theirs, f"{place} {key}", chart)
        elif ours.shape != theirs.shape:
            yield Difference(f"the shape of {place} {key}", ours.shape, theirs.shape)
        elif ours.tobytes() != theirs.tobytes():
            with np.errstate(all="ignore"):
                unlike = np.argwhere(_unlike(ours, theirs, key, native, chart))
            for where in map(tuple, unlike[:1]):
                yield Difference(f"{place} {key}[{where[-1]}]", float(ours[where]), float(theirs[where]))


def _in_axis(native: Data, browser: Data, place: str) -> Iterator[Difference]:
    def as_mark(axis: Data) -> Data:
        ticks = axis["ticks"] or ()
        places = np.array([*axis["domain"], *(at for at, _ in ticks)], dtype=float)
        return {**axis, "type": "segments", "x": places, "domain": None, "ticks": [text for _, text in ticks]}

    yield from _in_mark(as_mark(native), as_mark(browser), place, {"x": native})


def _in_scale(native: Data, browser: Data, place: str) -> Iterator[Difference]:
    def as_axis(scale: Data) -> Data:
        return {**scale, "log": False, "steps": None, "ticks": [(at, "") for at in scale["steps"] or ()]}

    yield from _in_axis(as_axis(native), as_axis(browser), place)


def _same_number(native: Data, browser: Data) -> bool:
    """Whether two readouts or cells show one number, which lies so near an edge that it rounds either way."""
    if native["value"] is None or browser["value"] is None:
        return False
    shown = max(
        len(re.sub(r"\D", "", cell["text"].partition("e")[0]).lstrip("0")) for cell in (native, browser)
    )
    return shown < 10 and math.isclose(native["value"], browser["value"], rel_tol=1e-12)


def _differences(native: Any, browser: Any, place: str, chart: Data) -> Iterator[Difference]:
    if isinstance(native, dict) and isinstance(browser, dict):
        if native.get("type") == browser.get("type") == "image":
            if not pictures_alike(native, browser):
                yield Difference(f"the figure {native['alt']!r}", "one picture", "another")
            return
        if "text" in native and "value" in native:
            if not _same_number(native, browser):
                yield from _differences(native["text"], browser.get("text"), place, chart)
            native = {key: item for key, item in native.items() if key not in ("text", "value")}
        chart = native if native.get("type") == "chart" else chart
        # Readouts say most to an author, and a fitted axis only follows from the marks.
        for key in sorted(native, key=lambda key: key not in ("readouts", "type", "marks")):
            ours, theirs = native[key], browser.get(key, ())
            inner = place if key in ("marks", "panels", "readouts") else f"{place} {key}".strip()
            if native is chart and key in ("x", "y"):
                yield from _in_axis(ours, theirs, f"{inner} axis")
            elif native is chart and key == "marks" and len(ours) == len(theirs):
                for index, (a, b) in enumerate(zip(ours, theirs, strict=True)):
                    yield from _in_mark(a, b, _named(a, index, place), chart)
            elif key == "marks":
                yield Difference(f"the count of marks in {place}", len(ours), len(theirs))
            else:
                yield from _differences(ours, theirs, inner, chart)
    elif isinstance(native, list) and isinstance(browser, list):
        for index, (a, b) in enumerate(zip(native, browser, strict=False)):
            yield from _differences(a, b, _named(a, index, place), chart)
        if len(native) != len(browser):
            yield Difference(f"the count of items in {place or 'the scene'}", len(native), len(browser))
    elif isinstance(native, float) and isinstance(browser, float):
        # A size in pixels, or an opacity.
        if not math.isclose(native, browser, rel_tol=UNSEEN, abs_tol=UNSEEN):
            yield Difference(place, native, browser)
    elif isinstance(native, str) and isinstance(browser, str):
        if native != browser and _NEGATIVE_ZERO.sub("", native) != _NEGATIVE_ZERO.sub("", browser):
            yield Difference(place, native, browser)
    elif type(native) is not type(browser) or native != browser:
        yield Difference(place, native, browser)


def _named(item: Any, index: int, place: str) -> str:
    """Such as `chart 1, line 2 'Error'` or `readout 'error'`."""
    if not isinstance(item, dict) or not {"type", "name"} & set(item):
        return f"{place}[{index}]"
    if "type" not in item:
        return f"{place}, column {item['name']!r}" if place else f"readout {item['name']!r}"
    label = item.get("label") or item.get("title")
    return f"{place}, " * bool(place) + f"{item['type']} {index + 1}" + f" {label!r}" * bool(label)
