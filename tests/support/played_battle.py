"""Short ways to get a battle that is worth keeping."""

import asyncio

from tests.support.club import unit

FACING = [unit("R1", 20, 10, properties=["Longbow"]), unit("R2", 40, 10), unit("B1", 20, 26)]


async def shoot_undo_and_concede(club):
    """A finished battle in which some dice were taken back."""
    await club.begin(FACING)
    await club.order(club.red, "R1 shoot B1")
    await club.slash(club.red, "battle undo")
    await club.blue.click(club.post, label="Agree")
    await club.order(club.red, "R1 shoot B1")
    await club.concede(club.blue)


async def attached(result):
    (attachment,) = result.response.attachments
    return await attachment.read()


async def in_a_shell(warherald, *arguments, **options):
    """The command has an event loop of its own."""
    return await asyncio.to_thread(warherald, *arguments, **options)
