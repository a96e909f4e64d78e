"""Sentences as players type them, and the short forms that they come to."""

import pytest

from rules.core.refusals import Refusal
from rules.core.sides import Side
from rules.core.table.geometry import Edge
from rules.play import several
from rules.play.language import reading
from rules.play.plans import Plan
from rules.play.position_files import Script, play_position
from rules.registry import FLAGSHIP
from tests.rules.regiments.table import Game, charging, unit
from tests.support.game import terrain

UNITS = [
    unit("R1", 10, 10, name="Wharf Pikes"),
    unit("R2", 22, 10, name="Wharf Pikes"),
    unit("R3", 40, 14, "Longbow", name="Dust Archers"),
    unit("B1", 40, 30, name="Ossuary Giant"),
    unit("B2", 10, 19, name="Heartwood Riders"),
]
STATE = Game(*UNITS, terrain=[terrain("forest", 19, 13, 27, 19)]).state


def read(text, state=STATE, side=Side.RED, plan=None):
    return reading.read(FLAGSHIP, state, side, text, plan)


def ends(text):
    """The first unit's block, and B1's, after a sentence."""
    queue = several.check(FLAGSHIP, STATE, Side.RED, read(text).text)
    return queue.battle.units[text[:2]].block, STATE.units["B1"].block


@pytest.mark.parametrize(
    ("text", "short"),
    [
        ("move R3 4 forward", "R3 advance 4"),
        ("could you push my archers up 2½ inches, please", "R3 advance 2.5"),
        ("R3 advances three and a half", "R3 advance 3.5"),
        ("R3 advance 2,5 please", "R3 advance 2.5"),
        ("R3 wheel 30 left then advance 3", "R3 left 30; advance 3"),
        ("R3 fwd 2 r 45°", "R3 advance 2; right 45"),
        ("R3 about face", "R3 right 180"),
        ("R2 turn to face the giant", "R2 face B1"),
        ("fire the archers at the giant", "R3 shoot B1"),
        ("shoot B1 with R3", "R3 shoot B1"),
        ("R3 advance 2, and fires on B1", "R3 advance 2; shoot B1"),
        ("next R3 advanced 2", "R3 advance 2"),
        ("first R3 fire everything at B1", "R3 shoot B1"),
        ("unit 1 stays put", "R1 hold"),
        ("end my turn", "pass"),
    ],
)
def test_an_exact_order_is_not_inferred_however_it_is_put(text, short):
    assert read(text) == reading.Reading(short)


@pytest.mark.parametrize(
    ("text", "short"),
    [
        ("R3 advance", "R3 advance 8"),
        ("R3 half move", "R3 advance 4"),
        ("shoot the giant", "R3 shoot B1"),
        ("R3 shoot nearest", "R3 shoot B1"),
        ("R3 turn to 2 o'clock", "R3 face 60"),
        ("R3 advance 3?", "R3 advance 3"),
        ("done", "pass"),
        ("pikes advance 1", "R1 advance 1; R2 advance 1"),
        ("R1-3 advance 1 each", "R1 advance 1; R2 advance 1; R3 advance 1"),
        ("everyone but R2 advance 1", "R1 advance 1; R3 advance 1"),
        ("move R1 1 and R3 2, the rest hold", "R1 advance 1; R3 advance 2; pass"),
        ("R1 advance 1, R3 too", "R1 advance 1; R3 advance 1"),
        ("R3 advance 3 toward B1", "R3 to 40,16.2"),
        ("R3 advance 1 and again", "R3 advance 1; advance 1"),
    ],
)
def test_what_is_inferred_is_marked(text, short):
    assert (read(text).text, read(text).inferred) == (short, True)


def test_an_intent_ends_where_it_was_meant_to():
    block, giant = ends("R3 toward B1 stop 10 away")
    assert 10 <= block.gap(giant) < 10.5
    block, giant = ends("R3 stay out of the giant's charge range")
    assert 8 <= block.gap(giant) < 8.5
    assert STATE.table.terrain[0].holds(ends("R2 move into the wood")[0].centre)
    beside = Game(unit("R3", 46, 27), unit("B1", 40, 30)).state
    after = FLAGSHIP.dry_run(beside, Side.RED, read("R3 flank B1", beside).text).battle
    assert giant.arc_of(after.units["R3"].block.centre) is Edge.LEFT


def test_north_is_up_for_both_sides():
    blue = Game(*UNITS, to_act="blue").state
    assert read("B1 move 2 north", blue, Side.BLUE).text == "B1 to 40,32.8"


@pytest.mark.parametrize(
    ("text", "why", "offers"),
    [
        ("R3 don't shoot B1", "“dont”", ()),
        ("R3 shoot B1 or B2", "“or”", ()),
        ("R3 shoot B1 if it is in range", "“if”", ()),
        ("R3 stop shooting", "“stop shooting”", ()),
        ("R3 advance 1 foot", "costs 12", ("R3 advance 8",)),
        ("R3 dance", "I don't know the word “dance”", ()),
        ("R3 move sideways 2", "left or right", ()),
        ("R3 advance 3 4", "“4”", ()),
        ("R3 advance 8cm", "measured in inches", ()),
        ("R3 advnace 3", "Did you mean `advance`", ("R3 advance 3",)),
        ("R3 turn 45", "left or right", ("R3 left 45", "R3 right 45")),
        ("R3 march 12", "no march", ("R3 advance 8",)),
        ("R3 reform 7 wide", "keeps its frontage", ("R3 hold",)),
        ("R3 back 1", "only straight ahead", ("R3 to 40,12.2",)),
        ("R3 advance 9, R1 hold", "Move 8", ("R3 advance 8; R1 hold",)),
    ],
)
def test_a_refusal_names_its_cause_and_offers_what_is_nearest(text, why, offers):
    with pytest.raises(Refusal, match=why) as refused:
        read(text)
    assert refused.value.offers == offers


def test_a_charge_hits_the_side_that_was_asked_for_or_is_refused():
    state = charging(unit("R1", 10, 13), unit("B1", 10, 19)).state
    assert read("charge", state).text == "R1 charge B1"
    with pytest.raises(Refusal, match="front") as refused:
        read("R1 charge B1 in the flank", state)
    assert refused.value.offers == ("R1 charge B1",)


def test_a_plan_takes_the_same_language():
    typed = "pikes forward 1; R3 if charged flee; archers fire on the giant, everyone else holds"
    short = "R1 advance 1; R2 advance 1; R3 shoot B1; the rest hold; r3 if charged flee"
    assert read(typed, plan=Plan()).text == short


def test_a_position_file_plays_what_is_inferred_at_once():
    document = {"phase": "strategic", "turn": 2, "unit": UNITS}
    script = Script(orders=("pikes advance 1", "giant hold"))
    units = play_position(FLAGSHIP, script, document).state.units
    assert [round(units[id].block.middle(Edge.FRONT).y, 3) for id in ("R1", "R2")] == [11, 11]
