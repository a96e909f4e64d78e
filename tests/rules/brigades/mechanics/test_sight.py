"""What a stand sees, past other stands, woods and hills."""

import pytest
import shapely

from rules.brigades.mechanics.table import sight
from rules.core.table.contours import contours
from rules.core.table.terrain import Ground
from tests.rules.brigades.table import RULES, Game, bows, foot, general, hero, horse, spawn, wizard
from tests.support.game import terrain

RIDGE = terrain("hill", 20, 30, 80, 50)
KNOLL = {"kind": "hill", "outline": shapely.Point(50, 40).buffer(14, 4).exterior.coords[:-1]}
BEND = {"kind": "hill", "outline": [[20, 30], [80, 30], [80, 90], [60, 90], [60, 50], [20, 50]]}


def sees(*things):
    game = Game(*things)
    return sight.sees(game.state, game["R1"], game["B1"])


def test_c7_sight_reaches_sixty_and_is_stopped_by_stands_but_not_characters():
    assert sees(foot("R1", 50, 10), foot("B1", 50, 72), hero("B2", 50, 40))
    assert not sees(foot("R1", 50, 10), foot("B1", 50, 72.1))
    assert not sees(foot("R1", 50, 10), foot("R2", 50, 14), foot("B1", 50, 40))


def test_c7_any_crack_will_do_but_stands_that_touch_leave_none():
    pair = foot("R1", 50, 10, stands=1), foot("B1", 51.3, 40, stands=1)
    assert sees(*pair, foot("R2", 44.5, 20), foot("R3", 56.7, 20))
    assert not sees(*pair, foot("R2", 44.5, 20), foot("R3", 56.53, 20))


def test_c8_woods_are_seen_two_into_and_never_through():
    wood = terrain("forest", 20, 30, 80, 50)
    assert sees(foot("R1", 50, 20), foot("B1", 50, 33), wood)
    assert not sees(foot("R1", 50, 20), foot("B1", 50, 33.3), wood)
    assert not sees(foot("R1", 50, 20), foot("B1", 50, 40), terrain("forest", 20, 30, 80, 31))


def test_f8_nothing_behind_the_front_line_is_seen():
    assert sees(foot("R1", 50, 30), foot("B1", 70, 30.5))
    assert not sees(foot("R1", 50, 30), foot("B1", 70, 30))
    assert sees(spawn("R1", 50, 30), foot("B1", 50, 20))
    game = Game(general("R9", 30, 30), spawn("R1", 50, 30), foot("B1", 50, 20))
    game.refuses("R1 charge B1", "F8")


def test_f8_a_charger_that_comes_from_behind_is_not_shot_at():
    game = Game(horse("R1", 28, 48, 90, stands=1), bows("B1", 50, 45))
    assert "flank" in game.apply("R1 charge B1").report
    assert not game.attack("B1")


def test_f8_only_the_head_of_a_column_shoots():
    game = Game(bows("R1", 50, 30, formation="column"), foot("B1", 65, 40), phase="shooting")
    assert game.apply("R1 shoot").attack("R1") == [(1, 4)]


@pytest.mark.parametrize("hill", [RIDGE, KNOLL, BEND, terrain("hill", 36, 26, 64, 54)])
@pytest.mark.parametrize(
    ("ours", "theirs", "seen"),
    [
        (20, 60, False),
        (20, 33, True),
        (20, 40, True),
        (20, 49, False),
        (31, 49, False),
        (31, 60, False),
        (40, 49, True),
        (40, 60, True),
    ],
)
def test_f9_a_crest_hides_the_far_slope_of_any_hill(hill, ours, theirs, seen):
    game = Game(foot("R1", 50, ours), foot("B1", 50, theirs), hill)
    assert sight.sees(game.state, game["R1"], game["B1"]) == seen
    assert sight.sees(game.state, game["B1"], game["R1"]) == seen


def test_f9_a_higher_hill_is_a_summit_and_looks_over_lower_crests():
    summit = terrain("hill", 20, 38, 80, 42, level=2)
    assert not sees(foot("R1", 50, 20), foot("B1", 50, 47), RIDGE, summit)
    beyond = terrain("hill", 20, 60, 80, 80)
    assert sees(foot("R1", 50, 40), foot("B1", 50, 78), RIDGE, summit, beyond)
    assert not sees(foot("R1", 50, 40), foot("B1", 50, 78), RIDGE, beyond)


def test_f9_no_shot_charge_or_spell_crosses_a_crest_and_the_refusal_says_so():
    hidden = foot("B1", 50, 47), RIDGE
    why = "F9", "The crest of a hill hides B1 from R1"
    Game(general("R9", 20, 20), horse("R1", 50, 25), *hidden).refuses("R1 charge B1", *why)
    Game(bows("R1", 50, 25), *hidden, phase="shooting").refuses("R1 shoot B1", *why)
    Game(wizard("R9", 50, 25), *hidden, phase="shooting").refuses("R9 cast fire line on B1", "C62")
    off_it = Game(bows("R1", 50, 25), foot("B1", 50, 53), RIDGE, phase="shooting")
    off_it.refuses("R1 shoot B1", "F9", "A hill hides")


def test_f9_the_shaded_view_takes_in_the_near_slope_and_the_crest():
    game = Game(foot("R1", 50, 20), RIDGE)
    view = RULES.views.field_of_view(game.state, game["R1"])
    assert [view.contains(shapely.Point(50, y)) for y in (33, 41, 44)] == [True, True, False]


@pytest.mark.parametrize("table", RULES.armoury().catalogue().maps, ids=lambda each: each.name)
def test_each_hill_of_a_map_has_a_crest_or_a_higher_hill(table):
    hills = table.pieces(Ground.HILL)
    for hill in hills:
        capped = any(h.level > hill.level and hill.shape.covers(h.shape) for h in hills)
        assert bool(contours(table, hill)) != capped
