"""Units that are pushed about: making way, being stopped, and leaving the table (C10, C23, C24)."""

from collections.abc import Collection, Iterator

import shapely

from rules.brigades.battle import Battle, Referee
from rules.brigades.mechanics import one_die, standing_orders
from rules.brigades.mechanics.fighting import casualties
from rules.brigades.mechanics.movement import moves
from rules.brigades.mechanics.table import shapes
from rules.brigades.mechanics.table.pathfinding import TABLE_EDGE, Pathfinder
from rules.brigades.mechanics.table.shapes import TOUCH, Footprint
from rules.brigades.unit import Unit
from rules.core.chance.events import Modifier
from rules.core.table.geometry import Block, Point
from rules.core.table.scene import Stroke
from rules.core.text.words import centimetres as cm

CLEAR = 1
"""How far short of an enemy, or of an engaged unit, it stops."""
LOST, ABSENT, HALTED = 0, 2, 4
"""The most that a roll for leaving the table can be, for each result."""


def push(
    referee: Referee, unit: Unit, heading: float, distance: float, how: str, verb: str
) -> None:
    """Slide a unit back until something stops it, with all that follows (C23)."""
    battle = referee.battle
    obliging = clear_way(referee, unit, heading, distance)
    going = Pathfinder.of(battle, unit, grounded=True)
    gone, blocker = going.slide(unit.footprint, heading, distance + CLEAR)
    other = battle.units.get(blocker or "")
    hostile = other is not None and (other.side is not unit.side or battle.engaged(other))
    stopped = gone < distance - TOUCH
    gone = min(max(gone - CLEAR * hostile, 0), distance)
    while gone > 0 and (near := going.enemies_touching(unit.footprint.slid(heading, gone))):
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
    jostle(referee, unit, obliging)
    if stopped and other:
        casualties.confuse(referee, unit, f"it was pushed into {blocker}")
    elif stopped:
        casualties.risk_confusion(referee, unit, f"pushed into {blocker}")
    if off_table(battle, unit):
        unit.footprint = unit.footprint.slid(heading, -gone)
        unit.footprint = unit.footprint.slid(heading, going.room(unit.footprint, heading))
        leave(referee, unit)


def slide(
    referee: Referee, unit: Unit, heading: float, distance: float, how: str, text: str
) -> None:
    moves.put(
        referee, unit, unit.footprint.slid(heading, distance), how, text, stroke=Stroke.FLIGHT
    )


def off_table(battle: Battle, unit: Unit) -> bool:
    land = battle.land
    return not all(map(land.holds, unit.stands))


def clear_way(
    referee: Referee, unit: Unit, heading: float, distance: float, pinned: Collection[str] = ()
) -> list[Unit]:
    """Have the friends in a unit's path make way, as far as the first that does not."""
    battle = referee.battle
    obliging: list[Unit] = []
    while True:
        _, blocker = Pathfinder.of(battle, unit, grounded=True).slide(
            unit.footprint, heading, distance
        )
        friend = battle.units.get(blocker or "")
        if (
            not friend
            or friend in obliging
            or friend.id in pinned
            or not _willing(battle, unit, friend)
        ):
            return obliging
        way = next(_ways_out(battle, unit, friend, heading, distance), None)
        if not way:
            return obliging
        text = f"{friend} makes way for {unit.id}, moving {cm(way[1])}."
        moves.put(referee, friend, friend.footprint.slid(*way), "make way", text)
        obliging.append(friend)


def jostle(referee: Referee, unit: Unit, obliging: list[Unit]) -> None:
    for friend in obliging:
        casualties.risk_confusion(referee, unit, f"pushed through {friend.id}")
        casualties.risk_confusion(referee, friend, f"made way for {unit.id}")


def leave(referee: Referee, unit: Unit, returning: bool = False) -> None:
    """Roll for a unit that has left the table. Its footprint is where it left."""
    battle = referee.battle
    room = all(map(Pathfinder.of(battle, unit).fits, unit.stands))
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
    if (
        friend.side is not unit.side
        or friend.in_laager
        or friend.immobile
        or battle.engaged(friend)
    ):
        return False
    return standing_orders.choice(battle, standing_orders.WAY, friend) == "give"


def _ways_out(
    battle: Battle, unit: Unit, friend: Unit, heading: float, distance: float
) -> Iterator[tuple[float, float]]:
    """The heading and length of each move that gets a friend out of the way, shortest first."""
    frame = Block(Point(0, 0), heading, 0, 0)
    (left, right), (_, front) = _extent(frame, unit.footprint)
    (its_left, its_right), (its_back, _) = _extent(frame, friend.footprint)
    ways = [
        (heading + 90, right - its_left),
        (heading - 90, its_right - left),
        (heading, front + distance - its_back),
    ]
    going, (pace, _) = Pathfinder.of(battle, friend, grounded=True), moves.allowance(battle, friend)
    fighting = [each.footprint for each in battle.each(battle.layout.engaged) if each is not unit]
    lane = shapely.union_all([shapes.swept(stand, heading, distance) for stand in unit.stands])

    def nearness(each: tuple[float, float]) -> tuple[float, ...]:
        end = friend.footprint.centre.step(*each)
        return shapes.settled(each[1]), *battle.layout.remoteness(end)

    for way, length in sorted(ways, key=nearness):
        end = friend.footprint.slid(way, length)
        if (
            0 < shapes.settled(length) <= pace
            and going.slide(friend.footprint, way, length)[1] is None
        ):
            touches = going.enemies_touching(end) or any(map(end.touches, fighting))
            if all(map(going.fits, end.stands)) and not touches and not lane.intersects(end.shape):
                yield way, length


def _extent(frame: Block, footprint: Footprint) -> list[tuple[float, float]]:
    spots = [frame.locate(corner) for stand in footprint.stands for corner in stand.corners]
    return [(min(axis), max(axis)) for axis in zip(*spots, strict=True)]
