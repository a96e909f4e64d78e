"""The computer player, which weighs whole activations and gives the one that is worth most."""

import math
import random

from rules.core.game.answers import Level
from rules.core.game.computer import Computer
from rules.core.orders.order import Order
from rules.core.refusals import if_legal
from rules.core.sides import Side
from rules.squads.battle import Battle, PhaseName
from rules.squads.computer import candidates
from rules.squads.computer.candidates import Candidate
from rules.squads.computer.threats import Threats
from rules.squads.phases.activations import tactics
from rules.squads.phases.activations.activation import Activation
from rules.squads.unit import Unit
from rules.squads.verbs import SECOND

_EASY_CHOICES = 8
"""The easy computer ignores threats, and picks any of this many of the best orders."""
_UNITS_WEIGHED = 2


class SquadsComputer(Computer[Battle]):
    def advise(self, battle: Battle, side: Side, level: Level, luck: random.Random) -> Order:
        if battle.phase is PhaseName.BID:
            return Order.to(None, SECOND)  # Second ends a round, knowing all the other moves.
        if not battle.turn or not (waiting := battle.waiting(side)):
            return self.turns.phase(battle).late_order(battle, side)
        if level is Level.EASY:
            unit = luck.choice(waiting)
            legal = [c for c in candidates.best_first(battle, unit) if _is_legal(battle, unit, c)]
            return Order.to(unit.id, *luck.choice(legal[:_EASY_CHOICES]).steps)

        def urgency(unit: Unit) -> float:
            shot = tactics.best_shot(battle, unit)
            return (shot.worth if shot else 0) + luck.random()

        most_urgent = sorted(waiting, key=urgency, reverse=True)[:_UNITS_WEIGHED]
        return max((_best(battle, unit) for unit in most_urgent), key=lambda best: best[0])[1]


def _best(battle: Battle, unit: Unit) -> tuple[float, Order]:
    """Find a unit's best order, and what it gains over the way that the unit stands now."""
    threats, risks = Threats(), dict[int, float]()
    most, order = -math.inf, Order()
    for each in candidates.best_first(battle, unit):
        if each.worth <= most:
            break  # Threats only take away, so none of the rest can do better.
        if id(end := each.end) not in risks:
            risks[id(end)] = threats.to(end.battle, end.unit) if end.unit.bases else 0
        if (worth := each.worth - risks[id(end)]) > most and _is_legal(battle, unit, each):
            most, order = worth, Order.to(unit.id, *each.steps)
    now = tactics.worth_in_place(battle, unit) + candidates.worth_of_auras(battle, unit)
    return most - (now - threats.to(battle, unit)), order


def _is_legal(battle: Battle, unit: Unit, candidate: Candidate) -> bool:
    activation = if_legal(Activation.dry_run, battle, unit, candidate.steps)
    return bool(activation and activation.unit.destroyed <= candidate.end.unit.destroyed)
