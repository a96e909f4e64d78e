"""Units that are pushed about: making way, being stopped, and leaving the table (C10, C23, C24)."""

from collections.abc import Collection, Iterator

import shapely

from rules.brigades.battle import Battle, Referee
from rules.brigades.mechanics import one_die, standing_orders
from rules.brigades.mechanics.fighting import casualties
from rules.brigades.mechanics.movement import moves
from rules.brigades.mechanics.table import shapes
from rules.brigades.mechanics.table.pathfinding import TABLE_EDGE, Pathfinder
from rules.brigades.mechanics.table.shapes import TOUCH
from rules.brigades.unit import Unit
from rules.core.chance.events import Modifier
from rules.core.table.geometry import Block, Point
from rules.core.table.scene import Stroke
from rules.core.text.words import centimetres as cm

CLEAR = 1
"""A pushed unit stops this far short of an enemy, or of an engaged unit."""
LOST, ABSENT, HALTED = 0, 2, 4
"""A roll for leaving the table has each result if it is at most this."""


def push(
    referee: Referee, unit: Unit, heading: float, distance: float, how: str, verb: str
) -> None:
    """Slide a unit back until something stops it, with all that follows (C23)."""
    battle = referee.battle
    made_way = clear_way(referee, unit, heading, distance)
    pathfinder = Pathfinder.of(battle, unit, grounded=True)
    gone, blocker = pathfinder.slide(unit.footprint, heading, distance + CLEAR)
    other = battle.units.get(blocker or "")
    hostile = other is not None and (other.side is not unit.side or battle.engaged(other))
    stopped = gone < distance - TOUCH
    gone = min(max(gone - CLEAR if hostile else gone, 0), distance)
    while gone > 0 and (near := pathfinder.enemies_touching(unit.footprint.slid(heading, gone))):
        gone, blocker = max(gone - CLEAR, 0), blocker or near[0].id
    if gone < TOUCH:
        text = f"{unit} has no room to give ground, with {blocker or TABLE_EDGE} in its way."
    elif stopped:
        text = f"{unit} {verb} {cm(gone)}, and is stopped by {blocker}."
    elif gone < distance - TOUCH:
        text = f"{unit} {verb} {cm(gone)}, and stops short of {blocker}."
    else:
        text = f"{unit} {verb} {cm(gone)}."
    slide(referee, unit, heading, gone, how, text)
    risk_confusion(referee, unit, made_way)
    if stopped and other:
        casualties.confuse(referee, unit, f"it was pushed into {blocker}")
    elif stopped:
        casualties.risk_confusion(referee, unit, f"pushed into {blocker}")
    if off_table(battle, unit):
        unit.footprint = unit.footprint.slid(heading, -gone)
        unit.footprint = unit.footprint.slid(heading, pathfinder.room(unit.footprint, heading))
        leave(referee, unit)


def slide(
    referee: Referee, unit: Unit, heading: float, distance: float, how: str, text: str
) -> None:
    moves.put(
        referee, unit, unit.footprint.slid(heading, distance), how, text, stroke=Stroke.FLIGHT
    )


def off_table(battle: Battle, unit: Unit) -> bool:
    return not all(map(battle.land.holds, unit.stands))


def clear_way(
    referee: Referee, unit: Unit, heading: float, distance: float, pinned: Collection[str] = ()
) -> list[Unit]:
    """Have the friends in a unit's path make way, as far as the first that does not."""
    battle = referee.battle
    made_way: list[Unit] = []
    while True:
        pathfinder = Pathfinder.of(battle, unit, grounded=True)
        _, blocker = pathfinder.slide(unit.footprint, heading, distance)
        friend = battle.units.get(blocker or "")
        if not friend or friend in made_way or friend.id in pinned:
            return made_way
        ways = _ways_out(battle, unit, friend, heading, distance)
        if not (_willing(battle, unit, friend) and (way := next(ways, None))):
            return made_way
        text = f"{friend} makes way for {unit.id}, moving {cm(way[1])}."
        moves.put(referee, friend, friend.footprint.slid(*way), "make way", text)
        made_way.append(friend)


def risk_confusion(referee: Referee, unit: Unit, made_way: list[Unit]) -> None:
    for friend in made_way:
        casualties.risk_confusion(referee, unit, f"pushed through {friend.id}")
        casualties.risk_confusion(referee, friend, f"made way for {unit.id}")


def leave(referee: Referee, unit: Unit, returning: bool = False) -> None:
    """Roll for a unit that has left the table. Its footprint is where it left."""
    battle = referee.battle
    room = Pathfinder.of(battle, unit).fits(*unit.stands)
    blocked = not room or bool(battle.enemies_near(unit, TOUCH))

    def outcome(total: int) -> str:
        if total <= LOST:
            return "it is lost"
        if total <= ABSENT:
            return "it stays away"
        return "it stays away, as its place is taken" if blocked else "it comes back"

    referee.note(f"{unit} {'is off' if returning else 'leaves'} the table.")
    lost = [Modifier(name="stands lost", by=-unit.lost)] if unit.lost else []
    total = one_die.roll(referee, unit.id, "return", outcome, modifiers=lost)
    if total <= LOST:
        casualties.destroy(referee, unit, "does not return")
        return
    for each in (unit, *battle.retinue(unit)):
        each.absent = total <= ABSENT or blocked
    unit.finished = unit.finished or total <= HALTED or not returning


def _willing(battle: Battle, unit: Unit, friend: Unit) -> bool:
    rooted = friend.in_laager or friend.immobile
    if friend.side is not unit.side or rooted or battle.engaged(friend):
        return False
    return battle.wish(standing_orders.WAY, friend) == "give"


def _ways_out(
    battle: Battle, unit: Unit, friend: Unit, heading: float, distance: float
) -> Iterator[tuple[float, float]]:
    """List the heading and length of each move that takes a friend aside, shortest first."""
    frame = Block(Point(0, 0), heading, 0, 0)
    (left, right), (_, front) = unit.footprint.extent(frame)
    (its_left, its_right), (its_back, _) = friend.footprint.extent(frame)
    ways = [
        (heading + 90, right - its_left),
        (heading - 90, its_right - left),
        (heading, front + distance - its_back),
    ]
    pathfinder = Pathfinder.of(battle, friend, grounded=True)
    pace, _ = moves.allowance(battle, friend)
    fighting = [each.footprint for each in battle.each(battle.layout.engaged) if each is not unit]
    lane = shapely.union_all([shapes.swept(stand, heading, distance) for stand in unit.stands])

    def nearness(each: tuple[float, float]) -> tuple[float, ...]:
        end = friend.footprint.centre.step(*each)
        return shapes.settled(each[1]), *battle.layout.remoteness(end)

    for way, length in sorted(ways, key=nearness):
        end = friend.footprint.slid(way, length)
        in_pace = 0 < shapes.settled(length) <= pace
        if not in_pace or pathfinder.slide(friend.footprint, way, length)[1]:
            continue
        touches = pathfinder.enemies_touching(end) or any(map(end.touches, fighting))
        if pathfinder.fits(*end.stands) and not (touches or lane.intersects(end.shape)):
            yield way, length
