"""The same sources give the same site, wherever and whenever it is built."""

import base64
import json
import os
import shutil
import uuid
from contextlib import closing, contextmanager

from mkdocs_explorable.config.settings import Options, Settings
from mkdocs_explorable.execution.addresses import with_steady_addresses
from mkdocs_explorable.publishing.sitemap import undate_sitemap
from mkdocs_explorable.runtime.base import SITE_PACKAGES, base
from mkdocs_explorable.runtime.library import library
from mkdocs_explorable.runtime.packages import Packages
from mkdocs_explorable.runtime.packs import unpack
from mkdocs_explorable.runtime.pyodide import kit, pyodide_process
from mkdocs_explorable.support import toolchain
from tests.support.cells import built_outputs, fence
from tests.support.courses import CURVE, explorable, lesson, python, write_course
from tests.support.tasks import JUDGES, exercise

WIDE = """
@demo
def wide(n: Annotated[int, Slider(0, 1024)] = 512, seed: Annotated[int, Seed()] = 0):
    import fractions
    return Scene(Chart(Dots(*np.random.default_rng([n, seed]).random((2, 9)))), readouts={"n": n})
"""
CHANCE = """\
import formula, random, tempfile, uuid, numpy as np
print(random.random(), np.random.default_rng().random(), uuid.uuid4(), tempfile.mkdtemp(), {"a", "b", "c"})
print(thing := object(), hex(id(thing)), lambda: 0, __import__("os").listdir())
"""
DEMOS = "/// demo | demos.a.wide\n///\n\n/// demo | demos.a.curve\n///\n\n"
FILES = {
    "docs/one.md": lesson("one", f"$$x^2$$\n\n{DEMOS}{exercise()}\n/// offline\n///\n"),
    "docs/unit/two.md": fence(CHANCE)
    + fence("from ipywidgets import interact\ninteract(lambda n: n, n=(0, 9));"),
    "docs/unit/b.txt": "b",
    "docs/unit/a.txt": "a",
    "pysrc/demos/a.py": python(CURVE, WIDE),
    "pysrc/judges.py": JUDGES,
}


@contextmanager
def on_one_core():
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {max(cores)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)


def built(folder, files, **variables):
    write_course(folder, files, {"verify": True, "record": True}, site_url="https://example.org/course/")
    explorable(folder, "build", env=os.environ | variables)
    site = folder / "site"
    return {
        path.relative_to(site).as_posix(): path.read_bytes() for path in site.rglob("*") if path.is_file()
    }


def test_two_cold_builds_agree_in_every_byte(tmp_path):
    # No build has compiled this before, and compiling it warns.
    files = FILES | {"docs/unit/formula.py": f"# {uuid.uuid4()}\nTEX = '\\sigma'"}
    first = built(tmp_path / "a", files, PYTHONHASHSEED="1")
    assert "offline-course.zip" in first and any("recording-" in name for name in first)
    assert "<object object at 0x1000000> 0x1000000" in built_outputs(tmp_path / "a/site", "unit/two")[0]
    shutil.rmtree(tmp_path / "a")
    elsewhere = {"PYTHONHASHSEED": "2", "TZ": "Asia/Tokyo", "LC_ALL": "C", "SOURCE_DATE_EPOCH": "1000000000"}
    with on_one_core():
        second = built(tmp_path / "another place/é", dict(reversed(files.items())), **elsewhere)
    assert [name for name in sorted({*first, *second}) if first.get(name) != second.get(name)] == []


def test_the_client_is_the_same_wherever_it_is_installed(tmp_path, monkeypatch):
    def contents(folder):
        return {
            path.name: path.read_bytes()
            for name in ("public", "scripts")
            for path in (folder / name).iterdir()
        }

    usual, ignored = contents(toolchain.bundles()), shutil.ignore_patterns("node_modules")
    shutil.copytree(toolchain.CLIENT, tmp_path / "client", ignore=ignored)
    modules = toolchain.node_modules()
    monkeypatch.setattr(toolchain, "CLIENT", tmp_path / "client")
    toolchain.run_tool("bundle the client", "bundle", modules=modules, out=tmp_path / "out")
    other = contents(tmp_path / "out")
    assert [name for name in sorted({*usual, *other}) if usual.get(name) != other.get(name)] == []


def test_modules_in_newer_syntax_than_this_pythons_have_their_docstrings():
    files = unpack(base()["docstrings"])
    for module, name in (("typing", ".NamedTuple"), ("numpy.lib._polynomial_impl", ".polyfit")):
        assert json.loads(files[f"{SITE_PACKAGES}explorable_docstrings/{module}.json"])[name]


def test_only_the_addresses_of_objects_are_changed():
    said = [
        {"text": "<f at 0x9a8b70> <g at 0x123450> 0x9a8b70 0xabcde0"},
        {"text": "<f at 0x9a8b70> at 0xfffff"},
    ]
    assert [answer["text"] for answer in with_steady_addresses(said, "print('at 0xfffff')")] == [
        "<f at 0x1000000> <g at 0x1000040> 0x1000000 0xabcde0",
        "<f at 0x1000000> at 0xfffff",
    ]


def test_a_sitemap_keeps_dates_that_tell_its_pages_apart(tmp_path):
    dated = b"<url><lastmod>2020-01-01</lastmod></url><url><lastmod>2021-01-01</lastmod></url>"
    for name in ("sitemap.xml", "sitemap.xml.gz"):
        (tmp_path / name).write_bytes(dated)
    undate_sitemap(tmp_path)
    assert (tmp_path / "sitemap.xml").read_bytes() == dated


def test_a_files_bytecode_is_the_same_whatever_was_compiled_before_it(tmp_path):
    files = {path: base64.b64encode(data).decode() for path, data in kit().items() if path.endswith(".py")}
    job = {"job": "explorable._jobs.build.bytecode.compile_files", "checked": True}
    shared = library(Settings(Options(), tmp_path / "mkdocs.yml", ""), Packages())
    with closing(pyodide_process(shared.packs, shared.folder, shared.contents)) as process:
        first = process.run(job | {"files": files}).result()
        process.renew()
        second = process.run(job | {"files": dict(reversed(files.items()))}).result()
    assert len(first) > 50 and [path for path in files if first[path] != second[path]] == []


def test_only_an_address_in_a_repr_is_renumbered():
    text = "<function f at 0x2a2b3c8> is {}. A fault at 0x401a2b: the table starts at 0x7f0000"
    [found] = with_steady_addresses([{"text": text.format("0x2a2b3c8")}], "")
    assert found["text"] == text.format("0x2a2b3c8").replace("0x2a2b3c8", "0x1000000")
