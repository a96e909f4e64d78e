import pytest

from tests.rules.classic.table import CLASSIC, FAIL, PASS, Game, facing_off, off, unit
from tests.support.game import terrain
from tests.support.special_rules import change, from_template, ruled

OPPONENT = {"affects": "opponent"}


def needed(game):
    """Give the dice of R1's attack, and the numbers to hit, to wound and to save."""
    hit, saves = game.roll("hit", "R1"), game.rolls("save", "B1")
    return len(hit.dice), hit.target, game.rolls("wound", "R1")[0].target, saves and saves[0].target


@pytest.mark.parametrize(
    ("owner", "effect", "numbers"),
    [
        ("R1", change("ballistic skill", 1), (5, 3, 4, [])),
        ("R1", change("shots", 1), (10, 4, 4, [])),
        ("R1", change("missile strength", 1), (5, 4, 3, [])),
        ("R1", change("range", -16), (5, 5, 4, [])),
        ("R1", change("to wound", 2, when="at short range"), (5, 4, 2, [])),
        ("B1", change("toughness", 1), (5, 4, 5, [])),
        ("B1", change("save", becomes=4), (5, 4, 4, 4)),
        ("B1", change("to hit", -1, when="shooting", **OPPONENT), (5, 5, 4, [])),
        ("R9", change("to hit", 1, affects="army"), (5, 3, 4, [])),
    ],
)
def test_a_shot(owner, effect, numbers):
    game = ruled(facing_off(5, ["bow"], phase="shooting"), owner, effect)
    assert needed(game.apply("R1 shoot B1", [6] * 30)) == numbers


@pytest.mark.parametrize(
    ("owner", "effect", "numbers"),
    [
        ("R1", change("weapon skill", 1), (5, 4, 4, 6)),
        ("R1", change("strength", 1, when="first round"), (5, 5, 3, 6)),
        ("R1", change("strength", 1, when="charging"), (5, 5, 4, 6)),
        ("R1", change("attacks", 1, against="Foot"), (10, 5, 4, 6)),
        ("R1", change("save", 1, **OPPONENT), (5, 5, 4, None)),
        ("B1", change("to hit", -1, affects="enemies in contact"), (5, 6, 4, 6)),
    ],
)
def test_a_blow(owner, effect, numbers):
    game = ruled(facing_off(0, blue=["shield"], phase="combat", initiative=5), owner, effect)
    assert needed(game.proceed([6] * 20)) == numbers


@pytest.mark.parametrize(
    ("owner", "what", "dice", "left"),
    [
        ("R1", "misses", [1, 6, 6], 9),
        ("R1", "failed wounds", [6, 1, 6], 9),
        ("B1", "failed saves", [6, 6, 1, 6], 10),
        ("B1", "successful saves", [6, 6, 6, 1], 9),
    ],
)
def test_a_reroll(owner, what, dice, left):
    game = ruled(facing_off(5, ["bow"], ["shield"], "shooting", models=1), owner, {"reroll": what})
    assert game.apply("R1 shoot B1", dice)["B1"].models == left


def test_initiative_and_score():
    game = ruled(
        facing_off(0, phase="combat"), "B1", change("initiative", 1), change("combat score", 2)
    )
    red, blue = game.proceed().scores
    assert (game.attacks("melee"), blue - red) == (["B1", "R1"], 2)


@pytest.mark.parametrize(
    ("effect", "dice"),
    [(change("leadership", 2), [4, 5]), ({"reroll": "failed tests"}, FAIL + PASS)],
)
def test_leadership(effect, dice):
    game = ruled(
        Game(unit("R1", 24, 18, fleeing=True), unit("R2", 10, 10), phase="rallying"), "R1", effect
    )
    assert not game.apply("R1 rally", dice)["R1"].fleeing


def test_never_panicking():
    friend = unit("B2", 32, 13)
    game = facing_off(5, ["bow"], phase="shooting", others=[friend])
    ruled(game, "B2", {"grant": "never panics"}).play("R1 shoot B1", dice=[6] * 20)
    assert (game["B1"].fleeing, game.rolls("panic")) == (True, [])


def test_move():
    assert not facing_off(20).allows("R1 advance 6")
    assert ruled(facing_off(20), "R1", change("move", 2)).allows("R1 advance 6")


def test_all_round_sight():
    archers = unit("R1", 24, 18, "bow")
    game = Game(archers, off(archers, "rear", 4, "B1"), phase="shooting")
    assert not game.allows("R1 shoot B1")
    assert ruled(game, "R1", {"grant": "all-round sight"}).allows("R1 shoot B1")


def test_ignoring_cover():
    game = facing_off(5, ["bow"], phase="shooting", terrain=[terrain("forest", 18, 12.5, 30, 18)])
    ruled(game, "R1", {"grant": "ignores cover"})
    assert game.apply("R1 shoot B1").roll("hit").target == 4


def test_a_weapon_has_its_own_range():
    def slingers(gap):
        game = facing_off(gap, phase="shooting")
        game["R1"].profile = from_template(CLASSIC, "Clansfolk", "Sling").profile
        return game

    assert not slingers(19).allows("R1 shoot B1")
    game = slingers(18).apply("R1 shoot B1")
    assert "shoots 5 slings" in game.text
    assert CLASSIC.load(CLASSIC.save(game.state)) == game.state
