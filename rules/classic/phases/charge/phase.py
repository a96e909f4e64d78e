"""Declaring charges, which are all made together when the phase ends."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from rules.classic.battle import Battle, PhaseName, Referee
from rules.classic.mechanics import charge_moves, charges, leadership, psychology_tests, routs
from rules.classic.phases.charge import dry_run, options
from rules.classic.phases.turn_phase import LONGEST_LABEL, Given, TurnPhase
from rules.classic.unit import Unit
from rules.core.chance.dice import LooseDice
from rules.core.game.answers import Action, Option
from rules.core.orders import verbs
from rules.core.orders.order import Blanket, Order
from rules.core.orders.steps import HOLD, Charge, Step
from rules.core.sides import Side
from rules.core.text.words import clip, listing, percent


class ChargePhase(TurnPhase):
    name = PhaseName.CHARGE
    prompt = "declare charges with {units}, or pass."
    hint = "Charges come before all other moves. Orders shows the odds of each."
    verbs = (verbs.CHARGE,)
    action = Action.CHARGE
    blanket = Blanket("no charges")
    hold_report = "does not charge"
    pass_label, pass_report = "No more charges", "declares no more charges"

    def is_able(self, battle: Battle, unit: Unit) -> bool:
        return any(charges.reaching(battle, unit, enemy) for enemy in battle.enemies(unit))

    def army_options(self, battle: Battle, side: Side) -> list[Option]:
        best = options.best_charges(battle, self.waiting(battle, side))
        return self._with_losses(battle, best + super().army_options(battle, side))

    def offers(self, battle: Battle, unit: Unit) -> list[Option]:
        hold = Option(Action.HOLD, Order.to(unit.id, HOLD), "Do not charge")
        return self._with_losses(battle, [*options.best_charges(battle, [unit]), hold])

    def order_unit(self, given: Given, unit: Unit, steps: Sequence[Step]) -> None:
        match steps:
            case [Charge(str(target))]:
                given.charges.append(charges.declare(given.referee, unit, target))
                given.battle.may_charge = False
            case _:
                super().order_unit(given, unit, steps)

    def proceed(self, referee: Referee) -> bool:
        return psychology_tests.as_the_turn_begins(referee)

    def finish(self, referee: Referee) -> None:
        psychology_tests.charge_from_hatred(referee)
        charge_moves.resolve(referee)
        routs.run_for_the_edge(referee)

    def lines(self, before: Battle, given: Given) -> Iterator[str]:
        yield from dry_run.odds(given)
        yield from dry_run.sides_taken(before, given, self.left_out(before, given))
        for unit in (*given.units, *self.passed_over(before, given)):
            if urge := psychology_tests.urge_to_charge(given.battle, unit):
                fails = percent(1 - leadership.nerve_of(unit).chance)
                yield f"{unit.id} hates {urge.target}, and may charge it unordered: {fails}."

    def cautions(self, before: Battle, given: Given) -> Iterator[str]:
        yield from dry_run.cautions(given)
        for unit in self.passed_over(before, given):
            yield from (
                f"{unit.id} could charge {c.target}" for c in charges.possible(before, unit)
            )
        yield from dry_run.shots_given_up(given)

    def losses(self, given: Given) -> Iterator[str]:
        yield from dry_run.likely_losses(given)
        for id in self._fleeing_off(given.battle):
            yield f"{id} flees off the table as the Charge phase ends, and is destroyed"

    def _fleeing_off(self, battle: Battle) -> list[str]:
        """List the routing units that leave the table at once, if this phase is over."""
        routing = [unit.id for unit in battle.army(battle.to_act) if unit.fleeing]
        if not routing or not self.is_over(battle):
            return []
        charge_moves.run_all_in(after := battle.copy())
        routs.run_for_the_edge(Referee(after, LooseDice(0)))
        return [id for id in routing if after.units[id].destroyed]

    def _with_losses(self, battle: Battle, offered: list[Option]) -> list[Option]:
        """Add to the label of each order that ends the phase which units then leave the table."""

        def labelled(option: Option) -> Option:
            after = self.give(Referee.on_a_copy(battle), option.order).battle
            if not (lost := self._fleeing_off(after)):
                return option
            tail = f"; {listing(lost)} will flee the table"
            label, room = option.label, LONGEST_LABEL - len(tail)
            if option.target and len(label) > room:  # The odds matter more than the name.
                label = re.sub(rf"(?<={option.target} ).*?(?=\()", "", label, count=1)
            return replace(option, label=clip(label, room) + tail)

        routing = any(unit.fleeing for unit in battle.army(battle.to_act))
        return [*map(labelled, offered)] if routing else offered
