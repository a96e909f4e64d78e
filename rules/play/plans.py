"""Orders left in advance, which are played in secret as their turns come."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from rules.core.game.answers import Decision, Moment, Slot, State
from rules.core.game.ruleset import Ruleset
from rules.core.game.standing_orders import SetStanding
from rules.core.orders.grammar import parse
from rules.core.refusals import Illegal, Refusal, if_legal
from rules.core.sides import Side
from rules.core.text.words import listing

EVERY_UNIT = "all"


@dataclass(frozen=True)
class Planned:
    order: str
    slot: Slot
    cautions: tuple[str, ...]
    """Those that its owner was shown, and accepted, on planning it."""


@dataclass(frozen=True)
class Plan:
    orders: tuple[Planned, ...] = ()
    """In the sequence of play. Each expires with the phase that it is for."""
    reactions: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """For a unit, or for `EVERY_UNIT`, the answers to a charge, first choice first."""
    stopped: str | None = None
    """Why the plan is waiting for its owner, if it is."""


def open_moments(ruleset: Ruleset[State], state: State, side: Side) -> dict[str, Moment]:
    """Each order to the whole army that can still be planned, and the phase that it is for."""
    slots = {each: if_legal(ruleset.schedule, state, side, each) for each in ruleset.blanket_orders}
    return {order: slot.moment for order, slot in slots.items() if slot}


def state_before(
    ruleset: Ruleset[State], state: State, side: Side, plan: Plan, slot: Slot
) -> State:
    """The battle as an order would find it, if only the orders planned before it were given."""
    for earlier in plan.orders:
        if _place(earlier.slot) <= _place(slot) and not _same(earlier.slot, slot):
            with suppress(Refusal):  # It will stop the plan when its turn comes.
                due = ruleset.skip_to(state, side, earlier.slot.moment)
                state = ruleset.foresee(due, side, earlier.order).state
    return ruleset.skip_to(state, side, slot.moment)


def add(ruleset: Ruleset[State], state: State, side: Side, plan: Plan, order: str) -> Plan:
    """Queue an order, in place of any that the same unit has for the same phase."""
    slot = ruleset.schedule(state, side, order)
    plan = _without(plan, slot)
    forecast = ruleset.foresee(state_before(ruleset, state, side, plan, slot), side, order)
    return _with(plan, [*plan.orders, Planned(order, slot, forecast.cautions)])


def restore(plan: Plan, spent: Sequence[Planned]) -> Plan:
    """Put orders back at the head of a plan, except where newer ones have taken their places."""
    free = [old for old in spent if not any(_same(old.slot, new.slot) for new in plan.orders)]
    return _with(plan, [*free, *plan.orders])


def stand_by(plan: Plan, unit: str, answers: tuple[str, ...]) -> Plan:
    """Set a standing reaction, which lasts for the battle. With no answers, ask the player."""
    if unit == EVERY_UNIT and not answers:
        return replace(plan, reactions={})
    return replace(plan, reactions=plan.reactions | {unit: answers})


def overridden(ruleset: Ruleset[State], state: State, side: Side, plan: Plan, order: str) -> Plan:
    """The plan after its owner gives an order by hand: the rest of it goes on."""
    if isinstance(parse(order, ruleset.verbs)[0].step, SetStanding):
        return plan
    decision = ruleset.decision(state) if plan.orders else None
    if decision and not (decision.reaction or decision.secret):
        with suppress(Refusal):  # Not every order can be planned.
            plan = _without(plan, ruleset.schedule(state, side, order))
    return replace(plan, stopped=None)


def follow(
    ruleset: Ruleset[State], state: State, decision: Decision, side: Side, plan: Plan
) -> tuple[str | None, Plan]:
    """The order that a plan gives for a decision, if it gives one, and what is left of the plan."""
    if decision.reaction:
        return None if plan.stopped else _react(ruleset, state, decision, side, plan), plan
    if not plan.orders:
        return None, plan
    expired = [planned for planned in plan.orders if planned.slot.moment < decision.moment]
    plan = replace(plan, orders=plan.orders[len(expired) :])
    if missed := [f"`{planned.order}`" for planned in expired if not planned.slot.idle]:
        return None, replace(plan, stopped=f"The chance for {listing(missed)} never came.")
    if plan.stopped or not plan.orders or plan.orders[0].slot.moment != decision.moment:
        return None, plan

    due, plan = plan.orders[0], replace(plan, orders=plan.orders[1:])
    if due.slot.idle and due.slot.unit not in (None, *decision.units):
        return follow(ruleset, state, decision, side, plan)
    try:
        return _confirm(ruleset, state, side, due), plan
    except Refusal as why:
        return None, replace(plan, stopped=f"`{due.order}` was not given. {why.message}")


def _confirm(ruleset: Ruleset[State], state: State, side: Side, due: Planned) -> str:
    forecast = ruleset.foresee(state, side, due.order)
    if news := [caution for caution in forecast.cautions if caution not in due.cautions]:
        raise Illegal(f"Since you planned it: {listing(news)}.")
    return forecast.order


def _react(
    ruleset: Ruleset[State], state: State, decision: Decision, side: Side, plan: Plan
) -> str | None:
    answers = plan.reactions.get(decision.units[0], plan.reactions.get(EVERY_UNIT, ()))
    legal = {option.action: option.order for option in ruleset.options(state, side) if answers}
    wanted = (ruleset.reactions[answer] for answer in answers)
    given = (legal[action] for action in wanted if action in legal)
    # A standing answer was not meant for a charge in which it would throw the unit away.
    return next((each for each in given if not ruleset.foresee(state, side, each).cautions), None)


def _place(slot: Slot) -> tuple[Moment, bool]:
    return slot.moment, slot.unit is None


def _same(one: Slot, other: Slot) -> bool:
    return (one.moment, one.unit) == (other.moment, other.unit)


def _with(plan: Plan, orders: list[Planned]) -> Plan:
    in_sequence = sorted(orders, key=lambda planned: _place(planned.slot))
    return replace(plan, orders=tuple(in_sequence), stopped=None)


def _without(plan: Plan, slot: Slot) -> Plan:
    return replace(plan, orders=tuple(o for o in plan.orders if not _same(o.slot, slot)))
