"""What a player asked to roll. The roller and the odds both judge faces by these classes alone."""

from dataclasses import dataclass
from enum import Enum, auto

from rules.notation.attacks.attack import Attack

MAX_EXPLOSIONS = 10
"""One die can add at most this many extra dice."""


@dataclass(frozen=True)
class Span:
    """A run of faces or totals, which may be open at one end: 4+ is `Span(least=4)`."""

    least: int | None = None
    most: int | None = None

    def __contains__(self, value: int) -> bool:
        return (self.least is None or value >= self.least) and (
            self.most is None or value <= self.most
        )

    @property
    def edge(self) -> int:
        """Give the number that a player would name."""
        return self.least or self.most or 0

    def faces_on(self, sides: int) -> int:
        """Count the faces of a die that are in the span."""
        highest = sides if self.most is None else min(self.most, sides)
        return max(highest - max(self.least or 1, 1) + 1, 0)


class Verdict(Enum):
    """Dice picked out by how they did against the target, rather than by face."""

    MISSES = auto()
    SUCCESSES = auto()


class Purpose(Enum):
    HIT = "hit"
    WOUND = "wound"
    SAVE = "save"


@dataclass(frozen=True)
class Explosion:
    faces: Span
    repeats: bool

    @property
    def cap(self) -> int:
        return MAX_EXPLOSIONS if self.repeats else 1


@dataclass(frozen=True)
class Keep:
    dice: int
    highest: bool


@dataclass(frozen=True)
class Stage:
    """One handful of dice: thrown, re-rolled, exploded, kept, and then added up or counted."""

    target: Span | None = None
    reroll: Span | Verdict | None = None
    explosion: Explosion | None = None
    keep: Keep | None = None
    purpose: Purpose | None = None

    def succeeds(self, face: int) -> bool:
        return self.target is not None and face in self.target

    def rerolls(self, face: int) -> bool:
        if isinstance(self.reroll, Verdict):
            return self.succeeds(face) == (self.reroll is Verdict.SUCCESSES)
        return self.reroll is not None and face in self.reroll

    def explodes(self, face: int) -> bool:
        return self.explosion is not None and face in self.explosion.faces

    def worth(self, face: int) -> int:
        """Give what a face adds to the score: itself in a sum, and 1 or 0 against a target."""
        if self.target is None:
            return face
        return int(self.succeeds(face) != (self.purpose is Purpose.SAVE))

    @property
    def extra_dice(self) -> int:
        """Give the most dice that one die can add by exploding."""
        return self.explosion.cap if self.explosion else 0


@dataclass(frozen=True)
class Pool:
    """Dice of one kind. Each stage after the first throws as many as the one before it scored."""

    dice: int
    sides: int
    stages: tuple[Stage, ...]

    @property
    def kept(self) -> int:
        keep = self.stages[0].keep
        return keep.dice if keep else self.dice


@dataclass(frozen=True)
class D66:
    """One d6 for the tens and another for the units."""

    @staticmethod
    def read(tens: int, units: int) -> int:
        return 10 * tens + units


@dataclass(frozen=True)
class Sum:
    terms: tuple[tuple[int, "Expression"], ...]
    """Each term comes with its sign, 1 or −1."""


@dataclass(frozen=True)
class Product:
    factors: tuple["Expression", ...]


@dataclass(frozen=True)
class Quotient:
    dividend: "Expression"
    divisor: int
    rounds_up: bool = True

    def of(self, total: int) -> int:
        return -(-total // self.divisor) if self.rounds_up else total // self.divisor


@dataclass(frozen=True)
class Check:
    """A whole total against a target, as for a charge: 1 for a pass and 0 for a failure."""

    total: "Expression"
    target: Span
    second_try: bool = False


@dataclass(frozen=True)
class Scatter:
    """A hit (0) on two faces in six, as on the real die; otherwise an hour of the clock."""


@dataclass(frozen=True)
class Artillery:
    """A die that shows 2, 4, 6, 8, 10 or a misfire, which counts as 0."""

    @staticmethod
    def read(face: int) -> int:
        return 2 * face % 12


Expression = int | Pool | D66 | Sum | Product | Quotient | Check
Roll = Expression | Scatter | Artillery | Attack


@dataclass(frozen=True)
class Request:
    rolls: tuple[Roll, ...]
    comment: str = ""


def parts(roll: Roll) -> tuple[Expression, ...]:
    """List the expressions that are directly inside a roll."""
    match roll:
        case Sum(terms):
            return tuple(term for _, term in terms)
        case Product(factors):
            return factors
        case Check(total) | Quotient(total):
            return (total,)
    return ()


def pools(roll: Roll) -> list[Pool]:
    """List every pool in a roll, however deep."""
    if isinstance(roll, Pool):
        return [roll]
    return [pool for part in parts(roll) for pool in pools(part)]


def targets(roll: Roll) -> int:
    """Count the targets that a roll sets its dice against. A plain sum has none."""
    if isinstance(roll, Pool):
        return sum(stage.target is not None for stage in roll.stages)
    return isinstance(roll, Check) + sum(map(targets, parts(roll)))
