"""The glossary's pages for a faction's rules, equipment and spells."""

from collections.abc import Iterator

from rules.core.armies.catalogue import by_name
from rules.core.armies.factions import BaseEntry
from rules.core.armies.pack_parts import Equipment, Spell
from rules.core.armies.recruiting import EntryT, FactionT
from rules.core.armies.rule_descriptions import RuleDescriptions
from rules.core.glossary.listings import Listing, bullets
from rules.core.special_rules.rule import Rule
from rules.core.text.words import listing


class RulePages(RuleDescriptions[EntryT, FactionT]):
    def rule_pages(self, name: str) -> Iterator[Listing]:
        """Give a page for each rule, piece of equipment and spell that a faction defines."""
        faction = self.faction(name)
        known = by_name(self.faction_rules(name))
        for rule in (*faction.rules, *faction.equipment, *faction.spells):
            gives = rule.rules if isinstance(rule, Equipment) else ()
            owners = [each.name for each in faction.entries if rule.name in each.rules]
            buyers = [
                f"{each.name} ({self.money(option.cost)})"
                for each in faction.entries
                if (option := by_name(each.options).get(rule.name))
            ]
            paragraphs = (
                self._refereeing(rule),
                bullets(self.rule_line(known[each]) for each in gives if each in known),
                f"Every unit of {name} has it." if rule.name in faction.army_rules else "",
                f"Standard for: {listing(owners)}." if owners else "",
                f"An option for: {listing(buyers)}." if buyers else "",
                rule.text,
            )
            title = self.page_title(name, rule)
            yield Listing(title, _kind(rule), name, paragraphs, (name, *owners))

    def page_title(self, faction: str, rule: Rule) -> str:
        """A rule often has the name of its unit, and two pages cannot share a title."""
        taken = faction, *by_name(self.faction(faction).entries)
        return f"{rule.name} ({_kind(rule)})" if rule.name in taken else rule.name

    def pages_about(self, faction: str, entry: BaseEntry) -> list[str]:
        """Give the titles of the pages for an entry's rules."""
        whole = self.faction(faction)
        own = by_name((*whole.rules, *whole.equipment))
        names = *entry.rules, *whole.army_rules
        return [self.page_title(faction, own[name]) if name in own else name for name in names]

    def _refereeing(self, rule: Rule) -> str:
        words, yours = self.describe_rule(rule), "with /battle adjust, if both agree."
        if rule.is_refereed:
            return f"Refereed: {words}." if words else "Refereed."
        if words:
            return f"Partly refereed: {words}. The players apply the rest {yours}"
        return f"Not refereed. The players apply it {yours}"


def _kind(rule: Rule) -> str:
    if isinstance(rule, Equipment):
        return rule.kind.value
    return "spell" if isinstance(rule, Spell) else "special rule"
