"""Does what falls due with nobody at the table: expiries, reminders, deadlines and late posts.

Each game stores when it next needs looking at, so nothing here is lost in a restart.
"""

import logging

from bot import challenges, clock, reminders
from bot.alarm import Alarm
from bot.herald import SEND_FAILURES, Herald
from bot.messages import posts
from bot.play import Play
from bot.sessions import FOLLOW_UP, Session, Sessions
from db import games, log, players, stash
from db.games import Seat, Status

RETRY = 15 * clock.MINUTE
GRACE = clock.HOUR
"""No deadline falls this soon after a start, since nobody can move while the bot is down."""
STASH_LIFE = 90 * clock.DAY

logger = logging.getLogger(__name__)


class Scheduler:
    def __init__(self, alarm: Alarm, sessions: Sessions, play: Play, herald: Herald) -> None:
        self._alarm, self._sessions, self._play, self._herald = alarm, sessions, play, herald
        self._database = sessions.database
        self._started_at = 0.0

    def start(self) -> None:
        self._started_at = clock.now()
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
        async with self._database.transaction() as tx:
            await stash.forget(tx, clock.now() - STASH_LIFE)
            # A change made just before a stop is not due yet, but may be unposted.
            due = await games.due(tx, max(clock.now(), self._started_at + FOLLOW_UP))
        for game_id in due:
            try:
                await self._attend(game_id)
            except Exception:
                logger.exception("Game %s could not be attended to", game_id)
                async with self._database.transaction() as tx:
                    await games.set_due(tx, game_id, clock.now() + RETRY)
        async with self._database.transaction() as tx:
            return await games.next_due(tx)

    async def _attend(self, game_id: int) -> None:
        async with self._sessions.open(game_id) as session:
            if session.game.status is Status.CHALLENGE:
                await self._expire(session)
                return
            async with self._database.transaction() as tx:
                untold = await log.first_unposted(tx, game_id)
            for side, seat in session.seats.items():
                if untold and seat.waiting_since is not None:
                    # Nobody's time runs before they have been told that it is their turn.
                    seat.waiting_since = clock.now()
                    await self._sessions.save(session)
                elif (deadline := self._deadline(session, seat)) and deadline <= clock.now():
                    await self._play.give_late_order(session, side, deadline)
        trouble = await self._play.carry_on(game_id)

        async with self._sessions.open(game_id) as session:
            # One reminder for each person, even if they are waited for in both seats.
            waited_for = {s.user_id: s for s in session.seats.values() if s.waiting_since}
            times = [await self._remind(session, seat) for seat in waited_for.values()]
            times += [self._deadline(session, seat) for seat in session.seats.values()]
            async with self._database.transaction() as tx:
                if await log.first_unposted(tx, game_id):
                    times.append(clock.now() + (RETRY if trouble else FOLLOW_UP))
            session.game.due_at = min((time for time in times if time), default=None)
            await self._sessions.save(session)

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
        return max(deadline, self._started_at + GRACE)

    async def _remind(self, session: Session, seat: Seat) -> float | None:
        """Send a reminder if one is due. Returns when the next is."""
        async with self._database.transaction() as tx:
            preferences = await players.preferences(tx, seat.user_id or 0)
        now = clock.now()
        if reminders.next_reminder(seat, session.game.terms, preferences, now) == now:
            seat.reminders, seat.reminded_at = seat.reminders + 1, now
            await self._sessions.save(session)  # First, so that a crash cannot repeat it.
            last = seat.reminders >= preferences.most_reminders
            try:
                message = posts.reminder(session, seat, self._deadline(session, seat), last)
                await self._herald.send(session.game, message)
            except SEND_FAILURES as error:
                logger.warning("Game %s could not be reminded: %s", session.game.id, error)
        return reminders.next_reminder(seat, session.game.terms, preferences, now)
