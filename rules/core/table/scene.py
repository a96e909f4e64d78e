"""What one viewer sees of a battle, as plain shapes and labels.

A ruleset leaves hidden things out of the scene, so a renderer draws all that it is given.
Lengths are in the table's unit, and every part is hashable, so that pictures can be cached.
"""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from rules.core.sides import Side
from rules.core.table.geometry import Block, Point
from rules.core.table.terrain import Table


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
    """One model, placed from its unit's centre. It is a tuple, since caches hash thousands."""

    right: float
    ahead: float
    width: float
    depth: float
    turn: float = 0
    """The base is turned this many degrees to the right of its unit's facing."""
    emblem: Emblem | None = None
    """This is set only for a model that is not of its unit's type."""


@dataclass(frozen=True, slots=True)
class Piece:
    """A unit on the table."""

    id: str
    side: Side
    block: Block
    """This is the rectangle around all of its bases."""
    bases: tuple[Base, ...]
    emblem: Emblem
    commander: bool = False
    signs: frozenset[Sign] = frozenset()
    footing: Footing = Footing.RANKED
    faces: bool = True
    """A unit that sees all round has no front to show."""
    wounds: int = 0
    """The board shows these wounds, which the unit carries without having lost a model."""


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
    """This is the number of the button that picks the ghost, when there are several."""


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


@dataclass(frozen=True, slots=True)
class Scene:
    table: Table
    title: str
    """The title is the turn, as in "Turn 3 of 7"."""
    phase: str
    """This names the phase, as in "Strategic phase", or gives the result."""
    scores: tuple[SideScore, ...]
    alt_text: str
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
    detail: tuple[Point, ...] = ()
    """A fight at these points needs a close-up beside the whole board."""
