import re

from rules.core.game.answers import Action
from rules.core.sides import Side
from tests.rules.squads.table import SQUADS, Game, unit
from tests.support.game import terrain


def test_every_order_that_would_crash_says_so_on_its_button_and_in_its_preview():
    walls = [terrain("rocks", 2.5, 0, 30, 30), terrain("rocks", 0, 2.5, 2.5, 30)]
    trapped = unit("R1", "Reference Flyer", (1.2, 1.2))
    game = Game(trapped, unit("B1", "Reference Flyer", (1.2, 32)), terrain=walls)
    offered = [*game.options("R1"), *game.options()]
    assert {"R1 hold", "pass"} <= {option.text for option in offered}
    for option in offered:
        assert "R1 would be destroyed" in option.label
        lines = game.preview(option.order).lines
        assert "⚠ R1 would crash, and be destroyed." in lines


def test_a_target_behind_is_offered_with_the_turn_that_it_needs():
    game = Game(unit("R1", "Rifles", at=(24, 28)), unit("B1", "Rifles", at=(24, 14)))
    labels = {each.words: each.label for each in game.options("R1")}
    assert "shoot B1" not in labels
    assert labels["face B1; shoot B1"] == "Turn and shoot B1 Rifles: 1.8 wounds, 26% to shake it"
    assert not SQUADS.can(game.state, Side.RED, "R1", Action.SHOOT)


def test_what_follows_a_move_is_one_main_action():
    game = Game(unit("R1", "Breachers", at=(24, 8), shaken=True), unit("B1", "Tank", (24, 20)))
    after = game.options("R1", "R1 advance 6")
    assert {each.action for each in after} == {Action.SHOOT, Action.RALLY, Action.MOVE}
    assert game.options("R1", "R1 advance 6; rally") == []


def test_a_unit_breaks_toward_neither_its_opponent_nor_the_ground_that_it_stands_on():
    units = unit("R1", "Strider", (24, 16)), unit("B1", "Strider", (24, 18.5))
    game = Game(*units, terrain=[terrain("ruins", 12, 10, 26, 17)])
    titles = {o.label.partition(":")[0] for o in game.options("R1") if o.label.startswith("Break")}
    assert titles - {"Break away from B1"} == {
        "Break toward the objective at 12,18",
        "Break toward the objective at 36,18",
    }


def test_a_charge_says_which_risk_is_whose():
    game = Game(unit("R1", "Rifles", at=(24, 10)), unit("B1", "Breachers", at=(24, 16)))
    (label,) = (each.label for each in game.options("R1") if each.words == "charge B1")
    odds = r"[\d.]+ wounds, \d+% to shake it; you take [\d.]+, (\d+%) Shaken"
    own_risk = re.fullmatch(f"Charge B1 Breachers: {odds}", label)[1]
    (in_return,) = (line for line in game.preview("R1 charge B1").lines if "In return" in line)
    assert in_return.endswith(f"Shaken {own_risk}.")
