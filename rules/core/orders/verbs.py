"""The verbs that rulesets share."""

import re
from collections.abc import Callable

from rules.core.orders import grammar
from rules.core.orders.grammar import Verb
from rules.core.orders.steps import (
    Advance,
    Charge,
    Deploy,
    Face,
    GoTo,
    Pivot,
    Shoot,
    Step,
    Use,
    Word,
)


def word(*phrases: str, example: str, meaning: str) -> Verb:
    """Make a verb that takes nothing after it."""
    return Verb(phrases, example, meaning, lambda rest: None if rest else Word(phrases[0]))


def _advance(rest: str) -> Step | None:
    length = grammar.distance(rest)
    return None if length is None else Advance(length)


def _pivot(direction: int) -> Callable[[str], Step | None]:
    def read(rest: str) -> Step | None:
        degrees = grammar.angle(rest)
        if degrees is None or not 0 <= degrees <= 360:
            return None
        return Pivot(direction * degrees)

    return read


def _face(rest: str) -> Step | None:
    aim = grammar.aim(rest)
    return None if aim is None else Face(aim)


def _split_facing(rest: str) -> tuple[str, str | None]:
    where, *facing = re.split(r",? (?:and )?(?:facing|face) ", rest, maxsplit=1)
    return where, facing[0] if facing else None


def _go_to(rest: str) -> Step | None:
    where, facing = _split_facing(rest)
    place = grammar.place(where)
    aim = None if facing is None else grammar.aim(facing)
    if place is None or (facing is not None and aim is None):
        return None
    return GoTo(place, aim)


def _deploy(rest: str) -> Step | None:
    where, facing = _split_facing(rest)
    at = grammar.point(where)
    degrees = None if facing is None else grammar.facing(facing)
    if at is None or (facing is not None and degrees is None):
        return None
    return Deploy(at, degrees)


def _use(rest: str) -> Step | None:
    """A name may have "to" in it, so that word leads only to a point or to a unit's id."""
    last = r" (?:on|at|to(?= (?:\(? ?-?\d|[rb]\d+$))) (?!.* (?:on|at) )"
    ability, *target = re.split(last, rest, maxsplit=1)
    return Use(ability, *target) if ability else None


ADVANCE = Verb(
    ("advance", "move", "forward", "move forward"), "R1 advance 6", "Go straight ahead.", _advance
)
LEFT = Verb(("left", "turn left", "pivot left"), "R1 left 45", "Pivot left.", _pivot(-1))
RIGHT = Verb(("right", "turn right", "pivot right"), "R1 right 90", "Pivot right.", _pivot(1))
FACE = Verb(("face",), "R1 face B2", "Pivot to a unit, a point or a facing.", _face)
TO = Verb(
    ("to", "move to", "go to", "advance to"),
    "R1 to 30,18 facing B2",
    "Go to a point, or as near as the Move allows. The pivots are worked out for you.",
    _go_to,
)
TOWARD = Verb(
    ("toward", "towards", "move toward", "move towards", "advance toward", "advance towards"),
    "R1 toward B2",
    "Head for a unit, as far as the Move allows.",
    _go_to,
)
SHOOT = Verb(
    ("shoot", "shoot at", "fire at"),
    "R1 shoot B3",
    "Shoot.",
    lambda rest: Shoot(rest) if rest else None,
)
USE = Verb(("use", "cast"), "R1 use Skyfist on B3", "Use an ability or a spell.", _use)
CHARGE = Verb(
    ("charge",),
    "R1 charge B2",
    "Declare a charge.",
    lambda rest: Charge(rest) if rest else None,
)
COUNTER_CHARGE = Verb(
    ("counter-charge", "countercharge", "counter charge", "counter"),
    "B2 counter-charge",
    "Answer a charge by charging back.",
    lambda rest: Charge(rest or None),
)
DEPLOY = Verb(
    ("deploy", "deploy at", "deploy to"), "R1 deploy 20,4 facing 0", "Place a unit.", _deploy
)
AUTO_DEPLOY = word(
    "auto deploy",
    "auto-deploy",
    "autodeploy",
    example="auto deploy",
    meaning="Place every unit that you have not placed.",
)
READY = word("ready", example="ready", meaning="Finish deploying.")
HOLD = word("hold", example="R1 hold", meaning="Stay put.")
FLEE = word("flee", example="R1 flee", meaning="Answer a charge by running.")
RALLY = word("rally", example="R1 rally", meaning="Try to stop a unit fleeing.")
PASS = word("pass", example="pass", meaning="Do nothing more in this phase.")
END_TURN = word("end turn", example="end turn", meaning="Pass every phase left in your turn.")
