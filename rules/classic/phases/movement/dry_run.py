"""What a preview says of a move: what the unit would see, and who could charge it."""

from collections.abc import Iterator, Sequence

from rules.classic.battle import Battle
from rules.classic.mechanics import charges, manoeuvres, sight
from rules.classic.mechanics.move_order import Move
from rules.classic.phases.turn_phase import FOR_THE_ARMY, Given
from rules.classic.unit import Unit
from rules.core.table.geometry import Edge
from rules.core.text.words import inches, listing, percent


def outlook(given: Given) -> Iterator[str]:
    battle = given.battle
    if any(step in FOR_THE_ARMY for step in given.order.steps):
        yield from _threats_to(battle, battle.army(battle.to_act))
    elif len(given.units) > 1:
        yield from _threats_to(battle, given.units)
    else:
        (unit,) = given.units
        seen = [e for e in battle.enemies(unit) if sight.line(battle, unit, e, unit.sees_all_round)]
        left = f"Move left: {inches(given.moves[0].march.left)}. " if given.moves else ""
        yield f"{left}Sees {listing(enemy.id for enemy in seen) or 'no enemy'}."
        chargers = _chargers(battle, unit)
        yield f"Could be charged by {chargers}." if chargers else "No enemy could charge it."


def tests(move: Move) -> Iterator[str]:
    for test in move.march.tests:
        chance = percent(manoeuvres.drill(move.unit).chance)
        yield f"{move.unit.id} must pass a test ({chance}) for {test.purpose}, or halt"


def open_sides(battle: Battle, unit: Unit) -> Iterator[str]:
    """Warn of each enemy that could charge a unit in the flank or the rear."""
    for enemy in battle.enemies(unit) if battle.enemy_has_a_turn else ():
        in_front = unit.block.arc_of(enemy.block.centre) is Edge.FRONT
        if not in_front and (charge := charges.reaching(battle, enemy, unit)):
            yield f"{charge.charger} could charge {unit.id} in the {charge.edge}"


def shots_spoiled(given: Given) -> Iterator[str]:
    for id, unit in given.ordered.items():
        if unit.moved and (missile := unit.missile):
            yield f"Having moved, {id} {'cannot shoot' if missile.slow else 'shoots less well'}."


def _threats_to(battle: Battle, units: Sequence[Unit]) -> Iterator[str]:
    threats = {unit.id: chargers for unit in units if (chargers := _chargers(battle, unit))}
    yield from (f"{id} could be charged by {chargers}." for id, chargers in threats.items())
    if not threats:
        yield "No enemy could charge any of them."


def _chargers(battle: Battle, unit: Unit) -> str:
    threats = charges.threats(battle, unit) if battle.enemy_has_a_turn else []
    return listing(f"{charge.charger} ({charge.edge})" for charge in threats)
