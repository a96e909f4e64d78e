"""Arrows for what has just happened. Each stroke has its own pattern, so colour only adds."""

import math
from collections.abc import Sequence
from itertools import compress

import numpy as np
import shapely
from PIL import Image
from shapely import LineString, Polygon
from shapely.ops import substring

from rendering.canvas.colours import INK, MAGIC, SIDE_COLOURS, WHITE, Colour
from rendering.canvas.pen import Pen, arc, mirrored, polar, star
from rendering.canvas.sprites import Pixel, Sprite, cached_sprite
from rules.core.table.scene import Arrow, Stroke
from rules.core.table.terrain import Theme

_HEAD = 26
_SHORTEST = 50
"""A head needs some shaft behind it to be read as an arrow."""
_EDGE = 1.5
_AIMED = (Stroke.SHOT, Stroke.SPELL)


def visible_path(path: Sequence[Pixel], units: Sequence[Polygon]) -> list[Pixel]:
    """Cut off the ends of a path that lie over units, but leave enough for a head and a shaft.

    A path that goes nowhere comes back as a single point.
    """
    line = LineString([path[0], *path])
    if line.length < 1:
        return [path[0]]
    start, end = 0.0, line.length
    for unit in compress(units, shapely.contains_xy(units, *path[0])):
        start = min(_crossings(line, unit), default=line.length)
    for unit in compress(units, shapely.contains_xy(units, *path[-1])):
        if not (crossings := _crossings(line, unit)):
            # It never left its own ground, so the head goes just outside, pushing.
            heading = _heading(line.interpolate(line.length - 0.5).coords[0], path[-1])
            wake = LineString(_stub(path[-1], heading, unit.length))
            return _stub(
                wake.interpolate(max(_crossings(wake, unit), default=0) - 2).coords[0],
                heading,
                _SHORTEST,
            )
        end = max(crossings) - 2
    if end - start >= _SHORTEST:
        return [(x, y) for x, y, *_ in substring(line, start, end).coords]
    end = max(end, 1)
    before, tip = (line.interpolate(distance).coords[0] for distance in (end - 1, end))
    return _stub(tip, _heading(before, tip), _SHORTEST)


def _crossings(line: LineString, unit: Polygon) -> list[float]:
    """List how far along a line it crosses a unit's outline."""
    points = shapely.get_coordinates(line.intersection(unit.exterior))
    return [float(line.project(shapely.Point(point))) for point in points]


def _stub(tip: Sequence[float], heading: float, length: float) -> list[Pixel]:
    dx, dy = polar(heading, length)
    return [(tip[0] - dx, tip[1] - dy), (tip[0], tip[1])]


def draw_shaft(canvas: Image.Image, arrow: Arrow, path: Sequence[Pixel], theme: Theme) -> None:
    line = LineString([path[0], *path])
    if line.length <= _HEAD + 1:
        return
    if arrow.stroke is Stroke.SHOT and theme is Theme.SCIENCE_FICTION:
        _draw_tracers(canvas, SIDE_COLOURS[arrow.side].bright, line)
    else:
        _draw_pattern(canvas, arrow.stroke, *_colours(arrow), line)


def draw_head(canvas: Image.Image, arrow: Arrow, path: Sequence[Pixel]) -> None:
    line = LineString([path[0], *path])
    neck = line.interpolate(max(line.length - _HEAD, 0))
    pointing = line.length or arrow.stroke in _AIMED
    heading = round(_heading((neck.x, neck.y), path[-1])) if pointing else None
    _head(arrow.stroke, *_colours(arrow), heading).stamp(canvas, path[-1])


def _colours(arrow: Arrow) -> tuple[Colour, Colour]:
    """Give an arrow's colour, and that of its outline."""
    side_colours = SIDE_COLOURS[arrow.side]
    special = {Stroke.FLIGHT: (WHITE, INK), Stroke.SPELL: (MAGIC, INK)}
    return special.get(arrow.stroke, (side_colours.line, side_colours.rim))


def _draw_pattern(
    canvas: Image.Image, stroke: Stroke, colour: Colour, ink: Colour, line: LineString
) -> None:
    match stroke:
        case Stroke.MOVE:
            _draw_line(canvas, _zigzag(line, 40, [0]), colour, ink, 6.5, tail=6)
        case Stroke.FLIGHT:
            _draw_line(canvas, _zigzag(line, 11, [7, -7]), colour, ink, 4.5)
        case Stroke.SPELL:
            _draw_line(
                canvas, _zigzag(line, 6, [0, 4.2, 6, 4.2, 0, -4.2, -6, -4.2]), colour, ink, 4.5
            )
        case Stroke.CHARGE:
            for x, y, heading in _points_along(line, 20, _HEAD + 8):
                _chevron(colour, ink, round(heading)).stamp(canvas, (x, y))
        case Stroke.SHOT:
            for x, y, heading in _points_along(line, 24, 24):
                _dash(colour, ink, round(heading)).stamp(canvas, (x, y))


def _draw_tracers(canvas: Image.Image, colour: Colour, line: LineString) -> None:
    (x, y, heading), *flight = _points_along(line, 44, 24)
    _flash(colour, round(heading)).stamp(canvas, (x, y))
    for count, (x, y, heading) in enumerate(flight):
        dx, dy = polar(heading + 90, 3.5 if count % 2 else -3.5)
        _tracer(colour, round(heading)).stamp(canvas, (x + dx, y + dy))


@cached_sprite
def _chevron(colour: Colour, ink: Colour, heading: int) -> Sprite:
    pen = Pen(turn=heading, ink=ink)
    pen.polygon(mirrored([(0, -9), (12, 1), (12, 10), (0, 0)]), colour, _EDGE)
    return pen.sprite()


@cached_sprite
def _dash(colour: Colour, ink: Colour, heading: int) -> Sprite:
    pen = Pen(turn=heading, ink=ink)
    pen.line([(0, -5), (0, 5)], colour, 4.5, _EDGE)
    return pen.sprite()


@cached_sprite
def _tracer(colour: Colour, heading: int) -> Sprite:
    pen = Pen(turn=heading)
    pen.polygon(mirrored([(0, -4), (4, -1), (4.6, 4), (0, 36)]), colour, 1.2)
    pen.polygon(mirrored([(0, -1.5), (2, 2.5), (0, 22)]), WHITE)
    return pen.sprite()


@cached_sprite
def _flash(colour: Colour, heading: int) -> Sprite:
    pen = Pen(turn=heading, stretch=1.4)
    pen.polygon(star(6, 11, 4.5), colour, 1.2)
    pen.disc(0, 0, 3.5, WHITE)
    return pen.sprite()


@cached_sprite
def _head(stroke: Stroke, colour: Colour, ink: Colour, heading: int | None) -> Sprite:
    """Draw an arrow's head or, with no heading, a ring for a unit that stayed where it was."""
    pen = Pen(turn=heading or 0, ink=ink)
    if heading is None:
        pen.line(arc(12), colour, 4, _EDGE)
    else:
        _draw_point(pen, stroke, colour)
    return pen.sprite()


def _draw_point(pen: Pen, stroke: Stroke, colour: Colour) -> None:
    match stroke:
        case Stroke.MOVE | Stroke.FLIGHT:
            pen.polygon(mirrored([(0, 0), (13, _HEAD), (0, _HEAD - 5)]), colour, _EDGE)
        case Stroke.CHARGE:
            pen.polygon(mirrored([(0, 0), (21, _HEAD + 4), (0, _HEAD - 7)]), colour, _EDGE)
        case Stroke.SHOT:
            lines = [arc(12), *([polar(h, 6), polar(h, 18)] for h in (45, 135, 225, 315))]
            for ink, width in ((pen.ink, 3.5 + 2 * _EDGE), (colour, 3.5)):
                for points in lines:
                    pen.line(points, ink, width)
        case Stroke.SPELL:
            pen.polygon(star(4, 24, 7), colour, _EDGE)
            pen.polygon(star(4, 12, 3.5), WHITE)


def _draw_line(
    canvas: Image.Image,
    points: Sequence[Pixel],
    colour: Colour,
    ink: Colour,
    width: float,
    tail: float = 0,
) -> None:
    """Draw an outlined line in short lengths, each of which touches few of the pen's patches."""
    pen = Pen()
    for paint, swell in ((ink, _EDGE), (colour, 0)):
        for start in range(0, len(points) - 1, stride := 1 if tail else 4):
            pen.line(points[start : start + stride + 1], paint, width + 2 * swell)
        if tail:
            pen.disc(*points[0], tail + swell, paint)
    pen.stamp(canvas, 96)


def _zigzag(line: LineString, spacing: float, swings: Sequence[float]) -> list[Pixel]:
    """List points that swing from side to side of a line, up to the arrow's head."""
    along = _points_along(line, spacing, _HEAD - 9)
    points = []
    for count, (x, y, heading) in enumerate(along):
        swing = swings[count % len(swings)] if 0 < count < len(along) - 1 else 0
        dx, dy = polar(heading + 90, swing)
        points.append((x + dx, y + dy))
    return points


def _points_along(
    line: LineString, spacing: float, short: float
) -> list[tuple[float, float, float]]:
    """List evenly spaced points and their headings, from a line's start to `short` of its end."""
    length = line.length - short
    if length < 0:
        return []
    distances = np.linspace(0, length, round(length / spacing) + 1)
    here, next_ = (
        shapely.get_coordinates(shapely.line_interpolate_point(line, distances + ahead)).tolist()
        for ahead in (0, 4)
    )
    return [(a[0], a[1], _heading(a, b)) for a, b in zip(here, next_, strict=True)]


def _heading(start: Sequence[float], end: Sequence[float]) -> float:
    return math.degrees(math.atan2(end[0] - start[0], start[1] - end[1]))
