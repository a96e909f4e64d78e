"""A pack's spells and abilities, which a unit uses in place of shooting."""

from dataclasses import replace

from rules.classic.battle import Battle, Referee
from rules.classic.mechanics import casualties, psychology, sight, strikes
from rules.classic.mechanics.strikes import Strike
from rules.classic.profiles import Spell
from rules.classic.unit import Unit
from rules.classic.vocabulary import VOCABULARY
from rules.core.armies.pack_spells import PackSpell
from rules.core.chance.chains import Chain
from rules.core.game.casting import Magic
from rules.core.refusals import Illegal
from rules.core.special_rules.situation import Situation


class ClassicMagic(Magic[Battle]):
    vocabulary, rule = VOCABULARY, "K17"

    def require_clear(self, battle: Battle, unit: Unit, spell: PackSpell, target: Unit) -> None:
        if unit.fleeing:
            raise Illegal(f"{unit.id} is routing, so it cannot use {spell.name}.", "K26")
        psychology.require_willing(unit, f"use {spell.name}")
        for each in (unit, target) if spell.hits else ():
            if battle.engaged(each):
                raise Illegal(f"{each.id} is engaged, and {spell.name} is like a shot.", "K17")
        if target is not unit:
            sight.require(battle, unit, target, "K17", all_round=True)

    def wounding(self, battle: Battle, unit: Unit, spell: Spell, target: Unit) -> Chain:
        defender = Situation(target)
        wound = strikes.wound(spell.strength, strikes.toughness(target.profile, defender))
        save = strikes.save_of(target.profile, defender, None)
        save = replace(save, modifiers=save.modifiers + strikes.named({"pierce": -spell.pierce}))
        return Strike(unit.id, target.id, "spell", spell.name, 1, None, wound, save).chain

    def wound(self, referee: Referee, unit: Unit, target: Unit, wounds: int) -> None:
        """These losses call for a test, as those to missiles do."""
        if not target.pool.left:  # Only its character is left, and this was not aimed at him.
            return
        before = target.models
        casualties.wound(referee, target, min(wounds, target.pool.left))
        if slain := before - target.models:
            target.shot_down += slain
            target.shot_from = unit.block.centre

    def heal(self, target: Unit, wounds: int) -> None:
        target.wounds -= wounds

    def worth(self, unit: Unit) -> float:
        return unit.worth


MAGIC = ClassicMagic()
