"""The posts that an event makes in its channel as it goes on."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from bot.events.loaded import LoadedEvent
from bot.messages.events import sign_up, standings, wording
from bot.messages.message import Layout
from bot.messages.presses import ShowStandings
from bot.messages.text import escape
from db.events import Notice, Stage, Topic, Withdrawal
from rules.competitions import progress
from rules.competitions.competition import Format, Player
from rules.core.text.words import listing

_WITHDRAWALS = {
    Withdrawal.BY_CHOICE: "has withdrawn",
    Withdrawal.BY_MODERATOR: "has been dropped by {moderator}",
    Withdrawal.FOR_FORFEITS: (
        f"is withdrawn for forfeiting {progress.FORFEITS_ALLOWED} battles running, "
        "and can come back from the event's first post"
    ),
    Withdrawal.LEFT_SERVER: "has left the server, and so is withdrawn",
}
_MOST_NAMED = 8


def post(loaded: LoadedEvent, notice: Notice) -> Layout | None:
    """Write a notice. One that things have moved on from has no post."""
    if notice.topic is Topic.SIGN_UP:
        return sign_up.post(loaded, notice.id) if loaded.event.is_open else None
    if not (written := _WRITERS[notice.topic](loaded, notice)):
        return None
    return replace(written, rows=[standings.buttons(notice.event_id, notice.id)])


def marker(notice: Notice) -> ShowStandings:
    """Give the press by which a notice's post can be found in the channel."""
    return ShowStandings(notice.event_id, notice.id)


def bare(loaded: LoadedEvent, notice: Notice) -> Layout:
    """Nothing in it is anybody's own words, so a server's word filter lets it through."""
    text = "An event has news that Discord would not let me post. These buttons show how it stands."
    return Layout(text, rows=[sign_up.buttons(loaded, notice.id)])


def _round(loaded: LoadedEvent, notice: Notice) -> Layout | None:
    """It pings those with a bye. The others are pinged in their battles' threads."""
    event, round = loaded.event, notice.about
    pairings = [each for each in loaded.pairings if each.round == round]
    if event.stage is Stage.CANCELLED or not pairings:
        return None
    resting = _users(loaded, (p.red for p in pairings if p.blue is None and p.winner is not None))
    above = f"## {escape(event.name)}: {wording.round_name(event, round)}"
    if resting and event.stage is Stage.RUNNING:
        above += f"\n{_mentions(resting)}, you have no battle this round."
    else:
        resting = ()
    if event.format is not Format.KNOCKOUT:
        return replace(standings.battles(loaded, round, above), pings=resting)
    if all(each.verdict for each in pairings):
        return None  # The next post has the bracket as it now stands.
    return replace(standings.post(loaded, above), pings=resting)


def _table(loaded: LoadedEvent, notice: Notice) -> Layout:
    stage = f"After round {notice.about} of {loaded.event.rounds}"
    return standings.post(loaded.as_of(notice.about), stage=stage)


def _replay(loaded: LoadedEvent, notice: Notice) -> Layout | None:
    replays = [wording.pairing_line(loaded, each) for each in loaded.undecided if each.replay]
    if not replays or loaded.event.stage is not Stage.RUNNING:
        return None
    text = "A draw with level scores is replayed, with the colours swapped."
    return _news(loaded, "\n".join([text, *replays[:_MOST_NAMED]]))


def _withdrawal(loaded: LoadedEvent, notice: Notice) -> Layout | None:
    entrant = loaded.entrants[notice.about]
    if not entrant.withdrawn:
        return None
    how = _WITHDRAWALS[entrant.withdrawn].format(moderator=_moderator(notice))
    return _news(loaded, f"{escape(loaded.name_of(notice.about))} {how}.")


def _award(loaded: LoadedEvent, notice: Notice) -> Layout:
    pairing = loaded.pairing(notice.about)
    round = wording.round_name(loaded.event, pairing.round)
    text = f"A result has been set by {_moderator(notice)}.\n{round}: "
    return _news(loaded, text + wording.result(loaded, pairing))


def _trouble(loaded: LoadedEvent, _: Notice) -> Layout | None:
    text = f"⚠ {loaded.event.trouble} I keep trying, and `/event start` tries at once."
    return _news(loaded, text) if loaded.event.trouble else None


def _restore(loaded: LoadedEvent, _: Notice) -> Layout:
    return _news(
        loaded,
        "My host has restored a backup, and the event is back as it stood then. Please check the "
        "standings: anybody who has joined or left since then has to do so again.",
    )


def _end(loaded: LoadedEvent, notice: Notice) -> Layout | None:
    event = loaded.event
    if event.stage is Stage.CANCELLED:
        text = f"It has been cancelled by {_moderator(notice)}."
        if loaded.undecided:
            text += " Battles that have begun can be played out as friendly ones."
        return _news(loaded, text)
    if event.stage is not Stage.FINISHED:
        return None
    competition, name = loaded.competition, escape(event.name)
    champions = progress.champions(competition)[:_MOST_NAMED]
    names = listing(escape(loaded.name_of(player)) for player in champions)
    above = f"## {name} ends with no champion"
    if champions:
        above = f"## 🏆 {names} {'wins' if len(champions) == 1 else 'share'} {name}"
    if users := _users(loaded, champions):
        above += f"\nCongratulations, {_mentions(users)}!"
    if event.format is not Format.KNOCKOUT and competition.latest_round < competition.rounds:
        above += "\nIt ends early, because those who are left have nobody new to play."
    return replace(standings.post(loaded, above), pings=users)


def _news(loaded: LoadedEvent, text: str) -> Layout:
    return Layout(f"**{escape(loaded.event.name)}**\n{text}")


def _users(loaded: LoadedEvent, players: Iterable[Player]) -> tuple[int, ...]:
    return tuple(user_id for player in players if (user_id := loaded.entrants[player].user_id))


def _mentions(user_ids: Iterable[int]) -> str:
    return listing(f"<@{user_id}>" for user_id in user_ids)


def _moderator(notice: Notice) -> str:
    return f"<@{notice.moderator_id}>" if notice.moderator_id else "a moderator"


_WRITERS: dict[Topic, Callable[[LoadedEvent, Notice], Layout | None]] = {
    Topic.ROUND: _round,
    Topic.TABLE: _table,
    Topic.REPLAY: _replay,
    Topic.WITHDRAWAL: _withdrawal,
    Topic.AWARD: _award,
    Topic.TROUBLE: _trouble,
    Topic.RESTORE: _restore,
    Topic.END: _end,
}
