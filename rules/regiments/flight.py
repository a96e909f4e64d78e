"""Running away, from a charge, a lost fight, or toward the table's edge (G25, G29, G39)."""

import shapely

from rules.core import routes
from rules.core.geometry import HAIR, TOUCH, Point
from rules.core.scene import Stroke
from rules.core.words import inches
from rules.regiments import casualties, ground
from rules.regiments.battle import Battle, Referee, put
from rules.regiments.unit import Unit

_HORIZON = 300
"""Further than any table is wide."""
_STRIDE = 0.1


def run(referee: Referee, unit: Unit, heading: float) -> None:
    """Run a full Move, through other units, and on until there is a clear place to stop."""
    battle, table = referee.battle, referee.battle.table
    battle.disengage(unit)
    unit.fleeing = unit.ran = True
    others = battle.on_table(unit)
    distance = float(unit.move)
    while True:
        path, facing = routes.follow(_way(battle, unit, heading, distance), distance)
        block = unit.block.at(path[-1], facing)
        gone = not table.holds(block) or table.room_ahead(block) < HAIR
        gone = gone or any(table.margin(point) < 0 for point in path)
        crowded = any(block.within(2 * TOUCH, other.block) for other in others)
        if gone or not (crowded or ground.obstruction(table, block, ())):
            break
        distance += _STRIDE

    referee.draw(Stroke.FLIGHT, unit, *(table.nearest_inside(point) for point in path))
    if gone:
        casualties.destroy(referee, unit, "flees off the table")
    else:
        put(referee, unit, block, "flight", f"{unit} flees {inches(distance)}.")


def run_for_the_edge(referee: Referee) -> None:
    """The end of the Strategic phase, for units that are still fleeing."""
    battle = referee.battle
    for unit in battle.on_table():
        if unit.fleeing and not unit.ran:
            run(referee, unit, battle.table.way_out(unit.block.centre))


def _way(battle: Battle, unit: Unit, heading: float, distance: float) -> list[Point]:
    """Straight along the heading, unless impassable terrain lies across the run."""
    start = unit.block.centre
    goal = start.step(heading, _HORIZON)
    pieces = [] if unit.flies else [piece.shape for piece in ground.impassable(battle.table)]
    straight = unit.block.at(start, heading).strip_ahead(distance)
    if not any(straight.covers(piece) for piece in pieces):
        return [start, goal]

    # The route is the centre's, so each obstacle grows by half the unit where there is room.
    centre, obstacles = shapely.Point(start), []
    for piece in pieces:
        if (away := piece.distance(centre)) <= distance + 2 * unit.block.radius:
            grown = piece.buffer(unit.block.width / 2, join_style="mitre", mitre_limit=1.5)
            obstacles.append(piece.buffer(away * 0.9, 2) if grown.intersects(centre) else grown)
    return routes.route(start, goal, obstacles)
