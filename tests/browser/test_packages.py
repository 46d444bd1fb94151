"""Courses that need more than NumPy."""

import re

import pytest

from tests.support.chromium import demo, readout, settled, without_stack_switching
from tests.support.courses import CURVE, build_course, explorable, python, write_course
from tests.support.engines import until
from tests.support.indexes import archive, entry, shared_library, wheel

DEMO = python(
    """
    import csv
    import statistics

    import xxhash
    from tabulate import tabulate

    from helpers.units import double

    @demo
    def table(row: Annotated[int, Slider(0, 1)] = 0):
        with (Path(__file__).parent / "größe 1.csv").open(newline="") as file:
            name, *sizes = list(csv.reader(file))[row]
        size = double(statistics.mean(map(float, sizes)) * np.polynomial.Polynomial([1])(0))
        line = tabulate([[name, size]], tablefmt="plain")
        return Scene(readouts={"row": line, "hash": xxhash.xxh32_hexdigest(b"")})
    """
)


def test_a_demo_uses_helpers_data_the_library_and_listed_packages(page, serve, tmp_path):
    files = {
        "docs/index.md": "/// demo | demos.a.table\n///\n",
        "pysrc/demos/a.py": DEMO,
        "pysrc/demos/größe 1.csv": "Äpfel,1,2\r\nBirnen,3,4\r\n",
        "pysrc/helpers/units.py": "def double(x):\n    return 2 * x\n",
    }
    host = serve(
        build_course(tmp_path, files, {"packages": ["tabulate==0.9.0", "xxhash==4.1.0"], "verify": True})
    )
    page.goto(host.url)
    figure = demo(page, "table")
    figure.locator("input[name=row]").fill("1")
    assert readout(settled(figure), "row").split() == ["Birnen", "7"]
    # xxhash is compiled code, from its WebAssembly wheel.
    assert readout(figure, "hash") == "02cc5d05"
    # What the demos import is sent first, so the other modules are never needed.
    assert not host.requested("_rest-")


def test_a_package_with_no_wheel_for_the_browser_is_refused_by_name(tmp_path):
    write_course(tmp_path, {}, {"packages": ["tabulate==0.9.0", "psutil"]})
    assert re.search(
        r"mkdocs.yml:\d+: The package 'psutil' cannot run", explorable(tmp_path, "build", fails=True)
    )


FURTHER = python(
    """
    @demo
    def words(n: Annotated[int, Slider(0, 99)] = 3):
        import tabulate
        if n == 37:
            import xxhash
        if n == 41:
            n = round(np.linalg.det([[n]]))
        return Scene(readouts={"row": tabulate.tabulate([[n]], tablefmt="plain")})
    """
)


def test_each_page_gets_only_its_own_packages_and_a_missing_module_only_its_pack(page, serve, tmp_path):
    files = {
        "docs/index.md": "[Further](further.md)\n\n/// demo | demos.a.curve\n///\n",
        "docs/further.md": "/// demo | demos.b.words\n///\n",
        "pysrc/demos/a.py": python(CURVE),
        "pysrc/demos/b.py": FURTHER,
    }
    options = {"packages": ["tabulate==0.9.0", "xxhash==4.1.0"], "verify": True}
    host = serve(build_course(tmp_path, files, options))

    def fetched():
        names = {path.rpartition("/")[2].partition("-")[0] for path in host.requested(".pack")}
        host.log.clear()
        return names

    page.goto(host.url)
    demo(page, "curve")
    assert fetched() == {"interpreter", "stdlib", "numpy", "course"}
    page.locator("article").get_by_role("link", name="Further").click()
    assert readout(demo(page, "words"), "row") == "3"
    assert fetched() == {"part_package_tabulate", "imports"}
    page.get_by_role("slider").fill("37")
    assert readout(demo(page, "words"), "row") == "37"
    assert fetched() == {"package_xxhash"}
    page.get_by_role("slider").fill("41")
    assert readout(demo(page, "words"), "row") == "41"
    [piece] = fetched()
    assert piece.startswith("piece_numpy_rest")


PUT_OFF = """
@demo
def later(n: Annotated[int, Slider(0, 99)] = 3):
    import asyncio
    return Scene(readouts={"kind": asyncio.Queue.__name__ if n == 37 else "none"})
"""


def test_a_module_that_the_start_has_put_off_is_fetched_when_it_is_first_used(page, serve, tmp_path):
    files = {"docs/index.md": "/// demo | demos.a.later\n///\n", "pysrc/demos/a.py": python(PUT_OFF)}
    host = serve(build_course(tmp_path, files))
    page.goto(host.url)
    assert readout(demo(page, "later"), "kind") == "none"
    assert not host.requested("stdlib_rest")
    page.get_by_role("slider").fill("37")
    assert readout(demo(page, "later"), "kind") == "Queue"


def test_courses_on_one_origin_share_packs_and_clear_only_their_own_old_ones(page, serve, tmp_path):
    def build(name, change=""):
        files = {
            "docs/index.md": "/// demo | demos.a.curve\n///\n",
            "pysrc/demos/a.py": python(CURVE, change),
        }
        build_course(tmp_path / name, files)

    def visit(name):
        host.log.clear()
        page.goto(f"{host.url}{name}/site/")
        demo(page, "curve")
        own = next(tmp_path.glob(f"{name}/site/**/course-*.pack")).name
        until(lambda: page.evaluate("own => caches.match(`/${own}`).then(Boolean)", own))
        return len(host.requested(".pack"))

    build("a", "# A"), build("b", "# B")
    host = serve(tmp_path)
    assert [visit(name) for name in "aba"] == [4, 1, 0]
    build("a", "# A again")
    assert [visit(name) for name in "ab"] == [1, 0]
    kept = "caches.open('explorable-packs').then((cache) => cache.keys()).then((keys) => keys.map(({url}) => url))"
    assert sum("/course-" in url for url in page.evaluate(kept)) == 2


LINKED = """
import ctypes, pathlib, sys

def total():
    if sys.platform != "emscripten":
        return 42
    return ctypes.CDLL(str(pathlib.Path(__file__).with_name("top.so"))).top()
"""

IMPORTING = python(
    """
    @demo
    def sums(n: Annotated[int, Slider(0, 9)] = 1):
        import linked, slow0
        return Scene(readouts={"total": n * linked.total()})

    def unused():
        import absent

    def forgiving():
        try:
            import optional
        except ImportError:
            pass
    """
)


@pytest.mark.parametrize("verify", [True, False])
def test_an_import_alone_brings_a_package_with_its_libraries_and_takes_no_time_from_the_demo(
    page, serve, tmp_path, cdn, verify
):
    index = cdn.folder
    linked = {
        "linked/__init__.py": LINKED,
        "linked/top.so": shared_library("top", 2, ("libmid.so", "mid"), "$ORIGIN/../linked.libs"),
        "linked.libs/libmid.so": shared_library("mid", 10, ("liblow.so", "low")),
    }
    # Together they take longer than the timeout.
    slow = {f"slow{n}.py": f"import time\ntime.sleep(0.5)\nimport slow{(n + 1) % 8}" for n in range(8)}
    cdn.add(
        entry(wheel(index, "linked", "1", linked), ["linked"], ["liblow"]),
        entry(archive(index / "liblow-1.zip", {"liblow.so": shared_library("low", 30)})),
        entry(wheel(index, "slow", "1", slow), ["slow0"]),
        entry(wheel(index, "absent", "1"), ["absent"]),
        entry(wheel(index, "optional", "1"), ["optional"]),
    )
    files = {"docs/index.md": "/// demo | demos.a.sums\n///\n", "pysrc/demos/a.py": IMPORTING}
    site = build_course(tmp_path / "course", files, {"verify": verify, "timeout": 3})
    packs = {re.search("package_[a-z]+", pack.name)[0] for pack in site.rglob("*package_*.pack")}
    assert packs == {"package_linked", "package_liblow", "package_slow", "package_absent"}
    page.goto(serve(site).url)
    figure = demo(page, "sums")
    page.get_by_role("slider").fill("2")
    assert readout(settled(figure), "total") == "84"


# Like compiled code, it cannot start twice in one Python.
ONCE = """
import builtins
assert not hasattr(builtins, "started")
builtins.started = True
try:
    from optional import VERSION
except ImportError:
    VERSION = "none"
"""
RARELY = """
@demo
def rarely(n: Annotated[int, Slider(0, 99)] = 3):
    return Scene(readouts={"version": __import__("on" + "ce").VERSION if n == 37 else "unused"})
"""


def test_a_browser_that_cannot_wait_fetches_only_the_extras_that_a_package_imports(
    page, serve, tmp_path, cdn
):
    wheel(cdn.pypi, "once", "1", {"once.py": ONCE}, [f"{n}; extra == 'more'" for n in ("optional", "heavy")])
    wheel(cdn.pypi, "optional", "2"), wheel(cdn.pypi, "heavy", "3")
    files = {"docs/index.md": "/// demo | demos.a.rarely\n///\n", "pysrc/demos/a.py": python(RARELY)}
    host = serve(build_course(tmp_path / "course", files, {"packages": ["once", "optional", "heavy"]}))
    without_stack_switching(page)
    page.goto(host.url)
    demo(page, "rarely").get_by_role("slider").fill("37")
    assert readout(demo(page, "rarely"), "version") == "2" and not host.requested("heavy")
