"""The Strategic phase: which unit goes next, and its whole order."""

import numpy as np

from rules.core.orders.order import Order
from rules.core.orders.steps import (
    HOLD,
    RALLY,
    Step,
)
from rules.core.refusals import if_legal
from rules.regiments.computer import shots_and_spells, spot_scores, spots
from rules.regiments.computer.situation import Situation
from rules.regiments.phases.strategic import manoeuvres
from rules.regiments.phases.strategic.activation import Activation
from rules.regiments.unit import Unit

_DRY_RUNS = 12
"""The real rules check this many of the best spots, and if none is legal the unit stays put."""
_ERROR_SHARE = 0.1
"""Each spot gets only this share of the usual error, because there are hundreds of them."""


def next_unit(situation: Situation) -> Unit:
    """Pick the unit with least to decide, so that the fast ones see where the enemy has gone."""
    waiting = situation.battle.unactivated(situation.side)
    if situation.overlooks():
        return situation.luck.choice(waiting)

    def lateness(unit: Unit) -> tuple[int, float]:
        fixed = unit.fleeing or situation.stays(unit)
        nearest = min(
            (unit.block.centre.distance_to(enemy.block.centre) for enemy in situation.enemies),
            default=0,
        )
        # Of two alike, the one in front goes first and clears the way.
        return -1 if fixed else unit.move // 4, nearest

    return min(waiting, key=lateness)


def order_for(situation: Situation, unit: Unit) -> Order:
    battle = situation.battle
    if unit.fleeing:
        return Order.to(unit.id, RALLY)
    if not situation.enemies:
        return Order.to(unit.id, HOLD)
    move, moved = _move(situation, unit)
    choices = [(each, False) for each in shots_and_spells.choices(situation, battle, unit)]
    if moved:
        choices = [
            (each, True) for each in shots_and_spells.choices(situation, moved.battle, moved.unit)
        ] + choices

    picked = [
        max(own, key=lambda choice: choice[0].worth)
        for by_commander in (False, True)
        if (own := [choice for choice in choices if choice[0].by_commander is by_commander])
    ]
    # A spell comes first, as it may help the shot. Of two shots, the first is the troops'.
    picked.sort(key=lambda choice: (choice[0].is_shot, choice[0].is_shot == choice[0].by_commander))
    before = [each.step for each, once_moved in picked if not once_moved]
    after = [each.step for each, once_moved in picked if once_moved]
    steps = [*before, *move, *after]
    if steps != move and not if_legal(Activation.on_a_copy, battle, unit, steps):
        steps = move
    return Order.to(unit.id, *(steps or [HOLD]))


def _move(situation: Situation, unit: Unit) -> tuple[list[Step], Activation | None]:
    battle = situation.battle
    if situation.stays(unit) or situation.hesitates():
        return [], None
    choices = spots.reachable(battle, unit)
    scores = spot_scores.scores(situation, choices)
    if situation.handicap.misjudgement:
        scores += [_ERROR_SHARE * situation.error() for _ in scores]
    for index in np.argsort(-scores, kind="stable")[:_DRY_RUNS].tolist():
        if not (steps := choices.steps(index)):
            break
        moved = if_legal(Activation.on_a_copy, battle, unit, steps)
        if moved and manoeuvres.alike(moved.unit.block, choices.block(index)):
            return steps, moved
    return [], None
