"""Embeds: a ruleset's cards, and glossary entries."""

import re
from collections.abc import Sequence

import discord

from bot.messages.message import ROW, Button, Choice, Message, Row, menus_of
from bot.messages.presses import ShowRule
from bot.messages.text import escape, pages, prose
from rules.core.game.answers import Card
from rules.core.glossary.articles import FACTION, HOUSE_RULE, UNIT, Article
from rules.core.glossary.search import Found, Index
from rules.core.sides import Side
from rules.core.text.words import clip, quoted
from rules.registry import RULESETS, game_title, label

_COLOURS = {Side.RED: 0xA81C22, Side.BLUE: 0x9CC9F5, None: 0xF5C242}
_FIELD, _MOST_FIELDS, _SUMMARY, _WHOLE = 1024, 25, 4096, 6000
_OTHER_MATCHES = 4
_CUT_SHORT = "There is more than will fit here."


def embed(card: Card) -> discord.Embed:
    built = discord.Embed(
        title=clip(escape(card.title), 256),
        description=clip(prose(card.summary), _SUMMARY),
        colour=_COLOURS[card.side],
    )
    for heading, lines in card.sections:
        for page in pages(map(prose, lines), _FIELD):
            name = clip(escape(heading), 256)
            length = len(built) + len(name) + len(page) + len(_CUT_SHORT)
            if length > _WHOLE or len(built.fields) == _MOST_FIELDS:
                built.set_footer(text=_CUT_SHORT)
            else:
                built.add_field(name=name, value=page, inline=False)
    return built


def rule_button(entry: Article, home: str | None = None) -> Button:
    return Button(f"📖 {label(entry, home)}", ShowRule(address(entry)))


def address(entry: Article) -> str:
    """How a button, or a choice of autocomplete, names an entry."""
    return f"{entry.ruleset}/{entry.key}"


def at_address(index: Index, text: str) -> Article | None:
    ruleset, _, key = text.partition("/")
    return index.get(ruleset, key)


def answer(index: Index, found: Found, home: str, question: str) -> Message:
    """Give the reply to a question. With no good match, it has only buttons to try."""
    if not found.sure:
        asked, game = escape(quoted(question)), RULESETS[found.ruleset].title
        text = f"I have no good match for {asked} in {game}. Try other words, or one of these."
        return Message(text, rows=[[rule_button(each, home) for each in found.articles[:ROW]]])
    best, *others = found.articles
    return glossary_entry(index, best, home, others[:_OTHER_MATCHES], found.lead)


def glossary_entry(
    index: Index, entry: Article, home: str, others: Sequence[Article] = (), lead: str = ""
) -> Message:
    built = discord.Embed(
        title=escape(label(entry, home)),
        description=clip(_led_by(lead, entry), _SUMMARY),
        colour=_COLOURS[None],
    )
    source = game_title(entry), entry.kind, ", ".join(entry.rules)
    built.set_footer(text=" · ".join(part for part in source if part))
    related = [found for key in entry.related if (found := index.get(entry.ruleset, key))]
    groups = related, [other for other in others if other not in related]
    rows: list[Row] = [[rule_button(each, home) for each in group[:5]] for group in groups if group]
    if entry.kind == FACTION:
        units = [each for each in index.chapter(entry.ruleset, entry.chapter) if each.kind == UNIT]
        choices = [Choice(unit.title, address(unit)) for unit in units]
        rows += menus_of("Look at an entry", ShowRule(), choices)
    return Message(embed=built, rows=rows)


def _led_by(lead: str, entry: Article) -> str:
    """Put the words that answer first, in bold. If the entry opens with them, they stand once."""
    lines = _markdown(lead, entry).split("\n")
    bold = "\n".join(f"- **{x[2:]}**" if x.startswith("- ") else f"**{x}**" for x in lines if x)
    # A lead may say what the game lacks, and then go on with the entry's opening.
    for quoted_part, mark in ((lead, f"(?:{HOUSE_RULE} )?"), (lead.partition(". ")[2], "")):
        same_words = r"\s+".join(map(re.escape, quoted_part.split()))
        if same_words and (opening := re.match(f"({mark}){same_words}", entry.text, re.I)):
            return opening[1] + bold + _markdown(entry.text[opening.end() :], entry)
    return f"{bold}\n\n{_markdown(entry.text, entry)}".strip()


def _markdown(text: str, entry: Article) -> str:
    """Our own entries are Markdown already. Of a pack's, only the bullets are."""
    if not entry.from_pack:
        return text
    lines = text.split("\n")
    return "\n".join(f"- {escape(x[2:])}" if x.startswith("- ") else escape(x) for x in lines)
