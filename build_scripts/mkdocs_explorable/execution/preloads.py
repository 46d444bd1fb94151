"""The imports that a page's cells open with. Pages that open alike start from copies of one Python."""

from __future__ import annotations

import ast
import sys
from collections.abc import Iterable, Iterator
from itertools import takewhile

from explorable._jobs.cells.imports import opening
from explorable.arguments import Data
from mkdocs_explorable.runtime.packages import Packages

# Any preload starts IPython first.
SHELL = "import IPython"
# These cost little or nothing more, and would only tell apart pages that are alike.
_PASSED = {*sys.stdlib_module_names, "numpy", "IPython", "explorable"}


def _imports(requests: Iterable[Data]) -> Iterator[tuple[str, str]]:
    """Each with its module."""
    for node in opening(request["source"] for request in takewhile(lambda one: "cell" in one, requests)):
        if isinstance(node, ast.Import):
            yield from ((alias.name, f"import {alias.name}") for alias in node.names)
        else:
            yield from ((str(node.module), f"from {node.module} import {alias.name}") for alias in node.names)


def preloads(requests: Iterable[Data], packages: Packages) -> list[str]:
    """They follow from this page alone. A module of the course's own is code like any other."""
    found, modules = [SHELL], packages.modules
    for module, statement in _imports(requests):
        if (package := module.partition(".")[0]) in _PASSED:
            continue
        if package not in modules:
            break
        found.append(statement)
    return found
