"""What a faction defines besides its entries: special rules, equipment and spells."""

from enum import StrEnum
from typing import Annotated, Any, Literal

from pydantic import Field

from rules.core.armies.limits import Limited, Names
from rules.core.special_rules.rule import Rule
from rules.core.text.allowed_names import AbilityName, PackName, RuleName

MOST_COST = 1500
MOST_RULES = 16
"""An entry, a piece of equipment or a whole army names at most this many rules."""
ANY = "any"
"""Equipment that is `for` this is on offer to every entry."""

Cost = Annotated[int, Field(ge=0, le=MOST_COST)]
RuleNames = Annotated[Names, Field(max_length=MOST_RULES)]


class FactionRule(Rule):
    name: RuleName


class Spell(Rule):
    """A game whose packs bring spells subclasses this, for the `spells` of its own `Faction`."""

    name: AbilityName


class EquipmentKind(StrEnum):
    UPGRADE = "upgrade"
    WEAPON = "weapon"
    MOUNT = "mount"
    ITEM = "item"


class Equipment(Limited, Rule):
    """Something that a unit buys or comes with. A game may subclass it to add stats.

    An army takes an item only once, unless its `most` says otherwise.
    """

    name: PackName
    kind: EquipmentKind = EquipmentKind.UPGRADE
    rules: RuleNames = ()
    """Its bearer has these rules too."""
    cost: Cost = 0
    costs: dict[str, Cost] = Field(default_factory=dict, max_length=60)
    """A bearer that goes by one of these names pays this instead. The first that fits counts."""
    per: Literal["model", "unit"] = "unit"
    bearers: Names = Field((), alias="for", max_length=60)
    """Entries that go by one of these names may buy it, as may any that lists it as an option."""
    not_for: Names = Field((), max_length=60)
    replaces: str | None = None
    slot: str | None = Field(None, max_length=40)
    """A unit buys one thing for each slot. A mount's or an item's is its kind by default."""

    @property
    def acts(self) -> bool:
        """Say whether the referee applies it through something other than its own effects."""
        return bool(self.rules or self.stat_words)

    @property
    def stat_words(self) -> list[str]:
        """Put into words the stats that a game's own subclass adds."""
        return []

    @property
    def is_refereed(self) -> bool:
        return (self.acts or bool(self.effects)) and not self.partly

    @property
    def own_rule(self) -> Rule | None:
        """Give the rule that its bearer has under its name, unless that would say nothing."""
        if self.is_refereed and not self.effects:
            return None
        return Rule(**{key: getattr(self, key) for key in Rule.model_fields})


def with_equipment_together(document: dict[str, Any], own_tables: set[str]) -> dict[str, Any]:
    """Turn `[[mount]]` and its like into `[[equipment]]`, unless the game has such a table."""
    kinds = {kind.value for kind in EquipmentKind} - own_tables
    together: dict[str, Any] = {}
    for key, tables in document.items():
        kind = key.lower().removesuffix("s")
        if kind in (*kinds, "equipment") and isinstance(tables, list):
            given = {"kind": kind} if kind in kinds else {}
            marked = [given | each if isinstance(each, dict) else each for each in tables]
            together["equipment"] = [*together.get("equipment", ()), *marked]
        else:
            together[key] = tables
    return together
