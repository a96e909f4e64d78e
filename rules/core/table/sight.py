"""Lines of sight from a front edge."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import compress

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from rules.core.table.geometry import HAIR, TOUCH, Block, Edge, Point

_FAR = 500.0
_SEAM = 0.005
"""Walls grow by this, so that no line slips between two that touch."""

Points = NDArray[np.float64]
"""The array has a row of x and y for each point."""


@lru_cache(maxsize=256)
def front_zone(viewer: Block, reach: float = _FAR) -> Polygon:
    """Give the strip ahead of the front edge, widened by 45° at each front corner."""
    w, d = viewer.width / 2, viewer.depth / 2
    corners = (-w, d), (-w - reach, d + reach), (w + reach, d + reach), (w, d)
    return Polygon([viewer.point(*corner) for corner in corners])


def in_front(viewer: Block, target: Block) -> bool:
    w, d = viewer.width / 2, viewer.depth / 2
    # How far each corner is inside the zone's three near edges. That settles most cases quickly.
    depths = [(y - d, y - d + w - x, y - d + w + x) for x, y in viewer.locate_corners(target)]
    if max(map(min, depths)) > TOUCH:
        return True
    return min(map(max, *depths)) > 0 and target.covers(front_zone(viewer))


def clear_line(
    viewer: Block, target: Block, walls: Sequence[Polygon], woods: Sequence[Polygon]
) -> tuple[Point, Point] | None:
    """Find a clear line from the front edge to a part of the target in the front zone.

    Walls block a line that touches them. Woods block only a line that goes in and out again.
    """
    if not in_front(viewer, target):
        return None
    seen = target.shape.intersection(front_zone(viewer))
    ends = shapely.get_coordinates(seen)
    between = shapely.linestrings([*viewer.corners[:2], *ends]).convex_hull
    walls, woods = (list(compress(s, shapely.intersects(between, s))) for s in (walls, woods))
    if any(_hides(wall, viewer, ends) for wall in walls):
        return None
    walls = [_grown(wall, _SEAM) for wall in walls]
    centre = Point(*shapely.get_coordinates(seen.centroid)[0].tolist())
    for eye in (viewer.middle(Edge.FRONT), *viewer.corners[:2]):
        if not shapely.intersects(shapely.linestrings([eye, centre]), [*walls, *woods]).any():
            return eye, centre

    # A clear line can be slid and turned until it grazes two corners, so only those need trying.
    outlines = [_grown(shape, _SEAM) for shape in (*walls, *woods)]
    outlines += [_grown(wood, -_SEAM) for wood in woods]
    aims = _grown(seen, -HAIR / 2)
    parts = [shapely.multipoints(viewer.corners[:2]), aims]
    parts += [outline.intersection(area) for outline in outlines for area in (between, aims)]
    corners = np.array(sorted(set(map(tuple, shapely.get_coordinates(parts).round(6).tolist()))))

    lines = _lines_through(corners, viewer, seen)
    for wall in walls:
        lines = lines[~shapely.intersects(lines, wall)]
    for wood in woods:
        wooded = shapely.intersection(lines, wood)
        stretches = shapely.get_num_geometries(wooded) * ~shapely.is_empty(wooded)
        ends_inside = sum(shapely.intersects(shapely.get_point(lines, end), wood) for end in (0, 1))
        lines = lines[stretches <= ends_inside]
    if not len(lines):
        return None
    start, end = shapely.get_coordinates(lines[shapely.length(lines).argmin()]).tolist()
    return Point(*start), Point(*end)


def rays_to(convex: BaseGeometry, starts: Points, ways: Points) -> NDArray[np.object_]:
    """List each ray that meets a convex shape, as a line that ends where it first does."""
    corners = shapely.get_coordinates(shapely.orient_polygons(convex))
    inward = np.diff(corners, axis=0)[:, ::-1] * (-1, 1)
    # How far outside each side a ray starts, and how quickly it closes on that side.
    outside, closing = (corners[:-1] * inward).sum(axis=1) - starts @ inward.T, ways @ inward.T
    with np.errstate(divide="ignore", invalid="ignore"):
        crossings = outside / closing
    enters = crossings.max(axis=1, where=closing > 0, initial=0)
    leaves = crossings.min(axis=1, where=closing < 0, initial=np.inf)
    hit = (enters <= leaves) & ((closing != 0) | (outside <= 0)).all(axis=1)
    ends = starts[hit] + ways[hit] * enters[hit, np.newaxis]
    return np.asarray(shapely.linestrings(np.stack([starts[hit], ends], axis=1)))


@lru_cache(maxsize=1024)
def is_convex(shape: Polygon) -> bool:
    return bool(shape.convex_hull.area - shape.area < HAIR**2)


def _hides(wall: Polygon, viewer: Block, corners: Points) -> bool:
    """Say whether a convex wall cuts every line from corner to corner, and so all between them."""
    lines = np.array([(eye, corner) for eye in viewer.corners[:2] for corner in corners])
    return bool(shapely.intersects(wall, shapely.linestrings(lines)).all()) and is_convex(wall)


@lru_cache(maxsize=1024)
def _grown(shape: BaseGeometry, by: float) -> Polygon:
    return shape.buffer(by, join_style="mitre")


def _lines_through(corners: Points, viewer: Block, seen: BaseGeometry) -> NDArray[np.object_]:
    """List each line from the front edge to the target that passes through two of the corners."""
    origin = np.array(viewer.middle(Edge.FRONT))
    axes = np.array([viewer.point(1, 0), viewer.point(0, 1)]) - viewer.centre
    local = (corners - origin) @ axes.T
    first, second = (local[index] for index in np.triu_indices(len(local), 1))
    run, rise = (second - first).T
    sloped = np.abs(rise) > HAIR
    slope = run[sloped] / rise[sloped]
    eye = first[sloped, 0] - slope * first[sloped, 1]
    on_edge = np.abs(eye) <= viewer.width / 2 + HAIR
    eye, slope = eye[on_edge], slope[on_edge]

    starts = origin + np.outer(eye, axes[0])
    return rays_to(seen, starts, np.outer(slope, axes[0]) + axes[1])
