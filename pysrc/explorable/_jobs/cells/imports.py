"""Reading a cell's import statements."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterable, Iterator

_IDLE_MAGIC = re.compile(r"^(%matplotlib\b|[%!]pip3? ).*", re.MULTILINE)
_COMMAND = re.compile(r"^[%!]", re.MULTILINE)


def imported(nodes: Iterable[ast.AST]) -> Iterator[str]:
    """The modules that these may import. `from a import b` may mean `a.b`."""
    for node in nodes:
        above = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
        for alias in node.names if isinstance(node, ast.Import | ast.ImportFrom) else ():
            yield above + alias.name


def _statements(sources: Iterable[str]) -> Iterator[ast.stmt]:
    """As far as these are plain Python."""
    for source in sources:
        plain, *rest = _COMMAND.split(_IDLE_MAGIC.sub("", source), 1)
        try:
            yield from ast.parse(plain).body
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            return
        if rest:
            return


def opening(sources: Iterable[str]) -> Iterator[ast.Import | ast.ImportFrom]:
    """Those that come before any other code, which might change what an import does."""
    for node in _statements(sources):
        match node:
            case ast.Import() | ast.ImportFrom(level=0):
                yield node
            case ast.Expr(ast.Constant()):
                continue
            case _:
                return
