"""What helps a spell to be cast, and what stops it."""

from itertools import product

import pytest

from rules.brigades.special import published_rules
from tests.rules.brigades.magic.wizards import carrying, casting, knowing
from tests.rules.brigades.table import Game, foot, hero, levy

BLAST = "R9 cast icy blast on B1"


def blasting(*things, **keys):
    return casting("Icy Blast", levy("B1", 50, 50), *things, **keys)


def ruled(*names, army=""):
    return {"rules": [published_rules.named(army, name) for name in names]}


def works(game, dice):
    return bool(game.at(game.state).apply(BLAST, dice).rolls("hit"))


@pytest.mark.parametrize(
    ("game", "shown"),
    [
        (lambda: blasting(**ruled("Wizard", army="High Elves")), 50),
        (lambda: blasting(hero("B9", 50, 70, **ruled("Runesmith"))), 17),
        (lambda: blasting(hero("B9", 50, 70, **ruled("Runesmith", "Anvil"))), 11),
        (lambda: blasting(hero("B9", 50, 90, **ruled("Runesmith"))), 33),
        (lambda: blasting(hero("B9", 50, 75, **ruled("Lammasu"))), 17),
        (lambda: blasting(hero("B9", 50, 90, **ruled("Lammasu"))), 33),
        (lambda: blasting(**carrying("Wand of Power")).apply("R9 use wand"), 50),
        (lambda: blasting(**carrying("Wand of Power")), 33),
    ],
)
def test_the_chance_on_the_button_is_the_share_of_all_rolls_that_work(game, shown):
    game = game()
    assert game.options("R9")[0].label == f"Icy Blast on B1 · {shown}%"
    assert round(sum(works(game, dice) for dice in product(range(1, 7), repeat=2)) / 0.36) == shown


def test_a_spell_may_be_easier_for_one_kind_of_wizard():
    game = casting("Curse of the Djinn", foot("B1", 50, 50), **ruled("Djinn"))
    assert game.apply("R9 cast curse on B1").roll("cast").target == 4


def test_a_wand_is_announced_before_the_roll_and_works_once():
    game = blasting(**carrying("Wand of Power"))
    assert "R9 use wand of power" in [each.text for each in game.options("R9")]
    assert game.apply("R9 use wand of power; cast icy blast on B1", [4]).rolls("hit")
    game.until(3, "shooting", "red").refuses("R9 use wand", "C51", "once in a battle")
    assert not works(game, [4])


def test_a_ring_casts_with_no_roll():
    game = blasting(**carrying("Ring of Magic")).apply("R9 use ring").apply(BLAST)
    assert (game.rolls("cast"), game.attack("R9")) == ([], [(3, 4)])
    assert not works(game.until(3, "shooting", "red"), [1])


def test_a_rod_is_spent_only_by_a_second_spell_even_after_a_dispel():
    game = blasting(hero("B9", 50, 70, **ruled("Runesmith")), **carrying("Rod of Repetition"))
    assert not game.at(game.state).apply(BLAST, [4]).allows(BLAST)
    game.apply(BLAST, [5, 4]).until(3, "shooting", "red").apply(BLAST, [5, 4])
    assert game.apply(BLAST, [5, 1]).rolls("hit")
    assert game["R9"].acted
    assert not game.until(4, "shooting", "red").apply(BLAST, [5, 4]).allows(BLAST)


def test_a_scroll_cancels_one_spell_after_any_roll_to_dispel_has_failed():
    smith = ruled("Runesmith")["rules"] + carrying("Scroll of Dispelling")["rules"]
    game = blasting(hero("B9", 50, 70, rules=smith))
    assert "B9 may cancel it with its Scroll" in str(game.preview(BLAST).lines)
    assert not game.at(game.state).apply(BLAST, [5, 4])["B9"].spent
    assert not game.apply(BLAST, [5, 1]).rolls("hit")
    assert works(game.until(3, "shooting", "red"), [5, 1])


def test_a_standing_order_keeps_a_scroll():
    game = blasting(hero("B9", 50, 100, **carrying("Scroll of Dispelling")))
    game.state.standing = {"blue scroll": "never"}
    assert works(game, [5])


def test_a_beast_shields_once_in_a_turn_and_an_anvil_helps_once_in_a_battle():
    second = knowing("Icy Blast", id="R8", x=56)
    game = blasting(second, hero("B9", 50, 70, **ruled("Lammasu"))).apply(BLAST, [5, 4])
    assert not game.apply("R8 cast icy blast on B1", [5]).rolls("dispel")
    game = blasting(second, hero("B9", 50, 70, **ruled("Runesmith", "Anvil"))).apply(BLAST, [5, 3])
    assert game.apply("R8 cast icy blast on B1", [5, 3]).roll("dispel").target == 4


def test_a_staff_binds_one_wizard_who_fails_for_the_rest_of_the_battle():
    staff = hero("B9", 50, 100, **carrying("Staff of Spellbinding"))
    things = knowing("Icy Blast"), knowing("Icy Blast", id="R8", x=56), levy("B1", 50, 50), staff
    game = Game(*things, phase="shooting").apply(BLAST, [1, 4])
    assert not game.apply("R8 cast icy blast on B1", [1, 6]).rolls("spellbinding")
    game.until(3, "shooting", "red")
    assert (works(game, [5]), works(game, [6])) == (False, True)
