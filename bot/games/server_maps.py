"""A server's own maps, which its moderators import."""

import asyncio

from bot.games.session import Actor
from db import maps
from db.database import Database
from db.maps import OwnMap
from rules.core.refusals import Refusal
from rules.core.text import names
from rules.play import map_files
from rules.registry import RULESETS, find_ruleset

MOST_MAPS = 20
"""With a game's built-in maps, this many fill one menu."""


class ServerMaps:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def all(self, guild_id: int) -> list[OwnMap]:
        async with self._database.transaction() as tx:
            return await maps.of_server(tx, guild_id)

    async def find(self, guild_id: int, name: str) -> OwnMap:
        """Find one of a server's maps, or a built-in map of any game."""
        known = {each.table.name: each for each in (*built_in(), *await self.all(guild_id))}
        return known[names.find(name, {key: key for key in known}, "map")]

    async def add(
        self, guild_id: int, raw: bytes, ruleset: str | None, usual_ruleset: str
    ) -> tuple[OwnMap, OwnMap | None]:
        """Read a map and keep it. Give it, and any map of the same name that it has replaced."""
        new = await asyncio.to_thread(_read, raw, ruleset, usual_ruleset)
        async with self._database.transaction() as tx:
            kept = await maps.of_server(tx, guild_id)
            if old := _named(new.table.name, kept):
                await maps.delete(tx, guild_id, old.table.name)
            elif len(kept) >= MOST_MAPS:
                raise Refusal(f"A server has at most {MOST_MAPS} maps. `/map delete` one first.")
            await maps.add(tx, guild_id, new)
        return new, old

    async def delete(self, guild_id: int, name: str) -> OwnMap:
        """Only a map's whole name deletes it."""
        async with self._database.transaction() as tx:
            if not (found := _named(name, await maps.of_server(tx, guild_id))):
                raise Refusal("This server has no map of just that name. `/map list` shows them.")
            await maps.delete(tx, guild_id, found.table.name)
        return found


def require_moderator(actor: Actor) -> None:
    if not actor.moderator:
        raise Refusal("Only a moderator (with Manage Messages) can change this server's maps.")


def built_in() -> list[OwnMap]:
    games = RULESETS.values()
    return [OwnMap(game.key, table) for game in games for table in game.armoury().catalogue().maps]


def _named(name: str, kept: list[OwnMap]) -> OwnMap | None:
    return next((each for each in kept if names.plain(each.table.name) == names.plain(name)), None)


def _read(raw: bytes, asked_for: str | None, usual: str) -> OwnMap:
    file = map_files.parse(raw)
    ruleset = find_ruleset(file.ruleset or asked_for or usual)
    if asked_for and (other := find_ruleset(asked_for)) is not ruleset:
        raise Refusal(f"The file says that it is for {ruleset.title}, and not {other.title}.")
    return OwnMap(ruleset.key, map_files.table_of(ruleset, file))
