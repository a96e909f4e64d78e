"""The exact odds, against many real rolls."""

from collections import Counter

import pytest

from rules.classic.mechanics import missiles, odds
from rules.core.chance.dice import LooseDice
from rules.core.sides import Side
from rules.play.report import report
from tests.rules.classic.table import CLASSIC, Game, facing_off, off, unit
from tests.support.game import Ones

TRIALS = 600


def within_chance(share):
    return pytest.approx(share, abs=3.5 * (share * (1 - share) / TRIALS) ** 0.5 + 0.001)


def test_a_fight_of_three_units_at_mixed_initiative():
    target = unit("B1", 24, 18, "spear", "shield", models=20, starting_models=24)
    front = off(target, "front", 0, "R1", "halberd", charged=True, initiative=4, weapon_skill=5)
    flank = off(target, "left", 0, "R2", "large", models=1, wounds=2, attacks=3, strength=4)
    state = Game(target, front, flank, phase="combat").state
    fight, seen, dice = odds.Fight(state, state.units["R1"]), Counter(), LooseDice(1)
    for _ in range(TRIALS):
        events = CLASSIC.proceed(state, dice).events
        scored = next(event for event in events if event.event == "fight")
        seen[scored.winner] += 1
        tests = [e for e in events if e.event == "roll" and (e.unit, e.purpose) == ("B1", "rout")]
        seen["routs"] += any(test.text == "failed" for test in tests)
    assert seen["red"] / TRIALS == within_chance(fight.margin(Side.RED).at_least(1))
    assert seen[None] / TRIALS == within_chance(fight.margin(Side.RED).exactly(0))
    assert seen["routs"] / TRIALS == within_chance(fight.routs(state.units["B1"]))
    assert seen["routs"] > 30


def test_a_volley_and_the_rout_that_it_may_cause():
    state = facing_off(5, ["crossbow"], ["shield"], "shooting", width=10, blue_models=12).state
    target = state.units["B1"]
    shot, dice = missiles.aim(state, state.units["R1"], target), LooseDice(2)
    wounds = [shot.roll(dice)[1] for _ in range(TRIALS)]
    assert sum(w >= 3 for w in wounds) / TRIALS == within_chance(shot.wounds.at_least(3))
    assert odds.routs_under_fire(shot, target) == pytest.approx(shot.wounds.at_least(3) * 15 / 36)


def test_the_odds_card_says_when_a_charge_is_out_of_reach_and_who_may_shoot_first():
    card = CLASSIC.views.odds(facing_off(10, blue=["bow"]).state, None, "R1", "B1").card
    ((heading, lines),) = card.sections
    assert heading == "A charge on its front"
    assert "It may try to shoot first (58% to manage it)" in " ".join(lines)
    assert lines[-1] == 'Not from here: 10" with a reach of 8".'


@pytest.mark.parametrize(
    ("text", "targets"),
    [
        ("melee 5 attacks, WS 4 v 3, S 3 v 4, save 5, charging, lance", [3, 3, 6]),
        ("shoot 5 crossbows, BS 3, T 4, save 5+", [4, 4, 6]),
        ("shoot 5 shots, BS 3, S 3 v 3, long range, hard cover", [7, 4]),
        ("wound 2 hits, S 3 v 4, wound modifier 1, save 1, penalty -1", [4, 2]),
        ("rout Ld 7, unformed", [6]),
    ],
)
def test_resolve_uses_the_battles_own_numbers(text, targets):
    class Sixes:
        def roll(self, sides=6):
            return 6

    events = CLASSIC.resolve(text, Sixes())
    assert [event.target for event in events if event.event == "roll"] == targets


def test_resolve_slays_nobody_where_the_table_says_n():
    assert report(CLASSIC.resolve("wound 1 hits, S 3 v 7, save 1", Ones()))[-1] == "0 slain."
