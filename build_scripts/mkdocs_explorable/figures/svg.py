"""From matplotlib's SVG document to a few small elements that take their colours from the page."""

from __future__ import annotations

import io
import re
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

import numpy as np
from PIL import Image

from explorable.figure import data_address
from mkdocs_explorable.figures.png import png

if TYPE_CHECKING:
    from numpy.typing import NDArray

_NUMBER = re.compile(r"-?\d+(?:\.\d+)?(?:e[-+]?\d+)?")
_UNSAID = ("font", "stroke-linejoin", "stroke-dashoffset")
_LARGEST_PNG = 40_000
# A browser builds a tree of its own for each `<use>`, so that thousands hold up a page for seconds.
_MOST_USES, _SYMBOLS_IN_A_PATH = 1_500, 20


class Raster(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    pixels: NDArray[np.uint8]


@dataclass
class Extras:
    """What matplotlib cannot say: CSS colours, and the classes, masks and bitmaps of artists, by their ids."""

    colors: dict[str, str] = field(default_factory=dict)
    classes: dict[str, str] = field(default_factory=dict)
    masks: dict[str, Raster] = field(default_factory=dict)
    bitmaps: dict[str, Raster] = field(default_factory=dict)

    def stand_in(self, color: str) -> str:
        """What matplotlib is to paint with. It is never black, which matplotlib leaves unsaid."""
        return self.colors.setdefault(color, f"#{len(self.colors) + 1:06x}")


def _short(number: float | str) -> str:
    return f"{float(number):.1f}".removesuffix(".0")


def _outline(steps: str) -> str:
    """Path data to a tenth of a pixel, each point relative to the last, which compresses far better."""
    written, x, y, start, last = [], 0, 0, (0, 0), ""
    for command, rest in re.findall(r"([MLQCz])([^MLQCz]*)", steps):
        tenths = [round(10 * float(number)) for number in rest.split()]
        moves = " ".join([_short((n - (y if i % 2 else x)) / 10) for i, n in enumerate(tenths)])
        written.append((" " if command == last == "L" else command.lower()) + moves)
        x, y = tenths[-2:] or start
        start, last = (x, y) if command == "M" else start, command
    return "".join(written).replace(" -", "-")


def _style(style: str, colors: dict[str, str]) -> str:
    pairs = [rule.strip().split(": ", 1) for rule in style.split(";") if rule.strip()]
    kept = [f"{key}:{colors.get(value, value)}" for key, value in pairs if not key.startswith(_UNSAID)]
    if size := re.search(r"font[^;]*?([\d.]+px)", style):
        kept.append(f"font-size:{size[1]}")
    return ";".join(kept)


def _tidy(element: Element, ids: dict[str, str], colors: dict[str, str]) -> None:
    given, element.attrib = element.attrib, {}
    element.tail = None
    if element.tag != "text":
        element.text = None
    for key, value in given.items():
        if key == "d":
            element.set(key, _outline(value))
        elif key == "style":
            element.set(key, _style(value, colors))
        elif key in ("x", "y", "width", "height"):
            element.set(key, _short(value))
        elif key == "transform" and not value.startswith(("rotate(0 ", "rotate(-0 ")):
            element.set(key, _NUMBER.sub(lambda found: _short(found[0]), value))
        elif key == "clip-path":
            element.set(key, f"url(#{ids[value[5:-1]]})")
        elif key.endswith("href"):
            # With a plain `href`, Material's instant navigation would take it for a link, and throw.
            element.set("xlink:href", f"#{ids[value[1:]]}")
        elif key == "id" and value in ids:
            element.set(key, ids[value])


def _jpeg(pixels: NDArray[np.uint8]) -> bytes:
    file = io.BytesIO()
    Image.fromarray(pixels[..., :3]).save(file, "jpeg", optimize=True, quality=90, subsampling=0)
    return file.getvalue()


def _image(raster: Raster, source: str) -> dict[str, str]:
    place = {key: _short(getattr(raster, key)) for key in ("x", "y", "width", "height")}
    return {**place, "xlink:href": source, "preserveAspectRatio": "none"}


def _mask(name: str, mask: Raster) -> Element:
    element = Element("mask", id=name)
    white = np.dstack([np.full_like(mask.pixels, 255), mask.pixels])
    SubElement(element, "image", _image(mask, data_address("image/png", png(white))))
    return element


def _bitmap(element: Element, bitmap: Raster) -> None:
    """Turns the rectangle that holds its place into the picture. A photograph is far smaller as a JPEG."""
    source = data_address("image/png", png(bitmap.pixels))
    if len(source) > _LARGEST_PNG and bitmap.pixels[..., 3].min() == 255:
        source = min(source, data_address("image/jpeg", _jpeg(bitmap.pixels)), key=len)
    clip = {key: value for key, value in element.attrib.items() if key == "clip-path"}
    element.tag, element.attrib = "image", _image(bitmap, source) | clip


def _as_paths(group: Element, outline: str) -> None:
    """Neighbours go in different paths, so that faint symbols still darken where they overlap."""
    symbols = [f"M{use.get('x')} {use.get('y')}{outline}" for use in group]
    count = 1 + len(symbols) // _SYMBOLS_IN_A_PATH
    group[:] = [Element("path", d="".join(symbols[first::count])) for first in range(count)]


def inline(document: str, prefix: str, extras: Extras) -> str:
    """The document's definitions and shapes. Their ids start with `prefix`."""
    colors = {stand_in: color for color, stand_in in extras.colors.items()}
    root = ElementTree.fromstring(document)
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    defined = [e for e in root.iterfind(".//defs/*") if e.tag != "style"]
    ids = {e.attrib["id"]: f"{prefix}{i}" for i, e in enumerate(defined)}
    svg = Element("svg")
    definitions = SubElement(svg, "defs")
    definitions.extend(defined)
    for element in definitions.iter():
        _tidy(element, ids, colors)
    for element in defined:
        element.attrib.pop("style", None)
    for group in root.iterfind("g/g"):
        name = group.attrib["id"]
        drawn = [e for e in group.iter() if e.tag in ("path", "text", "use") and "id" not in e.attrib]
        parent = svg
        if drawn and drawn[0].tag == "use":
            styles = [element.attrib.pop("style") for element in drawn]
            parent = SubElement(svg, "g", style=_style(styles[0], colors))
        parent.extend(drawn)
        for element in drawn:
            _tidy(element, ids, colors)
            if classes := extras.classes.get(name):
                element.set("class", classes)
            if name in extras.masks:
                definitions.append(_mask(prefix + name, extras.masks[name]))
                element.set("mask", f"url(#{prefix}{name})")
            if name in extras.bitmaps:
                _bitmap(element, extras.bitmaps[name])
    if len(svg.findall("g/use")) > _MOST_USES:
        outlines = {f"#{element.get('id')}": element.get("d", "") for element in defined}
        for group in svg.findall("g"):
            _as_paths(group, outlines[group[0].attrib["xlink:href"]])
    return ElementTree.tostring(svg, encoding="unicode").removeprefix("<svg>").removesuffix("</svg>")
