import pytest

from rules.core.refusals import Refusal
from tests.rules.squads.table import FAR_BLUE, FAR_RED, SQUADS, Game, unit
from tests.support.game import terrain
from tests.support.special_rules import change, from_template, ruled

STATS = {"move": 5, "attack": "2/1", "range": "8/16", "wound": 9, "courage": 2, "save": 4}
WALL, RUINS = terrain("building", 15, 12, 25, 13), terrain("ruins", 15, 14, 25, 18)


def pair(gap=5, facing=0, **position):
    red = {"id": "R1", "stats": STATS, "bases": [(20, 10)], "facing": facing}
    blue = {"id": "B1", "stats": STATS, "bases": [(20, 11 + gap)]}
    return Game(red, blue, FAR_RED, FAR_BLUE, **position)


@pytest.mark.parametrize(
    ("owner", "effect", "hit", "save"),
    [
        ("R1", change("ranged attack", 1), (3, 4), 4),
        ("R1", change("to hit", 1, when="at short range"), (2, 3), 4),
        ("R1", change("to hit", 1, when="at long range"), (2, 4), 4),
        ("R1", change("to hit", 1, against="Vehicle"), (2, 4), 4),
        ("R1", change("short range", -4), (2, 5), 4),
        ("R1", change("save", 2, affects="opponent"), (2, 4), 6),
        ("B1", change("to hit", -1, affects="opponent"), (2, 5), 4),
        ("B1", change("save", becomes=2), (2, 4), 2),
        ("R9", change("to hit", 1, affects="army"), (2, 3), 4),
        ("R9", change("to hit", 1, affects="friends", range=6), (2, 4), 4),
        ("B1", change("to hit", -1, affects="enemies", range=6), (2, 5), 4),
    ],
)
def test_a_shot(owner, effect, hit, save):
    game = ruled(pair(), owner, effect)
    assert f"{hit[0]} dice at B1, hitting on {hit[1]}+" in " ".join(
        game.preview("R1 shoot B1").lines
    )
    game.play("R1 shoot B1", dice=[6])
    assert (game.dice("hit"), game.roll("save").target) == ([hit], save)


@pytest.mark.parametrize(
    ("owner", "effect", "dice", "wounds", "shaken"),
    [
        ("R1", {"reroll": "misses"}, [1, 1, 6, 6], 2, True),
        ("B1", {"reroll": "failed saves"}, [6, 6, 1, 1, 6, 6], 0, True),
        ("B1", {"reroll": "successful saves"}, [6, 6, 6, 6], 2, True),
        ("B1", change("courage", 1), [6, 6], 2, False),
        ("B1", {"grant": "fearless"}, [6, 6], 2, False),
    ],
)
def test_what_a_shot_does(owner, effect, dice, wounds, shaken):
    target = ruled(pair(), owner, effect).play("R1 shoot B1", dice=dice)["B1"]
    assert (target.wounds, target.shaken) == (wounds, shaken)


@pytest.mark.parametrize(
    ("owner", "effect", "dice"),
    [
        ("R1", change("charge dice", 2), [(5, 4), (1, 4)]),
        ("R1", change("melee attack", 1, when="charging"), [(4, 4), (1, 4)]),
        ("B1", change("melee attack", 1, when="charged"), [(3, 4), (2, 4)]),
        ("B1", change("to hit", -1, affects="enemies in contact"), [(3, 5), (1, 4)]),
    ],
)
def test_a_charge(owner, effect, dice):
    game = ruled(pair(3), owner, effect)
    card = SQUADS.views.odds(game.state, None, "R1", "B1").card
    assert "{} dice at B1, hitting on {}+".format(*dice[0]) in card.sections[1][1][0]
    assert game.play("R1 charge B1").dice("hit") == dice


@pytest.mark.parametrize(
    ("position", "effect", "order"),
    [
        ({"gap": 20}, change("move", 2), "R1 advance 7"),
        ({"gap": 20}, change("long range", 4), "R1 shoot B1"),
        ({"facing": 180}, {"grant": "all-round sight"}, "R1 shoot B1"),
        ({"terrain": [WALL]}, {"grant": "needs no sight"}, "R1 shoot B1"),
    ],
)
def test_a_rule_allows_an_order(position, effect, order):
    assert not pair(**position).allows(order)
    assert ruled(pair(**position), "R1", effect).allows(order)


def test_ignoring_cover():
    game = ruled(pair(terrain=[RUINS]), "R1", {"grant": "ignores cover"})
    assert game.play("R1 shoot B1").dice("hit") == [(2, 4)]


def test_ignoring_rough_ground():
    game = Game(unit("R1", "Tank", (20, 14)), FAR_BLUE, terrain=[RUINS])
    order = f"R1 advance {game['R1'].move}"
    assert not game.allows(order)
    assert ruled(game, "R1", {"grant": "ignores rough ground"}).allows(order)


def test_an_effect_that_could_never_apply_is_refused():
    with pytest.raises(Refusal, match='`move` does not go with `when = "charging"`'):
        ruled(pair(), "R1", change("move", 2, when="charging"))


def test_a_weapon_has_its_own_range_and_attack():
    game = Game(unit("R1", "Rifles", (20, 5)), unit("B1", "Tank", (20, 30)))
    save = game["B1"].profile.save
    game["R1"].profile = from_template(SQUADS, "Rangers", "Rail Rifles").profile
    game.play("R1 shoot B1", dice=[1, 5])
    assert (game.dice("hit"), game.dice("save")) == ([(1, 5)], [(1, save + 1)])
    assert SQUADS.load(SQUADS.save(game.state)) == game.state


@pytest.mark.parametrize(
    ("effect", "order", "told"),
    [
        (change("ranged attack", 1), "R1 shoot B1", "3 dice (1 base × 3, {} +1 a base)"),
        (change("charge dice", -2), "R1 charge B1", "1 die (1 base × 1, {} −2 for charging)"),
        ({"grant": "ignores cover"}, "R1 shoot B1", "hit 4+ (4+, {} cancels shelter)"),
    ],
)
def test_an_attack_names_each_rule_that_changes_it(effect, order, told):
    game = ruled(pair(terrain=[RUINS]), "R1", effect)
    assert told.format(game["R1"].rules[0].name) in game.play(order).report


@pytest.mark.parametrize(
    ("stat", "told"),
    [
        ("move", 'Move 6" ({} +1)'),
        ("ranged attack", "3 dice at range ({} +1), 1 die in melee"),
        ("long range", '8" short, 17" long ({} +1)'),
        ("courage", "Courage 3 ({} +1)"),
        ("save", "Save 5+ ({} +1)"),
    ],
)
def test_a_card_names_the_rule_that_changes_a_stat(stat, told):
    game = ruled(pair(), "R1", change(stat, 1))
    stats = dict(SQUADS.card(game.state, None, "R1").sections)["Stats"]
    assert any(line.endswith(told.format(game["R1"].rules[0].name)) for line in stats)
