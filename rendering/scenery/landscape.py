"""A whole table's ground and terrain, as one picture."""

from collections.abc import Callable
from random import Random

import numpy as np
import shapely
from PIL import Image
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from rendering.canvas.outlines import parts
from rendering.canvas.view import View
from rendering.scenery import buildings, heights, plants, science_fiction, structures, waters
from rendering.scenery.grass import open_ground
from rendering.scenery.land import Land
from rendering.scenery.themes import THEME_COLOURS
from rules.core.table.contours import contours
from rules.core.table.geometry import Point
from rules.core.table.terrain import Ground, Measure, Table, Terrain, Theme

_DrawTerrain = Callable[[Land, Polygon], None]

_LOWEST_FIRST: dict[Ground, _DrawTerrain] = {
    Ground.HILL: heights.hill,
    Ground.SCRUB: plants.scrub,
    Ground.BROKEN: heights.broken_ground,
    Ground.MARSH: waters.marsh,
    Ground.STREAM: waters.stream,
    Ground.WATER: waters.water,
    Ground.FOREST: plants.forest,
    Ground.VILLAGE: buildings.village,
    Ground.RUINS: buildings.ruins,
    Ground.ROAD: structures.road,
    Ground.BRIDGE: structures.bridge,
    Ground.HEDGE: plants.hedge,
    Ground.WALL: structures.wall,
    Ground.ROCKS: heights.rocks,
    Ground.CLIFF: heights.cliff,
    Ground.HIGH_WALL: structures.high_wall,
    Ground.BUILDING: buildings.building,
}
_DRAWERS = {
    Theme.FANTASY: _LOWEST_FIRST,
    Theme.SCIENCE_FICTION: _LOWEST_FIRST
    | {
        Ground.BROKEN: science_fiction.craters,
        Ground.FOREST: science_fiction.fungi,
        Ground.VILLAGE: science_fiction.settlement,
        Ground.RUINS: science_fiction.wreckage,
        Ground.ROAD: science_fiction.runway,
        Ground.WALL: science_fiction.barrier,
        Ground.ROCKS: science_fiction.crags,
        Ground.BUILDING: science_fiction.prefab,
    },
}
_RUN_TOGETHER = (Ground.ROAD, Ground.STREAM, Ground.WATER)
_GRAINS = {Measure.INCHES: 1, Measure.CENTIMETRES: 0.68}
"""Trees and stones are drawn at this scale. Games in centimetres have smaller figures."""
_BEYOND = 46
"""Terrain is drawn this far past the table's edge, so that it shows no rim there."""


def landscape(table: Table, zoom: int) -> Image.Image:
    """Draw a table at a multiple of the whole board's size."""
    grain, random = _GRAINS[table.measure], Random(table.name)
    board = View.bare(table)
    in_sight = board.window.buffer(_BEYOND, join_style="mitre")

    def shape_of(terrain: Terrain, grain: float = grain) -> BaseGeometry:
        shape = shapely.make_valid(_in_pixels(board, terrain.shape)) & in_sight
        if terrain.kind in _RUN_TOGETHER:
            # What reaches the table's edge runs on beyond it.
            shape |= (shape - board.window.buffer(-1)).buffer(_BEYOND / 2, 2) - board.window
        return shapely.transform(shape, lambda at: at / grain)

    hills = table.pieces(Ground.HILL)
    slopes = [part for hill in hills for part in parts(shape_of(hill, 1))]
    canvas = open_ground(table.theme, board.table_size, zoom, random, slopes, grain)
    ways = shapely.union_all([*map(shape_of, table.pieces(Ground.ROAD, Ground.STREAM))])
    land = Land(canvas, zoom * grain, THEME_COLOURS[table.theme], random, ways)
    _draw_contours(land, table, board, in_sight)
    for kind, paint in _DRAWERS[table.theme].items():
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


def _draw_contours(land: Land, table: Table, board: View, in_sight: BaseGeometry) -> None:
    """Only in a game of centimetres is a hill so large, beside its troops, that slopes count."""
    grain = _GRAINS[table.measure]
    for hill in table.pieces(Ground.HILL) if table.measure is Measure.CENTIMETRES else ():
        for height, contour in enumerate(lines := contours(table, hill), 1):
            shape = shapely.transform(_in_pixels(board, contour) & in_sight, lambda at: at / grain)
            for part in parts(shape):
                heights.contour(land, part, is_crest=height == len(lines))


def _in_pixels(board: View, ground: BaseGeometry) -> BaseGeometry:
    return shapely.transform(ground, lambda at: np.array([board.pixel(Point(*xy)) for xy in at]))
