"""The private step-through, which shows each activation with its own board and all of its dice."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bot.games.session import Session
from bot.messages.message import MAX_CHOICES, Button, Choice, Layout, Menu, Row, Style, Upload
from bot.messages.presses import ShowStep
from bot.messages.stretch import activation
from bot.messages.text import BADGES, MARKDOWN, code, escape, pages
from db.log import LogEntry
from rules.core.chance.events import PhaseBegan
from rules.core.table.scene import Scene
from rules.core.text.words import clip
from rules.play.report import reports, titled
from rules.play.story.passages import Activation, Units, joined_to_the_last

_PAGE = 3000
_NOWHERE = -1
_LAST_PAGE = 99
"""Back asks for this page of the step before, and is given its last."""


@dataclass(frozen=True)
class Step:
    entry: LogEntry
    phase: PhaseBegan | None


def steps_of(entries: Sequence[LogEntry]) -> list[Step]:
    """Make a step of each entry that the whole channel could see."""
    steps, phase = [], None
    for entry in entries:
        if not entry.unseen:
            steps.append(Step(entry, phase))
        if not entry.undone:
            *_, phase = phase, *(each for each in entry.events if isinstance(each, PhaseBegan))
    return steps


def step(session: Session, steps: list[Step], at: int, page: int, scene: Scene | None) -> Layout:
    entry, told = steps[at].entry, activation(steps[at].entry)
    texts = pages(_blocks(told, session.state.units if session.cached else {}), _PAGE) or [""]
    page = min(page, len(texts) - 1)
    lines = [*_heading(steps[at]), *([f"-# {told.remark}"] if told.remark else []), texts[page]]
    place = f"-# Step {at + 1} of {len(steps)}"
    place += f", page {page + 1} of {len(texts)}" if len(texts) > 1 else ""
    place += "" if scene else ". It has no board."

    def leads_to(other: int, page: int) -> ShowStep:
        exists = 0 <= other < len(steps)
        return ShowStep(entry.game_id, steps[other].entry.revision if exists else _NOWHERE, page)

    back = leads_to(at, page - 1) if page else leads_to(at - 1, _LAST_PAGE)
    onward = leads_to(at, page + 1) if page + 1 < len(texts) else leads_to(at + 1, 0)
    buttons = [
        Button("◀ Back", back, disabled=back.step == _NOWHERE),
        Button("Forward ▶", onward, Style.primary, disabled=onward.step == _NOWHERE),
    ]
    uploads = (Upload.board(scene),) if scene else ()
    rows = [buttons, *_turn_menu(session, steps)]
    return Layout("\n".join(lines).strip(), uploads, rows, prompt=place)


def _blocks(told: Activation, units: Units) -> Iterator[str]:
    """Report a fight or an action as one block, unless it needs more than a page by itself."""
    blocks, joined, events = list[list[str]](), joined_to_the_last(told, units), told.public
    while len(events) > 1 and isinstance(events[-1], PhaseBegan):
        events.pop()  # The next step has that heading.
    for at, lines in enumerate(reports(titled(events, units), MARKDOWN)):
        if at not in joined:
            blocks.append([])
        blocks[-1] += lines
    for block in filter(None, blocks):
        whole = "\n".join(block)
        yield from [whole] if len(whole) <= _PAGE else block


def _heading(step: Step) -> list[str]:
    entry = step.entry
    lines = [MARKDOWN.heading(step.phase.text)] if step.phase else []
    if entry.side and entry.order_text and not entry.has_secrets:
        order = code(clip(entry.order_text, 200))
        lines.append(f"{BADGES[entry.side]} {escape(entry.actor)}: {order}")
    if entry.undone:
        lines.append("**↩ This was taken back, and does not count.**")
    return lines


def _turn_menu(session: Session, steps: list[Step]) -> list[Row]:
    firsts = {each.phase.turn if each.phase else 0: each.entry.revision for each in reversed(steps)}
    noun = session.ruleset.turns.noun
    choices = [
        Choice(f"{noun.capitalize()} {turn}" if turn else "The start", str(revision))
        for turn, revision in sorted(firsts.items())
    ]
    menu = Menu(
        f"Go to a {noun}…", ShowStep(session.game.id), tuple(choices[-MAX_CHOICES:]), page=1
    )
    return [[menu]] if len(choices) > 1 else []
