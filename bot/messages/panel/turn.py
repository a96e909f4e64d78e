"""The pages that a turn is played on: one unit, the whole army, and the wait for the opponent."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from bot.messages.message import ROW, Button, Message, Row, Style, rows_of
from bot.messages.panel import group, pickers, plan_sheet
from bot.messages.panel.panel import Panel, page
from bot.messages.presses import (
    OpenPanel,
    OpenStandingOrders,
    PickUnit,
    PreviewOrder,
    ShowUnits,
)
from bot.messages.text import BADGES, escape, prose
from rules.core.game.answers import Action, Lens, Option
from rules.core.table.scene import Scene

_OTHER_UNITS = 2 * ROW
_MOST_LISTED = 25
_SHORT_LABEL = 16
"""A way to hold that is said in this many letters goes on its button, and needs no line."""


def opening(panel: Panel, notice: str = "", last_unit: str | None = None) -> Message:
    """Go straight to the unit that is next, which is `last_unit` if it can act again.

    Those that can only hold come last.
    """
    if panel.planning:
        return plan_sheet.sheet(panel, notice)
    decision = panel.decision
    if not (panel.units and decision.moment.turn):
        return army(panel, notice)
    ids = [line.id for line in panel.session.battle.roster(panel.side)]
    later = ids[ids.index(last_unit) :] if last_unit else ids
    in_turn = sorted((each.id for each in panel.units), key=lambda id: id not in later)
    return unit(panel, next((id for id in in_turn if _has_choice(panel, id)), in_turn[0]), notice)


def _has_choice(panel: Panel, unit_id: str) -> bool:
    actions = (action for action in Action if action is not Action.HOLD)
    return any(panel.session.battle.can(panel.side, unit_id, action) for action in actions)


def still_wanted(panel: Panel, unit_id: str, notice: str) -> Message:
    """Answer a unit's button that is out of date. Picking a unit is harmless, if it can act."""
    can_act = any(each.id == unit_id for each in panel.units)
    return unit(panel, unit_id) if can_act else opening(panel, notice)


def after_drafting(panel: Panel, notice: str) -> Message:
    """Go on to a unit that has nothing planned, or else show the whole plan."""
    orders = (*panel.plan.orders, *panel.plan.draft)
    unplanned = (each for each in panel.units if not any(o.is_for(each.id) for o in orders))
    if following := next(unplanned, None):
        return unit(panel, following.id, notice)
    return plan_sheet.sheet(panel, notice)


def out_of_turn(panel: Panel, notice: str = "") -> Message:
    """Show the plan to a player who asked for their orders when it is not their turn."""
    waiting = "It is not your turn" + (", but you can plan ahead." if panel.can_plan else ".")
    return plan_sheet.sheet(panel, f"{notice}\n{waiting}".strip())


def waiting(panel: Panel, notice: str) -> Message:
    """Keep the panel open while a plan, the computer or the other player goes on."""
    session, own = panel.session, panel.side in panel.decision.sides
    status = f"Waiting for {escape(session.who(panel.side.enemy))}."
    buttons = [Button("Orders", OpenPanel(session.game.id)), *plan_sheet.buttons(panel)]
    lines = [notice, "Your plan is being played…" if own else status, plan_sheet.reminder(panel)]
    return page(lines, [buttons])


def army(panel: Panel, notice: str = "", told: Scene | None = None) -> Message:
    """Show the whole board, and how each of a side's units stands. `told` has the trail."""
    ruleset, state = panel.session.ruleset, panel.session.state
    lines = [f"{BADGES[panel.side]} **{panel.decision.moment.label}**"]
    roster = panel.session.battle.roster(panel.side)
    own = [each for each in roster if each.side is panel.side and each.alive]
    if panel.units and len(own) <= _MOST_LISTED:
        lines += map(pickers.unit_line, own)
    else:
        lines.append(escape(panel.decision.prompt))
    orders = pickers.orders(_army_options(panel), panel.press.to(PreviewOrder), "Other orders…")
    pages = plan_sheet.buttons(panel)
    if ruleset.standing(state, panel.side):
        pages.append(Button("Standing orders", panel.press.to(OpenStandingOrders)))
    rows = [*pickers.units(panel.units, panel.press), orders, pages]
    board = panel.board(told or ruleset.scene(state, panel.side))
    return page(lines, rows, board, _news(panel, notice))


def unit(panel: Panel, unit_id: str, notice: str = "", more: int = 0) -> Message:
    """Show a close-up with one row of a unit's options. `more` counts the rows before it."""
    ruleset, press = panel.session.ruleset, panel.press
    state, options = panel.options(unit_id)
    line = ruleset.views.line(state, panel.side, state.units[unit_id])
    holds = [o for o in options if o.action is Action.HOLD and len(o.label) <= _SHORT_LABEL][:1]
    rows = pickers.in_rows([option for option in options if option not in holds]) or [[]]
    shown = rows[more % len(rows)]
    listed, numbers = pickers.numbered(shown, press)
    lines = [pickers.unit_line(line), *plan_sheet.orders_for(panel.plan, unit_id), *listed]
    if not options:
        lines.append(f"It has no order left to {'plan' if panel.planning else 'give'}.")

    tools = [Button(hold.label, press.to(PreviewOrder, hold.text), Style.primary) for hold in holds]
    if len(rows) > 1:
        label = f"More ({more % len(rows) + 1}/{len(rows)})"
        tools.append(Button(label, press.to(PickUnit, unit_id, more + 1)))

    moves = pickers.moves(shown)
    placed = moves or any(u.id == unit_id for u in ruleset.views.shown(state, panel.side))
    lens = Lens(unit_id, orders=tuple(each.order for each in moves), options=tuple(shown))
    scene = ruleset.scene(state, panel.side, lens if placed else None)
    with ThreadPoolExecutor(1) as aside:  # The painter draws while the rules think.
        board = aside.submit(panel.board, scene)
        tools += group.buttons(panel, state, unit_id) if options else ()
        if not panel.planning:
            tools.append(Button("Army", press.to(ShowUnits)))
        controls = [numbers, tools, *_other_units(panel, unit_id), _last_row(panel)]
    return page(lines, controls, board.result(), _news(panel, notice))


def _news(panel: Panel, notice: str) -> list[str]:
    stopped = "" if panel.planning else panel.plan.stopped
    warning = f"⚠ Your plan stopped. {prose(stopped)}" if stopped else ""
    if stopped and panel.plan.orders:
        warning += " Its other orders go on after your next order."
    return [notice, warning, plan_sheet.reminder(panel)]


def _other_units(panel: Panel, unit_id: str) -> list[Row]:
    """Offer the units that come after this one, and then those before it."""
    ids = [each.id for each in panel.units]
    at = ids.index(unit_id) if unit_id in ids else -1
    nearest = [*ids[at + 1 :], *ids[: max(at, 0)]][:_OTHER_UNITS]
    return rows_of([Button(id, panel.press.to(PickUnit, id)) for id in ids if id in nearest])


def _last_row(panel: Panel) -> Row:
    plan = plan_sheet.buttons(panel)
    if panel.planning or panel.decision.reaction:
        return plan
    options = _army_options(panel)
    # The ways to end the phase and the turn are never the ones that are left out.
    kept = sorted(options, key=lambda each: each.action is not Action.PASS)[: ROW - len(plan)]
    press = panel.press.to(PreviewOrder)
    return [*(Button(o.label, replace(press, order=o.text)) for o in options if o in kept), *plan]


def _army_options(panel: Panel) -> list[Option]:
    listed = {unit.id for unit in panel.units}
    return [each for each in panel.session.battle.options(panel.side) if each.unit not in listed]


def after_resuming(panel: Panel, notice: str) -> Message:
    """Show the plan, unless it has nothing to play and its owner is the one to act."""
    if panel.plan.orders or panel.side not in panel.decision.sides:
        return plan_sheet.sheet(panel, notice)
    waits = "Your plan has nothing to play, so the battle waits for you."
    return opening(Panel(panel.session, panel.side, planning=False), waits)
