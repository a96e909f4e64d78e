"""What a unit could do from a place: shoot, or work towards a charge."""

from functools import partial

import numpy as np

from rules.classic import ground
from rules.classic.computer import stand_ins
from rules.classic.computer.exposure import Exposure
from rules.classic.computer.places import ARCS, FLANK, Flags, Numbers, looked_up
from rules.classic.computer.stakes import Stakes
from rules.classic.computer.survey import Neighbour, Survey
from rules.classic.mechanics import psychology
from rules.classic.unit import Unit
from rules.core.table.geometry import Edge

IN_REACH, OUT_OF_REACH = 0.6, 0.45
"""A unit is this likely to get its charge, if it could make it as things stand, and if not."""
DELAY = 0.78
"""A charge or a volley keeps this share of its worth for each turn that it lies away."""
JOINING, SAVING = 0.35, 0.8
"""To join a fight adds this chance of routing the enemy, and saves a friend this often."""
HELD = 1.6
"""An enemy that is held in a fight is this many times as likely to be caught."""
VOLLEYS = 1.2
"""A good place to shoot from is expected to give this many more volleys."""
UNSEEN = 2
"""An enemy that cannot be shot from a place counts as this many turns away."""
_TARGETS = 4


class Chances:
    def __init__(self, stakes: Stakes, exposure: Exposure, unit: Unit, survey: Survey) -> None:
        self.stakes, self.exposure, self.unit, self.survey = stakes, exposure, unit, survey
        self._targets = [each for each in survey.enemies if not each.unit.fleeing][:_TARGETS]

    def later_charge(self) -> Numbers:
        best, unit = np.zeros(len(self.survey.places)), self.unit
        for each in self._targets:
            turns = np.maximum(each.gap - unit.reach, 0) / (2 * unit.move) + ~each.is_faced / 3
            in_time = turns <= self.stakes.turns_left - 1
            gain = looked_up(each.its_arc, in_time, partial(self._of_charge, each.unit))
            best = np.maximum(best, gain * np.where(turns, OUT_OF_REACH * DELAY**turns, IN_REACH))
        return best

    def _of_charge(self, enemy: Unit, arc: int) -> float:
        stakes, unit = self.stakes, self.unit
        pair = stakes.stand_ins[unit.id], stakes.stand_ins[enemy.id]
        edge = Edge.LEFT if arc == FLANK else Edge.FRONT  # The rear is as wide as the front.
        duel = stand_ins.duel(*pair, edge)[stakes.rounds(after=2)]
        alone: float = stakes.of_fight({unit.id: duel.charger, enemy.id: duel.target})
        if not (contacts := stakes.battle.contacts_of(enemy)):
            return alone + stakes.silencing(enemy, unit)
        panics = 1 - psychology.stands(stakes.battle, enemy, unit, ARCS[arc])
        routs = panics + (1 - panics) * JOINING * (enemy.models > 1)
        gain = routs * stakes.weigh(stakes.routs[enemy.id]) + min(alone, 0) / 2
        for friend in (contact.enemy for contact in contacts):
            fate = stakes.fates.get(friend)
            gain -= SAVING * fate.routs * stakes.weigh(-stakes.routs[friend]) if fate else 0
        is_taken = any(not c.edge.is_flank and c.edge is ARCS[arc] for c in contacts)
        return float(max(gain, alone)) * (0.25 if is_taken else HELD)

    def volley(self, moved: Flags) -> Numbers:
        """Value this turn's best volley from each place."""
        best, missile = np.zeros(len(self.survey.places)), self.unit.missile
        for each in self._shot_at() if missile else ():
            assert missile
            ready = (each.gap <= missile.range) & (each.is_faced | self.unit.sees_all_round)
            ready &= ~(moved & missile.slow)
            best = np.maximum(best, self._of_volley(each, self._seen(each, ready), moved))
        return best

    def later_volleys(self) -> Numbers:
        best, unit = np.zeros(len(self.survey.places)), self.unit
        if not (missile := unit.missile):
            return best
        for each in self._shot_at():
            ready = (each.gap <= missile.range) & (each.is_faced | unit.sees_all_round)
            beyond = np.maximum(each.gap - missile.range, 0) / (2 * unit.move)
            share = np.where(self._seen(each, ready), 1, DELAY ** (UNSEEN + beyond))
            anywhere = np.ones(len(best), dtype=bool)
            best = np.maximum(best, share * self._of_volley(each, anywhere, ~anywhere))
        return best * min(self.stakes.turns_left, VOLLEYS)

    def _shot_at(self) -> list[Neighbour]:
        return [each for each in self._targets if not self.stakes.battle.engaged(each.unit)]

    def _seen(self, target: Neighbour, where: Flags) -> Flags:
        seen, starts = where.copy(), self.survey.places.centre[where]
        if len(starts):
            ends = np.full(len(starts), complex(*target.unit.block.centre))
            crowd = self.stakes.battle.on_table(self.unit, target.unit)
            seen[where] = self.exposure.is_clear(starts, ends, crowd)
        return seen

    def _of_volley(self, target: Neighbour, where: Flags, moved: Flags) -> Numbers:
        stakes, enemy, missile = self.stakes, target.unit, self.unit.missile
        assert missile
        pair = stakes.stand_ins[self.unit.id], stakes.stand_ins[enemy.id]
        cover = ground.cover(stakes.battle.table, self.unit.block, enemy.block)

        def value(code: int) -> float:
            wounds = stand_ins.volley(*pair, bool(code % 2), cover, bool(code // 2))
            return float(stakes.of_fire(enemy, wounds))

        return looked_up(2 * moved + (target.gap > missile.range / 2), where, value)
