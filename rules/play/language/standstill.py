"""Finds the moves that would spend a unit's order and leave it where it stands."""

from typing import Any

from rules.core.orders.steps import Advance, GoTo
from rules.core.table.geometry import turn_between
from rules.play.cutting import short
from rules.play.order_queue import Line, Queue

_UNSEEN_LENGTH, _UNSEEN_ANGLE = 0.05, 0.5
"""Less than these rounds to nothing in a report."""


def warnings(queue: Queue) -> tuple[str, ...]:
    idle = [short(line.order) for line in queue.lines if goes_nowhere(queue, line)]
    return (f"⚠ `{'; '.join(idle)}` would go nowhere.",) if idle else ()


def goes_nowhere(queue: Queue, line: Line) -> bool:
    if not line.before.turn or not any(step.moves for step in line.given.steps):
        return False
    before, after, views = line.before, line.run.battle, queue.ruleset.views
    pairs: list[tuple[Any, Any]] = [
        (unit, after.units[unit.id]) for unit in before.army(queue.side)
    ]
    if any(was.on_table != now.on_table for was, now in pairs):
        return False
    placed = [(was, now) for was, now in pairs if was.on_table]
    if any(
        was.stance.centre.distance_to(now.stance.centre) >= _UNSEEN_LENGTH for was, now in placed
    ):
        return False
    # A unit that sets off may pivot and then find no room, and that is no better.
    return any(isinstance(step, Advance | GoTo) for step in line.given.steps) or all(
        abs(turn_between(was.stance.facing, now.stance.facing)) < _UNSEEN_ANGLE
        and views.piece(before, was).bases == views.piece(after, now).bases
        for was, now in placed
    )
