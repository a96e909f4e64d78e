"""How the players adjust a battle of Squads."""

from rules.core.loose.adjuster import LooseAdjuster
from rules.core.loose.space import Room
from rules.core.table.geometry import Block
from rules.squads import ground, victory
from rules.squads.battle import Battle, Referee
from rules.squads.mechanics import casualties
from rules.squads.phases.activations.phase import hand_to
from rules.squads.unit import Unit


class SquadsAdjuster(LooseAdjuster[Battle]):
    def room(self, battle: Battle, unit: Unit) -> Room:
        """A unit may be put into a fight, unless it or its enemy is an aircraft."""
        enemies = () if unit.profile.flies else battle.on_table(unit.side.enemy)
        return ground.room(battle, unit, *(each for each in enemies if not each.profile.flies))

    def full_strength(self, unit: Unit) -> int:
        return unit.profile.bases

    def carry(self, unit: Unit, wounds: int) -> None:
        unit.wounds = wounds

    def put(self, battle: Battle, unit: Unit, place: Block) -> None:
        super().put(battle, unit, place)
        unit.facing = place.facing

    def wound(self, referee: Referee, unit: Unit, wounds: int) -> None:
        casualties.wound(referee, unit, wounds, referee.battle.nearest_enemy(unit) or unit)

    def remove(self, referee: Referee, unit: Unit) -> None:
        casualties.destroy(referee, unit, f"{unit} is taken off the table.")

    def revive(self, referee: Referee, unit: Unit, place: Block) -> None:
        self.form_up(unit, place)
        unit.shaken = False

    def settle(self, referee: Referee) -> None:
        battle = referee.battle
        hand_to(battle, battle.to_act)
        finished = (
            side for side in (battle.to_act.enemy, battle.to_act) if not battle.waiting(side)
        )
        battle.ran_out = battle.ran_out or next(finished, None)
        victory.check_for_wipeout(referee)
