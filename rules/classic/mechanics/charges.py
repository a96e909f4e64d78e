"""Declaring charges (K13). Nothing moves here."""

from shapely import LineString

from rules.classic import ground
from rules.classic.battle import Battle, DeclaredCharge, Referee
from rules.classic.mechanics import march, sight
from rules.classic.mechanics.manoeuvres import HALF_MOVE
from rules.classic.unit import Unit
from rules.core.chance.events import Declared
from rules.core.refusals import Illegal, if_legal
from rules.core.table.geometry import HAIR, Block, Edge
from rules.core.table.terrain import Ground
from rules.core.text.words import inches


def measure(battle: Battle, unit: Unit, target: Unit) -> DeclaredCharge:
    """Give the charge that a unit could declare, in reach or not, or refuse it."""
    march.require_free(battle, unit, "charge")
    if unit.id in battle.ran_away:
        raise Illegal(f"{unit.id} has run from a charge, so it cannot charge this turn.", "K34")
    if target.side is unit.side:
        raise Illegal(f"{target.id} is a friend.", "K13")
    sight.require(battle, unit, target, "K13")
    edge = target.block.arc_of(unit.block.centre)
    taken = {contact.edge: contact.enemy for contact in battle.contacts_of(target)}
    taken |= {
        charge.edge: charge.charger for charge in battle.charges if charge.target == target.id
    }
    if edge in taken:
        raise Illegal(f"{target.id}'s {edge} is taken by {taken[edge]}.", "K13")
    start, end = unit.block.middle(Edge.FRONT), target.block.middle(edge)
    lane = LineString([start, end])
    for name, shape in battle.around(unit, target).obstacles():
        if lane.crosses(shape):
            raise Illegal(f"{unit.id}'s way to {target.id} is blocked by {name}.", "K13")
    if not place(battle, unit, target, edge):
        raise Illegal(f"There is no room for {unit.id} against {target.id}'s {edge}.", "K13")

    distance = unit.block.gap(target.block)
    woods = sum(far - near for near, far in battle.table.stretches(Ground.FOREST, start, end))
    defended = ground.defended(battle.table, target.block, edge)
    fences = [
        piece
        for piece in ground.obstacles_across(battle.table, start, end)
        if piece is not defended and not unit.block.covers(piece.shape)
    ]
    cost = distance + min(woods, distance) + len(fences) * unit.move * HALF_MOVE
    return DeclaredCharge(unit.id, target.id, edge, distance, cost)


def place(battle: Battle, unit: Unit, target: Unit, edge: Edge) -> Block | None:
    """Find where a charger would stand: centred on the face, or as nearly as there is room."""
    return battle.around(unit).place_against(unit.block, target.block, edge)


def arrives(battle: Battle, charge: DeclaredCharge) -> bool:
    return charge.cost <= battle.units[charge.charger].reach + HAIR


def reaching(battle: Battle, unit: Unit, target: Unit) -> DeclaredCharge | None:
    """Give the charge on a target, if it may be declared and would arrive."""
    near = unit.block.within(unit.reach + HAIR, target.block)
    charge = if_legal(measure, battle, unit, target) if near else None
    return charge if charge and arrives(battle, charge) else None


def possible(battle: Battle, unit: Unit) -> list[DeclaredCharge]:
    return [charge for enemy in battle.enemies(unit) if (charge := reaching(battle, unit, enemy))]


def threats(battle: Battle, unit: Unit) -> list[DeclaredCharge]:
    """List the charges that could be made on a unit if nothing else moved."""
    return [charge for enemy in battle.enemies(unit) if (charge := reaching(battle, enemy, unit))]


def declare(referee: Referee, unit: Unit, name: str) -> DeclaredCharge:
    target = referee.battle.find(name, unit.side.enemy)
    charge = measure(referee.battle, unit, target)
    referee.battle.charges += (charge,)
    text = f"{unit} declares a charge on {target}: {charge.edge}, {span(unit, charge)}."
    referee.record(Declared(action="charge", unit=unit.id, target=target.id, text=text))
    return charge


def span(unit: Unit, charge: DeclaredCharge) -> str:
    """Describe a charge's length, as in: 6" (9" over this ground) with a reach of 7"."""
    rough = charge.cost > charge.distance + march.UNNOTICED
    cost = f" ({inches(charge.cost, unit.reach)} over this ground)" if rough else ""
    return f"{inches(charge.distance, unit.reach)}{cost} with a reach of {inches(unit.reach)}"
