"""Keeping Chrome from optimising Python's bytecode loop over and over.

V8 guesses where the loop's indirect calls lead, and throws its machine code away at each wrong guess. That
happens about seven times in a start, and costs over a second of processor time. It makes no such bets in a
function that catches exceptions, so the loop gets a `try` that does nothing.
"""

from __future__ import annotations

from io import BytesIO

_HEADER_BYTES, _CODE_SECTION = 8, 10
# (try (do (if (i32.const 0) (then (throw 0 (i32.const 0))))) (catch_all))
IDLE_TRY = bytes.fromhex("0640 4100 0440 4100 0800 0b 19 0b")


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


def optimised_once(interpreter: bytes) -> bytes:
    """Pyodide's WebAssembly module, with that change to its longest function, which is the loop."""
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
