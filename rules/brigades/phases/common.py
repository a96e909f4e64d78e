"""What the phases of Brigades share: orders for several units, `hold`, `pass` and nudges."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from rules.brigades import victory
from rules.brigades.battle import Battle, Referee
from rules.brigades.mechanics import instructions, lasting
from rules.brigades.mechanics.fighting import fight_odds, odds_text
from rules.brigades.mechanics.instructions import Instruction, order_for
from rules.brigades.mechanics.movement import characters
from rules.brigades.mechanics.shape_words import Form
from rules.brigades.mechanics.table.footprints import merged
from rules.brigades.unit import Unit
from rules.brigades.verbs import By, DeployInShape
from rules.core.chance.events import Declared
from rules.core.game import nudges
from rules.core.game.answers import Action, DryRun, Nudge, Option
from rules.core.game.phase import Phase
from rules.core.orders.order import Order
from rules.core.orders.steps import END_TURN, HOLD, PASS, GoTo, Step
from rules.core.refusals import Illegal, Malformed
from rules.core.sides import Side
from rules.core.table.geometry import Block, Point
from rules.core.text.words import listing

NUDGE = 2
"""A nudge moves a unit this many centimetres."""
Given = Sequence[Instruction]


def take_stock(referee: Referee) -> None:
    characters.tidy(referee.battle)
    lasting.note_who_is_engaged(referee.battle)
    victory.take_stock(referee)


def reported(referee: Referee) -> list[str]:
    return [event.text for event in referee.events]


class BrigadesPhase(Phase[Battle]):
    """It finds the units that an order names, and hands their instructions to `obey`."""

    takes_end_turn = True
    hold_label, holds = "Stay put", "its ground"

    def begin(self, battle: Battle) -> None:
        battle.faltering = battle.followers = ()
        for unit in battle.units.values():
            unit.acted = False

    def able(self, battle: Battle) -> list[str]:
        """List the ids of the units that could still act in this phase."""
        return [unit.id for unit in battle.army(battle.to_act) if self.can_act(battle, unit)]

    # What is on offer.

    def unit_options(self, battle: Battle, unit: Unit) -> list[Option]:
        if not self.can_act(battle, unit):
            return []
        hold = Option(Action.HOLD, Order.to(unit.id, HOLD), self.hold_label)
        return [*self.offers(battle, unit), hold]

    def offers(self, battle: Battle, unit: Unit) -> Iterable[Option]:
        """List the options of a unit that can act, besides holding."""
        return ()

    def flagged(self, battle: Battle, side: Side, option: Option) -> Option:
        """Put a warning on an option that is sure to lose a unit."""
        given = instructions.read(battle, side, option.order)
        after = self.dry_obey(Referee.on_a_copy(battle), side, given).battle
        lost = self._certain_losses(after, side, given)
        return replace(option, label=odds_text.flagged(option.label, lost))

    # Orders.

    def require_ready(self, battle: Battle, given: Given) -> None:
        """Refuse instructions that belong to this phase, but cannot be given just now."""
        if len(given) > 1:
            raise Malformed(
                "Only units' moves and charges can be strung together. Give one order at a time."
            )

    def is_ended_by(self, order: Order) -> bool:
        step = order[0].step
        return step in (PASS, END_TURN) or (step == HOLD and order.subject in instructions.THE_REST)

    def carry_out(self, referee: Referee, side: Side, order: Order) -> None:
        given = instructions.read(referee.battle, side, order)
        if self.is_ended_by(order):
            referee.battle.resting = given[0].step == END_TURN
            what = "turn" if referee.battle.resting else self.title
            referee.record(Declared(action="pass", text=f"{side.label} ends the {what}."))
        elif given[0].step == HOLD:
            self.hold(referee, given[0])
        else:
            self.obey(referee, side, given)

    @abstractmethod
    def obey(self, referee: Referee, side: Side, given: Given) -> None:
        """Carry out instructions that use this phase's own verbs."""

    def hold(self, referee: Referee, instruction: Instruction) -> None:
        for id in instruction.units:
            unit = referee.battle.units[id]
            self.stand_down(referee.battle, unit)
            referee.record(Declared(action="hold", unit=id, text=f"{unit} holds {self.holds}."))

    def stand_down(self, battle: Battle, unit: Unit) -> None:
        """End a unit's part in this phase."""
        unit.acted = True

    # Dry runs.

    def dry_run(self, battle: Battle, side: Side, order: Order) -> DryRun[Battle]:
        if self.is_ended_by(order):
            return self.dry_pass(battle, "turn" if order[0].step == END_TURN else self.title)
        given = instructions.read(battle, side, order)
        run = self.dry_obey(Referee.on_a_copy(battle), side, given)

        def cautions() -> Iterator[str]:
            yield from run.cautions
            if lost := self._certain_losses(run.battle, side, given):
                yield f"As things stand that fight is lost, and {listing(lost)} would be destroyed"

        return replace(run, cautions=cautions())

    def dry_pass(self, battle: Battle, ended: str) -> DryRun[Battle]:
        idle = listing(self.able(battle))
        lines = [f"The {ended} ends.", *([f"{idle} will go no further."] if idle else [])]
        return DryRun(battle, None, lines)

    def dry_obey(self, referee: Referee, side: Side, given: Given) -> DryRun[Battle]:
        """Make a dry run of some instructions. The default suits those that roll no dice."""
        first = given[0]
        if first.step == HOLD:
            self.hold(referee, first)
        else:
            self.obey(referee, side, given)
        if referee.battle.turn:
            take_stock(referee)
        can_nudge = isinstance(first.step, DeployInShape | GoTo)
        return DryRun(referee.battle, first.leader, reported(referee), can_nudge=can_nudge)

    def committed(self, after: Battle, given: Given) -> list[str]:
        """List the units whose fights some instructions commit their side to."""
        return [id for each in given for id in each.units]

    def _certain_losses(self, after: Battle, side: Side, given: Given) -> list[str]:
        units = [] if after.result else self.committed(after, given)
        return fight_odds.certain_losses(after, side, units)

    # Nudges.

    def nudge(self, battle: Battle, side: Side, order: Order, nudge: Nudge) -> Order:
        given = instructions.read(battle, side, order)
        units = [battle.units[id] for id in given[0].units]

        def stance_after(order: Order) -> Block:
            run = self.dry_run(battle, side, order)
            if not run.can_nudge:
                raise Illegal("That order has no move to adjust.")
            return merged(run.battle.units[unit.id].footprint for unit in units).stance

        stance = stance_after(order)
        start = merged(unit.footprint for unit in units).centre if battle.turn else None
        goal = nudges.shifted(stance, nudge, NUDGE, NUDGE, start)
        if zone := self.zone(battle, units[0]):
            goal = nudges.slid_into(zone, goal)
        nudged = order_for(units, *self.steps_to(given, *nudges.place(goal, units[0].faces)))
        if not nudges.noticeable(stance, stance_after(nudged), nudge, start):
            raise Illegal(f"{units[0].id} can go no further that way.")
        return nudged

    def steps_to(self, given: Given, point: Point, facing: float | None) -> list[Step]:
        """Rewrite some moves as one move to a point, in the same shape and by the same order."""
        forms = [each.step for each in given if isinstance(each.step, Form)]
        move, by = GoTo(point, facing), next((each.by for each in given if each.by), None)
        return [*forms[-1:], By(move, by) if by else move]
