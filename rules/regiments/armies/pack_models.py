"""The bounds of a new pack. A stored pack is a plain `Faction`, so new bounds cannot strand it."""

from typing import Annotated

from pydantic import Field

from rules.core.armies.factions import Faction
from rules.core.armies.pack_parts import MOST_COST, FactionRule
from rules.core.text.allowed_names import AbilityName, PackName
from rules.regiments.armies.factions import BATTLE_LINE, Entry, Section
from rules.regiments.profiles import Ability, Weapon

Names = Annotated[tuple[str, ...], Field(max_length=8)]


class PackEntry(Entry):
    section: PackName = BATTLE_LINE
    cost: int = Field(ge=1, le=MOST_COST)
    properties: Names = ()
    abilities: Names = ()
    retinues: tuple[str, ...] = Field((), max_length=20)
    spells: tuple[str, ...] = Field((), max_length=20)


class PackSection(Section):
    name: PackName


class PackProperty(FactionRule):
    """A rule that a list may name as an option, so its name is a plain one."""

    name: PackName


class PackWeapon(Weapon):
    name: PackName


class PackAbility(Ability):
    name: AbilityName


class PackFile(Faction[PackEntry]):
    sections: tuple[PackSection, ...] = Field((), alias="section", max_length=8)
    properties: tuple[PackProperty, ...] = Field((), alias="property", max_length=30)
    weapons: tuple[PackWeapon, ...] = Field((), alias="weapon", max_length=15)
    abilities: tuple[PackAbility, ...] = Field((), alias="ability", max_length=30)
