"""The computer player: it tries whole activations, and gives the one that is worth most."""

import random
from collections.abc import Iterator

from rules.core.game.answers import Level
from rules.core.sides import Side
from rules.squads import turns, verbs
from rules.squads.battle import Battle, PhaseName
from rules.squads.phases.activations import activation, tactics
from rules.squads.unit import Unit

_EASY_CHOICES = 8
"""The easy computer picks any of this many of the best orders."""
_UNITS_WEIGHED = 3

Weighed = tuple[float, str]


def advise(battle: Battle, side: Side, level: Level, luck: random.Random) -> str:
    if battle.phase is PhaseName.BID:
        return verbs.SECOND.word  # The last activation of a round is made knowing all the rest.
    waiting = battle.waiting(side)
    if battle.phase is not PhaseName.ACTIVATIONS or not waiting:
        return turns.late_order(battle, side)
    if level is Level.EASY:
        unit = luck.choice(waiting)
        best = sorted(_weighed(battle, unit), reverse=True)[:_EASY_CHOICES]
        return f"{unit.id} {luck.choice(best)[1]}"

    def urgency(unit: Unit) -> float:
        shot = tactics.best_shot(battle, unit)
        return (shot[0] if shot else 0) + luck.random()

    orders = []
    for unit in sorted(waiting, key=urgency, reverse=True)[:_UNITS_WEIGHED]:
        value, given = max(_weighed(battle, unit))
        orders.append((value - tactics.standing(battle, unit), f"{unit.id} {given}"))
    return max(orders)[1]


def draft(battle: Battle, side: Side, level: Level, luck: random.Random) -> list[str]:
    """An order for each unit that has yet to act, as if the enemy stood still."""
    lines: list[str] = []
    while battle.phase is PhaseName.ACTIVATIONS and battle.waiting(side) and not battle.result:
        lines.append(advise(battle, side, level, luck))
        unit, _, given = lines[-1].partition(" ")
        battle = activation.rehearse(battle, battle.units[unit], given).battle
    return lines


def _weighed(battle: Battle, unit: Unit) -> Iterator[Weighed]:
    for given in dict.fromkeys(_ideas(battle, unit)):
        if trial := tactics.attempt(battle, unit, given):
            yield tactics.worth(trial), given


def _ideas(battle: Battle, unit: Unit) -> Iterator[str]:
    yield "hold"
    yield from (given for _, given in tactics.melees(battle, unit))
    if unit.shaken:
        yield "rally"
    if shot := tactics.best_shot(battle, unit):
        yield f"face {shot[1]}; shoot {shot[1]}"
    ahead = tactics.best_shot(battle, unit, turning=False)
    for goal in tactics.goals(battle, unit):
        move = tactics.move_to(goal)
        if not (trial := tactics.attempt(battle, unit, move)) or trial.unit.destroyed:
            continue
        shot = tactics.best_shot(trial.battle, trial.unit)
        yield f"{move}; shoot {shot[1]}" if shot and not trial.broke_away else move
        if ahead and (not shot or ahead[0] > shot[0]):
            yield f"shoot {ahead[1]}; {move}"
        if unit.shaken:
            yield f"{move}; rally"
        if trial.unit.bases.centre.distance_to(goal.at) > 1:
            yield f"run to {goal.place}"
