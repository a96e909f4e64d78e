"""A server's faction packs, which its moderators keep."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import PurePath

from bot.games.session import Actor
from db import armies
from db.armies import SavedPack
from db.database import Database
from rules.core.armies.armoury import Armoury
from rules.core.armies.importers import any_file
from rules.core.armies.importers.imported import File, FileKind, Imported, Reading
from rules.core.armies.lists import Pack, PackForm
from rules.core.glossary.search import Index
from rules.core.refusals import Refusal
from rules.core.text import data_files, spelling
from rules.core.text.allowed_names import pack_name
from rules.core.text.faults import Faults
from rules.registry import RULESETS, index

MOST_PACKS = 40


@dataclass(frozen=True)
class Added:
    pack: Pack
    notes: tuple[str, ...]
    replaced: SavedPack | None
    """The server had this pack under the same name."""


@dataclass(frozen=True)
class BroughtList:
    """A list that was imported, with the armoury that has its faction."""

    armoury: Armoury
    reading: Reading
    notes: tuple[str, ...]
    is_new: bool = False
    """Its faction came in the same file, and the server has only now been given it."""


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
    ) -> Added:
        """Read a pack and keep it. `or_else` has the other rulesets that it may be for."""
        file = File(raw, file_name)
        found = await _read([ruleset, *or_else], file)
        assert found.pack
        return Added(
            found.pack, found.notes, await self.keep(guild_id, found.pack, found.kept or file)
        )

    async def keep(self, guild_id: int, pack: Pack, file: File) -> SavedPack | None:
        """Save a pack with the file that it came from, and give the one that it replaced."""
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
            saved = SavedPack(guild_id, pack.name, pack.ruleset, pack.data, file.name, file.raw)
            await armies.save_pack(tx, saved)
        return replaced

    async def for_list(
        self, guild_id: int, actor: Actor, found: Imported, file: File
    ) -> BroughtList:
        """Give a list its faction. A roster's own profiles never replace those of the server."""
        armoury = await self.armoury(guild_id, found.ruleset)
        pack, reading = found.pack, found.reading
        assert reading
        if not pack or armoury.packs.get(pack.name) == pack:
            return BroughtList(armoury, reading, found.notes)
        if faction := spelling.match(pack.name, armoury.factions()):
            army = reading.army.model_copy(update={"faction": faction})
            reading = replace(reading, army=army, faults=Faults(armoury.faults(army)))
            note = f"The army has the stats and prices of this server's {faction}, not the file's."
            return BroughtList(armoury, reading, (note,))
        armoury = await self.adopt(guild_id, actor, pack, found.kept or file)
        return BroughtList(armoury, reading, found.notes, True)

    async def adopt(self, guild_id: int, actor: Actor, pack: Pack, file: File) -> Armoury:
        """Keep a faction that the server lacks, and that came by `/army import`."""
        if not actor.moderator:
            raise Refusal(
                f"This server has no faction called {pack.name}. Ask a moderator to "
                "`/faction import` this same file, and then import it here again."
            )
        await self.keep(guild_id, pack, file)
        return await self.armoury(guild_id, pack.ruleset)

    async def add_profiles(
        self, guild_id: int, rulesets: Sequence[str], faction: str, text: str
    ) -> Added:
        """Pasted profiles join those that a faction has, so that it can grow a unit at a time."""
        armouries = [RULESETS[key].armoury() for key in rulesets]
        if not (takers := [a for a in armouries if a.pack_form(text) is PackForm.PROFILES]):
            raise Refusal(
                "That is not a unit's profile in a game that takes them pasted. "
                "Attach a pack as a `file`: `/faction export` gives a template."
            )
        armoury = takers[0]
        pack = (await _read([armoury.ruleset], File(text.encode(), _file_name(faction)))).pack
        assert pack
        async with self._database.transaction() as tx:
            known = [each.name for each in await armies.packs(tx, guild_id)]
            name = spelling.match(pack.name, known) or pack.name
            old = await armies.pack(tx, guild_id, name)
        if old and _form(old) is not PackForm.PROFILES:
            raise Refusal(f"{name} came from a file of another kind. Give this a new `name`.")
        kept = data_files.decode(old.file) if old else ""
        text = f"Faction: {name}\n\n{armoury.with_profiles(kept, text)}"
        return await self.add(guild_id, armoury.ruleset, _file_name(name), text.encode())

    async def delete(self, saved: SavedPack) -> None:
        async with self._database.transaction() as tx:
            await armies.delete_pack(tx, saved.guild_id, saved.name)


def exported(saved: SavedPack) -> tuple[str, bytes]:
    """A pack's file, and a name that says what is in it. A spreadsheet is safe to open."""
    form = _form(saved)
    if form is PackForm.CSV:
        text = RULESETS[saved.ruleset].armoury().defused(data_files.decode(saved.file))
        # Without the mark that utf-8-sig puts first, Excel reads the file in a local code page.
        return f"{saved.name}.{form}", text.encode("utf-8-sig")
    suffix = f".{form}" if form else PurePath(saved.file_name).suffix
    return saved.name + suffix, saved.file


def _form(saved: SavedPack) -> PackForm | None:
    """Say which of our own forms a pack came in. Another program's file has none."""
    file = File(saved.file)
    armoury = RULESETS[saved.ruleset].armoury()
    return armoury.pack_form(file.text) if file.kind is FileKind.TEXT else None


async def _read(rulesets: Sequence[str], file: File) -> Imported:
    armouries = [RULESETS[key].armoury() for key in rulesets]
    return await asyncio.to_thread(any_file.read_pack, armouries, file)


def _file_name(faction: str) -> str:
    try:
        return f"{pack_name(faction)}.{PackForm.PROFILES}"
    except ValueError as error:
        raise Refusal(f"That cannot name a faction: {error}.") from None


def require_moderator(actor: Actor) -> None:
    if not actor.moderator:
        raise Refusal("Only a moderator, who can Manage Messages, can change this server's packs.")
