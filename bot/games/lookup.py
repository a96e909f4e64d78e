"""Finds games, logs and ratings for commands that only read them."""

from dataclasses import dataclass

from db import games, log, past_battles, records
from db.database import Database
from db.games import Game
from db.log import LogEntry
from db.past_battles import PastBattle
from db.records import GameRecord, Record
from rules.core.game.answers import Level
from rules.core.refusals import Refusal
from rules.core.sides import Side

_LEADERS = 10
_BATTLES_SEARCHED = 1000


@dataclass(frozen=True)
class FullRecord:
    overall: Record
    by_game: list[GameRecord]
    against_computer: dict[Level, Record]


class Lookup:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def latest(self, channel_id: int) -> Game | None:
        """Find a channel's live game, or else its last battle."""
        async with self._database.transaction() as tx:
            return await games.latest_in(tx, channel_id)

    async def game(self, guild_id: int, channel_id: int, game_id: int | None = None) -> Game:
        """Find a game that must be in this channel. With no id, it is the channel's latest."""
        if not game_id:
            game = await self.latest(channel_id)
            missing = "There is no battle in this channel. `/battle start` begins one."
        else:
            async with self._database.transaction() as tx:
                game = await games.get(tx, game_id)
            missing = "That battle no longer exists."
        if not game:
            raise Refusal(missing)
        if game.guild_id != guild_id:
            raise Refusal("That battle is not on this server.")
        if game.channel_id != channel_id:  # A restored backup gives out ids again.
            raise Refusal("That battle is not in this channel any more.")
        return game

    async def past_battle(self, channel_id: int, back: int) -> int:
        """Give the id of the last battle that began in a channel, or of one so many before it."""
        async with self._database.transaction() as tx:
            game = await games.battle_in(tx, channel_id, back)
        if not game:
            too_few = "This channel has not had that many battles."
            raise Refusal(too_few if back else "No battle has begun here.")
        return game.id

    async def finished_on(self, guild_id: int, user_id: int) -> list[PastBattle]:
        """List a server's recent battles, with the last to end first."""
        async with self._database.reading() as tx:
            return await past_battles.latest(tx, guild_id, user_id, _BATTLES_SEARCHED)

    async def finished(self, guild_id: int, user_id: int, game_id: int) -> PastBattle | None:
        async with self._database.reading() as tx:
            return await past_battles.get(tx, guild_id, user_id, game_id)

    async def live_for(self, user_id: int) -> list[Game]:
        """List a player's challenges and battles on every server."""
        async with self._database.transaction() as tx:
            return await games.live_for(tx, user_id)

    async def live_on(self, guild_id: int) -> list[Game]:
        async with self._database.transaction() as tx:
            return await games.live_on(tx, guild_id)

    async def entries(self, game: Game, after: int = 0) -> list[LogEntry]:
        """List the log as far as the game had got when it was loaded."""
        async with self._database.transaction() as tx:
            entries = await log.entries(tx, game.id, after)
        return [entry for entry in entries if entry.revision <= game.revision]

    async def news(self, game: Game, viewer: Side | None) -> list[LogEntry]:
        """List what has happened since a player last acted. A spectator gets the latest entry."""
        async with self._database.transaction() as tx:
            if not viewer:
                return await log.entries(tx, game.id, after=game.revision - 1)
            last = await log.last_order_by_hand(tx, game.id, viewer)
            return await log.entries(tx, game.id, after=last.revision if last else 0)

    async def record(self, guild_id: int, user_id: int) -> FullRecord:
        async with self._database.transaction() as tx:
            return FullRecord(
                await records.overall(tx, guild_id, user_id),
                await records.in_each_game(tx, guild_id, user_id),
                await records.against_computer(tx, guild_id, user_id),
            )

    async def leaders(self, guild_id: int) -> list[Record]:
        """List a server's best players, over all games together."""
        async with self._database.transaction() as tx:
            return await records.leaders(tx, guild_id, _LEADERS)

    async def leaderboard(self, guild_id: int, ruleset: str) -> list[tuple[str, Record]]:
        """List the name and record of everybody who is rated in a game, with the best first."""
        async with self._database.transaction() as tx:
            ranked = await records.ranked(tx, guild_id, ruleset)
            names = await records.names(tx, guild_id) if ranked else {}
        return [(names.get(each.user_id, "A player"), each) for each in ranked]
