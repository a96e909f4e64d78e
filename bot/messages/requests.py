"""Questions that come before a ruling: consent, the offer of a seat, and conceding."""

from bot.games import ratings
from bot.games.rulings import NeedsConsent, Request
from bot.games.sessions import Session
from bot.games.substitution import OFFER_LIFE
from bot.messages.message import Button, Message, Style
from bot.messages.presses import Does, Tap
from bot.messages.text import escape, when
from db.games import OfferedBy, SeatOffer
from rules.core.sides import Side

_ALLOWS = {Request.END: Does.ALLOW_END, Request.UNDO: Does.ALLOW_UNDO}


def consent(needed: NeedsConsent, request: Request) -> Message:
    game, other = needed.session.game, needed.session.seats[needed.asker.enemy].user_id
    tap = Tap(_ALLOWS[request], game.id, game.revision, needed.asker)
    buttons = [Button("Agree", tap, Style.success), Button("No", tap.to(Does.REFUSE, request))]
    content = f"{escape(needed.question)}\n<@{other}>, do you agree?"
    return Message(content, rows=[buttons], pings=(other,) if other and not needed.repeat else ())


def seat_offer(session: Session, side: Side, repeat: bool) -> Message:
    seat = session.seats[side]
    offer = seat.offer
    assert offer
    text = f"{seat.user_id} {offer.to_id} {offer.at:.0f} {offer.by}"
    tap = Tap(Does.TAKE_SEAT, session.game.id, side=side, text=text)
    buttons = [Button("Take the seat", tap, Style.success), Button("No", tap.to(Does.REFUSE, text))]
    lines = [
        f"<@{offer.to_id}>, will you take over from {escape(session.who(side))}?",
        f"-# The offer lapses {when(offer.at + OFFER_LIFE)}, or when they give another order.",
    ]
    return Message("\n".join(lines), rows=[buttons], pings=() if repeat else (offer.to_id,))


def read_seat_offer(tap: Tap, posted_at: float) -> tuple[int, SeatOffer]:
    """Who would leave, and the offer. A button of version 0.1.0 holds only the two users."""
    leaving, invited, *rest = tap.text.split()
    at, by = rest or (str(posted_at), OfferedBy.UNKNOWN)
    return int(leaving), SeatOffer(int(invited), float(at), OfferedBy(by))


def concession(session: Session, side: Side) -> Message:
    game = session.game
    rated = "It counts as a loss" if ratings.counts(game, session.seats) else "It is not rated"
    lines = [
        f"**Concede this battle?** {escape(session.who(side.enemy))} would win.",
        f"{rated}, and cannot be undone. To play on, dismiss this message.",
    ]
    button = Button("Concede", Tap(Does.CONCEDE, game.id, game.revision, side), Style.danger)
    return Message("\n".join(lines), rows=[[button]])
