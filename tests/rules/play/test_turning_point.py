"""The turning point is the moment that a player would name."""

import pytest

from rules.core.chance.events import (
    Attacked,
    Declared,
    Destroyed,
    Moved,
    Note,
    Result,
    Roll,
    Wounded,
)
from rules.core.sides import Side
from rules.play import turning_point
from rules.play.chronicle import Episode
from rules.play.self_play import seeded_setup
from rules.registry import FLAGSHIP, RULESETS
from tests.rules.regiments.table import unit

COSTS = {"R1": ("Pikes", 500), "R2": ("Bows", 500), "B1": ("Giant", 300), "B2": ("Rats", 50)}
COSTS |= {"B3": ("Wolves", 320), "B4": ("Bears", 330)}


def told(*steps, winner=Side.RED):
    """Each step is a turn: Red's score, Blue's, and the events."""
    units = [
        unit(id, 8 * place, 20, name=name, cost=cost)
        for place, (id, (name, cost)) in enumerate(COSTS.items(), 1)
    ]
    battle = FLAGSHIP.position({"unit": units})
    battle.result = Result(winner=winner, reason="")
    episodes = [
        Episode(tuple(events), f"Turn {turn}", {Side.RED: red, Side.BLUE: blue})
        for turn, (red, blue, *events) in enumerate([(0, 0), *steps], 1)
    ]
    return turning_point.tell(episodes, FLAGSHIP.views, battle)


def kills(attacker, target):
    return attack(attacker, target), Destroyed(unit=target, models=1, text="")


def attack(attacker, target):
    return Attacked(unit=attacker, target=target, how="melee", text="")


def flees(id):
    return Moved(unit=id, how="flight", to=(0, 0), facing=0, text="")


def fails(id):
    return Roll(unit=id, purpose="break", dice=(6, 6), result=12, text="")


def test_a_great_blow_outweighs_the_small_one_that_took_the_lead():
    steps = (0, 310), (300, 310, *kills("R1", "B1")), (350, 310, *kills("R2", "B2"))
    assert told(*steps) == "Turn 2: R1 Pikes destroyed B1 Giant. It was then Red 300, Blue 310."


def test_a_blow_counts_for_less_once_the_battle_is_won():
    steps = (300, 0, *kills("R1", "B1")), (630, 0, *kills("R2", "B4"))
    assert told(*steps) == (
        "Turn 1: R1 Pikes destroyed B1 Giant. Red was then ahead for good, at 300 to 0."
    )


def test_a_kill_counts_in_a_game_that_scores_only_objectives():
    scored = Note(text="Red holds the hill.")
    steps = (0, 0, *kills("R1", "B3")), (1, 0, scored), (2, 0, scored), (3, 0, scored)
    assert told(*steps) == "Turn 1: R1 Pikes destroyed B3 Wolves."


def test_a_battle_that_was_won_on_objectives_turns_on_them():
    steps = (0, 0, *kills("R1", "B2")), (3, 0, Note(text="Red holds the hill."))
    assert told(*steps) == "Turn 2: Red holds the hill. Red was then ahead for good, at 3 to 0."


def test_a_kill_is_not_credited_with_points_that_came_from_elsewhere():
    red, blue = (
        Declared(action="score", text=f"{s} gains 1 VP for the hill.") for s in ("Red", "Blue")
    )
    assert told((2, 1, *kills("R1", "B1"), blue, red)) == (
        "Turn 1: R1 Pikes destroyed B1 Giant. Red gains 1 VP for the hill. "
        "Red was then ahead for good, at 2 to 1."
    )


def test_a_rout_counts_and_a_flight_by_choice_does_not():
    rout = attack("R1", "B1"), attack("R2", "B1"), fails("B1"), flees("B1")
    steps = (330, 0, flees("B4")), (0, 0), (300, 0, *rout), (300, 0, kills("R1", "B1")[1])
    assert told(*steps).startswith("Turn 3: R1 Pikes and R2 Bows routed B1 Giant.")


def test_only_the_losers_losses_are_told():
    slain = Wounded(unit="B1", wounds=3, slain=0, commander_slain=True, text="")
    steps = [(0, 0, attack("R1", "B1"), slain, *kills("R2", "B4"), *kills("R2", "B3"))]
    steps.append((0, 0, *kills("B2", "R1")))
    assert told(*steps) == (
        "Turn 1: R2 Bows destroyed B4 Bears and B3 Wolves. "
        "R1 Pikes killed the commander of B1 Giant."
    )


def test_without_a_blow_by_the_winner_it_is_either_sides_or_none():
    for winner in (Side.RED, None):  # Blue may have conceded while ahead.
        assert "B1 Giant destroyed R2 Bows" in told((0, 500, *kills("B1", "R2")), winner=winner)
    assert told((0, 0)) == told() == "There was none: neither side gained on the other."


@pytest.mark.parametrize("key", RULESETS)
def test_every_games_units_cost_about_what_its_armies_do(key):
    ruleset = RULESETS[key]
    points = ruleset.armoury().default_points
    battle = ruleset.start(seeded_setup(ruleset, points, "costs")).state
    assert 0.85 * points <= sum(map(ruleset.views.cost, battle.army(Side.RED))) <= points
