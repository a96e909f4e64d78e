"""Moving the army, one unit after another."""

from collections.abc import Iterator, Sequence
from functools import cache, partial
from itertools import islice

from rules.classic.battle import Battle, PhaseName, Referee
from rules.classic.mechanics import charge_moves, charges, march, missiles
from rules.classic.mechanics.move_order import Move
from rules.classic.phases.charge import dry_run as charging
from rules.classic.phases.movement import dry_run, nudging, suggestions
from rules.classic.phases.turn_phase import Given, TurnPhase
from rules.classic.unit import Unit
from rules.classic.verbs import ADVANCE_ALL, ALL_ADVANCE, MOVING, RESERVE, Reserve
from rules.core.game import groups
from rules.core.game.answers import Action, Nudge, Option
from rules.core.orders import verbs
from rules.core.orders.grammar import Verb
from rules.core.orders.order import THE_REST_HOLD, Blanket, Order
from rules.core.orders.steps import Advance, Charge, Step
from rules.core.refusals import Illegal, OutOfTurn, if_legal
from rules.core.sides import Side
from rules.core.text.words import listing

MOST_MOVES = 6


class MovingPhase(TurnPhase):
    """What the Movement and Reserves phases have in common."""

    action = Action.MOVE
    move_name: str

    def is_able(self, battle: Battle, unit: Unit) -> bool:
        return if_legal(march.gap_to_keep, battle, unit) is not None

    def army_options(self, battle: Battle, side: Side) -> list[Option]:
        advance = Option(Action.MOVE, Order.to(None, ALL_ADVANCE), "All the rest advance")
        return super().army_options(battle, side) + ([] if self.is_over(battle) else [advance])

    def offers(self, battle: Battle, unit: Unit) -> list[Option]:
        return [
            *islice(suggestions.options(battle, unit), MOST_MOVES),
            *super().offers(battle, unit),
        ]

    def order_unit(self, given: Given, unit: Unit, steps: Sequence[Step]) -> None:
        if steps and all(step.moves for step in steps):
            _move(given, unit, [step.step if isinstance(step, Reserve) else step for step in steps])
        else:
            super().order_unit(given, unit, steps)

    def carry_out(self, referee: Referee, side: Side, order: Order) -> None:
        """A test falls in the middle of a move, so the whole order is tried before its first."""
        trial = partial(self.give, Referee.on_a_copy(referee.battle), order)
        self.give(referee, order, before_a_test=cache(trial))

    def pace(self, battle: Battle, unit: Unit) -> float:
        return march.begin(battle, unit).reach()

    def order_army(self, given: Given, step: Step) -> None:
        if step != ALL_ADVANCE:
            super().order_army(given, step)
        elif units := self.waiting(given.battle, given.battle.to_act):
            for unit in groups.front_first(units):
                _move(given, unit, [Advance(self.pace(given.battle, unit))])
        else:
            raise Illegal("No unit is left to move in this phase.", "K12")

    def nudge(self, battle: Battle, side: Side, order: Order, nudge: Nudge) -> Order:
        match self.give(Referee.on_a_copy(battle), order).moves:
            case [move]:
                steps = nudging.nudged(battle, battle.units[move.unit.id], move, nudge)
                in_reserves = isinstance(order[0].step, Reserve)
                return Order.to(move.unit.id, *(map(Reserve, steps) if in_reserves else steps))
        raise Illegal("That order has no one move to adjust.")

    def lines(self, before: Battle, given: Given) -> Iterator[str]:
        yield from dry_run.outlook(given)
        yield from self.if_skipped(before, self.passed_over(before, given))

    def cautions(self, before: Battle, given: Given) -> Iterator[str]:
        for move in given.moves:
            yield from (f"{move.unit.id} is stopped by {each}" for each in move.march.stoppers)
            yield from dry_run.tests(move)
            yield from dry_run.open_sides(given.battle, move.unit)
        for unit in self.passed_over(before, given):
            yield from dry_run.open_sides(before, unit)

    def if_skipped(self, battle: Battle, units: Sequence[Unit]) -> Iterator[str]:
        if len(units) == 1:
            yield f"{units[0].id} gives up its {self.move_name}."
        elif units:
            yield f"{listing(unit.id for unit in units)} give up their {self.move_name}s."


class MovementPhase(MovingPhase):
    """It opens with charges too, since the Charge phase is skipped if no charge would arrive."""

    name = PhaseName.MOVEMENT
    prompt = "move {units}, or pass."
    hint = "Your whole army moves now. Each unit may wheel, turn or reform once without a test."
    verbs: Sequence[Verb] = (*MOVING, ADVANCE_ALL, verbs.CHARGE)
    blanket = THE_REST_HOLD
    move_name = "move"

    def offers(self, battle: Battle, unit: Unit) -> list[Option]:
        *moves, hold = super().offers(battle, unit)
        if missiles.has_a_shot(battle, unit):
            return [Option(Action.HOLD, hold.order, "Stand still, ready to shoot"), *moves]
        return [*moves, hold]

    def order_unit(self, given: Given, unit: Unit, steps: Sequence[Step]) -> None:
        match steps:
            case [Charge(str(target))] if given.battle.may_charge:
                given.charges.append(charges.declare(given.referee, unit, target))
            case [Charge()]:
                raise OutOfTurn("It is the Movement phase, and your Charge phase is over.", "K11")
            case _:
                super().order_unit(given, unit, steps)

    def proceed(self, referee: Referee) -> bool:
        if declared := bool(referee.battle.charges):
            charge_moves.resolve(referee)
        return declared

    def lines(self, before: Battle, given: Given) -> Iterator[str]:
        yield from charging.odds(given)
        if given.charges:
            yield from charging.sides_taken(before, given, self.left_out(before, given))
        elif not given.battle.charges:
            yield from dry_run.outlook(given)
        yield from dry_run.shots_spoiled(given)
        yield from self.if_skipped(before, self.passed_over(before, given))

    def cautions(self, before: Battle, given: Given) -> Iterator[str]:
        yield from charging.cautions(given)
        yield from super().cautions(before, given)
        yield from charging.shots_given_up(given)

    def losses(self, given: Given) -> Iterator[str]:
        return charging.likely_losses(given)


class ReservesPhase(MovingPhase):
    """Units that are clear of the enemy move again (K16)."""

    name = PhaseName.RESERVES
    prompt = "move {units} again, or pass."
    hint = "Units that are clear of the enemy move a second time. Mind the enemy's reach."
    verbs = (*MOVING, ADVANCE_ALL, RESERVE)
    blanket = Blanket("no reserves")
    move_name = "reserve move"


def _move(given: Given, unit: Unit, steps: Sequence[Step]) -> None:
    if given.battle.charges:
        raise Illegal("Give the charges on their own, and then the other moves.", "K11")
    given.moves.append(move := Move(given.battle, unit, steps))
    failed = None
    if given.before_a_test and move.march.tests:
        given.before_a_test()
        failed = move.roll(given.referee)
    move.make(given.referee, failed)
    given.halted = unit if failed else None
    given.battle.may_charge = False
