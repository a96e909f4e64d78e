"""Who can see whom: a line from a model of the front rank to a model of the target (K17, K35)."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
import shapely
from shapely import LineString, Polygon
from shapely.geometry.base import BaseGeometry

from rules.classic import ground
from rules.classic.battle import Battle
from rules.classic.unit import Unit
from rules.core.refusals import Illegal
from rules.core.table import geometry, shading, sight
from rules.core.table.boxes import bounds, box_of, in_box
from rules.core.table.geometry import HAIR, TOUCH, Block, Edge, Point
from rules.core.table.terrain import Ground

SEEN_THROUGH_WOODS = 2
_AIM_SPACING = 0.5


def require(battle: Battle, unit: Unit, target: Unit, rule: str, all_round: bool = False) -> None:
    if not all_round and not sight.in_front(unit.block, target.block):
        raise Illegal(f"{target.id} is outside {unit.id}'s front 90°.", rule)
    view = _View.of(battle, unit, target, all_round)
    if not (_is_plain(view) or _line(view)):
        raise Illegal(f"{unit.id} cannot see {target.id}: units or terrain are in the way.", "K17")


def line(
    battle: Battle, unit: Unit, target: Unit, all_round: bool = False
) -> tuple[Point, Point] | None:
    """Find a clear line of sight, if there is one."""
    if not all_round and not sight.in_front(unit.block, target.block):
        return None
    return _line(_View.of(battle, unit, target, all_round))


class _View(NamedTuple):
    """All that decides whether one unit sees another. Most orders leave it as it was."""

    viewer: Block
    eyes: tuple[Point, ...]
    target: Block
    all_round: bool
    walls: tuple[Polygon, ...]
    woods: tuple[Polygon, ...]

    @staticmethod
    def of(battle: Battle, unit: Unit, target: Unit, all_round: bool) -> "_View":
        box = box_of((*unit.block.corners, *target.block.corners))
        walls, woods = (
            tuple(in_box(((shape, bounds(shape)) for shape in shapes), box))
            for shapes in (_walls(battle, unit, target), _woods(battle))
        )
        return _View(unit.block, _eyes(unit), target.block, all_round, walls, woods)


@lru_cache(maxsize=512)
def _is_plain(view: _View) -> bool:
    """Say whether the middle of the front rank has nothing between it and a corner in view."""
    eye, screens = view.eyes[len(view.eyes) // 2], (*view.walls, *view.woods)
    return not screens or any(
        not any(map(geometry.line(eye, corner).intersects, screens))
        for corner in view.target.corners
        if view.all_round or sight.in_front(view.viewer, Block(corner, 0, 0, 0))
    )


@lru_cache(maxsize=512)
def _line(view: _View) -> tuple[Point, Point] | None:
    seen: BaseGeometry = view.target.shape
    if not view.all_round:
        seen &= sight.front_zone(view.viewer)
    eyes = view.eyes
    between = shapely.multipoints([*eyes, *shapely.get_coordinates(seen)]).convex_hull
    walls = [wall for wall in view.walls if between.intersects(wall)]
    woods = [wood for wood in view.woods if between.intersects(wood)]
    if not walls and not woods:
        return eyes[len(eyes) // 2], Point(*seen.centroid.coords[0])

    aims = shapely.get_coordinates(shapely.segmentize(seen, _AIM_SPACING))
    ends = np.stack(np.broadcast_arrays(np.array(eyes)[:, None], aims[None]), axis=2)
    lines = np.asarray(shapely.linestrings(ends.reshape(-1, 2, 2)))
    for wall in walls:
        lines = lines[~shapely.intersects(wall, lines)]
    woodland = shapely.union_all(woods)
    candidate: LineString
    for candidate in lines[shapely.length(lines).argsort()]:
        if not woods or (candidate & woodland).length <= SEEN_THROUGH_WOODS + HAIR:
            start, end = candidate.coords
            return Point(*start), Point(*end)
    return None


def field_of_view(battle: Battle, unit: Unit, all_round: bool = False) -> BaseGeometry:
    """Give the ground to shade as seen. It is only close to what `line` decides."""
    woods = _woods(battle)
    depths = shapely.get_parts([wood.buffer(-SEEN_THROUGH_WOODS) for wood in woods])
    walls = _walls(battle, unit) + [depth for depth in depths if not depth.is_empty]
    block = unit.block
    faces = [
        Block(block.middle(edge), block.outward(edge), block.length(edge), 0)
        for edge in (Edge if all_round else [Edge.FRONT])
    ]
    return shapely.union_all([shading.field_of_view(face, walls, woods) for face in faces])


def _eyes(unit: Unit) -> tuple[Point, ...]:
    width, models = unit.profile.base[0], unit.rows[0]
    ahead = unit.block.depth / 2 - TOUCH
    return tuple(unit.block.point((n - (models - 1) / 2) * width, ahead) for n in range(models))


def _walls(battle: Battle, *units: Unit) -> list[Polygon]:
    """List what blocks sight. A hill that one of these units is on does not, nor a lower unit."""
    table = battle.table
    hills = [
        hill.shape
        for hill in table.pieces(Ground.HILL)
        if not any(unit.block.covers(hill.shape) for unit in units)
    ]
    others = battle.on_table(*units)
    if highest := max(ground.height(table, unit.block) for unit in units):
        others = [other for other in others if ground.height(table, other.block) >= highest]
    return hills + [shape for _, shape in battle.among(others).obstacles()]


def _woods(battle: Battle) -> list[Polygon]:
    return [wood.shape for wood in battle.table.pieces(Ground.FOREST)]
