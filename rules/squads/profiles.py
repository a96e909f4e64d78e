"""A unit's stat line (Q1 to Q13), as a battle keeps it."""

from dataclasses import dataclass
from enum import StrEnum

from rules.core.special_rules.rule import Rule
from rules.core.table.scene import Emblem
from rules.core.text.words import number

NO_SAVE = 7
INFANTRY_BASE, VEHICLE_BASE = 1, 2
_HEAVY_WEAPON_RANGE = 20


class Kind(StrEnum):
    INFANTRY = "Infantry"
    VEHICLE = "Vehicle"


class Subtype(StrEnum):
    AERIAL = "Aerial"
    HOVER = "Hover"
    WALKER = "Walker"
    GROUND = "Ground"


_VEHICLE_EMBLEMS = {
    Subtype.AERIAL: Emblem.AIRCRAFT,
    Subtype.HOVER: Emblem.SKIMMER,
    Subtype.WALKER: Emblem.WALKER,
    Subtype.GROUND: Emblem.TANK,
}


@dataclass(frozen=True, slots=True)
class Profile:
    name: str
    bases: int
    type: Kind
    subtype: Subtype
    move: float
    minimum_move: float
    ranged: int
    melee: int
    short_range: float
    long_range: float
    wound: int
    courage: int
    save: int
    keywords: tuple[str, ...]
    cost: int
    rules: tuple[Rule, ...] = ()

    @property
    def radius(self) -> float:
        return (VEHICLE_BASE if self.is_vehicle else INFANTRY_BASE) / 2

    @property
    def is_vehicle(self) -> bool:
        return self.type is Kind.VEHICLE

    @property
    def flies(self) -> bool:
        return self.subtype is Subtype.AERIAL

    @property
    def takes_shelter(self) -> bool:
        return self.subtype in (Subtype.GROUND, Subtype.WALKER)

    @property
    def slowed_by_cover(self) -> bool:
        return self.is_vehicle and self.subtype is Subtype.GROUND

    @property
    def emblem(self) -> Emblem:
        if self.is_vehicle:
            return _VEHICLE_EMBLEMS[self.subtype]
        if self.flies:
            return Emblem.FLYER
        return Emblem.GUNNERS if self.long_range >= _HEAVY_WEAPON_RANGE else Emblem.TROOPERS

    @property
    def stats(self) -> dict[str, int | str]:
        """Give the stats as a stat line prints them."""
        minimum = f"/{number(self.minimum_move)}" if self.minimum_move else ""
        return {
            "Mv": number(self.move) + minimum,
            "Atk": f"{self.ranged}/{self.melee}",
            "Rng": f"{number(self.short_range)}/{number(self.long_range)}" if self.ranged else "-",
            "Wnd": self.wound,
            "Crg": self.courage,
            "Sv": f"{self.save}+" if self.save < NO_SAVE else "-",
        }
