"""A unit that has just been charged holds, counter-charges or flees (G20, G23, G25)."""

from collections.abc import Sequence

from rules.core.chance.events import Declared
from rules.core.game.answers import Action, DryRun, Option
from rules.core.game.phase import Phase
from rules.core.game.standing_orders import ASK, StandingOrder
from rules.core.orders import verbs
from rules.core.orders.order import Order
from rules.core.orders.steps import FLEE, HOLD, Charge, Step, Word
from rules.core.refusals import Illegal, OutOfTurn, if_legal
from rules.core.sides import Side
from rules.regiments.battle import Battle, PhaseName, Referee
from rules.regiments.mechanics import charges
from rules.regiments.phases.charge import dry_run, options
from rules.regiments.unit import Unit

IF_CHARGED = StandingOrder(
    "charged",
    "If charged",
    {ASK: "ask me", "hold": "hold", "counter-charge": "counter-charge", "flee": "flee"},
    "G20",
)
_HINTS = (
    (charges.plan_counter, "A counter-charge gives you the charge bonus too."),
    (charges.plan_flight, "A unit that flees scores for the enemy until it rallies."),
)


class ReactionPhase(Phase[Battle]):
    name = PhaseName.CHARGE
    verbs = (verbs.COUNTER_CHARGE, verbs.FLEE)
    planned_answer = IF_CHARGED

    def sides(self, battle: Battle) -> tuple[Side, ...]:
        return (_charged_and_charger(battle)[0].side,)

    def can_act(self, battle: Battle, unit: Unit) -> bool:
        return unit.id == battle.reacting

    def can(self, battle: Battle, unit: Unit, action: Action) -> bool:
        fits = action is Action.CHARGE and self.can_act(battle, unit)
        return fits and bool(if_legal(charges.plan_counter, battle, unit))

    def ask(self, battle: Battle, units: Sequence[str]) -> str:
        unit, charger = _charged_and_charger(battle)
        return f"how does {unit} answer the charge of {charger}?"

    def advice(self, battle: Battle, units: Sequence[str]) -> str:
        unit, _ = _charged_and_charger(battle)
        hints = (hint for plan, hint in _HINTS if if_legal(plan, battle, unit))
        return " ".join(hints) or "This unit can neither counter-charge nor flee."

    def army_options(self, battle: Battle, side: Side) -> list[Option]:
        return options.answers(battle, *_charged_and_charger(battle))

    def unit_options(self, battle: Battle, unit: Unit) -> list[Option]:
        return self.army_options(battle, unit.side) if self.can_act(battle, unit) else []

    def late_order(self, battle: Battle, side: Side) -> Order:
        return Order.to(battle.reacting, HOLD)

    def answer(self, battle: Battle, choice: str) -> Order | None:
        unit, charger = _charged_and_charger(battle)
        step: Step
        match choice:
            case "hold" if not unit.fleeing:  # A fleeing unit that held would be destroyed.
                step = HOLD
            case "counter-charge" if if_legal(charges.plan_counter, battle, unit):
                step = Charge(charger.id)
            case "flee" if if_legal(charges.plan_flight, battle, unit):
                step = FLEE
            case _:
                return None
        return Order.to(unit.id, step)

    def carry_out(self, referee: Referee, side: Side, order: Order) -> None:
        battle = referee.battle
        unit, charger = _charged_and_charger(battle)
        text = f"First, {unit} must answer the charge of {charger}: hold, flee or counter-charge."
        if len(order) > 1 or battle.own_unit(side, order, default=unit) is not unit:
            raise OutOfTurn(text, "G20")
        match order[0].step:
            case Word("flee"):
                charges.flee(referee, unit)
            case Charge(target):
                if target and battle.find(target, charger.side) is not charger:
                    raise Illegal(f"{unit.id} can only counter-charge {charger.id}.", "G23")
                charges.counter(referee, unit)
            case Word("hold" | "pass" as word):
                referee.record(Declared(action="hold", unit=unit.id, text=f"{unit} holds."))
                if word == "pass" and side not in battle.finished:
                    charges.stop_declaring(referee, side)
            case _:
                raise OutOfTurn(text, "G20")
        battle.reacting = None

    def dry_run(self, battle: Battle, side: Side, order: Order) -> DryRun[Battle]:
        referee = Referee.on_a_copy(battle)
        self.carry_out(referee, side, order)
        passed = referee.battle.finished != battle.finished
        return dry_run.of_answer(referee, *_charged_and_charger(battle), passed)


def _charged_and_charger(battle: Battle) -> tuple[Unit, Unit]:
    charge = next(each for each in battle.charges if each.target == battle.reacting)
    return battle.units[charge.target], battle.units[charge.charger]
