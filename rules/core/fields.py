"""Stretches of ground to shade on the board. They illustrate; `sight` decides."""

from collections.abc import Iterator, Sequence

import numpy as np
import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from rules.core.geometry import HAIR, Block, Point
from rules.core.scene import Area, Shade
from rules.core.sight import front_zone, is_convex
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
        shadows = [shadow(eye, wall) for wall in walls]
        shadows += [shadow(eye, w) - w for w in woods if not shapely.intersects_xy(w, *eye)]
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


def shadow(eye: Point, shape: Polygon) -> BaseGeometry:
    """A shape, and all that lies behind it."""
    corners = shapely.get_coordinates(shape.exterior)
    starts, ends = corners[:-1], corners[1:]
    rays = np.stack([starts, (starts + ends) / 2, ends], axis=1) - eye
    far = eye + _FAR * rays / np.maximum(np.linalg.norm(rays, axis=2, keepdims=True), HAIR)
    casts = np.concatenate([starts[:, None], ends[:, None], far], axis=1)
    if is_convex(shape):
        return shapely.LineString(casts.reshape(-1, 2)).convex_hull
    hulls = np.asarray(shapely.convex_hull(shapely.linestrings(casts)))
    return shapely.union_all([shape, *hulls[shapely.area(hulls) > 0]])
