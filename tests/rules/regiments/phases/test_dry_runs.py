"""Buttons, previews and `/odds` give the figures of what really follows, and hide no loss."""

import re

import pytest

from rules.core.game.answers import Action
from rules.core.sides import Side
from rules.core.table.scene import Stroke
from rules.core.text.words import percent
from rules.regiments.mechanics import odds
from rules.registry import FLAGSHIP
from tests.rules.regiments.table import Game, ability, captain, change, charging, off, unit


def label(game, order, id=None):
    offered = FLAGSHIP.options(game.state, game.decision.sides[0], id)
    return next(option.label for option in offered if option.text == order)


def preview(game, order):
    return FLAGSHIP.preview(game.state, game.decision.sides[0], order)


def told(game, order):
    return "\n".join(preview(game, order).lines)


def real_fight(game, *orders):
    state = game.play(*orders).resolve_charges().state
    return odds.Fight(state, state.units["R1"], None)


def wins(fight, id):
    return percent(fight.margin(next(u.side for u in fight.units if u.id == id)).at_least(1))


def test_a_charge_says_which_other_charges_it_would_spoil():
    game = charging(unit("R1", 27, 14), unit("R2", 32.5, 14), unit("B1", 30, 18, models=5))
    assert game.allows("R2 charge B1")
    assert "R2 could then no longer charge B1." in told(game, "R1 charge B1")
    apart = charging(unit("R1", 20, 14), unit("R2", 40, 14), unit("B1", 20, 18), unit("B2", 40, 18))
    assert "no longer" not in told(apart, "R1 charge B1")


def flanked():
    """R1 is in B1's flank arc, yet near enough to its front corner to be seen."""
    target = unit("B1", 30, 20, "Lance and Shield", models=20)
    return charging(unit("R1", 36.2, 17.5, facing=300, models=15), target)


def near_its_edge(y, **keys):
    target = unit("B1", 30, y, **keys)
    return off(target, "front", 6, "R1"), target


def test_a_flight_off_the_table_is_told_and_drawn():
    game = charging(*near_its_edge(33)).play("R1 charge B1")
    assert label(game, "B1 flee") == "Flee: B1 would be destroyed"
    assert "⚠ B1 would flee off the table, and be destroyed." in told(game, "B1 flee")
    (path,) = (a.path for a in preview(game, "B1 flee").scene.arrows if a.stroke is Stroke.FLIGHT)
    assert path[-1] == pytest.approx((30, 40))
    assert game.play("B1 flee")["B1"].destroyed


def test_a_safe_flight_gives_its_end_and_its_chance_to_rally():
    game = charging(*near_its_edge(20)).play("R1 charge B1")
    assert label(game, "B1 flee") == "Flee: 83% to rally"
    assert "B1 runs to 30,28.8, with 83% to rally." in told(game, "B1 flee")
    assert game.play("B1 flee")["B1"].at == pytest.approx([30, 28.8], abs=0.05)


def test_a_flight_says_what_it_adds_to_the_enemys_score():
    game = charging(*near_its_edge(20, cost=120)).play("R1 charge B1")
    assert label(game, "B1 flee") == "Flee: 83% to rally; Red scores 120 points until it does"
    assert "Red scores 120 points while B1 flees" in told(game, "B1 flee")
    assert FLAGSHIP.views.score(game.play("B1 flee").state, Side.RED) == 120


@pytest.mark.parametrize("arc", ["front", "left"])
def test_the_hint_speaks_only_of_answers_that_are_on_offer(arc):
    target = unit("B1", 30, 20)
    game = charging(off(target, arc, 6, "R1"), target).play("R1 charge B1")
    assert ("counter-charge" in game.decision.hint) is (arc == "front")
    assert "flees" in game.decision.hint


def test_a_flight_that_would_lose_the_battle_says_so():
    game = charging(*near_its_edge(20), bystanders=False).play("R1 charge B1")
    assert label(game, "B1 flee") == "Flee: you would lose the battle"
    assert "would lose the battle" in told(game, "B1 flee")
    assert game.play("B1 flee").result.winner.label == "Red"


def test_a_fleeing_unit_that_stays_is_told_that_it_would_be_destroyed():
    game = charging(*near_its_edge(20, fleeing=True)).play("R1 charge B1")
    assert label(game, "B1 hold") == "Be caught: B1 would be destroyed"
    assert "⚠ B1 would be caught, and be destroyed." in told(game, "B1 hold")


def test_a_rally_says_when_failing_it_is_fatal():
    game = Game(unit("R1", 30, 6, fleeing=True), unit("R2", 30, 20, fleeing=True))
    assert label(game, "R1 rally", "R1") == "Try to rally: 83%, and destroyed if it fails"
    assert label(game, "R2 rally", "R2") == "Try to rally: 83%"
    assert "R1 would be destroyed" in label(game, "pass")
    for order in ("R1 rally", "pass"):
        assert "⚠ If it fails, R1 will flee off the table and be destroyed." in told(game, order)
    assert game.finish_turn(dice=[6, 6])["R1"].destroyed


def test_nothing_is_offered_after_a_rally():
    game = Game(unit("R1", 30, 20, fleeing=True))
    assert FLAGSHIP.options(game.state, game.decision.sides[0], "R1", "rally") == []


@pytest.mark.parametrize("answer", ["B1 hold", "B1 charge R1"])
def test_an_answer_shows_the_odds_of_the_fight_that_follows(answer):
    game = flanked().play("R1 charge B1")
    assert "flank" in game.text
    on_button, in_preview = label(game, answer), told(game, answer)
    chance = wins(real_fight(game, answer), "B1")
    assert f"win {chance}," in on_button
    assert f"Blue wins the round {chance}," in in_preview


def test_a_charge_shows_the_odds_under_each_answer():
    held, met = (wins(real_fight(flanked(), "R1 charge B1", a), "R1") for a in ("hold", "counter"))
    assert held != met
    game = flanked()
    assert label(game, "R1 charge B1").endswith(f"win {held}, {met} if countered; it may flee")
    lines = told(game, "R1 charge B1")
    assert f"If B1 holds: Red wins the round {held}," in lines
    assert f"If B1 counter-charges: Red wins the round {met}," in lines
    assert "If B1 flees: B1 runs to" in lines
    sections = FLAGSHIP.views.odds(game.state, None, "R1", "B1").card.sections
    assert [re.findall(r"round (\d+%)", each[0]) for _, each in sections] == [[held], [met], []]


def test_a_spell_that_ends_before_the_fight_is_left_out_of_its_odds():
    game, plain = charging(*near_its_edge(20)), charging(*near_its_edge(20))
    game.state.units["R1"].spells = (ability("Might", "self", effects=change("power", 3)),)
    assert label(game, "R1 charge B1") == label(plain, "R1 charge B1")


def test_the_odds_count_the_wounds_of_a_unit_that_crumbles():
    target = unit("B1", 30, 20, "Demonic", models=1, attacks=0)
    game = charging(off(target, "rear", 3, "R1", attacks=0, models=5), target)
    assert label(game, "R1 charge B1").endswith("win 100%, B1 wiped out 100%")
    assert game.play("R1 charge B1").finish_turn()["B1"].destroyed


def test_passing_says_what_it_gives_up():
    assert "⚠ R1 gives up its charge on B1." in told(charging(*near_its_edge(20)), "pass")
    lines = told(Game(unit("R1", 30, 5, "Longbow"), unit("B1", 30, 20)), "pass")
    assert "gives up this turn's moves, shots and abilities for R1 and R9" in lines
    assert "⚠ R1 has a shot." in lines


def test_two_shots_in_one_step_have_one_figure_on_the_button_and_in_the_preview():
    game = Game(unit("R1", 30, 5, "Longbow", commander=captain("Handgun")), unit("B1", 30, 15))
    assert label(game, "R1 shoot B1", "R1").endswith("about 2.9 wounds, 97% for any")
    assert "Together: about 2.9 wounds, 97% for any." in told(game, "R1 shoot B1")


def test_an_ability_that_troops_share_with_their_commander_is_offered_once():
    rage = ability("Rage", "self", effects=change("power", 1))
    game = Game(unit("R1", 30, 5, abilities=[rage], commander=captain(abilities=[rage])))
    for _ in ("the commander's use", "the troops' use"):
        offered = FLAGSHIP.options(game.state, game.decision.sides[0], "R1")
        assert [o.text for o in offered if o.action is Action.ABILITY] == ["R1 use Rage"]
        game.play("R1 use Rage").until(game.moment[0] + 1, "strategic")
        game.state.to_act = game.state.units["R1"].side
    game.refuses("R1 use Rage", "abilities", "none left")


@pytest.mark.parametrize(
    "written",
    [
        unit("R1", 30, 5, type="Large Monster", wounds=6, carrying=3),
        unit("R1", 30, 5, models=0, commander=captain(wounds=6, carrying=3)),
    ],
)
def test_wounds_that_a_unit_carries_are_drawn_and_listed(written):
    state = Game(written).state
    assert FLAGSHIP.scene(state, None).pieces[0].wounds == 3
    assert "3 wounds" in FLAGSHIP.views.roster(state, None)[0].condition
