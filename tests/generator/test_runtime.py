"""The browser's Python, under Node."""

import json
import random
import runpy
import subprocess
from contextlib import closing

import numpy as np
import pytest

from mkdocs_explorable.runtime.base import base, module_name
from mkdocs_explorable.runtime.interpreter import IDLE_TRY
from mkdocs_explorable.runtime.packs import dense_pack, is_whole, pack, unpack
from mkdocs_explorable.support import programs, toolchain
from tests.support.courses import ROOT, write_files
from tests.support.pyodide import with_course

FINGERPRINT = ROOT / "tests/ensembles/fingerprint.py"
RESTS = ("stdlib_rest", "numpy_rest", "numpy_random")
PROBE = """
import importlib

def importable(names):
    found = []
    for name in names:
        try:
            importlib.import_module(name)
            found.append(name)
        except Exception:
            pass
    yield found

def put_off():
    import gc, traceback
    from _colorize import ANSIColors
    error = traceback.TracebackException.from_exception(KeyError(1))
    yield gc.isenabled(), ANSIColors.RESET in "".join(error.format(colorize=True)), "".join(error.format())

def after(code):
    names = {}
    exec(code, names)
    yield names["result"]

def models():
    from fingerprint import fingerprint
    yield fingerprint()
"""
STOCK = """
const { modules, code } = JSON.parse(require("fs").readFileSync(0, "utf8"));
require(modules + "/pyodide").loadPyodide({stdout() {}}).then((pyodide) => console.log(pyodide.runPython(code)));
"""


@pytest.fixture(scope="module")
def pyodide(tmp_path_factory):
    folder = tmp_path_factory.mktemp("runtime")
    library = {p.relative_to(ROOT): p.read_bytes() for p in (ROOT / "pysrc/ensembles").rglob("*.*")}
    write_files(
        folder, {**library, "pysrc/probe.py": PROBE, "pysrc/fingerprint.py": FINGERPRINT.read_bytes()}
    )
    with closing(with_course(folder)) as stepper:

        def run(job, afresh=False, **arguments):
            if afresh:
                stepper.renew()
            outcome = stepper.run({"job": job, **arguments})
            assert not outcome.failure
            return outcome.result()

        yield run


def test_a_seed_gives_the_same_models_natively_and_in_pyodide(pyodide):
    native, browser = runpy.run_path(FINGERPRINT)["fingerprint"](), pyodide("probe.models")
    assert list(browser) == list(native)
    for name in native:
        np.testing.assert_allclose(browser[name], native[name], rtol=1e-9, atol=1e-9, err_msg=name)


def test_what_a_start_puts_off_works_later(pyodide):
    assert pyodide("probe.put_off") == [True, True, "KeyError: 1\n"]


def test_the_time_zone_has_its_file(pyodide):
    code = """
from datetime import datetime
from zoneinfo import ZoneInfo
result = f"{datetime(2030, 7, 1, tzinfo=ZoneInfo('UTC')):%Z %z}"
"""
    assert pyodide("probe.after", code=code) == "UTC +0000"


LOOP = "\nimport asyncio\nresult = type(asyncio.get_event_loop()).__name__"


@pytest.mark.parametrize(
    ("code", "result"),
    [
        ("import sys\nresult = [*{'asyncio.events', 'tempfile', 'zipfile'} & sys.modules.keys()]", []),
        ("import asyncio.tasks" + LOOP, "Loop"),
        ("from pyodide.webloop import WebLoop" + LOOP, "Loop"),
        ("import sys\nresult = hasattr(sys.modules['numpy.linalg._umath_linalg'], '__file__')", False),
        ("from numpy.linalg import inv, det\nresult = inv([[4]]).item(), det([[1]])", [0.25, 1]),
        ("import numpy as np, pydoc\nresult = 'filled with zeros' in pydoc.render_doc(np.zeros)", True),
        ("from asyncio import *\nresult = Lock.__module__", "asyncio.locks"),
    ],
)
def test_a_module_that_is_put_off_works_however_it_is_first_used(pyodide, code, result):
    assert pyodide("probe.after", afresh=True, code=code) == result


def test_the_interpreter_differs_from_pyodides_by_one_idle_try():
    ours = unpack(base()["interpreter"])["pyodide.asm.wasm"]
    stock = (toolchain.node_modules() / "pyodide/pyodide.asm.wasm").read_bytes()
    place = ours.index(IDLE_TRY)
    assert ours[place + len(IDLE_TRY) :] == stock[place:]
    # The sizes of the code and of that function.
    assert 2 <= np.count_nonzero(np.frombuffer(ours, "u1", place) != np.frombuffer(stock, "u1", place)) <= 4


def test_whatever_stock_pyodide_imports_ours_does(pyodide):
    names = sorted({module_name(path) or "" for name in RESTS for path in unpack(base()[name])} - {""})
    # These start a program or open a browser when imported.
    names = [name for name in names if not name.endswith("__main__") and name != "antigravity"]
    ours = pyodide("probe.importable", names=names)
    code = f"{PROBE}\nimport json\njson.dumps(next(importable({names!r})))"
    request = json.dumps({"modules": str(toolchain.node_modules()), "code": code})
    stock = json.loads(subprocess.check_output([programs.node(), "-e", STOCK], input=request, text=True))
    assert len(stock) > 250
    assert set(stock) <= set(ours)
    assert {
        f"numpy.{part}" for part in ("fft", "ma", "polynomial", "random", "testing", "lib.recfunctions")
    } <= set(ours)


@pytest.mark.parametrize("make", [pack, dense_pack])
def test_a_pack_is_named_by_its_content_alone(tmp_path, make):
    files = {"/b": b"\x00\xff", "/ä": b""}
    first, second = make(tmp_path / "1", "p", files), make(tmp_path / "2", "p", dict(reversed(files.items())))
    assert (first.name, first.read_bytes()) == (second.name, second.read_bytes())
    assert make(tmp_path, "p", {**files, "/ä": b"x"}).name != first.name
    assert unpack(first) == files


@pytest.mark.parametrize("make", [pack, dense_pack])
def test_a_pack_that_is_cut_short_or_changed_anywhere_in_its_content_is_not_whole(tmp_path, make):
    path = make(tmp_path, "p", {"/a": b"text"})
    good = path.read_bytes()
    changed = (good[:at] + bytes([good[at] ^ 1]) + good[at + 1 :] for at in range(10, len(good) - 4))
    for number, data in enumerate([*(good[:at] for at in range(len(good))), *changed, good]):
        write_files(tmp_path, {f"{number}/{path.name}": data})
        assert is_whole(tmp_path / str(number) / path.name) == (data == good)


def test_a_dense_pack_holds_once_what_its_files_repeat(tmp_path):
    shared = random.Random(0).randbytes(100_000)
    files = {"/a.so": shared, "/b.so": b"other" + shared}
    assert dense_pack(tmp_path, "p", files).stat().st_size < 1.01 * len(shared)
