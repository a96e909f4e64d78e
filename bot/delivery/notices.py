"""Tells opponents of a holiday, and sends direct messages. No battle ever waits for these."""

import logging
from contextlib import suppress

import discord

from bot import clock
from bot.delivery.channels import SEND_FAILURES, Channels
from bot.games.session import Session
from bot.games.sessions import Sessions
from bot.messages import direct, time_off
from bot.messages.message import Message
from db import players, spans
from db.games import Seat
from db.players import Preferences

logger = logging.getLogger(__name__)


class Notices:
    def __init__(self, client: discord.Client, sessions: Sessions, channels: Channels) -> None:
        self._client, self._sessions, self._channels = client, sessions, channels

    async def send_due(self, session: Session) -> None:
        """Send what a battle's players have yet to hear. The game must not be open."""
        for seat in session.seats.values():
            if not session.game.channel_lost_at and not session.is_solo:
                await self._tell_of_holiday(session, seat)
            if seat.notice_due and seat.user_id and not seat.computer:
                await self._tell_of_turn(session, seat)

    async def copy_to_dm(self, session: Session, seat: Seat, message: Message) -> None:
        """Repeat a reminder or a warning to a player who wants direct messages."""
        if (await self._preferences(seat)).turn_dms:
            await self.send_dm(seat.user_id or 0, direct.copy(session, message))

    async def send_dm(self, user_id: int, message: Message) -> bool:
        """Try once, and say whether it arrived.

        Discord bans a bot that is often refused, so closed DMs turn the player's setting off.
        """
        try:
            channel = await self._client.create_dm(discord.Object(user_id))
            await channel.send(**message.to_send())
        except SEND_FAILURES as error:
            logger.info("A direct message was not delivered: %s", error)
            if isinstance(error, discord.Forbidden):
                async with self._sessions.database.transaction() as tx:
                    await players.stop_turn_dms(tx, user_id)
            return False
        return True

    async def _tell_of_holiday(self, session: Session, seat: Seat) -> None:
        now = clock.now()
        holiday = spans.current(seat.holidays, now)
        until = holiday.end if holiday else 0
        if until == seat.holiday_told or max(until, seat.holiday_told) <= now:
            return
        with suppress(*SEND_FAILURES):  # It is tried again, and each post's prompt says so too.
            nonce = f"{session.game.id}{seat.side[0]}{int(until or -seat.holiday_told):x}"
            await self._channels.send(session.game, time_off.holiday_news(session, seat), nonce)
            async with self._sessions.open(session.game.id) as latest:
                latest.seats[seat.side].holiday_told = until
                await self._sessions.save(latest)

    async def _tell_of_turn(self, session: Session, seat: Seat) -> None:
        """A lost channel leaves no other way to reach a player, so everybody is told of that."""
        lost = session.game.channel_lost_at
        can_act = session.cached or not seat.army
        if not (lost or (can_act and (await self._preferences(seat)).turn_dms)):
            return
        async with self._sessions.open(session.game.id) as session:
            seat = session.seats[seat.side]
            if not seat.notice_due:
                return
            for own in session.sides_of(seat.user_id or 0):
                session.seats[own].notice_due = False
            await self._sessions.save(session)
        message = direct.channel_lost(session) if lost else direct.your_turn(session, seat)
        await self.send_dm(seat.user_id or 0, message)

    async def _preferences(self, seat: Seat) -> Preferences:
        async with self._sessions.database.reading() as tx:
            return await players.preferences(tx, seat.user_id or 0)
