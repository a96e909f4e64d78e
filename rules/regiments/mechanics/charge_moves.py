"""The chargers' moves, which are made once both players have passed (G23, G25, G26)."""

from collections.abc import Iterator

from rules.core.ranked.battle import put
from rules.core.ranked.contacts import Contact
from rules.core.table.geometry import Block, Edge, furthest
from rules.core.table.scene import Stroke
from rules.core.text.words import inches
from rules.regiments import ground
from rules.regiments.battle import Battle, DeclaredCharge, Referee
from rules.regiments.mechanics import casualties, flight
from rules.regiments.mechanics.movement import SPACING, Mover
from rules.regiments.unit import Unit

_MEETING_STEP = 0.25


def resolve(referee: Referee) -> None:
    battle = referee.battle
    declared, battle.charges = battle.charges, ()
    pairs = [(charge.charger, charge.target) for charge in declared]
    for index, (charger, target) in enumerate(pairs):
        if (target, charger) in pairs[index:]:
            _meet(referee, battle.units[charger], battle.units[target])
    for charge in declared:
        if (charge.target, charge.charger) not in pairs:
            _reach_target(referee, charge)


def _meet(referee: Referee, first: Unit, second: Unit) -> None:
    battle = referee.battle
    around = battle.around(first, second)
    for places in _meeting_places(battle, first, second):
        if not any(map(around.obstruction, places)):
            _arrive(referee, first, places[0], f"{first} charges {second}.")
            _arrive(referee, second, places[1], f"{second.id} meets it front to front.")
            battle.engage(Contact(first.id, Edge.FRONT, second.id, Edge.FRONT))
            return
    referee.note(f"There is no room for {first} and {second} to meet. Both charges fail.")


def _meeting_places(battle: Battle, first: Unit, second: Unit) -> Iterator[tuple[Block, Block]]:
    """List places midway, then ever further from there, and lastly where either unit stands."""
    fronts = first.block.middle(Edge.FRONT), second.block.middle(Edge.FRONT)
    heading = first.block.centre.bearing_to(second.block.centre)
    midway = fronts[0].midway_to(fronts[1])
    steps = int(fronts[0].distance_to(midway) / _MEETING_STEP)
    for step in sorted(range(-steps, steps + 1), key=abs):
        centre = midway.step(heading, step * _MEETING_STEP - first.block.depth / 2)
        block = first.block.at(centre, heading)
        yield block, second.block.flush_with(block, Edge.FRONT)
    if place := ground.place_against(battle, first, second, Edge.FRONT):
        yield place, second.block
    if place := ground.place_against(battle, second, first, Edge.FRONT):
        yield first.block, place


def _reach_target(referee: Referee, charge: DeclaredCharge) -> None:
    battle = referee.battle
    unit, target = battle.units[charge.charger], battle.units[charge.target]
    if target.destroyed:
        referee.note(f"{unit} has nobody left to charge, and stays.")
    elif charge.target_flees:
        heading = unit.block.centre.bearing_to(target.block.centre)
        flight.run(referee, target, heading)
        _chase(referee, unit, target, heading)
    elif place := ground.place_against(battle, unit, target, charge.edge):
        _arrive(referee, unit, place, f"{unit} charges {target} in the {charge.edge}.")
        if target.fleeing:
            unit.winded = True
            casualties.destroy(referee, target, "is caught fleeing")
        else:
            battle.engage(Contact(unit.id, Edge.FRONT, target.id, charge.edge))
    else:
        referee.note(f"{unit} finds no room against {target.id}'s {charge.edge}: its charge fails.")


def _arrive(referee: Referee, unit: Unit, place: Block, text: str) -> None:
    referee.draw(Stroke.CHARGE, unit, unit.block.centre, place.centre)
    referee.record(put(unit, place, "charge", text))
    unit.charged = True
    unit.rounds_fought = 0


def _chase(referee: Referee, unit: Unit, target: Unit, heading: float) -> None:
    """Turn after a unit that fled and go a full Move, stopping short of anything in the way."""
    start = unit.block
    if not target.destroyed:
        heading = start.centre.bearing_to(target.block.centre)
    mover = Mover(referee.battle, unit)
    turned = start.at(start.centre, heading)
    free, _ = mover.free_run(turned, unit.move + SPACING)
    distance = furthest(lambda d: not mover.obstacle(turned.advanced(d)), max(free - SPACING, 0))
    unit.winded = True
    if distance is None:
        referee.note(f"{unit} has no room to follow.")
        return
    end = turned.advanced(distance)
    referee.draw(Stroke.CHARGE, unit, start.centre, end.centre)
    went = f"chases {inches(distance)}" if round(distance, 1) else "turns, with no room to follow"
    referee.record(put(unit, end, "chase", f"{unit} {went}, and is done moving."))
