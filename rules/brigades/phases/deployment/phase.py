"""The players place a unit each in turn, and then roll for the first turn."""

from dataclasses import replace
from functools import partial

from rules.brigades.battle import Battle, PhaseName, Referee, Scenario
from rules.brigades.mechanics import one_die
from rules.brigades.phases.common import BrigadesPhase, Given
from rules.brigades.phases.deployment import placement
from rules.brigades.special import ambush
from rules.brigades.unit import Unit
from rules.brigades.verbs import DEPLOYMENT_VERBS, HIDE, DeployInShape
from rules.core.chance.roll_off import roll_off
from rules.core.game import nudges
from rules.core.game.answers import Action, Option
from rules.core.game.phase import SetUpPhase
from rules.core.orders.order import Order
from rules.core.orders.steps import AUTO_DEPLOY, Step
from rules.core.refusals import Malformed, if_legal
from rules.core.sides import Side
from rules.core.table.geometry import Block, Point

AUTO_DEPLOYING = Order.to(None, AUTO_DEPLOY)


class Deployment(BrigadesPhase, SetUpPhase[Battle]):
    name = PhaseName.DEPLOYMENT
    prompt = "Deploy a unit."
    hint = "Place one unit, or use `auto deploy` for all the rest."
    verbs = DEPLOYMENT_VERBS
    takes_end_turn = False

    def can_act(self, battle: Battle, unit: Unit) -> bool:
        return not (unit.stands or unit.hidden)

    def can(self, battle: Battle, unit: Unit, action: Action) -> bool:
        return action is Action.DEPLOY and self.can_act(battle, unit)

    def army_options(self, battle: Battle, side: Side) -> list[Option]:
        return [Option(Action.DEPLOY, AUTO_DEPLOYING, "Auto deploy")]

    def unit_options(self, battle: Battle, unit: Unit) -> list[Option]:
        found = placement.suggestions(battle, unit) if self.can_act(battle, unit) else ()
        labels = {DeployInShape(*nudges.place(f.bounds.at(f.centre))): label for label, f in found}
        options = [
            Option(Action.DEPLOY, Order.to(unit.id, step), label)
            for step, label in labels.items()
            if if_legal(placement.footprint_for, battle, unit, step)
        ]
        if if_legal(ambush.require_may_hide, battle, unit):
            options.append(Option(Action.DEPLOY, Order.to(unit.id, HIDE), "Wait in ambush"))
        return options

    def zone(self, battle: Battle, unit: Unit) -> Block:
        return placement.zone(battle, unit.side)

    def late_order(self, battle: Battle, side: Side) -> Order:
        return AUTO_DEPLOYING

    def obey(self, referee: Referee, side: Side, given: Given) -> None:
        battle, (first,) = referee.battle, given
        if isinstance(first.step, DeployInShape):
            unit = first.only_unit(battle, "R1 deploy 90,15")
            placement.place(referee, unit, placement.footprint_for(battle, unit, first.step))
        elif first.step == HIDE:
            ambush.hide(referee, first.only_unit(battle, "R3 hide"))
        elif first.units:
            raise Malformed("`auto deploy` places your whole army, and takes no unit.")
        else:
            placement.auto_deploy(referee, side)
        if placement.waiting(battle, side.enemy):
            battle.to_act = side.enemy

    def steps_to(self, given: Given, point: Point, facing: float | None) -> list[Step]:
        steps = (each.step for each in given)
        return [replace(s, at=point, facing=facing) for s in steps if isinstance(s, DeployInShape)]

    def proceed(self, referee: Referee) -> bool:
        battle, side = referee.battle, referee.battle.to_act
        if placement.waiting(battle, side) or not placement.waiting(battle, side.enemy):
            return False
        battle.to_act = side.enemy
        return True

    def finish(self, referee: Referee) -> None:
        battle = referee.battle
        referee.note("The armies are drawn up.")
        rolls, battle.first = roll_off(referee.dice, "goes first")
        referee.record(*rolls)
        if battle.scenario is Scenario.DUSK:
            length = partial(_length, battle.turns)
            face = one_die.roll(referee, "", "length", lambda n: f"{length(n)} turns each")
            battle.turns = length(face)


def _length(least: int, face: int) -> int:
    return least + (face - 1) // 2
