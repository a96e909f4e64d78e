"""A pack's spells, in each game that casts them through the core."""

import random

import pytest

from rules.core.game.answers import Action, Level
from rules.core.refusals import Refusal
from rules.core.sides import Side
from tests.rules.classic import table as classic
from tests.rules.squads import test_special_rules as squads
from tests.rules.warbands import test_special_rules as warbands
from tests.support.special_rules import from_template, refit

GAMES = {
    "squads": (squads.pair, "Gunship"),
    "warbands": (lambda: warbands.pair("magic"), "Eel Spears"),
    "classic": (
        lambda: classic.facing_off(5, phase="shooting", wounds=9, blue_wounds=9),
        "Clansfolk",
    ),
}
each_game = pytest.mark.parametrize("key", GAMES)


def knowing(key, lines):
    make, entry = GAMES[key]
    game, spell = make(), f'\n[[spell]]\nname = "Witch Fire"\nfor = "{entry.lower()}"\n{lines}'
    game["R1"].spellbook = from_template(game.ruleset, entry, more=spell).spellbook
    return game


def carried(unit):
    return unit.pool.carried


@each_game
def test_hits_are_offered_shown_rolled_and_used_up(key):
    game, order = knowing(key, 'hits = "d3"\ncast_on = 7\nuses = 1'), "R1 cast Witch Fire on B1"
    offered = [each for each in game.options("R1") if each.ability == "Witch Fire"]
    assert offered[0].action is Action.ABILITY
    assert all(game.allows(each.text) for each in offered)
    assert "7 or more on two dice: 58%" in " ".join(game.preview(order).lines)
    assert carried(game.at(game.state).apply(order, [3, 3, 6])["B1"]) == 0
    game.apply(order, [3, 4, 4, *([6, 6] if key == "classic" else [])])
    assert carried(game["B1"]) == 2
    assert game.ruleset.load(game.ruleset.save(game.state)) == game.state
    assert "Uses left: 0" in str(game.ruleset.card(game.state, None, "R1"))


@each_game
def test_healing(key):
    game = knowing(key, 'target = "self"\nheals = 2')
    assert not game.allows("R1 cast Witch Fire")
    setattr(game["R1"], "damage" if key == "warbands" else "wounds", 3)
    assert carried(game.apply("R1 cast witch fire")["R1"]) == 1


@each_game
def test_an_effect_lasts_and_ends(key):
    game = knowing(key, 'effects = [{ change = "move", by = -2 }]')
    move, turn = game["B1"].move, game.state.turn
    game.apply("R1 cast Witch Fire on B1")
    if key == "squads":
        last, after = (turn + 1, "activations"), (turn + 2, "activations")
    else:
        phase = "move" if key == "warbands" else "movement"
        last, after = (turn, phase, Side.BLUE), (turn + 1, phase, Side.RED)
    assert game.until(*last)["B1"].move == move - 2
    assert game.until(*after)["B1"].move == move


@each_game
def test_the_computer_casts(key):
    game = knowing(key, "hits = 20\npierce = 6")
    refit(game, "B1", cost=900)
    for id in set(game.state.units) - {"R1", "B1"}:
        del game.state.units[id]
    order = game.ruleset.computer.advise(game.state, Side.RED, Level.NORMAL, random.Random(1))
    assert "Witch Fire on B1" in str(order)


@pytest.mark.parametrize(
    ("lines", "order", "words"),
    [
        ("hits = 1\nrange = 4", "R1 cast Witch Fire on B1", 'reaches 4"'),
        ("hits = 1", "R1 cast Witch Fire on R9", "is for enemies"),
        ('text = "It glows."', "R1 cast Witch Fire on B1", "do not referee"),
        ("heals = 1", "R1 hold", "friend"),
        ('hits = "9D6"', "R1 hold", "up to 24"),
    ],
)
def test_refusals(lines, order, words):
    with pytest.raises(Refusal, match=words):
        knowing("squads", lines).apply(order)


@pytest.mark.parametrize("key", ["squads", "warbands"])
def test_odds_include_a_spell(key):
    game = knowing(key, "hits = 6\ncast_on = 7")
    sections = dict(game.ruleset.views.odds(game.state, None, "R1", "B1").card.sections)
    assert "7 or more on two dice: 58%" in sections["Witch Fire"][0]
    assert "wounds on average" in sections["Witch Fire"][1]


@pytest.mark.parametrize("key", ["squads", "warbands"])
@pytest.mark.parametrize(("by", "is_cast"), [(-3, True), (3, False)])
def test_the_computer_reads_what_a_spell_does_to_an_enemy(key, by, is_cast):
    game = knowing(key, f'effects = [{{ change = "to hit", by = {by} }}]')
    if key == "squads":
        refit(game, "R1", ranged=0, melee=0, cost=500, wound=2)
    else:
        refit(game, "R1", wizard=False, ranged=None, melee=None, cost=500)
    game["R9" if key == "squads" else "R20"].models = 0
    order = game.ruleset.computer.advise(game.state, Side.RED, Level.NORMAL, random.Random(1))
    assert ("Witch Fire" in str(order)) is is_cast
