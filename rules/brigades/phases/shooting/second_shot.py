"""A unit that may shoot twice in a turn does so the second time at −1."""

from rules.brigades.mechanics import lasting
from rules.brigades.unit import Unit
from rules.brigades.vocabulary import BuiltIn, Stat, Until, When
from rules.core.special_rules.effects import Change
from rules.core.special_rules.rule import Rule

SECOND_SHOT = Rule(
    name="Second shot",
    effects=(Change(change=Stat.TO_HIT, by=-1, when=(When.SHOOTING,)),),
    until=(Until.SHOOTING,),
)


def after_a_shot(unit: Unit) -> None:
    unit.acted = SECOND_SHOT in unit.lasting or not unit.has(BuiltIn.SHOOTS_TWICE)
    if not unit.acted:
        lasting.lay(unit, SECOND_SHOT)
