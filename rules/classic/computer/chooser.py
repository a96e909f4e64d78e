"""How the computer chooses its next order in a phase."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from rules.classic.battle import Battle, PhaseName
from rules.classic.computer import worth
from rules.classic.computer.candidates import Candidate, candidate_moves
from rules.classic.computer.place_value import PlaceValue
from rules.classic.mechanics import charges, missiles
from rules.classic.mechanics.move_order import Move
from rules.classic.mechanics.spells import MAGIC
from rules.classic.unit import Unit
from rules.core.game.answers import Level
from rules.core.orders.order import Order
from rules.core.orders.steps import HOLD, Charge, Shoot
from rules.core.refusals import if_legal

NOISE = {Level.EASY: 70.0, Level.NORMAL: 0.2}
"""The computer may misjudge a choice by this many points."""


@dataclass(frozen=True)
class Chooser:
    battle: Battle
    level: Level
    luck: random.Random

    def next_order(self, units: Sequence[Unit]) -> Order | None:
        """Choose an order for one of these units, or None if all are best left alone."""
        match self.battle.phase:
            case PhaseName.CHARGE:
                return self._best({k: v for unit in units for k, v in self._charges(unit).items()})
            case PhaseName.SHOOTING:
                return self._best({k: v for unit in units for k, v in self._shots(unit).items()})
            case PhaseName.MOVEMENT | PhaseName.RESERVES:
                return self._move(min(units, key=self._distance_to_the_enemy)) if units else None
        return None

    def _best(self, gains: dict[Order, float]) -> Order | None:
        judged = {order: self._judged(gain) for order, gain in gains.items()}
        best = max(judged, key=judged.__getitem__, default=None)
        return best if best and max(judged[best], gains[best]) > 0 else None

    def _judged(self, gain: float) -> float:
        return gain + self.luck.uniform(-1, 1) * NOISE[self.level]

    def _charges(self, unit: Unit) -> dict[Order, float]:
        value = PlaceValue(self.battle, unit)
        return {
            Order.to(unit.id, Charge(charge.target)): value.of_charging(charge)
            for charge in charges.possible(self.battle, unit)
        }

    def _shots(self, unit: Unit) -> dict[Order, float]:
        return {
            Order.to(unit.id, Shoot(shot.target)): worth.of_shot(self.battle, shot)
            for shot in missiles.possible(self.battle, unit)
        } | {
            Order.to(unit.id, casting.step): casting.gain(self.battle)
            for casting in MAGIC.best(self.battle, unit, most=1)
        }

    def _move(self, unit: Unit) -> Order:
        value = PlaceValue(self.battle, unit)
        staying = value.at(self.battle, unit)
        gains = {
            Order.to(unit.id, *candidate.steps): value.at(*_after(self.battle, move)) - staying
            for candidate, move in self._moves(unit, value)
        }
        return self._best(gains) or Order.to(unit.id, HOLD)

    def _moves(self, unit: Unit, value: PlaceValue) -> Iterator[tuple[Candidate, Move]]:
        markers = sorted(self.battle.table.objectives, key=unit.block.centre.distance_to)
        aims = [*(enemy.block.centre for enemy in value.enemies[:3]), *markers[:2]]
        longest = Move(self.battle, unit).march.reach()
        for candidate in dict.fromkeys(candidate_moves(unit.block, unit.move, aims, longest)):
            if candidate.steps and (move := if_legal(Move, self.battle, unit, candidate.steps)):
                yield candidate, move

    def _distance_to_the_enemy(self, unit: Unit) -> float:
        enemy = self.battle.nearest_enemy(unit)
        return unit.block.gap(enemy.block) if enemy else 0


def _after(battle: Battle, move: Move) -> tuple[Battle, Unit]:
    """Give the battle and the unit after a move. They share state, so do not change them."""
    unit = move.unit.copy()
    unit.block, unit.moved = move.march.block, True
    return replace(battle, units=battle.units | {unit.id: unit}), unit
