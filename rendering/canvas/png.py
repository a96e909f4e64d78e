"""Writes a PNG, some rows at a time, with ISA-L, which is five times as fast as Pillow."""

import struct
from collections.abc import Sequence
from typing import NamedTuple

from isal import isal_zlib
from PIL import Image

_ZLIB_HEADER = b"\x78\x01"
_LAST_BLOCK = b"\x03\x00"
_ADLER_MODULUS = 65521


class Rows(NamedTuple):
    """Some rows of a picture, compressed so that they can follow any others in one stream."""

    deflated: bytes
    length: int
    checksum: int


def rows_of(pixels: Image.Image) -> Rows:
    """Compress a picture that has a palette."""
    # Each row begins with a zero, which says that it is not filtered. Pillow pads rows at the end.
    raw = b"\0" + pixels.tobytes("raw", "P", pixels.width + 1)[:-1]
    deflate = isal_zlib.compressobj(wbits=-isal_zlib.MAX_WBITS)
    deflated = deflate.compress(raw) + deflate.flush(isal_zlib.Z_SYNC_FLUSH)
    return Rows(deflated, len(raw), isal_zlib.adler32(raw))


def file_of(size: tuple[int, int], palette: Image.Image, rows: Sequence[Rows]) -> bytes:
    stream = _ZLIB_HEADER, *(each.deflated for each in rows), _LAST_BLOCK, _checksum(rows)
    chunks = (
        b"IHDR" + struct.pack(">IIBBBBB", *size, 8, 3, 0, 0, 0),
        b"PLTE" + bytes(palette.getpalette() or ()),
        b"".join((b"IDAT", *stream)),
        b"IEND",
    )
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", isal_zlib.crc32(chunk))
        for chunk in chunks
    )


def _checksum(rows: Sequence[Rows]) -> bytes:
    """Work out the Adler-32 of all the rows from each one's own: a sum, and a sum of sums."""
    total, running = 1, 0
    for each in rows:
        running += (each.checksum >> 16) + each.length * (total - 1)
        total += (each.checksum & 0xFFFF) - 1
    return struct.pack(">HH", running % _ADLER_MODULUS, total % _ADLER_MODULUS)
