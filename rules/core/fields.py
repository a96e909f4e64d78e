"""Stretches of ground to shade on the board. They illustrate; `sight` decides."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from rules.core.geometry import Block, Point
from rules.core.scene import Area, Shade
from rules.core.sight import front_zone
from rules.core.terrain import Table

_EYES = (-0.5, -0.25, 0, 0.25, 0.5)
"""Where along the front edge the view is sampled."""
_FAR = 400
_SPECK = 0.2
"""An area smaller than this is not worth drawing."""


def field_of_view(
    viewer: Block, walls: Sequence[Polygon], woods: Sequence[Polygon]
) -> BaseGeometry:
    zone = front_zone(viewer, _FAR / 4)
    walls, woods = ([s for s in shapes if zone.intersects(s)] for shapes in (walls, woods))
    views = []
    for share in _EYES:
        eye = viewer.point(share * viewer.width, viewer.depth / 2)
        shadows = [_shadow(eye, wall) for wall in walls]
        shadows += [_shadow(eye, w) - w for w in woods if not shapely.intersects_xy(w, *eye)]
        views.append(zone - shapely.union_all(shadows))
    return shapely.union_all(views)


def areas(shade: Shade, ground: BaseGeometry, table: Table) -> Iterator[Area]:
    on_table = ground & shapely.box(0, 0, table.width, table.depth)
    for part in shapely.get_parts(on_table.simplify(0.02)):
        if isinstance(part, Polygon) and part.area > _SPECK:
            outline, *holes = (
                tuple(Point(*xy) for xy in ring.coords[:-1])
                for ring in (part.exterior, *part.interiors)
            )
            yield Area(shade, outline, tuple(holes))


def _shadow(eye: Point, shape: Polygon) -> BaseGeometry:
    """A shape, and all that lies behind it."""
    corners = [Point(*xy) for xy in shape.exterior.coords]
    casts = []
    for a, b in pairwise(corners):
        far = [eye.step(eye.bearing_to(point), _FAR) for point in (a, a.midway_to(b), b)]
        casts.append(shapely.multipoints([a, b, *far]).convex_hull)
    return shapely.union_all([shape, *(cast for cast in casts if cast.area)])
