"""The processes that run a course's Python. Each page gets a Python that has run nothing else."""

from __future__ import annotations

import atexit
import json
import os
import sys
import tempfile
import threading
from collections.abc import Sequence
from pathlib import Path

from platformdirs import user_cache_path

from mkdocs_explorable.config.settings import Settings
from mkdocs_explorable.execution.native.watching import WRITABLE
from mkdocs_explorable.runtime.process import JobProcess
from mkdocs_explorable.support.cache import shared_cache

# Where libraries keep what they download, if not in the user's cache folder.
_CACHE_VARIABLES = ("HF_HOME", "HF_HUB_CACHE", "TORCH_HOME", "KERAS_HOME", "SCIKIT_LEARN_DATA", "NLTK_DATA")
_THREAD_VARIABLES = ("OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")
_CACHES_AT_HOME = (".cache", ".keras", ".triton", "scikit_learn_data", "nltk_data")


def native_process(settings: Settings, packages: Sequence[Path] | None) -> JobProcess:
    """It may import more than NumPy only if it is given `packages`."""
    temporary, root = Path(tempfile.gettempdir()).resolve(), settings.root.resolve()
    caches = [user_cache_path(), shared_cache(), *(Path.home() / name for name in _CACHES_AT_HOME)]
    caches += [Path(os.environ[name]) for name in _CACHE_VARIABLES if os.environ.get(name)]
    variables = {
        WRITABLE: os.pathsep.join(str(folder.resolve()) for folder in (temporary, Path("/tmp"), *caches)),
        "TZ": "UTC",
        "SOURCE_DATE_EPOCH": "315532800",
        "MPLBACKEND": "agg",
        "MPLCONFIGDIR": str(shared_cache() / "matplotlib"),
        # As in the browser, `n_jobs` starts no other process, whose reads nothing here would see.
        "JOBLIB_MULTIPROCESSING": "0",
        # With NumPy alone, another order of sets in each process shows up a demo that depends on it.
        **({} if packages is None else {"PYTHONHASHSEED": "0"}),
        # A sum that is shared among threads is rounded by how many there are. The build keeps every core busy anyway.
        **dict.fromkeys(_THREAD_VARIABLES if packages is None else (), "1"),
    }
    # What lies beside a course is the author's too, even within the temporary folder.
    authors = [settings.docs, settings.pysrc, root, *{root.parent} - {temporary}]
    given = json.dumps({"packages": packages, "authors": authors}, default=str)
    # -P keeps the working folder off the path, and -X utf8 reads text files as the browser does.
    python = [sys.executable, "-P", "-X", "utf8", "-m", "mkdocs_explorable.execution.native.main"]
    return JobProcess([*python, given], variables)


class Pool:
    """Processes with the same command stand for each other. Threads may share it."""

    def __init__(self) -> None:
        self._lock, self._all = threading.Lock(), list[JobProcess]()
        self._idle: list[JobProcess] = []

    def take(self, like: JobProcess) -> JobProcess:
        """Its next job gets a new Python."""
        with self._lock:
            process = next((one for one in reversed(self._idle) if one.command == like.command), None)
            if process:
                self._idle.remove(process)
                process.renew()
            else:
                self._all.append(process := JobProcess(like.command, like.variables))
            return process

    def give_back(self, process: JobProcess) -> None:
        with self._lock:
            self._idle.append(process)

    def keep_only(self, like: JobProcess | None = None, preloads: Sequence[str] = ()) -> None:
        """End them all, but for one `like` this, which gets its Python ready for the next preview."""
        kept = [self.take(like)] if like else []
        with self._lock:
            for process in self._all:
                if process in kept:
                    process.prepare(preloads)
                else:
                    process.close()
            self._all, self._idle = kept, list(kept)


pool = Pool()
atexit.register(pool.keep_only)
