"""The computer's behaviours, each in a small position, and whole battles."""

import random

import pytest

from rules.core.chance.dice import LooseDice
from rules.core.game.answers import Level
from rules.core.sides import Side
from rules.core.table.geometry import Edge
from rules.play import plan_text, plans, self_play
from rules.regiments.computer import worth
from rules.regiments.computer.situation import Situation
from rules.regiments.mechanics import after_charges
from rules.registry import FLAGSHIP
from tests.rules.regiments.computer.support import ELITE, acted, advice, alone, threats
from tests.rules.regiments.table import Game, captain, charging, off, unit
from tests.support.game import terrain


def drafted(game):
    return self_play.ComputerPlayer().plan(
        FLAGSHIP, game.state, game.decision.sides[0], random.Random(0)
    )


def new_battle(seed, points=1000):
    return FLAGSHIP.start(self_play.random_setup(FLAGSHIP, points, random.Random(seed))).state


def deployment(state, side, seed):
    return FLAGSHIP.computer.advise(state, side, Level.NORMAL, random.Random(seed))


@pytest.mark.parametrize("points", FLAGSHIP.armoury().sizes)
@pytest.mark.parametrize("seed", range(3))
def test_it_deploys_its_whole_army_and_says_ready(points, seed):
    state = new_battle(seed, points)
    for side in Side:
        order = deployment(state, side, seed)
        assert "auto" not in order
        state = FLAGSHIP.play(state, side, order, LooseDice(0)).state
    assert state.turn == 1


def test_its_deployment_varies_with_luck_and_never_with_the_enemys():
    blind = new_battle(1)
    orders = {deployment(blind, Side.RED, seed) for seed in range(4)}
    assert len(orders) == 4
    for theirs in ("auto deploy; ready", deployment(blind, Side.BLUE, 9)):
        state = FLAGSHIP.apply(blind, Side.BLUE, theirs, LooseDice(0)).state
        assert {deployment(state, Side.RED, seed) for seed in range(4)} == orders


def test_it_deploys_foot_in_the_middle_and_horse_on_the_wings():
    state = new_battle(0)
    army = [unit(f"R{n}", 8 * n, 10, type="Cavalry" if n < 3 else "Infantry") for n in range(1, 6)]
    state.units = alone(*army).state.units
    for each in state.units.values():
        each.deployed = False
    state = FLAGSHIP.apply(state, Side.RED, deployment(state, Side.RED, 0), LooseDice(0)).state
    left_to_right = sorted(state.units, key=lambda id: state.units[id].block.centre.x)
    assert {left_to_right[0], left_to_right[-1]} == {"R1", "R2"}


def test_its_estimate_of_a_round_is_close_to_the_exact_odds():
    target = unit("B1", 30, 20, models=20, cost=200)
    battle = alone(
        off(target, "left", 3, "R1", models=15, power=5, cost=150), target, turn=7, phase="charge"
    ).state
    red, blue = battle.units.values()
    fight = after_charges.supposing(battle, red, blue, Edge.LEFT, None)

    def loss(each):
        worn = worth.WEAR * 10 * each.pool.losses(fight.wounds(each)).mean
        return worn + fight.breaks(each) * (each.sheet.cost - worn)

    estimate = Situation(battle, Side.RED, Level.NORMAL, random.Random(0)).charge(
        red, blue, Edge.LEFT
    )
    assert estimate == pytest.approx(loss(fight.units[1]) - loss(fight.units[0]), rel=0.1)


def test_it_prefers_the_flank_charge():
    target = unit("B1", 30, 20, models=15)
    game = charging(
        off(target, "front", 3, "R1", models=15), off(target, "left", 7, "R2", models=15), target
    )
    assert advice(game) == "R2 charge B1"


def test_it_declines_a_bad_charge():
    target = unit("B1", 30, 20, models=20, **ELITE)
    assert advice(charging(off(target, "front", 3, "R1"), target)) == "pass"


def test_it_intercepts_a_charge_on_a_friend_that_it_would_otherwise_decline():
    gun = unit("R1", 30, 10, "Crewed Weapon", type="War Machine", cost=300)
    rivals = off(gun, "front", 6, "B1", models=20, cost=40, skill=4, discipline=12)
    guard = off(rivals, "left", 7, "R2", models=5, cost=200, power=1)
    assert advice(charging(gun, rivals, guard)) == "pass"
    game = charging(gun, rivals, guard, to_act="blue").play("B1 charge R1")
    assert advice(game) == "R2 charge B1"


def test_it_runs_down_a_fleeing_unit():
    target = unit("B1", 30, 20, models=20, fleeing=True, **ELITE)
    assert advice(charging(off(target, "front", 3, "R1", type="Cavalry"), target)) == "R1 charge B1"


@pytest.mark.parametrize(
    ("gear", "enemy", "y", "answer"),
    [
        ("Lance and Shield", {}, 20, "counter-charge"),
        ("Spear and Shield", {}, 20, "hold"),
        ("Swift", ELITE, 20, "flee"),
        ("Spear and Shield", ELITE | {"attacks": 1}, 33, "hold"),  # It would run off the table.
    ],
)
def test_it_answers_a_charge(gear, enemy, y, answer):
    target = unit("B1", 30, y, gear, models=15)
    game = charging(off(target, "front", 5, "R1", models=15, **enemy), target).play("R1 charge B1")
    assert advice(game) == f"B1 {answer}"
    order, _ = plans.follow(FLAGSHIP, game.state, game.decision, Side.BLUE, drafted(game))
    assert order == f"B1 {answer}".replace("counter-charge", "charge R1")


def test_its_last_unit_never_flees():
    target = unit("B1", 30, 20, "Swift", models=15)
    game = alone(off(target, "front", 5, "R1", models=15, **ELITE), target, phase="charge")
    assert advice(game.play("R1 charge B1")) != "B1 flee"


def test_it_closes_on_a_distant_enemy():
    game = acted(alone(unit("R1", 30, 5), unit("B1", 30, 35)))
    assert game.gap("R1", "B1") < 23


def test_it_seeks_a_flank():
    horse = unit("R1", 38, 12, "Lance and Shield", type="Cavalry", models=8)
    game = acted(alone(horse, unit("B1", 30, 20, models=20, activated=True)))
    assert [edge is not Edge.FRONT for _, edge in threats(game, "B1")] == [True]


def test_it_does_not_leave_its_flank_open():
    foot = unit("R1", 30, 20, models=20)
    game = acted(alone(foot, off(foot, "right", 3, "B1", models=20, activated=True)))
    assert all(edge is Edge.FRONT for _, edge in threats(game, "R1"))


def test_it_keeps_out_of_a_stronger_enemys_reach():
    knights = unit("B1", 30, 30, type="Cavalry", activated=True, **ELITE)
    assert not threats(acted(alone(unit("R1", 30, 11), knights)), "R1")


def test_foot_keep_near_their_line():
    def ends_at(friend_x):
        friend = unit("R2", friend_x, 10, activated=True)
        return acted(alone(unit("R1", 30, 5), friend, unit("B1", 30, 35)))["R1"].block.centre.x

    assert ends_at(15) < 29 < 31 < ends_at(45)


def test_it_finds_a_way_round_a_wall():
    game = alone(
        unit("R1", 30, 12), unit("B1", 30, 30), terrain=[terrain("building", 28, 15, 32, 18)]
    )
    assert abs(acted(game)["R1"].block.centre.x - 30) > 2


def test_it_rallies():
    assert advice(Game(unit("R1", 30, 20, fleeing=True))) == "R1 rally"


def test_it_takes_an_objective():
    game = alone(unit("R1", 19, 12), unit("B1", 45, 37), scenario="objectives")
    assert acted(game).state.holders == (Side.RED, None, None)


def test_it_gambles_on_the_last_turn_unless_it_is_winning():
    target = unit("B1", 30, 20, "Frenzy", models=15, cost=100)
    red = off(target, "front", 3, "R1", models=15, power=4, cost=80)
    routed = unit("B2", 50, 30, fleeing=True, cost=300)
    assert advice(charging(red, target, turn=7)) == "R1 charge B1"
    assert advice(charging(red, target, routed, turn=7)) == "pass"


def test_easy_makes_mistakes_that_luck_alone_decides():
    target = unit("B1", 30, 20, models=15)
    game = charging(off(target, "front", 3, "R1"), target)

    def choices(level):
        return [advice(game, level, seed) for seed in range(20)]

    assert set(choices(Level.NORMAL)) == {"pass"}
    assert set(choices(Level.EASY)) == {"pass", "R1 charge B1"}
    assert choices(Level.EASY) == choices(Level.EASY)


def test_a_plan_orders_every_unit_that_is_waiting():
    game = alone(
        unit("R1", 25, 5), unit("R2", 35, 5), unit("R3", 45, 5, activated=True), unit("B1", 30, 35)
    )
    assert sorted(each.slot.unit for each in drafted(game).orders) == ["R1", "R2"]


def test_a_plan_leaves_its_last_units_to_see_what_a_near_enemy_does():
    army = [unit(f"R{n}", 18 + 6 * n, 12) for n in (1, 2, 3)]
    assert len(drafted(alone(*army, unit("B1", 30, 24))).orders) == 2
    assert len(drafted(alone(*army, unit("B1", 30, 24, activated=True))).orders) == 3


def test_a_plan_declares_its_charges_and_then_no_more():
    target = unit("B1", 30, 20)
    game = charging(off(target, "left", 5, "R1", models=20), target)
    assert [each.order for each in drafted(game).orders] == ["R1 charge B1", "no charges"]


def test_a_plan_in_deployment_is_only_a_standing_reaction():
    state = new_battle(0)
    (line,) = FLAGSHIP.computer.draft(state, Side.RED, Level.NORMAL, random.Random(0))
    assert plan_text.extend(FLAGSHIP, state, Side.RED, plans.Plan(), str(line)).standing


@pytest.mark.parametrize("side", Side)
def test_it_beats_the_random_player(side):
    players = {side: self_play.ComputerPlayer(), side.enemy: self_play.random_player}
    assert self_play.simulate_one(FLAGSHIP, 650, players, "test").result.winner is side


def test_a_battle_by_plans_needs_far_fewer_hand_offs():
    def handoffs(level, plans):
        players = dict.fromkeys(Side, self_play.ComputerPlayer(level, plans))
        record = self_play.simulate_one(FLAGSHIP, 650, players, "test")
        assert record.result
        return record.handoffs

    assert handoffs(Level.NORMAL, plans=True) < handoffs(Level.EASY, plans=False) / 2


@pytest.mark.parametrize(("gear", "volleys"), [((), 1), (("Longbow",), 2)])
def test_it_fires_a_commanders_weapon(gear, volleys):
    game = Game(unit("R1", 30, 5, *gear, commander=captain("Handgun")), unit("B1", 30, 22))
    game.state.units["R9"].activated = True
    assert len(game.play(advice(game)).rolls("hit", "R1")) == volleys
