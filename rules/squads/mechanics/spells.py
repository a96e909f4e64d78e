"""A pack's spells and abilities, each of which is a Main Action."""

from rules.core.armies.pack_spells import PackSpell
from rules.core.chance.chains import Chain, Link
from rules.core.chance.events import Modifier
from rules.core.game.casting import Magic
from rules.core.refusals import Illegal
from rules.core.sides import Side
from rules.core.special_rules.situation import Situation
from rules.squads import ground
from rules.squads.battle import Battle, Referee
from rules.squads.mechanics import attacks, casualties
from rules.squads.unit import Unit
from rules.squads.vocabulary import VOCABULARY


class SquadsMagic(Magic[Battle]):
    vocabulary, rule = VOCABULARY, "Q19"

    def require_clear(self, battle: Battle, unit: Unit, spell: PackSpell, target: Unit) -> None:
        for each in (unit, target) if spell.hits else ():
            if battle.engaged_with(each):
                raise Illegal(f"{each} is engaged, and {spell.name} is like a shot.", "Q22")
        if target is not unit and not ground.sees(battle.table, unit, target):
            raise Illegal(f"Blocking terrain hides {target} from {unit.id}.", "Q17")

    def wounding(self, battle: Battle, unit: Unit, spell: PackSpell, target: Unit) -> Chain:
        pierce = [Modifier(name="pierce", by=spell.pierce)] if spell.pierce else []
        save = attacks.saving(target, Situation(target), *pierce)
        return Chain((Link(save, target.id, "save", "wound", cancels=True),))

    def wound(self, referee: Referee, unit: Unit, target: Unit, wounds: int) -> None:
        casualties.wound(referee, target, wounds, unit)

    def heal(self, target: Unit, wounds: int) -> None:
        target.wounds -= wounds

    def worth(self, unit: Unit) -> float:
        return unit.profile.cost * unit.pool.left / (unit.profile.bases * unit.profile.wound)

    def until(self, side: Side, turn: int) -> str:
        return f"round {turn} ends"


MAGIC = SquadsMagic()
