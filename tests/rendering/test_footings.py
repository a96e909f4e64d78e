from dataclasses import replace
from io import BytesIO
from itertools import combinations

import numpy as np
import pytest
import shapely
from PIL import Image

from rendering.board import draw_board
from rendering.canvas.framing import frame
from rendering.canvas.view import View
from rendering.labels.legend import legend
from rendering.parade import draw_parade
from rendering.units.footprints import footprint, outline
from rendering.units.pieces import piece_sprite
from rules.core.armies.armoury import ParadeUnit, StatLine
from rules.core.sides import Side
from rules.core.table.geometry import Point
from rules.core.table.scene import Base, Emblem, Footing, Ghost, Sign, Stroke
from rules.core.table.terrain import Measure, Table, Theme
from rules.registry import FLAGSHIP
from tests.rendering import scenes
from tests.rendering.skirmishes import firefight, loose, pitched_battle, raid, stands, unit

FIELD = Table(name="Field", width=48, depth=12)
PLAIN = Table(name="Plain", width=180, depth=24, measure=Measure.CENTIMETRES)
VIEW = View.of(FIELD)


def picture(table=FIELD, mode="L", **parts):
    data = draw_board(scenes.scene(table, **parts))
    return np.asarray(Image.open(BytesIO(data)).convert(mode), int)


def near(image, point, view=VIEW, reach=2):
    x, y = map(round, view.pixel(Point(*point)))
    return image[y - reach : y + reach, x - reach : x + reach]


def differ(one, other):
    return (abs(one - other) > 25).sum()


@pytest.mark.parametrize("sample", [firefight, raid, pitched_battle])
def test_a_full_board_keeps_its_width_within_the_limit(sample):
    data = draw_board(sample())
    assert Image.open(BytesIO(data)).width == 1536
    assert len(data) <= 300_000


@pytest.mark.parametrize("across", [1, 2, 4])
def test_a_round_base_is_drawn_at_its_true_size(across):
    sprite = piece_sprite(loose("B1", Emblem.FOOT, 0, 0, across=across, faces=False), 30)
    solid = np.asarray(sprite.image)[..., 3] > 200
    assert 2 * (solid.sum() / np.pi) ** 0.5 == pytest.approx(30 * across, abs=1.2)


def test_scattered_models_are_tied_into_one_unit():
    bases = tuple(Base(right, 0, 1, 1) for right in (-3, 0, 3))
    chain = unit("R1", Emblem.FOOT, 24, 6, 0, bases, Footing.LOOSE, faces=False)
    assert footprint(VIEW, chain).geom_type == "Polygon"
    red, green, _ = near(picture(mode="RGB", pieces=(chain,)), (25.5, 6)).mean(axis=(0, 1))
    assert red > green + 25


@pytest.mark.parametrize("facing", [0, 135, 270])
def test_a_loose_unit_points_where_it_faces_unless_it_sees_all_round(facing):
    tank, ahead = loose("R1", Emblem.TANK, 24, 6, facing, across=2), Point(24, 6).step(facing, 1.2)
    assert near(picture(pieces=(tank,)), ahead).min() > 220
    sprite = piece_sprite(replace(tank, faces=False), 30)
    assert max(sprite.image.size) < 70


def test_models_stand_on_top_of_a_tower_whichever_comes_first():
    tower = loose("R1", Emblem.TOWER, 24, 6, across=4, faces=False)
    scout = loose("B1", Emblem.FOOT, 24, 6, 0, Sign.ENGAGED, faces=False)
    for pieces in ((tower, scout), (scout, tower)):
        red, _, blue = near(picture(mode="RGB", pieces=pieces), (24, 6), reach=9).mean(axis=(0, 1))
        assert blue > red + 30


@pytest.mark.parametrize("footing", Footing)
def test_a_base_may_have_an_emblem_of_its_own(footing):
    def drawn(emblem):
        bases = Base(-1, 0, 2, 2), Base(1, 0, 2, 2, emblem=emblem)
        sprite = piece_sprite(unit("R1", Emblem.FOOT, 0, 0, 0, bases, footing), 30)
        return np.asarray(sprite.image.convert("L"), int)

    changed = abs(drawn(None) - drawn(Emblem.WIZARD)) > 25
    half = changed.shape[1] // 2
    assert changed[:, half:].sum() > 200 > 20 * changed[:, : half - 4].sum()


def test_in_a_close_up_each_stand_has_its_own_edges_and_front():
    bases = Base(-2, 0, 4, 2), Base(2, 0, 4, 2), Base(5, 0, 4, 2, turn=90)
    bent = unit("B1", Emblem.FOOT, 90, 12, 0, bases, Footing.STANDS, Sign.ENGAGED)
    focus = (Point(90, 12),)
    image, view = picture(PLAIN, pieces=(bent,), focus=focus), frame(PLAIN, focus)
    assert 4 * view.scale > 90
    for front in ((87, 12.85), (93, 12.85), (95.85, 11)):
        assert near(image, front, view, 1).min() > 225
    for edge in ((90, 12), (86, 12), (95, 14), (94, 10.4), (92.9, 11)):
        assert near(image, edge, view, 1).min() < 90


def test_wounds_and_chests_show():
    troops = [replace(loose("R1", Emblem.FOOT, 24, 6), wounds=count) for count in (0, 1, 2, 12)]
    pictures = [picture(pieces=(troop,)) for troop in troops]
    pictures.append(picture(pieces=(troops[0],), chests=(Point(5, 5),)))
    assert all(differ(*pair) > 60 for pair in combinations(pictures, 2))


def test_shots_are_tracers_on_another_world():
    shot = (scenes.arrow(Stroke.SHOT, Side.RED, (5, 6), (40, 6)),)
    plain, alien = (FIELD.model_copy(update={"theme": theme}) for theme in Theme)
    dashes, tracers = (near(picture(t, arrows=shot), (20, 6), reach=90) for t in (plain, alien))
    assert (tracers > 245).sum() > 40 > (dashes > 245).sum()


@pytest.mark.parametrize(
    "piece", [loose("R1", Emblem.FOOT, 24, 6, models=5), stands("R1", Emblem.FOOT, 24, 6, count=2)]
)
def test_a_move_on_offer_is_one_outline_round_all_its_bases(piece):
    image = picture(mode="RGB", ghosts=(Ghost(piece, "1"),))
    ys, xs = np.nonzero(abs(image - picture(mode="RGB")).mean(axis=2) > 40)
    shape = outline(VIEW, piece)
    assert shape.buffer(1).covers(footprint(VIEW, piece).convex_hull)
    assert shapely.dwithin(shape, shapely.points(xs, ys), 100).all()
    edge = shapely.get_coordinates(shape.exterior.segmentize(9)).round().astype(int)
    assert np.median(image[edge[:, 1], edge[:, 0]]) > 245


@pytest.mark.parametrize("footing", Footing)
def test_a_unit_with_no_bases_is_still_named(footing):
    empty = replace(loose("R1", Emblem.FOOT, 24, 6), bases=(), footing=footing)
    assert differ(picture(pieces=(empty,), ghosts=(Ghost(empty),)), picture()) > 1500


def test_the_legend_describes_every_sign_differently():
    assert len({legend()[sign] for sign in Sign}) == len(Sign)


@pytest.mark.parametrize(
    "piece", [loose("R1", Emblem.TROOPERS, 0, 0, models=9), stands("R1", Emblem.HORSE, 0, 0)]
)
def test_on_parade_long_stats_stay_on_their_card(piece):
    def drawn(last):
        stats = (("Move", '14"/4"'),) * 7 + (("Save", last),)
        unit = ParadeUnit(piece, 100, (StatLine("Gunship", 2, stats, ()),))
        image = Image.open(BytesIO(draw_parade(FLAGSHIP.armoury().armies()[0], [unit])))
        return np.asarray(image.convert("L"), int)

    columns = np.nonzero(abs(drawn("4+") - drawn("5+")) > 60)[1]
    assert len(columns) > 20
    assert 700 < columns.min() < columns.max() < 772


@pytest.mark.parametrize("sample", [firefight, pitched_battle])
def test_bases_of_less_than_a_pixel_are_still_named(sample):
    vast, pieces = Table(name="Vast", width=3000, depth=400), sample().pieces[:5]
    drawn = picture(vast, pieces=pieces, ghosts=(Ghost(pieces[0]), Ghost(pieces[1], "1")))
    assert differ(drawn, picture(vast)) > 5000


def test_on_parade_like_units_share_a_card():
    def height(*costs):
        line = StatLine("Pikes", 1, (("Att", 3),), ())
        units = [
            ParadeUnit(stands(f"R{n}", Emblem.SPEARS, n, 0), cost, (line,))
            for n, cost in enumerate(costs, 1)
        ]
        return Image.open(BytesIO(draw_parade(FLAGSHIP.armoury().armies()[0], units))).height

    assert height(50) == height(50, 50, 50) < height(50, 60)
