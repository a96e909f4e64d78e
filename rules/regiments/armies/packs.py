"""A server's own faction. It is data, laid over the catalogue for its own armies alone."""

from dataclasses import replace
from functools import lru_cache
from typing import Annotated

from pydantic import Field

from rules.core.armies.armoury import MOST_OFFERS
from rules.core.armies.catalogue import by_name
from rules.core.armies.factions import MOST_COST, MOST_OPTIONS, Upgrade
from rules.core.armies.lists import Pack, Section
from rules.core.text.allowed_names import AbilityName, About, PackName
from rules.core.text.data_files import Data
from rules.regiments.armies.catalogue import Catalogue, catalogue, with_grant
from rules.regiments.armies.factions import BATTLE_LINE, Entry, Faction
from rules.regiments.profiles import Ability, Property, Weapon

Names = Annotated[tuple[str, ...], Field(max_length=8)]


class PackEntry(Entry):
    name: PackName
    about: About = ""
    section: PackName = BATTLE_LINE
    cost: int = Field(ge=1, le=MOST_COST)
    properties: Names = ()
    abilities: Names = ()
    options: tuple[Upgrade, ...] = Field((), max_length=MOST_OPTIONS)
    retinues: tuple[str, ...] = Field((), max_length=20)
    spells: tuple[str, ...] = Field((), max_length=12)


class PackSection(Section):
    name: PackName


class PackProperty(Property):
    name: PackName


class PackWeapon(Weapon):
    name: PackName


class PackAbility(Ability):
    name: AbilityName


class PackFile(Data):
    name: PackName
    about: About = ""
    sections: tuple[PackSection, ...] = Field((), alias="section", max_length=8)
    entries: tuple[PackEntry, ...] = Field(alias="entry", min_length=1, max_length=MOST_OFFERS)
    properties: tuple[PackProperty, ...] = Field((), alias="property", max_length=30)
    weapons: tuple[PackWeapon, ...] = Field((), alias="weapon", max_length=15)
    abilities: tuple[PackAbility, ...] = Field((), alias="ability", max_length=30)


class Contents(Faction):
    """A pack as it is kept, once checked. A later change of limits cannot strand a battle."""

    properties: tuple[Property, ...] = Field((), alias="property")
    weapons: tuple[Weapon, ...] = Field((), alias="weapon")


@lru_cache(maxsize=64)
def contents(pack: Pack) -> Contents:
    return Contents.model_validate_json(pack.data)


def catalogue_with(pack: Pack | None) -> Catalogue:
    """A new catalogue for each pack: the shared one must never hold any."""
    shared = catalogue()
    if not pack:
        return shared
    own = contents(pack)
    properties = {**shared.properties, **by_name(own.properties)}
    abilities = by_name(with_grant(each, properties) for each in own.abilities)
    return replace(
        shared,
        properties=properties,
        weapons={**shared.weapons, **by_name(own.weapons)},
        abilities={**shared.abilities, **abilities},
        factions={own.name: own},
    )
