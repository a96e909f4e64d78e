"""The things that labels should not cover. A cost of 1 is as bad as a pixel of distance."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from rendering.canvas.pen import Pen, polar
from rendering.canvas.sprites import Pixel
from rendering.canvas.view import View
from rendering.units.footprints import KEPT, in_one_block, is_solid, leading, placed_bases
from rendering.units.groups import members
from rendering.units.pieces import star_place
from rendering.units.trays import DART_LENGTH, dart_place
from rules.core.table.geometry import Block
from rules.core.table.scene import Footing, Piece, Sign
from rules.core.table.terrain import Terrain

Floats = NDArray[np.float64]
Outline = list[Pixel]
"""An outline is measured in cells of the map, and not in pixels."""

# What it costs to lie wholly over each thing.
_LANDMARKS = 36
_BESIDE_A_UNIT = 40
_RULERS = 190
_ARROWS = 250
_GHOSTS = 260
_MODELS = 500
_MARKS = 700
_FRONTS = 1000
_TINY_MODELS = 2000
"""This cost is for a unit so small that a label's corner would hide it."""

NOBODY = -1
_TINY = 24

_CELL = 6
_OCTAGON = [polar(heading, 1) for heading in range(0, 360, 45)]


class Obstacles:
    """A coarse map of costs over the whole picture."""

    def __init__(
        self,
        view: View,
        pieces: Sequence[Piece],
        paths: Sequence[Sequence[Pixel]],
        landmarks: Sequence[Terrain] = (),
    ) -> None:
        self._view = view
        self._totals: NDArray[np.int32] | None = None
        self._map = Image.new("I", [side // _CELL + 1 for side in view.size], _RULERS)
        self._draw = ImageDraw.Draw(self._map)
        self._draw.rectangle(_cells([(view.left, view.top), (view.right, view.bottom)]), 0)
        for terrain in landmarks:
            self._draw.polygon(_cells([view.pixel(at) for at in terrain.outline]), _LANDMARKS)
        units = [_unit_cells(view, piece) for piece in pieces]
        for outline in chain(*(unit.bases for unit in units)):
            self._draw.line([*outline, outline[0]], _BESIDE_A_UNIT, width=5)
        for path in paths:
            self._draw.line(_cells(path), _ARROWS, width=4)
        owners = Image.new("I", self._map.size, NOBODY)
        draw_owner = ImageDraw.Draw(owners)
        for number, unit in enumerate(units):
            for outline in unit.bases:
                self._draw.polygon(outline, unit.cost)
                draw_owner.polygon(outline, number)
        self._owners = np.asarray(owners)
        for outline, cost in chain(*(unit.marks for unit in units)):
            self._draw.polygon(outline, cost)

    def add_mark(self, at: Pixel, rx: float, ry: float) -> None:
        x, y = at
        self._draw.rectangle(_cells([(x - rx, y - ry), (x + rx, y + ry)]), _MARKS)
        self._totals = None

    def add_ghosts(self, blocks: Sequence[Block]) -> None:
        """Add ghosts. They lower no cost, since they hide nothing."""
        if not blocks:
            return
        before, pixel = np.asarray(self._map), 1 / self._view.scale
        for block in blocks:
            self._draw.polygon(_around(self._view, block), _GHOSTS)
        for block in blocks:
            nose = block.resized(block.width, 30 * pixel).advanced(24 * pixel)
            self._draw.polygon(_around(self._view, nose), _MARKS)
        self._map.paste(Image.fromarray(np.maximum(before, np.asarray(self._map))))
        self._totals = None

    def owners(self, places: Floats) -> NDArray[np.int32]:
        """Give the index of the piece that stands at each point, or else NOBODY."""
        found: NDArray[np.int32] = self._owners[self._cells_of(places)]
        return found

    def mean(self, centres: Floats, half: Floats) -> Floats:
        """Give the average cost under a rectangle at each centre."""
        if self._totals is None:
            # A summed-area table, which gives the cost of any rectangle from its corners.
            self._totals = np.zeros(np.add(self._owners.shape, 1), np.int32)
            self._totals[1:, 1:] = np.asarray(self._map).cumsum(1, np.int32).cumsum(0, np.int32)
        totals, (top, left) = self._totals, self._cells_of(centres - half)
        bottom, right = (last + 1 for last in self._cells_of(centres + half))
        cost = totals[bottom, right] - totals[top, right] - totals[bottom, left] + totals[top, left]
        mean: Floats = cost / ((right - left) * (bottom - top))
        return mean

    def _cells_of(self, places: Floats) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """Give the rows and the columns of the cells that hold some places."""
        rows, columns = (
            (places[..., axis] / _CELL).clip(0, self._map.size[axis] - 1).astype(np.intp)
            for axis in (1, 0)
        )
        return rows, columns


class _UnitCells(NamedTuple):
    """The cells that one unit takes."""

    bases: list[Outline]
    cost: int
    marks: list[tuple[Outline, int]]


@lru_cache(maxsize=KEPT)
def _unit_cells(view: View, piece: Piece) -> _UnitCells:
    marks = [mark for unit in members(piece) if unit.faces for mark in _front(view, unit)]
    if piece.commander:
        star = Pen(view.pixel(piece.block.centre)).at(*star_place(piece, view.scale)[0])
        marks.append((_cells(star.place([(-9, -9), (9, -9), (9, 9), (-9, 9)])), _MARKS))
    tiny = piece.block.radius * view.scale < _TINY
    return _UnitCells(_bases(view, piece), _TINY_MODELS if tiny else _MODELS, marks)


def _bases(view: View, piece: Piece) -> list[Outline]:
    """Outline a unit, or each of its bases."""
    if is_solid(piece):
        return [_around(view, piece.block)]
    bases = placed_bases(piece, view.scale, view.pixel(piece.block.centre))
    if piece.footing is Footing.STANDS:
        return [_cells(base.corners) for base in bases]
    return [_cells([(b.x + b.rx * x, b.y + b.rx * y) for x, y in _OCTAGON]) for b in bases]


def _front(view: View, piece: Piece) -> Iterator[tuple[Outline, int]]:
    block, pixel = piece.block, 1 / view.scale
    if not in_one_block(piece):
        lead, (x, y) = leading(piece, view.scale), view.pixel(block.centre)
        pen = Pen((x + lead.x, y + lead.y), lead.turn).at(0, -lead.ry)
        yield _cells(pen.place([(-10, 0), (0, -16), (10, 0)])), _FRONTS
        return
    if Sign.ENGAGED in piece.signs:
        setback, size = dart_place(piece, view.scale)
        # Behind a lone model there is room to spare, or a leader would hide the pointer.
        spare = 4 if len(piece.bases) > 1 else DART_LENGTH
        yield _around(view, block.resized(36 * size * pixel, (setback + spare) * pixel)), _MARKS
    yield _around(view, block.resized(block.width, 20 * pixel).advanced(10 * pixel)), _FRONTS


def _around(view: View, block: Block) -> Outline:
    return _cells([view.pixel(corner) for corner in block.corners])


def _cells(pixels: Sequence[Pixel]) -> Outline:
    return [(x // _CELL, y // _CELL) for x, y in pixels]
