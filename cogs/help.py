"""`/rules` and `/help`."""

import asyncio

from discord import app_commands

from bot.messages import cards, help
from bot.messages.message import Message
from cogs.support import suggestions
from cogs.support.installation import anywhere
from cogs.support.replies import Cog, Interaction, Reply, Shown, home_ruleset
from rules.core.refusals import if_legal
from rules.registry import find_ruleset, label

_SHORTEST_QUESTION = 3
"""Text of this many words is offered back first, since Enter sends the first suggestion."""
_PATIENCE = 2
"""Discord allows three seconds to acknowledge. An answer that takes this many is private."""


async def _entries(interaction: Interaction, typed: str) -> suggestions.Choices:
    home = await home_ruleset(interaction)
    index = await interaction.client.packs.index(interaction.guild_id or 0)
    chosen = (name := interaction.namespace.ruleset) and if_legal(find_ruleset, name)
    entries = index.complete(typed, chosen.key if chosen else home, bool(chosen))
    asked = [(f"Ask: {typed}", typed)] if len(typed.split()) >= _SHORTEST_QUESTION else []
    return suggestions.choices(
        [*asked, *((f"{label(e, home)} · {e.kind}", cards.address(e)) for e in entries)]
    )


async def _look_up(reply: Reply, keyword: str, ruleset: str | None) -> tuple[Message, bool]:
    """Give the reply, and say whether it is sure enough to be shown to everybody."""
    home = await home_ruleset(reply.interaction)
    index = await reply.bot.packs.index(reply.guild_id)
    if picked := cards.at_address(index, keyword):
        return cards.glossary_entry(index, picked, home), True
    found = index.search(keyword, find_ruleset(ruleset or home).key, chosen=bool(ruleset))
    return cards.answer(index, found, home, keyword), found.sure


class Help(Cog):
    @app_commands.command(description="Ask about a rule, a unit, or how to do something")
    @anywhere
    @app_commands.describe(
        keyword="A word, or a short question",
        private="Show it to you alone",
        ruleset="Whose rules, if not this channel's",
    )
    @app_commands.autocomplete(keyword=_entries, ruleset=suggestions.rulesets)
    async def rules(
        self,
        interaction: Interaction,
        keyword: str,
        private: bool = False,
        ruleset: str | None = None,
    ) -> None:
        async with Reply(interaction, shown=None) as reply:
            # Acknowledging fixes who sees the reply, so the search has to come first.
            looking = asyncio.create_task(_look_up(reply, keyword, ruleset))
            await asyncio.wait([looking], timeout=_PATIENCE)
            public = looking.done() and looking.result()[1] and not private
            await reply.acknowledge(Shown.PUBLICLY if public else Shown.PRIVATELY)
            message, _ = await looking
            await reply.send(message)

    @app_commands.command(description="How to play, and every order and command")
    @app_commands.describe(ruleset="Whose orders, if not this channel's")
    @app_commands.autocomplete(ruleset=suggestions.rulesets)
    async def help(self, interaction: Interaction, ruleset: str | None = None) -> None:
        async with Reply(interaction) as reply:
            rules = find_ruleset(ruleset or await home_ruleset(interaction))
            url = self.bot.settings.privacy_url
            await reply.send(help.help_page(rules, str(url) if url else None))
