"""What a stand can see (C7, F8–F10)."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise, product, starmap

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from rules.brigades.battle import Battle
from rules.brigades.ground import EFFECTS, LINING, Land
from rules.brigades.mechanics.table import shapes
from rules.brigades.mechanics.table.footprints import Footprint
from rules.brigades.mechanics.table.layout import Layout
from rules.brigades.mechanics.table.shapes import TOUCH, TRUE
from rules.brigades.unit import Unit
from rules.brigades.vocabulary import BuiltIn
from rules.core.refusals import Illegal
from rules.core.table.boxes import box_of_line
from rules.core.table.geometry import Block, Edge, Point, line, polygon
from rules.core.table.sight import Points, rays_to
from rules.core.table.terrain import Ground, Terrain

SIGHT = 60
INTO_WOODS = 2
CORRIDOR = 1
"""A shot needs a clear way this wide (F10)."""
_EYES = np.linspace(0, 1, 9)[:, np.newaxis]
"""A narrow view is looked for from these points along an edge."""


@dataclass(frozen=True, slots=True)
class Gaze:
    """The special rules that apply to one check of sight."""

    all_round: bool = False
    corridor: bool = False
    overhead: bool = False
    """The unit sees over friends and engagements that stand lower (C46)."""
    through_woods: bool = False
    """A pursuer sees through woods (C38)."""
    ignoring: str | None = None
    """This unit is on the move, and so is not where the layout has it."""


AHEAD = Gaze()


def sees(battle: Battle, unit: Unit, target: Unit, gaze: Gaze | None = None) -> bool:
    gaze = gaze or Gaze(all_round=unit.sees_all_round)
    eyes = battle.post(unit)
    if not eyes.within(SIGHT, target.footprint):
        return False
    layout = battle.layout
    pairs = sorted(
        product(eyes.stands, target.stands), key=lambda p: p[0].centre.distance_to(p[1].centre)
    )
    return any(stand_sees(layout, unit.id, eye, target.id, stand, gaze) for eye, stand in pairs)


def nearest_seen(battle: Battle, unit: Unit, within: float = SIGHT) -> Unit | None:
    return next((e for e in battle.enemies_near(unit, within) if sees(battle, unit, e)), None)


def unseen(land: Land, unit: Unit, target: Unit, all_round: bool) -> Illegal:
    """Make the refusal for a target that cannot be seen, with the ruling that says so."""
    pairs = list(product(unit.stands, target.stands))
    if not all_round and not any(_ahead_of(eye, Edge.FRONT, stand) for eye, stand in pairs):
        return Illegal(f"{target.id} is not ahead of {unit.id}'s front edge, so is unseen.", "F8")
    between = line(unit.footprint.centre, target.footprint.centre)
    for hill in (piece for piece in land.under(between) if piece.kind is Ground.HILL):
        rise = land.rises(hill, (*unit.stands, *target.stands)) or land.rises(hill, pairs[0])
        if rise and rise[0].intersects(between):
            what = "A hill" if rise[0] is hill.shape else "The crest of a hill"
            return Illegal(f"{what} hides {target.id} from {unit.id}.", "F9")
    return Illegal(f"{unit.id} cannot see {target.id}.", "C7")


def stand_sees(
    layout: Layout, unit: str, eye: Block, target: str, stand: Block, gaze: Gaze
) -> bool:
    def look() -> bool:
        edges = list(Edge) if gaze.all_round else [Edge.FRONT]
        views = [(edge, aims) for edge in edges if len(aims := _ahead_of(eye, edge, stand)) > 2]
        if not (views and eye.within(SIGHT, stand)):
            return False
        look = _Look(layout, unit, eye, target, stand, gaze)
        if any(starmap(look.is_plain_from, views)):
            return True
        hidden = any(walled_off(layout, unit, target, gaze, each) for each in (None, eye))
        return not hidden and any(starmap(look.clear_from, views))

    return layout.recall(("sees", eye, stand, gaze), look)


def walled_off(
    layout: Layout, unit: str, target: str, gaze: Gaze, eye: Block | None = None
) -> bool:
    """Say whether not even a winding way leads to a target from a unit, or from one stand.

    It saves looking along every line.
    """

    def work_out() -> bool:
        land, theirs = layout.land, layout.bodies[target].footprint
        ours = Footprint((eye,)) if eye else layout.bodies[unit].footprint
        ends = (*ours.stands, *theirs.stands)
        uphill = any(land.level(stand.centre) for stand in ends)
        if uphill and gaze.overhead:
            return False
        if not gaze.all_round and _behind_friends(layout, unit):
            return True
        eyes = ours.shape if gaze.all_round else _fronts(ours)
        between = shapely.geometrycollections([eyes, theirs.shape]).convex_hull
        others = {id for id, _ in layout.stands_in(between)} - {unit, target}
        walls = [layout.bodies[id].footprint.shape for id in sorted(others)]
        if not (uphill or gaze.through_woods):
            walls += screens(land, land.under(between), ends)[0]
        if not walls:
            return False
        gaps = shapely.get_parts(between - _solid(tuple(walls)))
        return not (
            shapely.dwithin(gaps, eyes, TOUCH) & shapely.dwithin(gaps, theirs.shape, TOUCH)
        ).any()

    if unit not in layout.bodies or gaze.ignoring:
        return False
    return layout.recall(("walled off", unit, target, gaze, eye), work_out)


def _behind_friends(layout: Layout, unit: str) -> bool:
    """Say whether friends stand against all of a unit's front."""

    def work_out() -> bool:
        fronts = _fronts(layout.bodies[unit].footprint)
        near = {id for id, _ in layout.stands_in(fronts, TOUCH) if id[0] == unit[0]} - {unit}
        friends = tuple(layout.bodies[id].footprint.shape for id in sorted(near))
        return bool(friends) and bool(_solid(friends).covers(fronts))

    return layout.recall(("behind friends", unit), work_out)


@lru_cache(maxsize=256)
def _fronts(footprint: Footprint) -> BaseGeometry:
    return shapely.MultiLineString([shapes.side(s, Edge.FRONT, TRUE) for s in footprint.stands])


@lru_cache(maxsize=1024)
def _solid(walls: tuple[BaseGeometry, ...]) -> BaseGeometry:
    return shapely.union_all([_grown(wall, TOUCH / 2) for wall in walls])


def screens(
    land: Land, between: Iterable[Terrain], ends: Sequence[Block]
) -> tuple[list[BaseGeometry], list[BaseGeometry]]:
    """List the terrain that blocks a view between two stands, and any woods that one is in."""
    walls: list[BaseGeometry] = []
    woods: list[BaseGeometry] = []
    for piece in between:
        effect, shape = EFFECTS[piece.kind], piece.shape
        if piece.kind is Ground.HILL:
            walls += land.rises(piece, ends)[:1]
            continue
        inside = effect.obscures and any(shape.intersects(shapes.inner(s)) for s in ends)
        if effect.linear:
            blocks = effect.blocks_sight and all(s.shape.distance(shape) > LINING for s in ends)
        else:
            blocks = effect.blocks_sight or (effect.obscures and not inside)
        if blocks:
            walls.append(shape)
        elif effect.obscures:
            woods.append(shape)
    return walls, woods


@dataclass(frozen=True)
class _Look:
    layout: Layout
    unit: str
    eye: Block
    target: str
    stand: Block
    gaze: Gaze

    def is_plain_from(self, edge: Edge, aims: Sequence[Point]) -> bool:
        """Say whether nothing is near the most likely line. That settles most views quickly."""
        start = self.eye.middle(edge)
        end = min(starmap(Point.midway_to, pairwise([*aims, aims[0]])), key=start.distance_to)
        margin = CORRIDOR if self.gaze.corridor else TOUCH
        for body in self.layout.around(box_of_line(start, end, margin)):
            for stand in body.footprint.stands:
                if stand not in (self.eye, self.stand) and stand.meets_line(start, end, margin):
                    return False
        near = self.layout.land.near(box_of_line(start, end, margin))
        walls, woods = screens(self.layout.land, near, (self.eye, self.stand))
        screening = (*walls, *woods)
        return not (screening and shapely.dwithin(screening, line(start, end), 2 * margin).any())

    def clear_from(self, edge: Edge, aims: Sequence[Point]) -> bool:
        eye_line = shapes.side(self.eye, edge, CORRIDOR / 2 if self.gaze.corridor else TRUE)
        between = line(*starmap(Point, eye_line.coords), *aims).convex_hull
        walls, woods = self._obstacles(between)
        return not (walls or woods) or _finds_line(
            eye_line, polygon(*aims), tuple(walls), tuple(woods)
        )

    def _obstacles(self, between: BaseGeometry) -> tuple[list[BaseGeometry], list[BaseGeometry]]:
        margin = CORRIDOR / 2 - TOUCH if self.gaze.corridor else TOUCH / 2
        land = self.layout.land
        walls, woods = screens(land, land.under(between), (self.eye, self.stand))
        if self.gaze.through_woods:
            obscuring = [shape for _, shape, effect in land.pieces if effect.obscures]
            walls, woods = [wall for wall in walls if wall not in obscuring], []
        walls = [_grown(wall, margin) for wall in walls]
        for id, stand in self.layout.stands_in(between, margin):
            if stand not in (self.eye, self.stand) and not self._overlooks(id, stand):
                walls.append(_grown(stand.shape, TOUCH / 2 if id == self.target else margin))
        return walls, woods

    def _overlooks(self, id: str, stand: Block) -> bool:
        own_team = id == self.unit and BuiltIn.WAGON in self.layout.bodies[id].built_ins
        if id == self.gaze.ignoring or own_team:
            return True
        if not self.gaze.overhead or (id[0] != self.unit[0] and id not in self.layout.engaged):
            return False
        level = self.layout.land.level
        return level(stand.centre) < max(level(self.eye.centre), level(self.stand.centre))


def _ahead_of(eye: Block, edge: Edge, stand: Block) -> list[Point]:
    """List the corners of the part of a stand that is ahead of an extended edge (F8)."""
    frame = Block(eye.middle(edge), eye.outward(edge), 0, 0)
    if abs(ahead := frame.locate(stand.centre)[1] - TOUCH) > stand.radius:
        return list(stand.corners) if ahead > 0 else []
    heights = [(corner, frame.locate(corner)[1] - TOUCH) for corner in stand.corners]
    kept = []
    for (a, high), (b, next_high) in pairwise([*heights, heights[0]]):
        if high > 0:
            kept.append(a)
        if (high > 0) != (next_high > 0):
            share = high / (high - next_high)
            kept.append(Point(a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share))
    return kept


@lru_cache(maxsize=2048)
def _grown(shape: BaseGeometry, by: float) -> BaseGeometry:
    return shape.buffer(by, quad_segs=2) if by > TOUCH else shape.buffer(by, join_style="mitre")


@lru_cache(maxsize=4096)
def _finds_line(
    eye_line: shapely.LineString,
    target: Polygon,
    walls: tuple[BaseGeometry, ...],
    woods: tuple[BaseGeometry, ...],
) -> bool:
    for lines in _lines(eye_line, target, walls):
        for wall in walls:
            lines = lines[~shapely.intersects(lines, wall)]
        wooded = sum(
            (shapely.length(shapely.intersection(lines, wood)) for wood in woods),
            np.zeros(len(lines)),
        )
        if (wooded <= INTO_WOODS + TOUCH).any():
            return True
    return False


def _lines(
    eye_line: shapely.LineString, target: Polygon, walls: Sequence[BaseGeometry]
) -> Iterator[NDArray[np.object_]]:
    """List the likely lines first, then those that graze a corner of something in the way."""
    left, right = shapely.get_coordinates(eye_line)
    eyes = left + _EYES * (right - left)
    corners = shapely.get_coordinates(target)
    aims = np.vstack([corners[1:], (corners[1:] + corners[:-1]) / 2])
    direct = np.asarray(shapely.linestrings(_pairs(eyes[:: len(eyes) // 2], aims)))
    yield np.append(direct, np.asarray(shapely.shortest_line(shapely.points(eyes), target)))

    between = shapely.linestrings([left, right, *corners]).convex_hull
    solid = shapely.union_all(walls)
    gaps = shapely.get_parts(between - solid)
    if (
        not walls
        or not (shapely.dwithin(gaps, eye_line, 1e-6) & shapely.intersects(gaps, target)).any()
    ):
        return
    grazed = shapely.get_coordinates(solid.buffer(TOUCH / 5, join_style="mitre"))
    grazed = np.vstack([grazed[shapely.intersects_xy(between, grazed)], corners])
    starts, throughs = _pairs(eyes, grazed).transpose(1, 0, 2)
    yield rays_to(target, starts, throughs - starts)


def _pairs(starts: Points, ends: Points) -> Points:
    """Pair each start with each end."""
    return np.stack([starts.repeat(len(ends), axis=0), np.tile(ends, (len(starts), 1))], axis=1)
