"""A server's faction packs, which its moderators keep."""

import asyncio

from bot.sessions import Actor
from db import armies
from db.armies import SavedPack
from db.database import Database
from rules.core import spelling
from rules.core.armies import Pack
from rules.core.armoury import Armoury
from rules.core.lookup import Index
from rules.core.refusals import Refusal
from rules.registry import RULESETS, index_with

MOST_PACKS = 10


class Library:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def packs(self, guild_id: int) -> tuple[Pack, ...]:
        async with self._database.transaction() as tx:
            return await armies.packs(tx, guild_id)

    async def armoury(self, guild_id: int, ruleset: str) -> Armoury:
        return RULESETS[ruleset].armoury(await self.packs(guild_id))

    async def index(self, guild_id: int) -> Index:
        return await asyncio.to_thread(index_with, await self.packs(guild_id))

    async def find(self, guild_id: int, name: str) -> SavedPack:
        async with self._database.transaction() as tx:
            known = [pack.name for pack in await armies.packs(tx, guild_id)]
            name = spelling.require(name, known, "pack on this server")
            saved = await armies.pack(tx, guild_id, name)
        assert saved
        return saved

    async def add(
        self, guild_id: int, ruleset: str, file_name: str, raw: bytes
    ) -> tuple[Pack, SavedPack | None]:
        """Returns the pack, and the one of the same name that it replaced."""
        pack = await asyncio.to_thread(RULESETS[ruleset].armoury().read_pack, raw, file_name)
        async with self._database.transaction() as tx:
            known = [each.name for each in await armies.packs(tx, guild_id)]
            if (similar := spelling.match(pack.name, known)) not in (None, pack.name):
                raise Refusal(
                    f"This server already has {similar}. To replace it, use that very name."
                )
            replaced = await armies.pack(tx, guild_id, pack.name)
            if not replaced and len(known) >= MOST_PACKS:
                raise Refusal(f"A server has at most {MOST_PACKS} packs. `/faction delete` one.")
            saved = SavedPack(guild_id, pack.name, ruleset, pack.data, file_name, raw)
            await armies.save_pack(tx, saved)
        return pack, replaced

    async def delete(self, saved: SavedPack) -> None:
        async with self._database.transaction() as tx:
            await armies.delete_pack(tx, saved.guild_id, saved.name)


def require_moderator(actor: Actor) -> None:
    if not actor.moderator:
        raise Refusal("Only a moderator, who can Manage Messages, can change this server's packs.")
