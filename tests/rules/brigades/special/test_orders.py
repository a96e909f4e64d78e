"""Special rules about initiative, orders, brigades and characters."""

import pytest

from rules.core.refusals import Refusal
from tests.rules.brigades.table import (
    Game,
    fiends,
    general,
    hero,
    horse,
    levy,
    maker,
    ruled,
    wizard,
)
from tests.support.game import terrain

beast = maker("monster", 4, hits=4)
WOOD, MARSH = (terrain(kind, 40, 30, 60, 50) for kind in ("forest", "marsh"))
FAR_HERO = hero("R9", 50, 90)
NEAR_HERO = hero("R9", 50, 25)


def needs(*effects, by=NEAR_HERO, others=(), order="R1 advance 5"):
    return Game(levy("R1", 50, 40, **ruled(*effects)), by, *others).needs(order)


def brigade(*units, by=NEAR_HERO):
    """Stand units side by side, each given as its name and the effects of its rule."""
    placed = (
        levy(f"R{n}", 2 + 12 * n, 40, name=name, **ruled(*effects, name=f"{name} rule"))
        for n, (name, *effects) in enumerate(units, 1)
    )
    game = Game(*placed, by)
    return game, " ".join(f"R{n + 1}" for n in range(len(units))) + " advance 5"


def test_a_rule_changes_the_roll_for_orders_to_a_unit_or_from_a_character():
    assert needs({"change": "orders", "by": -1}) == 7
    proud = {"change": "orders", "by": -1, "against": "general"}
    assert (needs(proud), needs(proud, by=general("R9", 50, 25))) == (8, 8)
    aloof = ruled({"change": "command", "by": -1, "against": "infantry"}, name="Aloof")
    assert needs("fearless", by=hero("R9", 50, 25, **aloof)) == 7
    bell = ruled({"change": "command", "by": -1, "affects": "enemies", "range": 70}, name="Bell")
    assert needs("fearless", others=[levy("B1", 50, 80, **bell)]) == 7


def test_a_character_may_re_roll_failed_orders():
    game = Game(levy("R1", 50, 40), hero("R9", 50, 25, **ruled({"reroll": "failed orders"})))
    assert game.apply("R1 advance 5", [6, 5, 2, 2]).centre("R1") == (50, 45)


def test_a_unit_may_ignore_distance_but_not_for_a_whole_brigade():
    hardy = {"change": "distance penalty", "times": 0}
    assert (needs("fearless", by=FAR_HERO), needs(hardy, by=FAR_HERO)) == (6, 8)
    assert needs(hardy, by=FAR_HERO, others=[levy("R2", 62, 40)], order="R1 R2 advance 5") == 6


def test_a_unit_may_ignore_some_terrain_or_a_near_enemy():
    woodsmen = {"grant": "no terrain penalty", "when": "in a wood"}
    assert (needs(woodsmen, others=[WOOD]), needs(woodsmen, others=[MARSH])) == (8, 7)
    assert needs("no enemy penalty", others=[levy("B1", 70, 40)]) == 8


def test_guards_obey_the_general_at_any_distance_for_their_first_order():
    loyal = {"grant": "loyal", "value": 10, "when": "first order", "against": "general"}
    game = Game(levy("R1", 50, 40, **ruled(loyal)), general("R9", 50, 90))
    assert game.needs("R1 advance 5") == 10
    assert game.apply("R1 advance 5").needs("R1 advance 5") == 6
    assert needs(loyal) == 8


def test_a_penalty_may_be_waived_by_company():
    rabble = "Rabble", {"change": "orders", "by": -1, "when": "among its own kind"}
    escort = {"grant": "escort", "value": 1, "names": ["Guards"]}
    slaves = "Slaves", escort, {"change": "orders", "by": -1, "when": "unescorted"}
    guards = "Guards", "fearless"
    leader = hero("R9", 26, 30)
    for units, target in (
        ((rabble, rabble), 7),
        ((rabble, guards), 8),
        ((slaves, guards, rabble), 8),
    ):
        game, order = brigade(*units, by=leader)
        assert game.needs(order) == target
    game, _ = brigade(slaves, rabble, guards, by=leader)
    assert game.needs("R1 R2 advance 5") == 7


@pytest.mark.parametrize(
    ("effect", "words"),
    [
        ("never brigaded", "never part of a brigade"),
        ({"grant": "brigaded only with", "names": ["Loners"]}, "only with Loners"),
        ({"grant": "not brigaded with", "names": ["Others"]}, "may not be brigaded with R2"),
    ],
)
def test_a_brigade_that_a_rule_bars_is_refused_and_not_offered(effect, words):
    game, order = brigade(("Loners", effect), ("Others", "fearless"))
    game.refuses(order, "C15", words)
    assert all("R2" not in str(option.order) for option in game.options("R1"))


def test_a_rule_may_allow_a_larger_brigade():
    swarm = "Swarm", {"change": "brigade size", "becomes": 6}
    game, order = brigade(*[swarm] * 6)
    assert game.allows(order)
    game, order = brigade(*[swarm] * 5, ("Others", "fearless"))
    game.refuses(order, "C15", "at most 4")


def test_some_units_heed_only_some_characters_or_those_close_by():
    golems = ruled({"grant": "ordered only by", "names": ["wizard"]})
    game = Game(levy("R1", 50, 40, **golems), NEAR_HERO, wizard("R8", 40, 30))
    game.refuses("R1 advance 5 by R9", "C13", "only from wizard")
    assert game.needs("R1 advance 5") == 7
    haughty = hero("R9", 50, 25, **ruled({"grant": "never orders", "names": ["infantry"]}))
    Game(levy("R1", 50, 40), haughty).refuses("R1 advance 5", "C13", "gives no orders")
    dull = ruled({"change": "order range", "becomes": 20})
    Game(levy("R1", 50, 40, **dull), FAR_HERO).refuses("R1 advance 5", "C13", "within 20")
    hoarse = hero("R9", 50, 90, **ruled({"change": "command range", "becomes": 30}))
    Game(levy("R1", 50, 40), hoarse).refuses("R1 advance 5", "C13", "within 30")


def test_a_unit_must_charge_only_the_enemies_that_its_rule_names():
    hungry = levy("R1", 50, 40, **ruled({"grant": "must charge", "against": "human"}))
    assert Game(hungry, levy("B1", 50, 55, **ruled("human"))).proceed().foes("R1") == ["B1"]
    assert Game(hungry, levy("B1", 50, 55)).allows("R1 evade")


def test_rules_limit_initiative():
    def game(effect):
        return Game(levy("R1", 50, 40, **ruled(effect)), levy("B1", 50, 55), NEAR_HERO)

    assert game("no initiative charge").needs("R1 charge B1") == 7
    assert game("no initiative charge").allows("R1 evade")
    game("never evades").refuses("R1 evade", "C12", "Knack")


def test_troops_with_no_initiative_do_not_follow_a_charge_on_initiative():
    slow = levy("R2", 50, 38, **ruled("no initiative"))
    game = Game(levy("R1", 50, 40), slow, levy("B1", 50, 55), NEAR_HERO)
    assert game.apply("R1 charge B1").needs("R2 support R1") == 7


def test_rules_change_pace_and_open_or_close_ground():
    assert Game(levy("R1", 50, 40, **ruled({"change": "move", "by": 5})), NEAR_HERO).allows(
        "R1 advance 25"
    )
    for effect, allowed in (("enters woods", True), ("goes as infantry", True), ("terror", False)):
        game = Game(beast("R1", 50, 25, **ruled(effect)), hero("R9", 30, 25), WOOD)
        assert game.allows("R1 advance 10") is allowed
    for effect, ground, ends in (
        ("enters water", "water", 40),
        ("terror", "water", 28),
        ("goes as a chariot", "scrub", 28),
    ):
        rider = hero("R9", 50, 25, **ruled(effect))
        game = Game(rider, terrain(ground, 40, 30, 60, 50), phase="character")
        assert game.apply("R9 to 50,40").centre("R9") == (50, ends)


@pytest.mark.parametrize(
    ("host", "character", "allowed"),
    [
        ("never joined", "terror", False),
        ({"grant": "joined only by", "names": ["wizard"]}, "terror", False),
        ({"grant": "joined only by", "names": ["hero"]}, "terror", True),
        ("terror", {"grant": "joins only", "names": ["infantry"]}, False),
        ("terror", {"grant": "never joins", "names": ["cavalry"]}, False),
        ("terror", {"grant": "never joins", "names": ["infantry"]}, True),
    ],
)
def test_rules_say_who_may_join_whom(host, character, allowed):
    units = horse("R1", 50, 40, **ruled(host)), hero("R9", 50, 25, **ruled(character))
    game = Game(*units, phase="character")
    assert game.allows("R9 join R1") is allowed
    assert any("Join R1" in option.label for option in game.options("R9")) is allowed


def test_an_aura_steadies_the_unstable():
    calm = ruled({"change": "instability", "by": 1, "affects": "friends", "range": 20})
    game = Game(fiends("R1", 50, 40, stands=2), hero("R9", 50, 25, **calm), phase="start")
    assert game.proceed([3]).roll("instability").result == 4


def test_a_position_file_names_a_word_that_the_game_lacks():
    with pytest.raises(Refusal, match="toughness"):
        Game(levy("R1", 50, 40, **ruled({"change": "toughness", "by": 1})))


def test_a_rule_shifts_a_blunder_and_says_who_takes_the_blame():
    stern = hero("R9", 50, 25, **ruled({"change": "blunder", "by": -1}, name="Stern"))
    proud = horse("R2", 59, 40, **ruled("takes the blame"))
    game = Game(levy("R1", 50, 40), proud, stern).apply("R1 R2 advance 5", [6, 6, 2])
    assert (game["R1"].penalty, game["R2"].penalty) == (0, 1)


def test_a_merciless_general_loses_command_twice_and_then_executes_for_no_points():
    units = [levy(f"R{n}", 20 * n, 40) for n in (1, 2, 3, 4)]
    heroes = [hero(f"R1{n}", 20 * n, 30) for n in (1, 2, 3)]
    game = Game(*units, *heroes, general("R9", 80, 30, **ruled("merciless")))
    for n in (1, 2, 3):
        game.apply(f"R{n} advance 5 by R1{n}", [6, 6, 4])
    assert [game[f"R1{n}"].destroyed for n in (1, 2, 3)] == [False, False, True]
    assert game.needs("R4 advance 5") == 7
    assert not game.ruleset.views.score(game.state, game["R1"].side.enemy)
