"""The plan that the computer leaves for a phase, as a player would type it."""

from collections.abc import Iterator

from rules.regiments import foresight, manoeuvres, turns
from rules.regiments.battle import Battle, DeclaredCharge, Phase
from rules.regiments.computer import activating, charging
from rules.regiments.computer.charging import COUNTER, FLEE, HOLD
from rules.regiments.computer.outlook import Outlook
from rules.regiments.unit import Unit

_USUAL_ANSWERS = [COUNTER, HOLD, FLEE]
"""Only a unit that is fleeing already cannot hold, and so comes to the last."""


def lines(outlook: Outlook) -> list[str]:
    battle = outlook.battle
    usual = f"if charged {' or '.join(_USUAL_ANSWERS)}"
    if battle.phase is Phase.DEPLOYMENT:
        return [usual]
    orders = []
    think = charging.declaration if battle.phase is Phase.CHARGE else _activation
    ahead = outlook.of(_as_if_asked(battle, outlook))
    while outlook.side not in battle.finished and (order := think(ahead)):
        orders.append(order)
        after = foresight.foresee(ahead.battle, outlook.side, order).state
        ahead = outlook.of(_as_if_asked(after, outlook))
    if battle.phase is Phase.CHARGE and outlook.side not in battle.finished:
        orders.append("no charges")
    return [*orders, usual, *_reactions(outlook, ahead)]


def _as_if_asked(battle: Battle, outlook: Outlook) -> Battle:
    return foresight.skip_to(battle, outlook.side, turns.moment(battle.turn, battle.phase))


def _activation(outlook: Outlook) -> str | None:
    if not turns.waiting(outlook.battle, outlook.side):
        return None
    return activating.order_for(outlook, activating.next_unit(outlook))


def _reactions(now: Outlook, ahead: Outlook) -> Iterator[str]:
    for unit in ahead.friends:
        if unit.id == now.battle.reacting:
            answers = [charging.reaction(now, now.battle.units[unit.id])]
        else:
            answers = _standing_answers(ahead, unit)
        if answers != _USUAL_ANSWERS:
            yield f"{unit.id} if charged {' or '.join(answers)}"


def _standing_answers(outlook: Outlook, unit: Unit) -> list[str]:
    """Those that suit the worst charge which it can expect."""
    battle = outlook.battle
    if battle.engaged(unit) or unit.fleeing or battle.charges_on(unit) or not unit.move:
        return _USUAL_ANSWERS
    expected = []
    for enemy in outlook.enemies:
        distance = manoeuvres.charge_distance(enemy.block, unit.block)
        may_move = battle.phase is Phase.STRATEGIC and not enemy.activated
        if foresight.can_charge(battle, enemy) and distance <= enemy.move * (1 + may_move):
            edge = unit.block.arc_of(enemy.block.centre)
            expected.append(DeclaredCharge(enemy.id, unit.id, edge, distance))
    if not expected:
        return _USUAL_ANSWERS
    worst = max(expected, key=lambda c: outlook.charge(battle.units[c.charger], unit, c.edge))
    return charging.answers(outlook, worst)
