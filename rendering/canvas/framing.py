"""Chooses how much of the table a picture shows."""

from collections.abc import Sequence

from rendering.canvas.view import MARGIN, View, strip_height
from rules.core.table.geometry import Point
from rules.core.table.terrain import Measure, Table

CLOSE_UP_WIDTH = 1120
ZOOMS = {Measure.INCHES: (2, 1.42, 1), Measure.CENTIMETRES: (3.2, 2, 1.42, 1)}
"""There are few zooms, so that sprites are reused. A 60" table shows 21", 30" and 43"."""

_ACROSS = CLOSE_UP_WIDTH - 2 * MARGIN
_LEAST_DOWN, _MOST_DOWN = 840, 1120
_PADDING = 64
"""This many pixels are left around the focus, which is enough for a label."""
_MOST_OF_THE_TABLE = 0.6


def frame(table: Table, focus: Sequence[Point]) -> View:
    """Choose the closest view that holds the focus, or else the whole board."""
    points = [table.nearest_inside(point) for point in focus]
    views = (_close_up(table, points, zoom) for zoom in ZOOMS[table.measure] if points)
    return next(filter(None, views), View.of(table))


def _close_up(table: Table, focus: Sequence[Point], zoom: float) -> View | None:
    bare = View.bare(table, zoom)
    width, depth = bare.table_size
    west, east = _span([point.x * bare.scale for point in focus], width)
    south, north = _span([point.y * bare.scale for point in focus], depth)
    if east - west > _ACROSS or north - south > _MOST_DOWN:
        return None
    if (east - west) * (north - south) > _MOST_OF_THE_TABLE * width * depth:
        return None
    across, down = min(_ACROSS, width), min(max(north - south, _LEAST_DOWN), depth)
    left, top = (CLOSE_UP_WIDTH - across) // 2, strip_height(CLOSE_UP_WIDTH) + MARGIN
    cut = _start(west, east, across, width), _start(south, north, down, depth)
    window = left, top, left + across, top + down
    return View(bare.scale, *window, CLOSE_UP_WIDTH, zoom, cut, table.measure)


def _span(pixels: Sequence[float], length: int) -> tuple[int, int]:
    return max(round(min(pixels)) - _PADDING, 0), min(round(max(pixels)) + _PADDING, length)


def _start(low: int, high: int, shown: int, length: int) -> int:
    """Find where to start so that a span is centred, as nearly as the table's edges allow."""
    return min(max((low + high - shown) // 2, 0), length - shown)
