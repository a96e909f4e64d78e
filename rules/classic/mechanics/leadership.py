"""Leadership tests, and the losses that call for one (K9, K15, K25)."""

from dataclasses import replace

from rules.classic.battle import Referee
from rules.classic.mechanics.strikes import named
from rules.classic.mechanics.tables import BEST_STAT
from rules.classic.unit import Unit
from rules.classic.vocabulary import BuiltIn, Rerolled, Stat, When
from rules.core.chance.checks import Nerve
from rules.core.chance.events import Declared
from rules.core.special_rules.situation import Situation

UNFORMED = -1
QUARTER = 4


def nerve(leadership: int, unformed: bool) -> Nerve:
    return Nerve(leadership, f"Ld {leadership}", named({"unformed": UNFORMED if unformed else 0}))


def nerve_of(
    unit: Unit, *facts: When, bonuses: dict[str, int] | None = None, led: bool = True
) -> Nerve:
    """Give a unit's test. `facts` hold for this test alone, and its character counts if `led`."""
    base = unit.profile.leadership if led else unit.profile.stats.leadership
    if unit.is_plain:
        test = nerve(base, unit.unformed)
    else:
        alone = Situation(unit, facts)
        value = alone.stat(Stat.LEADERSHIP, base, 1, BEST_STAT)
        test = replace(nerve(value, unit.unformed), reroll_failure=alone.rerolls(Rerolled.TESTS))
    more = named(bonuses) if bonuses else ()
    return replace(test, modifiers=test.modifiers + more) if more else test


def passes(referee: Referee, unit: Unit, purpose: str, why: str, test: Nerve | None = None) -> bool:
    """Roll a test, and say whether it is passed. In the report, `why` follows the unit's name."""
    test = test or nerve_of(unit)
    roll = test.roll(referee.dice, unit.id, purpose)
    referee.record(Declared(action="test", unit=unit.id, text=f"{unit} {why}"), roll)
    return test.passed(roll)


def passes_rout_test(referee: Referee, unit: Unit, losses: str, test: Nerve | None = None) -> bool:
    """Roll a rout test for some losses, and say whether it is passed."""
    return passes(referee, unit, "rout", f"has lost {losses}, and tests for rout", test)


def shaken_by_losing(unit: Unit, models_left: int) -> bool:
    return QUARTER * (unit.starting - models_left) >= unit.starting and _can_break(unit)


def shaken_by_fire(unit: Unit, more_slain: int = 0) -> bool:
    lost = unit.shot_down + more_slain
    return not unit.fleeing and QUARTER * lost >= unit.models + unit.shot_down and _can_break(unit)


def _can_break(unit: Unit) -> bool:
    return unit.is_plain or not unit.has(BuiltIn.UNBREAKABLE)
