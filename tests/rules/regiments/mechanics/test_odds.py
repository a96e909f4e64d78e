"""Battle odds, against icepool and against the rules' own dice."""

from collections import Counter

import pytest
from icepool import d6

from rules.core.chance.dice import LooseDice
from rules.core.refusals import Illegal
from rules.core.sides import Side
from rules.core.table.geometry import Edge
from rules.regiments.mechanics import after_charges, odds, shooting
from rules.registry import FLAGSHIP

SOLDIER = {"skill": 3, "power": 3, "defense": 3, "attacks": 1, "wounds": 1, "discipline": 7}
CAPTAIN = {"stats": SOLDIER | {"skill": 5, "attacks": 3, "wounds": 2, "discipline": 8}}


def unit(id, x, y, *gear, models=15, **more):
    written = {"id": id, "at": [x, y], "models": models, "width": 5, "stats": SOLDIER}
    return written | {"properties": list(gear)} | more


def battle(*units, **keys):
    return FLAGSHIP.position({"unit": list(units), **keys})


def assert_same(spread, die):
    expected = {value: float(die.probability(value)) for value in die.outcomes()}
    assert dict(spread.items()) == pytest.approx(expected)


def test_a_poisoned_volley_at_long_range_matches_icepool():
    state = battle(unit("R1", 30, 5, "Longbow", "Poisoned Attacks"), unit("B1", 30, 30))
    fails_save = d6.reroll([6], depth=1) < 4
    one_shot = ((d6 >= 5) & fails_save) * 1
    assert_same(
        shooting.aim(state, state.units["R1"].body, state.units["B1"]).wounds, 10 @ one_shot
    )


def test_a_blast_into_cover_matches_icepool():
    gun = unit("R1", 30, 5, "Mortar", models=1, type="War Machine", width=1)
    state = battle(gun, unit("B1", 30, 30, "Crewed Weapon"))
    hits = 2 @ ((d6 + 1) // 2 - 1) + 1
    assert_same(
        shooting.aim(state, state.units["R1"].body, state.units["B1"]).wounds, hits @ ((d6 < 5) * 1)
    )


def test_the_margin_and_the_break_test_match_icepool():
    state = battle(unit("R1", 30, 15, "Frenzy", "Hand Weapon"), unit("B1", 30, 22))
    red, blue = state.units.values()
    fight = after_charges.supposing(state, red, blue, Edge.FRONT, None)
    caused = 10 @ ((d6.reroll([1, 2, 3], depth=1) >= 4) * (d6 < 5))
    suffered = 10 @ ((d6 >= 4) * (d6 < 4))

    def ranks(slain):
        return (15 - slain + 2) // 5

    def margin(caused, suffered):
        return caused - suffered + ranks(suffered) - ranks(caused)

    def breaks(caused, suffered, roll):
        lost_by = margin(caused, suffered)
        return lost_by > 0 and roll > 7 + ranks(caused) - lost_by

    assert_same(fight.margin(Side.RED), caused.map(margin, suffered))
    assert_same(blue.pool.losses(fight.wounds(blue)), caused)
    assert fight.breaks(blue) == pytest.approx(
        caused.map(breaks, suffered, 2 @ d6).probability(True)
    )


def test_a_fight_of_three_with_a_duel_matches_many_real_rolls():
    depth, width = 60 / 25.4, 100 / 25.4
    state = battle(
        unit("R1", 30, 20 - depth, "Halberd", commander=CAPTAIN, charged=True),
        unit("R2", 30 - (width + 20 / 25.4) / 2, 20.9, models=3, width=3, facing=90),
        unit("B1", 30, 20, "Bodyguard", "Two Hand Weapons", commander=CAPTAIN),
        phase="combat",
    )
    assert len(state.contacts) == 4
    fight, blue = odds.Fight(state, state.units["R1"], None), state.units["B1"]
    dice, seen, rounds = LooseDice(1), Counter(), 1200
    for _ in range(rounds):
        for event in FLAGSHIP.proceed(state, dice).events:
            seen["wins"] += event.event == "fight" and event.winner is Side.RED
            seen["slain"] += event.slain if event.event == "wounds" and event.unit == "B1" else 0
            seen["breaks"] += (
                event.event == "roll" and event.unit == "B1" and event.text == "failed"
            )

    assert 0.1 < fight.breaks(blue) < 0.9
    assert seen["wins"] / rounds == pytest.approx(fight.margin(Side.RED).at_least(1), abs=0.04)
    assert seen["breaks"] / rounds == pytest.approx(fight.breaks(blue), abs=0.04)
    assert seen["slain"] / rounds == pytest.approx(
        blue.pool.losses(fight.wounds(blue)).mean, abs=0.15
    )


def test_the_card_gives_the_shot_and_the_charge_and_says_what_is_out_of_reach():
    state = battle(unit("R1", 30, 5, "Longbow"), unit("B1", 30, 15, "Demonic"), unit("B2", 5, 35))
    near = dict(FLAGSHIP.views.odds(state, None, "R1", "B1").card.sections)
    assert "B1 loses 2.5 models" in near["Longbow"][0]
    assert "never breaks" in near["A charge on its front"][2]
    far = dict(FLAGSHIP.views.odds(state, None, "R1", "B2").card.sections)
    assert far["Longbow"][0].startswith("No shot")
    assert far["A charge on its front"][-1].startswith("Not from here")
    with pytest.raises(Illegal, match="same side"):
        FLAGSHIP.views.odds(state, None, "B1", "B2")


def test_the_end_of_a_crumbling_retinue_and_its_commander_matches_many_real_rolls():
    leader = CAPTAIN | {"properties": ["Demonic"]}
    state = battle(
        unit("R1", 30, 20 - 60 / 25.4, "Halberd", commander=CAPTAIN),
        unit("B1", 30, 20 - 20 / 25.4, "Demonic", models=3, commander=leader),
        phase="combat",
    )
    fight, blue = odds.Fight(state, state.units["R1"], None), state.units["B1"]
    dice, rounds = LooseDice(1), 600
    ends = [FLAGSHIP.proceed(state, dice).state.units["B1"] for _ in range(rounds)]
    assert 0.1 < fight.wiped_out(blue) < 0.9
    destroyed, slain = sum(end.destroyed for end in ends), sum(3 - end.models for end in ends)
    assert destroyed / rounds == pytest.approx(fight.wiped_out(blue), abs=0.05)
    assert slain / rounds == pytest.approx(blue.pool.losses(fight.wounds(blue)).mean, abs=0.06)
