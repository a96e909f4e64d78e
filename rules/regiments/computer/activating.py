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
from rules.regiments.computer.situation import Outlook
from rules.regiments.phases.strategic import manoeuvres
from rules.regiments.phases.strategic.activation import Activation
from rules.regiments.unit import Unit

_DRY_RUNS = 12
"""How many of the best spots are tried by the real rules, before it settles for staying put."""
_WHIM = 0.1
"""The share of its usual error that touches each spot. There are hundreds to err over."""


def next_unit(outlook: Outlook) -> Unit:
    """Those with least to decide go first, so that the fast ones see where the enemy has gone."""
    waiting = outlook.battle.unactivated(outlook.side)
    if outlook.overlooks():
        return outlook.luck.choice(waiting)

    def lateness(unit: Unit) -> tuple[int, float]:
        fixed = unit.fleeing or outlook.stays(unit)
        nearest = min(
            (unit.block.centre.distance_to(enemy.block.centre) for enemy in outlook.enemies),
            default=0,
        )
        # Of two alike, the one in front goes first and clears the way.
        return -1 if fixed else unit.move // 4, nearest

    return min(waiting, key=lateness)


def order_for(outlook: Outlook, unit: Unit) -> Order:
    battle = outlook.battle
    if unit.fleeing:
        return Order.to(unit.id, RALLY)
    if not outlook.enemies:
        return Order.to(unit.id, HOLD)
    move, moved = _move(outlook, unit)
    choices = [(act, False) for act in shots_and_spells.acts(outlook, battle, unit)]
    if moved:
        choices = [
            (act, True) for act in shots_and_spells.acts(outlook, moved.battle, moved.unit)
        ] + choices

    picked = [
        max(own, key=lambda choice: choice[0].worth)
        for by_commander in (False, True)
        if (own := [choice for choice in choices if choice[0].by_commander is by_commander])
    ]
    # A spell comes first, as it may help the shot. Of two shots, the first is the troops'.
    picked.sort(key=lambda choice: (choice[0].is_shot, choice[0].is_shot == choice[0].by_commander))
    before = [act.step for act, once_moved in picked if not once_moved]
    after = [act.step for act, once_moved in picked if once_moved]
    steps = [*before, *move, *after]
    if steps != move and not if_legal(Activation.on_a_copy, battle, unit, steps):
        steps = move
    return Order.to(unit.id, *(steps or [HOLD]))


def _move(outlook: Outlook, unit: Unit) -> tuple[list[Step], Activation | None]:
    battle = outlook.battle
    if outlook.stays(unit) or outlook.hesitates():
        return [], None
    choices = spots.reachable(battle, unit)
    scores = spot_scores.scores(outlook, choices)
    if outlook.temper.misjudgement:
        scores += [_WHIM * outlook.error() for _ in scores]
    for index in np.argsort(-scores, kind="stable")[:_DRY_RUNS].tolist():
        if not (steps := choices.steps(index)):
            break
        moved = if_legal(Activation.on_a_copy, battle, unit, steps)
        if moved and manoeuvres.alike(moved.unit.block, choices.block(index)):
            return steps, moved
    return [], None
