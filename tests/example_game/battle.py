"""The state of a battle of Volleys, which is all that a snapshot holds."""

from dataclasses import dataclass

from rules.core.game.battle import BaseBattle, BaseUnit
from rules.core.table.geometry import Block, Point

WIDTH, DEPTH = 42, 36
TURNS = 4
BASE = 1


@dataclass(frozen=True)
class Profile:
    """What a unit is on paper. A battle keeps its own copy, so new data never changes it."""

    name: str
    move: int
    range: int
    skill: int
    cost: int


@dataclass(slots=True)
class Unit(BaseUnit):
    profile: Profile
    models: int
    at: Point
    acted: bool = False

    @property
    def name(self) -> str:
        return self.profile.name

    @property
    def destroyed(self) -> bool:
        return not self.models

    @property
    def faces(self) -> bool:
        return False

    @property
    def stance(self) -> Block:
        """The models stand in one row."""
        return Block(self.at, 0, self.models * BASE, BASE)


@dataclass
class Battle(BaseBattle[Unit]):
    units: dict[str, Unit]
    CASUALTY_RULE, ACTIVATION_RULE = "V3", "V1"

    def has_room(self, unit: Unit, place: Block) -> bool:
        others = (each for each in self.units.values() if each.on_table and each.id != unit.id)
        return self.table.holds(place) and not any(place.overlaps(u.stance) for u in others)
