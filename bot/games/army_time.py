"""How long the players of a challenge or a pairing have to choose their armies."""

from bot import clock
from bot.games import clocks
from bot.games.absence import MISSES
from bot.games.session import Session
from db.games import Game, Seat, Terms

_HOURS_WITH_NO_DEADLINE = 7 * 24


def hours(terms: Terms) -> int:
    """Say how long a paired player has, which is as long as it takes to forfeit a battle."""
    return MISSES * terms.deadline_hours if terms.deadline_hours else _HOURS_WITH_NO_DEADLINE


def ends_for(game: Game, seat: Seat) -> float:
    """A paired player did not pick the day, so their holidays stop this time too."""
    if not game.paired_by:
        return game.expires_at or 0
    allowed = hours(game.terms) * clock.HOUR
    return clocks.after(seat, (game.expires_at or 0) - allowed, allowed)


def ends(session: Session) -> list[float]:
    """List when the time ends for each of those who have yet to choose."""
    game = session.game
    times = [ends_for(game, seat) for seat in session.seats.values() if not seat.army]
    return times or [game.expires_at or 0]
