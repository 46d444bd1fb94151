"""A teacher's real folder, with a marker in every kind of private place."""

import base64
import gzip
import io
import json
import re
import zipfile
from contextlib import suppress

import pytest
import zstandard

from tests.support.cells import built_outputs, fence, notebook, prose
from tests.support.courses import CURVE, build_with, explorable, lesson, python, write_course, write_files
from tests.support.tasks import JUDGES, exercise


def marked(place):
    return f"QUINCE_{place}_"


def layers(data):
    """The bytes, and all that is packed, zipped or encoded in them."""
    yield data
    if data[:2] == b"\x1f\x8b":
        yield from layers(gzip.decompress(data))
    elif data[:4] == zstandard.FRAME_HEADER:
        yield from layers(zstandard.decompress(data))
    elif data[:4] == b"PK\x03\x04":
        with zipfile.ZipFile(io.BytesIO(data)) as opened:
            for name in opened.namelist():
                yield name.encode()
                yield from layers(opened.read(name)) if not is_runtime(name) else ()
    for found in re.findall(rb"[A-Za-z0-9+/]{40,}={0,2}", data):
        with suppress(ValueError):
            yield from layers(bytes.fromhex(found.decode()))
        with suppress(ValueError, EOFError, OSError, zipfile.BadZipFile):
            yield from layers(base64.b64decode(found))


def is_runtime(name):
    """What is the same for every course, and large."""
    return re.search(
        r"assets/(javascripts|stylesheets|explorable/(interpreter|stdlib|numpy|shell|docstr|part_|piece_))",
        name,
    )


def markers_in(path):
    files = [path] if path.is_file() else [one for one in path.rglob("*") if one.is_file()]
    contents = (
        str(one).encode() + layer
        for one in files
        if not is_runtime(str(one))
        for layer in layers(one.read_bytes())
    )
    return {
        found.decode() for data in contents for found in re.findall(rb"QUINCE_([a-z_]+?)_(?![a-z])", data)
    }


WEEK = notebook(
    prose("# Week\n\n[Handout](handout.pdf) [More](linked.ipynb)"),
    {"cell_type": "markdown", "source": marked("removed_prose"), "metadata": {"tags": ["remove-cell"]}},
    {
        "source": 'OUT = "grades.csv"\nif False: from solutions import answer\nimport helper\nopen("read.csv").read()',
        "outputs": [{"output_type": "stream", "name": "stdout", "text": marked("old_output")}],
        "metadata": {"executionInfo": {"user": {"displayName": marked("colab_user")}}},
    },
    'import os, glob\nprint(sorted(os.listdir()), glob.glob("**", recursive=True), os.path.exists("grades.csv"))',
    'with open("results.csv", "w") as file:\n    file.write("new")\nopen("results.csv").read(), "marks.csv"',
    {
        "source": f"def f():\n    ### BEGIN SOLUTION\n    return '{marked('nbgrader')}'\n    ### END SOLUTION",
        "metadata": {"nbgrader": {"solution": True, "grade_id": "f"}},
    },
    "open('source.ipynb').read()[:1]",
    explorable={"lesson": "week"},
)
GRADED = notebook(
    {
        "source": f"### BEGIN HIDDEN TESTS\n'{marked('hidden_test')}'\n### END HIDDEN TESTS\n'{marked('linked')}'"
    }
)
PRIVATE = [
    *("docs/marks.csv", "docs/week1_solutions.ipynb", "docs/week.ipynb~", "docs/ex.md.bak", "docs/exam.docx"),
    *(
        "docs/key.zip",
        "docs/unused.py",
        "docs/results.csv",
        "docs/.env",
        "docs/.ipynb_checkpoints/week.ipynb",
    ),
    *("docs/venv/pyvenv.cfg", "docs/venv/lib/a.js", "docs/venv/README.md", "docs/_static/helper.ipynb"),
    *(
        "docs/_notes/answers.md",
        "docs/grades.csv",
        "docs/solutions.py",
        "docs/secret/scan.png",
        "docs/draft.md",
    ),
    *(
        "docs/draft.csv",
        "pysrc/answers.py",
        "pysrc/marks.csv",
        "pysrc/.env",
        "../outside/scan.png",
        "../outside/a.md",
    ),
]
PUBLIC = {"handout", "helper", "read", "listed", "picture", "linked", "host"}
HOSTED = {"exam_page", "exam_paper", "exam_data", "exam_picture", "exam_module"}


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    folder = tmp_path_factory.mktemp("private") / "course"
    task = exercise().replace("Double it.", "It is important to finish before you import `answers`.")
    files = {name: "# " + marked(re.sub("[^a-z]+", "_", name).strip("_")) for name in PRIVATE} | {
        "docs/index.md": "/// offline\n///\n",
        "docs/week.ipynb": WEEK,
        "docs/linked.ipynb": GRADED,
        "docs/source.ipynb": GRADED,
        "docs/ex.md": lesson("ex", f"![A picture](picture.svg)\n\n{task}\n\n/// demo | demos.a.curve\n///\n"),
        "docs/handout.pdf": marked("handout"),
        "docs/helper.py": f"# {marked('helper')}",
        "docs/read.csv": marked("read"),
        "docs/listed.csv": marked("listed"),
        "docs/picture.svg": marked("picture"),
        "docs/CNAME": marked("host"),
        "docs/exam/a.md": f"{marked('exam_page')} [Paper](../paper.pdf) ![](a.png)\n\n"
        + fence("import exam\nlen(open('../paper.csv').read())"),
        "docs/exam/a.png": marked("exam_picture"),
        "docs/paper.pdf": marked("exam_paper"),
        "docs/paper.csv": marked("exam_data"),
        "pysrc/exam.py": f"# {marked('exam_module')}",
        "pysrc/judges.py": JUDGES,
        "pysrc/demos/a.py": python(CURVE, "KEY = 'marks.csv'\n"),
    }
    options = {"verify": True, "not_exported": ["exam/"], "publish": ["listed.csv", "grades.csv"]}
    nav = ["index.md", "week.ipynb", "ex.md", "exam/a.md"]
    write_course(
        folder,
        files,
        options,
        nav=nav,
        exclude_docs="grades.csv\nsolutions.py\nsecret/",
        draft_docs="draft.*",
    )
    (folder / "docs/shared").symlink_to("../../outside")
    (folder / "docs/alias.png").symlink_to("grades.csv")
    return folder


@pytest.mark.parametrize("builder", ["material", "zensical", "mkdocs"])
def test_the_site_and_its_download_hold_no_marker_but_the_public_ones(course, builder):
    said = build_with(builder, course)
    assert markers_in(course / "site") == PUBLIC | HOSTED
    assert markers_in(course / "site/offline-course.zip") == PUBLIC - {"host"}
    assert all(
        (course / "site" / name).is_file() for name in ("handout.pdf", "listed.csv", "week.ipynb", "CNAME")
    )
    listing = built_outputs(course / "site", "week")[1]
    assert "marks.csv" in listing and listing.endswith("False")
    assert not re.search(r"grades|solutions\.py|secret|draft|venv|shared|alias|exam/|'exam'|\.env", listing)
    assert re.search(
        r"(?s)Python and data in the site:.*helper\.py.*Left out:.*marks\.csv.*answers\.py", said
    )


@pytest.mark.parametrize("kind", ["offline", "scorm"])
def test_an_export_holds_no_marker_but_the_public_ones(course, tmp_path, kind):
    explorable(course, "export", kind, tmp_path / "out.zip")
    assert markers_in(tmp_path / "out.zip") == PUBLIC - {"host"}


def test_a_page_that_needs_what_is_kept_out_stops_the_build_and_says_why(tmp_path):
    course = tmp_path / "course"
    files = dict.fromkeys(
        ["grades.csv", "solutions.py", "draft.csv", "exam/e.csv", "exam/e.png", "exam/e.pdf"], ""
    )
    cells = fence("open('grades.csv')", "error") + fence("import solutions") + fence("open('draft.csv')")
    files["a.md"] = (
        "---\ncell_errors: hide\n---\n" + cells + fence("open('exam/e.csv')") + fence("open('out/x.csv')")
    )
    files["b.md"] = "[Marks](grades.csv)\n\n![](exam/e.png) [Paper](exam/e.pdf)\n\n![](out/x.png)\n"
    write_files(tmp_path, {"outside/x.csv": "", "outside/x.png": ""})
    files = {f"docs/{name}": text for name, text in files.items()}
    write_course(
        course, files, {"not_exported": ["exam/"]}, exclude_docs="grades.csv\n*.py", draft_docs="draft.csv"
    )
    (course / "docs/out").symlink_to("../../outside")
    said = " ".join(explorable(course, "export", "offline", "out.zip", fails=True).split())
    for told in (
        r"a.md:5: This cell fails: FileNotFoundError[^/]*docs/grades.csv is under `exclude_docs`",
        r"a.md:9: [^/]*docs/solutions.py is under `exclude_docs`",
        r"a.md:13: [^/]*docs/draft.csv is under `draft_docs`",
        r"a.md:17: .*docs/exam/e.csv is under `not_exported`",
        r"a.md:21: .*docs/out/x.csv is a link that leads outside the course",
        r"b.md:1: This page links to docs/grades.csv, which is under `exclude_docs`",
        r"b.md:3: This page shows docs/exam/e.png, which is under `not_exported`",
        r"b.md:5: This page shows docs/out/x.png, which is a link that leads outside",
        "has 8 mistakes",
    ):
        assert re.search(told, said), told


def test_whatever_links_to_a_file_publishes_it(tmp_path):
    files = {f"docs/{name}.pdf": name for name in ("menu", "footer", "page", "Ü b", "output", "unasked")} | {
        "docs/index.md": "[A](<Ü b.pdf>)\n\n"
        + fence("from IPython.display import FileLink\nFileLink('output.pdf')"),
        "docs/extra.html": '<a href="page.pdf">A</a>',
    }
    nav = ["index.md", {"Menu": "menu.pdf"}]
    explorable(write_course(tmp_path, files, nav=nav, copyright='<a href="/footer.pdf">A</a>'), "build")
    assert {file.stem for file in (tmp_path / "site").glob("*.pdf")} == {
        "menu",
        "footer",
        "page",
        "Ü b",
        "output",
    }


def test_a_notebook_with_no_code_keeps_its_address_too(tmp_path):
    files = {"docs/a.ipynb": notebook(prose("# Words"), colab={"user": marked("user")})}
    explorable(write_course(tmp_path, files), "build")
    assert json.loads((tmp_path / "site/a.ipynb").read_bytes())["cells"][0]["source"] == "# Words"
    assert not markers_in(tmp_path / "site")
