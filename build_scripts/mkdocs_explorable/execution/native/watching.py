"""What native code can do that Pyodide's cannot: read the rest of the machine, and write to it."""

from __future__ import annotations

import errno
import hashlib
import linecache
import marshal
import os
import re
import sys
import sysconfig
from collections.abc import Iterable, Mapping
from functools import lru_cache, partial
from importlib.machinery import ModuleSpec, SourceFileLoader
from pathlib import Path
from types import CodeType
from typing import Any
from unicodedata import normalize
from urllib.parse import urlsplit

import explorable
from explorable._jobs import host
from explorable._jobs.build.watching import Watcher, before, frames
from explorable._jobs.downloads import ImportSigns
from mkdocs_explorable.execution.native import listings

# Before a path that lies outside the copies of the course.
ELSEWHERE = "machine:"
# For code that reads where Python cannot see: all the course's data.
ALL_DATA = "data:"
# For a job that asks another program or host, whose result is never reused.
ANYTHING = "anything:"
DATE = "date:"
# The variable that lists the folders in which any job may write.
WRITABLE = "EXPLORABLE_WRITABLE"

_OUTSIDE = re.compile(r"subprocess\.Popen|os\.(system|exec|spawn|posix_spawn|fork|startfile)|socket\.connect")
# Modules that run programs to learn about the machine.
_PROBERS = (
    "ctypes.util",
    "platform",
    "uuid",
    "matplotlib.font_manager",
    "joblib.externals.loky",
    # This one runs a program again that it has just run here.
    "explorable._jobs.build.printing",
)
# Nothing tells when native code reads the clock, so these stand for it.
_CLOCK = re.compile(r"""\b(today|now|utcnow|time|time_ns|ctime|localtime|gmtime|strftime)[("']""")
# By audit event, which arguments are paths that it changes.
_WRITES = {
    **{f"os.{name}": (0,) for name in ("remove", "mkdir", "rmdir", "truncate", "chmod", "chown", "utime")},
    **{
        "os.rename": (0, 1),
        "os.link": (0, 1),
        "os.symlink": (1,),
        "_winapi.CopyFile2": (1,),
        "shutil.rmtree": (0,),
    },
}


_composed = partial(normalize, "NFC")


def _within(path: str, folders: Iterable[str]) -> int:
    """The length of the innermost folder that holds it, or 0."""
    path = os.path.normcase(path + os.sep)
    return max((len(f) for one in folders if path.startswith(f := os.path.normcase(one) + os.sep)), default=0)


@lru_cache(1_000)
def _reads_clock(source: str) -> bool:
    return bool(_CLOCK.search(source))


@lru_cache(1_000)
def _compiled(source: bytes, path: str) -> CodeType:
    """It is kept beside the copy of the course, for this process's later Pythons."""
    stored = Path(host.docs).with_name(hashlib.sha256(os.fsencode(path) + b"\0" + source).hexdigest())
    if not stored.exists():
        stored.write_bytes(marshal.dumps(compile(source, path, "exec", dont_inherit=True)))
    return marshal.loads(stored.read_bytes())


class _Uncached(SourceFileLoader):
    """Bytecode files would show in a listing, where the browser has none."""

    def get_code(self, fullname: str) -> CodeType:
        source = self.get_data(self.path)
        sys.audit("compile", source, self.path)
        return _compiled(source, self.path)


class NativeWatcher(Watcher):
    helpers = __name__, listings.__name__

    def __init__(
        self, scratch: str, packages: list[str] | None, authors: list[str], files: Mapping[str, str]
    ) -> None:
        super().__init__()
        self.scratch, self.authors, self.visible = scratch, authors, set(files.values())
        self.names, self.folded = {*map(_composed, files)}, {_composed(name).lower() for name in files}
        sites = (folder for folder in sys.path if folder.endswith(("site-packages", "dist-packages")))
        libraries = (sysconfig.get_path(name) for name in ("stdlib", "platstdlib"))
        ours = Path(explorable.__file__).parent, Path(__file__).parents[2]
        # These change only with a version, which every result depends on, or else from moment to moment.
        self.unwatched = [
            *libraries,
            *sites,
            *(packages or ()),
            *map(str, ours),
            scratch,
            "/proc",
            "/sys",
            "/dev",
        ]
        self.writable = [scratch, "/dev", "/proc", *os.environ[WRITABLE].split(os.pathsep)]
        self.protected = [*authors, str(Path.home())]
        self.signs, self.written, self.is_resolving = ImportSigns(host.progress), set[str](), False

    def start(self) -> None:
        super().start()
        before(type(os.environ), "__getitem__", lambda _, key: self.inputs.add(f"env:{os.fsdecode(key)}"))
        before(type(os.environ), "__iter__", lambda _: self.inputs.add("env:"))
        # On Windows these do not call `os.stat`.
        for name in ("exists", "isfile", "isdir"):
            before(os.path, name, lambda path=None, **_: self.note("stat", path))

    def name_of(self, path: str) -> str | None:
        if self.is_resolving:
            return None
        if _within(path, (host.docs, host.course[:-1])):
            return Path(path[len(self.scratch) :]).as_posix()
        return None if _within(path, self.unwatched) else ELSEWHERE + path

    def _opened(self, given: Any, reads: bool, writes: bool) -> None:
        if isinstance(given, int) or os.path.normcase(os.fsdecode(given)) == os.devnull:
            return
        self.is_resolving = True
        path, self.is_resolving = os.path.realpath(os.fsdecode(given)), False
        if writes and _within(path, self.writable) <= _within(path, self.protected):
            raise PermissionError(
                f"A build does not change your files, so it refused to write {path}. Write beside the code, where "
                "the build keeps a copy of the course, or in a temporary folder or your user cache folder."
            )
        if _within(path, self.authors[:2]) > _within(path, self.unwatched) and path not in self.visible:
            raise FileNotFoundError(f"Code finds the course's files by relative paths, and not as {path}.")
        if reads and path not in self.written:
            # Most disks of Windows and macOS ignore case, and the browser's does not.
            name = _composed(self.name_of(os.path.abspath(os.fsdecode(given))) or "")  # noqa: PTH100
            if name not in self.names and name.lower() in self.folded and not writes:
                raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), os.fspath(given))
            self.note("file", path)
        elif writes:
            self.written.add(path)

    def audit(self, event: str, arguments: tuple[Any, ...]) -> None:
        super().audit(event, arguments)
        if event == "open":
            flags = arguments[2]
            writes = bool(flags & (os.O_WRONLY | os.O_RDWR))
            self._opened(arguments[0], reads=not flags & (os.O_TRUNC | os.O_EXCL), writes=writes)
        elif event in _WRITES:
            for index in _WRITES[event]:
                self._opened(arguments[index], reads=event != "os.remove" and not index, writes=True)
        elif event in ("os.listdir", "os.scandir"):
            self._opened(arguments[0] or ".", reads=False, writes=False)
        elif event == "sqlite3.connect":
            from urllib.request import url2pathname

            address = urlsplit(path := os.fsdecode(arguments[0]))
            path = url2pathname(address.path) if address.scheme == "file" else path
            self._opened(path, reads=True, writes="mode=ro" not in address.query)
            # A query may attach further databases.
            self.inputs.add(ALL_DATA)
        elif event == "ctypes.dlopen" and arguments[0]:
            self.note("file", arguments[0])
            self.inputs.add(ALL_DATA)
        elif event == "compile" and str(arguments[1]).startswith((self.scratch, "<your")):
            self.inputs.update([DATE] * _reads_clock(str(arguments[0])))
        elif _OUTSIDE.fullmatch(event):
            modules = (frame.f_globals.get("__name__", "") for frame in frames())
            if not next(name for name in modules if name != "subprocess").startswith(_PROBERS):
                self.inputs.add(ANYTHING)

    def find_spec(self, name: str, path: Any = None, target: object = None) -> ModuleSpec | None:
        spec = super().find_spec(name, path)
        if spec and isinstance(spec.loader, SourceFileLoader):
            spec.loader = _Uncached(name, spec.loader.path)
        elif not spec and name.partition(".")[0] in self.further:
            self.signs.tell(name)
        return spec

    def forget(self) -> None:
        super().forget()
        linecache.clearcache()
        # With no library left imported, what the last job looked for is nothing to the next.
        if not any(self.further.values()):
            self.further.clear()

    def notes(self) -> str:
        # A further package may read files in compiled code, or remember them from an earlier job.
        self.inputs.update([ALL_DATA] * any(self.further.values()))
        return super().notes()
