"""Small corrections to where an order ends, for players who would rather tap than type."""

from collections.abc import Sequence

from rules.core.game.answers import Nudge
from rules.core.orders import grammar
from rules.core.orders.grammar import Verb
from rules.core.table.geometry import Block, Point, turn_between

TURN = 15
MOVES = (grammar.Advance, grammar.Pivot, grammar.Face, grammar.GoTo, grammar.Deploy)
_NOTICEABLE = 0.1


def shifted(
    block: Block, nudge: Nudge, step: float, sideways: float, start: Point | None = None
) -> Block:
    """Where a move that ends at `block` should end instead.

    Forward and back lengthen and shorten the move from `start`. For a unit that has not moved,
    they follow its facing. Left and right are as the picture shows them.
    """
    if nudge in (Nudge.TURN_LEFT, Nudge.TURN_RIGHT):
        return block.pivoted(TURN if nudge is Nudge.TURN_RIGHT else -TURN)
    course, shorter = block, step
    if start and (length := start.distance_to(block.centre)) >= _NOTICEABLE:
        course, shorter = block.at(block.centre, start.bearing_to(block.centre)), min(step, length)
    elif start:
        shorter = 0
    if 90 < course.facing < 270:
        sideways = -sideways
    right, ahead = {
        Nudge.FORWARD: (0, step),
        Nudge.BACK: (0, -shorter),
        Nudge.LEFT: (-sideways, 0),
        Nudge.RIGHT: (sideways, 0),
    }[nudge]
    return block.at(course.point(right, ahead))


def where(goal: Block, faces: bool = True) -> str:
    """A place as `to` and `deploy` take it."""
    point = f"{round(goal.centre.x, 2):g},{round(goal.centre.y, 2):g}"
    return f"{point} facing {goal.facing:.0f}" if faces else point


def noticeable(
    before: Block, after: Block, nudge: Nudge | None = None, start: Point | None = None
) -> bool:
    """Whether a nudge did what its button says. One that meets an obstacle may not."""
    if start and nudge in (Nudge.FORWARD, Nudge.BACK):
        longer = start.distance_to(after.centre) - start.distance_to(before.centre)
        return (longer if nudge is Nudge.FORWARD else -longer) >= _NOTICEABLE
    turned = abs(turn_between(after.facing, before.facing))
    return after.centre.distance_to(before.centre) >= _NOTICEABLE or turned >= 1


def with_move(order: str, verbs: Sequence[Verb], move: str) -> str:
    """An order's steps, with one move in place of its own, and its other steps where they were."""
    before: list[str] = []
    after: list[str] = []
    steps = before
    for command in grammar.parse(order, verbs):
        match command.step:
            case grammar.Shoot(target):
                steps.append(f"shoot {target}")
            case grammar.Use(ability, target):
                steps.append(f"use {ability}" + (f" on {target}" if target else ""))
            case grammar.Word(word) if word != "hold":
                steps.append(word)
            case step if isinstance(step, MOVES):
                steps = after
    return "; ".join([*before, move, *after])
