"""Slash commands and components: parse, call a service, present."""

from bot.client import Warherald
from cogs import (
    army,
    backup_notices,
    battle,
    board,
    dice,
    faction,
    help,
    orders,
    player,
    privacy,
    router,
)


async def setup(bot: Warherald) -> None:
    for cog in (
        battle.Battle,
        army.Army,
        faction.Faction,
        orders.Orders,
        board.Board,
        dice.Dice,
        help.Help,
        player.Player,
        privacy.Privacy,
        backup_notices.BackupNotices,
        router.Router,
    ):
        await bot.add_cog(cog(bot))
