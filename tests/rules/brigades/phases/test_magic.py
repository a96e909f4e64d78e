"""Spells, and the re-roll that Foresight grants."""

import pytest

from rules.brigades import victory
from rules.brigades.mechanics.table.footprints import Formation, arrayed
from rules.brigades.phases.shooting import raise_dead
from rules.brigades.ruleset import Brigades
from rules.core.refusals import Refusal
from rules.core.sides import Side
from rules.core.table.geometry import Point
from rules.play.language import reading
from tests.rules.brigades.table import (
    Game,
    bows,
    foot,
    general,
    wizard,
)
from tests.support.game import terrain


def casting(*things):
    return Game(wizard("R9", 50, 30), wizard("R8", 54, 30), *things, phase="shooting")


def test_c47_one_spell_on_five_and_the_same_spell_on_a_unit_once():
    assert not casting(foot("B1", 50, 50)).apply("R9 cast bolt on B1", [4]).rolls("hit")
    game = casting(foot("B1", 50, 50)).apply("R9 cast bolt on B1", [5, 6, 6])
    assert (game.attack("R9"), game["B1"].hits, game.rolls("save")) == ([(3, 4)], 2, [])
    game.refuses("R9 cast foresight", "C47")
    game.refuses("R8 cast bolt on B1", "C47")


@pytest.mark.parametrize(
    ("y", "words"), [(50, "`R9 cast bolt on B2`"), (90, "Bolt has no target now.*within 30 cm")]
)
def test_a_spell_with_no_aim_is_refused_with_a_target_that_works(y, words):
    with pytest.raises(Refusal, match=words):
        casting(foot("B1", 120, 90), foot("B2", 50, y)).apply("R9 cast bolt")


def test_a_cast_with_no_unit_is_refused_for_the_wizard_and_not_for_the_archers():
    archers = bows("R1", 70, 30)
    game = Game(wizard("R9", 50, 30), archers, foot("B1", 60, 50), phase="shooting")
    game.apply("R9 cast bolt on B1", [2])
    with pytest.raises(Refusal, match="R9"):
        reading.read(Brigades(), game.state, Side.RED, "cast bolt", None)


def test_f31_sight_is_needed_for_a_bolt_and_not_for_a_fire_line():
    game = casting(foot("R1", 50, 36), foot("B1", 50, 50))
    game.refuses("R9 cast bolt on B1", "F31")
    assert game.apply("R9 cast fire line on B1", [6]).targets("R9") == ["R1", "B1"]


def test_c62_a_fire_line_stops_at_blocking_terrain_and_at_thirty():
    casting(foot("B1", 50, 50), terrain("building", 30, 40, 70, 42)).refuses(
        "R9 cast fire line on B1", "C62"
    )
    assert casting(foot("B1", 50, 50), foot("B2", 50, 64)).apply(
        "R9 cast fire line on B1", [6]
    ).targets("R9") == ["B1"]


def test_f32_a_fire_line_does_not_bend():
    game = casting(foot("B1", 50, 45), foot("B2", 50, 55), foot("B3", 70, 40))
    game.refuses("R9 cast fire line on B1 and B3", "F32")
    assert game.apply("R9 cast fire line on B1 and B2", [6]).targets("R9") == ["B1", "B2"]


def test_c62_the_risen_join_a_fight_once_and_count_for_nothing():
    game = casting(foot("R1", 50, 48), foot("B1", 50, 50)).apply("R9 cast raise dead on B1", [5])
    assert game.foes("R94") == ["B1"]
    assert "tries Raise dead in the fight of " in game.text
    assert not game["R94"].impetus.charged
    game.refuses("R8 cast raise dead on R1", "C47")
    before = victory.break_point(game.state, Side.RED)
    game["R94"].roles = ()
    assert (before, victory.losses(game.state, Side.RED), victory.score(game.state, Side.BLUE)) == (
        3,
        0,
        0,
    )


def test_f33_the_risen_neither_split_a_fight_nor_stand_idle():
    game = casting(
        foot("R1", 50, 48), foot("B1", 50, 50), foot("B2", 50, 52), foot("B3", 62, 47, 270)
    )

    def joins(x, y, facing, state=game.state):
        line = arrayed(Point(x, y), facing, (4, 2), 3, Formation.LINE)
        return raise_dead.joins(state, Side.RED, ("R1", "B1", "B2"), line)

    assert joins(50, 47, 0)
    assert not joins(50, 53, 180)
    assert not joins(46, 47, 0)
    boxed_in = (
        terrain("water", 30, 40, 70, 47),
        terrain("water", 30, 51, 70, 60),
        terrain("water", 30, 40, 44, 60),
        terrain("water", 56, 40, 70, 60),
    )
    casting(foot("R1", 50, 48), foot("B1", 50, 50), *boxed_in).refuses(
        "R9 cast raise dead on B1", "F33"
    )


def test_f37_foresight_rerolls_one_die_of_ones_own():
    game = casting(foot("B1", 50, 90), general("B9", 50, 100), foot("R1", 50, 40))
    game.refuses("R9 cast foresight on B1", "F37")
    game.apply("R9 cast foresight", [5]).refuses("R8 cast foresight", "C62")
    assert not game.play("pass").apply("B1 advance 5", [6, 4]).rolls("order")[0].rerolled
    game.play("pass").play("pass").apply("R1 advance 5; advance 20", [6, 3, 2, 6, 3])
    assert [(roll.dice, roll.rerolled) for roll in game.rolls("order")] == [
        ((2, 3), (6,)),
        ((6, 3), ()),
    ]


def test_c62_foresight_spares_a_blunder_die_but_not_the_twelve_and_then_expires():
    game = Game(wizard("R9", 50, 30), foot("R1", 50, 40))
    game.state.foresight = (Side.RED,)
    state = game.state
    game.apply("R1 advance 5", [6, 6, 1, 4])
    assert (game.rolls("order")[0].dice, game.rolls("blunder")[0].dice) == ((6, 6), (4,))
    game.state = state
    assert not game.apply("pass").apply("pass").state.foresight


def test_c62_a_bolt_finds_only_the_stands_that_it_can_reach():
    game = casting(foot("B1", 50, 62, formation="column"), terrain("marsh", 40, 55, 60, 61))
    assert game.apply("R9 cast bolt on B1", [5]).attack("R9") == [(3, 5)]
