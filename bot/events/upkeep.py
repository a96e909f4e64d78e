"""One visit to an event, which does whatever its saved state shows to be undone.

Nothing is remembered between visits, so the first after a kill carries on where the last stopped.
"""

import logging
import math
from dataclasses import dataclass

import discord

from bot import clock
from bot.delivery.channels import CHANNEL_GONE, SEND_FAILURES
from bot.delivery.publisher import Publisher
from bot.delivery.scheduler import RETRY, SLOW_RETRY
from bot.events.announcer import Announcer
from bot.events.army_choice import ArmyChoice
from bot.events.battles import Battles
from bot.events.loaded import LoadedEvent
from bot.events.results import Results
from bot.events.rounds import Rounds
from bot.events.store import EventStore
from bot.events.threads import Threads
from bot.games.play import Unfinished
from bot.games.session import FOLLOW_UP
from bot.messages.events import threads as thread_words
from db import events
from db.events import ClubEvent, Notice, Stage, Topic
from db.games import Game, Status
from rules.core.refusals import Refusal

_QUICK_RETRIES = 5 * clock.MINUTE

logger = logging.getLogger(__name__)


@dataclass
class _Visit:
    loaded: LoadedEvent
    threads: Threads
    next_due: float = math.inf
    failed: bool = False
    trouble: str = ""

    def fail(self, error: BaseException, advice: str) -> None:
        """Note a failure. Only a refusal is worth a moderator's time, since the rest pass."""
        logger.warning("Event %s is held up: %s", self.loaded.event.id, error)
        self.failed = True
        if isinstance(error, discord.HTTPException) and error.status in (400, 403):
            self.trouble = self.trouble or advice


@dataclass(frozen=True)
class Upkeep:
    client: discord.Client
    store: EventStore
    publisher: Publisher
    results: Results
    rounds: Rounds
    battles: Battles
    army_choice: ArmyChoice
    announcer: Announcer

    async def visit(self, event_id: int) -> float:
        """Bring an event up to date, and say when it next needs a visit."""
        async with self.store.open(event_id) as loaded:
            event = loaded.event
            if not self.client.get_guild(event.guild_id):
                return clock.now() + RETRY  # The server is down, or has removed the bot.
            visit = _Visit(loaded, Threads(self.client, self.store.database, event))
            await self.results.bring_up_to_date(loaded)
            if event.stage is Stage.RUNNING:
                await self.rounds.advance(loaded)
        # This part can be slow, so commands may change the event meanwhile.
        has_channel = event.stage is not Stage.RUNNING or await self._attend_to_battles(visit)
        async with self.store.open(event_id) as loaded:
            visit.loaded, event = loaded, loaded.event
            if not has_channel:
                await self._cancel(visit)
            elif not event.is_open:
                await self.results.bring_up_to_date(loaded)
            if visit.trouble and not event.trouble:
                event.trouble = visit.trouble
                await self.store.save(loaded, Notice(event_id, Topic.TROUBLE))
            await self._announce(visit)
            event.trouble = visit.trouble or (event.trouble if visit.failed else "")
            event.failing_since = (event.failing_since or clock.now()) if visit.failed else None
            event.at_rest = not (event.is_open or visit.failed) and visit.next_due == math.inf
            await self.store.save(loaded)
        return min(visit.next_due, _retry(event.failing_since))

    async def _attend_to_battles(self, visit: _Visit) -> bool:
        """Return False if the event's channel is gone.

        Requests go one at a time, and discord.py waits out any rate limit that they meet.
        """
        loaded, can_open = visit.loaded, True
        live = await self.store.live_games(loaded)
        for pairing in loaded.undecided:
            game = live.get(pairing.game_id or 0)
            try:
                if can_open and not pairing.game_id:
                    game = await self.battles.create(loaded, pairing, visit.threads)
                    can_open = game is not None  # If the event has changed, it is visited again.
                elif can_open and game and game.channel_lost_at:
                    game = await self.battles.move(loaded, pairing, game, visit.threads)
            except (Refusal, Unfinished):
                continue  # A player has just moved it, or it has moved and its post will follow.
            except SEND_FAILURES as error:
                if _is_gone(error):
                    return False
                visit.fail(error, thread_words.cannot_open(loaded.event))
                can_open = False  # Discord bans a bot that is often refused.
            if game and game.status is Status.CHALLENGE and not game.channel_lost_at:
                await self._attend_to_armies(visit, game)
        return True

    async def _attend_to_armies(self, visit: _Visit, game: Game) -> None:
        try:
            if not game.challenge_id:
                await self.battles.post(game)
            visit.next_due = min(visit.next_due, await self.army_choice.attend(game.id))
        except Unfinished:
            pass  # The battle has begun, and the scheduler makes its first post.
        except (Refusal, *SEND_FAILURES) as error:
            cause = error.__cause__ if isinstance(error, Refusal) and error.__cause__ else error
            if await self.publisher.failed(game.id, cause):
                visit.fail(cause, thread_words.cannot_post(game.channel_id))

    async def _announce(self, visit: _Visit) -> None:
        event = visit.loaded.event
        try:
            await self.announcer.announce(visit.loaded)
        except SEND_FAILURES as error:
            if not _is_gone(error):
                visit.fail(error, thread_words.cannot_post(event.channel_id))
            elif event.channel_id != event.parent_id and _has_more_to_say(event):
                await self._replace_own_thread(visit)
            else:
                await self._cancel(visit)

    async def _replace_own_thread(self, visit: _Visit) -> None:
        event = visit.loaded.event
        try:
            names = thread_words.names_of_event(event)
            event.channel_id = await visit.threads.open(names, event.created_at)
        except SEND_FAILURES as error:
            if _is_gone(error):
                await self._cancel(visit)
            else:
                visit.fail(error, thread_words.cannot_open(event))
            return
        event.post_id, visit.next_due = None, clock.now()
        await self.store.save(visit.loaded, Notice(event.id, Topic.SIGN_UP))

    async def _cancel(self, visit: _Visit) -> None:
        """Close an event whose channel has been deleted, and which so has nowhere to post."""
        event = visit.loaded.event
        event.stage, event.post_id = Stage.CANCELLED if event.is_open else event.stage, None
        async with self.store.database.transaction() as tx:
            await events.save(tx, event)
            for notice in await events.notices(tx, event.id):
                await events.delete_notice(tx, notice)
        await self.results.bring_up_to_date(visit.loaded)


def _has_more_to_say(event: ClubEvent) -> bool:
    return not event.at_rest and event.stage is not Stage.CANCELLED


def _is_gone(error: BaseException) -> bool:
    return getattr(error, "code", None) == CHANNEL_GONE


def _retry(failing_since: float | None) -> float:
    if failing_since is None:
        return math.inf
    now = clock.now()
    if now - failing_since < _QUICK_RETRIES:
        return now + FOLLOW_UP
    return now + (RETRY if now - failing_since < clock.DAY else SLOW_RETRY)
