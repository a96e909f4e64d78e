"""A nudge is a small correction to where an order ends, for players who would rather tap."""

from collections.abc import Callable, Sequence
from typing import Any

from rules.core.game.answers import DryRun, Nudge
from rules.core.game.battle import BaseBattle, BaseUnit
from rules.core.orders.order import Order
from rules.core.orders.steps import HOLD, Deploy, GoTo, Step
from rules.core.refusals import Illegal
from rules.core.table.geometry import Block, Point, turn_between

STEP = 1
TURN = 15
_NOTICEABLE = 0.1
_ROUNDING = 0.005
"""An order gives a place to two decimals, which can shift it this far."""


def nudged(
    dry_run: Callable[[Order], DryRun[Any]],
    battle: BaseBattle[Any],
    order: Order,
    nudge: Nudge,
    zone: Block | None = None,
) -> Order:
    """Put one `to` or `deploy` in place of an order's moves, and keep its other steps."""
    unit = _moved_unit(dry_run(order))
    deploying = isinstance(order[0].step, Deploy)
    start = None if deploying else battle.units[unit.id].stance.centre
    goal = shifted(unit.stance, nudge, STEP, 2 * STEP if deploying else STEP, start)
    goal = slid_into(zone, goal) if zone else goal
    # A ruleset's own kind of `to`, such as a run, stays what it is.
    going = next((type(step) for step in order.steps if isinstance(step, GoTo)), GoTo)
    move = (Deploy if deploying else going)(*place(goal, unit.faces))
    result = Order.to(unit.id, *_with_move(order.steps, move))
    if not noticeable(unit.stance, _moved_unit(dry_run(result)).stance, nudge, start):
        raise Illegal(f"{unit.id} can go no further that way.")
    return result


def shifted(
    block: Block, nudge: Nudge, step: float, sideways: float, start: Point | None = None
) -> Block:
    """Find where a move that ends at `block` should end instead.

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


def slid_into(zone: Block, block: Block) -> Block:
    """Slide a block the least way that brings it inside a zone, as when it turns at the edge."""

    def overhang(spots: Sequence[float], size: float) -> float:
        limit = size / 2 - _ROUNDING
        return max(max(spots) - limit, 0) + min(min(spots) + limit, 0)

    rights, aheads = zip(*zone.locate_corners(block), strict=True)
    right, ahead = zone.locate(block.centre)
    right -= overhang(rights, zone.width)
    return block.at(zone.point(right, ahead - overhang(aheads, zone.depth)))


def place(goal: Block, faces: bool = True) -> tuple[Point, int | None]:
    """Give a point and a facing that are short enough to print in an order."""
    return goal.centre.rounded(2), round(goal.facing) if faces else None


def noticeable(
    before: Block, after: Block, nudge: Nudge | None = None, start: Point | None = None
) -> bool:
    """Say whether a nudge did what its button says. One that meets an obstacle may not."""
    if start and nudge in (Nudge.FORWARD, Nudge.BACK):
        longer = start.distance_to(after.centre) - start.distance_to(before.centre)
        return (longer if nudge is Nudge.FORWARD else -longer) >= _NOTICEABLE
    turned = abs(turn_between(after.facing, before.facing))
    return after.centre.distance_to(before.centre) >= _NOTICEABLE or turned >= 1


def _moved_unit(run: DryRun[Any]) -> BaseUnit:
    if not run.can_nudge:
        raise Illegal("That order has no move to adjust.")
    unit: BaseUnit = run.battle.units[run.unit]
    return unit


def _with_move(steps: Sequence[Step], move: Step) -> list[Step]:
    first = next((index for index, step in enumerate(steps) if step.moves), len(steps))
    after = (step for step in steps[first:] if not step.moves)
    return [step for step in (*steps[:first], move, *after) if step != HOLD]
