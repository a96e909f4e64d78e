"""The sides declare charges in turn, and the chargers move once both have passed (G20)."""

from collections.abc import Sequence

from rules.core.chance.dice import LooseDice
from rules.core.game.answers import Action, DryRun, Option
from rules.core.game.phase import Phase
from rules.core.orders import verbs
from rules.core.orders.order import Blanket, Order
from rules.core.orders.steps import Charge, Word
from rules.core.refusals import Illegal, OutOfTurn
from rules.core.sides import Side
from rules.core.text.words import listing
from rules.regiments import victory
from rules.regiments.battle import Battle, PhaseName, Referee
from rules.regiments.mechanics import charge_moves, charges
from rules.regiments.phases.charge import dry_run, options
from rules.regiments.unit import Unit

NO_CHARGES = Blanket("no charges")


class ChargePhase(Phase[Battle]):
    name = PhaseName.CHARGE
    hint = "A charge from the flank or rear wins fights. Orders shows the odds of each charge."
    verbs = (verbs.CHARGE,)
    blanket = NO_CHARGES

    def can_act(self, battle: Battle, unit: Unit) -> bool:
        return unit.side not in battle.finished and any(charges.possible(battle, unit))

    def can(self, battle: Battle, unit: Unit, action: Action) -> bool:
        return action is Action.CHARGE and self.can_act(battle, unit)

    def has_acted(self, battle: Battle, side: Side, unit: Unit | None) -> bool:
        return side in battle.finished

    def ask(self, battle: Battle, units: Sequence[str]) -> str:
        return f"declare a charge with {listing(units, 'or')}, or pass."

    def army_options(self, battle: Battle, side: Side) -> list[Option]:
        return [*options.declarations(battle, battle.army(side)), options.passing(battle, side)]

    def unit_options(self, battle: Battle, unit: Unit) -> list[Option]:
        return options.declarations(battle, [unit])

    def carry_out(self, referee: Referee, side: Side, order: Order) -> None:
        battle = referee.battle
        if side in battle.finished:
            raise OutOfTurn(f"{side.label} has passed for this Charge phase.", "G20")
        match order.steps:
            case [Word("pass")]:
                charges.stop_declaring(referee, side)
            case [Charge(str(target))]:
                unit = battle.own_unit(side, order)
                charges.declare(
                    referee, charges.plan(battle, unit, battle.find(target, side.enemy))
                )
            case [Charge(None) | Word("flee")]:
                text = "That answers a charge, and no charge is waiting for an answer."
                raise OutOfTurn(text, "G20")
            case [Charge(), _, *_]:
                raise Illegal("A charge is a whole order: declare one, with no other steps.", "G20")
            case _:
                raise OutOfTurn(
                    "This is the Charge phase: declare a charge, or `pass` to go on to moving and "
                    "shooting.",
                    "G20",
                )
        battle.to_act = side.enemy

    def dry_run(self, battle: Battle, side: Side, order: Order) -> DryRun[Battle]:
        referee = Referee.on_a_copy(battle)
        self.carry_out(referee, side, order)
        if order.subject:
            return dry_run.of_charge(battle, referee, battle.own_unit(side, order))
        return dry_run.of_pass(referee, side)

    def begin(self, battle: Battle) -> None:
        """Let the side that opened the last Strategic phase declare first."""
        battle.to_act, battle.opener = battle.opener, battle.opener.enemy

    def proceed(self, referee: Referee) -> bool:
        """Skip a side that has no charge to declare, while its enemy has one."""
        battle = referee.battle
        skips = self.is_over(battle) and bool(self.waiting(battle, battle.to_act.enemy))
        if skips:
            battle.to_act = battle.to_act.enemy
        return skips

    def finish(self, referee: Referee) -> None:
        charge_moves.resolve(referee)
        victory.take_stock(referee)

    def skip(self, battle: Battle) -> None:
        charge_moves.resolve(Referee(battle, LooseDice(0)))
