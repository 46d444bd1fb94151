"""Running a page's jobs, and remembering each result for as long as nothing that its runs looked at changes."""

from __future__ import annotations

import json
import os
import re
import sys
import threading
import time
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, field
from functools import cached_property
from pathlib import Path
from textwrap import indent
from typing import Any

from packaging.utils import canonicalize_name

from explorable.arguments import Data
from mkdocs_explorable.blocks.page import Page
from mkdocs_explorable.execution.interpreters import native_process, pool
from mkdocs_explorable.execution.states import States
from mkdocs_explorable.planning.plan import Plan, Task, Where
from mkdocs_explorable.runtime.base import base
from mkdocs_explorable.runtime.library import Library, library
from mkdocs_explorable.runtime.parts import Touched, all_touched
from mkdocs_explorable.runtime.process import JobProcess, Outcome, Start
from mkdocs_explorable.runtime.pyodide import pyodide_process
from mkdocs_explorable.sources.files import KIT
from mkdocs_explorable.support import toolchain
from mkdocs_explorable.support.cache import recall, remember
from mkdocs_explorable.support.files import digest, digest_of, stamp
from mkdocs_explorable.support.logs import log
from mkdocs_explorable.support.problems import Mistake

# An input of the cells that make a demo, since a preview records none.
RECORDING = "recording:"
# Variables that Python, NumPy and the C library read before any job starts, or unseen.
_SETUP = ("PYTHONPATH", "PYTHONHASHSEED", "PYTHONOPTIMIZE", "PYTHONWARNINGS", "LANG", "LC_", "NPY_")
# One job may have several results, as with and without a package that it lacked at first.
_VERSIONS = 4


@dataclass
class Observed:
    """What some runs have looked at, `touched` of the browser's library, lacked, and `warned` of."""

    inputs: set[str] = field(default_factory=set)
    touched: Touched = field(default_factory=dict)
    lacks: set[str] = field(default_factory=set)
    warned: dict[str, str] = field(default_factory=dict)
    seconds: float = 0

    def add(self, other: Observed) -> None:
        self.inputs.update(other.inputs)
        self.touched = all_touched([self.touched, other.touched]) if other.touched else self.touched
        self.lacks.update(other.lacks)
        self.warned |= other.warned
        self.seconds += other.seconds

    def named(self, kind: str) -> set[str]:
        return {name.partition(":")[2] for name in self.inputs if name.startswith(f"{kind}:")}


@dataclass
class Memory:
    """What one build has `warned` of, and the results with a mistake, which no other build is given."""

    warned: set[str] = field(default_factory=set)
    mistaken: dict[str, Data] = field(default_factory=dict)


class Shared:
    """What the runners of one plan have in common."""

    is_interrupted = False

    def __init__(self, plan: Plan, memory: Memory) -> None:
        self.plan, self.settings, self.memory = plan, plan.course.settings, memory
        self.library: Library = library(self.settings, plan.packages)
        facts: dict[str, object] = {
            f"module:{name}": wheel.sha256 for name, wheel in plan.packages.modules.items()
        }
        versions = {canonicalize_name(wheel.name): wheel.sha256 for wheel in plan.packages.wheels}
        facts |= {f"metadata:{name}": sha256 for name, sha256 in (versions | {"": digest(versions)}).items()}
        facts[RECORDING] = [self.settings.kilobytes, self.settings.serving]
        seen = {id(task.files): task.files for task in plan.tasks.values()}
        self.states = {key: States(files, facts) for key, files in seen.items()}
        # By the keys of results, so that no two threads work out the same one.
        self.locks: dict[str, threading.Lock] = {}
        self.stamps = {path: stamp(path) for files in seen.values() for path in files.values()}

    @cached_property
    def methods(self) -> dict[Where, str]:
        """What any result may depend on."""
        ours = Path(__file__).parents[1]
        code = digest_of(KIT, ours / "execution", ours / "verification"), self.settings.options.timeout
        installed = sorted(
            info.name for folder in {*sys.path} - {""} for info in Path(folder).glob("*.dist-info")
        )
        setup = {name: value for name, value in os.environ.items() if name.startswith(_SETUP)}
        native = digest(code, sys.version, installed, setup)
        return {
            Where.NATIVE: native,
            Where.BUILD_ONLY: digest(native, [folder.parts[-2:] for folder in self.plan.folders]),
            Where.PYODIDE: digest(code, [pack.name for pack in base().values()], toolchain.bundles().name),
        }

    @cached_property
    def pyodide(self) -> JobProcess:
        return pyodide_process(self.library.packs, self.library.folder, self.library.contents)

    def like(self, where: Where) -> JobProcess:
        if where is Where.PYODIDE:
            return self.pyodide
        return native_process(self.settings, self.plan.folders if where is Where.BUILD_ONLY else None)


class Runner:
    """For one page, on one thread. It adds to `observed` whatever its results rest on."""

    task: Task

    def __init__(self, shared: Shared, page: Page) -> None:
        self.shared, self.settings, self.page = shared, shared.settings, page
        self.observed = Observed()
        self._processes: dict[Where, JobProcess] = {}

    def _process(self, where: Where) -> JobProcess:
        if self.shared.is_interrupted:
            raise KeyboardInterrupt
        if where not in self._processes:
            self._processes[where] = pool.take(self.shared.like(where))
        return self._processes[where]

    def begin(self, start: Start) -> None:
        """Give the `task` a new Python."""
        self._process(self.task.where).begin(self.task.files, start)

    def run(self, request: Data, about: str, where: Where | None = None, afresh: bool = True) -> Outcome:
        """In the `task`'s Python, unless it is to run some`where` else."""
        task, where = self.task, where or self.task.where
        began = time.perf_counter()
        outcome = self._process(where).run(request, task.files, self.settings.options.timeout, afresh)
        notes, on_demand = outcome.notes, self.shared.library.pack_of
        touched = {path: count for path, count in notes.get("touched", {}).items() if path in on_demand}
        warned = {about: notes["warned"]} if notes.get("warned") and where is task.where else {}
        inputs = self.shared.states[id(task.files)].as_stored(notes.get("inputs", ()))
        found = Observed(inputs, touched, {*notes.get("lacks", ())}, warned)
        if where is Where.NATIVE:
            # Code that can do without a package would get it in the browser.
            found.lacks |= found.named("module") & self.shared.plan.packages.modules.keys()
        found.seconds = time.perf_counter() - began
        self.observed.add(found)
        return outcome

    def start_again(self, where: Where) -> None:
        if process := self._processes.get(where):
            process.close()

    def remembered(self, about: object, make: Callable[[], Any]) -> Any:
        """What `make` gives, as JSON, or the `Mistake` that it raises."""
        shared = self.shared
        key = digest(shared.methods[self.task.where], shared.methods[Where.PYODIDE], self.page.name, about)
        with shared.locks.setdefault(key, threading.Lock()):
            entry = self._entry(key, make)
        self.observed.add(Observed(**entry["observed"]))
        if not entry["observed"]["lacks"]:
            self._warn(entry["observed"]["warned"])
        if "mistake" in entry:
            raise Mistake(*entry["mistake"])
        return entry["value"]

    def _entry(self, key: str, make: Callable[[], Any]) -> Data:
        shared, folder = self.shared, self.settings.cache / "results"
        states, outer = shared.states[id(self.task.files)], self.observed
        versions = json.loads(recall(folder / key) or "[]")
        valid = (
            inputs for inputs in versions if all(states[name] == known for name, known in inputs.items())
        )
        name = next((digest(key, inputs) for inputs in valid), "none")
        entry: Data | None = json.loads(recall(folder / name) or "null") or shared.memory.mistaken.get(key)
        if entry is None:
            self.observed = found = Observed()
            try:
                entry = {"value": make()}
            except Mistake as mistake:
                entry = {"mistake": [str(mistake), mistake.offset]}
            finally:
                self.observed = outer
            entry["observed"] = asdict(found)
            inputs = {name: states[name] for name in sorted(found.inputs)}
            read = (path for name in found.named("file") if (path := self.task.files.get(name)))
            if "mistake" in entry and not found.lacks:
                shared.memory.mistaken[key] = entry
            elif all(stamp(path) == shared.stamps[path] for path in read):
                remember(folder / digest(key, inputs), json.dumps(entry, default=sorted).encode())
                remember(folder / key, json.dumps([inputs, *versions[: _VERSIONS - 1]]).encode())
        return entry

    def _warn(self, texts: Mapping[str, str]) -> None:
        """Show what jobs wrote to stderr, once a build. It is no MkDocs warning, which --strict would stop for."""
        for about, text in texts.items():
            text = re.sub(
                r"(?m)^/(course|docs)/\S+", lambda path: self.shared.plan.sources.shown(path[0]), text
            )
            # Each message, with its indented lines.
            said = dict.fromkeys(re.findall(r".+(?:\n .*)*", text))
            if new := [one for one in said if one not in self.shared.memory.warned]:
                self.shared.memory.warned.update(new)
                log.info("%s warned:\n%s", about, indent("\n".join(new), "    "))

    def close(self) -> None:
        for process in self._processes.values():
            pool.give_back(process)
