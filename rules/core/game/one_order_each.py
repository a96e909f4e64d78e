"""The commonest kind of phase, in which each unit of the side to act gets one order."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any, Generic

from rules.core.chance.events import Declared
from rules.core.game.answers import Action, DryRun, Option
from rules.core.game.battle import AnyBattle, BaseBattle
from rules.core.game.phase import Phase
from rules.core.game.referee import Referee
from rules.core.orders.order import Order
from rules.core.orders.steps import END_TURN, HOLD, PASS, Step
from rules.core.refusals import Illegal
from rules.core.sides import Side
from rules.core.text.words import listing


class Act(Generic[AnyBattle]):
    """One unit's order, once it is known to be legal. The same object is previewed and played."""

    def declare(self, referee: Referee[AnyBattle]) -> None:
        """Do the part that needs no dice."""

    def roll(self, referee: Referee[AnyBattle]) -> None:
        """Do the rest."""

    def suppose(self, referee: Referee[AnyBattle]) -> None:
        """In a preview only, put the unit where good dice would take it."""

    def prospects(self, battle: AnyBattle) -> Iterable[str]:
        """Say what would come of it, with the odds."""
        return ()

    def cautions(self, battle: AnyBattle) -> Iterable[str]:
        """Say what a player would want to know first."""
        return ()

    def others(self) -> tuple[str, ...]:
        """Name the other units that belong in its close-up, such as a target."""
        return ()


class OneOrderEach(Phase[AnyBattle], ABC):
    """It takes `hold`, `pass` and `end turn` itself. Each unit needs a field `acted: bool`."""

    takes_end_turn = True

    @abstractmethod
    def has_a_choice(self, battle: AnyBattle, unit: Any) -> bool:
        """Say whether a unit that has yet to act could do more than hold."""

    @abstractmethod
    def prepare(self, battle: AnyBattle, unit: Any, step: Step) -> Act[AnyBattle]:
        """Check a step of one of this phase's verbs, and change nothing."""

    @abstractmethod
    def suggest(self, battle: AnyBattle, unit: Any) -> Iterable[Option]:
        """List good orders for a unit, best first. Holding is added last, if it is left out."""

    def if_held(self, battle: AnyBattle, units: Sequence[Any]) -> Iterable[str]:
        """Say what it means for one or more units to hold, in the lines of a preview."""
        return [f"That leaves {listing(unit.id for unit in units)} with no order."]

    def given_up(self, battle: AnyBattle, units: Sequence[Any]) -> Iterable[str]:
        """Say what some units give up by holding. These are cautions, which can stop a plan."""
        return ()

    def begin(self, battle: AnyBattle) -> None:
        for unit in battle.units.values():
            unit.acted = False

    def can_act(self, battle: AnyBattle, unit: Any) -> bool:
        return not unit.acted and self.has_a_choice(battle, unit)

    def has_acted(self, battle: AnyBattle, side: Side, unit: Any | None) -> bool:
        return unit is not None and unit.acted

    def unit_options(self, battle: AnyBattle, unit: Any) -> list[Option]:
        if not self.can_act(battle, unit):
            return []
        options = list(self.suggest(battle, unit))
        if not any(option.action is Action.HOLD for option in options):
            options.append(Option(Action.HOLD, Order.to(unit.id, HOLD), "Hold"))
        return options

    def carry_out(self, referee: Referee[AnyBattle], side: Side, order: Order) -> None:
        self._declare(referee, side, order)[1].roll(referee)

    def dry_run(self, battle: AnyBattle, side: Side, order: Order) -> DryRun[AnyBattle]:
        referee = Referee.on_a_copy(battle)
        units, act = self._declare(referee, side, order)
        after, step, told = referee.battle, order[0].step, [each.text for each in referee.events]
        act.suppose(referee)
        idle = units if step in (HOLD, PASS, END_TURN) else []
        return DryRun(
            after,
            units[0].id if order.subject else None,
            chain(told, act.prospects(after), self.if_held(after, idle) if idle else ()),
            chain(act.cautions(after), self.given_up(after, idle)),
            can_nudge=step.moves,
            also_shows=act.others(),
        )

    def _declare(
        self, referee: Referee[AnyBattle], side: Side, order: Order
    ) -> tuple[list[Any], Act[AnyBattle]]:
        battle, step, rule = referee.battle, order[0].step, referee.battle.ACTIVATION_RULE
        require_one_step(battle, order)
        act: Act[AnyBattle] = Act()
        if step in (PASS, END_TURN):
            units, what = self.waiting(battle, side), "turn" if step == END_TURN else self.title
            referee.record(Declared(action="hold", text=f"{side.label} ends the {what}."))
            battle.resting = step == END_TURN
        else:
            units = [unit := battle.own_unit(side, order)]
            if unit.acted:
                raise Illegal(f"{unit} has had its order in this {self.title}.", rule)
            if step == HOLD:
                referee.record(Declared(action="hold", text=f"{unit} holds."))
            else:
                act = self.prepare(battle, unit, step)
        for unit in units:
            unit.acted = True
        act.declare(referee)
        return units, act


def require_one_step(battle: BaseBattle[Any], order: Order) -> None:
    if len(order) > 1:
        text = "An order is one step for one unit. For several at once, use `/plan`."
        raise Illegal(text, battle.ACTIVATION_RULE)
