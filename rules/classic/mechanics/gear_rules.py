"""What weapons and mounts do, as special rules (K17, K22)."""

from collections.abc import Iterator
from functools import lru_cache

from rules.classic.mechanics.gear import MISSILES, WEAPONS, Gear, Missile, Weapon
from rules.classic.vocabulary import BuiltIn, Stat, When
from rules.core.special_rules.rule import Rule
from rules.core.special_rules.situation import built_in_rule

_ONLY: dict[str, When] = {Gear.LANCE: When.CHARGING, Gear.SPEAR: When.FIRST_ROUND}


@lru_cache(maxsize=256)
def of(equipment: tuple[Gear, ...], own_missile: Missile | None) -> tuple[Rule, ...]:
    effects = {gear.value: [*_in_melee(WEAPONS[gear])] for gear in equipment if gear in WEAPONS}
    missile = own_missile or next(filter(None, map(MISSILES.get, equipment)), None)
    if missile and missile.pierces:
        effects[str(missile.name)] = [_piercing(missile.pierces, When.SHORT_RANGE)]
    if missile and Gear.MOUNT in equipment:
        effects[Gear.MOUNT.value] = [{"grant": BuiltIn.ALL_ROUND}]
    return tuple(built_in_rule(name, *each) for name, each in effects.items() if each)


def _in_melee(weapon: Weapon) -> Iterator[dict[str, object]]:
    when = (When.MELEE, *filter(None, [_ONLY.get(weapon.name)]))
    for stat, by in ((Stat.STRENGTH, weapon.strength), (Stat.INITIATIVE, weapon.initiative)):
        if by:
            yield {"change": stat, "by": by, "when": when}
    if weapon.pierces:
        yield _piercing(weapon.pierces, *when)


def _piercing(by: int, *when: When) -> dict[str, object]:
    return {"change": Stat.SAVE, "by": by, "affects": "opponent", "when": when}
