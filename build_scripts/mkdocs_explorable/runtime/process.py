"""A child process that runs the kit's jobs, and that can be stopped when one never ends.

Its last argument is an empty folder, and each message is a line of JSON. The child says that it is `ready`, is given
the course's `files` with a `Start`, and answers "begun" once it has a Python. To each `request` it answers with
the steps of `explorable._jobs.session.Session`, the last with its notes. On "restart" it gives up that Python, or ends.
"""

from __future__ import annotations

import base64
import json
import os
import queue
import signal
import subprocess
import threading
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Any

from explorable._jobs import wire
from explorable.arguments import Data
from mkdocs_explorable.support.problems import BuildError

_START_SECONDS, _END_SECONDS = 300, 1


def result_of(answer: Data) -> Any:
    return wire.decode(answer["text"], base64.b64decode(answer["buffer"]))["result"]


@dataclass
class Outcome:
    """A job's `answers` (JSON and base64, as sent), and the `failure` that it may have ended with."""

    answers: list[Data]
    failure: Data | None
    # What the child said last, beside the answers. One that was stopped has said nothing.
    notes: Data

    def result(self) -> Any:
        return result_of(self.answers[-1])

    def results(self) -> list[Any]:
        return [result_of(answer) for answer in self.answers]


@dataclass(frozen=True)
class Start:
    """How a new Pyodide starts for a page in this `folder`. Natively it has no effect.

    It runs the `preloads` first, as far as that changes nothing, so it may be a copy of one that has run them. Its
    unseeded random numbers follow from the `seed`, if there is one.
    """

    folder: str = ""
    preloads: Sequence[str] = ()
    seed: str | None = None


class JobProcess:
    def __init__(self, command: Sequence[str | Path], variables: Mapping[str, str] | None = None) -> None:
        self.command, self.variables = command, variables or {}
        self.process: subprocess.Popen[bytes] | None = None
        # Whether it has yet to say that it is ready, and its Python's process.
        self._is_starting, self._python = False, 0
        self._files: Mapping[str, Path] | None = None
        self._start = Start()
        # Whether a job has left something in its Python that the next should not find.
        self._is_spent = False

    def _send(self, message: object) -> None:
        assert self.process is not None and self.process.stdin is not None
        # One that has ended is found out by its answer.
        with suppress(OSError):
            self.process.stdin.write(json.dumps(message, default=str).encode() + b"\n")
            self.process.stdin.flush()

    def renew(self) -> None:
        """Have it get ready for a new Python, without waiting."""
        if not self.process:
            self._scratch, pipe = TemporaryDirectory(ignore_cleanup_errors=True), subprocess.PIPE
            command, variables = (
                [*self.command, Path(self._scratch.name).resolve()],
                {**os.environ, **self.variables},
            )
            self.process = subprocess.Popen(command, stdin=pipe, stdout=pipe, env=variables)
            self._lines: queue.Queue[bytes] = queue.Queue()
            threading.Thread(target=_pump, args=(self.process.stdout, self._lines), daemon=True).start()
            self._is_starting = True
        elif self._files is not None:
            self._send("restart")
            self._is_starting = True
        self._files = None

    def prepare(self, preloads: Sequence[str]) -> None:
        """Have a Pyodide start ahead of time, as its last did, or else with these `preloads`."""
        self.renew()
        self._send({"ahead": self._start.preloads or preloads})

    def begin(self, files: Mapping[str, Path], start: Start, tries: int = 2) -> None:
        """With a new Python."""
        self.renew()
        if self._is_starting and (ready := self._answer()):
            self._python, self._is_starting = ready["ready"], False
        if not self._is_starting:
            self._files, self._start, self._is_spent = files, start, False
            self._send({"files": files, **asdict(start)})
            if self._answer():
                return
        self.close()
        if tries == 1:
            raise BuildError(f"Could not start {Path(self.command[0]).name} to run the course's Python.")
        # If an import has hung or crashed, the job that has it will say so.
        self.begin(files, replace(start, preloads=()), tries - 1)

    def _answer(self) -> Any:
        """None if it has ended, or hangs."""
        with suppress(queue.Empty):
            while line := self._lines.get(timeout=_START_SECONDS):
                if (message := json.loads(line)) != "progress":
                    return message
        return None

    def run(
        self,
        request: Data,
        files: Mapping[str, Path] | None = None,
        timeout: float = 600,
        afresh: bool = True,
    ) -> Outcome:
        """`afresh` has it import the course's modules again. Other `files` than before get a new Python."""
        if self._files != (files or {}):
            self.begin(files or {}, Start())
        elif afresh and self._is_spent:
            self.begin(files or {}, self._start)
        self._send({"request": request, "afresh": afresh})
        answers: list[Data] = []
        while True:
            try:
                line = self._lines.get(timeout=timeout)
            except queue.Empty:
                return self._stopped(
                    answers,
                    f"It was still running after {timeout:g} s, and was stopped. Look for a loop that never "
                    "ends, or raise `timeout` in mkdocs.yml.",
                )
            if not line:
                self._python = 0
                return self._stopped(
                    answers, "It crashed Python, or ended it. Look for a huge array or endless recursion."
                )
            if (notes := json.loads(line)) == "progress":
                continue
            answer = {"text": notes.pop("text"), "buffer": notes.pop("buffer")}
            if not answer["text"].startswith('{"result"'):
                self._is_spent = notes.get("spent", False)
                return Outcome(answers, json.loads(answer["text"]).get("failure"), notes)
            answers.append(answer)

    def _stopped(self, answers: list[Data], message: str) -> Outcome:
        self.close()
        return Outcome(answers, {"message": message, "frames": []}, {})

    def close(self) -> None:
        process, self.process = self.process, None
        if process:
            # Its Python may be a process of its own, which it then collects before it ends.
            if not self._is_starting and self._python and process.poll() is None:
                with suppress(OSError, subprocess.TimeoutExpired):
                    os.kill(self._python, getattr(signal, "SIGKILL", signal.SIGTERM))
                    process.wait(_END_SECONDS)
            process.kill()
            process.wait()
            assert process.stdin is not None
            with suppress(OSError):
                process.stdin.close()
            self._scratch.cleanup()
        self._files = None


def _pump(stream: IO[bytes], lines: queue.Queue[bytes]) -> None:
    with stream:
        for line in stream:
            lines.put(line if line.endswith(b"\n") else b"")
    lines.put(b"")
