"""Declaring charges and answering them (G20 to G25). Nothing moves here."""

from collections.abc import Container, Iterator
from dataclasses import replace

from shapely import LineString

from rules.core.chance.events import Declared
from rules.core.refusals import Illegal, if_legal
from rules.core.sides import Side
from rules.core.table.geometry import HAIR, Edge
from rules.core.text.words import inches
from rules.regiments import ground
from rules.regiments.battle import Battle, DeclaredCharge, Referee
from rules.regiments.profiles import Lasts
from rules.regiments.unit import Unit
from rules.regiments.vocabulary import Trait


def plan(battle: Battle, unit: Unit, target: Unit) -> DeclaredCharge:
    """Give the charge that a unit could declare on a target, or refuse it with the reason."""
    _require_able(battle, unit)
    if battle.charges_on(unit):
        raise Illegal(f"{unit.id} is being charged, so it cannot declare a charge.", "G21")
    if unit.declared:
        raise Illegal(f"{unit.id} has already declared a charge this turn.", "G21")
    charge = measure(battle, unit, target)
    own = battle.charge_by(target)
    head_on = charge.edge is Edge.FRONT and not battle.charges_on(target)
    if own and head_on and charge.distance >= own.distance - HAIR:
        raise Illegal(
            f"{target.id} has declared a charge of {inches(own.distance, charge.distance)}. To "
            f"intercept it from the front, {unit.id} needs a shorter one, not "
            f"{inches(charge.distance, own.distance)}.",
            "G24",
        )
    return charge


def measure(battle: Battle, unit: Unit, target: Unit) -> DeclaredCharge:
    """Check a charge's side, reach, sight, path and room (G21, G22)."""
    if target.side is unit.side:
        raise Illegal(f"{target.id} is a friend.", "G21")
    edge = _edge_hit(battle, unit, target)
    start, end = unit.block.middle(Edge.FRONT), target.block.middle(edge)
    distance = start.distance_to(end)
    if distance > unit.move + HAIR:
        raise Illegal(
            f"{target.id} is {inches(distance, unit.move)} away; {unit.id} reaches "
            f"{inches(unit.move)} (from the middle of its front to the middle of that {edge}).",
            "G21",
        )
    ground.require_sight(battle, unit, target)
    if not unit.flies:
        things = battle.around(unit, target).obstacles()
        path = LineString([start, end])
        if blocker := next((name for name, shape in things if path.crosses(shape)), None):
            raise Illegal(f"{unit.id}'s path to {target.id} is blocked by {blocker}.", "G21")
    if not ground.place_against(battle, unit, target, edge):
        raise Illegal(f"There is no room for {unit.id} against {target.id}'s {edge}.", "G21")
    return DeclaredCharge(unit.id, target.id, edge, distance)


def possible(battle: Battle, unit: Unit) -> Iterator[DeclaredCharge]:
    """List every charge that a unit could declare now."""
    reach = unit.move + HAIR
    for enemy in battle.army(unit.side.enemy):
        if unit.block.within(reach, enemy.block) and (
            charge := if_legal(plan, battle, unit, enemy)
        ):
            yield charge


def can_charge(battle: Battle, unit: Unit) -> bool:
    barred = battle.engaged(unit) or unit.fleeing or unit.body.has(Trait.NO_CHARGING)
    return unit.deployed and bool(unit.move) and not barred


def threats(battle: Battle, unit: Unit) -> list[DeclaredCharge]:
    """List the charges that could be made on a unit if nothing else moved."""
    if any(each.lasts is Lasts.TURN for other in battle.units.values() for each in other.spells):
        battle = battle.copy()
        battle.end_spells(Lasts.TURN)  # They will have ended by the next Charge phase.
    found = (
        if_legal(measure, battle, enemy, unit)
        for enemy in battle.army(unit.side.enemy)
        if can_charge(battle, enemy) and enemy.block.within(enemy.move + HAIR, unit.block)
    )
    return [charge for charge in found if charge]


def stop_declaring(referee: Referee, side: Side) -> None:
    referee.battle.finished += (side,)
    referee.record(Declared(action="pass", text=f"{side.label} declares no more charges."))


def declare(referee: Referee, charge: DeclaredCharge) -> None:
    """Declare a charge that is known to be legal."""
    battle = referee.battle
    unit, target = battle.units[charge.charger], battle.units[charge.target]
    text = f"{unit} declares a charge on {target}: {charge.edge}, {inches(charge.distance)}."
    referee.record(Declared(action="charge", unit=unit.id, target=target.id, text=text))

    if own := battle.charge_by(target):
        voided = f", and {own.target} no longer flees" if own.target_flees else ""
        referee.note(f"{target.id} is intercepted: its charge on {own.target} is off{voided}.")
    if any(earlier.target_flees for earlier in battle.charges_on(target)):
        referee.note(f"{target.id} is charged twice over, and can no longer flee.")
    battle.charges = tuple(
        replace(earlier, target_flees=False) if earlier.target == target.id else earlier
        for earlier in battle.charges
        if earlier is not own
    )
    battle.charges += (charge,)
    unit.declared = True
    if if_legal(plan_flight, battle, target) or if_legal(plan_counter, battle, target):
        battle.reacting = target.id


def plan_counter(battle: Battle, unit: Unit) -> DeclaredCharge:
    """Give the counter-charge that a unit could make, or refuse it (G23)."""
    charge = _only_charge_on(battle, unit, "counter-charge", "G23")
    _require_able(battle, unit)
    return measure(battle, unit, battle.units[charge.charger])


def counter(referee: Referee, unit: Unit) -> None:
    charge = plan_counter(referee.battle, unit)
    referee.battle.charges += (charge,)
    unit.declared = True
    text = f"{unit} counter-charges {charge.target}."
    referee.record(Declared(action="counter-charge", unit=unit.id, target=charge.target, text=text))


def plan_flight(battle: Battle, unit: Unit) -> DeclaredCharge:
    """Give the charge that a unit may run from (G25)."""
    charge = _only_charge_on(battle, unit, "flee", "G25")
    if battle.engaged(unit):
        raise Illegal(f"{unit.id} is engaged, so it cannot flee.", "G25")
    if unit.declared:
        raise Illegal(f"{unit.id} declared a charge this turn, so it cannot flee.", "G25")
    if why := unit.body.has(Trait.NO_FLEEING_CHARGES) or unit.body.has(Trait.CRUMBLE):
        raise Illegal(f"{unit.id} cannot flee a charge ({why}).", "G25")
    if not unit.move:
        raise Illegal(f"{unit.id} has Move 0, so it cannot flee.", "G25")
    chaser = battle.units[charge.charger]
    needed = chaser.move - charge.distance
    if unit.move < needed - HAIR:
        raise Illegal(
            f"{unit.id} has Move {unit.move} and needs {inches(needed, unit.move)} to get away "
            f"({chaser.id}'s Move {chaser.move}, less the {inches(charge.distance)} charge).",
            "G25",
        )
    return charge


def flee(referee: Referee, unit: Unit) -> None:
    battle = referee.battle
    charge = plan_flight(battle, unit)
    battle.charges = tuple(
        replace(each, target_flees=True) if each is charge else each for each in battle.charges
    )
    text = f"{unit} will flee from {charge.charger}."
    referee.record(Declared(action="flee", unit=unit.id, target=charge.charger, text=text))


def _require_able(battle: Battle, unit: Unit) -> None:
    if battle.engaged(unit):
        raise Illegal(f"{unit.id} is engaged, so it cannot charge.", "G21")
    if unit.fleeing:
        raise Illegal(f"{unit.id} is fleeing, so it cannot charge.", "G21")
    if why := unit.body.has(Trait.NO_CHARGING):
        raise Illegal(f"{unit.id} cannot charge ({why}).", "G21")
    if not unit.move:
        raise Illegal(f"{unit.id} has Move 0, so it cannot charge.", "G21")


def _only_charge_on(battle: Battle, unit: Unit, answer: str, rule: str) -> DeclaredCharge:
    charges = battle.charges_on(unit)
    if len(charges) != 1:
        raise Illegal(
            f"To {answer}, {unit.id} must be charged by exactly one enemy, not {len(charges)}.",
            rule,
        )
    return charges[0]


def _edge_hit(battle: Battle, unit: Unit, target: Unit) -> Edge:
    """Find the side of its target that a charge would hit (G22)."""
    taken = {contact.edge: contact.enemy for contact in battle.contacts_of(target)}
    taken |= {charge.edge: charge.charger for charge in battle.charges_on(target)}
    edge = first = target.block.arc_of(unit.block.centre)
    _, ahead = target.block.locate(unit.block.centre)
    if edge in taken and edge.is_flank and ahead > target.block.depth / 2:
        edge = Edge.FRONT
    elif edge in taken and edge is Edge.REAR:
        edge = _nearer_flank(battle, unit, target, taken)
    if edge in taken:
        also = f", and its {edge} by {taken[edge]}" if edge is not first else ""
        raise Illegal(f"{target.id}'s {first} is taken by {taken[first]}{also}.", "G22")
    return edge


def _nearer_flank(battle: Battle, unit: Unit, target: Unit, taken: Container[Edge]) -> Edge:
    """Pick the nearer flank. From straight behind, prefer a free one, then the more central."""
    right, _ = target.block.locate(unit.block.centre)
    if abs(right) > HAIR:
        return Edge.RIGHT if right > 0 else Edge.LEFT
    middle = battle.around(unit, target).middle
    return min(
        (Edge.LEFT, Edge.RIGHT),
        key=lambda flank: (flank in taken, target.block.middle(flank).distance_to(middle)),
    )
