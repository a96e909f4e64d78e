"""What one viewer sees of a battle, as plain shapes and labels.

A ruleset leaves hidden things out of the scene, so a renderer draws all that it is given.
Lengths are in the table's unit, and every part is hashable, so that pictures can be cached.
"""

from dataclasses import dataclass
from enum import StrEnum

from rules.core.geometry import Block, Point
from rules.core.sides import Side
from rules.core.terrain import Table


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


class Sign(StrEnum):
    FLEEING = "fleeing"
    ENGAGED = "engaged"
    ACTIVATED = "activated"


@dataclass(frozen=True, slots=True)
class Base:
    """One model, placed from its unit's centre."""

    right: float
    ahead: float
    width: float
    depth: float


@dataclass(frozen=True, slots=True)
class Piece:
    """A unit on the table."""

    id: str
    side: Side
    block: Block
    bases: tuple[Base, ...]
    emblem: Emblem
    commander: bool = False
    signs: frozenset[Sign] = frozenset()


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
class Standing:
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
    standings: tuple[Standing, ...]
    alt_text: str
    pieces: tuple[Piece, ...] = ()
    arrows: tuple[Arrow, ...] = ()
    clashes: tuple[Point, ...] = ()
    """Where enemies are in contact."""
    markers: tuple[Marker, ...] = ()
    zones: tuple[Zone, ...] = ()
    ghosts: tuple[Ghost, ...] = ()
    areas: tuple[Area, ...] = ()
    focus: tuple[Point, ...] = ()
    """For a close-up, the points that must be in the picture."""
