"""Odds in words: at length for previews and cards, and in brief for buttons."""

from collections.abc import Iterator, Sequence
from functools import reduce
from operator import add

from rules.core.chance.distribution import Distribution
from rules.core.sides import Side
from rules.core.text.words import number, percent
from rules.regiments import victory
from rules.regiments.battle import Battle
from rules.regiments.mechanics import after_charges, discipline
from rules.regiments.mechanics.after_charges import AfterCharges
from rules.regiments.mechanics.describe import average
from rules.regiments.mechanics.odds import Fight
from rules.regiments.mechanics.strikes import Strike
from rules.regiments.unit import Unit
from rules.regiments.vocabulary import Trait

LIKELY = 0.5
"""A player is warned of this chance, or more, that their own unit is wiped out."""
_WORTH_TELLING = 0.005
_MOST_UNITS_TOLD = 5


def strike_losses(strike: Strike, target: Unit) -> str:
    losses = _losses(target, strike.wounds)
    return f"{target.id} {losses}. At least one wound: {percent(strike.wounds.at_least(1))}."


def harm_in_brief(strikes: Sequence[Strike]) -> str:
    wounds = reduce(add, (strike.wounds for strike in strikes))
    return f"about {average(wounds.mean, 'wound')}, {percent(wounds.at_least(1))} for any"


def fight_lines(fight: Fight, side: Side, *pair: Unit) -> Iterator[str]:
    """Word a side's chances and each unit's fate. Of a very large fight, tell only the pair's."""
    margin = fight.margin(side)
    yield (
        f"{side.label} wins the round {percent(margin.at_least(1))}, ties "
        f"{percent(margin.exactly(0))}, loses {percent(margin.at_most(-1))}."
    )
    for unit in fight.units:
        if len(fight.units) <= _MOST_UNITS_TOLD or unit.id in (each.id for each in pair):
            yield f"{unit}: {', '.join(_fate(fight, unit))}."
    for unit in fight.not_duelling:
        yield f"By your standing order, {unit.id}'s commander strikes the unit and does not duel."


def fate_in_brief(fight: Fight, unit: Unit) -> str:
    """Word the chance that a unit is out of the fight after this round, as `fight_lines` does."""
    wiped_out, breaks = fight.wiped_out(unit), fight.breaks(unit)
    if wiped_out < _WORTH_TELLING:
        return f"{unit.id} {_breaking(unit, breaks)}"
    if _never_breaks(unit, breaks):
        return f"{unit.id} wiped out {percent(wiped_out)}"
    return f"{unit.id} breaks or dies {percent(wiped_out + breaks)}"


def charge_lines(battle: Battle, charger: Unit, target: Unit) -> Iterator[str]:
    """Word what a declared charge would lead to, under each answer that its target could give."""
    answers = list(after_charges.of_answers(battle, target, charger.side))
    for answer, after in answers:
        first, *rest = outcome_lines(after, charger, target, charger.side)
        yield f"If {target.id} {answer}: {first}" if len(answers) > 1 else first
        yield from rest


def outcome_lines(after: AfterCharges, charger: Unit, target: Unit, side: Side) -> Iterator[str]:
    if fight := after.fight(charger, target):
        yield from fight_lines(fight, side, charger, target)
        return
    left, chaser = after.battle.units[target.id], after.battle.units[charger.id]
    if left.destroyed:
        how = "runs off the table" if left.ran else "is caught"
        yield f"{target.id} {how}, and is destroyed."
    elif left.ran:
        yield (
            f"{target.id} runs to {left.block.centre}, with {rally_chance(left)} to rally. "
            f"{charger.id} chases it to {chaser.block.centre}, and there is no fight."
        )
        if points := points_for_fleeing(target):
            yield f"{points} while {target.id} flees, and loses them again if it rallies."
    else:
        yield f"{charger.id} finds no room, and there is no fight."


def rally_chance(unit: Unit) -> str:
    return percent(discipline.nerve(unit).chance)


def points_for_fleeing(unit: Unit) -> str:
    """Word what the enemy would gain. A unit that is fleeing already gives nothing more."""
    points = victory.cost_of_fleeing(unit)
    return f"{unit.side.enemy.label} scores {number(points)} points" if points else ""


def _fate(fight: Fight, unit: Unit) -> Iterator[str]:
    wiped_out, breaks = fight.wiped_out(unit), fight.breaks(unit)
    yield _losses(unit, fight.wounds(unit))
    if (slain := fight.commander_slain(unit)) >= _WORTH_TELLING:
        yield f"its commander dies {percent(slain)}"
    if wiped_out < _WORTH_TELLING:
        yield _breaking(unit, breaks)
        return
    yield f"wiped out {percent(wiped_out)}"
    either = "" if _never_breaks(unit, breaks) else f" ({percent(wiped_out + breaks)} for either)"
    yield _breaking(unit, breaks) + either


def _losses(unit: Unit, wounds: Distribution) -> str:
    """Word the losses, as in "loses 2.5 models". For a lone model, its wounds say more."""
    if unit.models > 1:
        return f"loses {average(unit.pool.losses(wounds).mean, 'model')} on average"
    return f"takes {average(wounds.mean, 'wound')} on average"


def _breaking(unit: Unit, chance: float) -> str:
    return "never breaks" if _never_breaks(unit, chance) else f"breaks {percent(chance)}"


def _never_breaks(unit: Unit, chance: float) -> bool:
    """Say if a unit never breaks. Its commander still can, once such a retinue has fallen."""
    return bool(unit.body.has(Trait.CRUMBLE)) and chance < _WORTH_TELLING
