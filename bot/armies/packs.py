"""A server's faction packs, which its moderators keep."""

import asyncio
from collections.abc import Sequence

from bot.games.session import Actor
from db import armies
from db.armies import SavedPack
from db.database import Database
from rules.core.armies import which_game
from rules.core.armies.armoury import Armoury
from rules.core.armies.lists import Pack, PackForm
from rules.core.glossary.search import Index
from rules.core.refusals import Refusal
from rules.core.text import data_files, spelling
from rules.core.text.allowed_names import pack_name
from rules.registry import RULESETS, index

MOST_PACKS = 10


class ServerPacks:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def packs(self, guild_id: int) -> tuple[Pack, ...]:
        async with self._database.transaction() as tx:
            return await armies.packs(tx, guild_id)

    async def armoury(self, guild_id: int, ruleset: str) -> Armoury:
        return RULESETS[ruleset].armoury(await self.packs(guild_id))

    async def armouries(self, guild_id: int, rulesets: Sequence[str]) -> list[Armoury]:
        packs = await self.packs(guild_id)
        return [RULESETS[key].armoury(packs) for key in rulesets]

    async def index(self, guild_id: int) -> Index:
        return await asyncio.to_thread(index, await self.packs(guild_id))

    async def find(self, guild_id: int, name: str) -> SavedPack:
        async with self._database.transaction() as tx:
            known = [pack.name for pack in await armies.packs(tx, guild_id)]
            name = spelling.require(name, known, "pack on this server")
            saved = await armies.pack(tx, guild_id, name)
        assert saved
        return saved

    async def add(
        self, guild_id: int, ruleset: str, file_name: str, raw: bytes, or_else: Sequence[str] = ()
    ) -> tuple[Pack, SavedPack | None]:
        """Returns the pack, and the one of the same name that it replaced.

        `or_else` has the other rulesets that it may be for.
        """
        pack = await _read([ruleset, *or_else], file_name, raw)
        async with self._database.transaction() as tx:
            known = [each.name for each in await armies.packs(tx, guild_id)]
            if (similar := spelling.match(pack.name, known)) not in (None, pack.name):
                raise Refusal(
                    f"This server already has {similar}. To replace it, use that very name."
                )
            replaced = await armies.pack(tx, guild_id, pack.name)
            if replaced and replaced.ruleset != pack.ruleset:
                raise Refusal(
                    f"This server's {pack.name} is for {RULESETS[replaced.ruleset].title}. "
                    "Give this pack another name."
                )
            if not replaced and len(known) >= MOST_PACKS:
                raise Refusal(f"A server has at most {MOST_PACKS} packs. `/faction delete` one.")
            saved = SavedPack(guild_id, pack.name, pack.ruleset, pack.data, file_name, raw)
            await armies.save_pack(tx, saved)
        return pack, replaced

    async def add_profiles(
        self, guild_id: int, rulesets: Sequence[str], faction: str, text: str
    ) -> tuple[Pack, SavedPack | None]:
        """Pasted profiles join those that a faction has, so that it can grow a unit at a time."""
        armouries = [RULESETS[key].armoury() for key in rulesets]
        if not (takers := [a for a in armouries if a.pack_form(text) is PackForm.PROFILES]):
            raise Refusal(
                "That is not a unit's profile in a game that takes them pasted. "
                "Attach a pack as a `file`: `/faction export` gives a template."
            )
        armoury = takers[0]
        name = (await _read([armoury.ruleset], _file_name(faction), text.encode())).name
        async with self._database.transaction() as tx:
            name = spelling.match(name, [p.name for p in await armies.packs(tx, guild_id)]) or name
            old = await armies.pack(tx, guild_id, name)
        kept = data_files.decode(old.file) if old else ""
        if old and armoury.pack_form(kept) is not PackForm.PROFILES:
            raise Refusal(f"{name} came from a file of another kind. Give this a new `name`.")
        text = f"Faction: {name}\n\n{armoury.with_profiles(kept, text)}"
        return await self.add(guild_id, armoury.ruleset, _file_name(name), text.encode())

    async def delete(self, saved: SavedPack) -> None:
        async with self._database.transaction() as tx:
            await armies.delete_pack(tx, saved.guild_id, saved.name)


def exported(saved: SavedPack) -> tuple[str, bytes]:
    """A pack's file, and a name that says what is in it. A spreadsheet is safe to open."""
    armoury, text = RULESETS[saved.ruleset].armoury(), data_files.decode(saved.file)
    form = armoury.pack_form(text) or PackForm.PROFILES
    # Without the mark that utf-8-sig puts first, Excel reads the file in a local code page.
    file = armoury.defused(text).encode("utf-8-sig") if form is PackForm.CSV else saved.file
    return f"{saved.name}.{form}", file


async def _read(rulesets: Sequence[str], file_name: str, raw: bytes) -> Pack:
    armouries = [RULESETS[key].armoury() for key in rulesets]
    return await asyncio.to_thread(which_game.read_pack, armouries, raw, file_name)


def _file_name(faction: str) -> str:
    try:
        return f"{pack_name(faction)}.{PackForm.PROFILES}"
    except ValueError as error:
        raise Refusal(f"That cannot name a faction: {error}.") from None


def require_moderator(actor: Actor) -> None:
    if not actor.moderator:
        raise Refusal("Only a moderator, who can Manage Messages, can change this server's packs.")
