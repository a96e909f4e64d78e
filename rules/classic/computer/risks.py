"""What could happen to a unit in the enemy's turn: a charge, a volley, or a friend's panic."""

from functools import cached_property, partial
from typing import Any

import numpy as np

from rules.classic.computer import stand_ins
from rules.classic.computer.exposure import Exposure
from rules.classic.computer.places import FLANK, FRONT, Numbers, looked_up
from rules.classic.computer.stakes import Stakes, sees_a_rout
from rules.classic.computer.survey import Neighbour, Survey
from rules.classic.mechanics.psychology_tests import UNSETTLING_RANGE
from rules.classic.mechanics.routs import PANIC_RANGE
from rules.classic.unit import Unit
from rules.core.table.geometry import Edge

CHARGES, BLUNDERS = 0.8, 0.4
"""An enemy is this likely to make a charge that is good for it, and one that is bad."""
LATER = 0.04
"""An enemy that needs another move to get within reach is this likely to come to charge."""
EXPOSED = (0, 0.15, 0.25)
"""To offer its front, flank or rear to a charge costs this share of a unit, whatever the odds."""
PICKED, FOCUSED = 0.3, 0.5
"""A shooter is this likely to pick this unit, and this likely if that might rout it."""
TURNS_TO_SHOOT = 0.4
"""A shooter that must move or turn first does this share of its harm."""
HELD, PINNED = 0.55, 1.3
"""These scale the danger of a second enemy, for a unit that may be charged and one that charges."""
_MARGIN = 0.1


class Risks:
    def __init__(self, stakes: Stakes, exposure: Exposure, unit: Unit, survey: Survey) -> None:
        self.stakes, self.exposure, self.unit, self.survey = stakes, exposure, unit, survey
        battle = stakes.battle
        self._free = [
            each
            for each in survey.enemies
            if battle.enemy_has_a_turn and not (each.unit.fleeing or battle.engaged(each.unit))
        ]
        self._rout = np.full(len(survey.places), stakes.own_worth[unit.id])
        """The unit's rout would cost this much in each place, with the friends that would panic."""
        for friend in survey.friends:
            id = friend.unit.id
            self._rout += sees_a_rout(friend.gap) * stakes.panics[id] * stakes.spreads[id]
        self._loss: Numbers = -stakes.weigh(-self._rout)

    def total(self) -> Numbers:
        return self.charges() + self._volleys() + self.panic()

    def charges(self) -> Numbers:
        """Give the cost of the enemies that could charge, and of those that could then join in."""
        worst, others, welcome, joining, first = np.zeros((5, len(self.survey.places)))
        for each in self._free:
            enemy, reach = each.unit, each.unit.reach + _MARGIN
            is_able = not (enemy.unformed or enemy.id in self.stakes.battle.ran_away)
            now = (each.gap <= reach) & each.faces & is_able
            nearness = np.clip(1 - (each.gap - reach) / (2 * enemy.move), 0, 1)
            chance = np.where(now, CHARGES, nearness * LATER * (self.stakes.rounds_left > 3))
            # A narrow flank loses few models, but is never a better side to offer than the front.
            of_charge, in_flank = partial(self._of_charge, enemy), each.own_arc == FLANK
            loss = of_charge(Edge.FRONT) if chance.any() else chance
            if (now & in_flank).any():
                loss = np.where(in_flank, np.maximum(loss, of_charge(Edge.LEFT)), loss)
            exposed = now * self.unit.worth * np.take(EXPOSED, each.own_arc)
            if now.any():
                exposed = exposed + now * self._of_being_astride
            cost = chance * (np.maximum(loss, 0) + exposed)
            welcome = np.minimum(welcome, now * (each.own_arc == FRONT) * BLUNDERS * loss)
            worst, others = np.maximum(worst, cost), others + np.minimum(worst, cost)
            joins = self.stakes.joins(enemy, each.gap)
            joining, first = joining + joins, np.maximum(first, now * joins)
        held = HELD * (first > 0) * self._of_joiners(joining - first)
        return np.asarray(worst + others / 2 + held + welcome)

    def pinned(self, target: Unit) -> Numbers:
        """Give the cost of the other enemies that could join a fight with a target."""
        others = (each for each in self._free if each.unit is not target)
        joiners = sum(self.stakes.joins(each.unit, each.gap) for each in others)
        return PINNED * self._of_joiners(joiners)

    def _of_joiners(self, expected: Any) -> Numbers:
        return np.asarray(self.stakes.outflanked(self.unit, expected) * self._loss)

    def panic(self) -> Numbers:
        """Give the cost of being near friends. It falls with distance, so that each step counts."""
        stakes, id = self.stakes, self.unit.id
        cost, own = np.zeros(len(self.survey.places)), stakes.perils[id]
        for friend, gap, *_ in self.survey.friends:
            if friend.fleeing:
                near = (gap <= UNSETTLING_RANGE + _MARGIN) * (stakes.turns_left > 0)
                cost += near * stakes.panics[id] * self._loss
                continue
            theirs = own * stakes.panics[friend.id] * -stakes.weigh(-stakes.own_worth[friend.id])
            ours = stakes.perils[friend.id] * stakes.panics[id] * self._loss
            cost += (ours + theirs) * sees_a_rout(gap) * (1.25 - gap / (2 * PANIC_RANGE))
        return cost

    @cached_property
    def _of_being_astride(self) -> Numbers:
        """A unit that is charged while it crosses a hedge or a wall tests for panic."""
        astride = self.exposure.is_astride(self.survey.places)
        return astride * self.stakes.panics[self.unit.id] * self._loss

    def _of_charge(self, enemy: Unit, edge: Edge) -> Numbers:
        stakes, unit = self.stakes, self.unit
        pair = stakes.stand_ins[enemy.id], stakes.stand_ins[unit.id]
        duel = stand_ins.duel(*pair, edge)[stakes.rounds(after=1)]
        return np.asarray(
            -stakes.of_fight({enemy.id: duel.charger, unit.id: duel.target}, self._rout)
        )

    def _volleys(self) -> Numbers:
        stakes, unit = self.stakes, self.unit
        shooters = [each for each in self._free if each.unit.missile]
        wounds = sum(map(self._wounds_from, shooters), np.zeros(len(self.survey.places)))
        routs = FOCUSED * stakes.routs_under_fire(unit, wounds) * self._loss
        return np.asarray(PICKED * stakes.of_wounds(unit, wounds) + routs)

    def _wounds_from(self, shooter: Neighbour) -> Numbers:
        enemy, missile, centres = shooter.unit, shooter.unit.missile, self.survey.places.centre
        assert missile
        ready = (shooter.gap <= missile.range) & (shooter.faces | enemy.sees_all_round)
        exposed = ready if missile.slow else shooter.gap <= missile.range + enemy.move
        if not exposed.any():
            return np.zeros(len(centres))
        eyes = np.full(len(centres), complex(*enemy.block.centre))
        seen = exposed.copy()
        seen[exposed] = self.exposure.is_clear(eyes[exposed], centres[exposed])
        pair = self.stakes.stand_ins[enemy.id], self.stakes.stand_ins[self.unit.id]

        def volley(code: int) -> float:
            return stand_ins.volley(*pair, bool(code % 2), stand_ins.COVERS[code // 2], False)

        codes = 2 * self.exposure.cover(eyes, centres) + (shooter.gap > missile.range / 2)
        hidden_share = 0 if missile.slow else TURNS_TO_SHOOT
        return looked_up(codes, exposed, volley) * np.where(ready & seen, 1, hidden_share)
