"""The move that a spell gives a unit in the Shooting phase, as if it had an order."""

from rules.brigades.battle import Battle, Referee
from rules.brigades.mechanics import lasting
from rules.brigades.mechanics.movement import moves
from rules.brigades.phases.command import activations, dry_run, order_rolls
from rules.brigades.phases.command.activations import Activation
from rules.brigades.phases.common import Given, reported, take_stock
from rules.brigades.unit import Unit
from rules.brigades.vocabulary import BuiltIn
from rules.core.game.answers import DryRun
from rules.core.refusals import Illegal


def is_due(battle: Battle, unit: Unit) -> bool:
    given = unit.on_table and not unit.is_character and bool(unit.has(BuiltIn.FREE_MOVE))
    return given and not battle.engaged(unit)


def require_able(battle: Battle, unit: Unit) -> None:
    moves.require_mobile(unit)
    if battle.engaged(unit) or unit.confused:
        state = "confused" if unit.confused else "engaged"
        raise Illegal(f"{unit.id} is {state}, and could not take an order.", "C14")


def give_up(battle: Battle, unit: Unit) -> None:
    for each in (unit, *battle.retinue(unit)):
        lasting.lift(each, each.has(BuiltIn.FREE_MOVE))


def make(referee: Referee, given: Given) -> None:
    activation = _planned(referee.battle, given)
    unit = referee.battle.units[activation.units[0]]
    order_rolls.give(referee, [activation])
    give_up(referee.battle, unit)


def try_out(referee: Referee, given: Given) -> DryRun[Battle]:
    battle = referee.battle
    before, activation = battle.copy(), _planned(battle, given)
    unit = battle.units[activation.units[0]]
    activations.dry_run(referee, activation)
    lines = dry_run.account(before, activation, reported(referee))
    give_up(battle, unit)
    take_stock(referee)
    charged = tuple(id for charge in activation.charges for id in charge.touched)
    return DryRun(battle, unit.id, lines, (), not battle.engaged(unit), charged)


def _planned(battle: Battle, given: Given) -> Activation:
    ids = {id for each in given for id in each.units}
    if len(ids) > 1 or any(each.by for each in given):
        raise Illegal("A spell moves one unit, and no character gives the order.", "C47")
    first, *more = activations.plan(battle, given)[0]
    if more:
        raise Illegal(f"The spell gives {first.units[0]} one move, and that takes more.", "C47")
    return first
