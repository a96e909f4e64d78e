from dataclasses import replace

import numpy as np
import pytest

from rendering.canvas.view import View
from rendering.labels.plates import Style, label_sprite
from rendering.overlays.choices import choices
from rendering.overlays.paths import laid_out
from rendering.units.groups import grouped, members
from rendering.units.pieces import piece_sprite
from rules.core.sides import Side
from rules.core.table.geometry import Point
from rules.core.table.scene import Emblem, Ghost, Sign, Strength, Stroke
from rules.core.table.terrain import Measure, Table
from tests.rendering import scenes
from tests.rendering.skirmishes import stands

PLAIN = Table(name="Plain", width=180, depth=120, measure=Measure.CENTIMETRES)
VIEW = View.of(PLAIN)


def brigade(y=40):
    places = (50, y), (62, y), (50, y - 2), (62, y - 2)
    return [stands(f"R{number}", Emblem.FOOT, *at) for number, at in enumerate(places, 1)]


def label(units):
    (group,) = grouped(units)
    return label_sprite(group, Style(brief=True)).image.tobytes()


def test_only_friends_that_touch_and_face_alike_are_grouped():
    others = [
        stands("R5", Emblem.FOOT, 100, 40),
        stands("R6", Emblem.FOOT, 100, 38, 180),
        stands("B1", Emblem.FOOT, 112, 40),
        stands("R7", Emblem.FOOT, 100, 44),
    ]
    found = [sorted(unit.id for unit in members(each)) for each in grouped(brigade() + others)]
    assert found == [["R1", "R2", "R3", "R4"], ["R5"], ["R6"], ["B1"], ["R7"]]


@pytest.mark.parametrize(
    "change",
    [
        {"id": "R9"},
        {"emblem": Emblem.MISSILES},
        {"strength": Strength(2, 3)},
        {"lost": 1},
        {"signs": frozenset({Sign.CONFUSED})},
    ],
)
def test_a_brigades_label_tells_of_each_unit_in_its_place(change):
    units = brigade()
    changed = ([*units[:n], replace(units[n], **change), *units[n + 1 :]] for n in range(4))
    assert len({label(units), *map(label, changed)}) == 5


def test_a_brigade_that_moves_has_one_arrow_and_one_outline():
    before, after = brigade(), brigade(60)
    pairs = zip(before, after, strict=True)
    arrows = [scenes.arrow(Stroke.MOVE, Side.RED, a.block.centre, b.block.centre) for a, b in pairs]
    assert len(laid_out(VIEW, arrows, grouped(after), [])[0]) == 1

    ghosts = tuple(Ghost(unit, "1") for unit in after)
    (choice,) = choices(VIEW, scenes.scene(PLAIN, pieces=tuple(before), ghosts=ghosts))
    assert choice.path[-1] == pytest.approx(VIEW.pixel(Point(56, 59)))


def test_a_small_unit_leaves_a_gap_at_each_end():
    unit = stands("B1", Emblem.FOOT, 0, 0)
    solid = np.asarray(piece_sprite(unit, VIEW.scale).image)[..., 3] > 200
    assert 0 < unit.block.width * VIEW.scale - solid.any(axis=0).sum() < 5
