"""The slopes of a hill. They follow from its outline, so every map has them."""

from bisect import bisect
from functools import lru_cache

import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from rules.core.table.terrain import Ground, Table, Terrain

_CLIMB = 0.8
"""The crest begins at this share of the way from the foot to the middle."""
_SPACING, _MOST = 4, 3
"""Contours are about this far apart, and a hill has at most this many."""
_DEPTHS = [half / 2 for half in range(1, 400)]


def contours(table: Table, hill: Terrain) -> tuple[BaseGeometry, ...]:
    """List the ground within each contour above a hill's foot. The last is the crest.

    A higher hill that covers most of a contour takes its place.
    """
    higher = (each.shape for each in table.pieces(Ground.HILL) if each.level > hill.level)
    return _contours(hill.shape, tuple(higher))


@lru_cache(maxsize=256)
def _contours(foot: Polygon, higher: tuple[Polygon, ...]) -> tuple[BaseGeometry, ...]:
    # The depth goes by whole steps, so that a mirrored hill has the very same one.
    depth = bisect(_DEPTHS, False, key=lambda inset: foot.buffer(0.01 - inset).is_empty) / 2
    count = min(max(round(_CLIMB * depth / _SPACING), 1), _MOST)
    insets = (foot.buffer(-_CLIMB * depth * step / count, 2) for step in range(1, count + 1))
    above = shapely.union_all(higher)
    return tuple(each for each in insets if (each - above).area > each.area / 2)
