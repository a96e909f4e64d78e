"""How large a table and its deployment zones are, for the size of the battle (K37)."""

from typing import NamedTuple

from rules.core.table.terrain import Table

FEWEST_POINTS, MOST_POINTS = 100, 2000


class Size(NamedTuple):
    from_points: int
    width: int
    depth: int
    zone_depth: int


SIZES = Size(0, 48, 36, 8), Size(1000, 60, 40, 10), Size(1500, 72, 48, 12)
SMALLEST = SIZES[0]


def for_points(points: int) -> Size:
    return max(size for size in SIZES if size.from_points <= points)


def of(table: Table) -> Size:
    """Give the size that a table counts as. Its depth decides, since a player's map may be any."""
    return max((size for size in SIZES if size.depth <= table.depth), default=SMALLEST)
