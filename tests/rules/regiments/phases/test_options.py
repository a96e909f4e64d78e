"""Each kind of suggestion does what its label says."""

import random
import re
from itertools import combinations

import pytest

from rules.core.chance.dice import LooseDice
from rules.core.game.answers import Action
from rules.core.sides import Side
from rules.core.table.geometry import Edge, turn_between
from rules.play import self_play
from rules.regiments.mechanics import charges, shooting
from rules.registry import FLAGSHIP
from tests.rules.regiments.table import Game, ability, about, against, captain, charging, off, unit
from tests.support.game import terrain


def offered(game, id=None, after=""):
    return FLAGSHIP.options(game.state, game.decision.sides[0], id, after)


def labels(game, id=None, after=""):
    return [option.label for option in offered(game, id, after)]


def take(game, id, label):
    (option,) = (each for each in offered(game, id) if each.label.startswith(label))
    return game.play(option.text)


def threats(game, id):
    return [(c.charger, c.edge) for c in charges.threats(game.state, game.state.units[id])]


def new_battle(seed, points=1000):
    return FLAGSHIP.start(self_play.random_setup(FLAGSHIP, points, random.Random(seed))).state


def test_advance_goes_the_whole_move():
    game = take(Game(unit("R1", 30, 5), unit("B1", 30, 35)), "R1", 'Advance 8"')
    assert game["R1"].front == about((30, 13))


def test_advance_names_the_distance_that_there_is_room_for():
    game = Game(unit("R1", 30, 5), unit("B1", 30, 35), terrain=[terrain("rocks", 25, 10, 35, 12)])
    assert 'Advance 8"' not in labels(game, "R1")
    assert take(game, "R1", 'Advance 5"')["R1"].front == about((30, 10))


def test_facing_an_enemy_on_the_flank_comes_first():
    foot = unit("R1", 30, 20)
    game = Game(foot, off(foot, "right", 6, "B1"))
    assert labels(game, "R1")[0] == "Face B1 Infantry"
    assert threats(take(game, "R1", "Face B1"), "R1") == [("B1", Edge.FRONT)]


def test_lining_up_on_a_flank_leaves_a_flank_charge():
    game = Game(unit("R1", 40, 14, type="Cavalry", models=4), unit("B1", 30, 20))
    assert threats(take(game, "R1", "Line up on B1's flank"), "B1") == [("R1", Edge.LEFT)]


def test_a_flank_behind_a_wall_is_not_offered():
    wall = terrain("building", 33, 12, 34, 34)
    game = Game(unit("R1", 40, 14, type="Cavalry", models=4), unit("B1", 30, 20), terrain=[wall])
    assert not any("flank" in label for label in labels(game, "R1"))


def test_lining_up_a_charge_brings_the_enemy_within_reach():
    game = Game(unit("R1", 30, 10), unit("B1", 34, 22))
    assert not threats(game, "B1")
    assert threats(take(game, "R1", "Line up a charge on B1"), "B1") == [("R1", Edge.FRONT)]


def test_stopping_just_outside_an_enemys_reach():
    game = Game(unit("R1", 30, 10), unit("B1", 30, 31, type="Cavalry", models=4, name="Knights"))
    take(game, "R1", "Stop just out of charge reach of B1 Knights")
    assert not threats(game, "R1")
    assert 16 < game.gap("R1", "B1") < 16.6


def test_taking_the_objective():
    game = Game(unit("R1", 27, 11), unit("B1", 30, 35), scenario="objectives")
    assert take(game, "R1", "Take the objective at 30,20").state.holders == (None, Side.RED, None)


def test_an_objective_that_an_enemy_touches_is_only_contested():
    game = Game(unit("R1", 30, 11), unit("B1", 30, 23), scenario="objectives")
    assert take(game, "R1", "Contest the objective").state.holders == (None, None, None)


def test_falling_back_opens_the_gap():
    game = take(Game(unit("R1", 30, 20), unit("B1", 30, 26)), "R1", "Fall back from B1")
    assert game.gap("R1", "B1") > 9


@pytest.mark.parametrize(("y", "label", "reach"), [(29, "range", 20), (20, "short range", 10)])
def test_stepping_into_range(y, label, reach):
    game = take(Game(unit("R1", 30, 5, "Shortbow"), unit("B1", 33, y)), "R1", f"Step into {label}")
    assert reach - 2 < game.gap("R1", "B1") <= reach
    assert shooting.targets(game.state, game.state.units["R1"])


def test_shots_are_ranked_and_labelled_by_their_odds():
    game = Game(unit("R1", 30, 5, "Longbow"), unit("B1", 25, 15, defense=6), unit("B2", 35, 15))
    assert [option.label for option in offered(game, "R1") if option.action is Action.SHOOT] == [
        "Shoot B2 Infantry: about 2.5 wounds, 94% for any",
        "Shoot B1 Infantry: about 0.8 wounds, 58% for any",
    ]


def test_a_spell_shows_its_odds_and_is_not_offered_twice():
    bolt = ability("Bolt", "enemy", range=20, hits="4", power=3)
    game = Game(unit("R1", 30, 5, commander=captain(abilities=[bolt])), unit("B1", 30, 20))
    assert "Bolt on B1 Infantry: about 2 wounds, 94% for any" in labels(game, "R1")
    assert not any("Bolt" in label for label in labels(game, "R1", after="use Bolt on B1"))


def test_moves_that_follow_others_spend_only_what_is_left():
    game = Game(unit("R1", 30, 5), unit("B1", 30, 35))
    assert 'Advance 3"' in labels(game, "R1", after="advance 5")


def test_an_engaged_unit_can_only_hold():
    foot = unit("R1", 30, 20)
    assert labels(Game(foot, against(foot, "front", "B1")), "R1") == ["Hold"]


def test_charges_are_ranked_and_labelled_by_their_odds():
    target = unit("B1", 30, 20, models=20)
    game = charging(off(target, "front", 3, "R1"), off(target, "left", 7, "R2"), target)
    flank, front, passing = offered(game)
    assert (flank.text, front.text, passing.text) == ("R2 charge B1", "R1 charge B1", "pass")
    preview = " ".join(FLAGSHIP.preview(game.state, Side.RED, flank.text).lines)
    wins, breaks = re.search(
        r"wins the round (\d+%).*B1 Infantry: .*?breaks (\d+%)", preview
    ).groups()
    outlook = f"win {wins}, B1 breaks {breaks}; it may flee"
    assert flank.label == f"R2 charge B1 Infantry (flank): {outlook}"


@pytest.mark.parametrize(
    ("gear", "models", "best"),
    [
        ("Lance and Shield", 15, "Counter-charge"),
        ("Spear and Shield", 20, "Hold"),
        ("Swift", 2, "Flee"),
    ],
)
def test_answers_to_a_charge_are_ranked_by_their_odds(gear, models, best):
    target = unit("B1", 30, 20, gear, models=models)
    game = charging(off(target, "front", 5, "R1", models=15), target).play("R1 charge B1")
    assert labels(game)[0].startswith(best)


def test_the_weaker_unit_is_told_its_own_chance_to_break():
    target = unit("B1", 30, 20, models=10)
    game = charging(off(target, "front", 5, "R1", models=20), target).play("R1 charge B1")
    (hold,) = (label for label in labels(game) if label.startswith("Hold"))
    assert re.fullmatch(r"Hold: win \d+%, B1 breaks \d+%", hold)


def test_a_long_name_gives_way_to_the_odds():
    target = unit("B1", 30, 20, name="Most Honourable " * 5)
    (label,) = labels(charging(off(target, "front", 3, "R1"), target), "R1")
    assert len(label) == 80
    assert re.search(r"… \(front\): win \d+%, \d+% if countered; it may flee$", label)


@pytest.mark.parametrize("side", Side)
@pytest.mark.parametrize("points", [500, 1500])
def test_an_army_can_be_deployed_by_its_first_suggestions(side, points):
    state, dice = new_battle(3, points), LooseDice(0)
    for each in state.army(side):
        places = FLAGSHIP.options(state, side, each.id)
        assert 1 <= len(places) <= 6
        state, *_ = (FLAGSHIP.apply(state, side, place.order, dice).state for place in places)
    assert [option.text for option in FLAGSHIP.options(state, side)] == ["ready"]


def test_places_are_where_their_labels_say():
    state = new_battle(0)
    state.units["B1"] = Game(unit("B1", 30, 30, "Ambusher")).state.units["B1"]
    at = {
        option.label: FLAGSHIP.apply(state, Side.BLUE, option.text, LooseDice(0))
        .state.units["B1"]
        .block.centre
        for option in FLAGSHIP.options(state, Side.BLUE, "B1")
    }
    # Blue looks down the table, so its left is at the greater x.
    assert at["Left wing"].x > at["Left of centre"].x > at["Centre"].x > at["Right of centre"].x
    assert at["In ambush on the left"].y < 25 < at["Centre"].y


def test_places_give_away_nothing_of_the_enemys():
    before = new_battle(1)
    after = FLAGSHIP.apply(before, Side.BLUE, "auto deploy", LooseDice(0)).state
    for each in before.army(Side.RED):
        assert FLAGSHIP.options(before, Side.RED, each.id) == FLAGSHIP.options(
            after, Side.RED, each.id
        )


def test_all_through_a_battle_suggestions_are_legal_short_and_distinct():
    setup = self_play.random_setup(FLAGSHIP, 650, random.Random(2))
    players = dict.fromkeys(Side, self_play.random_player)
    for played in self_play.self_play(FLAGSHIP, setup, players, 2):
        state = played.outcome.state
        if not (decision := FLAGSHIP.decision(state)) or decision.secret:
            continue
        side, id, ends = decision.sides[0], decision.units[0], []
        for option in FLAGSHIP.options(state, side, id):
            after = FLAGSHIP.apply(state, side, option.text, LooseDice(0)).state
            assert len(option.text) <= 60
            assert len(option.label) <= (70 if option.action is Action.MOVE else 80)
            assert not re.search(r"\.\d\d", option.text)
            ends += [after.units[id].block] * (option.action is Action.MOVE)
        assert len(ends) <= 6
        for one, other in combinations(ends, 2):
            turned = abs(turn_between(one.facing, other.facing))
            assert one.centre.distance_to(other.centre) >= 1 or turned >= 10


@pytest.mark.parametrize(("scenario", "places"), [("pitched", []), ("objectives", [(30, 20)])])
def test_a_group_heads_only_for_an_objective_that_counts(scenario, places):
    units = unit("R1", 20, 5), unit("R2", 40, 5), unit("B1", 5, 35)
    game = Game(*units, scenario=scenario, objectives=[[30, 20]])
    options = FLAGSHIP.group_options(game.state, Side.RED, ["R1", "R2"])
    assert [option.point for option in options if option.point] == places


def hemmed_in():
    """R1 has rocks against its front, and R2 has R3 in its way."""
    friend = unit("R3", 20, 14.3, facing=90)
    rocks = [[41.1, 14.9], [37.9, 15.1], [36.9, 13.8], [37.4, 12.7], [38.9, 12.3], [40.6, 13.6]]
    return Game(
        unit("R1", 37, 12.3, type="Large Infantry", models=20, width=5),
        off(friend, "rear", 0.5, "R2"),
        friend,
        unit("B1", 45, 14.3, type="Large Monster", facing=228),
        terrain=[{"kind": "rocks", "outline": rocks}],
    )


@pytest.mark.parametrize("id", ["R1", "R2"])
def test_a_unit_that_is_blocked_ahead_is_offered_ways_out(id):
    moves = [each for each in offered(hemmed_in(), id) if each.action is Action.MOVE]
    assert len(moves) >= 2
    for option in moves:
        start, end = hemmed_in()[id].block, hemmed_in().play(option.text)[id].block
        assert end != start
        if length := re.search(r'advance ([\d.]+)"', option.label):
            assert start.centre.distance_to(end.centre) == about(float(length[1]))


def test_a_unit_that_cannot_face_the_enemy_is_offered_as_much_of_the_turn_as_fits():
    game = hemmed_in()
    (option,) = (each for each in offered(game, "R1") if "° toward B1" in each.label)
    degrees = option.order[0].step.degrees
    assert degrees > 0
    assert not FLAGSHIP.allows(game.state, Side.RED, f"R1 right {degrees + 5}")
