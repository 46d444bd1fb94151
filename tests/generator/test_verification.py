"""The build's check, against real Pyodide."""

import os
import re

import numpy as np
import pytest

from explorable import (
    Axis,
    Bars,
    Boxes,
    Chart,
    Contours,
    Dots,
    Field,
    Image,
    Labels,
    Line,
    Readout,
    Rule,
    Scene,
    Table,
)
from mkdocs_explorable.verification.comparison import first_difference
from tests.support.courses import CURVE, explorable, python, write_course

DEMOS = python(
    CURVE,
    """
    import os, sys
    BROWSER = sys.platform == "emscripten"
    Ten = Annotated[int, Slider(0, 10)]

    def differs(when):
        return Scene(readouts={"n": int(BROWSER and when)})

    @demo
    def maxima(a: Ten = 1, b: Ten = 1, c: Annotated[str, Choice(["x", "y", "z"])] = "x"):
        return differs((a, b, c) == (10, 10, "z"))

    @demo
    def minima(a: Ten = 1, b: Annotated[float, Slider(0.01, 1, log=True)] = 1, c: Annotated[bool, Toggle()] = True):
        return differs((a, b, c) == (0, 0.01, False))

    @demo
    def middles(a: Ten = 1, b: Annotated[tuple, Numbers(0, 1, 0.25)] = (0, 1)):
        return differs((a, b) == (5, (0.5, 0.5)))

    @demo
    def middle(a: Ten = 1, b: Ten = 1):
        return differs((a, b) == (5, 1))

    @demo
    def between(a: Annotated[int, Slider(0, 100)] = 1, b: Annotated[int, Slider(0, 100)] = 1):
        return differs(not {a, b} & {0, 1, 50, 100})

    @demo
    def early():
        yield differs(True)
        yield differs(False)

    @demo
    def tiny():
        return Scene(readouts={"energy": Readout(-1.08e-28 if BROWSER else 1.5e-28, unit="J")})

    @demo
    def unseeded():
        return Scene(readouts={"draw": Readout(np.random.default_rng().random() * 1.6e-19, format=".8g")})

    @demo
    def package():
        import mergedeep
        return Scene(readouts={"n": len(mergedeep.merge({}, {1: 1}))})

    @demo
    def file():
        return Scene(readouts={"n": int((Path(__file__).parents[2] / "outside.txt").read_text())})

    @demo
    def variable():
        return Scene(readouts={"n": os.environ.get("LESSON_SIZE", "0")})

    @demo
    def edge(n: Annotated[int, Slider(0, 5)] = 1):
        return Scene(readouts={"share": 1 / n})

    RNG = np.random.default_rng(0)

    @demo
    def stateful():
        return Scene(readouts={"draw": RNG.random()})

    @demo
    def last_bits(rate: Annotated[float, Slider(0.1, 3)] = 1):
        x = np.linspace(0, 9, 500)
        return Scene(Chart(Line(x, np.exp(-rate * x) * np.sin(x))), readouts={"dot": np.log1p(x) @ x})

    @demo
    def polynomial(degree: Annotated[int, Slider(1, 20)] = 20):
        x, fine = np.linspace(-1, 1, 30), np.linspace(-1, 1, 300)
        fit = np.polyval(np.polyfit(x, 1 / (1 + 25 * x**2), degree), fine)
        return Scene(Chart(Line(fine, fit), y=Axis(domain=(-1, 2))))

    @demo
    def powers(n: Annotated[int, Slider(1, 100)] = 2, power: Annotated[int, Slider(1, 5)] = 1):
        yield Scene(readouts={"early": (2 ** np.array([40]))[0]})
        yield Scene(readouts={"sum": (np.arange(1, n + 1) ** power).sum()})

    @demo
    def chaos(n: Ten = 1):
        x = [0.5 + 1e-15 * BROWSER]
        for _ in range(200):
            x.append(x[-1] * np.exp(3 * (1 - x[-1])))
        return Scene(Chart(Line(range(201), x)), readouts={"side": "browser" if BROWSER else "native", "n": n})

    def judge(values, scene):
        assert scene["side"] == "browser" and values["n"] == 2
    """,
)
TOLD = {
    "maxima": r'at \{a: 10, b: 10, c: "z"\}.*readout \'n\' is \'0\' natively, but \'1\'.*option `verify: false`',
    "minima": r"at \{a: 0, b: 0.01, c: false\}",
    "middles": r"at \{a: 5, b: \[0.5, 0.5\]\}",
    "middle": r"at \{a: 5, b: 1\}",
    "between": "gives another result",
    "early": "in scene 1, readout 'n'",
    "tiny": "'1.5e−28' natively, but '−1.08e−28'",
    "unseeded": r"readout 'draw' is '[\d.]+e−\d+' natively.*unseeded randomness",
    "package": r"No module named 'mergedeep'.*pysrc/demos/a.py:\d+, in package.*a package that the browser lacks",
    "file": r"outside.txt.*a file that the browser lacks",
    "variable": "the environment variable LESSON_SIZE",
    "edge": r"at \{n: 0\}: ZeroDivisionError",
    "stateful": "remembers its earlier runs",
    "chaos": "rounding.*verify: false",
}
ACCEPTED = "/// demo | demos.a.{}\n    verify: false\n///\n"
CHALLENGE = """
/// challenge | demos.a.chaos
    id: two
    verify: false
    judge: demos.a.judge
    solution: {{n: {}}}

Set it.
///
"""
REFUSED = {
    "still-run": (ACCEPTED.format("package"), "1: .*No module named 'mergedeep'"),
    "mistyped": (ACCEPTED.format("chaos").replace("false", "flase"), "2: verify: 'flase' is neither"),
    "unsolved": (CHALLENGE.format(3), "6: The solution does not pass"),
}


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    names = [*TOLD, "curve", "last_bits", "polynomial", "powers"]
    files = {f"docs/{name}.md": f"/// demo | demos.a.{name}\n///\n" for name in names}
    files |= {f"docs/{name}.md": body for name, (body, _) in REFUSED.items()}
    files |= {"docs/accepted.md": ACCEPTED.format("chaos") + CHALLENGE.format(2)}
    files |= {"pysrc/demos/a.py": DEMOS, "outside.txt": "1"}
    return write_course(tmp_path_factory.mktemp("verify"), files, plugins=["explorable"])


@pytest.fixture(scope="module")
def outputs(course):
    first = explorable(course, "build", fails=True, env=os.environ | {"LESSON_SIZE": "3"})
    for name in (*TOLD, *REFUSED):
        (course / f"docs/{name}.md").unlink()
    return first, explorable(course, "build")


def told_of(output, name):
    [told] = re.findall(rf"^docs/{name}.md:(.*(?:\n    .*)*)", output, re.MULTILINE)
    return " ".join(told.split())


@pytest.mark.parametrize("name", TOLD)
def test_a_disagreement_fails_the_build_by_default_and_names_its_likely_cause(outputs, name):
    assert re.match(f"1: demos.a.{name}[ :].*{TOLD[name]}", told_of(outputs[0], name))


def test_demos_that_look_the_same_pass_and_are_not_checked_again(outputs):
    first, second = outputs
    assert f"has {len(TOLD) + len(REFUSED)} mistakes" in first
    assert "Checking demos.a.last_bits" in first
    assert "Checking" not in second


@pytest.mark.parametrize("name", REFUSED)
def test_verify_false_excuses_only_a_difference(outputs, name):
    assert re.match(REFUSED[name][1], told_of(outputs[0], name))


def sides(path):
    return re.findall(r'name="side"[^>]*>(\w+)<', path.read_text(encoding="utf-8"))


def test_with_verify_false_the_figure_comes_from_pyodide(outputs, course):
    assert sides(course / "site/accepted/index.html") == ["browser", "browser"]
    assert sides(course / "site/embed/-/accepted/chaos/index.html") == ["browser"]


def test_it_does_so_even_where_the_whole_site_is_not_checked(tmp_path):
    files = {"docs/index.md": ACCEPTED.format("chaos"), "pysrc/demos/a.py": DEMOS}
    explorable(write_course(tmp_path, files, {"verify": False}), "build")
    assert sides(tmp_path / "site/index.html") == ["browser"]


def test_blocks_with_the_same_start_share_one_check_and_its_mistake(tmp_path):
    runs = tmp_path / "runs.txt"
    demos = f"""
    @demo
    def counted(n: Ten = 1):
        if not BROWSER:
            with open({str(runs)!r}, "a") as file:
                file.write(f"{{n}} ")
        return differs(n == 10)

    def is_two(values, scene):
        return values["n"] == 2
    """
    options = "    id: {}\n    judge: demos.a.is_two\n    solution: {{n: 2}}\n"
    challenge = f"/// challenge | demos.a.counted\n{options}\nSet it.\n///\n\n"
    page = "/// demo | demos.a.counted\n///\n\n" + challenge.format("one") + challenge.format("two")
    files = {"docs/index.md": page, "pysrc/demos/a.py": DEMOS + python(demos)}
    course = write_course(tmp_path / "outer/course", files, {"verify": True, "record": 0})
    assert explorable(course, "build", fails=True).count("at {n: 10} gives another result") == 3
    assert runs.read_text().split().count("0") == 1


def line(y, domain=(0, 1), log=False, mark=Line):
    return Scene(Chart(mark(range(len(y)), y), y=Axis(domain=domain, log=log)))


def readout(value, format=None):
    return Scene(readouts={"r": Readout(value, format=format)})


def field(value):
    return Scene(Chart(Field([[value, 0.0]], (0, 1), (0, 1), domain=(-1, 1))))


def drawn(mark, *given, **options):
    return Scene(Chart(mark(*given, **options)))


def surface(mark, corner, base=0, **options):
    return drawn(mark, np.add([[0, 1], [corner, 4]], base), (0, 1), (0, 1), **options)


def shaded(*values):
    return drawn(Dots, range(len(values)), 0, color=values)


@pytest.mark.parametrize(
    ("native", "browser", "agree"),
    [
        (surface(Field, 2, scale="sequential"), surface(Field, 2 - 1e-9, scale="sequential"), True),
        (surface(Field, 2, scale="sequential"), surface(Field, 2.1, scale="sequential"), False),
        (surface(Contours, 2, filled=True), surface(Contours, 2 - 1e-9, filled=True), True),
        (surface(Contours, 2), surface(Contours, 2 - 1e-9), True),
        (surface(Contours, 2, 1e6), surface(Contours, 2.1, 1e6), False),
        (shaded(0, 1e-20, np.nan), shaded(1e-30, 1e-20, np.nan), True),
        (shaded(0, 1e-20), shaded(0, 2e-20), False),
        (shaded(0, 1, 4), shaded(0, 1.1, 4), False),
        (drawn(Image, [[[0, 0.5, 1]]]), drawn(Image, [[[1e-9, 0.5, 1]]]), True),
        (drawn(Image, [[[0, 0.5, 1]]]), drawn(Image, [[[0, 0.6, 1]]]), False),
        (drawn(Boxes, [1, 2, 3]), drawn(Boxes, [1, 2 + 1e-9, 3]), True),
        (drawn(Boxes, [1, 2, 3]), drawn(Boxes, [1, 2.1, 3]), False),
        (drawn(Bars, ["a", "b"], 1), drawn(Bars, ["b", "a"], 1), False),
        (drawn(Dots, ["2024-01-01", "2024-01-09"], 1), drawn(Dots, ["2024-01-01", "2024-01-08"], 1), False),
        (line([0.5, np.nan, 1e-12]), line([0.500004, np.nan, -1e-12]), True),
        (line([0.5, 0.5]), line([0.5, 0.505]), False),
        (line([0.5, 0.5]), line([0.5, np.nan]), False),
        (line([0.5, 0.5]), line([0.5, 0.5, 0.5]), False),
        (line([]), line([]), True),
        (line([1e-28, 2e-28], None), line([1e-28, 2.1e-28], None), False),
        (line([1e9, 1e9 + 1], (1e9, 1e9 + 2)), line([1e9, 1e9 + 2], (1e9, 1e9 + 2)), False),
        (line([1e-28, 2e-28], None), line([1e-28, 2.00001e-28], None), True),
        (line([1, 1e-15], (1e-16, 1), log=True), line([1, 1e-14], (1e-16, 1), log=True), False),
        (line([1, 1e-15], (1e-16, 1), log=True), line([1.01, 1e-15], (1e-16, 1), log=True), True),
        (line([0.5, 1e6]), line([0.5, 1e6 + 9]), True),
        (line([0.5, 2]), line([0.5, 3]), False),
        (line([0.5, 2, 2, 2]), line([0.5, 2, 9, 2]), True),
        (line([0.5, 2], mark=Dots), line([0.5, 3], mark=Dots), True),
        (line([0.5, 2], mark=Dots), line([0.5, 0.9], mark=Dots), False),
        (line([0.5], (0, 1)), line([0.5], (0, 2)), False),
        (
            Scene(Chart(Rule(x=0.0), x=Axis(domain=(-1, 1)))),
            Scene(Chart(Rule(x=1e-9), x=Axis(domain=(-1, 1)))),
            True,
        ),
        (field(1e-17), field(-1e-5), True),
        (field(0.5), field(-0.5), False),
        (field(0.5), field(0.6), False),
        (readout(1.50e-28), readout(-1.08e-28), False),
        (readout(1e-17, ".2f"), readout(-3e-9, ".2f"), True),
        (readout(0.12341), readout(0.12344), True),
        (readout(1_000_000_001), readout(1_000_000_002), False),
        (readout(0.5, ".0f"), readout(0.5 + 1e-15, ".0f"), True),
        (readout(1.0, ".17g"), readout(1 + 1e-15, ".17g"), False),
        (readout("1.5e-28 J"), readout("1.6e-28 J"), False),
        (readout("x = -0.00"), readout("x = 0.00"), True),
        (readout("x = -0.01"), readout("x = 0.01"), False),
        (Scene(Table({"a": [1e-20]})), Scene(Table({"a": [2e-20]})), False),
        (Scene(Chart(Labels(0, 0, "0.35"))), Scene(Chart(Labels(0, 0, "0.34"))), False),
        (line([0.5]), Scene(Table({"a": [1]})), False),
        (line([0.5]), line([0.5], mark=Dots), False),
    ],
)
def test_what_a_reader_can_see_is_compared_at_any_scale(native, browser, agree):
    assert (first_difference([native.data()], [browser.data()]) is None) == agree


def test_the_browser_may_skip_early_scenes_and_no_others():
    first, last = readout(1).data(), readout(2).data()
    assert first_difference([first, last], [last]) is None
    assert "in scene 2" in str(first_difference([first, last], [first]))
    assert "count of scenes" in str(first_difference([first], [first, last]))
