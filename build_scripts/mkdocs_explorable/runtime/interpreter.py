"""Pyodide's own files, with changes that make it start sooner and alter no result."""

from __future__ import annotations

import json
from io import BytesIO
from pathlib import Path

_HEADER_BYTES, _CODE_SECTION = 8, 10
# (try (do (if (i32.const 0) (then (throw 0 (i32.const 0))))) (catch_all))
IDLE_TRY = bytes.fromhex("0640 4100 0440 4100 0800 0b 19 0b")
_LINKER = {
    b"var GOTHandler=": b"var openSymbols=[],wrappers={};var GOTHandler=",
    b"var module=new WebAssembly.Module(bytes);": b"var module=wrappers[sig]??=new WebAssembly.Module(bytes);",
    b"mutable:true},-1)}": b"mutable:true},-1);openSymbols.push([symName,rtn])}",
    b"of Object.entries(GOT)": b"of(openSymbols=openSymbols.filter(([,entry])=>entry.value==-1))",
}


def _read_number(stream: BytesIO) -> int:
    """In LEB128, as WebAssembly writes every count and size."""
    [byte] = stream.read(1)
    return byte if byte < 128 else byte - 128 + 128 * _read_number(stream)


def _number(value: int) -> bytes:
    return bytes([value]) if value < 128 else bytes([128 + value % 128]) + _number(value // 128)


def _sized(content: bytes) -> bytes:
    return _number(len(content)) + content


def _with_try(function: bytes) -> bytes:
    stream = BytesIO(function)
    # Its code follows a count and a type for each run of local variables.
    for _ in range(2 * _read_number(stream)):
        _read_number(stream)
    return function[: stream.tell()] + IDLE_TRY + stream.read()


def _optimised_once(interpreter: bytes) -> bytes:
    """With a `try` that does nothing in Python's bytecode loop, which is the longest function.

    Chrome guesses where the loop's indirect calls lead, and throws its machine code away at each wrong guess:
    about seven times in a start, for over a second of processor time. It makes no such bets in a function that
    catches exceptions.
    """
    module = BytesIO(interpreter)
    module.seek(_HEADER_BYTES)
    while module.read(1)[0] != _CODE_SECTION:
        module.read(_read_number(module))
    before = interpreter[: module.tell()]
    code = BytesIO(module.read(_read_number(module)))
    functions = [code.read(_read_number(code)) for _ in range(_read_number(code))]
    loop = functions.index(max(functions, key=len))
    functions[loop] = _with_try(functions[loop])
    return before + _sized(_number(len(functions)) + b"".join(map(_sized, functions))) + module.read()


def _linking_quickly(script: bytes) -> bytes:
    """The linker looks only at the symbols that are still open, and compiles one wrapper for each signature."""
    for old, new in _LINKER.items():
        before, after = script.split(old)
        script = before + new + after
    return script


def interpreter_files(pyodide: Path) -> dict[str, bytes]:
    """From the folder of its npm package."""
    lock = {"info": json.loads((pyodide / "pyodide-lock.json").read_bytes())["info"], "packages": {}}
    return {
        "pyodide.mjs": (pyodide / "pyodide.mjs").read_bytes(),
        "pyodide.asm.mjs": _linking_quickly((pyodide / "pyodide.asm.mjs").read_bytes()),
        "pyodide.asm.wasm": _optimised_once((pyodide / "pyodide.asm.wasm").read_bytes()),
        "pyodide-lock.json": json.dumps(lock).encode(),
    }
