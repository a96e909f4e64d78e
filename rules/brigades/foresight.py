"""The one re-roll that the Foresight spell grants. A standing order says what it is spent on."""

from rules.brigades import standing
from rules.brigades.battle import Referee
from rules.brigades.unit import Unit
from rules.core.events import Roll

NAME = "Foresight (F37)"


def second_chance(referee: Referee, unit: Unit, topic: str, roll: Roll, face: int) -> Roll | None:
    """One of a unit's own rolls, with one die rolled again. The caller words the new result."""
    battle = referee.battle
    if unit.side not in battle.foresight or roll.rerolled:
        return None
    if standing.choice(battle, standing.FORESIGHT, unit) != topic:
        return None
    battle.foresight = tuple(side for side in battle.foresight if side is not unit.side)
    faces = list(roll.dice)
    faces[faces.index(face)] = referee.dice.roll()
    passes = sum(each >= (roll.target or 0) for each in faces)
    result = passes if roll.target and not roll.summed else sum(faces)
    changes = {"dice": tuple(faces), "result": result, "rerolled": (face,), "rerolled_by": NAME}
    return roll.model_copy(update=changes)


def reworded(roll: Roll, text: str) -> Roll:
    return roll.model_copy(update={"text": text})
