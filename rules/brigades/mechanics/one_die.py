"""A single die, read against a table of results."""

from collections.abc import Callable, Sequence

from rules.brigades.battle import Referee
from rules.core.chance.events import Modifier, Roll


def roll(
    referee: Referee,
    unit: str,
    purpose: str,
    outcome: Callable[[int], str],
    basis: str = "",
    modifiers: Sequence[Modifier] = (),
) -> int:
    """Record the roll, and give its total."""
    face = referee.dice.roll()
    total = face + sum(each.by for each in modifiers)
    referee.record(
        Roll(
            unit=unit,
            purpose=purpose,
            dice=(face,),
            basis=basis,
            modifiers=tuple(modifiers),
            result=total,
            text=outcome(total),
        )
    )
    return total
