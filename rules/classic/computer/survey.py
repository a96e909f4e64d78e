"""Some places that one unit might take, and how each stands to the units around it."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rules.classic.battle import Battle
from rules.classic.computer.places import Bearings, Flags, Numbers, Places
from rules.classic.mechanics.routs import PANIC_RANGE
from rules.classic.unit import Unit

_ENEMIES_WATCHED = 5
"""A unit minds this many of the nearest enemies, and any other that could soon hurt it."""
_SLACK = 4


class Neighbour(NamedTuple):
    """Another unit, as it stands to each of the places."""

    unit: Unit
    gap: Numbers
    is_faced: Flags
    """The place has this unit in its front arc."""
    faces: Flags
    """This unit has the place in its front arc."""
    own_arc: NDArray[np.int64]
    """A charge on the place would hit this side of it."""
    its_arc: NDArray[np.int64]


class Survey:
    def __init__(self, battle: Battle, unit: Unit, places: Places) -> None:
        self.places = places
        others = list(_near(battle, unit, places))
        seen = Bearings(places, Places.of([other.block for other in others]))
        columns = seen.gap.T, seen.faces.T, seen.is_faced.T, seen.own_arc.T, seen.their_arc.T
        neighbours = [Neighbour(*each) for each in zip(others, *columns, strict=True)]
        self.friends = [each for each in neighbours if each.unit.side is unit.side]
        self.enemies = [each for each in neighbours if each.unit.side is not unit.side]
        """These come nearest first."""

    def is_clear(self, keep_off: float) -> Flags:
        """Say whether each place is clear of friends, and so far from every enemy."""
        clear = np.ones(len(self.places), dtype=bool)
        for neighbours, gap in (self.friends, 0), (self.enemies, keep_off):
            for each in neighbours:
                clear &= each.gap > gap
        return clear


def _near(battle: Battle, unit: Unit, places: Places) -> Iterator[Unit]:
    others = battle.on_table(unit)
    centres = np.array([complex(*other.block.centre) for other in others]).reshape(-1, 1)
    apart = np.abs(centres - places.centre).min(axis=1) - unit.block.radius
    watched = 0
    for distance, index in sorted(zip(apart.tolist(), range(len(others)), strict=True)):
        other = others[index]
        gap = distance - other.block.radius
        if other.side is unit.side:
            if gap <= PANIC_RANGE + _SLACK:
                yield other
            continue
        watched += 1
        reach = max(other.reach, missile.range if (missile := other.missile) else 0)
        if watched <= _ENEMIES_WATCHED or gap <= reach:
            yield other
