"""The options, previews, nudges and plans of the Command phase."""

import pytest

from rules.core.game.answers import Action, Nudge
from rules.core.refusals import Refusal
from rules.core.sides import Side
from rules.play import look_ahead, plan_text
from rules.play.plans import Plan
from tests.rules.brigades.table import (
    RULES,
    Game,
    bows,
    foot,
    general,
    hero,
)
from tests.support.game import terrain


def line_of_battle():
    return Game(general("R9", 50, 20), foot("R1", 44, 30), foot("R2", 56, 30), foot("B1", 50, 62))


def test_options_and_previews_show_the_chance_of_an_order():
    state = line_of_battle().state
    first = RULES.options(state, Side.RED, "R1")[0]
    assert first.text == "R1 R2 advance 20"
    assert first.label == "Advance 20 cm, with R2 · general's order 83%"
    following = RULES.options(state, Side.RED, "R1", first.order)[0]
    assert (following.action, following.label[-10:]) == (Action.CHARGE, "35% in all")
    preview = RULES.preview(state, Side.RED, f"{first.order}; {following.words}")
    assert "It needs 6 or less" in " ".join(preview.lines)
    assert len(preview.scene.ghosts) == 2


@pytest.mark.parametrize(("edge", "is_offered"), [(32.5, False), (40, True)])
def test_heading_for_an_enemy_is_offered_only_if_it_gains_ground(edge, is_offered):
    river = terrain("water", 0, edge, 170, 50)
    game = Game(general("R9", 50, 20), foot("R1", 50, 30), foot("B1", 60, 90), river)
    labels = [option.label for option in RULES.options(game.state, Side.RED, "R1")]
    assert any(label.startswith("Head for") for label in labels) == is_offered


def test_a_unit_that_is_picked_alone_is_offered_no_order_with_others():
    options = RULES.group_options(line_of_battle().state, Side.RED, ["R1"], None)
    assert options[0].text == "R1 advance 20"
    assert not any("R2" in option.text for option in options)


def test_a_plan_says_which_options_are_for_next_turn():
    def first_label(game):
        return look_ahead.options(RULES, game.state, Side.RED, Plan(), "R1")[1][0].label

    assert "next turn" not in first_label(line_of_battle())
    failed = line_of_battle().apply("R1 R2 advance 5", [6, 5])
    assert first_label(failed).endswith(" · next turn")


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


def five_abreast():
    line = (foot(f"R{number}", 20 + 12 * number, 30) for number in range(1, 6))
    return Game(*line, general("R8", 50, 20), hero("R9", 120, 20), foot("B1", 50, 100))


@pytest.mark.parametrize(
    ("picked", "joiners"),
    [
        (["R1"], ["R2"]),
        (["R2", "R3"], ["R1", "R4"]),
        (["R1", "R2", "R3", "R4"], []),
        (["R8"], []),
    ],
)
def test_a_brigade_grows_by_touching_units_up_to_four(picked, joiners):
    assert RULES.companions(five_abreast().state, Side.RED, picked) == joiners


def test_each_commander_in_range_is_offered_with_the_chance_that_is_then_rolled():
    game = five_abreast()
    assert [each.id for each in RULES.commanders(game.state, Side.RED, ["R1", "R2"])] == ["R8"]
    able = RULES.commanders(game.state, Side.RED, ["R4", "R5"])
    assert [(each.id, round(each.chance * 36)) for each in able] == [("R8", 26), ("R9", 15)]
    first = RULES.group_options(game.state, Side.RED, ["R4", "R5"], "R9")[0]
    assert (first.text, first.label) == ("R4 R5 advance 20 by R9", "Advance 20 cm · order 42%")
    assert game.needs(first.text) == 6


@pytest.mark.parametrize(("picked", "by"), [(["R1", "R3"], None), (["R1", "R2"], "R9")])
def test_nothing_is_offered_to_a_brigade_that_could_not_take_the_order(picked, by):
    assert not RULES.group_options(five_abreast().state, Side.RED, picked, by)


def test_end_turn_names_what_it_gives_up_and_still_fights():
    fight = foot("R2", 90, 30), foot("B2", 90, 32), foot("R3", 130, 30), foot("B3", 130, 32)
    game = Game(general("R9", 50, 20), bows("R1", 50, 30), foot("B1", 50, 55), *fight)
    assert game.preview("end turn").lines[-3:] == (
        "R9 will not follow the army.",
        "⚠ R1 will not shoot or cast.",
        "Your fights go by your standing orders.",
    )
    game.play("end turn")
    assert (game.state.to_act, game.targets("R1")) == (Side.BLUE, [])
    assert (game.targets("R2")[0], game.targets("R3")[0]) == ("B2", "B3")
