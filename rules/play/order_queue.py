"""Orders that are checked one after another, each from where the last left the battle."""

import math
from dataclasses import dataclass, field, replace
from typing import Any

from rules.core.game.answers import DryRun, Slot
from rules.core.game.ruleset import Ruleset
from rules.core.orders.order import Blanket, Order
from rules.core.refusals import Illegal, OutOfTurn, Refusal
from rules.core.sides import Side
from rules.core.text.words import quoted
from rules.play import plans
from rules.play.cutting import by_phase, cut, short
from rules.play.plans import Plan, Planned


class TooMuchWork(Exception):
    """A search has used up its dry runs. It is no `Refusal`, so that no search goes on past it."""


@dataclass
class Effort:
    """How many more dry runs a search may make."""

    left: float = math.inf

    def spend(self, dry_runs: int = 1) -> None:
        self.left -= dry_runs
        if self.left < 0:
            raise TooMuchWork


@dataclass(frozen=True)
class Line:
    """One order of several, with the battle that it would find."""

    order: Order | Blanket
    slot: Slot | None
    """An order that no plan could hold, such as a deployment, has no slot."""
    before: Any
    run: DryRun[Any]

    @property
    def given(self) -> Order:
        return _as_given(self.order)


@dataclass(frozen=True)
class Queue:
    """Orders that have been checked one after another, as if the enemy stood still."""

    ruleset: Ruleset[Any]
    start: Any
    side: Side
    plan: Plan | None = None
    """The orders are being added to this plan. With None, the first is to be given now."""
    lines: tuple[Line, ...] = ()
    effort: Effort = field(default_factory=Effort)
    as_typed: bool = False
    """The rules take the whole text as one order."""

    def __str__(self) -> str:
        return "; ".join(short(line.order) for line in self.lines)

    @property
    def battle(self) -> Any:
        """Give the battle as the last order leaves it."""
        return self.lines[-1].run.battle if self.lines else self.start

    def then(self, order: Order | Blanket) -> "Queue":
        """Add one unit's order or the army's, as a line for each phase that it spans."""
        queue = self
        for part in by_phase(self.ruleset, self.start, self.side, order):
            queue = queue._joined(part) or queue._added(part)
        return queue

    def checked(self, text: str) -> "Queue":
        """Start with some short forms: as one order if the rules take that, or else as several."""
        try:
            order = self.ruleset.read(text)
            run = None if self.plan is not None else self._dry_run(self.start, order)
        except Refusal:
            run = None
        return (
            replace(self, lines=(Line(order, None, self.start, run),), as_typed=True)
            if run
            else self.with_text(text)
        )

    def _dry_run(self, battle: Any, order: Order | Blanket) -> DryRun[Any]:
        self.effort.spend()
        return self.ruleset.dry_run(battle, self.side, _as_given(order))

    def with_text(self, text: str) -> "Queue":
        queue, orders = self, cut(self.ruleset, text)
        for order in orders:
            try:
                queue = queue.then(order)
            except Refusal as refusal:
                raise (
                    refusal.about(quoted(short(order))) if len(orders) > 1 else refusal
                ) from None
        return queue

    def _joined(self, order: Order | Blanket) -> "Queue | None":
        """Make one order of this and the first, in a phase that takes several units at once."""
        if self.plan is not None or len(self.lines) != 1 or isinstance(order, Blanket):
            return None
        both = Order((*self.lines[0].given, *order))
        try:
            run = self._dry_run(self.start, both)
        except Refusal:
            if self.lines[0].slot and self._slot_if_any(order):
                return None
            if self.start.turn or self.ruleset.awaits(self.battle, self.side):
                raise  # No plan could hold it instead.
            refusal = Illegal("The sides take turns here, so give one order at a time.")
            refusal.offers = (str(self),)
            raise refusal from None
        return replace(self, lines=(replace(self.lines[0], order=both, run=run),))

    def _added(self, order: Order | Blanket) -> "Queue":
        if self.plan is None and not self.lines:
            slot, before = self._first_slot(order), self.start
        else:
            slot = self._later_slot(order)
            before = self._before(slot)
        run = self._dry_run(before, order)
        return replace(self, lines=(*self.lines, Line(order, slot, before, run)))

    def _slot_if_any(self, order: Order) -> Slot | None:
        try:
            return self.ruleset.turns.schedule(self.start, self.side, order)
        except Refusal:
            return None

    def _first_slot(self, order: Order | Blanket) -> Slot | None:
        turns = self.ruleset.turns
        if isinstance(order, Order):
            is_answer = turns.phase(self.start).is_reaction(self.start)
            return None if is_answer else self._slot_if_any(order)
        slot = turns.schedule(self.start, self.side, order)
        if slot.moment != turns.moment(self.start):
            text = f"`{order}` is for {slot.moment.label}. Put it in a `/plan`, or `pass` now."
            raise OutOfTurn(text, turns.rule)
        return slot

    def _later_slot(self, order: Order | Blanket) -> Slot:
        turns = self.ruleset.turns
        slot = turns.schedule(self.start, self.side, order)
        if self.plan is None and slot.moment.turn > self.start.turn:
            self._dry_run(self.start, order)  # It says why.
            text = f"`{order}` would have to wait for {slot.moment.label}. Put it in a `/plan`."
            raise Illegal(text, turns.rule)
        for line in self.lines:
            is_over = line.slot and not line.slot.unit and line.slot.moment == slot.moment
            if is_over and self.plan is None and line is self.lines[0]:
                raise Illegal(f"`{line.order}` ends the phase, so `{order}` must come before it.")
            if line.slot and _key(line.slot) == _key(slot):
                raise Illegal(f"`{order}` would replace `{line.order}`. Put their steps together.")
        return slot

    def _before(self, slot: Slot) -> Any:
        slots = [*(line.slot for line in self.lines if line.slot), slot]
        in_sequence = slots == sorted(slots, key=_place)
        if self.lines and in_sequence and not (self.plan and self.plan.orders):
            return self.ruleset.turns.skip_to(self.battle, self.side, slot.moment)
        typed = [Planned(short(line.order), line.slot, ()) for line in self.lines if line.slot]
        plan = ahead_of(self.plan or Plan(), typed)
        return plans.state_before(self.ruleset, self.start, self.side, plan, slot)


def _as_given(order: Order | Blanket) -> Order:
    return order.order if isinstance(order, Blanket) else order


def _key(slot: Slot) -> object:
    return slot.moment, slot.unit


def _place(slot: Slot) -> tuple[Any, bool]:
    return slot.moment, slot.unit is None


def ahead_of(plan: Plan, orders: list[Planned]) -> Plan:
    """Put orders at the head of a plan, in place of any for the same units and phases."""
    if not orders:
        return plan
    taken = [_key(each.slot) for each in orders]
    kept = tuple(each for each in plan.orders if _key(each.slot) not in taken)
    draft = tuple(each for each in plan.draft if _key(each.slot) not in taken)
    return plans.restore(replace(plan, orders=kept, draft=draft), orders)
