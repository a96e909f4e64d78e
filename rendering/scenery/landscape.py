"""A whole table's ground and terrain, as one picture."""

from collections.abc import Callable
from random import Random

import shapely
from PIL import Image
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from rendering.canvas.outlines import parts
from rendering.canvas.view import View
from rendering.scenery import buildings, colony, heights, plants, waters, works
from rendering.scenery.climates import CLIMATES
from rendering.scenery.grass import open_ground
from rendering.scenery.land import Land
from rules.core.table.terrain import Ground, Measure, Table, Terrain, Theme

_Painter = Callable[[Land, Polygon], None]

_LOWEST_FIRST: dict[Ground, _Painter] = {
    Ground.HILL: heights.hill,
    Ground.SCRUB: plants.scrub,
    Ground.BROKEN: heights.broken_ground,
    Ground.MARSH: waters.marsh,
    Ground.STREAM: waters.stream,
    Ground.WATER: waters.water,
    Ground.FOREST: plants.forest,
    Ground.VILLAGE: buildings.village,
    Ground.RUINS: buildings.ruins,
    Ground.ROAD: works.road,
    Ground.BRIDGE: works.bridge,
    Ground.HEDGE: plants.hedge,
    Ground.WALL: works.wall,
    Ground.ROCKS: heights.rocks,
    Ground.CLIFF: heights.cliff,
    Ground.HIGH_WALL: works.high_wall,
    Ground.BUILDING: buildings.building,
}
_PAINTERS = {
    Theme.FANTASY: _LOWEST_FIRST,
    Theme.SCIENCE_FICTION: _LOWEST_FIRST
    | {
        Ground.BROKEN: colony.craters,
        Ground.FOREST: colony.fungi,
        Ground.VILLAGE: colony.settlement,
        Ground.RUINS: colony.wreckage,
        Ground.ROAD: colony.runway,
        Ground.WALL: colony.barrier,
        Ground.ROCKS: colony.crags,
        Ground.BUILDING: colony.prefab,
    },
}
_RUN_TOGETHER = (Ground.ROAD, Ground.STREAM, Ground.WATER)
_GRAINS = {Measure.INCHES: 1, Measure.CENTIMETRES: 0.68}
"""How large trees and stones are drawn. Games in centimetres have smaller figures."""
_BEYOND = 46
"""How far past the table's edge terrain is drawn, so that it shows no rim there."""


def landscape(table: Table, zoom: int) -> Image.Image:
    """At a multiple of the whole board's size."""
    grain, random = _GRAINS[table.measure], Random(table.name)
    board = View.bare(table)
    in_sight = board.window.buffer(_BEYOND, join_style="mitre")

    def shape_of(terrain: Terrain, grain: float = grain) -> BaseGeometry:
        shape = shapely.make_valid(Polygon(map(board.pixel, terrain.outline))) & in_sight
        if terrain.kind in _RUN_TOGETHER:
            # What reaches the table's edge runs on beyond it.
            shape |= (shape - board.window.buffer(-1)).buffer(_BEYOND / 2, 2) - board.window
        return shapely.transform(shape, lambda at: at / grain)

    hills = table.pieces(Ground.HILL)
    slopes = [part for hill in hills for part in parts(shape_of(hill, 1))]
    canvas = open_ground(table.theme, board.table_size, zoom, random, slopes, grain)
    ways = shapely.union_all([*map(shape_of, table.pieces(Ground.ROAD, Ground.STREAM))])
    land = Land(canvas, zoom * grain, CLIMATES[table.theme], random, ways)
    for kind, paint in _PAINTERS[table.theme].items():
        shapes = [part for terrain in table.pieces(kind) for part in parts(shape_of(terrain))]
        for shape in parts(shapely.union_all(shapes)) if kind in _RUN_TOGETHER else shapes:
            paint(land, shape)
    # Levels need telling apart only where they differ.
    for hill in hills if len({hill.level for hill in hills}) > 1 else ():
        higher = [part for h in hills if h.level > hill.level for part in parts(shape_of(h))]
        on_table = shapely.transform(board.window, lambda at: at / grain)
        for top in parts((shape_of(hill) & on_table).difference(shapely.union_all(higher)))[:1]:
            heights.mark_level(land, top, hill.level)
    return canvas
