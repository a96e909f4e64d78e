"""Nudges for a move, which has one pivot at most and so cannot step sideways."""

from rules.classic.battle import Battle
from rules.classic.mechanics.move_order import Move, round_down
from rules.classic.unit import Unit
from rules.core.game import nudges
from rules.core.game.answers import Nudge
from rules.core.orders.steps import Advance, Pivot, Step
from rules.core.refusals import Illegal
from rules.core.table.geometry import Block, turn_between

STEP = 0.5


def nudged(battle: Battle, unit: Unit, move: Move, nudge: Nudge) -> list[Step]:
    """Give a move's new steps. Forward and back change its length, and the others its pivot."""
    start, end = unit.block, move.march.block
    pivot = move.march.manoeuvred_at or start
    before = start.locate(pivot.centre)[1]
    turn = turn_between(start.facing, end.facing) + _turn(end, nudge)
    after = end.centre.distance_to(pivot.centre)
    if move.march.rows != unit.rows:
        raise Illegal("A change of frontage cannot be nudged.")
    further = {Nudge.FORWARD: STEP, Nudge.BACK: -STEP}.get(nudge, 0)
    if before and not after:
        before += further
    else:
        after += further

    march = Move(battle, unit).march
    steps: list[Step] = []
    if (before := min(before, march.reach(keeping=march.pivot_cost if round(turn) else 0))) > 0:
        steps.append(Advance(round_down(before, 2)))
        march.advance(before)
    if march.pivot(round(turn)):
        steps.append(Pivot(round(turn)))
    if (after := min(after, march.reach())) > 0 or not steps:
        steps.append(Advance(round_down(after, 2)))
        march.advance(max(after, 0))
    if not nudges.noticeable(end, march.block):
        raise Illegal(f"{unit.id} can go no further that way.")
    return steps


def _turn(block: Block, nudge: Nudge) -> int:
    """Give the degrees that a nudge turns by. Left and right are as the picture shows them."""
    mirrored = -1 if 90 < block.facing < 270 else 1
    ways = {Nudge.TURN_LEFT: -1, Nudge.TURN_RIGHT: 1, Nudge.LEFT: -mirrored, Nudge.RIGHT: mirrored}
    return nudges.TURN * ways.get(nudge, 0)
