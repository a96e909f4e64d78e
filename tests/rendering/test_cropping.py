from dataclasses import replace
from random import Random

import pytest

from rendering.canvas.framing import view_of
from rendering.canvas.view import WIDTH, View
from rules.core.sides import Side
from rules.core.table.geometry import Block, Point
from rules.core.table.scene import Emblem, Fallen, Marker, Stroke
from rules.core.table.terrain import Table
from tests.rendering import scenes


@pytest.mark.parametrize(("width", "depth"), [(72, 48), (48, 36), (24, 48), (60, 9)])
def test_a_crop_keeps_all_that_there_is_to_see_and_stays_on_the_table(width, depth):
    table, luck, views = Table(name="Any", width=width, depth=depth), Random(1), set()
    for _ in range(100):
        spread = luck.uniform(0.1, 1)
        unit, flag, grave, tail, chest = points = [
            Point(*(2 + (side - 4) * spread * luck.random() for side in (width, depth)))
            for _ in range(5)
        ]
        scene = scenes.scene(
            table,
            pieces=(scenes.piece("R1", Emblem.ARTILLERY, *unit),),
            markers=(Marker(flag, 1),),
            fallen=(Fallen("B1", Side.BLUE, grave),),
            arrows=(scenes.arrow(Stroke.MOVE, Side.RED, tail, unit),),
            chests=(chest,),
            cropped=True,
        )
        views.add(view := view_of(scene))
        assert view.width == WIDTH
        assert all(view.holds(view.pixel(point), 25) for point in points)
        whole = view.footprint(Block(Point(width / 2, depth / 2), 0, width, depth))
        assert whole.buffer(1).covers(view.window)
        assert view_of(replace(scene, cropped=False)) == View.of(table)
    assert {1.25, 2} <= {view.zoom for view in views}


def test_a_crop_keeps_still_while_units_shuffle():
    def view(x):
        pieces = scenes.piece("R1", Emblem.FOOT, x, 20), scenes.piece("B1", Emblem.FOOT, 40, 24)
        return view_of(scenes.scene(pieces=pieces, cropped=True))

    assert len({view(25 + tenths / 10) for tenths in range(10)}) <= 2
