"""Attacks, support, results, retreat, pursuit and advance."""

import pytest

from rules.brigades.phases.combat import rounds
from rules.core.chance.events import FightScored
from rules.core.sides import Side
from tests.rules.brigades.table import (
    RULES,
    Game,
    bows,
    cannon,
    chariots,
    fanatics,
    fiends,
    flyers,
    foot,
    general,
    ghosts,
    hero,
    hits,
    horse,
    levy,
    pikes,
    skeletons,
    spawn,
    trolls,
    wagon,
    wheel,
)
from tests.support.game import Ones, terrain


def fight(*things, **keys):
    return Game(*things, phase="combat", **keys)


def scores(game):
    (event,) = (event for event in game.events if isinstance(event, FightScored))
    return event.scores[Side.RED], event.scores[Side.BLUE]


@pytest.mark.parametrize(
    ("make", "y", "dice"), [(foot, 48, 12), (horse, 47, 12), (chariots, 47, 15), (flyers, 48, 12)]
)
def test_c30_the_charge_bonus(make, y, dice):
    assert fight(make("R1", 50, y, charged=True), foot("B1", 50, 50)).proceed().attack("R1") == [
        (dice, 4)
    ]


def test_c30_terror_confusion_swords_and_the_best_character():
    sword = {"name": "Sword", "attacks": 1}
    leaders = hero("R8", 46, 45, joined="R1"), general("R9", 50, 45, joined="R1")
    game = fight(foot("R1", 50, 48, confused=True, sword=sword), ghosts("B1", 50, 50), *leaders)
    assert game.proceed().attack("R1") == [(9 - 3 - 3 + 1 + 2, 4)]


@pytest.mark.parametrize(
    ("make", "dice"), [(fanatics, 15), (fiends, 12), (skeletons, 6), (ghosts, 9)]
)
def test_c54_c60_c61_some_ignore_terror(make, dice):
    assert fight(make("R1", 50, 48), ghosts("B1", 50, 50)).proceed().attack("R1") == [(dice, 4)]


def test_f5_infantry_that_has_charged_is_never_defended():
    marsh = terrain("marsh", 30, 40, 70, 60)
    game = fight(foot("R1", 50, 48, charged=True), foot("B1", 50, 50), marsh).proceed()
    assert (game.attack("R1"), game.attack("B1")) == ([(9, 5)], [(9, 4)])
    assert "no cover on the move" in game.report


def test_f6_loose_ground_takes_away_only_the_charge_bonus():
    game = fight(
        foot("R1", 50, 48, charged=True), foot("B1", 50, 50), terrain("scrub", 30, 49, 70, 60)
    )
    assert game.proceed().attack("R1") == [(9, 4)]
    assert "no charge bonus in loose ground" in game.report


def test_f42_ethereals_hit_the_defended_on_four_with_no_bonus():
    game = fight(
        ghosts("R1", 50, 48, charged=True), foot("B1", 50, 50), terrain("marsh", 30, 49, 70, 60)
    )
    assert game.proceed().attack("R1") == [(9, 4)]
    assert "ethereal −1" in game.report


def test_c9_a_hill_defends_against_a_charger_that_was_ever_lower():
    for start, expected in ((35, (9, 5)), (44, (12, 4))):
        game = Game(foot("R1", 50, start), foot("B1", 50, 50), terrain("hill", 30, 40, 70, 60))
        assert game.apply("R1 charge B1").play("pass").attack("R1")[0] == expected


def test_f18_every_touching_stand_attacks_one_unit_the_one_in_front():
    game = fight(foot("R1", 50, 48), foot("B1", 50, 50), foot("B2", 62, 50)).proceed()
    assert (game.targets("R1"), game.attack("R1")) == (["B1"], [(9, 4)])
    assert game.attack("B2") == [(3, 4)]


def test_f20_c31_a_unit_with_no_dice_rolls_one_and_a_stand_with_none_adds_nothing():
    weak = foot("R1", 50, 48, confused=True, stats={"attacks": 1})
    game = fight(weak, ghosts("B1", 50, 50)).proceed()
    assert game.attack("R1") == [(1, 4)]
    assert "one last die for the whole unit" in game.report
    mixed = (
        foot("R1", 50, 48, stats={"attacks": 1}),
        horse("B1", 47, 51, stands=1),
        spawn("B2", 54, 51),
    )
    assert sum(dice for dice, _ in fight(*mixed).proceed().attack("R1")) == 2


def test_f23_only_a_front_edge_on_the_flank_costs_an_attack():
    front = foot("R1", 50, 48), foot("B1", 50, 50)
    assert fight(*front, foot("B2", 58, 48, stands=1)).proceed().attack("R1") == [(9, 4)]
    game = fight(*front, horse("B2", 58, 48, 270, stands=1)).proceed()
    assert game.attack("R1") == [(8, 4)]
    assert "enemy on its flank or rear" in game.report


def test_f21_every_stand_placed_to_support_counts():
    friends = foot("R2", 50, 46), foot("R3", 62, 48), horse("R4", 41, 47)
    game = fight(foot("R1", 50, 48), foot("B1", 50, 50, stands=2), *friends)
    assert scores(game.proceed()) == (4, 0)


def test_c32_support_is_exact_and_comes_from_steady_infantry():
    for friend in (
        foot("R2", 51, 46),
        foot("R2", 50, 46, 180),
        foot("R2", 50, 46, confused=True),
        pikes("R2", 50, 45),
    ):
        assert scores(fight(foot("R1", 50, 48), foot("B1", 50, 50), friend).proceed()) == (0, 0)


def test_f22_one_supporting_stand_engages_the_whole_unit():
    units = foot("R1", 50, 48), foot("B1", 50, 50), bows("R2", 58, 46), foot("B2", 70, 60)
    Game(general("R9", 30, 30), *units).refuses("R2 back 5", "F22")
    Game(*units, phase="shooting").refuses("R2 shoot", "C25")


def test_f28_two_stands_support_one_flank_of_pikes_and_none_its_rear():
    beside = foot("R2", places=[[55, 48, 0], [55, 46, 0]]), foot("R3", 50, 44, stands=1)
    game = fight(pikes("R1", 50, 47), horse("B1", 49, 51, stands=2), *beside)
    assert scores(game.proceed()) == (2, 0)


def test_c53_pikes_are_defended_against_a_frontal_cavalry_charge():
    assert fight(horse("R1", 50, 46, charged=True), pikes("B1", 50, 50)).proceed().attack("R1") == [
        (9, 5)
    ]
    assert fight(horse("R1", 50, 54, 180, charged=True), pikes("B1", 50, 50)).proceed().attack(
        "R1"
    ) == [(12, 4)]


def test_c59_a_wheel_charges_with_a_die_of_extra_attacks():
    assert fight(wheel("R1", 50, 47, charged=True), foot("B1", 50, 50)).proceed([4]).attack(
        "R1"
    ) == [(10, 4)]


def test_c2_c33_hits_add_up_and_score_only_what_the_target_can_take():
    game = fight(levy("R1", 50, 48), levy("B1", 50, 50, stands=1, hits=1)).proceed(
        [*hits(9, 9), 6, 6, 6]
    )
    assert scores(game) == (2, 3)
    assert "Red wins" in game.report
    assert (game["B1"].destroyed, len(game["R1"].stands)) == (True, 2)


def test_f27_trolls_heal_one_hit_for_the_unit_after_losing_stands():
    game = fight(levy("R1", 50, 48), trolls("B1", 50, 50)).proceed(hits(5, 9))
    assert (len(game["B1"].stands), game["B1"].hits, scores(game)) == (2, 1, (5, 0))


def won(*others, by=2, loser=levy, winner=levy, y=48, dice=9, **keys):
    return fight(winner("R1", 50, y), loser("B1", 50, 50), *others, **keys).proceed(hits(by, dice))


def test_c35_losers_retreat_the_margin_shared_between_them():
    assert won().centre("B1") == (50, 52)
    game = won(levy("B2", 50, 52), by=8)
    assert (game.centre("B1")[1], game.centre("B2")) == (53, (50, 55))


def test_c35_away_from_the_edge_that_most_stands_touch():
    game = fight(horse("R1", 58, 50, 270), levy("B1", 50, 50)).proceed(hits(2, 9))
    assert (scores(game), game.centre("B1")) == ((2, 1), (49, 50))


def test_c35_c10_retreating_artillery_and_units_that_leave_the_table_are_destroyed():
    assert won(loser=cannon, y=47, by=1)["B1"].destroyed
    assert fight(levy("R1", 50, 116), levy("B1", 50, 118)).proceed(hits(2, 9))["B1"].destroyed


def test_c36_a_stand_whose_retreat_is_blocked_dies_and_a_split_unit_loses_another():
    game = won(terrain("building", 49, 52, 51, 60))
    assert game.stands("B1") == [(46, 52, 180), (54, 52, 180)]
    assert len(game.play("R1 stand")["B1"].stands) == 1


def test_c34_c39_after_a_draw_all_fall_back_unless_defended():
    game = fight(levy("R1", 50, 48), levy("B1", 50, 50)).proceed([*[1] * 18, 1, 2, 3, 2, 2, 4])
    assert (game.centre("R1"), game.centre("B1")) == ((50, 42), (50, 58))
    game = fight(levy("R1", 50, 48), levy("B1", 50, 50), terrain("marsh", 30, 49, 70, 60)).proceed()
    assert (game.centre("R1"), game.centre("B1")) == ((50, 45), (50, 50))


def test_c39_a_unit_that_cannot_get_clear_is_confused():
    walls = terrain("cliff", 30, 40, 70, 46.8), terrain("marsh", 30, 49, 70, 60)
    assert fight(levy("R1", 50, 48), levy("B1", 50, 50), *walls).proceed()["R1"].confused


def test_f24_stands_pursue_straight_ahead_and_the_rest_form_on_them():
    game = won(by=7).apply("R1 pursue")
    assert game.centre("B1") == (50, 57)
    assert (50, 55, 0) in game.stands("R1")
    assert "(straight ahead)" in game.report
    assert game["R1"].footprint.whole
    assert game.proceed().proceed().attack("R1") == [(3 * (3 + 1 + 2), 4)]


def test_c38_hits_and_bonuses_carry_over_when_the_second_round_ends_in_pursuit():
    game = (
        won(by=1)
        .apply("R1 pursue")
        .proceed()
        .proceed(hits(1, 12))
        .apply("R1 pursue")
        .proceed()
        .proceed()
    )
    assert (game.state.to_act, game["B1"].hits, game.foes("R1")) == (Side.BLUE, 2, ["B1"])
    game.proceed().apply("pass").apply("pass").apply("pass")
    assert game.proceed().attack("R1") == [(12, 4)]


def test_c41_leftover_hits_go_when_the_fight_is_over():
    assert won(by=2).play("R1 stand")["B1"].hits == 0


def test_f25_with_nothing_straight_ahead_a_pursuer_goes_in_as_if_charging():
    game = fight(
        horse("R1", 60, 47, stands=2), levy("R2", 50, 48), levy("B1", 52, 50, stats={"hits": 9})
    )
    game.proceed([*hits(3, 3), *hits(3, 9)]).apply("R1 pursue")
    assert game.foes("R1") == ["B1"]
    assert "the enemy is not straight ahead" in game.report


def test_f43_cavalry_whose_own_enemy_is_dead_pursues_into_the_survivors_flank():
    ours = levy("R1", 50, 48), horse("R2", 66, 50, 270, stands=2)
    theirs = levy("B1", 50, 50, stats={"hits": 9}), levy("B2", 60, 50, stands=2, stats={"hits": 1})
    game = fight(*ours, *theirs).proceed([*hits(2, 9), *hits(2, 6)])
    assert game["B2"].destroyed
    game.apply("R1 pursue").apply("R2 pursue")
    assert "left flank" in game.report
    assert "not straight ahead; its own opponent is dead" in game.report
    assert game.stands("R2") == [(55, 55, 180), (58, 52, 270)]


def test_c37_infantry_does_not_pursue_cavalry_nor_anyone_into_ground_closed_to_it():
    won(loser=horse, y=47).refuses("R1 pursue", "C37")
    won(terrain("forest", 30, 49.5, 70, 70), winner=horse, y=47).refuses("R1 pursue", "C38")


def test_f26_a_flyer_is_pursued_only_after_a_charge_on_its_flank_or_rear():
    fight(levy("R1", 50, 48, charged=True), flyers("B1", 50, 50)).proceed(hits(2, 12)).refuses(
        "R1 pursue", "C37"
    )
    game = fight(levy("R1", 50, 52, 180, charged=True), flyers("B1", 50, 50)).proceed(hits(2, 12))
    assert game.apply("R1 pursue").foes("R1") == ["B1"]
    assert "caught the flyers off guard" in game.report


def test_c38_supporting_infantry_follows_straight_ahead():
    game = won(levy("R2", 50, 46), by=1).apply("R1 pursue").apply("R2 pursue")
    assert (game.centre("R1"), game.centre("R2")) == ((50, 52), (50, 50))


def test_c38_a_pursuer_draws_in_whoever_it_touches_and_has_no_bonus_on_them():
    game = won(levy("B2", 62, 52), by=2)
    assert len(game["B1"].stands) == 3
    game.apply("R1 pursue").proceed().proceed()
    assert game.attack("B2") == [(3, 4)]


def test_c54_fanatics_must_pursue():
    game = won(winner=fanatics, dice=15)
    game.refuses("R1 stand", "C54")
    assert game.proceed().foes("R1") == ["B1"]


def test_the_other_player_pursues_by_standing_order_or_is_asked():
    assert won(to_act="blue").proceed().foes("R1") == ["B1"]
    game = won(to_act="blue")
    game.state.standing = {"red pursuit": "fall back"}
    assert game.proceed([2, 2, 2]).centre("R1") == (50, 42)
    game = won(to_act="blue")
    game.state.standing = {"R1 pursuit": "ask"}
    decision = RULES.decision(game.state)
    assert RULES.proceed(game.state, Ones()) is None
    assert (decision.sides, decision.reaction) == ((Side.RED,), True)


def test_c29_the_active_player_picks_the_engagement():
    game = fight(levy("R1", 50, 48), levy("B1", 50, 50), levy("R2", 90, 48), levy("B2", 90, 50))
    assert RULES.proceed(game.state, Ones()) is None
    assert game.apply("R2 fight").targets("R2") == ["B2"]
    assert not game.targets("R1")


def wiped(winner=levy, y=48, first=(), **keys):
    units = (
        winner("R1", 50, y, charged=True),
        levy("B1", 50, 50, stands=1),
        levy("B2", 50, 62),
        levy("B3", 50, 75),
    )
    return fight(*units, **keys).proceed([*first, 6, 6, 6])


def test_c40_an_advance_has_no_bonus_is_fought_next_and_comes_once():
    game = wiped().apply("R1 advance").proceed().proceed(hits(9, 9))
    assert game.attack("R1") == [(9, 4)]
    assert game["B2"].destroyed
    game.refuses("R1 advance", "C40")


def test_c40_winners_that_advance_apart_both_fight_before_anybody_else():
    places = ((1, 20), (2, 60), (3, 100))
    units = [levy(f"{side}{n}", x, y) for n, x in places for side, y in (("R", 48), ("B", 50))]
    battle = fight(*units).state.copy()
    rounds.settle(battle, ["R2", "R3"])
    assert [set(each) for each in rounds.due(battle)] == [{"R2", "B2"}]

    battle.units["R2"].rounds = rounds.ROUNDS
    rounds.settle(battle, ["R2", "B2"])
    assert [set(each) for each in rounds.due(battle)] == [{"R3", "B3"}]


def test_c40_the_optional_rule_gives_the_bonus():
    assert wiped(scenario="breakthrough").apply("R1 advance").proceed().proceed().attack("R1") == [
        (12, 4)
    ]


def test_f36_but_not_a_wheels_extra_die():
    game = (
        wiped(wheel, 47, first=[1], scenario="breakthrough").apply("R1 advance").proceed().proceed()
    )
    assert game.attack("R1") == [(6, 4)]
    assert not game.rolls("impact")
    assert "no impact in an advance" in game.report


def test_c58_a_laager_does_not_retreat_and_is_fought_again_without_bonuses():
    game = fight(horse("R1", 50, 46, stands=2), wagon("B1", 50, 50, formation="laager")).proceed(
        [6, 6]
    )
    assert game.centre("B1") == (50, 50)
    assert game.attack("B1") == [(4, 4)]
    assert game.allows("R1 fall back")
    assert game.apply("R1 pursue").proceed().proceed().attack("R1") == [(6, 5)]


def test_c38_a_pursuit_into_another_fight_leaves_it_one_round_or_none():
    def rounds_left(fought):
        other = levy("R2", 59, 52, 270, stands=1), levy("B2", 57, 52, 90, stands=1)
        game = fight(levy("R1", 50, 48), levy("B1", 50, 50, stats={"hits": 9}), *other)
        game["R2"].rounds = game["B2"].rounds = fought
        game.apply("R1 fight", hits(4, 9)).apply("R1 pursue").proceed()
        assert len(game.state.layout.engagements) == 1
        return [
            rounds.ROUNDS - rounds.rounds_fought(game.state, each)
            for each in rounds.due(game.state)
        ]

    assert (rounds_left(0), rounds_left(2)) == ([1], [])


@pytest.mark.parametrize(("kind", "survives"), [("high wall", 1), ("forest", 0), ("water", 0)])
def test_c44_flyers_retreat_over_all_that_infantry_can_cross_but_woods(kind, survives):
    units = levy("R1", 50, 48), flyers("B1", 50, 50), terrain(kind, 30, 52, 70, 53)
    assert Game(*units, phase="combat").proceed(hits(3, 9))["B1"].on_table == survives


def test_c58_a_wagon_that_its_list_calls_artillery_still_survives_a_retreat():
    game = Game(levy("R1", 50, 45), wagon("B1", 50, 50) | {"type": "artillery"}, phase="combat")
    assert (game.proceed(hits(1, 9)).centre("B1"), game["B1"].pace) == ((50, 53), 20)
