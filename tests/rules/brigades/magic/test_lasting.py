"""Spells that stay on a unit: what each does in play, and when it ends."""

import pytest

from rules.brigades.mechanics import lasting
from rules.brigades.vocabulary import Until
from tests.rules.brigades.magic.wizards import casting, first_round, in_a_fight, knowing
from tests.rules.brigades.table import (
    RULES,
    Game,
    bows,
    fanatics,
    fiends,
    foot,
    general,
    ghosts,
    hits,
    horse,
    levy,
)

BLUE_GENERAL = general("B9", 50, 65)


def blues_turn(game):
    return game.until(2, "command", "blue").proceed()


@pytest.mark.parametrize(
    ("order", "red", "blue"),
    [
        ("boon of chaos", 13, 9),
        ("waaagh! on R1", 13, 9),
        ("daemonic rage", 10, 9),
        ("light of battle", 11, 9),
        ("monster bear!", 11, 6),
        ("word of fear on R1", 9, 6),
        ("wither on B1", 9, 6),
    ],
)
def test_a_spell_changes_the_attacks_in_a_fight(order, red, blue):
    game = in_a_fight(order.partition(" on ")[0].title()).apply(f"R9 cast {order}", [5])
    first_round(game)
    assert (game.attack("R1"), game.attack("B1")) == ([(red, 4)], [(blue, 4)])


def test_a_spell_for_a_fight_shows_on_the_card_survives_a_save_and_ends_with_the_turn():
    game = in_a_fight("Boon of Chaos", BLUE_GENERAL).apply("R9 cast boon of chaos", [5])
    card = str(RULES.card(game.state, None, "R1"))
    assert "Boon of Chaos" in card
    assert "until the turn ends" in card
    assert RULES.load(RULES.save(game.state)) == game.state
    assert not blues_turn(game)["R1"].lasting


def test_a_spell_lifts_terror():
    game = in_a_fight("Tranquility of Heaven", blue=ghosts("B1", 50, 50))
    assert first_round(game.apply("R9 cast tranquility", [5])).attack("R1") == [(9, 4)]


@pytest.mark.parametrize(("enemy", "dice"), [(fanatics, 12), (fiends, 12), (ghosts, 9)])
def test_an_enchantment_terrifies_all_but_the_dead_and_fiends_and_ends_their_terror(enemy, dice):
    game = in_a_fight("Weird Enchantment", blue=enemy("B1", 50, 50))
    first_round(game.apply("R9 cast weird on B1", [5]))
    assert (game.attack("R1"), game.attack("B1")) == ([(9, 4)], [(dice, 4)])


def test_spells_roll_misses_and_saves_again():
    game = in_a_fight("Frenzy of Chaos").apply("R9 cast frenzy on R1", [5])
    assert first_round(game, [*hits(0, 9), *hits(2, 9)]).roll("hit", "R1").result == 2
    game = in_a_fight("Shield of Combat").apply("R9 cast shield", [5])
    assert first_round(game, [*hits(0, 9), *hits(1, 9), 1, 6]).roll("save", "R1").result == 1
    game = in_a_fight("Curse of the Djinn").apply("R9 cast curse on B1", [5])
    assert first_round(game, [*hits(1, 9), 6, 1]).roll("save", "B1").result == 0


@pytest.mark.parametrize(
    ("name", "armour", "save"),
    [
        ("Shield of the Old Ones", None, 6),
        ("Shield of the Old Ones", 5, 4),
        ("Shield of the Old Ones", 4, 4),
        ("Mork Save Uz!", None, 5),
        ("Mork Save Uz!", 4, 4),
    ],
)
def test_a_spell_betters_armour_as_far_as_its_limit(name, armour, save):
    game = in_a_fight(name, red=levy("R1", 50, 48, stats={"armour": armour}))
    first_round(game.apply(f"R9 cast {name} on R1", [5]), [*hits(0, 9), *hits(1, 9)])
    assert game.roll("save", "R1").target == save


def test_a_spell_adds_a_hit_to_each_stand():
    game = in_a_fight("Troll Guts", red=levy("R1", 50, 48)).apply("R9 cast troll guts on R1", [5])
    assert len(first_round(game, [*hits(0, 9), *hits(3, 9)])["R1"].roles) == 3


@pytest.mark.parametrize("name", ["Aerial Shield", "Mists of Albion"])
def test_a_spell_makes_a_unit_harder_to_shoot_in_the_enemys_turn(name):
    game = casting(name, foot("R1", 50, 40), bows("B1", 50, 65))
    game.apply(f"R9 cast {name} on R1", [5]).until(2, "shooting", "blue")
    assert game.apply("B1 shoot").attack("B1") == [(3, 5)]
    assert bool(game.until(3, "command", "red")["R1"].lasting) == (name == "Aerial Shield")
    assert not game.until(3, "shooting", "red")["R1"].lasting


def test_a_mist_stays_behind_when_its_unit_is_driven_back():
    game = casting("Mists of Albion", levy("R1", 50, 40), bows("B1", 50, 65))
    game.apply("R9 cast mists on R1", [5]).until(2, "shooting", "blue")
    assert not game.apply("B1 shoot", hits(2, 3)).apply("pass")["R1"].lasting


def test_a_spell_stops_drive_back():
    game = casting("Tooth Cracker", levy("R1", 50, 40), bows("B1", 50, 65))
    game.apply("R9 cast tooth cracker on R1", [5]).until(2, "shooting", "blue")
    assert not game.apply("B1 shoot", hits(2, 3)).apply("pass").rolls("drive back")


def test_a_storm_round_the_wizard_hampers_orders_to_whoever_is_in_it_then():
    game = casting("Sand Storm", foot("B1", 50, 55), BLUE_GENERAL, reach=25)
    blues_turn(game.apply("R9 cast sand storm", [5])).apply("B1 back 5").apply("B1 back 5")
    assert [each.name for each in game.roll("order").modifiers] == ["second order"]
    game = casting("Sand Storm", foot("B1", 50, 55), BLUE_GENERAL, reach=25)
    assert blues_turn(game.apply("R9 cast sand storm", [5])).needs("B1 back 5") == 8


def test_a_mist_takes_away_initiative_and_hampers_orders():
    game = casting("Eerie Mist", foot("R1", 50, 40), foot("B1", 50, 55), BLUE_GENERAL)
    assert blues_turn(game.apply("R9 cast eerie mist on B1", [5])).needs("B1 charge R1") == 7


def test_a_curse_stops_even_fanatics_from_charging_and_pursuing():
    game = casting("Dominion", foot("R1", 50, 40), fanatics("B1", 50, 55), BLUE_GENERAL)
    blues_turn(game.apply("R9 cast dominion on B1", [5]))
    game.refuses("B1 charge R1", "C47", "Dominion")
    game = in_a_fight("Dominion", BLUE_GENERAL, red=levy("R1", 50, 48), blue=fanatics("B1", 50, 50))
    game.apply("R9 cast dominion on B1", [5]).apply("pass")
    game.play("R1 fight", dice=[*hits(0, 9), *hits(2, 15)])
    assert "B1 Infantry cannot pursue (Dominion)" in game.text
    assert not game.foes("B1")


def test_an_enchantment_halves_a_move_and_a_charge():
    game = casting("Weird Enchantment", foot("R1", 50, 34), horse("B1", 50, 55), BLUE_GENERAL)
    blues_turn(game.apply("R9 cast weird on B1", [5]))
    game.refuses("B1 charge R1", "C17", "charges 15 cm")
    assert (game.allows("B1 back 15"), game.allows("B1 back 16")) == (True, False)


def test_a_spell_for_one_combat_does_not_follow_an_advance():
    herd = foot("R1", 50, 48, name="Gor")
    game = in_a_fight("Power of Herd", foot("B2", 50, 60), red=herd, blue=levy("B1", 50, 50))
    first_round(game.apply("R9 cast power of herd", [5]), hits(9, 13))
    assert game["R1"].lasting
    assert not game.apply("R1 advance")["R1"].lasting


def test_two_wizards_do_not_double_a_spell():
    wizards = knowing("Word of Fear"), knowing("Word of Fear", id="R8", x=60)
    game = Game(*wizards, foot("R1", 50, 40), phase="shooting")
    game.apply("R9 cast word of fear on R1", [5]).refuses("R8 cast word of fear on R1", "C47")


def test_hits_that_a_spell_let_a_unit_carry_do_not_make_it_tougher_afterwards():
    game = in_a_fight("Troll Guts", red=levy("R1", 50, 48)).apply("R9 cast troll guts on R1", [5])
    unit = first_round(game, [*hits(0, 9), *hits(3, 9)])["R1"]
    lasting.lapse(unit, Until.TURN)
    assert (unit.hits, unit.stand_hits, len(unit.roles)) == (2, 3, 3)
