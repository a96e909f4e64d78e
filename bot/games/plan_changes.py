"""The changes that a player can make to their plan."""

import zlib
from collections.abc import Callable
from dataclasses import replace

from bot.games.session import Session, Stale
from bot.messages.presses import PlanEdit
from rules.core.sides import Side
from rules.play import plan_text
from rules.play.plans import Plan

PlanChange = Callable[[Session, Side, Plan], Plan]


def adding(text: str) -> PlanChange:
    return lambda session, side, plan: plan_text.extend(
        session.ruleset, session.state, side, plan, text
    )


def editing(edit: PlanEdit, seen_checksum: str) -> PlanChange:
    """Make a change that is refused unless the plan is still the one that the player saw."""

    def change(session: Session, side: Side, plan: Plan) -> Plan:
        if seen_checksum != checksum(plan):
            raise Stale("Your plan had changed since that sheet was drawn. Nothing was changed.")
        kept = {PlanEdit.CLEAR: (), PlanEdit.DROP_LAST: plan.orders[:-1]}
        return replace(plan, orders=kept.get(edit, plan.orders), stopped=None)

    return change


def checksum(plan: Plan) -> str:
    return f"{zlib.crc32(';'.join(each.order for each in plan.orders).encode()):x}"
