"""Which packages a course gets, from where, and in which versions."""

import json

import pytest
from packaging.markers import default_environment

from mkdocs_explorable.config.settings import Options, Settings
from mkdocs_explorable.runtime.build_only import provided
from mkdocs_explorable.runtime.packages import Chooser
from mkdocs_explorable.runtime.pyodide_index import VARIABLE, PyodideIndex
from mkdocs_explorable.support.problems import BuildError, Problem
from tests.support.cells import fence
from tests.support.courses import explorable, write_course
from tests.support.indexes import entry, pyodide_index, wheel

WASM = "cp314-cp314-pyemscripten_2026_0_wasm32"


@pytest.fixture
def chosen(tmp_path, cdn):
    """Gives the browser's versions."""

    def run(*listed, imported=(), cells=False):
        named = dict.fromkeys(listed, Problem("mkdocs.yml", 3, ""))
        chooser = Chooser(Settings(Options(), tmp_path / "mkdocs.yml", ""), cells)
        found = chooser.choose(named, dict.fromkeys(imported, Problem("docs/a.md", 7, "")))
        return {one.name: one.version for one in found.wheels}

    return run


def test_markers_are_judged_for_the_browser(cdn, chosen):
    host = default_environment()["sys_platform"]
    requires = [
        "web; sys_platform == 'emscripten'",
        f"desk; sys_platform == '{host}'",
        "plus; extra == 'more'",
    ]
    wheel(cdn.pypi, "top", "1", requires=[*requires, "old; python_version < '3'"])
    for name in ("web", "desk", "plus"):
        wheel(cdn.pypi, name, "1")
    assert sorted(chosen("top[more]")) == ["plus", "top", "web"]


def test_a_later_requirement_narrows_an_earlier_choice(cdn, chosen):
    for number in "123":
        wheel(cdn.pypi, "low", number)
    wheel(cdn.pypi, "top", "1", requires=["low<3"])
    assert chosen("low", "top") == {"low": "2", "top": "1"}


def test_pyodides_lock_comes_before_pypi_and_is_taken_as_it_stands(cdn, chosen):
    """Its SymPy asks for an older mpmath than it has."""
    versions = {name: cdn.lock["packages"][name]["version"] for name in ("sympy", "mpmath", "polars", "six")}
    versions["python-dateutil"] = cdn.lock["packages"]["python-dateutil"]["version"]
    requires = {"sympy": ["mpmath<1.4"]}
    cdn.serve(
        {
            n: wheel(cdn.folder, n.replace("-", "_"), v, requires=requires.get(n, ()))
            for n, v in versions.items()
        }
    )
    wheel(cdn.pypi, "polars", "99", requires=["polars-runtime"]), wheel(cdn.pypi, "python_dateutil", "4")
    wheel(cdn.pypi, "holidays", "1", requires=["python-dateutil>=2.9"])
    assert chosen("polars", "holidays", imported=["sympy"]) == {**versions, "holidays": "1"}


def test_a_version_that_the_course_asks_for_comes_from_pypi(cdn, chosen):
    wheel(cdn.pypi, "networkx", "0.5")
    assert chosen("networkx==0.5", imported=["networkx"]) == {"networkx": "0.5"} and not cdn.log


def test_pypi_gives_a_missing_module_only_if_a_chosen_package_mentions_it(cdn, chosen):
    wheel(cdn.pypi, "top", "1", requires=["helper; extra == 'more'", "compiled; extra == 'more'"])
    for name in ("helper", "stranger", "nbformat"):
        wheel(cdn.pypi, name, "1")
    assert sorted(chosen("top", imported=["helper", "stranger", "compiled", "nbformat"])) == ["helper", "top"]
    assert chosen(imported=["nbformat"], cells=True) == {"nbformat": "1"}


def test_a_download_that_breaks_off_is_tried_again(cdn, chosen):
    cdn.add(entry(wheel(cdn.folder, "low", "1"), ["low"]))
    cdn.faults = 1
    assert chosen(imported=["low"]) == {"low": "1"} and cdn.log == ["low-1-py3-none-any.whl"] * 2


def test_a_host_that_the_system_does_not_trust_is_refused_at_the_page_that_asks(cdn, chosen, monkeypatch):
    cdn.add(entry(wheel(cdn.folder, "low", "1"), ["low"]))
    monkeypatch.setattr("time.sleep", lambda _: None)
    monkeypatch.delenv("SSL_CERT_FILE")
    with pytest.raises(BuildError, match=r"docs/a.md:7: Could not get low-1.*CERTIFICATE_VERIFY_FAILED"):
        chosen(imported=["low"])


@pytest.mark.parametrize("variable", ["PIP_USER", "PIP_REQUIRE_VIRTUALENV", "PIP_PREFIX"])
def test_the_users_say_in_where_pip_installs_changes_nothing(cdn, monkeypatch, variable):
    wheel(cdn.pypi, "heavy", "1")
    monkeypatch.setenv(variable, "1")
    [folder] = provided(["heavy"])
    assert (folder / "heavy.py").is_file()


def test_an_index_that_the_environment_names_takes_the_place_of_pyodides(cdn, chosen, monkeypatch, tmp_path):
    index = pyodide_index(tmp_path / "own", entry(wheel(tmp_path / "own", "low", "1"), ["low"]))
    monkeypatch.setenv(VARIABLE, str(index))
    wheel(cdn.pypi, "low", "2"), wheel(cdn.pypi, "tzdata", "5")
    assert chosen("low", imported=["tzdata"]) == {"low": "1", "tzdata": "5"} and not cdn.log


def test_an_imported_package_brings_what_it_needs_in_a_browser_unless_a_listed_one_has_its_module(
    cdn, chosen
):
    pypi, pyodide = cdn.pypi, cdn.folder
    requires = ["zones; sys_platform == 'emscripten'"]
    frames = entry(wheel(pyodide, "frames", "1", requires=requires), ["frames"], ["numpy", "Date_Util"])
    cdn.add(frames, entry(wheel(pyodide, "date_util", "1")), entry(wheel(pyodide, "eye", "1"), ["eye"]))
    (
        wheel(pypi, "zones", "1"),
        wheel(pypi, "date_util", "2"),
        wheel(pypi, "headless", "1", {"eye/__init__.py": ""}),
    )
    browser = chosen("headless", imported=["frames", "eye"])
    assert browser == {"date-util": "1", "frames": "1", "headless": "1", "zones": "1"}


def test_the_lock_file_holds_a_version_until_the_course_asks_for_another(cdn, chosen, tmp_path):
    lock = tmp_path / "explorable.lock"
    wheel(cdn.pypi, "low", "1")
    assert chosen("low") == {"low": "1"}
    wheel(cdn.pypi, "low", "2")
    lock.write_bytes(b"\xef\xbb\xbf" + lock.read_bytes().replace(b"\n", b"\r\n"))
    assert chosen("low") == {"low": "1"}
    assert chosen("low>1") == {"low": "2"}
    assert json.loads(lock.read_bytes())["packages"]["low"]["version"] == "2"
    assert "/" not in lock.read_text()


def test_a_lock_file_with_a_conflict_is_named_and_left_alone(cdn, chosen, tmp_path):
    (tmp_path / "explorable.lock").write_text("<<<<<<< HEAD\n")
    with pytest.raises(BuildError, match=r"explorable\.lock cannot be read"):
        chosen("low")
    assert (tmp_path / "explorable.lock").read_text() == "<<<<<<< HEAD\n"


def test_a_file_with_another_hash_is_not_used(cdn, chosen):
    name, fields = entry(wheel(cdn.folder, "low", "1"), ["low"])
    cdn.add((name, fields | {"sha256": "0" * 64}))
    with pytest.raises(BuildError, match=r"low-1.*does not have the hash"):
        chosen(imported=["low"])


@pytest.mark.parametrize(
    ("listed", "told"),
    [
        ("top", r"mkdocs.yml:3: The package 'top', which needs 'absent>1', cannot run.*under `build_only`"),
        (
            "fast==1",
            r"'fast==1' cannot run in the browser. Pyodide has fast 2, and the course asks for fast==1",
        ),
        ("aged", r"'aged', which needs 'numpy<2', cannot run in the browser. It has NumPy 2"),
    ],
)
def test_a_package_that_cannot_run_is_refused_with_the_cause(cdn, chosen, listed, told):
    wheel(cdn.pypi, "top", "1", requires=["absent>1"]), wheel(cdn.pypi, "aged", "1", requires=["numpy<2"])
    cdn.add(entry(wheel(cdn.folder, "fast", "2", tag=WASM)))
    with pytest.raises(BuildError, match=told):
        chosen(listed)


def test_an_optional_package_gives_way_to_one_that_the_course_lists(cdn, chosen):
    wheel(cdn.pypi, "top", "1", requires=["plus; extra == 'more'"]), wheel(cdn.pypi, "top", "2")
    wheel(cdn.pypi, "plus", "1", requires=["top>1"])
    assert chosen("top==1", imported=["plus"]) == {"top": "1"}


def test_a_cell_is_told_at_its_line_why_it_cannot_have_a_package_and_may_do_without(cdn, tmp_path):
    wheel(cdn.pypi, "pint", "1", requires=["absent"])
    guarded = fence("try:\n    import pint\nexcept ImportError:\n    pass") + fence("import pint", "error")
    files = {"docs/a.md": fence("x = 1") + fence("x = 2\nimport pint"), "docs/b.md": guarded}
    told = explorable(write_course(tmp_path, files), "build", fails=True)
    line = files["docs/a.md"].splitlines().index("import pint") + 1
    assert "has 1 mistake" in told and f"docs/a.md:{line}: This cell fails" in told
    assert "'pint', which needs 'absent', cannot run" in told and "Check its name" not in told


@pytest.mark.parametrize(
    ("spoil", "told"),
    [
        (lambda lock: lock.unlink(), "must name an address or a folder"),
        (lambda lock: lock.write_text("<html>"), "is no lock file"),
        (lambda lock: pyodide_index(lock.parent, abi="2025_0"), "ABI 2025_0"),
    ],
)
def test_an_index_that_will_not_do_is_refused(chosen, monkeypatch, tmp_path, spoil, told):
    monkeypatch.setenv(VARIABLE, str(pyodide_index(tmp_path / "own")))
    spoil(tmp_path / "own/pyodide-lock.json")
    with pytest.raises(BuildError, match=told):
        chosen(imported=["low"])


def test_pyodides_own_index_knows_the_scientific_packages_by_their_modules(monkeypatch):
    monkeypatch.delenv("EXPLORABLE_PYODIDE_INDEX", raising=False)
    found = map(PyodideIndex().providing, ["sklearn", "mpl_toolkits", "PIL", "torch"])
    assert list(found) == ["scikit-learn", "matplotlib", "pillow", None]
