"""Buttons and previews say what really follows an order, and what it gives up."""

import pytest

from rules.core.chance.distribution import Distribution
from rules.core.sides import Side
from rules.warbands import fights, odds, strikes
from rules.warbands.battle import PhaseName
from tests.rules.warbands.invariants import RULES
from tests.rules.warbands.table import Game, stats, terrain, unit


def preview(game, order):
    return "\n".join(RULES.preview(game.battle, Side.RED, order).lines)


def labels(game, id=None):
    return [option.label for option in RULES.options(game.battle, Side.RED, id)]


@pytest.mark.parametrize(
    ("phase", "lost"),
    [
        ("move", "R1, R2 and R20 give up their moves."),
        ("magic", "R2 gives up its spell."),
        ("charge", "R1 gives up its charge."),
    ],
)
def test_ending_a_phase_names_what_is_given_up(phase, lost):
    units = unit("R1", "spears", 20, 10), unit("R2", "wizard", 5, 3), unit("B1", "spears", 20, 18)
    assert lost in preview(Game(*units, phase=phase), "pass")


def test_no_charge_is_threatened_after_the_enemys_last_turn():
    units = unit("R1", "spears", 20, 10), unit("B1", "lancers", 20, 22)
    assert "could charge it" in preview(Game(*units, turn=5), "R1 advance 1")
    assert "could charge it" not in preview(Game(*units, turn=5, first="blue"), "R1 advance 1")


def test_a_charge_with_no_way_in_is_neither_asked_about_nor_promised():
    slit = terrain("rocks", 0, 12, 19.8, 13), terrain("rocks", 20.2, 12, 48, 13)
    units = unit("R1", "captain", 20, 10), unit("B1", "captain", 20, 16)
    game = Game(*units, terrain=slit, phase="charge")
    game.refuses("R1 charge B1", "W21", "no way into contact")
    assert not RULES.decision(game.battle).units
    assert "Not from here" in str(RULES.views.odds(game.battle, None, "R1", "B1").card)


def test_a_hopeless_charge_says_that_the_charger_is_likely_destroyed():
    game = Game(unit("R1", "wizard", 20, 10, damage=3), unit("B1", "giant", 20, 15), phase="charge")
    assert any("likely destroyed" in label for label in labels(game, "R1"))
    assert "⚠ R1 will probably be destroyed" in preview(game, "R1 charge B1")


def deploying(*ground):
    game = Game(unit("R1", "giant", 20, 20), terrain=ground, bystanders=False)
    game.battle.phase, game.battle.turn, game["R1"].deployed = PhaseName.DEPLOYMENT, 0, False
    return game


def test_auto_deploy_shows_where_the_units_will_stand():
    game = deploying()
    (ghost,) = RULES.preview(game.battle, Side.RED, "auto deploy").scene.ghosts
    assert ghost.piece.block.centre == game.order("auto deploy").step()["R1"].bases.centre


def test_a_unit_with_no_room_to_deploy_is_said_to_be_destroyed():
    game = deploying(terrain("rocks", 0, 2, 48, 6))
    assert all("destroyed" in label for label in labels(game) + labels(game, "R1"))
    for order in ("auto deploy", "R1 deploy 20,7"):
        assert "⚠ R1 has no room, and would be destroyed." in preview(game, order)


def test_the_enemys_odds_leave_out_a_ward_that_will_have_lapsed():
    def card(warded):
        game = Game(unit("R1", "spears", 20, 10), unit("B1", "spears", 20, 18, warded=warded))
        return RULES.views.odds(game.battle, None, "B1", "R1").card

    assert card(True) == card(False)


def horde(id, y, models, health, initiative, melee):
    line = stats(health=health, initiative=initiative, armor=0)
    keys = {"type": ["Troop"], "models": models, "stats": line, "melee": melee, "general": True}
    return {"id": id, "at": [20, y], **keys}


def test_a_slower_generals_blows_have_the_odds_of_every_case_added_up():
    game = Game(horde("R1", 10, 3, 3, 1, "2/3+/0/2"), horde("B1", 20, 2, 4, 5, "3/3+/0/2"))

    def struck(attacker, target):
        def armored(damage):
            reaching = strikes.reaching_the_general(target, damage)
            return Distribution.certain(damage - reaching) + Distribution.binomial(reaching, 4 / 6)

        return fights.strike(attacker, target).distribution.then(armored)

    slow, quick = game["R1"], game["B1"]
    expected = struck(quick, slow).then(lambda damage: struck(odds.after(slow, damage), quick))
    assert dict(odds.in_melee(slow, quick).items()) == pytest.approx(dict(expected.items()))


def test_the_largest_units_odds_take_one_strike_for_each_number_of_models(monkeypatch):
    game = Game(horde("R1", 10, 20, 30, 1, "12/2+/0/6"), horde("B1", 20, 20, 30, 5, "12/4+/0/5"))
    made, strike = [], fights.strike
    monkeypatch.setattr(fights, "strike", lambda *pair: made.append(pair) or strike(*pair))
    assert odds.in_melee(game["R1"], game["B1"]).mean > 0
    assert len(made) <= 22
