import random

import pytest

from rules.core.chance.dice import LooseDice
from rules.core.game.answers import Action, Level, Nudge
from rules.core.sides import Side
from rules.play import plan_text, plans
from rules.play.self_play import ComputerPlayer, random_player, random_setup, record_battle
from tests.rules.squads.invariants import check, check_activation
from tests.rules.squads.table import FAR_BLUE, SQUADS, Game, piece, unit


def play_at_random(seed, points):
    luck, dice = random.Random(seed), LooseDice(seed)
    state = SQUADS.start(random_setup(SQUADS, points, luck)).state
    while decision := SQUADS.decision(state):
        side, order = decision.sides[0], ""
        if not (outcome := SQUADS.proceed(state, dice)):
            order = random_player(SQUADS, state, side, luck)
            named = SQUADS.preview(state, side, order).unit
            if named and (more := SQUADS.options(state, side, named, order)):
                order += f"; {luck.choice(more).steps}"
            outcome = SQUADS.apply(state, side, order, dice)
        check(outcome.state)
        check_activation(state, outcome.state, order)
        state = outcome.state
    return state


@pytest.mark.parametrize(("seed", "points"), [(1, 300), (2, 300)])
def test_a_random_battle_finishes_with_its_invariants_held(seed, points):
    assert play_at_random(seed, points).result


def test_the_computer_beats_chance():
    setup = random_setup(SQUADS, 300, random.Random(4))
    players = {Side.RED: random_player, Side.BLUE: ComputerPlayer()}
    assert record_battle(SQUADS, setup, players, "4").result.winner is Side.BLUE


def advice(game):
    return SQUADS.computer.advise(game.state, game.side, Level.NORMAL, random.Random(1))


def test_the_computer_rallies_to_hold_an_objective_in_the_last_round():
    game = Game(unit("R1", "Rifles", at=(24, 18), shaken=True), FAR_BLUE, turn=5)
    assert game.give(advice(game), "pass").score == (1, 0)


def test_the_computer_does_not_charge_a_walker_with_rocketeers():
    game = Game(unit("R1", "Rocketeers", at=(24, 18)), unit("B1", "Strider", (24, 23)), turn=2)
    assert advice(game).endswith("shoot B1") or advice(game).startswith("R1 shoot B1")


def test_a_target_behind_is_offered_with_the_turn_that_it_needs():
    game = Game(unit("R1", "Rifles", at=(24, 28)), unit("B1", "Rifles", at=(24, 14)))
    labels = {each.steps: each.label for each in SQUADS.options(game.state, Side.RED, "R1")}
    assert "shoot B1" not in labels
    assert labels["face B1; shoot B1"] == "Turn and shoot B1 Rifles: 1.8 wounds, 26% Shaken"
    assert not SQUADS.can(game.state, Side.RED, "R1", Action.SHOOT)


def test_what_follows_a_move_is_one_main_action():
    game = Game(unit("R1", "Breachers", at=(24, 8), shaken=True), unit("B1", "Tank", (24, 20)))
    after = SQUADS.options(game.state, Side.RED, "R1", "R1 advance 6")
    assert {each.action for each in after} == {Action.SHOOT, Action.RALLY, Action.MOVE}
    assert SQUADS.options(game.state, Side.RED, "R1", "R1 advance 6; rally") == []


def test_a_plan_may_cover_every_unit_and_stops_when_its_unit_is_shaken():
    game = Game(unit("R1", "Rifles", at=(24, 8)), unit("B1", "Tank", (24, 20)), to_act="blue")
    text = "R1 advance 2, then shoot B1; the rest hold"
    plan = plan_text.extend(SQUADS, game.state, Side.RED, plans.Plan(), text)

    def followed(*dice):
        state = Game(state=game.state).give("B1 shoot R1", dice=dice).state
        return plans.follow(SQUADS, state, SQUADS.decision(state), Side.RED, plan)

    assert followed()[0] == "R1 advance 2; shoot B1"
    order, left = followed(6, 6, 6, 6, 1, 1, 6, 6, 6, 6)
    assert order is None
    assert "R1 stays Shaken" in left.stopped


def test_a_nudge_keeps_the_shot_or_the_run():
    game = Game(unit("R1", "Rifles", at=(24, 8)), unit("B1", "Tank", (24, 24)))

    def nudged(order):
        return SQUADS.nudge(game.state, Side.RED, order, Nudge.BACK)

    assert nudged("R1 advance 4; shoot B1") == "R1 to 24,11 facing 0; shoot b1"
    assert nudged("R1 run to 24,17 facing 0") == "R1 run to 24,16 facing 0"


def test_a_nudge_keeps_the_way_to_veer():
    game = Game(unit("R1", "Reference Flyer", (24, 8)), FAR_BLUE)
    nudged = SQUADS.nudge(game.state, Side.RED, "R1 advance 8; veer 270", Nudge.BACK)
    assert nudged == "R1 to 24,15 facing 0; veer 270"


def test_a_preview_warns_of_a_shot_not_taken_and_of_a_crash():
    game = Game(unit("R1", "Rifles", at=(24, 8)), unit("B1", "Tank", (24, 24)))
    assert "⚠ R1 has a shot that it is not taking." in (
        SQUADS.preview(game.state, Side.RED, "R1 advance 4").lines
    )
    walls = [piece("rocks", 2.5, 0, 9, 9), piece("rocks", 0, 2.5, 2.5, 9)]
    game = Game(unit("R1", "Reference Flyer", (1.2, 1.2)), FAR_BLUE, terrain=walls)
    assert (
        "⚠ R1 would crash, and be destroyed." in SQUADS.preview(game.state, Side.RED, "pass").lines
    )
