from collections import Counter

import pytest

from rules.core.chance.dice import LooseDice, ScriptedDice
from rules.core.refusals import Malformed
from rules.core.sides import Side
from rules.play.report import report
from rules.squads.mechanics import attacks, odds
from tests.rules.squads.table import FAR_BLUE, ONES, SQUADS, Game, piece, unit

FLYER = unit("R1", "Reference Flyer", (20, 10), (17, 10))
RIFLES = unit("R1", "Rifles", (20, 10), (18, 10), (16, 10), (14, 10))


def tank_at(gap, **more):
    return unit("B1", "Tank", (20, 12 + gap), **more)


@pytest.mark.parametrize(("gap", "needed"), [(10, 4), (10.5, 5), (16, 5)])
def test_example_1_range(gap, needed):
    assert Game(FLYER, tank_at(gap)).give("R1 shoot B1").rolls("hit") == [(8, needed)]


def test_example_1_beyond_long_range():
    Game(FLYER, tank_at(16.5)).refuses("R1 shoot B1", "Q6", '16.5" away')


def test_example_2_a_full_attack():
    game = Game(FLYER, tank_at(12)).give("R1 shoot B1", dice=[1, 2, 3, 4, 5, 5, 6, 6, 1, 3, 4, 6])
    assert game.rolls("save") == [(4, 4)]
    assert (game["B1"].wounds, game["B1"].shaken) == (2, False)


def test_example_3_courage_comes_before_saves():
    game = Game(RIFLES, unit("B1", "Reference Flyer", at=(20, 16)))
    game.give("R1 shoot B1", dice=[6, 6, 5, 1, 1, 1, 1, 1, 4, 5, 6])
    assert (game["B1"].wounds, game["B1"].shaken) == (0, True)
    assert game.text.index("Shaken") < game.text.index("save")


def test_example_4_wounds_carry_over():
    game = Game(RIFLES, unit("B1", "Reference Flyer", at=(20, 16), wounds=3))
    game.give("R1 shoot B1", dice=[6, 6, 6, 6])
    assert (game["B1"].models, game["B1"].wounds) == (1, 2)
    assert game.give("B1 shoot R1").rolls("hit")[0][0] == 4


def test_example_6_a_charge():
    game = Game(unit("R1", "Breachers", at=(20, 10)), unit("B1", "Rifles", at=(20, 16)))
    game.give("R1 charge B1", dice=[4] * 6 + [3] * 5 + [5])
    assert game.rolls("hit") == [(11, 4), (2, 5)]
    assert (game["B1"].shaken, game["B1"].models, game["B1"].wounds) == (True, 2, 1)


def test_hits_from_separate_attacks_never_add_up():
    second = unit("R2", "Rifles", at=(28, 10))
    game = Game(RIFLES, second, tank_at(5, activated=True))
    game.give("R1 shoot B1", dice=[6] * 4).give("R2 shoot B1", dice=[6] * 4 + [1] * 4 + [6])
    assert (game["B1"].wounds, game["B1"].shaken) == (7, False)


@pytest.mark.parametrize(("behind", "in_arc"), [(0, True), (0.99, True), (1.01, False)])
def test_the_arc_is_the_front_half_of_a_base(behind, in_arc):
    game = Game(unit("R1", "Strider", (20, 10)), unit("B1", "Tank", (28, 10 - behind)))
    if in_arc:
        assert game.give("R1 shoot B1").rolls("hit") == [(5, 4)]
    else:
        game.refuses("R1 shoot B1", "Q7", "R1 face B1; shoot B1")
        assert game.give("R1 face B1; shoot B1").rolls("hit") == [(5, 4)]


def test_range_is_measured_only_to_what_is_in_arc():
    game = Game(unit("R1", "Breachers", (20, 10)), unit("B1", "Rifles", (24.9, 9), (26.5, 10.5)))
    assert game.give("R1 shoot B1").rolls("hit") == [(1, 5)]


@pytest.mark.parametrize(
    ("target", "needed"),
    [
        (unit("B1", "Rifles", (20, 16), (22, 16), (24, 16), (26, 16)), 5),
        (unit("B1", "Rifles", (22, 16), (24, 16), (26, 16)), 4),
        (unit("B1", "Strider", (20, 16)), 5),
        (unit("B1", "Tank", (20, 16)), 5),
        (unit("B1", "Skimmers", (20, 16)), 4),
        (unit("B1", "Reference Flyer", (20, 16)), 5),
    ],
)
def test_shelter_needs_half_the_bases_on_the_ground_in_cover(target, needed):
    game = Game(RIFLES, target, terrain=[piece("ruins", 15, 14, 22.1, 20)])
    assert game.give("R1 shoot B1").rolls("hit") == [(8, needed)]


def test_a_six_hits_whatever_the_penalties():
    game = Game({**RIFLES, "shaken": True}, tank_at(12), terrain=[piece("forest", 15, 20, 25, 28)])
    game.give("R1 shoot B1", dice=[6, 5])
    assert game.rolls("hit") == [(8, 6)]
    assert game["B1"].wounds == 1


def test_anti_air_ignores_only_the_aerial_penalty():
    game = Game(unit("R1", "Rocketeers", at=(20, 5)), unit("B1", "Reference Flyer", (20, 22)))
    assert game.give("R1 shoot B1").rolls("hit") == [(4, 5)]


@pytest.mark.parametrize(("kind", "saves"), [("Infantry", [(1, 6)]), ("Vehicle", [(0, None)])])
def test_anti_armor_worsens_only_a_vehicles_save_and_seven_cannot_save(kind, saves):
    stats = {"move": 5, "attack": "0/1", "wound": 3, "courage": 3, "save": "6+"}
    target = {"id": "B1", "type": kind, "subtype": "Ground", "stats": stats, "at": (20, 18)}
    assert Game(FLYER, target).give("R1 shoot B1", dice=[6]).rolls("save") == saves


def test_walls_hide_all_but_flyers_and_units_hide_nothing():
    wall = [piece("building", 5, 13, 35, 15)]
    Game(RIFLES, tank_at(6), terrain=wall).refuses("R1 shoot B1", "Q17")
    assert Game(FLYER, tank_at(6), terrain=wall).give("R1 shoot B1").rolls("hit")
    flyer = unit("B1", "Reference Flyer", (20, 18))
    assert Game(RIFLES, flyer, terrain=wall).give("R1 shoot B1").rolls("hit")
    screened = Game(unit("R1", "Breachers", (20, 10)), unit("B2", "Tank", (20, 14)), tank_at(5))
    assert screened.give("R1 shoot B1").rolls("hit")


def test_engaged_units_neither_shoot_nor_are_shot_nor_charge():
    game = Game(RIFLES, unit("R2", "Strider", (30, 10)), tank_at(0.5), unit("B2", "Tank", (12, 14)))
    game.refuses("R1 shoot B2", "Q22", "cannot shoot")
    game.refuses("R2 shoot B1", "Q22", "cannot be shot")
    game.refuses("R1 charge B2", "Q22")
    game.refuses("R1 fight B2", "Q19", "say B1")
    game.refuses("R2 fight", "Q22", "not engaged")
    assert game.give("R1 fight").rolls("hit") == [(4, 4), (1, 4)]


def test_an_attack_of_zero_cannot_be_made_even_to_strike_back():
    game = Game(unit("R1", "Skimmers", (20, 10)), unit("B1", "Strider", (20, 12.5)), FAR_BLUE)
    game.refuses("R1 fight B1", "Q24")
    assert game.give("R1 hold", "B1 fight R1").rolls("hit") == [(4, 4)]


def test_striking_back_can_shake_and_destroy_the_charger():
    charger = unit("R1", "Rocketeers", (20, 10))
    game = Game(charger, unit("B1", "Strider", (20, 14)))
    game.give("R1 charge B1; to 20,2", dice=[1, 1, 1, 4, 4, 4, 1])
    assert "R1 is Shaken" in game.text
    assert game.state.result.winner is Side.BLUE


def test_a_token_stays_until_the_unit_rallies():
    game = Game({**RIFLES, "shaken": True}, tank_at(3))
    game.refuses("R1 charge B1", "Q26")
    assert game.give("R1 hold", "B1 hold")["R1"].shaken
    game.refuses("R1 rally; shoot B1", "Q19")
    assert not game.give("R1 rally")["R1"].shaken
    game.refuses("B1 rally", "Q26")


@pytest.mark.parametrize(
    ("choice", "left"), [("rear", [5, 7]), ("front", [7, 9]), ("exposed", [7, 9])]
)
def test_the_owner_picks_the_base_by_standing_order(choice, left):
    row = unit("R1", "Rifles", (5, 10), (7, 10), (9, 10))
    cover = [piece("ruins", 8, 8, 12, 12)]
    game = Game(row, unit("B1", "Tank", (1.5, 10), facing=90), terrain=cover)
    game.give(f"standing casualties {choice}", "R1 hold").give("B1 shoot R1", dice=[6, 6])
    assert [x for x, _ in game["R1"].bases] == left


def test_the_default_casualty_spares_the_objective_and_the_chain():
    row = unit("B1", "Rifles", (24, 10), (24, 13), (24, 16))
    game = Game(unit("R1", "Tank", (24, 4)), row).give("R1 shoot B1", dice=[6, 6])
    assert game["B1"].bases == [[24, 13], [24, 16]]


def test_the_odds_match_many_real_charges():
    game = Game(unit("R1", "Strider", (20, 10)), unit("B1", "Breachers", at=(20, 13.5)), FAR_BLUE)
    state = game.give("R1 charge B1", "B1 hold", "B9 hold").state
    strider, breachers = state.units["R1"], state.units["B1"]
    blow = attacks.blow(strider, breachers)
    answers = odds.answers(blow, strider, breachers)
    seen, dice, fights = Counter(), LooseDice(1), 2500
    for _ in range(fights):
        after = SQUADS.apply(state, Side.RED, "R1 fight", dice).state.units
        seen.update(dealt=6 - after["B1"].pool.left, taken=6 - after["R1"].pool.left)
        seen.update(shook=after["B1"].shaken, shaken=after["R1"].shaken)
    assert seen["dealt"] / fights == pytest.approx(blow.wounds.mean, abs=0.06)
    assert seen["taken"] / fights == pytest.approx(odds.wounds(answers).mean, abs=0.07)
    assert seen["shook"] == blow.chance_to_shake == 0
    assert seen["shaken"] / fights == pytest.approx(odds.chance_to_shake(answers), abs=0.03)


def test_the_odds_card_gives_exact_figures():
    card = SQUADS.views.odds(Game(FLYER, tank_at(10)).state, None, "R1", "B1").card
    assert dict(card.sections)["Shot"] == (
        "8 dice at B1, hitting on 4+, saved on 4+.",
        "B1 takes 2 wounds on average; Shaken 36%.",  # 93 in 256
    )


def test_resolve_rolls_the_worked_examples():
    def resolved(text, *faces):
        return "\n".join(report(SQUADS.resolve(text, ScriptedDice(faces, ONES))))

    shot = resolved(SQUADS.forms[0].example, 1, 2, 3, 4, 5, 5, 6, 6, 1, 3, 4, 6)
    assert "Shaken" not in shot
    assert shot.endswith("Remove 0 bases, and record 2 wounds.")
    charge = resolved(SQUADS.forms[1].example, *[4] * 6, *[3] * 5, 5)
    assert "Shaken: 6 hits against Courage 4" in charge
    assert charge.endswith("Remove 2 bases, and record 1 wound.")
    with pytest.raises(Malformed, match="Wound stat"):
        resolved("shoot 4 dice, save 4, wound 2, recorded 2")
