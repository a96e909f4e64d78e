"""Turns shapely's shapes into the lists of points that a pen takes, and into washes."""

import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from rendering.canvas.colours import Wash
from rendering.canvas.pen import Pen
from rendering.canvas.sprites import Pixel, Sprite


def parts(shape: BaseGeometry) -> list[Polygon]:
    return [part for part in shapely.get_parts(shape) if isinstance(part, Polygon) and part.area]


def points(line: BaseGeometry) -> list[Pixel]:
    return [(x, y) for x, y in shapely.get_coordinates(line).tolist()]


def rim(shape: Polygon) -> list[Pixel]:
    return points(shape.exterior)


def rings(shape: BaseGeometry) -> list[list[Pixel]]:
    """List every edge of a shape, including those of its holes."""
    return [points(ring) for part in parts(shape) for ring in (part.exterior, *part.interiors)]


def solids(shape: BaseGeometry) -> list[list[Pixel]]:
    """List outlines that fill a shape. A pen cannot draw holes, so a part is cut through them."""
    found = []
    for part in parts(shape):
        if not part.interiors:
            found.append(rim(part))
            continue
        left, top, right, bottom = part.bounds
        cut = Polygon(part.interiors[0]).representative_point().x
        for start, end in ((left, cut), (cut, right)):
            found += solids(part & shapely.box(start, top, end, bottom))
    return found


def wash(shape: BaseGeometry, colour: Wash) -> Sprite:
    """Draw a translucent colour over a shape that has some area."""
    pen = Pen()
    for outline in solids(shape):
        pen.polygon(outline, colour)
    return pen.sprite(smooth=False)
