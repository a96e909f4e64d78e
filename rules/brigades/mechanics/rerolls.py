"""Rolling one die again, as Foresight allows. A standing order says what that is spent on."""

from collections.abc import Callable

from rules.brigades.battle import Battle, Referee
from rules.brigades.mechanics import standing_orders
from rules.brigades.unit import Unit
from rules.core.chance.events import Roll

NAME = "Foresight"


def in_hand(battle: Battle, unit: Unit, topic: str) -> bool:
    """Say whether a unit's next failure of this kind would be rolled again."""
    held = unit.side in battle.foresight
    return held and battle.wish(standing_orders.FORESIGHT, unit) == topic


def second_chance(
    referee: Referee, unit: Unit, topic: str, roll: Roll, face: int, say: Callable[[int], str]
) -> Roll:
    """Re-roll one die of a unit's own roll, if it may. `say` words the new result."""
    battle = referee.battle
    if roll.rerolled or not in_hand(battle, unit, topic):
        return roll
    battle.foresight = tuple(side for side in battle.foresight if side is not unit.side)
    return one_die(referee, roll, face, NAME, say)


def one_die(referee: Referee, roll: Roll, face: int, by: str, say: Callable[[int], str]) -> Roll:
    """Roll again one die that shows a face. `by` names whatever allows it."""
    faces = list(roll.dice)
    faces[faces.index(face)] = referee.dice.roll()
    passes = sum(each >= (roll.target or 0) for each in faces)
    result = passes if roll.target and not roll.summed else sum(faces)
    changes = {"dice": tuple(faces), "result": result, "rerolled": (*roll.rerolled, face)}
    by = ", ".join(filter(None, (roll.rerolled_by, by)))
    return roll.model_copy(update=changes | {"rerolled_by": by, "text": say(result)})
