"""A player's plan, and the controls for changing it."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import groupby

from bot.games.plan_changes import checksum
from bot.games.session import Session
from bot.messages import pickers
from bot.messages.message import Button, Choice, Menu, Message, Style, with_overflow
from bot.messages.presses import ConfirmOrder, EditPlan, PanelPress, PlanEdit, PreviewOrder
from bot.messages.text import BADGES, code, prose
from rules.core.game.answers import Moment, UnitLine
from rules.core.game.standing_orders import ASK, OR
from rules.core.refusals import if_legal
from rules.core.sides import Side
from rules.core.text.words import clip
from rules.play import plans
from rules.play.plans import Plan


def describe(plan: Plan) -> list[str]:
    lines = [f"⚠ It has stopped. {prose(plan.stopped)}"] if plan.stopped else []
    for moment, planned in groupby(plan.orders, key=lambda each: each.slot.moment):
        lines.append(f"__{moment.label}__ (expires when that phase ends)")
        for each in planned:
            cautions = f" ({prose('; '.join(each.cautions))})" if each.cautions else ""
            lines.append(f"- {code(each.order)}{clip(cautions, 120)}")
    if plan.standing:
        lines.append("__If charged__ (for the whole battle)")
    for key, choices in plan.standing.items():
        who = "Any unit" if (owner := key.split()[0]) in tuple(Side) else owner
        answers = [each for each in choices.split(OR) if each != ASK]
        lines.append(f"- {who}: {', or else '.join((*answers, 'ask me'))}")
    return lines or ["Nothing is planned."]


def _plannable_units(session: Session, side: Side, moments: Iterable[Moment]) -> list[UnitLine]:
    """In the last turn, a unit that has acted is left out unless a later phase is to come."""
    ruleset, state, now = session.ruleset, session.state, session.decision

    def can_hold(unit: str) -> bool:
        return if_legal(plans.schedule, ruleset, state, side, f"{unit} hold") is not None

    later = bool(now and any(moment > now.moment for moment in moments))
    return [
        unit
        for unit in session.battle.roster(side)
        if unit.side is side and unit.alive
        if later or can_hold(unit.id)
    ]


def sheet(session: Session, side: Side, press: PanelPress, notice: str = "") -> Message:
    ruleset, plan = session.ruleset, session.seats[side].plan
    lines = [notice, f"{BADGES[side]} **Your secret plan**", *describe(plan)]
    moments = plans.open_moments(ruleset, session.state, side)
    if moments:
        lines.append("-# It stops and asks you if an order becomes illegal or its premise changes.")
    elif session.decision and session.decision.moment.turn:
        lines.append("-# You have no turn left to plan for.")
    else:
        lines.append("-# Orders can be planned once both armies have deployed.")

    def edit(how: PlanEdit) -> EditPlan:
        return press.to(EditPlan, edit=how, checksum=checksum(plan))

    rows = pickers.units(_plannable_units(session, side, moments.values()), press)
    army_orders = [Choice(each.capitalize(), each) for each in moments]
    edits: list[Button | Menu] = []
    if held := plans.answers(ruleset):
        first, *others = (each for each in held[0].choices if each != ASK)
        answers = [first, *(f"{other} or {first}" for other in others), ASK]
        choices = tuple(Choice(f"If charged: {each}", f"if charged {each}") for each in answers)
        rows.append([Menu("Standing answer to a charge…", press.to(ConfirmOrder), choices)])
        edits += [
            Button(each.label, press.to(PreviewOrder, each.value)) for each in army_orders[:2]
        ]
    else:
        rows.append(
            pickers.buttons_or_menu(army_orders, press.to(PreviewOrder), "For the whole army…")
        )
    if plan.stopped:
        edits.append(Button("Carry on", edit(PlanEdit.RESUME), Style.success))
    if plan.orders:
        edits.append(Button("Drop last", edit(PlanEdit.DROP_LAST)))
        edits.append(Button("Clear", edit(PlanEdit.CLEAR), Style.danger))
    message = with_overflow([line for line in lines if line], describe(plan), "plan.txt")
    return replace(message, rows=[row for row in (*rows, edits) if row])
