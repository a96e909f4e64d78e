"""Many blocks at once, as arrays, so that hundreds of places can be weighed in one sum.

A point is the complex number x + iy. Seen from a block, it is right + i·ahead.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rules.core.table.geometry import Block, Edge, Point
from rules.core.table.terrain import Table

Numbers = NDArray[np.float64]
Points = NDArray[np.complex128]
Flags = NDArray[np.bool_]

ARCS = (Edge.FRONT, Edge.LEFT, Edge.REAR)
"""An arc is an index into these. The two flanks count as one."""
FRONT, FLANK, REAR = range(3)


@dataclass(frozen=True)
class Places:
    centre: Points
    turn: Points
    """Multiplying by this turns a direction on the table into one that is seen from the block."""
    half: Points
    """This is half the width, plus i times half the depth."""

    @classmethod
    def of(cls, blocks: Sequence[Block]) -> "Places":
        rows = [(*block.centre, block.facing, block.width, block.depth) for block in blocks]
        x, y, facing, width, depth = np.array(rows).reshape(-1, 5).T
        return cls(x + 1j * y, np.exp(1j * np.radians(facing)), (width + 1j * depth) / 2)

    @classmethod
    def joined(cls, parts: Sequence["Places"]) -> "Places":
        return cls(
            *map(np.concatenate, zip(*((p.centre, p.turn, p.half) for p in parts), strict=True))
        )

    def __len__(self) -> int:
        return len(self.centre)

    def advanced(self, distance: float) -> "Places":
        return Places(self.centre + 1j * distance * self.turn.conj(), self.turn, self.half)

    def pivoted(self, degrees: float) -> "Places":
        return Places(self.centre, self.turn * np.exp(1j * np.radians(degrees)), self.half)

    def facing(self, point: Point) -> "Places":
        way = 1j * (complex(*point) - self.centre).conj()
        return Places(self.centre, np.exp(1j * np.angle(way)), self.half)

    @property
    def outline(self) -> Points:
        """Give a row for each block: its front corners, its rear corners, and its centre."""
        half = self.half
        own = np.stack([half, -half.conj(), half.conj(), -half, 0 * half], axis=1)
        return np.asarray(self.centre[:, None] + own * self.turn.conj()[:, None])

    def inside(self, table: Table) -> Flags:
        x, y = self.outline.real, self.outline.imag
        return np.asarray(((x >= 0) & (x <= table.width) & (y >= 0) & (y <= table.depth)).all(1))

    def view_of(self, points: Points) -> "View":
        """See each row of some points from each block."""
        seen = (points - self.centre[:, None, None]) * self.turn[:, None, None]
        half = self.half[:, None, None]
        return View(np.abs(seen.real) - half.real, np.abs(seen.imag) - half.imag, seen.imag > 0)


@dataclass(frozen=True)
class View:
    """Where the points of some things lie from some blocks. The last point is a thing's centre."""

    across: Numbers
    along: Numbers
    ahead: Flags

    @property
    def distance(self) -> Numbers:
        squares = np.maximum(self.across, 0) ** 2 + np.maximum(self.along, 0) ** 2
        return np.asarray(np.sqrt(squares.min(axis=2)))

    @property
    def in_front(self) -> Flags:
        return np.asarray((self.ahead & (self.along >= np.maximum(self.across, 0))).any(axis=2))

    @property
    def arc(self) -> NDArray[np.int64]:
        is_flank = self.along[..., -1] < self.across[..., -1]
        return np.where(is_flank, FLANK, np.where(self.ahead[..., -1], FRONT, REAR))


class Bearings:
    """How places stand to other units. Each array has a row for a place and a column for a unit."""

    def __init__(self, places: Places, others: Places) -> None:
        ours, theirs = places.view_of(others.outline), others.view_of(places.outline)
        self.gap: Numbers = np.minimum(ours.distance, theirs.distance.T)
        self.faces, self.is_faced = ours.in_front, theirs.in_front.T
        self.own_arc, self.their_arc = ours.arc, theirs.arc.T


def looked_up(codes: NDArray[np.int64], where: Flags, value: Callable[[int], Any]) -> Numbers:
    """Give the value of each place's code, or 0 outside `where`. Each code is valued just once."""
    found = np.zeros(len(codes))
    for code in np.flatnonzero(np.bincount(codes[where])).tolist():
        found = np.where(where & (codes == code), value(code), found)
    return found
