"""Plays battles through a real bot process, kills it at random, and audits what is left."""

import asyncio
import random

from bot.messages.presses import Accept, ChooseReadyArmy
from db import games
from db.games import Status
from rules.play.self_play import random_player
from tests.support.audit import Auditor, ask, sessions_in
from tests.support.club import ARMIES
from tests.support.host import MAP, serving
from tests.support.stand_in import BOT, PATIENCE, StandIn

ANN, BOB = 1, 2
OPPONENTS = {700: {"opponent": BOB}, 701: {"level": "easy"}}
"""For each channel."""
MOST_REQUESTS = 30
"""A kill comes after up to this many requests, from logging in onward, and then a short wait."""
LONGEST_WAIT = 0.1
LATENCY = 0.04
"""So that some kills fall after Discord has acted, and before the bot knows it."""


async def soak(folder, kills, seed, progress=lambda tally: None):
    """Raises AssertionError at the first thing lost or repeated. Returns what was done."""
    luck, path = random.Random(seed), folder / "warherald.db"
    async with StandIn(LATENCY) as discord:
        players, auditor = Players(discord, path, random.Random(seed)), Auditor(discord, path)
        for _ in range(kills):
            async with serving(discord, folder) as bot:
                await players.play(requests=luck.randint(1, MOST_REQUESTS))
                await asyncio.sleep(luck.uniform(0, LONGEST_WAIT))
                assert bot.exitcode is None, "The bot stopped by itself."
            auditor.after_kill(players.orders)
            progress(auditor.tally)
        async with serving(discord, folder):
            await players.wait_for_recovery()
        await auditor.at_the_end()
    return auditor.tally


class Players:
    """They look in the database to see the battle, and act only through the stand-in."""

    def __init__(self, discord, path, luck):
        self._discord, self._path, self._luck = discord, path, luck
        self.orders = []
        """Each interaction that gave an order, and the order."""
        self._latest = {}

    async def wait_for_recovery(self, stop=lambda: False):
        """With nobody prodding it, a bot that has just started must post all that was saved."""
        discord, greeted = self._discord, len(self._discord.greetings)
        await discord.until(lambda: stop() or len(discord.greetings) > greeted)
        await discord.until(
            lambda: stop() or not ask(self._path, "SELECT 1 FROM log WHERE NOT posted")
        )

    async def play(self, requests):
        """Until a bot that has just started has made so many requests. It is left in mid-stride."""
        last = len(self._discord.requests) + requests

        def stop():
            return len(self._discord.requests) >= last

        await self.wait_for_recovery(stop)
        if not stop():
            async with sessions_in(self._path) as sessions, asyncio.timeout(PATIENCE):
                await asyncio.gather(*(self._play_in(each, sessions, stop) for each in OPPONENTS))

    async def _play_in(self, channel, sessions, stop):
        if (asked := self._latest.get(channel)) and not asked.replies:
            await self._discord.deliver(asked)  # Saved or not, it must count at most once.
        while not stop():
            await asyncio.sleep(0.03)
            if (asked := self._latest.get(channel)) and not asked.replies:
                continue
            assert not asked or "went wrong" not in asked.replies[0]
            async with sessions.database.transaction() as tx:
                game = await games.latest_in(tx, channel)
            self._latest[channel] = await self._act(channel, game and await sessions.load(game.id))

    async def _act(self, channel, session):
        discord = self._discord
        if not session or session.game.status is Status.FINISHED:
            terms = {"army": ARMIES[0], "map": MAP} | OPPONENTS[channel]
            return await discord.slash(ANN, channel, "battle start", **terms)
        if session.game.status is Status.CHALLENGE:
            person = next(seat for seat in reversed(session.seats.values()) if not seat.computer)
            army = ChooseReadyArmy(session.game.id, ARMIES[1])
            press = army if person.accepted else Accept(session.game.id)
            return await discord.press(person.user_id, channel, press)
        for side in session.decision.sides:
            if (player := session.seats[side].user_id) != BOT:
                order = str(random_player(session.ruleset, session.state, side, self._luck))
                asked = await discord.slash(player, channel, "order", text=order)
                self.orders.append((asked, order))
                return asked
        return None
