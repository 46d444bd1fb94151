"""Each further feature, on a usual input and on one ten times the size. The page's processor is also throttled.

Times are given against stock Pyodide's cold start, which a peer needs before it can run anything.
"""

import json
import os
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from playwright.sync_api import Page, expect, sync_playwright

from bench.loading import cold_visit, write_baseline
from bench.previews import serving
from bench.report import Row
from tests.support.assignments import checked
from tests.support.cells import at_rest, cell, fence
from tests.support.chromium import PATIENCE_MS, demo, launch, settled
from tests.support.courses import build_course, explorable, lesson, python
from tests.support.published import EXERCISE
from tests.support.quiz import SINGLE
from tests.support.server import Host

CLOUD = """
@demo
def cloud(seed: Annotated[int, Slider(0, 9)] = 0):
    rng = np.random.default_rng(seed)
    return Scene(Chart(Dots(*rng.random((2, {dots})))), Chart(Field(rng.random(({side}, {side})), (0, 1), (0, 1))))
"""


def course(folder: Path, times: int) -> Path:
    """At ten times, its scene is near the limits of shapes and of numbers."""
    filler = "".join(f"\ndef helper{n}(x):\n    return x + {n}\n" for n in range(50 * times))
    cells = "".join(fence(f"total{n} = sum(range({n}))\ntotal{n}") for n in range(10 * times))
    asserts = "".join(f"assert printed_with({n}) == '{n}\\n'\n" for n in range(10 * times))
    files = {
        "docs/index.md": "/// progress\n///\n\n/// offline\n///\n",
        "docs/work.md": lesson("work", "/// demo | demos.a.cloud\n///\n" + EXERCISE),
        "docs/cells.md": cells,
        "docs/asserts.md": checked("own", "", asserts, "print(input())"),
        "pysrc/demos/a.py": python(CLOUD.format(dots=1900 * times, side=int(120 * times**0.5)), filler),
        "pysrc/checks.py": "def halves(code):\n    assert code.half(3) == 1.5, 'Not half.'\n",
    }
    files |= {f"docs/l{n}.md": lesson(f"l{n}", SINGLE) for n in range(7 * times)}
    return build_course(folder, files, {"verify": True, "timeout": 60})


def seconds(act: Callable[[], object]) -> float:
    start = time.perf_counter()
    act()
    return time.perf_counter() - start


def in_the_page(page: Page, url: str) -> Iterator[tuple[str, float]]:
    """A reader takes two seconds to type before each run."""

    def press(where: object, name: str, until: str, pause: int = 0) -> float:
        page.wait_for_timeout(pause)
        button = where.get_by_role("button", name=name).first
        # `expect` looks only twice a second, after its first tries.
        says, given = "([where, text]) => where.textContent.includes(text)", [where.element_handle(), until]
        return seconds(lambda: (button.click(), page.wait_for_function(says, arg=given, timeout=PATIENCE_MS)))

    page.goto(url + "work/")
    figure, task = demo(page, "cloud"), page.locator('[data-item="half"]')
    yield "Redrawing a scene", seconds(lambda: (figure.get_by_role("slider").fill("1"), settled(figure)))
    yield "Opening the editor", press(figure, "Code", "Enter runs")
    figure.locator(".cm-content").press_sequentially(" ")
    yield "Run, for an edited demo", press(figure, "Run", "now runs your edit", 2000)
    task.get_by_role("button", name="Edit the code").click()
    task.locator(".cm-content").fill("def half(x): return x")
    yield "An exercise's check", press(task, "Run and check", "Not half", 2000)
    task.locator(".cm-content").fill("print('looping')\nwhile True: pass")
    press(task, "Run and check", "Printed", 2000)
    yield "Stop", press(task, "Stop", "Stopped")
    task.locator(".cm-content").fill("def half(x): return x / 2")
    yield "The run after Stop", press(task, "Run and check", "Solved", 2000)

    page.goto(url + "asserts/")
    task = page.locator('[data-item="own"]')
    task.get_by_role("button", name="Edit the code").click()
    task.locator(".cm-content").fill("print(0)")
    yield "An exercise's own checks", press(task, "Run and check", "Wanted", 2000)

    page.goto(url + "cells/")
    cell(page, 0).get_by_role("button", name="Edit").click()
    press(page.locator("ex-cells"), "Run all", "All the cells", 2000)
    yield (
        "One cell",
        seconds(lambda: (cell(page, 1).get_by_role("button", name="Run").click(), at_rest(page))),
    )

    page.goto(url)
    with page.expect_download() as download:
        page.get_by_role("button", name="Export").click()
    record = json.loads(download.value.path().read_bytes())
    lessons = page.locator(".ex-progress a[href]").count()
    record["code"] = [{"key": f"l{n}/code", "text": "x = 1\n" * 500} for n in range(lessons)]
    file = {"name": "progress.json", "mimeType": "application/json", "buffer": json.dumps(record).encode()}
    article = page.locator("article")
    yield (
        "Importing progress",
        seconds(
            lambda: (
                page.locator("[type=file]").set_input_files(file),
                expect(article).to_contain_text("is added to yours"),
            )
        ),
    )
    yield "Save for offline", press(article, "Save for offline", "Saved. The course")


def rows() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        write_baseline(Path(scratch, "stock"))
        browser = launch(playwright)
        with Host(Path(scratch, "stock"), compress=True) as stock:
            baseline = min(cold_visit(browser, stock) for _ in range(3))
        found: dict[str, dict[str, float]] = {}
        for times, slowed, name in ((1, 1, "usual"), (10, 1, "ten times"), (10, 4, "ten times, throttled")):
            folder = Path(scratch, str(times))
            if not folder.exists():
                course(folder, times)
                for kind in ("offline", "scorm"):
                    took = seconds(lambda: explorable(folder, "export", kind, "out.zip", env=os.environ))  # noqa: B023
                    found.setdefault(f"The {kind} export", {})[name] = took
            with Host(folder / "site") as host, browser.new_context() as context:
                page = context.new_page()
                context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": slowed})
                for feature, took in in_the_page(page, host.url):
                    found.setdefault(feature, {})[name] = took
        start = time.perf_counter()
        explorable(Path(scratch), "new", "starter", env=os.environ)
        with serving(Path(scratch, "starter")):
            found["From `new` to the first preview"] = {"usual": time.perf_counter() - start}
    for feature, times in found.items():
        detail = "; ".join(f"{name} {took:.2f} s" for name, took in times.items())
        yield Row(
            feature,
            times["usual"] / baseline,
            1.5 if "export" in feature or "`new`" in feature else 0.5,
            " ×",
            detail,
        )
