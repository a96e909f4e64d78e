"""`/rules` and `/help`."""

from dataclasses import replace

from discord import app_commands

from bot.messages import cards, help
from bot.messages.text import escape
from cogs.support import suggestions
from cogs.support.installation import anywhere
from cogs.support.replies import Cog, Interaction, Reply, Shown, home_ruleset
from rules.core.text.words import quoted
from rules.registry import find_ruleset

_OTHER_MATCHES = 3


async def _entries(interaction: Interaction, typed: str) -> suggestions.Choices:
    home = await home_ruleset(interaction)
    index = await interaction.client.packs.index(interaction.guild_id or 0)
    entries = index.complete(typed, home)
    return suggestions.choices(
        (f"{cards.label(e, home)} · {e.kind}", cards.address(e)) for e in entries
    )


class Help(Cog):
    @app_commands.command(description="Look up any rule, stat, property, spell or unit")
    @anywhere
    @app_commands.describe(keyword="A word, or a short question", private="Show it to you alone")
    @app_commands.autocomplete(keyword=_entries)
    async def rules(self, interaction: Interaction, keyword: str, private: bool = False) -> None:
        async with Reply(interaction, Shown.PRIVATELY if private else Shown.PUBLICLY) as reply:
            home = await home_ruleset(interaction)
            index = await self.bot.packs.index(reply.guild_id)
            if picked := cards.at_address(index, keyword):
                await reply.send(cards.glossary_entry(index, picked, home))
                return
            found = index.search(keyword, home)
            best, *others = found.articles
            message = cards.glossary_entry(index, best, home, others[:_OTHER_MATCHES])
            doubt = f"I have no good match for {escape(quoted(keyword))}. These are the nearest."
            await reply.send(message if found.sure else replace(message, content=doubt))

    @app_commands.command(description="How to play, and every order and command")
    @app_commands.describe(ruleset="Whose orders, if not this channel's")
    @app_commands.autocomplete(ruleset=suggestions.rulesets)
    async def help(self, interaction: Interaction, ruleset: str | None = None) -> None:
        async with Reply(interaction) as reply:
            rules = find_ruleset(ruleset or await home_ruleset(interaction))
            url = self.bot.settings.privacy_url
            await reply.send(help.help_page(rules, str(url) if url else None))
