"""Shooting, and the unit types' part in it (W6 to W8, W10, W15, W22 to W24)."""

import pytest

from tests.rules.warbands.table import MISSES, Game, row, stats, unit
from tests.support.game import terrain

ARCHERS = row("R1", "archers", 10, 5, 6)


def shooting(*units, **position):
    return Game(*units, phase="shoot", **position)


def guarded(friend_y, kind="spears", shooter="archers", phase="shoot", **captain):
    """Put a Captain 15 from the shooter, with one of his friends straight between them."""
    units = unit("R1", shooter, 10, 5, models=1), unit("B1", "captain", 10, 21, **captain)
    return Game(*units, unit("B2", kind, 10, friend_y, models=1), phase=phase)


def test_example_2_a_warlord_near_a_closer_friend_cannot_be_picked_out():
    guarded(18).refuses("R1 shoot B1", "W6")
    guarded(17).refuses("R1 shoot B1", "W6")
    assert guarded(16.5).allows("R1 shoot B1")
    assert guarded(18, stats=stats(health=10), damage=9).allows("R1 shoot B1")


def test_a_warlord_is_exposed_if_closest_or_beside_only_warlords():
    assert guarded(23).allows("R1 shoot B1")
    assert guarded(18, "wizard").allows("R1 shoot B1")
    level = unit("B1", "captain", 11, 15), unit("B2", "spears", 9, 15, models=1)
    assert shooting(unit("R1", "archers", 10, 5, models=1), *level).allows("R1 shoot B1")


def test_a_warlord_is_kept_from_spells_but_not_from_charges():
    guarded(18, shooter="wizard", phase="magic").refuses("R1 cast Bolt on B1", "W6")
    units = unit("B1", "captain", 10, 15), unit("B2", "spears", 13, 13, models=1)
    assert Game(unit("R1", "captain", 10, 5), *units, phase="charge").allows("R1 charge B1")


def test_example_4_shooting_cavalry_that_moved():
    game = shooting(ARCHERS, row("B1", "lancers", 10, 15, 5, across=2, moved=True))
    game.order("R1 shoot B1", 1, 3, 4, 5, 5, 6, 2, 3, 4)
    assert (game.roll("hit").result, game.roll("save").target) == (3, 4)
    assert (game["B1"].models, game["B1"].damage) == (4, 0)


@pytest.mark.parametrize(
    ("kind", "order", "needs"),
    [("lancers", "B1 advance 1", 5), ("lancers", "B1 hold", 4), ("guard", "B1 advance 1", 4)],
)
def test_only_cavalry_that_moved_in_its_latest_turn_is_harder_to_hit(kind, order, needs):
    game = Game(ARCHERS, unit("B1", kind, 10, 20, moved=True), turn=2, phase="morale")
    game.until(2, "move", "blue").order(order).until(3, "shoot", "red")
    assert game.order("R1 shoot B1", *MISSES).roll("hit").target == needs


def test_cavalrys_own_shooting_is_unaffected():
    riders = unit("R1", "lancers", 10, 5, ranged="18: 1/4+/0/1", moved=True)
    game = shooting(riders, unit("B1", "spears", 10, 15)).order("R1 shoot B1", *MISSES)
    assert (game.roll("hit").target, game["R1"].armor) == (4, 3)


@pytest.mark.parametrize(("damage", "needs"), [(3, 4), (4, 5)])
def test_siege_at_half_health_is_worse_at_hitting_but_no_slower(damage, needs):
    game = shooting(unit("R1", "catapult", 10, 5, damage=damage), unit("B1", "spears", 10, 30))
    assert (game.order("R1 shoot B1", 1, 1).roll("hit").target, game["R1"].move) == (needs, 3)


def test_shooting_needs_a_weapon_range_sight_and_nobody_engaged():
    assert shooting(ARCHERS, row("B1", "spears", 10, 24, 5)).allows("R1 shoot B1")
    shooting(ARCHERS, row("B1", "spears", 10, 24.1, 5)).refuses("R1 shoot B1", "W22", '18.1"')
    target = row("B1", "spears", 10, 15, 5)
    game = shooting(ARCHERS, target, terrain=[terrain("building", 5, 9, 20, 11)])
    game.refuses("R1 shoot B1", "W22", "cannot see").refuses("R20 shoot B1", "W22", "no ranged")
    shooting(ARCHERS, target, unit("R2", "captain", 10, 16.5)).refuses("R1 shoot B1", "W19", "shot")
    shooting(ARCHERS, target, unit("B2", "giant", 10, 2.5)).refuses("R1 shoot B1", "W19", "shoot")


def test_a_one_always_fails_and_a_six_always_hits():
    archer = unit("R1", "archers", 10, 5, models=2, ranged="18: 1/6+/0/1")
    riders = unit("B1", "lancers", 10, 15, moved=True, warded=True, stats=stats(armor=6))
    game = shooting(archer, riders).order("R1 shoot B1", 6, 5, 1)
    assert (game.roll("hit").result, game.roll("save").target, game["B1"].models) == (1, 2, 4)


def test_pierce_can_leave_no_save_and_damage_spills_over_and_persists():
    game = shooting(
        unit("R1", "catapult", 10, 5), unit("B1", "guard", 10, 20, stats=stats(health=2))
    )
    game.order("R1 shoot B1", 6, 1)
    assert (game.roll("save").dice, game["B1"].models, game["B1"].damage) == ((), 4, 1)
    game.until(3, "shoot", "red").order("R1 shoot B1", 6, 1)
    assert (game["B1"].models, game["B1"].damage) == (2, 0)


@pytest.mark.parametrize(
    ("x", "tower", "needs"), [(10, False, 3), (7.4, False, 4), (10, True, 3), (18, True, 3)]
)
def test_cover_or_a_fortification_adds_one_armor_to_a_unit_wholly_in_it(x, tower, needs):
    units = [unit("B1", "guard", x, 15, models=1), *([unit("B2", "tower", x, 15)] if tower else [])]
    game = shooting(ARCHERS, *units, terrain=[terrain("ruins", 7, 12, 13, 18)])
    assert game.order("R1 shoot B1", 6, *MISSES).roll("save").target == needs


def test_armor_stops_at_zero_before_cover_is_added():
    target = unit("B1", "archers", 10, 15, models=1, stats=stats(armor=0))
    game = shooting(ARCHERS, target, terrain=[terrain("forest", 7, 12, 13, 18)])
    assert game.order("R1 shoot B1", 6, *MISSES).roll("save").target == 6


def test_a_bird_of_prey_has_three_attacks_within_twelve_and_needs_no_sight():
    spears, wall = row("R1", "spears", 10, 5, 10, bird=True), [terrain("rocks", 2, 9, 30, 11)]
    game = shooting(spears, row("B1", "spears", 10, 18, 5), terrain=wall)
    assert len(game.order("R1 shoot B1", *MISSES).roll("hit").dice) == 3
    shooting(spears, row("B1", "spears", 10, 18.1, 5)).refuses("R1 shoot B1", "W22")


@pytest.mark.parametrize(
    ("y", "hidden", "dice"), [(15, False, [6, 3]), (20, False, [6]), (15, True, [3])]
)
def test_bows_and_a_bird_each_attack_if_they_can_reach(y, hidden, dice):
    wall = [terrain("rocks", 2, 9, 30, 11)] if hidden else []
    game = shooting(ARCHERS | {"bird": True}, row("B1", "spears", 10, y, 5), terrain=wall)
    assert [len(roll.dice) for roll in game.order("R1 shoot B1", *MISSES).rolls("hit")] == dice


def test_a_report_shows_every_roll_and_why():
    units = row("R1", "archers", 10, 5, 2), unit("B1", "lancers", 10, 15, models=2, moved=True)
    game = Game(*units, phase="shoot", terrain=[terrain("forest", 5, 12, 15, 18)])
    assert game.order("R1 shoot B1", 4, 5, 2).report.splitlines() == [
        "R1 Fen Bowmen shoots B1 Errant Lancers: 2 attacks",
        "  hit 5+ (weapon 4+, Cavalry on the move −1): 5 · 4 → 1 hit",
        "  save 3+ (Armor 3, in cover +1): 2 → 1 damage",
        "B1 Errant Lancers takes 1 damage: one model on 1 of 2 health.",
    ]
