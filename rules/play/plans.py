"""Orders left in advance, which are played in secret as their turns come."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import takewhile

from rules.core.game.answers import Decision, DryRun, Moment, Slot
from rules.core.game.battle import AnyBattle
from rules.core.game.ruleset import Ruleset
from rules.core.game.standing_orders import (
    ASK,
    OR,
    Given,
    SetStanding,
    StandingOrder,
    changes_standing,
)
from rules.core.orders.order import Blanket, Order
from rules.core.refusals import Illegal, Refusal, if_legal
from rules.core.sides import Side
from rules.core.text.words import listing


@dataclass(frozen=True)
class Planned:
    order: str
    slot: Slot
    cautions: tuple[str, ...]
    """Its owner accepted these premises on planning it. A new one stops the plan."""

    def is_for(self, unit: str) -> bool:
        return unit == self.slot.unit or unit in units_of(self.order)


@dataclass(frozen=True)
class Plan:
    orders: tuple[Planned, ...] = ()
    """The orders are in the sequence of play. Each expires with the phase that it is for."""
    standing: Given = field(default_factory=dict)
    """These answers to the enemy, such as what to do if charged, last for the whole battle."""
    stopped: str | None = None
    """This says why the plan is waiting for its owner, if it is."""
    draft: tuple[Planned, ...] = ()
    """These orders are not live. They join the others when their owner says so, or is late."""


def schedule(ruleset: Ruleset[AnyBattle], state: AnyBattle, side: Side, order: Order | str) -> Slot:
    """Find where an order, or the words of a blanket order, belong in a plan."""
    return ruleset.turns.schedule(state, side, _blanket(ruleset, order) or ruleset.read(order))


def as_given(ruleset: Ruleset[AnyBattle], order: str) -> str:
    """Give the order that is played for a line of a plan. Most blanket orders are a `pass`."""
    blanket = _blanket(ruleset, order)
    return str(blanket.order) if blanket else order


def units_of(order: str) -> list[str]:
    """List the ids that an order in its short form starts with."""
    return list(takewhile(re.compile("[RB][0-9]+").fullmatch, order.split()))


def answers(ruleset: Ruleset[AnyBattle]) -> list[StandingOrder]:
    """List the standing orders that a plan can hold."""
    return [phase.planned_answer for phase in ruleset.turns.reactions if phase.planned_answer]


def open_moments(ruleset: Ruleset[AnyBattle], state: AnyBattle, side: Side) -> dict[str, Moment]:
    """List each blanket order that can still be planned, with the phase that it is for."""
    turns = ruleset.turns
    slots = {str(each): if_legal(turns.schedule, state, side, each) for each in turns.blankets}
    return {order: slot.moment for order, slot in slots.items() if slot}


def state_before(
    ruleset: Ruleset[AnyBattle], state: AnyBattle, side: Side, plan: Plan, slot: Slot
) -> AnyBattle:
    """Give the battle as an order would find it, if only those planned before it were given."""
    earlier = (o for o in plan.orders if _place(o.slot) <= _place(slot) and not _same(o.slot, slot))
    for run in dry_runs(ruleset, state, side, earlier):
        state = run.battle
    return ruleset.turns.skip_to(state, side, slot.moment)


def dry_runs(
    ruleset: Ruleset[AnyBattle], state: AnyBattle, side: Side, orders: Iterable[Planned]
) -> Iterator[DryRun[AnyBattle]]:
    """Try some planned orders, each from where the one before it left the battle."""
    for planned in orders:
        with suppress(Refusal):  # It will stop the plan when its turn comes.
            due = ruleset.turns.skip_to(state, side, planned.slot.moment)
            run = ruleset.dry_run(due, side, as_given(ruleset, planned.order))
            state = run.battle
            yield run


def add(ruleset: Ruleset[AnyBattle], state: AnyBattle, side: Side, plan: Plan, order: str) -> Plan:
    """Queue an order, in place of any that the same unit has for the same phase."""
    slot = schedule(ruleset, state, side, order)
    plan = _without(plan, slot)
    premises = _premises(ruleset, state_before(ruleset, state, side, plan, slot), side, order)
    return _with(plan, [*plan.orders, Planned(order, slot, premises)])


def restore(plan: Plan, spent: Sequence[Planned]) -> Plan:
    """Put orders back at the head of a plan, except where newer ones have taken their places."""
    free = [old for old in spent if not any(_same(old.slot, new.slot) for new in plan.orders)]
    return _with(plan, [*free, *plan.orders])


def with_draft_live(plan: Plan) -> Plan:
    """Make the draft live. Its orders replace any that the same units had for the same phases."""
    return restore(replace(plan, orders=plan.draft, draft=()), plan.orders)


def with_answer(plan: Plan, side: Side, unit: str | None, answer: SetStanding) -> Plan:
    """Set an answer for one unit or for the army. Asking about the army clears every unit's too."""
    if not unit and answer.choice == ASK:
        kept = {key: each for key, each in plan.standing.items() if key.split()[1] != answer.topic}
        return replace(plan, standing=kept)
    return replace(plan, standing=plan.standing | {f"{unit or side} {answer.topic}": answer.choice})


def overridden(
    ruleset: Ruleset[AnyBattle], state: AnyBattle, side: Side, plan: Plan, order: Order | str
) -> Plan:
    """Give the plan after its owner has given an order by hand. The rest of it goes on."""
    if not (plan.orders or plan.draft or plan.stopped) or changes_standing(ruleset.read(order)):
        return plan
    decision = ruleset.decision(state) if plan.orders or plan.draft else None
    if decision and not (decision.reaction or decision.secret):
        with suppress(Refusal):  # Not every order can be planned.
            plan = _without(plan, schedule(ruleset, state, side, order))
    return replace(plan, stopped=None)


def follow(
    ruleset: Ruleset[AnyBattle], state: AnyBattle, decision: Decision, side: Side, plan: Plan
) -> tuple[str | None, Plan]:
    """Give the order that a plan has for a decision, if any, and what is left of the plan."""
    if decision.reaction:
        return None if plan.stopped else _react(ruleset, state, decision, side, plan), plan
    plan = replace(plan, draft=tuple(o for o in plan.draft if o.slot.moment >= decision.moment))
    expired = [planned for planned in plan.orders if planned.slot.moment < decision.moment]
    plan = replace(plan, orders=plan.orders[len(expired) :])
    if missed := [f"`{planned.order}`" for planned in expired if _is_missed(state, planned)]:
        return None, replace(plan, stopped=f"The chance for {listing(missed)} never came.")
    if plan.stopped or not plan.orders or plan.orders[0].slot.moment != decision.moment:
        return None, plan
    if _would_spoil_draft(plan.orders[0].slot, plan):
        return None, plan

    due, plan = plan.orders[0], replace(plan, orders=plan.orders[1:])
    if due.slot.idle and due.slot.unit not in (None, *decision.units):
        return follow(ruleset, state, decision, side, plan)
    try:
        return _confirm(ruleset, state, side, due), plan
    except Refusal as why:
        return None, replace(plan, stopped=f"`{due.order}` was not given. {why.message}")


def _is_missed(state: AnyBattle, planned: Planned) -> bool:
    """The posts tell of a unit's end, and its owner need not also hear that it lost its order."""
    units = [state.units[id] for id in units_of(planned.order) if id in state.units]
    return not (planned.slot.idle or (units and all(unit.destroyed for unit in units)))


def _would_spoil_draft(due: Slot, plan: Plan) -> bool:
    """A live order waits for its owner if it would use up the chance of a drafted one."""
    drafted = (each.slot for each in plan.draft if each.slot.moment == due.moment)
    return any(due.unit in (None, slot.unit) for slot in drafted)


def _blanket(ruleset: Ruleset[AnyBattle], order: Order | str) -> Blanket | None:
    return next((each for each in ruleset.turns.blankets if each.words == order), None)


def _premises(
    ruleset: Ruleset[AnyBattle], state: AnyBattle, side: Side, order: str
) -> tuple[str, ...]:
    run = ruleset.dry_run(state, side, as_given(ruleset, order))
    return tuple(run.cautions if run.premises is None else run.premises)


def _confirm(ruleset: Ruleset[AnyBattle], state: AnyBattle, side: Side, due: Planned) -> str:
    premises = _premises(ruleset, state, side, due.order)
    if news := [premise for premise in premises if premise not in due.cautions]:
        raise Illegal(f"Since you planned it: {listing(news)}.")
    return as_given(ruleset, due.order)


def _react(
    ruleset: Ruleset[AnyBattle], state: AnyBattle, decision: Decision, side: Side, plan: Plan
) -> str | None:
    phase = ruleset.turns.phase(state)
    if not phase.planned_answer:
        return None
    choices = phase.planned_answer.of(plan.standing, side, decision.units[0]).split(OR)
    legal = filter(None, (phase.answer(state, choice) for choice in choices if choice != ASK))
    # A standing answer was not meant for a charge in which it would throw the unit away.
    return next(
        (str(each) for each in legal if not _premises(ruleset, state, side, str(each))), None
    )


def _place(slot: Slot) -> tuple[Moment, bool]:
    return slot.moment, slot.unit is None


def _same(one: Slot, other: Slot) -> bool:
    return (one.moment, one.unit) == (other.moment, other.unit)


def _with(plan: Plan, orders: list[Planned]) -> Plan:
    in_sequence = sorted(orders, key=lambda planned: _place(planned.slot))
    return replace(plan, orders=tuple(in_sequence), stopped=None)


def _without(plan: Plan, slot: Slot) -> Plan:
    def others(orders: Sequence[Planned]) -> tuple[Planned, ...]:
        return tuple(each for each in orders if not _same(each.slot, slot))

    return replace(plan, orders=others(plan.orders), draft=others(plan.draft))
