"""A regiment's ranks: which models fall, and which stand on each face (K7, K20, K23)."""

from enum import StrEnum

from rules.core.table.geometry import Edge

Rows = tuple[int, ...]
"""Rows count the models in each rank, from the front. None is longer than the one ahead."""
Place = tuple[int, int]
"""A place is a model's rank and file."""

MOST_RANK_BONUS = 3
RANK_FRONTAGE = 4
"""This many models must be in contact for ranks to count."""


class Losses(StrEnum):
    """Where the defender takes casualties from."""

    REAR = "rear"
    SIDES = "sides"
    RANKS = "ranks"


def after_losses(rows: Rows, slain: int, choice: Losses) -> Rows:
    if choice is Losses.REAR:
        return _from_rear(rows, slain)
    if choice is Losses.SIDES:
        return _from_sides(rows, slain)
    ways = ways_to_lose(rows, slain)
    return max(ways, key=lambda way: rank_bonus(way, in_contact=max(way, default=0)))


def ways_to_lose(rows: Rows, slain: int) -> list[Rows]:
    """List the ranks that some losses can leave: all from the rear first, and the sides last."""
    ways = (_from_rear(_from_sides(rows, some), slain - some) for some in range(slain + 1))
    return list(dict.fromkeys(ways))


def written(rows: Rows) -> str:
    return "/".join(map(str, rows))


def rank_bonus(rows: Rows, in_contact: int) -> int:
    if in_contact < RANK_FRONTAGE:
        return 0
    return min(rows[1:].count(rows[0]), MOST_RANK_BONUS)


def face(rows: Rows, edge: Edge) -> list[Place]:
    """List the models on one face, in order along it."""
    ranks = [
        [(rank, (rows[0] - models) // 2 + file) for file in range(models)]
        for rank, models in enumerate(rows)
    ]
    if edge is Edge.FRONT:
        return ranks[0]
    if edge is Edge.REAR:
        return list({file: (rank, file) for row in ranks for rank, file in row}.values())
    return [row[0 if edge is Edge.LEFT else -1] for row in ranks]


def _from_rear(rows: Rows, slain: int) -> Rows:
    left, kept = sum(rows) - slain, []
    for models in rows:
        if left > 0:
            kept.append(min(models, left))
        left -= models
    return tuple(kept)


def _from_sides(rows: Rows, slain: int) -> Rows:
    """Take casualties from an outer file, back first, so no rank outgrows the one ahead of it."""
    kept = list(rows)
    for _ in range(slain):
        kept[kept.count(kept[0]) - 1] -= 1
    return tuple(models for models in kept if models)
