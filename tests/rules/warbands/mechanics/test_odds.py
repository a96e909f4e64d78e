"""The exact odds agree with the real rolls."""

from collections import Counter

import pytest

from rules.core.chance.dice import LooseDice
from rules.core.chance.distribution import Distribution
from rules.core.sides import Side
from rules.warbands.mechanics import odds, strikes
from tests.rules.warbands.invariants import RULES
from tests.rules.warbands.table import Game, row, stats, unit

SAMPLES = 1500


def agrees(spread, seen):
    """Say whether every value turned up as often as it should, within four standard errors."""
    counts = Counter(seen)
    values = {*counts, *dict(spread.items())}
    return all(abs(counts[n] / len(seen) - spread.exactly(n)) < 0.05 for n in values)


def taken(before, after):
    return before.pool.left - after.pool.left


@pytest.mark.parametrize(
    ("attacker", "phase", "order"),
    [("archers", "shoot", "R1 shoot B1"), ("wizard", "magic", "R1 cast Bolt on B1")],
)
def test_the_odds_from_afar_match_many_rolls_on_a_general(attacker, phase, order):
    target = unit("B1", "guard", 10, 15, models=2, damage=1, general=True)
    game = Game(unit("R1", attacker, 10, 5, bird=attacker == "archers"), target, phase=phase)
    dice = LooseDice(1)
    ends = [
        RULES.apply(game.state, Side.RED, order, dice).state.units["B1"] for _ in range(SAMPLES)
    ]
    spread = RULES.views.odds(game.state, Side.RED, "R1", "B1").distribution.map(
        lambda damage: min(damage, 3)
    )
    assert agrees(spread, [taken(game["B1"], end) for end in ends])


@pytest.mark.parametrize("enemy", ["guard", "spears"])
def test_the_odds_of_a_fight_and_its_morale_match_many_rolls(enemy):
    game = Game(row("R1", "spears", 10, 10, 8), row("B1", enemy, 10, 11, 5), phase="fight")
    red, blue, dice, seen = game["R1"], game["B1"], LooseDice(2), []
    for _ in range(SAMPLES // 2):
        fought = RULES.proceed(game.state, dice).state
        tested = RULES.proceed(fought, dice).state
        seen.append((taken(blue, fought.units["B1"]), red.models - tested.units["R1"].models))
    dealt, lost = zip(*seen, strict=True)
    assert agrees(odds.in_melee(red, blue).map(lambda damage: min(damage, blue.pool.left)), dealt)
    assert agrees(odds.lost(red, odds.in_melee(blue, red)), lost)


def horde(id, y, models, health, initiative, melee):
    line = stats(health=health, initiative=initiative, armor=0)
    keys = {"type": ["Troop"], "models": models, "stats": line, "melee": melee, "general": True}
    return {"id": id, "at": [20, y], **keys}


def test_a_slower_generals_blows_have_the_odds_of_every_case_added_up():
    game = Game(horde("R1", 10, 3, 3, 1, "2/3+/0/2"), horde("B1", 20, 2, 4, 5, "3/3+/0/2"))

    def struck(attacker, target):
        def armored(damage):
            reaching = strikes.reaching_the_general(target, damage)
            return Distribution.certain(damage - reaching) + Distribution.binomial(reaching, 4 / 6)

        return strikes.melee(attacker, target).distribution.then(armored)

    slow, quick = game["R1"], game["B1"]
    expected = struck(quick, slow).then(lambda damage: struck(odds.after(slow, damage), quick))
    assert dict(odds.in_melee(slow, quick).items()) == pytest.approx(dict(expected.items()))


def test_the_largest_units_odds_take_one_strike_for_each_number_of_models(monkeypatch):
    game = Game(horde("R1", 10, 20, 30, 1, "12/2+/0/6"), horde("B1", 20, 20, 30, 5, "12/4+/0/5"))
    made, strike = [], strikes.melee
    monkeypatch.setattr(strikes, "melee", lambda *pair: made.append(pair) or strike(*pair))
    assert odds.in_melee(game["R1"], game["B1"]).mean > 0
    assert len(made) <= 22
