"""An event's own post, which has Join and Leave."""

from bot.events.loaded import LoadedEvent
from bot.messages.challenge import army_to_build
from bot.messages.events import wording
from bot.messages.message import Button, Layout, Style
from bot.messages.presses import JoinEvent, LeaveEvent, ShowRound, ShowStandings
from bot.messages.text import escape
from db.events import ClubEvent, Stage
from rules.competitions.competition import Format
from rules.core.text.words import clip, count

_FORMATS = {
    Format.LEAGUE: "Everybody plays everybody, one round at a time.",
    Format.SWISS: "Each round, you meet somebody new who has done as well as you.",
    Format.KNOCKOUT: "Whoever loses is out, until one is left.",
}
_LONGEST_NAME = 22
"""Names are cut to this, so that a full event fits in one post however they are escaped."""


def post(loaded: LoadedEvent, notice_id: int = 0) -> Layout:
    event = loaded.event
    still_in = (loaded.name_of(each.seed) for each in loaded.entrants if not each.withdrawn)
    names = [escape(clip(name, _LONGEST_NAME)) for name in still_in]
    lines = [
        f"## 🏆 {escape(event.name)}",
        f"**{wording.kind(event)}**",
        *_terms(event),
        f"-# {wording.tie_breaks(loaded)}",
        "",
        f"**{count(len(names), 'player')}:** {', '.join(names)}" if names else "Nobody has joined.",
        _next_step(loaded),
    ]
    return Layout("\n".join(lines), rows=[buttons(loaded, notice_id)])


def buttons(loaded: LoadedEvent, notice_id: int = 0) -> list[Button]:
    event, found = loaded.event, []
    if event.stage is Stage.SIGN_UP or loaded.can_be_joined_late:
        only_own = event.stage is Stage.RUNNING and event.format is Format.LEAGUE
        found.append(Button("Rejoin" if only_own else "Join", JoinEvent(event.id), Style.success))
    if event.is_open:
        found.append(Button("Leave", LeaveEvent(event.id)))
    label = "Standings" if loaded.pairings else "Players"
    found.append(Button(label, ShowStandings(event.id, notice_id)))
    return [*found, Button("Battles", ShowRound(event.id))] if loaded.pairings else found


def _terms(event: ClubEvent) -> list[str]:
    about = _FORMATS[event.format]
    if event.rounds and event.format is Format.LEAGUE:
        about = "You meet the others in turn, on a fixed schedule."
    lines = [f"{about} It lasts {count(event.rounds, 'round')}." if event.rounds else about]
    if hours := event.terms.deadline_hours:
        lines.append(
            f"Each decision has a deadline of {count(hours, 'hour')}. `/holiday` stops yours."
        )
    if event.terms.fixed_armies:
        lines.append("The army that you choose for your first battle is yours for the whole event.")
    else:
        lines.append("You choose an army for each battle, in its own thread.")
    return lines + army_to_build(event.terms)


def _next_step(loaded: LoadedEvent) -> str:
    return {
        Stage.SIGN_UP: "-# A moderator begins it with `/event start`. I ping you for each battle.",
        Stage.RUNNING: "It has begun.",
        Stage.FINISHED: "It is over.",
        Stage.CANCELLED: "It was cancelled.",
    }[loaded.event.stage]
