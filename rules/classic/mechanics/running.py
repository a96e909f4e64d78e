"""Running away from a charge (K34)."""

from collections.abc import Sequence
from statistics import fmean

from rules.classic.battle import Battle, DeclaredCharge, Referee
from rules.classic.mechanics import charges, leadership, march, routs
from rules.classic.unit import Unit
from rules.core.ranked.battle import put
from rules.core.ranked.surroundings import Flight
from rules.core.refusals import Illegal
from rules.core.table.geometry import Point
from rules.core.table.scene import Stroke
from rules.core.text.words import inches


def way(battle: Battle, unit: Unit, declared: Sequence[DeclaredCharge]) -> Flight | None:
    """Find where a unit would run from all its chargers. It has no way if it cannot run."""
    try:
        march.require_free(battle, unit, "run")
    except Illegal:
        return None
    chargers = [battle.units[c.charger].block.centre for c in declared if c.target == unit.id]
    danger = Point(fmean(each.x for each in chargers), fmean(each.y for each in chargers))
    heading = danger.bearing_to(unit.block.centre)
    flight = battle.around(unit).flight(unit.block, heading, unit.reach)
    return flight if flight.end else None


def is_caught(battle: Battle, charge: DeclaredCharge, flight: Flight) -> bool:
    """Say whether a charge would still arrive after its target had run."""
    assert flight.end
    after = battle.copy()
    after.charges, after.units[charge.target].block = (), flight.end
    return bool(charges.reaching(after, after.units[charge.charger], after.units[charge.target]))


def run(referee: Referee, unit: Unit, charger: Unit, flight: Flight) -> None:
    assert flight.end
    if not leadership.passes(referee, unit, "run", f"tries to run from {charger.id} in good order"):
        routs.rout(referee, [unit])
        return
    unit.moved = True
    referee.battle.ran_away += (unit.id,)
    referee.draw(Stroke.FLIGHT, unit, *flight.path)
    text = f"{unit} runs {inches(flight.distance)}, and cannot charge in its next turn."
    referee.record(put(unit, flight.end, "run away", text))
