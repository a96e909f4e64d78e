"""Special rules in combat, in pursuit, and in the score."""

import pytest

from tests.rules.brigades.table import (
    Game,
    cannon,
    flyers,
    foot,
    general,
    hero,
    hits,
    horse,
    levy,
    maker,
    ruled,
    skeletons,
)
from tests.support.game import terrain

beast = maker("monster", 8, hits=8, points=150)
FIRST_BLOOD = {"change": "attacks", "by": 1, "when": ["first round", "to the front"]}


def fight(*effects, enemy=None, unit=levy, others=(), **keys):
    """Put R1, with a rule, in contact with B1."""
    red = unit("R1", 50, 40, **ruled(*effects), **keys)
    return Game(red, enemy or levy("B1", 50, 42), *others, phase="combat")


def dice_of(game, id="R1"):
    return sum(dice for dice, _ in game.proceed().attack(id))


@pytest.mark.parametrize(
    ("effect", "charged", "dice"),
    [
        ({"change": "attacks", "by": 1}, False, 12),
        ({"change": "bonus attacks", "by": 2}, False, 11),
        ({"change": "charge bonus", "by": 1}, True, 15),
        ({"change": "charge bonus", "by": 1}, False, 9),
        ({"change": "charge bonus", "becomes": 0}, True, 9),
        ({"change": "attacks", "by": 1, "when": "charging"}, True, 15),
        ({"change": "attacks", "by": 1, "against": "monster"}, False, 9),
        ({"change": "attacks", "by": 1, "against": "infantry"}, False, 12),
        (FIRST_BLOOD, False, 12),
    ],
)
def test_a_rule_changes_the_dice_of_a_fight(effect, charged, dice):
    assert dice_of(fight(effect, charged=charged)) == dice


def test_a_first_round_bonus_is_not_for_the_rear_a_second_round_or_a_later_turn():
    assert dice_of(fight(FIRST_BLOOD, facing=180)) == 6
    for state in ({"rounds": 1}, {"locked": True}):
        game = fight(FIRST_BLOOD)
        for field, value in state.items():
            setattr(game["R1"], field, value)
        assert dice_of(game) == 9


def test_a_rule_may_name_a_people():
    hatred = {"change": "attacks", "by": 1, "against": "undead"}
    assert (dice_of(fight(hatred, enemy=skeletons("B1", 50, 42))), dice_of(fight(hatred))) == (
        12,
        9,
    )


def test_terror_and_fearlessness():
    dreadful = levy("B1", 50, 42, **ruled("terror"))
    assert dice_of(fight("fearless", enemy=dreadful)) == 9
    assert dice_of(fight("never evades", enemy=dreadful)) == 6


def test_auras_reach_a_joined_unit_friends_in_touch_and_enemies_in_contact():
    def aura(affects, by, **keys):
        return ruled({"change": "attacks", "by": by, "affects": affects, **keys}, name=affects)

    leader = hero("R2", 50, 37, joined="R1", **aura("joined unit", 1))
    assert dice_of(fight("fearless", others=[leader])) == 13
    for x, dice in ((62, 12), (63, 9)):
        relic = horse("R2", x - 3, 38, **aura("friends", 1, range=0))
        assert dice_of(fight("fearless", others=[relic])) == dice
    assert (
        dice_of(fight("fearless", enemy=levy("B1", 50, 42, **aura("enemies in contact", -1)))) == 6
    )


@pytest.mark.parametrize(("charged", "dice"), [(True, 9 + 3 + 5), (False, 9 + 3)])
def test_rolled_attacks_are_a_d6_on_the_charge_and_otherwise_a_d3(charged, dice):
    assert fight("rolled attacks", charged=charged).proceed([5]).attack("R1") == [(dice, 4)]


def test_more_hits_keep_a_stand_alive_and_regeneration_heals_them():
    game = fight({"change": "hits", "by": 1}, {"grant": "regenerates", "value": 2})
    game.proceed([*hits(3, 9), *hits(3, 9)])
    assert (len(game["R1"].roles), game["R1"].hits, len(game["B1"].roles)) == (3, 1, 2)


@pytest.mark.parametrize(("carried", "hurt"), [(4, False), (5, True)])
def test_a_monster_with_over_half_its_hits_gone_is_badly_hurt(carried, hurt):
    game = Game(beast("R1", 50, 40, hits=carried, **ruled("badly hurt")), phase="combat")
    game.until(2, "command", "blue")
    assert (game["R1"].hits, game["R1"].stamina) == (0, 4 if hurt else 8)
    card = game.ruleset.views.card(game.state, None, "R1")
    assert f"Attacks {4 if hurt else 8}," in str(card.sections)


@pytest.mark.parametrize(
    ("front", "back", "name", "supported"),
    [
        ("supported by its own", "fearless", "Others", False),
        ("supported by its own", "fearless", "Infantry", True),
        ("fearless", "supported by its own", "Others", True),
        ("fearless", "supports its own", "Others", False),
        ("no support", "fearless", "Infantry", False),
        ("fearless", "no support", "Infantry", False),
    ],
)
def test_some_troops_are_choosy_about_support(front, back, name, supported):
    game = fight(front, others=[levy("R2", 50, 38, name=name, **ruled(back))])
    assert ("R2" in game.state.layout.engaged) is supported
    game = Game(
        levy("R1", 50, 40, **ruled(front)),
        levy("B1", 50, 42),
        levy("R2", 50, 30, name=name, **ruled(back)),
        hero("R3", 40, 30),
    )
    assert game.allows("R2 support R1") is supported


@pytest.mark.parametrize(
    ("effect", "enemy", "pursues"),
    [
        ("fearless", horse("B1", 50, 43), False),
        ("pursues riders", horse("B1", 50, 43), True),
        ("pursues riders", flyers("B1", 50, 42), False),
        ("pursues anything", flyers("B1", 50, 42), True),
        ("fearless", flyers("B1", 50, 42, **ruled("pursued by anything")), True),
    ],
)
def test_rules_lift_the_bars_on_pursuit(effect, enemy, pursues):
    assert fight(effect, enemy=enemy).proceed(hits(1, 9)).allows("R1 pursue") is pursues


def test_artillery_that_pursues_anything_does_pursue():
    game = fight("pursues anything", unit=cannon, enemy=levy("B1", 50, 43))
    assert game.proceed(hits(1, 2)).allows("R1 pursue")


def test_a_unit_must_pursue_only_the_enemies_that_its_rule_names():
    zeal = {"grant": "must pursue", "against": "undead"}
    fight(zeal, enemy=skeletons("B1", 50, 42)).proceed([6, *[1] * 20]).refuses("R1 stand", "C37")
    assert fight(zeal).proceed(hits(1, 9)).allows("R1 stand")


def test_the_base_follows_the_rules():
    game = Game(
        levy("R1", 50, 40, **ruled("short edge")), beast("R2", 80, 40, **ruled("large base"))
    )
    assert (game["R1"].footprint.bounds.width, game["R2"].footprint.bounds.depth) == (6, 6)


def test_only_a_monster_that_storms_walls_charges_the_fortified():
    wall = terrain("high wall", 30, 50, 70, 50.5)
    for effect, allowed in (("storms walls", True), ("fearless", False)):
        game = Game(beast("R1", 50, 40, **ruled(effect)), foot("B1", 50, 51.5), wall)
        assert game.allows("R1 charge B1") is allowed


def test_the_score_and_the_break_point_follow_the_rules():
    def army(*effects):
        units = (foot(f"R{n}", 20 * n, 20, **ruled(*effects)) for n in (1, 2))
        plain = (foot(f"R{n}", 20 * n, 20) for n in (3, 4))
        return Game(*units, *plain, general("R5", 9, 9), foot("B1", 50, 90), bystanders=False)

    assert army("fearless").facts().break_point["red"] == 2
    assert army("not counted").facts().break_point["red"] == 1
    assert army({"change": "break point", "by": 1}).facts().break_point["red"] == 3
    for effect, alive, dead in (("death wish", 90, 45), ("no points", 0, 0), ("fearless", 0, 45)):
        game = army(effect)
        assert game.ruleset.views.score(game.state, game["B1"].side) == alive
        game["R1"].roles = ()
        assert game.ruleset.views.score(game.state, game["B1"].side) == dead
