"""Lists of live battles and challenges: a player's own, and a whole server's."""

import math
from collections.abc import Sequence

from bot import clock
from bot.delivery import reminders
from bot.games import absence, army_time
from bot.games.session import Session
from bot.messages.message import Message, Upload
from bot.messages.text import BADGES, MAX_CONTENT, channel_link, date, escape, when
from db import spans
from db.games import Seat, Status
from rules.core.sides import Side
from rules.core.text.words import count, listing, number

_MOST_MESSAGES = 5


def own(sessions: Sequence[Session], user_id: int) -> list[Message]:
    """Those that have waited longest for the player come first."""
    if not sessions:
        return [Message("You have no battles. `/battle start`, on a server, begins one.")]
    in_order = sorted(sessions, key=lambda session: _waited_for_since(session, user_id))
    return _messages(f"**Your battles** ({len(sessions)})", in_order, user_id)


def everyones(sessions: Sequence[Session], user_id: int) -> list[Message]:
    """Challenges that anybody may accept come first."""
    if not sessions:
        return [Message("There are no battles in the channels that you can see.")]
    in_order = sorted(sessions, key=lambda session: not _is_open(session))
    return _messages(f"**Battles on this server** ({len(sessions)})", in_order, user_id)


def _messages(heading: str, sessions: Sequence[Session], user_id: int) -> list[Message]:
    pages = [heading]
    for entry in (_entry(session, user_id) for session in sessions):
        if len(pages[-1]) + len(entry) + 2 <= MAX_CONTENT:
            pages[-1] += f"\n\n{entry}"
        else:
            pages.append(entry)
    if len(pages) <= _MOST_MESSAGES:
        return [Message(page) for page in pages]
    lines = (f"{_title(each)}, {each.versus}: {_link(each)}" for each in sessions)
    whole = Upload.text("battles.txt", "\n".join(lines), "Every battle, with its link")
    shown = [Message(page) for page in pages[: _MOST_MESSAGES - 1]]
    return [*shown, Message("There are more. All of them are in battles.txt.", (whole,))]


def _entry(session: Session, user_id: int) -> str:
    players = " against ".join(f"{BADGES[s]} {escape(session.seats[s].name)}" for s in Side)
    if session.cached and session.state.turn:
        scores = (session.ruleset.views.score(session.state, side) for side in Side)
        players += f", {' to '.join(map(number, scores))}"
    return f"**{_title(session)}** {_link(session)}\n{players}\n{_state(session, user_id)}"


def _title(session: Session) -> str:
    ruleset = session.ruleset
    if session.game.status is Status.CHALLENGE:
        return f"{ruleset.title}, {ruleset.armoury().money(session.game.terms.points)}"
    if not session.cached:
        return f"{ruleset.title}, with a damaged save"
    turn = session.state.turn
    return f"{ruleset.title}, {f'{ruleset.turns.noun} {turn}' if turn else 'deployment'}"


def _link(session: Session) -> str:
    game = session.game
    return "" if game.channel_lost_at else channel_link(game.guild_id, game.channel_id)


def _state(session: Session, user_id: int) -> str:
    game, awaited = session.game, _awaited(session)
    if game.channel_lost_at:
        return "⚠ Its channel was deleted or locked. Use `/battle move` in another on that server."
    yours = [seat for seat in awaited if seat.user_id == user_id]
    others = listing(escape(seat.name) for seat in awaited) if awaited else "the next order"
    state = "👉 **Your move**" if yours else f"Waiting for {others}"
    if game.status is Status.CHALLENGE:
        state = "Open to anyone" if _is_open(session) and not yours else state
        limit = "Time to choose an army runs out" if game.paired_by else "The challenge expires"
        ends = army_time.ends_for(game, yours[0]) if yours else max(army_time.ends(session))
        return f"{state}. {limit} {when(ends)}."
    notes = [note for seat in (yours or awaited)[:1] for note in _time(session, seat)]
    return " ".join(f"{each}." for each in (state, *notes))


def _time(session: Session, seat: Seat) -> list[str]:
    now, notes = clock.now(), [f"The turn came {when(seat.waiting_since or 0)}"]
    if pause := spans.current(seat.pauses, now):
        notes.append(f"Paused until {date(pause.end)}")
    elif holiday := spans.current(seat.holidays, now):
        notes.append(f"On holiday until {date(holiday.end)}")
    if deadline := reminders.deadline(seat, session.game.terms) or absence.claim_falls(seat):
        notes.append(f"Deadline {when(deadline)}")
    if seat.missed:
        notes.append(f"⚠ {count(len(seat.missed), 'deadline')} missed, of {absence.MISSES}")
    return notes


def _awaited(session: Session) -> list[Seat]:
    if session.game.status is Status.CHALLENGE:
        return [seat for seat in session.seats.values() if not (seat.accepted and seat.army)]
    return [seat for seat in session.seats.values() if seat.waiting_since]


def _waited_for_since(session: Session, user_id: int) -> float:
    if session.game.channel_lost_at:
        return 0
    times = (seat.waiting_since or 0 for seat in _awaited(session) if seat.user_id == user_id)
    return min(times, default=math.inf)


def _is_open(session: Session) -> bool:
    return session.game.status is Status.CHALLENGE and not session.seats[Side.BLUE].user_id
