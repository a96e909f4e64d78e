"""What one viewer sees of a battle, as plain shapes and labels.

A ruleset leaves hidden things out of the scene, so a renderer draws all that it is given.
Lengths are in the table's unit, and every part is hashable, so that pictures can be cached.
"""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from rules.core.sides import Side
from rules.core.table.geometry import Block, Point
from rules.core.table.terrain import Table
from rules.core.text.words import number


class Emblem(StrEnum):
    """The mark that shows a unit's troop type."""

    FOOT = "foot"
    SPEARS = "spears"
    MISSILES = "missiles"
    HORSE = "horse"
    BEASTS = "beasts"
    BRUTES = "brutes"
    SWARM = "swarm"
    CHARIOT = "chariot"
    MONSTER = "monster"
    FLYER = "flyer"
    ARTILLERY = "artillery"
    MACHINE = "machine"
    WAGON = "wagon"
    TOWER = "tower"
    HERO = "hero"
    WIZARD = "wizard"
    TROOPERS = "troopers"
    GUNNERS = "gunners"
    TANK = "tank"
    WALKER = "walker"
    SKIMMER = "skimmer"
    AIRCRAFT = "aircraft"


class Sign(StrEnum):
    FLEEING = "fleeing"
    ENGAGED = "engaged"
    ACTIVATED = "activated"
    SHAKEN = "shaken"
    CONFUSED = "confused"
    UNFORMED = "unformed"
    WARDED = "warded"
    LADEN = "carrying a chest"


class Footing(StrEnum):
    """How a unit's bases stand."""

    RANKED = "ranked"
    """The models stand shoulder to shoulder, in one block."""
    LOOSE = "loose"
    """Each model has a round base, with ground between them."""
    STANDS = "stands"
    """Each base is a rectangle of many small figures, with a front of its own."""


class Base(NamedTuple):
    """One model, placed from its unit's centre. It is a tuple, since boards make thousands."""

    right: float
    ahead: float
    width: float
    depth: float
    turn: float = 0
    """The base is turned this many degrees to the right of its unit's facing."""
    emblem: Emblem | None = None
    """This is set only for a model that is not of its unit's type."""


class Strength(NamedTuple):
    """How much of a unit is left, in models or, for a lone model, in wounds."""

    left: int
    full: int
    in_wounds: bool = False

    @classmethod
    def of(cls, models: int, mustered: int, wounds_each: int, carried: int) -> "Strength":
        if mustered > 1:
            return cls(models, mustered)
        return cls(wounds_each - carried, wounds_each, in_wounds=True)


@dataclass(frozen=True, slots=True)
class Piece:
    """A unit on the table."""

    id: str
    side: Side
    block: Block
    """This is the rectangle around all of its bases."""
    bases: tuple[Base, ...] = field(hash=False)
    """These are slow to hash, and seldom all that tells two pieces apart."""
    emblem: Emblem
    commander: bool = False
    signs: frozenset[Sign] = frozenset()
    footing: Footing = Footing.RANKED
    faces: bool = True
    """A unit that sees all round has no front to show."""
    wounds: int = 0
    """The board shows these wounds, which the unit carries without having lost a model."""
    strength: Strength | None = None
    lost: int = 0
    """The unit has lost this much strength in the orders that the board tells of."""
    standard: bool = False
    """The unit flies a standard. Only a ranked block can."""


@dataclass(frozen=True, slots=True)
class Fallen:
    """Where a unit was destroyed."""

    id: str
    side: Side
    at: Point


class Stroke(StrEnum):
    """What an arrow stands for."""

    MOVE = "move"
    CHARGE = "charge"
    FLIGHT = "flight"
    SHOT = "shot"
    SPELL = "spell"


@dataclass(frozen=True, slots=True)
class Arrow:
    """Something that has just happened, or a charge that is declared and not yet resolved."""

    stroke: Stroke
    side: Side
    path: tuple[Point, ...]
    earlier: bool = False
    """An arrow from before the latest order is drawn finer."""


@dataclass(frozen=True, slots=True)
class Marker:
    """An objective."""

    at: Point
    radius: float
    holder: Side | None = None


@dataclass(frozen=True, slots=True)
class Zone:
    """Ground where a side may deploy."""

    side: Side
    block: Block
    label: str = ""


@dataclass(frozen=True, slots=True)
class Ghost:
    """Where a unit would end up, if an order were given."""

    piece: Piece
    label: str = ""
    """This is the number of the button that picks the order, which all its ghosts share."""


class Shade(StrEnum):
    SIGHT = "sight"
    THREAT = "threat"


@dataclass(frozen=True, slots=True)
class Area:
    """Ground that a unit can see, or that an enemy could charge."""

    shade: Shade
    outline: tuple[Point, ...]
    holes: tuple[tuple[Point, ...], ...] = ()


@dataclass(frozen=True, slots=True)
class SideScore:
    """One side's army and score, as the strip above the board shows them."""

    side: Side
    army: str
    score: float
    to_act: bool
    player: str = ""

    def __str__(self) -> str:
        who = f"{self.player} ({self.side.label})" if self.player else self.side.label
        return f"{who} {number(self.score)}"


@dataclass(frozen=True, slots=True)
class Scene:
    table: Table
    title: str
    """The title is the turn, as in "Turn 3 of 7"."""
    phase: str
    """This names the phase, as in "Strategic phase", or gives the result."""
    scores: tuple[SideScore, ...]
    places: str
    """This says in words where everything stands."""
    pieces: tuple[Piece, ...] = ()
    arrows: tuple[Arrow, ...] = ()
    clashes: tuple[Point, ...] = ()
    """Enemies are in contact at these points."""
    markers: tuple[Marker, ...] = ()
    chests: tuple[Point, ...] = ()
    """These chests lie on the ground. A unit that carries one has a sign."""
    zones: tuple[Zone, ...] = ()
    ghosts: tuple[Ghost, ...] = ()
    areas: tuple[Area, ...] = ()
    focus: tuple[Point, ...] = ()
    """A close-up must have these points in its picture."""
    fallen: tuple[Fallen, ...] = ()
    cropped: bool = False
    """The picture may leave out the parts of the table where there is nothing to see."""
    series: int | None = None
    """Boards with the same number follow one another, and move no label without a reason."""

    @property
    def alt_text(self) -> str:
        """Describe the picture. The news comes first, since Discord cuts a long text short."""
        fallen = ", ".join(f"{unit.id} at {unit.at}" for unit in self.fallen)
        losses = ", ".join(f"{piece.id} lost {piece.lost}" for piece in self.pieces if piece.lost)
        sentences = (
            "The board",
            f"{self.title}, {self.phase}",
            ", ".join(map(str, self.scores)),
            fallen and f"Destroyed: {fallen}",
            losses,
            self.places,
        )
        return " ".join(f"{sentence}." for sentence in sentences if sentence)
