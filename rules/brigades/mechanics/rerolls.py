"""The one re-roll that the Foresight spell grants. A standing order says what it is spent on."""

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
    faces = list(roll.dice)
    faces[faces.index(face)] = referee.dice.roll()
    passes = sum(each >= (roll.target or 0) for each in faces)
    result = passes if roll.target and not roll.summed else sum(faces)
    changes = {"dice": tuple(faces), "result": result, "rerolled": (face,), "rerolled_by": NAME}
    return roll.model_copy(update=changes | {"text": say(result)})
