"""Leadership tests, and the losses that call for one (K9, K15, K25)."""

from dataclasses import replace

from rules.classic.battle import Referee
from rules.classic.mechanics.strikes import named
from rules.classic.mechanics.tables import BEST_STAT
from rules.classic.unit import Unit
from rules.classic.vocabulary import Rerolled, Stat
from rules.core.chance.checks import Nerve
from rules.core.chance.events import Declared
from rules.core.special_rules.situation import Situation

UNFORMED = -1
QUARTER = 4


def nerve(leadership: int, unformed: bool) -> Nerve:
    return Nerve(leadership, f"Ld {leadership}", named({"unformed": UNFORMED if unformed else 0}))


def nerve_of(unit: Unit) -> Nerve:
    if unit.is_plain:
        return nerve(unit.stats.leadership, unit.unformed)
    alone = Situation(unit)
    test = nerve(alone.stat(Stat.LEADERSHIP, unit.stats.leadership, 1, BEST_STAT), unit.unformed)
    return replace(test, reroll_failure=alone.rerolls(Rerolled.TESTS))


def passes(referee: Referee, unit: Unit, purpose: str, why: str) -> bool:
    """Roll a test, and say whether it is passed. In the report, `why` follows the unit's name."""
    test = nerve_of(unit)
    roll = test.roll(referee.dice, unit.id, purpose)
    referee.record(Declared(action="test", unit=unit.id, text=f"{unit} {why}"), roll)
    return test.passed(roll)


def shaken_by_losing(unit: Unit, models_left: int) -> bool:
    return QUARTER * (unit.starting - models_left) >= unit.starting


def shaken_by_fire(unit: Unit, more_slain: int = 0) -> bool:
    lost = unit.shot_down + more_slain
    return not unit.fleeing and QUARTER * lost >= unit.models + unit.shot_down
