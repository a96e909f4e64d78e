"""What a unit may do before any order is given: charge, evade, or fly home (C11, C12, C45)."""

import math
from dataclasses import dataclass

import shapely

from rules.brigades.battle import Battle, CommandProgress, Referee
from rules.brigades.mechanics.fighting import casualties
from rules.brigades.mechanics.movement import charge_plans, moves, reforming
from rules.brigades.mechanics.movement.charge_plans import ChargeMove
from rules.brigades.mechanics.table import cover, shapes, sight
from rules.brigades.mechanics.table.footprints import Footprint
from rules.brigades.mechanics.table.pathfinding import Pathfinder, closed_to
from rules.brigades.mechanics.table.shapes import SKIN, TOUCH
from rules.brigades.phases.command import commanders
from rules.brigades.profiles import Kind
from rules.brigades.special import traits
from rules.brigades.special.situation import Situation
from rules.brigades.unit import Unit
from rules.brigades.vocabulary import BuiltIn
from rules.core.chance.checks import Amount
from rules.core.refusals import Illegal, if_legal
from rules.core.text.words import centimetres as cm

RANGE = 20
LEAST_EVADE, EVADE_CLEAR = 1, 5
HOME_RANGE, HOME_STEP = 20, 10


@dataclass(frozen=True)
class Evasion:
    unit: str
    enemy: str
    heading: float
    distance: float
    crossed: tuple[str, ...]


def provocations(battle: Battle, unit: Unit) -> list[Unit]:
    """List the enemies to react to: the nearest seen, and any nearer that may be disregarded."""
    too_late = battle.stage is not CommandProgress.INITIATIVE
    if too_late or unit.has(BuiltIn.NO_INITIATIVE) or commanders.unfit(battle, unit):
        return []
    found: list[Unit] = []
    limit: float = RANGE
    for enemy in battle.enemies_near(unit, RANGE):
        if unit.gap(enemy) <= limit + TOUCH and sight.sees(battle, unit, enemy):
            found.append(enemy)
            if not _may_disregard(battle, unit, enemy):
                limit = min(limit, unit.gap(enemy))
    return found


def may_charge(battle: Battle, unit: Unit, target: Unit) -> bool:
    timid = unit.kind is Kind.ARTILLERY or unit.has(BuiltIn.NO_INITIATIVE_CHARGE)
    if (timid and not _must_charge(unit, target)) or target not in provocations(battle, unit):
        return False
    return sight.sees(battle, unit, target, sight.AHEAD)


def can_use(battle: Battle, unit: Unit) -> bool:
    """Say whether any charge or evasion is open to a unit on its initiative."""
    return any(
        (may_charge(battle, unit, enemy) and if_legal(charge_plans.plan, battle, unit, enemy))
        or if_legal(evasion, battle, unit, None, enemy)
        for enemy in provocations(battle, unit)
    )


def compelled(battle: Battle) -> ChargeMove | None:
    """Find a charge that a special rule forces on a unit, as on fanatics (C54)."""
    for unit in battle.troops(battle.to_act):
        for enemy in provocations(battle, unit) if unit.may_have(BuiltIn.MUST_CHARGE) else ():
            forced = _must_charge(unit, enemy)
            if forced and (charge := if_legal(charge_plans.plan, battle, unit, enemy)):
                return charge
    return None


def _must_charge(unit: Unit, enemy: Unit) -> bool:
    return bool(Situation(unit, enemy).has(BuiltIn.MUST_CHARGE))


def evasion(
    battle: Battle, unit: Unit, distance: float | None = None, enemy: Unit | None = None
) -> Evasion:
    """Plan an evasion. With no distance, the unit goes as far as it can."""
    enemy = _evaded(battle, unit, enemy)
    heading = unit.footprint.heading_from(enemy.footprint)
    if distance is not None and not LEAST_EVADE <= distance <= unit.pace:
        raise Illegal(f"{unit.id} evades from {cm(LEAST_EVADE)} to {cm(unit.pace)}.", "C12")
    engaged = battle.layout.engaged
    friends = [u for u in battle.troops(unit.side) if u.id not in engaged and u is not unit]
    lanes = Pathfinder.of(battle, unit, [friend.id for friend in friends])
    pathfinder = Pathfinder.of(battle, unit)
    room, _ = lanes.slide(unit.footprint, heading, unit.pace)
    for length in [distance] if distance else range(unit.pace, LEAST_EVADE - 1, -1):
        end = unit.footprint.slid(heading, length)
        if length <= room + SKIN and _is_clear(battle, unit, end) and pathfinder.fits(*end.stands):
            lane = [shapes.swept(stand, heading, length) for stand in unit.stands]
            crossed = (f.id for f in friends if shapely.intersects(lane, f.footprint.shape).any())
            return Evasion(unit.id, enemy.id, heading, length, tuple(crossed))
    raise Illegal(
        f"{unit.id} evades straight away from {enemy.id}, and has no clear place that way "
        f"{cm(EVADE_CLEAR)} or more from all enemies and combats.",
        "C12",
    )


def _is_clear(battle: Battle, unit: Unit, end: Footprint) -> bool:
    engaged = battle.layout.engaged
    feared = (u for u in battle.troops() if u.side is not unit.side or u.id in engaged)
    return not any(end.within(EVADE_CLEAR - 2 * SKIN, other.footprint) for other in feared)


def evade(referee: Referee, evasion: Evasion) -> None:
    unit = referee.battle.units[evasion.unit]
    unit.finished, start = True, unit.stands
    end = unit.footprint.slid(evasion.heading, evasion.distance)
    moves.put(
        referee, unit, end, "evade", f"{unit} evades {cm(evasion.distance)} from {evasion.enemy}."
    )
    for friend in referee.battle.each(evasion.crossed):
        casualties.confuse(referee, friend, f"{unit.id} fled through it")

    def allowed(place: Footprint) -> bool:
        in_pace = shapes.paired(start, place.stands)[0] <= unit.pace + SKIN
        return in_pace and _is_clear(referee.battle, unit, place)

    reforming.offer(referee, unit, allowed)


def home_for(battle: Battle, unit: Unit, named: Unit | None = None) -> Unit:
    """Find the character that a flyer would home back to."""
    characters = sorted(
        battle.characters(unit.side), key=lambda c: battle.post(c).gap(unit.footprint)
    )
    if not unit.flies or unit.is_character:
        raise Illegal(f"Only flying units home back, and {unit} is not one.", "C45")
    if battle.engaged(unit):
        raise Illegal(f"{unit.id} is engaged, and cannot home back.", "F16")
    if battle.stage is CommandProgress.ORDERS or unit.homed or unit.finished:
        raise Illegal("A flyer homes back once a turn, before any order is given.", "C45")
    if not characters or (named and named not in characters):
        raise Illegal(f"{unit.id} homes back to a character of its own side.", "C45")
    if battle.post(characters[0]).within(HOME_RANGE, unit.footprint):
        raise Illegal(
            f"{unit.id} is within {cm(HOME_RANGE)} of {characters[0]}, and cannot home back.", "F17"
        )
    return named or characters[0]


def may_home(battle: Battle, unit: Unit) -> bool:
    return unit.flies and bool(if_legal(home_for, battle, unit))


def home_back(referee: Referee, unit: Unit, character: Unit) -> None:
    battle = referee.battle
    battle.stage, unit.homed = CommandProgress.HOMING, True
    referee.note(f"{unit} homes back to {character}.")
    roll = Amount(1).roll(referee.dice, unit.id, "home back", lambda face: cm(face * HOME_STEP))
    referee.record(roll)
    post, pathfinder = battle.post(character), Pathfinder.of(battle, unit)
    heading = post.heading_from(unit.footprint)
    distance = min(roll.result * HOME_STEP, post.gap(unit.footprint))
    for short in range(math.ceil(distance - TOUCH)):
        end = unit.footprint.slid(heading, distance - short)
        if pathfinder.fits(*end.stands) and not pathfinder.enemies_touching(end):
            text = f"{unit.id} flies {cm(distance - short)} to {end.centre}."
            moves.put(referee, unit, end, "home back", text, ())
            return
    referee.note(f"{unit.id} has no place to land on that line, and stays where it is.")


def _evaded(battle: Battle, unit: Unit, named: Unit | None) -> Unit:
    if why := commanders.unfit(battle, unit):
        raise why
    bars = BuiltIn.NO_INITIATIVE, BuiltIn.FLYING, BuiltIn.NEVER_EVADES
    if rule := next(filter(None, map(unit.has, bars)), None):
        raise Illegal(f"{unit} never evades ({rule}).", traits.cited(rule, "C12"))
    if unit.in_laager:
        raise Illegal(f"{unit.id} is in laager, and cannot evade.", "C58")
    if battle.stage is not CommandProgress.INITIATIVE:
        raise Illegal(
            "Units evade on initiative, before any order is given or flyer homes back.", "C11"
        )
    enemies = provocations(battle, unit)
    if not enemies or (named and named not in enemies):
        raise Illegal(
            f"A unit evades only the nearest enemy that it sees within {cm(RANGE)}.", "C11"
        )
    return named or enemies[-1]


def _may_disregard(battle: Battle, unit: Unit, enemy: Unit) -> bool:
    """Say whether an enemy is fortified, or beyond a barrier that neither can round in a move."""
    if cover.fortified(battle, enemy):
        return True
    line = shapely.shortest_line(unit.footprint.shape, enemy.footprint.shape)
    return all(
        _cut_off(battle, one, other.footprint, line)
        for one, other in ((unit, enemy), (enemy, unit))
    )


def _cut_off(battle: Battle, unit: Unit, goal: Footprint, line: shapely.Geometry) -> bool:
    if unit.flies or not any(shape.intersects(line) for _, shape in closed_to(battle, unit)):
        return False
    pathfinder = Pathfinder.of(battle, unit, list(battle.units))
    limit = unit.pace + unit.size[1]
    return not any(
        pathfinder.route(a.centre, b.centre, limit) for a in unit.stands for b in goal.stands
    )
