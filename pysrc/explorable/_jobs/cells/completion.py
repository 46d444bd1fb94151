"""What the editor asks about names. The page has parsed the code, and none of the reader's calls is made.

IPython's completer takes a second to import, and `rlcompleter` imports every part of NumPy to list it.
"""

from __future__ import annotations

import ast
import builtins
import inspect
import sys
from collections.abc import Iterator
from contextlib import suppress
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from explorable._jobs.cells.outputs import collecting
from explorable._jobs.cells.shell import shell_in
from explorable._jobs.failures import is_course_code
from explorable._jobs.stopping import stoppable
from explorable.arguments import Data

MAX_NAMES, MAX_WIDTH = 2_000, 40
_NUMPYS_SIGNATURES = "numpy._core._add_newdocs"


def _imported(name: str, imports: list[str]) -> object:
    """What the last of these statements to bind the name would give it. A module of the course's is not run."""
    for statement in reversed(imports):
        with suppress(SyntaxError):
            node = ast.parse(statement).body[0]
            for alias in node.names if isinstance(node, ast.Import | ast.ImportFrom) else ():
                module = getattr(node, "module", None) or alias.name
                spec = name == (alias.asname or alias.name.partition(".")[0]) and find_spec(
                    module.split(".")[0]
                )
                if spec and not is_course_code(spec.origin or ""):
                    exec(statement, bound := dict[str, object]())
                    return bound[name]
    return getattr(builtins, name)


def _value(folder: str, expression: str, imports: list[str]) -> Any:
    names = shell_in(folder).user_ns

    def value(node: ast.expr) -> Any:
        match node:
            case ast.Name(name):
                return names[name] if name in names else _imported(name, imports)
            case ast.Attribute(owner, name):
                return getattr(value(owner), name)
            case ast.Subscript(owner, key):
                held, at = value(owner), value(key)
                # Asking a `defaultdict` would add the key.
                return dict(held)[at] if isinstance(held, dict) else held[at]
        return ast.literal_eval(node)

    return value(ast.parse(expression.strip(), mode="eval").body)


def _signature(function: Any) -> inspect.Signature:
    with suppress(ValueError):
        return inspect.signature(function)
    if sys.platform == "emscripten" and str(getattr(function, "__module__", "")).startswith("numpy"):
        dir(import_module(_NUMPYS_SIGNATURES))
    return inspect.signature(function)


def names(folder: str, kind: str, expression: str, imports: list[str]) -> Iterator[list[str]]:
    """The `attributes` or the `keys` of the expression's value, or else `names`, and its parameters if it is called."""
    shell, found = shell_in(folder), list[object]()
    if kind == "names":
        found += [name for name in shell.user_ns if name not in shell.user_ns_hidden and name[0] != "_"]
    with suppress(Exception), collecting(), stoppable():
        value = _value(folder, expression, imports)
        if kind == "attributes":
            found += dir(value)
        elif kind == "keys":
            found += (getattr(value, "_ipython_key_completions_", None) or value.keys)()
        else:
            named = (inspect.Parameter.POSITIONAL_OR_KEYWORD, inspect.Parameter.KEYWORD_ONLY)
            found += [f"{one.name}=" for one in _signature(value).parameters.values() if one.kind in named]
    yield [name for name in found if isinstance(name, str)][:MAX_NAMES]


def _written(parameter: inspect.Parameter) -> str:
    text = str(parameter.replace(annotation=parameter.empty))
    return text if len(text) <= MAX_WIDTH else f"{parameter.name}=…"


def signature(folder: str, expression: str, imports: list[str]) -> Iterator[Data | None]:
    """Its `parameters`, of which the first are `positional`, and the first line that is `about` it."""
    found: Data | None = None
    with suppress(Exception), collecting(), stoppable():
        function = _value(folder, expression, imports)
        about = (inspect.getdoc(function) or "").strip().partition("\n")[0] if callable(function) else ""
        found = {"parameters": None, "positional": 0, "about": about} if about else None
        parameters = _signature(function).parameters.values()
        found = {
            "parameters": [_written(one) for one in parameters],
            "positional": sum(one.kind <= one.VAR_POSITIONAL for one in parameters),
            "about": about,
        }
    yield found
