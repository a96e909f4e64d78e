"""Embeds: a ruleset's cards, and glossary entries."""

from collections.abc import Sequence

import discord

from bot.messages.message import Button, Message
from bot.messages.taps import Does, Tap
from bot.messages.text import clip, escape, pages, prose
from rules.core.answers import Card
from rules.core.glossary import Entry
from rules.core.sides import Side
from rules.registry import RULESETS, index

_COLOURS = {Side.RED: 0xA81C22, Side.BLUE: 0x9CC9F5, None: 0xF5C242}
_FIELD = 1024


def embed(card: Card) -> discord.Embed:
    built = discord.Embed(
        title=clip(escape(card.title), 256),
        description=prose(card.summary),
        colour=_COLOURS[card.side],
    )
    for heading, lines in card.sections:
        for page in pages(map(prose, lines), _FIELD):
            built.add_field(name=clip(escape(heading), 256), value=page, inline=False)
    return built


def rule_button(entry: Entry, home: str | None = None) -> Button:
    return Button(f"📖 {label(entry, home)}", Tap(Does.RULE, text=address(entry)))


def address(entry: Entry) -> str:
    """How a button, or a choice of autocomplete, names an entry."""
    return f"{entry.ruleset}/{entry.key}"


def at_address(text: str) -> Entry | None:
    ruleset, _, key = text.partition("/")
    return index().get(ruleset, key)


def label(entry: Entry, home: str | None) -> str:
    """An entry from a ruleset other than the channel's says whose it is."""
    foreign = home not in (None, entry.ruleset)
    return f"{entry.title} ({RULESETS[entry.ruleset].title})" if foreign else entry.title


def glossary_entry(entry: Entry, home: str, others: Sequence[Entry] = ()) -> Message:
    # Entries are our own Markdown: lists, and orders between backticks.
    built = discord.Embed(title=label(entry, home), description=entry.text, colour=_COLOURS[None])
    source = (RULESETS[entry.ruleset].title, entry.kind, ", ".join(entry.rules))
    built.set_footer(text=" · ".join(part for part in source if part))
    related = [found for key in entry.related if (found := index().get(entry.ruleset, key))]
    groups = related, [other for other in others if other not in related]
    rows = [[rule_button(each, home) for each in group[:5]] for group in groups if group]
    return Message(embed=built, rows=rows)
