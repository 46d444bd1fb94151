"""Importing a page's packages while its reader reads, so that a first run need not."""

from __future__ import annotations

import ast
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from importlib import import_module
from importlib.machinery import PathFinder

from explorable._jobs.cells.imports import imported, opening
from explorable._jobs.cells.kernel import start
from explorable._jobs.cells.outputs import collecting
from explorable._jobs.cells.shell import Shell, shell_in


def _imported(shell: Shell, sources: Sequence[str], last: str) -> Iterator[str]:
    """What the cells import whatever else they do, in order."""
    for source in sources:
        with suppress(Exception):
            code = shell.input_transformer_manager.transform_cell(source) if "import" in source else ""
            yield from imported(ast.parse(code).body)
    for name in imported(opening([last])):
        top = name.partition(".")[0]
        if top not in sys.stdlib_module_names and not _is_packaged(top):
            return
        yield name


def _is_packaged(name: str) -> bool:
    """Whether it is a module of a package, and here already. The course's own are the cells' to import."""
    above = name.rpartition(".")[0]
    spec = PathFinder.find_spec(name, getattr(sys.modules.get(above), "__path__", []) if above else None)
    return bool(spec and "/site-packages/" in (spec.origin or ""))


def import_packages(folder: str, sources: Sequence[str], last: str) -> Iterator[None]:
    """It pauses after each, so that a run can cut in.

    The build has seen the `sources` set up nothing that an import could notice. That is not known of the `last`.
    """
    yield from start(folder)
    for dotted in _imported(shell_in(folder), sources, last):
        parts = dotted.split(".")
        for name in (".".join(parts[: count + 1]) for count in range(len(parts))):
            if name not in sys.modules and _is_packaged(name):
                with collecting(), suppress(Exception):
                    import_module(name)
                yield None
