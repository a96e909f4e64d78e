"""Posts to a game's channel. What is saved is posted once and in order, however late."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

import discord

from bot import clock
from bot.delivery import members, stretches, writing
from bot.delivery.channels import (
    CHANNEL_GONE,
    RECENT_MESSAGES,
    REJECTED,
    SEND_FAILURES,
    THREAD_SHUT,
    Channels,
    Post,
)
from bot.games import boards
from bot.games.locks import Locks
from bot.games.session import FOLLOW_UP, Session
from bot.games.sessions import Change, Sessions
from bot.messages import challenge
from bot.messages.message import Layout, Message, Upload
from bot.messages.presses import StepThrough
from bot.messages.stretch import Stretch
from db import log
from db.database import Outage
from db.games import Game, Pairer, Status
from db.log import LogEntry
from rules.core.refusals import Refusal

_NO_ACCESS = 50001
_SERVER_ERROR = 500
_WRITTEN_AT_ONCE = 2
"""In a rush the other posts wait, so that they hold no memory and no thread that an order needs."""
_SLOW = 1
"""After this many seconds, a post that is still being written makes no other wait."""
_NEARBY_MESSAGES = 6

logger = logging.getLogger(__name__)


class Publisher:
    def __init__(self, client: discord.Client, sessions: Sessions) -> None:
        self._client = client
        self._sessions = sessions
        self.channels = Channels(client, sessions.database)
        self.on_channel_lost: list[Callable[[Game], None]] = []
        self._locks = Locks()
        self._writing = asyncio.Semaphore(_WRITTEN_AT_ONCE)
        # A post whose mark could not be saved, which must not be made again at each retry.
        self._unmarked: dict[int, StepThrough] = {}

    async def publish(self, game_id: int, saved: Session | None = None) -> str | None:
        """Post each log entry that has not been posted. Say why, if one could not be.

        `saved` is a session that has just been committed, which spares loading the game again.
        """
        async with self._locks(game_id):
            try:
                if unmarked := self._unmarked.get(game_id):
                    await self._mark(unmarked)
                while unposted := await self._unposted(game_id):
                    await self._post_next(unposted, saved)
            except SEND_FAILURES as error:
                return await self.failed(game_id, error)
        return None

    async def draw_early(self, session: Session, change: Change) -> asyncio.Future[Upload] | None:
        """Begin an order's board before the order is saved, if its post is sure to come next.

        In a rush, orders are saved first. Any trouble here is met again when the post is made.
        """
        with suppress(Exception):
            if _is_posted_next(session, change) and not self._writing.locked():
                scene = await boards.after(self._sessions, session, change)
                return writing.begin_drawing(session, scene)
        return None

    def is_posting(self, game_id: int) -> bool:
        return self._locks(game_id).locked()

    async def failed(self, game_id: int, error: BaseException) -> str | None:
        """Deal with a send that failed. Says why, unless the channel is gone for good."""
        if getattr(error, "code", None) == CHANNEL_GONE:
            await self.lose_channel(game_id)
            return None
        if getattr(error, "code", None) in THREAD_SHUT:
            game = (await self._sessions.load(game_id)).game
            if await self.channels.is_locked(game):
                await self.lose_channel(game_id, deleted=False)
        logger.warning("Game %s could not be posted to: %s", game_id, error)
        return _explain(error)

    async def send_or_refuse(
        self, game: Game, message: Message, what: str, nonce: str | None = None
    ) -> discord.Message:
        """Send a post that a command cannot do without."""
        try:
            return await self.channels.send(game, message, nonce)
        except SEND_FAILURES as error:
            raise Refusal(f"I could not post the {what}: {_explain(error)}.") from error

    async def update_challenge(self, session: Session, closed_because: str = "") -> None:
        """Edit a challenge's post. If this fails, its buttons explain themselves."""
        game = session.game
        if not game.challenge_id:
            return
        try:
            post = challenge.post(session, closed_because)
            await self.channels.edit(game, game.challenge_id, post)
        except SEND_FAILURES as error:
            logger.warning("The challenge of game %s could not be edited: %s", game.id, error)

    async def has_left(self, game: Game, user_id: int | None) -> bool:
        return await members.has_left(self._client, game.guild_id, user_id)

    async def lose_channel(self, game_id: int, deleted: bool = True) -> None:
        """Note that a battle's channel is deleted or locked. It waits to be given another."""
        async with self._sessions.open(game_id) as session:
            game = session.game
            # An event opens another thread by itself, even before the armies are chosen.
            in_event = game.paired_by is Pairer.EVENT
            waits = game.status is Status.PLAYING or (in_event and game.status is Status.CHALLENGE)
            if waits and not game.channel_lost_at:
                game.channel_lost_at = game.due_at = clock.now()
                for seat in session.seats.values():
                    seat.notice_due = not in_event
                await self._sessions.save(session)
                logger.info("The channel of game %s is deleted or locked", game_id)
            if deleted:
                async with self._sessions.database.transaction() as tx:
                    await log.drop_unposted(tx, game_id)
        for listener in self.on_channel_lost:
            listener(game)

    async def _unposted(self, game_id: int) -> list[LogEntry]:
        async with self._sessions.database.reading() as tx:
            return await log.unposted(tx, game_id)

    async def _post_next(self, unposted: list[LogEntry], saved: Session | None) -> None:
        """Post at least the first of some entries, unless the channel shows that it is posted."""
        first = unposted[0]
        if _long_ago(first.at):
            await self._restart_clocks(first.game_id)
            saved = None
        within = _NEARBY_MESSAGES if saved and saved.committed else RECENT_MESSAGES
        latest = await self._session_after(unposted[-1], saved)
        post = await self.channels.latest_post(latest.game, within)
        if post and _goes_past(post.tells, first):
            await self._mark(post.tells)
            return

        new, current = await self._stretches(latest, stretches.ready(latest, unposted), post)
        stretch = await asyncio.to_thread(stretches.next_stretch, latest, new, current)
        if post and stretch.entries[0] is not first:
            if await self._edit(await self._session_for(stretch, latest, unposted), stretch, post):
                return
            stretch = await asyncio.to_thread(stretches.next_stretch, latest, new, None)
        await self._send(await self._session_for(stretch, latest, unposted), stretch)
        if post:
            await self.channels.retire(latest.game, post)

    async def _session_after(self, entry: LogEntry, saved: Session | None) -> Session:
        if saved and saved.committed and saved.committed.revision == entry.revision:
            return saved
        return await self._sessions.load(entry.game_id, entry.revision)

    async def _session_for(
        self, stretch: Stretch, latest: Session, unposted: list[LogEntry]
    ) -> Session:
        last = stretch.entries[-1]
        return latest if last is unposted[-1] else await self._session_after(last, None)

    async def _stretches(
        self, session: Session, entries: list[LogEntry], post: Post | None
    ) -> tuple[Stretch, Stretch | None]:
        """Give the stretch of some new entries, and that of the latest post if it can be edited."""
        game_id, current = session.game.id, None
        new = Stretch(entries, None, session.state.units if session.cached else {})
        with suppress(ValueError):  # A damaged entry must not hold up those after it.
            async with self._sessions.database.reading() as tx:
                new = replace(new, phase=await log.phase_of(tx, game_id, entries[0].revision))
                if post and not (post.buried or post.seals_dice):
                    first, last = post.tells.first, post.tells.revision
                    told = await log.entries(tx, game_id, first - 1, last)
                    current = Stretch(told, await log.phase_of(tx, game_id, first), new.units)
        return new, current

    async def _edit(self, session: Session, stretch: Stretch, post: Post) -> bool:
        """Tell a stretch in the post that has its start. Return False if it needs a new post."""
        try:
            parts = await self._write(writing.in_full, session, stretch)
            tells = _tells(stretch, 0, len(parts))
            await self.channels.edit(session.game, post.id, writing.marked(parts[0], tells))
        except Exception as error:
            # Discord may have made an edit that it did not refuse, so that one is tried again.
            refused = isinstance(error, discord.HTTPException) and error.status < _SERVER_ERROR
            if _may_pass(error) and not refused:
                raise
            logger.info("The post of game %s cannot be edited: %s", session.game.id, error)
            return False
        await self._mark(tells)
        with suppress(discord.HTTPException):  # What is left is tried again, in every form.
            await self._send_parts(session.game, stretch, parts, first=1)
        return True

    async def _send(self, session: Session, stretch: Stretch) -> None:
        """Post a stretch in the fullest form that can be made, and that Discord will take."""
        for form in writing.FORMS:
            try:
                parts = await self._write(form, session, stretch)
                # Another form, or a newer build, may have fewer parts. The last is always sent.
                first = min(stretch.entries[-1].parts_posted, len(parts) - 1)
                await self._send_parts(session.game, stretch, parts, first)
                return
            except Exception as error:
                if _may_pass(error):
                    raise
                logger.exception("Game %s has a post that cannot be made", session.game.id)
        await self._mark(_tells(stretch, 0, 1))  # It must not hold up every post after it.

    async def _write(self, form: writing.Form, session: Session, stretch: Stretch) -> list[Layout]:
        async with self._writing:
            task = asyncio.ensure_future(form(self._sessions, session, stretch))
            await asyncio.wait([task], timeout=_SLOW)
        return await task

    async def _send_parts(
        self, game: Game, stretch: Stretch, parts: list[Layout], first: int
    ) -> None:
        for number in range(first, len(parts)):
            tells, began = _tells(stretch, number, len(parts)), clock.now()
            # The nonce lets Discord drop a repeat, if we stop between sending and marking.
            about = stretch.entries[-1 if number else 0]
            nonce = f"{game.id}.{about.revision}.{number}"
            sent = await self.channels.post(game, writing.marked(parts[number], tells), nonce)
            if _long_ago(began):  # Discord has held it up.
                await self._restart_clocks(game.id)
            if sent and sent != tells and _goes_past(sent, about):
                await self._mark(sent)  # Discord kept an earlier try, which told fewer entries.
                return
            await self._mark(tells)
            stretch.entries[-1].parts_posted = number + 1

    async def _mark(self, tells: StepThrough) -> None:
        self._unmarked[tells.game_id] = tells
        async with self._sessions.database.transaction() as tx:
            await log.mark_posted(tx, tells.game_id, tells.revision, tells.part)
        del self._unmarked[tells.game_id]

    async def _restart_clocks(self, game_id: int) -> None:
        """Nobody's time runs before they have been told that it is their turn."""
        async with self._sessions.open(game_id) as session:
            for seat in session.seats.values():
                seat.waiting_since = seat.waiting_since and clock.now()
            await self._sessions.save(session)


def _is_posted_next(session: Session, change: Change) -> bool:
    """Say whether an order is public, and leaves the battle to people who have no plan."""
    turns = session.ruleset.turns
    if turns.phase(session.state).secret or change.events[0].secret:
        return False
    awaited = [session.seats[side] for side in turns.awaited(change.state)]
    return bool(awaited) and not any(seat.computer or seat.plan.orders for seat in awaited)


def _long_ago(when: float) -> bool:
    return clock.now() - when >= FOLLOW_UP


def _tells(stretch: Stretch, number: int, parts: int) -> StepThrough:
    first, last = stretch.entries[0], stretch.entries[-1]
    so_far = number + 1 if number + 1 < parts else 0
    return StepThrough(last.game_id, last.revision, first.revision, so_far)


def _goes_past(tells: StepThrough, entry: LogEntry) -> bool:
    """Say whether a post tells more than the log knows to be posted of its first unposted entry."""
    if tells.revision == entry.revision:
        return not tells.part or tells.part > entry.parts_posted
    return tells.revision > entry.revision


def _may_pass(error: Exception) -> bool:
    """Say whether the same post could succeed later."""
    if isinstance(error, discord.HTTPException):
        return error.status not in REJECTED or error.code in THREAD_SHUT
    return isinstance(error, (Outage, *SEND_FAILURES))


def _explain(error: BaseException) -> str:
    if getattr(error, "code", None) in THREAD_SHUT:
        return "this thread is locked, and a moderator has to unlock it"
    if getattr(error, "code", None) == _NO_ACCESS:
        return (
            "I have no access to this channel. I need View Channel, and Connect in a voice chat. "
            "In a private thread, mention me to add me to it"
        )
    if isinstance(error, discord.Forbidden):
        return "I need View Channel, Send Messages (or Send Messages in Threads) and Attach Files"
    return "Discord did not take the message"
