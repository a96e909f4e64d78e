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
        healed = unit.pool.healed(1, unit.starting)
        if healed == unit.pool:
            return False
        if healed.models > unit.models:
            rows = tuple(ranks.rows(healed.models, unit.rows[0]))
            if not self.has_room(battle, unit, unit.block_of(rows)):
                return False
            unit.rows, unit.block = rows, unit.block_of(rows)
        unit.wounds = healed.carried
        return True

    def revive(self, referee: Referee, unit: Unit, place: Block) -> None:
        width = unit.rows[0] if unit.rows else _USUAL_FRONTAGE
        unit.rows, unit.wounds = tuple(ranks.rows(unit.starting, width)), 0
        unit.fleeing, unit.block = False, place
        unit.block = unit.block_of(unit.rows)

    def settle(self, referee: Referee) -> None:
        super().settle(referee)
        battle = referee.battle
        for unit in battle.units.values():
            if not battle.engaged(unit):
                unit.leave_combat()
