"""A button and a preview say what will happen, and what is given up."""

import re
from dataclasses import replace

import pytest

from rules.brigades.battle import PhaseName
from rules.core.chance.dice import LooseDice
from rules.core.chance.events import FightScored
from rules.core.game.answers import Action, Nudge
from rules.core.sides import Side
from tests.rules.brigades.table import (
    RULES,
    Game,
    bows,
    catapult,
    flyers,
    foot,
    general,
    hero,
    hits,
    horse,
    levy,
    wizard,
)


def preview(game, order):
    return "\n".join(RULES.preview(game.state, game.side, order).lines)


def label(game, unit, action):
    return next(o.label for o in RULES.options(game.state, game.side, unit) if o.action is action)


def army():
    leaders = general("R9", 50, 20), hero("R8", 70, 20)
    return Game(
        *leaders, foot("R1", 30, 30), foot("R2", 70, 30), foot("B1", 50, 99), bystanders=False
    )


def test_a_generals_order_says_who_stays_put_if_it_fails():
    text = preview(army(), "R1 advance 5 by R9")
    assert "If the general fails, all orders end, and R2 will go no further." in text
    assert "If it fails, R8 gives no more orders" in preview(army(), "R2 advance 5 by R8")


def test_an_order_names_the_brigade_whose_turn_it_ends():
    game = army().apply("R1 advance 5 by R9")
    text = preview(game, "R2 advance 5 by R9")
    assert "R1 will take no more orders this turn." in text
    assert "no further" not in text
    assert "take no more" not in preview(game, "R1 advance 5")


def test_an_order_names_the_free_moves_that_it_gives_up():
    units = foot("R1", 50, 35), foot("R2", 50, 33), foot("R3", 20, 30), flyers("R4", 120, 30)
    game = Game(general("R9", 30, 20), *units, foot("B1", 50, 50)).apply("R1 charge B1")
    text = preview(game, "R3 advance 5")
    assert "R2 can support the last charge with no order, but only now" in text
    assert "R4 will lose the chance to home back" in text


def test_passing_names_all_who_could_act_even_after_a_failed_order():
    game = army()
    game.state.standing = {"red failure": "ask"}
    assert "R1 and R2 will go no further." in preview(
        game.apply("R2 advance 5 by R8", [5, 5]), "pass"
    )


@pytest.mark.parametrize(("turn", "ended"), [(5, "your turn"), (6, "the battle")])
def test_passing_says_when_it_ends_more_than_the_phase(turn, ended):
    game = Game(bows("R1", 50, 30), foot("B1", 50, 50), phase="shooting", first="blue", turn=turn)
    assert f"that ends {ended}." in preview(game, "pass")


def test_fighting_on_says_what_each_winner_will_do():
    game = Game(levy("R1", 50, 48), levy("B1", 50, 50), phase="combat").proceed(hits(2, 9))
    assert "R1 Infantry pursues 2 cm" in preview(game, "fight on")


@pytest.mark.parametrize(
    ("units", "order"),
    [
        ([levy("R1", 50, 35), bows("B1", 50, 50, stats={"shots": 3})], "R1 charge B1"),
        (
            [levy("R1", 50, 35, stands=1), bows("B1", 50, 50, stands=1, stats={"shots": 6})],
            "R1 charge B1",
        ),
        ([horse("R1", 66, 39, 315), foot("B1", 50, 50)], "R1 charge B1"),
    ],
)
def test_the_chance_of_winning_allows_for_shots_and_for_a_die_that_picks_the_zone(units, order):
    game, dice, wins = Game(*units, bystanders=False), LooseDice(1), 0
    promised = re.search(r"to win (\d+)%", label(game, "R1", Action.CHARGE))[1]
    assert f"wins the round {promised}%" in preview(game, order)
    for _ in range(250):
        charged = RULES.apply(game.state, Side.RED, order, dice).state
        fought = RULES.proceed(replace(charged, phase=PhaseName.COMBAT), dice)
        events = fought.events if fought else ()
        wins += next((e.winner is Side.RED for e in events if isinstance(e, FightScored)), False)
    assert wins / 2.5 == pytest.approx(int(promised), abs=7)


def test_the_chances_of_orders_and_spells_allow_for_foresight():
    game = army()
    game.state.foresight = (Side.RED,)
    # Of the six failures in 36, 6-4 is saved by 5 faces, 5-5 and 6-5 by 4, and 6-6 by 3.
    assert "(Command 9): 95%, with Foresight" in preview(game, "R1 advance 5 by R9")
    game = Game(wizard("R9", 50, 30), foot("B1", 50, 50), phase="shooting")
    game.state.foresight, game.state.standing = (Side.RED,), {"red foresight": "spells"}
    assert label(game, "R9", Action.ABILITY).endswith("56%")


def hopeless(y, *others, **keys):
    """One die cannot make up for three stands in support."""
    enemies = levy("B1", 50, 50, stats={"hits": 6}), levy("B2", 50, 52)
    gun = catapult("R1", 50, y, stats={"attacks": 0})
    return Game(general("R9", 50, 30), gun, *enemies, *others, **keys)


def test_an_order_into_certain_destruction_says_so_on_its_button_and_in_a_caution():
    for game, unit, order, lost in (
        (hopeless(42), "R1", "R1 charge B1", "R1"),
        (hopeless(47, phase="character"), "R9", "R9 join R1", "R9 and R1"),
    ):
        offers = {o.text: o.label for o in RULES.options(game.state, game.side, unit)}
        assert f"{lost} would be destroyed" in offers[order]
        assert (
            f"{lost} would be destroyed"
            in [*RULES.dry_run(game.state, game.side, order).cautions][-1]
        )
    assert "destroyed" not in preview(Game(foot("R1", 50, 35), foot("B1", 50, 50)), "R1 charge B1")


@pytest.mark.parametrize(("nudge", "y"), [(Nudge.FORWARD, 18), (Nudge.BACK, 22)])
def test_further_and_shorter_follow_a_move_that_goes_back(nudge, y):
    game = army()
    assert game.apply(RULES.nudge(game.state, game.side, "R1 back 10", nudge)).centre("R1") == (
        30,
        y,
    )
