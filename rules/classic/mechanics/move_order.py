"""Turning the steps of an order into a move."""

import math
from collections.abc import Sequence

from rules.classic.battle import Battle, Referee
from rules.classic.mechanics import march
from rules.classic.mechanics.march import March
from rules.classic.unit import Unit
from rules.classic.verbs import Reform
from rules.core.chance.events import Declared
from rules.core.orders.steps import Advance, Aim, Face, GoTo, Pivot, Place, Step
from rules.core.ranked.battle import put
from rules.core.refusals import Illegal
from rules.core.table.geometry import Block, Point, turn_between
from rules.core.table.scene import Stroke
from rules.core.text.words import listing, number

STRAIGHT_ENOUGH = 5
"""`to` does not spend half the Move on a pivot of fewer degrees than this."""
_CLOSE_ENOUGH = 0.25


class Move:
    """A unit's steps, worked out and checked. Nothing changes until `make`."""

    def __init__(self, battle: Battle, unit: Unit, steps: Sequence[Step] = ()) -> None:
        self.battle, self.unit = battle, unit
        self.march: March = march.begin(battle, unit)
        self.told = [words for step in steps for words in self._take(step) if words]

    def make(self, referee: Referee) -> None:
        unit, march = self.unit, self.march
        unit.done = True
        if march.block == unit.block and march.rows == unit.rows:
            blocked = f", blocked by {march.stoppers[0]}" if march.stoppers else ""
            referee.record(Declared(action="hold", unit=unit.id, text=f"{unit} holds{blocked}."))
            return
        if len(march.path) > 1:
            referee.draw(Stroke.MOVE, unit, *march.path)
        text = f"{unit} {listing(self.told) or 'edges forward'}."
        referee.record(put(unit, march.block, "move", text))
        unit.rows, unit.moved = march.rows, True

    def _take(self, step: Step) -> list[str]:
        march = self.march
        match step:
            case Advance(distance):
                return [march.advance(distance)]
            case Pivot(degrees):
                return [march.pivot(degrees)]
            case Face(aim):
                return [march.pivot(self._turn_to(aim, march.block))]
            case GoTo(place, aim):
                return self._go_to(place, aim)
            case Reform(width):
                return [march.reform(width)]
        return []

    def _go_to(self, place: Place, aim: Aim | None) -> list[str]:
        """Go to a place. The one pivot is spent on getting there, or else on the last facing."""
        march, goal = self.march, point_of(self.battle, self.unit, place)
        right, ahead = march.block.locate(goal)
        turn = self._turn_to(goal, march.block)
        in_line = abs(right) <= _CLOSE_ENOUGH and ahead >= -_CLOSE_ENOUGH
        told = [] if in_line or abs(turn) <= STRAIGHT_ENOUGH else [march.pivot(turn)]
        wanted = max(march.block.locate(goal)[1], 0)

        end = march.block.advanced(min(wanted, march.reach()))
        if aim is None or abs(self._turn_to(aim, end)) <= STRAIGHT_ENOUGH:
            return [*told, march.advance(min(wanted, march.reach()))]
        if march.manoeuvred_at:
            raise Illegal(
                f"{self.unit.id} may pivot once in a move: to head for {goal}, or to face another "
                "way when it stops, but not both.",
                "K12",
            )
        advanced = march.advance(min(wanted, march.reach(keeping=march.pivot_cost)))
        return [advanced, march.pivot(self._turn_to(aim, march.block))]

    def _turn_to(self, aim: Aim, block: Block) -> float:
        return turn_between(block.facing, heading(self.battle, self.unit, aim, block.centre))


def round_down(distance: float, places: int = 1) -> float:
    """Round a length down for an order, so that it can still be paid for."""
    parts: int = 10**places
    return max(math.floor(distance * parts + 0.001) / parts, 0)


def heading(battle: Battle, unit: Unit, aim: Aim, start: Point) -> float:
    return start.bearing_to(point_of(battle, unit, aim)) if isinstance(aim, Point | str) else aim


def point_of(battle: Battle, unit: Unit, place: Place) -> Point:
    if isinstance(place, str):
        if (other := battle.find(place, unit.side.enemy)).id == unit.id:
            raise Illegal(f"{unit.id} cannot head for itself.", "K12")
        return other.block.centre
    if battle.table.margin(place) < 0:
        size = f"{number(battle.table.width)} by {number(battle.table.depth)}"
        raise Illegal(f"{place} is off the table, which is {size}.", "K10")
    return place
