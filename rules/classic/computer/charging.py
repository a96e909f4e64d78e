"""Which charges the computer declares, and which of its units are to run from one."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations

import numpy as np

from rules.classic.battle import DeclaredCharge
from rules.classic.computer import fights, moving, stand_ins
from rules.classic.computer.fights import Fate
from rules.classic.computer.judge import Judge
from rules.classic.computer.places import Places
from rules.classic.computer.risks import Risks
from rules.classic.computer.survey import Survey
from rules.classic.mechanics import charge_moves, charges, leadership, odds, psychology, running
from rules.classic.phases.combat import PUSH_BACK
from rules.classic.unit import Unit
from rules.core.orders.order import Order
from rules.core.orders.steps import Charge

PINNING = 0.04
"""A lone creature never breaks, so it ties up this share of an enemy's worth each turn."""
PATIENCE = 0.25
"""Beside a charge that can be made now, one that might be made later counts for this share."""
FREED = (0.8, 0.45, 0.6, 0.8, 0.9)
"""By the turns left, a charger is this likely still to reach its objective by the end."""
_RUNNING_COSTS = 0.1
"""To run in good order costs this share of a unit, since it gives up its ground."""


def orders(judge: Judge, units: Sequence[Unit]) -> Iterator[Order]:
    """Declare the best charge, or the best two on one target, for as long as any gains."""
    battle, weigher = judge.battle, _Weigher(judge)
    open_ = [charge for unit in units for charge in charges.possible(battle, unit)]
    while open_:
        pairs = (pair for pair in combinations(open_, 2) if _go_together(*pair))
        gains = {each: weigher.gain(each) for each in (*((c,) for c in open_), *pairs)}
        best = max(gains, key=gains.__getitem__)
        if gains[best] <= 0:
            return
        battle.charges += best
        yield from (Order.to(charge.charger, Charge(charge.target)) for charge in best)
        open_ = [
            each
            for each in open_
            if all(each.charger != c.charger for c in best)
            and all(each.target != c.target or each.edge is not c.edge for c in best)
        ]


def _go_together(one: DeclaredCharge, other: DeclaredCharge) -> bool:
    return one.target == other.target and one.edge is not other.edge


class _Weigher:
    def __init__(self, judge: Judge) -> None:
        self.judge, self.battle, self.stakes = judge, judge.battle, judge.stakes
        self._fights: dict[tuple[DeclaredCharge, ...], float] = {}
        self._apart: dict[DeclaredCharge, float] = {}
        self._staying: dict[str, float] = {}

    def gain(self, more: tuple[DeclaredCharge, ...]) -> float:
        """Value some more charges on one target, against what their units would do instead."""
        target = self.battle.units[more[0].target]
        declared = tuple(each for each in self.battle.charges if each.target == target.id)
        fight = self._of_fight(target, declared + more) - self._of_fight(target, declared)
        return fight + sum(map(self._apart_from_the_fight, more))

    def _of_fight(self, target: Unit, declared: tuple[DeclaredCharge, ...]) -> float:
        battle, stakes = self.battle, self.stakes
        if not declared:
            fight = battle.fight_of(target) if battle.engaged(target) else []
            return float(stakes.of_fight({unit.id: stakes.fates[unit.id] for unit in fight}))
        if declared not in self._fights:
            self._fights[declared] = self._with_chargers(target, declared)
        return self._fights[declared]

    def _with_chargers(self, target: Unit, declared: tuple[DeclaredCharge, ...]) -> float:
        battle, stakes = replace(self.battle, charges=declared), self.stakes
        *earlier, last = declared
        unit = battle.units[last.charger]
        if target.fleeing:
            strike = odds.if_caught(battle, unit, target, last.edge)
            value: float = self._of_fight(target, (*earlier,)) + stakes.of_wounds(
                target, strike.mean
            )
            return value
        after = odds.as_charged(battle, unit, target, last.edge)
        fates = fights.fates(after, after.fight_of(after.units[target.id]))[stakes.rounds()]
        stands = min(
            psychology.stands(battle, target, battle.units[c.charger], c.edge) for c in declared
        )
        fates = {id: Fate(stands * fate.slain, stands * fate.routs) for id, fate in fates.items()}
        fates[target.id] = fates[target.id]._replace(routs=fates[target.id].routs + 1 - stands)
        dares = psychology.dares(unit, target)
        without = self._of_fight(target, (*earlier,)) if dares < 1 else 0
        return float(dares * stakes.of_fight(fates) + (1 - dares) * without)

    def _apart_from_the_fight(self, charge: DeclaredCharge) -> float:
        if charge not in self._apart:
            unit = self.battle.units[charge.charger]
            if unit.id not in self._staying:
                self._staying[unit.id] = moving.best_value(self.judge.value_for(unit, PATIENCE))
            going = self._of_the_place(charge) - self._of_being_shot(charge) + self.judge.error()
            self._apart[charge] = going - self._staying[unit.id]
        return self._apart[charge]

    def _of_the_place(self, charge: DeclaredCharge) -> float:
        battle, stakes = self.battle, self.stakes
        unit, target = battle.units[charge.charger], battle.units[charge.target]
        end = Places.of([unit.block.flush_with(target.block, charge.edge)])
        value, survey = self.judge.value_for(unit), Survey(battle, unit, end)
        if target.fleeing:  # The charger is free again at once.
            return float(value.at(survey)[0])
        # A fight that goes well is pushed on, towards the rest of the enemy.
        pushed = Survey(battle, unit, end.advanced(PUSH_BACK * min(stakes.rounds_left, 2)))
        risks = Risks(stakes, self.judge.exposure, unit, survey)
        further = Risks(stakes, self.judge.exposure, unit, pushed)
        pinned = np.maximum(risks.pinned(target), further.pinned(target))
        held = value.objectives.expected(end) * FREED[min(stakes.turns_left, len(FREED) - 1)]
        is_pinning = unit.models == 1 and not battle.engaged(target)
        pinning = PINNING * target.worth * stakes.turns_left if is_pinning else 0
        return float((held - pinned - risks.panic())[0]) + pinning + stakes.silencing(target, unit)

    def _of_being_shot(self, charge: DeclaredCharge) -> float:
        if not (shot := charge_moves.shot_at_charger(self.battle, charge)):
            return 0
        stakes, unit = self.stakes, self.battle.units[charge.charger]
        routs = stakes.routs_under_fire(unit, shot.mean) * -stakes.weigh(-stakes.routs[unit.id])
        manages = leadership.nerve_of(self.battle.units[charge.target]).chance
        return float(manages * (routs + stakes.of_wounds(unit, shot.mean)))


def should_run(judge: Judge, unit: Unit) -> bool:
    """Say whether a unit would lose more by meeting each charge on it than by running."""
    battle, stakes = judge.battle, judge.stakes
    routs = 1 - leadership.nerve_of(unit).chance
    by_running = routs * stakes.weigh(-stakes.routs[unit.id]) - _RUNNING_COSTS * unit.worth

    def is_better(charge: DeclaredCharge) -> bool:
        pair = stakes.stand_ins[charge.charger], stakes.stand_ins[unit.id]
        duel = stand_ins.duel(*pair, charge.edge)[stakes.rounds(after=1)]
        if stakes.of_fight({charge.charger: duel.charger, unit.id: duel.target}) >= by_running:
            return False
        flight = running.way(battle, unit, [charge])
        return flight is not None and not running.is_caught(battle, charge, flight)

    threats = charges.threats(battle, unit)
    return bool(threats) and all(map(is_better, threats))
