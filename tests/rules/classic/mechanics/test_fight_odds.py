"""A fight's odds, against a plain list of every outcome, and the work that they take."""

import random
from collections import Counter

import pytest

from rules.classic.mechanics import fight_tree, leadership, odds
from rules.classic.mechanics.joint_chances import JointChances
from rules.core.sides import Side
from tests.rules.classic.table import CLASSIC, Game, off, unit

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
    for suffered, share in every_outcome(fight.round):
        scores = {side: sum(fight.round.scores(side, suffered).values()) for side in Side}
        margins[scores[Side.RED] - scores[Side.BLUE]] += share
        standing = {u.id: u.models - u.pool.slain(suffered[u.id]) for u in fight.units}
        for each in fight.units:
            wounds[each.id] += share * suffered[each.id]
            faced = any(standing[contact.enemy] for contact in state.contacts_of(each))
            tests = standing[each.id] and leadership.shaken_by_losing(each, standing[each.id])
            if faced and tests and scores[each.side] < scores[each.side.enemy]:
                routs[each.id] += share * (1 - leadership.nerve_of(each).chance)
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
