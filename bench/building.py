"""Builds' times, with the runtime already in the shared cache. Some need Pyodide's index."""

import os
import re
import resource
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from statistics import median
from typing import NamedTuple
from unittest.mock import patch

from bench.notebooks import PLAIN, SCIENTIFIC, Kinds, notebooks
from bench.report import Row, ratio
from bench.site import copy_course, scratch
from mkdocs_explorable.support import programs
from mkdocs_explorable.support.cache import shared_cache
from tests.support.courses import CURVE, ROOT, lesson, python, write_course, write_files

# The first release, and the last whose pages each started a Python from nothing.
FIRST, EARLIER = "fa4a6ed", "832b735"
OURS = sys.executable, "-m", "mkdocs_explorable"
DEFAULTS = {"plugins": ["search", "explorable"]}


class Seconds(NamedTuple):
    clock: float
    # With all the processes that it starts.
    processor: float


def timed(*command: object, cwd: Path, **variables: str) -> Seconds:
    start = time.perf_counter()
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    subprocess.run(
        list(map(str, command)), cwd=cwd, env=os.environ | variables, check=True, capture_output=True
    )
    return Seconds(
        time.perf_counter() - start, sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before
    )


def cold_build(folder: Path, program: tuple[object, ...] = OURS) -> Seconds:
    shutil.rmtree(folder / ".cache", ignore_errors=True)
    return timed(*program, "build", cwd=folder)


@contextmanager
def own_cache() -> Iterator[None]:
    """The shared cache, less the Pythons that other builds have saved and the packs that they have made."""
    with scratch() as cache:
        for entry in shared_cache().iterdir():
            if not entry.name.startswith(("snapshots", "packs")):
                (cache / entry.name).symlink_to(entry)
        with patch.dict(os.environ, EXPLORABLE_CACHE=str(cache)):
            yield


def fill_runtime(folder: Path, kinds: Kinds, program: tuple[object, ...] = OURS) -> None:
    """With their packages, unpacked and compiled. These pages open with no import, and so leave no snapshot of one."""
    files = notebooks(tuple(("pass", *cells) for cells in kinds), len(kinds))
    timed(*program, "build", cwd=write_course(folder / "first", files, **DEFAULTS))


def released(folder: Path, commit: str) -> tuple[object, ...]:
    """Set up that commit in the folder, with its runtime in the shared cache. Gives its command."""
    timed("git", "clone", "--quiet", "--shared", "--no-checkout", ROOT, folder, cwd=ROOT)
    timed("git", "checkout", "--quiet", commit, cwd=folder)
    timed("make", ".venv/ready", cwd=folder)
    timed(program := folder / ".venv/bin/explorable", "new", "starter", cwd=folder)
    timed(program, "build", cwd=folder / "starter")
    return (program,)


def _twelve_once(kinds: Kinds) -> tuple[Seconds, Seconds]:
    """Ours, and Jupyter's."""
    with scratch() as folder, own_cache():
        programs.pip("install pandas", "install", "--no-deps", "--target", folder / "more", "pandas")
        jupyter, more = (Path(sys.executable).with_name("jupyter"), "execute"), str(folder / "more")
        fill_runtime(folder, kinds)
        # These are cut to suit a course, so they are no part of the runtime.
        for pattern in ("part_*", "piece_*", "imports-*"):
            for path in (shared_cache() / "packs").glob(pattern):
                path.unlink()
        course = write_course(folder / "course", files := notebooks(kinds, 12), **DEFAULTS)
        return cold_build(course), timed(*jupyter, *files, cwd=course, PYTHONPATH=more)


def twelve() -> Iterator[Row]:
    for about, kinds in (("NumPy", PLAIN), ("pandas and matplotlib", SCIENTIFIC)):
        pairs = [_twelve_once(kinds) for _ in range(3)]
        measure = f"Twelve small notebooks with {about}, against jupyter execute"
        row = ratio(measure, [(ours.clock, theirs.clock) for ours, theirs in pairs], 0.75)
        processor = median(ours.processor / theirs.processor for ours, theirs in pairs)
        yield replace(row, detail=f"{row.detail}; {processor:.1f} × in processor time")


def hundred() -> Iterator[Row]:
    with scratch() as folder:
        earlier = released(folder / "earlier", EARLIER)
        for program in (OURS, earlier):
            fill_runtime(folder, PLAIN, program)
        course = write_course(folder / "course", notebooks(PLAIN, 100), **DEFAULTS)
        pair = cold_build(course).processor, cold_build(course, earlier).processor
    yield ratio(f"A hundred small notebooks, against {EARLIER}, in processor time", [pair], 0.25)


def edited_demo() -> Iterator[Row]:
    files = {"docs/demo.md": "/// demo | demos.a.curve\n///\n", "pysrc/demos/a.py": python(CURVE)}
    with scratch() as folder:
        timed(*OURS, "build", cwd=write_course(folder, files | notebooks(PLAIN, 12), **DEFAULTS))
        write_files(folder, {"pysrc/demos/a.py": python(CURVE.replace("1 / k", "1 / k**2"))})
        done = subprocess.run([*OURS, "build"], cwd=folder, check=True, capture_output=True, text=True)
    ran = re.findall(r"Running (the cells|demos)", done.stdout + done.stderr)
    assert "demos" in ran
    yield Row("Notebooks that run again after one demo is edited", ran.count("the cells"), 0, " of 12")


def course() -> Iterator[Row]:
    with scratch() as folder:
        earlier = released(folder / "earlier", EARLIER)
        fill_runtime(folder, PLAIN, earlier)
        ours = cold_build(copy_course(ROOT, folder / "course"))
        pair = ours.processor, cold_build(folder / "earlier", earlier).processor
    yield ratio(f"This course with no results cached, against {EARLIER}, in processor time", [pair], 0.5)


def first_release() -> Iterator[Row]:
    with scratch() as folder:
        first = released(old := folder / "first", FIRST)
        cold = cold_build(same := copy_course(old, folder / "same")).clock
        pair = cold, cold_build(old, first).clock
        yield ratio(f"Build with nothing cached, against {FIRST} on its own course", [pair], 1.5)
        again = []
        for edit in range(3):
            with (same / "docs/bagging.md").open("a", encoding="utf-8") as page:
                page.write(f"\nOne more sentence, about $x^{edit}$.\n")
            again.append((timed(*OURS, "build", cwd=same).clock, cold))
    yield ratio("Rebuild after editing one lesson's text", again, 0.15)


def generated(folder: Path, count: int) -> Path:
    """Each lesson has a module, two figures, an equation and a question that no other has."""
    files = {}
    for n in range(count):
        files[f"pysrc/demos/m{n}.py"] = python(CURVE.replace("1 / k", f"1 / (k + {n})"))
        demos = (f"/// demo | demos.m{n}.curve\n    values: {{members: {k}}}\n///\n\n" for k in (5, 25))
        question = f"/// question\n    id: q\n    answer: {n}\n    tolerance: 0.1\n\nWhich lesson?\n///\n"
        files[f"docs/{n}.md"] = lesson(f"l{n}", f"$$x^{{{n}}}$$\n\n" + "".join(demos) + question)
    return write_course(folder, files, **DEFAULTS)


def growth() -> Iterator[Row]:
    with scratch() as folder:
        few, many = (cold_build(generated(folder / str(count), count)).clock for count in (7, 70))
    yield Row("Ten times the lessons", many / few, 11, " ×", f"{many:.1f} s for 70 against {few:.1f} s for 7")


def rows() -> Iterator[Row]:
    for part in (twelve, hundred, edited_demo, course, first_release, growth):
        yield from part()
