"""Orders for several units, or for several phases: the first is given, and the rest are planned.

They travel as short forms in one text, such as `R1 advance 3; R2 shoot B1; the rest hold`.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any

from rules.core.game.answers import DryRun, Preview, Slot
from rules.core.game.ruleset import Ruleset
from rules.core.orders import grammar
from rules.core.orders.order import Blanket, Order
from rules.core.orders.steps import END_TURN, PASS
from rules.core.refusals import Illegal, Malformed, OutOfTurn, Refusal
from rules.core.sides import Side
from rules.core.table.scene import Ghost
from rules.core.text.words import quoted
from rules.play import plans
from rules.play.plans import Plan, Planned

_IDS = re.compile(r"[RB][0-9]+(?: [RB][0-9]+)*", re.IGNORECASE)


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

    def with_text(self, text: str) -> "Queue":
        queue, orders = self, cut(self.ruleset, text)
        for order in orders:
            try:
                queue = queue.then(order)
            except Refusal as refusal:
                raise (_blamed(order, refusal) if len(orders) > 1 else refusal) from None
        return queue

    def _joined(self, order: Order | Blanket) -> "Queue | None":
        """Make one order of this and the first, in a phase that takes several units at once."""
        if self.plan is not None or len(self.lines) != 1 or isinstance(order, Blanket):
            return None
        both = Order((*self.lines[0].given, *order))
        try:
            run = self.ruleset.dry_run(self.start, self.side, both)
        except Refusal:
            if self.lines[0].slot and self._slot_if_any(order):
                return None
            raise  # No plan could hold it instead.
        return replace(self, lines=(replace(self.lines[0], order=both, run=run),))

    def _added(self, order: Order | Blanket) -> "Queue":
        if self.plan is None and not self.lines:
            slot, before = self._first_slot(order), self.start
        else:
            slot = self._later_slot(order)
            before = self._before(slot)
        run = self.ruleset.dry_run(before, self.side, _as_given(order))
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
            self.ruleset.dry_run(self.start, self.side, _as_given(order))  # It says why.
            text = f"`{order}` would have to wait for {slot.moment.label}. Put it in a `/plan`."
            raise Illegal(text, turns.rule)
        for line in self.lines:
            if line.slot and _key(line.slot) == _key(slot):
                raise Illegal(f"`{order}` would replace `{line.order}`. Put their steps together.")
        return slot

    def _before(self, slot: Slot) -> Any:
        slots = [*(line.slot for line in self.lines if line.slot), slot]
        in_sequence = slots == sorted(slots, key=_place)
        if self.lines and in_sequence and not (self.plan and self.plan.orders):
            return self.ruleset.turns.skip_to(self.battle, self.side, slot.moment)
        typed = [Planned(short(line.order), line.slot, ()) for line in self.lines if line.slot]
        plan = _ahead_of(self.plan or Plan(), typed)
        return plans.state_before(self.ruleset, self.start, self.side, plan, slot)


def check(
    ruleset: Ruleset[Any], state: Any, side: Side, text: str, plan: Plan | None = None
) -> Queue:
    """Check some short forms, and refuse them all if any one would be refused."""
    queue = Queue(ruleset, state, side, plan)
    return (plan is None and _as_one(queue, text)) or queue.with_text(text)


def _blamed(order: Order | Blanket, refusal: Refusal) -> Refusal:
    """Say which of several orders a refusal is about."""
    return type(refusal)(f"{quoted(short(order))}: {refusal.message}", refusal.rule)


def begin(ruleset: Ruleset[Any], state: Any, side: Side, text: str, plan: Plan) -> tuple[str, Plan]:
    """Give the order to play now, and the plan with those that follow it at its head."""
    first, *others = cut(ruleset, text)
    if isinstance(first, Order) and len(first) == 1 and not others:
        return text, plan
    now, *later = check(ruleset, state, side, text, None).lines
    planned = [
        Planned(short(line.order), line.slot, _premises(line.run)) for line in later if line.slot
    ]
    as_typed = not later and not isinstance(now.order, Blanket)
    return text if as_typed else short(now.given), _ahead_of(plan, planned)


def preview(
    ruleset: Ruleset[Any], state: Any, side: Side, text: str, plan: Plan | None = None
) -> Preview:
    """Preview one order or several. With a `plan`, they are shown as additions to it."""
    lines = check(ruleset, state, side, text, plan).lines
    each = [ruleset.preview(line.before, side, line.given) for line in lines]
    if len(each) == 1:
        return each[0]
    ghosts = {ghost.piece.id: Ghost(ghost.piece) for one in each for ghost in one.scene.ghosts}
    scene = replace(
        each[0].scene,
        ghosts=tuple(ghosts.values()),
        arrows=tuple(dict.fromkeys(arrow for one in each for arrow in one.scene.arrows)),
        focus=tuple(point for one in each for point in one.scene.focus),
        areas=(),
    )
    told = (
        [f"`{short(lines[0].order)}` is given now, and the rest become your plan."]
        if plan is None
        else []
    )
    for one in each:  # A message has room for what each unit does, and for the warnings.
        told += [*one.lines[:1], *(line for line in one.lines[1:] if line.startswith("⚠"))]
    return Preview(None, tuple(told), scene)


def cut(ruleset: Ruleset[Any], text: str) -> list[Order | Blanket]:
    """Cut short forms into an order for each unit, brigade or army that is spoken to."""
    if len(text) > (limit := grammar.MAX_ORDER_LENGTH):
        raise Malformed(f"An order is at most {limit} characters; this is {len(text)}.")
    blankets = {each.words: each for each in ruleset.turns.blankets}
    pattern = rf"(?:\band )?\b({'|'.join(blankets)})(?: this turn)?\b(?:,? and\b)?"
    orders: list[Order | Blanket] = []
    for piece in re.split(pattern, grammar.tidy(text)):
        if piece in blankets:
            orders.append(blankets[piece])
        elif re.sub(r"\b(?:and|then)\b|[ ,.;!]", "", piece):
            orders += _by_unit(ruleset, ruleset.read(piece))
    return orders or [ruleset.read(text)]


def by_phase(
    ruleset: Ruleset[Any], state: Any, side: Side, order: Order | Blanket
) -> list[Order | Blanket]:
    """Cut a unit's order where a later phase begins, as in `R1 advance 8; charge B1`."""
    if isinstance(order, Blanket) or len(order) == 1:
        return [order]
    parts: list[Order] = []
    for clause in order:
        step = Order((clause,))
        try:
            later = not parts or (
                ruleset.turns.schedule(state, side, step).moment
                > ruleset.turns.schedule(state, side, parts[-1]).moment
            )
        except Refusal:  # The order is refused in its own words when it is checked.
            later = False
        parts[-1:] = [*parts[-1:], step] if later else [Order((*parts[-1], clause))]
    return [*parts]


def short(order: Order | Blanket | str) -> str:
    """Write an order as logs, plans and buttons hold it."""
    return re.sub(r"\b[rb][0-9]+\b", lambda id: id[0].upper(), str(order))


def _by_unit(ruleset: Ruleset[Any], order: Order) -> Iterator[Order]:
    def subject(index: int) -> str | None:
        return None if order[index].step in (PASS, END_TURN) else order[index].subject

    for name, indexes in groupby(range(len(order)), subject):
        steps = [order[index].step for index in indexes]
        if not name or not _IDS.fullmatch(name):
            yield Order.to(name, *steps)
        elif ruleset.has_brigades:
            yield Order.to(name.upper(), *steps)
        else:
            yield from (Order.to(id, *steps) for id in name.upper().split())


def _as_one(queue: Queue, text: str) -> Queue | None:
    """Take a text whole, if the phase does."""
    try:
        order = queue.ruleset.read(text)
        run = queue.ruleset.dry_run(queue.start, queue.side, order)
    except Refusal:
        return None
    return replace(queue, lines=(Line(order, None, queue.start, run),))


def _as_given(order: Order | Blanket) -> Order:
    return order.order if isinstance(order, Blanket) else order


def _premises(run: DryRun[Any]) -> tuple[str, ...]:
    return tuple(run.cautions if run.premises is None else run.premises)


def _key(slot: Slot) -> object:
    return slot.moment, slot.unit


def _place(slot: Slot) -> tuple[Any, bool]:
    return slot.moment, slot.unit is None


def _ahead_of(plan: Plan, orders: list[Planned]) -> Plan:
    """Put orders at the head of a plan, in place of any for the same units and phases."""
    if not orders:
        return plan
    taken = [_key(each.slot) for each in orders]
    kept = tuple(each for each in plan.orders if _key(each.slot) not in taken)
    return plans.restore(replace(plan, orders=kept), orders)
