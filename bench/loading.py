"""From navigation to the first live demo, against stock Pyodide importing NumPy with no page around it."""

import shutil
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from playwright.sync_api import Browser, BrowserContext, sync_playwright

from bench.report import Row, ratio
from bench.site import SITE, lessons, other_course
from mkdocs_explorable.runtime.base import FOR_PYODIDE, WHEELS
from mkdocs_explorable.support import programs, toolchain
from tests.support.chromium import PATIENCE_MS, add_probe, all_settled, launch
from tests.support.server import Host

TEN_MBIT, SLOW = 10e6 / 8, 1.6e6 / 8
# As GitHub Pages sends it.
CACHED = {"Cache-Control": "max-age=600"}
WORKER = """
import { loadPyodide } from "./pyodide.mjs";
const pyodide = await loadPyodide({ packages: [new URL("%s", location).href] });
pyodide.runPython("import numpy");
postMessage("live");
"""
PAGE = """<!doctype html><link rel="icon" href="data:,">
<script>new Worker("worker.mjs", {type: "module"}).onmessage = () => live()</script>"""
WATCH = """
window.live = () => (window.liveAt ??= performance.now()) && console.log("live");
window.shift = 0;
new PerformanceObserver((list) => list.getEntries().forEach((entry) => (window.shift += entry.value)))
    .observe({type: "layout-shift", buffered: true});
window.Worker = class extends Worker {
    constructor(...given) {
        super(...given);
        this.addEventListener("message", ({data}) => data.value?.text && !window.liveAt && live());
    }
};
"""
# Goes to the first demo, and moves its first control as soon as that can answer. Gives both times.
FIRST_MOVE = """async () => {
    const until = async (find) => {
        for (; ; await new Promise((go) => setTimeout(go, 10))) if (find()) return find();
    };
    const figure = await until(() => document.querySelector("figure[data-demo]:has(.ex-status)"));
    figure.scrollIntoView();
    await until(() => ["recorded", "live"].includes(figure.dataset.state));
    const [{name}] = JSON.parse(figure.dataset.controls).specs;
    const {ms} = await probe.timed(probe.moves(figure, name, false)[0], figure);
    return [performance.now() / 1000, ms];
}"""


def write_baseline(folder: Path, worker: str = WORKER) -> None:
    shutil.copytree(toolchain.node_modules() / "pyodide", folder, dirs_exist_ok=True)
    programs.pip("download NumPy", "download", "--no-deps", *FOR_PYODIDE, "-r", WHEELS, "--dest", folder)
    (folder / "worker.mjs").write_text(worker % next(folder.glob("numpy-*.whl")).name)
    (folder / "index.html").write_text(PAGE)


def until_live(context: BrowserContext, url: str, stay: int = 0) -> float:
    """Seconds until Python has done its first work. The page then stays for some milliseconds."""
    with context.new_page() as page:
        page.add_init_script(WATCH)
        # Polling would have the page run Playwright's own large script as it loads.
        with page.expect_console_message(lambda message: message.text == "live", timeout=PATIENCE_MS):
            page.goto(url, wait_until="commit")
        page.wait_for_timeout(stay)
        return page.evaluate("liveAt") / 1000


def cold_visit(browser: Browser, host: Host, address: str = "") -> float:
    """With empty caches."""
    host.log.clear()
    with browser.new_context() as context:
        return until_live(context, host.url + address)


def sent(host: Host, packs: bool) -> int:
    return sum(
        size for path, size in host.log if path.endswith(".pack") == packs and "recording-" not in path
    )


def each_and_worst(measure: str, pairs: dict[str, list[tuple[float, float]]], limit: float) -> Iterator[Row]:
    """`measure` has a gap for a page's name."""
    rows = {name: ratio(measure.format(name), own, limit) for name, own in pairs.items()}
    yield from rows.values()
    if len(rows) > 1:
        worst = max(rows, key=lambda name: rows[name].value)
        yield replace(rows[worst], measure=measure.format("the slowest"), detail=worst)


def cold_visits(browser: Browser, ours: Host, stock: Host, addresses: list[str], name: str) -> Iterator[Row]:
    # One round to compress the files, and to warm the disk and the browser.
    cold_visit(browser, ours, addresses[0]), cold_visit(browser, stock)
    detail = f"baseline {sent(stock, False) / 1e6:.1f} MB"
    yield Row(f"{name}: runtime fetched before Python runs", sent(ours, True) / 1e6, 8, " MB", detail)
    pairs = {
        address: [(cold_visit(browser, ours, address), cold_visit(browser, stock)) for _ in range(5)]
        for address in addresses
    }
    yield from each_and_worst(name + ": cold visit to {}, until Python runs", pairs, 0.5)


def slow_visits(browser: Browser, host: Host, addresses: list[str], stock: float) -> Iterator[Row]:
    host.rate = SLOW
    for address in addresses:
        with browser.new_context() as context:
            add_probe(page := context.new_page())
            page.goto(host.url + address, wait_until="commit")
            seconds, ms = page.evaluate(FIRST_MOVE)
        detail = f"{seconds:.1f} s against {stock:.0f} s"
        yield Row(
            f"Cold visit to {address} at 1.6 Mbit/s, until a control answers",
            seconds / stock,
            0.1,
            " ×",
            detail,
        )
        yield Row("From that input to its picture", ms, 100, " ms")
    host.rate = None


def later_visits(browser: Browser, host: Host) -> Iterator[Row]:
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(host.url + lessons()[0])
        all_settled(page)
        host.log.clear()
        page.reload()
        all_settled(page)
        yield Row("Runtime fetched on a return visit", sent(host, True), 0, " bytes")
        workers = []
        page.on("worker", lambda worker: workers.append(worker))
        page.locator(".md-footer__link--next").click()
        page.wait_for_selector(f'figure[data-demo*=".{lessons()[1][:-1]}."]')
        all_settled(page)
        yield Row("Interpreters started for the next lesson", len(workers), 0)


def readable(browser: Browser, host: Host) -> Iterator[Row]:
    """All that a lesson fetches besides Python, and how far the page moves until its demos are live."""
    weights, shifts = {}, {}
    for lesson in lessons()[::3]:
        for width in (360, 1280):
            host.log.clear()
            host.rate = TEN_MBIT
            with browser.new_context(viewport={"width": width, "height": 800}) as context:
                page = context.new_page()
                page.add_init_script(WATCH)
                page.goto(host.url + lesson, wait_until="domcontentloaded")
                page.locator("figure[data-demo]").first.evaluate("(figure) => figure.scrollIntoView()")
                page.wait_for_load_state()
                host.rate = None
                all_settled(page)
                weights[lesson], shifts[f"{lesson} at {width} px"] = sent(host, False), page.evaluate("shift")
    heaviest, shiftiest = max(weights, key=weights.__getitem__), max(shifts, key=shifts.__getitem__)
    yield Row("Heaviest lesson without Python", weights[heaviest] / 1e3, 500, " kB", heaviest)
    yield Row("Largest layout shift", shifts[shiftiest], 0.02, "", shiftiest)


def rows() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        write_baseline(Path(folder, "stock"))
        browser, ours = launch(playwright), lessons()[:7:3]
        with Host(SITE, compress=True) as course, Host(Path(folder, "stock"), compress=True) as stock:
            yield from cold_visits(browser, course, stock, lessons(), "This course")
            stock.rate = SLOW
            slowly, stock.rate = cold_visit(browser, stock), None
            yield from slow_visits(browser, course, ours, slowly)
            with Host(other_course(Path(folder, "other")), compress=True) as other:
                yield from cold_visits(browser, other, stock, ["orbit/"], "Another course")
                yield from slow_visits(browser, other, ["orbit/"], slowly)
            yield from later_visits(browser, course)
            yield from readable(browser, course)
