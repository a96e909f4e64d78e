"""A battle's last post: who won and how, and what its players need to check its record."""

from collections.abc import Sequence

from bot.games.session import Session
from bot.messages.message import Button, Layout, Style
from bot.messages.presses import Rematch, Replay
from bot.messages.text import BADGES, escape
from db.games import Game, Pairer
from db.log import LogEntry
from rules.core.chance.events import Ended
from rules.core.sides import Side
from rules.core.text.words import clip, number
from rules.play import turning_point
from rules.play.chronicle import Episode

_LONGEST_SCORE = 600


def post(session: Session, last: LogEntry, episodes: Sequence[Episode] = ()) -> Layout:
    """Write the ending, without its board. With no episodes, it gives only the result."""
    early = session.is_ended_early_by(last)
    told = [event for event in last.events if early or isinstance(event, Ended)]
    lines = [f"## {_headline(session, last)}", *(escape(event.text) for event in told)]
    if episodes and any(any(each.scores.values()) for each in episodes) and session.state.turn:
        lines += ["", "**The score**", "\n\n".join(_score(session, side) for side in Side)]
        moment = turning_point.tell(episodes, session.ruleset.views, session.state)
        lines += ["", "**The turning point**", escape(moment)]
    game = session.game
    buttons = [Button("Replay", Replay(game.id))]
    if game.paired_by is not Pairer.EVENT:
        buttons.insert(0, Button("Rematch", Rematch(game.id, last.revision), Style.primary))
    mentions = " ".join(f"<@{user_id}>" for user_id in last.pinged)
    prompt = f"{mentions}\n{proofs(game)}".strip()
    return Layout("\n".join(lines), rows=[buttons], prompt=prompt, pings=last.pinged)


def proofs(game: Game) -> str:
    lines = [f"-# The dice seed was {game.seed.hex()}"]
    if game.fingerprint:
        lines.append(f"-# The record's fingerprint is {game.fingerprint}")
    return "\n".join(lines)


def _headline(session: Session, last: LogEntry) -> str:
    for event in last.events:
        if isinstance(event, Ended):
            winner = event.winner
            return f"🏆 {escape(session.seats[winner].name)} wins" if winner else "A draw"
    return "No result"


def _score(session: Session, side: Side) -> str:
    views, state = session.ruleset.views, session.state
    total = f"{session.seats[side].name}: {number(views.score(state, side), 2)}"
    earned = {**views.score_parts(state, side), "adjustments": state.agreed_points[side]}
    parts = [f"- {number(n, 2)} for {escape(what)}" for what, n in earned.items() if n]
    return clip("\n".join([f"{BADGES[side]} {escape(total)}", *parts]), _LONGEST_SCORE)
