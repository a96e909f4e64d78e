"""The public posts of a battle: each report with its board, and reminders."""

from dataclasses import replace

from bot.delivery import reminders
from bot.games.session import Session
from bot.messages import ending, pickers
from bot.messages.message import Button, Layout, Message, Row, Style, Upload
from bot.messages.presses import GiveOrder, OpenPanel, Rematch
from bot.messages.text import BADGES, MARKDOWN, escape, pages, prose, when
from db.games import Status
from db.log import LogEntry, Source
from rules.core.chance.events import PhaseBegan
from rules.core.game.answers import Decision
from rules.core.sides import Side
from rules.core.text.words import listing
from rules.play.report import report

HINTED_TURNS = 3

_WHY_UNASKED = {
    Source.PLAN: "-# From {side}'s plan",
    Source.DEADLINE: "-# {side} ran out of time",
}


def for_entry(session: Session, entry: LogEntry) -> list[Message]:
    """`session` holds the state just after the entry. The last message has the board."""
    public = [event for event in entry.events if not event.secret]
    lines = report(public, MARKDOWN)
    if entry.side and entry.source in _WHY_UNASKED:
        lines.insert(0, _WHY_UNASKED[entry.source].format(side=entry.side.label))

    game = session.game
    last_word = entry.revision == game.revision and game.status is not Status.PLAYING
    has_board = bool(session.cached) and not (last_word and game.status is Status.ABANDONED)
    decision = session.battle.decision() if has_board else None
    closing: list[str] = []
    rows: list[Row] = []
    if last_word:
        closing = ending.proofs(game)
        rows = [[Button("Rematch", Rematch(game.id, entry.revision), Style.primary)]]
    elif decision and entry.asked:
        heading, *asking = prompt(session, decision, entry.asked)
        headed = public and isinstance(public[-1], PhaseBegan)
        closing = asking if headed else ["", heading, *asking]
        if deadline := reminders.deadline(session.seats[entry.asked[0]], game.terms):
            closing.append(f"-# Deadline {when(deadline)}")
        rows = controls(session, decision, OpenPanel(game.id, entry.revision))

    *earlier, final = pages([*lines, *closing]) or [""]
    board = (Upload.board(session.ruleset.scene(session.state, None)),) if has_board else ()
    last = Layout(final, board, rows, pings=entry.pinged)
    return [*map(Message, earlier), last]


def prompt(session: Session, decision: Decision, sides: tuple[Side, ...]) -> list[str]:
    """Who is next. A mention here pings only if the message allows it."""
    who = listing(f"{BADGES[side]} <@{session.seats[side].user_id}>" for side in sides)
    lines = [f"**{decision.moment.label}**", f"{who}: {escape(decision.prompt)}"]
    if session.game.terms.hints and (decision.moment.turn <= HINTED_TURNS or decision.reaction):
        lines.append(f"-# 💡 {prose(decision.hint)}")
    return lines


def controls(session: Session, decision: Decision, panel: OpenPanel) -> list[Row]:
    buttons = [Button("Orders", panel, Style.primary)]
    if decision.moment.turn:
        buttons.append(Button("Plan", replace(panel, planning=True)))
    if not decision.reaction:
        return [buttons]
    # An answer to a charge is short and holds up the other player, so it takes one press.
    (side,) = decision.sides
    answer = GiveOrder(panel.game_id, panel.revision, side)
    options = session.battle.options(side)
    return [pickers.orders(options, answer, "Your answer…"), buttons]
