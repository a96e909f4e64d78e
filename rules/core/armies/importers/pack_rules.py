"""Checks a pack's rules, equipment and spells, and gives each name in them its one spelling."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from typing import Any, TypeVar

from rules.core.armies import outfitting
from rules.core.armies.catalogue import by_name
from rules.core.armies.factions import BaseEntry, Faction, Upgrade
from rules.core.armies.importers.pack_files import Gathered
from rules.core.armies.limits import NAMING_OTHERS, Limited
from rules.core.armies.outfitting import AnyFaction
from rules.core.armies.pack_parts import ANY, Equipment, Spell
from rules.core.armies.pack_spells import PackSpell
from rules.core.refusals import Illegal
from rules.core.special_rules.rule import Rule
from rules.core.special_rules.vocabulary import AnyRule, Vocabulary
from rules.core.text import spelling
from rules.core.text.names import plain

MOST_ON_OFFER = 50
"""An entry's options, with the equipment that it may buy, must fit into two menus."""

AnyLimited = TypeVar("AnyLimited", bound=Limited)


def checked(
    faction: AnyFaction, found: Gathered, vocabulary: Vocabulary, built_in: Mapping[str, Rule]
) -> AnyFaction:
    """Give the faction rightly spelt, and add whatever is wrong with it to `found.faults`."""
    check = _Check(faction, found, vocabulary, built_in)
    spelt = faction.model_copy(update=check.spelt_parts())
    check.check_offers(spelt)
    return spelt


class _Check:
    def __init__(
        self,
        faction: Faction[Any],
        found: Gathered,
        vocabulary: Vocabulary,
        built_in: Mapping[str, Rule],
    ) -> None:
        self.faction, self.found, self.vocabulary = faction, found, vocabulary
        self.rules = [*built_in, *by_name(faction.rules)]
        self.rules_and_equipment = [*self.rules, *by_name(faction.equipment)]
        labels = (name for each in faction.entries for name in (*each.sections, *each.gear))
        self.names = [*by_name(faction.entries), *self.rules_and_equipment, *labels]
        """An entry may go by any of these."""
        options = (option.name for each in faction.entries for option in each.options)
        self.options = [*by_name(faction.equipment), *options]

    def spelt_parts(self) -> dict[str, Any]:
        faction = self.faction
        parts = *faction.rules, *faction.equipment, *faction.spells
        uses = Counter(plain(each.name) for each in parts)
        for part in parts:
            if uses[plain(part.name)] > 1:
                self._fault(part.name, "Two things in the pack have this name.")
            if type(part) is Spell:
                self._fault(part.name, "A pack adds no spells to this game. Make it a `[[rule]]`.")
        known = self.rules_and_equipment
        spelt = {
            "rules": tuple(map(self._with_effects, faction.rules)),
            "equipment": tuple(map(self._equipment, faction.equipment)),
            "spells": tuple(map(self._spell, faction.spells)),
            "army_rules": self._spelt(faction.name, faction.army_rules, known, "rule"),
        }
        entries = tuple(map(self._entry, faction.entries))
        return {"entries": entries} | {key: value for key, value in spelt.items() if value}

    def check_offers(self, faction: Faction[Any]) -> None:
        entries = outfitting.with_equipment_on_offer(faction).entries
        used = {name for each in entries for name in (*each.rules, *by_name(each.options))}
        for entry in entries:
            if (options := len(entry.options)) > MOST_ON_OFFER:
                self._fault(entry.name, f"It has {options} options; the most is {MOST_ON_OFFER}.")
        for each in faction.equipment:
            if not each.bearers and not spelling.match(each.name, {*used, *faction.army_rules}):
                self._fault(each.name, f'Say who may buy it, as in `for = "{entries[0].name}"`.')

    def _entry(self, entry: BaseEntry) -> BaseEntry:
        rules = self._spelt(entry.name, entry.rules, self.rules_and_equipment, "rule")
        options = tuple(self._with_limits(each, entry.name) for each in entry.options)
        spelt = {key: value for key, value in (("rules", rules), ("options", options)) if value}
        return self._with_limits(entry, entry.name).model_copy(update=spelt)

    def _with_limits(self, limited: AnyLimited, owner: str) -> AnyLimited:
        known = [*by_name(self.faction.entries), *self.options]
        spelt = {
            key: self._spelt(owner, names, known, "entry or option")
            for key in NAMING_OTHERS
            if (names := getattr(limited, key))
        }
        if any(limited.name in names for names in spelt.values()):
            self._fault(owner, f"The limits of {limited.name} can name only other things.")
        if isinstance(limited, Upgrade) and limited.only_with:
            spelt["only_with"] = self._spelt(owner, limited.only_with, self.options, "option")
        return limited.model_copy(update=spelt)

    def _spell(self, spell: Spell) -> Spell:
        if isinstance(spell, PackSpell):
            casters = self._spelt(
                spell.name, spell.casters, [ANY, *self.names], "entry, section or rule"
            )
            spell = spell.model_copy(update={"casters": casters})
        return self._with_effects(spell)

    def _equipment(self, equipment: Equipment) -> Equipment:
        name, known, kind = equipment.name, [ANY, *self.names], "entry, section or rule"
        costs = {
            spelt: cost
            for bearer, cost in equipment.costs.items()
            for spelt in self._spelt(name, [bearer], self.names, kind)
        }
        replaced = self._spelt(name, filter(None, [equipment.replaces]), self.names, "equipment")
        spelt = {
            "rules": self._spelt(name, equipment.rules, self.rules, "rule"),
            "bearers": self._spelt(name, equipment.bearers, known, kind),
            "not_for": self._spelt(name, equipment.not_for, self.names, kind),
            "costs": costs,
            "replaces": next(iter(replaced), None),
        }
        given = {key: value for key, value in spelt.items() if key in equipment.model_fields_set}
        return self._with_limits(self._with_effects(equipment), name).model_copy(update=given)

    def _with_effects(self, rule: AnyRule) -> AnyRule:
        if rule.effects and self.vocabulary.is_empty:
            self._fault(rule.name, "This game referees no effects. Give the rule a `text` alone.")
        elif rule.effects:
            names = [*by_name(self.faction.entries), *self.rules_and_equipment]
            with self.found.faults.at(rule.name):
                return self.vocabulary.spelt(rule, [*names, *by_name(self.faction.spells)])
        return rule

    def _spelt(
        self, owner: str, names: Iterable[str], known: Collection[str], kind: str
    ) -> tuple[str, ...]:
        spelt = []
        for name in names:
            with self.found.faults.at(self.found.places.get(owner, owner)):
                spelt.append(spelling.require(name, known, kind))
        return tuple(dict.fromkeys(spelt))

    def _fault(self, owner: str, message: str) -> None:
        self.found.faults.add(self.found.places.get(owner, owner), Illegal(message))
