"""The options, previews, nudges and plans of the Command phase."""

import pytest

from rules.core.game.answers import Action, Nudge
from rules.core.refusals import Refusal
from rules.core.sides import Side
from rules.play import plan_text
from rules.play.plans import Plan
from tests.rules.brigades.table import (
    RULES,
    Game,
    bows,
    foot,
    general,
)


def line_of_battle():
    return Game(general("R9", 50, 20), foot("R1", 44, 30), foot("R2", 56, 30), foot("B1", 50, 62))


def test_options_and_previews_show_the_chance_of_an_order():
    state = line_of_battle().state
    first = RULES.options(state, Side.RED, "R1")[0]
    assert (first.text, first.label) == ("R1 R2 advance 20", "Advance 20 cm, with R2 · order 83%")
    following = RULES.options(state, Side.RED, "R1", first.order)[0]
    assert (following.action, following.label[-10:]) == (Action.CHARGE, "35% in all")
    preview = RULES.preview(state, Side.RED, f"{first.order}; {following.words}")
    assert "It needs 6 or less" in " ".join(preview.lines)
    assert len(preview.scene.ghosts) == 2


def test_a_nudge_keeps_the_brigade_and_its_commander():
    order = RULES.nudge(line_of_battle().state, Side.RED, "R1 R2 advance 10 by R9", Nudge.LEFT)
    assert str(order) == "R1 R2 to 48,40 facing 0 by R9"


def test_a_preview_warns_of_initiative_that_an_order_gives_up():
    game = Game(general("R9", 50, 20), foot("R1", 30, 30), foot("R2", 60, 30), foot("B1", 60, 45))
    assert tuple(RULES.dry_run(game.state, Side.RED, "R1 advance 5").cautions) == (
        "R2 will lose its initiative",
    )


def test_nobody_learns_the_enemys_standing_orders_from_a_preview():
    game = Game(foot("R1", 50, 30), bows("B1", 50, 45))
    before = RULES.preview(game.state, Side.RED, "R1 charge B1").lines
    game.state.standing = {"blue chargers": "hold"}
    assert RULES.preview(game.state, Side.RED, "R1 charge B1").lines == before


def test_a_waiting_player_can_plan_a_whole_turn():
    state = line_of_battle().state
    state.to_act = Side.BLUE
    text = "R1 R2 advance 20, then charge B1; the rest hold; characters follow; fight on"
    plan = plan_text.extend(RULES, state, Side.RED, Plan(), text)
    assert [(each.order, each.slot.moment.label) for each in plan.orders] == [
        ("R1 R2 advance 20; charge B1", "Red's Command phase"),
        ("the rest hold", "Red's Command phase"),
        ("characters follow", "Red's Character phase"),
        ("fight on", "Red's Combat phase"),
    ]
    with pytest.raises(Refusal, match="A plan cannot hold it"):
        plan_text.extend(RULES, state, Side.RED, Plan(), "R1 advance 5; with R2 advance 6")


def test_a_unit_is_not_said_to_have_a_charge_at_an_enemy_behind_it():
    game = Game(general("R9", 50, 20), foot("R1", 50, 50), foot("R2", 50, 30), foot("B1", 50, 40))
    assert [RULES.can(game.state, Side.RED, id, Action.CHARGE) for id in ("R1", "R2")] == [
        False,
        True,
    ]
