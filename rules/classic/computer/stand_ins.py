"""What one unit would do to another, wherever they met. The answers are kept for later turns."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from rules.classic.battle import Battle
from rules.classic.computer import fights
from rules.classic.computer.fights import Fate
from rules.classic.ground import Cover
from rules.classic.mechanics import missiles, psychology
from rules.classic.unit import Unit
from rules.core.game import auras
from rules.core.ranked.contacts import Contact
from rules.core.sides import Side
from rules.core.table.geometry import Edge, Point
from rules.core.table.terrain import Ground, Table, Terrain

COVERS = (None, Cover.SOFT, Cover.HARD)
_SQUARE = (Point(-1, -1), Point(1, -1), Point(1, 1), Point(-1, 1))
_OPEN_GROUND = Table(name="", width=1, depth=1)
_GROUND = {None: _OPEN_GROUND} | {
    cover: _OPEN_GROUND.model_copy(update={"terrain": (Terrain(kind=kind, outline=_SQUARE),)})
    for cover, kind in ((Cover.SOFT, Ground.FOREST), (Cover.HARD, Ground.WALL))
}


@dataclass(frozen=True, eq=False)
class StandIn:
    """A unit, apart from where it stands. Like units share one, which is quick to hash."""

    unit: Unit

    def playing(self, side: Side) -> Unit:
        unit = self.unit.copy()
        unit.id, unit.block = side.unit_id(1), unit.block.at(Point(0, 0), 0)
        unit.fleeing = False
        unit.leave_combat()
        unit.refresh(own_turn=True)
        return unit


@dataclass(frozen=True)
class _Likeness:
    traits: tuple[object, ...]
    unit: Unit = field(compare=False)


class Duel(NamedTuple):
    charger: Fate
    target: Fate


def of(unit: Unit) -> StandIn:
    state = unit.rows, unit.starting, unit.wounds, unit.has_routed, unit.unformed
    return _shared(_Likeness((unit.profile, unit.auras, unit.spellbook.rules, *state), unit))


@lru_cache(maxsize=512)
def _shared(likeness: _Likeness) -> StandIn:
    return StandIn(likeness.unit.copy())


@lru_cache(maxsize=2048)
def duel(charger: StandIn, target: StandIn, edge: Edge) -> list[Duel]:
    """Estimate a charge on open ground, with its tests of fear, after each number of rounds."""
    red, blue = charger.playing(Side.RED), target.playing(Side.BLUE)
    red, blue = auras.as_if_in_contact(red, blue), auras.as_if_in_contact(blue, red)
    red.block, red.charged, red.unformed_until = red.block.flush_with(blue.block, edge), True, None
    battle = Battle(_OPEN_GROUND, {}, {red.id: red, blue.id: blue})
    stands = psychology.stands(battle, blue, red, edge)
    battle.engage(Contact(red.id, Edge.FRONT, blue.id, edge))
    dares = psychology.dares(red, blue)
    fought, runs = dares * stands, dares * (1 - stands)
    return [
        Duel(
            Fate(fought * own.slain, fought * own.routs),
            Fate(fought * other.slain, fought * other.routs + runs),
        )
        for own, other in (each.values() for each in fights.fates(battle, [red, blue]))
    ]


@lru_cache(maxsize=4096)
def volley(shooter: StandIn, target: StandIn, far: bool, cover: Cover | None, moved: bool) -> float:
    """Give the average wounds of a volley at a unit's front."""
    red, blue = shooter.playing(Side.RED), target.playing(Side.BLUE)
    assert red.missile
    red.block, red.moved = red.block.advanced(red.missile.range), moved
    battle = Battle(_GROUND[cover], {}, {red.id: red, blue.id: blue})
    return missiles.volley(battle, red, blue, red.missile.range / (1 if far else 2)).mean
