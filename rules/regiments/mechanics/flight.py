"""Running away, from a charge, a lost fight, or toward the table's edge (G25, G29, G39)."""

from rules.core.ranked.battle import put
from rules.core.sides import Side
from rules.core.table.scene import Arrow, Stroke
from rules.core.table.terrain import Table
from rules.core.text.words import inches
from rules.regiments.battle import Battle, Referee
from rules.regiments.mechanics import casualties
from rules.regiments.unit import Unit


def run(referee: Referee, unit: Unit, heading: float) -> None:
    """Run a full Move, through other units, and on until there is a clear place to stop."""
    battle = referee.battle
    battle.disengage(unit)
    unit.fleeing = unit.ran = True
    around = battle.around(unit)
    flight = around.flight(unit.block, heading, unit.move, unit.flies)
    referee.draw(Stroke.FLIGHT, unit, *flight.path)
    if flight.end:
        referee.record(put(unit, flight.end, "flight", f"{unit} flees {inches(flight.distance)}."))
    else:
        casualties.destroy(referee, unit, "flees off the table")


def run_for_the_edge(referee: Referee) -> None:
    """Run every unit that is still fleeing at the end of the Strategic phase."""
    battle = referee.battle
    for unit in battle.on_table():
        if unit.fleeing and not unit.ran:
            run(referee, unit, _way_out(battle.table, unit))


def would_run_off(battle: Battle, unit: Unit) -> Arrow | None:
    """Give the path by which a fleeing unit would leave the table now, unless it rallied."""
    if unit.ran:
        return None
    heading = _way_out(battle.table, unit)
    flight = battle.around(unit).flight(unit.block, heading, unit.move, unit.flies)
    return None if flight.end else Arrow(Stroke.FLIGHT, unit.side, flight.path)


def _way_out(table: Table, unit: Unit) -> float:
    return table.way_out(unit.block.centre, home=180 if unit.side is Side.RED else 0)
