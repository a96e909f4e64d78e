"""The plan that the computer leaves for a phase, as a player would type it.

It plans no further than it can see: each phase is planned when it comes, and once the armies are
close, the Strategic phase is planned in two or three parts.
"""

from collections.abc import Iterator

from rules.regiments import foresight, turns
from rules.regiments.battle import PhaseName
from rules.regiments.computer import activating, charging
from rules.regiments.computer.charging import COUNTER, FLEE, HOLD
from rules.regiments.computer.situation import Outlook
from rules.regiments.unit import Unit

_USUAL_ANSWERS = [COUNTER, HOLD, FLEE]
"""Only a unit that is fleeing already cannot hold, and so comes to the last."""
EARLY_PAUSES, LATE_PAUSES = (0.4, 0.75), (0.55,)
"""The shares of its army after which it may stop, to see what the enemy has done."""
EARLY_TURNS = 3
"""The moves before the lines meet matter most, and so get the extra look."""


def lines(outlook: Outlook) -> list[str]:
    if outlook.battle.phase is PhaseName.STRATEGIC:
        return list(_activations(outlook))
    usual = f"if charged {' or '.join(_USUAL_ANSWERS)}"
    if outlook.battle.phase is PhaseName.DEPLOYMENT:
        return [usual]
    ahead, declarations = _as_if_asked(outlook), []
    if outlook.side not in outlook.battle.finished:
        while order := charging.declaration(ahead):
            declarations.append(order)
            ahead = _after(ahead, order)
        declarations.append("no charges")
    return [*declarations, usual, *_reactions(outlook, ahead)]


def _activations(outlook: Outlook) -> Iterator[str]:
    done = sum(unit.activated for unit in outlook.friends) / len(outlook.friends)
    pauses = EARLY_PAUSES if outlook.battle.turn <= EARLY_TURNS else LATE_PAUSES
    pause = next((share for share in pauses if share > done), 1)
    ahead = _as_if_asked(outlook)
    while waiting := turns.waiting(ahead.battle, ahead.side):
        unit = activating.next_unit(ahead)
        planned = 1 - len(waiting) / len(ahead.friends)
        if planned >= pause and _depends_on_the_enemy(ahead, unit):
            return
        order = activating.order_for(ahead, unit)
        yield order
        ahead = _after(ahead, order)


def _depends_on_the_enemy(outlook: Outlook, unit: Unit) -> bool:
    """Whether an enemy that has yet to move is near enough to charge it, or be charged."""
    return bool(outlook.turns_left and unit.move) and any(
        enemy.move
        and not outlook.stays(enemy)
        and unit.block.within(unit.move + enemy.move, enemy.block)
        for enemy in outlook.enemies
    )


def _reactions(now: Outlook, ahead: Outlook) -> Iterator[str]:
    for unit in ahead.friends:
        if unit.id == now.battle.reacting:
            answers = [charging.reaction(now, now.battle.units[unit.id])]
        else:
            answers = _standing_answers(ahead, unit)
        if answers != _USUAL_ANSWERS:
            yield f"{unit.id} if charged {' or '.join(answers)}"


def _standing_answers(outlook: Outlook, unit: Unit) -> list[str]:
    """Those that suit the worst charge which could be made on it."""
    battle = outlook.battle
    has_no_say = battle.engaged(unit) or unit.fleeing or battle.charges_on(unit) or not unit.move
    if has_no_say or not (threats := foresight.threats(battle, unit)):
        return _USUAL_ANSWERS
    worst = max(threats, key=lambda c: outlook.charge(battle.units[c.charger], unit, c.edge))
    return charging.answers(outlook, worst)


def _after(outlook: Outlook, order: str) -> Outlook:
    return _as_if_asked(outlook.of(foresight.foresee(outlook.battle, outlook.side, order).state))


def _as_if_asked(outlook: Outlook) -> Outlook:
    battle = outlook.battle
    now = turns.moment(battle.turn, battle.phase)
    return outlook.of(foresight.skip_to(battle, outlook.side, now))
