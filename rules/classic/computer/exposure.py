"""Sight and cover for many places at once. One line, between two centres, stands for all."""

from collections.abc import Sequence

import numpy as np
import shapely
from numpy.typing import NDArray

from rules.classic import ground
from rules.classic.computer.places import Flags, Places, Points
from rules.classic.mechanics.sight import SEEN_THROUGH_WOODS
from rules.classic.unit import Unit
from rules.core.table.terrain import Ground, Table

_HALF_A_UNIT = 1.5
"""A unit's centre is about this far from its edge."""


class Exposure:
    def __init__(self, table: Table) -> None:
        self._woods, self._hills, self._buildings = (
            [piece.shape for piece in table.pieces(kind)]
            for kind in (Ground.FOREST, Ground.HILL, Ground.BUILDING)
        )
        self._fences = [
            (piece.shape, piece.shape.buffer(ground.SHELTER + _HALF_A_UNIT, 2), piece.kind)
            for piece in table.pieces(*ground.OBSTACLES)
        ]
        # Each screen hides what lies beyond it, unless an end of the line is in its second shape.
        self._screens = [
            *((hill, hill.buffer(_HALF_A_UNIT, 2)) for hill in self._hills),
            *((w.buffer(-SEEN_THROUGH_WOODS / 2, 2), w) for w in self._woods),
            *((building, shapely.Polygon()) for building in self._buildings),
        ]
        self._tree = shapely.STRtree([screen for screen, _ in self._screens])
        shapely.prepare([*(near for _, near in self._screens), *(f[1] for f in self._fences)])

    def in_woods(self, points: Points) -> Flags:
        return _within(self._woods, points)

    def on_a_hill(self, points: Points) -> Flags:
        return _within(self._hills, points)

    def in_a_building(self, points: Points) -> Flags:
        return _within(self._buildings, points)

    def is_astride(self, places: Places) -> Flags:
        astride, outline = np.zeros(len(places), dtype=bool), places.outline
        for fence, _, _ in self._fences:
            reach = np.abs(places.half)
            left, bottom, right, top = fence.bounds
            x, y = places.centre.real, places.centre.imag
            near = (
                (x > left - reach) & (x < right + reach) & (y > bottom - reach) & (y < top + reach)
            )
            corners = outline[near][:, [0, 1, 3, 2]]
            blocks = shapely.polygons(np.stack([corners.real, corners.imag], axis=2))
            astride[near] |= shapely.intersects(fence, blocks)
        return astride

    def is_clear(self, starts: Points, ends: Points, units: Sequence[Unit] = ()) -> Flags:
        """Say whether each line is clear of terrain, and of some units."""
        lines, clear = _lines(starts, ends), np.ones(len(starts), dtype=bool)
        crossing, screens = self._tree.query(lines, "intersects")
        for screen in np.unique(screens).tolist():
            cut, on_it = crossing[screens == screen], [self._screens[screen][1]]
            clear[cut[~(_within(on_it, starts[cut]) | _within(on_it, ends[cut]))]] = False
        if units:
            crowd = shapely.STRtree([unit.block.shrunk(1).shape for unit in units])
            cut = np.unique(crowd.query(lines, "intersects")[0])
            clear[cut[~(self.on_a_hill(starts[cut]) | self.on_a_hill(ends[cut]))]] = False
        return clear

    def cover(self, shooters: Points, targets: Points) -> NDArray[np.int64]:
        """Give each target's cover, as an index into `stand_ins.COVERS`."""
        cover = self.in_woods(targets).astype(np.int64)
        for fence, beside_it, kind in self._fences:
            if len(near := np.flatnonzero(_within([beside_it], targets))):
                behind = near[shapely.intersects(fence, _lines(shooters[near], targets[near]))]
                cover[behind] = np.maximum(cover[behind], 2 if kind is Ground.WALL else 1)
        return cover


def _within(shapes: Sequence[shapely.Polygon], points: Points) -> Flags:
    found = np.zeros(points.shape, dtype=bool)
    for shape in shapes:
        found |= shapely.contains_xy(shape, points.real, points.imag)
    return found


def _lines(starts: Points, ends: Points) -> NDArray[np.object_]:
    pairs = np.stack([starts, ends], axis=1)
    return np.asarray(shapely.linestrings(np.stack([pairs.real, pairs.imag], axis=2)))
