"""Compiling the course at build, inside Pyodide, so that no reader's browser has to."""

from __future__ import annotations

import base64
import marshal
from collections.abc import Iterator
from contextlib import suppress
from importlib.util import MAGIC_NUMBER, cache_from_source, source_hash
from types import CodeType

from explorable._jobs import host
from explorable._jobs.wide_code import OPT_OUT, compile_source

# The flags of PEP 552 that have an import check the source's hash, since a reader's edit replaces that.
_CHECKED_HASH = (0b11).to_bytes(4, "little")
# A package's source is left behind.
_UNCHECKED_HASH = (0b01).to_bytes(4, "little")
# In a table of locations, the kinds of entry for up to eight instructions: those of a line, and those of none.
_LINE, _NOWHERE = 0xE8, 0xF8


def _varint(number: int) -> bytes:
    return bytes([number]) if number < 64 else bytes([64 + number % 64]) + _varint(number // 64)


def without_columns(code: CodeType) -> CodeType:
    """As Python's option `no_debug_ranges` would have compiled it. The columns are a quarter of what is sent."""
    table, last = bytearray(), code.co_firstlineno
    for start, end, line in code.co_lines():
        for at in range(start, end, 16):
            table.append((_NOWHERE if line is None else _LINE) + min(16, end - at) // 2 - 1)
            if line is not None:
                table += _varint(2 * abs(line - last) + (line < last))
                last = line
    constants = (without_columns(one) if isinstance(one, CodeType) else one for one in code.co_consts)
    return code.replace(co_linetable=bytes(table), co_consts=tuple(constants))


def compile_files(files: dict[str, str], checked: bool) -> Iterator[dict[str, dict[str, str]]]:
    """Gives each file's bytecode by its path, unless it does not compile and so fails when imported. All in base64."""
    compiled: dict[str, dict[str, str]] = {path: {} for path in files}
    sources = {path: base64.b64decode(text) for path, text in files.items()}
    for path, source in sources.items():
        with suppress(SyntaxError):
            # A package's `__init__.py` is found by the folder above it.
            folder = path.removesuffix("/__init__.py").rpartition("/")[0]
            wide = path.startswith(host.course) and OPT_OUT not in sources.get(f"{folder}/__init__.py", b"")
            code = compile_source(source, path) if wide else compile(source, path, "exec", dont_inherit=True)
            code = code if path.startswith(host.course) else without_columns(code)
            flags = _CHECKED_HASH if checked else _UNCHECKED_HASH
            content = MAGIC_NUMBER + flags + source_hash(source) + marshal.dumps(code)
            compiled[path][cache_from_source(path)] = base64.b64encode(content).decode()
    yield compiled
