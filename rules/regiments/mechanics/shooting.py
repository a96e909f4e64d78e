"""Shooting (G30, G31)."""

from collections.abc import Iterable
from dataclasses import replace

from rules.core.chance.checks import Amount
from rules.core.chance.events import Modifier
from rules.core.refusals import Illegal, if_legal
from rules.core.table.geometry import HAIR
from rules.core.text.words import inches
from rules.regiments import ground
from rules.regiments.battle import Battle
from rules.regiments.mechanics import strikes
from rules.regiments.mechanics.strikes import HitDice, Strike
from rules.regiments.profiles import Weapon
from rules.regiments.unit import Fighter, Unit
from rules.regiments.vocabulary import Stat, When

SHOOTING_RANKS = 2
TO_HIT = (6, 6, 5, 4, 3, 2)
"""These go by Skill, from 0. A higher Skill is no better than the last."""
SHORTEST_LONG_RANGE_WEAPON = 12


def aim(battle: Battle, shooter: Fighter, target: Unit) -> Strike:
    """Give the shot that troops or a commander could take now, or refuse it with the reason."""
    unit, weapon = shooter.unit, shooter.profile.weapon
    if not weapon:
        raise Illegal(f"{unit} has nothing to shoot with.", "G30")
    if battle.engaged(unit):
        raise Illegal(f"{unit.id} is engaged, so it cannot shoot.", "G27")
    if target.side is unit.side:
        raise Illegal(f"{target.id} is a friend.", "G30")
    if battle.engaged(target):
        raise Illegal(f"{target.id} is engaged, so it cannot be shot.", "G30")
    distance = require_range(unit, target, weapon.name, weapon.range, "G30")
    ground.require_sight(battle, unit, target)
    far = is_long_range(weapon, distance)
    shot = volley(
        shooter, target.body, weapon, firing(shooter), far, ground.in_cover(battle, target)
    )
    who = f"{unit.id} {shooter.profile.name}"
    return replace(shot, title=f"{who} shoots {target} ({weapon.name}, {inches(distance)})")


def shots(battle: Battle, shooters: Iterable[Fighter], target: Unit) -> list[Strike]:
    """List the shots that some of a unit's fighters could take at a target."""
    return [shot for shooter in shooters if (shot := if_legal(aim, battle, shooter, target))]


def targets(battle: Battle, unit: Unit) -> list[Unit]:
    """List the enemies that a unit, or its commander, could shoot from where it stands."""
    shooters = unit.shooters
    return [enemy for enemy in battle.army(unit.side.enemy) if shots(battle, shooters, enemy)]


def firing(shooter: Fighter) -> int:
    """Say how many models fire."""
    return 1 if shooter.is_commander else sum(shooter.unit.rows[:SHOOTING_RANKS])


def is_long_range(weapon: Weapon, distance: float) -> bool:
    return weapon.range >= SHORTEST_LONG_RANGE_WEAPON and distance > weapon.range / 2 + HAIR


def require_range(unit: Unit, target: Unit, what: str, reach: int, rule: str) -> float:
    distance = unit.block.gap(target.block)
    if distance > reach + HAIR:
        raise Illegal(
            f"{target.id} is {inches(distance, reach)} away; {unit.id}'s {what} reaches "
            f"{inches(reach)}.",
            rule,
        )
    return distance


def volley(
    shooter: Fighter, target: Fighter, weapon: Weapon, shooters: int, long_range: bool, cover: bool
) -> Strike:
    shooter, target = shooter.in_a_shot(When.SHOOTING), target.in_a_shot(When.SHOT_AT)
    shooter, target = shooter.facing(target), target.facing(shooter)
    hits: HitDice | Amount
    if weapon.hits:
        each = Amount.parse(weapon.hits)
        covered = (Modifier(name="cover", by=-1),) if cover else ()
        hits = Amount(each.dice * shooters, each.sides, each.plus * shooters, covered)
    else:
        skill = shooter.stat(Stat.SKILL)
        hindrances = {"long range": long_range, "cover": cover}
        check = strikes.to_hit(
            shooter,
            TO_HIT[min(skill, len(TO_HIT) - 1)],
            f"Skill {skill}",
            *(Modifier(name=name, by=1) for name, applies in hindrances.items() if applies),
        )
        hits = HitDice(shooters * weapon.shots, check)
    return Strike(
        shooter.unit.id,
        target.unit.id,
        "shot",
        weapon.name,
        hits,
        strikes.save_against(weapon.power, target, shooter),
        strikes.damage(shooter, target),
    )
