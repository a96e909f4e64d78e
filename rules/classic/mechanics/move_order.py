"""Turning the steps of an order into a move."""

import math
from collections.abc import Sequence

from rules.classic.battle import Battle, Referee
from rules.classic.mechanics import leadership, manoeuvres, march
from rules.classic.mechanics.manoeuvres import ABOUT
from rules.classic.mechanics.march import March, Test
from rules.classic.unit import Unit
from rules.classic.verbs import Back, Reform, Turn, Wheel
from rules.core.chance.events import Declared
from rules.core.orders.steps import Advance, Aim, Face, GoTo, Pivot, Place, Step
from rules.core.ranked.battle import put
from rules.core.refusals import Illegal
from rules.core.table.geometry import Block, Point, turn_between
from rules.core.table.scene import Stroke
from rules.core.text.words import listing, number

STRAIGHT_ENOUGH = 5
"""`to` does not spend a manoeuvre on fewer degrees than this."""
_CLOSE_ENOUGH = 0.25


class Move:
    """A unit's steps, worked out and checked. Nothing changes until `make`."""

    def __init__(self, battle: Battle, unit: Unit, steps: Sequence[Step] = ()) -> None:
        self.battle, self.unit = battle, unit
        self.march: March = march.begin(battle, unit)
        for step in steps:
            self.take(step)

    def roll(self, referee: Referee) -> Test | None:
        """Take the move's tests in turn, and give the one that is failed, if any is."""
        unit = self.unit
        for test in self.march.tests:
            why = f"tries {test.purpose}"
            if not leadership.passes(referee, unit, "manoeuvre", why, manoeuvres.drill(unit)):
                return test
        return None

    def make(self, referee: Referee, failed: Test | None = None) -> None:
        """Move the unit, as far as the manoeuvre whose test it has failed."""
        unit, march = self.unit, self.march
        end = failed or march
        told = [words for _, words in march.steps[: failed.steps if failed else None] if words]
        unit.done = True
        if failed and march.went_backwards:
            referee.battle.muddled += (unit.id,)
        if end.block == unit.block and end.rows == unit.rows:
            blocked = f", blocked by {march.stoppers[0]}" if march.stoppers and not failed else ""
            referee.record(Declared(action="hold", unit=unit.id, text=f"{unit} holds{blocked}."))
            return
        if len(end.path) > 1:
            referee.draw(Stroke.MOVE, unit, *end.path)
        text = f"{unit} {listing([*told, 'halts'] if failed else told) or 'edges forward'}."
        unit.rows, unit.moved = end.rows, True
        referee.record(put(unit, end.block, "move", text))

    def take(self, step: Step) -> None:
        march = self.march
        match step:
            case Advance(distance):
                march.advance(distance)
            case Back(distance):
                march.advance(distance, backwards=True)
            case Wheel(Point() | str() as place):
                march.wheel(self._wheel_to(place))
            case Wheel(float() | int() as degrees, backwards):
                march.wheel(degrees, backwards)
            case Pivot(degrees):
                march.pivot(degrees)
            case Face(aim):
                march.pivot(self._turn_to(aim, march.block))
            case Turn(degrees):
                march.turn(degrees)
            case Reform(width):
                march.reform(width)
            case GoTo(place, aim):
                self._go_to(point_of(self.battle, self.unit, place), aim)

    def _tries(self, step: Step) -> bool:
        """Take a step if it is legal, and say whether it was."""
        try:
            self.take(step)
        except Illegal:
            return False
        return True

    def _go_to(self, goal: Point, aim: Aim | None) -> None:
        """Head for a place, keeping enough of the Move to face the right way at the end."""
        march = self.march
        right, ahead = march.block.locate(goal)
        in_line = abs(right) <= _CLOSE_ENOUGH and ahead >= -_CLOSE_ENOUGH
        if not in_line and abs(self._turn_to(goal, march.block)) > STRAIGHT_ENOUGH:
            self._head_for(goal)
        wanted = max(march.block.locate(goal)[1], 0)
        distance = min(wanted, march.reach())
        if aim is None or abs(self._turn_to(aim, self._after(distance))) <= STRAIGHT_ENOUGH:
            march.advance(distance)
            return
        # A unit that stops sooner may need a little more of a pivot, so the dearer is kept back.
        turns = (self._turn_to(aim, self._after(each)) for each in (0, distance))
        kept = max(manoeuvres.pivot_cost(march.block, turn, march.move) for turn in turns)
        march.advance(min(wanted, march.reach(keeping=kept)))
        march.pivot(self._turn_to(aim, march.block))

    def _head_for(self, goal: Point) -> None:
        """Wheel if that gains more ground than a pivot would, or if a pivot has no room."""
        march = self.march
        turn, wheel = self._turn_to(goal, march.block), manoeuvres.wheel_to(march.block, goal)
        turn = ABOUT if abs(turn) >= ABOUT - STRAIGHT_ENOUGH else turn
        after_a_pivot = march.left - manoeuvres.pivot_cost(march.block, turn, march.move)
        falls_short = march.block.centre.distance_to(goal) > after_a_pivot
        if wheel is None:
            march.pivot(turn)
            return
        gained = march.left - march.wheel_cost(wheel) + manoeuvres.arc(march.block, wheel) / 2
        if falls_short and gained > after_a_pivot and self._tries(Wheel(wheel)):
            return
        try:
            march.pivot(turn)
        except Illegal:
            if not self._tries(Wheel(wheel)):
                raise

    def _wheel_to(self, place: Place) -> float:
        goal = point_of(self.battle, self.unit, place)
        if (degrees := manoeuvres.wheel_to(self.march.block, goal)) is None:
            raise Illegal(f"No wheel brings {goal} ahead of {self.unit.id}. Use `face`.", "K31")
        return degrees

    def _after(self, distance: float) -> Block:
        return self.march.block.advanced(distance)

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
