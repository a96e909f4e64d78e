"""Both sides place their units at once, and neither sees the other's (G14)."""

from itertools import islice

from rules.core.chance.roll_off import roll_off
from rules.core.game.answers import Action, Option
from rules.core.game.phase import SetUpPhase
from rules.core.orders import verbs
from rules.core.orders.order import Order
from rules.core.orders.steps import AUTO_DEPLOY, READY, Deploy
from rules.core.ranked import battle_line
from rules.core.refusals import Malformed, OutOfTurn
from rules.core.sides import Side
from rules.core.table.geometry import Block
from rules.regiments import victory
from rules.regiments.battle import Battle, PhaseName, Referee
from rules.regiments.phases.deployment import placings, zones
from rules.regiments.unit import Unit

MOST_PLACES = 6


class DeploymentPhase(SetUpPhase[Battle]):
    name = PhaseName.DEPLOYMENT
    prompt = "deploy in secret, then say ready."
    hint = "Accept the automatic line, or press Orders to see it first or place units yourself."
    verbs = (verbs.DEPLOY, verbs.AUTO_DEPLOY, verbs.READY)
    secret = True

    def sides(self, battle: Battle) -> tuple[Side, ...]:
        return tuple(side for side in Side if side not in battle.finished)

    def can_act(self, battle: Battle, unit: Unit) -> bool:
        return True

    def can(self, battle: Battle, unit: Unit, action: Action) -> bool:
        return action is Action.DEPLOY

    def army_options(self, battle: Battle, side: Side) -> list[Option]:
        return battle_line.army_options(battle.army(side))

    def unit_options(self, battle: Battle, unit: Unit) -> list[Option]:
        return battle_line.unit_options(unit, islice(placings.suggest(battle, unit), MOST_PLACES))

    def zone(self, battle: Battle, unit: Unit) -> Block:
        return zones.zone(battle.table, unit.side, zones.ambushes(unit))

    def late_order(self, battle: Battle, side: Side) -> Order:
        return battle_line.late_order(battle.army(side))

    def carry_out(self, referee: Referee, side: Side, order: Order) -> None:
        battle = referee.battle
        for clause in order:
            if side in battle.finished:
                raise Malformed("`ready` must be the last step.")
            if isinstance(clause.step, Deploy):
                _deploy(referee, battle.own_unit(side, [clause]), clause.step)
            elif clause.step == AUTO_DEPLOY:
                _auto_deploy(referee, side)
            elif clause.step == READY:
                referee.record(battle_line.ready(battle.army(side), side, "G14"))
                battle.finished += (side,)
            else:
                raise OutOfTurn(
                    f"The armies are still deploying. Use `{side.unit_id(1)} deploy x,y` or "
                    "`auto deploy`, then `ready`.",
                    "G14",
                )

    def finish(self, referee: Referee) -> None:
        referee.note("The armies are revealed, and roll off to act first.")
        rolls, referee.battle.opener = roll_off(referee.dice, "acts first")
        referee.record(*rolls)
        victory.take_stock(referee)


def _unplaced(battle: Battle, side: Side) -> list[Unit]:
    return [unit for unit in battle.army(side) if not unit.deployed]


def _deploy(referee: Referee, unit: Unit, step: Deploy) -> None:
    battle = referee.battle
    strip = zones.zone(battle.table, unit.side, zones.ambushes(unit))
    block = unit.block.at(step.at, strip.facing if step.facing is None else step.facing)
    battle_line.require_place(zones.among_friends(battle, unit), strip, unit.id, block, "G14")
    referee.record(battle_line.deploy(unit, block, secret=True))


def _auto_deploy(referee: Referee, side: Side) -> None:
    """Place the units that are not placed yet or, if all are, lay out the whole army afresh."""
    battle = referee.battle
    units = _unplaced(battle, side) or battle.army(side)
    fixed = [unit for unit in battle.army(side) if unit not in units]
    layout = zones.lay_out(battle.table, units, fixed)
    for unit in units:
        referee.record(battle_line.deploy(unit, layout[unit.id], secret=True))
