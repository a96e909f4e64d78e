"""Where a move, a retreat or a climb onto a Fortification ends."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from rules.core.chance.events import Moved
from rules.core.game.one_order_each import Act
from rules.core.loose import detours, placement
from rules.core.loose.cluster import Cluster
from rules.core.loose.mirroring import Frame
from rules.core.loose.space import Obstacle, Room
from rules.core.refusals import Illegal
from rules.core.table.geometry import HAIR, Point
from rules.core.table.scene import Stroke
from rules.core.text.words import count, inches
from rules.warbands import ground
from rules.warbands.battle import ENGAGED_WITHIN, Battle, Referee
from rules.warbands.phases.move import dry_run
from rules.warbands.unit import Unit

_SHORTEST = 0.05


@dataclass(frozen=True, slots=True)
class Move(Act[Battle]):
    unit: Unit
    end: Cluster
    retreat: bool
    penalty: bool

    def declare(self, referee: Referee) -> None:
        unit, start, end = self.unit, self.unit.bases, self.end
        referee.draw(Stroke.FLIGHT if self.retreat else Stroke.MOVE, unit, start.centre, end.centre)
        unit.bases, unit.moved, unit.winded = end, True, self.penalty
        how = "retreat" if self.retreat else "move"
        # One model may go much further, round a corner or to close the ranks.
        distance = round(start.centre.distance_to(end.centre), 1) or max(start.travels_to(end))
        text = f"{unit} {how}s {inches(distance)} to {end.centre}"
        if shelter := ground.shelter(referee.battle, end):
            text += f", {shelter}"
        if self.retreat and not self.penalty:
            text += ", with no penalty"
        referee.record(Moved(unit=unit.id, how=how, to=end.centre, facing=0, text=f"{text}."))

    def prospects(self, battle: Battle) -> Iterator[str]:
        return dry_run.prospects(battle, self.unit)

    def cautions(self, battle: Battle) -> Iterator[str]:
        unit = self.unit
        if self.penalty:
            yield f"{unit.id} retreats, and cannot cast, shoot or charge this turn"
        yield from (f"{unit.id} is engaged with {enemy.id}" for enemy in battle.engaged_with(unit))


def go_to(battle: Battle, unit: Unit, goal: Point) -> Move:
    """Go as near to a point as the unit's Move allows."""
    _require_mobile(unit)
    if battle.table.margin(goal) < 0:
        raise Illegal(f"{goal} is off the table.", "W16")
    end = placement.move(unit.bases, goal, unit.move, _room(battle, unit))
    if not end:
        clear = inches(ENGAGED_WITHIN)
        raise Illegal(f"{unit} has no way to end more than {clear} from every enemy.", "W20")
    if max(unit.bases.travels_to(end)) < _SHORTEST and not battle.engaged_with(unit):
        raise Illegal(f"{unit} can get no nearer to {goal}. Use `{unit.id} hold`.", "W19")
    return _move(battle, unit, end)


def advance(battle: Battle, unit: Unit, distance: float) -> Move:
    """Go straight toward the enemy's edge."""
    _require_mobile(unit)
    if distance > unit.move + HAIR:
        asked = inches(distance, unit.move)
        raise Illegal(f"{unit} has Move {inches(unit.move)}, and cannot go {asked}.", "W19")
    goal = unit.bases.centre.step(ground.zone(battle.table, unit.side).facing, distance)
    return go_to(battle, unit, battle.table.nearest_inside(goal))


def way_back(battle: Battle, unit: Unit) -> Point:
    """Give the goal of a retreat that names none."""
    if not (enemies := battle.engaged_with(unit)):
        raise Illegal(f"{unit} is not engaged, so it has nothing to retreat from.", "W20")
    crowd = Cluster(tuple(spot for enemy in enemies for spot in enemy.bases.spots), 0)
    return detours.away_from(unit.bases, crowd, unit.move, battle.table)


def climb(battle: Battle, unit: Unit, fortification: Unit) -> Move:
    """Put every model wholly on top."""
    _require_mobile(unit)
    if not fortification.is_fortification:
        raise Illegal(f"{fortification} is not a Fortification.", "W15")
    if ground.on_top(unit.bases, fortification):
        raise Illegal(f"{unit} is on {fortification.id} already.", "W15")
    frame = Frame.of(_room(battle, unit), unit.bases, fortification.bases)
    room = frame.room(_room(battle, unit))
    start, top = frame.cluster(unit.bases), frame.cluster(fortification.bases)
    free = [spot for spot in _places_on_top(top, start) if not room.at(spot, start.radius)]
    if len(free) < len(start):
        places = count(len(free), "such model")
        raise Illegal(f"{fortification} has room for {places}; {unit.id} has {len(start)}.", "W15")
    ends: dict[Point, Point] = {}
    for spot in sorted(start.spots, key=top.distance_to, reverse=True):
        ends[spot] = min(free, key=spot.distance_to)
        free.remove(ends[spot])
    end = Cluster(tuple(ends[spot] for spot in start.spots), start.radius)
    if obstacle := room.against_move(start, end, unit.move):
        why = f"{unit} cannot all get on {fortification.id}: it would {obstacle}."
        nearer = f" `{unit.id} toward {fortification.id}` takes it nearer."
        raise Illegal(why + nearer if obstacle is Obstacle.TOO_FAR else why, "W15")
    return _move(battle, unit, frame.moved(unit.bases, end))


def _places_on_top(top: Cluster, bases: Cluster) -> list[Point]:
    """List places for as many bases as will fit, in rings from the rim inward."""
    centre, ring = top.spots[0], top.radius - bases.radius
    spots = []
    while ring >= bases.radius:
        fit = int(math.pi / math.asin(bases.radius / ring))
        spots += [centre.step(360 * place / fit, ring) for place in range(fit)]
        ring -= 2 * bases.radius
    return spots or [centre]


def _require_mobile(unit: Unit) -> None:
    if not unit.move:
        raise Illegal(f"{unit} cannot move.", "W13" if unit.is_fortification else "W19")


def _room(battle: Battle, unit: Unit) -> Room:
    """Only a retreat has to keep away from a Fortification."""
    retreating, enemies = bool(battle.engaged_with(unit)), battle.on_table(unit.side.enemy)
    return ground.room(battle, unit, [e for e in enemies if retreating or not e.is_fortification])


def _move(battle: Battle, unit: Unit, end: Cluster) -> Move:
    return Move(unit, end, bool(battle.engaged_with(unit)), battle.has_retreat_penalty(unit))
