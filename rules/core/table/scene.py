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
    """Shoulder to shoulder, in one block."""
    LOOSE = "loose"
    """One model to each round base, with ground between them."""
    STANDS = "stands"
    """Rectangles of many small figures, each with a front of its own."""


class Base(NamedTuple):
    """One model, placed from its unit's centre. A tuple, since caches hash thousands of them."""

    right: float
    ahead: float
    width: float
    depth: float
    turn: float = 0
    """Degrees to the right of its unit's facing."""
    emblem: Emblem | None = None
    """If it is not of its unit's type."""


@dataclass(frozen=True, slots=True)
class Piece:
    """A unit on the table."""

    id: str
    side: Side
    block: Block
    """The rectangle around its bases."""
    bases: tuple[Base, ...]
    emblem: Emblem
    commander: bool = False
    signs: frozenset[Sign] = frozenset()
    footing: Footing = Footing.RANKED
    faces: bool = True
    """False for a unit that sees all round, and has no front to show."""
    wounds: int = 0
    """Those that it carries, where a player must see them at a glance."""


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
    """The number of the button that picks it, when there are several."""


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
    """One side's end of the strip."""

    side: Side
    army: str
    score: float
    to_act: bool


@dataclass(frozen=True, slots=True)
class Scene:
    table: Table
    title: str
    """Such as "Turn 3 of 7"."""
    phase: str
    """Such as "Strategic phase", or the result."""
    scores: tuple[SideScore, ...]
    alt_text: str
    pieces: tuple[Piece, ...] = ()
    arrows: tuple[Arrow, ...] = ()
    clashes: tuple[Point, ...] = ()
    """Where enemies are in contact."""
    markers: tuple[Marker, ...] = ()
    chests: tuple[Point, ...] = ()
    """Those that lie on the ground."""
    zones: tuple[Zone, ...] = ()
    ghosts: tuple[Ghost, ...] = ()
    areas: tuple[Area, ...] = ()
    focus: tuple[Point, ...] = ()
    """For a close-up, the points that must be in the picture."""
    detail: tuple[Point, ...] = ()
    """The points of a fight that needs a close-up beside the whole board."""
