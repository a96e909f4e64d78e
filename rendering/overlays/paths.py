"""Chooses which arrows are drawn, and how much of each shows between the units at its ends."""

import math
from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import accumulate, pairwise
from statistics import fmean

from rendering.canvas.pen import polar
from rendering.canvas.sprites import Pixel
from rendering.canvas.view import View
from rendering.overlays.arrows import heading_between
from rendering.units.footprints import POINTER, silhouette
from rendering.units.groups import Group, members
from rules.core.table.geometry import TOUCH, Point
from rules.core.table.scene import Arrow, Piece, Stroke

_SHORTEST = 50
"""A head needs some shaft behind it to be read as an arrow."""
_HAIR = 0.01
_MOST_BOLD = 5
"""When an order leads to more arrows than this, they are all drawn fine."""


def laid_out(
    view: View, arrows: Sequence[Arrow], pieces: Sequence[Piece], ghosts: Sequence[Piece]
) -> tuple[list[Arrow], list[list[Pixel]]]:
    """List the arrows that are worth drawing, and the path of each in the picture."""
    groups = [piece for piece in (*pieces, *ghosts) if isinstance(piece, Group)]
    arrows = _one_for_each_group([arrow for arrow in arrows if arrow.path], groups)
    if not ghosts and sum(not arrow.earlier for arrow in arrows) > _MOST_BOLD:
        arrows = [replace(arrow, earlier=True) for arrow in arrows]
    reaches = [(p, p.block.centre, p.block.radius + POINTER / view.scale) for p in pieces]
    drawn, paths = [], []
    for arrow in arrows:
        start, end = arrow.path[0], arrow.path[-1]
        near = tuple(
            piece
            for piece, centre, reach in reaches
            if math.dist(centre, start) <= reach or math.dist(centre, end) <= reach
        )
        # A ghost that has not left its unit would hide the arrow between them.
        at_home = any(
            max(p.block.distance_to(start), p.block.distance_to(end)) < TOUCH for p in near
        )
        if not (at_home and any(_stands_at(ghost, end) for ghost in ghosts)):
            drawn.append(arrow)
            paths.append(_between(view, arrow.path, near))
    return drawn, paths


def _one_for_each_group(arrows: Sequence[Arrow], groups: Sequence[Group]) -> list[Arrow]:
    """Make one arrow where a whole group has moved alike, or has shot at the same target."""
    bundles = defaultdict[Hashable, list[Arrow]](list)
    for arrow in arrows:
        start, end = arrow.path[0], arrow.path[-1]
        key: Hashable = arrow
        for group in (group for group in groups if group.side is arrow.side):
            if arrow.stroke is Stroke.SHOT and group.block.distance_to(start) < 1:
                key = group.id, arrow.stroke, end.rounded(0)
            elif arrow.stroke in (Stroke.MOVE, Stroke.CHARGE) and _stands_at(group, end):
                # Units that came from far apart did not move as one.
                came_from = next(
                    other.path[0]
                    for other in arrows
                    if other.path[0].distance_to(start) < 2 * group.block.radius
                    and _stands_at(group, other.path[-1])
                )
                key = group.id, arrow.stroke, arrow.earlier, came_from
        bundles[key].append(arrow)
    return [_average(bundle) for bundle in bundles.values()]


def _average(arrows: Sequence[Arrow]) -> Arrow:
    """Move the first arrow's ends to the middle of them all."""
    if len(arrows) == 1:
        return arrows[0]
    start, end = (
        Point(*map(fmean, zip(*(arrow.path[at] for arrow in arrows), strict=True)))
        for at in (0, -1)
    )
    return replace(arrows[0], path=(start, *arrows[0].path[1:-1], end))


def _stands_at(piece: Piece, point: Point) -> bool:
    return any(math.dist(unit.block.centre, point) < 1 for unit in members(piece))


@lru_cache(maxsize=1024)
def _between(view: View, path: tuple[Point, ...], pieces: tuple[Piece, ...]) -> list[Pixel]:
    return visible_path([*map(view.pixel, path)], [silhouette(view, piece) for piece in pieces])


def visible_path(path: Sequence[Pixel], units: Sequence[Sequence[Pixel]]) -> list[Pixel]:
    """Cut off the ends of a path that lie over units, but leave enough for a head and a shaft.

    A unit is a convex outline. A path that goes nowhere comes back as a single point.
    """
    marks = list(accumulate(map(math.dist, path, path[1:]), initial=0.0))
    start, end = 0.0, marks[-1]
    if end < 1:
        return [path[0]]
    for unit in (unit for unit in units if _holds(unit, path[0])):
        start = min(_crossings(path, unit), default=marks[-1])
    for unit in (unit for unit in units if _holds(unit, path[-1])):
        if not (crossings := _crossings(path, unit)):
            return _pushing(unit, path[-1], heading_between(_at(path, marks[-1] - 0.5), path[-1]))
        end = max(crossings) - 2
    if end - start >= _SHORTEST:
        turns = (at for at, mark in zip(path, marks, strict=True) if start < mark < end)
        return [_at(path, start), *turns, _at(path, end)]
    tip = _at(path, end := max(end, 1))
    return _stub(tip, heading_between(_at(path, end - 1), tip), _SHORTEST)


def _pushing(unit: Sequence[Pixel], end: Pixel, heading: float) -> list[Pixel]:
    """Put the head of an arrow that never left its unit's ground just outside it."""
    wake = _stub(end, heading, 2 * max(math.dist(end, corner) for corner in unit))
    return _stub(_at(wake, max(_crossings(wake, unit), default=0) - 2), heading, _SHORTEST)


def _holds(unit: Sequence[Pixel], at: Pixel) -> bool:
    """Say whether a point is inside a unit. One on its outline, where a shot may end, is not."""
    corners = [complex(*corner) - complex(*at) for corner in unit]
    edges = pairwise([*corners, corners[0]])
    asides = [(a.conjugate() * b).imag / abs(b - a) for a, b in edges if abs(b - a) > _HAIR]
    return bool(asides) and (min(asides) > _HAIR or max(asides) < -_HAIR)


def _crossings(path: Sequence[Pixel], unit: Sequence[Pixel]) -> list[float]:
    """List how far along a path it crosses a unit's outline. This is quicker than shapely."""
    found, gone = [], 0.0
    for start, end in pairwise(complex(*at) for at in path):
        if length := abs(end - start):
            # Seen from the leg, the real part is how far along it, and the other how far aside.
            corners = [(complex(*at) - start) * length / (end - start) for at in unit]
            for a, b in pairwise([*corners, corners[0]]):
                if (a.imag > 0) != (b.imag > 0):
                    along = a.real + (b.real - a.real) * a.imag / (a.imag - b.imag)
                    found += [gone + along] if 0 <= along <= length else []
        gone += length
    return found


def _at(path: Sequence[Pixel], distance: float) -> Pixel:
    """Find the point that lies at a distance along a path."""
    for (ax, ay), (bx, by) in pairwise(path):
        if distance < (length := math.hypot(bx - ax, by - ay)) and length:
            return ax + (bx - ax) * distance / length, ay + (by - ay) * distance / length
        distance -= length
    return path[-1]


def _stub(tip: Pixel, heading: float, length: float) -> list[Pixel]:
    dx, dy = polar(heading, length)
    return [(tip[0] - dx, tip[1] - dy), (tip[0], tip[1])]
