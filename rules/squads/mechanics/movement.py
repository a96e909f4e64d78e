"""Where a unit's bases end up: after a move, a charge or its Minimum Move."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain

from rules.core.loose import placement
from rules.core.loose.cluster import Cluster
from rules.core.loose.space import Obstacle
from rules.core.orders.steps import Advance, GoTo, Step
from rules.core.refusals import Illegal
from rules.core.table.geometry import HAIR, Point, turn_between
from rules.core.text.words import inches, number
from rules.squads import ground
from rules.squads.battle import ENGAGEMENT, Battle
from rules.squads.unit import Unit

_SAME_LINE = 0.51
"""Facings are whole degrees, so headings that differ by no more than this are one line."""


class CannotCharge(Illegal):
    """The charge would be refused wherever the two units stood."""


def require_sensible(battle: Battle, unit: Unit, step: Step) -> None:
    """Refuse a move that is wrong wherever the unit starts it, and whatever the dice do."""
    move, table = unit.move, battle.table
    match step:
        case Advance(distance) if distance > move + HAIR:
            text = f"{unit} moves {inches(move)} in one action, not {inches(distance, move)}."
            raise Illegal(f"{text} To use both actions, give two moves, or `run to` a point.", "Q3")
        case GoTo(Point() as goal) if table.margin(goal) < 0:
            size = f"{number(table.width)} by {number(table.depth)}"
            raise Illegal(f"{goal} is off the table, which is {size}.", "Q15")


def advance(battle: Battle, unit: Unit, distance: float) -> Cluster:
    """Go exactly so far straight ahead, or refuse."""
    move, room = unit.move, ground.room(battle, unit)
    after = unit.bases.stepped(unit.facing, distance)
    match room.against_move(unit.bases, after, move):
        case None:
            return after
        case Obstacle.TOO_FAR:
            cost = max(map(room.cost, unit.bases.spots, after.spots))
            text = f"Cover counts double for {unit}, so that costs {inches(cost, move)}"
            raise Illegal(f"{text} of its {inches(move)} Move.", "Q23")
        case obstacle:
            text = f"{unit} cannot advance {inches(distance)}: it would {obstacle}."
            rule = "Q17" if obstacle is Obstacle.WALL else "Q20"
            raise Illegal(f"{text} With `to` and a point, it goes as far as it can.", rule)


def toward(battle: Battle, unit: Unit, goal: Point) -> Cluster:
    """Go as near to a goal as one move allows, making any Minimum Move if the goal is that far."""
    profile, room = unit.profile, ground.room(battle, unit)
    far_enough = unit.bases.centre.distance_to(goal) >= profile.minimum_move - HAIR
    for least in dict.fromkeys((profile.minimum_move if far_enough else 0, 0)):
        if after := placement.move(unit.bases, goal, unit.move, room, least):
            return after
    raise Illegal(f"{unit} has no room to get over {inches(ENGAGEMENT)} from the enemy.", "Q22")


def _require_charger(battle: Battle, unit: Unit) -> None:
    if unit.profile.flies:
        raise CannotCharge(f"{unit} is Aerial, and never charges.", "Q23")
    if not unit.melee:
        raise CannotCharge(f"{unit} has no melee Attack, so it cannot charge.", "Q24")
    if unit.shaken:
        raise CannotCharge(f"{unit} is Shaken, and cannot charge until it rallies.", "Q26")
    if battle.engaged_with(unit):
        raise Illegal(f"{unit} is engaged, so it cannot charge. It can `fight`.", "Q22")


def charge_reach(battle: Battle, unit: Unit) -> float | None:
    """Say how far off an enemy can be, for a unit that moves and then charges."""
    try:
        _require_charger(battle, unit)
    except Illegal:
        return None
    return 2 * unit.move + ENGAGEMENT


def require_charge(battle: Battle, unit: Unit, target: Unit) -> None:
    """Check everything about a charge but whether there is a way through."""
    _require_charger(battle, unit)
    if target.profile.flies:
        raise CannotCharge(f"{target} is Aerial, and cannot be charged.", "Q23")
    gap, reach = unit.bases.gap(target.bases), unit.move + ENGAGEMENT
    if gap > reach + HAIR:
        text = f"{target} is {inches(gap, reach)} away, and a charge by {unit.id} reaches"
        raise Illegal(f"{text} {inches(reach)}: its Move and {inches(ENGAGEMENT)} more.", "Q19")
    if not ground.sees(battle.table, unit, target):
        raise Illegal(f"Blocking terrain hides {target} from {unit.id}.", "Q17")


def charge(battle: Battle, unit: Unit, target: Unit) -> Cluster:
    """Close with a target, and engage other enemies only if there is no other way to reach it."""
    require_charge(battle, unit, target)
    bystanders = [each for each in battle.on_table(target.side) if not each.profile.flies]
    for closing_with in ([target], bystanders):
        room = ground.room(battle, unit, *closing_with)
        if after := placement.into_contact(unit.bases, target.bases, unit.move, room, ENGAGEMENT):
            return after
    text = f"{unit} has no clear way to get within {inches(ENGAGEMENT)} of {target.id}"
    raise Illegal(f"{text} with its {inches(unit.move)} Move.", "Q20")


@dataclass(frozen=True)
class Line:
    """How far a unit has gone in one straight line, over one move or several (Q21)."""

    heading: float = 0
    length: float = 0

    def continued_by(self, heading: float) -> bool:
        return abs(turn_between(self.heading, heading)) <= _SAME_LINE

    def after(self, before: Cluster, after: Cluster) -> "Line":
        """Give the line that a unit is on after another move."""
        if before.centre.distance_to(after.centre) <= HAIR:
            return self
        heading, travel = before.centre.bearing_to(after.centre), min(before.travels_to(after))
        return Line(heading, travel + (self.length if self.continued_by(heading) else 0))


def forced_move(
    battle: Battle, unit: Unit, line: Line, veer: float | None
) -> tuple[float, Cluster] | None:
    """Find the heading and end of a Minimum Move: straight ahead, or else the nearest to `veer`."""
    room, bases = ground.room(battle, unit), unit.bases
    for heading in chain([unit.facing], _headings_to_veer(battle, unit, veer)):
        covered = line.length if line.continued_by(heading) else 0
        distance = unit.profile.minimum_move - covered
        if any(room.at(spot.step(heading, distance), bases.radius) for spot in bases.spots):
            continue  # This is quick to check, and is what usually rules a heading out.
        if not room.against_move(bases, after := bases.stepped(heading, distance), math.inf):
            return heading, after
    return None


def _headings_to_veer(battle: Battle, unit: Unit, veer: float | None) -> Iterator[float]:
    """List the slightest turns first and, of two alike, the one toward the middle of the battle."""
    heading = unit.facing if veer is None else veer
    inward = 1 if turn_between(heading, unit.bases.centre.bearing_to(battle.middle)) >= 0 else -1
    for turn in sorted(range(180, -180, -1), key=abs):
        yield (heading + inward * turn) % 360
