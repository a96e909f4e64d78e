"""The computer player, which weighs whole activations and gives the one that is worth most."""

import random
from collections.abc import Iterator
from typing import NamedTuple

from rules.core.game.answers import Level
from rules.core.game.computer import Computer
from rules.core.orders.order import Order
from rules.core.orders.steps import HOLD, RALLY, Face, GoTo, Shoot, Step
from rules.core.refusals import if_legal
from rules.core.sides import Side
from rules.squads.battle import Battle, PhaseName
from rules.squads.mechanics.spells import MAGIC
from rules.squads.phases.activations import tactics
from rules.squads.phases.activations.activation import Activation
from rules.squads.unit import Unit
from rules.squads.verbs import SECOND, Run

_EASY_CHOICES = 8
"""The easy computer picks any of this many of the best orders."""
_UNITS_WEIGHED = 3


class _Weighed(NamedTuple):
    worth: float
    text: str
    """The order's words settle a tie, so that a seeded battle always plays the same."""
    order: Order


class SquadsComputer(Computer[Battle]):
    def advise(self, battle: Battle, side: Side, level: Level, luck: random.Random) -> Order:
        if battle.phase is PhaseName.BID:
            return Order.to(None, SECOND)  # Second ends a round, knowing all the other moves.
        if not battle.turn or not (waiting := battle.waiting(side)):
            return self.turns.phase(battle).late_order(battle, side)
        if level is Level.EASY:
            orders = sorted(_weighed(battle, luck.choice(waiting)), reverse=True)
            return luck.choice(orders[:_EASY_CHOICES]).order

        def urgency(unit: Unit) -> float:
            shot = tactics.best_shot(battle, unit)
            return (shot.worth if shot else 0) + luck.random()

        def best_gain(unit: Unit) -> _Weighed:
            best = max(_weighed(battle, unit))
            return best._replace(worth=best.worth - tactics.worth_in_place(battle, unit))

        most_urgent = sorted(waiting, key=urgency, reverse=True)[:_UNITS_WEIGHED]
        return max(map(best_gain, most_urgent)).order


def _weighed(battle: Battle, unit: Unit) -> Iterator[_Weighed]:
    for steps in dict.fromkeys(_candidates(battle, unit)):
        if activation := if_legal(Activation.dry_run, battle, unit, steps):
            order = Order.to(unit.id, *steps)
            yield _Weighed(tactics.worth(activation), str(order), order)


def _candidates(battle: Battle, unit: Unit) -> Iterator[tuple[Step, ...]]:
    yield (HOLD,)
    yield from (steps for _, steps in tactics.melees(battle, unit))
    yield from ((casting.step,) for casting in MAGIC.best(battle, unit, most=1))
    if unit.shaken:
        yield (RALLY,)
    if shot := tactics.best_shot(battle, unit):
        yield Face(shot.target), Shoot(shot.target)
    ahead = tactics.best_shot(battle, unit, turning=False)
    for goal in tactics.goals(battle, unit):
        move = GoTo(goal.place)
        moved = if_legal(Activation.dry_run, battle, unit, [move])
        if not moved or moved.unit.destroyed:
            continue
        shot = tactics.best_shot(moved.battle, moved.unit)
        yield (move, Shoot(shot.target)) if shot and not moved.broke_away else (move,)
        for casting in MAGIC.best(moved.battle, moved.unit, most=1)[:1]:
            yield move, casting.step
        if ahead and (not shot or ahead.worth > shot.worth):
            yield Shoot(ahead.target), move
        if unit.shaken:
            yield move, RALLY
        if moved.unit.bases.centre.distance_to(goal.at) > 1:
            yield (Run(goal.place),)
