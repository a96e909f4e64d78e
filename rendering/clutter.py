"""What labels should keep off. A cost of 1 is as bad as a pixel further from the unit."""

from collections.abc import Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from rendering.footprints import in_one_block, leading, plinths
from rendering.pen import Pen, polar
from rendering.pieces import star_place
from rendering.sprites import Pixel
from rendering.trays import DART_LENGTH, dart_place
from rendering.view import View
from rules.core.geometry import Block
from rules.core.scene import Footing, Piece, Sign
from rules.core.terrain import Terrain

Floats = NDArray[np.float64]

# What it costs to lie wholly over each thing.
_LANDMARKS = 36
_BESIDE_A_UNIT = 40
_ARROWS = 160
_RULERS = 190
_GHOSTS = 260
_MODELS = 500
_MARKS = 700
_FRONTS = 1000
_TINY_MODELS = 2000
"""For a unit so small that a label's corner would hide it."""

NOBODY = -1
_TINY = 24

_CELL = 6
_OCTAGON = [polar(heading, 1) for heading in range(0, 360, 45)]


class Clutter:
    """A coarse map of costs over the whole picture."""

    def __init__(
        self,
        view: View,
        pieces: Sequence[Piece],
        paths: Sequence[Sequence[Pixel]],
        landmarks: Sequence[Terrain] = (),
    ) -> None:
        self._view = view
        self._totals: Floats | None = None
        self._map = Image.new("I", [side // _CELL + 1 for side in view.size], _RULERS)
        self._draw = ImageDraw.Draw(self._map)
        self._draw.rectangle(_cells([(view.left, view.top), (view.right, view.bottom)]), 0)
        for terrain in landmarks:
            self._draw.polygon(_cells([view.pixel(at) for at in terrain.outline]), _LANDMARKS)
        shapes = [self._shapes(piece) for piece in pieces]
        for outline in chain(*shapes):
            self._draw.line([*outline, outline[0]], _BESIDE_A_UNIT, width=5)
        for path in paths:
            self._draw.line(_cells(path), _ARROWS, width=4)
        owners = Image.new("I", self._map.size, NOBODY)
        draw_owner = ImageDraw.Draw(owners)
        for number, (piece, outlines) in enumerate(zip(pieces, shapes, strict=True)):
            tiny = piece.block.radius * view.scale < _TINY
            for outline in outlines:
                self._draw.polygon(outline, _TINY_MODELS if tiny else _MODELS)
                draw_owner.polygon(outline, number)
        self._owners = np.asarray(owners)
        for piece in pieces:
            self._add_front(piece)
            if piece.commander:
                (x, y), (dx, dy) = view.pixel(piece.block.centre), star_place(piece, view.scale)[0]
                self.add_mark((x + dx, y + dy), 9, 9)

    def _shapes(self, piece: Piece) -> list[list[Pixel]]:
        """The cells around a unit, or around each of its bases."""
        view = self._view
        if in_one_block(piece):
            return [_cells([view.pixel(corner) for corner in piece.block.corners])]
        bases = plinths(piece, view.scale, view.pixel(piece.block.centre))
        if piece.footing is Footing.STANDS:
            return [_cells(base.corners) for base in bases]
        return [_cells([(b.x + b.rx * x, b.y + b.rx * y) for x, y in _OCTAGON]) for b in bases]

    def _add_front(self, piece: Piece) -> None:
        view, pixel, engaged = self._view, 1 / self._view.scale, Sign.ENGAGED in piece.signs
        if not piece.faces:
            return
        if not in_one_block(piece):
            lead, (x, y) = leading(piece, view.scale), view.pixel(piece.block.centre)
            pen = Pen((x + lead.x, y + lead.y), lead.turn).at(0, -lead.ry)
            self._draw.polygon(_cells(pen.place([(-10, 0), (0, -16), (10, 0)])), _FRONTS)
            return
        block = piece.block
        if engaged:
            setback, size = dart_place(piece, view.scale)
            # Behind a lone model there is room to spare, or a leader would hide the pointer.
            spare = 4 if len(piece.bases) > 1 else DART_LENGTH
            self._add_block(block.resized(36 * size * pixel, (setback + spare) * pixel), _MARKS)
        self._add_block(block.resized(block.width, 20 * pixel).advanced(10 * pixel), _FRONTS)

    def add_mark(self, at: Pixel, rx: float, ry: float) -> None:
        x, y = at
        self._draw.rectangle(_cells([(x - rx, y - ry), (x + rx, y + ry)]), _MARKS)
        self._totals = None

    def add_ghosts(self, blocks: Sequence[Block]) -> None:
        """They lower no cost, since they hide nothing."""
        if not blocks:
            return
        before, pixel = np.asarray(self._map), 1 / self._view.scale
        for block in blocks:
            self._add_block(block, _GHOSTS)
        for block in blocks:
            self._add_block(block.resized(block.width, 30 * pixel).advanced(24 * pixel), _MARKS)
        self._map.paste(Image.fromarray(np.maximum(before, np.asarray(self._map))))
        self._totals = None

    def owners(self, places: Floats) -> NDArray[np.int32]:
        """Which piece stands at each point, by its place in the list, or else NOBODY."""
        cells = (places / _CELL).astype(int).clip(0, np.array(self._map.size) - 1)
        found: NDArray[np.int32] = self._owners[cells[..., 1], cells[..., 0]]
        return found

    def mean(self, centres: Floats, half: Floats) -> Floats:
        """The average cost under a rectangle at each centre."""
        if self._totals is None:
            # A summed-area table, which gives the cost of any rectangle from its corners.
            sums = np.asarray(self._map, float).cumsum(0).cumsum(1)
            self._totals = np.pad(sums, ((1, 0), (1, 0)))
        totals, last = self._totals, np.array(self._map.size) - 1
        near, far = (((centres + way * half) / _CELL).astype(int).clip(0, last) for way in (-1, 1))
        left, top, right, bottom = near[..., 0], near[..., 1], far[..., 0] + 1, far[..., 1] + 1
        cost = totals[bottom, right] - totals[top, right] - totals[bottom, left] + totals[top, left]
        mean: Floats = cost / ((right - left) * (bottom - top))
        return mean

    def _add_block(self, block: Block, cost: int) -> None:
        self._draw.polygon(_cells([self._view.pixel(corner) for corner in block.corners]), cost)


def _cells(pixels: Sequence[Pixel]) -> list[Pixel]:
    return [(x // _CELL, y // _CELL) for x, y in pixels]
