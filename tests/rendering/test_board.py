from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from io import BytesIO
from itertools import combinations

import numpy as np
import pytest
from PIL import Image
from shapely import Polygon

from rendering.board import draw_board
from rendering.canvas.view import STRIP, View
from rendering.overlays.zones import caption
from rendering.scenery.backdrop import GROUNDS, palette
from rendering.units.footprints import silhouette
from rules.core.sides import Side
from rules.core.table.geometry import Block, Point
from rules.core.table.scene import Emblem, Marker, Sign, Stroke, Zone
from rules.core.table.terrain import Table
from tests.rendering import scenes

FIELD = Table(name="Field", width=60, depth=16)
VIEW = View.of(FIELD)


def opened(scene):
    return Image.open(BytesIO(draw_board(scene)))


def grey(ground=FIELD, **parts):
    return np.asarray(opened(scenes.scene(ground, **parts)).convert("L"), int)


def assert_all_differ(pictures, pixels=60):
    for one, other in combinations(pictures, 2):
        assert (abs(one - other) > 25).sum() > pixels


def around(picture, point, reach):
    x, y = map(round, VIEW.pixel(Point(*point)))
    return picture[y - reach : y + reach, x - reach : x + reach]


@pytest.mark.parametrize("scene", [scenes.deployment, scenes.midgame, scenes.melee])
def test_a_board_is_a_small_wide_png(scene):
    picture = opened(scene())
    assert (picture.format, picture.width) == ("PNG", 1536)
    assert len(draw_board(scene())) <= 300_000


def test_the_same_scene_gives_the_same_bytes_cold_warm_and_in_any_thread():
    boards = [scenes.midgame(), scenes.choices()]
    expected = [draw_board(board) for board in boards]
    GROUNDS.clear()
    palette.cache_clear()
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(draw_board, boards * 3)) == expected * 3


def test_every_troop_type_has_its_own_figure():
    units = [scenes.piece("R1", emblem, 30, 8, formation=(75, 75, 1, 1)) for emblem in Emblem]
    assert_all_differ([around(grey(pieces=(unit,)), (30, 8), 28) for unit in units])


def test_every_model_is_drawn():
    unit = scenes.piece("R1", Emblem.FOOT, 30, 8)
    assert_all_differ([grey(pieces=(replace(unit, bases=unit.bases[:n]),)) for n in (19, 20)], 40)


def test_signs_and_the_commander_show():
    unit = scenes.piece("B1", Emblem.FOOT, 30, 8)
    units = [unit, replace(unit, commander=True), replace(unit, standard=True)]
    units += [replace(unit, signs=frozenset({sign})) for sign in Sign]
    assert_all_differ([grey(pieces=(unit,)) for unit in units])


@pytest.mark.parametrize("facing", [0, 90, 225])
def test_the_pointer_is_on_the_front(facing):
    picture = grey(pieces=(scenes.piece("R1", Emblem.FOOT, 30, 8, facing),))
    assert around(picture, Point(30, 8).step(facing, 1.8), 3).min() > 220


@pytest.mark.parametrize("emblem", [Emblem.FOOT, Emblem.HORSE, Emblem.ARTILLERY])
def test_the_sides_differ_in_greyscale(emblem):
    red, blue = (grey(pieces=(scenes.piece(name, emblem, 30, 8),)) for name in ("R1", "B1"))
    assert around(blue, (30, 8), 20).mean() - around(red, (30, 8), 20).mean() > 40


def test_strokes_differ_in_greyscale():
    arrows = [scenes.arrow(stroke, Side.BLUE, (10, 4), (20, 12), (40, 9)) for stroke in Stroke]
    assert_all_differ([grey(), *(grey(arrows=(arrow,)) for arrow in arrows)], 1000)


@pytest.mark.parametrize("stroke", Stroke)
@pytest.mark.parametrize(
    "path",
    [
        [(30, 8)],
        [(30, 8), (30, 8)],
        [(30, 7.9), (30, 8)],
        [(10, 8), (10.1, 8), (10.1, 8)],
        [(30, 8), (40, 8), (30, 8)],
        [(30, 8), (-20, 70)],
    ],
)
def test_awkward_arrows_still_show(stroke, path):
    pieces = (scenes.piece("R1", Emblem.FOOT, 30, 8),)
    arrows = (scenes.arrow(stroke, Side.RED, *path),)
    assert_all_differ([grey(pieces=pieces), grey(pieces=pieces, arrows=arrows)])


def test_markers_show_their_holder_and_clashes_show():
    markers = [grey(markers=(Marker(Point(30, 8), 3.76, side),)) for side in (None, *Side)]
    assert_all_differ([grey(), grey(clashes=(Point(30, 8),)), *markers])


def test_zones_and_their_labels_show():
    zone = Zone(Side.RED, Block(Point(30, 3), 0, 60, 6))
    assert_all_differ([grey(), grey(zones=(zone,)), grey(zones=(replace(zone, label="Red"),))])


def test_a_zones_label_keeps_clear_of_a_full_battle_line():
    zone = Zone(Side.RED, Block(Point(30, 5.75), 0, 60, 11.5), "Red deploys")
    line = [scenes.piece("R1", Emblem.FOOT, x, 9.9) for x in range(3, 60, 5)]
    _, (_, y) = caption(VIEW, zone, [Polygon(silhouette(VIEW, unit)) for unit in line])
    assert VIEW.pixel(Point(0, 7.5))[1] < y < VIEW.bottom


@pytest.mark.parametrize(("width", "depth"), [(180, 120), (36, 36), (24, 48)])
def test_any_table_fits_the_picture(width, depth):
    view = View.of(Table(name="Other", width=width, depth=depth))
    assert view.pixel(Point(0, 0)) == (view.left, view.bottom)
    assert view.pixel(Point(width, depth)) == pytest.approx((view.right, view.top), abs=1)
    assert 0 < view.left < view.right < 1536
    assert view.size[1] < 1700


def test_the_strip_shows_each_of_its_parts():
    red, blue = scenes.scene(FIELD).scores
    changes = [{"army": "Raiders"}, {"score": 20.5}, {"to_act": False}]
    strips = [grey(), grey(title="Turn 4 of 7"), grey(phase="Red wins")]
    strips += [grey(scores=(replace(red, **change), blue)) for change in changes]
    assert_all_differ([strip[:STRIP] for strip in strips])


@pytest.mark.parametrize("name", ["W" * 5000, "two\nlines", "", "🐉 龍"])
@pytest.mark.parametrize("whose", ["army", "player"])
def test_no_name_reaches_the_title_the_scores_or_the_corner(name, whose):
    scores = tuple(replace(each, **{whose: name}) for each in scenes.scene(FIELD).scores)
    named, plain = grey(scores=scores)[: STRIP - 2], grey()[: STRIP - 2]
    for columns in (slice(0, 400), slice(735, 1003)):
        assert np.array_equal(named[:, columns], plain[:, columns])
    assert np.ptp(named[:, 1330:]) == 0


def test_a_name_is_drawn_as_nearly_as_the_font_allows():
    def strip(player):
        red, blue = scenes.scene(FIELD).scores
        return grey(scores=(replace(red, player=player), blue))[:STRIP]

    assert np.array_equal(strip("🐉 𝓑𝓸𝓫"), strip("Bob"))
    assert np.array_equal(strip("山田"), strip(""))
    assert_all_differ([strip(name) for name in ("", "Bob", "Жанна", "Ξένια")])


def test_no_figure_of_a_long_score_is_cut_off():
    red, blue = scenes.scene(FIELD).scores
    boards = [grey(scores=(replace(red, score=s), blue)) for s in (1741, 1741.5, 1748.5)]
    assert_all_differ(boards, pixels=20)
