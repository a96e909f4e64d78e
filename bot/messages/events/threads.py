"""The names of an event's threads, and what is said in and about them."""

from bot.events.loaded import LoadedEvent
from bot.games.session import Session
from bot.messages.events import wording
from bot.messages.message import Message
from bot.messages.text import when
from db.events import ClubEvent, Pairing
from db.games import Seat
from rules.core.text.words import clip

_LONGEST_NAME = 20
_LONGEST_TITLE = 100


def names_of_battle(loaded: LoadedEvent, pairing: Pairing) -> list[str]:
    """Name a thread, with the players first for a phone. The second name has nobody's words."""
    players = " v ".join(clip(loaded.name_of(each), _LONGEST_NAME) for each in pairing.players)
    round = wording.round_name(loaded.event, pairing.round) + (", replay" if pairing.replay else "")
    named = clip(f"{players} · {round} · {loaded.event.name}", _LONGEST_TITLE)
    return [named, f"Battle {pairing.number + 1} · {round} · event {pairing.event_id}"]


def names_of_event(event: ClubEvent) -> list[str]:
    return [event.name, f"Event {event.id}"]


def choose_or_forfeit(seat: Seat, deadline: float) -> Message:
    text = (
        f"<@{seat.user_id}>, choose your army, above, or you forfeit this battle {when(deadline)}."
    )
    return Message(text, pings=(seat.user_id or 0,))


def time_ran_out(session: Session) -> str:
    late = [seat for seat in session.seats.values() if not seat.army]
    if len(late) > 1:
        return "Neither player chose an army in time, so both forfeit."
    return f"{late[0].name} chose no army in time, and forfeits."


def cannot_open(event: ClubEvent) -> str:
    return (
        f"I cannot open a thread in <#{event.parent_id}>. "
        "I need View Channel and Create Public Threads (Create Posts, in a forum). "
        "If I have those, the server may have as many open threads as Discord allows."
    )


def cannot_post(channel_id: int) -> str:
    return (
        f"I cannot post in <#{channel_id}>. It must not be locked, and I need View Channel, "
        "Attach Files and Send Messages (Send Messages in Threads, in a thread)."
    )
