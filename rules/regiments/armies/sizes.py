"""The sizes of an army, and how the limits of a standard size carry over to an agreed one (G16)."""

from collections.abc import Mapping

MOST_UNITS = {500: 6, 650: 7, 1000: 9, 1500: 12}
"""An army of each standard size has at most this many units."""
AGREED = range(300, 3001)
SMALLEST, LARGEST = min(MOST_UNITS), max(MOST_UNITS)


def standard(points: int) -> int:
    """Give the largest standard size that is not above a size, or else the smallest."""
    return max((size for size in MOST_UNITS if size <= points), default=SMALLEST)


def most_units(points: int) -> int:
    return _most(MOST_UNITS, points)


def section_limits(limits: Mapping[int, tuple[int, int]], points: int) -> tuple[int, int]:
    """Give the fewest and most units of a section. A very small army could not pay for many."""
    fewest = limits[standard(points)][0]
    most = _most({size: most for size, (_, most) in limits.items()}, points)
    return min(fewest, 1) if points < SMALLEST else fewest, most


def _most(by_size: Mapping[int, int], points: int) -> int:
    if points > LARGEST:
        return by_size[LARGEST] * points // LARGEST
    above = min(size for size in MOST_UNITS if size >= points)
    return max(by_size[standard(points)], by_size[above])
