"""Turns drawings into PNGs. Most of a board is as it was, so only what differs is painted again."""

from collections.abc import Iterator, Mapping, Sequence
from io import BytesIO
from itertools import compress, zip_longest
from typing import NamedTuple

import numpy as np
from PIL import Image

from rendering.canvas import png
from rendering.canvas.aside import ASIDE
from rendering.canvas.drawing import Part
from rendering.canvas.palettes import indexed
from rendering.canvas.pen import Bounds

MAX_BYTES = 300_000
_BAND = 64
"""A picture is kept in bands of this many rows, each of which is compressed by itself."""


class _Band(NamedTuple):
    pixels: Image.Image
    packed: png.Rows


class _Picture(NamedTuple):
    parts: Sequence[Part]
    palette: Image.Image | None
    bands: Mapping[int, _Band]
    """Each band is found by its top row."""


class Painter:
    """Paints on one ground. What it painted last changes no result, and any thread may ask."""

    def __init__(self, ground: Image.Image) -> None:
        self.ground = ground
        self._last = _Picture((), None, {})

    def png(self, parts: Sequence[Part], palette: Image.Image) -> bytes:
        """Paint some parts over the ground, and shrink a PNG that would be over `MAX_BYTES`."""
        file = whole = self._write(parts, palette)
        width, height = self.ground.size
        while len(file) > MAX_BYTES:
            width, height = width * 11 // 12, height * 11 // 12
            picture = Image.open(BytesIO(whole)).convert("RGB")
            smaller = picture.resize((width, height), Image.Resampling.BOX)
            file = Painter(smaller)._write((), palette)
        return file

    def _write(self, parts: Sequence[Part], palette: Image.Image) -> bytes:
        last, size = self._last, self.ground.size
        stale = _differences(last.parts, parts) if palette is last.palette else [(0, 0, *size)]
        areas = list(_by_band(stale, *size))
        canvas = self._paint(parts, areas)

        def mended(some: Sequence[Bounds]) -> dict[int, _Band]:
            return {
                area[1]: _mended(last.bands.get(area[1]), indexed(canvas.crop(area), palette), area)
                for area in some
            }

        # Neither Pillow nor ISA-L holds the GIL, so each half of the work has a core of its own.
        half = ASIDE.submit(mended, areas[1::2])
        bands = {**last.bands, **mended(areas[::2]), **half.result()}
        self._last = _Picture(parts, palette, bands)
        return png.file_of(size, palette, [bands[top].packed for top in sorted(bands)])

    def _paint(self, parts: Sequence[Part], areas: Sequence[Bounds]) -> Image.Image:
        """Make a picture that is right in some areas, whatever it is elsewhere."""
        canvas = Image.new("RGB", self.ground.size)
        for area in areas:
            canvas.paste(self.ground.crop(area), area)
        for part in compress(parts, _meet([part.bounds for part in parts], areas)):
            part.paint(canvas)
        return canvas


def _differences(old: Sequence[Part], new: Sequence[Part]) -> list[Bounds]:
    """Give the bounds of the parts that have come or gone, or have changed places in the pile."""
    shared = set(old).intersection(new)
    differing = [part for part in (*old, *new) if part not in shared]
    for pair in zip_longest(*(filter(shared.__contains__, parts) for parts in (old, new))):
        if pair[0] != pair[1]:
            differing += filter(None, pair)
    return [part.bounds for part in differing]


def _by_band(boxes: Sequence[Bounds], width: int, height: int) -> Iterator[Bounds]:
    """Give the stretch of each band that holds all that it has of some boxes."""
    for top in range(0, height, _BAND):
        bottom = min(top + _BAND, height)
        if here := [box for box in boxes if box[1] < bottom and top < box[3]]:
            left, right = min(box[0] for box in here), max(box[2] for box in here)
            if left < width and right > 0:
                yield max(left, 0), top, min(right, width), bottom


def _meet(boxes: Sequence[Bounds], areas: Sequence[Bounds]) -> list[bool]:
    """Say of each box whether it overlaps any of the areas."""
    these, those = np.reshape(boxes, (-1, 1, 4)), np.reshape(areas, (-1, 4))
    overlaps = (these[..., :2] < those[:, 2:]) & (those[:, :2] < these[..., 2:])
    return list(np.any(overlaps.all(axis=2), axis=1))


def _mended(band: _Band | None, patch: Image.Image, area: Bounds) -> _Band:
    pixels = band.pixels.copy() if band else patch
    if band:
        pixels.paste(patch, (area[0], 0))
    return _Band(pixels, png.rows_of(pixels))
