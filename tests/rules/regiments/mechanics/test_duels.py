"""A commander strikes the enemy commander or the unit, as its player chooses (G9, G35)."""

import pytest

from rules.core.sides import Side
from rules.registry import FLAGSHIP
from tests.rules.regiments.table import Game, against, captain, charging, off, unit

RED = unit("R1", 30, 20, commander=captain(name="Captain"))
BLUE = against(RED, "front", "B1", name="Spearmen", commander=captain(name="Warlord"))


def fought(*orders, others=(BLUE,)):
    return Game(RED, *others).play(*orders, "pass", "pass")


def struck_by(game, commander):
    titles = (event.text for event in game.all("attack"))
    return [title.split("→ ")[1] for title in titles if title.split()[1] == commander]


def test_commanders_duel_by_default_and_nobody_is_asked():
    game = fought()
    assert (struck_by(game, "Captain"), game.state.pause) == (["B1 Warlord"], None)


@pytest.mark.parametrize("order", ["standing commander unit", "R1 standing commander unit"])
def test_a_standing_order_sends_a_commander_at_the_troops_and_the_enemy_still_strikes_it(order):
    game = fought(order)
    assert struck_by(game, "Captain") == ["B1 Spearmen"]
    assert struck_by(game, "Warlord") == ["R1 Captain"]


@pytest.mark.parametrize(("word", "target"), [("duel", "B1 Warlord"), ("unit", "B1 Spearmen")])
def test_a_player_who_asks_to_be_asked_chooses_before_any_die_is_rolled(word, target):
    game = fought("standing commander ask")
    assert (game.decision.sides, game.all("roll")) == ((Side.RED,), [])
    assert [option.label for option in FLAGSHIP.options(game.state, Side.RED)] == [
        "Duel B1 Warlord: about 0.8 wounds, 2% to kill",
        "Strike B1 Spearmen: about 1.3 wounds",
    ]
    assert struck_by(game.play(f"choose {word}"), "Captain") == [target]


@pytest.mark.parametrize("keys", [{}, {"models": 0, "commander": captain()}])
def test_nobody_is_asked_when_there_is_only_one_thing_to_strike(keys):
    game = fought("standing commander ask", others=[against(RED, "front", "B1", **keys)])
    assert (game.state.pause, len(struck_by(game, "Captain"))) == (None, 1)


def test_a_commander_that_will_not_duel_strikes_the_troops_to_its_front():
    front = against(RED, "front", "B2", name="Levy")
    flank = against(RED, "left", "B1", commander=captain(name="Warlord"))
    game = fought("standing commander unit", others=[front, flank])
    assert struck_by(game, "Captain") == ["B2 Levy"]


def test_the_odds_follow_a_players_own_standing_order_and_never_show_the_enemys():
    plain, changed = Game(RED, BLUE), Game(RED, BLUE).play("standing commander unit")

    def odds(game, viewer):
        return FLAGSHIP.views.odds(game.state, viewer, "R1", "B1").card.sections[0][1]

    assert odds(changed, Side.BLUE) == odds(changed, None) == odds(plain, Side.RED)
    assert "its commander dies 2%" in odds(plain, Side.RED)[2]
    wins, _, enemy, why = odds(changed, Side.RED)
    assert wins != odds(plain, Side.RED)[0]
    assert "commander dies" not in enemy
    assert why.startswith("By your standing order, R1's commander strikes the unit")


def test_a_charges_button_and_preview_follow_only_the_chargers_standing_order():
    def shown(**standing):
        game = charging(RED, off(RED, "front", 4, "B1", commander=captain()))
        game.state.standing = {f"{side} commander": choice for side, choice in standing.items()}
        (option,) = FLAGSHIP.options(game.state, Side.RED, "R1")
        return option.label, list(FLAGSHIP.dry_run(game.state, Side.RED, option.order).lines)

    assert shown(blue="unit") == shown()
    assert all(own != usual for own, usual in zip(shown(red="unit"), shown(), strict=True))


def test_only_its_owner_sees_a_units_standing_order_on_its_card():
    state = Game(RED, BLUE).play("R1 standing commander unit").state
    own, *others = (dict(FLAGSHIP.card(state, each, "R1").sections) for each in (*Side, None))
    assert own["Standing order"] == ("When commanders meet: strike the enemy unit",)
    assert not any("Standing order" in card for card in others)
