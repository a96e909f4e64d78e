"""Names for a unit's stands, by where each is as the unit faces, such as "front left"."""

from rules.brigades.mechanics.table.footprints import Footprint

_SAME_ROW = 0.9
"""Two stands are in one row if one is less than this far behind the other."""


def of(footprint: Footprint) -> list[str]:
    """Give each stand a different name, in the unit's own order."""
    spots = [footprint.stands[0].locate(stand.centre) for stand in footprint.stands]
    rows: list[list[int]] = []
    for index in sorted(range(len(spots)), key=lambda index: -spots[index][1]):
        if not rows or spots[rows[-1][0]][1] - spots[index][1] > _SAME_ROW:
            rows.append([])
        rows[-1].append(index)
    names = {}
    for row, depth in zip(rows, _places(len(rows), "front", "rear", "middle"), strict=True):
        row.sort(key=lambda index: spots[index][0])
        for index, across in zip(row, _places(len(row), "left", "right", "centre"), strict=True):
            names[index] = f"{depth} {across}".strip() or "only"
    return [names[index] for index in range(len(spots))]


def _places(count: int, first: str, last: str, between: str) -> list[str]:
    if count == 1:
        return [""]
    inner = [between] if count == 3 else [f"{between} {n}" for n in range(1, count - 1)]
    return [first, *inner, last]
