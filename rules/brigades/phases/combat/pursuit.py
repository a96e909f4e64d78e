"""What the winners of a round may do: pursue, or advance (C37, C38, C40, F24–F26, F43)."""

from collections.abc import Sequence
from dataclasses import replace

from rules.brigades.battle import Aftermath, Battle, Referee
from rules.brigades.mechanics import standing_orders
from rules.brigades.mechanics.movement import charge_plans, destinations, moves
from rules.brigades.mechanics.movement.charge_placement import Placed, Placer
from rules.brigades.mechanics.movement.charge_plans import ChargeMove
from rules.brigades.mechanics.movement.moves import Move, Ruling
from rules.brigades.mechanics.table import cover, shapes
from rules.brigades.mechanics.table.footprints import Footprint
from rules.brigades.mechanics.table.pathfinding import Journey, Pathfinder
from rules.brigades.mechanics.table.shapes import TOUCH, TRUE
from rules.brigades.mechanics.unit_state import Impetus
from rules.brigades.profiles import Kind
from rules.brigades.unit import Unit
from rules.brigades.vocabulary import BuiltIn
from rules.core.refusals import Illegal, if_legal
from rules.core.table.geometry import Edge
from rules.core.table.scene import Stroke
from rules.core.text.words import centimetres as cm
from rules.core.text.words import listing

ADVANCE_RANGE = 20


def plan(battle: Battle, aftermath: Aftermath, unit: Unit) -> Move:
    _require_free(battle, unit, "pursue")
    beaten = sorted(battle.each(id for id, _ in aftermath.retreated), key=unit.gap)
    if not beaten:
        raise Illegal("No enemy has retreated. The winners may advance.", "C37")
    bars = {enemy.id: bar_to_pursuit(unit, enemy) for enemy in beaten}
    pursued = [e for e in beaten if not bars[e.id] or (unit.id, e.id) in aftermath.outflanked]
    if not pursued and not battle.layout.contacts_of(unit.id):
        raise Illegal(
            f"{bars[beaten[0].id]}, unless it has just charged their flank or rear.", "C37"
        )
    indirect = (if_legal(charge_plans.plan, battle, unit, enemy, None, True) for enemy in pursued)
    move = (
        _straight(battle, unit, pursued)
        or next(filter(None, indirect), None)
        or _keeping_hold(battle, unit)
        or _in_support(battle, unit, aftermath)
    )
    if not move:
        raise Illegal(
            f"{unit.id} has no way to reach {listing((e.id for e in pursued), 'or')}.", "C38"
        )
    lifted = any(bars[e.id] and e.flies and move.footprint.touches(e.footprint) for e in pursued)
    unopposed = Ruling.NOT_STRAIGHT_AHEAD in move.rulings and any(
        battle.units[id].destroyed for id in aftermath.fought if id[0] != unit.id[0]
    )
    notes = {Ruling.FLYERS_OFF_GUARD: lifted, Ruling.OPPONENT_DEAD: unopposed}
    rulings = (ruling for ruling, applies in notes.items() if applies)
    return replace(move, rulings=(*move.rulings, *rulings))


def pursue(referee: Referee, aftermath: Aftermath, move: Move) -> None:
    battle = referee.battle
    unit, end = battle.units[move.unit], move.footprint
    touched = [e.id for e in battle.troops(unit.side.enemy) if end.touches(e.footprint)]
    unit.impetus, unit.exposed = Impetus(pursued=aftermath.retreated), True
    where = f"into the {move.edge} of" if isinstance(move, ChargeMove) else "into"
    goal = f"{where} {listing(touched)}" if touched else "into support"
    # The other stands may go far further, only to form up on the one that leads.
    lead = min(journey.cost for journey in move.journeys) if touched else move.cost
    text = f"{unit} pursues {cm(lead)}, {goal}{move.explained}."
    if lead <= TOUCH and touched:
        text = f"{unit} still touches {listing(touched)}, and pursues on the spot."
    moves.put(referee, unit, end, "pursuit", text, move.paths, Stroke.CHARGE)


def advance(battle: Battle, aftermath: Aftermath, unit: Unit) -> ChargeMove:
    """Plan an advance: a charge on the nearest enemy that the unit can see and reach."""
    if aftermath.retreated:
        raise Illegal("A unit advances only when every enemy in its fight is dead.", "C40")
    _require_free(battle, unit, "advance")
    if rule := unit.has(BuiltIn.NO_ADVANCE):
        raise Illegal(f"{unit} does not advance ({rule}).", "C40")
    if unit.advanced:
        raise Illegal(f"{unit.id} has advanced once in this phase.", "C40")
    tries = (
        if_legal(charge_plans.plan, battle, unit, e)
        for e in battle.enemies_near(unit, ADVANCE_RANGE)
    )
    if charge := next(filter(None, tries), None):
        return charge
    raise Illegal(f"{unit.id} can see and reach no enemy within {cm(ADVANCE_RANGE)}.", "C40")


def _require_free(battle: Battle, unit: Unit, verb: str) -> None:
    if rule := unit.has(BuiltIn.NO_PURSUIT):
        raise Illegal(f"{unit} cannot {verb} ({rule}).", "C47")
    moves.require_mobile(unit)
    if unit.is_wagon:
        raise Illegal(f"{unit} is a wagon, and does not {verb}.", "C58")
    eager = verb == "pursue" and unit.has(BuiltIn.PURSUES_ANY)
    if (unwieldy := unit.kind is Kind.ARTILLERY and not eager) or cover.fortified(battle, unit):
        what = "artillery" if unwieldy else "fortified"
        raise Illegal(
            f"{unit.id} is {what}, and does not {verb}.", "C37" if verb == "pursue" else "C40"
        )


def bar_to_pursuit(unit: Unit, enemy: Unit) -> str | None:
    if unit.has(BuiltIn.PURSUES_ANY) or enemy.has(BuiltIn.PURSUED_BY_ANY):
        return None
    if enemy.flies and not unit.flies:
        return "A unit on the ground cannot pursue flyers"
    slow = unit.is_infantry and not unit.has(BuiltIn.PURSUES_RIDERS)
    if slow and enemy.kind in (Kind.CAVALRY, Kind.CHARIOT):
        return "Infantry cannot pursue cavalry or chariots"
    return None


def _straight(battle: Battle, unit: Unit, pursued: Sequence[Unit]) -> Move | None:
    """Send stands straight into contact if they can go, and form the rest on them (F24)."""
    placer = Placer(battle, unit, pursued, unit.pace, grounded=True)
    ids = [enemy.id for enemy in pursued]
    placed: Placed = {}
    for index, stand in enumerate(unit.stands):
        distance, met = placer.pathfinder.slide(
            Footprint((stand,)), stand.facing, unit.pace + TOUCH
        )
        end = stand.advanced(distance)
        lane = shapes.swept(stand, stand.facing, distance)
        behind_its_own = any(
            other != stand and lane.intersects(other.shape) for other in unit.stands
        )
        meets = any(shapes.edge_touched(end, each) is Edge.FRONT for each in placer.targets)
        clashes = any(shapes.overlapping(end, each.end) for each in placed.values())
        if met in ids and meets and placer.free(end) and not (behind_its_own or clashes):
            placed[index] = Journey(end, distance, (stand.centre, end.centre))
    groups = shapes.clusters(placed, lambda a, b: shapes.touching(placed[a].end, placed[b].end))
    if not groups:
        return None
    wrap = battle.wish(standing_orders.WRAP, unit) == "round"
    leaders = {index: placed[index] for index in max(groups, key=len)}
    filled = placer.fill(leaders, wrap, battle.wish(standing_orders.SPARE, unit))
    if not filled:
        return None
    return Move(unit.id, tuple(filled[i] for i in sorted(filled)), (Ruling.STRAIGHT_AHEAD,))


def _keeping_hold(battle: Battle, unit: Unit) -> Move | None:
    """Pursue on the spot, whatever the bars, if the retreat left the unit in contact (C37)."""
    if not battle.layout.contacts_of(unit.id):
        return None
    return Move.straight(unit, unit.footprint, 0)


def _in_support(battle: Battle, unit: Unit, aftermath: Aftermath) -> Move | None:
    """Send infantry straight ahead to where it supports a friend that has pursued."""
    friends = [f for f in battle.each(aftermath.fought) if f.side is unit.side and f.is_infantry]
    frame, pathfinder = unit.stands[0], Pathfinder.of(battle, unit)
    spots = (
        spot
        for f in friends
        if unit.is_infantry and f is not unit
        for _, spot in destinations.support_spots(battle, unit, f)
    )
    places = [
        s.locate(stand.centre) for spot in spots for stand in spot.stands for s in unit.stands
    ]
    for distance in sorted({round(ahead, 3) for right, ahead in places if abs(right) <= TRUE}):
        if (
            not 0 < distance <= unit.pace
            or pathfinder.slide(unit.footprint, frame.facing, distance)[1]
        ):
            continue
        what_if = battle.copy()
        end = what_if.units[unit.id].footprint = unit.footprint.slid(frame.facing, distance)
        if pathfinder.fits(*end.stands) and unit.id in what_if.layout.engaged:
            return Move.straight(unit, end, distance)
    return None
