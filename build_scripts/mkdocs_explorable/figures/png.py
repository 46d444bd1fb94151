"""Pixels as a PNG file. Pillow's would follow the system's zlib, and so differ from one machine to the next."""

from __future__ import annotations

import struct
from typing import TYPE_CHECKING

import deflate
import numpy as np

if TYPE_CHECKING:
    from numpy.typing import NDArray

# By the number of channels: grey, or red, green and blue; and then opacity.
_COLOUR_TYPES = {2: 4, 4: 6}


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", deflate.crc32(kind + data))


def png(pixels: NDArray[np.uint8]) -> bytes:
    """From [row, column, channel]."""
    height, width, channels = pixels.shape
    # Each row starts with its filter's number: 0 for the pixels themselves, 1 for each less the one before.
    filtered = enumerate((pixels, np.diff(pixels, axis=1, prepend=np.uint8(0))))
    ways = (np.insert(rows.reshape(height, -1), 0, number, axis=1).tobytes() for number, rows in filtered)
    data = min((bytes(deflate.zlib_compress(way, 9)) for way in ways), key=len)
    header = struct.pack(">IIBBxxx", width, height, 8, _COLOUR_TYPES[channels])
    return b"\x89PNG\r\n\x1a\n" + _chunk(b"IHDR", header) + _chunk(b"IDAT", data) + _chunk(b"IEND", b"")
