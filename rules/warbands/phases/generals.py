"""Each side names its general in secret, and then the generals roll off (W5, W17)."""

from rules.core.chance.events import Declared
from rules.core.chance.roll_off import roll_off
from rules.core.game.alternation import Placing
from rules.core.game.answers import Action, Option
from rules.core.orders import verbs
from rules.core.orders.order import Order
from rules.core.orders.steps import AUTO_DEPLOY, HOLD
from rules.core.refusals import OutOfTurn
from rules.core.sides import Side
from rules.warbands.battle import Battle, PhaseName, Referee
from rules.warbands.phases import deployment
from rules.warbands.phases.set_up import SetUp
from rules.warbands.unit import Unit
from rules.warbands.verbs import GENERAL, General


class GeneralsPhase(SetUp):
    name, secret = PhaseName.GENERALS, True
    prompt = "Name your general"
    hint = (
        "The general wears magic armor, but its death gives the enemy 1 VP. "
        "Press Accept the automatic line to keep your list's general and have your army placed."
    )
    expected = "Name your general first, as in `general {unit}`, or use `auto deploy`."
    verbs = (GENERAL, verbs.AUTO_DEPLOY)

    def sides(self, battle: Battle) -> tuple[Side, ...]:
        return tuple(side for side in Side if side not in map(Side.of, battle.nominees))

    def army_options(self, battle: Battle, side: Side) -> list[Option]:
        candidates = (unit for unit in battle.army(side) if unit.general or unit.is_warlord)
        return [deployment.AUTOMATIC] + [
            Option(Action.DEPLOY, Order.to(None, General(unit.id)), f"General: {unit}")
            for unit in sorted(candidates, key=lambda each: not each.general)
        ]

    def late_order(self, battle: Battle, side: Side) -> Order:
        return deployment.AUTOMATIC.order

    def carry_out(self, referee: Referee, side: Side, order: Order) -> None:
        battle, step = referee.battle, order[0].step
        if step == HOLD:
            raise OutOfTurn(self.reminder(battle, side), "W5")
        if isinstance(step, General) and (name := step.unit or order.subject):
            unit = battle.own_unit(side, Order.to(name, step))
        else:
            unit = next(each for each in battle.army(side) if each.general)
        battle.nominees += (unit.id,)
        text = f"Your general will be {_model_of(unit)}."
        referee.record(Declared(action="general", unit=unit.id, text=text, secret=True))
        if step == AUTO_DEPLOY:
            deployment.leave_to_the_bot(referee, side, secret=True)

    def is_over(self, battle: Battle) -> bool:
        return not self.sides(battle)

    def finish(self, referee: Referee) -> None:
        battle = referee.battle
        for unit in battle.units.values():
            unit.general = unit.id in battle.nominees
            if unit.general:
                referee.note(f"{unit.side.label}'s general is {_model_of(unit)}, in magic armor.")
        referee.note("The generals roll off.")
        rolls, battle.roll_off_winner = roll_off(referee.dice, "wins, and places first")
        referee.record(*rolls)
        battle.placing = Placing(battle.roll_off_winner, battle.placing.automatic)


def _model_of(unit: Unit) -> str:
    return f"a model of {unit}" if unit.models > 1 else str(unit)
