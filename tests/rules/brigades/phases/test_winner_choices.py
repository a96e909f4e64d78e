"""What the winners of a round may choose, and the ways of saying it."""

import pytest

from rules.play.position_files import Script, play_position
from tests.rules.brigades.table import (
    RULES,
    Game,
    flyers,
    foot,
    hits,
    horse,
    levy,
    pikes,
    wagon,
)
from tests.support.game import terrain


def fight(*things, **keys):
    return Game(*things, phase="combat", **keys)


def pincer(loser=levy, y=50, x=57, **keys):
    """R2 is on the flank, and the loser slides along it."""
    units = levy("R1", 50, 48), levy("R2", x, 51, 270, stands=1), loser("B1", 50, y)
    return fight(*units, **keys).proceed(hits(1, 9))


def test_c37_a_winner_that_still_touches_may_pursue_and_has_the_bonus():
    game = pincer()
    assert game.foes("R2") == ["B1"]
    assert game.apply("R1 stand").apply("R2 pursue").proceed().proceed().attack("R2") == [(4, 4)]


def test_c37_or_it_may_stand_and_fight_on_without_or_fall_back():
    assert pincer().apply("stand").proceed().proceed().attack("R2") == [(3, 4)]
    assert pincer().apply("R2 fall back", [1, 1, 2]).centre("R2") == (61, 51)


def test_c37_infantry_that_keeps_hold_of_cavalry_pursues_on_the_spot():
    game = pincer(horse, y=51, x=54)
    game.refuses("R1 pursue", "C37")
    assert game.apply("R2 pursue").centre("R2") == (54, 51)
    assert "cannot pursue cavalry" in game.apply("R1 stand").report
    assert game.proceed().proceed().attack("R2") == [(4, 4)]


def test_c37_a_neighbour_that_is_charged_in_the_rear_may_be_pursued_too():
    game = Game(levy("R1", 53, 65, 180), horse("B1", 50, 50), horse("B2", 56, 50))
    assert sorted(game.apply("R1 charge B1")["R1"].impetus.outflanked) == ["B1", "B2"]


def beaten(loser=levy, y=50):
    return fight(levy("R1", 50, 48), levy("R2", 50, 46), loser("B1", 50, y)).proceed(hits(2, 9))


@pytest.mark.parametrize("order", ["stand", "hold", "the rest stand", "R1 R2 stand"])
def test_stand_never_means_pursue(order):
    game = beaten().play(order)
    assert (game.centre("R1"), game.centre("R2"), game.foes("R1")) == ((50, 48), (50, 46), [])


@pytest.mark.parametrize("order", ["pursue", "all pursue", "R2 R1 pursue"])
def test_one_word_sends_all_the_winners_on(order):
    assert len(RULES.preview(beaten().state, beaten().side, order).lines) > 2
    game = beaten().apply(order)
    assert (game.centre("R1"), game.centre("R2")) == ((50, 53), (50, 51))


def test_winners_are_not_offered_a_pursuit_that_none_can_make():
    game = beaten(horse, y=51)
    assert RULES.decision(game.state).prompt == "R1 and R2 won: stand or fall back."
    game.refuses("pursue", "C37")


@pytest.mark.parametrize(("order", "y"), [("fall back", 36), ("fall back 3", 43), ("back 30", 36)])
def test_c39_a_winner_falls_back_no_further_than_it_likes(order, y):
    assert beaten().apply(f"R2 {order}", [3, 3, 4]).centre("R2") == (50, y)


def test_c39_after_a_draw_a_standing_order_keeps_a_unit_close():
    game = fight(levy("R1", 50, 48), levy("B1", 50, 50))
    game.state.standing = {"red distance": "short"}
    game.proceed([*[1] * 18, 6, 6, 6, 2, 2, 2])
    assert (game.centre("R1"), game.centre("B1"), game["R1"].confused) == (
        (50, 47),
        (50, 56),
        False,
    )


def test_c34_cover_that_lasts_for_one_round_lets_a_unit_stay_after_a_draw():
    game = fight(horse("R1", 50, 46, charged=True), pikes("B1", 50, 50)).proceed()
    assert (game.centre("R1"), game.centre("B1")) == ((50, 43), (50, 50))
    camp = wagon("B2", 40, 51.5, 90, formation="laager"), foot("B1", 44, 50.5, stands=1)
    assert fight(horse("R1", 45, 47.5, stands=1), *camp).proceed().centre("B1") == (44, 50.5)


def test_f24_pursuers_lap_round_unless_told_not_to():
    def facings(standing):
        game = fight(levy("R1", 50, 48), levy("B1", 50, 50, stands=1)).proceed(hits(1, 9))
        game.state.standing = standing
        return {facing for *_, facing in game.apply("R1 pursue").stands("R1")}

    assert (facings({}), facings({"red wrap": "never"})) == ({0, 90, 180}, {0})


def test_a_position_may_begin_with_the_choice_that_follows_its_only_fight():
    document = {"phase": "combat", "unit": [levy("R1", 50, 48), levy("B1", 50, 50)]}
    script = Script(orders=("R1 pursue",), dice=hits(2, 18))
    assert any("pursues" in event.text for event in play_position(RULES, script, document).events)


def test_a_command_phase_in_which_nothing_can_be_done_is_not_waited_for():
    game = Game(flyers("R1", 50, 30), levy("B1", 50, 45), terrain("water", 30, 40, 70, 44))
    assert RULES.decision(game.state).units == ()
