"""Nudges for a move. They change its last advance or its last change of facing, and add no test."""

from rules.classic.battle import Battle
from rules.classic.mechanics import manoeuvres
from rules.classic.mechanics.move_order import Move, round_down
from rules.classic.unit import Unit
from rules.classic.verbs import Back, Wheel
from rules.core.game import nudges
from rules.core.game.answers import Nudge
from rules.core.orders.steps import Advance, Pivot, Step
from rules.core.refusals import Illegal, if_legal
from rules.core.table.geometry import Block, turn_between

STEP = 0.5


def nudged(battle: Battle, unit: Unit, move: Move, nudge: Nudge) -> list[Step]:
    """Give a move's new steps. Forward and back change its length, and the others its facing."""
    steps, end = [step for step, words in move.march.steps if words], move.march.block
    if further := {Nudge.FORWARD: STEP, Nudge.BACK: -STEP}.get(nudge):
        ways = [_lengthened(steps, further)]
    else:
        ways = _turned(unit, steps, _angle(end, nudge))
    start = unit.block.centre
    for way in ways[:-1]:
        if fitted := if_legal(_fitted, battle, unit, way):
            break
    else:
        fitted = _fitted(battle, unit, ways[-1])
    if not nudges.noticeable(end, Move(battle, unit, fitted).march.block, nudge, start):
        raise Illegal(f"{unit.id} can go no further that way.")
    return fitted


def _lengthened(steps: list[Step], by: float) -> list[Step]:
    for index, step in reversed(list(enumerate(steps))):
        if isinstance(step, Advance | Back):
            return [*steps[:index], type(step)(max(step.distance + by, 0)), *steps[index + 1 :]]
    return [*steps, Advance(max(by, 0))]


def _turned(unit: Unit, steps: list[Step], by: int) -> list[list[Step]]:
    """List the ways to face a little further round. A wheel that is too dear becomes a pivot."""
    if all(isinstance(step, Advance) for step in steps):
        return [[Wheel(by), *steps], [Pivot(by), *steps]] if steps else [[Pivot(by)]]
    turns: list[Step]
    for index, step in reversed(list(enumerate(steps))):
        match step:
            case Wheel(float() | int() as angle, backwards):
                wheel = Wheel(round(angle) + by, backwards)
                turns = [wheel] if backwards else [wheel, Pivot(round(angle) + by)]
            case Pivot(angle):
                turns = [Pivot(round(turn_between(0, angle + by)))]
            case _:
                continue
        return [[*steps[:index], turn, *steps[index + 1 :]] for turn in turns]
    raise Illegal(f"{unit.id} has used its free manoeuvre, so that move cannot be turned.", "K33")


def _fitted(battle: Battle, unit: Unit, steps: list[Step]) -> list[Step]:
    """Round the steps for an order, and cut each advance to what the Move leaves for it."""
    move, fitted = Move(battle, unit), []
    march = move.march
    for index, step in enumerate(steps):
        match step:
            case Advance(distance) | Back(distance):
                kept = sum(_cost(move, later) for later in steps[index + 1 :])
                reach = march.reach(kept, backwards=isinstance(step, Back))
                step = type(step)(round_down(min(distance, reach), 2))
            case Wheel(float() | int() as angle, backwards):
                step = Wheel(int(angle), backwards)
            case Pivot(angle):
                step = Pivot(round(angle))
        move.take(step)
        if step not in (Advance(0), Back(0), Wheel(0), Wheel(0, backwards=True), Pivot(0)):
            fitted.append(step)
    return fitted or [Advance(0)]


def _cost(move: Move, step: Step) -> float:
    march = move.march
    match step:
        case Wheel(float() | int() as angle):
            return march.wheel_cost(angle)
        case Pivot(angle):
            return manoeuvres.pivot_cost(march.block, round(angle), march.move)
    return 0


def _angle(block: Block, nudge: Nudge) -> int:
    """Give the degrees that a nudge turns by. Left and right are as the picture shows them."""
    mirrored = -1 if 90 < block.facing < 270 else 1
    ways = {Nudge.TURN_LEFT: -1, Nudge.TURN_RIGHT: 1, Nudge.LEFT: -mirrored, Nudge.RIGHT: mirrored}
    return nudges.TURN * ways[nudge]
