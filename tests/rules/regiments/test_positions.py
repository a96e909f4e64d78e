"""Position files: what they set up, how far they play, and what is said of a bad one."""

import pytest

from rules.core.refusals import Illegal, OutOfTurn, Refusal
from rules.play.position_files import Script, play_position
from rules.regiments.armies.catalogue import catalogue
from rules.registry import FLAGSHIP, run_position
from tests.rules.regiments.table import SOLDIER, Game, against, captain, off, unit
from tests.support.game import terrain

FILE = """
ruleset = "regiments"
turn = 2
phase = "charge"
to_act = "red"
dice = [4, 2, 6]
orders = ["R1 charge B1", "B1 hold"]

[[unit]]
id = "R1"
type = "Infantry"
models = 20
width = 5
at = [30, 12]
facing = 0
stats = { skill = 3, power = 3, defense = 4, attacks = 1, wounds = 1, discipline = 8 }
properties = ["Greatweapon", "Longbow"]

[[unit]]
id = "B1"
models = 20
at = [30, 20]
stats = { skill = 3, power = 3, defense = 4, attacks = 1, wounds = 1, discipline = 8 }

[[terrain]]
kind = "forest"
outline = [[4, 4], [12, 4], [12, 10], [4, 10]]
"""
RED = unit("R1", 30, 10)


def play(*orders, units=(RED, *Game.BYSTANDERS), **position):
    return play_position(FLAGSHIP, Script(orders=orders), {"unit": units, **position})


def rolls(text):
    return [event for event in run_position(text.encode())[1].events if event.event == "roll"]


def test_a_file_plays_with_its_own_dice_first_and_then_its_seed():
    first = rolls(FILE)[0]
    assert (first.unit, first.purpose, first.dice[:3], first.target) == ("R1", "hit", (4, 2, 6), 4)
    assert rolls(FILE) == rolls(FILE) != rolls("seed = 1" + FILE)


def test_play_stops_at_a_decision_or_at_the_end_of_the_last_orders_turn():
    assert FLAGSHIP.decision(play("R1 hold").state).units == ("B9",)
    locked = play(units=[RED, against(RED, "front", "B1", attacks=0, wounds=20, discipline=20)])
    assert sum(event.event == "fight" for event in locked.events) == 1


def test_a_refusal_names_the_order_and_keeps_its_rule():
    with pytest.raises(Illegal, match=r"Order 3, “R1 advance 9”: .*9.*\(rule G28\)"):
        play("R9 hold", "B9 hold", "R1 advance 9")


def test_a_spare_pass_is_harmless_but_no_other_order_follows_the_end():
    assert play("pass", "pass", "pass", turn=7).state.result
    with pytest.raises(OutOfTurn, match=r"Order 3.*over"):
        play("pass", "pass", "R1 hold", turn=7)


@pytest.mark.parametrize(("gap", "engaged"), [(-0.04, ["B1"]), (0.04, ["B1"]), (0.1, [])])
def test_touching_enemies_are_engaged_to_the_nearest_tenth(gap, engaged):
    game = Game(RED, off(RED, "front", gap, "B1"), off(RED, "rear", gap, "R2"))
    assert game["R1"].engaged == engaged


def test_a_unit_may_name_any_entry_that_can_stand_alone():
    for faction in catalogue().factions.values():
        for entry in (each for each in faction.entries if each.type):
            state = FLAGSHIP.position({"unit": [{"id": "r1", "entry": entry.name, "at": [30, 20]}]})
            (facts,) = FLAGSHIP.views.facts(state)["units"]
            assert (facts["name"], facts["stats"]["skill"]) == (entry.name, entry.stats.skill)
            assert state.units["R1"].sheet.cost == entry.cost * entry.models[0]


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"id": "G1"}, "unit 1, id"),
        ({"id": "R9"}, "R9: two units have this id"),
        ({"modles": 5}, "unit 1, modles"),
        ({"models": 101}, "unit 1, models"),
        ({"models": 0}, "R1: a unit with no models needs a commander"),
        ({"width": 0}, "unit 1, width"),
        ({"at": [30]}, "unit 1, at"),
        ({"at": [float("nan"), 3]}, "unit 1, at"),
        ({"at": [1e308, -1e308]}, "edge"),
        ({"at": [1, 20]}, "R1: at 1,20 it is over the table's edge"),
        ({"at": [3, 2]}, "R1 and R9 overlap"),
        ({"facing": float("inf")}, "unit 1, facing"),
        ({"cost": 10**400}, "unit 1, cost"),
        ({"type": "Infantri"}, "Did you mean Infantry?"),
        ({"entry": "Nobody"}, "no entry"),
        ({"properties": ["Grateweapon"]}, "Did you mean Greatweapon?"),
        ({"properties": ["Sling", "Longbow"]}, "2 ranged weapons"),
        ({"abilities": ["Wish"]}, "no ability"),
        ({"stats": None}, "R1: give it `stats`"),
        ({"stats": SOLDIER | {"wounds": 0}}, "unit 1, stats, wounds"),
        ({"wounds": 1}, "1 wounds carried"),
        ({"commander": captain(carrying=3)}, "3 wounds carried"),
    ],
)
def test_a_bad_unit_is_named_with_its_fault(keys, words):
    with pytest.raises(Refusal) as refused:
        play(units=[RED | keys, *Game.BYSTANDERS])
    assert words in refused.value.message


@pytest.mark.parametrize(
    ("position", "words"),
    [
        ({"turn": 8}, "turn"),
        ({"turn": 1, "phase": "charge"}, "Turn 1 has no Charge phase"),
        ({"phase": "magic"}, "phase"),
        ({"to_act": "green"}, "to_act"),
        ({"table": [50, 50]}, "[60, 40] or [72, 48]"),
        ({"map": "Atlantis"}, "no map"),
        ({"units": []}, "unit"),
        ({"terrain": [terrain("lava", 1, 1, 2, 2)]}, "terrain 1, kind"),
        ({"terrain": [terrain("forest", 1, 1, 1, 2)]}, "enclose some ground"),
        ({"terrain": [terrain("forest", -1e200, -1e200, 1e200, 1e200)]}, "terrain 1, outline"),
        ({"terrain": [terrain("rocks", 29, 9, 31, 11)]}, "over the rocks"),
    ],
)
def test_a_bad_position_is_refused(position, words):
    with pytest.raises(Refusal) as refused:
        play(**position)
    assert words in refused.value.message


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("[4, 2, 6]", "[4, 7]", "dice 2"),
        ('"regiments"', '"regimens"', "Did you mean regiments"),
        ("turn = 2", "turn = ", "not valid TOML"),
        ('"B1 hold"', "3", "orders 2"),
    ],
)
def test_a_bad_file_is_refused(old, new, words):
    with pytest.raises(Refusal, match=words):
        run_position(FILE.replace(old, new).encode())
