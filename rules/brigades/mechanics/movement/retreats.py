"""Losers retreat, and those who draw fall back (C34–C36, C39)."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence

import shapely

from rules.brigades.battle import Battle, Referee
from rules.brigades.mechanics import standing_orders
from rules.brigades.mechanics.fighting import casualties
from rules.brigades.mechanics.movement import pushes, reforming
from rules.brigades.mechanics.table import shapes
from rules.brigades.mechanics.table.footprints import Footprint
from rules.brigades.mechanics.table.pathfinding import TABLE_EDGE, Pathfinder
from rules.brigades.mechanics.table.shapes import SKIN, TOUCH
from rules.brigades.profiles import Kind
from rules.brigades.unit import Unit
from rules.brigades.vocabulary import BuiltIn
from rules.core.chance.checks import Amount
from rules.core.table.geometry import Block, Edge
from rules.core.text.words import centimetres as cm
from rules.core.text.words import count

FALL_BACK = Amount(3)


def headings(
    battle: Battle, units: Sequence[Unit], supported: Mapping[str, str]
) -> dict[str, float]:
    """Find each unit's way back, with the hindmost first so that they can all go."""
    layout = battle.layout
    ways = {unit.id: _way_back(battle, unit) for unit in units}
    for unit in units:
        if not layout.contacts_of(unit.id) and supported.get(unit.id) in ways:
            ways[unit.id] = ways[supported[unit.id]]

    def ahead(id: str) -> float:
        frame = Block(battle.land.middle, ways[id], 0, 0)
        return shapes.settled(frame.locate(battle.units[id].footprint.centre)[1])

    return {id: ways[id] for id in sorted(ways, key=ahead, reverse=True)}


def retreat(
    referee: Referee, unit: Unit, heading: float, distance: int, fought: Collection[str]
) -> None:
    battle = referee.battle
    if unit.kind is Kind.ARTILLERY or unit.stalled:
        what = "a stalled tank" if unit.stalled else "artillery"
        casualties.destroy(referee, unit, f"is destroyed, as {what} cannot retreat")
        return
    if unit.has(BuiltIn.PUSHED):
        casualties.destroy(referee, unit, "is destroyed, as it cannot retreat by itself")
        return
    made_way = pushes.clear_way(referee, unit, heading, distance, pinned=fought)
    blocked = _blocked(battle, unit, heading, distance, fought)
    if blocked:
        cause = next(iter(blocked.values()))
        text = f"{unit} loses {count(len(blocked), 'stand')}, its retreat blocked by {cause}."
        casualties.lose(referee, unit, text, *blocked)
    if unit.destroyed:
        return
    unit.exposed = True
    pushes.slide(referee, unit, heading, distance, "retreat", f"{unit} retreats {cm(distance)}.")
    if pushes.off_table(battle, unit):
        casualties.destroy(referee, unit, "retreats off the table, and is destroyed")
    pushes.risk_confusion(referee, unit, made_way)


def roll_fall_back(referee: Referee, unit: Unit) -> int:
    roll = FALL_BACK.roll(
        referee.dice, unit.id, "fall back", lambda total: f"{unit.side.label} may go {cm(total)}"
    )
    referee.record(roll)
    return roll.result


def fall_back(
    referee: Referee, unit: Unit, heading: float, distance: int, wish: float | None = None
) -> None:
    """Move a unit back as near to a wished distance as gets it clear, without a collision."""
    battle = referee.battle
    if wish is None:
        wish = distance if battle.wish(standing_orders.DISTANCE, unit) == "far" else 0
    pathfinder = Pathfinder.of(battle, unit, grounded=True)
    free, blocker = pathfinder.slide(unit.footprint, heading, distance)
    room = min(free, pathfinder.room(unit.footprint, heading))
    aim, obstacle = min(wish, room), blocker if room == free else TABLE_EDGE
    feared = [other.footprint for other in _feared(battle, unit)]

    def is_clear(end: Footprint) -> bool:
        return not any(end.within(pushes.CLEAR - 2 * SKIN, other) for other in feared)

    for gone in sorted({aim, room, *range(int(room) + 1)}, key=lambda each: abs(each - aim)):
        if is_clear(unit.footprint.slid(heading, gone)):
            if gone < aim:
                why = "to keep clear of the enemy"
            elif obstacle and wish > room:
                why = f"with {obstacle} in its way"
            else:
                why = "already clear of the enemy" if gone < TOUCH else ""
            text = f"{unit} falls back {cm(gone)}" if gone >= TOUCH else f"{unit} stays where it is"
            text += f", {why}." if why else "."
            pushes.slide(referee, unit, heading, gone, "fall back", text)
            reforming.offer(referee, unit, is_clear)
            return
    least = min(distance, pushes.CLEAR, pathfinder.room(unit.footprint, heading))
    pushes.push(referee, unit, heading, least, "fall back", "falls back")


def confuse_if_crowded(referee: Referee, unit: Unit) -> None:
    near = pushes.CLEAR - 2 * SKIN
    if unit.on_table and any(unit.within(near, other) for other in _feared(referee.battle, unit)):
        casualties.confuse(referee, unit, f"it could not fall back {cm(pushes.CLEAR)} clear")


def _feared(battle: Battle, unit: Unit) -> list[Unit]:
    """List the units to keep clear of: enemies, and friends in other fights."""
    layout = battle.layout
    elsewhere = layout.engaged.difference(layout.engagement_of(unit.id))
    return [u for u in battle.troops() if u.side is not unit.side or u.id in elsewhere]


def _way_back(battle: Battle, unit: Unit) -> float:
    """Head away from the edge that most enemy stands touch. In a tie, take the clearest way."""
    touches = {
        (c.enemy_stand, c.edge or _corner_edge(c.stand, c.enemy_stand)): c.stand
        for c in battle.layout.contacts_of(unit.id)
    }
    if not touches:
        nearest = min(battle.troops(unit.side.enemy), key=unit.gap, default=None)
        edge = unit.footprint.bounds.arc_of(nearest.footprint.centre) if nearest else Edge.FRONT
        return unit.stands[0].outward(edge.opposite)
    counts = Counter(edge for _, edge in touches)
    ways = [
        stand.outward(edge.opposite)
        for (_, edge), stand in touches.items()
        if counts[edge] == max(counts.values())
    ]
    ways = list(dict.fromkeys(ways))
    if len(ways) == 1:
        return ways[0]
    friends = [each.id for each in battle.troops(unit.side)]
    pathfinder = Pathfinder.of(battle, unit, friends, grounded=True)
    return max(ways, key=lambda way: shapes.settled(pathfinder.slide(unit.footprint, way, 5)[0]))


def _corner_edge(stand: Block, enemy: Block) -> Edge:
    """A stand that is touched at a corner is pressed the way that its enemy faces."""
    return stand.arc_of(stand.centre.step(enemy.facing + 180, 100))


def _blocked(
    battle: Battle, unit: Unit, heading: float, distance: int, fought: Collection[str]
) -> dict[int, str]:
    pathfinder = Pathfinder.of(battle, unit, grounded=True)
    strangers = [enemy for enemy in pathfinder.enemies if enemy.id not in fought]
    blocked = {}
    for index, stand in enumerate(unit.stands):
        lane = shapes.swept(stand, heading, distance)
        met = [
            e.id for e in strangers if shapely.dwithin(lane, e.footprint.shape, TOUCH + 2 * SKIN)
        ]
        if causes := [*pathfinder.met_by(lane), *met]:
            blocked[index] = causes[0]
    return blocked


def rout(
    referee: Referee,
    losers: Sequence[Unit],
    distance: int,
    fought: Sequence[str],
    supported: Mapping[str, str],
) -> tuple[tuple[str, int], ...]:
    battle = referee.battle
    left = [unit for unit in losers if not unit.destroyed]
    rooted = [unit for unit in left if unit.in_laager or (unit.immobile and not unit.stalled)]
    for unit in rooted:
        why = "a laager never does" if unit.in_laager else "it has lost its team"
        referee.note(f"{unit} does not retreat: {why}.")
    leaving = [unit for unit in left if unit not in rooted]
    for id, heading in headings(battle, leaving, supported).items():
        retreat(referee, battle.units[id], heading, distance, fought)
    return tuple(
        (unit.id, 0 if unit in rooted else distance) for unit in left if not unit.destroyed
    )
