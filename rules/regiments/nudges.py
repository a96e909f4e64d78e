"""Small corrections to where an order ends, for players who would rather tap than type."""

from rules.core import orders
from rules.core.answers import Nudge
from rules.core.geometry import Block, turn_between
from rules.core.refusals import Illegal
from rules.core.sides import Side
from rules.regiments import closeups
from rules.regiments.activation import MOVES
from rules.regiments.battle import Battle, Phase
from rules.regiments.commands import VERBS

TURN = 15
STEP = 1
DEPLOYMENT_STEP = 2
"""Sideways: a deployment zone is far wider than it is deep."""
_NOTICEABLE = 0.1


def nudged(battle: Battle, side: Side, order: str, nudge: Nudge) -> str:
    unit = closeups.end_of(battle, side, order)
    deploying = battle.phase is Phase.DEPLOYMENT
    goal = _shifted(unit.block, nudge, DEPLOYMENT_STEP if deploying else STEP)
    where = f"{round(goal.centre.x, 2):g},{round(goal.centre.y, 2):g} facing {goal.facing:.0f}"
    if deploying:
        return f"{unit.id} deploy {where}"

    # `to` shortens the advance to pay for a pivot, so a ghost at its limit can still be turned.
    before, after = _other_steps(order)
    result = f"{unit.id} {'; '.join([*before, f'to {where}', *after])}"
    end = closeups.end_of(battle, side, result).block
    turned = abs(turn_between(end.facing, unit.block.facing))
    if end.centre.distance_to(unit.block.centre) < _NOTICEABLE and turned < 1:
        raise Illegal(f"{unit.id} can go no further that way.", "G28")
    return result


def _shifted(block: Block, nudge: Nudge, sideways: float) -> Block:
    """Forward and back are as the unit faces. Left and right are as the picture shows them."""
    if 90 < block.facing < 270:
        sideways = -sideways
    if nudge in (Nudge.TURN_LEFT, Nudge.TURN_RIGHT):
        return block.pivoted(TURN if nudge is Nudge.TURN_RIGHT else -TURN)
    right, ahead = {
        Nudge.FORWARD: (0, STEP),
        Nudge.BACK: (0, -STEP),
        Nudge.LEFT: (-sideways, 0),
        Nudge.RIGHT: (sideways, 0),
    }[nudge]
    return block.at(block.point(right, ahead))


def _other_steps(order: str) -> tuple[list[str], list[str]]:
    """The shots and abilities that come before an order's move, and those that come after it."""
    before: list[str] = []
    after: list[str] = []
    steps = before
    for command in orders.parse(order, VERBS):
        match command.step:
            case orders.Shoot(target):
                steps.append(f"shoot {target}")
            case orders.Use(ability, target):
                steps.append(f"use {ability}" + (f" on {target}" if target else ""))
            case step if isinstance(step, MOVES):
                steps = after
    return before, after
