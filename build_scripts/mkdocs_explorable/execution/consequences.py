"""Telling a cell's own failure from one that only follows from an earlier cell's."""

from __future__ import annotations

import ast
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Generic, TypeVar

from explorable._jobs.cells.snapshots import names_read
from mkdocs_explorable.sources.imports import parsed
from mkdocs_explorable.support.problems import Problem, place_of

Cell = TypeVar("Cell")
_UNDEFINED = re.compile(r"NameError: name '(\w+)'")
_FOLLOW = "Later cells fail for lack of what it would have made, {}."


def _set_by(node: ast.AST) -> Iterator[str]:
    """The names that a statement binds, or whose items or attributes it sets."""
    match node:
        case (
            ast.FunctionDef(name)
            | ast.AsyncFunctionDef(name)
            | ast.ClassDef(name)
            | ast.Name(name, ast.Store())
        ):
            yield name
        case ast.alias(name, asname):
            yield asname or name.partition(".")[0]
        case ast.Subscript(owner, _, ast.Store()) | ast.Attribute(owner, _, ast.Store()):
            yield from [inner.id for inner in ast.walk(owner) if isinstance(inner, ast.Name)][:1]
        case _:
            for child in ast.iter_child_nodes(node):
                yield from _set_by(child)


class Losses(Generic[Cell]):
    """The names that failed cells did not get to set, each with the cell at the root of it."""

    def __init__(self) -> None:
        self._lost: dict[str, Cell] = {}
        # Code that cannot be parsed may have set any of its words, which only a NameError can confirm.
        self._words: dict[str, Cell] = {}

    def mend(self, source: str) -> None:
        """A cell has run to its end."""
        for name in _set_by(parsed(source)):
            self._lost.pop(name, None)

    def read_by(self, source: str) -> set[Cell]:
        """The cells whose lost names this code reads."""
        return {
            self._lost[name] for name in names_read(parsed(source), surely_bound=True) & self._lost.keys()
        }

    def lose(self, cell: Cell, source: str, line: int) -> None:
        """For the sake of `cell`, this code has not run from that line on."""
        statements = parsed(source).body
        left = [statement for statement in statements if (statement.end_lineno or 0) >= line]
        self._lost |= {name: cell for one in left for name in _set_by(one)}
        self._words |= dict.fromkeys([] if statements else re.findall(r"\w+", source), cell)

    def cause_of(self, cell: Cell, source: str, line: int, message: str) -> Cell | None:
        """The earlier cell that is to blame for this one's failure, if any is."""
        left = [statement for statement in parsed(source).body if (statement.end_lineno or 0) >= line]
        loaded = (
            n.id
            for one in left[:1]
            for n in ast.walk(one)
            if isinstance(n, ast.Name) and type(n.ctx) is ast.Load
        )
        undefined = _UNDEFINED.match(message)
        used, lost = ([undefined[1], "*"], self._words | self._lost) if undefined else (loaded, self._lost)
        cause = next((lost[name] for name in used if name in lost), None)
        self.lose(cause or cell, source, line)
        return cause


def with_followers(problem: Problem, followers: Sequence[Problem]) -> Problem:
    """Their messages are their errors. Only a missing name surely follows, so any other error is shown."""
    unit, places = "" if problem.within else "line ", defaultdict[str, list[str]](list)
    for one in followers:
        error = "" if _UNDEFINED.match(one.message) else one.message.partition("\n")[0]
        places[error].append(place_of(one).removeprefix(one.file).strip(",: "))
    lines = [problem.message]
    for error, own in sorted(places.items(), key=lambda item: bool(item[0])):
        at = f"at {unit}{'; '.join(own)}"
        lines += [f"This may follow from it, {at}: {error}" if error else _FOLLOW.format(at)]
    return replace(problem, message="\n".join(lines))
