"""The state of each input that a run has looked at. A result holds for as long as none of them changes."""

from __future__ import annotations

import os
import posixpath
import time
from collections.abc import Iterable, Mapping
from functools import cached_property
from pathlib import Path

from packaging.utils import canonicalize_name

from mkdocs_explorable.execution.native.watching import ELSEWHERE
from mkdocs_explorable.sources.files import composed
from mkdocs_explorable.support.files import content_digest, digest, stamp

_NO_DATA = (".py", ".md", ".ipynb", ".css", ".js", ".html")


def entries_by_folder(files: Mapping[str, Path]) -> dict[str, set[str]]:
    """The paths of the files and folders in each folder."""
    entries: dict[str, set[str]] = {"/course": set(), "/docs": set()}
    for name in files:
        while (folder := posixpath.dirname(name)) != "/":
            # An empty folder ends in a slash, and is no entry of itself.
            entries.setdefault(folder, set()).update({name} - {f"{folder}/"})
            name = folder
    return entries


class States:
    """For runs that see these `files`. `facts` are the states of inputs that are no files, such as packages."""

    def __init__(self, files: Mapping[str, Path], facts: Mapping[str, object]) -> None:
        self.files, self._known = files, dict(facts)

    @cached_property
    def _entries(self) -> dict[str, set[str]]:
        return entries_by_folder(self.files)

    @cached_property
    def _stored(self) -> dict[str, str]:
        return {composed(name): name for name in (*self.files, *self._entries)}

    def as_stored(self, inputs: Iterable[str]) -> set[str]:
        """With each file under its own name, however code has written the accents in that."""
        parts = (name.partition(":") for name in inputs)
        return {
            f"{kind}:{path if path in self.files else self._stored.get(composed(path), path)}"
            for kind, _, path in parts
        }

    def __getitem__(self, name: str) -> object:
        if name not in self._known:
            kind, _, detail = name.partition(":")
            try:
                self._known[name] = self._state(kind, detail)
            except (OSError, ValueError):
                self._known[name] = None
        return self._known[name]

    def _state(self, kind: str, detail: str) -> object:
        outside = Path(detail.removeprefix(ELSEWHERE)) if detail.startswith(ELSEWHERE) else None
        match kind:
            case "file" if path := outside or self.files.get(detail):
                return content_digest(path) if path.is_file() else None
            case "stat" if outside:
                return "folder" if outside.is_dir() else digest(stamp(outside))
            case "stat":
                return self.files[detail].stat().st_size if detail in self.files else detail in self._entries
            case "list" | "glob":
                # An entry of a listing tells its size without another look.
                names = (
                    [f"{ELSEWHERE}{one}" for one in outside.iterdir()]
                    if outside
                    else self._entries.get(detail)
                )
                return names is not None and digest({name: self[f"stat:{name}"] for name in names})
            case "import" if outside:
                return outside.is_dir() + 2 * outside.with_suffix(".py").is_file()
            case "import":
                return digest(
                    [name in self.files for name in (f"{detail}.py", f"{detail}/__init__.py")],
                    detail in self._entries,
                )
            case "data":
                return digest(
                    {name: self[f"file:{name}"] for name in self.files if not name.endswith(_NO_DATA)}
                )
            case "metadata" if detail != canonicalize_name(detail):
                return self[f"metadata:{canonicalize_name(detail)}"]
            case "env":
                return digest(os.environ.get(detail) if detail else dict(os.environ))
            case "date":
                return time.strftime("%F %z") + time.strftime(" %F", time.gmtime())
            case "anything":
                return os.urandom(8).hex()
        return None
