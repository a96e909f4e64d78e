"""Battles that are worked out beforehand, so that no thinking is timed and no cache is warmed."""

import hashlib
import os
import random
import zlib
from collections.abc import Iterable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from itertools import cycle

from db.games import Terms
from rules.core.armies.lists import ArmyList
from rules.core.chance.dice import SealedDice
from rules.core.chance.events import EVENTS
from rules.core.sides import Side
from rules.play.self_play import MAX_ORDERS, PLAYERS, random_setup
from rules.registry import RULESETS

OPENING_CAUSE = "1"
"""The press that begins a battle has this id, on which its first dice depend."""


@dataclass(frozen=True)
class Recipe:
    ruleset: str
    points: int
    player: str = "ai"
    number: int = 0
    largest: bool = False
    """If this is true, the armies are the two with the most units, and not two at random."""


@dataclass(frozen=True)
class Move:
    """An order, and the position in which it is given."""

    side: Side
    unit: str | None
    order: str
    cause: str
    dice_counter: int
    packed_state: bytes
    events_json: bytes
    turn: int
    deploying: bool
    public: bool
    """A public move brings a post and a board."""

    @property
    def state(self) -> bytes:
        return zlib.decompress(self.packed_state)


@dataclass(frozen=True)
class Battle:
    terms: Terms
    armies: dict[Side, ArmyList]
    seed: bytes
    moves: list[Move]

    def middle(self, length: int) -> range:
        """Give the indexes of so many moves, halfway through the fighting."""
        first = next((at for at, move in enumerate(self.moves) if not move.deploying), 0)
        start = max((first + len(self.moves) - length) // 2, first)
        return range(start, min(start + length, len(self.moves)))


def work_out(recipes: Iterable[Recipe]) -> list[Battle]:
    with ProcessPoolExecutor(min(os.cpu_count() or 1, 8)) as pool:
        return list(pool.map(play_out, recipes))


def play_out(recipe: Recipe) -> Battle:
    """Play a battle with sealed dice, so that the same orders give the same battle in the bot."""
    ruleset, luck = RULESETS[recipe.ruleset], random.Random(recipe.number)
    setup = random_setup(ruleset, recipe.points, luck)
    if recipe.largest:
        by_size = sorted(
            ruleset.armoury().armies_of(recipe.points), key=lambda army: -len(army.units)
        )
        setup = replace(setup, armies=dict(zip(Side, cycle(by_size))))
    seed = hashlib.sha256(repr(recipe).encode()).digest()
    dice = SealedDice(seed, 0, OPENING_CAUSE)
    state, counter = ruleset.play_on(ruleset.start(setup), dice).state, dice.counter
    moves: list[Move] = []
    while (decision := ruleset.decision(state)) and len(moves) < MAX_ORDERS:
        side, cause, saved = decision.sides[0], str(10**18 + len(moves)), ruleset.save(state)
        order = str(PLAYERS[recipe.player](ruleset, state, side, luck))
        dice = SealedDice(seed, counter, cause)
        outcome = ruleset.play(ruleset.load(saved), side, order, dice)
        moves.append(
            Move(
                side,
                next((unit for unit in decision.units if order.startswith(f"{unit} ")), None),
                order,
                cause,
                counter,
                zlib.compress(saved, 1),
                EVENTS.dump_json(outcome.events),
                turn=decision.moment.turn,
                deploying=decision.secret or decision.moment.turn < 1,
                public=not all(event.secret for event in outcome.events),
            )
        )
        state, counter = outcome.state, dice.counter
    terms = Terms(ruleset.key, recipe.points, setup.scenario, setup.table.name)
    return Battle(terms, dict(setup.armies), seed, moves)
