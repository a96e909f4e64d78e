"""The verbs of Squads, and the steps that only this game has."""

from dataclasses import dataclass, replace

from rules.core.game import standing_orders
from rules.core.orders import grammar, verbs
from rules.core.orders.grammar import Verb
from rules.core.orders.steps import GoTo, Step, Word, facing_words, written
from rules.squads.mechanics.casualties import CASUALTIES


@dataclass(frozen=True)
class Run(GoTo):
    """A run spends both actions on moving."""

    def __str__(self) -> str:
        return f"run to {written(self.place)}{facing_words(self.facing)}"


@dataclass(frozen=True)
class Fight(Step):
    target: str | None
    """With no target, the unit fights the only enemy that it is engaged with."""

    def __str__(self) -> str:
        return f"fight {self.target}" if self.target else "fight"


@dataclass(frozen=True)
class Veer(Step):
    heading: float

    def __str__(self) -> str:
        return f"veer {written(self.heading)}"


def _run(rest: str) -> Step | None:
    step = verbs.TO.read(rest)
    return Run(step.place, step.facing) if isinstance(step, GoTo) else None


def _veer(rest: str) -> Step | None:
    heading = grammar.facing(rest)
    return None if heading is None else Veer(heading % 360)


FIRST, SECOND = Word("go first"), Word("go second")
KEEP_EDGE, SWAP_EDGES = Word("keep edge"), Word("swap edges")

UNIT_VERBS = (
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
    replace(verbs.USE, meaning="Use a spell or an ability from a pack."),
    replace(verbs.RALLY, meaning="Discard the Shaken token."),
    Verb(
        ("veer",),
        "R1 shoot B3; veer 90",
        "Pick the heading for a Minimum Move that cannot go straight ahead.",
        _veer,
    ),
)
VERBS = (
    *UNIT_VERBS,
    replace(verbs.HOLD, meaning="Take no action."),
    replace(
        verbs.PASS,
        phrases=("pass", "end turn"),
        meaning="Hold with every unit that has not acted in this round.",
    ),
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

LACKS = {
    "reform": ("Bases stand loosely, so a unit has no formation to change.", "Q20"),
}
"""Players of other games will try these."""
