"""A faction's chapter of the glossary, for any ruleset whose entries are `Listed`."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from rules.core.armies.factions import BaseEntry
from rules.core.armies.lists import Choice
from rules.core.glossary.articles import FACTION, UNIT
from rules.core.glossary.listings import Listing, bullets, headed
from rules.core.text.words import listing

if TYPE_CHECKING:
    from rules.core.armies.armoury_kit import Kit


def chapter(kit: "Kit[Any, Any]", name: str) -> Iterator[Listing]:
    faction = kit.faction(name)
    sections: dict[str, list[str]] = {}
    for entry in faction.entries:
        sections.setdefault(entry.sections[0], []).append(entry.name)
    lines = [
        section
        + (f" ({quota})" if (quota := kit.chart.get(section)) else "")
        + f": {listing(names)}"
        for section, names in sections.items()
    ]
    related = "armies", *(entry.name for entry in faction.entries)
    yield Listing(name, FACTION, name, (faction.about, bullets(lines)), related)
    yield from (_unit(kit, name, entry) for entry in faction.entries)


def _unit(kit: "Kit[Any, Any]", faction: str, entry: BaseEntry) -> Listing:
    stats = kit.stats(kit.enlist(faction, Choice(entry=entry.name)))
    per = f" for each full {kit.money(kit.limits_per)}" if kit.limits_per else ""
    lines = [
        f"{faction}, {listing(entry.sections)}",
        kit.price(entry),
        ", ".join(f"{heading} {value}" for heading, value in stats.items()),
        f"Has: {listing(entry.gear)}" if entry.gear else "",
        f"Limit: {entry.limit}{per}" if entry.limit else "",
        *kit.notes(entry),
    ]
    options = [kit.label(option, entry) for option in kit.options(entry)]
    paragraphs = entry.about, bullets(lines), headed("Options", options)
    return Listing(entry.name, UNIT, faction, paragraphs, (faction, *entry.gear, *entry.sections))
