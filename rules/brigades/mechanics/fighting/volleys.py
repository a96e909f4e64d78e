"""Who a unit shoots at, and with how many dice (C25, C46, F10, F19, F41)."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import shapely

from rules.brigades.battle import Battle
from rules.brigades.mechanics.fighting import item_rerolls, strikes
from rules.brigades.mechanics.fighting.strikes import Strike
from rules.brigades.mechanics.table import cover, shapes, sight
from rules.brigades.mechanics.table.cover import Cover, Grade
from rules.brigades.mechanics.table.shapes import SKIN, TOUCH, settled
from rules.brigades.mechanics.table.sight import Gaze
from rules.brigades.mechanics.unit_state import Role
from rules.brigades.profiles import Kind
from rules.brigades.special import breath, misfires
from rules.brigades.special.situation import Situation
from rules.brigades.unit import Unit
from rules.brigades.vocabulary import BuiltIn, Stat, When
from rules.core.chance.checks import Check
from rules.core.refusals import Illegal
from rules.core.sides import Side
from rules.core.table.geometry import Block, Edge
from rules.core.text.words import centimetres as cm
from rules.core.text.words import count, listing

BOUNCE = 5
BLIND = 6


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


def is_armed(unit: Unit) -> bool:
    return unit.on_table and not unit.is_character and bool(guns(unit) or unit.has(BuiltIn.BREATH))


def has_shot(battle: Battle, unit: Unit) -> bool:
    free = not unit.acted and is_armed(unit) and not battle.engaged(unit)
    return free and bool(targets(battle, unit))


def ready(battle: Battle, side: Side) -> Iterator[Unit]:
    """List a side's units that have a shot."""
    return (unit for unit in battle.troops(side) if has_shot(battle, unit))


def targets(battle: Battle, unit: Unit) -> list[Unit]:
    """List the nearest enemy that a unit can shoot, or those that tie for nearest."""
    own = _targets(battle, unit) if guns(unit) else []
    return _targets(battle, beast) if not own and (beast := breath.of(unit)) else own


def _targets(battle: Battle, unit: Unit) -> list[Unit]:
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
    if not (beast := breath.of(unit)):
        return _volley(battle, unit, target)
    own = _volley(battle, unit, target) if guns(unit) and _targets(battle, unit) else []
    return [*own, *_breath(battle, beast, target)]


def _breath(battle: Battle, beast: Unit, target: Unit) -> Iterator[Strike]:
    """Aim a breath weapon from the one stand that is nearest to its target."""
    if allowed := _targets(battle, beast):
        enemy = target if target in allowed else allowed[0]
        aims = (_Aim(s, dice, enemy, _marks(battle, beast, s, enemy)) for s, dice in guns(beast))
        best = min((a for a in aims if a.marks), key=lambda a: (a.marks[0][0].grade, a.distance))
        yield from _gathered(battle, beast, [best])


def _volley(battle: Battle, unit: Unit, target: Unit) -> list[Strike]:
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
    shots = [replace(first, title=first.title + reasons), *rest]
    shots = item_rerolls.given_to(battle, unit, shots, When.SHOOTING)
    return [*shots, *_carry_through(battle, unit, aims)]


def _in_range(battle: Battle, unit: Unit) -> list[Unit]:
    engaged, reach = battle.layout.engaged, unit.shooting_range
    return [enemy for enemy in battle.enemies_near(unit, reach) if enemy.id not in engaged]


def _why_idle(battle: Battle, unit: Unit, stand: Block, target: Unit) -> str:
    marks = [s for s in target.stands if stand.within(unit.shooting_range + SKIN, s)]
    if not marks:
        return "out of range"
    gaze = replace(gaze_of(unit), corridor=False)
    if any(sight.stand_sees(battle.layout, unit.id, stand, target.id, s, gaze) for s in marks):
        return "with no clear corridor"
    behind = any(shapes.behind(other, stand) for other in unit.stands)
    return "with no sight past the stand in front" if behind else "with no sight"


def gaze_of(unit: Unit) -> Gaze:
    overhead = unit.kind is Kind.ARTILLERY or bool(unit.has(BuiltIn.OVERHEAD))
    return Gaze(unit.sees_all_round, corridor=True, overhead=overhead)


def _marks(
    battle: Battle, unit: Unit, stand: Block, target: Unit
) -> tuple[tuple[Cover, Block], ...]:
    layout, gaze = battle.layout, gaze_of(unit)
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
        dice = sum(dice_for(unit, replace(attack, distance=a.distance), a.dice) for a in batch)
        better = [covered for covered, _ in aim.marks if covered.grade > least.grade]
        exposed = (len(aim.marks) - len(better)) * target.stand_hits - target.hits
        then = (exposed, strikes.to_hit(attack, better[0])) if better else None
        title = f"{unit} shoots at {target}: {misfires.dice_in_words(unit, dice)}"
        title += ", at its least protected stands first" if better else ""
        hit, save = strikes.to_hit(attack, least), strikes.save_against(attack, target)
        strike = Strike(unit.id, target.id, "shoot", title, dice, hit, save, aim.stand, then=then)
        yield misfires.with_risks(unit, strike, beyond=_overshot(battle, unit, strike))


def _overshot(battle: Battle, unit: Unit, strike: Strike) -> Strike | None:
    """Aim a rocket at the first unit beyond its target, at any distance."""
    if not unit.has(BuiltIn.ROCKETS):
        return None
    start, mark = strike.source.middle(Edge.FRONT), battle.units[strike.target].footprint.centre
    far = battle.table.width + battle.table.depth
    flight = shapely.LineString([mark, mark.step(start.bearing_to(mark), far)])
    crossed = [(id, s) for id, s in battle.layout.stands_in(flight) if id != strike.target]
    if not crossed:
        return None
    id, stand = min(crossed, key=lambda each: shapes.apart(mark, each[1].centre))
    target = battle.units[id]
    attack, covered = _shot(battle, unit, target), cover.of(battle, target, stand, strike.source)
    hit, save = strikes.to_hit(attack, covered), strikes.save_against(attack, target)
    return Strike(
        unit.id, id, "shoot", f"The shot flies on into {target}", 0, hit, save, strike.source
    )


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
        more = "more of " if id == aims[0].target.id else ""
        title = f"The shot carries on into {more}{battle.units[id]}: {count(dice, 'die', 'dice')}"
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
    dice = sum(dice_for(unit, attack, n) for s, n in guns(unit) if s.shape.distance(shape) <= reach)
    title = f"{unit} lobs stones at {target}, unseen: {misfires.dice_in_words(unit, dice)}"
    hit, save = Check(BLIND, "unseen"), strikes.save_against(attack, target)
    strike = Strike(unit.id, target.id, "shoot", title, dice, hit, save, unit.stands[0])
    return misfires.with_risks(unit, strike, beyond=_overshot(battle, unit, strike))


def _shot(battle: Battle, unit: Unit, target: Unit, distance: float | None = None) -> Situation:
    distance = unit.gap(target) if distance is None else distance
    return Situation(unit, target, (When.SHOOTING,), battle.land, distance=distance)


def dice_for(unit: Unit, attack: Situation, printed: int) -> int:
    return max(attack.value(Stat.SHOTS, printed), 0) * unit.volleys


def _require_ready(battle: Battle, unit: Unit) -> None:
    if not is_armed(unit):
        why = "cannot shoot this turn" if not unit.volleys else "has nothing to shoot with"
        raise Illegal(
            f"{unit} {why}.", "C57" if not unit.volleys and unit.has(BuiltIn.MISHAPS) else "C25"
        )
    if unit.acted:
        raise Illegal(f"{unit.id} has had its shot this turn.", "C25")
    if battle.engaged(unit):
        raise Illegal(f"{unit.id} is engaged, and cannot shoot.", "C25")


def _no_shot(battle: Battle, unit: Unit, named: Unit | None, allowed: Sequence[Unit]) -> Illegal:
    unit = unit if guns(unit) else breath.of(unit) or unit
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
