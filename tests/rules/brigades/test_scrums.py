"""Armies thrown together at close quarters, which random play from the table's edges seldom is."""

import random

import pytest

from rules.brigades.battle import CommandProgress, PhaseName
from rules.brigades.mechanics.table.footprints import centred
from rules.brigades.mechanics.table.pathfinding import Pathfinder
from rules.core.chance.dice import LooseDice
from rules.core.game.answers import Action
from rules.core.table.geometry import Point
from rules.play.self_play import random_setup
from tests.rules.brigades.invariants import check
from tests.rules.brigades.table import RULES

KEEN = (Action.CHARGE, Action.SHOOT, Action.ABILITY)


def scrum(luck):
    battle = RULES.start(random_setup(RULES, 1000, luck)).state
    battle.turn, battle.phase, battle.stage = (
        battle.turns,
        PhaseName.COMMAND,
        CommandProgress.INITIATIVE,
    )
    battle.to_act = battle.first
    middle = Point(luck.uniform(35, 145), luck.uniform(25, 95))
    for unit in battle.units.values():
        while not unit.stands:
            at, facing = (
                middle.step(luck.uniform(0, 360), luck.uniform(0, 40)),
                luck.uniform(0, 360),
            )
            place = centred(at, facing, unit.size, len(unit.roles), unit.usual_shape)
            pathfinder = Pathfinder.of(battle, unit)
            if all(map(pathfinder.fits, place.stands)) and not pathfinder.enemies_touching(place):
                unit.footprint = place
    return battle


def brawl(seed):
    """Every state of a last turn in which each side charges and shoots whenever it can."""
    luck, dice = random.Random(seed), LooseDice(seed)
    state = scrum(luck)
    while outcome := RULES.proceed(state, dice):
        state = outcome.state
    while decision := RULES.decision(state):
        (side,) = decision.sides
        options = RULES.options(state, side, luck.choice(decision.units or [None]))
        option = luck.choice([each for each in options if each.action in KEEN] or options)
        assert RULES.preview(state, side, option.order).lines
        state = RULES.play(state, side, option.order, dice).state
        yield state


@pytest.mark.parametrize("seed", [1, 2])
def test_every_option_plays_and_the_invariants_hold(seed):
    for state in brawl(seed):
        check(state)
    assert any(unit.lost for unit in state.units.values())
