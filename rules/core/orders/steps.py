"""Orders as typed steps. Each prints itself as the words that the grammar reads back."""

from dataclasses import dataclass, field
from typing import ClassVar

from rules.core.table.geometry import Point

Place = Point | str
"""A place is a point, or the name of a unit as it was typed."""
Aim = float | Place
"""An aim is a facing in degrees, or a place to look at."""


def written(value: Aim) -> str:
    """Write a number, a point or a name in full. Round a number before it goes into a step."""
    if isinstance(value, Point):
        return ",".join(map(written, value))
    return value if isinstance(value, str) else f"{value:.10g}"


def facing_words(aim: Aim | None) -> str:
    return "" if aim is None else f" facing {written(aim)}"


class Step:
    """One thing that a unit, or the army, is told to do."""

    moves: ClassVar[bool] = False
    """A nudge puts one move in place of all the steps that have this set."""


@dataclass(frozen=True)
class Advance(Step):
    moves = True
    distance: float

    def __str__(self) -> str:
        return f"advance {written(self.distance)}"


@dataclass(frozen=True)
class Pivot(Step):
    moves = True
    degrees: float
    """A positive pivot is to the right."""

    def __str__(self) -> str:
        return f"{'left' if self.degrees < 0 else 'right'} {written(abs(self.degrees))}"


@dataclass(frozen=True)
class Face(Step):
    moves = True
    aim: Aim

    def __str__(self) -> str:
        return f"face {written(self.aim)}"


@dataclass(frozen=True)
class GoTo(Step):
    moves = True
    place: Place
    facing: Aim | None = None

    def __str__(self) -> str:
        verb = "toward" if isinstance(self.place, str) else "to"
        return f"{verb} {written(self.place)}{facing_words(self.facing)}"


@dataclass(frozen=True)
class Shoot(Step):
    target: str

    def __str__(self) -> str:
        return f"shoot {self.target}"


@dataclass(frozen=True)
class Use(Step):
    verb: ClassVar[str] = "use"
    ability: str
    target: str | None = None

    def __str__(self) -> str:
        return f"{self.verb} {self.ability}" + (f" on {self.target}" if self.target else "")


@dataclass(frozen=True)
class Cast(Use):
    """This is `Use`, in a game whose players say "cast"."""

    verb = "cast"


@dataclass(frozen=True)
class Charge(Step):
    target: str | None
    """With no target, the unit charges whoever is charging it."""

    def __str__(self) -> str:
        return f"charge {self.target}" if self.target else "counter-charge"


@dataclass(frozen=True)
class Deploy(Step):
    moves = True
    at: Point
    facing: float | None = None

    def __str__(self) -> str:
        return f"deploy {written(self.at)}{facing_words(self.facing)}"


@dataclass(frozen=True)
class Word(Step):
    """A step that is a verb alone, such as `hold` or `auto deploy`."""

    word: str
    synonym: str = field(default="", compare=False)
    """The step prints as this other phrase of its verb, as `stand` is of `hold`."""

    def __str__(self) -> str:
        return self.synonym or self.word


HOLD, PASS, END_TURN = Word("hold"), Word("pass"), Word("end turn")
RALLY, FLEE = Word("rally"), Word("flee")
AUTO_DEPLOY, READY = Word("auto deploy"), Word("ready")
