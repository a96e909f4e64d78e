"""Finds the legal orders that come nearest to a turn which cannot be made as it was given."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from rules.core.orders.steps import Face, GoTo, Pivot, Step
from rules.core.table.geometry import Point, turn_between
from rules.play.language.situation import Situation, Steps

_TRIES = 8
"""A turn is tried in this many shares, from the largest down, and the best is then refined."""
_LEAST_TURN = 5
_STEPS_BACK = (0.5, 1, 2)


def largest_part(situation: Situation, steps: Steps) -> Iterator[Steps]:
    """Give some steps with as much of their last turn as is legal. The situation has no steps."""
    turns = [at for at, step in enumerate(steps) if isinstance(step, Face | Pivot)]
    if not turns or not (whole := _angle(situation, steps[: turns[-1]], steps[turns[-1]])):
        return

    def turning(degrees: int) -> Steps:
        pivot = Pivot(-degrees if whole < 0 else degrees)
        return (*steps[: turns[-1]], pivot, *steps[turns[-1] + 1 :])

    refused = round(abs(whole))
    stride = max(refused // _TRIES, _LEAST_TURN)
    for legal in range(refused - stride, _LEAST_TURN - 1, -stride):
        if situation.allows(*turning(legal)):
            while refused - legal > 1:
                middle = (legal + refused) // 2
                fits = situation.allows(*turning(middle))
                legal, refused = (middle, refused) if fits else (legal, middle)
            yield turning(legal)
            return
        refused = legal


def making_room(situation: Situation, steps: Steps) -> Iterator[Steps]:
    """List short steps back after which a lone turn can be made in full."""
    if len(steps) != 1 or (angle := _angle(situation, (), turn := steps[0])) is None:
        return
    block = situation.block()
    aim = turn.aim if isinstance(turn, Face) else round(block.facing + angle) % 360
    for distance in _STEPS_BACK:
        step = GoTo(block.advanced(-distance).centre.rounded(), aim)
        left = _angle(situation, (step,), Face(aim))
        if left is not None and abs(left) < 1:
            yield (step,)


def then_facing(situation: Situation, way: Sequence[Step | None], face: Face) -> list[Step | None]:
    """End a move with a facing. A `to` keeps back the Move for it, so one is used if need be."""
    if not way or situation.is_deploying:
        return [*way, face]
    if isinstance(last := way[-1], GoTo):
        return [*way[:-1], replace(last, facing=face.aim)]
    only_moves = all(step and step.moves for step in way)
    if situation.allows(*way, face) or not only_moves or not (run := situation.run(*way)):
        return [*way, face]
    return [GoTo(situation.block(run.battle).centre.rounded(), face.aim)]


def _angle(situation: Situation, before: Steps, turn: Step) -> float | None:
    if isinstance(turn, Pivot):
        return turn.degrees
    if not isinstance(turn, Face) or (before and not situation.allows(*before)):
        return None
    start = replace(situation, steps=before)
    block, aim = start.block(), turn.aim
    if isinstance(aim, str):
        if aim not in start.shown:
            return None
        aim = start.shown[aim].stance.centre
    heading = block.centre.bearing_to(aim) if isinstance(aim, Point) else aim
    return turn_between(block.facing, heading)
