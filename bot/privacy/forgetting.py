"""Forgetting a player who asks, and a server that has removed the bot."""

import logging
from collections.abc import Iterable
from contextlib import suppress

from bot import clock
from bot.client import Warherald
from bot.delivery.channels import SEND_FAILURES
from bot.games.session import Actor
from bot.privacy import erasing, name_removal, ownership
from db import erasure, forgotten, games, people
from db.database import Database
from db.games import Status
from rules.core.refusals import Refusal

DAYS_KEPT = 30
"""A server that removes the bot, and invites it back within this time, loses nothing."""

logger = logging.getLogger(__name__)


async def forget_player(bot: Warherald, actor: Actor, other_names: Iterable[str] = ()) -> None:
    """Forget a player on every server. An opponent keeps their battle, without the name."""
    await bot.events.entries.forget(actor.id)
    async with bot.database.transaction() as tx:
        game_ids = await erasure.games_of_player(tx, actor.id)
        names = {actor.name, *other_names, *await people.names_of(tx, actor.id)}
    older, nicknames = await _named_without_id(bot, actor.id, names)
    for game_id in sorted({*game_ids, *older}):
        await _leave(bot, game_id, actor)
        await erasing.erase_from_game(bot.sessions, game_id, actor.id, names | nicknames)
    async with bot.database.transaction() as tx:
        await erasure.delete_player(tx, actor.id)
        await forgotten.mark(tx, actor.id)
    await bot.database.empty_journal()


async def _named_without_id(
    bot: Warherald, user_id: int, names: set[str]
) -> tuple[list[int], set[str]]:
    """List the battles that name a user with no id, and the user's nicknames on their servers.

    Version 0.1.0 kept only the name of a moderator, or of a player who handed on their seat.
    """
    async with bot.database.transaction() as tx:
        candidates = await erasure.games_with_rulings(tx)
    found, nicknames = [], dict[int, set[str]]()
    for game_id, guild_id in candidates:
        async with bot.database.transaction() as tx:
            unclaimed = await name_removal.unclaimed_names(tx, game_id)
        if unclaimed and guild_id not in nicknames:
            nicknames[guild_id] = await _nickname(bot, guild_id, user_id)
        if unclaimed and unclaimed & (names | nicknames[guild_id]):
            found.append(game_id)
    return found, {name for each in nicknames.values() for name in each}


async def _nickname(bot: Warherald, guild_id: int, user_id: int) -> set[str]:
    if guild := bot.get_guild(guild_id):
        with suppress(*SEND_FAILURES):  # They are not on that server.
            return {(await guild.fetch_member(user_id)).display_name}
    return set()


async def _leave(bot: Warherald, game_id: int, actor: Actor) -> None:
    session = await bot.sessions.load(game_id)
    if not session.sides_of(actor.id):
        return
    if session.game.status is Status.CHALLENGE:
        with suppress(Refusal):  # It has just expired, or just begun.
            async with bot.challenges.cancel(game_id, actor, name_actor=False):
                return
    await bot.rulings.leave(game_id, actor)


async def what_is_kept(database: Database, user_id: int) -> tuple[int, int]:
    """Count a player's saved armies, and their live games."""
    async with database.transaction() as tx:
        return await erasure.count_armies(tx, user_id), len(await games.live_for(tx, user_id))


async def forget_departed_servers(bot: Warherald) -> float | None:
    """Erase the servers whose time is up, and say when the next one is due.

    It goes by the servers that the bot is in now, so a removal is noticed even after downtime.
    """
    now, kept = clock.now(), DAYS_KEPT * clock.DAY
    async with bot.database.transaction() as tx:
        present = {guild.id for guild in bot.guilds}
        staying = await ownership.servers_to_keep(tx, bot.application_id, present)
        departed = await erasure.note_departures(tx, staying, now)
    for guild_id, since in departed.items():
        if since == now:
            logger.info("Server %s has no bot now. Its data goes in %d days.", guild_id, DAYS_KEPT)
        elif since + kept <= now:
            await _forget_server(bot, guild_id)
    return min((since + kept for since in departed.values() if since + kept > now), default=None)


async def _forget_server(bot: Warherald, guild_id: int) -> None:
    async with bot.database.transaction() as tx:
        game_ids = await erasure.games_of_server(tx, guild_id)
    for game_id in game_ids:  # One at a time, so that other servers' moves go on between them.
        async with bot.sessions.open(game_id), bot.database.transaction() as tx:
            await erasure.delete_game(tx, game_id)
    async with bot.database.transaction() as tx:
        await erasure.delete_server(tx, guild_id)
    await bot.database.empty_journal()
    logger.info("The data of server %s is deleted.", guild_id)
