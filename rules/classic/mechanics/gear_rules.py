"""What weapons and mounts do, as special rules (K17, K22)."""

from collections.abc import Iterator
from functools import lru_cache

from rules.classic.mechanics.gear import MISSILES, WEAPONS, Gear, Missile, Weapon
from rules.classic.vocabulary import BuiltIn, Stat, When
from rules.core.special_rules.rule import Rule
from rules.core.special_rules.situation import built_in_rule

LONE_TARGET = -1
"""A character who stands alone is this much harder to shoot, unless he is large (K51)."""
_ONLY: dict[str, When] = {Gear.LANCE: When.CHARGING, Gear.SPEAR: When.FIRST_ROUND}


@lru_cache(maxsize=256)
def of(equipment: tuple[Gear, ...], own_missile: Missile | None) -> tuple[Rule, ...]:
    effects = {gear.value: [*_in_melee(WEAPONS[gear])] for gear in equipment if gear in WEAPONS}
    missile = own_missile or next(filter(None, map(MISSILES.get, equipment)), None)
    if missile:
        effects[str(missile.name)] = [*_in_shooting(missile)]
    if missile and Gear.MOUNT in equipment:
        effects[Gear.MOUNT.value] = [{"grant": BuiltIn.ALL_ROUND}]
    if Gear.CHARACTER in equipment and Gear.LARGE not in equipment:
        hard_to_hit = {"change": Stat.TO_HIT, "by": LONE_TARGET, "when": When.SHOOTING}
        effects["lone character"] = [hard_to_hit | {"affects": "opponent"}]
    return tuple(built_in_rule(name, *each) for name, each in effects.items() if each)


def _in_melee(weapon: Weapon) -> Iterator[dict[str, object]]:
    when = (When.MELEE, *filter(None, [_ONLY.get(weapon.name)]))
    for stat, by in ((Stat.STRENGTH, weapon.strength), (Stat.INITIATIVE, weapon.initiative)):
        if by:
            yield {"change": stat, "by": by, "when": when}
    if weapon.pierces:
        yield _piercing(weapon.pierces, *when)


def _in_shooting(missile: Missile) -> Iterator[dict[str, object]]:
    for by, when in (
        (missile.pierces, When.SHORT_RANGE),
        (missile.pierces_far, When.LONG_RANGE),
        (missile.pierces_point_blank, When.POINT_BLANK),
    ):
        if by:
            yield _piercing(by, when)
    if missile.weakens:
        yield {"change": Stat.MISSILE_STRENGTH, "by": -missile.weakens, "when": When.LONG_RANGE}


def _piercing(by: int, *when: When) -> dict[str, object]:
    return {"change": Stat.SAVE, "by": by, "affects": "opponent", "when": when}
