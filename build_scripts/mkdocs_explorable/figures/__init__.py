"""Scenes and outputs as static HTML. The client's code lays them out under Node, and matplotlib paints their charts.

Colours are CSS variables, so one figure serves light, dark and print. CSS also fixes each chart's box, so that
nothing moves when the live one takes its place.
"""

from __future__ import annotations

import base64
import json
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from importlib.metadata import version
from pathlib import Path

from explorable._jobs import wire
from explorable.arguments import Data
from mkdocs_explorable.config.settings import Settings
from mkdocs_explorable.config.words import english
from mkdocs_explorable.figures.stills import with_stills
from mkdocs_explorable.support import programs, toolchain
from mkdocs_explorable.support.client import in_one_run
from mkdocs_explorable.support.files import digest, digest_of
from mkdocs_explorable.support.html import joined

# Authors' text is escaped, so this stands only where a picture goes.
_SLOT = "<slot></slot>"


def _wording(settings: Settings | None) -> Data:
    """What the layout needs to know of a course."""
    return {
        "words": settings.words if settings else english(),
        "language": settings.language if settings else "en",
        "macros": settings.options.macros if settings else {},
    }


def lay_out(scenes: Sequence[Data], settings: Settings | None = None) -> list[Data]:
    """Each scene's `html`, and the `pictures` for its slots, as the client's `layout/primitives.ts` has them."""
    encoded = [
        (text, base64.b64encode(buffer).decode()) for text, buffer in map(wire.encode, with_stills(scenes))
    ]
    request = {"scenes": encoded, **_wording(settings)}
    command = programs.node(), toolchain.bundles() / "layout.mjs"
    return json.loads(programs.run("lay out the figures", *command, stdin=json.dumps(request)))


def _figures(scenes: Sequence[Data], settings: Settings | None) -> Iterator[str]:
    with ThreadPoolExecutor() as pool:
        laid_out = pool.submit(lay_out, scenes, settings)
        # matplotlib loads while Node works, and never in a build that has no new chart.
        if any("panels" in scene for scene in scenes):
            import_module("mkdocs_explorable.figures.paint")

    for figure in laid_out.result():
        pictures = [_painted(picture, f"@uid@{i}-") for i, picture in enumerate(figure["pictures"])]
        yield joined(figure["html"].split(_SLOT), pictures)


def _painted(picture: Data, prefix: str) -> str:
    from mkdocs_explorable.figures.paint import paint

    return paint(picture, prefix)


def render_scenes(scenes: Sequence[Data], cache: Path, settings: Settings | None = None) -> list[str]:
    """The HTML of each scene, kept in `cache`. Every id starts with `@uid@`, for the page to replace."""
    code = digest_of(Path(__file__).parent, toolchain.bundles() / "layout.mjs")
    renderer = digest(code, version("matplotlib"), _wording(settings))
    asked = [(cache / f"{digest(renderer, *wire.encode(scene))}.html", scene) for scene in scenes]
    return in_one_run(asked, lambda missing: _figures(missing, settings))
