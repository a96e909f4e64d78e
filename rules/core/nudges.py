"""Small corrections to where an order ends, for players who would rather tap than type."""

from collections.abc import Sequence

from rules.core import orders
from rules.core.answers import Nudge
from rules.core.geometry import Block, turn_between
from rules.core.orders import Verb

TURN = 15
MOVES = (orders.Advance, orders.Pivot, orders.Face, orders.GoTo, orders.Deploy)
_NOTICEABLE = 0.1


def shifted(block: Block, nudge: Nudge, step: float, sideways: float) -> Block:
    """Forward and back are as the unit faces. Left and right are as the picture shows them."""
    if 90 < block.facing < 270:
        sideways = -sideways
    if nudge in (Nudge.TURN_LEFT, Nudge.TURN_RIGHT):
        return block.pivoted(TURN if nudge is Nudge.TURN_RIGHT else -TURN)
    right, ahead = {
        Nudge.FORWARD: (0, step),
        Nudge.BACK: (0, -step),
        Nudge.LEFT: (-sideways, 0),
        Nudge.RIGHT: (sideways, 0),
    }[nudge]
    return block.at(block.point(right, ahead))


def where(goal: Block, faces: bool = True) -> str:
    """A place as `to` and `deploy` take it."""
    point = f"{round(goal.centre.x, 2):g},{round(goal.centre.y, 2):g}"
    return f"{point} facing {goal.facing:.0f}" if faces else point


def noticeable(before: Block, after: Block) -> bool:
    turned = abs(turn_between(after.facing, before.facing))
    return after.centre.distance_to(before.centre) >= _NOTICEABLE or turned >= 1


def with_move(order: str, verbs: Sequence[Verb], move: str) -> str:
    """An order's steps, with one move in place of its own, and its other steps where they were."""
    before: list[str] = []
    after: list[str] = []
    steps = before
    for command in orders.parse(order, verbs):
        match command.step:
            case orders.Shoot(target):
                steps.append(f"shoot {target}")
            case orders.Use(ability, target):
                steps.append(f"use {ability}" + (f" on {target}" if target else ""))
            case orders.Word(word) if word != "hold":
                steps.append(word)
            case step if isinstance(step, MOVES):
                steps = after
    return "; ".join([*before, move, *after])
