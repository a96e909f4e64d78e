from rules.core.sides import Side
from rules.play import plan_text, plans
from tests.rules.squads.table import FAR_BLUE, FAR_RED, SQUADS, Game, unit


def test_sides_alternate_and_whoever_ran_out_first_opens():
    game = Game(FAR_RED, unit("R1", "Tank", (9, 9)), unit("R2", "Tank", (15, 9)), FAR_BLUE)
    assert game.play("R1 hold").side is Side.BLUE
    assert game.play("B9 hold").side is Side.RED
    game.refuses("R1 hold", "Q18")
    assert game.play("R2 hold").side is Side.RED
    assert (game.play("R9 hold").side, game.state.turn) == (Side.BLUE, 2)


def test_passing_does_not_run_a_side_out_of_units_any_sooner():
    game = Game(FAR_RED, unit("R1", "Tank", (9, 9)), FAR_BLUE).play("pass", "B9 hold")
    assert (game.side, game.state.turn) == (Side.BLUE, 2)


def test_losing_the_last_waiting_unit_is_running_out():
    units = unit("R1", "Tank", (9, 9)), unit("B1", "Rocketeers", (9, 15))
    game = Game(FAR_RED, *units, {**FAR_BLUE, "activated": True})
    assert game.play("R1 shoot B1", "R9 hold", dice=[6, 6]).side is Side.BLUE


def test_a_plan_may_cover_every_unit_and_stops_when_its_unit_is_shaken():
    game = Game(unit("R1", "Rifles", at=(24, 8)), unit("B1", "Tank", (24, 20)), to_act="blue")
    text = "R1 advance 2, then shoot B1; the rest hold"
    plan = plan_text.extend(SQUADS, game.state, Side.RED, plans.Plan(), text)

    def followed(*dice):
        state = Game.at(game.state).play("B1 shoot R1", dice=dice).state
        return plans.follow(SQUADS, state, SQUADS.decision(state), Side.RED, plan)

    assert str(followed()[0]) == "R1 advance 2; shoot B1"
    order, left = followed(6, 6, 6, 6, 1, 1, 6, 6, 6, 6)
    assert order is None
    assert "R1 stays Shaken" in left.stopped
