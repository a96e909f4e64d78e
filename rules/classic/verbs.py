"""The words that a Classic order can use."""

import re
from dataclasses import dataclass, replace

from rules.classic.mechanics import standing
from rules.core.game import standing_orders
from rules.core.orders import grammar, verbs
from rules.core.orders.grammar import Verb
from rules.core.orders.steps import Aim, Place, Step, Word, facing_words, written
from rules.core.refusals import Malformed

ALL_ADVANCE = Word("all advance")


@dataclass(frozen=True)
class Reform(Step):
    moves = True
    width: int

    def __str__(self) -> str:
        return f"reform {self.width}"


@dataclass(frozen=True)
class Wheel(Step):
    moves = True
    way: float | Place
    """This is an angle, which is positive to the right, or a place to bring dead ahead."""
    backwards: bool = False

    def __str__(self) -> str:
        if isinstance(self.way, Place):
            return f"wheel toward {written(self.way)}"
        back, side = "back " if self.backwards else "", "left" if self.way < 0 else "right"
        return f"wheel {back}{side} {written(abs(self.way))}"


@dataclass(frozen=True)
class Turn(Step):
    """Every model turns where it stands, by a quarter or a half."""

    moves = True
    degrees: int

    def __str__(self) -> str:
        return {-90: "left turn", 90: "right turn"}.get(self.degrees, "about face")


@dataclass(frozen=True)
class Back(Step):
    moves = True
    distance: float

    def __str__(self) -> str:
        return f"back {written(self.distance)}"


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


def _wheel(rest: str) -> Step | None:
    if match := re.fullmatch(r"(?:towards?|to face|to) (.+)", rest):
        place = grammar.place(match[1])
        return None if place is None else Wheel(place)
    match = re.fullmatch(r"(back(?:wards?)? )?(left|right) (.+)", rest)
    if not match or (degrees := grammar.angle(match[3])) is None or not 0 <= degrees <= 180:
        return None
    return Wheel(-degrees if match[2] == "left" else degrees, bool(match[1]))


def _turn(degrees: int, meaning: str, *phrases: str) -> Verb:
    return Verb(phrases, f"R1 {phrases[0]}", meaning, lambda rest: None if rest else Turn(degrees))


def _back(rest: str) -> Step | None:
    length = grammar.distance(rest)
    return None if length is None else Back(length)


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
    Verb(("wheel",), "R1 wheel left 20", "Swing forward about a front corner.", _wheel),
    replace(verbs.LEFT, meaning="Pivot left on the centre."),
    replace(verbs.RIGHT, meaning="Pivot right on the centre."),
    verbs.FACE,
    _turn(-90, "Every model turns left, so ranks become files.", "left turn", "left face"),
    _turn(90, "Every model turns right.", "right turn", "right face"),
    _turn(180, "Every model turns round.", "about face", "about-face", "about turn"),
    Verb(("back", "move back"), "R1 back 2", "Step back at half pace, after a test.", _back),
    replace(verbs.TO, meaning="Go to a point, or as near as the Move allows."),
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
    "sidestep": (
        "A unit cannot step sideways. It can make a `left turn` or `right turn`, and advance.",
        "K32",
    ),
    "run": (
        "There is no march or run. A unit far from the enemy moves again in the Reserves.",
        "K12",
    ),
    "fight": ("Engaged units fight without an order. To start a fight, `charge`.", "K11"),
}
"""Players of other games will try these."""
