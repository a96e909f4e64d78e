"""Does what falls due with nobody at the table: expiries, reminders, deadlines and late posts.

Each game stores when it next needs looking at, so nothing here is lost in a restart.
"""

import logging

from bot import challenges, clock, reminders
from bot.alarm import Alarm
from bot.herald import SEND_FAILURES, Herald
from bot.messages import absence, posts
from bot.play import Play
from bot.sessions import FOLLOW_UP, Session, Sessions
from db import games, log, players, stash
from db.database import Outage
from db.games import Seat, Status

RETRY = 15 * clock.MINUTE
SLOW_RETRY = 6 * clock.HOUR
"""For a post that has failed for a day. Discord bans a bot that is refused too often."""
GRACE = clock.HOUR
"""No deadline falls this soon after a start or an outage, during which nobody could move."""
STASH_LIFE = 90 * clock.DAY

logger = logging.getLogger(__name__)


class Scheduler:
    def __init__(self, alarm: Alarm, sessions: Sessions, play: Play, herald: Herald) -> None:
        self._alarm, self._sessions, self._play, self._herald = alarm, sessions, play, herald
        self._database = sessions.database
        self._started_at = self._grace_until = 0.0

    def start(self) -> None:
        self._started_at = clock.now()
        self._grace_until = self._started_at + GRACE
        self._alarm.start(self._round)

    async def reconsider(self, user_id: int) -> None:
        """Look again at a player's games, after their preferences have changed."""
        now = clock.now()
        async with self._database.transaction() as tx:
            for game in await games.live_for(tx, user_id):
                await games.set_due(tx, game.id, now)
        self._alarm.set(now)

    async def _round(self) -> float | None:
        """Attend to every game that is due. Returns when the next one is."""
        try:
            async with self._database.transaction() as tx:
                await stash.forget(tx, clock.now() - STASH_LIFE)
                # A change made just before a stop is not due yet, but may be unposted.
                due = await games.due(tx, max(clock.now(), self._started_at + FOLLOW_UP))
            for game_id in due:
                await self._try(game_id)
            async with self._database.transaction() as tx:
                return await games.next_due(tx)
        except Outage as outage:
            self._note(outage)
            return clock.now() + FOLLOW_UP

    async def _try(self, game_id: int) -> None:
        """One game's trouble must not hold up the others."""
        try:
            await self._attend(game_id)
            return
        except Outage as outage:
            self._note(outage)
        except Exception:
            logger.exception("Game %s could not be attended to", game_id)
        async with self._database.transaction() as tx:
            await games.set_due(tx, game_id, clock.now() + RETRY)

    def _note(self, outage: Outage) -> None:
        logger.error("Nothing can be saved: %s", outage)
        self._grace_until = clock.now() + GRACE

    async def _attend(self, game_id: int) -> None:
        async with self._sessions.open(game_id) as session:
            if session.game.status is Status.CHALLENGE:
                await self._expire(session)
                return
            if await self._untold_since(game_id) is None:
                for side, seat in session.seats.items():
                    if (deadline := self._deadline(session, seat)) and deadline <= clock.now():
                        await self._play.give_late_order(session, side, deadline)
        trouble = await self._play.carry_on(game_id)
        try:
            await self._look_ahead(game_id, trouble)
        except SEND_FAILURES as error:
            await self._herald.failed(game_id, error)

    async def _look_ahead(self, game_id: int, trouble: str | None) -> None:
        """Send any reminder that is due, and note when to come back."""
        async with self._sessions.open(game_id) as session:
            now = clock.now()
            if (since := await self._untold_since(game_id)) is not None:
                retry = RETRY if now - since < clock.DAY else SLOW_RETRY
                times: list[float | None] = [now + (retry if trouble else FOLLOW_UP)]
            else:
                times = [self._deadline(session, seat) for seat in session.seats.values()]
                # One reminder for each person, even if they are waited for in both seats.
                waited_for = {s.user_id: s for s in session.seats.values() if s.waiting_since}
                if not any(time and time <= now for time in times):
                    times += [await self._remind(session, seat) for seat in waited_for.values()]
                if not waited_for and session.saved_state is not None and session.decision:
                    times.append(now + FOLLOW_UP)  # A plan or the computer has just come to move.
            session.game.due_at = min((time for time in times if time), default=None)
            await self._sessions.save(session)

    async def _untold_since(self, game_id: int) -> float | None:
        async with self._database.transaction() as tx:
            entry = await log.first_unposted(tx, game_id)
        return entry.at if entry else None

    async def _expire(self, session: Session) -> None:
        game = session.game
        game.due_at = game.expires_at
        if expired := (game.expires_at or 0) <= clock.now():
            challenges.call_off(game)
        await self._sessions.save(session)
        if expired:
            await self._herald.update_challenge(session, "It expired.")

    def _deadline(self, session: Session, seat: Seat) -> float | None:
        deadline = reminders.deadline(seat, session.game.terms)
        if not deadline or session.saved_state is None:
            return None
        return max(deadline, self._grace_until)

    async def _remind(self, session: Session, seat: Seat) -> float | None:
        """Send a reminder if one is due. Returns when the next is."""
        async with self._database.transaction() as tx:
            preferences = await players.preferences(tx, seat.user_id or 0)
        now = clock.now()
        if reminders.next_reminder(seat, session.game.terms, preferences, now) == now:
            left = await self._herald.has_left(session.game, seat.user_id)
            seat.reminders = preferences.most_reminders if left else seat.reminders + 1
            seat.reminded_at = now
            await self._sessions.save(session)  # First, so that a crash cannot repeat it.
            last = seat.reminders >= preferences.most_reminders
            message = (
                absence.has_left(session, seat.side)
                if left
                else posts.reminder(session, seat, self._deadline(session, seat), last)
            )
            # If this fails the game is still due, and the next round goes on from here.
            await self._herald.send(session.game, message)
        return reminders.next_reminder(seat, session.game.terms, preferences, now)
