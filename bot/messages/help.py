"""The pages of `/help`, and the privacy policy that they lead to."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from importlib.resources import files
from typing import Any

from discord import app_commands

from bot.messages import cards
from bot.messages.message import Button, Choice, Layout, Menu, Message, Row, Style
from bot.messages.presses import ShowHelp, ShowPolicy
from rendering.labels.legend import legend
from rules.core.game.answers import Card
from rules.core.game.ruleset import Ruleset
from rules.core.text.words import listing
from rules.registry import RULESETS

HOME = "home"
_BUTTONS_ACROSS = 3
"""A phone wraps a longer row unevenly."""


@dataclass(frozen=True)
class _Facts:
    """The pages are written from these, so that they always describe today's bot."""

    ruleset: Ruleset[Any]
    commands: Sequence[app_commands.Command[Any, ..., Any]]

    def described(self, *roots: str) -> tuple[str, ...]:
        """Give a line for each command that is, or is under, one of these names."""
        return tuple(
            f"`/{each.qualified_name}` {each.description}."
            for root in roots
            for each in self.commands
            if f"{each.qualified_name} ".startswith(f"{root} ")
        )


def _starting(facts: _Facts) -> Card:
    steps = (
        "1. Type `/battle start`. On its post, choose an opponent, a game, a size and an army.",
        "2. Press Orders under the board, and tap what each unit does.",
        "3. Leave when you like. I ping you when it is your turn.",
    )
    sections = (
        ("The games", tuple(f"{each.title}: {each.about}" for each in RULESETS.values())),
        ("During a battle", facts.described("plan", "battle status", "battle undo", "battle list")),
        ("When somebody is away", facts.described("holiday", "battle pause", "battle claim")),
    )
    return Card("Starting a battle", "\n".join(steps), sections)


def _orders(facts: _Facts) -> Card:
    summary = (
        "Press Orders under the board to play by tapping, or type these with `/order`. "
        "Join steps with `;` or `then`. Name a unit by its id or by part of its name."
    )
    orders = tuple(f"`{verb.example}` {verb.meaning}" for verb in facts.ruleset.verbs)
    return Card(f"Orders in {facts.ruleset.title}", summary, (("Examples", orders),))


def _board(facts: _Facts) -> Card:
    marks = tuple(f"{meaning.capitalize()}: {look}." for meaning, look in legend().items())
    sections = ("Marks", marks), ("A closer look", facts.described("board", "unit", "measure"))
    summary = "Red has square labels, such as R1, and Blue has round ones, such as B1."
    return Card("Reading the board", summary, sections)


def _dice(facts: _Facts) -> Card:
    examples = (
        "`/roll 2d6+1`",
        "`/roll 20d6 3+ > 4+ > save 5+`",
        *(f"`/resolve {form.example}`" for form in facts.ruleset.forms[:2]),
    )
    sections = ("Commands", facts.described("roll", "odds", "resolve")), ("Examples", examples)
    summary = "In a battle I roll every die, and say what it was for. These need no battle."
    return Card("Dice", summary, sections)


def _armies(facts: _Facts) -> Card:
    summary = "Every game has ready-made armies. To field one of your own, press My armies."
    sections = ("Your armies", facts.described("army")), ("Factions", facts.described("faction"))
    return Card("Armies", summary, sections)


def _events(facts: _Facts) -> Card:
    steps = (
        "1. A moderator types `/event create`, for a league, a Swiss event or a knockout.",
        "2. Players press Join, and the moderator types `/event start`.",
        "3. I open a thread for each battle, record its result, and pair the next round.",
    )
    sections = (
        ("Commands", facts.described("event")),
        ("Away", facts.described("holiday", "battle pause", "battle claim", "battle award")),
        ("Between events", facts.described("battle pair", "leaderboard")),
    )
    return Card("Events", "\n".join(steps), sections)


def _commands(facts: _Facts) -> Card:
    groups = dict.fromkeys(each.root_parent.name for each in facts.commands if each.root_parent)
    alone = (each.name for each in facts.commands if not each.parent)
    sections = [(f"/{group}", facts.described(group)) for group in groups]
    return Card("Every command", "", (*sections, ("The rest", facts.described(*alone))))


_TOPICS = {
    "starting": ("Start a battle", _starting),
    "orders": ("Orders", _orders),
    "board": ("The board", _board),
    "dice": ("Dice", _dice),
    "armies": ("Armies", _armies),
    "events": ("Events", _events),
    "commands": ("Every command", _commands),
}
"""Posted buttons carry these keys, so they must never change."""


def help_page(ruleset: Ruleset[Any], policy_url: str | None = None) -> Message:
    """Make the first page, which fits on one screen of a phone."""
    games = listing(each.title for each in RULESETS.values())
    summary = (
        "I referee miniature wargames in chat. You give the orders, and I measure, roll the dice "
        "and draw the board. Play a friend or the computer, in an evening or over days.\n\n"
        f"I know {games}. Type `/battle start` to play, or `/rules` to ask a question."
    )
    buttons = [Button(label, ShowHelp(key, ruleset.key)) for key, (label, _) in _TOPICS.items()]
    buttons[0] = replace(buttons[0], style=Style.primary)
    buttons.append(cards.rule_button(ruleset.glossary()[0]))
    if not policy_url:
        buttons.append(Button("Privacy policy", ShowPolicy()))
    privacy = f"-# The privacy policy is at <{policy_url}>." if policy_url else ""
    rows = [
        buttons[start : start + _BUTTONS_ACROSS]
        for start in range(0, len(buttons), _BUTTONS_ACROSS)
    ]
    return _page(Card("Warherald", summary, ()), rows, privacy)


def topic_page(
    topic: str, ruleset: Ruleset[Any], tree: Iterable[object], policy_url: str | None
) -> Message:
    if topic not in _TOPICS:
        return help_page(ruleset, policy_url)
    commands = [each for each in tree if isinstance(each, app_commands.Command)]
    _, write = _TOPICS[topic]
    rows: list[Row] = [[Button("Back", ShowHelp(HOME, ruleset.key))]]
    if write is _orders:
        others = (Choice(g.title, g.key, g.about) for g in RULESETS.values() if g is not ruleset)
        rows.insert(0, [Menu("Another game's orders", ShowHelp(topic), tuple(others))])
    return _page(write(_Facts(ruleset, commands)), rows)


def _page(card: Card, rows: Sequence[Row], footnote: str = "") -> Layout:
    """The pages replace each other, and one has a menu, so all of them are layouts."""
    page = Message(embed=cards.embed(card), rows=rows).as_layout()
    return replace(page, content=f"{page.content}\n{footnote}".strip())


def privacy_policy() -> Message:
    page = (files("bot.messages") / "policy.md").read_text(encoding="utf-8")
    # Discord keeps the line breaks that only wrap a paragraph in the file.
    unwrapped = re.sub(r"(?<!\n)\n *(?=[^\s#-])", " ", page)
    rows = [[Button("Back", ShowHelp(HOME))]]
    return Layout(unwrapped, rows=rows)
