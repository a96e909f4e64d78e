"""How the players adjust a battle of Classic."""

from rules.classic.battle import Battle, Referee
from rules.classic.mechanics import casualties
from rules.classic.unit import Unit
from rules.core.ranked import ranks
from rules.core.ranked.adjuster import RankedAdjuster
from rules.core.table.geometry import Block

_USUAL_FRONTAGE = 5
"""A unit that was destroyed has no front rank left to go by, so it comes back this wide."""


class ClassicAdjuster(RankedAdjuster[Battle]):
    def wound(self, referee: Referee, unit: Unit, wounds: int) -> None:
        casualties.wound(referee, unit, wounds)

    def remove(self, referee: Referee, unit: Unit) -> None:
        casualties.destroy(referee, unit, "is taken off the table")

    def heal(self, battle: Battle, unit: Unit) -> bool:
        if unit.wounds:
            unit.wounds -= 1
            return True
        if not 0 < unit.models < unit.starting:
            return False
        rows = tuple(ranks.rows(unit.models + 1, unit.rows[0]))
        if not self.has_room(battle, unit, unit.block_of(rows)):
            return False
        _rejoin_troops(unit)
        unit.rows, unit.block, unit.wounds = rows, unit.block_of(rows), unit.stats.wounds - 1
        return True

    def revive(self, referee: Referee, unit: Unit, place: Block) -> None:
        _rejoin_troops(unit)
        width = unit.rows[0] if unit.rows else _USUAL_FRONTAGE
        unit.rows, unit.wounds = tuple(ranks.rows(unit.starting, width)), 0
        unit.fleeing = unit.has_routed = False
        unit.block = place
        unit.block = unit.block_of(unit.rows)

    def settle(self, referee: Referee) -> None:
        super().settle(referee)
        casualties.leave_characters_alone(referee)
        battle = referee.battle
        for unit in battle.units.values():
            if not battle.engaged(unit):
                unit.leave_combat()


def _rejoin_troops(unit: Unit) -> None:
    """Give a character who was left alone his regiment back."""
    unit.profile, unit.mustered = unit.mustered or unit.profile, None
