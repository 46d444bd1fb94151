"""Reading the docstrings of the browser's library. It runs in Pyodide, since an older Python cannot parse it all."""

import ast
import json
import zipfile
from collections.abc import Iterator
from pathlib import Path


def _docstrings(node: ast.AST, name: str = "") -> Iterator[tuple[str, str]]:
    if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef) and (text := ast.get_docstring(node)):
        yield name, text
    for child in () if isinstance(node, ast.FunctionDef) else ast.iter_child_nodes(node):
        if isinstance(child, ast.stmt):
            yield from _docstrings(child, f"{name}.{child.name}" if hasattr(child, "name") else name)


def write_docstrings(library: str, target: str) -> None:
    """For each module in that zip file which has any, by their owners' dotted names."""
    with zipfile.ZipFile(library) as opened:
        modules = (path for path in opened.namelist() if path.endswith(".py"))
        found = {
            path: texts for path in modules if (texts := dict(_docstrings(ast.parse(opened.read(path)))))
        }
    Path(target).write_text(json.dumps(found), encoding="utf-8")
