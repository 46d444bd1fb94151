"""From navigation to the first live demo on a return visit, against stock Pyodide importing NumPy on one."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from bench.loading import CACHED, each_and_worst, until_live, write_baseline
from bench.report import Row
from bench.site import SITE, lessons, other_course
from tests.support.chromium import launch
from tests.support.server import Host


def return_visits(browser: Browser, addresses: list[str]) -> list[list[float]]:
    """Five rounds of seconds. Each address has a browser's storage to itself."""
    contexts = [browser.new_context() for _ in addresses]
    rounds = [
        [until_live(*one, stay=1000) for one in zip(contexts, addresses, strict=True)] for _ in range(6)
    ]
    for context in contexts:
        context.close()
    return rounds[1:]


def rows() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        write_baseline(Path(folder, "stock"))
        with (
            Host(SITE, headers=CACHED, compress=True) as course,
            Host(other_course(Path(folder, "other")), headers=CACHED, compress=True) as other,
            Host(Path(folder, "stock"), headers=CACHED, compress=True) as stock,
        ):
            pages = {name: course.url + name for name in lessons()}
            pages["another course"] = other.url + "orbit/"
            rounds = return_visits(launch(playwright), [*pages.values(), stock.url])
    pairs = {name: [(one[index], one[-1]) for one in rounds] for index, name in enumerate(pages)}
    yield from each_and_worst("Return visit to {}, until Python runs", pairs, 0.4)
