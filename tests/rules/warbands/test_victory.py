"""Objectives, chests, quests and the result (W3, W13, W30 to W33)."""

import pytest

from rules.core.sides import Side
from rules.core.table.geometry import Point
from rules.warbands import victory
from tests.rules.warbands.table import MISSES, Game, row, unit


def end_of_turn(*units, **position):
    return Game(*units, phase="morale", **position).step()


def end_of_round(*units, **position):
    return end_of_turn(*units, to_act="blue", **position)


def weights(*units):
    return tuple(victory.contests(Game(*units).state)[1].weights.values())


def test_example_6_the_heavier_side_holds():
    units = (
        row("R1", "guard", 22, 15.5, 3),
        unit("R2", "captain", 25, 15.5),
        unit("B1", "giant", 24, 18, damage=7),
        row("B2", "lancers", 22, 20.6, 3, across=2),
    )
    assert (weights(*units), end_of_round(*units).score) == ((12, 11), (1, 0))


def test_only_models_within_three_count_and_siege_counts_once():
    assert weights(row("R1", "spears", 25.5, 18, 10)) == (3, 0)
    assert weights(row("R1", "catapult", 23, 18, 2, across=2), unit("B1", "tower", 24, 21)) == (
        2,
        0,
    )


def test_a_round_that_nobody_scores_for_says_why():
    red, blue = unit("R1", "captain", 12, 18), unit("B1", "captain", 36, 18)
    assert "nobody scores" in end_of_round(red, blue, turn=2).text
    assert "nobody scores" not in end_of_round(red, turn=2).text


def test_a_preview_warns_of_an_objective_that_a_move_lets_go():
    def warns(*units, turn=2, to="12,13"):
        game = Game(unit("R1", "captain", 12, 18), *units, phase="move", turn=turn)
        return "R1 gives up the objective at 12,18" in "".join(game.preview(f"R1 to {to}").lines)

    assert warns()
    assert not warns(turn=1)
    assert not warns(to="12,17")
    assert not warns(unit("R2", "captain", 14, 19))


def test_holding_more_earns_one_point_after_rounds_two_to_five():
    two = unit("R1", "captain", 12, 18), unit("R2", "captain", 24, 18)
    assert [end_of_round(*two, turn=turn).score[0] for turn in range(1, 6)] == [0, 1, 1, 1, 1]
    assert end_of_turn(*two).score == (0, 0)
    assert end_of_round(two[0], unit("B1", "captain", 36, 18)).score == (0, 0)
    assert end_of_round(two[0], unit("B1", "wizard", 12, 21)).score == (0, 0)


@pytest.mark.parametrize(
    ("units", "taken"),
    [
        ([unit("R1", "captain", 5.5, 18)], True),
        ([unit("R1", "captain", 5.6, 18)], False),
        ([unit("R1", "tower", 5, 18)], False),
        ([unit("R1", "captain", 5, 18, chest=True)], False),
        ([unit("R1", "captain", 5, 18), unit("B1", "captain", 7, 18)], False),
        ([unit("B1", "captain", 5, 18)], False),
    ],
)
def test_an_unengaged_unit_picks_up_one_chest_at_the_end_of_its_own_turn(units, taken):
    assert (Point(4, 18) not in end_of_turn(*units).state.chests) == taken


def test_two_chests_on_one_spot_are_taken_one_at_a_time():
    game = end_of_turn(unit("R1", "captain", 4, 18), chests=[[4, 18], [4, 18]])
    assert game.state.chests == (Point(4, 18),)


def test_a_chest_falls_where_the_last_model_dies():
    carrier = row("B1", "spears", 11, 10, 2, chest=True)
    game = Game(unit("R1", "captain", 10, 10), carrier, phase="fight", chests=[])
    assert game.step(6, *MISSES).state.chests == (Point(11, 10),)


def test_a_chest_scores_only_at_the_end():
    carrier = unit("R1", "captain", 10, 10, chest=True)
    assert end_of_round(carrier, turn=4).score == (0, 0)
    assert end_of_round(carrier, turn=5).state.result.winner is Side.RED


@pytest.mark.parametrize(
    ("kind", "y", "points"), [("captain", 28.5, 1), ("captain", 28.4, 0), ("tower", 33, 0)]
)
def test_the_raid_needs_a_unit_wholly_inside_and_counts_once(kind, y, points):
    game = end_of_turn(unit("R1", kind, 20, y), unit("R2", kind, 30, y))
    assert game.until(4, "move", "red").score == (points, 0)


@pytest.mark.parametrize(
    ("killer", "victim", "health", "quests"),
    [
        ("guard", "giant", 14, ["Slayer"]),
        ("guard", "catapult", 8, ["Slayer"]),
        ("guard", "tower", 12, []),
        ("captain", "tower", 12, ["Champion"]),
        ("gryphon", "giant", 14, ["Slayer", "Champion"]),
    ],
)
def test_slayer_and_champion_count_in_either_turn(killer, victim, health, quests):
    units = unit("R1", killer, 10, 10, models=1), unit("B1", victim, 10, 20, damage=health - 1)
    game = Game(*units, phase="fight", to_act="blue")
    game["B1"].bases = game["B1"].bases.shifted(0, 0.5 - game["R1"].bases.gap(game["B1"].bases))
    assert [deed.what for deed in game.step(6, *MISSES).state.deeds] == quests


def test_a_quest_is_not_completed_twice_by_a_spell_for_champion_or_by_a_fortification():
    giant = unit("B1", "giant", 10, 20, damage=13)
    game = Game(unit("R1", "wizard", 10, 10), giant, phase="magic", red={"quests": ["Slayer"]})
    assert game.order("R1 cast Bolt on B1", 6, 6, 6).score == (1, 0)
    game = Game(unit("R1", "tower", 10, 10, ranged="18: 1/4+/0/1"), giant, phase="shoot")
    assert (game.order("R1 shoot B1", 6, 1)["B1"].destroyed, game.score) == (True, (0, 0))


def test_a_warlord_shares_a_kill_with_those_who_strike_at_the_same_moment():
    units = unit("R1", "guard", 9, 10, models=1), unit("R2", "wizard", 11, 10)
    game = Game(*units, unit("B1", "lancers", 10, 11.5, models=1), phase="fight")
    assert game.step(6, 1, 6, 1, 1).score == (1, 0)


def test_a_side_with_only_a_fortification_left_loses_at_once_whatever_the_score():
    units = unit("B1", "spears", 10, 20, models=1), unit("B2", "tower", 30, 30)
    game = Game(
        unit("R1", "wizard", 10, 10), *units, bystanders=False, phase="magic", blue={"score": 5}
    )
    assert game.order("R1 cast Bolt on B1", 6, 6, 6).state.result.winner is Side.RED


@pytest.mark.parametrize(("blue", "winner"), [(1, Side.RED), (2, None), (3, Side.BLUE)])
def test_most_points_after_the_last_round_wins(blue, winner):
    scores = {"red": {"score": 2}, "blue": {"score": blue}}
    assert not end_of_turn(turn=5, **scores).state.result
    assert end_of_round(turn=5, **scores).state.result.winner is winner
