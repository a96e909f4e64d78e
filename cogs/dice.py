"""Dice for any channel: `/roll`, `/resolve` and `/odds`."""

from discord import app_commands

from bot.messages import rolls
from cogs.support import suggestions
from cogs.support.installation import anywhere
from cogs.support.replies import Cog, Interaction, Reply, Shown, home_ruleset
from rules import notation
from rules.core.chance.dice import LooseDice
from rules.core.refusals import Refusal
from rules.registry import find_ruleset

_PRIVATE = "Show it to you alone"


async def _examples(interaction: Interaction, typed: str) -> suggestions.Choices:
    """Says what is missing as it is typed, and otherwise shows how each kind of roll is written."""
    try:
        ruleset = find_ruleset(interaction.namespace.ruleset or await home_ruleset(interaction))
    except Refusal:
        return []
    offers = [(form.example, form.example) for form in ruleset.forms]
    if typed := typed.strip():
        try:
            ruleset.resolve(typed, LooseDice(0))
            offers = [(typed, typed)]
        except Refusal as refusal:
            offers.insert(0, (f"{typed} … {refusal.message.splitlines()[0]}", typed))
    return suggestions.choices(offers)


class Dice(Cog):
    @app_commands.command(description="Roll dice: 2d6+1, or 20 attacks, hit 3+, wound 4+, save 5+")
    @anywhere
    @app_commands.describe(
        dice="Such as: 2d6+1 · 20d6 4+ r1 · scatter · 10 shots BS3+ S4 AP-1 vs T4 Sv3+ W2",
        private=_PRIVATE,
    )
    async def roll(self, interaction: Interaction, dice: str, private: bool = False) -> None:
        async with Reply(interaction, shown=None) as reply:
            # Parsing is quick, and comes first so that a typo is not shown to the whole channel.
            request = notation.parse(dice)
            await reply.acknowledge(Shown.PRIVATELY if private else Shown.PUBLICLY)
            await reply.build(rolls.roll, dice, request, reply.actor.id)

    @app_commands.command(description="Roll a whole attack, or a test, by the rules")
    @anywhere
    @app_commands.describe(
        numbers="Such as: melee 10 dice, skill 4 v 3, power 5 v 4",
        ruleset="Whose rules, if not this channel's",
        private=_PRIVATE,
    )
    @app_commands.autocomplete(numbers=_examples, ruleset=suggestions.rulesets)
    async def resolve(
        self,
        interaction: Interaction,
        numbers: str,
        ruleset: str | None = None,
        private: bool = False,
    ) -> None:
        async with Reply(interaction, shown=None) as reply:
            key = find_ruleset(ruleset or await home_ruleset(interaction)).key
            message = rolls.resolve(key, numbers, reply.actor.id)
            await reply.acknowledge(Shown.PRIVATELY if private else Shown.PUBLICLY)
            await reply.send(message)

    @app_commands.command(
        description="Exact odds of a roll, or of a shot or a charge in this battle"
    )
    @anywhere
    @app_commands.describe(
        dice="A roll, written as for /roll",
        at_least="The result that you need",
        unit="In a battle: who shoots or charges",
        target="In a battle: the enemy",
    )
    @app_commands.autocomplete(unit=suggestions.any_unit, target=suggestions.any_unit)
    async def odds(
        self,
        interaction: Interaction,
        dice: str | None = None,
        at_least: int | None = None,
        unit: str | None = None,
        target: str | None = None,
    ) -> None:
        async with Reply(interaction) as reply:
            if dice and not (unit or target):
                await reply.build(rolls.dice_odds, notation.parse(dice), at_least)
            elif unit and target and not dice:
                session = await reply.session()
                unit, target = (session.with_ids(reply.actor.id, each) for each in (unit, target))
                ruleset, viewer = session.ruleset, session.viewer(reply.actor.id)
                await reply.build(
                    lambda: rolls.odds(
                        ruleset.views.odds(session.state, viewer, unit, target), at_least
                    )
                )
            else:
                raise Refusal(
                    "Give either `dice`, such as `20d6 4+`, or a `unit` and its `target`."
                )
