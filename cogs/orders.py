"""`/order`, the short commands that only spell out an order, and `/plan`."""

from discord import app_commands

from bot.messages.panel import plan_sheet
from bot.messages.panel.panel import Panel
from cogs.support import giving_orders, suggestions
from cogs.support.replies import Cog, Interaction, Reply
from rules.core.game.answers import Action
from rules.core.orders import grammar

_THEN = "Another step in the same activation, such as a move or a shot"


def _move(how: str) -> str:
    """Read a bare distance as an advance, and a bare point as somewhere to go."""
    if grammar.point(grammar.tidy(how)):
        return f"to {how}"
    return how if grammar.distance(grammar.tidy(how)) is None else f"advance {how}"


def _use(ability: str, target: str | None) -> str:
    return f"use {ability} on {target}" if target else f"use {ability}"


async def _give(interaction: Interaction, first: str, then: str | None = None) -> None:
    async with Reply(interaction) as reply:
        await giving_orders.give_order(reply, f"{first}; {then}" if then else first)


class Orders(Cog):
    @app_commands.command(description="Give any order, such as: R1 toward B2")
    @app_commands.describe(
        text="Say it as you would at the table", preview="Look before you give it"
    )
    @app_commands.autocomplete(text=suggestions.orders)
    @app_commands.guild_only()
    async def order(self, interaction: Interaction, text: str, preview: bool = False) -> None:
        async with Reply(interaction) as reply:
            await giving_orders.give_order(reply, text, preview)

    @app_commands.command(description="Move a unit")
    @app_commands.describe(
        unit="Who moves", how="Such as: advance 6, toward B2, to 30,18", then=_THEN
    )
    @app_commands.autocomplete(
        unit=suggestions.units_that_can(Action.MOVE),
        how=suggestions.moves,
        then=suggestions.next_steps(lambda given: _move(given.how or "hold")),
    )
    @app_commands.guild_only()
    async def move(
        self, interaction: Interaction, unit: str, how: str, then: str | None = None
    ) -> None:
        await _give(interaction, f"{unit} {_move(how)}", then)

    @app_commands.command(description="Charge, or answer a charge with a counter-charge")
    @app_commands.describe(unit="Who charges", target="The enemy")
    @app_commands.autocomplete(
        unit=suggestions.units_that_can(Action.CHARGE), target=suggestions.targets(Action.CHARGE)
    )
    @app_commands.guild_only()
    async def charge(self, interaction: Interaction, unit: str, target: str) -> None:
        await _give(interaction, f"{unit} charge {target}")

    @app_commands.command(description="Shoot with a unit")
    @app_commands.describe(unit="Who shoots", target="The enemy", then=_THEN)
    @app_commands.autocomplete(
        unit=suggestions.units_that_can(Action.SHOOT),
        target=suggestions.targets(Action.SHOOT),
        then=suggestions.next_steps(lambda given: f"shoot {given.target}"),
    )
    @app_commands.guild_only()
    async def shoot(
        self, interaction: Interaction, unit: str, target: str, then: str | None = None
    ) -> None:
        await _give(interaction, f"{unit} shoot {target}", then and _move(then))

    @app_commands.command(description="Use an ability or a spell")
    @app_commands.describe(
        unit="Who uses it", ability="Which", target="If it needs one", then=_THEN
    )
    @app_commands.autocomplete(
        unit=suggestions.units_that_can(Action.ABILITY),
        ability=suggestions.abilities,
        target=suggestions.targets(Action.ABILITY),
        then=suggestions.next_steps(lambda given: _use(given.ability, given.target)),
    )
    @app_commands.guild_only()
    async def ability(
        self,
        interaction: Interaction,
        unit: str,
        ability: str,
        target: str | None = None,
        then: str | None = None,
    ) -> None:
        await _give(interaction, f"{unit} {_use(ability, target)}", then and _move(then))

    @app_commands.command(description="Rally a unit that is fleeing or shaken")
    @app_commands.describe(unit="Who rallies")
    @app_commands.autocomplete(unit=suggestions.units_that_can(Action.RALLY))
    @app_commands.guild_only()
    async def rally(self, interaction: Interaction, unit: str) -> None:
        await _give(interaction, f"{unit} rally")

    @app_commands.command(name="pass", description="Do nothing more in this phase")
    @app_commands.guild_only()
    async def pass_(self, interaction: Interaction) -> None:
        await _give(interaction, "pass")

    @app_commands.command(description="Queue secret orders, to be played as their turns come")
    @app_commands.describe(orders="Such as: R1 toward B2; R2 shoot B3; the rest hold")
    @app_commands.guild_only()
    async def plan(self, interaction: Interaction, orders: str | None = None) -> None:
        async with Reply(interaction) as reply:
            if orders:
                await giving_orders.add_to_plan(reply, orders)
            else:
                panel = Panel.for_user(await reply.session(), reply.actor.id, planning=True)
                await reply.build(plan_sheet.sheet, panel)
