"""Looser ways of speaking, and the words that were once taken for something else."""

import pytest

from rules.core.refusals import Refusal
from rules.core.sides import Side
from rules.play import several
from rules.play.language import reading
from rules.play.plans import Plan
from rules.registry import FLAGSHIP, RULESETS
from tests.rules.regiments.table import Game, unit
from tests.support import battles
from tests.support.game import terrain

STATE = Game(
    unit("R1", 10, 10, name="Wharf Pikes"),
    unit("R2", 30, 10, name="Cleaver Mob"),
    unit("R3", 20, 6, "Longbow", name="Dust Archers"),
    unit("B1", 20, 32, "Shortbow", name="Goblin Slingers"),
    unit("B2", 38, 22, name="Goblin Slingers"),
    unit("B3", 4, 30, name="Harrow Wheel"),
    terrain=[terrain("forest", 34, 19, 42, 25)],
).state


def read(text, plan=None):
    return reading.read(FLAGSHIP, STATE, Side.RED, text, plan)


def end_of(text):
    return several.check(FLAGSHIP, STATE, Side.RED, read(text).text).battle.units[text[:2]].block


def refusal(text, plan=None):
    with pytest.raises(Refusal) as caught:
        read(text, plan)
    return caught.value


@pytest.mark.parametrize(
    ("text", "short", "inferred"),
    [
        ("Right then, the pikes will canter forward like 3 inches", "R1 advance 3", False),
        ("R1 turn right then advance 2", "R1 right 90; advance 2", True),
        ("get the pikes moving, 3 inches", "R1 advance 3", False),
        ("activate the pikes, they move 3 forward", "R1 advance 3", False),
        ("leave the pikes where they are", "R1 hold", False),
        ("R1 trots on 4", "R1 advance 4", False),
        ("R1 face the wheel", "R1 face B3", False),
        ("R1 face the slingers in the woods", "R1 face B2", True),
        ("R2 face the slingers on the left", "R2 face B1", True),
        ("R3 face the slingers in front of it", "R3 face B1", True),
        ("R3 face away from B1", "R3 face 180", True),
        ("R1 face the slingers nearest to it", "R1 face B1", True),
        ("R1 drives into B3", "R1 toward B3", True),
        ("R1 go after B3", "R1 toward B3", True),
        ("that is all my moves", "pass", False),
        ("that's it for movement", "pass", False),
        ("R1 advance 3 right now", "R1 advance 3", False),
        ("R1 20 left 3 forward", "R1 left 20; advance 3", False),
        ("R1 advance 3 after wheeling left 20", "R1 left 20; advance 3", False),
        ("R1 advance 3 but first wheel left 20", "R1 left 20; advance 3", False),
        ("R1 wheel left 20 before advancing 3", "R1 left 20; advance 3", False),
        ("R1 take a 3 inch step", "R1 advance 3", False),
        ("R1 advance 3 R2 too", "R1 advance 3; R2 advance 3", True),
        ("everyone advance 3 but R3", "R1 advance 3; R2 advance 3", True),
        ("leave the pikes, mob to 30,12", "R1 hold; R2 to 30,12", True),
        ("sorry, R1 will actually advance 3", "R1 advance 3", False),
        ("keep R1 back", "R1 hold", True),
        ("do I advance R1 3", "R1 advance 3", True),
    ],
)
def test_a_sentence_comes_to_its_short_form(text, short, inferred):
    assert (read(text).text, read(text).inferred) == (short, inferred)


def test_a_unit_goes_between_two_others():
    middle = 20, STATE.units["R1"].block.centre.y
    assert end_of("R3 move between R1 and R2").centre.distance_to(middle) < 0.2


def test_a_side_of_a_point_is_not_the_point():
    assert end_of("R3 move to the left of 20,10").centre.x < 18


def test_a_unit_stops_just_outside_a_weapons_range():
    gap = end_of("R3 advance but stay out of shooting range of B1").gap(STATE.units["B1"].block)
    assert 20 < gap < 21


def test_an_unknown_word_is_named_and_the_rest_is_only_offered():
    why = refusal("R1 moonwalk forward 3")
    assert "“moonwalk”" in why.message
    assert [read(offer).text for offer in why.offers] == ["R1 forward 3"]


@pytest.mark.parametrize("text", ["R1 advance 2, not charging", "R3 won't shoot", "R1 between R2"])
def test_what_cannot_be_followed_whole_is_refused(text):
    assert not refusal(text).offers


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("R1 advance 3 next turn", "next turn"),
        ("R1 advance at least 3", "at least"),
        ("R1 advance 2 steps", "2 steps"),
        ("R1 move 3 over", "left or right"),
        ("R1 wait for R2", "for R2"),
        ("R3 wait to shoot B1", "wait shoot"),
        ("R2 hold the charge", "hold charge"),
        ("R1 advance 3 without moving R2", "“R2”"),
        ("R1 pass R2", "“R2”"),
        ("R1 left 30, actually right 30", "takes back"),
        ("R1 advance 3, make that R2", "takes back"),
        ("R1 advance 3 so R2 can pass", "a reason"),
        ("R1 advance 3 to let R2 advance", "a reason"),
        ("is R3 in range of B1", "a question"),
        ("R3 shoot everything but B1", "but B1"),
    ],
)
def test_words_that_change_an_order_are_not_passed_over(text, says):
    assert says in refusal(text).message


def in_phase(game, prompt):
    ruleset = RULESETS[game]
    state, _, side = next(each for each in battles.positions(ruleset) if prompt in each[1].prompt)
    return lambda text: reading.read(ruleset, state, side, text).text


def test_an_order_not_to_shoot_never_fires_the_rest():
    said = in_phase("brigades", "Shoot")
    assert said("cease fire") == "pass"
    assert "shoot" not in said("nothing to shoot, end turn")


def test_an_answer_to_a_charge_is_checked_before_an_inferred_plan_is_shown():
    assert "dance" in refusal("R1 advance; if charged dance", Plan()).message


def test_ranks_become_a_frontage():
    classic, side = RULESETS["classic"], Side.RED
    places = {"R2": [24, 8], "B1": [24, 30]}
    units = [{"id": id, "entry": "Levy", "models": 16, "at": at} for id, at in places.items()]
    state = classic.position({"unit": units})
    assert reading.read(classic, state, side, "R2 reform in 3 ranks").text == "R2 reform 6"
    with pytest.raises(Refusal, match="16 models do not make 3 ranks of 4"):
        reading.read(classic, state, side, "R2 reform 4x3")


LOBBER = Game(
    unit("R1", 10, 5, "Catapult", type="War Machine", name="Rock Lobber"),
    unit("R2", 14, 5, "Longbow", name="Stone Guard"),
    unit("B1", 12, 25, name="Pale Riders"),
).state


@pytest.mark.parametrize(
    ("text", "short"),
    [
        ("lobber throws a rock at the pale riders", "R1 shoot B1"),
        ("the rock lobber flings boulders at B1", "R1 shoot B1"),
        ("R1 fires a stone at the nearest enemy", "R1 shoot B1"),
        ("R1 throws at B1", "R1 shoot B1"),
        ("R2 advance 1 and hurl javelins at B1", "R2 advance 1; shoot B1"),
        ("fire the stones at B1", "R2 shoot B1"),
    ],
)
def test_a_missile_is_neither_a_place_nor_a_target(text, short):
    assert reading.read(FLAGSHIP, LOBBER, Side.RED, text).text == short


def test_a_shot_with_a_missile_is_previewed_and_one_at_terrain_is_refused():
    assert reading.read(FLAGSHIP, LOBBER, Side.RED, "R1 fires a rock at B1").inferred
    with pytest.raises(Refusal):
        reading.read(FLAGSHIP, LOBBER, Side.RED, "R1 shoot the boulders")
