"""Units with published rules dealt out at random, at close quarters."""

import random

import pytest

from rules.brigades.mechanics.table.footprints import Footprint
from rules.brigades.special import ambush, published_rules
from rules.core.chance.dice import LooseDice
from rules.core.game.answers import Level
from rules.core.refusals import if_legal
from tests.rules.brigades.invariants import check
from tests.rules.brigades.table import RULES, Game, general, hero, maker
from tests.support.game import terrain

TROOPS = (
    maker("infantry", 3, shots=1, stands=3, armour=6, points=50),
    maker("cavalry", 3, stands=3, points=90),
    maker("monster", 6, hits=6, points=120),
    maker("artillery", 1, shots=2, hits=2, points=60),
)


def medley(luck, readings):
    def rules():
        return [luck.choice(readings).rule("Knack").model_dump(exclude_defaults=True)]

    things = [terrain("forest", 20, 45, 44, 65)]
    for side, y, back in (("R", 42, 28), ("B", 64, 78)):
        for n in range(1, 6):
            x, jitter = 44 + 14 * n, luck.randrange(-3, 4)
            things.append(luck.choice(TROOPS)(f"{side}{n}", x, y + jitter, rules=rules()))
        things += [general(f"{side}8", 70, back), hero(f"{side}9", 100, back, rules=rules())]
    return things


def usable():
    def is_plain(effect):
        names = *effect.only, *effect.unless, *effect.against, *getattr(effect, "names", ())
        return effect.subject not in ("wagon", "summoned") and all(name.islower() for name in names)

    rules = ((each, each.rule("Any").effects) for each in published_rules.readings())
    kept = (
        each.model_copy(update={"like": (), "effects": tuple(filter(is_plain, effects))})
        for each, effects in rules
    )
    return [each for each in kept if each.effects]


def brawl(seed, readings):
    """Every state of a last turn, in which the computer and a random player both choose."""
    luck, dice = random.Random(seed), LooseDice(seed)
    state = Game(*medley(luck, readings), bystanders=False, turn=6, phase="start").state
    for unit in state.troops():
        place, unit.footprint = unit.footprint, Footprint()
        unit.hidden = bool(if_legal(ambush.require_may_hide, state, unit))
        unit.footprint = unit.footprint if unit.hidden else place
        unit.confused = unit.confusion == "stampeding" and unit.on_table
    while outcome := RULES.proceed(state, dice):
        state = outcome.state
    while decision := RULES.decision(state):
        (side,), unit = decision.sides, luck.choice(decision.units or [None])
        order = luck.choice(RULES.options(state, side, unit)).order
        if luck.random() < 0.3:
            order = RULES.computer.advise(state, side, Level.NORMAL, luck)
        assert RULES.preview(state, side, order).lines
        state = RULES.load(RULES.save(RULES.play(state, side, order, dice).state))
        assert RULES.card(state, side, luck.choice(list(state.units))).sections
        yield state


@pytest.mark.parametrize("seed", [1])
def test_every_option_plays_and_the_invariants_hold(seed):
    for state in brawl(seed, usable()):
        check(state)
    assert state.result
