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
from rules.brigades.special import cruelty, giants
from rules.brigades.unit import Unit
from rules.brigades.vocabulary import BuiltIn
from rules.core.chance.events import Declared, Roll
from rules.core.game.standing_orders import ASK
from rules.core.text.words import listing

HEADINGS = {
    Authority.INITIATIVE: "uses its initiative",
    Authority.HALF_PACE: "may go at half pace, with no order",
    Authority.FOLLOWING: "follows the charge, with no order",
    Authority.OWN_POWER: "moves by itself",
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


def end_orders(battle: Battle, character: Unit, units: Sequence[Unit]) -> str:
    """End what a failed order ends, and give the words that report it (C14)."""
    ends_all = character.kind is Kind.GENERAL
    for each in (*units, *(battle.characters(character.side) if ends_all else ())):
        each.finished = True
    battle.followers = ()
    commanders.finish(battle, character)
    if ends_all:
        return "The general has failed: no more orders this turn."
    return f"{character.id} gives no more orders this turn."


def _fail(referee: Referee, character: Unit, activation: Activation, roll: Roll) -> None:
    units, ends_all = referee.battle.each(activation.units), character.kind is Kind.GENERAL
    ended = end_orders(referee.battle, character, units)
    wild = [unit for unit in units if unit.has(BuiltIn.GOES_WILD)]
    for giant in wild:
        if giant.on_table and not referee.battle.engaged(giant):
            giants.go_wild(referee, giant)
    if roll.result == BLUNDER and units[0].has(BuiltIn.MISHAPS):
        blunders.mishap(referee, units[0])
    elif roll.result == BLUNDER and not (ends_all or wild):
        blunders.blunder(referee, character, units)
    referee.note(ended)
    if roll.result == BLUNDER and not character.destroyed:
        cruelty.punish(referee, character)
    if wild:
        return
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
    for index, move in enumerate(short or ()):
        moves.make(referee, move, "half pace", "follows," if index else "goes on at half pace,")
