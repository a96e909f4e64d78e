"""The plan that the computer leaves for a phase.

Each phase is planned when it comes, because the computer cannot see further. Once the armies are
close, the Strategic phase is planned in two or three parts.
"""

from collections.abc import Iterator

from rules.core.game.standing_orders import OR, PlanAnswer
from rules.core.game.turns import Turns
from rules.core.orders.order import Blanket, Order
from rules.core.orders.steps import (
    FLEE,
    HOLD,
    Step,
)
from rules.regiments.battle import Battle, PhaseName
from rules.regiments.computer import activating, charging
from rules.regiments.computer.charging import COUNTER
from rules.regiments.computer.situation import Situation
from rules.regiments.mechanics import charges
from rules.regiments.phases.charge.phase import NO_CHARGES
from rules.regiments.phases.charge.reaction import IF_CHARGED
from rules.regiments.unit import Unit

_USUAL_ANSWERS = [COUNTER, HOLD, FLEE]
"""Only a unit that is fleeing already cannot hold, and so comes to the last."""
EARLY_PAUSES, LATE_PAUSES = (0.4, 0.75), (0.55,)
"""A plan may stop after these shares of the army, to see what the enemy has done."""
EARLY_TURNS = 3
"""The moves before the lines meet matter most, and so get the extra look."""


def lines(turns: Turns[Battle], situation: Situation) -> list[Order | Blanket]:
    if situation.battle.phase is PhaseName.STRATEGIC:
        return list(_activations(turns, situation))
    usual = _if_charged(None, _USUAL_ANSWERS)
    if situation.battle.phase is PhaseName.DEPLOYMENT:
        return [usual]
    ahead, declarations = _as_if_asked(turns, situation), list[Order | Blanket]()
    if situation.side not in situation.battle.finished:
        while order := charging.declaration(ahead):
            declarations.append(order)
            ahead = _after(turns, ahead, order)
        declarations.append(NO_CHARGES)
    return [*declarations, usual, *_reactions(situation, ahead)]


def _activations(turns: Turns[Battle], situation: Situation) -> Iterator[Order]:
    done = sum(unit.activated for unit in situation.friends) / len(situation.friends)
    pauses = EARLY_PAUSES if situation.battle.turn <= EARLY_TURNS else LATE_PAUSES
    pause = next((share for share in pauses if share > done), 1)
    ahead = _as_if_asked(turns, situation)
    while waiting := ahead.battle.unactivated(ahead.side):
        unit = activating.next_unit(ahead)
        planned = 1 - len(waiting) / len(ahead.friends)
        if planned >= pause and _depends_on_the_enemy(ahead, unit):
            return
        order = activating.order_for(ahead, unit)
        yield order
        ahead = _after(turns, ahead, order)


def _depends_on_the_enemy(situation: Situation, unit: Unit) -> bool:
    """Say whether an enemy that has yet to move is near enough to charge it, or be charged."""
    return bool(situation.turns_left and unit.move) and any(
        enemy.move
        and not situation.stays(enemy)
        and unit.block.within(unit.move + enemy.move, enemy.block)
        for enemy in situation.enemies
    )


def _reactions(now: Situation, ahead: Situation) -> Iterator[Order]:
    for unit in ahead.friends:
        if unit.id == now.battle.reacting:
            answers = [charging.reaction(now, now.battle.units[unit.id])]
        else:
            answers = _standing_answers(ahead, unit)
        if answers != _USUAL_ANSWERS:
            yield _if_charged(unit.id, answers)


def _standing_answers(situation: Situation, unit: Unit) -> list[Step]:
    """List the answers that suit the worst charge which could be made on a unit."""
    battle = situation.battle
    has_no_say = battle.engaged(unit) or unit.fleeing or battle.charges_on(unit) or not unit.move
    if has_no_say or not (threats := charges.threats(battle, unit)):
        return _USUAL_ANSWERS
    worst = max(threats, key=lambda c: situation.charge(battle.units[c.charger], unit, c.edge))
    return charging.answers(situation, worst)


def _if_charged(unit: str | None, answers: list[Step]) -> Order:
    return Order.to(unit, PlanAnswer(IF_CHARGED.topic, OR.join(map(str, answers))))


def _after(turns: Turns[Battle], situation: Situation, order: Order) -> Situation:
    after = turns.dry_run(situation.battle, situation.side, order).battle
    return _as_if_asked(turns, situation.of(after))


def _as_if_asked(turns: Turns[Battle], situation: Situation) -> Situation:
    return situation.of(
        turns.skip_to(situation.battle, situation.side, turns.moment(situation.battle))
    )
