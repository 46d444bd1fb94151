"""Cells, as a reader uses them."""

import json
import threading
from contextlib import closing

import pytest
from playwright.sync_api import expect

from mkdocs_explorable.runtime.packs import unpack
from tests.support.accessibility import violations
from tests.support.cells import (
    at_rest,
    built_outputs,
    cell,
    edit,
    fence,
    output,
    run,
    run_all,
    states,
    teachers_files,
)
from tests.support.chromium import PATIENCE_MS, settled, without_stack_switching
from tests.support.courses import build_course, explorable, lesson, write_files
from tests.support.engines import until
from tests.support.indexes import Cdn, entry, wheel
from tests.support.published import unzipped

CHAIN = (
    fence("count = 0", "hide") + fence("a = 2") + fence("count += 1\nprint(a * 10, count)") + fence("a + 1")
)
PRICES = [
    "import numpy as np\nfrom ipywidgets import *\nprices, rng, calls = np.array([10]), np.random.default_rng(0), []",
    "@interact(n=(1, 3))\ndef cost(n=1):\n    calls.append(n)\n    print(prices[0] * n)",
    "prices *= 100\nprint(prices, rng.integers(1000), calls)",
]
# Each of these depends on more than its code, unless that is held fixed.
SAME = [
    "import random\nrandom.seed(1)\nprint(*{'ant', 'bee', 'cat', 'dog'}, random.choice([*{'a', 'b', 'c'}]), hash('a'))",
    "import glob, os\nopen('b.csv').read(), glob.glob('*.csv'), os.listdir(), os.path.getsize('marks.txt')",
    "import datetime as d, time\nprint(d.datetime.fromtimestamp(1e9), d.datetime(2020, 7, 1).timestamp(), time.tzname)",
    "import locale, sys\nprint(sorted(os.environ.items()), sys.path, sys.executable, locale.getlocale())",
    "open('figures/new.txt', 'w').write('a'), sum([0.1] * 10) == 1",
]
# The pages use three modules and two files of it.
PACKAGE = {
    "tools/__init__.py": "import js\nfrom pathlib import Path\n"
    "hasattr(js, 'postMessage') and js.console.log('Importing')\n"
    "IN_NOTEBOOK = 'get_ipython' in __builtins__\n"
    "(Path(__file__).parent / 'large.txt').open().close()\n"
    "def read(name): return (Path(__file__).parent / name).read_text()",
    "tools/dice.py": "import js\nhasattr(js, 'postMessage') and js.console.log('Dice')\nimport numpy.random, netrc",
    "tools/level.py": "import os\nLEVEL = os.environ.get('LEVEL')",
    "tools/more/__init__.py": "B = 'module'",
    "tools/more/c.txt": "deeper",
    "tools/a.txt": "first",
    "tools/b.txt": "second",
    "tools/large.txt": " " * 25_000_000,
}
KEPT = """async (count) => {
    const keys = await (await caches.open("explorable-packs")).keys();
    return keys.filter(({url}) => url.endsWith(".pack")).length >= count;
}"""
SNAPSHOT_BYTES = """caches.open("explorable-snapshot").then((store) => store.matchAll())
    .then(async ([kept]) => (await kept?.blob())?.size)"""
HIDE = "Object.defineProperty(document, 'hidden', {value: true}).dispatchEvent(new Event('visibilitychange'))"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    files = teachers_files("plain") | {
        "docs/index.md": "/// offline\n///\n",
        "docs/chain.md": lesson("chain", CHAIN),
        "docs/parts.md": fence("import tools\nruns = 0") + fence("tools.read('a.txt')"),
        "docs/dice.md": fence("import tools.dice\ntools.dice.numpy.random.default_rng(0).integers(6).item()"),
        "docs/level.md": fence(
            "import tools, prepare, tools.level\nprint(tools.IN_NOTEBOOK, tools.level.LEVEL)"
        ),
        "docs/prepare.py": "import os\nos.environ['LEVEL'] = 'high'",
        "docs/prices.md": lesson("prices", "".join(map(fence, PRICES))),
        "docs/same/index.md": "".join(map(fence, SAME)),
        **dict.fromkeys(
            ["docs/same/b.csv", "docs/same/a.csv", "docs/same/marks.txt", "docs/same/spare.txt"], "1,2"
        ),
        **dict.fromkeys(["docs/same/spare.py", "docs/same/answers.py", "docs/same/figures/old.png"], "N = 7"),
    }
    with pytest.MonkeyPatch.context() as patch, closing(Cdn(patch, tmp_path_factory.mktemp("cdn"))) as cdn:
        cdn.add(entry(wheel(cdn.folder, "tools", "1", PACKAGE), ["tools"]))
        site = build_course(
            tmp_path_factory.mktemp("cells"), files, {"verify": True, "record": True, "publish": ["spare*"]}
        )
        explorable(site.parent, "export", "offline", "course.zip")
    return site


def test_earlier_cells_run_first_later_ones_go_stale_and_edits_last(site, page, serve):
    host = serve(site)
    page.goto(host.url + "chain/", wait_until="networkidle")
    assert states(page) == ["static"] * 3 and not host.requested(".pack")
    assert run(page, 1) == "20 1" and states(page) == ["done", "done", "stale"]
    assert run(page, 1) == "20 2"
    edit(page, 0, "a = 5")
    assert states(page)[0] == "stale"
    assert run(page, 2) == "6" and output(page, 1).inner_text().strip() == "50 1"
    page.get_by_role("button", name="Restart").click()
    assert run_all(page) == ["done"] * 3 and output(page, 1).inner_text().strip() == "50 1"

    other = page.context.new_page()
    other.goto(host.url + "chain/")
    expect(cell(other, 0).locator(".cm-content")).to_have_text("a = 5")
    with other.expect_download() as download:
        other.get_by_role("link", name="Download as a notebook").click()
    assert "a = 5" in [one["source"] for one in json.loads(download.value.path().read_bytes())["cells"]]
    cell(other, 0).get_by_role("button", name="Restore").click()
    expect(cell(page, 0).locator(".cm-content")).to_have_text("a = 2")
    assert run(page, 2) == "3"


def test_each_cell_takes_one_turn_so_python_works_while_the_page_draws(site, page, serve):
    page.add_init_script("""
        window.runs = 0;
        const { postMessage } = Worker.prototype;
        Worker.prototype.postMessage = function (message) {
            runs += message.path?.[0] === "step" && message.argumentList[1].value.includes("kernel.run");
            postMessage.call(this, message);
        }""")
    page.goto(serve(site).url + "chain/")
    assert run_all(page) == ["done"] * 3
    assert page.evaluate("runs") == page.locator("[data-cell], [data-unseen-cell]").count()


def test_errors_printing_and_stop(site, page, serve):
    page.goto(serve(site).url + "chain/")
    edit(page, 0, "# first\n\na = 1 / 0")
    assert run_all(page) == ["error", "stale", "stale"]
    page.locator("ex-cells").get_by_role("button", name="Go there").click()
    expect(cell(page, 0).get_by_role("button", name="Run")).to_be_focused()
    assert output(page, 0).inner_text().startswith("Your code, line 3\n    a = 1 / 0")
    expect(cell(page, 2)).to_contain_text("A cell above met an error")
    assert "no shell" in run(page, 0, "!git log")
    assert "cannot use the network" in run(
        page, 0, "import urllib.request as r\nr.urlopen('http://localhost/')"
    )

    edit(page, 0, "print('so far')\nwhile True: pass")
    page.keyboard.press("Control+Enter")
    expect(output(page, 0)).to_have_text("so far", timeout=PATIENCE_MS)
    assert states(page)[0] == "running"
    cell(page, 0).get_by_role("button", name="Stop").click()
    assert at_rest(page)[0] == "stale"
    edit(page, 0, "import numpy as np\na = int((np.arange(100_000) ** 2).sum())")
    assert run(page, 2) == "333328333350001"
    assert "arithmetic mean" in run(page, 2, "help(np.mean)") and "Return evenly spaced" in run(
        page, 2, "np.linspace?"
    )


def test_html_from_code_reaches_neither_the_page_nor_another_host(site, page, serve, tolerated):
    tolerated += [
        "Content Security Policy",
        "sandboxed",
        "Blocked a frame",
        "cross-origin",
        "Failed to fetch",
    ]
    host = serve(site)
    page.goto(host.url + "media/")
    expect(page.frame_locator("[data-output] iframe").locator("#said")).to_have_text("The script ran")
    colour = page.evaluate("getComputedStyle(document.body).color")
    assert colour != "rgb(128, 0, 128)"
    for html in (
        "x<script>parent.hit = 1; localStorage.hit = 1</script>",
        "<img src=data:, onerror='top.hit = 1'>",
        "<a href='javascript:top.hit = 1'>x</a><b style='position:fixed;inset:0'>x</b>",
        "<a href=' javascript:top.hit = 1' class=md-header>x</a>",
        "<svg><style>*{color:purple}</style></svg>",
        f"x<script>fetch('{host.url}secret')</script>",
        f"<img src='{host.url}secret'>",
    ):
        run(page, 0, f"from IPython.display import *\nHTML({html!r})")
        expect(output(page, 0).locator(".ex-rich > *")).to_be_visible()
        assert (
            output(page, 0).locator("script, style, [onerror], [href*=javascript], .md-header").count() == 0
        )
    assert page.evaluate("[window.hit, localStorage.hit, getComputedStyle(document.body).color]") == [
        None,
        None,
        colour,
    ]
    assert not host.requested("secret")

    run(page, 0, f"from IPython.display import *\nIFrame('{host.url}swing.svg?film', 200, 100)")
    output(page, 0).get_by_role("link", name="Show this from 127.0.0.1").click()
    expect(output(page, 0).locator("iframe")).to_have_attribute("sandbox", "allow-scripts")


def fetched(host):
    """Since the last call."""
    names = [path.rpartition("/")[2].partition("-")[0] for path in host.requested(".pack")]
    host.log.clear()
    return names


def pythons_of(page):
    """Gathers each that starts."""
    started = []
    page.on("worker", lambda worker: worker.url.startswith("data:") and started.append(worker))
    return started


@pytest.mark.parametrize("waits", [True, False])
def test_an_edit_fetches_only_what_it_lacks_and_starts_again_only_if_it_cannot_wait(site, page, serve, waits):
    host, pythons = serve(site), pythons_of(page)
    if not waits:
        without_stack_switching(page)
    page.goto(host.url + "parts/")
    assert run(page, 1) == "'first'" and "part_package_tools" in fetched(host)
    assert run(page, 1, "1 / 0").endswith("by zero") and "FileNotFound" in run(page, 1, "tools.read('none')")
    assert fetched(host) == []
    assert run(page, 1, "runs += 1\nruns, tools.read('b.txt')") == "(1, 'second')"
    assert not waits or fetched(host) == ["piece_package_tools_1"]
    assert run(page, 1, "runs += 1\nruns, __import__('tools.more').more.B") == "(1, 'module')"
    assert not waits or fetched(host) == ["piece_package_tools_0"]
    assert run(page, 1, "import inspect\ninspect.getsource(tools.read)[:8]") == "'def read'"
    assert (len(pythons) == 1) == waits


def test_a_later_start_of_cells_takes_the_snapshot_and_a_package_adds_nothing_to_it(site, page, serve):
    page.goto(serve(site).url + "parts/")
    run(page, 0)
    until(lambda: page.evaluate("'__explorable_packs' in localStorage"))
    assert not page.evaluate(SNAPSHOT_BYTES)
    page.get_by_role("button", name="Restart").click()
    run(page, 0)
    assert until(lambda: page.evaluate(SNAPSHOT_BYTES)) < 40_000_000


def test_a_page_gets_no_module_that_only_another_pages_package_imports(site, page, serve):
    host = serve(site)
    for address, has_it in (("chain/", False), ("dice/", True)):
        page.goto(host.url + address)
        run(page, 0)
        paths = [path for pack in host.requested(".pack") for path in unpack(site / pack[1:])]
        assert ("/lib/python3.14/netrc.pyc" in paths) == has_it and not host.requested("piece_")


def test_a_reader_is_told_when_the_browsers_stack_ends_before_pythons(site, page, serve, tolerated):
    tolerated += ["fatal error", "call stack size", "Stack (most recent call first)", "<your", "  ..."]
    page.goto(serve(site).url + "chain/")
    run(page, 0, "import sys\nsys.setrecursionlimit(10**6)\ndef f(n):\n    return max(map(f, [n]))\nf(0)")
    expect(cell(page, 0)).to_contain_text("Look for a recursion that never ends")
    assert run(page, 0, "1 + 1") == "2"


def test_no_file_of_the_library_is_in_two_packs(site):
    paths = [path for pack in site.rglob("*.pack") for path in unpack(pack) if path.startswith("/lib/")]
    assert len(paths) == len({*paths}) and any(path.endswith("tools/more/c.txt") for path in paths)


def test_a_download_in_mid_run_may_fail_or_be_stopped_and_is_no_change_of_the_cells(
    site, page, serve, tolerated
):
    tolerated.append("503")
    host = serve(site)
    page.goto(host.url + "same/")
    host.intercept = lambda path: "/listed-" in path and 503
    run(
        page,
        0,
        code := "open('spare.py', 'w').write('mine')\nopen('spare.txt').read(), open('spare.py').read()",
    )
    expect(cell(page, 0)).to_contain_text("could not be downloaded")
    go_on, asked = threading.Event(), []
    host.intercept = lambda path: (
        "/listed-" in path and (asked.append(path) or not go_on.wait(PATIENCE_MS / 1000))
    )
    cell(page, 0).get_by_role("button", name="Run").click()
    until(lambda: asked)
    cell(page, 0).get_by_role("button", name="Stop").click()
    assert at_rest(page)[0] == "stale"
    go_on.set()
    assert run(page, 0, code) == "('1,2', 'mine')"
    expect(cell(page, 0).locator(".ex-files button")).to_have_text(["spare.py"])
    assert run(page, 0, "open('spare.txt').read(), open('spare.py').read()") == "('1,2', 'N = 7')"


@pytest.fixture
def unreliable(site, page, serve, tolerated):
    """The host of an open page, which may refuse a download, and the page's Pythons."""
    tolerated.append("503")
    host, pythons = serve(site), pythons_of(page)
    page.goto(host.url + "chain/")
    return host, pythons


def test_a_failed_download_fails_its_cell_alone_and_a_second_try_starts_that_afresh(page, unreliable):
    host, pythons = unreliable
    luck = run(page, 0, "import os\nluck, tries = os.urandom(8), []\nluck")
    host.intercept = lambda path: "/numpy_random-" in path and 503
    run(page, 1, "tries.append(1)\nimport numpy.random\nprint(luck, len(tries))")
    expect(cell(page, 1)).to_contain_text("could not be downloaded")
    assert states(page)[:2] == ["done", "error"] and "Interrupt" not in cell(page, 1).inner_text()
    host.intercept = lambda path: None
    assert run(page, 1) == f"{luck} 1" and len(pythons) == 1


def test_so_does_one_for_help_a_completion_or_a_later_cell(page, unreliable):
    host, pythons = unreliable
    luck = run(page, 0, "import os, numpy as np\nluck = os.urandom(8)\nluck")
    host.intercept = lambda path: ".pack" in path and 503
    edit(page, 1, "help(np.sum)")
    run(page, 2, "luck")
    expect(cell(page, 1)).to_contain_text("could not be downloaded")
    edit(page, 1, "np.random.ra")
    with page.expect_response(lambda response: "numpy_random" in response.url):
        page.keyboard.press("Tab")
    edit(page, 1, "pass")
    assert run(page, 2) == luck and len(pythons) == 1


def test_python_starts_while_the_reader_reads_if_that_needs_no_download(site, page, serve):
    host = serve(site)
    page.goto(host.url + "parts/")
    run(page, 1)
    count = len(fetched(host))
    until(lambda: page.evaluate(KEPT, count))
    pythons = pythons_of(page)
    # This page's own files have not come.
    page.goto(host.url + "same/")
    until(lambda: page.evaluate("1") and pythons)
    assert states(page) == ["static"] * len(SAME) and fetched(host) == []
    assert run(page, 1) == built_outputs(site, "same")[1] and len(pythons) == 1

    with page.expect_console_message(lambda message: message.text == "Importing", timeout=PATIENCE_MS):
        page.goto(host.url + "parts/")
    with pythons[-1].expect_event("close"):
        page.evaluate(HIDE)
    page.add_init_script("Object.defineProperty(navigator, 'connection', {value: {saveData: true}})")
    page.goto(host.url + "parts/", wait_until="networkidle")
    assert len(pythons) == 2


@pytest.mark.parametrize("waits", [True, False])
def test_an_early_import_downloads_nothing_until_the_reader_turns_to_a_cell(site, page, serve, waits):
    host = serve(site)
    if not waits:
        without_stack_switching(page)
    page.goto(host.url + "parts/")
    run(page, 1)
    count = len(fetched(host))
    until(lambda: page.evaluate(KEPT, count))
    with page.expect_console_message(lambda message: message.text == "Dice", timeout=PATIENCE_MS):
        page.goto(host.url + "dice/")
    page.wait_for_timeout(1000)
    assert fetched(host) == []
    assert run(page, 0) == "5" and "numpy_random" in fetched(host)


def test_an_early_import_finds_what_it_would_in_its_cell(site, page, serve):
    host = serve(site)
    page.goto(host.url + "level/")
    assert run(page, 0) == built_outputs(site, "level")[0] == "True high"
    count = len(fetched(host))
    until(lambda: page.evaluate(KEPT, count))
    with page.expect_console_message(lambda message: message.text == "Importing", timeout=PATIENCE_MS):
        page.reload()
    page.wait_for_timeout(1000)
    assert run(page, 0) == "True high"


def test_a_packages_download_shows_its_progress_and_stop_keeps_the_variables(site, page, serve):
    host, pythons = serve(site), pythons_of(page)
    page.goto(host.url + "chain/")
    assert run(page, 1) == "20 1"
    go_on = threading.Event()
    host.intercept = lambda path: "/numpy_random-" in path and not go_on.wait(PATIENCE_MS / 1000)
    edit(page, 2, "import numpy.random")
    cell(page, 2).get_by_role("button", name="Run").click()
    expect(cell(page, 2)).to_contain_text("Downloading what this code needs")
    cell(page, 2).get_by_role("button", name="Stop").click()
    assert at_rest(page)[:2] == ["done", "done"]
    go_on.set()
    assert run(page, 2, "import numpy.random\ncount") == "1" and len(pythons) == 1


def test_where_python_cannot_wait_a_download_shows_and_so_does_its_failure(site, page, serve, tolerated):
    tolerated.append("503")
    host, fail, go_on = serve(site), threading.Event(), threading.Event()
    without_stack_switching(page)
    page.goto(host.url + "chain/")
    run(page, 0)
    host.intercept = lambda path: (
        fail.wait(PATIENCE_MS / 1000) and 503
        if "part_package_tools" in path
        else ".pack" in path and not go_on.wait(PATIENCE_MS / 1000)
    )
    edit(page, 0, "import tools")
    cell(page, 0).get_by_role("button", name="Run").click()
    expect(cell(page, 0)).to_contain_text("Downloading what this code needs")
    fail.set()
    expect(cell(page, 0)).to_contain_text("could not be downloaded")
    # The other packs arrive afterwards.
    with page.expect_event("requestfinished"):
        go_on.set()
    page.wait_for_timeout(500)
    expect(cell(page, 0)).to_contain_text("could not be downloaded")


def test_an_exercise_sees_the_cells_above_it_and_leaves_them_as_they_were(site, page, serve):
    page.goto(serve(site).url + "ramp/")
    task = page.locator('[data-item="speeds"]')
    assert run_all(page) == ["done", "done"]
    expect(output(page, 0).locator("svg.ex-picture")).to_be_visible()
    task.get_by_role("button", name="Edit the code").click()
    for code, said in (
        ("pass", "'speeds' is not defined"),
        ("times.append(3.0)\nspeeds = g * np.array(times)", "Not those."),
        ("times.append(3.0)\nspeeds = g / 2 * np.array(times)\nChart(Line(times, speeds))", "Solved."),
    ):
        task.locator(".cm-content").fill(code)
        task.get_by_role("button", name="Run and check").click()
        expect(task.get_by_role("status")).to_contain_text(said, timeout=PATIENCE_MS)
    expect(task.locator("[data-output] svg.ex-picture")).to_be_visible()
    assert run(page, 1, "len(times), g") == "(3, 9.81)"


def test_interact_gives_demos_that_follow_the_readers_edits(site, page, serve):
    page.goto(serve(site).url + "interest/")
    figure = cell(page, 1).locator("figure")
    expect(figure.locator("pre")).to_have_text("162.89 €")
    figure.get_by_role("slider").fill("10")
    expect(figure.locator("pre")).to_have_text("259.37 €", timeout=PATIENCE_MS)
    # A later cell gives `start` another value.
    run_all(page)
    figure.get_by_role("radio", name="20").check()
    expect(settled(figure).locator("pre")).to_have_text("672.75 €")
    run(page, 1, "interact(lambda n, word: word * n, n=(1, 5), word=['ha', 'ho']);")
    figure.get_by_role("slider").fill("2")
    expect(settled(figure).locator("pre")).to_have_text("'haha'")


def test_an_interact_is_presented_while_its_cell_first_runs(site, page, serve):
    page.goto(serve(site).url + "interest/")
    cell(page, 1).get_by_role("button", name="Present").click()
    screen = page.get_by_role("dialog")
    screen.get_by_role("slider").fill("10")
    expect(screen.locator("pre")).to_have_text("259.37 €", timeout=PATIENCE_MS)
    screen.get_by_role("button", name="Exit").click()
    expect(output(page, 1).locator("figure pre")).to_have_text("259.37 €")


def test_an_edit_finds_its_cell_after_the_author_has_changed_the_page(page, serve, tmp_path):
    site = build_course(tmp_path, {"docs/a.md": fence("mass = 2\nspeed = 3\nmass * speed") + fence("1 + 1")})
    page.goto(serve(site).url + "a/")
    edit(page, 0, "mass = 7")
    edit(page, 1, "print('mine')")
    write_files(tmp_path, {"docs/a.md": fence("import math") + fence("mass = 2\nspeed = 4\nmass * speed")})
    explorable(tmp_path, "build")
    page.reload()
    expect(cell(page, 1).locator(".cm-content")).to_have_text("mass = 7")
    expect(cell(page, 1)).to_contain_text("has changed since you edited it")
    cell(page, 0).get_by_role("button", name="Edit").click()
    cell(page, 0).get_by_role("button", name="Bring back").click()
    expect(cell(page, 0).locator(".cm-content")).to_have_text("print('mine')")


def test_the_notebooks_read_whole_on_a_phone_and_without_scripts(site, new_page, serve):
    host = serve(site)
    phone = new_page(viewport={"width": 360, "height": 740})
    for name in ("basics", "media", "interest", "sound"):
        phone.goto(f"{host.url}{name}/")
        assert phone.evaluate("document.documentElement.scrollWidth") == 360
        assert violations(phone, "[data-cell], ex-cells") == []
    assert phone.locator("audio").evaluate("(a) => a.play().then(() => a.duration, () => a.duration)") == 1
    plain = new_page(java_script_enabled=False)
    plain.goto(host.url + "lab/pendulum/")
    expect(plain.get_by_text("g = 9.78")).to_be_visible()
    expect(plain.get_by_role("button", name="Run")).to_have_count(0)


def test_cells_run_from_a_disk_in_the_other_engines(site, window, tmp_path):
    window.visit(
        (unzipped(site.parent / "course.zip", tmp_path / "disk") / "lab/pendulum/index.html").as_uri()
    )
    window.click("[data-cell] [data-action=edit]")
    window.paste("[data-cell] .cm-content", "from IPython.display import Math\nMath('x^{%d}' % length.size)")
    window.click("ex-cells [data-action=run]")
    window.shows("ex-cells", "All the cells have run.")
    window.shows("[data-output] annotation", "x^{4}")
    # WebKit saves no download under a driver.
    window.evaluate(
        "void (URL.createObjectURL = (blob) => (blob.text().then((text) => (window.saved = text)), 'data:,'))"
    )
    window.click("ex-cells > a")
    assert "% length.size" in until(lambda: window.evaluate("window.saved"))


def test_a_reader_elsewhere_in_the_world_gets_the_outputs_that_the_page_has(site, new_page, serve):
    page = new_page(timezone_id="Asia/Kolkata", locale="tr-TR")
    page.goto(serve(site).url + "same/")
    assert set(run_all(page)) == {"done"}
    assert [output(page, n).inner_text().strip() for n in range(len(SAME))] == built_outputs(site, "same")


@pytest.fixture
def far_away(monkeypatch):
    monkeypatch.setenv("TZ", "America/St_Johns")


def test_so_does_one_with_another_browser(site, far_away, window, serve):
    window.visit(serve(site).url + "same/")
    assert window.evaluate("new Date(0).getTimezoneOffset()") == 210
    window.click("ex-cells [data-action=run]")
    window.shows("ex-cells", "All the cells have run.")
    shown = window.evaluate(
        "[...document.querySelectorAll('[data-output]')].map((one) => one.textContent.trim())"
    )
    assert shown == built_outputs(site, "same")


def test_a_reader_gets_what_is_listed_and_is_told_of_what_was_left_out(site, page, serve):
    host = serve(site)
    page.goto(host.url + "same/")
    for code in ("open('marks.txt').read()", "open('../grades.csv')", "import answers"):
        assert "under “publish” in mkdocs.yml" in run(page, 0, code)
    assert run(page, 0, "open('marks.txt', 'w').write('mine')\nopen('marks.txt').read()") == "'mine'"
    assert not host.requested("/listed-")
    assert run(page, 0, "import spare\nspare.N, open('spare.txt').read()") == "(7, '1,2')"


def test_a_rerun_a_restore_and_a_second_run_all_give_what_the_page_had(site, page, serve):
    page.goto(serve(site).url + "prices/")
    first = built_outputs(site, "prices")[2]
    assert first.startswith("[1000]") and first.endswith("[1]")
    for _ in range(2):
        assert set(run_all(page)) == {"done"} and output(page, 2).inner_text().strip() == first
    assert run(page, 2) == first and run(page, 2).startswith("[100000]")
    assert run(page, 2, "prices *= 7\nprint(prices, rng.random() < 1)") == "[70] True"
    cell(page, 2).get_by_role("button", name="Restore").click()
    expect(output(page, 2)).to_have_text(first, timeout=PATIENCE_MS)


def test_a_slider_sees_its_own_cells_state_runs_no_unrun_edit_and_can_be_stopped(site, new_page, serve):
    page = new_page(viewport={"width": 360, "height": 640})
    page.goto(serve(site).url + "prices/")
    figure = cell(page, 1).locator("figure")
    figure.get_by_role("slider").fill("3")
    expect(figure.locator("pre")).to_have_text("30", timeout=PATIENCE_MS)
    run_all(page)
    edit(page, 0, "prices = [5]")
    figure.get_by_role("slider").fill("2")
    expect(settled(figure).locator("pre")).to_have_text("20")
    assert states(page)[0] == "stale"

    cell(page, 0).get_by_role("button", name="Restore").click()
    run(page, 1, "@interact(n=(1, 4))\ndef cost(n=1):\n    while n == 4: pass")
    figure.get_by_role("slider").focus()
    page.keyboard.press("End")
    expect(stop := figure.get_by_role("button", name="Stop")).to_be_in_viewport()
    stop.click()
    expect(stop).to_have_count(0)
    assert states(page)[:2] == ["done", "done"]
    assert run(page, 2).startswith("[1000]")


def test_a_reader_is_told_what_a_line_did_not_do(site, page, serve, tolerated):
    host = serve(site)
    page.goto(host.url + "same/")
    assert "does not carry that package" in run(page, 0, "%pip install -q scipy")
    assert run(page, 0, "%pip install -q numpy 'tools>=1' > /dev/null\n1") == "1"
    run(page, 0, "%load spare.py")
    expect(cell(page, 0).locator(".cm-content")).to_contain_text("N = 7")
    tolerated.append("503")
    host.intercept = lambda path: path.endswith(".ipynb") and 503
    page.get_by_role("link", name="Download as a notebook").click()
    expect(page.locator("ex-cells")).to_contain_text("could not be fetched")


def test_cells_go_on_after_one_has_filled_the_memory(site, page, serve):
    page.goto(serve(site).url + "chain/")
    fill = "import numpy as np\na = []\nwhile {}: a.append(np.empty(2**24))"
    assert "MemoryError" in run(page, 0, fill.format("True"))
    assert run(page, 0, "1 + 1") == "2"
    edit(page, 1, "pass")
    assert run(page, 0, fill.format("len(a) < 12")) == ""
    assert run(page, 2, "print('x' * 10**6 > '')\nlen(a)").split() == ["True", "12"]


def test_a_saved_site_gives_the_notebook_with_no_connection(site, page, serve, tolerated):
    tolerated.append("ERR_")
    host = serve(site)
    page.goto(host.url)
    page.get_by_role("button", name="Save for offline").click()
    expect(page.locator(".ex-offer").first).to_contain_text("Saved", timeout=PATIENCE_MS)
    host.close()
    page.goto(host.url + "chain/")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download as a notebook").click()
    assert "a = 2" in [one["source"] for one in json.loads(download.value.path().read_bytes())["cells"]]
