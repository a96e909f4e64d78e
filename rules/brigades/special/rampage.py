"""A monster that is out of control rushes in a straight line, and attacks whatever it meets."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import shapely

from rules.brigades.battle import Battle, Referee
from rules.brigades.mechanics.fighting import casualties, melee
from rules.brigades.mechanics.movement import charge_plans, charges, moves, pushes, retreats
from rules.brigades.mechanics.table import shapes
from rules.brigades.mechanics.table.pathfinding import Pathfinder
from rules.brigades.mechanics.table.shapes import TOUCH
from rules.brigades.mechanics.unit_state import Impetus
from rules.brigades.unit import Unit
from rules.brigades.vocabulary import BuiltIn
from rules.core.refusals import if_legal
from rules.core.table.geometry import turn_between
from rules.core.text.words import centimetres as cm

_ROUNDS = 2


def rush(referee: Referee, unit: Unit, heading: float, distance: float) -> None:
    """Rush until something is in the way, and charge it, even if it is a friend."""
    battle = referee.battle
    met = _go(referee, unit, heading, distance, ())
    if met and met.side is unit.side:
        _brawl(referee, unit, met)
    elif met and (charge := if_legal(charge_plans.plan, battle, unit, met)):
        charges.make(referee, charge)


def trample(referee: Referee, unit: Unit, heading: float, distance: float) -> None:
    """Rush through any friends, who are confused by it, and charge an enemy that is in the way."""
    battle, start = referee.battle, unit.footprint
    friends = [u for u in battle.troops(unit.side) if u is not unit and not battle.engaged(u)]
    met = _go(referee, unit, heading, distance, friends)
    if not unit.on_table:
        return
    gone = min(start.centre.distance_to(unit.footprint.centre) + 2 * pushes.CLEAR, distance)
    lane = [shapes.swept(stand, heading, gone) for stand in start.stands]
    for friend in friends:
        if shapely.intersects(lane, friend.footprint.shape).any():
            casualties.confuse(referee, friend, f"{unit.id} blundered into it")
    if met and (charge := if_legal(charge_plans.plan, battle, unit, met)):
        charges.make(referee, charge)


def _go(
    referee: Referee, unit: Unit, heading: float, distance: float, crossed: Sequence[Unit]
) -> Unit | None:
    """Turn to a heading and go as far as there is room. Give any unit that stops it."""
    battle, start = referee.battle, unit.footprint
    turned = start.turned(turn_between(start.facing, heading), start.centre)
    lanes = Pathfinder.of(battle, unit, [each.id for each in crossed], grounded=True)
    free, blocker = lanes.slide(start, heading, distance)
    edge = max(lanes.room(turned, heading), 0)
    pathfinder, met = Pathfinder.of(battle, unit), battle.units.get(blocker or "")
    most = min(free - pushes.CLEAR if met else free, edge)
    lengths = [most - short for short in range(math.ceil(most - TOUCH))]
    for length, shape in ((n, shape) for shape in (turned, start) for n in (*lengths, 0)):
        end = shape.slid(heading, length)
        if end != start and pathfinder.fits(*end.stands) and not pathfinder.enemies_touching(end):
            moves.put(referee, unit, end, "rush", f"{unit} rushes {cm(length)} to {end.centre}.")
            break
    else:
        referee.note(f"{unit.id} has no room to rush that way.")
    if edge < free and unit.footprint.centre.distance_to(start.centre) >= edge - TOUCH:
        pushes.leave(referee, unit)
    return met if edge >= free and met and unit.within(3 * pushes.CLEAR, met) else None


def _brawl(referee: Referee, unit: Unit, friend: Unit) -> None:
    """Fight a friend at once, since an engagement is always between the two sides."""
    battle, impetus = referee.battle, Impetus((friend.id,), bonus=True)
    for number in range(_ROUNDS if unit.has(BuiltIn.MUST_PURSUE) else 1):
        field, turncoat = _as_an_enemy(battle, unit)
        charge = if_legal(
            charge_plans.plan, field, turncoat, field.units[friend.id], None, number > 0
        )
        place = charge.footprint if charge else None
        if not place or Pathfinder.of(battle, unit).enemies_touching(place):
            return
        moves.put(referee, unit, place, "rush", f"{unit} falls upon its friend, {friend}.")
        turncoat.footprint, turncoat.impetus, turncoat.exposed = place, impetus, True
        lead = _exchange_blows(referee, field, turncoat, unit, friend)
        if unit.destroyed or friend.destroyed:
            return
        loser = friend if lead > 0 else unit
        if not lead or battle.engaged(loser):
            return
        heading = place.facing if loser is friend else place.facing + 180
        retreats.retreat(referee, loser, heading, abs(lead), (unit.id, friend.id))
        loser.exposed = False
        if loser is unit or friend.destroyed:
            return
        impetus = Impetus(pursued=((friend.id, lead),))


def _as_an_enemy(battle: Battle, unit: Unit) -> tuple[Battle, Unit]:
    """Make a copy of the battle in which a unit has changed sides."""
    field = battle.copy()
    turncoat = field.units.pop(unit.id)
    turncoat.id = unit.side.enemy.unit_id(0)
    field.units[turncoat.id] = turncoat
    return field, turncoat


def _exchange_blows(
    referee: Referee, field: Battle, turncoat: Unit, unit: Unit, friend: Unit
) -> int:
    """Roll a round between two friends, and say by how much the monster wins it."""
    pair = [turncoat, field.units[friend.id], *field.retinue(friend)]
    duel = replace(field, units={each.id: each for each in pair})
    hits: Counter[str] = Counter()
    for striker, one, other in ((turncoat, unit, friend), (pair[1], friend, unit)):
        for strike in melee.attacks(duel, striker):
            title = strike.title.replace(turncoat.id, unit.id)
            blow = replace(strike, unit=one.id, target=other.id, title=title)
            hits[other.id] = min(hits[other.id] + blow.roll(referee), other.stamina)
    for each in (friend, unit):
        casualties.wound(referee, each, hits[each.id])
    return hits[friend.id] - hits[unit.id]
