"""Rough geometry for hundreds of places at once. The real rules check whatever is chosen.

A point is a complex number, x + yi, so that dividing by a direction turns it into a unit's own
frame: how far ahead in the real part, and how far to the left in the imaginary.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import shapely
from numpy.typing import ArrayLike, NDArray
from shapely import Polygon

from rules.core.table.geometry import Block, Edge

Points = NDArray[np.complex128]
Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]
Indices = NDArray[np.int_]

EDGES = tuple(Edge)
_FRONT, _RIGHT, _REAR, _LEFT = map(EDGES.index, (Edge.FRONT, Edge.RIGHT, Edge.REAR, Edge.LEFT))
_OUTLINE_STEP = 0.7
_BETWEEN = 0.5
"""A disc that is level with either end of a line is not in its way."""


def direction(degrees: ArrayLike) -> Points:
    return np.asarray(1j * np.exp(-1j * np.radians(degrees)))


def degrees_between(one: Points, other: Points) -> Floats:
    return np.asarray(np.abs(np.angle(other / one, deg=True)))


@dataclass(frozen=True)
class Blocks:
    """Many footprints. Their arrays broadcast, so a column against a row gives every pair."""

    centre: Points
    forward: Points
    width: Floats
    depth: Floats

    @staticmethod
    def of(blocks: Sequence[Block]) -> "Blocks":
        return Blocks(
            np.array([complex(*block.centre) for block in blocks]),
            direction([block.facing for block in blocks]),
            np.array([block.width for block in blocks]),
            np.array([block.depth for block in blocks]),
        )

    @property
    def front(self) -> Points:
        return np.asarray(self.centre + self.forward * self.depth / 2)

    def extent(self, along: Points) -> Floats:
        """Say how far the furthest corner lies from the centre, measured along a direction."""
        local = along * self.forward.conj()
        return np.asarray(np.abs(local.real) * self.depth + np.abs(local.imag) * self.width) / 2

    def locate(self, points: Points) -> Points:
        return (points - self.centre) * self.forward.conj()

    def gap_to(self, points: Points) -> Floats:
        local = self.locate(points)
        ahead, aside = np.abs(local.real) - self.depth / 2, np.abs(local.imag) - self.width / 2
        return np.asarray(np.hypot(np.maximum(ahead, 0), np.maximum(aside, 0)))

    def gap(self, other: "Blocks") -> Floats:
        """Measure between footprints along the line of their centres. The true gap is no less."""
        line = other.centre - self.centre + 1e-9
        along = line / np.abs(line)
        return np.asarray(np.abs(line) - self.extent(along) - other.extent(along))


@dataclass(frozen=True)
class Approach:
    """How chargers stand to their targets (G19, G21, G22)."""

    distance: Floats
    edge: Indices
    """This is an index into `EDGES`."""
    in_arc: Floats
    """The target reaches this far into the charger's front arc, or is outside it if negative."""
    turn: Floats
    """The charger would pivot this many degrees to face its target."""
    behind: Floats
    """The charger stands this far into its target's rear arc, or outside it if negative."""

    @staticmethod
    def of(charger: Blocks, target: Blocks) -> "Approach":
        local = target.locate(charger.centre)
        past_the_end = np.abs(local.real) - target.depth / 2
        past_the_side = np.abs(local.imag) - target.width / 2
        endwise = past_the_end >= past_the_side
        ends = np.sign(local.real) * target.depth / 2
        sides = 1j * np.sign(local.imag) * target.width / 2
        middle = target.centre + target.forward * np.where(endwise, ends, sides)
        seen = charger.locate(target.centre)
        inward = charger.forward * np.where(seen.imag > 0, 1 - 1j, 1 + 1j)
        ahead = seen.real - charger.depth / 2
        aside = np.abs(seen.imag) - charger.width / 2
        return Approach(
            np.abs(middle - charger.front),
            np.where(
                endwise,
                np.where(local.real >= 0, _FRONT, _REAR),
                np.where(local.imag > 0, _LEFT, _RIGHT),
            ),
            np.minimum(
                ahead + target.extent(charger.forward), ahead - aside + target.extent(inward)
            ),
            np.abs(np.angle(seen, deg=True)),
            np.minimum(-local.real, past_the_end - past_the_side),
        )

    @property
    def frontal(self) -> Flags:
        return np.asarray(self.edge == _FRONT)


@dataclass(frozen=True)
class Discs:
    """Obstacles, each as a circle of its own area."""

    centre: Points
    radius: Floats

    @staticmethod
    def of(shapes: Sequence[Polygon]) -> "Discs":
        discs = [_disc(shape) for shape in shapes]
        centres = np.array([centre for centre, _ in discs], dtype=complex)
        return Discs(centres, np.array([radius for _, radius in discs]))

    def depth(self, starts: Points, ends: Points) -> Floats:
        """Say how far inside a disc each line passes, of those that hold neither of its ends."""
        between, aside = self._beside(starts, ends)
        crossed = (between > 0) & (between**2 > self.radius**2 - aside**2)
        return np.asarray(((self.radius - aside) * crossed).max(-1, initial=0))

    def detour(self, starts: Points, ends: Points, width: float) -> Floats:
        """Estimate how much further a unit must go to pass the worst disc, out and back."""
        between, aside = self._beside(starts, ends)
        sidestep = (self.radius + width / 2 - aside) * (between > _BETWEEN)
        return np.asarray(2 * sidestep.max(-1, initial=0))

    def _beside(self, starts: Points, ends: Points) -> tuple[Floats, Floats]:
        """Measure each disc along each line from its nearer end, and then aside from the line."""
        line = (ends - starts)[..., None]
        length = np.abs(line) + 1e-9
        local = (self.centre - starts[..., None]) * (line.conj() / length)
        return np.minimum(local.real, length - local.real), np.abs(local.imag)


@lru_cache(maxsize=512)
def _disc(shape: Polygon) -> tuple[complex, float]:
    return complex(*shape.centroid.coords[0]), math.sqrt(shape.area / math.pi)


@lru_cache(maxsize=512)
def outline(shape: Polygon) -> Points:
    """Give points round a shape that are too close together for a unit to pass between."""
    return np.asarray(shapely.get_coordinates(shapely.segmentize(shape, _OUTLINE_STEP)) @ (1, 1j))
