"""Does what falls due with nobody at the table: expiries, reminders, deadlines and late posts.

Each game stores when it next needs looking at, so nothing here is lost in a restart.
"""

import asyncio
import logging
import math
from contextlib import suppress
from dataclasses import replace

from bot import clock
from bot.delivery import reminders
from bot.delivery.alarm import Alarm
from bot.delivery.channels import SEND_FAILURES
from bot.delivery.downtime import HEARTBEAT, Downtime
from bot.delivery.notices import Notices
from bot.delivery.publisher import Publisher
from bot.games import absence, army_time, challenges, clocks, endings, holidays
from bot.games.forfeits import Forfeits
from bot.games.play import Play
from bot.games.session import FOLLOW_UP, Session
from bot.games.sessions import Sessions
from bot.messages import reminders as reminder_posts
from bot.messages import settings
from db import games, log, players, stash
from db.database import Outage
from db.games import Pairer, Seat, Status
from db.players import Preferences

RETRY = 15 * clock.MINUTE
SLOW_RETRY = 6 * clock.HOUR
"""This is for a post that has failed for a day, as Discord bans a bot that is often refused."""
STASH_LIFE = 90 * clock.DAY
_HEAD_START = 0.25
"""A game has this many seconds to itself. A slow one then goes on beside the next."""

logger = logging.getLogger(__name__)


class Scheduler:
    def __init__(
        self,
        alarm: Alarm,
        downtime: Downtime,
        sessions: Sessions,
        play: Play,
        publisher: Publisher,
        forfeits: Forfeits,
        notices: Notices,
    ) -> None:
        self._alarm, self._downtime = alarm, downtime
        self._sessions, self._play, self._publisher = sessions, play, publisher
        self._forfeits, self._notices = forfeits, notices
        self._database = sessions.database
        self._attending: dict[int, asyncio.Task[None]] = {}
        self._first_round = True
        self._resting_until = 0.0

    def start(self) -> None:
        self._alarm.start(self._round, on_late=self._downtime.interrupted)

    def stop(self) -> None:
        self._alarm.stop()
        for task in self._attending.values():
            task.cancel()

    async def _round(self) -> float | None:
        """Attend to every game that is due, and say when the next one is."""
        try:
            async with self._database.transaction() as tx:
                await self._downtime.note_running(tx)
                await stash.forget(tx, clock.now() - STASH_LIFE)
                # A change made just before a stop is not due yet, but may be unposted.
                due = await games.due(tx, clock.now() + (FOLLOW_UP if self._first_round else 0))
            self._first_round = False
            for game_id in due:
                if game_id not in self._attending:
                    task = self._attending[game_id] = asyncio.create_task(
                        self._attend_safely(game_id)
                    )
                    await asyncio.wait([task], timeout=_HEAD_START)
            async with self._database.transaction() as tx:
                for game_id in self._attending.keys() & await games.due(tx, clock.now()):
                    await games.set_due(tx, game_id, clock.now() + FOLLOW_UP)
                when = await games.next_due(tx)
        except Outage as outage:
            self._note_outage(outage)
            return self._resting_until
        return max(min(when or math.inf, clock.now() + HEARTBEAT), self._resting_until)

    async def _attend_safely(self, game_id: int) -> None:
        """One game's trouble must not hold up the others."""
        try:
            await self._attend(game_id)
        except Outage as outage:
            self._note_outage(outage)
            self._alarm.set(self._resting_until)
        except Exception:
            logger.exception("Game %s could not be attended to", game_id)
            with suppress(Outage):  # The next round finds the game still due, and says so.
                async with self._database.transaction() as tx:
                    await games.set_due(tx, game_id, clock.now() + RETRY)
        finally:
            del self._attending[game_id]

    def _note_outage(self, outage: Outage) -> None:
        logger.error("Nothing can be saved: %s", outage)
        self._downtime.interrupted()
        self._resting_until = clock.now() + FOLLOW_UP

    async def _attend(self, game_id: int) -> None:
        async with self._sessions.open(game_id) as session:
            is_challenge = session.game.status is Status.CHALLENGE
            await (self._attend_to_challenge if is_challenge else self._attend_to_clocks)(session)
        if is_challenge:
            if session.game.status is Status.CHALLENGE and session.game.challenge_id:
                await self._notices.send_due(session)
            return
        if session.game.channel_lost_at and session.game.status is Status.PLAYING:
            await self._notices.send_due(session)
            return
        # Whoever is posting carries the battle on afterwards.
        trouble = (
            None
            if self._publisher.is_posting(game_id)
            else await self._play.post_and_play_on(game_id)
        )
        if not trouble and session.game.status is Status.PLAYING:
            await self._notices.send_due(session)
        try:
            while not trouble and await self._remind_one(game_id):
                pass
        except SEND_FAILURES as error:
            trouble = await self._publisher.failed(game_id, error)
        await self._set_next_due(game_id, trouble)

    async def _set_next_due(self, game_id: int, trouble: str | None) -> None:
        async with self._sessions.open(game_id) as session:
            now, terms = clock.now(), session.game.terms
            if session.game.channel_lost_at and session.game.status is Status.PLAYING:
                return  # It was found lost just now, which has made the game due again.
            times: list[float | None] = [now] if await self._copy_holidays(session) else []
            if (since := await self._unposted_since(game_id)) is not None:
                times.append(_retry(since) if trouble else now + FOLLOW_UP)
            elif waited_for := [seat for seat in session.seats.values() if seat.waiting_since]:
                for seat in waited_for:
                    preferences = await self._preferences(seat)
                    when = reminders.next_reminder(seat, terms, preferences, now)
                    if trouble and when == now:
                        when = _retry(reminders.next_reminder(seat, terms, preferences, 0) or now)
                    times += [when, self._deadline(session, seat, preferences)]
            elif session.cached and session.decision:
                times.append(now + FOLLOW_UP)  # A plan or the computer has just come to move.
            session.game.due_at = min((time for time in times if time), default=None)
            await self._sessions.save(session)

    async def _copy_holidays(self, session: Session) -> bool:
        """Bring the seats' holidays up to date, and say whether they have changed."""
        if session.game.status not in (Status.CHALLENGE, Status.PLAYING):
            return False
        before = [seat.holidays for seat in session.seats.values()]
        await holidays.copy_to_seats(self._database, session)
        if changed := before != [seat.holidays for seat in session.seats.values()]:
            await self._sessions.save(session)
        return changed

    async def _wait_for_a_channel(self, session: Session) -> None:
        """End a battle that has lost its channel, once each player has had time to move it."""
        game = session.game
        if game.status is not Status.PLAYING or not game.channel_lost_at:
            return
        allowed, gaps = absence.CHANNEL_LOST_DAYS * clock.DAY, self._downtime.long_gaps
        seats = session.seats.values()
        game.due_at = max(clocks.after(s, game.channel_lost_at, allowed, gaps) for s in seats)
        if game.due_at <= clock.now():
            why = "The battle is ended, because nobody moved it from its deleted or locked channel."
            await self._sessions.commit(session, endings.without_result(why))
        else:
            await self._sessions.save(session)

    async def _unposted_since(self, game_id: int) -> float | None:
        async with self._database.transaction() as tx:
            return next((entry.at for entry in await log.unposted(tx, game_id)), None)

    async def _preferences(self, seat: Seat) -> Preferences:
        async with self._database.transaction() as tx:
            return await players.preferences(tx, seat.user_id or 0)

    async def _attend_to_challenge(self, session: Session) -> None:
        game = session.game
        changed = game.paired_by and await self._copy_holidays(session)
        # An event has its own warning and forfeit for a player who picks no army.
        game.due_at = None if game.paired_by is Pairer.EVENT else max(army_time.ends(session))
        if expired := game.due_at is not None and game.due_at <= clock.now():
            challenges.call_off(game)
        await self._sessions.save(session)
        if expired or changed:
            await self._publisher.update_challenge(session, "It expired.")

    async def _attend_to_clocks(self, session: Session) -> None:
        await self._copy_holidays(session)
        if session.game.channel_lost_at:
            await self._wait_for_a_channel(session)
        elif await self._unposted_since(session.game.id) is None:
            for side, seat in session.seats.items():
                deadline = self._deadline(session, seat, await self._preferences(seat))
                if deadline and deadline <= clock.now():
                    await self._forfeits.time_is_up(session, side, deadline)

    def _deadline(self, session: Session, seat: Seat, preferences: Preferences) -> float | None:
        deadline = reminders.warned_deadline(seat, session.game.terms, preferences)
        deadline = deadline or absence.claim_falls(seat, self._downtime.long_gaps)
        if not deadline or not session.cached:
            return None
        return max(self._downtime.put_back(deadline), clocks.next_running(seat, clock.now()))

    async def _remind_one(self, game_id: int) -> bool:
        """Send a reminder, if one is due. The game is not locked meanwhile, as that can be slow."""
        async with self._sessions.open(game_id) as session:
            if not (due := await self._to_remind(session)):
                return False
            # If nothing can be saved, this fails now, and not after the reminder at every try.
            session.game.due_at = clock.now() + FOLLOW_UP
            await self._sessions.save(session)
        seat, preferences = due
        left = await self._publisher.has_left(session.game, seat.user_id)
        count = preferences.most_reminders if left else seat.reminders + 1
        if left:
            message = reminder_posts.opponent_has_left(session, seat.side)
        else:
            told = replace(seat, reminders=count, reminded_at=clock.now())
            message = reminder_posts.your_move(
                told, preferences, self._deadline(session, told, preferences)
            )
        nonce = f"{game_id}.{session.game.revision}{seat.side[0]}{count}"
        await self._publisher.channels.send(session.game, message, nonce)
        await self._count_reminder(seat, count)
        if not left and preferences.turn_dms:
            await self._notices.copy_to_dm(session, seat, message)
        if not left and settings.zone_notice(preferences):
            async with self._database.transaction() as tx:
                await players.note_told_of_zone(tx, preferences.user_id)
        return True

    async def _to_remind(self, session: Session) -> tuple[Seat, Preferences] | None:
        if await self._unposted_since(session.game.id) is not None:
            return None
        for seat in session.seats.values():
            preferences, now = await self._preferences(seat), clock.now()
            if (deadline := self._deadline(session, seat, preferences)) and deadline <= now:
                return None
            if reminders.next_reminder(seat, session.game.terms, preferences, now) == now:
                return seat, preferences
        return None

    async def _count_reminder(self, reminded: Seat, count: int) -> None:
        """One reminder serves a person who is waited for in both seats."""
        async with self._sessions.open(reminded.game_id) as session:
            for seat in session.seats.values():
                if (seat.user_id, seat.waiting_since) == (reminded.user_id, reminded.waiting_since):
                    seat.reminders, seat.reminded_at = count, clock.now()
            await self._sessions.save(session)


def _retry(failing_since: float) -> float:
    now = clock.now()
    return now + (RETRY if now - failing_since < clock.DAY else SLOW_RETRY)
