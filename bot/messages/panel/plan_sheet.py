"""A player's plan and its draft, on one board, with the controls for changing them."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from bot.games.plan_changes import checksum
from bot.messages.message import Button, Choice, Message, Style, with_overflow
from bot.messages.panel import pickers
from bot.messages.panel.panel import Panel, page
from bot.messages.presses import DraftOrder, EditPlan, OpenStandingOrders, PlanEdit
from bot.messages.text import BADGES, code, prose
from rules.core.game.standing_orders import ASK, OR
from rules.core.sides import Side
from rules.core.text.words import clip, count
from rules.play import look_ahead, plans
from rules.play.plans import Plan, Planned

_PLAY = "Play the plan"


def sheet(panel: Panel, notice: str = "") -> Message:
    ruleset, state, plan = panel.session.ruleset, panel.session.state, panel.plan
    moments = plans.open_moments(ruleset, state, panel.side)
    described = _describe(plan)
    lines = [notice, f"{BADGES[panel.side]} **Your secret plan**", *described]
    if not moments and panel.decision.moment.turn:
        lines.append("-# You have no turn left to plan for.")
    elif not moments:
        lines.append("-# Orders can be planned once both armies have deployed.")
    elif plan.orders or plan.draft:
        lines.append("-# It stops and asks you if an order becomes illegal or its premise changes.")
    else:
        lines.append(f"-# Pick a unit. Your orders are a draft until you press **{_PLAY}**.")

    blankets = [Choice(each.capitalize(), each) for each in moments]
    rows = [
        *pickers.units(panel.units, panel.press),
        pickers.buttons_or_menu(blankets, panel.press.to(DraftOrder), "For the whole army…"),
        _edits(panel),
    ]
    message = with_overflow([line for line in lines if line], described, "plan.txt")
    board = panel.board(look_ahead.scene(ruleset, state, panel.side, plan))
    return replace(page([message.content], rows), uploads=(board, *message.uploads))


def reminder(panel: Panel) -> str:
    """Say on every page that there is a draft, so that nobody takes it for a live plan."""
    if not (draft := panel.plan.draft):
        return ""
    return f"📝 Your draft of {count(len(draft), 'order')} is **not live** until you play it."


def orders_for(plan: Plan, unit: str) -> list[str]:
    """Remind a player of what they have planned for a unit."""
    return [
        f"{mark} {code(each.order)}"
        for mark, orders in (("▶ Planned:", plan.orders), ("📝 Drafted:", plan.draft))
        for each in orders
        if each.is_for(unit)
    ]


def buttons(panel: Panel) -> list[Button]:
    """Give the buttons that lead to the plan from another page."""
    if panel.plan.draft:
        return [Button("See the plan", panel.plan_press), _play(panel)]
    label = "See the plan" if panel.planning else "Plan"
    return [Button(label, panel.plan_press)] if panel.planning or panel.can_plan else []


def answers(plan: Plan) -> list[str]:
    lines = []
    for key, choices in plan.standing.items():
        who = "Any unit" if (owner := key.split()[0]) in tuple(Side) else owner
        given = [each for each in choices.split(OR) if each != ASK]
        lines.append(f"- {who}: {', or else '.join((*given, 'ask me'))}")
    return lines


def _describe(plan: Plan) -> list[str]:
    lines = [f"⚠ It has stopped. {prose(plan.stopped)}"] if plan.stopped else []
    if plan.orders:
        lines += ["▶ **Live.** Each order expires when its phase ends.", *_by_phase(plan.orders)]
    if plan.draft:
        lines += [f"📝 **Draft. Not live** until you press **{_PLAY}**.", *_by_phase(plan.draft)]
    if plan.standing:
        lines += ["__If charged__ (live for the whole battle)", *answers(plan)]
    return lines or ["Nothing is planned."]


def _by_phase(orders: Sequence[Planned]) -> list[str]:
    lines = []
    for moment, planned in groupby(orders, key=lambda each: each.slot.moment):
        lines.append(f"__{moment.label}__")
        for each in planned:
            cautions = f" ({prose('; '.join(each.cautions))})" if each.cautions else ""
            lines.append(f"- {code(each.order)}{clip(cautions, 120)}")
    return lines


def _edits(panel: Panel) -> list[Button]:
    """The draft is dealt with first, and the live plan is changed once there is none."""
    plan, edits = panel.plan, []
    if plan.draft:
        edits += [
            _play(panel),
            Button("Drop last", _edit(panel, PlanEdit.DROP_DRAFTED)),
            Button("Discard draft", _edit(panel, PlanEdit.DISCARD), Style.danger),
        ]
    elif plan.stopped:
        edits.append(Button("Carry on", _edit(panel, PlanEdit.RESUME), Style.success))
    if plan.orders and not plan.draft:
        edits.append(Button("Drop last", _edit(panel, PlanEdit.DROP_LAST)))
        edits.append(Button("Clear", _edit(panel, PlanEdit.CLEAR), Style.danger))
    if plans.answers(panel.session.ruleset):
        edits.append(Button("If charged", panel.press.to(OpenStandingOrders)))
    if panel.side in panel.decision.sides:
        edits.append(Button("Orders", replace(panel.press, planning=False)))
    return edits


def _play(panel: Panel) -> Button:
    return Button(_PLAY, _edit(panel, PlanEdit.PLAY), Style.success)


def _edit(panel: Panel, edit: PlanEdit) -> EditPlan:
    return panel.plan_press.to(EditPlan, edit=edit, checksum=checksum(panel.plan))
