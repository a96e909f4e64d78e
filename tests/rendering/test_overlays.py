import math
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
from rendering.labels.badges import place_badges
from rendering.labels.obstacles import Obstacles
from rendering.labels.placement import place_labels
from rendering.labels.plates import label_sprite
from rendering.overlays.choices import choices
from rendering.overlays.paths import visible_path
from rendering.units.footprints import silhouette
from rules.core.sides import Side
from rules.core.table.geometry import Edge, Point
from rules.core.table.scene import Area, Emblem, Ghost, Shade, Sign, Stroke
from rules.core.table.terrain import Table
from tests.rendering import scenes

FIELD = Table(name="Field", width=60, depth=16)
VIEW = View.of(FIELD)
UNIT = scenes.piece("R1", Emblem.FOOT, 30, 8)


def picture(scene, mode):
    return np.asarray(Image.open(BytesIO(draw_board(scene))).convert(mode), int)


def grey(**parts):
    return picture(scenes.scene(FIELD, **parts), "L")


def around(image, point, reach):
    x, y = map(round, VIEW.pixel(Point(*point)))
    return image[y - reach : y + reach, x - reach : x + reach]


def pile():
    """Six pivots of one small model, in a corner."""
    unit = scenes.piece("R1", Emblem.FOOT, 1, 1, formation=(20, 20, 1, 1))
    ghosts = scenes.ghosts(unit, *((1, 1, facing) for facing in range(0, 60, 10)))
    return scenes.scene(pieces=(unit,), ghosts=ghosts, focus=(Point(1, 1),))


@pytest.mark.parametrize("sample", [scenes.choices, pile])
def test_badges_are_apart_clear_of_labels_and_tied_to_their_arrows(sample):
    scene = sample()
    view = frame(scene.table, scene.focus)
    pieces = [piece for piece in scene.pieces if view.shows(piece.block)]
    obstacles = Obstacles(view, pieces, [])
    offered = choices(view, scene)
    badges = place_badges(view, [(c.label, c.colour, c.path) for c in offered], obstacles)
    spots = place_labels(view, pieces, obstacles, [(badge.spot, badge.radius) for badge in badges])

    shapes = [shapely.Point(badge.spot.centre).buffer(badge.radius) for badge in badges]
    assert all(view.window.buffer(1).covers(shape) for shape in shapes)
    for piece, ((x, y), _) in zip(pieces, spots, strict=True):
        rx, ry = np.array(label_sprite(piece).image.size) / 2
        shapes.append(shapely.box(x - rx, y - ry, x + rx, y + ry))
    assert not any(one.intersection(other).area for one, other in combinations(shapes, 2))

    drawn = picture(scene, "RGB")
    for ghost, choice, badge in zip(scene.ghosts, offered, badges, strict=True):
        assert (badge.label, badge.spot.pin) == (ghost.label, choice.path[-1])
        assert (abs(drawn - badge.colour).max(axis=2) < 5).sum() > 1200


def test_each_move_has_an_arrow_and_outlines_do_not_pile_up():
    ghosts = scenes.ghosts(UNIT, (40, 8, 0), (40.5, 8, 0), (20, 8, 0), (30, 8, 90))
    offered = choices(VIEW, scenes.scene(FIELD, pieces=(UNIT,), ghosts=ghosts))
    assert [choice.outlined for choice in offered] == [True, False, True, False]
    *moves, turn = (choice.path for choice in offered)
    assert [end for _, end in moves] == [VIEW.pixel(g.piece.block.centre) for g in ghosts[:3]]
    (ax, ay), (bx, by) = turn
    assert (bx - ax > 100, by) == (True, pytest.approx(ay))
    assert len({choice.colour for choice in offered}) == 4


def test_a_ghost_is_pale_and_a_preview_shows_its_models_faintly():
    unit = scenes.piece("R1", Emblem.FOOT, 30, 8, formation=(20, 20, 60, 12))
    cases = {"pieces": (unit,)}, {"ghosts": (Ghost(unit),)}, {"ghosts": (Ghost(unit, "1"),)}
    real, preview, numbered = (around(grey(**parts), (27, 8), 20) for parts in cases)
    assert min(preview.mean(), numbered.mean()) > real.mean() + 60
    assert real.std() > preview.std() > numbered.std() + 5


@pytest.mark.parametrize("facing", [0, 90, 225])
def test_a_ghost_has_a_pointer_on_its_front(facing):
    image = grey(ghosts=(Ghost(replace(UNIT, block=UNIT.block.pivoted(facing))),))
    assert around(image, Point(30, 8).step(facing, 2), 3).min() > 240
    assert around(image, Point(30, 8).step(facing, -2), 3).max() < 200


def test_only_a_ghost_that_has_left_its_unit_gets_an_arrow():
    def arrow_shows(x):
        ghost = Ghost(replace(UNIT, block=UNIT.block.at(Point(x, 8))))
        parts = {"pieces": (UNIT,), "ghosts": (ghost,)}
        arrow = scenes.arrow(Stroke.MOVE, Side.RED, (30, 8), (x, 8))
        return not np.array_equal(grey(**parts, arrows=(arrow,)), grey(**parts))

    assert (arrow_shows(31), arrow_shows(38)) == (False, True)


def shaded(shade, **parts):
    area = Area(shade, scenes.rectangle(10, 2, 40, 14), (scenes.rectangle(14, 5, 20, 11),))
    return grey(areas=(area,), **parts)


def test_sight_is_an_even_light_and_threat_is_striped():
    sight, threat = (
        around(shaded(shade), (30, 8), 90) - around(grey(), (30, 8), 90) for shade in Shade
    )
    assert sight.mean() > 25
    assert sight.std() < 4
    assert 0.1 < (threat < -40).mean() < 0.25
    assert np.median(abs(threat)) < 3


@pytest.mark.parametrize("shade", Shade)
def test_areas_spare_their_holes_the_ground_outside_and_units(shade):
    image, bare = shaded(shade, pieces=(UNIT,)), grey(pieces=(UNIT,))
    for point, reach in (((17, 8), 60), ((50, 8), 60), ((30, 8), 25)):
        assert abs(around(image, point, reach) - around(bare, point, reach)).mean() < 2.5


def test_the_key_names_the_shades_that_the_scene_has():
    sight, threat = (shaded(shade)[VIEW.size[1] :] for shade in Shade)
    assert grey().shape[0] == VIEW.size[1]
    assert (abs(sight - threat) > 60).sum() > 1000


@pytest.mark.parametrize(
    "outline",
    [
        [(5, 5)],
        [(5, 5), (9, 9), (7, 7)],
        [(5, 5), (9, 9), (9, 5), (5, 9)],
        [(5, 5), (5.01, 5), (5, 5.01)],
        [(-900, -900), (900, -900), (0, 900)],
    ],
)
def test_awkward_areas_keep_off_the_frame(outline):
    areas = tuple(Area(shade, tuple(Point(*point) for point in outline)) for shade in Shade)
    empty = (Area(Shade.SIGHT, ()),)
    assert np.array_equal(grey(areas=areas)[: VIEW.top], grey(areas=empty)[: VIEW.top])


@pytest.mark.parametrize("base", [(20, 20), (25, 50), (40, 40)])
def test_a_small_engaged_commander_is_not_hidden_by_its_marks(base):
    model = scenes.piece("B1", Emblem.FOOT, 30, 8, formation=(*base, 1, 1))
    fighting = replace(model, commander=True, signs=frozenset({Sign.ENGAGED}))
    image = grey(pieces=(fighting,), clashes=(model.block.middle(Edge.FRONT),))
    rows, columns = np.indices(image.shape)
    inside = shapely.contains_xy(VIEW.footprint(model.block), columns, rows)
    assert (abs(image - grey(pieces=(model,)))[inside] > 25).mean() < 0.5


@pytest.mark.parametrize("facing", range(0, 360, 7))
def test_an_arrow_keeps_an_end_that_is_on_a_units_outline_and_stops_short_of_one_inside(facing):
    target = scenes.piece("B1", Emblem.FOOT, 30, 20)
    target = replace(target, block=target.block.pivoted(facing))
    outline, start = silhouette(VIEW, target), (100.0, 200.0)
    for end in outline:
        assert math.dist(visible_path([start, end], [outline])[-1], end) < 1e-6
    *_, tip = visible_path([start, VIEW.pixel(target.block.centre)], [outline])
    assert 0 < shapely.Polygon(outline).distance(shapely.Point(tip)) < 2.001


def test_the_shortest_arrow_has_a_shaft():
    path = visible_path([(50, 52), (50, 50)], [[(0, 0), (100, 0), (100, 100), (0, 100)]])
    assert math.dist(path[0], path[-1]) > 45
