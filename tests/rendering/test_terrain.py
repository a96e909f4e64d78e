from functools import cache
from itertools import combinations

import numpy as np
import pytest
import shapely

from rendering.canvas.drawing import Drawing
from rendering.canvas.framing import frame
from rendering.canvas.rulers import draw_rulers
from rendering.canvas.view import View
from rendering.scenery.backdrop import GROUNDS, backdrop
from rules.core.table.geometry import Point
from rules.core.table.terrain import Ground, Measure, Table, Terrain, Theme
from tests.rendering import scenes

HOOK = [(0, 1), (5, 1), (5, 3), (2.4, 3), (2.4, 6), (0, 6)]
KINDS = list(Ground)
ROWS = KINDS[:6], KINDS[6:12], KINDS[12:]


def strip(*terrain, **more):
    return Table(name="Strip", width=60, depth=7, terrain=terrain, **more)


def picture(table):
    return np.asarray(backdrop(table, View.of(table)).convert("RGB"), int)


def hook(kind, place):
    return Terrain(kind=kind, outline=[(x + 2 + 10 * place, y) for x, y in HOOK])


@cache
def samples(theme):
    """The ground under a hook of each kind, with the bare ground and the hook's shape there."""
    bare, view, found = picture(strip(theme=theme)), View.of(strip()), {}
    for row in ROWS:
        hooks = [hook(kind, place) for place, kind in enumerate(row)]
        drawn = picture(strip(*hooks, theme=theme))
        for terrain in hooks:
            outline = np.array([view.pixel(corner) for corner in terrain.outline])
            left, top = outline.min(axis=0).round().astype(int) - (40, 22)
            part = np.s_[top : top + 164, left : left + 200]
            found[terrain.kind] = drawn[part], bare[part], shapely.Polygon(outline - (left, top))
    return found


@pytest.mark.parametrize("theme", Theme)
@pytest.mark.parametrize("kind", Ground)
def test_terrain_reaches_its_outline_and_keeps_to_it(kind, theme):
    drawn, bare, shape = samples(theme)[kind]
    ys, xs = np.nonzero(abs(drawn - bare).max(axis=2) > 36)
    assert (~shapely.contains_xy(shape.buffer(20), xs, ys)).sum() < 10
    edge = shapely.points(shapely.get_coordinates(shape.exterior.segmentize(10)))
    assert shapely.distance(shapely.multipoints(np.column_stack([xs, ys])), edge).max() < 4


@pytest.mark.parametrize("theme", Theme)
def test_no_two_kinds_look_alike(theme):
    for one, other in combinations([drawn for drawn, *_ in samples(theme).values()], 2):
        assert (abs(one - other).max(axis=2) > 25).sum() > 3000


@pytest.mark.parametrize("theme", Theme)
def test_cover_has_a_pale_edge_and_what_blocks_has_a_black_one(theme):
    def edge(kind):
        drawn, _, shape = samples(theme)[kind]
        xs, ys = shapely.get_coordinates(shape.exterior.segmentize(5)).astype(int).T
        return drawn[ys, xs].mean()

    assert max(map(edge, (Ground.BUILDING, Ground.ROCKS, Ground.CLIFF))) < 45
    assert min(map(edge, (Ground.FOREST, Ground.RUINS, Ground.BROKEN))) > 150


def test_the_themes_share_no_ground():
    meadow, dust = (samples(theme)[Ground.HILL][1] for theme in Theme)
    assert abs(meadow - dust).max(axis=2).mean() > 35


def test_a_hill_on_a_hill_is_paler_and_shows_its_level():
    low = Terrain(kind=Ground.HILL, outline=scenes.rectangle(10, -9, 50, 16))
    high = Terrain(kind=Ground.HILL, outline=scenes.rectangle(20, -9, 40, 16), level=2)
    one, two = picture(strip(low)), picture(strip(low, high))
    three = picture(strip(low, high.model_copy(update={"level": 3})))
    x, y = map(round, View.of(strip()).pixel(Point(30, 3.5)))
    assert (two - one)[y - 60 : y + 60, x - 150 : x + 150].mean() > 12
    assert (abs(two - three).max(axis=2) > 80).sum() > 20


@pytest.mark.parametrize("theme", Theme)
def test_slivers_and_terrain_beyond_the_table_are_drawn_without_harm(theme):
    outlines = [
        [(5, 5), (5.01, 5), (5, 5.01)],
        [(10, 2), (10, 2), (20, 2.05), (10, 2.1)],
        [(-900, -900), (1, -900), (1, 1), (-900, 1)],
        [(200, 200), (210, 200), (200, 210)],
    ]
    terrain = [Terrain(kind=kind, outline=outline) for kind in Ground for outline in outlines]
    changed = abs(picture(strip(*terrain, theme=theme)) - picture(strip(theme=theme))) > 36
    assert not changed[View.of(strip()).bottom :].any()
    assert not changed[:, 700:].any()


def test_a_ring_of_roads_leaves_its_middle_open():
    sides = (10, 0, 20, 1), (10, 6, 20, 7), (10, 0, 11, 7), (19, 0, 20, 7)
    roads = [Terrain(kind=Ground.ROAD, outline=scenes.rectangle(*side)) for side in sides]
    changed = abs(picture(strip(*roads)) - picture(strip())).max(axis=2)
    for point, paved in (((15, 0.5), True), ((19.5, 3), True), ((14, 3), False)):
        x, y = map(round, View.of(strip()).pixel(Point(*point)))
        assert (changed[y, x] > 15) == paved


def test_the_rulers_name_their_unit():
    def ruled(table):
        ground = backdrop(table, View.of(table)).convert("RGB")
        drawing = Drawing(*ground.size)
        draw_rulers(drawing, View.of(table))
        return np.asarray(drawing.painted_on(ground), int)

    inches, centimetres = (ruled(strip(measure=measure)) for measure in Measure)
    assert (abs(inches - centimetres)[-40:, :36] > 60).sum() > 100


def test_no_close_up_paints_the_table_again(monkeypatch):
    table = strip(hook(Ground.FOREST, 1), measure=Measure.CENTIMETRES)
    GROUNDS.clear()
    picture(table)
    monkeypatch.setattr("rendering.scenery.backdrop.landscape", None)
    views = [frame(table, [Point(11, 3), Point(x, 3)]) for x in (12, 27, 35, 45)]
    assert len({view.zoom for view in views}) == 4
    for view in views:
        x, y = view.pixel(Point(13.3, 2.3))
        assert sum(backdrop(table, view).convert("RGB").getpixel((x, y))) < 330


@pytest.mark.parametrize("measure", Measure)
def test_a_crest_is_drawn_in_a_game_of_centimetres(measure):
    hill = Terrain(kind=Ground.HILL, outline=[(60, 2), (120, 2), (120, 22), (60, 22)])
    table = Table(name="Ridge", width=180, depth=24, terrain=(hill,), measure=measure)
    drawn, view = picture(table), View.of(table)
    crest, slope = (drawn[tuple(map(round, view.pixel(Point(95, y))[::-1]))] for y in (12, 15))
    assert (crest[0] - slope[0] > 25) == (measure is Measure.CENTIMETRES)
