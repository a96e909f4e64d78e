"""The public posts of a battle: each report with its board, reminders, and requests."""

from bot import reminders
from bot.messages import ending, pickers
from bot.messages.message import Button, Message, Row, Style, Upload
from bot.messages.taps import Does, Tap
from bot.messages.text import BADGES, MARKDOWN, escape, pages, prose, when
from bot.sessions import Session
from db.games import Seat, Status
from db.log import Entry, Source
from rules.core.answers import Decision
from rules.core.report import report
from rules.core.sides import Side
from rules.core.words import listing

HINTED_TURNS = 3

_WHY_UNASKED = {
    Source.PLAN: "-# From {side}'s plan",
    Source.DEADLINE: "-# {side} ran out of time",
}


def for_entry(session: Session, entry: Entry) -> list[Message]:
    """`session` holds the state just after the entry. The last message has the board."""
    lines = report([event for event in entry.events if not event.secret], MARKDOWN)
    if entry.side and entry.source in _WHY_UNASKED:
        lines.insert(0, _WHY_UNASKED[entry.source].format(side=entry.side.label))

    game, tap = session.game, Tap(Does.PANEL, entry.game_id, entry.revision)
    last_word = entry.revision == game.revision and game.status is not Status.PLAYING
    has_board = session.saved_state is not None and not (
        last_word and game.status is Status.ABANDONED
    )
    decision = session.ruleset.decision(session.state) if has_board else None
    closing: list[str] = []
    rows: list[Row] = []
    if last_word:
        closing = ending.proofs(game)
        rows = [[Button("Rematch", tap.to(Does.REMATCH), Style.primary)]]
    elif decision and entry.asked:
        closing = ["", *prompt(session, decision, entry.asked)]
        if deadline := reminders.deadline(session.seats[entry.asked[0]], game.terms):
            closing.append(f"-# Deadline {when(deadline)}")
        rows = controls(session, decision, tap)

    *earlier, final = pages([*lines, *closing]) or [""]
    board = Upload.boards(session.ruleset.scene(session.state, None)) if has_board else ()
    last = Message(final, board, rows, pings=entry.pinged)
    return [*map(Message, earlier), last]


def prompt(session: Session, decision: Decision, sides: tuple[Side, ...]) -> list[str]:
    """Who is next. A mention here pings only if the message allows it."""
    who = listing(f"{BADGES[side]} <@{session.seats[side].user_id}>" for side in sides)
    lines = [f"**{decision.moment.label}**", f"{who}: {escape(decision.prompt)}"]
    if any(session.seats[side].plan.stopped for side in sides):
        lines.append("-# Your plan has stopped. **Orders** says why.")
    if session.game.terms.hints and (decision.moment.turn <= HINTED_TURNS or decision.reaction):
        lines.append(f"-# 💡 {prose(decision.hint)}")
    return lines


def controls(session: Session, decision: Decision, tap: Tap) -> list[Row]:
    buttons = [Button("Orders", tap.to(Does.PANEL), Style.primary)]
    if not decision.secret:
        buttons.append(Button("Plan", Tap(Does.PANEL, tap.game, tap.revision, planning=True)))
    if not decision.reaction:
        return [buttons]
    # An answer to a charge is short and holds up the other player, so it takes one tap.
    (side,) = decision.sides
    answer = Tap(Does.ORDER, tap.game, tap.revision, side)
    options = session.ruleset.options(session.state, side)
    return [pickers.orders(options, answer, "Your answer…"), buttons]


def reminder(session: Session, seat: Seat, deadline: float | None, last: bool) -> Message:
    lines = [f"⏳ <@{seat.user_id}>, your move. It came to you {when(seat.waiting_since or 0)}."]
    if deadline:
        lines.append(f"Your deadline is {when(deadline)}.")
    lines.append(f"-# {'This is the last reminder. ' * last}`/settings` changes or stops these.")
    button = Button("Orders", Tap(Does.PANEL, session.game.id), Style.primary)
    return Message("\n".join(lines), rows=[[button]], pings=(seat.user_id or 0,))


def request(session: Session, asker: Side, question: str, allow: Does) -> Message:
    """Something that needs the other player's consent."""
    tap = Tap(allow, session.game.id, session.game.revision, asker)
    buttons = [Button("Agree", tap, Style.success), Button("No", tap.to(Does.REFUSE))]
    other = session.seats[asker.enemy].user_id
    return Message(f"{prose(question)}\n<@{other}>, do you agree?", rows=[buttons])


def seat_offer(session: Session, side: Side, user_id: int) -> Message:
    text = f"{session.seats[side].user_id} {user_id}"
    tap = Tap(Does.TAKE_SEAT, session.game.id, side=side, text=text)
    buttons = [Button("Take the seat", tap, Style.success), Button("No", tap.to(Does.REFUSE, text))]
    content = f"<@{user_id}>, will you take over from {escape(session.who(side))}?"
    return Message(content, rows=[buttons])
