"""Gives each pairing its thread, its game and its post. Any step can be repeated after a kill."""

import asyncio
from dataclasses import replace

from bot.events import army_choice
from bot.events.loaded import LoadedEvent
from bot.events.store import EventStore
from bot.events.threads import Threads
from bot.games import new_games
from bot.games.challenges import Challenges
from bot.games.moving import Moving
from bot.games.session import Actor
from bot.games.sessions import Sessions
from bot.games.terms import suits
from bot.messages.events import threads as thread_words
from db import events, games
from db.events import ClubEvent, Pairing, Stage
from db.games import Game, Pairer, Seat, Seats, Status, Terms
from rules.core.sides import Side
from rules.registry import RULESETS


class Battles:
    def __init__(
        self, store: EventStore, sessions: Sessions, challenges: Challenges, moving: Moving
    ) -> None:
        self._store, self._sessions = store, sessions
        self._challenges, self._moving = challenges, moving

    async def create(self, loaded: LoadedEvent, pairing: Pairing, threads: Threads) -> Game | None:
        """Make a pairing's game, which is saved together with the pairing that points to it.

        Discord can keep a new thread waiting for minutes, so the event is opened only afterwards.
        By then it may have no use for the game.
        """
        thread_id = await _open_thread(loaded, pairing, threads, pairing.paired_at)
        async with self._store.open(pairing.event_id) as loaded:
            event, pairing = loaded.event, loaded.pairing(pairing.id)
            if event.stage is not Stage.RUNNING or pairing not in loaded.undecided:
                return None
            terms = _terms(event, pairing.round)
            seats = await asyncio.to_thread(_seats, loaded, pairing, terms)
            session = new_games.pairing(event.guild_id, thread_id, terms, seats, Pairer.EVENT)
            session.game.due_at = None
            async with self._store.database.transaction() as tx:
                await games.create(tx, session.game, session.seats)
                await events.save(tx, event, replace(pairing, game_id=session.game.id))
        return session.game

    async def move(
        self, loaded: LoadedEvent, pairing: Pairing, game: Game, threads: Threads
    ) -> Game:
        """Carry a game on in a new thread, since its own is deleted or locked."""
        thread_id = await _open_thread(loaded, pairing, threads, game.channel_lost_at or 0)
        if game.status is Status.PLAYING:
            organiser = Actor(0, "", cause=str(thread_id), moderator=True)
            async with self._moving.move(game.id, organiser, thread_id):
                return game
        async with self._sessions.open(game.id) as session:
            game = session.game
            game.channel_id, game.channel_lost_at, game.challenge_id = thread_id, None, None
            await self._sessions.save(session)
        return game

    async def post(self, game: Game) -> None:
        """Post a pairing. The time to choose an army runs from now, however late that is."""
        async with self._sessions.open(game.id) as session:
            if session.game.status is not Status.CHALLENGE:
                return
            army_choice.start_clock(session.game, session.seats)
            await self._sessions.save(session)
        await self._challenges.post_pairing(game.id)


async def _open_thread(
    loaded: LoadedEvent, pairing: Pairing, threads: Threads, since: float
) -> int:
    return await threads.open(thread_words.names_of_battle(loaded, pairing), since)


def _terms(event: ClubEvent, round: int) -> Terms:
    """Every battle of a round is on the same map, and the rounds take the maps in turn."""
    maps = RULESETS[event.terms.ruleset].armoury().maps(event.terms.points)
    return replace(event.terms, map=maps[(event.id + round) % len(maps)].name)


def _seats(loaded: LoadedEvent, pairing: Pairing, terms: Terms) -> Seats:
    """A fixed army that has since become illegal, as after an upgrade, is chosen again."""
    seats = {}
    for side, player in zip((Side.RED, Side.BLUE), pairing.players, strict=True):
        entrant = loaded.entrants[player]
        army = entrant.army if entrant.army and suits(terms, entrant.army) else None
        seats[side] = Seat(side, entrant.user_id, entrant.name, accepted=True, army=army)
    return seats
