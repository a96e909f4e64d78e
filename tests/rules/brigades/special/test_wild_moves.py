"""Giants, stampedes, and engines that move in ways of their own."""

import pytest

from tests.rules.brigades.table import Game, bows, hero, hits, levy, maker, ruled

giant = maker("monster", 8, hits=8)
elephants = maker("monster", 5, hits=4, stands=3)
engine = maker("machine", 2, hits=4)
FAILS = [6, 6]


def wild(dice, *others, x=50):
    game = Game(giant("R1", x, 40, **ruled("goes wild")), hero("R9", x + 10, 30), *others)
    return game.apply("R1 advance 5", [*FAILS, *dice])


def test_a_giant_that_fails_an_order_neither_blunders_nor_goes_at_half_pace():
    game = Game(giant("R1", 50, 40, **ruled("goes wild")), hero("R9", 60, 30))
    assert "will then go wild" in " ".join(game.preview("R1 advance 5").lines)
    game.apply("R1 advance 5", [5, 5, 1])
    assert (game.centre("R1"), game.state.faltering) == ((50, 40), ())
    assert not wild([1]).rolls("blunder")


def test_a_giant_makes_for_the_nearest_edge_and_may_leave_by_it():
    assert wild([2]).centre("R1") == (50, 20)
    assert wild([2, 1], x=10)["R1"].absent


def test_a_giant_attacks_a_friend_in_its_way():
    game = wild([2, *hits(4, 10)], levy("R2", 50, 25))
    assert game.attack("R1") == [(10, 4)]
    assert (len(game["R2"].roles), game.centre("R2")[1]) == (2, 21)


def test_a_giant_throws_at_the_nearest_unit_even_a_friend():
    game = wild([3, 2, 6, 6, 1], levy("R2", 50, 50), levy("B1", 50, 70))
    assert (game["R2"].shot_hits, game["B1"].shot_hits) == (2, 0)
    assert not wild([3, 1], levy("R2", 50, 50)).attack("R1")


def test_a_giant_walks_through_friends_and_confuses_them():
    game = wild([4], levy("R2", 50, 48))
    assert (game.centre("R1"), game["R2"].confused) == ((50, 60), True)


@pytest.mark.parametrize(("face", "y", "dice"), [(5, 60, 10), (5, 75, None), (6, 75, 18)])
def test_a_giant_rushes_at_an_enemy(face, y, dice):
    game = wild([face], levy("B1", 50, y))
    assert game.foes("R1") == (["B1"] if dice else [])
    if dice:
        assert game.until(2, "command", "blue").attack("R1")[0] == (dice, 4)


def stampede(dice, *others):
    herd = elephants("R1", 50, 40, confused=True, **ruled("stampedes"))
    return Game(herd, hero("R9", 70, 30), *others, phase="start").proceed(dice)


def test_stampeding_beasts_run_from_an_enemy_and_take_no_orders():
    game = stampede([3], levy("B1", 50, 70))
    assert game.centre("R1") == (50, 20)
    game.refuses("R1 advance 5", "C22", "stampeding")


def test_stampeding_beasts_charge_an_enemy_behind_them_and_must_pursue():
    game = stampede([1], levy("B1", 50, 25, facing=0))
    assert game.foes("R1") == ["B1"]
    game.until(2, "combat").play(dice=()).proceed(hits(1, 21))
    assert game.attack("R1") == [(21, 4)]
    game.refuses("R1 stand", "C37", "must pursue")


def test_stampeding_beasts_fight_a_friend_for_two_rounds():
    game = stampede([5, *hits(1, 21)], levy("R2", 50, 55))
    assert [dice for dice, _ in game.attack("R1")] == [21, 18]


def test_shooting_starts_a_stampede():
    game = Game(bows("R1", 50, 40), elephants("B1", 50, 55, **ruled("stampedes")), phase="shooting")
    assert "B1 is stampeding" in game.play("R1 shoot", dice=[6, 1, 1, 6]).text


def test_a_self_driven_engine_moves_once_as_far_as_its_die_allows():
    units = engine("R1", 50, 20, **ruled("self-driven")), levy("R2", 80, 20), hero("R9", 70, 15)
    game = Game(*units, phase="start").proceed([4])
    assert game.options("R1")[0].label == "Advance 40 cm · no order needed"
    game.refuses("R1 advance 41", "C6").refuses("R1 advance 5 by R9", "C13", "takes no orders")
    assert "R9 will give no more" in str(game.apply("R2 advance 5").preview("R1 advance 40").lines)
    game.apply("R1 advance 40")
    assert (game.centre("R1"), game.rolls("order"), game["R9"].finished) == ((50, 60), [], True)
    assert not game.allows("R1 advance 1")


def test_a_pushed_engine_needs_infantry_and_cannot_retreat():
    bell = engine("R1", 50, 40, **ruled("pushed"))
    game = Game(bell, levy("R2", 57, 40), hero("R9", 50, 30))
    game.refuses("R1 advance 5", "C15", "infantry")
    assert game.allows("R1 R2 advance 5")
    fight = Game(bell, levy("B1", 50, 43), phase="combat").proceed([1, 1, 6])
    assert fight["R1"].destroyed
