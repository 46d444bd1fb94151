import argparse
import asyncio.base_events
import base64
import marshal
import traceback
from pathlib import Path
from types import CodeType

import pytest

from explorable._jobs import host
from explorable._jobs.build.bytecode import compile_files, without_columns


def lines(code):
    """Of each instruction, in the code and in all that it defines."""
    inner = [lines(one) for one in code.co_consts if isinstance(one, CodeType)]
    return [position[0] for position in code.co_positions()], inner


@pytest.mark.parametrize("module", [argparse, asyncio.base_events, traceback])
def test_every_instruction_keeps_its_line_in_a_smaller_table(module):
    code = compile(Path(module.__file__).read_bytes(), module.__file__, "exec")
    lean = without_columns(code)
    assert lines(lean) == lines(code)
    assert lean.co_code == code.co_code
    assert len(marshal.dumps(lean)) < len(marshal.dumps(code))


@pytest.mark.parametrize(("folder", "column"), [(host.course, 4), ("/lib/python3.14/site-packages/", None)])
def test_only_the_courses_own_code_keeps_its_columns(folder, column):
    source = "\n" * 5000 + "x = 1 / 0"
    [made] = compile_files({f"{folder}a.py": base64.b64encode(source.encode()).decode()}, checked=False)
    [text] = made[f"{folder}a.py"].values()
    with pytest.raises(ZeroDivisionError) as error:
        exec(marshal.loads(base64.b64decode(text)[16:]))
    frame = traceback.extract_tb(error.tb)[-1]
    assert (frame.lineno, frame.colno) == (5001, column)
