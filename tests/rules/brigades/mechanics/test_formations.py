"""The irregular shapes that a player can choose."""

import pytest

from rules.brigades.mechanics.table.footprints import Formation
from rules.core.game.answers import Setup
from rules.core.sides import Side
from rules.play.language import reading
from tests.rules.brigades.table import RULES, Game, foot, general, horse, levy, wagon


def game(*others, make=foot, **keys):
    return Game(general("R9", 50, 10), make("R1", 50, 30, **keys), *others)


@pytest.mark.parametrize(
    ("shape", "stands"),
    [
        ("block", [(48, 30, 0), (52, 28, 0), (52, 30, 0)]),
        ("irregular", [(48, 30, 0), (52, 28, 0), (52, 30, 0)]),
        ("up in a wedge", [(48, 28, 0), (50, 30, 0), (52, 28, 0)]),
        ("left echelon", [(46, 28, 0), (50, 29, 0), (54, 30, 0)]),
        ("hook left", [(45, 29, 270), (48, 30, 0), (52, 30, 0)]),
        ("hook right", [(48, 30, 0), (52, 30, 0), (55, 29, 90)]),
        ("at 48,30 52,30 facing 0 55,29 facing east", [(48, 30, 0), (52, 30, 0), (55, 29, 90)]),
    ],
)
def test_c3_a_unit_forms_an_irregular_shape_and_then_goes_at_half_pace(shape, stands):
    formed = game().apply(f"R1 form {shape}")
    assert formed.stands("R1") == stands
    assert "in irregular formation" in formed.report
    formed.refuses("R1 advance 11", "C6", "in irregular formation")
    assert formed.apply("R1 advance 10").stands("R1") == [(x, y + 10, f) for x, y, f in stands]


@pytest.mark.parametrize("make", [foot, horse])
@pytest.mark.parametrize("stands", [2, 3, 4])
def test_every_shape_that_can_be_tapped_is_whole_and_irregular_and_takes_one_order(make, stands):
    start = game(make=make, stats={"stands": stands})
    (first,) = (each.text for each in start.options("R1") if "irregular" in each.label)
    others = [each.text for each in start.options("R1", first) if "instead" in each.label]
    assert len(others) == (1 if stands == 2 else 5)
    for order in (first, *others):
        unit = Game.at(start.state).apply(order)["R1"]
        assert (unit.formation, unit.footprint.whole, unit.orders) == (Formation.IRREGULAR, True, 1)


@pytest.mark.parametrize(
    ("order", "rule", "words"),
    [
        ("R1 form at 48,30 52,30", "C3", "3 stands"),
        ("R1 form at 48,30 52,30 60,30", "C2", "must touch"),
        ("R1 form at 48,30 52,30 53,30", "C2", "overlap"),
        ("R1 form at 48,60 52,60 52,58", "C6", "moves 20"),
        ("R1 form at 48,30 52,30 52,28 quickly", None, "can't read"),
        ("R1 R2 form wedge", "C3", "its own"),
        ("R2 form wedge", "C3", "3 stands or more"),
        ("R3 form irregular", "C58", "wagon"),
    ],
)
def test_a_shape_that_cannot_be_formed_is_refused_with_the_cause(order, rule, words):
    game(foot("R2", 60, 30, stands=2), wagon("R3", 20, 20)).refuses(order, rule, words)


@pytest.mark.parametrize(
    ("said", "meant"),
    [
        ("have R1 get into a wedge", "R1 form wedge"),
        ("put R1 in irregular formation", "R1 form irregular"),
        ("R1 form hook left", "R1 form hook left"),
        ("R1 form block", "R1 form block"),
        ("R1 form at 48,30 52,30 52,28", "R1 form at 48,30 52,30 52,28"),
    ],
)
def test_a_shape_can_be_typed(said, meant):
    assert reading.read(RULES, game().state, Side.RED, said).text == meant


def test_a_unit_deploys_in_an_irregular_shape():
    armoury = RULES.armoury()
    armies = dict.fromkeys(Side, armoury.armies_of(1000)[0])
    setting_up = Game.started(Setup(armies, armoury.maps(1000)[0], "pitched"))
    order = reading.read(RULES, setting_up.state, Side.RED, "R2 deploy 90,10 in wedge").text
    assert setting_up.apply(order)["R2"].formation is Formation.IRREGULAR
    assert setting_up.centre("R2") == (90, 10)


@pytest.mark.parametrize(
    ("wish", "formation"), [("keep", "line"), ("column", "column"), ("block", "irregular")]
)
def test_c12_a_unit_that_evades_reforms_by_its_standing_order(wish, formation):
    evading = game(levy("B1", 50, 45)).apply(f"standing formation {wish}")
    assert ("reforms" in " ".join(evading.preview("R1 evade").lines)) == (wish != "keep")
    assert evading.apply("R1 evade")["R1"].formation == formation
    assert min(y for _, y, _ in evading.stands("R1")) >= 10


def test_c39_a_unit_that_falls_back_asks_its_owner_for_a_shape():
    draw = Game(levy("R1", 50, 48), levy("B1", 50, 50), phase="combat")
    draw.state.standing = {"blue formation": "ask"}
    assert draw.proceed().side is Side.BLUE
    assert "Form wedge (irregular)" in [each.label for each in draw.options()]
    assert draw.apply("choose hook left")["B1"].formation is Formation.IRREGULAR
    assert draw["R1"].formation is Formation.LINE
