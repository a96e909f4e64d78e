from dataclasses import replace
from io import BytesIO
from random import Random

import numpy as np
import pytest
import shapely
from PIL import Image

from rendering.board import draw_board
from rendering.canvas.colours import PARCHMENT
from rendering.canvas.framing import ZOOMS, frame
from rendering.canvas.lettering import Face, lettering
from rendering.canvas.view import View
from rendering.labels.obstacles import Obstacles
from rendering.labels.placement import place_labels
from rendering.scenery.backdrop import backdrop
from rules.core.sides import Side
from rules.core.table.geometry import Block, Point
from rules.core.table.scene import Emblem, Stroke, Zone
from rules.core.table.terrain import Table
from tests.rendering import scenes

TABLE = scenes.table()
FOCUS = (Point(31, 21),)
VIEW = frame(TABLE, FOCUS)


def grey(**parts):
    picture = Image.open(BytesIO(draw_board(scenes.scene(TABLE, focus=FOCUS, **parts))))
    return np.asarray(picture.convert("L"), int)


@pytest.mark.parametrize(("width", "depth"), [(60, 40), (72, 48), (180, 120), (24, 48), (60, 9)])
def test_a_close_up_holds_its_focus_and_stays_on_the_table(width, depth):
    table, luck, zooms = Table(name="Any", width=width, depth=depth), Random(1), set()
    for _ in range(200):
        focus = [Point(luck.uniform(0, width), luck.uniform(0, depth)) for _ in range(2)]
        view = frame(table, focus)
        zooms.add(view.zoom)
        for point in focus:
            assert view.holds(view.pixel(point), min(60, table.margin(point) * view.scale - 1))
        whole = view.footprint(Block(Point(width / 2, depth / 2), 0, width, depth))
        assert whole.buffer(1).covers(view.window)
        assert view.table_size[0] / view.scale >= min(21 / 60 * max(width, depth), width - 0.1)
    assert zooms == set(ZOOMS[table.measure])


def test_no_focus_or_a_vast_one_gives_the_whole_board():
    for focus in ([], [Point(3, 5), Point(57, 5)], [Point(12, 2), Point(49, 38)]):
        assert frame(TABLE, focus) == View.of(TABLE)


def test_a_focus_beyond_the_table_shows_the_nearest_corner():
    assert frame(TABLE, [Point(-50, -50)]) == frame(TABLE, [Point(0, 0)]) != View.of(TABLE)


def test_a_close_up_is_a_small_squarish_png():
    data = draw_board(scenes.choices())
    picture = Image.open(BytesIO(data))
    assert 1000 <= picture.width <= 1200
    assert 0.8 < picture.height / picture.width < 1.25
    assert len(data) <= 300_000


def test_the_rulers_give_the_real_coordinates():
    picture, (x, y) = grey(), map(round, VIEW.pixel(Point(36, 24)))
    for text, at in (("36", (x, VIEW.top - 17)), ("24", (VIEW.left - 28, y + 9))):
        words = lettering(text, Face.PLAIN, 28, PARCHMENT)
        rows, columns = np.nonzero(np.asarray(words.image)[..., 3] == 255)
        assert picture[rows + at[1] + words.top, columns + at[0] + words.left].min() > 200


def test_the_ground_is_the_same_at_every_zoom_but_sharper():
    near, whole = frame(TABLE, [Point(9, 25)]), View.of(TABLE)
    wood = [Point(3, 31), Point(15, 19)]
    close, far = (
        backdrop(TABLE, view).convert("L").crop([*view.pixel(wood[0]), *view.pixel(wood[1])])
        for view in (near, whole)
    )
    close, far = (np.asarray(p.resize(close.size), float) for p in (close, far))
    assert np.corrcoef(close.ravel(), far.ravel())[0, 1] > 0.9
    assert (np.diff(close) ** 2).mean() > 1.3 * (np.diff(far) ** 2).mean()


def test_what_is_out_of_view_leaves_no_trace():
    away = scenes.piece("R1", Emblem.FOOT, 5, 5)
    zone = Zone(Side.RED, Block(Point(30, 3), 0, 60, 6), "Red deploys")
    assert np.array_equal(grey(pieces=(away,)), grey())
    assert np.array_equal(grey(zones=(zone,)), grey(zones=(replace(zone, label=""),)))


def test_the_rulers_cut_off_an_arrow():
    changed = grey(arrows=(scenes.arrow(Stroke.MOVE, Side.BLUE, (2, 2), (58, 38)),)) != grey()
    rows, columns = np.nonzero(changed)
    assert len(rows) > 1000
    assert shapely.intersects_xy(VIEW.window, columns, rows).all()


def test_a_unit_with_a_corner_in_view_has_its_label_pinned_there():
    unit = scenes.piece("R1", Emblem.FOOT, 44, 21, 45)
    (spot,) = place_labels(VIEW, [unit], Obstacles(VIEW, [unit], []))
    shown = VIEW.footprint(unit.block) & VIEW.window
    assert 0 < shown.area < 0.05 * VIEW.footprint(unit.block).area
    assert shown.distance(shapely.Point(spot.pin)) < 1
    assert shown.distance(shapely.Point(spot.centre)) < 120
    assert (grey(pieces=(unit,)) != grey()).sum() > shown.area + 2000
