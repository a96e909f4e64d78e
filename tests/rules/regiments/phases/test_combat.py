"""The Combat phase: G32 to G39."""

import pytest

from tests.rules.regiments.table import (
    BASE,
    Game,
    ability,
    about,
    against,
    captain,
    change,
    duel,
    fight,
    middle,
    off,
    unit,
    wounds,
)
from tests.support.game import terrain

STUBBORN = {"discipline": 20}


def surrounded(*sides, gear=(), dice=(), **keys):
    """R1 with a harmless enemy on each of these sides: B1, B2 and so on."""
    centre = unit("R1", 30, 20, *gear, **keys)
    enemies = [
        against(centre, side, f"B{number}", models=1, attacks=0, wounds=20, **STUBBORN)
        for number, side in enumerate(sides, 1)
    ]
    return fight(centre, *enemies, dice=dice)


def test_g32_units_linked_by_contact_are_one_engagement():
    first, other = unit("R1", 20, 20, models=25), unit("R3", 45, 20)
    second = against(first, "front", "B1", models=25)
    linked = [first, second, against(first, "left", "B2"), against(second, "rear", "R2")]
    game = fight(*linked, other, against(other, "front", "B3"))
    assert [sorted(each.units) for each in game.all("fight")] == [
        ["B1", "B2", "R1", "R2"],
        ["B3", "R3"],
    ]


def test_g32_all_strike_at_once():
    game = duel(charged=True, dice=wounds(10, 10) + wounds(10, 10))
    assert game["R1"].destroyed
    assert game["B1"].destroyed


@pytest.mark.parametrize(
    ("models", "attacks", "dice"),
    [(20, 1, [10]), (20, 3, [20]), (7, 2, [12]), (3, 2, [6]), (20, 0, [])],
)
def test_g32_the_front_rank_rolls_its_attacks_and_the_second_one_die_each(models, attacks, dice):
    assert surrounded("front", models=models, attacks=attacks).dice("R1") == dice


@pytest.mark.parametrize(
    ("sides", "models", "dice"),
    [
        (["left"], 20, [8]),
        (["right"], 17, [8]),
        (["rear"], 20, []),
        (["left", "right"], 20, [8, 8]),
        (["left", "right"], 16, [8, 6]),
        (["left", "front"], 20, [15, 4]),
        (["left", "front"], 10, [15]),
    ],
)
def test_g32_flanks_have_no_support_the_rear_nothing_and_a_model_fights_once(sides, models, dice):
    assert surrounded(*sides, models=models, attacks=2).dice("R1") == dice


@pytest.mark.parametrize(
    ("type", "width", "models", "dice"),
    [("Lance Cavalry", 3, 9, 15), ("Lance Cavalry", 4, 12, 12), ("Monstrous Infantry", 3, 9, 9)],
)
def test_g32_lance_cavalry_three_wide_fights_with_both_outer_files(type, width, models, dice):
    assert surrounded("front", type=type, width=width, models=models, attacks=2).dice("R1") == [
        dice
    ]


def test_g32_outer_files_that_fight_to_the_front_leave_nobody_on_the_flank():
    lances = {"type": "Lance Cavalry", "models": 9, "attacks": 2}
    assert surrounded("front", "left", **lances).dice("R1") == [15]
    assert surrounded("left", **lances).dice("R1") == [6]


@pytest.mark.parametrize(("skill", "target"), [(1, 4), (3, 4), (4, 3), (9, 3)])
def test_g33_the_higher_skill_hits_on_3_and_any_other_on_4(skill, target):
    hit = duel(skill=skill, dice=[2, 3, 4]).roll("hit", "R1")
    assert (hit.target, hit.result) == (target, 5 - target)


def test_g33_no_die_is_rerolled_twice():
    luck = ability("Luck", "self", combat=True, effects=[{"reroll": "misses"}])
    mist = ability("Mist", "self", combat=True, effects=[{"reroll": "failed saves"}])
    red = unit("R1", 30, 20, "Frenzy", "Poisoned Attacks", models=3, abilities=[luck])
    game = Game(red, against(red, "front", "B1", attacks=0, abilities=[mist]))
    game.play("R1 use Luck", "B1 use Mist").finish_turn(dice=[1, 6, 6, 2, 1, 6, 6, 2])
    assert sorted(game.roll("hit", "R1").dice) == [2, 6, 6]
    assert sorted(game.roll("save", "B1").dice) == [2, 6]


@pytest.mark.parametrize(
    ("lead", "save"), [(4, 6), (3, 6), (2, 5), (1, 5), (0, 4), (-1, 3), (-2, 3), (-3, 2), (-4, 2)]
)
def test_g34_the_save_table(lead, save):
    game = duel(models=2, power=5 + lead, blue_defense=5, dice=[6, 6, save, save - 1])
    assert game.roll("save", "B1").target == save
    assert game["B1"].models == 9


def test_g35_a_commander_strikes_with_its_own_stats():
    game = duel(["Greatweapon"], commander=captain(power=6), dice=[*wounds(0, 10), 6])
    assert [(len(hit.dice), hit.target) for hit in game.rolls("hit", "R1")] == [(10, 4), (3, 3)]
    assert game.roll("save", "B1").basis == "Power 6 v Defense 3"


@pytest.mark.parametrize(
    ("sides", "models", "dice"),
    [(["left"], 10, [3]), (["rear"], 10, []), (["rear"], 5, [3]), (["front", "left"], 10, [3])],
)
def test_g35_a_commander_fights_once_and_to_the_rear_only_one_rank_deep(sides, models, dice):
    assert surrounded(*sides, models=models, attacks=0, commander=captain()).dice("R1") == dice


def test_g9_g35_commanders_whose_units_touch_attack_each_other():
    red = unit("R1", 30, 20, models=25, attacks=0, commander=captain())
    rival = against(red, "left", "B2", attacks=0, commander=captain(skill=5, defense=6))
    game = fight(
        red, against(red, "front", "B1", attacks=0), rival, dice=wounds(2, 3) + wounds(1, 3)
    )
    assert (game.roll("hit", "R1").target, game.roll("save", "B2").target) == (4, 3)
    assert (game["B2"].commander, game["R1"].commander) == ({"wounds": 2}, {"wounds": 1})
    assert (game["R1"].models, game["B1"].models, game["B2"].models) == (25, 10, 10)


def test_g35_a_rider_fights_as_part_of_its_mount():
    mount = {"type": "Large Monster", "attacks": 2, "wounds": 5, "commander": captain()}
    dice = wounds(0, 2) + wounds(1, 3) + wounds(2, 3)
    game = duel(**mount, blue_attacks=0, blue_commander=captain(), dice=dice)
    assert game.dice("R1") == [2, 3]
    assert (game["B1"].models, game["B1"].commander) == (9, {"wounds": 0})
    assert (game["R1"].wounds, game["R1"].commander) == (2, {"wounds": 0})
    assert surrounded("rear", **mount).dice("R1") == []


def test_g36_each_wound_scores_whether_it_kills_or_is_overkill():
    assert duel(models=5, blue_models=5, blue_wounds=9, dice=wounds(4, 5)).scores == (4, 0)
    assert duel(models=5, blue_models=1, dice=wounds(4, 5)).scores == (4, 0)


@pytest.mark.parametrize(
    ("sides", "score"),
    [(["front"], 0), (["left"], 1), (["rear"], 1), (["front", "left", "right", "rear"], 3)],
)
def test_g36_each_unit_on_a_flank_or_the_rear_scores_one(sides, score):
    assert surrounded(*sides).scores[1] == score


@pytest.mark.parametrize(("models", "score"), [(7, 0), (8, 1), (12, 1), (13, 2), (30, 2)])
def test_g36_a_second_and_a_third_rank_score(models, score):
    assert surrounded("front", models=models).scores == (score, 0)


def test_g36_each_undisrupted_unit_scores_its_ranks():
    held = unit("B1", 30, 20, models=25)
    game = fight(against(held, "front", "R1", models=15), against(held, "rear", "R2"), held)
    assert game.scores == (2 + 1 + 1, 0)


def test_g36_ranks_are_counted_after_casualties():
    game = duel(blue_models=15, dice=wounds(3, 10))
    assert game.scores == (3 + 1, 1)
    assert game.roll("break", "B1").target == 7 + 2 - 3


@pytest.mark.parametrize("sides", [["left"], ["rear"], ["front", "left"]])
def test_g37_disruption_costs_the_rank_score_but_not_the_ranks_in_the_test(sides):
    game = surrounded(*sides, models=20)
    assert game.scores == (0, 1)
    assert game.roll("break", "R1").target == 7 + 4 - 1


def test_g36_g37_position_counts_as_it_stood_but_a_destroyed_unit_scores_only_its_wounds():
    red = unit("R1", 30, 20, models=25)
    flanker = against(red, "left", "B1", "War Banner", models=1)
    assert fight(red, flanker, dice=wounds(1, 5) + wounds(1, 1)).scores == (1, 1)


def test_g37_two_enemies_to_the_front_disrupt():
    line = unit("R1", 30, 20, models=21, width=7)
    enemies = [against(line, "front", f"B{n}", models=1, slide=2 * n - 3) for n in (1, 2)]
    assert fight(line, *enemies).scores == (0, 0)


def test_g38_every_losing_unit_tests_with_the_margin():
    red = unit("R1", 30, 20, models=25)
    blues = against(red, "front", "B1"), against(red, "rear", "B2", models=5, discipline=9)
    game = fight(red, *blues, dice=wounds(4, 10))
    assert game.scores == (4, 1)
    assert [game.roll("break", id).target for id in ("B1", "B2")] == [7 + 1 - 3, 9 + 1 - 3]
    assert not game.rolls("break", "R1")


def test_g38_a_tie_tests_nobody():
    game = duel(["Demonic"])
    assert game.scores == (1, 1)
    assert {roll.purpose for roll in game.all("roll")} == {"hit"}
    assert game["R1"].engaged == ["B1"]


COWARD = {"models": 25, "attacks": 0, "discipline": 0}
"""Beaten by anything, and fails the test on `ROUT`."""
ROUT = [6, 6]


def beaten(*sides, x=30, y=20, others=(), terrain=(), models=(20, 20, 20), **keys):
    loser = unit("B1", x, y, **COWARD | keys)
    reds = [
        against(loser, side, f"R{n + 1}", "War Banner", attacks=0, models=models[n])
        for n, side in enumerate(sides)
    ]
    return fight(*reds, loser, *others, dice=ROUT, terrain=terrain)


@pytest.mark.parametrize(
    ("side", "run"), [("front", (0, 8)), ("rear", (0, -8)), ("left", (-8, 0)), ("right", (8, 0))]
)
def test_g39_a_broken_unit_runs_its_move_straight_away_and_nobody_pursues(side, run):
    game = beaten(side, terrain=[terrain("forest", 10, 10, 50, 35)])
    assert game["B1"].at == about((30 + run[0], 20 + 2.5 * BASE + run[1]))
    assert (game["B1"].fleeing, game["B1"].engaged) == (True, [])
    assert game["R1"].front == about(middle(unit("B1", 30, 20, **COWARD), side))


@pytest.mark.parametrize(("models", "run"), [((20, 19), (0, 8)), ((19, 20), (-8, 0))])
def test_g39_it_runs_from_the_enemy_with_the_most_models(models, run):
    game = beaten("front", "left", models=models)
    assert game["B1"].at == about((30 + run[0], 20 + 2.5 * BASE + run[1]))


@pytest.mark.parametrize("sides", [("front", "rear"), ("left", "right")])
def test_g39_held_on_opposite_sides_it_is_destroyed(sides):
    game = beaten(*sides)
    assert game["B1"].destroyed
    assert not game["R1"].engaged


def test_g39_a_dead_enemy_holds_nobody():
    red = unit("R1", 30, 20, discipline=0)
    blues = against(red, "front", "B1", models=1), against(red, "rear", "B2", models=15)
    game = fight(red, *blues, dice=wounds(1, 10))
    assert (game["B1"].destroyed, game["R1"].fleeing) == (True, True)


def test_g39_with_no_move_or_off_the_table_it_is_destroyed():
    assert duel(models=15, attacks=0, blue_type="War Machine", dice=[1, *ROUT])["B1"].destroyed
    assert beaten("front", y=30)["B1"].destroyed


def test_g39_a_unit_slowed_to_move_0_is_destroyed_when_it_breaks():
    mire = ability("Mire", "enemy", combat=True, range=1, effects=change("move", -8))
    red = unit("R1", 30, 20, "War Banner", models=15, attacks=0, abilities=[mire])
    game = Game(red, against(red, "front", "B1", **COWARD)).play("R1 use Mire on B1")
    assert game.finish_turn(dice=ROUT)["B1"].destroyed


def test_g39_it_runs_through_units_and_round_terrain():
    game = beaten("front", others=[unit("B2", 30, 30)])
    assert game["B1"].at[1] > game["B2"].at[1]
    assert 0 < game.gap("B1", "B2") < 0.2
    assert beaten("front", terrain=[terrain("rocks", 25, 28, 31, 30)])["B1"].at[0] > 32


@pytest.mark.parametrize("side", ["left", "right", "rear"])
def test_g39_a_unit_left_with_one_enemy_on_its_flank_or_rear_turns_to_face_it(side):
    game = surrounded(side, models=20)
    assert (game["R1"].facing - game["B1"].facing) % 360 == about(180)
    assert game["R1"].front == about(game["B1"].front)
    assert game.until(3, "strategic").finish_turn().dice("R1") == [10]


def test_g39_it_turns_once_its_other_enemy_is_gone_and_not_before():
    assert surrounded("front", "left")["R1"].facing == 0
    red = unit("R1", 30, 20, models=25)
    blues = against(red, "front", "B1", models=1), against(red, "left", "B2", **STUBBORN)
    assert fight(red, *blues, dice=wounds(1, 10))["R1"].facing == 270


def test_g39_a_turn_to_face_that_has_no_room_is_not_made():
    red = unit("R1", 30, 20, models=5)
    friends = off(red, "front", 0.2, "R2"), off(red, "rear", 0.2, "R3")
    game = fight(red, against(red, "left", "B1", models=1), *friends)
    assert (game["R1"].facing, game["R1"].engaged) == (0, ["B1"])


@pytest.mark.parametrize(("first", "second"), [("left", "right"), ("right", "left")])
def test_g32_a_model_between_two_flank_enemies_favours_neither_left_nor_right(first, second):
    monster = unit("R1", 30, 20, type="Large Monster", attacks=4)
    game = fight(monster, against(monster, first, "B1"), against(monster, second, "B2"))
    assert [each.target for each in game.all("attack") if each.unit == "R1"] == ["B1"]
