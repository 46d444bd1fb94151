"""From Run to a cell's result, against stock Pyodide in a worker with the same wheels. It needs their index."""

import json
import re
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

from bench.loading import CACHED, write_baseline
from bench.report import Row, ratio
from mkdocs_explorable.config.settings import Options, Settings
from mkdocs_explorable.runtime.library import library
from mkdocs_explorable.runtime.packages import Chooser, Packages
from mkdocs_explorable.runtime.packs import unpack
from mkdocs_explorable.support.problems import BuildError, Problem
from tests.support.cells import edit, notebook, prose
from tests.support.chromium import launch
from tests.support.courses import build_course, explorable, write_files
from tests.support.server import Host

ROUNDS, READING_MS = 3, 5000
FIGURE = """
import io
plt.savefig(file := io.StringIO(), format="svg", bbox_inches="tight")
plt.close()
file.getvalue()"""
# Each page's code has a number to change. After it comes what stock Pyodide does to have the same to show.
PAGES = {
    "matplotlib": (
        """\
import numpy as np
import matplotlib.pyplot as plt
x = np.linspace(0, 10, 200)
plt.plot(x, np.sin(%s * x))
plt.title("Waves");""",
        FIGURE,
    ),
    "pandas": (
        """\
import pandas as pd
sales = pd.DataFrame({"day": pd.date_range("2026-01-01", periods=60), "shop": [*"ABC"] * 20, "sold": range(60)})
sales[sales.sold > %s].groupby(["shop", sales.day.dt.month]).sold.agg(["mean", "max"])""",
        "._repr_html_()",
    ),
    "scipy": (
        """\
from scipy import stats
before, after = stats.norm(5, 2).rvs((2, 40), random_state=0)
stats.ttest_ind(before, after + %s)""",
        ".__repr__()",
    ),
}
# Nothing was tuned for these. They are a course of their own.
OTHERS = {
    "merge": (
        """\
import pandas as pd
import matplotlib.pyplot as plt
trips = pd.DataFrame({"line": [1, 2, 3, 1] * 25, "minutes": range(100)})
lines = pd.DataFrame({"line": [1, 2, 3], "name": ["Red", "Green", "Blue"]})
trips[trips.minutes > %s].merge(lines).groupby("name").minutes.median().plot.bar();""",
        FIGURE,
    ),
    "optimize": (
        """\
from scipy.optimize import minimize, rosen
minimize(rosen, [%s, 3.0, -2.0]).x""",
        ".__repr__()",
    ),
    "forest": (
        """\
from sklearn.datasets import load_iris
from sklearn.ensemble import RandomForestClassifier
from sklearn.model_selection import cross_val_score
cross_val_score(RandomForestClassifier(10, max_depth=%s, random_state=0), *load_iris(return_X_y=True))""",
        ".__repr__()",
    ),
}
EVERY = PAGES | OTHERS
WORKER = """
import { loadPyodide } from "./pyodide.mjs";
const packages = ["%%s", ...%s].map((name) => new URL(name, location).href);
const starting = loadPyodide({ packages, env: { MPLBACKEND: "agg", MPLCONFIGDIR: "/tmp" } }).then((pyodide) => {
    for (const [name, text] of Object.entries(%s)) pyodide.FS.writeFile(`/tmp/${name}`, text);
    return pyodide;
});
onmessage = async ({ data }) => postMessage((await starting).runPython(data));
"""
# Each gives the seconds until the result is ready to paint.
STOCK = """async (code) => {
    const [start, image] = [performance.now(), document.body.appendChild(new Image())];
    window.worker ??= new Worker("worker.mjs", { type: "module" });
    worker.postMessage(code);
    const { data } = await new Promise((go) => (worker.onmessage = go));
    if (data.includes("<svg")) await Object.assign(image, { src: `data:image/svg+xml,${encodeURIComponent(data)}` }).decode();
    else document.body.innerHTML = data;
    return (performance.now() - start) / 1000;
}"""  # noqa: E501
OURS = """async () => {
    const [start, cell] = [performance.now(), document.querySelector("[data-cell]")];
    cell.querySelector("[data-action=run]").click();
    await new Promise((go) => new MutationObserver(() => cell.dataset.state === "done" && go()).observe(cell, { attributes: true }));
    await cell.querySelector("img")?.decode();
    return (performance.now() - start) / 1000;
}"""  # noqa: E501


def packages_for(name: str, course: Path) -> tuple[Settings, Packages]:
    settings = Settings(Options(), course / "mkdocs.yml", "")
    modules = {*re.findall(r"(?m)^(?:import|from) (\w+)", EVERY[name][0])} - {"numpy"}
    return settings, Chooser(settings, cells=False).choose({}, dict.fromkeys(modules, Problem("", 1, "")))


def write_stock(folder: Path, course: Path, name: str) -> None:
    """It gets a list of fonts, as Pyodide's own wheel of matplotlib has."""
    settings, packages = packages_for(name, course)
    pack = library(settings, packages).packs.get("package_matplotlib")
    files = unpack(pack).items() if pack else ()
    fonts = {Path(path).name: data.decode() for path, data in files if path.startswith("/matplotlib/")}
    wheels = [wheel.path.name for wheel in packages.wheels]
    write_baseline(folder, WORKER % (json.dumps(wheels), json.dumps(fonts).replace("%", "%%")))
    (folder / "index.html").write_text('<!doctype html><link rel="icon" href="data:,"><body>')
    for wheel in packages.wheels:
        shutil.copy(wheel.path, folder)


@dataclass
class Visits:
    """Seconds from Run to the result, and the bytes from the first Run until an edit has run."""

    cold: float
    edited: list[float]
    size: int
    returning: float


def visits(browser: Browser, host: Host, name: str, is_ours: bool) -> Visits:
    code, shown = EVERY[name]

    def run(page: Page, number: int) -> float:
        return page.evaluate(OURS) if is_ours else page.evaluate(STOCK, code % number + shown)

    with browser.new_context() as context:
        page = context.new_page()
        page.goto(address := f"{host.url}{name}/", wait_until="networkidle")
        host.log.clear()
        cold, edited = run(page, 1), []
        for number in range(2, 5):
            if is_ours:
                edit(page, 0, code % number)
            page.wait_for_timeout(300)
            edited.append(run(page, number))
        size = sum(size for _, size in host.log)
        page.close()
        page = context.new_page()
        page.goto(address)
        page.wait_for_timeout(READING_MS)
        return Visits(cold, edited, size, run(page, 4))


def compared(name: str, pairs: list[tuple[Visits, Visits]]) -> Iterator[Row]:
    yield ratio(f"{name}: cold, from Run to the result", [(a.cold, b.cold) for a, b in pairs], 0.33)
    yield ratio(
        f"{name}: a return visit, after reading for 5 s",
        [(a.returning, b.returning) for a, b in pairs],
        0.1,
    )
    ours, stock = (one.size for one in pairs[0])
    detail = f"{ours / 1e6:.1f} MB against {stock / 1e6:.1f} MB"
    yield Row(f"{name}: bytes, once a number is changed", ours / stock, 0.65, " ×", detail)
    if name == "matplotlib":
        again = [pair for a, b in pairs for pair in zip(a.edited, b.edited, strict=True)]
        yield ratio(f"{name}: running an edited cell again", again, 1.2)


def build_pages(course: Path, pages: Iterable[str] = PAGES) -> list[str]:
    """A notebook for each of those whose packages the index has. Gives their names."""
    course.mkdir()
    names = []
    for name in pages:
        try:
            packages_for(name, course)
            names.append(name)
        except BuildError:
            print(f"  Not measured: the index lacks a package for {name}.")
    files = {f"docs/{one}.ipynb": notebook(prose(f"# {one}"), EVERY[one][0] % 1) for one in names}
    build_course(course, files, {"verify": True})
    return names


def measured(course: Path, names: list[str]) -> Iterator[Row]:
    with sync_playwright() as playwright:
        browser, theirs = launch(playwright), course.with_name("stock")
        for name in names:
            write_stock(theirs / name, course, name)
            with (
                Host(course / "site", headers=CACHED, compress=True) as ours,
                Host(theirs, headers=CACHED, compress=True) as stock,
            ):
                pairs = [
                    (visits(browser, ours, name, True), visits(browser, stock, name, False))
                    for _ in range(ROUNDS)
                ]
            yield from compared(name, pairs)


def others() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as scratch:
        course = Path(scratch, "course")
        yield from measured(course, build_pages(course, OTHERS))


def rows() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as scratch:
        names = build_pages(course := Path(scratch, "course"))
        write_files(course, {"docs/matplotlib.ipynb": notebook(prose("# Waves"), PAGES["matplotlib"][0] % 1)})
        reruns = explorable(course, "build").count("the cells")
        yield Row("Runs of cells after editing a notebook's prose", reruns, 0)
        yield from measured(course, names)
    yield from others()
