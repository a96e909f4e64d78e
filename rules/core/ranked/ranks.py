"""Models that stand shoulder to shoulder in rows, each row centred on the one in front."""

from collections.abc import Sequence
from functools import lru_cache

from rules.core.table.scene import Base

BaseSize = tuple[float, float]
"""A base size is one model's width and depth."""


def rows(models: int, width: int) -> list[int]:
    """Count the models in each row from the front. Only the last can be short."""
    full, rest = divmod(models, width)
    return [width] * full + ([rest] if rest else [])


def footprint(rows: Sequence[int], base: BaseSize) -> tuple[float, float]:
    """Give the width and depth of the rectangle around the rows."""
    return max(rows) * base[0], len(rows) * base[1]


def bases(rows: Sequence[int], base: BaseSize) -> tuple[Base, ...]:
    """Give each model's place, from the centre of the footprint."""
    return _bases(tuple(rows), base)


@lru_cache(maxsize=512)
def _bases(rows: tuple[int, ...], base: BaseSize) -> tuple[Base, ...]:
    width, depth = base
    return tuple(
        Base((file - (models - 1) / 2) * width, ((len(rows) - 1) / 2 - row) * depth, width, depth)
        for row, models in enumerate(rows)
        for file in range(models)
    )
