"""Stopping a reader's code, and keeping the Python that runs it."""

from __future__ import annotations

import _signal  # type: ignore[import-not-found]
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType
from typing import NoReturn

from explorable._jobs import host
from explorable._jobs.failures import is_course_code
from explorable._jobs.waiting import can_wait, under_way, wait

# Seconds that code which has caught the stop gets to tidy up.
GRACE = 1
_stopped_at: list[float] = []


class _Raiser:
    """A trace function that raises at each line of a frame."""

    def __init__(self, error: BaseException, frame: FrameType) -> None:
        self.error, self.frame = error, frame
        sys.settrace(lambda *_: None)
        frame.f_trace = self

    def __call__(self, frame: FrameType, event: str, argument: object) -> None:
        if event == "line" and _unwinding:
            raise self.error

    def __del__(self) -> None:
        """Python drops a trace function that has raised, and the frame may have another handler."""
        if _unwinding:
            _Raiser(self.error, self.frame)


_unwinding: list[FrameType] = []


def unwind(error: BaseException) -> NoReturn:
    """Raise it so that the reader's code cannot catch it, as a loop around a bare `except` would."""
    frame: FrameType | None = sys._getframe()
    while frame := frame and frame.f_back:
        if is_course_code(frame.f_code.co_filename) and frame not in _unwinding:
            _unwinding.append(frame)
            _Raiser(error, frame)
    raise error


@contextmanager
def unwinding() -> Iterator[None]:
    """Where `unwind` ends."""
    tracer = sys.gettrace()
    try:
        yield
    finally:
        frames, _unwinding[:] = _unwinding[:], []
        for frame in frames:
            frame.f_trace = None
        if frames:
            sys.settrace(tracer)


def stop() -> NoReturn:
    """The first time in a run, code may catch this."""
    if _stopped_at:
        unwind(KeyboardInterrupt())
    _stopped_at.append(time.monotonic())
    raise KeyboardInterrupt


def _is_importing(frame: FrameType | None, at_rest: bool) -> bool:
    """A library that is left half imported would stay broken. A search for one can end where it is `at_rest`."""
    while frame and not is_course_code(frame.f_code.co_filename):
        if frame.f_code.co_name == ("_load_unlocked" if at_rest else "_find_and_load"):
            return True
        frame = frame.f_back
    return False


def _look(seconds: float, frame: FrameType | None) -> None:
    """Let the worker read its messages for this long, and stop if one has said so."""
    reader = host.reader
    if not can_wait():
        reader.sleep(seconds)
        return
    wait(seconds)
    is_due = not _stopped_at or time.monotonic() > _stopped_at[0] + GRACE
    if reader.isStopped() and is_due and not _is_importing(frame, at_rest=seconds > 0):
        stop()


def _signalled(_: int, frame: FrameType | None) -> None:
    if not under_way:
        _look(0, frame)


def pause(seconds: float) -> None:
    """A wait that Stop ends, if the code that runs is `stoppable`."""
    if _signal.getsignal(_signal.SIGINT) is _signalled:
        _look(seconds, sys._getframe())
    else:
        wait(seconds)


def sleep(seconds: float, /) -> None:
    """`time.sleep`, which Stop can cut short."""
    if seconds < 0:
        raise ValueError("sleep length must be non-negative")
    end = time.monotonic() + seconds
    _look(float(seconds), sys._getframe())
    # Only a stop wakes it early, and that may not be due yet.
    while host.reader.isStopped() and (left := end - time.monotonic()) > 0:
        _look(min(left, GRACE), sys._getframe())


@contextmanager
def stoppable() -> Iterator[None]:
    """Within this, the reader's Stop is a `KeyboardInterrupt`."""
    _stopped_at.clear()
    with unwinding():
        if not host.reader:
            yield
            return
        time.sleep = sleep  # type: ignore[assignment]
        _signal.signal(_signal.SIGINT, _signalled)
        host.reader.listen(True)
        try:
            yield
        finally:
            host.reader.listen(False)
            _signal.signal(_signal.SIGINT, _signal.SIG_IGN)
