"""The package basthon-turtle, which is `turtle` without a window. A cell that draws shows the sheet as it leaves it."""

from __future__ import annotations

import sys
from html import escape
from typing import Any

from explorable._jobs.cells.outputs import flushed
from explorable._jobs.cells.snapshots import Snapshot
from explorable._jobs.library_settings import Way

MODULE = "basthon.turtle"
# A program for a window calls these, and they mean nothing to a picture.
_IDLE = ("title", "tracer", "update", "screensize")
_ENDINGS = ("done", "mainloop", "exitonclick", "bye")
_EDGE = "outline:1px solid #ccc;outline-offset:-1px"
_FONT = ("Arial", 8, "normal")


def show() -> None:
    """If anything was drawn since it was last shown."""
    if not (turtle := sys.modules.get(MODULE)) or not (screen := turtle.Screen()).has_changed:
        return
    screen.has_changed = False
    width, height = screen.sheet or (screen.width, screen.height)
    # The same middle, on a sheet of the size that `setup` asked for.
    box = f"{(screen.width - width) / 2} {(screen.height - height) / 2} {width} {height}"
    paper = escape(turtle._browser_color(screen.background_color))
    start = f'<svg viewBox="{box}" width="{width}" height="{height}" style="background:{paper};{_EDGE}">'
    svg = start + screen._svg_snapshot().partition(">")[2]
    flushed().add({"type": "image", "svg": svg, "width": width, "height": height, "alt": ""})


def adapt(turtle: Any) -> None:
    screen, finish, write, colour = turtle.Screen(), turtle.done, turtle.Turtle.write, turtle._browser_color

    def drawn(self: Any, command: dict[str, Any]) -> None:
        self.has_changed = True

    def setup(self: Any, width: float = 0, height: float = 0, *_: object, **__: object) -> None:
        """A share of the screen leaves the sheet as it is."""
        self.sheet = (width if width > 1 else self.width, height if height > 1 else self.height)

    def clear(self: Any) -> None:
        turtle.restart()
        self.has_changed = False

    def end(*_: object) -> None:
        """As when its window closes, the next drawing starts on a new sheet."""
        show()
        finish()
        clear(screen)
        screen.sheet = None

    def write_as_usual(
        self: Any, arg: object, move: bool = False, align: str = "left", font: Any = _FONT
    ) -> None:
        """With the arguments of Python's own, though it does not `move`."""
        font = (font,) if isinstance(font, str) else font
        write(self, escape(str(arg)), align, (*font, *_FONT[len(font) :]))

    methods = {
        "_emit_live": drawn,
        "setup": setup,
        "clear": clear,
        "clearscreen": clear,
    }
    methods |= dict.fromkeys(_IDLE, lambda *_, **__: None) | dict.fromkeys(_ENDINGS, end)
    methods["window_width"] = lambda self: (self.sheet or [self.width])[0]
    methods["window_height"] = lambda self: (self.sheet or [self.height])[-1]
    for name, method in methods.items():
        setattr(turtle.Screen, name, method)
    turtle.done = turtle.mainloop = end
    turtle.Turtle.write = write_as_usual
    turtle._make_global_funcs(["write"], turtle.Turtle, "Turtle._pen", "Turtle()")
    # Tk knows "light green", and a browser only "lightgreen".
    turtle._browser_color = lambda name: colour(name.replace(" ", "") if isinstance(name, str) else name)
    screen.has_changed, screen.sheet = False, None
    screen.animation("off")


def _get(turtle: Any) -> tuple[Any, Snapshot]:
    (snapshot := Snapshot()).add({}, set(), [turtle.Screen(), turtle._CFG], ())
    return turtle.Turtle._pen, snapshot


def _put(turtle: Any, before: tuple[Any, Snapshot]) -> None:
    turtle.Turtle._pen = before[0]
    before[1].restore()


# The sheet and the nameless turtle, which a cell changes without naming them.
SHEET = Way(_get, _put)
