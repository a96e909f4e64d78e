"""How well one stand is protected against another (C9, F4–F6, F40)."""

from dataclasses import dataclass
from enum import IntEnum

import shapely

from rules.brigades.battle import Battle
from rules.brigades.ground import EFFECTS, Land
from rules.brigades.mechanics.table import shapes
from rules.brigades.profiles import Kind
from rules.brigades.special.situation import Situation
from rules.brigades.unit import Unit
from rules.brigades.vocabulary import BuiltIn, When
from rules.core.table.geometry import Block, Edge
from rules.core.table.terrain import Ground

OPEN_TO_HIT = 4


class Grade(IntEnum):
    """How much cover adds to the roll that is needed to hit."""

    OPEN = 0
    DEFENDED = 1
    FORTIFIED = 2


@dataclass(frozen=True, order=True)
class Cover:
    grade: Grade = Grade.OPEN
    why: str = ""

    def __str__(self) -> str:
        name = "in the open" if self.grade is Grade.OPEN else self.grade.name.lower()
        return f"{name}: {self.why}" if self.why else name


def of(
    battle: Battle,
    unit: Unit,
    stand: Block,
    attacker: Block,
    lowest: int | None = None,
    attacked: Situation | None = None,
) -> Cover:
    """Find a stand's cover. `lowest` is the lowest ground that a charging attacker crossed.

    With no situation given, the unit is being shot at.
    """
    if unit.in_laager:
        return Cover(Grade.DEFENDED, "laager")
    if not unit.rules:
        return _by_position(battle, unit, stand, attacker, lowest, None)
    attacked = attacked or Situation(unit, None, (When.SHOOTING,), battle.land, stand)
    found = _by_position(battle, unit, stand, attacker, lowest, attacked.has(BuiltIn.NO_COVER))
    return by_rule if (by_rule := granted(attacked)).grade > found.grade else found


def granted(attacked: Situation) -> Cover:
    """Find the cover that a unit's special rules give it, wherever it stands."""
    if rule := attacked.has(BuiltIn.FORTIFIED):
        return Cover(Grade.FORTIFIED, rule)
    rule = attacked.has(BuiltIn.DEFENDED)
    return Cover(Grade.DEFENDED, rule) if rule else Cover()


def _by_position(
    battle: Battle, unit: Unit, stand: Block, attacker: Block, lowest: int | None, bar: str | None
) -> Cover:
    """`bar` names any rule that denies the unit the cover of terrain."""
    land = battle.land
    found = _terrain(land, unit, stand, attacker, lowest)
    if bar and found.grade:
        found = Cover(why=f"no cover here ({bar})")
    if not found.grade and unit.is_infantry and not unit.rounds and _by_laager(battle, unit, stand):
        found = Cover(Grade.DEFENDED, "beside a laager")
    if found.grade and unit.exposed:
        return Cover(why="no cover on the move")
    if not found.grade and unit.kind not in (Kind.INFANTRY, Kind.ARTILLERY):
        wasted = any(EFFECTS[piece.kind].dense for piece in land.at(stand.centre))
        return Cover(why=f"{unit.kind} stands take no cover" if wasted else "")
    return found


def in_loose_ground(land: Land, stand: Block) -> bool:
    return any(piece.kind is Ground.SCRUB for piece in land.at(stand.centre))


def mans_high_wall(land: Land, unit: Unit, stand: Block) -> bool:
    manned = any(piece.kind is Ground.HIGH_WALL for piece in land.lined_by(stand))
    return manned and unit.kind in EFFECTS[Ground.HIGH_WALL].defends


def fortified(battle: Battle, unit: Unit) -> bool:
    land = battle.land
    return not unit.exposed and any(mans_high_wall(land, unit, stand) for stand in unit.stands)


def _terrain(land: Land, unit: Unit, stand: Block, attacker: Block, lowest: int | None) -> Cover:
    found = [Cover()]
    for piece in land.at(stand.centre):
        effect = EFFECTS[piece.kind]
        if piece.kind is Ground.HILL:
            below = land.level(attacker.centre) if lowest is None else lowest
            protects = below < piece.level
        else:
            protects = not effect.linear
        if protects and unit.kind in effect.defends:
            found.append(Cover(Grade.DEFENDED, piece.kind))
    for piece in land.lined_by(stand):
        across = shapely.LineString([stand.centre, attacker.centre]).intersects(piece.shape)
        if across and unit.kind in EFFECTS[piece.kind].defends:
            high = piece.kind is Ground.HIGH_WALL
            found.append(Cover(Grade.FORTIFIED if high else Grade.DEFENDED, piece.kind))
    return max(found)


def _by_laager(battle: Battle, unit: Unit, stand: Block) -> bool:
    """Say whether a stand has a whole side against a short edge of a laager's stand (C58)."""
    laagers = (friend for friend in battle.troops(unit.side) if friend.in_laager)
    return any(
        stand.middle(flank).distance_to(wagon.middle(end)) <= shapes.TRUE
        for laager in laagers
        for wagon in laager.stands
        for flank in (Edge.LEFT, Edge.RIGHT)
        for end in (Edge.FRONT, Edge.REAR)
    )
