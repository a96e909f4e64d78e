"""Rolling one die again, as Foresight and some items allow. The roll is recorded first."""

from collections.abc import Callable, Iterable

from rules.brigades.battle import Battle, Referee
from rules.brigades.mechanics.standing_orders import FORESIGHT
from rules.brigades.unit import Unit
from rules.core.chance.events import Event, Roll
from rules.core.game.questions import Answer
from rules.core.game.standing_orders import ASK

NAME = "Foresight"
_FAILURES = {
    "hit": "a miss",
    "save": "a failed save",
    "cast": "a failed spell",
    "order": "a failed order",
}


def in_hand(battle: Battle, unit: Unit, topic: str) -> bool:
    """Say whether a unit's next failure of this kind would be rolled again, by default."""
    if unit.side not in battle.foresight:
        return False
    wish = battle.wish(FORESIGHT, unit)
    return topic == (FORESIGHT.default if wish == ASK else wish)


def second_chance(
    referee: Referee, unit: Unit, topic: str, roll: Roll, face: int, say: Callable[[int], str]
) -> Roll:
    """Re-roll one die of a unit's own roll, if it may and its owner wishes (F37)."""
    battle = referee.battle
    if roll.rerolled or unit.side not in battle.foresight:
        return roll
    answers = {
        Answer("reroll", f"Re-roll the {face}", also=("yes", f"use {NAME}", f"spend {NAME}")): True,
        Answer("keep", f"Keep {NAME}", also=("no",)): False,
    }
    if not in_hand(battle, unit, topic):
        answers = dict(reversed(answers.items()))
    failure = _FAILURES.get(roll.purpose, f"this {roll.purpose}")
    text = f"{unit} has rolled a {face}. Spend {NAME} on {failure}?"
    if not referee.ask(FORESIGHT, unit, text, answers):
        return roll
    battle.foresight = tuple(side for side in battle.foresight if side is not unit.side)
    return one_die(referee, roll, face, NAME, say)


def one_die(referee: Referee, roll: Roll, face: int, by: str, say: Callable[[int], str]) -> Roll:
    """Roll again one die that shows a face. `by` names the means, and `say` words the result."""
    faces, new = list(roll.dice), referee.dice.roll()
    faces[faces.index(face)] = new
    if roll.target is None:
        result = sum(faces) + sum(each.by for each in roll.modifiers)
    else:
        result = sum(faces) if roll.summed else sum(each >= roll.target for each in faces)
    changes = {"dice": tuple(faces), "result": result, "rerolled": (*roll.rerolled, face)}
    means = ", ".join(filter(None, (roll.rerolled_by, by)))
    changed = roll.model_copy(update=changes | {"rerolled_by": means, "text": say(result)})
    if referee.events[-1] is roll:
        referee.events[-1] = changed
    else:  # The roll was told when its owner was asked, so the new die is told by itself.
        purpose = f"{roll.purpose} re-roll"
        text = changed.text
        referee.record(
            Roll(unit=roll.unit, purpose=purpose, dice=(new,), basis=by, result=new, text=text)
        )
    return changed


def faces_to_hit(events: Iterable[Event]) -> list[int]:
    """List the dice to hit that count in some events, after any re-roll of the lowest."""
    faces: list[int] = []
    for roll in (event for event in events if isinstance(event, Roll)):
        if roll.purpose == "hit":
            faces += sorted(roll.dice, reverse=True)
        elif roll.purpose == "hit re-roll":
            faces[-1:] = roll.dice
    return faces
