"""How the steps of an order fall into a unit's two actions (Q19)."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from rules.core.orders.steps import Advance, Charge, Face, GoTo, Pivot, Shoot, Step, Use, Word
from rules.core.refusals import Illegal
from rules.squads.verbs import Fight, Run, Veer


@dataclass
class Move(Step):
    """A move is at most one straight line, with any turns before and after it."""

    steps: list[Step] = field(default_factory=list)

    @property
    def travels(self) -> bool:
        return any(isinstance(step, Advance | GoTo) for step in self.steps)


def actions_of(steps: Sequence[Step]) -> list[Step]:
    """Group steps into at most two actions, of which at most one is not a `Move`."""
    found: list[Step] = []
    for step in steps:
        last = found[-1] if found else None
        match step:
            case Run(place, facing):
                found += [Move([GoTo(place)]), Move([GoTo(place, facing)])]
            case Face() | Pivot() if isinstance(last, Move):
                last.steps.append(step)
            case Advance() | GoTo() if isinstance(last, Move) and not last.travels:
                last.steps.append(step)
            case Face() | Pivot() | Advance() | GoTo():
                found.append(Move([step]))
            case Shoot() | Charge() | Fight() | Use() | Word("rally"):
                found.append(step)
            case Veer() | Word("hold"):
                pass
            case _:
                raise Illegal("That is not something a unit does when it is activated.", "Q19")
    if len(found) > 2 or sum(not isinstance(action, Move) for action in found) > 1:
        raise Illegal(
            "An activation is one move, and one Main Action: a second move, `shoot`, `charge`, "
            "`fight`, `use` or `rally`. Turning on the spot counts as a move.",
            "Q19",
        )
    return found
