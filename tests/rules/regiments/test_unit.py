"""Units, commanders and Discipline tests: G1 to G12."""

import pytest

from rules.core.sides import Side
from rules.regiments.armies.catalogue import catalogue
from rules.registry import FLAGSHIP
from tests.rules.regiments.table import (
    BASE,
    TYPES,
    Game,
    ability,
    about,
    against,
    captain,
    change,
    duel,
    fight,
    off,
    shoot,
    unit,
    wounds,
)
from tests.support.game import terrain

BOLT = ability("Bolt", "enemy", range=20, hits="2", power=3, uses=2)
CHEER = ability("Cheer", "self", effects=change("skill", 1), uses=2)


def test_g1_a_unit_moves_whole_and_an_order_is_for_one_unit():
    game = Game(unit("R1", 30, 10), unit("R2", 40, 10))
    game.refuses("R1 advance 1; R2 advance 1", "G27", "one unit", "R1 and R2")
    moved = game.play("R1 advance 3")["R1"]
    assert (*moved.front, moved.block.width, moved.block.depth) == about(
        (30, 13, 5 * BASE, 2 * BASE)
    )


def test_g2_whatever_shows_a_stat_shows_its_current_value():
    game = Game(unit("R1", 30, 10, "Heavy Armor", "Greatweapon", abilities=[CHEER]))
    game.play("R1 use Cheer")
    current = {"skill": 4, "power": 4, "defense": 4, "attacks": 1, "wounds": 1, "discipline": 7}
    assert game["R1"].stats == current
    card = FLAGSHIP.views.card(game.state, None, "R1")
    shown = " ".join(line for _, lines in card.sections for line in lines)
    assert all(f"{stat.capitalize()} {value}" in shown for stat, value in current.items())
    assert "Move 7" in shown


@pytest.mark.parametrize("name", TYPES)
def test_g3_the_type_fixes_base_move_and_widths(name):
    (wide, deep), move, widths = TYPES[name]
    one = Game(unit("R1", 30, 20, type=name, models=1))["R1"]
    assert (one.block.width, one.block.depth) == about((wide / 25.4, deep / 25.4))
    assert one.move == move
    assert catalogue().types[name].widths == widths


def test_g3_there_are_no_other_types_and_a_large_monster_may_have_a_long_base():
    assert set(catalogue().types) == set(TYPES)
    assert catalogue().types["Large Monster"].on_long_base().base_mm == (50, 100)


@pytest.mark.parametrize(
    ("models", "width", "ranks"),
    [(4, 7, 1), (9, 7, 1), (10, 7, 2), (2, 2, 0), (3, 2, 1), (1, 1, 0)],
)
def test_g4_ranks(models, width, ranks):
    assert Game(unit("R1", 30, 20, models=models, width=width))["R1"].ranks == ranks


@pytest.mark.parametrize(("slain", "files", "rows"), [(4, 5, 2), (5, 5, 1), (7, 3, 1)])
def test_g4_casualties_leave_from_the_back_and_the_front_stays_put(slain, files, rows):
    target = shoot(dice=wounds(slain, 10))["B1"]
    assert target.front == about((10, 20))
    assert (target.block.width, target.block.depth) == about((files * BASE, rows * BASE))


def test_g4_an_enemy_on_a_shrunken_edge_closes_up():
    held = unit("B1", 30, 20, "Fearless", models=15, attacks=0)
    rear = against(held, "rear", "R2", attacks=0)
    game = fight(against(held, "front", "R1"), rear, held, dice=wounds(5, 10))
    assert game["R2"].front == about((30, 20 + 2 * BASE))


def test_g4_an_enemy_that_cannot_close_up_stays_engaged():
    held = unit("B1", 30, 20, "Fearless", models=15, attacks=0)
    rear = against(held, "rear", "R2", models=7, width=7, attacks=0)
    walls = [terrain("rocks", x, 20.5, x + 0.5, 20 + 3 * BASE) for x in (27.4, 32.1)]
    game = fight(against(held, "front", "R1"), rear, held, dice=wounds(5, 10), terrain=walls)
    assert game.gap("R2", "B1") == about(BASE)
    assert game["R2"].engaged == ["B1"]


def test_g4_an_enemy_does_not_leave_its_own_attacker_to_close_up():
    held = unit("B1", 30, 20, "Fearless", models=15, attacks=0)
    rear = against(held, "rear", "R2", attacks=0)
    pinning = against(rear, "rear", "B2", "Fearless", attacks=0)
    game = fight(against(held, "front", "R1"), rear, held, pinning, dice=wounds(5, 10))
    assert (game.gap("R2", "B1"), game["R2"].engaged) == (about(BASE), ["B1", "B2"])


def test_g4_enemies_close_up_after_a_spell_too():
    smite = ability("Smite", "enemy", combat=True, range=1, hits="5")
    held = unit("B1", 30, 20)
    game = Game(against(held, "rear", "R1", abilities=[smite]), held).play("R1 use Smite on B1")
    assert game["R1"].front == about((30, 20 + BASE))


def test_g5_the_pool_is_kept_across_turns():
    game = shoot(blue_wounds=3, dice=wounds(2, 10))
    assert (game["B1"].models, game["B1"].wounds) == (10, 2)
    game.until(3, "strategic").play("pass", "R1 shoot B1", dice=wounds(1, 10))
    assert (game["B1"].models, game["B1"].wounds) == (9, 0)


def test_g5_a_unit_with_no_models_is_destroyed():
    game = shoot(blue_models=3, dice=wounds(5, 10))
    assert game["B1"].destroyed
    assert game.all("wounds")[0].slain == 3
    game.refuses("B1 hold", "G5", "B1", "destroyed")


def test_g6_a_commander_takes_no_place_and_makes_no_rank():
    led = Game(unit("R1", 30, 20, models=7, commander=captain()))["R1"]
    assert (led.models, led.ranks) == (7, 1)
    full = Game(unit("R1", 30, 20, models=5, commander=captain()))["R1"]
    assert (full.block.width, full.block.depth) == about((5 * BASE, BASE))


@pytest.mark.parametrize("discipline", [9, 5])
def test_g7_the_commanders_discipline_replaces_the_units_even_if_lower(discipline):
    leader = captain(discipline=discipline, attacks=0)
    game = Game(unit("R1", 30, 20, fleeing=True, commander=leader)).play("R1 rally")
    assert game.roll("rally", "R1").target == discipline + 2
    game = duel(blue_commander=leader, blue_attacks=0, dice=wounds(1, 10))
    assert game.roll("break", "B1").target == discipline + 2 - 1


def test_g7_a_dead_commander_lends_no_discipline():
    game = duel(attacks=0, commander=captain(), blue_commander=captain(), dice=wounds(3, 3))
    assert game["B1"].commander is None
    assert game.roll("break", "B1").target == 7 + 2 - 3


def test_g8_a_commander_has_one_ability_besides_the_units_one():
    leader = captain(abilities=[BOLT, CHEER])
    game = Game(unit("R1", 30, 10, "Longbow", commander=leader), unit("B1", 30, 20))
    game.refuses("R1 use Bolt on B1; use Cheer", "G8", "one ability")
    game.refuses("R1 use Bolt on B1; use Bolt on B1", "G8", "one ability")
    game.play("R1 use Bolt on B1; shoot B1")
    assert [attack.how for attack in game.all("attack")] == ["ability", "shot"]


def test_g9_shots_and_ordinary_models_hit_the_retinue():
    for attack in (shoot, duel):
        game = attack(blue_commander=captain(defense=9, attacks=0), dice=wounds(4, 10))
        assert game.roll("save", "B1").target == 4
        assert (game["B1"].models, game["B1"].commander) == (6, {"wounds": 0})


@pytest.mark.parametrize("caused", [4, 6, 10])
def test_g9_wounds_left_over_are_lost(caused):
    game = shoot(blue_models=2, blue_wounds=2, blue_commander=captain(), dice=wounds(caused, 10))
    assert (game["B1"].models, game["B1"].commander) == (0, {"wounds": 0})


def test_g9_wounds_left_over_still_count_for_the_combat_score():
    game = duel(blue_models=1, blue_commander=captain(), dice=wounds(7, 10))
    assert game.scores == (7 + 1, 0)
    assert game["B1"].commander == {"wounds": 0}


def test_g10_a_lone_commander_is_one_base_with_only_its_own_stats_and_properties():
    game = shoot(
        blue=["Heavy Armor", "Longbow"],
        blue_type="Cavalry",
        blue_models=5,
        blue_commander=captain("Swift", defense=6),
        dice=wounds(5, 10),
    )
    alone = game["B1"]
    assert (alone.ranks, alone.move, alone.stats["defense"], alone.destroyed) == (0, 17, 6, False)
    assert (*alone.front, alone.block.width, alone.block.depth) == about(
        (10, 20, 25 / 25.4, 50 / 25.4)
    )
    game.refuses("B1 shoot R1", "G30", "nothing to shoot with")


def test_g10_ordinary_models_strike_a_lone_commander_on_its_own_stats():
    game = duel(skill=4, blue_models=0, blue_commander=captain(), dice=wounds(2, 10))
    assert (game.roll("hit", "R1").target, game.roll("save", "B1").target) == (4, 3)
    assert game["B1"].commander == {"wounds": 2}
    assert game.dice("B1") == [3]


@pytest.mark.parametrize(
    ("order", "dice"),
    [("R1 shoot B1; use Bolt on B1", wounds(2, 10)), ("R1 use Bolt on B1; shoot B1", [1, 1, 6])],
)
def test_g10_a_commander_left_alone_in_mid_order_saves_on_its_own_defense(order, dice):
    archers = unit("R1", 30, 10, "Longbow", commander=captain(abilities=[BOLT]))
    game = Game(archers, unit("B1", 30, 20, models=2, commander=captain(defense=6)))
    game.play(order, dice=dice)
    assert [save.target for save in game.rolls("save", "B1")] == [4, 2]


@pytest.mark.parametrize("mount", ["Large Monster", "Chariot"])
def test_g10_a_rider_dies_with_the_mount(mount):
    game = shoot(blue_type=mount, blue_wounds=2, blue_commander=captain(), dice=wounds(2, 10))
    assert game["B1"].destroyed


@pytest.mark.parametrize(("dice", "fleeing"), [([5, 6], False), ([6, 6], True)])
def test_g11_pass_on_discipline_plus_every_rank(dice, fleeing):
    game = Game(unit("R1", 30, 20, models=25, discipline=6, fleeing=True))
    assert game.play("R1 rally", dice=dice)["R1"].fleeing == fleeing


@pytest.mark.parametrize(
    ("discipline", "dice", "fleeing"), [(12, [6, 6], False), (1, [1, 1], True)]
)
def test_g11_no_roll_passes_or_fails_automatically(discipline, dice, fleeing):
    game = Game(unit("R1", 30, 20, models=2, discipline=discipline, fleeing=True))
    assert game.play("R1 rally", dice=dice)["R1"].fleeing == fleeing


def test_g12_shooting_losses_cause_no_test():
    game = shoot(dice=wounds(9, 10))
    rolled = game.all("roll") + game.finish_turn().all("roll")
    assert {roll.purpose for roll in rolled} == {"hit", "save"}


def test_g12_a_friend_fleeing_past_causes_no_test():
    loser = unit("B1", 30, 20, attacks=0, discipline=0)
    friend = off(loser, "rear", 1, "B2")
    game = fight(against(loser, "front", "R1"), loser, friend, dice=wounds(3, 10))
    assert game["B1"].fleeing
    assert not [roll for roll in game.all("roll") if roll.unit == "B2"]


def test_g12_a_commanders_death_causes_no_test():
    game = duel(
        attacks=0,
        commander=captain(),
        blue_commander=captain(attacks=0),
        dice=wounds(3, 3) + wounds(5, 10),
    )
    assert game["B1"].commander is None
    assert game.all("fight")[0].winner is Side.BLUE
    assert not game.rolls("break", "B1")
