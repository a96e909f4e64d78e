"""Spells that attack, and who may be their target."""

import pytest

from rules.core.special_rules.rule import Rule
from tests.rules.brigades.magic.wizards import casting, first_round, in_a_fight, knowing
from tests.rules.brigades.table import Game, foot, hits, horse, levy, wizard
from tests.support.game import terrain


def test_an_attack_with_no_drive_back_needs_no_sight_and_moves_nobody():
    game = casting("Plague", foot("R1", 50, 36), levy("B1", 50, 50))
    game.apply("R9 cast plague on B1", [5, *hits(4, 6)])
    assert (game.attack("R9"), len(game["B1"].roles)) == ([(6, 4)], 2)
    assert not game.apply("pass").rolls("drive back")
    assert game["B1"].hits == 0


def test_only_the_hits_that_drive_back_roll_dice_for_it():
    wizards = knowing("Plague"), knowing("Icy Blast", id="R8", x=56)
    game = Game(*wizards, levy("B1", 50, 50), phase="shooting")
    game.apply("R9 cast plague on B1", [5, *hits(2, 6)])
    game.apply("R8 cast icy blast on B1", [5, *hits(1, 3)])
    assert len(game.apply("pass").roll("drive back").dice) == 1


def test_a_spell_on_all_enemies_strikes_each_in_range_and_takes_no_stray_target():
    near = foot("B1", 50, 50), foot("B2", 30, 30), foot("R1", 60, 30)
    game = casting("Storm of Stone", *near, foot("B3", 50, 70))
    game.refuses("R9 cast storm of stone on B3", "C62", "would not affect B3")
    assert game.apply("R9 cast storm of stone", [5]).targets("R9") == ["B1", "B2"]


def test_an_attack_in_contact_scores_in_the_first_round():
    game = in_a_fight("Soul Stealer", foot("B2", 70, 50))
    game.refuses("R9 cast soul stealer on B2", "C62", "touches R1")
    game.apply("R9 cast soul stealer on B1", [5, *hits(2, 3)])
    assert not game.rolls("save")
    assert first_round(game).all("fight")[0].scores["red"] == 2
    casting("Soul Stealer", foot("B1", 50, 40)).refuses("R9 cast soul stealer on B1", "C62", "join")


@pytest.mark.parametrize(("name", "passes"), [("Sunstrike", True), ("Gotcha!", False)])
def test_a_line_is_stopped_by_terrain_only_if_it_needs_sight(name, passes):
    game = casting(name, foot("B1", 50, 50), terrain("building", 30, 40, 70, 42))
    assert game.allows(f"R9 cast {name} on B1") == passes


def test_the_range_and_the_casting_value_are_the_spells_own():
    spell = {"name": "Far Spark", "cast_on": 3, "range": 50, "attacks": 2}
    things = wizard("R9", 50, 30, stats={"spells": [spell]}), foot("B1", 50, 78), foot("B2", 50, 90)
    game = Game(*things, phase="shooting").refuses("R9 cast far spark on B2", "C62", "50 cm")
    assert game.options("R9")[0].label == "Far Spark on B1 · 67%"
    assert game.apply("R9 cast far spark on B1", [3]).attack("R9") == [(2, 4)]


def test_a_spell_is_only_for_the_side_the_types_and_the_state_that_it_names():
    game = casting("Traitor Kin", foot("B1", 50, 50), horse("B2", 30, 40), horse("R1", 70, 40))
    game.refuses("R9 cast traitor kin on B1", "C62", "only for cavalry")
    game.refuses("R9 cast traitor kin on R1", "C62", "on an enemy")
    assert [each.target for each in game.options("R9")] == ["B2", None]
    casting("Chill", foot("B1", 50, 50)).refuses("R9 cast chill on B1", "C62", "not engaged")
    game = casting("Plague", foot("B1", 50, 50))
    game["B1"].lasting = (Rule(name="Hale", effects=[{"ignore": "Plague"}]),)
    game.refuses("R9 cast plague on B1", "C62", "does not work")


def test_a_spell_that_is_text_alone_is_rolled_for_and_left_to_the_players():
    game = casting("Unheard-of Charm", foot("B1", 50, 50))
    assert game.options("R9")[0].label == "Unheard-of Charm · 33%"
    game.apply("R9 cast unheard-of charm on B1", [5])
    assert "The referee does not apply Unheard-of Charm" in game.text
    assert (game["R9"].acted, game["B1"].lasting) == (True, ())


@pytest.mark.parametrize("name", ["Gerroff!!!", "Thunder of Fo’Wor", "Doom and Despair"])
def test_a_name_is_typed_as_it_is_printed_or_without_its_marks(name):
    game = casting(name, foot("B1", 50, 50))
    for typed in (name, name.upper().replace("’", "'"), name.strip("!").replace("’", "")):
        assert game.at(game.state).apply(f"R9 cast {typed} on B1", [5])["B1"].bespelled == (name,)
