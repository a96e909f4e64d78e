"""The odds agree with the dice that are really rolled."""

from collections import Counter

import pytest

from rules.brigades.battle import Referee
from rules.brigades.mechanics.fighting import volleys
from rules.brigades.mechanics.fighting.melee import Round
from rules.core.chance.dice import LooseDice
from rules.core.chance.events import FightScored
from rules.core.sides import Side
from tests.rules.brigades.table import (
    RULES,
    Game,
    bows,
    foot,
    levy,
    wheel,
)
from tests.support.game import terrain


def test_the_odds_of_a_round_match_many_rolls():
    game = Game(
        wheel("R1", 50, 47, charged=True),
        foot("B1", 50, 50, stands=2),
        phase="combat",
        bystanders=False,
    )
    bout, dice, wins = Round.around(game.state, "R1"), LooseDice(1), Counter()
    for _ in range(400):
        events = RULES.proceed(game.state, dice).events
        wins.update(event.winner for event in events if isinstance(event, FightScored))
    margin = bout.margin(Side.RED)
    assert wins[Side.RED] / 400 == pytest.approx(margin.at_least(1), abs=0.06)
    assert wins[None] / 400 == pytest.approx(margin.exactly(0), abs=0.05)


def test_the_odds_of_a_volley_allow_for_cover_that_changes():
    units = (
        bows("R1", 50, 30, stats={"shots": 4}),
        levy("B1", 50, 50),
        terrain("marsh", 48, 45, 70, 60),
    )
    game = Game(*units, phase="shooting")
    (strike,) = volleys.volley(game.state, game["R1"])
    referee = Referee(game.state, LooseDice(1))
    mean = sum(strike.roll(referee) for _ in range(1500)) / 1500
    assert 4 < strike.hits.mean < 6
    assert mean == pytest.approx(strike.hits.mean, abs=0.12)
