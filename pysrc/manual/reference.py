"""Every control and mark at work. `docs/manual/demos.md` quotes each demo."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

import numpy as np

from explorable import (
    Axis,
    Band,
    Bars,
    Boxes,
    Chart,
    Choice,
    Column,
    Contours,
    Dots,
    ErrorBars,
    Field,
    Handles,
    Histogram,
    Image,
    Invalid,
    Labels,
    Line,
    Node,
    Numbers,
    Player,
    Points,
    Readout,
    Rects,
    Rule,
    Scene,
    Seed,
    Segments,
    Slider,
    Steps,
    Table,
    Text,
    Toggle,
    Tree,
    Upload,
    Vectors,
    demo,
    formula,
)


@demo
def power(n: Annotated[int, Slider(1, 5)] = 2) -> Scene:
    """The graph of x to the power n."""
    x = np.linspace(-1, 1, 100)
    return Scene(Chart(Line(x, x**n), height=180))


@demo
def swing(
    pace: Annotated[float, Slider(1, 4)] = 2,
    damping: Annotated[float, Slider(0.01, 1, log=True)] = 0.2,
    envelope: Annotated[bool, Toggle(label="Show the envelope")] = True,
) -> Scene:
    """A swing dies away."""
    t = np.linspace(0, 10, 300)
    reach = np.exp(-damping * t)
    chart = Chart(
        [Band(t, -reach, reach)] if envelope else [],
        Rule(y=0),
        Line(t, reach * np.cos(pace * t)),
        x=Axis("Seconds", domain=(0, 10)),
        y=Axis("Angle", domain=(-1, 1)),
        height=200,
    )
    half_life = Readout(np.log(2) / damping, format=".1f", unit="s")
    return Scene(chart, readouts={"half_life": half_life})


@demo
def dice(
    sides: Annotated[int, Choice({4: "Four", 6: "Six", 8: "Eight"})] = 6,
    seed: Annotated[int, Seed()] = 0,
) -> Scene:
    """Sixty rolls of a die, counted and then added up."""
    rolls = np.random.default_rng(seed).integers(sides, size=60)
    counts = np.array([np.sum(rolls == face) for face in range(8)])
    faces = Axis("Face", domain=(0.4, 8.6), whole=True, crop=True)
    bars = Bars(np.arange(1, 9), counts, color="blue")
    steps = Steps(np.arange(9), np.cumsum([0, *counts]) / 60)
    return Scene(
        Chart(bars, x=faces, y=Axis("Rolls", domain=(0, 30)), height=180),
        Chart(
            steps, x=faces, y=Axis("This or less", (0, 1), percent=True), height=180
        ),
    )


@demo
def week(
    hours: Annotated[
        tuple[float, ...], Numbers(0, 8, 0.5, names=["Read", "Try", "Rest"])
    ] = (2, 4, 1),
) -> Scene:
    """Three tasks, one after another."""
    tasks, rows = ["Read", "Try", "Rest"], np.arange(3)
    ends = np.cumsum(hours)
    chart = Chart(
        Rects(ends - hours, rows - 0.3, ends, rows + 0.3, color="purple"),
        Labels(ends, rows, tasks, anchor="start", dx=5),
        x=Axis("Hours", domain=(0, 28)),
        y=Axis(domain=(2.6, -0.6), hidden=True),
        span="half",
        height=140,
    )
    return Scene(
        chart, Table({"Task": tasks, "Ends": ends}, format=".1f", span="half")
    )


@demo
def centre(
    points: Annotated[tuple[tuple[float, float], ...], Points((0, 4), (0, 2))] = (
        (0.5, 0.5),
        (2, 1.7),
        (3.5, 0.4),
    ),
) -> Scene:
    """Points that you can move, with arrows towards their centre."""
    x, y = np.array(points).T
    chart = Chart(
        Segments(
            x, y, 0.1 * x + 0.9 * x.mean(), 0.1 * y + 0.9 * y.mean(), arrow=True
        ),
        Dots(
            x.mean(),
            y.mean(),
            color="teal",
            shape="diamond",
            size=6,
            label="Centre",
        ),
        Handles("points", x, y, color="orange"),
        x=Axis(domain=(0, 4)),
        y=Axis(domain=(0, 2)),
        height=220,
    )
    return Scene(chart)


@demo
def ripple(step: Annotated[int, Player(0, 20, interval=0.15)] = 0) -> Scene:
    """A ripple, as a field and as a coarse picture."""
    x, y = np.meshgrid(np.linspace(-1, 1, 48), np.linspace(-1, 1, 48))
    height = np.cos(10 * np.hypot(x, y) - step / 3)
    field = Field(height, (-1, 1), (-1, 1), domain=(-1, 1), opacity=0.8)
    image = Image(height[2::4, 2::4], (-1, 1), (-1, 1), domain=(-1, 1))
    side = Axis(domain=(-1, 1), hidden=True)
    return Scene(
        Chart(field, x=side, y=side, equal=True, height=160, title="Field"),
        Chart(image, x=side, y=side, equal=True, height=160, title="Image"),
    )


@demo
def harvest(plants: Annotated[int, Slider(10, 300, 10)] = 80) -> Scene:
    """Three plots of sunflowers, summed up in three ways."""
    rng = np.random.default_rng(0)
    means = {"Shade": 120, "Sun": 165, "Fed": 180}
    plots = {name: rng.normal(mean, 20, plants) for name, mean in means.items()}
    cm = np.array(list(plots.values()))
    errors = ErrorBars(list(plots), cm.mean(1), 2 * cm.std(1) / plants**0.5)
    return Scene(
        Chart(Histogram(cm), x="Height (cm)", y="Plants", span="full", height=170),
        Chart(Boxes(plots), y="Height (cm)", height=200),
        Chart(errors, y="Mean (cm)", height=200),
    )


@demo
def hills(apart: Annotated[float, Slider(0, 1.5)] = 0.8) -> Scene:
    """A hill and a hollow, with the way that water runs."""
    x, y = np.meshgrid(np.linspace(-2, 2, 45), np.linspace(-2, 2, 45))
    z = np.exp(-((x - apart) ** 2) - y**2) - np.exp(-((x + 1) ** 2) - y**2) / 2
    north, east = np.gradient(-z)
    bands = Contours(z, x, y, filled=True, scale="diverging", label="Height")
    some = np.s_[2::5, 2::5]
    dots = Dots(x[some], y[some], color=z[some], size=6, label="Height")
    return Scene(
        Chart(bands, Vectors(x, y, east, north), equal=True),
        Chart(Contours(z, x, y, numbered=False), dots, equal=True),
    )


@demo
def rain(wet: Annotated[float, Slider(1, 6, label="Wetness")] = 3) -> Scene:
    """Rain by date, by kind, and as a strip of sky."""
    days = np.arange("2024-11-15", "2025-02-15", dtype="datetime64[D]")
    mm = wet * np.random.default_rng(0).exponential(size=len(days))
    sky = 1 - np.minimum(mm / 12, 1)[None, :, None] * [0.9, 0.7, 0.3]
    kinds = Bars(["Dry", "Wet"], [sum(mm < 1), sum(mm >= 1)], color="steelblue")
    return Scene(
        Chart(Line(days, mm), y=Axis("Rain (mm)", (0, 12)), height=180),
        Chart(kinds, y="Days", height=180),
        Chart(Image(sky), x="Day", y=Axis(hidden=True), span="full", height=90),
    )


@demo
def decay(
    tau: Annotated[float, Slider(1, 5, 0.5, label=r"Lifetime $\tau$")] = 2,
) -> Scene:
    """A formula that follows its slider."""
    t = np.linspace(0, 10, 100)
    curve = Line(t, np.exp(-t / tau), label=rf"$e^{{-t/{tau:g}}}$")
    chart = Chart(curve, x="Time $t$ (s)", y="Share $N/N_0$", height=180)
    half = Readout(tau * np.log(2), r"$t_{1/2} = \tau \ln 2$", format=".2f")
    return Scene(chart, readouts={"half_life": half})


@demo
def coat(degrees: Annotated[int, Slider(0, 30, unit="°C")] = 8) -> Scene:
    """One question decides what to wear."""
    cold = degrees < 15
    answers = [
        Node("Coat", edge="yes", color="blue", active=cold),
        Node("Shirt", edge="no", color="orange", active=not cold),
    ]
    return Scene(
        Chart(Tree(Node("Below 15 °C?", answers, active=True)), height=130)
    )


@demo
def darts(seed: Annotated[int, Seed()] = 0) -> Iterator[Scene]:
    """Random darts close in on π."""
    rng, hits = np.random.default_rng(seed), 0
    for batch in range(1, 11):
        x, y = rng.random((2, 200_000))
        hits += int(np.sum(x * x + y * y < 1))
        thrown = 200_000 * batch
        yield Scene(readouts={"darts": thrown, "estimate": 4 * hits / thrown})


@demo
def graph(
    y: Annotated[str, Text(label="y =")] = "sin(x) / x",
    start: Annotated[float, Slider(-20, 20, 0.5)] = -10,
    end: Annotated[float, Slider(-20, 20, 0.5)] = 10,
) -> Scene:
    """The graph of any formula."""
    if end <= start:
        raise Invalid("end", "The end must lie after the start.")
    x = np.linspace(start, end, 400)
    return Scene(Chart(Line(x, formula(y, "x")(x)), x="x", y="y", height=200))


@demo
def scatter(
    table: Annotated[Any, Upload()] = Path(__file__).parent / "planets.csv",
    x: Annotated[str, Column("table", numbers=True)] = "Distance (AU)",
    y: Annotated[str, Column("table", numbers=True)] = "Year (days)",
) -> Scene:
    """One column against another."""
    # A scene has a limit, so a long table is thinned.
    rows = slice(None, None, 1 + len(table[x]) // 2000)
    return Scene(Chart(Dots(table[x][rows], table[y][rows]), x=x, y=y, height=220))
