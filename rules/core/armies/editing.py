"""The changes that the builder makes to an army. Each returns a new list."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.core.armies.armoury import Armoury
from rules.core.armies.lists import ArmyList, Choice
from rules.core.refusals import Refusal
from rules.core.text.allowed_names import army_name, unit_name


@dataclass(frozen=True)
class Place:
    """A unit of a list, or the unit that is attached to it."""

    index: int
    attached: bool = False

    def __str__(self) -> str:
        return f"{self.index}r" if self.attached else str(self.index)

    @classmethod
    def parse(cls, text: str) -> "Place":
        return cls(int(text.removesuffix("r")), text.endswith("r"))

    def choice(self, army: ArmyList) -> Choice:
        unit = army.units[self.index]
        return unit.retinue if self.attached and unit.retinue else unit


def begin(armoury: Armoury, faction: str, points: int, name: str | None = None) -> ArmyList:
    faction = armoury.find_faction(faction)
    name = army_name(name or f"My {faction}")
    return ArmyList(name=name, faction=faction, points=points, units=())


def add(armoury: Armoury, army: ArmyList, entry: str) -> ArmyList:
    return _with_unit(armoury, army, armoury.new_choice(army, entry))


def repeat(armoury: Armoury, army: ArmyList, place: Place) -> ArmyList:
    """Add a copy of a unit, with everything that was chosen for it but its name."""
    return _with_unit(armoury, army, army.units[place.index].unnamed())


def name(army: ArmyList, place: Place, text: str) -> ArmyList:
    """Name a unit. An empty text takes its name away."""
    called = unit_name(text) if text.strip() else ""
    return _changed(army, place, place.choice(army).model_copy(update={"called": called}))


def remove(army: ArmyList, place: Place) -> ArmyList:
    return _in_place_of(army, place)


def pick(
    armoury: Armoury, army: ArmyList, place: Place, menu: str, values: Sequence[str]
) -> ArmyList:
    choice = place.choice(army)
    menus = (each for each in armoury.unit_menus(army, choice) if each.key == menu)
    offered = {item.value for each in menus for item in each.items}
    if not offered or not offered.issuperset(values):
        raise Refusal("The faction has changed, and that is no longer on offer.")
    return _changed(army, place, armoury.pick(army, choice, menu, values))


def _changed(army: ArmyList, place: Place, choice: Choice) -> ArmyList:
    if place.attached:
        choice = army.units[place.index].model_copy(update={"retinue": choice})
    return _in_place_of(army, place, choice)


def _with_unit(armoury: Armoury, army: ArmyList, choice: Choice) -> ArmyList:
    if len(army.units) >= armoury.most_units:
        raise Refusal(f"A draft has at most {armoury.most_units} units. Remove one first.")
    return army.model_copy(update={"units": (*army.units, choice)})


def _in_place_of(army: ArmyList, place: Place, *choices: Choice) -> ArmyList:
    units = (*army.units[: place.index], *choices, *army.units[place.index + 1 :])
    return army.model_copy(update={"units": units})
