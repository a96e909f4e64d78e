"""Ties the database to one Discord application, so that a wrong token can erase nothing.

A server is *held* until the database's application has been seen in it. Only a server that is not
held can be found to have removed the bot.
"""

import logging
from collections.abc import Set
from contextlib import suppress

import discord

from bot.delivery.channels import SEND_FAILURES
from db import erasure, installation
from db.database import Database, StorageError
from db.transaction import Transaction
from rules.core.text.words import count, listing

_MOST_POSTS_READ = 20

logger = logging.getLogger(__name__)


async def require_own(client: discord.Client, database: Database) -> None:
    """Refuse the token of another application. A new database takes the first that it meets."""
    ours = client.application_id
    async with database.transaction() as tx:
        owner = await installation.application(tx)
        if owner is None and ours and not await installation.held_servers(tx):
            await installation.set_application(tx, ours)
            return
    if owner not in (None, ours):
        raise _refusal(f"{database.path} belongs to Discord application {owner}", ours)
    if owner is None and (author := await _other_author(client, database)):
        raise _refusal(f"The battles in {database.path} were posted by another bot, {author}", ours)


async def _other_author(client: discord.Client, database: Database) -> str | None:
    """The first release did not store its application, but Discord knows who made its posts."""
    async with database.transaction() as tx:
        challenges = await installation.latest_challenges(tx, _MOST_POSTS_READ)
    for channel_id, message_id in challenges:
        with suppress(*SEND_FAILURES):
            post = await client.get_partial_messageable(channel_id).fetch_message(message_id)
            return None if post.author == client.user else str(post.author)
    return None


def _refusal(whose: str, application_id: int | None) -> StorageError:
    return StorageError(
        f"{whose}, and DISCORD_TOKEN is that of application {application_id}. "
        "No battle was changed.\n"
        "Put the right token back, or give this bot its own WARHERALD_DB.\n"
        f"To move every battle to this application, run: warherald adopt {application_id}"
    )


async def servers_to_keep(
    tx: Transaction, application_id: int | None, present: Set[int]
) -> set[int]:
    """List the servers that the bot is in, and those whose absence may only mean a wrong token."""
    held = await installation.held_servers(tx) & await erasure.servers(tx)
    if application_id and held & present:
        await installation.set_application(tx, application_id)
        await installation.release_servers(tx, held & present)
    if absent := held - present:
        logger.warning(
            "This bot is not in %s with data here: %s. The data is kept. Check DISCORD_TOKEN, or "
            "invite the bot there. If they are gone for good, run: warherald release-servers",
            count(len(absent), "server"),
            listing(map(str, sorted(absent))),
        )
    return held | present


async def adopt(database: Database, application_id: int) -> set[int]:
    """Give the database to an application, and list the servers that are then held."""
    async with database.transaction() as tx:
        if await installation.application(tx) != application_id:
            await installation.set_application(tx, application_id)
            await installation.hold_every_server(tx)
        return await installation.held_servers(tx)


async def release_servers(database: Database) -> set[int]:
    """Let the held servers count as having removed the bot, and list them."""
    async with database.transaction() as tx:
        if await installation.application(tx) is None:
            raise StorageError(
                f"No bot has yet been seen in any server of {database.path}, so the token may be "
                "wrong. If it is right, first run: warherald adopt APPLICATION_ID"
            )
        held = await installation.held_servers(tx)
        await installation.release_servers(tx, held)
    return held
