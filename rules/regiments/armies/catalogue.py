"""Adds the troop types, properties, weapons and abilities of Regiments to the shared catalogue."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cache
from importlib.resources import files

from pydantic import Field

from rules.core.armies.catalogue import Catalogue as Shared
from rules.core.armies.catalogue import Named, by_name, load
from rules.core.refusals import Illegal
from rules.core.special_rules.rule import Rule
from rules.core.text import data_files, spelling
from rules.regiments.armies.factions import Faction
from rules.regiments.profiles import Ability, Profile, Stats, TroopType, Weapon


class _Basics(data_files.Data):
    types: tuple[TroopType, ...] = Field(alias="type")
    properties: tuple[Rule, ...] = Field(alias="property")
    weapons: tuple[Weapon, ...] = Field(alias="weapon")


@dataclass(frozen=True)
class Catalogue(Shared[Faction]):
    types: Mapping[str, TroopType]
    properties: Mapping[str, Rule]
    weapons: Mapping[str, Weapon]
    abilities: Mapping[str, Ability]

    def for_faction(self, faction: Faction) -> "Catalogue":
        """Add a pack's own properties, weapons and abilities, in a copy that no server shares."""
        if faction is self.factions.get(faction.name):
            return self
        properties = with_own_rules(self.properties, faction.rules)
        abilities = by_name(_with_grant(each, properties) for each in faction.abilities)
        return replace(
            self,
            properties=properties,
            weapons={**self.weapons, **by_name(faction.weapons)},
            abilities={**self.abilities, **abilities},
        )

    def profile(
        self, name: str, stats: Stats, gear: Iterable[str], abilities: Iterable[str], cost: int
    ) -> Profile:
        """Make a profile. `gear` names properties and at most one ranged weapon."""
        stock: dict[str, Rule | Weapon] = {**self.properties, **self.weapons}
        items = by_name(pick(item, stock, "property or weapon") for item in gear).values()
        weapons = [item for item in items if isinstance(item, Weapon)]
        if len(weapons) > 1:
            raise Illegal(f"{name} has {len(weapons)} ranged weapons; the most is one.", "G30")
        return Profile(
            name=name,
            stats=stats,
            properties=tuple(item for item in items if isinstance(item, Rule)),
            weapon=weapons[0] if weapons else None,
            abilities=tuple(pick(each, self.abilities, "ability or spell") for each in abilities),
            cost=cost,
        )


def with_own_rules(built_in: Mapping[str, Rule], own: Iterable[Rule]) -> dict[str, Rule]:
    """Give a faction's properties. Each of its rules is one, if the referee applies all of it."""
    rules = by_name(own)
    refereed = (Rule(name=r.name, effects=r.effects) for r in rules.values() if r.is_refereed)
    return {name: each for name, each in built_in.items() if name not in rules} | by_name(refereed)


def pick(name: str, things: Mapping[str, Named], kind: str) -> Named:
    """Find a thing by its whole name, in any case or spelling. A near miss is never guessed."""
    return things[spelling.require(name, things, kind, "G16")]


def _with_grant(ability: Ability, properties: Mapping[str, Rule]) -> Ability:
    granted = properties[ability.grants].effects if ability.grants else ()
    return ability.model_copy(update={"effects": ability.effects + granted})


@cache
def catalogue() -> Catalogue:
    """Load what is built in. Every server shares it, so it never holds a pack."""
    basics = data_files.load(_Basics, files("rules.regiments") / "data" / "basics.toml")
    properties = by_name(basics.properties)
    shared = load("rules.regiments", Faction)
    abilities = (each for faction in shared.factions.values() for each in faction.abilities)
    return Catalogue(
        types=by_name(basics.types),
        properties=properties,
        weapons=by_name(basics.weapons),
        abilities=by_name(_with_grant(each, properties) for each in abilities),
        factions=shared.factions,
        maps=shared.maps,
        armies=shared.armies,
    )
