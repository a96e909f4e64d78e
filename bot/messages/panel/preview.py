"""The page that shows what an order would do, before it is given."""

from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from bot.messages.message import Button, Choice, Menu, Message, Row, Style
from bot.messages.panel import plan_sheet
from bot.messages.panel.panel import Panel
from bot.messages.panel.panel import page as make_page
from bot.messages.presses import (
    ConfirmOrder,
    DraftOrder,
    NudgeOrder,
    PanelPress,
    PickGroup,
    PickUnit,
    PreviewOrder,
)
from bot.messages.text import code, prose
from rules.core.game.answers import Action, Nudge, Option, Preview
from rules.core.game.battle import BaseBattle
from rules.core.orders.grammar import parse
from rules.core.orders.steps import END_TURN
from rules.core.refusals import Malformed, Refusal
from rules.core.text.words import clip, listing
from rules.play import look_ahead, plan_text, plans, several
from rules.play.story.passages import UNIT_ID

_NUDGES = {
    Nudge.TURN_LEFT: "↺ Turn",
    Nudge.FORWARD: "Further",
    Nudge.TURN_RIGHT: "Turn ↻",
    Nudge.LEFT: "← Shift",
    Nudge.BACK: "Shorter",
    Nudge.RIGHT: "Shift →",
}


def page(panel: Panel, order: str, notice: str = "") -> Message:
    moves, answers = plan_text.without_answers(order)
    moves = moves if answers else order
    ruleset, press, state = panel.session.ruleset, panel.press, _state_for(panel, moves)
    plan = plans.with_draft_live(panel.plan) if panel.planning else None
    preview = several.preview(ruleset, panel.session.state, panel.side, moves, plan)
    if panel.planning:
        moment = ruleset.turns.moment(state)
        footer = f"-# For {moment.label}. It is drawn as if the enemy stood still."
        confirm = Button("Add to draft", press.to(DraftOrder, order), Style.success)
    else:
        footer = plan_sheet.reminder(panel)
        confirm = Button("Confirm", press.to(ConfirmOrder, order), Style.success)

    rows = [] if answers else _nudges(press, order, preview)
    with ThreadPoolExecutor(1) as aside:  # The painter draws while the rules think.
        board = aside.submit(panel.board, preview.scene)
        told = map(prose, _folded(preview.lines))
        lines = [f"**Preview** {code(clip(order, 200))}", *told, footer]
        unit = None if answers else preview.unit
        if unit and (steps := _next_steps(panel, state, unit, order)):
            choices = tuple(Choice(step.label, step.words) for step in steps)
            rows.append([Menu("And then…", press.to(PreviewOrder, order), choices)])
    back = Button("Back", _back(panel, moves, preview))
    return make_page([*lines, notice], [*rows, [confirm, back]], board.result())


def ending(panel: Panel, of_turn: bool) -> Message:
    """Preview the end of the phase or of the turn. The rules offer them in that order."""
    options = panel.session.battle.options(panel.side)
    if not (endings := [option for option in options if option.action is Action.PASS]):
        raise Refusal(f"That cannot be ended yet. {panel.decision.prompt}")
    order, now = endings[-1 if of_turn else 0].order, panel.decision.moment
    if not of_turn or END_TURN in order.steps:
        return page(panel, str(order))
    # Where units alternate, the later phases of the turn are left to a plan.
    moments = plans.open_moments(panel.session.ruleset, panel.session.state, panel.side)
    later = [words for words, at in moments.items() if at.turn == now.turn and at > now]
    return page(panel, "; ".join([str(order), *later]))


def nudged(panel: Panel, order: str, nudge: Nudge) -> Message:
    try:
        state = _state_for(panel, order)
        return page(panel, str(panel.session.ruleset.nudge(state, panel.side, order, nudge)))
    except Refusal as refusal:
        return page(panel, order, f"⚠ {prose(refusal.message)}")


def _folded(lines: Iterable[str]) -> Iterator[str]:
    """Say once what is true of several units."""
    alike: dict[str, list[str]] = {}
    for line in dict.fromkeys(lines):
        alike.setdefault(UNIT_ID.sub("", line, count=1), []).append(line)
    for first, *others in alike.values():
        ids = listing(found[0] for line in others if (found := UNIT_ID.search(line)))
        yield f"{first} The same goes for {ids}." if ids else first


def _state_for(panel: Panel, order: str) -> BaseBattle[Any]:
    ruleset, state = panel.session.ruleset, panel.session.state
    if panel.planning:
        return look_ahead.before_order(ruleset, state, panel.side, panel.plan, order)
    return state


def _nudges(press: PanelPress, order: str, preview: Preview) -> list[Row]:
    if not preview.can_nudge:
        return []
    faces = all(ghost.piece.faces for ghost in preview.scene.ghosts)
    nudges = [
        Button(label, press.to(NudgeOrder, order, nudge=nudge))
        for nudge, label in _NUDGES.items()
        if faces or nudge not in (Nudge.TURN_LEFT, Nudge.TURN_RIGHT)
    ]
    return [nudges[:3], nudges[3:]] if faces else [nudges]


def _next_steps(panel: Panel, state: BaseBattle[Any], unit: str, order: str) -> list[Option]:
    """List the steps that could follow an order. One that is as long as it may be has none."""
    ruleset = panel.session.ruleset
    try:
        if panel.planning:
            found = ruleset.options(state, panel.side, unit, order)
        else:
            found = panel.session.battle.options(panel.side, unit, order)
        for step in found:
            parse(f"{order}; {step.words}", ruleset.verbs)
    except Malformed:
        return []
    return found


def _back(panel: Panel, order: str, preview: Preview) -> PanelPress:
    if preview.unit:
        return panel.press.to(PickUnit, preview.unit)
    units = plans.units_of(order)
    return panel.press.to(PickGroup, " ".join(units)) if len(units) > 1 else panel.press
