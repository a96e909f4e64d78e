"""Stretches of ground to shade on the board. They only illustrate, and `sight` decides."""

import math
from collections.abc import Iterator, Sequence

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from rules.core.table.geometry import HAIR, Block, Point
from rules.core.table.scene import Area, Shade
from rules.core.table.sight import front_zone
from rules.core.table.terrain import Table

_EYES = (-0.5, -0.25, 0, 0.25, 0.5)
"""The view is sampled at these shares of the front edge, measured from its middle."""
_FAR = 400
_SPECK = 0.2
"""An area smaller than this is not worth drawing."""
_ALL_ROUND = np.linspace(-math.pi, math.pi, 120, endpoint=False)
_GRAZE = 1e-5
"""A ray passes a corner at this angle, in radians."""

Points = NDArray[np.complex128]


class Screens:
    """The things that cut a view short. A wall stops a line going in, and a wood one coming out."""

    def __init__(self, walls: Sequence[BaseGeometry], woods: Sequence[BaseGeometry] = ()) -> None:
        self._walls = shapely.get_parts(walls)
        self._woods = shapely.get_parts(woods)
        # Each edge stops only the lines that cross it from its left.
        self._of_walls = _edges(shapely.orient_polygons(self._walls, exterior_cw=True))
        self._of_woods = [_edges([wood]) for wood in shapely.orient_polygons(self._woods)]

    def view_from(self, eye: Point) -> BaseGeometry:
        """Give the ground that an eye can see in every direction. An eye in a wood sees out."""
        if shapely.intersects_xy(self._walls, *eye).any():
            return Polygon()
        outside = ~shapely.intersects_xy(self._woods, *eye)
        woods = [edges for edges, seen in zip(self._of_woods, outside, strict=True) if seen]
        starts, ends = np.hstack([self._of_walls, *woods]) - complex(*eye)
        facing = _cross(starts, ends) > 0
        rim = _rim(starts[facing], ends[facing]) + complex(*eye)
        return Polygon(shapely.linearrings(rim.real, rim.imag))


def field_of_view(
    viewer: Block, walls: Sequence[Polygon], woods: Sequence[Polygon]
) -> BaseGeometry:
    zone = front_zone(viewer, _FAR / 4)
    screens = Screens(*([s for s in shapes if zone.intersects(s)] for shapes in (walls, woods)))
    eyes = (viewer.point(share * viewer.width, viewer.depth / 2) for share in _EYES)
    return shapely.union_all([screens.view_from(eye) & zone for eye in eyes])


def ahead_of(eye: Point, facing: float) -> Polygon:
    """Give the half of the ground that lies in a direction from a point."""
    return Block(eye, facing, 2 * _FAR, 0).strip_ahead(_FAR).shape


def areas(shade: Shade, ground: BaseGeometry, table: Table) -> Iterator[Area]:
    on_table = ground & shapely.box(0, 0, table.width, table.depth)
    for part in shapely.get_parts(on_table.simplify(0.02)):
        if isinstance(part, Polygon) and part.area > _SPECK:
            outline, *holes = (
                tuple(Point(*xy) for xy in ring.coords[:-1])
                for ring in (part.exterior, *part.interiors)
            )
            yield Area(shade, outline, tuple(holes))


def _edges(polygons: Sequence[BaseGeometry] | NDArray[np.object_]) -> Points:
    """Give the starts and the ends of the edges, with each point as the complex x + iy."""
    corners, rings = shapely.get_coordinates(shapely.get_rings(polygons), return_index=True)
    points = (corners @ (1, 1j)).astype(np.complex128)
    return np.stack([points[:-1], points[1:]])[:, rings[:-1] == rings[1:]]


def _rim(starts: Points, ends: Points) -> Points:
    """Find where rays from the origin stop, on edges that all run anticlockwise about it."""
    corners = np.angle([starts, ends]).ravel()
    angles = np.hstack([_ALL_ROUND, corners - _GRAZE, corners + _GRAZE]) % math.tau
    rays = np.exp(1j * np.array(sorted(set(angles.round(7).tolist()))))
    past_start, short_of_end = _cross(starts, rays[:, None]), _cross(rays[:, None], ends)
    distances = np.full(past_start.shape, float(_FAR))
    meets = (past_start >= 0) & (short_of_end >= 0)
    np.divide(_cross(starts, ends), past_start + short_of_end, out=distances, where=meets)
    rim: Points = rays * distances.min(axis=1, initial=_FAR).clip(HAIR)
    # Most rays end in line with both their neighbours, and would only slow every later step.
    before, after = np.roll(rim, 1) - rim, np.roll(rim, -1) - rim
    return rim[abs(_cross(before, after)) > 1e-9 * abs(before) * abs(after)]


def _cross(a: Points, b: Points) -> NDArray[np.float64]:
    """Give the cross product, which is positive if the turn from `a` to `b` is anticlockwise."""
    product: NDArray[np.float64] = a.real * b.imag - a.imag * b.real
    return product
