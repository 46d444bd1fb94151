"""The browser's Python under Node, with a course's pack as readers would get it."""

import gzip

import zstandard

from mkdocs_explorable.config.settings import Options, Settings
from mkdocs_explorable.runtime.assembly import Needs, assemble
from mkdocs_explorable.runtime.library import library
from mkdocs_explorable.runtime.packages import Packages
from mkdocs_explorable.runtime.packs import pack, unpack
from mkdocs_explorable.runtime.pyodide import pyodide_process
from mkdocs_explorable.sources.files import find_sources


def _for_node(path, folder):
    """The build's Python takes no dense pack."""
    with gzip.open(path) as opened:
        is_dense = opened.read(4) == zstandard.FRAME_HEADER
    return pack(folder, "plain", unpack(path), quick=True) if is_dense else path


def with_packs(packs, folder):
    """The course's pack comes before the build's own kit."""
    packs = {name: _for_node(path, folder) for name, path in packs.items()}
    return pyodide_process({**packs, "own": packs["course"]}, folder)


def with_course(folder, compiled=False):
    """It has all of the course's `pysrc/`."""
    settings = Settings(Options(), folder / "mkdocs.yml", "")
    shared, everything = library(settings, Packages()), Needs(find_sources(settings).visible)
    return with_packs(assemble(shared, everything, {}, {}, {}, compiled).packs, folder)
