"""The reader's Python at build: under Node, from the very packs that readers get."""

from __future__ import annotations

import json
from collections.abc import Mapping
from pathlib import Path

from mkdocs_explorable.runtime.base import SITE_PACKAGES
from mkdocs_explorable.runtime.manifest import COURSE, STDLIB, Manifest
from mkdocs_explorable.runtime.packs import pack
from mkdocs_explorable.runtime.process import JobProcess
from mkdocs_explorable.sources.files import KIT, files_in
from mkdocs_explorable.support import programs, toolchain
from mkdocs_explorable.support.cache import shared_folder
from mkdocs_explorable.support.files import digest, digest_of

# In kB, of the 8 MB that systems give Node. V8's default would run out before Python's limit on recursion.
_STACK = "--stack-size=7000"


def kit(*without: str) -> dict[str, bytes]:
    """Its files, less these folders, by their paths in the browser."""
    files = ((name, path) for name, path in files_in(KIT).items() if not name.startswith(without))
    return {f"{SITE_PACKAGES}explorable/{name}": path.read_bytes() for name, path in files}


def pyodide_process(packs: Mapping[str, Path], folder: Path, contents: object = None) -> JobProcess:
    """With all these packs, and the whole kit, whose pack goes in `folder`. `contents` are the library's."""
    own = pack(folder, "kit", kit() | {"/library.json": json.dumps(contents or {}).encode()}, quick=True)
    compiler = digest(packs[STDLIB].name, digest_of(*sorted(KIT.glob("_jobs/wide_*.py"))))
    given: dict[str, object] = {"packs": {**packs, COURSE: own}, "start": Manifest().start()}
    given["bytecode"] = shared_folder(f"bytecode-{compiler}", lambda _: None)
    given["snapshots"] = shared_folder("snapshots", lambda _: None)
    script = toolchain.bundles() / "node.mjs"
    return JobProcess([programs.node(), _STACK, script, json.dumps(given, default=str)])
