"""Packs: sets of files, gzipped whole and named by their content.

Inside the gzip are four bytes that give the index's length, the index (JSON: each file's path and size),
and the files end to end. The client unzips them itself, so no host's compression or MIME types matter.
In a dense pack all that is compressed with Zstandard first, which only a reader's Python undoes, once it has started.
"""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from pathlib import Path

import deflate
import zstandard

from mkdocs_explorable.support.cache import REMEMBERED, recall, remember
from mkdocs_explorable.support.files import digest, stamp, write

_LARGE_BYTES = 2**25
# All that a dense pack's bytes follow from, besides its files. What remembers one must depend on this.
DENSE_RECIPE = digest(Path(__file__).read_bytes(), zstandard.ZSTD_VERSION)


def pack(folder: Path, name: str, files: Mapping[str, bytes], quick: bool = False) -> Path:
    """The pack of these files in `folder`, written unless it is there. `quick` suits one that few readers need."""
    # Level 10 takes as long as zlib's best, and gives readers 4% less to download.
    return _gzipped(folder, name, _archive(files), 6 if quick else 10)


def dense_pack(folder: Path, name: str, files: Mapping[str, bytes]) -> Path:
    """A quarter smaller for compiled modules, which repeat each other."""
    archive = _archive(files)
    # Level 18 spares a further twelfth in eight times as long, which only the longest downloads are worth.
    level = 18 if len(archive) > _LARGE_BYTES else 12
    # Matches may lie 64 MB back.
    way = zstandard.ZstdCompressionParameters.from_level(level, source_size=len(archive), window_log=26)
    return _gzipped(folder, name, zstandard.ZstdCompressor(compression_params=way).compress(archive), 0)


def _archive(files: Mapping[str, bytes]) -> bytes:
    paths = sorted(files)
    index = json.dumps([[path, len(files[path])] for path in paths]).encode()
    return b"".join([len(index).to_bytes(4, "little"), index, *(files[path] for path in paths)])


def _gzipped(folder: Path, name: str, content: bytes, level: int) -> Path:
    target = folder / f"{name}-{digest(content)}.pack"
    if not is_whole(target):
        write(target, bytes(deflate.gzip_compress(content, level)))
    return target


def stand_ins(absent: Iterable[tuple[str, int, str | None]]) -> dict[str, bytes]:
    """For a pack, the files that it lacks and code can list: paths, sizes, and the packs that have them, if any."""
    return {"/stand-ins.json": json.dumps(sorted(absent)).encode()}


def remembered_pack(folder: Path, key: str, make: Callable[[], Path]) -> Path:
    """The pack that `make` gives, unless it has done so before and that pack is still whole."""
    record = folder / f"{key}.name"
    name = recall(record)
    if name is None or not is_whole(folder / name.decode()):
        remember(record, name := make().name.encode())
    return folder / name.decode()


def is_whole(path: Path) -> bool:
    """Whether a pack is there, and holds what its name says."""
    return _is_whole(path, stamp(path))


@lru_cache(maxsize=REMEMBERED)
def _is_whole(path: Path, _: object) -> bool:
    try:
        return path.stem.endswith(digest(_unzipped(path)))
    except (OSError, ValueError, MemoryError, deflate.DeflateError):
        return False


def _unzipped(path: Path) -> bytes:
    return bytes(deflate.gzip_decompress(path.read_bytes()))


def unpack(path: Path) -> dict[str, bytes]:
    content = _unzipped(path)
    if content.startswith(zstandard.FRAME_HEADER):
        content = zstandard.decompress(content)
    start = 4 + int.from_bytes(content[:4], "little")
    files = {}
    for name, size in json.loads(content[4:start]):
        files[name] = content[start : start + size]
        start += size
    return files
