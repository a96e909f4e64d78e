"""A fight's odds, against a plain list of every outcome, and the work that they take."""

import random
from collections import Counter
from statistics import fmean

import pytest

from rules.classic.mechanics import fight_tree, melee, odds, psychology
from rules.classic.mechanics.joint_chances import JointChances
from rules.classic.special import built_in
from rules.core.chance.dice import LooseDice
from rules.core.sides import Side
from tests.rules.classic.table import CLASSIC, SOLDIER, Game, off, unit

FACES = ("front", "left", "rear", "right")


def every_outcome(round):
    ways = Counter({tuple(dict.fromkeys(round.units, 0).items()): 1.0})
    for step in round.steps():
        after = Counter()
        for way, share in ways.items():
            some, before = Counter({way: share}), dict(way)
            for strike in (s for u in step for s in round.strikes(u, u.pool.slain(before[u.id]))):
                struck, most = Counter(), round.units[strike.target].pool.left
                for key, chance in some.items():
                    for wounds, odds_of_it in strike.wounds.items():
                        total = min(dict(key)[strike.target] + wounds, most)
                        struck[tuple((dict(key) | {strike.target: total}).items())] += (
                            chance * odds_of_it
                        )
                some = struck
            after.update(some)
        ways = after
    return [(dict(way), share) for way, share in ways.items()]


def check(state):
    fight = odds.Fight(state, state.units["R1"])
    margins, wounds, routs = Counter(), Counter(), Counter()
    for chance, round in melee.rounds(state, fight.units):
        for suffered, part in every_outcome(round):
            share, units = chance * part, round.units.values()
            scores = {side: sum(round.scores(side, suffered).values()) for side in Side}
            margins[scores[Side.RED] - scores[Side.BLUE]] += share
            left = {u.id: u.models - u.pool.slain(suffered[u.id]) for u in units}
            for each in units:
                wounds[each.id] += share * suffered[each.id]
                foes, beaten = round.foes(each), scores[each.side] < scores[each.side.enemy]
                if beaten and left[each.id] and any(left[foe.id] for foe in foes):
                    routs[each.id] += share * psychology.routs_if_beaten(each, foes, left[each.id])
    for margin, share in margins.items():
        assert fight.margin(Side.RED).exactly(margin) == pytest.approx(share, abs=1e-6)
    for each in fight.units:
        assert fight.wounds(each).mean == pytest.approx(wounds[each.id], abs=1e-6)
        assert fight.routs(each) == pytest.approx(routs[each.id], abs=1e-6)
    return fight


@pytest.mark.parametrize("seed", range(20))
def test_a_chain_of_units_has_the_odds_of_all_its_outcomes(seed):
    luck = random.Random(seed)

    def anybody():
        return {
            "models": luck.choice((2, 4)),
            "width": 2,
            "starting_models": luck.choice((4, 6)),
            "wounds": luck.randint(1, 2),
            "initiative": luck.randint(1, 3),
            "weapon_skill": luck.randint(2, 7),
            "strength": luck.randint(3, 5),
            "charged": luck.random() < 0.3,
        }

    target = unit("B1", 24, 18, **anybody() | {"models": 9, "width": 3})
    front, rear = (
        off(target, e, 0, id, **anybody()) for e, id in (("front", "R1"), ("rear", "R2"))
    )
    third = off(front, "rear", 0, "B2", **anybody() | {"models": 1})
    assert len(check(Game(target, front, rear, third, phase="combat").state).units) == 4


@pytest.mark.parametrize("seed", range(12))
def test_characters_mounts_and_psychology_are_in_the_odds(seed):
    luck = random.Random(seed)

    def anybody(*gear):
        hero = SOLDIER | {"initiative": luck.randint(1, 4), "attacks": 2, "strength": 5}
        character = {"stats": hero, "equipment": gear, "rules": ["Crushing Blows"]}
        return {
            "models": 3,
            "width": 2,
            "wounds": luck.randint(1, 2),
            "initiative": luck.randint(1, 3),
            "charged": luck.random() < 0.5,
            "rules": luck.sample(sorted(built_in.RULES), 3),
        } | ({"character": character} if luck.random() < 0.7 else {})

    target = unit("B1", 24, 18, **anybody())
    front = off(target, "front", 0, "R1", "mount", **anybody("mount"))
    check(Game(target, front, off(target, "rear", 0, "R2", **anybody()), phase="combat").state)


def test_the_odds_of_a_round_are_those_of_its_dice():
    hero = {"stats": SOLDIER | {"initiative": 5, "attacks": 3}, "equipment": ["mount"]}
    rules = ["Frenzy", "Fighting Mounts", "Crushing Blows"]
    riders = unit("R1", 24, 18, "mount", models=4, character=hero, rules=rules, charged=True)
    brutes = off(riders, "front", 0, "B1", "large", models=3, wounds=3, attacks=3, initiative=4)
    state = Game(riders, brutes, phase="combat").state
    rounds = (CLASSIC.proceed(state, LooseDice(seed)).events for seed in range(120))
    scores = [next(e.scores for e in events if e.event == "fight") for events in rounds]
    lead = fmean(each[Side.RED] - each[Side.BLUE] for each in scores)
    expected = odds.Fight(state, state.units["R1"]).margin(Side.RED).mean
    assert lead == pytest.approx(expected, abs=0.5)


def test_a_ring_of_units_from_a_position_file_has_them_too():
    small = {"models": 2, "width": 2, "initiative": 4, "starting_models": 3}
    reds = unit("R1", 20, 18, **small), unit("R2", 23, 18, **small | {"initiative": 2})
    blues = unit("B1", 21.5, 18, models=3), unit("B2", 21.5, 17, models=3, facing=0)
    state = Game(*reds, *blues, phase="combat").state
    assert len(state.contacts) == 8
    check(state)


def test_a_unit_that_slays_its_only_enemy_takes_no_rout_test():
    weak = unit("B1", 24, 18, models=1, attacks=6, weapon_skill=8, strength=5)
    check(Game(weak, off(weak, "front", 0, "R1", models=4, width=1), phase="combat").state)


@pytest.mark.parametrize("initiatives", [(3, 3, 3, 3), (1, 5, 1, 5)])
def test_a_fourth_charger_on_a_huge_unit_takes_few_sums(initiatives, monkeypatch):
    huge = {"models": 40, "width": 8, "attacks": 3, "wounds": 3}
    target = unit("B1", 24, 15, **huge)
    chargers = [
        off(target, face, 6, f"R{number}", initiative=initiative, **huge)
        for number, (face, initiative) in enumerate(zip(FACES, initiatives, strict=True), 1)
    ]
    game = Game(target, *chargers, phase="charge").apply("R1 charge B1; R2 charge B1; R3 charge B1")
    cells, add = [], JointChances.__add__
    monkeypatch.setattr(
        JointChances,
        "__add__",
        lambda a, b: cells.append(a.chances.size + b.chances.size) or add(a, b),
    )
    fight_tree.outcomes.cache_clear()
    assert "win " in CLASSIC.options(game.state, Side.RED, "R4")[0].label
    assert 0 < sum(cells) < 2_000_000
