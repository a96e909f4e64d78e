"""The ground that a close-up shades as seen."""

import random

import pytest
import shapely
from shapely import LineString, box

from rules.core.table.geometry import Block, Point
from rules.core.table.shading import Screens

WOOD = box(-2, 4, 2, 8)


@pytest.mark.parametrize(
    ("eye", "spot", "seen"),
    [((0, 0), (0, 7), True), ((0, 0), (0, 9), False), ((0, 5), (0, 30), True)],
    ids=["into", "not through", "out of"],
)
def test_the_view_of_a_wood(eye, spot, seen):
    assert shapely.intersects_xy(Screens([], [WOOD]).view_from(Point(*eye)), *spot) == seen


def test_an_eye_in_a_wall_sees_nothing():
    assert Screens([box(-1, -1, 1, 1)]).view_from(Point(0, 0)).is_empty


def test_a_spot_is_shaded_if_no_wall_is_on_the_way_to_it():
    luck, eye = random.Random(1), Point(0, 0)
    for _ in range(20):
        centres = (eye.step(luck.uniform(0, 360), luck.uniform(4, 20)) for _ in range(6))
        walls = [Block(centre, luck.uniform(0, 360), 5, 2).shape for centre in centres]
        view = Screens(walls).view_from(eye)
        assert view.is_valid
        for spot in (eye.step(luck.uniform(0, 360), luck.uniform(1, 30)) for _ in range(50)):
            clear = not shapely.intersects(walls, LineString([eye, spot])).any()
            assert shapely.intersects_xy(view, *spot) == clear
