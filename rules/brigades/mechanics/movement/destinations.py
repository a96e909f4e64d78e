"""Turns what a player means by a move into places for the stands."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from rules.brigades.battle import Battle
from rules.brigades.mechanics.movement.moves import LAAGER_PACE, Goals, March, Move
from rules.brigades.mechanics.shape_words import Form, FormAt
from rules.brigades.mechanics.table import formations, shapes
from rules.brigades.mechanics.table.footprints import Footprint, Formation, arrayed, centred, merged
from rules.brigades.mechanics.table.shapes import SKIN, apart, settled
from rules.brigades.unit import Unit
from rules.brigades.verbs import AboutFace, Back, Support
from rules.core.orders.steps import Advance, Aim, Face, GoTo, Pivot, Step
from rules.core.refusals import Illegal, if_legal
from rules.core.table.geometry import Block, Edge, Point, turn_between

STEPS = (Advance, Pivot, Face, Back, Form, AboutFace)
"""These steps say exactly where to go. Several may add up to one move."""
STAND_OFF = 1
"""`toward` stops this far short of a unit."""
_SWERVES = (30, -30, 60, -60)


def as_they_stand(units: Sequence[Unit]) -> Goals:
    return {unit.id: unit.footprint for unit in units}


def after(battle: Battle, goals: Goals, step: Step) -> Goals:
    """Find where units would be after one more exact step, legal or not."""
    whole = merged(goals.values())
    match step:
        case Advance(distance):
            return _slid(battle, goals, whole.facing, distance)
        case Back(distance):
            return _slid(battle, goals, whole.facing + 180, distance)
        case Pivot(degrees):
            return _turned(goals, degrees)
        case Face(aim):
            return _turned(
                goals, turn_between(whole.facing, _bearing(battle, goals, whole.centre, aim))
            )
        case Form(shape) if shape in ("laager", *formations.REGULAR):
            return _formed(battle, goals, shape)
        case Form():
            return _irregular(battle, goals, step)
    return {id: Footprint(tuple(s.pivoted(180) for s in each.stands)) for id, each in goals.items()}


def approach(march: March, goals: Goals, step: GoTo) -> list[Move]:
    """Plan to go as near to a place as one move allows, in the shape that `goals` has."""
    battle, whole = march.battle, merged(goals.values())
    aim = step.facing
    if isinstance(step.place, Point):
        place, distance = step.place, whole.centre.distance_to(step.place)
    else:
        target = battle.present(step.place, march.units[0].side.enemy)
        if target.id in goals:
            raise Illegal(f"{target.id} cannot move toward itself.", "C6")
        place, distance = target.footprint.centre, max(whole.gap(target.footprint) - STAND_OFF, 0)
    heading = whole.centre.bearing_to(place)
    if aim is not None:
        end = whole.centre.step(heading, min(distance, march.units[0].pace))
        goals = _turned(goals, turn_between(whole.facing, _bearing(battle, goals, end, aim)))
    elif not isinstance(step.place, Point):
        goals = _wheeled(march, goals, turn_between(whole.facing, heading))

    best = furthest(march, goals, heading, distance)
    hoped = min(distance, *(pace for pace, _ in march.paces.values()))
    inward = -battle.layout.outward(Block(whole.centre, heading, 0, 0))
    for swerve in _SWERVES:
        if best and _shortfall(best, place) <= whole.centre.distance_to(place) - hoped / 2:
            break
        other = furthest(march, goals, heading + inward * swerve, distance)
        if other and (not best or _shortfall(other, place) < _shortfall(best, place) - 1):
            best = other
    return best or march.plan(goals)


def furthest(march: March, goals: Goals, heading: float, limit: float) -> list[Move] | None:
    """Find the longest legal move along a heading, if there is one."""
    question = "furthest", tuple(goals.items()), heading, limit
    return march.recall(question, lambda: _furthest(march, goals, heading, limit))


def _furthest(march: March, goals: Goals, heading: float, limit: float) -> list[Move] | None:
    battle = march.battle
    limit = min(limit, *(pace + 2 * goals[id].radius for id, (pace, _) in march.paces.items()))
    limit = min(limit, march.pathfinders[march.units[0].id].room(merged(goals.values()), heading))
    for _ in range(8):
        if (over := march.overrun(_slid(battle, goals, heading, limit))) <= SKIN / 2 or limit <= 0:
            break
        limit = max(limit - over, 0)
    stride = max(limit / 10, 0.5)
    for distance in (limit - stride * back for back in range(int(settled(limit / stride)) + 1)):
        if distance > SKIN and (
            moves := if_legal(march.plan, _slid(battle, goals, heading, distance))
        ):
            return moves
    return None


def partway(march: March, moves: Sequence[Move]) -> list[Move] | None:
    """Plan as much of some moves as a shorter pace allows."""
    goals = {move.unit: move.footprint for move in moves}
    if whole := if_legal(march.plan, goals):
        return whole
    here = as_they_stand(march.units)
    start, end = merged(here.values()), merged(goals.values())
    turned = _wheeled(march, here, turn_between(start.facing, end.facing))
    heading, distance = start.centre.bearing_to(end.centre), start.centre.distance_to(end.centre)
    reforms = any(goals[id].formation is not here[id].formation for id in goals)
    backward = settled(abs(turn_between(end.facing, heading))) > 90
    if reforms and (distance <= LAAGER_PACE or backward):
        return None  # Its middle shifts only because its shape does.
    return furthest(march, turned, heading, distance)


def into_support(march: March, step: Support) -> list[Move]:
    """Plan a move to where most of a unit's stands support a friend, behind or beside (C32)."""
    battle, unit = march.battle, march.units[0]
    friend = battle.present(step.friend, unit.side)
    if len(march.units) > 1:
        raise Illegal("Send one unit at a time into support.", "C32")
    if friend.side is not unit.side or not (unit.is_infantry and friend.is_infantry):
        raise Illegal("Only infantry supports, and only friendly infantry.", "C32")
    if not battle.layout.contacts_of(friend.id):
        raise Illegal(f"{friend.id} is not fighting.", "C32")
    if not battle.layout.bodies[unit.id].may_support(battle.layout.bodies[friend.id]):
        raise Illegal(f"Their special rules do not let {unit} support {friend}.", "C32")

    def merit(spot: tuple[int, Footprint]) -> tuple[float, ...]:
        supporting, centre = spot[0], spot[1].centre
        return -supporting, apart(centre, unit.footprint.centre), *battle.layout.remoteness(centre)

    for _, footprint in sorted(support_spots(battle, unit, friend), key=merit):
        with suppress(Illegal):
            return march.plan({unit.id: footprint})
    raise Illegal(f"{unit.id} can reach no place where it would support {friend.id}.", "C32")


def support_spots(battle: Battle, unit: Unit, friend: Unit) -> Iterator[tuple[int, Footprint]]:
    """List the lines in which a unit would support a friend, with how many stands would."""
    ours, theirs = (battle.layout.bodies[each.id] for each in (unit, friend))
    if not ours.may_support(theirs):
        return
    fronts = list(dict.fromkeys(c.stand for c in battle.layout.contacts_of(friend.id) if c.frontal))
    (width, depth), count = unit.size, len(unit.roles)
    for front in fronts:
        frame = Block(front.centre, front.facing, width, depth)
        if ours.may_stand_behind(theirs):
            for first in range(1 - count, 1):
                row = [shapes.offset(frame, (first + n) * width, -depth) for n in range(count)]
                yield sum(shapes.behind(f, s) for f in fronts for s in row), Footprint(tuple(row))
        for way in (-1, 1):
            rights = (way * (front.width / 2 + (n + 0.5) * width) for n in range(count))
            row = [shapes.offset(frame, r, (front.depth - depth) / 2) for r in rights]
            yield 1, Footprint(tuple(row))


def _slid(battle: Battle, goals: Goals, heading: float, distance: float) -> Goals:
    """Slide units. A laager that goes too far to keep its square goes in column (F35)."""
    slid = {id: each.slid(heading, distance) for id, each in goals.items()}
    for id, each in slid.items():
        unit = battle.units[id]
        if distance > LAAGER_PACE and unit.in_laager and each.formation is Formation.LINE:
            slid[id] = centred(each.centre, each.facing, unit.size, 2, Formation.COLUMN)
    return slid


def _turned(goals: Goals, degrees: float) -> Goals:
    about = merged(goals.values()).centre
    return {id: each.turned(degrees, about) for id, each in goals.items()}


def _wheeled(march: March, goals: Goals, degrees: float) -> Goals:
    """Make as much of a turn as leaves half of the move for going forward."""
    spare = min(pace for pace, _ in march.paces.values()) / 2
    if settled(abs(degrees)) == 180:  # Either way round is as short.
        degrees = -180 * march.battle.layout.outward(merged(goals.values()).bounds)
    turns = (_turned(goals, degrees * share) for share in (1, 0.5, 0.25) if abs(degrees) >= 1)
    return next((turned for turned in turns if march.overrun(turned) <= -spare), goals)


def _formed(battle: Battle, goals: Goals, shape: str) -> Goals:
    """Form units into one line or column, whose front is where their front is now."""
    bounds = merged(goals.values()).bounds
    units = [battle.units[id] for id in goals]
    if shape == "laager" and not all(unit.is_wagon for unit in units):
        raise Illegal("Only a wagon forms a laager.", "C58")
    column = shape == Formation.COLUMN
    way = battle.layout.outward(bounds)

    def place(unit: Unit) -> float:
        right, ahead = bounds.locate(goals[unit.id].centre)
        return settled(-ahead if column else way * right)

    units.sort(key=place)
    spans = [len(unit.roles) * unit.size[column] for unit in units]
    formed, done = {}, 0.0
    for unit, span in zip(units, spans, strict=True):
        right, back = (0, done) if column else (way * (done + (span - sum(spans)) / 2), 0)
        front = bounds.point(right, bounds.length(Edge.LEFT) / 2 - back)
        formation = Formation.COLUMN if column else Formation.LINE
        formed[unit.id] = arrayed(front, bounds.facing, unit.size, len(unit.roles), formation)
        done += span
    return {id: formed[id] for id in goals}


def _irregular(battle: Battle, goals: Goals, step: Form) -> Goals:
    if len(goals) > 1:
        example = "`R1 form wedge; with R2 form block`"
        raise Illegal(f"Give each unit its own irregular shape, as in {example}.", "C3")
    ((id, now),) = goals.items()
    unit, front = battle.units[id], now.bounds.middle(Edge.FRONT)
    if isinstance(step, FormAt):
        return {id: formations.placed(unit, step.places, now.facing)}
    return {id: formations.laid_out(battle.layout, unit, step.shape, front, now.facing)}


def _bearing(battle: Battle, goals: Goals, start: Point, aim: Aim) -> float:
    if isinstance(aim, str):
        aim = battle.present(aim, battle.units[next(iter(goals))].side.enemy).footprint.centre
    return start.bearing_to(aim) if isinstance(aim, Point) else aim


def _shortfall(moves: Sequence[Move], place: Point) -> float:
    return apart(merged(move.footprint for move in moves).centre, place)
