"""Orders for units with no room: what is held back, and what is offered instead."""

import pytest

from rules.core.refusals import Refusal
from rules.core.sides import Side
from rules.core.table.geometry import turn_between
from rules.play.language import reading
from rules.play.plans import Plan
from rules.registry import FLAGSHIP, RULESETS
from tests.rules.regiments.table import Game, off, unit

ROCKS = [[41.1, 14.9], [37.9, 15.1], [36.9, 13.8], [37.4, 12.7], [38.9, 12.3], [40.6, 13.6]]
GIANT = unit("B1", 45, 14.3, type="Large Monster", facing=228, name="Ossuary Giant")
FRIEND = unit("R1", 20, GIANT["at"][1], facing=90)
STATE = Game(
    FRIEND,
    off(FRIEND, "rear", 0.5, "R2", name="Bog Trolls"),
    unit("R3", 37, 12.3, type="Large Infantry", models=20, width=5),
    unit("R4", 20, 28),
    GIANT,
    terrain=[{"kind": "rocks", "outline": ROCKS}],
).state


def read(text, plan=None):
    return reading.read(FLAGSHIP, STATE, Side.RED, text, plan)


def offers(text):
    with pytest.raises(Refusal) as refused:
        read(text)
    return refused.value.offers


@pytest.mark.parametrize(
    ("text", "plan"),
    [
        ("trolls go toward the giant", None),
        ("R2 advance 3", None),
        ("R2 face 90", None),
        ("R2 advance 3", Plan()),
        ("R2 advance 3; if charged flee", Plan()),
    ],
)
def test_a_move_that_goes_nowhere_waits_for_confirm(text, plan):
    assert read(text, plan).inferred
    assert "would go nowhere" in read(text, plan).notes[0]


@pytest.mark.parametrize("text", ["R2 hold", "R1 advance 0.1", "R4 left 1", "pass"])
def test_a_hold_or_the_smallest_of_moves_is_played_at_once(text):
    assert read(text) == reading.Reading(text)


def test_a_change_of_formation_is_a_move_in_a_game_that_has_them():
    classic, places = RULESETS["classic"], {"R2": [24, 8], "B1": [24, 30]}
    units = [{"id": id, "entry": "Levy", "models": 16, "at": at} for id, at in places.items()]
    state = classic.position({"unit": units})
    assert not reading.read(classic, state, Side.RED, "R2 reform 6").inferred
    assert reading.read(classic, state, Side.RED, "R2 face 0").inferred


@pytest.mark.parametrize("text", ["R3 turn to face the giant", "R3 face B1", "R3 right 80"])
def test_a_turn_that_does_not_fit_is_offered_in_part_or_after_a_step_back(text):
    part, whole = offers(text)
    degrees = int(part.removeprefix("R3 right "))
    assert not FLAGSHIP.allows(STATE, Side.RED, f"R3 right {degrees + 1}")
    assert whole.startswith("R3 to 37,9")


@pytest.mark.parametrize(("far", "is_offered"), [(15, True), (23, False)])
def test_another_charge_is_offered_only_if_it_would_arrive(far, is_offered):
    classic, places = RULESETS["classic"], {"R1": [24, 8], "B1": [24, 2], "B2": [24, far]}
    units = [{"id": id, "entry": "Levy", "models": 16, "at": at} for id, at in places.items()]
    state = classic.position({"unit": units, "phase": "charge"})
    with pytest.raises(Refusal) as refused:
        reading.read(classic, state, Side.RED, "R1 charge B1")
    assert ("R1 charge B2" in refused.value.offers) == is_offered


def test_part_of_a_turn_keeps_the_steps_after_it():
    assert offers("R3 right 80 then advance 1")[0] == "R3 right 44; advance 1"


@pytest.mark.parametrize(
    "text",
    [
        "R3 back up 2 inches and face the giant",
        "R3 back 2 facing the giant",
        "R4 sidestep left 1 then face the giant",
        "R1 advance 9 facing north",
        "R1 advance 8 and face north",
    ],
)
def test_an_offer_keeps_the_facing_that_was_asked_for(text):
    (offer,) = offers(text)
    after = FLAGSHIP.dry_run(STATE, Side.RED, offer).battle.units
    block = after[text[:2]].block
    wanted = 0 if "north" in text else block.centre.bearing_to(after["B1"].block.centre)
    assert abs(turn_between(block.facing, wanted)) < 1


def test_no_offer_leaves_out_a_later_step():
    assert not offers("R1 advance 9 and shoot the giant")
