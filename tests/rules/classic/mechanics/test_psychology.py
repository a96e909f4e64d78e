"""Fear, frenzy, hatred, stupidity and the causes of panic (K55 to K59)."""

import pytest

from rules.classic.mechanics import missiles
from tests.rules.classic.table import (
    CLASSIC,
    FAIL,
    PASS,
    Game,
    about,
    duel,
    facing_off,
    kills,
    off,
    shoot,
    unit,
)
from tests.support.game import terrain
from tests.support.special_rules import ruled

FEAR, FRENZY, HATRED, STUPIDITY = ["Fear"], ["Frenzy"], ["Hatred"], ["Stupidity"]
ON_SEVEN = 21 / 36


def charging(**keys):
    return facing_off(5, phase="charge", **keys)


def blues_turn(*units, dice=()):
    """Begin Blue's turn, and stop at its first decision."""
    game = Game(*units, phase="reserves")
    return game.play("end turn", dice=dice)


def test_a_unit_that_fears_to_charge_does_nothing_more():
    game = charging(blue_rules=FEAR)
    assert "dares 58%" in game.options("R1")[0].label
    game.play("R1 charge B1", dice=FAIL).refuses("R1 advance 1", "K55")
    assert not game.state.contacts
    assert charging(blue_rules=FEAR).play("R1 charge B1", dice=PASS).state.contacts


@pytest.mark.parametrize("rule", ["Fear", "Fearless"])
def test_some_feel_no_fear(rule):
    assert not charging(rules=[rule], blue_rules=FEAR).play("R1 charge B1").rolls("fear")


def test_a_unit_that_is_charged_by_what_it_fears_may_rout():
    game = charging(rules=FEAR)
    assert "B1 routs first 42%" in game.options("R1")[0].label
    assert game.play("R1 charge B1", dice=FAIL)["B1"].fleeing
    assert "is charged by R1, and tests for fear" in game.text
    assert not charging(rules=FEAR).play("R1 charge B1", dice=PASS)["B1"].fleeing


def test_shooting_from_within_a_feared_enemys_reach_needs_a_test():
    assert not shoot(blue_rules=FEAR, dice=FAIL).rolls("hit")
    assert not shoot(9, blue_rules=FEAR).rolls("fear")
    games = (facing_off(5, ["bow"], phase="shooting", blue_rules=rules) for rules in ([], FEAR))
    calm, afraid = (missiles.aim(game.state, game["R1"], game["B1"]) for game in games)
    assert [afraid.wounds.mean, afraid.mean] == about([calm.mean * ON_SEVEN] * 2)


def test_losing_a_round_to_a_feared_enemy_is_a_rout():
    assert duel(rules=FEAR, following_up=True)["B1"].fleeing
    assert not duel(following_up=True)["B1"].fleeing


@pytest.mark.parametrize(("test", "needs"), [(PASS, (4, 4, 6)), (FAIL, (3, 3, 5))])
def test_a_charger_that_fails_its_test_is_frenzied(test, needs):
    dice = test + kills(1, of=5) + kills(1, of=4)
    game = duel(["shield"], rules=FRENZY, charged=True, dice=dice)
    assert tuple(game.roll(each, "R1").target for each in ("hit", "wound", "save")) == needs


def test_a_frenzied_unit_never_tests_for_rout():
    keys = {"blue_rules": FRENZY, "blue_frenzied": True, "blue_unformed": True, "initiative": 5}
    game = duel(dice=kills(5, of=5), **keys)
    assert (game["B1"].models, game["B1"].fleeing, game.rolls("rout")) == (5, False, [])


def test_a_frenzy_lasts_as_long_as_the_fight():
    game = duel(rules=FRENZY, charged=True, dice=FAIL)
    assert game.until(2, "movement")["R1"].frenzied
    won = duel(rules=FRENZY, charged=True, blue_models=1, dice=[*FAIL, 6, 6])
    assert not won.until(2, "movement")["R1"].frenzied


@pytest.mark.parametrize("keys", [{"rules": FRENZY, "frenzied": True}, {"rules": HATRED}])
def test_frenzy_and_hatred_cannot_be_held_back(keys):
    game = duel(following_up=True, blue_unformed=True, standing={"pursuit": "restrain"}, **keys)
    assert ("R1 Regiment pursues" in game.text, game.rolls("restrain")) == (True, [])


def test_hatred_helps_to_hit_and_to_stand():
    game = duel(initiative=5, blue_rules=HATRED, dice=kills(3, of=5))
    assert (game.roll("hit", "B1").target, game.roll("rout", "B1").target) == (4, 8)


@pytest.mark.parametrize(("hated", "needs"), [("Foot", 4), ("Riders", 5)])
def test_a_rule_may_name_whom_it_hates(hated, needs):
    game = ruled(facing_off(0, phase="combat"), "R1", {"grant": "hates", "names": hated})
    assert game.proceed().roll("hit", "R1").target == needs


@pytest.mark.parametrize(("test", "charges"), [(PASS, False), (FAIL, True)])
def test_hatred_may_force_a_charge(test, charges):
    game = charging(rules=HATRED)
    assert "may charge it unordered: 42%" in " ".join(game.preview("pass").lines)
    assert game.play("pass", dice=test)["R1"].charged == charges


def test_a_stupefied_unit_takes_no_orders_until_its_next_turn():
    troll = unit("B1", 24, 20, "bow", rules=STUPIDITY)
    game = blues_turn(unit("R1", 24, 8), troll, dice=FAIL).refuses("B1 advance 1", "K58")
    assert not missiles.has_a_shot(game.state, game["B1"])
    assert game.play("end turn")["B1"].stupefied
    assert game.play("end turn", dice=PASS).allows("B1 advance 1")


def test_half_of_a_stupefied_unit_strikes():
    assert len(duel(stupefied=True).roll("hit", "R1").dice) == 2


@pytest.mark.parametrize(("gap", "panics"), [(4, True), (4.5, False)])
def test_a_turn_that_begins_beside_routers_calls_for_a_test(gap, panics):
    steady, routers = unit("B1", 20, 20), unit("B2", 25 + gap, 20, fleeing=True)
    assert blues_turn(unit("R1", 24, 4), steady, routers, dice=FAIL)["B1"].fleeing == panics


@pytest.mark.parametrize(
    ("edge", "engaged", "ground", "panics"),
    [
        ("left", True, [], True),
        ("rear", True, [], True),
        ("left", False, [], False),
        ("left", False, [terrain("forest", 30, 10, 36, 26)], True),
        ("front", False, [terrain("hedge", 18, 18.9, 30, 19.1)], True),
    ],
)
def test_some_charges_cause_panic(edge, engaged, ground, panics):
    target = unit("B1", 24, 18)
    others = [off(target, "front", 0, "R2")] if engaged else []
    game = Game(target, off(target, edge, 4, "R1"), *others, phase="charge", terrain=ground)
    assert ("routs from panic" in " ".join(game.preview("R1 charge B1").lines)) == panics
    assert game.play("R1 charge B1", dice=FAIL)["B1"].fleeing == panics


@pytest.mark.parametrize(("models", "needs"), [(11, 7), (12, 8)])
def test_a_far_larger_unit_minds_a_rout_less(models, needs):
    friend = unit("B2", 32, 13, models=models)
    game = facing_off(5, ["bow"], phase="shooting", others=[friend], blue_models=5)
    assert game.play("R1 shoot B1", dice=kills(2, of=5) + FAIL).roll("panic").target == needs


def test_a_sheet_names_the_built_in_rules_and_keeps_others_as_text():
    sheet = "Name,Models,Cost,M,WS,BS,S,T,W,I,A,Ld,Special Rules\n"
    sheet += 'Ghouls,5 to 20,8,4,2,0,3,4,1,3,2,6,"fear, Hatred (Elves)"'
    armoury = CLASSIC.armoury([CLASSIC.armoury().read_pack(sheet.encode(), "Crypt.csv")])
    assert armoury.account("Crypt")[1:] == ["Refereed: Fear.", "Only text: Hatred (Elves)."]
