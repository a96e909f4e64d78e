"""The moves that are left to a unit that is hemmed in: part of a turn, a way round, or back.

These take many tries to find, so only a unit that needs them is given them.
"""

from collections.abc import Iterator
from itertools import islice

from rules.core.orders.steps import Advance, GoTo, Pivot
from rules.core.refusals import if_legal
from rules.core.table.geometry import turn_between
from rules.core.text.words import inches
from rules.regiments.battle import Battle
from rules.regiments.mechanics.movement import Mover
from rules.regiments.phases.strategic.activation import Activation
from rules.regiments.phases.strategic.manoeuvres import Manoeuvre, round_down
from rules.regiments.unit import Unit

_TURN_STRIDE, _DETOUR_STRIDE = 5, 15
_LEAST_ADVANCE = 1
_STEPS_BACK = (0.5, 1, 2)


def ways_out(so_far: Activation, enemy: Unit) -> Iterator[Manoeuvre]:
    """List the ways out, with those that deal with an enemy first."""
    block = so_far.unit.block
    turn = so_far.mover.turn_to(block.centre.bearing_to(enemy.block.centre))
    toward = -1 if turn < 0 else 1
    if abs(turn) >= _TURN_STRIDE and not _can_turn(so_far, turn):
        yield from islice(_part_turns(so_far, enemy, turn), 1)
        yield from islice(_making_room(so_far, enemy), 1)
    for way in toward, -toward:
        angles = range(way * _DETOUR_STRIDE, way * 180, way * _DETOUR_STRIDE)
        yield from islice((each for angle in angles for each in _detour(so_far, angle)), 1)
    yield from _detour(so_far, toward * 180)


def _part_turns(so_far: Activation, enemy: Unit, turn: float) -> Iterator[Manoeuvre]:
    largest = int(abs(turn)) // _TURN_STRIDE * _TURN_STRIDE
    for degrees in range(largest, 0, -_TURN_STRIDE):
        pivot = Pivot(-degrees if turn < 0 else degrees)
        if _can_turn(so_far, pivot.degrees):
            yield Manoeuvre(pivot, f"Turn {pivot}° toward {enemy}", enemy.id)


def _making_room(so_far: Activation, enemy: Unit) -> Iterator[Manoeuvre]:
    """List short steps back that leave the room, and the Move, to face an enemy."""

    def faces(_: Battle, unit: Unit) -> bool:
        bearing = unit.block.centre.bearing_to(enemy.block.centre)
        return abs(turn_between(unit.block.facing, bearing)) < 1

    for distance in _STEPS_BACK:
        spot = so_far.unit.block.advanced(-distance).centre.rounded(1)
        mover = _trial(so_far)
        if_legal(mover.go_to, spot, lambda at: at.bearing_to(enemy.block.centre))
        if faces(mover.battle, mover.unit) and not mover.obstacle(mover.unit.block):
            yield Manoeuvre(GoTo(spot, enemy.id), f"Step back and face {enemy}", enemy.id, faces)


def _detour(so_far: Activation, degrees: int) -> Iterator[Manoeuvre]:
    mover, pivot = _trial(so_far), Pivot(degrees)
    if if_legal(mover.pivot, degrees) is None:
        return
    mover.advance(mover.reach())
    distance = round_down(mover.path[0].distance_to(mover.path[-1]))
    if distance >= _LEAST_ADVANCE:
        turn = "about" if abs(degrees) == 180 else f"{pivot}°"
        label = f"Turn {turn} and advance {inches(distance)}"
        yield Manoeuvre(Advance(distance), label, pivot=pivot)


def _can_turn(so_far: Activation, degrees: float) -> bool:
    mover = _trial(so_far)
    return if_legal(mover.pivot, degrees) is not None and not mover.obstacle(mover.unit.block)


def _trial(so_far: Activation) -> Mover:
    """Go on from an activation with a copy of its unit alone, which is quicker than a dry run."""
    mover = Mover(so_far.battle, so_far.unit.copy())
    mover.spent = so_far.mover.spent
    return mover
