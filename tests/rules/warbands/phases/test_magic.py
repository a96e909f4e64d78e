"""Spells and magic armor (W25, W28)."""

import pytest

from rules.core.game.answers import Action
from rules.core.sides import Side
from tests.rules.warbands.invariants import RULES
from tests.rules.warbands.table import Game, unit
from tests.support.game import terrain


def casting(*units, **position):
    return Game(unit("R1", "wizard", 10, 5), *units, phase="magic", **position)


@pytest.mark.parametrize(("faces", "damage"), [((2, 3), 0), ((3, 3, 2), 1), ((3, 3, 5), 3)])
def test_bolt_is_cast_on_six_and_allows_no_save(faces, damage):
    game = casting(unit("B1", "giant", 10, 15)).order("R1 cast Bolt on B1", *faces)
    assert game["B1"].damage == damage
    game.refuses("R1 cast Ward", "W18")


def test_example_7_magic_armor_works_against_spells_and_a_dead_general_earns_a_point():
    game = casting(unit("B1", "captain", 10, 15, general=True, damage=4))
    game.order("R1 cast Bolt on B1", 6, 6, 6, 2, 4, 5)
    assert (game.roll("magic armor").result, game["B1"].destroyed, game.score) == (1, True, (1, 0))


def test_a_general_in_a_unit_falls_last_and_shields_nobody_else():
    game = casting(unit("B1", "guard", 10, 15, models=2, general=True))
    game.order("R1 cast Bolt on B1", 6, 6, 6, 5)
    assert (game["B1"].models, game["B1"].damage, game.score) == (1, 0, (0, 0))
    assert game.roll("magic armor").dice == (5,)


def test_mend_restores_a_wounded_model_up_to_its_health():
    game = casting(unit("R2", "guard", 10, 15, models=3, damage=1), unit("R3", "spears", 20, 10))
    game.refuses("R1 cast Mend on R3", "W28", "no wounded")
    game.order("R1 cast Mend on R2", 3, 3, 6)
    assert (game["R2"].models, game["R2"].damage) == (3, 0)


def test_ward_is_cast_on_seven_does_not_stack_and_lasts_until_the_casters_next_turn():
    game = casting(unit("R2", "wizard", 12, 5), unit("R3", "wizard", 14, 5))
    assert game.order("R3 cast Ward on R1", 3, 3)["R1"].armor == 1
    assert game.order("R1 cast Ward", 3, 4)["R1"].armor == 2
    game.refuses("R2 cast Ward on R1", "W28", "do not stack")
    assert game.until(2, "morale", "blue")["R1"].armor == 2
    assert game.until(3, "move", "red")["R1"].armor == 1


def test_a_spell_needs_a_wizard_range_sight_and_the_right_side():
    game = casting(unit("B1", "giant", 10, 25.1), unit("B2", "giant", 20, 5))
    game.refuses("R1 cast Bolt on B1", "W28", '18.1"').refuses("R1 cast Bolt on R1", "W28")
    game.refuses("R1 cast Ward on B2", "W28", "friends").refuses("R20 cast Ward", "W28", "Wizard")
    game.refuses("R1 cast Bolt", None, "at whom").refuses("R1 cast Blot on B2", None, "no spell")
    game = casting(unit("B2", "giant", 20, 5), terrain=[terrain("rocks", 14, 0, 16, 10)])
    game.refuses("R1 cast Bolt on B2", "W28", "cannot see")
    assert casting(unit("B1", "captain", 10, 6.5)).allows("R1 cast Bolt on B1")


@pytest.mark.parametrize(
    ("words", "warded"),
    [("on me", "R1"), ("on himself", "R1"), ("on", "R1"), ("R2", "R2"), ("at bowmen", "R2")],
)
def test_a_spell_goes_where_the_player_meant(words, warded):
    game = casting(unit("R2", "archers", 16, 5), unit("R3", "catapult", 5, 5))
    game.order(f"R1 cast Ward {words}", 3, 4)
    assert [id for id in ("R1", "R2", "R3") if game[id].warded] == [warded]


def test_options_offer_every_spell_that_can_be_cast():
    friends = [unit(f"R{n}", "captain", 2 * n, 8, damage=n == 2) for n in range(2, 10)]
    game = Game(unit("R1", "wizard", 10, 5), *friends, unit("B1", "giant", 10, 20), phase="magic")
    spells = {option.ability for option in game.options("R1")}
    assert spells == {"Bolt", "Mend", "Ward", None}
    assert not RULES.can(game.state, Side.RED, "R2", Action.ABILITY)
