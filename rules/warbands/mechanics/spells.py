"""A pack's spells and abilities, which are used in the Magic phase as a Wizard's are (W28)."""

from rules.core.armies.pack_spells import PackSpell
from rules.core.chance.chains import Chain, Link
from rules.core.chance.checks import Reach
from rules.core.chance.distribution import Distribution
from rules.core.game.casting import Magic
from rules.core.sides import Side
from rules.core.special_rules.situation import Situation
from rules.warbands import victory
from rules.warbands.battle import Battle, Referee
from rules.warbands.mechanics import casualties, strikes, targets
from rules.warbands.unit import Unit
from rules.warbands.vocabulary import VOCABULARY, Rerolled, Stat


class WarbandsMagic(Magic[Battle]):
    vocabulary, rule = VOCABULARY, "W28"

    def require_clear(self, battle: Battle, unit: Unit, spell: PackSpell, target: Unit) -> None:
        targets.require_no_retreat(unit, "cast")
        if target.side is not unit.side:
            targets.require_exposed(battle, unit, target)
        targets.require_sight(battle, unit, target, "W28")

    def test(self, unit: Unit, least: int) -> Reach:
        return unit.improved(super().test(unit, least), Stat.CASTING, Rerolled.SPELLS)

    def wounding(self, battle: Battle, unit: Unit, spell: PackSpell, target: Unit) -> Chain:
        save = strikes.saving(target, Situation(target), spell.pierce)
        return Chain((Link(save, target.id, "save", lambda n: f"{n} damage", cancels=True),))

    def suffered(self, target: Unit, wounds: Distribution) -> Distribution:
        return strikes.suffered(target, [wounds])

    def wound(self, referee: Referee, unit: Unit, target: Unit, wounds: int) -> None:
        casualties.suffer(referee, target, wounds, [unit])
        victory.end_if_wiped_out(referee)

    def heal(self, target: Unit, wounds: int) -> None:
        target.damage -= wounds

    def worth(self, unit: Unit) -> float:
        return unit.sheet.cost * unit.pool.left / unit.full_health

    def until(self, side: Side, turn: int) -> str:
        return f"{side.label}'s turn in round {turn}"


MAGIC = WarbandsMagic()
