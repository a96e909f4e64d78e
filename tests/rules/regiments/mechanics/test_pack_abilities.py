"""What a pack's abilities do in play, beyond what any built-in one does."""

import pytest

from rules.regiments.mechanics import charges
from tests.rules.regiments.table import Game, ability, about, captain, change, unit

RULE = "abilities"
SHARPEN = change("skill", 1)


def led_by(*abilities, models=10, **keys):
    return unit("R1", 30, 10, models=models, commander=captain(abilities=abilities, **keys))


def test_a_war_machine_moves_by_its_own_ability_and_only_for_that_turn():
    haul = ability("Haul", "self", effects=change("move", 6), lasts="turn")
    game = Game(unit("R1", 30, 10, type="War Machine", abilities=[haul]))
    game.refuses("R1 advance 6", "G28")
    game.play("R1 use Haul; advance 6")
    assert game["R1"].front[1] == about(16)
    assert game.finish_turn()["R1"].move == 0


def test_a_move_may_become_nothing_whatever_adds_to_it():
    root = ability("Root", "self", effects=[{"change": "move", "times": 0}])
    game = Game(unit("R1", 30, 10, "Swift", abilities=[root]))
    game.refuses("R1 use Root; advance 1", "G28")


def test_a_unit_that_is_rooted_for_this_turn_is_still_a_threat_for_the_next():
    root = ability("Root", "self", effects=[{"change": "move", "times": 0}], lasts="turn")
    game = Game(unit("R1", 30, 10, abilities=[root]), unit("B1", 30, 15)).play("R1 use Root")
    (threat,) = charges.threats(game.state, game.state.units["B1"])
    assert (threat.charger, game["R1"].move) == ("R1", 0)


def test_an_ability_for_the_army_reaches_only_those_that_it_names_however_far():
    cry = ability("Cry", "army", effects=SHARPEN, only="Cavalry")
    others = unit("R2", 55, 30, type="Cavalry"), unit("B1", 10, 30, type="Cavalry")
    game = Game(led_by(cry), *others).play("R1 use Cry")
    assert [id for id, each in game.state.units.items() if each.spells] == ["R2"]
    Game(led_by(cry)).refuses("R1 use Cry", RULE, "no target in the army")


def test_a_target_of_the_wrong_kind_is_refused():
    tune = ability("Tune", "friend", range=12, effects=SHARPEN, only="War Machine")
    Game(led_by(tune)).refuses("R1 use Tune on R1", RULE, "only for War Machine")


@pytest.mark.parametrize(("costs", "left"), [("wound", (10, 1)), ("model", (9, 0))])
def test_an_ability_may_cost_a_wound_or_a_model_but_never_the_last(costs, left):
    pact = ability("Pact", "self", effects=SHARPEN, costs=costs)
    paid = Game(led_by(pact)).play("R1 use Pact").state.units["R1"]
    assert (paid.models, paid.commander_wounds) == left
    Game(led_by(pact, models=1, carrying=2)).refuses("R1 use Pact", RULE, "none to spare")


def test_an_ability_may_need_a_wounded_user():
    fury = ability("Fury", "self", effects=SHARPEN, if_wounded=True)
    Game(led_by(fury)).refuses("R1 use Fury", RULE, "must be wounded")
    assert Game(led_by(fury, carrying=1)).play("R1 use Fury")["R1"].stats["skill"] == 4


def test_an_ability_rallies_a_unit_with_no_test():
    horn = ability("Horn", "friend", range=20, rallies=True)
    game = Game(led_by(horn), unit("R2", 40, 10, fleeing=True))
    game.refuses("R1 use Horn on R1", RULE, "not fleeing")
    game.play("R1 use Horn on R2")
    assert (game["R2"].fleeing, game["R2"].activated, game.all("roll")) == (False, False, [])


def test_an_ability_restores_spells_but_not_itself():
    spark = ability("Spark", "self", kind="minor spell", effects=SHARPEN)
    recall = ability("Recall", "self", kind="major spell", restores=True)
    game = Game(led_by(spark, recall)).play("R1 use Spark")
    game.until(3, "strategic").play("pass", "R1 use Recall")
    assert game.state.units["R1"].used == ("Recall",)
