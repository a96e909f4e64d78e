"""Positions from real battles of any ruleset, played once and shared between tests."""

import random
from functools import cache

from rules.core.chance.dice import LooseDice
from rules.core.game.answers import Level
from rules.core.sides import Side
from rules.play.self_play import ComputerPlayer, random_player, random_setup, self_play


def smallest(ruleset):
    return min(army.points for army in ruleset.armoury().armies())


@cache
def history(ruleset):
    """The computer brings the armies together, and chance makes a mess of it."""
    setup = random_setup(ruleset, smallest(ruleset), random.Random(1))
    players = {Side.RED: ComputerPlayer(Level.EASY), Side.BLUE: random_player}
    return ruleset.start(setup).state, tuple(self_play(ruleset, setup, players, 1))


def states(ruleset):
    start, played = history(ruleset)
    return [start, *(each.outcome.state for each in played)]


def positions(ruleset, each_kind=2):
    """The first and later states of each kind of decision, with the decision and whose it is."""
    kinds = {}
    for state in states(ruleset)[:-1]:
        decision = ruleset.decision(state)
        kind = decision.moment.phase, decision.reaction, decision.moment.turn > 0
        kinds.setdefault(kind, []).append((state, decision, decision.sides[0]))
    return [
        found[index]
        for found in kinds.values()
        for index in sorted({len(found) * share // each_kind for share in range(each_kind)})
    ]


def offered(ruleset, state, decision, side, most_units=2):
    """The options of a few units, and those that need no unit picked."""
    units = random.Random(len(decision.units)).sample(decision.units, len(decision.units))
    return [
        option
        for unit in (None, *units[:most_units])
        for option in ruleset.options(state, side, unit)
    ]


class CountedDice(LooseDice):
    rolled = 0

    def roll(self, sides=6):
        self.rolled += 1
        return super().roll(sides)
