"""The words that a Classic order can use."""

import re
from dataclasses import dataclass, replace

from rules.classic.mechanics import standing
from rules.core.game import standing_orders
from rules.core.orders import grammar, verbs
from rules.core.orders.grammar import Verb
from rules.core.orders.steps import Aim, Step, Word, facing_words
from rules.core.refusals import Malformed

ALL_ADVANCE = Word("all advance")


@dataclass(frozen=True)
class Reform(Step):
    moves = True
    width: int

    def __str__(self) -> str:
        return f"reform {self.width}"


@dataclass(frozen=True)
class Rally(Step):
    facing: Aim | None = None
    width: int | None = None

    def __str__(self) -> str:
        width = "" if self.width is None else f" {self.width} wide"
        return f"rally{facing_words(self.facing)}{width}"


@dataclass(frozen=True)
class Reserve(Step):
    """A step that is meant for the Reserves phase, which lets a plan hold both moves."""

    moves = True
    step: Step

    def __str__(self) -> str:
        return f"reserve {self.step}"


_WIDTH = r"(?:(?:width|frontage|to) ([0-9]{1,3})(?: wide)?|([0-9]{1,3}) wide)"


def _reform(rest: str) -> Step | None:
    match = re.fullmatch(f"{_WIDTH}|([0-9]{{1,3}})", rest)
    return match and Reform(int(match[match.lastindex or 0]))


def _rally(rest: str) -> Step | None:
    width = None
    if match := re.search(rf"\b{_WIDTH}\b", rest):
        width, rest = int(match[1] or match[2]), rest.replace(match[0], "")
    word, _, aim = rest.strip(" ,").partition(" ")
    if not word:
        return Rally(None, width)
    facing = grammar.aim(aim) if word in ("facing", "face") else None
    return None if facing is None else Rally(facing, width)


def _reserve(rest: str) -> Step | None:
    try:
        (clause,) = grammar.parse(rest, MOVING)
    except Malformed:
        return None
    return None if clause.subject else Reserve(clause.step)


MOVING = (
    verbs.ADVANCE,
    verbs.LEFT,
    verbs.RIGHT,
    verbs.FACE,
    verbs.TO,
    verbs.TOWARD,
    Verb(("reform", "form", "frontage"), "R1 reform 6", "Change how many stand in front.", _reform),
)
RESERVE = Verb(
    ("reserve",), "R1 reserve advance 3", "In a plan, a move for the Reserves.", _reserve
)
ADVANCE_ALL = verbs.word(
    "all advance",
    "advance all",
    example="all advance",
    meaning="Every unit that has yet to move goes straight ahead, as far as it can.",
)
RALLY = Verb(("rally",), "R1 rally facing 0, 5 wide", "Try to stop a rout.", _rally)
USE = replace(verbs.USE, meaning="Use a spell or an ability from a pack, in place of shooting.")
ROLL_OFF = verbs.word(
    "roll off",
    "roll-off",
    example="roll off",
    meaning="Roll for the first turn, if the bot has not.",
)
SWAP_EDGES = verbs.word(
    "swap edges",
    "swap sides",
    example="swap edges",
    meaning="Having won the roll-off, take the other long edge.",
)
VERBS = (
    *MOVING,
    RESERVE,
    ADVANCE_ALL,
    verbs.CHARGE,
    verbs.SHOOT,
    USE,
    RALLY,
    verbs.HOLD,
    verbs.PASS,
    verbs.END_TURN,
    standing_orders.verb(standing.ALL),
    ROLL_OFF,
    SWAP_EDGES,
    verbs.DEPLOY,
    verbs.AUTO_DEPLOY,
    verbs.READY,
)

LACKS = {
    "back": (
        "A unit moves only straight ahead. To go back, it spends half its Move on a pivot.",
        "K12",
    ),
    "sidestep": ("A unit moves only straight ahead. To go sideways, it must pay to pivot.", "K12"),
    "run": (
        "There is no march or run. A unit far from the enemy moves again in the Reserves.",
        "K12",
    ),
    "fight": ("Engaged units fight without an order. To start a fight, `charge`.", "K11"),
}
"""Players of other games will try these."""
