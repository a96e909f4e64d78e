"""Slash commands and components: parse, call a service, present."""

from bot.client import Warherald
from cogs import (
    army,
    battle,
    board,
    channels,
    chores,
    dice,
    event,
    faction,
    help,
    maps,
    orders,
    player,
    ratings,
    router,
)


async def setup(bot: Warherald) -> None:
    for cog in (
        battle.Battle,
        event.Events,
        army.Army,
        faction.Faction,
        maps.Maps,
        orders.Orders,
        board.Board,
        dice.Dice,
        help.Help,
        player.Player,
        ratings.Ratings,
        channels.ChannelNews,
        chores.Chores,
        router.Router,
    ):
        await bot.add_cog(cog(bot))
