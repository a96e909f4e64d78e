"""Slash commands and components: parse, call a service, present."""

from bot.client import Warherald
from cogs import army, battle, dice, faction, looking, orders, people, privacy, reference, restores
from cogs.components import router


async def setup(bot: Warherald) -> None:
    for cog in (
        battle.Battle,
        army.Army,
        faction.Faction,
        orders.Orders,
        looking.Looking,
        dice.Dice,
        reference.Reference,
        people.People,
        privacy.Privacy,
        restores.Restores,
        router.Components,
    ):
        await bot.add_cog(cog(bot))
