from rules.core.game import auras
from rules.core.special_rules.rule import Rule
from rules.regiments.vocabulary import Stat
from tests.rules.regiments.table import Game, against, unit

BLUE_ARMY = {"B1": 1, "B2": 1, "B9": 1}


def with_rule(game, effect, *owners):
    rule = Rule.model_validate(
        {"name": "Banner", "effects": [{"change": "skill", "by": 1} | effect]}
    )
    for owner in map(game.state.units.get, owners):
        troops = owner.sheet.troops.model_copy(update={"properties": (rule,)})
        owner.sheet = owner.sheet.model_copy(update={"troops": troops})
    auras.spread(game.state)
    return game


def helped(game):
    return {id: by for id, u in game.state.units.items() if (by := u.body.stat(Stat.SKILL) - 3)}


def line():
    red = unit("R1", 10, 10)
    return Game(
        red, unit("R2", 18, 10), unit("R3", 18, 20), against(red, "front", "B1"), unit("B2", 40, 30)
    )


def test_an_aura_reaches_whom_it_says():
    assert helped(with_rule(line(), {"affects": "friends", "range": 6}, "R1")) == {"R1": 1, "R2": 1}
    assert helped(with_rule(line(), {"affects": "enemies", "range": 6}, "R2")) == {"B1": 1}
    assert helped(with_rule(line(), {"affects": "enemies in contact"}, "B1")) == {"R1": 1}
    assert helped(with_rule(line(), {"affects": "army"}, "B2")) == BLUE_ARMY


def test_two_auras_of_one_name_count_once():
    assert helped(with_rule(line(), {"affects": "army"}, "B1", "B2")) == BLUE_ARMY


def test_an_aura_follows_its_owner_and_is_saved_with_the_battle():
    game = with_rule(line(), {"affects": "friends", "range": 3}, "R2")
    assert helped(game) == {"R2": 1}
    assert helped(game.apply("R2 advance 6")) == {"R2": 1, "R3": 1}
    assert game.ruleset.load(game.ruleset.save(game.state)) == game.state
