"""Where code runs at build, what it can reach from there, and when it runs again."""

import json
import os
import re
import time
import uuid

import pytest

from mkdocs_explorable.execution.states import States
from mkdocs_explorable.support.cache import shared_cache
from tests.support.cells import built_outputs, built_page, fence, notebook, prose
from tests.support.courses import CURVE, build_course, explorable, lesson, python, write_course, write_files
from tests.support.indexes import as_locked, entry, wheel
from tests.support.tasks import JUDGES, exercise


def ran(said):
    return sorted(re.findall(r"Running the cells of docs/(\w+)", said))


def readouts(site, page):
    return [output.text() for output in built_page(site, page).css("output[name=n]")]


def test_cells_see_nothing_of_the_machine_and_change_none_of_its_files(tmp_path):
    course, home = tmp_path / "course", tmp_path / "home"
    code = f"""
    import os, sys, time, pathlib, datetime, helper
    print(sys.platform, datetime.datetime.fromtimestamp(0), time.mktime((1970, 1, 2, 0, 0, 0, 0, 0, -1)))
    print(os.environ, sys.executable, sys.argv, sys.path, helper, os.listdir("/"), os.system("touch {course}/made"))
    help(helper)
    os.remove("data.csv"), (pathlib.Path.home() / "notes.txt").write_text("gone")
    """
    files = {
        "docs/a.md": fence(code) + fence(f"open({str(home / 'notes.txt')!r}, 'w')", "error"),
        "docs/data.csv": "1",
    }
    files |= {
        "pysrc/helper.py": "open(__file__[:-2] + 'csv', 'w')",
        "pysrc/helper.csv": "2",
        "../home/notes.txt": "3",
    }
    shared = {"EXPLORABLE_CACHE": str(shared_cache())}
    environment = os.environ | shared | {"TZ": "Asia/Tokyo", "TOKEN": "quince", "HOME": str(home)}
    explorable(write_course(course, files), "build", env=environment)
    [shown, _] = built_outputs(course / "site", "a")
    assert shown.startswith("emscripten 1970-01-01 00:00:00 86400.0")
    assert "quince" not in shown and tmp_path.name not in shown and ".cache" not in shown
    kept = course / "docs/data.csv", course / "pysrc/helper.csv", home / "notes.txt"
    assert [file.read_text() for file in kept] == ["1", "2", "3"] and not (course / "made").exists()


WRITES = {
    "absolute": "open(COURSE / 'docs/index.md', 'w')",
    "appended": "open(COURSE.parent / 'beside.txt', 'a')",
    "moved": "os.chdir(COURSE); os.remove('mkdocs.yml')",
    "tree": "shutil.rmtree(COURSE / 'docs')",
    "renamed": "os.replace(__file__, COURSE / 'mkdocs.yml')",
    "linked": "os.symlink(COURSE / 'mkdocs.yml', 'link'); open('link', 'w')",
    "database": "sqlite3.connect(COURSE / 'new.db')",
    "home": "(Path.home() / 'explorable-test.txt').write_text('')",
}


def test_native_code_writes_to_copies_caches_and_temporary_folders_alone(tmp_path):
    course = tmp_path / "course"
    source = f"import os, shutil, sqlite3, tempfile\nCOURSE = Path({str(course)!r})\n"
    source += "".join(f"@demo\ndef {name}():\n    {code}\n" for name, code in WRITES.items())
    source += """@demo
def allowed():
    rows = (file := Path(__file__).with_name("rows.csv")).read_text().split()
    file.write_text(" ".join(rows[1:]))
    Path(tempfile.mkdtemp(), "a").write_text(""), Path(os.environ["HF_HOME"], "model").write_text("")
    return Scene(readouts={"n": len(rows)})
"""
    files = {f"docs/{name}.md": f"/// demo | a.{name}\n///\n" for name in [*WRITES, "allowed"]}
    write_course(
        course, files | {"pysrc/a.py": python(source), "pysrc/rows.csv": "1 2 3", "../models/old": ""}
    )
    before = {file: file.read_bytes() for file in course.rglob("*") if file.is_file()}
    environment = os.environ | {"HF_HOME": str(tmp_path / "models")}
    said = " ".join(explorable(course, "build", fails=True, env=environment).split())
    for index, name in enumerate(WRITES):
        assert re.search(
            rf"a\.{name}: PermissionError: A build does not change [^:]* pysrc/a.py:{9 + 3 * index},", said
        )
    assert f"has {len(WRITES)} mistakes" in said and (tmp_path / "models/model").exists()
    assert {file: file.read_bytes() for file in before} == before and not (tmp_path / "beside.txt").exists()


def test_a_build_only_page_shows_no_path_of_the_machine_and_cannot_reach_what_is_excluded(tmp_path, cdn):
    wheel(cdn.pypi, "heavy", "1")
    course = tmp_path / "course"
    page = fence(
        "import heavy, os, helper, pathlib\nprint(os.getcwd(), helper, pathlib.Path.home() / 'x', os.listdir())"
    )
    page += fence(f"open({str(course / 'docs/grades.csv')!r}).read()", "error")
    page += fence(
        "import sys, numpy\nprint(sys.executable, *(one.__file__ for one in (heavy, numpy, pathlib)))"
    )
    page += fence(
        "import glob\nfound = (one.name for one in pathlib.Path('rows').glob('*'))\n"
        "print(*os.listdir('rows'), *glob.glob('*', root_dir='rows'), *found, sep='')"
    )
    files = {"docs/a.md": page, "docs/grades.csv": "quince", "pysrc/helper.py": ""}
    files |= {f"docs/rows/{letter}": "" for letter in "cafebd"}
    site = build_course(course, files, {"build_only": ["heavy"]}, exclude_docs="grades.csv")
    shown, refused, places, listed = built_outputs(site, "a")
    assert re.fullmatch(r"python /lib/heavy\S+ /lib/numpy/__init__.py /lib/pathlib\S+", places)
    assert listed == "abcdef" * 3
    assert shown.startswith("/docs <module 'helper' from '/course/helper.py'> ~/x") and "grades" not in shown
    assert "FileNotFoundError" in refused and "quince" not in refused


def test_no_page_depends_on_those_before_it(tmp_path):
    source = """
    @demo
    def spoil():
        np.set_printoptions(precision=1)
        Path(__file__).with_name("n.txt").write_text("spoilt")
        return Scene(readouts={"n": 0})

    @demo
    def show():
        return Scene(readouts={"n": f"{np.array([1 / 3])} {Path(__file__).with_name('n.txt').read_text()}"})
    """
    pages = {"spoil": "/// demo | a.spoil\n///\n", "show": "/// demo | a.show\n///\n"}
    pages |= {f"x{name}": text.replace("\n///", "\n    verify: false\n///") for name, text in pages.items()}
    files = {f"docs/{n}{name}.md": text for n in range(2) for name, text in pages.items()}
    site = build_course(tmp_path, files | {"pysrc/a.py": python(source), "pysrc/n.txt": "whole"})
    assert {readouts(site, f"{n}{x}show")[0] for n in range(2) for x in ("", "x")} == {"[0.33333333] whole"}


# What a demo's module does, and how that would show.
LEFT = {
    "np.set_printoptions(precision=2)": "len(str(np.array([1 / 3]))) < 8",
    "np.random.seed(0)": "np.random.rand() == np.random.RandomState(0).rand()",
    "open('left.txt', 'x').close()": "os.path.exists('left.txt')",
    "os.mkdir('left')": "os.path.exists('left')",
    "os.environ['UNITS'] = 'si'": "'UNITS' in os.environ",
    "os.chdir('..')": "not os.getcwd().endswith('course')",
    "sys.setrecursionlimit(1234)": "sys.getrecursionlimit() == 1234",
    "warnings.simplefilter('error')": "warnings.filters[0][0] == 'error'",
}


@pytest.mark.parametrize("option", ["", "\n    verify: false"], ids=["natively", "in Pyodide"])
def test_a_demo_finds_nothing_that_another_on_its_page_has_left(tmp_path, option):
    def module(change, sign):
        found = f"import os, sys, warnings\n{change}\nFOUND = str({sign})\n"
        return python(found + "@demo\ndef show():\n    return Scene(readouts={'n': FOUND})")

    sources = [module(one, sign) for change, sign in LEFT.items() for one in (change, "")]
    files = {f"pysrc/m{n}.py": source for n, source in enumerate(sources)}
    page = "".join(f"/// demo | m{n}.show\n    id: m{n}{option}\n///\n\n" for n in range(len(sources)))
    assert readouts(build_course(tmp_path, files | {"docs/a.md": page}), "a") == ["True", "False"] * len(LEFT)


WRITING = """
/// exercise
    id: write

Write the file.

```python
pass
```

//// check
```python
assert open("notes.txt").read() == "hi"
```
////

//// solution
```python
with open("notes.txt", "w") as file:
    file.write("hi")
```
////
///
"""


def test_an_exercises_starter_does_not_find_what_its_solution_has_written(tmp_path):
    site = build_course(tmp_path, {"docs/a.md": lesson("a", WRITING)}, {"verify": True})
    assert built_page(site, "a").css_first("[data-item=write]")


def test_a_module_among_the_pages_gives_the_same_site_before_and_after_its_bytecode_is_kept(tmp_path):
    files = {
        "docs/helper/__init__.py": f"N = {uuid.uuid4().int}\nLABEL = '\\sigma'",
        "docs/a.ipynb": notebook("import warnings\nwarnings.simplefilter('always')\nimport helper"),
    }
    first, second = (build_course(tmp_path / name, files) / "a/index.html" for name in "12")
    assert first.read_bytes() == second.read_bytes()


def test_the_page_says_which_cells_set_up_what_a_later_import_may_notice(tmp_path):
    cells = {
        "import os, sys, json, quiet\nenviron = os.environ.get('MODE')": False,
        "import loud": True,
        "%env LEVEL=2": True,
        "%%writefile matplotlibrc\nlines.linewidth: 7": True,
        "open('matplotlibrc').read()": False,
        "sys.path.append('tools')": True,
        "sys.modules['heavy'] = None": True,
        "import warnings\nwarnings.simplefilter('error')": True,
        "import numpy.testing\nnumpy.testing.assert_equal(numpy.ma.ones(2).mean(), 1)": False,
        "%cd /tmp": True,
    }
    files = {"docs/quiet.py": "N = 1", "docs/loud.py": "import os\nos.environ['MODE'] = '1'"}
    site = build_course(tmp_path, files | {"docs/a.ipynb": notebook(*cells)})
    given = [json.loads(cell.attributes["data-cell"]) for cell in built_page(site, "a").css("[data-cell]")]
    assert ["setsUp" in one for one in given] == [*cells.values()]


def test_cells_run_again_only_for_what_they_looked_at(tmp_path):
    files = {
        "docs/plain.ipynb": notebook(prose("Words"), "import logging, shared\nshared.N"),
        "docs/hopeful.md": fence("try:\n    from later import N\nexcept ImportError:\n    N = 0\nN"),
        "docs/data/listing.md": fence("import glob\nsorted(glob.glob('rows/*.csv'))"),
        "docs/one.md": lesson("one", exercise() + "\n/// demo | demos.a.curve\n///\n"),
        "pysrc/demos/a.py": python(CURVE),
        "pysrc/judges.py": JUDGES,
        "pysrc/shared.py": "N = 1",
    }
    site = build_course(tmp_path, files)

    def after(changes):
        write_files(tmp_path, changes)
        return re.findall(r"Running the cells of docs/(\S+)\.", explorable(tmp_path, "build"))

    edits = {"pysrc/demos/a.py": python(CURVE, "# Edited"), "pysrc/judges.py": f"{JUDGES}\n# Edited"}
    assert after(edits | {"pysrc/demos/new.py": "", "docs/new.csv": "", "docs/new.py": ""}) == []
    assert after({"pysrc/shared.py": "N = 2"}) == ["plain"]
    assert sorted(after({"docs/later.py": "N = 3", "docs/data/rows/a.csv": ""})) == [
        "data/listing",
        "hopeful",
    ]
    assert [built_outputs(site, name) for name in ("plain", "hopeful")] == [["2"], ["3"]]


def test_a_cell_that_asks_for_a_packages_version_follows_it(tmp_path, cdn):
    wheel(cdn.pypi, "some_tools", "1"), wheel(cdn.pypi, "some_tools", "2")
    files = {
        "docs/one.md": fence("from importlib.metadata import version\nprint(version('Some.Tools'))"),
        "docs/all.md": fence(
            "from importlib.metadata import *\nprint([one.version for one in distributions()])"
        ),
        "docs/none.md": fence("1"),
    }
    for listed, shown in (([], "NotFound"), (["some_tools==1"], "1"), (["some_tools==2"], "2")):
        said = explorable(write_course(tmp_path, files, {"packages": listed, "cell_errors": "show"}), "build")
        assert shown in built_outputs(tmp_path / "site", "one")[0]
    assert ran(said) == ["all", "one"]


def test_what_asks_the_clock_is_kept_for_a_day_at_most(tmp_path):
    cells = {
        "today": "import datetime\ndatetime.date.today()",
        "compiled": "import numpy as np\nnp.datetime64('to' + 'day')",
        "helper": "import stamped",
        "neither": "import datetime, logging, random\ntoday = datetime.date(2020, 1, 1)\nprint('now()', today)",
    }
    demo = "import datetime\n@demo\ndef age():\n    return Scene(readouts={'n': datetime.date.today().day})"
    files = {f"docs/{name}.md": fence(code) for name, code in cells.items()}
    files |= {"docs/stamped.py": "import time\nAT = time.time()", "pysrc/a.py": python(demo)}
    build_course(tmp_path, files | {"docs/index.md": "/// demo | a.age\n///\n"})
    assert "Running" not in explorable(tmp_path, "build")
    # There it is always another day, or another hour of it.
    said = explorable(tmp_path, "build", env=os.environ | {"TZ": "Pacific/Kiritimati"})
    assert ran(said) == ["compiled", "helper", "today"] and "Running a.age" in said


def test_the_dates_state_changes_at_midnight(monkeypatch):
    today = States({}, {})["date:"]
    monkeypatch.setattr(time, "gmtime", lambda real=time.gmtime: real(time.time() + 86_400))
    assert States({}, {})["date:"] != today


FRAMES = """
import importlib
def styled():
    try:
        return importlib.import_module("painter").VERSION
    except ImportError:
        raise AttributeError("The style needs a further package.")
try:
    import notebooks
except ImportError:
    notebooks = None
try:
    import unwanted
except ImportError:
    pass
def shown():
    if not notebooks:
        raise ValueError("Rendering requires notebooks>=4")
    return notebooks.VERSION
"""


def test_a_run_that_fails_for_lack_of_a_package_gets_it_and_runs_again(tmp_path, cdn):
    cdn.add(entry(wheel(cdn.folder, "frames", "1", {"frames.py": FRAMES}), ["frames"]))
    for name, number in (
        ("painter", "2"),
        ("notebooks", "3"),
        ("unwanted", "4"),
        ("solver", "5"),
        ("drawer", "6"),
        ("ranker", "7"),
    ):
        cdn.add(entry(wheel(cdn.folder, name, number), [name]))
    source = """
    @demo
    def rarely(k: Annotated[int, Slider(0, 2)] = 0):
        return Scene(readouts={"n": __import__("sol" + "ver").VERSION if k == 2 else "common"})

    @demo
    def plain():
        return Scene(readouts={"n": "density style"})
    """
    question = "/// question | q.draw\n    id: q\n    tolerance: 0\n\nWhat is {{ n }}?\n///\n"
    files = {
        "docs/a.md": fence("import frames\nframes.styled()") + fence("frames.shown()"),
        "docs/b.md": fence("import frames\ndensity = style = 1"),
        "docs/d.md": fence(
            "from ipywidgets import *\ninteract(lambda k=0: k and __import__('rank' + 'er'), k=(0, 1))"
        ),
        "docs/c.md": "/// demo | a.rarely\n///\n\n/// demo | a.plain\n///\n\n" + question,
        "pysrc/a.py": python(source),
        "pysrc/q.py": "import drawer\ndef draw(seed):\n    return {'n': seed, 'answer': seed}",
    }
    site = build_course(tmp_path / "course", files, {"verify": True, "record": True})
    assert built_outputs(site, "a") == ["'2'", "'3'"] and readouts(site, "c") == [
        "common",
        "density style",
    ]
    carried = {re.search("package_([a-z]+)", pack.name)[1] for pack in site.rglob("*package_*")}
    assert carried == {"frames", "painter", "notebooks", "solver", "ranker"} and not any(
        "unwanted" in n for n in cdn.log
    )
    assert not re.search("Running|Checking", explorable(site.parent, "build"))


@pytest.fixture
def locked():
    return as_locked("sympy", "mpmath", "tzdata")


def test_sympy_and_time_zones_come_by_pyodides_real_entries(tmp_path, locked, cdn):
    cdn.serve(locked)
    zone = "from datetime import datetime\nfrom zoneinfo import ZoneInfo\nprint(datetime(2020, 7, 1, tzinfo=ZoneInfo('Europe/Oslo')))"  # noqa: E501
    files = {"docs/a.md": fence("import sympy\nprint(sympy.sqrt(8))") + fence(zone)}
    assert built_outputs(build_course(tmp_path / "course", files), "a") == [
        "2*sqrt(2)",
        "2020-07-01 00:00:00+02:00",
    ]
    assert sorted(name.partition("-")[0] for name in cdn.log) == ["mpmath", "sympy", "tzdata"]
