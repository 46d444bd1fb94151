"""Cells that fail at build: each is told, with advice that fits, or is shown or hidden."""

import json
import re

import pytest

from mkdocs_explorable.execution.consequences import Losses
from tests.support.cells import built_outputs, built_page, fence, notebook
from tests.support.courses import build_course, explorable, write_course

CELLS = [
    "rows = int('many')\ntable = {}",
    "print(rows)\ntotal = rows + 1",
    "total * 2",
    "[1][5]",
    "open('figures/a.png', 'w')",
    "open('Rain.csv')",
    "import json\njson.loads('seaborn-whitegrid')",
    "while True: pass",
    "undefined",
    "print('fine')",
    "import tkinter",
    "from math import cosine",
    "import mistyped",
    "import sqlite3\nsqlite3.connect('new/a.db')",
    "marks = {'a': 1}\nmarks['b'] = marks['typo']",
    "marks['b']",
    "marks.meen()",
    "import os\nos._exit(1)",
    "from google.colab import drive",
]


@pytest.fixture(scope="module")
def told(tmp_path_factory):
    files = {"docs/a.ipynb": notebook(*CELLS), "docs/data/rain.csv": "", "docs/mistyped.py": "def f(:"}
    # As where another package has brought that namespace.
    files["docs/google/__init__.py"] = ""
    said = explorable(
        write_course(tmp_path_factory.mktemp("failing"), files, {"timeout": 3}), "build", fails=True
    )
    assert len(said) < 10_000
    found = re.findall(r"^docs/a.ipynb, cell (\d+), line \d+: (.*(?:\n    .*)*)", said, re.MULTILINE)
    return {int(number): " ".join(text.split()) for number, text in found}


def test_every_failing_cell_is_told_at_once_and_those_that_follow_with_their_cause(told):
    assert sorted(told) == [1, 4, 5, 6, 7, 8, 9, 11, 12, 13, 14, 15, 18, 19]
    assert told[1].endswith("would have made, at cell 2, line 1; cell 3, line 1.")
    assert "still running after 3 s" in told[8] and "Define the name" in told[9]
    assert "It crashed Python" in told[18]


def test_an_error_that_only_may_follow_from_another_is_shown_with_it(told):
    assert told[15].endswith(
        "This may follow from it, at cell 16, line 1: KeyError: 'b' This may follow from it, at cell 17, line 1: "
        "AttributeError: 'dict' object has no attribute 'meen'"
    )


def test_advice_is_given_only_where_it_fits(told):
    assert [number for number, text in told.items() if "raises-exception" in text] == [1, 4, 15]
    assert "os.makedirs" in told[14] and "scenes" not in told[8] and "Only Colab" in told[19]
    assert "There is no file in docs/figures/" in told[5] and "The course has docs/data/rain.csv" in told[6]
    assert "lacks this part of the standard library" in told[11]
    assert told[7].endswith("(char 0)") and not any("thread" in text for text in told.values())


@pytest.mark.parametrize(
    ("first", "line", "second", "message", "follows"),
    [
        ("a = 1\nb = 1 / 0", 2, "b", "NameError: name 'b'", True),
        ("a = 1\nb = 1 / 0", 2, "a + ''", "TypeError", False),
        ("b = 1 / 0", 1, "b + c", "NameError: name 'c'", False),
        ("# c\nb = 'c' / 0", 2, "c", "NameError: name 'c'", False),
        ("df['x'] = 1 / 0", 1, "df['x']", "KeyError", True),
        ("import nowhere as n", 1, "def f(): n\nf()", "NameError: name 'n'", True),
        ("from nowhere import *", 1, "f()", "NameError: name 'f'", True),
        ("1 / 0\ndef f():\n    local = 1", 1, "local", "NameError: name 'local'", False),
        ("def f(:\n    pass", 1, "f()", "NameError: name 'f'", True),
        ("print(1", 1, "print(1 / 0)", "ZeroDivisionError", False),
    ],
)
def test_a_failure_follows_from_a_cell_that_did_not_get_to_set_what_it_uses(
    first, line, second, message, follows
):
    losses = Losses()
    assert losses.cause_of("first", first, line, "Error") is None
    assert losses.cause_of("second", second, 1, message) == ("first" if follows else None)


def test_a_name_that_a_later_cell_sets_is_no_longer_lost():
    losses = Losses()
    losses.cause_of("first", "a = 1 / 0", 1, "Error"), losses.mend("a = 1")
    assert losses.cause_of("second", "a + ''", 1, "TypeError") is None


def test_recursion_reaches_pythons_own_limit_and_the_console_disturbs_nothing(tmp_path):
    cells = (
        "import functools\n@functools.cache\ndef depth(n):\n    return n and 1 + depth(n - 1)\ndepth(900)",
        "class Mirror:\n    def __str__(self):\n        return f'{self}'\nprint(Mirror())",
        "import js\njs.console.log('Hello')",
    )
    site = build_course(tmp_path, {"docs/a.ipynb": notebook(*cells)}, {"cell_errors": "show"})
    deep, endless, logged = built_outputs(site, "a")
    assert deep == "900" and "RecursionError" in endless and logged == ""


def test_errors_are_shown_or_hidden_as_the_course_or_the_page_says(tmp_path):
    page = fence("print('before')\n1 / 0") + fence("2") + fence("[][0]", "error")
    files = {"docs/shown.md": page, "docs/hidden.md": f"---\ncell_errors: hide\n---\n{page}"}
    said, site = (
        explorable(write_course(tmp_path, files, {"cell_errors": "show"}), "build"),
        tmp_path / "site",
    )
    assert "shown.md:3: This cell fails, as `cell_errors` allows: ZeroDivisionError" in said
    shown, hidden = built_outputs(site, "shown"), built_outputs(site, "hidden")
    assert "before" in shown[0] and "ZeroDivisionError" in shown[0]
    assert hidden[:2] == ["", "2"] and "IndexError" in hidden[2]
    cells = built_page(site, "hidden").css("[data-cell]")
    assert [json.loads(cell.attributes["data-cell"])["mayRaise"] for cell in cells] == [True, False, True]

    files = {
        "docs/shown.md": f"---\ncell_errors: stop\n---\n{page}",
        "docs/hidden.md": "---\ncell_errors: Hid\n---\n",
    }
    said = explorable(write_course(tmp_path, files, {"cell_errors": "show"}), "build", fails=True)
    assert (
        "shown.md:6: This cell fails" in said
        and "hidden.md:2: `cell_errors` must be stop, show or hide" in said
    )
