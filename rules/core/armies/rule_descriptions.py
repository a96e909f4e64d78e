"""The part of `Armoury` that says what a faction's rules, equipment and spells do."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from rules.core.armies.catalogue import by_name
from rules.core.armies.factions import Recruit
from rules.core.armies.lists import ArmyList, Choice
from rules.core.armies.pack_parts import ANY, Equipment
from rules.core.armies.pack_spells import PackSpell
from rules.core.armies.recruiting import EntryT, FactionT, Recruiting
from rules.core.refusals import if_legal
from rules.core.special_rules import wording
from rules.core.special_rules.rule import Rule
from rules.core.text.words import count, listing

_MOST_NAMED = 8
"""An account names this many refereed rules. It names every one that is not refereed."""


class RuleDescriptions(Recruiting[EntryT, FactionT]):
    def describe_rule(self, rule: Rule) -> str:
        """Say what the referee applies of a rule. A game adds its own equipment's and spells'."""
        gives = rule.rules if isinstance(rule, Equipment) else ()
        effects = self.vocabulary.describe(rule.effects, rule.until)
        if isinstance(rule, PackSpell):
            return rule.describe(effects)
        stats = rule.stat_words if isinstance(rule, Equipment) else []
        parts = *stats, effects, gives and f"gives {listing(gives)}"
        return "; ".join(part for part in parts if part)

    def carried(self, recruit: Recruit[EntryT]) -> Sequence[Rule]:
        """List a unit's rules. A game whose spells may be text alone adds those that it knows."""
        return *recruit.rules, *self.pack_spells(recruit)

    def pack_spells(self, recruit: Recruit[EntryT]) -> tuple[Any, ...]:
        """List the `PackSpell`s that a unit knows, with only the text that a card shows."""
        spells = [s for s in self.faction(recruit.faction).spells if isinstance(s, PackSpell)]
        names = {ANY, *recruit.entry.goes_by, *by_name((*recruit.rules, *recruit.equipment))}
        names -= {each.replaces for each in recruit.upgrades}
        return tuple(
            spell.model_copy(update={"text": wording.short_text(spell)})
            for spell in spells
            if names.intersection(spell.casters)
        )

    def rule_line(self, rule: Rule) -> str:
        return wording.line(rule, self.describe_rule(rule))

    def rule_lines(self, recruit: Recruit[EntryT]) -> list[str]:
        """Give a line for each of a unit's rules and each piece of its faction's equipment."""
        owned = by_name((*recruit.rules, *recruit.equipment))
        return [*map(self.rule_line, (*owned.values(), *self.pack_spells(recruit)))]

    def faction_rules(self, name: str) -> list[Rule]:
        """List all that a faction defines, and the built-in rules that it names."""
        faction, built_in = self.faction(name), self.built_in_rules()
        own = by_name(faction.rules)
        named = (rule for each in (*faction.entries, *faction.equipment) for rule in each.rules)
        borrowed = {n: built_in[n] for n in (*faction.army_rules, *named) if n in built_in}
        return [*(borrowed | own).values(), *faction.equipment, *faction.spells]

    def account(self, name: str) -> list[str]:
        """Say, at the end of an import, what is refereed and what the players must apply."""
        if not (rules := self.faction_rules(name)):
            return []
        entries = self.faction(name).entries
        recruits = (self.enlist(name, Choice(entry=each.name)) for each in entries)
        whole = sum(all(rule.is_refereed for rule in each.rules) for each in recruits)
        others = [rule for rule in rules if not rule.is_refereed]
        return [
            f"Fully refereed: {whole} of {count(len(entries), 'entry', 'entries')}.",
            *_named("Refereed", [rule for rule in rules if rule.is_refereed], _MOST_NAMED),
            *_named("Partly refereed", [rule for rule in others if self.describe_rule(rule)]),
            *_named("Only text", [rule for rule in others if not self.describe_rule(rule)]),
        ]

    def army_account(self, army: ArmyList) -> list[str]:
        recruits = filter(None, (if_legal(self.enlist, army.faction, c) for c in army.units))
        rules = (rule for each in recruits for part in each.parts for rule in self.carried(part))
        names = [wording.marked_name(rule) for rule in rules if not rule.is_refereed]
        return [f"Not refereed: {_in_a_row(names)}."] if names else []


def _named(heading: str, rules: Sequence[Rule], most: int | None = None) -> Iterator[str]:
    if rules:
        more = f", and {rest} more" if (rest := len(rules) - len(rules[:most])) else ""
        yield f"{heading}: {_in_a_row(rule.name for rule in rules[:most])}{more}."


def _in_a_row(names: Iterable[str]) -> str:
    """A rule's name may have a comma in it, so then semicolons part the names."""
    different = dict.fromkeys(names)
    return ("; " if any("," in name for name in different) else ", ").join(different)
