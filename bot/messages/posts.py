"""The public posts of a battle: its story, and the prompt for whoever acts next."""

from collections.abc import Sequence
from dataclasses import replace

from bot.games.session import Session
from bot.messages import time_off
from bot.messages.message import Layout
from bot.messages.panel.post_buttons import controls
from bot.messages.presses import OpenPanel
from bot.messages.stretch import LONG_STORY, LONGEST_STORY, Stretch, activation, seals_dice
from bot.messages.text import BADGES, MARKDOWN, escape, pages, prose
from db.log import LogEntry
from rules.core.game.answers import Decision
from rules.core.sides import Side
from rules.core.table import objectives
from rules.core.text.words import clip, count, listing, number
from rules.play.story.headlines import headlines

HINTED_TURNS = 3
_ROOM_FOR_DICE = 700
"""Even a long post has about this much room for its newest dice."""
_LONGEST_LEAD = 450
_LONGEST_PROMPT = 630


def story(session: Session, stretch: Stretch, unread: Sequence[LogEntry] = ()) -> list[Layout]:
    """Tell a stretch in words. Only one entry that is too long for a message takes several.

    The headlines also cover the `unread` entries, which earlier posts have told.
    """
    room = min(max(LONG_STORY, stretch.length + _ROOM_FOR_DICE), LONGEST_STORY)
    if session.game.terms.post_each_activation:
        room = LONGEST_STORY
    told = stretch.story.told(MARKDOWN, room, fold_moves=stretch.length > LONGEST_STORY)
    paragraphs = [MARKDOWN.small(each) if seals_dice(each) else each for each in told]
    first, *more = pages(paragraphs, LONGEST_STORY) or [""]
    lead = clip("\n".join(_lead(session, stretch, unread)), _LONGEST_LEAD)
    return [Layout(text) for text in (f"{lead}\n\n{first}".strip(), *more)]


def _lead(session: Session, stretch: Stretch, unread: Sequence[LogEntry]) -> list[str]:
    every = [activation(each) for each in (*unread, *stretch.entries)]
    lines = headlines(every, stretch.units, MARKDOWN)
    if unread and lines != headlines(every[len(unread) :], stretch.units, MARKDOWN):
        lines.insert(0, f"-# Since {stretch.entries[-1].asked[0].label}'s last order")
    if session.cached and session.state.turn:
        scores = {side: session.ruleset.views.score(session.state, side) for side in Side}
        held = objectives.held(session.ruleset.views.markers(session.state))
        told = (
            f"{session.seats[side].name} {number(scores[side])}"
            + (f" (holds {count(held[side], 'objective')})" if held[side] else "")
            for side in Side
        )
        lines += [f"**Score:** {escape(', '.join(told))}"] if any(scores.values()) else []
        lines += (f"⚠ {escape(each)}" for each in session.ruleset.views.warnings(session.state))
    return lines


def asking(session: Session, entry: LogEntry, post: Layout) -> Layout:
    """Add the prompt and buttons of whoever the battle stopped for after an entry."""
    decision = session.battle.decision() if session.cached else None
    if not (decision and entry.asked):
        return post
    time = "".join(f"\n{line}" for line in time_off.clock_lines(session, entry.asked))
    text = clip("\n".join(prompt(session, decision, entry.asked)), _LONGEST_PROMPT - len(time))
    text += time
    rows = controls(session, decision, OpenPanel(entry.game_id, entry.revision))
    return replace(post, prompt=text, rows=rows, pings=entry.pinged)


def prompt(session: Session, decision: Decision, sides: tuple[Side, ...]) -> list[str]:
    """Who is next. A mention here pings only if the message allows it."""
    who = listing(f"{BADGES[side]} <@{session.seats[side].user_id}>" for side in sides)
    lines = [f"**{decision.moment.label}**", f"{who}: {escape(decision.prompt)}"]
    if session.game.terms.hints and (decision.moment.turn <= HINTED_TURNS or decision.reaction):
        lines.append(f"-# 💡 {prose(decision.hint)}")
    return lines
