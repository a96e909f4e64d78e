"""Terrain as round bases meet it, and sight between them.

It is plain arithmetic: placing one unit asks hundreds of these questions, each too small to be
worth a call into shapely.
"""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise, product

import numpy as np
import shapely
from numpy.typing import NDArray
from propcache import cached_property
from shapely.geometry.base import BaseGeometry

from rules.core.loose.cluster import Cluster
from rules.core.table import shading
from rules.core.table.boxes import box_of, box_of_line, in_box
from rules.core.table.geometry import HAIR, Point, to_segment
from rules.core.table.terrain import Ground, Table

Places = NDArray[np.complex128]
"""An array holds many points, each as x + iy."""


class Patch:
    """The ground under one piece of terrain."""

    def __init__(self, corners: tuple[Point, ...]) -> None:
        self.corners = corners
        self.edges = tuple(pairwise((*corners, corners[0])))
        self.left, self.bottom, self.right, self.top = self.box = box_of(corners)
        self.centre = Point((self.left + self.right) / 2, (self.bottom + self.top) / 2)

    def holds(self, point: Point) -> bool:
        """Say whether a point is inside it or on its edge."""
        return self._near(point, point, HAIR) and (self._encloses(point) or self._is_on_edge(point))

    def holds_base(self, spot: Point, radius: float) -> bool:
        """Say whether the whole of a base is inside."""
        return self.holds(spot) and self._to_edge(spot) >= radius - HAIR

    def under(self, spot: Point, radius: float) -> bool:
        """Say whether any of a base is inside. Touching does not count."""
        return self._near(spot, spot, radius) and (
            self._encloses(spot) or self._to_edge(spot) < radius - HAIR
        )

    def stops(self, start: Point, end: Point, radius: float) -> bool:
        """Say whether a base that starts clear of it would meet it on a straight move."""
        return self._near(start, end, radius) and (
            self.under(end, radius)
            or any(to_segment(corner, start, end) < radius - HAIR for corner in self.corners)
            or self.hides(start, end)
        )

    def hides(self, start: Point, end: Point) -> bool:
        """Say whether a line passes through it. A line along an edge does not."""
        for enters, leaves in self.stretches(start, end):
            if not self._is_on_edge(_along(start, end, (enters + leaves) / 2)):
                return True
        return False

    def cuts(self, starts: Places, ends: Places) -> NDArray[np.bool_]:
        """Mark the lines that it surely `hides`, because they cross an edge just inside its own."""

        def side(start: Places, end: Places, point: Places) -> NDArray[np.float64]:
            return ((end - start).conj() * (point - start)).imag

        a, b = self._inner_edges
        crossing = side(starts, ends, a) * side(starts, ends, b) < 0
        return np.asarray((crossing & (side(a, b, starts) * side(a, b, ends) < 0)).any(axis=0))

    @cached_property
    def _inner_edges(self) -> tuple[Places, Places]:
        inner = shapely.Polygon(self.corners).buffer(-3 * HAIR, join_style="mitre")
        rings = (shapely.get_coordinates(part) for part in shapely.get_parts(inner))
        edges = [(complex(*a), complex(*b)) for ring in rings for a, b in pairwise(ring.tolist())]
        ends = np.array(edges, dtype=complex).reshape(-1, 2)
        return ends[:, :1], ends[:, 1:]

    def stretches(self, start: Point, end: Point) -> list[tuple[float, float]]:
        """List the parts of a line that are inside, as shares of its length."""
        (x, y), (ax, ay) = start, self.corners[-1]
        dx, dy, ax, ay, cuts = end.x - x, end.y - y, ax - x, ay - y, []
        a_side = dx * ay - dy * ax
        for bx, by in self.corners:
            bx, by = bx - x, by - y
            b_side = dx * by - dy * bx
            if (a_side > 0) != (b_side > 0):
                cuts.append((ax * by - ay * bx) / (b_side - a_side))
            ax, ay, a_side = bx, by, b_side
        if not cuts:
            return []
        cuts.sort()  # An endless line goes in at one cut, and out at the next.
        parts = zip(cuts[::2], cuts[1::2], strict=True)
        return [(max(a, 0), min(b, 1)) for a, b in parts if a < 1 and b > 0]

    def _near(self, a: Point, b: Point, margin: float) -> bool:
        return not (
            (a.x < self.left - margin > b.x)
            or (a.x > self.right + margin < b.x)
            or (a.y < self.bottom - margin > b.y)
            or (a.y > self.top + margin < b.y)
        )

    def _encloses(self, point: Point) -> bool:
        x, y = point
        inside = False
        for (ax, ay), (bx, by) in self.edges:
            if (ay > y) != (by > y) and x < ax + (y - ay) * (bx - ax) / (by - ay):
                inside = not inside
        return inside

    def _is_on_edge(self, point: Point) -> bool:
        x, y = point
        for (ax, ay), (bx, by) in self.edges:
            # Nearly every point is well off the endless line along an edge, which is quick to see.
            off = (bx - ax) * (y - ay) - (by - ay) * (x - ax)
            if abs(off) <= HAIR * math.hypot(bx - ax, by - ay):
                return self._to_edge(point) <= HAIR
        return False

    def _to_edge(self, point: Point) -> float:
        return min([to_segment(point, a, b) for a, b in self.edges])


patch = lru_cache(maxsize=512)(Patch)


@lru_cache(maxsize=256)
def patches(table: Table, *kinds: Ground) -> tuple[Patch, ...]:
    return tuple(patch(piece.outline) for piece in table.pieces(*kinds))


def length_inside(start: Point, end: Point, ground: Iterable[Patch]) -> float:
    """Measure how much of a line lies in any of some pieces, which may overlap."""
    inside = reached = 0.0
    near = in_box(((piece, piece.box) for piece in ground), box_of_line(start, end, 0))
    for enters, leaves in sorted(part for piece in near for part in piece.stretches(start, end)):
        inside += max(leaves - max(enters, reached), 0)
        reached = max(reached, leaves)
    return inside * math.dist(start, end)


def clear(start: Point, end: Point, walls: Iterable[Patch]) -> bool:
    west, south, east, north = box_of_line(start, end, 0)
    for wall in walls:
        near = wall.left <= east and west <= wall.right and wall.bottom <= north
        if near and south <= wall.top and wall.hides(start, end):
            return False
    return True


def sees(viewer: Cluster, target: Cluster, walls: Sequence[Patch]) -> bool:
    """Say whether any base of one unit sees any base of another, looking all round."""
    if clear(viewer.spots[0], target.spots[0], walls):
        return True
    starts, ends = _sight_lines(viewer, target)
    for wall in walls:  # Large units have over 1,000 lines, too many to test one by one.
        uncut = ~wall.cuts(starts, ends)
        starts, ends = starts[uncut], ends[uncut]
    lines = zip(starts.tolist(), ends.tolist(), strict=True)
    return any(clear(Point(a.real, a.imag), Point(b.real, b.imag), walls) for a, b in lines)


def _sight_lines(viewer: Cluster, target: Cluster) -> tuple[Places, Places]:
    """Give the ends of the lines from each base's centre and sides to each target base's."""
    eyes, marks = (np.array([complex(*at) for at in unit.spots]) for unit in (viewer, target))
    eyes, marks = eyes[:, None, None, None], marks[None, :, None, None]
    across, sides = 1j * np.exp(1j * np.angle(marks - eyes)), np.array([0, 1, -1])
    starts, ends = np.broadcast_arrays(
        eyes + across * viewer.radius * sides[:, None], marks + across * target.radius * sides
    )
    return starts.ravel(), ends.ravel()


def field_of_view(
    viewer: Cluster, walls: Sequence[Patch], facing: float | None = None
) -> BaseGeometry:
    """Give the ground that a unit sees, for shading: all round, or the half that it faces."""
    screens = shading.Screens([shapely.Polygon(wall.corners) for wall in walls])
    eyes = {
        pick(viewer.spots, key=lambda spot: spot[axis])
        for pick, axis in product((min, max), (0, 1))
    }
    views = {eye: screens.view_from(eye) for eye in sorted(eyes)}
    if facing is not None:
        views = {eye: view & shading.ahead_of(eye, facing) for eye, view in views.items()}
    return shapely.union_all([*views.values()])


def _along(start: Point, end: Point, share: float) -> Point:
    return Point(start.x + (end.x - start.x) * share, start.y + (end.y - start.y) * share)
