"""Who a unit shoots at, and with how many dice (C25, C27, C46, F10, F19, F41)."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import shapely

from rules.brigades.battle import Battle, Referee
from rules.brigades.mechanics import standing_orders
from rules.brigades.mechanics.fighting import casualties, strikes
from rules.brigades.mechanics.fighting.strikes import Strike
from rules.brigades.mechanics.movement.moves import Move
from rules.brigades.mechanics.table import cover, shapes, sight
from rules.brigades.mechanics.table.cover import Cover, Grade
from rules.brigades.mechanics.table.pathfinding import length
from rules.brigades.mechanics.table.shapes import SKIN, TOUCH, Footprint, settled
from rules.brigades.mechanics.table.sight import Gaze
from rules.brigades.profiles import Kind
from rules.brigades.situation import Situation
from rules.brigades.unit import Role, Unit
from rules.brigades.vocabulary import BuiltIn, Stat, When
from rules.core.chance.checks import Check
from rules.core.refusals import Illegal
from rules.core.sides import Side
from rules.core.table import routes
from rules.core.table.geometry import Block, Edge
from rules.core.table.scene import Stroke
from rules.core.text.words import centimetres as cm
from rules.core.text.words import count, listing

BOUNCE = 5
BLIND = 6
_CHARGE_GLIMPSES = (0.25, 0.5, 0.75)
"""The target of a charge looks for a shot at these fractions of the way."""


@dataclass(frozen=True)
class _Aim:
    """One stand's shot, and the target's stands that it could hit, least protected first."""

    stand: Block
    dice: int
    target: Unit
    marks: tuple[tuple[Cover, Block], ...]

    @property
    def distance(self) -> float:
        return settled(self.stand.gap(self.marks[0][1]))


def guns(unit: Unit) -> list[tuple[Block, int]]:
    """List each stand that shoots, with the shots on its profile. A wagon's team has none."""
    manned = zip(unit.stands, unit.roles, strict=True)
    shots = ((s, unit.profile_of(role).shots) for s, role in manned if role is not Role.TEAM)
    return [(s, dice) for s, dice in shots if unit.volleys and (dice or unit.stat(Stat.SHOTS, 0))]


def has_shot(battle: Battle, unit: Unit) -> bool:
    free = not unit.acted and bool(guns(unit)) and not battle.engaged(unit)
    return free and bool(targets(battle, unit))


def ready(battle: Battle, side: Side) -> Iterator[Unit]:
    """List a side's units that have a shot."""
    return (unit for unit in battle.troops(side) if has_shot(battle, unit))


def targets(battle: Battle, unit: Unit) -> list[Unit]:
    """List the nearest enemy that a unit can shoot, or those that tie for nearest."""
    near = _in_range(battle, unit)
    seen = (e for e in near if any(_marks(battle, unit, stand, e) for stand, _ in guns(unit)))
    nearest = next(seen, None)
    if not nearest:
        return near[:1] if unit.has(BuiltIn.LOBS) else []
    tied = (e for e in near if e is not nearest and abs(unit.gap(e) - unit.gap(nearest)) <= TOUCH)
    return [nearest, *(e for e in tied if any(_marks(battle, unit, s, e) for s, _ in guns(unit)))]


def volley(battle: Battle, unit: Unit, named: Unit | None = None) -> list[Strike]:
    """Aim a unit's shots. Every stand that can shoot does (F19), at the one target if it can."""
    _require_ready(battle, unit)
    allowed = targets(battle, unit)
    if not allowed or (named and named not in allowed):
        raise _no_shot(battle, unit, named, allowed)
    target = named or allowed[0]
    others = _in_range(battle, unit)
    aims = []
    for stand, dice in guns(unit):
        tries = (_Aim(stand, dice, e, _marks(battle, unit, stand, e)) for e in (target, *others))
        if aim := next((aim for aim in tries if aim.marks), None):
            aims.append(aim)
    if not aims:
        return [_blind(battle, unit, target)]
    first, *rest = _gathered(battle, unit, sorted(aims, key=lambda aim: aim.target is not target))
    idle = Counter(
        _why_idle(battle, unit, stand, target)
        for stand, _ in guns(unit)
        if all(aim.stand != stand for aim in aims)
    )
    reasons = "".join(f"; {count(stands, 'stand')} {why}" for why, stands in idle.items())
    return [replace(first, title=first.title + reasons), *rest, *_carry_through(battle, unit, aims)]


def _in_range(battle: Battle, unit: Unit) -> list[Unit]:
    engaged, reach = battle.layout.engaged, unit.shooting_range
    return [enemy for enemy in battle.enemies_near(unit, reach) if enemy.id not in engaged]


def _why_idle(battle: Battle, unit: Unit, stand: Block, target: Unit) -> str:
    marks = [s for s in target.stands if stand.within(unit.shooting_range + SKIN, s)]
    if not marks:
        return "out of range"
    gaze = replace(_gaze(unit), corridor=False)
    if any(sight.stand_sees(battle.layout, unit.id, stand, target.id, s, gaze) for s in marks):
        return "with no clear corridor"
    behind = any(shapes.behind(other, stand) for other in unit.stands)
    return "with no sight past the stand in front" if behind else "with no sight"


def fire(referee: Referee, volley: Sequence[Strike], stroke: Stroke = Stroke.SHOT) -> None:
    battle = referee.battle
    for strike in volley:
        target = battle.units[strike.target]
        if target.destroyed:
            continue
        start, end = strike.source.middle(Edge.FRONT), target.footprint.centre
        referee.draw(stroke, battle.units[strike.unit], start, end)
        sources = filter(None, (target.shot_from, strike.source))
        target.shot_from = min(sources, key=lambda s: target.footprint.gap(Footprint((s,))))
        inflict(referee, strike, min(strike.roll(referee), target.stamina))


def inflict(referee: Referee, strike: Strike, hits: int) -> None:
    target = referee.battle.units[strike.target]
    target.shot_hits += hits
    worth = _worth(referee.battle, target, strike.source)
    casualties.wound(referee, target, hits, worth.__getitem__)


def at_charger(battle: Battle, unit: Unit, charger: Unit, move: Move) -> Strike | None:
    """Aim a unit's shots at a charge that is about to be made (C27, F8)."""
    if (
        unit.has(BuiltIn.NO_SHOTS_AT_CHARGES)
        or battle.wish(standing_orders.CHARGERS, unit) == "hold"
    ):
        return None
    layout = battle.layout
    busy = {contact.stand for contact in layout.contacts_of(unit.id)}
    gaze = replace(_gaze(unit), ignoring=charger.id)
    glimpses = _glimpses(charger, move)

    def has_sight(stand: Block) -> bool:
        met = any(shapes.frontage(stand, end) > shapes.TRUE for end in move.footprint.stands)
        in_range = (each for each in glimpses if stand.within(unit.shooting_range, each))
        return met or any(
            sight.stand_sees(layout, unit.id, stand, charger.id, g, gaze) for g in in_range
        )

    firing = [(stand, dice) for stand, dice in guns(unit) if stand not in busy and has_sight(stand)]
    if not firing:
        return None
    attack = Situation(unit, charger, (When.SHOOTING, When.AT_A_CHARGE), battle.land, distance=0)
    dice = sum(_dice(unit, attack, shots) for _, shots in firing)
    moving = cover.granted(Situation(charger, unit, attack.facts, battle.land))
    hit, save = strikes.to_hit(attack, moving), strikes.save_against(attack, charger)
    title = f"{unit} shoots at the charging {charger.id}: {count(dice, 'die', 'dice')}"
    return Strike(unit.id, charger.id, "shoot", title, dice, hit, save, firing[0][0])


def _worth(battle: Battle, unit: Unit, source: Block) -> dict[Block, float]:
    """Rank the stands to keep: those in the open die first, and those in contact last."""
    fighting = {contact.stand for contact in battle.layout.contacts_of(unit.id)}
    grades = {stand: cover.of(battle, unit, stand, source).grade for stand in unit.stands}
    return {stand: grade + (0.5 if stand in fighting else 0) for stand, grade in grades.items()}


def _glimpses(charger: Unit, move: Move) -> list[Block]:
    """List where each stand of a charger starts, ends, and is on its way."""
    on_the_way = [
        start.at(routes.follow(path, length(path) * share)[0][-1])
        for start, path in zip(charger.stands, move.paths, strict=True)
        for share in _CHARGE_GLIMPSES
    ]
    return [*charger.stands, *move.footprint.stands, *on_the_way]


def _gaze(unit: Unit) -> Gaze:
    overhead = unit.kind is Kind.ARTILLERY or bool(unit.has(BuiltIn.OVERHEAD))
    return Gaze(unit.sees_all_round, corridor=True, overhead=overhead)


def _marks(
    battle: Battle, unit: Unit, stand: Block, target: Unit
) -> tuple[tuple[Cover, Block], ...]:
    layout, gaze = battle.layout, _gaze(unit)
    if sight.walled_off(layout, unit.id, target.id, gaze):
        return ()
    marks = [
        (cover.of(battle, target, mark, stand), mark)
        for mark in target.stands
        if stand.within(unit.shooting_range + SKIN, mark)
        and sight.stand_sees(layout, unit.id, stand, target.id, mark, gaze)
    ]
    return tuple(sorted(marks, key=lambda each: (each[0].grade, settled(stand.gap(each[1])))))


def _gathered(battle: Battle, unit: Unit, aims: Sequence[_Aim]) -> Iterator[Strike]:
    """Gather the stands that have the same target, in the same cover, into one roll."""
    batches: dict[tuple[str, Grade], list[_Aim]] = {}
    for aim in aims:
        batches.setdefault((aim.target.id, aim.marks[0][0].grade), []).append(aim)
    for batch in batches.values():
        aim = min(batch, key=lambda each: each.distance)
        target, least = aim.target, aim.marks[0][0]
        attack = _shot(battle, unit, target, aim.distance)
        dice = sum(_dice(unit, replace(attack, distance=a.distance), a.dice) for a in batch)
        better = [covered for covered, _ in aim.marks if covered.grade > least.grade]
        exposed = (len(aim.marks) - len(better)) * target.stand_hits - target.hits
        then = (exposed, strikes.to_hit(attack, better[0])) if better else None
        title = f"{unit} shoots at {target}: {count(dice, 'die', 'dice')}"
        title += ", at its least protected stands first" if better else ""
        hit, save = strikes.to_hit(attack, least), strikes.save_against(attack, target)
        yield Strike(unit.id, target.id, "shoot", title, dice, hit, save, aim.stand, then=then)


def _carry_through(battle: Battle, unit: Unit, aims: Sequence[_Aim]) -> Iterator[Strike]:
    """Give the dice for a cannonball's bounce, and for a bolt that skewers (C46)."""
    if unit.has(BuiltIn.BOUNCES):
        nearest = min(aims, key=lambda aim: aim.distance)
        crossed = [each for each in _beyond(battle, nearest, BOUNCE) for _ in aims]
    elif unit.has(BuiltIn.SKEWERS):
        crossed = [each for aim in aims for each in _beyond(battle, aim, 2 * TOUCH)[:1]]
    else:
        return
    source = aims[0].stand
    struck = Counter((id, cover.of(battle, battle.units[id], s, source)) for id, s in crossed)
    for (id, covered), dice in struck.items():
        title = f"The shot carries on into {battle.units[id]}: {count(dice, 'die', 'dice')}"
        attack = _shot(battle, unit, battle.units[id])
        hit, save = strikes.to_hit(attack, covered), strikes.save_against(attack, battle.units[id])
        yield Strike(unit.id, id, "shoot", title, dice, hit, save, source)


def _beyond(battle: Battle, aim: _Aim, distance: float) -> list[tuple[str, Block]]:
    """List the stands on the line of flight, within a distance beyond the one aimed at."""
    mark = aim.marks[0][1]
    heading = aim.stand.middle(Edge.FRONT).bearing_to(mark.centre)
    through = shapely.LineString([mark.centre, mark.centre.step(heading, mark.radius)])
    end = mark.centre.step(heading, through.intersection(mark.shape).length + distance)
    flight = shapely.LineString([mark.centre, end])
    crossed = battle.layout.stands_in(flight)
    return [(id, s) for id, s in crossed if s != mark and shapes.inner(s).intersects(flight)]


def _blind(battle: Battle, unit: Unit, target: Unit) -> Strike:
    reach, shape = unit.shooting_range + SKIN, target.footprint.shape
    attack = _shot(battle, unit, target)
    dice = sum(_dice(unit, attack, n) for s, n in guns(unit) if s.shape.distance(shape) <= reach)
    title = f"{unit} lobs stones at {target}, unseen: {count(dice, 'die', 'dice')}"
    hit, save = Check(BLIND, "unseen"), strikes.save_against(attack, target)
    return Strike(unit.id, target.id, "shoot", title, dice, hit, save, unit.stands[0])


def _shot(battle: Battle, unit: Unit, target: Unit, distance: float | None = None) -> Situation:
    distance = unit.gap(target) if distance is None else distance
    return Situation(unit, target, (When.SHOOTING,), battle.land, distance=distance)


def _dice(unit: Unit, attack: Situation, printed: int) -> int:
    return max(attack.value(Stat.SHOTS, printed), 0) * unit.volleys


def _require_ready(battle: Battle, unit: Unit) -> None:
    if not guns(unit):
        why = "cannot shoot this turn" if not unit.volleys else "has nothing to shoot with"
        raise Illegal(f"{unit} {why}.", "C25" if unit.volleys else "C57")
    if unit.acted:
        raise Illegal(f"{unit.id} has had its shot this turn.", "C25")
    if battle.engaged(unit):
        raise Illegal(f"{unit.id} is engaged, and cannot shoot.", "C25")


def _no_shot(battle: Battle, unit: Unit, named: Unit | None, allowed: Sequence[Unit]) -> Illegal:
    reach = unit.shooting_range
    if not named:
        return Illegal(
            f"{unit.id} has a clear shot at no unengaged enemy within {cm(reach)}.", "C25"
        )
    named.require_target()
    if named.side is unit.side or battle.engaged(named):
        return Illegal(
            f"{named.id} is {'a friend' if named.side is unit.side else 'engaged'}.", "C25"
        )
    if not unit.within(reach, named):
        return Illegal(
            f"{unit.id} shoots {cm(reach)}, and {named.id} is {cm(unit.gap(named), reach)} away.",
            "C25",
        )
    if any(_marks(battle, unit, stand, named) for stand, _ in guns(unit)):
        nearest = listing((each.id for each in allowed), "or")
        return Illegal(f"{unit.id} must shoot at the nearest enemy that it can: {nearest}.", "C25")
    if sight.sees(battle, unit, named):
        return Illegal(
            f"{unit.id} has no clear corridor {cm(sight.CORRIDOR)} wide to {named.id}.", "F10"
        )
    return sight.unseen(battle.land, unit, named, unit.sees_all_round)
