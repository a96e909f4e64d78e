"""How the players adjust a battle of Regiments."""

from rules.core.ranked.adjuster import RankedAdjuster
from rules.core.table.geometry import Block
from rules.regiments import victory
from rules.regiments.battle import Battle, Referee
from rules.regiments.mechanics import casualties
from rules.regiments.unit import Unit


class RegimentsAdjuster(RankedAdjuster[Battle]):
    def call_off(self, battle: Battle, charger: Unit) -> None:
        charger.declared = False
        if not any(charge.target == battle.reacting for charge in battle.charges):
            battle.reacting = None

    def wound(self, referee: Referee, unit: Unit, wounds: int) -> None:
        casualties.wound(referee, unit, *((0, wounds) if unit.alone else (wounds, 0)))

    def wound_commander(self, referee: Referee, unit: Unit, wounds: int) -> None:
        if not unit.has_commander:
            super().wound_commander(referee, unit, wounds)
        casualties.wound(referee, unit, 0, wounds)

    def remove(self, referee: Referee, unit: Unit) -> None:
        casualties.destroy(referee, unit, "is taken off the table")

    def heal(self, battle: Battle, unit: Unit) -> bool:
        return casualties.heal_one(battle, unit)

    def revive(self, referee: Referee, unit: Unit, place: Block) -> None:
        unit.models, unit.has_commander = unit.sheet.models, unit.sheet.commander is not None
        unit.wounds, unit.commander_wounds, unit.fleeing = 0, 0, False
        unit.block = place.resized(*unit.size)

    def settle(self, referee: Referee) -> None:
        super().settle(referee)
        battle = referee.battle
        for unit in battle.units.values():
            unit.rounds_fought = unit.rounds_fought if battle.engaged(unit) else 0
        victory.take_stock(referee)
