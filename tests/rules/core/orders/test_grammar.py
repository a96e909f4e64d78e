"""The order grammar, as people type it on phones."""

import pytest

from rules.core.orders.grammar import parse
from rules.core.orders.order import Clause
from rules.core.orders.steps import Advance, Charge, Deploy, Face, GoTo, Pivot, Shoot, Use, Word
from rules.core.refusals import Malformed
from rules.core.table.geometry import Point
from rules.registry import FLAGSHIP


def read(text):
    return parse(text, FLAGSHIP.verbs)


@pytest.mark.parametrize(
    "text",
    [
        *(f"R1 advance 6{unit}" for unit in ["", '"', "”", "“", "″", "''", "’’", "in", " inches"]),
        "r1 ADVANCE 6",
        "  R1   advance\t6 ",
        "R1\xa0advance\u200b 6",
        "R1 advance 6.",
        "R1 advance 6,0",
        "R1 advance 6;",
        "R1: advance 6!",
        "R1, move forward 6",
        "`R1 advance 6`",
        "Ｒ１ advance ６",
    ],
)
def test_these_are_one_order(text):
    assert read(text) == (Clause("r1", Advance(6)),)


@pytest.mark.parametrize(
    ("text", "step"),
    [
        ("advance .5", Advance(0.5)),
        ("advance 2,5in", Advance(2.5)),
        ("left 45", Pivot(-45)),
        ("turn right 22.5°", Pivot(22.5)),
        ("right 90º", Pivot(90)),
        ("pivot left 90 degrees", Pivot(-90)),
        ("face B2", Face("b2")),
        ("face 0", Face(0)),
        ("face −90", Face(-90)),
        ("face west", Face(270)),
        ("face 30,18", Face(Point(30, 18))),
        ("to 30,18", GoTo(Point(30, 18))),
        ("to 0,0", GoTo(Point(0, 0))),
        ("move to (30.5, 18)", GoTo(Point(30.5, 18))),
        ('to 30" 18"', GoTo(Point(30, 18))),
        ("to 30,18 facing B2", GoTo(Point(30, 18), "b2")),
        ("to 30,18, facing 0", GoTo(Point(30, 18), 0)),
        ("towards Bog Trolls and face up", GoTo("bog trolls", 0)),
        ("shoot at B3", Shoot("b3")),
        ("shoot Hold Cannon", Shoot("hold cannon")),
        ("use Fireball on B3", Use("fireball", "b3")),
        ("cast Bring on Night at B3", Use("bring on night", "b3")),
        ("use Not One Step", Use("not one step")),
        ("charge B2", Charge("b2")),
        ("counter charge", Charge(None)),
        ("Counter–charge B2", Charge("b2")),
        ("deploy 20,4", Deploy(Point(20, 4))),
        ("deploy at 20,4 facing 0", Deploy(Point(20, 4), 0)),
        ("flee", Word("flee")),
    ],
)
def test_each_step(text, step):
    assert read(f"R1 {text}") == (Clause("r1", step),)


@pytest.mark.parametrize(
    "joint", ["; ", ";", " then ", ", then ", " and then ", "\n", "\r\n", ". Then "]
)
def test_steps_are_joined_and_share_their_unit(joint):
    text = joint.join(["R1 left 45", "shoot B1", 'advance 4"', "R2 hold", "rally"])
    assert read(text) == (
        Clause("r1", Pivot(-45)),
        Clause("r1", Shoot("b1")),
        Clause("r1", Advance(4)),
        Clause("r2", Word("hold")),
        Clause("r2", Word("rally")),
    )


def test_an_army_order_has_no_unit_and_a_name_may_hold_a_verb():
    assert read("Auto-deploy") == (Clause(None, Word("auto deploy")),)
    assert read("Hold Cannon hold") == (Clause("hold cannon", Word("hold")),)
    assert read("Heathen Host left 5") == (Clause("heathen host", Pivot(-5)),)


@pytest.mark.parametrize("verb", FLAGSHIP.verbs, ids=lambda verb: verb.phrases[0])
def test_every_example_that_is_taught_can_be_read(verb):
    assert len(read(verb.example)) == 1


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (" ; ", "empty"),
        ("R1 advnace 6", "Did you mean `advance`"),
        ("R1 dance", "`advance`"),
        ("R1", "no order"),
        *(
            (f"R1 advance {bad}", "R1 advance 6")
            for bad in ["", "-1", "nan", "1e3", "6ft", "9" * 400]
        ),
        ("Hold Cannon left a bit", "R1 left 45"),
        ("R1 left 361", "R1 left 45"),
        ("R1 to 30", "R1 to 30,18"),
        ("R1 to 30,18 facing 1,2,3", "R1 to 30,18"),
        ("R1 deploy 20,4 facing B1", "R1 deploy 20,4"),
        ("R1 shoot", "R1 shoot B3"),
        ("R1 advance 6, shoot B3", "`;` or `then`"),
        ("R1 left 45 advance 4", "`;` or `then`"),
        ("x" * 1001, "at most 1000 characters; this is 1001"),
        ("R1 hold;" * 41, "at most 40 steps; this has 41"),
    ],
)
def test_what_cannot_be_read_is_refused_with_a_hint(text, words):
    with pytest.raises(Malformed) as refused:
        read(text)
    assert words in refused.value.message
    assert len(refused.value.message) < 300
