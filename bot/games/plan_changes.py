"""The changes that a player can make to their plan."""

import zlib
from collections.abc import Callable
from dataclasses import replace

from bot.games.session import Session, Stale
from bot.messages.presses import PlanEdit
from rules.core.sides import Side
from rules.play import plan_text, plans
from rules.play.plans import Plan

PlanChange = Callable[[Session, Side, Plan], Plan]


def adding(text: str) -> PlanChange:
    """Add orders that are live at once, as typed ones are."""
    return lambda session, side, plan: plan_text.extend(
        session.ruleset, session.state, side, plan, text
    )


def drafting(text: str) -> PlanChange:
    """Add orders to the draft. They are checked as if all of the draft were live.

    An answer to a charge has no draft, so it stands at once.
    """

    def change(session: Session, side: Side, plan: Plan) -> Plan:
        whole = adding(text)(session, side, plans.with_draft_live(plan))
        draft = tuple(each for each in whole.orders if each not in plan.orders)
        return replace(plan, draft=draft, standing=whole.standing)

    return change


def editing(edit: PlanEdit, seen_checksum: str) -> PlanChange:
    """Make a change that is refused unless the plan is still the one that the player saw."""

    def change(session: Session, side: Side, plan: Plan) -> Plan:
        if seen_checksum != checksum(plan):
            raise Stale("Your plan had changed since that sheet was drawn. Nothing was changed.")
        match edit:
            case PlanEdit.PLAY:
                return plans.with_draft_live(plan)
            case PlanEdit.DROP_DRAFTED:
                return replace(plan, draft=plan.draft[:-1])
            case PlanEdit.DISCARD:
                return replace(plan, draft=())
        kept = {PlanEdit.CLEAR: (), PlanEdit.DROP_LAST: plan.orders[:-1]}
        return replace(plan, orders=kept.get(edit, plan.orders), stopped=None)

    return change


def checksum(plan: Plan) -> str:
    lines = [*(each.order for each in plan.orders), *(f"draft {each.order}" for each in plan.draft)]
    return f"{zlib.crc32(';'.join(lines).encode()):x}"
