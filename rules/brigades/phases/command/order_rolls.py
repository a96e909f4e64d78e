"""Rolls for orders, and carries out those that are obeyed (C13, C14, C16)."""

from collections.abc import Sequence

from rules.brigades import victory
from rules.brigades.battle import Battle, Referee
from rules.brigades.mechanics import standing_orders
from rules.brigades.mechanics.movement import charges, destinations, moves
from rules.brigades.mechanics.movement.charge_plans import ChargeMove
from rules.brigades.mechanics.movement.moves import March
from rules.brigades.phases.command import activations, blunders, commanders, order_aids
from rules.brigades.phases.command.activations import Activation, Authority
from rules.brigades.phases.command.order_aids import BLUNDER
from rules.brigades.profiles import Kind
from rules.brigades.unit import Unit
from rules.brigades.vocabulary import BuiltIn
from rules.core.chance.events import Declared, Roll
from rules.core.game.standing_orders import ASK
from rules.core.text.words import listing

HEADINGS = {
    Authority.INITIATIVE: "uses its initiative",
    Authority.HALF_PACE: "may go at half pace, with no order",
    Authority.FOLLOWING: "follows the charge, with no order",
    Authority.SPELL: "moves by magic",
}


def give(referee: Referee, planned: Sequence[Activation]) -> None:
    """Give orders one after another, until one fails."""
    battle = referee.battle
    for activation in planned:
        ids, commander, nerve = activation.units, activation.commander, activation.nerve
        if len(battle.each(ids)) < len(ids):
            return
        follows = activation.authority is Authority.FOLLOWING
        if follows and not moves.drawn_in(battle, activation.moves):
            referee.note(f"{ids[0]} would have nobody to support there, and waits.")
            return
        if commander and (last := commanders.superseded(battle, commander)):
            referee.note(f"{last} gives no more orders this turn.")
        text = heading(battle, activation)
        referee.record(Declared(action="order", unit=commander or ids[0], text=text))
        activations.begin(battle, activation)
        if commander and nerve:
            character = battle.units[commander]
            if failure := order_aids.roll(referee, nerve, character, battle.units[ids[0]]):
                _fail(referee, character, activation, failure)
                if activation is not planned[-1]:
                    referee.note("The orders that were to follow are not given.")
                return
        obeyed = _obey(referee, activation)
        victory.take_stock(referee)
        if battle.result or not obeyed:
            return


def heading(battle: Battle, activation: Activation) -> str:
    units = listing(activation.units)
    if activation.commander:
        return f"{battle.units[activation.commander]} orders {units}."
    return f"{units} {HEADINGS[activation.authority]}."


def _obey(referee: Referee, activation: Activation) -> bool:
    """Make the moves, and say whether all were made. A die may send a charge into one's place."""
    for index, move in enumerate(activation.moves):
        if not moves.still_open(referee.battle, activation.moves[index:]):
            referee.note(f"{move.unit} finds its place taken, and stays where it is.")
            return False
        if isinstance(move, ChargeMove):
            charges.make(referee, move)
        else:
            moves.make(referee, move)
    for remark in activation.remarks:
        referee.note(remark)
    return True


def _fail(referee: Referee, character: Unit, activation: Activation, roll: Roll) -> None:
    battle = referee.battle
    units = battle.each(activation.units)
    ends_all = character.kind is Kind.GENERAL
    for each in (*units, *(battle.characters(character.side) if ends_all else [character])):
        each.finished = True
    battle.followers = ()
    for other in battle.troops(character.side):
        other.finished = other.finished or other.orders > 0
    if roll.result == BLUNDER and units[0].has(BuiltIn.MISHAPS):
        blunders.mishap(referee, units[0])
    elif roll.result == BLUNDER and not ends_all:
        blunders.blunder(referee, character, units)
    referee.note(
        "The general has failed: no more orders this turn."
        if ends_all
        else f"{character.id} gives no more orders this turn."
    )
    if roll.result != BLUNDER and units[0].orders == 1:
        _go_at_half_pace(referee, activation, units)
    elif ends_all and units[0].orders == 1:
        referee.note(f"A roll of {BLUNDER} allows no move at half pace.")


def _go_at_half_pace(referee: Referee, activation: Activation, units: Sequence[Unit]) -> None:
    """Give the move at half pace that a failed first order still allows."""
    battle, short = referee.battle, None
    asks = battle.wish(standing_orders.FAILURE, units[0]) == ASK
    if not (asks or activation.charges):
        short = destinations.partway(March(battle, units, halved=True), activation.moves)
    if not short:
        battle.faltering = activation.units
        referee.note(f"{listing(activation.units)} may still move at half pace.")
    for move in short or ():
        moves.make(referee, move, "half pace", "goes on at half pace,")
