"""Choosing the browser's further packages: those that a course lists, and those whose modules its code needs."""

from __future__ import annotations

import re
from collections import defaultdict, deque
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property

from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name

from explorable._jobs.downloads import BUILT_IN
from mkdocs_explorable.config.settings import Settings
from mkdocs_explorable.runtime import pypi
from mkdocs_explorable.runtime.base import WHEELS
from mkdocs_explorable.runtime.package_lock import add_to_lock, read_lock
from mkdocs_explorable.runtime.pyodide_index import PyodideIndex
from mkdocs_explorable.runtime.shell import shell
from mkdocs_explorable.runtime.wheels import Wheel, holds_in_browser
from mkdocs_explorable.support.problems import BuildError, Problem, stop_for

WITHOUT_IT = (
    "To show what it works out at build, with code that readers cannot edit, list it under `build_only`."
)

# Packages that notebooks often import and Pyodide lacks. Any other has to be named.
_WELL_KNOWN = ("seaborn", "plotly", "openpyxl", "tabulate", "plotnine", "pint")
# nbgrader's tests often use nose, which runs on today's Python only as this fork.
_FORKS = {"nose": "pynose"}
# The kit reaches into these, so it knows only some versions.
_ADAPTED = {"basthon-turtle": SpecifierSet("~=0.4.1")}


@dataclass(frozen=True)
class Packages:
    """IPython's wheels are the `shell`. NumPy is in neither."""

    wheels: Sequence[Wheel] = ()
    shell: Sequence[Wheel] = ()

    @cached_property
    def modules(self) -> dict[str, Wheel]:
        """Which has each top-level module."""
        return {module: wheel for wheel in (*self.shell, *self.wheels) for module in wheel.top_modules}


@dataclass(frozen=True)
class _Wish:
    """`root` is the package that the course itself asks for, in a `place`. It `is_named` there, or imported."""

    requirement: Requirement
    root: str
    place: Problem
    is_named: bool = False


class _Refused(BuildError):
    """The browser can have no such package."""


class Chooser:
    """Pyodide's lock comes before PyPI, and is taken as it stands."""

    def __init__(self, settings: Settings, cells: bool) -> None:
        self.settings, self.index, self.locked = settings, PyodideIndex(), read_lock(settings.root)
        self.shell = shell()[0] if cells else []
        [self.numpy] = re.findall(r"^numpy==(\S+)", WHEELS.read_text(encoding="utf-8"), re.MULTILINE)
        self.newest, self.from_index = cache(pypi.newest), cache(self.index.wheel)
        # Why the browser cannot have the modules that were left for a run to miss.
        self.refused: dict[str, str] = {}

    def providing(self, module: str) -> str | None:
        """The package that an import alone brings."""
        return self.index.providing(module) or (module if module in _WELL_KNOWN else _FORKS.get(module))

    def mentioning(self, module: str, wheels: Iterable[Wheel]) -> str | None:
        """The package of this name, if one of these says that it can use it. No typing slip leads to a stranger's."""
        names = {canonicalize_name(one.name) for wheel in (*self.shell, *wheels) for one in wheel.mentioned}
        return name if (name := canonicalize_name(module)) in names else None

    def choose(
        self, named: Mapping[str, Problem], modules: Mapping[str, Problem], tried: Container[str] = ()
    ) -> Packages:
        """Both give the place that asks.

        A module that nothing provides is left for its run to miss. So is one that the browser cannot have, if the
        code that imports it is all `tried` at build.
        """
        wishes = [_Wish(Requirement(text), text, place, is_named=True) for text, place in named.items()]
        wishes, problems = [wish for wish in wishes if holds_in_browser(wish.requirement)], list[Problem]()
        chosen = self._chosen(wishes, problems)
        # Some are provided only once another has been chosen.
        for module in 2 * sorted(modules):
            if module not in chosen.modules:
                is_sure = self.providing(module)
                if name := is_sure or self.mentioning(module, chosen.wheels):
                    wishes.append(_Wish(Requirement(name), name, modules[module]))
                    chosen = self._chosen(wishes, problems, module if module in tried or not is_sure else "")
        stop_for(problems)
        add_to_lock(self.settings.root, chosen.wheels)
        return chosen

    def _chosen(self, wishes: list[_Wish], problems: list[Problem], may_lack: str = "") -> Packages:
        """The wishes that cannot be met are taken out, and told. The last gives way if it is for what it `may_lack`."""
        while True:
            try:
                return Packages(self._resolve(wishes), self.shell)
            except BuildError as error:
                if may_lack and isinstance(error, _Refused):
                    self.refused[may_lack], may_lack = str(error), ""
                    wishes.pop()
                else:
                    wishes[:] = [wish for wish in wishes if wish.root != self._last.root]
                    problems.append(replace(self._last.place, message=str(error)))

    def _resolve(self, wishes: Sequence[_Wish]) -> list[Wheel]:
        """A package gets the best version that all wishes so far allow. If a later one does not, all starts again."""
        allowed: dict[str, SpecifierSet] = defaultdict(SpecifierSet, _ADAPTED)
        chosen: dict[str, Wheel] = {}
        followed: set[tuple[str, frozenset[str]]] = set()
        waiting, there = deque(wishes), {*BUILT_IN, *(wheel.name for wheel in self.shell)}
        while waiting:
            self._last = wish = waiting.popleft()
            name, extras = canonicalize_name(wish.requirement.name), frozenset(wish.requirement.extras)
            versions = allowed[name] = allowed[name] & wish.requirement.specifier
            if name == "numpy" and self.numpy not in wish.requirement.specifier:
                raise _refusal(wish, f"It has NumPy {self.numpy}. Try another version.")
            if name in there:
                continue
            if name in chosen and versions and not versions.contains(chosen[name].version, prereleases=True):
                chosen, waiting, followed = {}, deque(wishes), set()
            elif (name, extras) not in followed:
                followed.add((name, extras))
                wheel = chosen[name] = chosen.get(name) or self._best(name, versions, wish)
                waiting += (replace(wish, requirement=one) for one in wheel.requirements(extras))
        return [chosen[name] for name in sorted(chosen)]

    def _best(self, name: str, versions: SpecifierSet, wish: _Wish) -> Wheel:
        locked = self.locked.get(name)
        if locked and locked.source == "pypi" and versions.contains(locked.version, prereleases=True):
            return pypi.exactly(name, locked.version, locked.sha256)
        if wheel := self.from_index(name, versions) or self.newest(name, versions):
            return wheel
        if offered := self.index.version_of(name):
            raise _refusal(wish, f"Pyodide has {name} {offered}, and the course asks for {name}{versions}.")
        is_typed = wish.is_named and Requirement(wish.root).name == wish.requirement.name
        check = f"Check its name{' and version' if versions else ''}. " * is_typed
        raise _refusal(
            wish,
            f"Pyodide's packages lack {name}{versions}, and PyPI has no wheel for it that is pure Python or built "
            f"for Pyodide 314. {check}{WITHOUT_IT}",
        )


def _refusal(wish: _Wish, why: str) -> _Refused:
    is_root = Requirement(wish.root).name == wish.requirement.name
    through = "" if is_root else f", which needs '{wish.requirement.name}{wish.requirement.specifier}',"
    return _Refused(f"The package {wish.root!r}{through} cannot run in the browser. {why}")
