import pytest

from rules.core.chance.events import Moved
from rules.core.game.answers import Setup
from rules.core.refusals import Refusal
from rules.core.sides import Side
from rules.core.table import maps
from rules.squads import ground
from tests.rules.squads.table import ARMIES, FAR_BLUE, FAR_RED, MAPS, SQUADS, Game, piece, unit

RED, BLUE = Side


def begin(red="Garrison", blue="Raiders", table="Relay Station"):
    armies = {RED: ARMIES[red], BLUE: ARMIES[blue]}
    outcome = SQUADS.start(Setup(armies, MAPS[table], "objectives"))
    game = Game(state=outcome.state)
    game.events = outcome.events
    return game


def test_example_7_the_higher_bid_chooses():
    game = begin("Raiders", "Garrison")
    assert "Red 0, Blue 5. Blue chooses" in game.text
    game.refuses("auto deploy", "Q16", "`go first` or `go second`")
    assert game.give("go second").side is RED
    assert game.give("auto deploy", "auto deploy").side is RED
    assert game.state.turn == 1


def test_a_tied_bid_goes_to_whoever_wins_the_roll_off():
    assert begin("Raiders").give("go second", dice=[2, 2, 5, 1]).state.first is BLUE
    game = begin("Raiders").give("go first", dice=[1, 5])
    assert game.side is BLUE
    assert game.give("go first").state.first is BLUE


def test_second_picks_an_edge_where_the_edges_differ():
    game = begin(table="Spore Line").give("go first")
    assert game.side is BLUE
    before = game.state.table
    assert game.give("swap edges").state.table.terrain[0].outline[0] == (42, 26)
    assert before.terrain[0].outline[0] == (6, 10)
    assert maps.turned(game.state.table) == before


def test_units_are_placed_in_turn_within_six_of_the_edge():
    game = begin().give("go first")
    game.refuses("R5 deploy 20,9", "Q16", "The nearest is 20,5")
    assert game.give("R5 deploy 20,6 facing 45")["R5"].at == [20, 5]
    assert game.give("auto deploy").side is RED
    game.refuses("R5 deploy 30,3", "Q16", "already")
    game.give("auto deploy")
    placed = [event.unit[0] for event in game.events if isinstance(event, Moved)]
    assert "".join(placed) == "RBRBRBRB"
    assert game["R5"].facing == 45
    assert all(y - 0.5 >= 30 for _, y in game["B1"].bases)


def test_maps_follow_the_rules_and_leave_zones_and_objectives_open():
    assert len(MAPS) >= 3
    for table in MAPS.values():
        assert (table.width, table.depth, table.objectives) == (48, 36, ground.OBJECTIVES)
        for each in table.terrain:
            assert each.shape.equals(each.shape.envelope)
            assert 6 < each.shape.bounds[1] < each.shape.bounds[3] < 30
        assert not any(w.under(at, 3) for w in ground.walls(table) for at in table.objectives)


def test_sides_alternate_and_whoever_ran_out_first_opens():
    game = Game(FAR_RED, unit("R1", "Tank", (9, 9)), unit("R2", "Tank", (15, 9)), FAR_BLUE)
    assert game.give("R1 hold").side is BLUE
    assert game.give("B9 hold").side is RED
    game.refuses("R1 hold", "Q18")
    assert game.give("R2 hold").side is RED
    assert (game.give("R9 hold").side, game.state.turn) == (BLUE, 2)


def test_passing_does_not_run_a_side_out_of_units_any_sooner():
    game = Game(FAR_RED, unit("R1", "Tank", (9, 9)), FAR_BLUE).give("pass", "B9 hold")
    assert (game.side, game.state.turn) == (BLUE, 2)


def test_losing_the_last_waiting_unit_is_running_out():
    units = unit("R1", "Tank", (9, 9)), unit("B1", "Rocketeers", (9, 15))
    game = Game(FAR_RED, *units, {**FAR_BLUE, "activated": True})
    assert game.give("R1 shoot B1", "R9 hold", dice=[6, 6]).side is BLUE


@pytest.mark.parametrize(
    ("red", "turn", "score"),
    [
        (unit("R1", "Rifles", at=(22, 16), shaken=True), 2, (0, 1)),  # Worked example 8.
        (unit("R1", "Rifles", at=(22, 16)), 2, (1, 0)),
        (unit("R1", "Rifles", at=(22, 16)), 1, (0, 0)),
        (unit("R1", "Rifles", (24, 14.5), (24, 13)), 2, (0, 0)),
        (unit("R1", "Rifles", (24, 14.49), (24, 13)), 2, (0, 1)),
        (unit("R1", "Updrafters", at=(22, 16)), 2, (0, 1)),
    ],
)
def test_an_objective_goes_to_more_eligible_bases_within_three(red, turn, score):
    game = Game(red, unit("B1", "Strider", (25, 21)), turn=turn)
    assert game.give("pass", "pass").score == score


def test_a_side_with_no_units_loses_at_once_whatever_the_score():
    game = Game(unit("R1", "Tank", (9, 9)), unit("B1", "Rocketeers", (9, 15)), score={"blue": 9})
    assert game.give("R1 shoot B1; advance 2", dice=[6, 6]).state.result.winner is RED
    assert game["R1"].at == [9, 9]


@pytest.mark.parametrize(
    ("score", "hits", "winner"),
    [({"blue": 1}, 4, BLUE), ({}, 4, RED), ({}, 3, None)],
)
def test_victory_points_decide_and_then_whole_units_destroyed(score, hits, winner):
    units = unit("R1", "Tank", (4, 9)), unit("B1", "Rocketeers", at=(4, 15)), FAR_BLUE
    game = Game(*units, turn=5, score=score).give("R1 shoot B1", "pass", dice=[6] * hits)
    assert game.state.result.winner is winner


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"terrain": [piece("water", 1, 1, 2, 2)]}, "no rule for water"),
        ({"unit": [FAR_RED, FAR_RED]}, "R9: two units have this id"),
        ({"unit": [FAR_RED, {**FAR_RED, "id": "B1"}]}, "B1: at 2,2 it would end on top"),
        ({"unit": [unit("R1", "Rifles", (5, 5), (9, 5))]}, "break its chain"),
        ({"unit": [unit("R1", "Rifles")]}, "either `at`, or `bases`"),
        ({"unit": [unit("R1", "Rifle Brigade", (5, 5))]}, "no entry called"),
        ({"unit": [{**FAR_RED, "wounds": 6}]}, "not less than its Wound"),
        ({"unit": [{"id": "R1", "at": (5, 5)}]}, "one of `entry`"),
        ({"map": "Moon"}, "no map called"),
    ],
)
def test_a_faulty_position_is_refused_with_the_cause(keys, words):
    with pytest.raises(Refusal, match=words):
        SQUADS.position({"unit": [FAR_RED], **keys})


def test_the_preview_of_swapping_edges_shows_the_turned_map():
    game = begin(table="Spore Line").give("go first")
    shown = SQUADS.preview(game.state, BLUE, "swap edges").scene.table
    assert shown != game.state.table
    assert shown == game.give("swap edges").state.table


def test_the_preview_of_a_pass_says_what_it_gives_up():
    game = Game(unit("R1", "Strider", (20, 10)), FAR_RED, unit("B1", "Tank", (20, 17)))
    assert SQUADS.preview(game.state, RED, "pass").lines[:3] == (
        "Red gives up this round's moves and attacks for R1 and R9.",
        "R1 is near enough to charge B1.",
        "⚠ R1 has a shot that it is not taking.",
    )
