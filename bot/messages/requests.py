"""Questions that come before a ruling: consent, the offer of a seat, and conceding."""

from dataclasses import dataclass
from typing import Any

from bot.games import boards, ratings
from bot.games.session import Session
from bot.messages.message import Button, Message, Style, Upload
from bot.messages.presses import (
    AllowAdjustment,
    AllowEnd,
    AllowUndo,
    Award,
    Concede,
    RefuseAdjustment,
    RefuseRequest,
    RefuseSeat,
    Request,
    TakeSeat,
)
from bot.messages.text import code, escape, when
from rules.core.game.answers import Outcome
from rules.core.sides import Side
from rules.core.text.words import clip
from rules.play import adjusting
from rules.play.report import titled

_LONGEST_CHANGES = 1400


@dataclass(frozen=True)
class Question:
    """A ruling that the other player has to agree to."""

    request: Request
    asker: Side
    text: str
    repeat: bool
    """This is true if they have been asked already, and have yet to answer."""


def consent(session: Session, question: Question) -> Message:
    asked = session.game.id, session.game.revision, question.asker
    agree = AllowEnd(*asked) if question.request is Request.END else AllowUndo(*asked)
    refuse = RefuseRequest(*asked, question.request)
    other = session.seats[question.asker.enemy].user_id
    return Message(
        f"{escape(question.text)}\n<@{other}>, do you agree?",
        rows=[[Button("Agree", agree, Style.success), Button("No", refuse)]],
        pings=(other,) if other and not question.repeat else (),
    )


def adjustment(session: Session, outcome: Outcome[Any], repeat: bool) -> Message:
    """Show exactly what the adjustment that has just been asked for would do."""
    game, asked = session.game, session.game.adjustment
    assert asked
    other = None if session.is_solo else session.seats[asked.side.enemy].user_id
    who = f"{escape(session.who(asked.side))} asks to adjust" if other else "Adjust"
    events = titled(outcome.events, outcome.state.units)
    changes = "\n".join(f"- {escape(event.text)}" for event in events)
    lines = [f"**{who} the battle:** {code(asked.text)}", clip(changes, _LONGEST_CHANGES)]
    if outcome.state.result:
        lines.append("⚠ That ends the battle, and cannot be undone.")
    if other:
        lines += [
            f"<@{other}>, do you agree?",
            "-# It lapses with the next order, and stops no clock.",
        ]
    answer = game.id, game.revision, asked.side, asked.checksum
    buttons = [
        Button("Agree" if other else "Confirm", AllowAdjustment(*answer), Style.success),
        Button("No", RefuseAdjustment(*answer)),
    ]
    board = Upload.board(
        boards.named(session, adjusting.scene(session.ruleset, session.state, outcome))
    )
    pings = (other,) if other and not repeat else ()
    return Message("\n".join(lines), (board,), [buttons], pings=pings)


def seat_offer(session: Session, side: Side, lifetime: float, repeat: bool) -> Message:
    seat = session.seats[side]
    offer = seat.offer
    assert offer
    offered = session.game.id, side, seat.user_id or 0, offer.to_id, round(offer.at), offer.by
    buttons = [
        Button("Take the seat", TakeSeat(*offered), Style.success),
        Button("No", RefuseSeat(*offered)),
    ]
    lines = [
        f"<@{offer.to_id}>, will you take over from {escape(session.who(side))}?",
        f"-# The offer lapses {when(offer.at + lifetime)}, or when they give another order.",
    ]
    return Message("\n".join(lines), rows=[buttons], pings=() if repeat else (offer.to_id,))


def concession(session: Session, side: Side) -> Message:
    game = session.game
    rated = "It counts as a loss" if ratings.counts(game, session.seats) else "It is not rated"
    lines = [
        f"**Concede this battle?** {escape(session.who(side.enemy))} would win.",
        f"{rated}, and cannot be undone. To play on, dismiss this message.",
    ]
    button = Button("Concede", Concede(game.id, game.revision, side), Style.danger)
    return Message("\n".join(lines), rows=[[button]])


def award(session: Session, winner: Side | None) -> Message:
    result = f"the win to {escape(session.who(winner))}" if winner else "a draw"
    rated = "It is rated" if ratings.counts(session.game, session.seats) else "It is not rated"
    lines = [
        f"**Award {result}?** That ends the battle, and its post and log will name you.",
        f"{rated}, and cannot be undone. To leave it, dismiss this message.",
    ]
    button = Button("Award", Award(session.game.id, winner), Style.danger)
    return Message("\n".join(lines), rows=[[button]])
