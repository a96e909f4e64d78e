"""The steps that only Warbands has, and the verbs for all of its orders."""

import re
from dataclasses import dataclass, replace

from rules.core.game import standing_orders
from rules.core.game.standing_orders import StandingOrder
from rules.core.orders import grammar, verbs
from rules.core.orders.grammar import Verb
from rules.core.orders.steps import Cast, Place, Step, Word, written

_THE_CASTER = ("", "me", "it", "self", "myself", "itself", "himself", "herself", "yourself")


@dataclass(frozen=True)
class Retreat(Step):
    moves = True
    place: Place | None = None

    def __str__(self) -> str:
        return f"retreat to {written(self.place)}" if self.place else "retreat"


@dataclass(frozen=True)
class Climb(Step):
    moves = True
    fortification: str

    def __str__(self) -> str:
        return f"climb {self.fortification}"


@dataclass(frozen=True)
class Fight(Step):
    target: str

    def __str__(self) -> str:
        return f"fight {self.target}"


@dataclass(frozen=True)
class General(Step):
    unit: str
    """This is empty if the unit came before the verb, or if the list's general will do."""

    def __str__(self) -> str:
        return f"general {self.unit}".strip()


KEEP_EDGE, SWAP_EDGES = Word("keep edge"), Word("swap edges")
GO_FIRST, GO_SECOND = Word("go first"), Word("go second")

TARGET = StandingOrder(
    "target",
    "Engaged with several enemies",
    {
        "costliest": "strike where it destroys the most gold",
        "weakest": "strike the one with the least health",
        "general": "strike the general, if it can",
    },
    "W26",
)


def _retreat(rest: str) -> Step | None:
    place = grammar.place(rest)
    return Retreat(place) if place or not rest else None


def _cast(rest: str) -> Step | None:
    """After a name of one word, `on` may be left out."""
    long_name = re.fullmatch(r"((?:(?!(?:on|at) )\S+ )+)((?:on|at) .+)", rest)
    spell, target = (long_name[1].strip(), long_name[2]) if long_name else rest.partition(" ")[::2]
    target = re.sub(r"^(?:on|at)\b ?", "", target)
    return Cast(spell, None if target in _THE_CASTER else target) if spell else None


MOVES = (
    replace(verbs.TO, example="R1 to 24,18", meaning="Go to a point, or as near as Move allows."),
    verbs.TOWARD,
    replace(verbs.ADVANCE, example="R1 advance 5", meaning="Go straight for the enemy's edge."),
    Verb(
        ("retreat", "retreat to", "fall back"),
        "R1 retreat",
        "Leave a fight, straight back or to a point.",
        _retreat,
    ),
    Verb(
        ("climb", "climb on", "climb onto", "garrison"),
        "R4 climb R9",
        "Put every model on top of a Fortification.",
        lambda rest: Climb(rest) if rest else None,
    ),
)
CAST = Verb(
    ("cast", "use"), "R2 cast Bolt on B3", "Attempt Bolt, Mend, Ward or a pack's spell.", _cast
)
CHARGE = replace(verbs.CHARGE, meaning="Roll two dice, to reach an enemy.")
FIGHT = Verb(
    ("fight", "strike", "attack"),
    "R1 fight B2",
    "Pick the target of a unit that is engaged with several.",
    lambda rest: Fight(rest) if rest else None,
)
GENERAL = Verb(("general",), "general R1", "Name your general.", General)
EDGES = (
    verbs.word("keep edge", "keep edges", example="keep edge", meaning="Deploy on your own edge."),
    verbs.word("swap edges", "swap edge", example="swap edges", meaning="Deploy on the other."),
)
DEPLOYMENT = (replace(verbs.DEPLOY, example="R1 deploy 20,4"), verbs.AUTO_DEPLOY)
FIRST_TURN = (
    verbs.word("go first", example="go first", meaning="Take the first turn of every round."),
    verbs.word("go second", example="go second", meaning="Take the second."),
)

VERBS = (
    *MOVES,
    CAST,
    verbs.SHOOT,
    CHARGE,
    FIGHT,
    replace(verbs.HOLD, meaning="Do nothing with one unit in this phase."),
    verbs.PASS,
    verbs.END_TURN,
    standing_orders.verb([TARGET]),
    GENERAL,
    *EDGES,
    *DEPLOYMENT,
    *FIRST_TURN,
)

LACKS = {
    "turn": ("Units see all round, so they have no facing to change.", "W19"),
    "run": ("There is no march or run: a unit goes no further than its Move.", "W19"),
    "reform": ("Models stand loosely, so a unit has no formation to change.", "W19"),
}
"""Players of other games will try these."""
