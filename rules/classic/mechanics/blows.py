"""The attack of one model in a fight, with that of its mount (K21, K22, K54)."""

from dataclasses import replace
from functools import lru_cache

from rules.classic import ground
from rules.classic.battle import Battle
from rules.classic.mechanics import psychology, strikes, tables
from rules.classic.mechanics.gear import HAND_WEAPON, Gear, Weapon
from rules.classic.mechanics.strikes import Strike
from rules.classic.profiles import Profile, Stats
from rules.classic.unit import Unit
from rules.classic.vocabulary import Stat
from rules.core.special_rules.situation import Situation
from rules.core.table.geometry import Edge

CHARGING, FOLLOWING_UP, HIGHER_GROUND = "charging", "following up", "higher ground"
HATRED, OBSTACLE = "hatred", "obstacle"
MODIFIERS = {CHARGING: 1, FOLLOWING_UP: 1, HIGHER_GROUND: 1, HATRED: 1, OBSTACLE: -1}
MOUNT_SKILL = MOUNT_STRENGTH = 3
"""A mount that fights has these, unless a rule changes them."""


def of(battle: Battle, unit: Unit, enemy: Unit, edge: Edge | None, who: str) -> Strike:
    """Give the attack on one edge of an enemy, or with no edge on one that routs.

    `who` names the striker in its title.
    """
    weapon = weapon_of(unit)
    armed = "" if weapon is HAND_WEAPON else f", {weapon.name}"
    title = f"{who} (I{initiative(unit)}{armed}) strikes {enemy}"
    blow = _blow(battle, unit, enemy, edge, title if edge else f"{who} cuts at {enemy} as it runs")
    if not (mount := mount_of(unit, enemy)):
        return blow
    title = f"{who}'s mount strikes" if unit.profile.is_character else f"{unit.id}'s mounts strike"
    return replace(blow, also=(_blow(battle, unit.part(mount), enemy, edge, f"{title} {enemy}"),))


def mount_of(unit: Unit, enemy: Unit | None = None) -> Profile | None:
    """Give the profile of a unit's mounts, if they fight."""
    if unit.is_plain or not unit.profile.mounted:
        return None
    rider = _facing(unit, enemy)[0] if enemy else Situation(unit)
    if not (attacks := rider.stat(Stat.MOUNT_ATTACKS, 0, 0, tables.BEST_STAT)):
        return None
    skill = rider.stat(Stat.MOUNT_SKILL, MOUNT_SKILL, 1, tables.BEST_STAT)
    strength = rider.stat(Stat.MOUNT_STRENGTH, MOUNT_STRENGTH, 1, tables.BEST_STAT)
    return _mount(unit.name, unit.stats, skill, strength, attacks)


def weapon_of(unit: Unit) -> Weapon:
    """Give a unit's weapon. A lance counts only in a charge, and a spear in the first round."""
    equipment = unit.profile.equipment
    spent = (Gear.LANCE in equipment and not unit.charged) or (
        Gear.SPEAR in equipment and unit.has_fought
    )
    return HAND_WEAPON if spent else unit.profile.weapon


def initiative(unit: Unit) -> int:
    return unit.in_melee().stat(Stat.INITIATIVE, unit.stats.initiative)


def defends_obstacle(battle: Battle, unit: Unit, edge: Edge) -> bool:
    pressing = unit.charged or unit.following_up
    return not pressing and ground.defended(battle.table, unit.block, edge) is not None


@lru_cache(maxsize=256)
def _mount(name: str, rider: Stats, skill: int, strength: int, attacks: int) -> Profile:
    own = {"weapon_skill": skill, "strength": strength, "attacks": attacks}
    return Profile(name=name, stats=rider.model_copy(update=own), equipment=(Gear.MOUNT,))


def _facing(unit: Unit, enemy: Unit) -> tuple[Situation, Situation]:
    return unit.in_melee(enemy).facing(enemy.in_melee(unit))


def _blow(battle: Battle, unit: Unit, enemy: Unit, edge: Edge | None, title: str) -> Strike:
    """Every blow on a routing unit hits, and no shield counts against it (K26)."""
    table = battle.table
    applies = {
        CHARGING: unit.charged,
        FOLLOWING_UP: unit.following_up,
        HIGHER_GROUND: ground.height(table, unit.block) > ground.height(table, enemy.block),
        HATRED: psychology.hates(unit, enemy),
        OBSTACLE: edge is not None and defends_obstacle(battle, enemy, edge),
    }
    modifiers = {name: by for name, by in MODIFIERS.items() if applies[name]}
    striker, defender = _facing(unit, enemy)
    skills = [
        side.stat(Stat.WEAPON_SKILL, each.stats.weapon_skill, 1, tables.BEST_STAT)
        for side, each in ((striker, unit), (defender, enemy))
    ]
    strength = striker.stat(Stat.STRENGTH, unit.stats.strength, least=1)
    no_shield = {None: "in a rout", Edge.REAR: "to the rear"}.get(edge)
    no_shield = no_shield or ("after shooting" if enemy.shot else None)
    hit = strikes.hit_by(striker, tables.to_hit(*skills), "WS {} v {}".format(*skills), modifiers)
    return Strike(
        unit.id,
        enemy.id,
        "melee" if edge else "free strike",
        title,
        striker.stat(Stat.ATTACKS, unit.stats.attacks, 1, tables.BEST_STAT),
        hit if edge else None,
        strikes.wound_by(striker, strength, enemy.profile, defender),
        strikes.save_of(enemy.profile, defender, no_shield),
        strikes.damage_by(striker, enemy.profile),
    )
