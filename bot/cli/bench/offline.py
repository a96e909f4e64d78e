"""A bot that is not logged in. Its posts are built in full, and then go nowhere."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from itertools import count
from pathlib import Path

from bot import clock
from bot.cli.bench.battles import OPENING_CAUSE, Battle, Move
from bot.client import Warherald, create_bot
from bot.delivery.channels import Channels, Place, Post
from bot.games.session import Actor, Session
from bot.games.sessions import Change
from bot.messages.message import Message
from bot.messages.presses import StepThrough
from bot.settings import Settings
from db import copies, games, log
from db.database import Database
from db.games import Game, Seat
from db.log import Source
from rules.core.chance.events import EVENTS
from rules.core.game.answers import Level
from rules.core.sides import Side

GUILD_ID = 1
PLAYER_IDS = {Side.RED: 101, Side.BLUE: 102}


def actor(side: Side, cause: str = "0") -> Actor:
    return Actor(PLAYER_IDS[side], f"{side.label}'s player", cause)


class OfflineChannels(Channels):
    """Channels in which nobody else speaks. Each remembers only its latest post."""

    def __init__(self, bot: Warherald, database: Database) -> None:
        super().__init__(bot, database)
        self.boards_posted = 0
        self.last_board = b""
        self._latest: dict[int, Post] = {}

    async def post(self, game: Game, message: Message, nonce: str) -> None:
        await self.edit(game, 0, message)

    async def edit(self, place: Place, message_id: int, message: Message) -> None:
        message.to_edit()
        if isinstance(tells := message.rows[-1][0].press, StepThrough):
            self._latest[tells.game_id] = Post(message_id, tells, [])
        for upload in message.uploads:
            self.boards_posted += 1
            self.last_board = upload.data

    async def latest_post(self, game: Game, within: int) -> Post | None:
        return self._latest.get(game.id)


class OfflineBot:
    def __init__(self, bot: Warherald) -> None:
        self.bot = bot
        self.channels = bot.publisher.channels = OfflineChannels(bot, bot.database)
        self._channel_ids = count(1)

    async def begin(self, battle: Battle) -> int:
        """Start a battle as a challenge does, and return its id."""
        game_id = await self._challenge(battle)
        await self.bot.challenges.note_post(game_id, actor(Side.RED, OPENING_CAUSE), message_id=1)
        await self._skip_posts(game_id)
        return game_id

    async def start_at(
        self, battle: Battle, at: int, log_length: int = 1, computer: Side | None = None
    ) -> int:
        """Make a live game that is ready for one of a battle's moves, and return its id."""
        game_id, move = await self._challenge(battle, computer), battle.moves[at]
        async with self.bot.sessions.open(game_id) as session:
            state = session.ruleset.load(move.state)
            for back in range(log_length, 0, -1):
                events = EVENTS.validate_json(battle.moves[(at - back) % (at or 1)].events_json)
                change = Change(Source.REFEREE, "", events, state, dice_counter=move.dice_counter)
                await self.bot.sessions.commit(session, change)
        await self._skip_posts(game_id)
        return game_id

    async def copy(self, game_id: int, times: int) -> None:
        async with self.bot.database.transaction() as tx:
            await copies.copy_game(tx, game_id, times)

    async def activate(self, game_id: int, move: Move) -> None:
        """Do all that `/order` does, except send its private receipt."""
        saved = await self.order(game_id, move)
        await self.bot.play.post_and_play_on(game_id, saved)

    async def save_only(self, game_id: int, move: Move) -> None:
        """Save a move without drawing it."""
        await self.order(game_id, move, draw_early=False)
        await self._skip_posts(game_id)

    async def order(self, game_id: int, move: Move, draw_early: bool = True) -> Session:
        player = actor(move.side, move.cause)
        save = partial(self.bot.play.save_order, draw_early=draw_early)
        session, _ = await save(game_id, player, move.order, move.side)
        return session

    async def _challenge(self, battle: Battle, computer: Side | None = None) -> int:
        seats = {
            side: Seat(side, PLAYER_IDS[side], actor(side).name, True, army=army)
            for side, army in battle.armies.items()
        }
        if computer:
            seats[computer].computer = Level.NORMAL
        channel_id = next(self._channel_ids)
        session = await self.bot.challenges.create(GUILD_ID, channel_id, battle.terms, seats)
        session.game.seed = battle.seed
        await self.bot.sessions.save(session)
        return session.game.id

    async def _skip_posts(self, game_id: int) -> None:
        """Leave the game as it would be with all posted, and waiting for a player."""
        async with self.bot.database.transaction() as tx:
            await log.drop_unposted(tx, game_id)
            await games.set_due(tx, game_id, clock.now() + clock.DAY)


@asynccontextmanager
async def offline_bot(database: Path) -> AsyncIterator[OfflineBot]:
    bot = create_bot(Settings.model_construct(db=database))
    await bot.database.open()
    try:
        yield OfflineBot(bot)
    finally:
        await bot.database.close()
