"""The words of a Brigades order."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace

from rules.brigades.mechanics.shape_words import SHAPE, read_form, shape_in
from rules.brigades.mechanics.standing_orders import STANDING_ORDERS
from rules.core.game import standing_orders
from rules.core.orders import grammar, verbs
from rules.core.orders.grammar import Verb
from rules.core.orders.steps import Cast, Deploy, Step, Use, Word, written
from rules.core.table.geometry import Point

FOLLOW, FIGHT, PURSUE, FALL_BACK = Word("follow"), Word("fight"), Word("pursue"), Word("fall back")
STAND, FIGHT_ON = Word("hold", "stand"), Word("fight", "fight on")
HIDE = Word("hide")
PRESS_ON = Word("advance")
"""With no distance, `advance` sends the winner of a combat on into the next enemy."""


@dataclass(frozen=True)
class Back(Step):
    moves = True
    distance: float

    def __str__(self) -> str:
        return f"back {written(self.distance)}"


@dataclass(frozen=True)
class FallBack(Back):
    """This is `Back`, as the winner of a combat says it."""

    def __str__(self) -> str:
        return f"fall {super().__str__()}"


@dataclass(frozen=True)
class AboutFace(Step):
    moves = True

    def __str__(self) -> str:
        return "about face"


@dataclass(frozen=True)
class Support(Step):
    friend: str

    def __str__(self) -> str:
        return f"support {self.friend}"


@dataclass(frozen=True)
class Evade(Step):
    distance: float | None = None
    enemy: str | None = None

    def __str__(self) -> str:
        distance = "" if self.distance is None else f" {written(self.distance)}"
        return f"evade{distance} from {self.enemy}" if self.enemy else f"evade{distance}"


@dataclass(frozen=True)
class HomeBack(Step):
    character: str | None = None

    def __str__(self) -> str:
        return f"home back to {self.character}" if self.character else "home back"


@dataclass(frozen=True)
class Join(Step):
    host: str

    def __str__(self) -> str:
        return f"join {self.host}"


@dataclass(frozen=True)
class Fire(Step):
    target: str | None = None
    """With no target, the unit shoots at the nearest enemy."""

    def __str__(self) -> str:
        return f"shoot {self.target}" if self.target else "shoot"


@dataclass(frozen=True)
class DeployInShape(Deploy):
    shape: str | None = None

    def __str__(self) -> str:
        return super().__str__() + (f" in {self.shape}" if self.shape else "")


@dataclass(frozen=True)
class Ambush(Step):
    at: Point
    facing: float | None = None

    def __str__(self) -> str:
        return str(Deploy(self.at, self.facing)).replace("deploy", "ambush at")


@dataclass(frozen=True)
class By(Step):
    """A step, and the character who is to order it."""

    step: Step
    character: str

    def __str__(self) -> str:
        return f"{self.step} by {self.character}"


def _ordered(verb: Verb) -> Verb:
    """Let a verb end in `by R9`."""

    def read(rest: str) -> Step | None:
        if (named := re.fullmatch(r"(.*?),? ?\bby ([^\W\d].*)", rest)) and (
            step := verb.read(named[1])
        ):
            return By(step, named[2])
        return verb.read(rest)

    return replace(verb, read=read)


def _named(step: Callable[[str], Step]) -> Callable[[str], Step | None]:
    return lambda rest: step(rest) if rest else None


def _advance(rest: str) -> Step | None:
    return verbs.ADVANCE.read(rest) if rest else PRESS_ON


def _back(rest: str) -> Step | None:
    distance = grammar.distance(rest)
    return None if distance is None else Back(distance)


def _fall_back(rest: str) -> Step | None:
    if not rest:
        return FALL_BACK
    distance = grammar.distance(rest)
    return None if distance is None else FallBack(distance)


def _evade(rest: str) -> Step | None:
    length, _, enemy = (part.strip() for part in rest.partition("from "))
    distance = grammar.distance(length)
    if length and distance is None:
        return None if enemy or not length[0].isalpha() else Evade(enemy=length)
    return Evade(distance, enemy or None)


def _cast(rest: str) -> Step | None:
    step = verbs.USE.read(rest)
    return Cast(step.ability, step.target) if isinstance(step, Use) else None


def _deploy(rest: str) -> Step | None:
    shape = re.search(rf",? (?:in )?{SHAPE}\b", rest)
    step = verbs.DEPLOY.read(rest.replace(shape[0], "") if shape else rest)
    if not isinstance(step, Deploy):
        return None
    return DeployInShape(step.at, step.facing, shape_in(shape) if shape else None)


def _ambush(rest: str) -> Step | None:
    step = verbs.DEPLOY.read(re.sub(r"^(?:at|from|to) ", "", rest))
    return Ambush(step.at, step.facing) if isinstance(step, Deploy) else None if rest else HIDE


_ORDERED = (
    replace(
        verbs.ADVANCE,
        example="R1 advance 20",
        read=_advance,
        meaning="Go straight ahead. Alone, after a combat: go on into the next enemy.",
    ),
    Verb(
        ("back", "move back", "step back"),
        "R1 back 10",
        "Go straight back, still facing the front.",
        _back,
    ),
    verbs.LEFT,
    verbs.RIGHT,
    verbs.FACE,
    Verb(
        ("about face", "about-face", "about turn", "turn about", "turn around"),
        "R1 about face",
        "Turn each stand round where it is.",
        lambda rest: None if rest else AboutFace(),
    ),
    replace(
        verbs.TO,
        example="R1 to 90,40 facing B2",
        meaning="Go to a point, or as near as one move allows.",
    ),
    replace(
        verbs.TOWARD,
        example="R1 R2 R3 toward B2",
        meaning="Head for a unit, as far as one move allows. Name several units for a brigade.",
    ),
    Verb(
        ("form", "reform"),
        "R1 form column",
        "Form a line, a column, a laager, or an irregular block, wedge, echelon or hook.",
        read_form,
    ),
    replace(
        verbs.CHARGE,
        meaning="Charge, on initiative if it can. End any order with `by R9` to say who gives it.",
    ),
    Verb(
        ("support",),
        "R2 support R1",
        "Move behind or beside infantry that is fighting.",
        _named(Support),
    ),
    Verb(
        ("ambush", "infiltrate"),
        "R3 ambush at 90,60",
        "Bring on a hidden unit, in dense terrain or at an edge.",
        _ambush,
    ),
)

COMMAND_VERBS = (
    *map(_ordered, _ORDERED),
    Verb(("evade",), "R1 evade 15", "Back away from the nearest enemy, on initiative.", _evade),
    Verb(
        ("home back", "home", "home to"),
        "R6 home back to R9",
        "Fly back towards a character.",
        lambda rest: HomeBack(rest.removeprefix("to ") or None),
    ),
)
CHARACTER_VERBS = (
    Verb(("join",), "R9 join R1", "Move a character to a unit.", _named(Join)),
    verbs.word(
        "follow", example="characters follow", meaning="Have the characters keep up with the army."
    ),
)
SHOOTING_VERBS = (
    Verb(
        ("shoot", "shoot at", "fire at"),
        "R3 shoot",
        "Shoot at the nearest enemy. `the rest shoot` fires everything.",
        lambda rest: Fire(rest or None),
    ),
    replace(
        verbs.USE,
        phrases=("cast",),
        example="R9 cast bolt on B3",
        meaning="Cast a spell.",
        read=_cast,
    ),
    replace(
        verbs.USE,
        phrases=("use",),
        example="R9 use wand",
        meaning="Announce an item that works once in a battle.",
    ),
)
COMBAT_VERBS = (
    verbs.word(
        "fight",
        "fight on",
        example="R1 fight",
        meaning="Fight this engagement next. `fight on` fights them all, by your standing orders.",
    ),
    verbs.word("pursue", example="R1 pursue", meaning="Follow a beaten enemy."),
    Verb(
        ("fall back",),
        "R1 fall back",
        "Draw off, after winning a round. `R1 fall back 5` goes no further than 5.",
        _fall_back,
    ),
)
DEPLOYMENT_VERBS = (
    replace(verbs.DEPLOY, example="R1 deploy 90,15 facing 0 in column", read=_deploy),
    verbs.AUTO_DEPLOY,
    verbs.word(
        "hide",
        "wait in ambush",
        example="R3 hide",
        meaning="Keep a unit off the table, if its card lets it ambush.",
    ),
)
VERBS = (
    *COMMAND_VERBS,
    *CHARACTER_VERBS,
    *SHOOTING_VERBS,
    *COMBAT_VERBS,
    verbs.word(
        "hold", "stand", "hold fire", example="R1 hold", meaning="Do nothing with this unit."
    ),
    verbs.PASS,
    verbs.END_TURN,
    *DEPLOYMENT_VERBS,
    standing_orders.verb(STANDING_ORDERS),
)

LACKS = {
    "run": ("There is no march or run. To go further, a unit takes another order.", "C13"),
}
"""Players of other games will try these."""
