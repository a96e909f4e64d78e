"""Deployment zones."""

import math
from collections.abc import Sequence
from itertools import pairwise

from shapely import Polygon, box, intersects

from rendering.canvas.colours import SIDE_COLOURS, lit
from rendering.canvas.drawing import Drawing
from rendering.canvas.lettering import Face, lettering
from rendering.canvas.outlines import wash
from rendering.canvas.pen import Pen
from rendering.canvas.sprites import Pixel, Sprite, cached_sprite
from rendering.canvas.view import View
from rules.core.sides import Side
from rules.core.table.scene import Zone

_DASH = 28


def draw_zone(drawing: Drawing, view: View, zone: Zone) -> None:
    if not view.shows(zone.block):
        return
    drawing.stamp(wash(view.footprint(zone.block) & view.window, SIDE_COLOURS[zone.side].zone))
    corners = [view.pixel(corner) for corner in zone.block.corners]
    for (ax, ay), (bx, by) in pairwise([*corners, corners[0]]):
        dashes = math.ceil(math.hypot(bx - ax, by - ay) / _DASH)
        dash = _dash(zone.side, round(math.degrees(math.atan2(by - ay, bx - ax))))
        for share in ((count + 0.5) / dashes for count in range(dashes)):
            if view.holds(at := (ax + (bx - ax) * share, ay + (by - ay) * share), inset=2):
                drawing.stamp(dash, at)


@cached_sprite
def _dash(side: Side, turn: int) -> Sprite:
    pen = Pen(turn=turn, ink=SIDE_COLOURS[side].rim)
    pen.line([(-_DASH / 4, 0), (_DASH / 4, 0)], SIDE_COLOURS[side].line, 4, edge=1)
    return pen.sprite()


def caption(
    view: View, zone: Zone, taken: Sequence[Polygon], far: bool = False
) -> tuple[Sprite, Pixel] | None:
    """Draw a zone's label, and place it near the edge that faces the enemy, clear of units.

    `far` is for a zone in the top half of the table. Return None if too little of the zone is in
    view.
    """
    sprite = lettering(zone.label, Face.BOLD, 36, lit(SIDE_COLOURS[zone.side].bright, 0.4), "mm", 2)
    rx, ry = sprite.image.width / 2 + 14, 28
    if not view.shows(zone.block):
        return None
    left, top, right, bottom = (view.footprint(zone.block) & view.window).bounds
    line = bottom if far else top
    inward = ry if line == top else -ry
    across = (left + rx, right - rx, (left + right) / 2)
    rows = range(1, int((bottom - top) / ry))
    places = [(x, line + inward * row) for row in (*rows, -1) for x in across]
    places = [
        (x, y) for x, y in places if view.window.covers(box(x - rx + 1, y - 20, x + rx - 1, y + 20))
    ]

    def crowding(at: Pixel) -> int:
        # A row above and below is left for the units' own labels.
        room = box(at[0] - rx, at[1] - 2 * ry, at[0] + rx, at[1] + 2 * ry)
        return int(intersects(room, taken).sum()) if taken else 0

    return (sprite, min(places, key=crowding)) if places else None
