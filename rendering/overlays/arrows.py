"""Arrows for what has just happened. Each stroke has its own pattern, so colour only adds."""

import math
from collections.abc import Sequence
from itertools import pairwise

from rendering.canvas.colours import INK, MAGIC, SIDE_COLOURS, WHITE, Colour
from rendering.canvas.drawing import Drawing
from rendering.canvas.pen import Pen, arc, mirrored, polar, star
from rendering.canvas.sprites import Pixel, Sprite, cached_sprite
from rules.core.table.scene import Arrow, Stroke
from rules.core.table.terrain import Theme

HEAD = 26
_EDGE = 1.5
_EARLIER = 0.62
"""An arrow from before the latest order is drawn at this size."""
_AIMED = (Stroke.SHOT, Stroke.SPELL)


def draw_shaft(drawing: Drawing, arrow: Arrow, path: Sequence[Pixel], theme: Theme) -> None:
    if sum(map(math.dist, path, path[1:])) <= HEAD + 1:
        return
    size = _EARLIER if arrow.earlier else 1
    if arrow.stroke is Stroke.SHOT and theme is Theme.SCIENCE_FICTION:
        _draw_tracers(drawing, SIDE_COLOURS[arrow.side].bright, path, size)
    else:
        _draw_pattern(drawing, arrow.stroke, *_colours(arrow), path, size)


def draw_head(drawing: Drawing, arrow: Arrow, path: Sequence[Pixel]) -> None:
    *_, (x, y, _) = _points_along(path, math.inf, HEAD) or [(*path[0], 0)]
    pointing = len(path) > 1 or arrow.stroke in _AIMED
    heading = _coarse(heading_between((x, y), path[-1])) if pointing else None
    size = _EARLIER if arrow.earlier else 1
    drawing.stamp(head_sprite(arrow.stroke, *_colours(arrow), heading, size), path[-1])


def _colours(arrow: Arrow) -> tuple[Colour, Colour]:
    """Give an arrow's colour, and that of its outline."""
    side_colours = SIDE_COLOURS[arrow.side]
    special = {Stroke.FLIGHT: (WHITE, INK), Stroke.SPELL: (MAGIC, INK)}
    return special.get(arrow.stroke, (side_colours.line, side_colours.rim))


def _draw_pattern(
    drawing: Drawing,
    stroke: Stroke,
    colour: Colour,
    ink: Colour,
    path: Sequence[Pixel],
    size: float,
) -> None:
    match stroke:
        case Stroke.MOVE:
            *_, (x, y, _) = _points_along(path, math.inf, size * (HEAD - 9))
            turns = [at for at in path[1:-1] if math.dist(at, path[-1]) > HEAD]
            drawing.line([path[0], *turns, (x, y)], colour, round(9 * size - 2.4), ink)
            drawing.stamp(_tail(colour, ink, size), path[0])
        case Stroke.FLIGHT:
            drawing.line(_zigzag(path, 11, [7, -7], size), colour, round(4.5 * size), ink)
        case Stroke.SPELL:
            waves = _zigzag(path, 6, [0, 4.2, 6, 4.2, 0, -4.2, -6, -4.2], size)
            drawing.line(waves, colour, round(4.5 * size), ink)
        case Stroke.CHARGE:
            for x, y, heading in _points_along(path, 20, (HEAD + 8) * size):
                drawing.stamp(_chevron(colour, ink, _coarse(heading), size), (x, y))
        case Stroke.SHOT:
            for x, y, heading in _points_along(path, 24, 24 * size):
                drawing.stamp(_dash(colour, ink, _coarse(heading), size), (x, y))


def _draw_tracers(drawing: Drawing, colour: Colour, path: Sequence[Pixel], size: float) -> None:
    (x, y, heading), *flight = _points_along(path, 44, 24)
    drawing.stamp(_flash(colour, _coarse(heading), size), (x, y))
    for count, (x, y, heading) in enumerate(flight):
        dx, dy = polar(heading + 90, 3.5 if count % 2 else -3.5)
        drawing.stamp(_tracer(colour, _coarse(heading), size), (x + dx, y + dy))


def _coarse(heading: float) -> int:
    """Round a heading by too little to see, so that fewer sprites serve."""
    return 3 * round(heading / 3)


@cached_sprite
def _tail(colour: Colour, ink: Colour, size: float) -> Sprite:
    pen = Pen(scale=size, ink=ink)
    pen.disc(0, 0, 6.5, colour, _EDGE)
    return pen.sprite()


@cached_sprite
def _chevron(colour: Colour, ink: Colour, heading: int, size: float) -> Sprite:
    pen = Pen(turn=heading, scale=size, ink=ink)
    pen.polygon(mirrored([(0, -9), (12, 1), (12, 10), (0, 0)]), colour, _EDGE * size)
    return pen.sprite()


@cached_sprite
def _dash(colour: Colour, ink: Colour, heading: int, size: float) -> Sprite:
    pen = Pen(turn=heading, ink=ink)
    pen.line([(0, -5), (0, 5)], colour, 4.5 * size, _EDGE * size)
    return pen.sprite()


@cached_sprite
def _tracer(colour: Colour, heading: int, size: float) -> Sprite:
    pen = Pen(turn=heading, scale=size)
    pen.polygon(mirrored([(0, -4), (4, -1), (4.6, 4), (0, 36)]), colour, 1.2)
    pen.polygon(mirrored([(0, -1.5), (2, 2.5), (0, 22)]), WHITE)
    return pen.sprite()


@cached_sprite
def _flash(colour: Colour, heading: int, size: float) -> Sprite:
    pen = Pen(turn=heading, scale=size, stretch=1.4)
    pen.polygon(star(6, 11, 4.5), colour, 1.2)
    pen.disc(0, 0, 3.5, WHITE)
    return pen.sprite()


@cached_sprite
def head_sprite(
    stroke: Stroke, colour: Colour, ink: Colour, heading: int | None, size: float = 1
) -> Sprite:
    """Draw an arrow's head or, with no heading, a ring for a unit that stayed where it was."""
    pen = Pen(turn=heading or 0, scale=size, ink=ink)
    if heading is None:
        pen.line(arc(12), colour, 4, _EDGE)
    else:
        _draw_point(pen, stroke, colour)
    return pen.sprite()


def _draw_point(pen: Pen, stroke: Stroke, colour: Colour) -> None:
    match stroke:
        case Stroke.MOVE | Stroke.FLIGHT:
            pen.polygon(mirrored([(0, 0), (13, HEAD), (0, HEAD - 5)]), colour, _EDGE)
        case Stroke.CHARGE:
            pen.polygon(mirrored([(0, 0), (21, HEAD + 4), (0, HEAD - 7)]), colour, _EDGE)
        case Stroke.SHOT:
            lines = [arc(12), *([polar(h, 6), polar(h, 18)] for h in (45, 135, 225, 315))]
            for ink, width in ((pen.ink, 3.5 + 2 * _EDGE), (colour, 3.5)):
                for points in lines:
                    pen.line(points, ink, width)
        case Stroke.SPELL:
            pen.polygon(star(4, 24, 7), colour, _EDGE)
            pen.polygon(star(4, 12, 3.5), WHITE)


def _zigzag(
    path: Sequence[Pixel], spacing: float, swings: Sequence[float], size: float
) -> list[Pixel]:
    """List points that swing from side to side of a path, up to the arrow's head."""
    along = _points_along(path, spacing, size * (HEAD - 9))
    points = []
    for count, (x, y, heading) in enumerate(along):
        swing = swings[count % len(swings)] if 0 < count < len(along) - 1 else 0
        dx, dy = polar(heading + 90, size * swing)
        points.append((x + dx, y + dy))
    return points


def _points_along(
    path: Sequence[Pixel], spacing: float, short: float
) -> list[tuple[float, float, float]]:
    """List evenly spaced points and their headings, from a path's start to `short` of its end."""
    legs = [(a, b, length) for a, b in pairwise(path) if (length := math.dist(a, b))]
    total = sum(length for *_, length in legs) - short
    if total < 0:
        return []
    steps = max(round(total / spacing), 1)
    found, gone = list[tuple[float, float, float]](), 0.0
    for (ax, ay), (bx, by), length in legs:
        heading = heading_between((ax, ay), (bx, by))
        while len(found) <= steps and (share := (total * len(found) / steps - gone) / length) <= 1:
            found.append((ax + (bx - ax) * share, ay + (by - ay) * share, heading))
        gone += length
    return found


def heading_between(start: Sequence[float], end: Sequence[float]) -> float:
    return math.degrees(math.atan2(end[0] - start[0], start[1] - end[1]))
