"""Weapons and armour (K8, K22)."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Final, Literal

OWN: Final = "own"
"""A thrown weapon has this in place of a Strength, and hits with its thrower's."""


class Gear(StrEnum):
    SPEAR = "spear"
    HALBERD = "halberd"
    TWO_HANDED = "two-handed weapon"
    LANCE = "lance"
    SHORT_BOW = "short bow"
    BOW = "bow"
    LONGBOW = "longbow"
    CROSSBOW = "crossbow"
    SLING = "sling"
    JAVELIN = "javelin"
    THROWING_AXE = "throwing axe"
    THROWING_KNIFE = "throwing knife"
    ARQUEBUS = "arquebus"
    BLUNDERBUSS = "blunderbuss"
    PISTOL = "pistol"
    SHIELD = "shield"
    LIGHT_ARMOUR = "light armour"
    HEAVY_ARMOUR = "heavy armour"
    MOUNT = "mount"
    BARDING = "barding"
    LARGE = "large"
    CHARACTER = "character"


@dataclass(frozen=True, slots=True)
class Weapon:
    """What a weapon adds in a fight."""

    name: str
    strength: int = 0
    initiative: int = 0
    pierces: int = 0
    """The weapon makes the enemy's save this much worse."""
    both_hands: bool = False


@dataclass(frozen=True, slots=True)
class Missile:
    name: str
    range: int
    strength: int | Literal["own"]
    pierces: int = 0
    """Within half range, the weapon makes the enemy's save this much worse."""
    slow: bool = False
    """A unit with a slow weapon cannot move and shoot in one turn."""
    pierces_far: int = 0
    """Beyond half range, the weapon makes the enemy's save this much worse."""
    pierces_point_blank: int = 0
    """Within a quarter of its range, it makes the save this much worse again."""
    weakens: int = 0
    """Beyond half range, the weapon loses this much Strength."""

    @property
    def plural(self) -> str:
        if self.name.endswith("knife"):
            return f"{self.name.removesuffix('fe')}ves"
        return f"{self.name}es" if self.name.endswith("s") else f"{self.name}s"


HAND_WEAPON = Weapon("hand weapon")
WEAPONS = {
    Gear.SPEAR: Weapon(Gear.SPEAR, initiative=1),
    Gear.HALBERD: Weapon(Gear.HALBERD, strength=1, both_hands=True),
    Gear.TWO_HANDED: Weapon(Gear.TWO_HANDED, 1, initiative=-1, pierces=1, both_hands=True),
    Gear.LANCE: Weapon(Gear.LANCE, strength=2, initiative=2, pierces=1),
}
MISSILES = {
    Gear.SHORT_BOW: Missile(Gear.SHORT_BOW, 16, 3),
    Gear.BOW: Missile(Gear.BOW, 24, 3),
    Gear.LONGBOW: Missile(Gear.LONGBOW, 30, 3, pierces=1),
    Gear.CROSSBOW: Missile(Gear.CROSSBOW, 30, 4, pierces=1, slow=True),
    Gear.SLING: Missile(Gear.SLING, 18, 3),
    Gear.JAVELIN: Missile(Gear.JAVELIN, 8, OWN),
    Gear.THROWING_AXE: Missile(Gear.THROWING_AXE, 4, OWN, pierces=1, pierces_far=1),
    Gear.THROWING_KNIFE: Missile(Gear.THROWING_KNIFE, 6, OWN),
    Gear.ARQUEBUS: Missile(Gear.ARQUEBUS, 24, 4, pierces=1, slow=True, pierces_point_blank=1),
    Gear.BLUNDERBUSS: Missile(Gear.BLUNDERBUSS, 16, 3, pierces=2, slow=True, weakens=2),
    Gear.PISTOL: Missile(Gear.PISTOL, 6, 4, pierces=1, pierces_far=1),
}
ARMOUR = {
    Gear.SHIELD: 1,
    Gear.LIGHT_ARMOUR: 1,
    Gear.HEAVY_ARMOUR: 2,
    Gear.MOUNT: 1,
    Gear.BARDING: 1,
}
"""Each of these improves a save by so many steps."""

_ONE_OF = (tuple(WEAPONS), tuple(MISSILES), (Gear.LIGHT_ARMOUR, Gear.HEAVY_ARMOUR))
_NEVER_TOGETHER = (
    (Gear.SPEAR, Gear.MOUNT),
    (Gear.LARGE, Gear.MOUNT),
    *((gear, Gear.SHIELD) for gear, weapon in WEAPONS.items() if weapon.both_hands),
)
_FOR_RIDERS = (Gear.LANCE, Gear.BARDING)


def clash(equipment: tuple[Gear, ...]) -> str | None:
    """Say why one model cannot have all of these, if it cannot."""
    for group in (*_ONE_OF, *_NEVER_TOGETHER):
        if len(taken := [gear for gear in group if gear in equipment]) > 1:
            return f"a model cannot have both {taken[0]} and {taken[1]}"
    for gear in _FOR_RIDERS:
        if gear in equipment and Gear.MOUNT not in equipment:
            return f"{gear} needs a mount"
    return None
