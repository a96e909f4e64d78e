"""The `/help` page."""

from typing import Any

from bot.messages import cards
from bot.messages.message import Message
from rendering.legend import legend
from rules.core.answers import Card
from rules.core.ruleset import Ruleset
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


def help_page(ruleset: Ruleset[Any]) -> Message:
    orders = [f"`{verb.example}` {verb.meaning}" for verb in ruleset.verbs]
    orders.append("Join steps with `;` or `then`. Name a unit by its id or by part of its name.")
    games = tuple(f"{each.title}: {each.about}" for each in RULESETS.values())
    sections = (("Games", games), *_COMMANDS, (f"Orders in {ruleset.title}", tuple(orders)))
    card = Card("Warherald", "I measure, roll, remember and draw. You decide.", sections)
    return Message(embed=cards.embed(card), rows=[[cards.rule_button(ruleset.glossary()[0])]])
