"""Deployment zones."""

import math
from collections.abc import Sequence
from itertools import pairwise

from PIL import Image, ImageDraw
from shapely import Polygon, box

from rendering.colours import LIVERIES, lit
from rendering.lettering import Face, lettering
from rendering.pen import Pen
from rendering.sprites import Pixel, Sprite
from rendering.view import View
from rules.core.scene import Zone

_DASH = 28


def tint_zone(canvas: Image.Image, view: View, zone: Zone) -> None:
    corners = [view.pixel(corner) for corner in zone.block.corners]
    ImageDraw.Draw(canvas, "RGBA").polygon(corners, (*LIVERIES[zone.side].bright, 48))


def outline_zone(canvas: Image.Image, view: View, zone: Zone) -> None:
    corners = [view.pixel(corner) for corner in zone.block.corners]
    livery = LIVERIES[zone.side]
    pen = Pen(ink=livery.rim)
    for (ax, ay), (bx, by) in pairwise([*corners, corners[0]]):
        if not view.holds(((ax + bx) / 2, (ay + by) / 2), inset=1):
            continue
        dashes = math.ceil(math.hypot(bx - ax, by - ay) / _DASH)
        for dash in range(dashes):
            shares = (dash + 0.25) / dashes, (dash + 0.75) / dashes
            ends = [(ax + (bx - ax) * share, ay + (by - ay) * share) for share in shares]
            pen.line(ends, livery.line, 4, edge=1)
    pen.stamp(canvas)


def caption(view: View, zone: Zone, taken: Sequence[Polygon]) -> tuple[Sprite, Pixel]:
    """A zone's label, and a place for it near the edge that faces the enemy, clear of units."""
    sprite = lettering(zone.label, Face.BOLD, 36, lit(LIVERIES[zone.side].bright, 0.4), "mm", 2)
    xs, ys = zip(*map(view.pixel, zone.block.corners), strict=True)
    rx, ry = sprite.image.width / 2 + 14, 28
    line = max(ys) if max(ys) + min(ys) < view.top + view.bottom else min(ys)
    inward = ry if line == min(ys) else -ry
    across = (min(xs) + rx, max(xs) - rx, (min(xs) + max(xs)) / 2)
    rows = range(1, int((max(ys) - min(ys)) / ry))
    places = [(x, line + inward * row) for row in (*rows, -1) for x in across]

    def crowding(at: Pixel) -> int:
        # A row above and below is left for the units' own labels.
        room = box(at[0] - rx, at[1] - 2 * ry, at[0] + rx, at[1] + 2 * ry)
        return sum(room.intersects(shape) for shape in taken)

    return sprite, min(places, key=crowding)
