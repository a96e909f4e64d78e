"""Makes the game and the seats of a new challenge, before anything is saved."""

import secrets

from bot import clock
from bot.games import amending, army_time
from bot.games.session import Actor, Session
from db.games import Game, Pairer, Seat, Seats, Terms
from rules.core.refusals import Refusal


def unsaved(guild_id: int, channel_id: int, terms: Terms, seats: Seats, lifetime: float) -> Session:
    session = Session(Game(guild_id, channel_id, terms, secrets.token_bytes(32)), seats)
    session.game.expires_at = session.game.due_at = clock.now() + lifetime
    amending.settle(session)
    return session


def pairing(guild_id: int, channel_id: int, terms: Terms, seats: Seats, by: Pairer) -> Session:
    """Pair two people, who have only their armies to choose."""
    for seat in seats.values():
        seat.accepted = seat.notice_due = True
    session = unsaved(guild_id, channel_id, terms, seats, army_time.hours(terms) * clock.HOUR)
    session.game.paired_by = by
    return session


def rematch_seats(session: Session, actor: Actor) -> Seats:
    """Seat the same players and armies, with the colours swapped."""
    if not session.sides_of(actor.id):
        raise Refusal(f"A rematch is for {session.versus}. `/battle start` begins your own battle.")
    if not all(seat.user_id for seat in session.seats.values()):
        raise Refusal("Your opponent has had their data deleted. `/battle start` begins a battle.")
    return {
        old.side.enemy: Seat(
            old.side.enemy,
            old.user_id,
            old.name,
            accepted=old.user_id == actor.id or bool(old.computer),
            computer=old.computer,
            army=old.army,
        )
        for old in reversed(session.seats.values())
    }
