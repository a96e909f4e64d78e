"""The odds in words, for labels, previews and `/odds`."""

from collections.abc import Iterator

from rules.core.chance.checks import Reach
from rules.core.chance.distribution import Distribution
from rules.core.loose import changes
from rules.core.text.words import listing, number, percent, signed
from rules.warbands.battle import Battle
from rules.warbands.mechanics import odds
from rules.warbands.unit import Unit


def average(target: Unit, damage: Distribution) -> str:
    """Say "2.5 slain" or, for a lone model, "1.2 damage"."""
    if target.models > 1:
        return f"{number(target.pool.losses(damage).mean)} slain"
    return f"{number(damage.map(lambda dealt: min(dealt, target.pool.left)).mean)} damage"


def losses(target: Unit, damage: Distribution) -> str:
    """Say what some damage costs its target, counting the models that then flee."""
    lost, text = odds.lost(target, damage), f"{target.id}: {average(target, damage)} on average"
    if (fled := lost.mean - target.pool.losses(damage).mean) >= 0.05:
        text += f", and {number(fled)} more flee"
    if (destroyed := lost.at_least(target.models)) >= 0.005:
        text += f"; destroyed {percent(destroyed)}"
    return f"{text}."


def needs(test: Reach) -> str:
    again = ", with a re-roll" if test.reroll_failure else ""
    dice = f"two dice{changes.why(test.modifiers)}{again}"
    return f"It needs {test.target} or more on {dice}: {percent(test.chance)}."


def fight(battle: Battle, unit: Unit, target: Unit) -> Iterator[str]:
    unit, target = odds.met(unit, target)
    first, second = sorted((unit, target), key=lambda each: -each.initiative)
    reasons = [
        f"{each.id}: {change.name} {signed(change.by)}"
        for each in (first, second)
        for change in each.initiative_changes
    ]
    why = f" ({'; '.join(reasons)})" if reasons else ""
    if first.initiative == second.initiative:
        yield f"They strike together, at Initiative {first.initiative}{why}."
    else:
        initiatives = f"{first.initiative} to {second.initiative}"
        yield f"{first.id} strikes first: Initiative {initiatives}{why}."
    yield losses(target, odds.in_melee(unit, target))
    yield losses(unit, odds.in_melee(target, unit))
    near = (each.id for one in (unit, target) for each in battle.engaged_with(one))
    if others := [id for id in near if id not in (unit.id, target.id)]:
        yield f"That counts these two alone, without {listing(others, 'or')}."
