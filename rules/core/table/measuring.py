"""Distances and pivots between blocks and points, in words, for `/measure`."""

import shapely

from rules.core.table.geometry import Block, Point, turn_between
from rules.core.text.words import inches, number


def between(start: Block | Point, end: Block | Point) -> list[str]:
    first, second = (e.shape if isinstance(e, Block) else shapely.Point(e) for e in (start, end))
    here, there = _centre(start), _centre(end)
    apart, bearing = here.distance_to(there), here.bearing_to(there)
    return [
        f"{inches(first.distance(second))} between the nearest points.",
        f"{inches(apart)} centre to centre, bearing {bearing:.0f}°.",
    ]


def pivot_to(block: Block, end: Block | Point) -> tuple[str, float]:
    """Give the pivot that would face something, in words and in degrees to the right."""
    turn = turn_between(block.facing, block.centre.bearing_to(_centre(end)))
    return f"{'left' if turn < 0 else 'right'} {number(abs(turn), 0)}°", turn


def _centre(thing: Block | Point) -> Point:
    return thing.centre if isinstance(thing, Block) else thing
