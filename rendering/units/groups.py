"""Small units that stand together, as a brigade does. They share a label, an arrow and a ghost."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import compress

from rules.core.table.geometry import Block, turn_between
from rules.core.table.scene import Footing, Piece

_TOUCHING = 0.3
_MOST_ASKEW = 25
_LARGEST = 4
"""A label for any more units would be too large to read as a plan of them."""


@dataclass(frozen=True, slots=True)
class Group(Piece):
    """Several units, taken as one piece that has all their bases."""

    members: tuple[Piece, ...] = ()


def members(piece: Piece) -> tuple[Piece, ...]:
    return piece.members if isinstance(piece, Group) else (piece,)


def grouped(pieces: Sequence[Piece]) -> list[Piece]:
    """Put a group in the place of any units of stands that touch and face the same way."""
    small = [piece.footing is Footing.STANDS and piece.faces for piece in pieces]
    left = list(compress(pieces, small))
    found = [piece for piece, is_small in zip(pieces, small, strict=True) if not is_small]
    reach = 2 * max((piece.block.radius for piece in left), default=0) + _TOUCHING
    while left:
        group = [left.pop(0)]
        for member in group:
            touching = [
                at
                for at, other in enumerate(left)
                if other.side is member.side
                and math.dist(member.block.centre, other.block.centre) <= reach
                and _together(member, other)
            ]
            group += [left.pop(at) for at in reversed(touching[: _LARGEST - len(group)])]
        found.append(_merged(tuple(group)) if len(group) > 1 else group[0])
    return found


def _together(one: Piece, other: Piece) -> bool:
    return (
        one.block.within(_TOUCHING, other.block)
        and abs(turn_between(one.block.facing, other.block.facing)) <= _MOST_ASKEW
    )


@lru_cache(maxsize=512)
def _merged(units: tuple[Piece, ...]) -> Group:
    first = units[0]
    corners = (at for unit in units for at in first.block.locate_corners(unit.block))
    (left, right), (back, front) = ((min(axis), max(axis)) for axis in zip(*corners, strict=True))
    centre = first.block.point((left + right) / 2, (back + front) / 2)
    block = Block(centre, first.block.facing, right - left, front - back)
    bases = []
    for unit in units:
        turn = turn_between(block.facing, unit.block.facing)
        for base in unit.bases:
            across, ahead = block.locate(unit.block.point(base.right, base.ahead))
            bases.append(base._replace(right=across, ahead=ahead, turn=base.turn + turn))
    name = first.id, first.side
    return Group(*name, block, tuple(bases), first.emblem, footing=first.footing, members=units)
