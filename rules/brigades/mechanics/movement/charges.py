"""Makes a charge or an advance: the move, what it earns, and the shots that meet it."""

from collections.abc import Collection, Iterator, Sequence
from itertools import groupby, pairwise, product

from rules.brigades.battle import Battle, Referee
from rules.brigades.mechanics import lasting, one_die, standing_orders
from rules.brigades.mechanics.fighting import firing, volleys
from rules.brigades.mechanics.fighting.closing_fire import at_charger
from rules.brigades.mechanics.fighting.strikes import Strike
from rules.brigades.mechanics.movement import charge_plans, moves
from rules.brigades.mechanics.movement.charge_plans import ChargeMove
from rules.brigades.mechanics.table import shapes
from rules.brigades.mechanics.table.footprints import Formation
from rules.brigades.mechanics.unit_state import Impetus
from rules.brigades.unit import Unit
from rules.brigades.vocabulary import BuiltIn, Stat, Until
from rules.core.game.questions import Answer
from rules.core.refusals import if_legal
from rules.core.table.geometry import Edge
from rules.core.table.scene import Stroke
from rules.core.text.words import centimetres as cm
from rules.core.text.words import listing

_SECOND_ZONE = 4
"""A die of this or more settles a tie between two zones in favour of the second."""


def make(referee: Referee, charge: ChargeMove, advancing: bool = False, bonus: bool = True) -> None:
    charge = settle_zone(referee, charge)
    volley = closing_fire(referee.battle, charge)
    silent = list(_why_no_shots(referee.battle, charge, [shot.unit for shot in volley]))
    arrive(referee, charge, advancing, bonus)
    for text in silent:
        referee.note(text)
    for id, shots in groupby(volley, lambda shot: shot.unit):
        _fire_or_hold(referee, referee.battle.units[id], list(shots))


def _fire_or_hold(referee: Referee, unit: Unit, shots: Sequence[Strike]) -> None:
    """Shoot at a charger that has arrived, unless the unit's owner is asked and holds (F19)."""
    charger = referee.battle.units[shots[0].target]
    if not charger.destroyed:
        answers = {
            Answer("shoot", f"Shoot at {charger.id}", also=("yes", "fire")): shots,
            Answer("hold", "Hold fire", also=("no", "don't shoot")): (),
        }
        text = f"{unit} is charged by {charger}. Does it shoot?"
        firing.fire(referee, referee.ask(standing_orders.CHARGERS, unit, text, answers))


def _why_no_shots(battle: Battle, charge: ChargeMove, firing: Collection[str]) -> Iterator[str]:
    """Say why each charged unit that has weapons does not use them."""
    for unit in battle.each(id for id in charge.touched if id not in firing):
        busy = {contact.stand for contact in battle.layout.contacts_of(unit.id)}
        ready = any(stand not in busy for stand, _ in volleys.guns(unit))
        if not ready or unit.has(BuiltIn.NO_SHOTS_AT_CHARGES):
            continue
        if battle.wish(standing_orders.CHARGERS, unit) == "hold":
            yield f"{unit} holds its fire."
        else:
            why = (
                "it had no clear view of the charge"
                if charge.edge is Edge.FRONT
                else "the charge came from beside or behind it"
            )
            yield f"{unit} gets no shot: {why}."


def closing_fire(battle: Battle, charge: ChargeMove) -> list[Strike]:
    unit = battle.units[charge.unit]
    shooters = (battle.units[id] for id in charge.touched if volleys.is_armed(battle.units[id]))
    return [shot for each in shooters for shot in at_charger(battle, each, unit, charge)]


def arrive(
    referee: Referee, charge: ChargeMove, advancing: bool = False, bonus: bool = True
) -> None:
    """Carry out the part of a charge that takes no dice."""
    battle = referee.battle
    unit, target = battle.units[charge.unit], battle.units[charge.target]
    outflanked = [id for id in charge.touched if battle.units[id].formation is Formation.IRREGULAR]
    outflanked += [target.id] if charge.edge is not Edge.FRONT else []
    outflanked += [id for id in charge.touched if _outflanks(charge, battle.units[id])]
    unit.impetus = Impetus(charge.touched, bonus, advancing, tuple(dict.fromkeys(outflanked)))
    unit.exposed = unit.finished = True
    for each in (unit, *battle.each(charge.touched)):
        each.in_combat = each.may_have(Stat.HITS)
    if advancing:
        lasting.lapse(unit, Until.ADVANCE)
    unit.lowest = _lowest_crossed(battle, charge)
    others = [id for id in charge.touched if id != target.id]
    how = "advance" if advancing else "charge"
    far = f" {cm(charge.cost)}" if charge.cost >= shapes.TOUCH else ""
    text = f"{unit} {how}s{far} into the {charge.edge} of {target}"
    text += f", and touches {listing(others)} too" if others else ""
    paths = () if unit.flies else charge.paths
    moves.put(
        referee, unit, charge.footprint, how, f"{text}{charge.explained}.", paths, Stroke.CHARGE
    )


def followers(battle: Battle, unit: Unit, on_initiative: bool) -> list[str]:
    """List the infantry that could support a unit from behind, and so may follow it (C21)."""
    if not unit.is_infantry:
        return []
    bodies = battle.layout.bodies
    return [
        friend.id
        for friend in battle.troops(unit.side)
        if friend is not unit and bodies[friend.id].may_stand_behind(bodies[unit.id])
        if not (on_initiative and friend.has(BuiltIn.NO_INITIATIVE))
        if not (friend.finished or friend.confused) and friend.touches(unit)
        if any(shapes.behind(front, back) for front in unit.stands for back in friend.stands)
    ]


def _outflanks(charge: ChargeMove, enemy: Unit) -> bool:
    """Say whether a charge ends with a front edge on an enemy's flank or rear."""
    return any(
        shapes.frontage(ours, theirs) > shapes.TRUE
        and shapes.edge_touched(theirs, ours) is not Edge.FRONT
        for ours, theirs in product(charge.footprint.stands, enemy.stands)
    )


def _lowest_crossed(battle: Battle, charge: ChargeMove) -> int:
    land, levels = battle.land, []
    for path in charge.paths:
        for start, end in pairwise(path):
            heading, distance = start.bearing_to(end), start.distance_to(end)
            levels += [land.level(start.step(heading, distance * n / 4)) for n in range(5)]
    return min(levels)


def other_zone(battle: Battle, charge: ChargeMove) -> ChargeMove | None:
    """Give the charge that a die may put in place of this one (C17)."""
    if not charge.tied_with:
        return None
    unit, target = battle.units[charge.unit], battle.units[charge.target]
    return if_legal(charge_plans.plan, battle, unit, target, charge.tied_with)


def settle_zone(referee: Referee, charge: ChargeMove) -> ChargeMove:
    if not (other := other_zone(referee.battle, charge)):
        return charge
    zones = charge, other
    basis = f"half in each zone: {other.edge} on {_SECOND_ZONE}+, or else {charge.edge}"
    face = one_die.roll(
        referee, charge.unit, "zone", lambda n: zones[n >= _SECOND_ZONE].edge, basis
    )
    return zones[face >= _SECOND_ZONE]
