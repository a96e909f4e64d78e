"""The `/help` page, and the privacy policy that it leads to."""

import re
from importlib.resources import files
from typing import Any

import discord

from bot.messages import cards
from bot.messages.message import Button, Message
from bot.messages.presses import ShowPolicy
from rendering.labels.legend import legend
from rules.core.game.answers import Card
from rules.core.game.ruleset import Ruleset
from rules.registry import RULESETS

_COMMANDS = (
    (
        "Play",
        (
            "`/battle start` challenges someone, anyone, or me.",
            "Press Orders under the board to play by tapping, or type with `/order`.",
            "`/move`, `/charge`, `/shoot`, `/ability`, `/rally` and `/pass` are short forms.",
            "`/plan` queues orders, so that nobody waits for you.",
        ),
    ),
    ("Look", ("`/board`, `/unit`, `/measure`, `/odds`, `/battle status` and `/battle log`.",)),
    (
        "Manage",
        (
            "`/battle list`, `undo`, `substitute`, `concede` and `end`; `/settings`; `/record`.",
            "`/battle restore` rebuilds a damaged save. A moderator can `/battle act` for you.",
            "`/battle replay` and `export` keep a battle. `/forget` deletes your data.",
        ),
    ),
    (
        "Bring your own",
        (
            "`/army new` builds an army with menus, and `/army import` reads a typed list.",
            "`/army list`, `show`, `edit`, `export` and `delete`; `/faction list` and `show`.",
            "Moderators add a faction with `/faction import`. `/faction export` is a template.",
        ),
    ),
    ("In any channel", ("`/roll 20d6 3+ > 4+ > save 5+`, `/resolve`, `/odds` and `/rules`.",)),
    (
        "The board",
        (
            "Red has square labels, and Blue has round ones.",
            *(f"{meaning.capitalize()}: {look}." for meaning, look in legend().items()),
        ),
    ),
)


def help_page(ruleset: Ruleset[Any], policy_url: str | None = None) -> Message:
    orders = [f"`{verb.example}` {verb.meaning}" for verb in ruleset.verbs]
    orders.append("Join steps with `;` or `then`. Name a unit by its id or by part of its name.")
    games = tuple(f"{each.title}: {each.about}" for each in RULESETS.values())
    sections = (("Games", games), *_COMMANDS, (f"Orders in {ruleset.title}", tuple(orders)))
    card = Card("Warherald", "I measure, roll, remember and draw. You decide.", sections)
    buttons = [cards.rule_button(ruleset.glossary()[0])]
    if policy_url:
        privacy = f"The privacy policy is at <{policy_url}>."
    else:
        privacy = "The privacy policy, below, says what I keep and how to delete it."
        buttons.append(Button("Privacy policy", ShowPolicy()))
    return Message(f"-# {privacy}", embed=cards.embed(card), rows=[buttons])


def privacy_policy() -> Message:
    page = (files("bot.messages") / "policy.md").read_text(encoding="utf-8")
    # Discord keeps the line breaks that only wrap a paragraph in the file.
    unwrapped = re.sub(r"(?<!\n)\n *(?=[^\s#-])", " ", page)
    return Message(embed=discord.Embed(description=unwrapped))
