"""What the phases of a turn have in common: one order may be for any number of units (K11)."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, groupby
from typing import NamedTuple

from rules.classic.battle import Battle, DeclaredCharge, PhaseName, Referee
from rules.classic.mechanics import charge_moves, charges
from rules.classic.mechanics.formation import Rows
from rules.classic.mechanics.move_order import Move
from rules.classic.mechanics.strikes import Strike
from rules.classic.unit import Unit
from rules.classic.verbs import ALL_ADVANCE
from rules.core.chance.events import Declared
from rules.core.game.answers import Action, DryRun, Option
from rules.core.game.casting import Casting
from rules.core.game.phase import Phase
from rules.core.orders.order import PASSING, Clause, Order
from rules.core.orders.steps import END_TURN, HOLD, PASS, Step
from rules.core.refusals import Illegal, Malformed
from rules.core.sides import Side
from rules.core.table.geometry import Block
from rules.core.text.words import listing

LONGEST_LABEL = 80
LONGEST_NAME = 28
"""A long name gives way to the odds, which are what the player chooses by."""
FOR_THE_ARMY = (PASS, END_TURN, ALL_ADVANCE)


class PlannedRally(NamedTuple):
    """The ranks and the place that a unit takes if it passes its test."""

    unit: Unit
    rows: Rows
    block: Block


@dataclass
class Given:
    """An order, carried out as far as its dice."""

    referee: Referee
    order: Order
    before_a_test: Callable[[], object] | None = None
    """A move takes its tests as it goes, and calls this first. With none, all are passed."""
    halted: Unit | None = None
    """This unit has failed a test, so the rest of the order no longer fits the table."""
    units: list[Unit] = field(default_factory=list)
    """The order names these units."""
    charges: list[DeclaredCharge] = field(default_factory=list)
    moves: list[Move] = field(default_factory=list)
    shots: list[Strike] = field(default_factory=list)
    castings: list[Casting[Battle]] = field(default_factory=list)
    rallies: list[PlannedRally] = field(default_factory=list)

    @property
    def battle(self) -> Battle:
        return self.referee.battle

    @property
    def ordered(self) -> dict[str, Unit]:
        """Give the units that the order names, and those that `all advance` has moved."""
        return {unit.id: unit for unit in (*self.units, *(move.unit for move in self.moves))}


class TurnPhase(Phase[Battle]):
    name: PhaseName
    takes_end_turn = True
    pass_label = "Hold all the rest"
    pass_report = "holds the rest"
    hold_report = "holds"

    def is_able(self, battle: Battle, unit: Unit) -> bool:
        """Say whether a unit that has had no order in this phase could do anything in it."""
        return False

    def can_act(self, battle: Battle, unit: Unit) -> bool:
        return not (battle.resting or unit.done) and self.is_able(battle, unit)

    def has_acted(self, battle: Battle, side: Side, unit: Unit | None) -> bool:
        return bool(unit and unit.done)

    def begin(self, battle: Battle) -> None:
        battle.enter(self.name)

    def skip(self, battle: Battle) -> None:
        charge_moves.run_all_in(battle)

    def if_skipped(self, battle: Battle, units: Sequence[Unit]) -> Iterable[str]:
        """A shot that is given up is a caution instead, and a routing unit still tries to rally."""
        return ()

    def army_options(self, battle: Battle, side: Side) -> list[Option]:
        return [Option(Action.PASS, PASSING, self.pass_label)]

    def unit_options(self, battle: Battle, unit: Unit) -> list[Option]:
        return self.offers(battle, unit) if self.can_act(battle, unit) else []

    def offers(self, battle: Battle, unit: Unit) -> list[Option]:
        """List the options of a unit that can act."""
        return [Option(Action.HOLD, Order.to(unit.id, HOLD), "Hold")]

    def late_order(self, battle: Battle, side: Side) -> Order:
        return Order.to(None, END_TURN)

    # Orders. All of an order is checked before any of its dice are rolled.

    def order_unit(self, given: Given, unit: Unit, steps: Sequence[Step]) -> None:
        """Carry out a unit's steps as far as their dice. With no steps, the unit holds."""
        if steps:
            raise Illegal(f"That is more than {unit.id} can do in one phase.", "K11")
        text = f"{unit} {self.hold_report}."
        given.referee.record(Declared(action="hold", unit=unit.id, text=text))

    def order_army(self, given: Given, step: Step) -> None:
        battle = given.battle
        what = "ends the turn" if step == END_TURN else self.pass_report
        given.referee.record(Declared(action="pass", text=f"{battle.to_act.label} {what}."))
        battle.may_charge, battle.resting = False, step == END_TURN
        for unit in self.waiting(battle, battle.to_act):
            self.pass_over(given, unit)

    def pass_over(self, given: Given, unit: Unit) -> None:
        unit.done = True

    def roll(self, given: Given) -> None:
        """Roll the dice of an order that has been accepted."""

    def carry_out(self, referee: Referee, side: Side, order: Order) -> None:
        self.roll(self.give(referee, order))

    def give(
        self, referee: Referee, order: Order, before_a_test: Callable[[], object] | None = None
    ) -> Given:
        battle, given = referee.battle, Given(referee, order, before_a_test)
        if any(step in (PASS, END_TURN) for step in order.steps[:-1]):
            raise Malformed("`pass` and `end turn` must be the last step of an order.")
        if order[0].step in FOR_THE_ARMY and order.subject:
            raise Malformed("That order is for your whole army, and takes no unit.")

        def unit_of(clause: Clause) -> Unit | None:
            return None if clause.step in FOR_THE_ARMY else battle.own_unit(battle.to_act, [clause])

        for unit, clauses in groupby(order, unit_of):
            if given.halted:
                referee.note(
                    f"{given.halted.id} has halted, so the rest of the order is not given."
                )
                break
            steps = [clause.step for clause in clauses if clause.step != HOLD]
            if unit:
                self._require_no_order_yet(battle, unit)
                given.units.append(unit)
                self.order_unit(given, unit, steps)
                unit.done = True
            else:
                for step in steps:
                    self.order_army(given, step)
        return given

    def _require_no_order_yet(self, battle: Battle, unit: Unit) -> None:
        if unit.done:
            others = listing((other.id for other in self.waiting(battle, unit.side)), "or")
            advice = f"Choose {others}, or `pass`." if others else "`pass` to go on."
            raise Illegal(f"{unit.id} has had its order in this phase. {advice}", "K11")

    # Dry runs. `before` is the battle as it was before the order.

    def lines(self, before: Battle, given: Given) -> Iterable[str]:
        """Say what would follow from an order, with the odds."""
        return ()

    def cautions(self, before: Battle, given: Given) -> Iterable[str]:
        """Say what a player would want to know first. A plan stops when a new one appears."""
        return ()

    def losses(self, given: Given) -> Iterable[str]:
        """Warn of likely losses. These stop no plan, since its owner can do nothing new."""
        return ()

    def dry_run(self, battle: Battle, side: Side, order: Order) -> DryRun[Battle]:
        given = self.give(Referee.on_a_copy(battle), order)
        for unit, rows, block in given.rallies:
            unit.rows, unit.block = rows, block
        alone = given.units[0].id if len(given.units) == 1 else None
        return DryRun(
            given.battle,
            alone,
            lines=chain((event.text for event in given.referee.events), self.lines(battle, given)),
            cautions=chain(self.cautions(battle, given), self.losses(given)),
            can_nudge=bool(alone) and len(given.moves) == 1,
            also_shows=(
                *(c.target for c in given.charges),
                *(s.target for s in given.shots),
                *(c.target.id for c in given.castings),
            ),
            premises=chain(self.cautions(battle, given), _sides_hit(given)),
        )

    def left_out(self, before: Battle, given: Given) -> list[Unit]:
        """List the units that could act, and that an order leaves alone."""
        ordered = given.ordered
        return [unit for unit in self.waiting(before, before.to_act) if unit.id not in ordered]

    def passed_over(self, before: Battle, given: Given) -> list[Unit]:
        """List the units that lose their chance to act because an order ends the phase."""
        return self.left_out(before, given) if given.order[-1].step in (PASS, END_TURN) else []


def _sides_hit(given: Given) -> Iterator[str]:
    for charge in given.charges:
        if charges.arrives(given.battle, charge):
            yield f"{charge.charger} hits {charge.target} in the {charge.edge}"
