"""The board, cards and `/odds`."""

from rules.core.sides import Side
from rules.core.table.scene import Sign
from tests.rules.warbands.invariants import RULES
from tests.rules.warbands.table import Game, row, unit


def test_the_odds_of_a_charge_count_cavalrys_initiative():
    game = Game(row("R1", "lancers", 10, 5, 5, across=2), row("B1", "guard", 10, 13.5, 5))
    ((_, lines),) = RULES.views.odds(game.state, Side.RED, "R1", "B1").card.sections
    assert lines[:2] == (
        "It needs 7 or more on two dice: 58%.",
        "R1 strikes first: Initiative 5 to 4 (R1: charging Cavalry +2).",
    )


def test_the_scene_and_the_card_show_chests_wards_and_wounds():
    game = Game(unit("R1", "giant", 12, 18, chest=True, warded=True, damage=7), chests=[[4, 18]])
    scene = RULES.scene(game.state, None)
    assert (scene.pieces[0].signs, scene.pieces[0].wounds) == ({Sign.LADEN, Sign.WARDED}, 7)
    assert (scene.chests, scene.markers[0].holder) == (((4, 18),), Side.RED)
    lines = RULES.views.card(game.state, None, "R1").sections[0][1]
    assert {'Move 4" (halved)', "Armor 4 (Ward +1)"} <= set(lines)
    assert lines[-1].startswith("Weight 5 (half health): ")


def test_a_card_says_what_weight_is_for():
    card = RULES.card(Game(unit("R1", "guard", 12, 10)).state, None, "R1")
    assert dict(card.sections)["Stats"][-1] == (
        'Weight 15 (3 a model): the side with more Weight within 3" of an objective holds it'
    )


def test_the_enemys_odds_leave_out_a_ward_that_will_have_lapsed():
    def card(warded):
        game = Game(unit("R1", "spears", 20, 10), unit("B1", "spears", 20, 18, warded=warded))
        return RULES.views.odds(game.state, None, "B1", "R1").card

    assert card(True) == card(False)
