import pytest

from tests.rules.warbands.invariants import RULES
from tests.rules.warbands.table import Game, row, stats
from tests.support.game import terrain
from tests.support.special_rules import change, from_template, ruled

WALL, WOOD = terrain("building", 15, 12, 25, 13), terrain("forest", 15, 14, 25, 18)
FIGHTER = {"type": "Elites", "stats": stats(health=9), "melee": "1/4+/0/1", "wizard": True}


def pair(phase, gap=5, **position):
    red = {"id": "R1", "at": [20, 10], "ranged": "12: 1/4+/0/1", **FIGHTER}
    return Game(red, {"id": "B1", "at": [20, 11 + gap], **FIGHTER}, phase=phase, **position)


@pytest.mark.parametrize(
    ("owner", "effect", "dice", "rolls", "damage"),
    [
        ("R1", change("attacks", 1), [6, 6], (4, 5), 2),
        ("R1", change("to hit", 1), [3], (3, 5), 1),
        ("R1", change("to hit", 1, when="in melee"), [4], (4, 5), 1),
        ("R1", change("pierce", 1), [4, 5], (4, 6), 1),
        ("R1", change("damage", 2, against="Elites"), [4], (4, 5), 3),
        ("R1", {"reroll": "misses"}, [1, 4], (4, 5), 1),
        ("B1", {"reroll": "failed saves"}, [4, 1, 5], (4, 5), 0),
        ("B1", {"reroll": "successful saves"}, [4, 6, 1], (4, 5), 1),
        ("B1", change("to hit", -1, affects="opponent"), [5], (5, 5), 1),
        ("B20", change("armor", 1, affects="army"), [4, 4], (4, 4), 0),
    ],
)
def test_a_shot(owner, effect, dice, rolls, damage):
    game = ruled(pair("shoot"), owner, effect).apply("R1 shoot B1", dice)
    assert (game.roll("hit").target, game.roll("save").target) == rolls
    assert game["B1"].damage == damage


@pytest.mark.parametrize(
    ("position", "effect", "order"),
    [
        ({"phase": "move", "gap": 20}, change("move", 2), "R1 advance 7"),
        ({"phase": "shoot", "gap": 14}, change("range", 2), "R1 shoot B1"),
        ({"phase": "shoot", "terrain": [WALL]}, {"grant": "needs no sight"}, "R1 shoot B1"),
    ],
)
def test_a_rule_allows_an_order(position, effect, order):
    assert not pair(**position).allows(order)
    assert ruled(pair(**position), "R1", effect).allows(order)


@pytest.mark.parametrize(
    ("phase", "order", "effect", "dice", "chance"),
    [
        ("charge", "R1 charge B1", change("charge roll", 3), [2, 2], "92%"),
        ("charge", "R1 charge B1", {"reroll": "failed charges"}, [1, 1, 4, 4], "83%"),
        ("magic", "R1 cast Ward", change("casting roll", 3), [2, 2], "92%"),
        ("magic", "R1 cast Ward", {"reroll": "failed spells"}, [1, 1, 4, 4], "83%"),
    ],
)
def test_a_roll_on_two_dice(phase, order, effect, dice, chance):
    game = ruled(pair(phase, 7), "R1", effect)
    assert chance in game.preview_text(order)
    game.order(order, *dice)
    assert game["R1"].warded or game.state.engaged_with(game["R1"])


@pytest.mark.parametrize(
    ("effect", "dice", "left"),
    [
        (change("bravery", 1), [6], 4),
        ({"reroll": "failed tests"}, [6, 1], 5),
        ({"grant": "fearless"}, [], 5),
    ],
)
def test_morale(effect, dice, left):
    game = Game(row("R1", "spears", 20, 10, 5, lost=2, stats=stats()), phase="morale")
    assert ruled(game, "R1", effect).step(*dice)["R1"].models == left


def test_an_aura_on_enemies_in_contact_settles_who_strikes_first():
    dread = change("initiative", -1, affects="enemies in contact")
    assert "B1 strikes first" in ruled(pair("charge"), "B1", dread).preview_text("R1 charge B1")
    assert ruled(pair("fight", 0.5), "B1", dread).step(1, 1).strikers == ["B1", "R1"]


def test_ignoring_cover():
    game = ruled(pair("shoot", terrain=[WOOD]), "R1", {"grant": "ignores cover"})
    assert game.apply("R1 shoot B1", [4]).roll("save").target == 5


def test_retreating_freely():
    game = ruled(pair("move", 0.5), "R1", {"grant": "retreats freely"})
    assert not game.order("R1 retreat")["R1"].winded


def test_weight():
    assert ruled(pair("move"), "R1", change("weight", 2))["R1"].weight(2) == 10


def test_a_mount_has_its_own_move_and_weapon():
    game = pair("move", 20)
    game["R1"].sheet = from_template(RULES, "Reed Witch", "Giant Heron").sheet
    assert game.allows("R1 advance 10")
    assert str(game["R1"].sheet.melee) == "2/4+/1/1"


@pytest.mark.parametrize(
    ("effect", "told"),
    [
        (change("attacks", 1), "2 attacks ({} +1)"),
        (change("pierce", 1), "+1, {} −1)"),
        (change("damage", 2), "3 damage (3 each, {} +2)"),
        ({"grant": "ignores cover"}, "save 5+ (Armor 2, {} cancels cover)"),
    ],
)
def test_an_attack_names_each_rule_that_changes_it(effect, told):
    game = ruled(pair("shoot", terrain=[WOOD]), "R1", effect)
    assert told.format(game["R1"].rules[0].name) in game.apply("R1 shoot B1", [6]).report


def test_the_preview_of_a_charge_names_the_rule_that_changes_its_roll():
    game = ruled(pair("charge"), "R1", change("charge roll", 2))
    told = f"It needs 3 or more on two dice ({game['R1'].rules[0].name} −2)"
    assert told in game.preview_text("R1 charge B1")
