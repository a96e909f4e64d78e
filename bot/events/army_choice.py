"""Reminds a paired player to choose an army, and ends the wait for one who never does."""

import math
from dataclasses import replace

import discord

from bot import clock
from bot.delivery import reminders
from bot.delivery.channels import MESSAGE_GONE
from bot.delivery.downtime import Downtime
from bot.delivery.notices import Notices
from bot.delivery.publisher import Publisher
from bot.games import army_time, challenges, clocks
from bot.games.session import Session
from bot.games.sessions import Sessions
from bot.messages import challenge
from bot.messages.events import threads as thread_words
from db import players
from db.games import Game, Seat, Seats, Status, Terms
from db.players import Preferences

_DURING_HOLIDAY = 6 * clock.HOUR
"""A holiday can be cut short, so a wait is looked at this often during one."""


def start_clock(game: Game, seats: Seats) -> None:
    game.expires_at = clock.now() + army_time.hours(game.terms) * clock.HOUR
    for seat in seats.values():
        seat.reminders, seat.reminded_at = 0, None


class ArmyChoice:
    """The wait is one more decision with a deadline, so quiet hours and holidays count as ever."""

    def __init__(
        self, sessions: Sessions, publisher: Publisher, notices: Notices, downtime: Downtime
    ) -> None:
        self._sessions, self._publisher = sessions, publisher
        self._notices, self._downtime = notices, downtime

    async def attend(self, game_id: int) -> float:
        """Do what is due for a pairing that has been posted, and say when to look again."""
        async with self._sessions.open(game_id) as session:
            if session.game.status is not Status.CHALLENGE:
                return math.inf
            hours = army_time.hours(session.game.terms)
            terms = replace(session.game.terms, deadline_hours=hours)
            times, deadlines = [], []
            for seat in [seat for seat in session.seats.values() if not seat.army]:
                waiting, preferences = await self._wait_of(session, seat)
                now = clock.now()
                if reminders.next_reminder(waiting, terms, preferences, now) == now:
                    if await self._has_lost_its_post(session):
                        return now
                    await self._remind(session, waiting, terms, preferences)
                times.append(reminders.next_reminder(waiting, terms, preferences, now) or math.inf)
                deadlines.append(self._deadline(waiting, terms, preferences))
                if clocks.next_running(waiting, now) > now:
                    times.append(now + _DURING_HOLIDAY)
            if (last := max(deadlines, default=math.inf)) > clock.now():
                return min([last, *times])
            challenges.call_off(session.game)
            await self._sessions.save(session)
        await self._publisher.update_challenge(session, thread_words.time_ran_out(session))
        return math.inf

    async def _has_lost_its_post(self, session: Session) -> bool:
        """Armies are chosen only on the pairing's post, so a deleted one must be made again."""
        game = session.game
        try:
            await self._publisher.channels.edit(
                game, game.challenge_id or 0, challenge.post(session)
            )
        except discord.HTTPException as error:
            if error.code == MESSAGE_GONE:
                game.challenge_id = None
                await self._sessions.save(session)
        return not game.challenge_id

    async def _wait_of(self, session: Session, seat: Seat) -> tuple[Seat, Preferences]:
        """Give a copy of a seat with its clock running. The real one starts with the battle."""
        async with self._sessions.database.reading() as tx:
            preferences = await players.preferences(tx, seat.user_id or 0)
        since = (session.game.expires_at or 0) - army_time.hours(session.game.terms) * clock.HOUR
        return replace(seat, waiting_since=since, holidays=preferences.holidays), preferences

    def _deadline(self, waiting: Seat, terms: Terms, preferences: Preferences) -> float:
        if not (deadline := reminders.warned_deadline(waiting, terms, preferences)):
            return math.inf
        return max(self._downtime.put_back(deadline), clocks.next_running(waiting, clock.now()))

    async def _remind(
        self, session: Session, waiting: Seat, terms: Terms, preferences: Preferences
    ) -> None:
        waiting.reminders, waiting.reminded_at = waiting.reminders + 1, clock.now()
        message = thread_words.choose_or_forfeit(
            waiting, self._deadline(waiting, terms, preferences)
        )
        nonce = f"{session.game.id}.army{waiting.side[0]}{waiting.reminders}"
        await self._publisher.channels.send(session.game, message, nonce)
        seat = session.seats[waiting.side]
        seat.reminders, seat.reminded_at = waiting.reminders, waiting.reminded_at
        await self._sessions.save(session)
        await self._notices.copy_to_dm(session, seat, message)
