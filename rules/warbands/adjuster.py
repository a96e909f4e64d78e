"""How the players adjust a battle of Warbands."""

from rules.core.loose.adjuster import LooseAdjuster
from rules.core.loose.space import Room
from rules.core.table.geometry import Block
from rules.warbands import ground, victory
from rules.warbands.battle import Battle, Deed, Referee
from rules.warbands.mechanics import casualties
from rules.warbands.unit import Unit


class WarbandsAdjuster(LooseAdjuster[Battle]):
    def room(self, battle: Battle, unit: Unit) -> Room:
        return ground.room(battle, unit, ())

    def full_strength(self, unit: Unit) -> int:
        return unit.sheet.models

    def carry(self, unit: Unit, wounds: int) -> None:
        unit.damage = wounds

    def wound(self, referee: Referee, unit: Unit, wounds: int) -> None:
        """No attacker earns a quest by these losses, and they call for no Morale test."""
        lost = unit.lost
        casualties.wound(referee, unit, wounds, attackers=())
        unit.lost = lost

    def remove(self, referee: Referee, unit: Unit) -> None:
        self.wound(referee, unit, unit.pool.left)

    def revive(self, referee: Referee, unit: Unit, place: Block) -> None:
        battle, kill = referee.battle, Deed(unit.side.enemy, casualties.KILLING_THE_GENERAL)
        if unit.general and kill in battle.deeds:
            battle.deeds = tuple(deed for deed in battle.deeds if deed != kill)
            referee.note(f"{kill.side.label} gives back the 1 VP for {kill.what}.")
        self.form_up(unit, place)
        unit.lost = 0

    def settle(self, referee: Referee) -> None:
        victory.end_if_wiped_out(referee)
