"""The part of `Armoury` that writes the glossary's pages for maps, factions and units."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from importlib.resources import files

from rules.core.armies.lists import Choice
from rules.core.armies.menus import stats_in_words
from rules.core.armies.recruiting import EntryT, FactionT
from rules.core.armies.rule_pages import RulePages
from rules.core.glossary import listings
from rules.core.glossary.articles import (
    FACTION,
    LONGEST_PACK_TEXT,
    UNIT,
    Article,
    chapter_keys,
    read_chapters,
)
from rules.core.glossary.listings import Listing, bullets, headed
from rules.core.text.words import clip, listing


class FactionPages(RulePages[EntryT, FactionT]):
    def rulebook(
        self, facts: Mapping[str, object], more: Iterable[Listing] = ()
    ) -> tuple[Article, ...]:
        """Give the chapters, then an article for each of `more` and each map, faction and unit."""
        folder = files(self.package) / "glossary" / "chapters"
        written = tuple(read_chapters(self.ruleset, folder, listings.Facts(self.package, facts)))
        things = [*more, *map(listings.of_map, self.catalogue().maps)]
        for name in self.catalogue().factions:
            things += self._chapter(name)
        return *written, *listings.articles(self.ruleset, things, {each.key for each in written})

    def glossary(self) -> Sequence[Article]:
        """List the articles that this server's packs add."""
        return [self._with_account(a) for name in self.packs for a in self.pack_articles(name)]

    def pack_articles(self, name: str) -> Iterable[Article]:
        things = list(self._chapter(name))
        return listings.pack_articles(self.ruleset, name, things, _written_keys(self.package))

    def notes(self, entry: EntryT) -> Iterable[str]:
        """Give the game's own lines for an entry's page."""
        return ()

    def _with_account(self, article: Article) -> Article:
        if article.kind != FACTION or not (account := self.account(article.chapter)):
            return article
        text = "\n".join([article.text, "", *account])
        return replace(article, text=clip(text, LONGEST_PACK_TEXT))

    def _chapter(self, name: str) -> Iterator[Listing]:
        faction = self.faction(name)
        sections: dict[str, list[str]] = {}
        for entry in faction.entries:
            sections.setdefault(entry.sections[0], []).append(entry.name)
        lines = [
            section
            + (f" ({quota})" if (quota := self.chart.get(section)) else "")
            + f": {listing(names)}"
            for section, names in sections.items()
        ]
        related = "armies", *(entry.name for entry in faction.entries)
        yield Listing(name, FACTION, name, (faction.about, bullets(lines)), related)
        yield from (self._unit_page(name, entry) for entry in faction.entries)
        yield from self.rule_pages(name)

    def _unit_page(self, faction: str, entry: EntryT) -> Listing:
        recruit = self.enlist(faction, Choice(entry=entry.name))
        per = f" for each full {self.money(self.limits_per)}" if self.limits_per else ""
        lines = [
            f"{faction}, {listing(entry.sections)}",
            self.price(entry),
            stats_in_words(self.stats(recruit)),
            f"Has: {listing(entry.gear)}" if entry.gear else "",
            *entry.limits_in_words(per),
            *self.notes(entry),
        ]
        options = [self.option_label(option, entry) for option in self.options(entry)]
        paragraphs = (
            entry.about,
            bullets(lines),
            headed("Special rules", self.rule_lines(recruit)),
            headed("Options", options),
        )
        related = faction, *self.pages_about(faction, entry), *entry.gear, *entry.sections
        return Listing(entry.name, UNIT, faction, paragraphs, related)


@cache
def _written_keys(package: str) -> frozenset[str]:
    return frozenset(chapter_keys(files(package) / "glossary" / "chapters"))
