"""How the enemy resists a spell. It falls in the caster's turn, so a standing order decides."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.brigades.battle import Battle, Referee
from rules.brigades.mechanics import lasting, standing_orders
from rules.brigades.phases.shooting.magic.casting import Casting
from rules.brigades.special.situation import Situation
from rules.brigades.special.spells import Feat, Targets
from rules.brigades.unit import Unit
from rules.brigades.vocabulary import DISPEL_RANGE, SHIELD_RANGE, BuiltIn, Stat
from rules.core.chance.checks import Check
from rules.core.chance.events import Modifier
from rules.core.sides import Side
from rules.core.special_rules.effects import Change
from rules.core.special_rules.rule import Rule

SPELLBOUND = Rule(name="Spellbound", effects=(Change(change=Stat.CASTING, by=-1),))
GREAT_SPELL = 5
"""A scroll is kept, unless its owner says otherwise, for a spell that needs this much to cast."""


@dataclass(frozen=True)
class Attempt:
    """Only one attempt is made on a spell, by whoever has the best chance."""

    unit: Unit
    check: Check
    once_a_turn: bool


def attempt(battle: Battle, casting: Casting) -> Attempt | None:
    return max(_attempts(battle, casting), key=lambda each: each.check.chance, default=None)


def scrolls(battle: Battle, casting: Casting) -> Iterator[tuple[Unit, str]]:
    """List the enemies who could cancel a spell outright, each with the name of the means."""
    for unit in _enemies(battle, casting.caster):
        if name := lasting.unspent(unit, BuiltIn.CANCELS):
            yield unit, name


def stops(referee: Referee, casting: Casting) -> bool:
    """Give the enemy its chance to stop a spell that has been cast, and say whether it does."""
    battle = referee.battle
    if tried := attempt(battle, casting):
        unit, check = tried.unit, tried.check
        lasting.spend(unit, *(bonus.name for bonus in check.modifiers))
        unit.bespelled += (check.basis,) if tried.once_a_turn else ()
        results = "the spell holds", "the spell is dispelled"
        roll = check.roll(1, referee.dice, unit.id, "dispel", results.__getitem__)
        referee.record(roll)
        if roll.result:
            return True
    for unit, name in scrolls(battle, casting):
        if _worth_a_scroll(battle, unit, casting):
            lasting.spend(unit, name)
            referee.note(f"{unit} spends its {name}, and the spell fails.")
            return True
    return False


def bind(referee: Referee, wizard: Unit) -> None:
    """Give the enemy its chance to hamper a wizard who has failed to cast."""
    for unit in _enemies(referee.battle, wizard.id):
        if (name := lasting.unspent(unit, BuiltIn.BINDS)) and SPELLBOUND not in wizard.lasting:
            check = Check(min(Situation(unit).values_of(BuiltIn.BINDS)), name)
            results = f"{wizard.id} is unharmed", f"{wizard.id} casts at −1 from now on"
            roll = check.roll(1, referee.dice, unit.id, "spellbinding", results.__getitem__)
            referee.record(roll)
            if roll.result:
                lasting.spend(unit, name)
                lasting.lay(wizard, SPELLBOUND)


def _enemies(battle: Battle, caster: str) -> list[Unit]:
    return [unit for unit in battle.army(Side.of(caster).enemy) if unit.on_table]


def _attempts(battle: Battle, casting: Casting) -> Iterator[Attempt]:
    caster = battle.units[casting.caster]
    for unit in _enemies(battle, caster.id):
        if (name := unit.has(BuiltIn.DISPELS)) and battle.gap(unit, caster) <= DISPEL_RANGE:
            yield Attempt(unit, _check(unit, BuiltIn.DISPELS, name), once_a_turn=False)
        name = unit.has(BuiltIn.SHIELDS)
        if name and name not in unit.bespelled and _shields(battle, unit, casting):
            yield Attempt(unit, _check(unit, BuiltIn.SHIELDS, name), once_a_turn=True)


def _shields(battle: Battle, unit: Unit, casting: Casting) -> bool:
    friends = (each for each in battle.each(casting.targets) if each.side is unit.side)
    near = any(battle.gap(unit, each) <= SHIELD_RANGE for each in friends)
    return near and casting.spell.targets is not Targets.FIGHT


def _check(unit: Unit, built_in: BuiltIn, name: str) -> Check:
    situation, bonus = Situation(unit), lasting.unspent(unit, BuiltIn.DISPEL_BONUS)
    by = max(situation.values_of(BuiltIn.DISPEL_BONUS), default=0)
    modifiers = (Modifier(name=bonus, by=by),) if bonus else ()
    return Check(min(situation.values_of(built_in)), name, modifiers, on_die=True)


def _worth_a_scroll(battle: Battle, unit: Unit, casting: Casting) -> bool:
    spell, wish = casting.spell, battle.wish(standing_orders.DISPEL, unit)
    great = spell.cast_on >= GREAT_SPELL and spell.does is not Feat.FORESIGHT
    return wish == "any" or (wish == "great" and great)
