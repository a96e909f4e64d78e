"""A name that the font cannot draw gives way to an id or a side."""

from dataclasses import replace

from rendering.board import draw_board
from rendering.parade import draw_parade
from rules.registry import FLAGSHIP
from tests.support.club import APART


def test_on_parade_it_is_the_units_id():
    army = FLAGSHIP.armoury().armies()[0]
    unit = FLAGSHIP.armoury().parade(army)[-1]

    def picture(name):
        return draw_parade(army, [replace(unit, lines=(replace(unit.lines[0], name=name),))])

    assert picture("槍兵") == picture("Old 槍兵") == picture(unit.piece.id)
    assert picture("E\u0301lite 🔥") == picture("Élite") != picture(unit.piece.id)


def test_on_the_board_it_is_the_side():
    scene = FLAGSHIP.scene(FLAGSHIP.position({"unit": APART}), None)

    def picture(name):
        return draw_board(replace(scene, scores=(replace(scene.scores[0], army=name),)))

    assert picture("赤備え") == picture("") != picture("Красные")
