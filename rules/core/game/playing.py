"""The half of a ruleset that offers, previews and carries out orders."""

import random
from collections.abc import Sequence
from functools import cached_property, partial
from typing import Any, Generic

from rules.core.chance.dice import Dice, LooseDice
from rules.core.chance.events import Note
from rules.core.game import asking, closeups, questions, standing_orders
from rules.core.game.answers import (
    Action,
    Commander,
    Decision,
    DryRun,
    Lens,
    Level,
    Nudge,
    Option,
    Outcome,
    Preview,
)
from rules.core.game.battle import AnyBattle
from rules.core.game.computer import Computer
from rules.core.game.questions import Progress
from rules.core.game.referee import Referee
from rules.core.game.standing_orders import SetStanding, StandingOrder, changes_standing
from rules.core.game.turns import Turns
from rules.core.game.views import Views
from rules.core.orders import grammar, verbs
from rules.core.orders.grammar import Verb
from rules.core.orders.order import Order
from rules.core.orders.steps import END_TURN, PASS
from rules.core.refusals import Illegal, Malformed, OutOfTurn, Refusal
from rules.core.sides import Side
from rules.core.table.scene import Scene
from rules.core.table.terrain import Measure


class Playing(Generic[AnyBattle]):
    """A game subclasses `Ruleset`, which adds its armies and starts its battles.

    No method changes a battle that it is given, and each raises a `Refusal` for bad input. Where
    one takes an order, it also takes the text that a player typed, which is parsed here alone.
    """

    title: str
    turns: Turns[AnyBattle]
    views: Views[AnyBattle]
    standing_orders: Sequence[StandingOrder] = ()
    measure = Measure.INCHES

    @cached_property
    def computer(self) -> Computer[AnyBattle]:
        return Computer(self.turns)

    @cached_property
    def verbs(self) -> Sequence[Verb]:
        """List every verb, in the order that `/help` teaches them."""
        phases = (*self.turns.phases, *self.turns.reactions, *self.turns.set_up)
        own = dict.fromkeys(verb for phase in phases for verb in phase.verbs)
        standing = [standing_orders.verb(self.standing_orders)] if self.standing_orders else []
        ending = [verbs.END_TURN] if any(phase.takes_end_turn for phase in phases) else []
        return tuple(dict.fromkeys((*own, verbs.HOLD, verbs.PASS, *ending, *standing)))

    # What a player may do.

    def decision(self, battle: AnyBattle) -> Decision | None:
        """Say who must decide what. There is no decision once the battle is over."""
        return self.turns.decision(battle)

    def awaits(self, battle: AnyBattle, side: Side) -> bool:
        return side in self.turns.awaited(battle) and not self.turns.phase(battle).automatic

    def options(
        self, battle: AnyBattle, side: Side, unit: str | None = None, after: Order | str = ""
    ) -> list[Option]:
        """List good legal orders, best first: for one unit, or else the few that need none picked.

        With `after`, they are the steps that could follow that order.
        """
        if not self.awaits(battle, side):
            return []
        phase = self.turns.phase(battle)
        if not unit:
            return self.turns.army_options(battle, side)
        if (found := battle.find(unit, side)).side is not side:
            return []
        if after:
            return phase.next_steps(battle, found, self.read(after))
        return phase.unit_options(battle, found)

    def companions(self, battle: AnyBattle, side: Side, units: Sequence[str]) -> list[str]:
        """List the units that could be added to some that are to move together. It is quick."""
        group = self._group(battle, side, units)
        return [u.id for u in self.turns.phase(battle).companions(battle, group)] if group else []

    def commanders(self, battle: AnyBattle, side: Side, units: Sequence[str]) -> list[Commander]:
        """List who could give some units their order, with the usual choice first."""
        group = self._group(battle, side, units)
        return self.turns.phase(battle).commanders(battle, group) if group else []

    def group_options(
        self, battle: AnyBattle, side: Side, units: Sequence[str], by: str | None = None
    ) -> list[Option]:
        """List good orders for some units together, best first. `by` names their commander."""
        group = self._group(battle, side, units)
        return self.turns.phase(battle).group_options(battle, group, by) if group else []

    def can(self, battle: AnyBattle, side: Side, unit: str, action: Action) -> bool:
        """Say whether a unit has any order of one kind, far more quickly than `options` would."""
        own = self.awaits(battle, side) and (found := battle.find(unit, side)).side is side
        return own and self.turns.phase(battle).can(battle, found, action)

    def standing(self, battle: AnyBattle, side: Side) -> list[tuple[Option, bool]]:
        """List every standing order that a side could give its army, and if it is in force."""
        return list(standing_orders.menu(self.standing_orders, battle.standing, side))

    def late_order(self, battle: AnyBattle, side: Side) -> Order:
        """Give the harmless order that is played for a side that has run out of time."""
        return self.turns.phase(battle).late_order(battle, side)

    def advise(self, battle: AnyBattle, side: Side, level: Level, luck: random.Random) -> Order:
        """Give the computer's order. It gives the default answer to a rule's question."""
        if battle.pause:
            return self.late_order(battle, side)
        return self.computer.advise(battle, side, level, luck)

    # Giving orders.

    def read(self, order: Order | str) -> Order:
        if isinstance(order, Order):
            return order
        parsed = questions.read(order) or grammar.parse(order, self.verbs)
        self.require_measure(order)
        if (step := parsed[0].step) in (PASS, END_TURN) and parsed.subject:
            text = f"`{step}` is for your whole army, and takes no unit. For one, use `hold`."
            raise Malformed(text)
        return parsed

    def require_measure(self, text: str) -> None:
        if grammar.has_another_measure(text, self.measure):
            inches = self.measure is Measure.INCHES
            right, wrong = ("inches", "centimetres") if inches else ("centimetres", "inches")
            raise Malformed(f"{self.title} is measured in {right}, and not in {wrong}.")

    def apply(
        self, battle: AnyBattle, side: Side, order: Order | str, dice: Dice
    ) -> Outcome[AnyBattle]:
        """Carry out one order and no more. A refusal rolls nothing."""
        given, order = order, self._from(battle, side, order)
        if changes_standing(order):
            referee = Referee(battle.copy(), dice)
            self._change_standing(referee, side, order)
            return referee.outcome()
        if battle.pause or questions.is_answer(order):
            stopped = battle.pause and battle.pause.progress.order
            step = partial(self._carry_out, *stopped) if stopped else self.turns.proceed
            return asking.go_on(battle, order, dice, step)
        progress, step = Progress((side, str(given))), partial(self._carry_out, side, order)
        outcome = asking.take_step(battle, progress, dice, step)
        assert outcome
        if outcome.state.pause and not outcome.state.pause.progress.faces:
            self.dry_run(battle, side, order)  # A later step of the order may yet be refused.
        return outcome

    def proceed(self, battle: AnyBattle, dice: Dice) -> Outcome[AnyBattle] | None:
        """Take the next step that leaves nobody a choice, if there is one."""
        if battle.result or battle.pause:
            return None
        return asking.take_step(battle, Progress(), dice, self.turns.proceed)

    def play(
        self, battle: AnyBattle, side: Side, order: Order | str, dice: Dice
    ) -> Outcome[AnyBattle]:
        """Carry out an order and all that follows from it, up to the next real decision."""
        return self.play_on(self.apply(battle, side, order, dice), dice)

    def play_on(self, outcome: Outcome[AnyBattle], dice: Dice) -> Outcome[AnyBattle]:
        """Add every step that leaves nobody a choice, up to the next real decision."""
        events = list(outcome.events)
        while following := self.proceed(outcome.state, dice):
            outcome = following
            events += outcome.events
        return Outcome(outcome.state, tuple(events))

    def allows(self, battle: AnyBattle, side: Side, order: Order | str) -> bool:
        try:
            self.apply(battle, side, order, LooseDice(0))
        except Refusal:
            return False
        return True

    # Looking before giving one.

    def dry_run(self, battle: AnyBattle, side: Side, order: Order | str) -> DryRun[AnyBattle]:
        """Check an order, and carry it out on a copy as far as it goes without dice."""
        order, referee = self._from(battle, side, order), Referee.on_a_copy(battle)
        referee.battle.arrows = ()
        if changes_standing(order):
            self._change_standing(referee, side, order)
            return DryRun(referee.battle, None, [event.text for event in referee.events])
        if battle.pause or questions.is_answer(order):
            return asking.dry_run(referee.battle, order)
        return self.turns.dry_run(referee.battle, side, order)

    def preview(self, battle: AnyBattle, side: Side, order: Order | str) -> Preview:
        return closeups.preview(self.views, battle, side, self.dry_run(battle, side, order))

    def nudge(self, battle: AnyBattle, side: Side, order: Order | str, nudge: Nudge) -> Order:
        """Give the order that ends a little to one side of where this one does."""
        order = self._from(battle, side, order)
        if battle.pause or questions.is_answer(order):
            raise Illegal("An answer has no move to adjust.")
        self.turns.require_due(battle, side, order)
        return self.turns.phase(battle).nudge(battle, side, order, nudge)

    def scene(self, battle: AnyBattle, viewer: Side | None, lens: Lens | None = None) -> Scene:
        """Describe the board as a viewer sees it. A viewer of None is the public."""
        if not lens:
            return self.views.board(battle, viewer)
        side = battle.find(lens.unit, viewer).side if lens.unit else None
        after = [self.dry_run(battle, side, order).battle for order in lens.orders if side]
        return closeups.through_lens(self.views, battle, viewer, lens, after)

    def _from(self, battle: AnyBattle, side: Side, order: Order | str) -> Order:
        """Read an order, from a side that must be free to give one."""
        if battle.result:
            raise OutOfTurn("The battle is over.")
        if not self.awaits(battle, side):
            raise OutOfTurn(f"The battle is waiting for {side.enemy.label}.")
        return self.read(order)

    def _carry_out(self, side: Side, order: Order | str, referee: Referee[AnyBattle]) -> bool:
        referee.battle.arrows = ()
        self.turns.carry_out(referee, side, self.read(order))
        return True

    def _group(self, battle: AnyBattle, side: Side, names: Sequence[str]) -> list[Any]:
        """Find some units, or none unless their side is to act and they are all its own."""
        units = {(unit := battle.find(name, side)).id: unit for name in names}
        own = self.awaits(battle, side) and all(Side.of(id) is side for id in units)
        return list(units.values()) if own else []

    def _change_standing(self, referee: Referee[AnyBattle], side: Side, order: Order) -> None:
        battle = referee.battle
        for clause in order:
            if not isinstance(clause.step, SetStanding):
                raise Malformed("Change a standing order on its own, with no other steps.")
            unit = battle.own_unit(side, [clause]).id if clause.subject else None
            battle.standing, text = standing_orders.change(
                self.standing_orders, battle.standing, side, unit, clause.step
            )
            referee.record(Note(text=text, secret=True))
