"""The process that runs a course's Python natively. `runtime/process.py` tells how it speaks."""

from __future__ import annotations

import base64
import filecmp
import io
import json
import os
import re
import shutil
import sys
import tempfile
import warnings
from functools import partial
from pathlib import Path
from typing import Any

import deflate

from explorable._jobs import host
from explorable._jobs.build import watching
from explorable._jobs.recording import table
from explorable._jobs.session import Session
from mkdocs_explorable.execution.native.listings import list_in_order
from mkdocs_explorable.execution.native.watching import NativeWatcher

MAX_PRINTED = 2_000
_IN_A_NAME = r"""(?:[^/\\"':<>|?*]|\\u\w{4})"""


class Printed(io.BytesIO):
    """The start of what a job writes to a stream, which is how most authors look for a bug."""

    def write(self, data: Any) -> int:
        super().write(data[: max(0, MAX_PRINTED - self.tell())])
        return len(data)

    def take(self) -> str:
        text = self.getvalue().decode(errors="replace")
        self.seek(0)
        self.truncate()
        return text


def without_places(places: dict[str, str], text: str, separator: str = os.sep) -> str:
    """JSON with other names for these folders, so that no page shows where it was built, or on which system."""
    # Windows takes either slash and either case. JSON doubles a backslash, and so does each `repr`.
    slash, case = (r"(?:/|(?:\\\\)+)", "(?i)") if separator == "\\" else ("/", "")
    for place, shown in places.items():
        if len(place) > 3:
            folder = slash.join(re.escape(json.dumps(part)[1:-1]) for part in place.split(separator))
            rest = rf"{slash}(?:(?!{folder})(?:{slash}|{_IN_A_NAME}))*"
            # A name as short as /root is no sure path by itself.
            alone = r"|(?![\w-]|\\u)" * (place.count(separator) > 1)
            # The split puts the rest of each path at the odd places.
            parts = re.split(f"{case}{folder}({rest}{alone})", text)
            parts[1::2] = (shown + re.sub(slash, "/", part) for part in parts[1::2])
            text = "".join(parts)
    return text


def _copy(files: dict[str, str], scratch: Path) -> None:
    for name in ("course", "docs", "temporary"):
        shutil.rmtree(scratch / name, ignore_errors=True)
        (scratch / name).mkdir(exist_ok=True)
    for name, real in files.items():
        folder, _, file = name[1:].rpartition("/")
        (scratch / folder).mkdir(parents=True, exist_ok=True)
        if file:
            shutil.copyfile(real, scratch / folder / file)


def _wrote(originals: dict[Path, str], path: str) -> bool:
    """By its content, since compiled code and other programs write where Python cannot see."""
    original = originals.get(Path(os.path.normpath(path)))
    filecmp.clear_cache()
    return not (original and filecmp.cmp(original, path, shallow=False))


def main(scratch: str, packages: list[str] | None, authors: list[str]) -> None:
    """It may import further `packages` only if it is given their folders. `authors` are the course's real folders."""
    # The course's code may print and read all it likes: the two pipes move out of its way.
    orders, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    # Compiled code and other programs write to stderr past Python's stream.
    errors = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115
    for descriptor, target in enumerate((nowhere, nowhere, errors.fileno())):
        os.dup2(target, descriptor)
    printed = {"printed": Printed(), "warned": Printed()}
    streams = [io.TextIOWrapper(p, "utf-8", "replace", "\n", write_through=True) for p in printed.values()]
    libraries = dict.fromkeys(sorted([*(packages or ()), *sys.path], key=len, reverse=True), "/lib")
    places = {scratch: "", sys.executable: "python", **libraries, str(Path.home()): "~"}
    anonymous = partial(without_places, places)

    def send(message: object) -> None:
        answers.write(json.dumps(message).encode() + b"\n")
        answers.flush()

    table.compress = deflate.zlib_compress
    # Each new Python is a copy of this one, where that is safe. Elsewhere it is a new process.
    while sys.platform == "linux" and os.fork():
        if os.wait()[1]:
            return
    send({"ready": os.getpid()})
    files = json.loads(orders.readline() or sys.exit(1))["files"]
    _copy(files, Path(scratch))
    course, host.docs, tempfile.tempdir = (
        str(Path(scratch, name)) for name in ("course", "docs", "temporary")
    )
    host.course, host.progress = course + os.sep, lambda: send("progress")
    host.wrote = partial(_wrote, {Path(scratch + name): real for name, real in files.items()})
    watching.watcher = watcher = NativeWatcher(scratch, packages, authors, files)
    # Homebrew names Python's folder through a link, and its library without.
    python = Path(sys.base_prefix).resolve()
    own = [one for one in sys.path if python in Path(one).resolve().parents and not one.endswith("-packages")]
    sys.path[:] = [course, *(own if packages is None else [*packages, *sys.path])]
    list_in_order()
    watcher.start()
    session = Session(host.course, "<your")
    send("begun")
    for order in map(json.loads, orders):
        if order == "restart":
            os._exit(0)
        watcher.forget()
        sys.stdout, sys.stderr = streams
        os.chdir(course)
        # Python gives a warning once, and each job should have its own.
        with warnings.catch_warnings():
            while True:
                text, buffer = session.step(0, json.dumps(order["request"]))
                answer = {"text": anonymous(text), "buffer": base64.b64encode(buffer).decode()}
                if not session.running:
                    break
                send(answer)
        errors.seek(0)
        printed["warned"].write(errors.read(MAX_PRINTED))
        errors.truncate(errors.seek(0))
        said = anonymous(json.dumps({name: stream.take() for name, stream in printed.items()}))
        send({**answer, **json.loads(watcher.notes()), **json.loads(said)})
    os._exit(1)


if __name__ == "__main__":
    main(sys.argv[2], **json.loads(sys.argv[1]))
