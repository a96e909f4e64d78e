"""Missile fire (K17 to K19, K22)."""

from rules.classic import ground
from rules.classic.battle import Battle, Referee
from rules.classic.ground import Cover
from rules.classic.mechanics import casualties, psychology, sight, strikes, tables
from rules.classic.mechanics.gear import OWN, Missile
from rules.classic.mechanics.strikes import Strike
from rules.classic.profiles import FEWEST_MODELS
from rules.classic.unit import Unit
from rules.classic.vocabulary import BuiltIn, Stat, When
from rules.core.refusals import Illegal, if_legal
from rules.core.special_rules.situation import Situation
from rules.core.table.geometry import HAIR, Edge
from rules.core.table.scene import Stroke
from rules.core.text.words import count, inches

LARGE_TARGET, LONG_RANGE, MOVED, CHARGER = "large target", "long range", "moved", "at a charger"
MOST_SHOTS = 6
SCREEN_RANGE = 5
"""A regiment this close to a lone character hides him from shots at long range (K51)."""
MODIFIERS: dict[str, int] = {
    LARGE_TARGET: 1,
    Cover.HARD: -2,
    Cover.SOFT: -1,
    LONG_RANGE: -1,
    MOVED: -1,
    CHARGER: -1,
}


def ready_weapon(battle: Battle, unit: Unit) -> Missile:
    """Give a unit's missile weapon, or refuse if the unit cannot shoot."""
    if not (missile := unit.missile):
        raise Illegal(f"{unit.id} has no missile weapon.", "K17")
    if unit.fleeing:
        raise Illegal(f"{unit.id} is routing, so it cannot shoot.", "K26")
    if battle.engaged(unit):
        raise Illegal(f"{unit.id} is engaged, so it cannot shoot.", "K17")
    psychology.require_willing(unit, "shoot")
    if unit.shot:
        raise Illegal(f"{unit.id} has already shot this turn.", "K17")
    if missile.slow and unit.moved:
        raise Illegal(f"{unit.id} has moved, and {missile.plural} cannot move and shoot.", "K22")
    return missile


def aim(battle: Battle, unit: Unit, target: Unit, charger_within: float | None = None) -> Strike:
    """Give a volley, or refuse it. A charger may be shot as it comes within a distance."""
    missile = ready_weapon(battle, unit)
    if target.side is unit.side:
        raise Illegal(f"{target.id} is a friend.", "K17")
    if battle.engaged(target):
        raise Illegal(f"{target.id} is engaged, so it cannot be shot at.", "K17")
    distance = unit.block.gap(target.block) if charger_within is None else charger_within
    if distance > missile.range + HAIR:
        raise Illegal(
            f"{target.id} is {inches(distance, missile.range)} away; {missile.plural} reach "
            f"{inches(missile.range)}.",
            "K17",
        )
    if distance > missile.range / 2 + HAIR and (screen := _screen(battle, target)):
        beside = f"{target.id} is a character within {inches(SCREEN_RANGE)} of {screen.id}"
        raise Illegal(f"{beside}, so it cannot be singled out beyond half range.", "K51")
    sight.require(battle, unit, target, "K17", all_round=unit.sees_all_round)
    return volley(battle, unit, target, distance, at_charger=charger_within is not None)


def _screen(battle: Battle, target: Unit) -> Unit | None:
    """Find a regiment that hides a lone character. None hides one who is large."""
    if not target.profile.is_character or target.profile.large:
        return None
    regiments = (each for each in battle.friends(target) if each.models >= FEWEST_MODELS)
    return next((r for r in regiments if r.block.within(SCREEN_RANGE + HAIR, target.block)), None)


def volley(
    battle: Battle, unit: Unit, target: Unit, distance: float, at_charger: bool = False
) -> Strike:
    """Give the dice of a shot, whether or not it may be made."""
    missile = unit.missile
    assert missile
    cover = ground.cover(battle.table, unit.block, target.block)
    is_far = distance > missile.range / 2 + HAIR
    facts = [When.SHOOTING, When.LONG_RANGE if is_far else When.SHORT_RANGE]
    if distance <= missile.range / 4 + HAIR:
        facts.append(When.POINT_BLANK)
    theirs = [*facts, When.IN_COVER] if cover in (Cover.HARD, Cover.SOFT) else facts
    shooter, defender = Situation(unit, facts).facing(Situation(target, theirs))
    skill = shooter.stat(Stat.BALLISTIC_SKILL, unit.stats.ballistic_skill, 0, tables.BEST_STAT)
    shots = unit.rows[0] * shooter.stat(Stat.SHOTS, 1, 1, MOST_SHOTS)
    printed = unit.stats.strength if missile.strength == OWN else missile.strength
    strength = shooter.stat(Stat.MISSILE_STRENGTH, printed, least=1)
    minds_cover = not shooter.has(BuiltIn.NO_COVER)
    applies = {
        LARGE_TARGET: target.profile.large,
        Cover.HARD: minds_cover and cover is Cover.HARD,
        Cover.SOFT: minds_cover and cover is Cover.SOFT,
        LONG_RANGE: is_far,
        MOVED: unit.moved,
        CHARGER: at_charger,
    }
    modifiers = {name: by for name, by in MODIFIERS.items() if applies[name]}
    weapons = count(shots, missile.name, missile.plural)
    behind = target.block.arc_of(unit.block.centre) is Edge.REAR
    return Strike(
        unit.id,
        target.id,
        "shoot",
        f"{unit} shoots {weapons} at {target}, {inches(distance)} away",
        shots,
        strikes.hit_by(shooter, tables.to_shoot(skill), f"BS {skill}", modifiers),
        strikes.wound_by(shooter, strength, target.profile, defender),
        strikes.save_of(target.profile, defender, "to the rear" if behind else None),
        strikes.damage_by(shooter, target.profile),
        fear=None if at_charger else psychology.fear_of_shooting(unit, target, distance),
    )


def possible(battle: Battle, unit: Unit) -> list[Strike]:
    """List every shot that a unit could make with some chance of a wound."""
    shots = (if_legal(aim, battle, unit, enemy) for enemy in battle.enemies(unit))
    return [shot for shot in shots if shot and shot.chain.chance]


def has_a_shot(battle: Battle, unit: Unit) -> bool:
    if not if_legal(ready_weapon, battle, unit):
        return False
    here = unit.block.centre
    nearest_first = sorted(battle.enemies(unit), key=lambda e: here.distance_to(e.block.centre))
    shots = (if_legal(aim, battle, unit, enemy) for enemy in nearest_first)
    return any(shot and shot.chain.chance for shot in shots)


def take_aim(referee: Referee, shot: Strike) -> None:
    """Do the part of a shot that needs no dice."""
    battle = referee.battle
    unit, target = battle.units[shot.unit], battle.units[shot.target]
    unit.shot = True
    line = sight.line(battle, unit, target, unit.sees_all_round)
    referee.draw(Stroke.SHOT, unit, *line or ())


def shoot(referee: Referee, shot: Strike) -> None:
    unit, target = referee.battle.units[shot.unit], referee.battle.units[shot.target]
    if not target.pool.left:
        unit.shot = unit.done = False
        fallen = f"{target.id} has" if target.destroyed else f"{target.id}'s troops have"
        referee.note(f"{fallen} fallen already, so {unit} keeps its shot.")
        return
    before = target.models
    casualties.strike(referee, shot)
    if slain := before - target.models:
        target.shot_down += slain
        target.shot_from = unit.block.centre
