"""Battles with nobody at the table, for testing the rules and balancing armies."""

import random
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from statistics import median
from typing import Any, Generic

from rules.core.chance.dice import LooseDice
from rules.core.chance.events import Result
from rules.core.game.answers import Level, Outcome, Setup
from rules.core.game.battle import AnyBattle
from rules.core.game.ruleset import Ruleset
from rules.core.orders.order import Order
from rules.core.sides import Side
from rules.play import plan_text, plans
from rules.play.plans import Plan

MAX_ORDERS = 2000
"""A battle that runs longer than this is stuck, and counts as unfinished."""
_PASS_CHANCE = 0.05


def random_player(
    ruleset: Ruleset[AnyBattle], state: AnyBattle, side: Side, luck: random.Random
) -> Order:
    """Pick any unit, and then any of its orders on offer. Now and then, pass instead."""
    decision = ruleset.decision(state)
    assert decision
    unit = None
    if decision.units and not decision.secret and luck.random() > _PASS_CHANCE:
        unit = luck.choice(decision.units)
    return luck.choice(ruleset.options(state, side, unit)).order


@dataclass(frozen=True)
class ComputerPlayer:
    level: Level = Level.NORMAL
    plans: bool = False
    """With this on, it leaves plans as a person would, and thinks only when they run out."""

    def __call__(
        self, ruleset: Ruleset[AnyBattle], state: AnyBattle, side: Side, luck: random.Random
    ) -> Order:
        return ruleset.advise(state, side, self.level, luck)

    def plan(
        self, ruleset: Ruleset[AnyBattle], state: AnyBattle, side: Side, luck: random.Random
    ) -> Plan:
        plan = Plan()
        for line in ruleset.computer.draft(state, side, self.level, luck):
            plan = plan_text.extend(ruleset, state, side, plan, str(line))
        return plan

    def follow(
        self,
        ruleset: Ruleset[AnyBattle],
        state: AnyBattle,
        side: Side,
        luck: random.Random,
        plan: Plan,
    ) -> tuple[Order | str, bool, Plan]:
        """Give the next order, whether the battle had to ask for it, and the plan that is left."""
        decision = ruleset.decision(state)
        assert decision
        order, plan = plans.follow(ruleset, state, decision, side, plan)
        if order:
            return order, False, plan
        if not state.pause:
            plan = self.plan(ruleset, state, side, luck)
            order, plan = plans.follow(ruleset, state, decision, side, plan)
        if order:
            return order, True, plan
        given = self(ruleset, state, side, luck)
        return given, True, plans.overridden(ruleset, state, side, plan, given)


Player = Callable[[Ruleset[Any], Any, Side, random.Random], Order]
"""A player gives the next order for a side."""
PLAYERS: Mapping[str, Player] = {
    "random": random_player,
    "ai": ComputerPlayer(Level.NORMAL),
    "easy": ComputerPlayer(Level.EASY),
}


@dataclass(frozen=True)
class Played(Generic[AnyBattle]):
    side: Side
    order: str
    outcome: Outcome[AnyBattle]
    asked: bool = True
    """The battle stopped for an order that was asked for, and found any other in a plan."""


def random_setup(ruleset: Ruleset[Any], points: int, luck: random.Random) -> Setup:
    return Setup(
        armies={side: luck.choice(ruleset.armoury().armies_of(points)) for side in Side},
        table=luck.choice(ruleset.armoury().maps(points)),
        scenario=luck.choice(list(ruleset.scenarios)),
    )


def seeded_setup(ruleset: Ruleset[Any], points: int, seed: str) -> Setup:
    return random_setup(ruleset, points, random.Random(f"setup {seed}"))


def self_play(
    ruleset: Ruleset[AnyBattle], setup: Setup, players: Mapping[Side, Player], seed: int | str
) -> Iterator[Played[AnyBattle]]:
    luck, dice = random.Random(f"players {seed}"), LooseDice(f"dice {seed}")
    state = ruleset.start(setup).state
    queued = dict.fromkeys(Side, Plan())
    for _ in range(MAX_ORDERS):
        if state.result:
            return
        side = (*ruleset.turns.awaited(state), state.to_act)[0]
        player = players[side]
        if isinstance(player, ComputerPlayer) and player.plans:
            given, asked, queued[side] = player.follow(ruleset, state, side, luck, queued[side])
        else:
            given, asked = player(ruleset, state, side, luck), True
        outcome = ruleset.play(state, side, given, dice)
        state = outcome.state
        yield Played(side, str(given), outcome, asked)


@dataclass(frozen=True)
class BattleSummary:
    result: Result | None
    activations: int
    handoffs: int
    """This counts how often the battle stopped to wait on a different player."""
    happenings: Counter[str]


def simulate_one(
    ruleset: Ruleset[Any], points: int, players: Mapping[Side, Player], seed: str
) -> BattleSummary:
    return record_battle(ruleset, seeded_setup(ruleset, points, seed), players, seed)


def record_battle(
    ruleset: Ruleset[Any], setup: Setup, players: Mapping[Side, Player], seed: str
) -> BattleSummary:
    happenings: Counter[str] = Counter()
    activations = handoffs = 0
    waited_on = result = None
    for played in self_play(ruleset, setup, players, seed):
        activations += 1
        if played.asked:
            handoffs += waited_on not in (None, played.side)
            waited_on = played.side
        happenings.update(getattr(event, "how", event.event) for event in played.outcome.events)
        result = played.outcome.state.result
    return BattleSummary(result, activations, handoffs, happenings)


def summarise(records: list[BattleSummary]) -> dict[str, Any]:
    winners = [record.result.winner for record in records if record.result]
    happenings = sum((record.happenings for record in records), Counter[str]())
    return {
        "games": len(records),
        "finished": len(winners),
        "wins": {side.value: winners.count(side) for side in Side} | {"draw": winners.count(None)},
        "activations_median": median(record.activations for record in records),
        "handoffs_median": median(record.handoffs for record in records),
        "events": dict(sorted(happenings.items())),
    }
