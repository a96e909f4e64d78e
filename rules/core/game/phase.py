"""One phase of a game: who may act in it, what they may do, and what ends it."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any, Generic

from rules.core.game import groups, nudges
from rules.core.game.answers import Action, Commander, Decision, DryRun, Moment, Nudge, Option
from rules.core.game.battle import AnyBattle
from rules.core.game.referee import Referee
from rules.core.game.standing_orders import StandingOrder
from rules.core.orders.grammar import Verb
from rules.core.orders.order import PASSING, Blanket, Order
from rules.core.refusals import OutOfTurn
from rules.core.sides import Side
from rules.core.table.geometry import Block
from rules.core.text.words import listing


class Phase(Generic[AnyBattle]):
    """A ruleset subclasses this once for each of its phases, and lists them in its `Turns`.

    As it stands, it is a phase in which no unit can act, and which therefore ends at once.
    A phase keeps no state: all of that is in the battle.
    """

    name: str
    """Snapshots and position files call the phase by this name."""
    prompt = ""
    """The post asks the player this. `{units}` stands for the units that may act."""
    hint = ""
    """A player's first battle shows this line of advice under the prompt."""
    verbs: Sequence[Verb] = ()
    """These verbs belong to this phase. `hold` and `pass` suit any, and are left out."""
    action: Action | None = None
    """The short command of this kind, such as `/shoot`, suggests the units that may act."""
    blanket: Blanket | None = None
    """A plan can end its part in this phase with these words."""
    secret = False
    """Both sides decide at once, and neither sees the other's orders."""
    automatic = False
    """The referee plays the whole phase, and takes no order in it."""
    takes_end_turn = False
    """The phase honours `end turn`, which is therefore on offer in it."""
    planned_answer: StandingOrder | None = None
    """The phase is one unit's answer to the enemy, which a plan can hold for the whole battle."""

    @property
    def title(self) -> str:
        return f"{self.name.capitalize()} phase"

    # Who may act.

    def sides(self, battle: AnyBattle) -> tuple[Side, ...]:
        return (battle.to_act,)

    def can_act(self, battle: AnyBattle, unit: Any) -> bool:
        """Say whether a unit of the side to act has anything left to do in this phase."""
        return False

    def can(self, battle: AnyBattle, unit: Any, action: Action) -> bool:
        """Say whether such a unit has any order of one kind. It must be quick."""
        fits = action in (self.action, Action.HOLD) and not battle.resting
        return fits and self.can_act(battle, unit)

    def waiting(self, battle: AnyBattle, side: Side) -> list[Any]:
        """List the units that a side could give an order to."""
        units = [] if battle.resting else battle.army(side)
        return [unit for unit in units if self.can_act(battle, unit)]

    def decision(self, battle: AnyBattle, moment: Moment) -> Decision:
        sides = self.sides(battle) or (battle.to_act,)
        units = tuple(unit.id for side in sides for unit in self.waiting(battle, side))
        prompt, hint = self.ask(battle, units), self.advice(battle, units)
        return Decision(sides, moment, prompt, hint, units, self.secret, self.is_reaction(battle))

    def ask(self, battle: AnyBattle, units: Sequence[str]) -> str:
        return self.prompt.format(units=listing(units) or "no unit")

    def advice(self, battle: AnyBattle, units: Sequence[str]) -> str:
        return self.hint

    def is_reaction(self, battle: AnyBattle) -> bool:
        """Say whether the decision is an answer to the enemy, which takes one tap on the post."""
        return self.planned_answer is not None

    # What is on offer. Every option must be legal, and the best comes first.

    def army_options(self, battle: AnyBattle, side: Side) -> list[Option]:
        """List the orders that need no unit picked. There must be at least one."""
        return [Option(Action.PASS, PASSING, f"End the {self.title}")]

    def unit_options(self, battle: AnyBattle, unit: Any) -> list[Option]:
        return []

    def next_steps(self, battle: AnyBattle, unit: Any, after: Order) -> list[Option]:
        """List the steps that could be added to a unit's order."""
        return []

    def late_order(self, battle: AnyBattle, side: Side) -> Order:
        """Give a harmless order for a player who has run out of time."""
        return PASSING

    def answer(self, battle: AnyBattle, choice: str) -> Order | None:
        """Give the order that a choice of `planned_answer` stands for, if it can be given now."""
        return None

    # Several units at once.

    def pace(self, battle: AnyBattle, unit: Any) -> float:
        """Say how far a unit that can move could advance. With 0, it joins no group."""
        return 0

    def together(self, battle: AnyBattle, unit: Any) -> tuple[str, ...]:
        """List the units that would take one order with a unit, itself included."""
        return (unit.id,)

    def companions(self, battle: AnyBattle, units: Sequence[Any]) -> list[Any]:
        """List the units that could be added to some that are to move together."""
        army = battle.army(units[0].side)
        able = [u for u in army if self.can(battle, u, Action.MOVE) and self.pace(battle, u)]
        return [u for u in able if u not in units] if all(u in able for u in units) else []

    def commanders(self, battle: AnyBattle, units: Sequence[Any]) -> list[Commander]:
        """List who could order some units, with the usual choice first. Most games need nobody."""
        return []

    def group_options(
        self, battle: AnyBattle, units: Sequence[Any], by: str | None
    ) -> list[Option]:
        """List orders for some units together, given by one of their `commanders`."""
        first, *rest = units
        if not rest:
            return self.unit_options(battle, first)
        able = self.companions(battle, [first])
        if not all(unit in able for unit in rest):
            return []
        pace = min(self.pace(battle, unit) for unit in units)
        return groups.options(
            lambda b, order: self.dry_run(b, first.side, order), battle, units, pace
        )

    # Orders.

    def carry_out(self, referee: Referee[AnyBattle], side: Side, order: Order) -> None:
        """Carry out an order. Every refusal must come before any die is rolled."""
        raise OutOfTurn(f"The {self.title} takes no orders.")

    def dry_run(self, battle: AnyBattle, side: Side, order: Order) -> DryRun[AnyBattle]:
        """Carry out an order on a copy, up to its dice. It refuses what `carry_out` would.

        The default suits a phase whose orders roll no dice.
        """
        referee = Referee.on_a_copy(battle)
        self.carry_out(referee, side, order)
        unit = battle.lookup(order.subject, side).id if order.subject else None
        lines = [event.text for event in referee.events]
        can_nudge = bool(unit) and len(order) == 1 and order[0].step.moves
        return DryRun(referee.battle, unit, lines, can_nudge=can_nudge)

    def nudge(self, battle: AnyBattle, side: Side, order: Order, nudge: Nudge) -> Order:
        """Give the order that ends a little to one side of where this one does."""
        zone = self.zone(battle, battle.lookup(order.subject, side)) if order.subject else None
        return nudges.nudged(partial(self.dry_run, battle, side), battle, order, nudge, zone)

    def zone(self, battle: AnyBattle, unit: Any) -> Block | None:
        """Give the ground that a nudge must keep a unit wholly within, if there is any."""
        return None

    # How it begins and ends.

    def begin(self, battle: AnyBattle) -> None:
        """Get the battle ready for this phase, with no dice and no events."""

    def proceed(self, referee: Referee[AnyBattle]) -> bool:
        """Take one step within the phase that leaves nobody a choice, and say if there was one."""
        return False

    def is_over(self, battle: AnyBattle) -> bool:
        units = () if battle.resting else (u for s in self.sides(battle) for u in battle.army(s))
        return not any(self.can_act(battle, unit) for unit in units)

    def is_ended_by(self, order: Order) -> bool:
        """Say whether an order ends the phase, even if some units could still act."""
        return False

    def finish(self, referee: Referee[AnyBattle]) -> None:
        """Resolve whatever happens once everybody has acted, such as the fights."""

    def skip(self, battle: AnyBattle) -> None:
        """Do the part of `finish` that needs no dice, for a plan that looks past this phase."""

    def if_skipped(self, battle: AnyBattle, units: Sequence[Any]) -> Iterable[str]:
        """Say what some units that could act here lose, if the turn is ended before this phase."""
        return [f"{listing(unit.id for unit in units)} will miss the {self.title}."]

    def has_acted(self, battle: AnyBattle, side: Side, unit: Any | None) -> bool:
        """Say whether it is too late in this phase to plan for a unit, or for the whole army."""
        return unit is not None and not self.can_act(battle, unit)


class SetUpPhase(Phase[AnyBattle]):
    """A phase before the first turn, such as deployment."""

    @property
    def title(self) -> str:
        return self.name.capitalize()
