"""Ties on a ruled table are where a left or a right would show, so these positions are square."""

import random

import pytest

from rules.core.game.answers import Action
from rules.core.refusals import Refusal
from tests.conformance.test_mirror import check, settled
from tests.rules.brigades import table
from tests.rules.brigades.table import (
    RULES,
    Game,
    bows,
    foot,
    general,
    hits,
    horse,
    levy,
    wizard,
)
from tests.support.battles import offered
from tests.support.game import terrain

WIDTH = 180
TROOPS = (foot, levy, bows, bows, horse, table.pikes, table.flyers, table.cannon, table.wagon)
SEEDS = range(8)


def mirrored(thing):
    if "kind" in thing:
        return thing | {"outline": [[WIDTH - x, y] for x, y in thing["outline"]]}
    x, y = thing["at"]
    facing = thing["facing"] and -thing["facing"] % 360
    return thing | {"at": [WIDTH - x, y], "facing": facing}


@pytest.mark.parametrize(("x", "facing"), [(75, 90), (105, 270)])
def test_a_flank_charger_that_ends_ahead_of_the_front_line_is_shot_at(x, facing):
    game = Game(horse("R1", x, 62, facing), bows("B1", 90, 60)).apply("R1 charge B1")
    assert game.attack("B1") == [(3, 4)]


@pytest.mark.parametrize(("x", "left"), [(50, 52), (130, 128)])
def test_of_two_equal_end_stands_the_outer_one_falls(x, left):
    game = Game(levy("R1", x, 48), levy("B1", x, 50), phase="combat").proceed(hits(3, 9))
    assert game.centre("B1") == (left, 53)


@pytest.mark.parametrize(("x", "facing", "flank"), [(66, 315, "left"), (34, 45, "right")])
@pytest.mark.parametrize("y", [39, 61])
def test_a_high_die_gives_the_flank_from_any_corner(x, y, facing, flank):
    game = Game(horse("R1", x, y, facing if y < 50 else 180 - facing), foot("B1", 50, 50))
    assert f"into the {flank} flank" in game.apply("R1 charge B1", [6]).report


def square_position(luck):
    def spot(y):
        return 60 + luck.choice([0, 0, 4, -6, 12, -12, 20]), y + 2 * luck.randrange(-3, 4)

    things = [
        luck.choice(TROOPS)(id, *spot(y), luck.choice([None, None, None, 90, 270]))
        for id, y in (("R1", 40), ("R2", 30), ("B1", 56), ("B2", 64))
    ]
    things += [general("R8", 60, 12), general("B8", 60, 84), wizard("R9", 60, 18)]
    kind = luck.choice(["marsh", "hill", "building", "forest"])
    return [*things, terrain(kind, 58, 47, 62, 49)] if luck.random() < 0.5 else things


@pytest.mark.parametrize("seed", SEEDS)
def test_a_square_position_plays_like_its_mirror_image(seed):
    luck = random.Random(seed)
    while True:
        things = square_position(luck)
        try:
            state, twin = (
                settled(RULES, Game(*each, bystanders=False).state)
                for each in (things, map(mirrored, things))
            )
            break
        except Refusal:
            continue  # They overlap.
    for _ in range(12):
        if not (decision := RULES.decision(state)):
            break
        options = offered(RULES, state, decision, decision.sides[0], 1)
        keen = [o for o in options if o.action in (Action.CHARGE, Action.SHOOT, Action.ABILITY)]
        order = luck.choice(keen or options).text
        state, twin = check(RULES, state, twin, decision.sides[0], order, luck.random())
