"""Rolls for orders, and carries out those that are obeyed (C13, C14, C16)."""

from collections.abc import Sequence

from rules.brigades import victory
from rules.brigades.battle import Battle, Referee
from rules.brigades.mechanics import rerolls, standing_orders
from rules.brigades.mechanics.movement import charges, destinations, moves
from rules.brigades.mechanics.movement.charge_plans import ChargeMove
from rules.brigades.mechanics.movement.moves import March
from rules.brigades.phases.command import activations, blunders, commanders
from rules.brigades.phases.command.activations import Activation, Authority
from rules.brigades.phases.command.commanders import BLUNDER
from rules.brigades.profiles import Kind, Trait
from rules.brigades.unit import Unit
from rules.core.chance.checks import Nerve
from rules.core.chance.events import Declared, Roll
from rules.core.game.standing_orders import ASK
from rules.core.text.words import listing

HEADINGS = {
    Authority.INITIATIVE: "uses its initiative",
    Authority.HALF_PACE: "may go at half pace, with no order",
    Authority.FOLLOWING: "follows the charge, with no order",
}


def give(referee: Referee, planned: Sequence[Activation]) -> None:
    """Give orders one after another, until one fails."""
    battle = referee.battle
    for order in planned:
        if len(battle.each(order.units)) < len(order.units):
            return
        if order.authority is Authority.FOLLOWING and not moves.drawn_in(battle, order.moves):
            referee.note(f"{order.units[0]} would have nobody to support there, and waits.")
            return
        if order.commander and (last := commanders.superseded(battle, order.commander)):
            referee.note(f"{last} gives no more orders this turn.")
        referee.record(
            Declared(
                action="order", unit=order.commander or order.units[0], text=heading(battle, order)
            )
        )
        activations.begin(battle, order)
        if order.commander and order.nerve:
            character = battle.units[order.commander]
            roll = _roll(referee, character, order.nerve, battle.each(order.units))
            if not order.nerve.passed(roll):
                _fail(referee, character, order, roll)
                if order is not planned[-1]:
                    referee.note("The orders that were to follow are not given.")
                return
        obeyed = _obey(referee, order)
        victory.take_stock(referee)
        if battle.result or not obeyed:
            return


def heading(battle: Battle, order: Activation) -> str:
    units = listing(order.units)
    if order.commander:
        return f"{battle.units[order.commander]} orders {units}."
    return f"{units} {HEADINGS[order.authority]}."


def _roll(referee: Referee, character: Unit, nerve: Nerve, units: Sequence[Unit]) -> Roll:
    roll = nerve.roll(referee.dice, character.id, "order")
    if commanders.worth_rerolling(nerve, roll.dice, character, units[0]):
        again = rerolls.second_chance(referee, character, "orders", roll, max(roll.dice))
        if again:
            roll = rerolls.reworded(again, "passed" if nerve.passed(again) else "failed")
    referee.record(roll)
    return roll


def _obey(referee: Referee, order: Activation) -> bool:
    """False if a die has sent an earlier charge to where a later move was to end."""
    for index, move in enumerate(order.moves):
        if not moves.still_open(referee.battle, order.moves[index:]):
            referee.note(f"{move.unit} finds its place taken, and stays where it is.")
            return False
        if isinstance(move, ChargeMove):
            charges.make(referee, move)
        else:
            moves.make(referee, move)
    for remark in order.remarks:
        referee.note(remark)
    return True


def _fail(referee: Referee, character: Unit, order: Activation, roll: Roll) -> None:
    battle = referee.battle
    units = battle.each(order.units)
    ends_all = character.kind is Kind.GENERAL
    for each in (*units, *(battle.characters(character.side) if ends_all else [character])):
        each.finished = True
    battle.followers = ()
    for other in battle.troops(character.side):
        other.finished = other.finished or other.orders > 0
    if roll.result == BLUNDER and units[0].has(Trait.TANK):
        blunders.mishap(referee, units[0])
    elif roll.result == BLUNDER and not ends_all:
        blunders.blunder(referee, character, units)
    referee.note(
        "The general has failed: no more orders this turn."
        if ends_all
        else f"{character.id} gives no more orders this turn."
    )
    if roll.result != BLUNDER and units[0].orders == 1:
        _falter(referee, order, units)
    elif ends_all and units[0].orders == 1:
        referee.note(f"A roll of {BLUNDER} allows no move at half pace.")


def _falter(referee: Referee, order: Activation, units: Sequence[Unit]) -> None:
    """A failed first order still allows a move at half pace."""
    battle = referee.battle
    goes_on = (
        standing_orders.choice(battle, standing_orders.FAILURE, units[0]) != ASK
        and not order.charges
    )
    short = (
        destinations.partway(March(battle, units, halved=True), order.moves) if goes_on else None
    )
    if not short:
        battle.faltering = order.units
        referee.note(f"{listing(order.units)} may still move at half pace.")
    for move in short or ():
        moves.make(referee, move, "half pace", "goes on at half pace,")
