"""Squads' verbs, and how the steps of an order fall into a unit's two actions (Q19)."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache

from rules.core.game import standing_orders
from rules.core.orders import grammar, verbs
from rules.core.orders.grammar import Verb
from rules.core.orders.steps import Advance, Charge, Face, GoTo, Pivot, Shoot, Step, Word
from rules.core.refusals import Illegal
from rules.squads.mechanics.casualties import CASUALTIES


@dataclass(frozen=True)
class Run(GoTo):
    """Both actions, spent on moving."""


@dataclass(frozen=True)
class Fight(Step):
    target: str | None
    """None means the only enemy that it is engaged with."""


@dataclass(frozen=True)
class Veer(Step):
    heading: float


def _run(rest: str) -> Step | None:
    step = verbs.TO.read(rest)
    return Run(step.place, step.facing) if isinstance(step, GoTo) else None


def _veer(rest: str) -> Step | None:
    heading = grammar.facing(rest)
    return None if heading is None else Veer(heading % 360)


HOLD, RALLY, PASS = Word("hold"), Word("rally"), Word("pass")
FIRST, SECOND = Word("go first"), Word("go second")
KEEP_EDGE, SWAP_EDGES = Word("keep edge"), Word("swap edges")
AUTO_DEPLOY = Word("auto deploy")

VERBS = (
    replace(verbs.TO, meaning="Move to a point, or as near as one Move allows."),
    verbs.TOWARD,
    Verb(
        ("run to", "run toward", "run towards", "run"),
        "R1 run to 24,18",
        "Spend both actions on moving to a point or a unit.",
        _run,
    ),
    verbs.ADVANCE,
    replace(verbs.FACE, meaning="Turn to a unit, a point or a facing, as part of a move."),
    replace(verbs.LEFT, meaning="Turn left."),
    replace(verbs.RIGHT, meaning="Turn right."),
    verbs.SHOOT,
    replace(verbs.CHARGE, meaning="Move up to an enemy, and fight it."),
    Verb(
        ("fight", "strike"),
        "R1 fight B2",
        "Attack an enemy that the unit is engaged with.",
        lambda rest: Fight(rest or None),
    ),
    replace(verbs.RALLY, meaning="Discard the Shaken token."),
    Verb(
        ("veer",),
        "R1 shoot B3; veer 90",
        "Pick the heading for a Minimum Move that cannot go straight ahead.",
        _veer,
    ),
    replace(verbs.HOLD, meaning="Take no action."),
    replace(verbs.PASS, meaning="Hold with every unit that has not acted in this round."),
    verbs.word(FIRST.word, "first", example=FIRST.word, meaning="Use the bid to be First."),
    verbs.word(SECOND.word, "second", example=SECOND.word, meaning="Use the bid to be Second."),
    verbs.word(KEEP_EDGE.word, "keep", example=KEEP_EDGE.word, meaning="Take the edge shown."),
    verbs.word(
        SWAP_EDGES.word, "swap edge", "swap", example=SWAP_EDGES.word, meaning="Take the other."
    ),
    verbs.DEPLOY,
    verbs.AUTO_DEPLOY,
    standing_orders.verb([CASUALTIES]),
)


@dataclass
class Move(Step):
    """One move: at most one straight line, with any turns before and after it."""

    steps: list[Step] = field(default_factory=list)

    @property
    def travels(self) -> bool:
        return any(isinstance(step, Advance | GoTo) for step in self.steps)


def actions(steps: Sequence[Step]) -> list[Step]:
    """At most two, of which at most one is not a `Move`."""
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
            case Shoot() | Charge() | Fight() | Word("rally"):
                found.append(step)
            case Veer() | Word("hold"):
                pass
            case _:
                raise Illegal("That is not something a unit does when it is activated.", "Q19")
    if len(found) > 2 or sum(not isinstance(action, Move) for action in found) > 1:
        raise Illegal(
            "An activation is one move, and one Main Action: a second move, `shoot`, `charge`, "
            "`fight` or `rally`. Turning on the spot counts as a move.",
            "Q19",
        )
    return found


@lru_cache(maxsize=512)
def parse(text: str) -> tuple[Step, ...]:
    return tuple(command.step for command in grammar.parse(text, VERBS)) if text else ()
