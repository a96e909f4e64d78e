"""Chooses how much of the table a picture shows."""

from collections.abc import Sequence

from rendering.canvas.view import MARGIN, WIDTH, View, strip_height
from rules.core.table.geometry import Point
from rules.core.table.scene import Scene
from rules.core.table.terrain import Measure, Table

CLOSE_UP_WIDTH = 1120
# There are few zooms, so that sprites and the painted ground are reused.
ZOOMS = {Measure.INCHES: (2, 1.25, 1), Measure.CENTIMETRES: (3.2, 2, 1.25, 1)}
CROP_ZOOMS = 2, 1.55, 1.25, 1

_LEAST_DOWN, _MOST_DOWN = 700, 1120
_PADDING = 64
"""This many pixels are left around the focus, which is enough for a label."""
_MOST_OF_THE_TABLE = 0.6

_CROP_DOWNS = 860, 1000, 1120
_CROP_PADDING = 30
_CROP_STEP = 40
"""A crop moves by this many pixels or not at all, so that it keeps still from board to board."""


def view_of(scene: Scene) -> View:
    """Choose a close-up of the scene's focus if one holds it, or else a view of all there is."""
    view = frame(scene.table, scene.focus)
    # Shading shows the ground that units could reach or see, and not only where they stand.
    if view.width < WIDTH or not scene.cropped or scene.areas:
        return view
    blocks = (piece.block for piece in (*scene.pieces, *(ghost.piece for ghost in scene.ghosts)))
    points = [
        *(corner for block in blocks for corner in block.corners),
        *(point for arrow in scene.arrows for point in arrow.path),
        *(each.at.step(way, each.radius) for each in scene.markers for way in (0, 90, 180, 270)),
        *(unit.at for unit in scene.fallen),
        *scene.chests,
        *scene.focus,
    ]
    return crop(scene.table, points)


def frame(table: Table, focus: Sequence[Point]) -> View:
    """Choose the closest view that holds the focus, or else the whole board."""
    views = (_close_up(table, focus, zoom) for zoom in ZOOMS[table.measure] if focus)
    return next(filter(None, views), View.of(table))


def crop(table: Table, points: Sequence[Point]) -> View:
    """Choose the closest view of full width that holds some points, or else the whole board."""
    corners = [Point(*map(end, zip(*points, strict=True))) for end in (min, max) if points]
    views = (_cropped(table, corners, zoom) for zoom in CROP_ZOOMS if corners)
    return next(filter(None, views), View.of(table))


def _close_up(table: Table, focus: Sequence[Point], zoom: float) -> View | None:
    bare = View.bare(table, zoom)
    (west, east), (south, north) = spans = _spans(bare, focus, _PADDING)
    width, depth = bare.table_size
    if east - west > CLOSE_UP_WIDTH - 2 * MARGIN or north - south > _MOST_DOWN:
        return None
    if (east - west) * (north - south) > _MOST_OF_THE_TABLE * width * depth:
        return None
    return _around(table, bare, spans, CLOSE_UP_WIDTH, max(north - south, _LEAST_DOWN), 1)


def _cropped(table: Table, points: Sequence[Point], zoom: float) -> View | None:
    bare = View.bare(table, zoom)
    (west, east), (south, north) = spans = _spans(bare, points, _CROP_PADDING)
    # Labels need room above and below, and the picture's height should seldom change.
    needed = min(north - south + _CROP_STEP, bare.bottom)
    down = next((down for down in _CROP_DOWNS if down >= needed), None)
    if east - west > WIDTH - 2 * MARGIN or not down:
        return None
    return _around(table, bare, spans, WIDTH, down, _CROP_STEP)


def _spans(bare: View, points: Sequence[Point], padding: int) -> list[tuple[int, int]]:
    """Give the pixels that some points take up, across the table and then up it."""
    spans = []
    for axis, length in zip(zip(*points, strict=True), bare.table_size, strict=True):
        low, high = (min(max(round(end(axis) * bare.scale), 0), length) for end in (min, max))
        spans.append((max(low - padding, 0), min(high + padding, length)))
    return spans


def _around(
    table: Table, bare: View, spans: Sequence[tuple[int, int]], width: int, down: int, step: int
) -> View:
    """Make a view with the spans in its middle, as nearly as the table's edges allow."""
    across, down = min(width - 2 * MARGIN, bare.right), min(down, bare.bottom)
    starts = []
    for (low, high), shown, length in zip(spans, (across, down), bare.table_size, strict=True):
        centred = round((low + high - shown) / 2 / step) * step
        starts.append(min(max(centred, high - shown, 0), low, length - shown))
    left, top = (width - across) // 2, strip_height(width) + MARGIN
    window = left, top, left + across, top + down
    return View(bare.scale, *window, width, bare.zoom, (starts[0], starts[1]), table.measure)
