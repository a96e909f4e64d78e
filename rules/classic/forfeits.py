"""What an order gives up, in words for its preview."""

from collections.abc import Iterator, Sequence

from rules.classic import turns
from rules.classic.battle import TURN_PHASES, Battle, PhaseName, Referee
from rules.classic.commands import Orders
from rules.classic.mechanics import charge_moves, charges, routs
from rules.classic.unit import Unit
from rules.classic.verbs import END_TURN, PASS
from rules.core.chance.dice import LooseDice
from rules.core.orders.order import Clause
from rules.core.text.words import listing

_GIVEN_UP = {PhaseName.MOVEMENT: "move", PhaseName.RESERVES: "reserve move"}
"""A charge or a shot that is given up is a caution, which can stop a plan."""


def lines(before: Battle, given: Orders, steps: Sequence[Clause]) -> Iterator[str]:
    yield from _faces_taken(before, given)
    yield from _missiles(given)
    if steps[-1].step in (PASS, END_TURN):
        ordered = {unit.id for unit in given.units} | {move.unit.id for move in given.moves}
        idle = [unit for unit in turns.waiting(before) if unit.id not in ordered]
        yield from _given_up(idle, before.phase)
    if steps[-1].step == END_TURN:
        yield from _rest_of_the_turn(given.battle)


def run_off(battle: Battle) -> list[str]:
    """The routers that leave the table at once, if the Charge phase has nobody left to order."""
    routers = [unit.id for unit in battle.army(battle.to_act) if unit.fleeing]
    if not routers or battle.phase is not PhaseName.CHARGE or turns.waiting(battle):
        return []
    after = _after_charges(battle)
    return [id for id in routers if after.units[id].destroyed]


def _after_charges(battle: Battle) -> Battle:
    battle = battle.copy()
    charge_moves.run_all_in(battle)
    if battle.phase is PhaseName.CHARGE:
        routs.run_for_the_edge(Referee(battle, LooseDice(0)))
    return battle


def _faces_taken(before: Battle, given: Orders) -> Iterator[str]:
    for charge in given.battle.charges[len(before.charges) :]:
        target, ordered = before.units[charge.target], {unit.id for unit in given.units}
        rivals = [
            unit.id
            for unit in turns.waiting(before)
            if unit.id not in ordered
            and (theirs := charges.reaching(before, unit, target))
            and theirs.edge is charge.edge
        ]
        if rivals:
            face = f"{target.id}'s {charge.edge}"
            yield f"{charge.charger} takes {face}, so {listing(rivals)} cannot charge it."


def _missiles(given: Orders) -> Iterator[str]:
    battle = given.battle
    units = {unit.id: unit for unit in (*given.units, *(move.unit for move in given.moves))}
    for id, unit in units.items():
        if not (missile := unit.profile.missile):
            continue
        if battle.phase is PhaseName.MOVEMENT and unit.moved:
            yield f"Having moved, {id} {'cannot shoot' if missile.slow else 'shoots less well'}."
        elif battle.phase is PhaseName.SHOOTING and unit.shot and missile.slow:
            yield f"Having shot, {id} has no reserve move."


def _rest_of_the_turn(battle: Battle) -> Iterator[str]:
    later = _after_charges(battle)
    later.resting = False
    for phase in TURN_PHASES[TURN_PHASES.index(battle.phase) + 1 :]:
        turns.enter(later, phase)
        yield from _given_up(turns.waiting(later), phase)


def _given_up(units: Sequence[Unit], phase: PhaseName) -> Iterator[str]:
    if units and (action := _GIVEN_UP.get(phase)):
        loses = f"gives up its {action}" if len(units) == 1 else f"give up their {action}s"
        yield f"{listing(unit.id for unit in units)} {loses}."
