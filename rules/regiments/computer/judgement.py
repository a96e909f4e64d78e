"""What each spot is worth to the unit that could move there, in victory points.

Arrays have a row for each spot and a column for each enemy.
"""

from collections.abc import Callable

import numpy as np

from rules.core.geometry import Edge
from rules.core.terrain import Ground
from rules.regiments import foresight, ground, manoeuvres, movement, victory
from rules.regiments.computer import worth
from rules.regiments.computer.outlook import Outlook
from rules.regiments.computer.spots import STAY, Spots, pivot_cost
from rules.regiments.computer.survey import EDGES, Approach, Blocks, Discs, Flags, Floats
from rules.regiments.effects import Trait
from rules.regiments.unit import Unit

# How likely a charge is to come off, when it is not certain.
IF_IT_STAYS = 0.55
"""On an enemy that has yet to move."""
IF_IT_MOVES = 0.45
"""By an enemy that must move first."""
IF_IT_IS_FREED = 0.3
"""By an enemy that is in a fight."""
IF_IT_RUNS_AGAIN = 0.5

CAUTION = 1.0
"""What a loss counts for beside a gain, before urgency wears it down."""
BOLDNESS = 0.6
SECOND_THREAT = 0.5
SECOND_OPENING = 0.15
PROSPECT = 0.5
"""What a charge or a shot counts for when it is still to be set up."""
PATIENCE = 0.6
"""And for each further turn that it is away."""
APPETITE = 0.15
"""The share of any enemy's worth that draws a unit on: friends may make the fight a good one."""
FLANKING = 0.5
DETOUR = 4.0
"""Inches, to get round whatever is in the way."""
NEXT_VOLLEY = 0.5
OBJECTIVE = 22
"""For each turn that it could be held."""
OBJECTIVE_TURNS = 4
GUARD = 0.6
LEFT_TO_A_FRIEND = 0.3
LINE_GAP = 7.0
"""The most that a unit likes to be from its nearest neighbour, centre to centre."""
STRAYING = 0.6
"""For each inch beyond that."""
RESTLESSNESS = 0.3
"""A move must gain this much to be worth making."""
_SLACK = 0.2


class Judgement:
    def __init__(self, outlook: Outlook, spots: Spots) -> None:
        self.outlook, self.battle, self.spots = outlook, outlook.battle, spots
        self.unit, self.enemies = spots.unit, outlook.enemies
        self.move = self.unit.move
        self.theirs = Blocks.of([enemy.block for enemy in self.enemies])
        self.attack = Approach.of(spots.blocks, self.theirs)
        self.defence = Approach.of(self.theirs, spots.blocks)
        self.moves = self._each(lambda enemy: enemy.move)
        self.engaged = self._each(self.battle.engaged) > 0
        self.fleeing = self._each(lambda enemy: enemy.fleeing) > 0
        self.mobile = (self._each(lambda e: not (e.activated or e.winded)) > 0) & ~self.engaged
        self.mobile &= self.moves > 0
        self.attacks = foresight.can_charge(self.battle, self.unit)

        walls, woods = ground.screens(self.battle, self.unit)
        lakes = [piece.shape for piece in self.battle.table.pieces(Ground.WATER)]
        self.hidden = self._behind(Discs.of([*walls, *woods]))
        self.barred = self.hidden | self._behind(Discs.of(lakes))
        self.in_reach = self.attack.in_arc & (self.attack.distance < self.move - _SLACK)
        self.in_reach &= ~(self.hidden if self.unit.flies else self.barred) & self.attacks
        self.in_their_reach = self.defence.in_arc & (self.defence.distance < self.moves + _SLACK)
        self.in_their_reach &= self._each(_charges) > 0

    def scores(self) -> Floats:
        outlook = self.outlook
        total = self._shooting() + self._objectives()
        if outlook.turns_left:
            total += self._charging() - self._straying()
            if not outlook.overlooks():
                total -= (CAUTION - BOLDNESS * outlook.urgency) * self._danger()
        total[STAY] += RESTLESSNESS
        return total

    def _danger(self) -> Floats:
        """What it stands to lose in the next Charge phase."""
        defence = self.defence
        turning = defence.turn * self.moves / movement.PIVOT_SHARE / 90
        could_close = self.mobile & (
            defence.distance + turning + DETOUR * self.barred < 2 * self.moves
        )
        now = self.in_their_reach * np.where(self.barred, IF_IT_IS_FREED, 1)
        chance = np.maximum(now, IF_IT_MOVES * could_close) * self._each(_charges)
        chance *= np.where(self.engaged, IF_IT_IS_FREED, 1)

        met = defence.frontal & self.attack.frontal & self.in_reach
        losses = np.zeros(chance.shape)
        for column in np.flatnonzero(chance.any(0)):
            losses[:, column] = self._by_edge(
                self.enemies[column], self.unit, defence.edge[:, column], met[:, column]
            )
        return _mostly_the_greatest(chance * np.maximum(losses, 0), SECOND_THREAT)

    def _charging(self) -> Floats:
        """The charges that it could make next turn, and those that it is working toward."""
        if not self.attacks:
            return np.zeros(len(self.spots.place))
        attack, outlook = self.attack, self.outlook
        met = attack.frontal & self.defence.frontal & self.in_their_reach & ~self.engaged
        gains = np.zeros(attack.distance.shape)
        lures = np.zeros(attack.distance.shape)
        for column, enemy in enumerate(self.enemies):
            if enemy.fleeing:
                gains[:, column] = lures[:, column] = IF_IT_RUNS_AGAIN * outlook.stake(enemy)
                continue
            edges = attack.edge[:, column]
            gains[:, column] = self._by_edge(self.unit, enemy, edges, met[:, column])
            lures[:, column] = self._by_edge(self.unit, enemy, edges, ~self.engaged[column])
            if not self.unit.body.profile.weapon:
                lures[:, column] = np.maximum(lures[:, column], 0)
                lures[:, column] += (
                    APPETITE
                    * (0.5 + outlook.urgency)
                    * min(outlook.stake(enemy), outlook.stake(self.unit))
                )
        openings = self.in_reach * np.where(self.mobile, IF_IT_STAYS, 1) * np.maximum(gains, 0)

        to_go = np.maximum(attack.distance - self.move, 0) + pivot_cost(self.unit, attack.turn)
        turns = (to_go + DETOUR * (self.barred & ~self.in_reach)) / self.move
        in_time = np.clip(outlook.turns_left - turns, 0, 1)
        prospects = PROSPECT * np.maximum(lures, 0) * PATIENCE**turns * in_time
        return _mostly_the_greatest(openings, SECOND_OPENING) + _mostly_the_greatest(
            prospects, SECOND_OPENING
        )

    def _shooting(self) -> Floats:
        """This turn's shot, from before or after the move, and the outlook for the next."""
        weapon = self.unit.body.profile.weapon
        if not weapon:
            return np.zeros(len(self.spots.place))
        form = self.outlook.form

        def volleys(long_range: bool) -> Floats:
            return self._each(
                lambda enemy: worth.volley(
                    form(self.unit), form(enemy), long_range, ground.in_cover(self.battle, enemy)
                )
            )

        gap = self.theirs.gap_to(self.spots.blocks.front)
        harm = np.where(gap > weapon.range / 2, volleys(True), volleys(False))
        clear = self.attack.in_arc & ~self.hidden & ~self.engaged
        shots = (harm * (clear & (gap < weapon.range - _SLACK))).max(1)
        to_go = np.maximum(gap - weapon.range, 0) + DETOUR * self.hidden
        turns = (to_go + pivot_cost(self.unit, self.attack.turn)) / max(self.move, 1)
        later = (harm * PATIENCE**turns * np.where(self.engaged, IF_IT_IS_FREED, 1)).max(1)
        return np.asarray(
            np.maximum(shots, shots[STAY]) + NEXT_VOLLEY * later * min(self.outlook.turns_left, 2)
        )

    def _objectives(self) -> Floats:
        battle, unit = self.battle, self.unit
        best = np.zeros(len(self.spots.place))
        if unit.flies or not self.move:
            return best
        prize = OBJECTIVE * min(self.outlook.turns_left + 1, OBJECTIVE_TURNS)
        for marker, holder in zip(victory.objectives(battle), battle.holders, strict=False):
            others = [each for each in battle.on_table(unit) if each.move and not each.flies]
            friends = [each for each in others if each.side is unit.side and not each.fleeing]
            if any(
                manoeuvres.touches(f, marker) and (f.activated or battle.engaged(f))
                for f in friends
            ):
                continue
            away = {
                each.id: (
                    each.block.centre.distance_to(marker)
                    - victory.OBJECTIVE_RADIUS
                    - each.block.radius
                )
                / each.move
                for each in (unit, *others)
            }
            share = 1.0
            if holder is unit.side:
                raid = min((away[e.id] for e in others if e.side is not unit.side), default=np.inf)
                share = GUARD * PATIENCE ** (2 * max(raid - 1, 0))
            if any(
                away[f.id] < away[unit.id] and not (f.activated or battle.engaged(f))
                for f in friends
            ):
                share *= LEFT_TO_A_FRIEND
            gap = self.spots.blocks.gap_to(np.array([complex(*marker)]))[:, 0]
            turns = (gap - victory.OBJECTIVE_RADIUS + _SLACK) / self.move
            later = PROSPECT * PATIENCE**turns * (turns < self.outlook.turns_left)
            best = np.maximum(best, prize * share * np.where(turns <= 0, 1, later))
        return best

    def _straying(self) -> Floats:
        """Foot keep a line, so that each guards the next one's flank."""
        line = [
            friend.block.advanced(
                0 if friend.activated or self.battle.engaged(friend) else friend.move / 2
            )
            for friend in self.outlook.friends
            if friend is not self.unit and friend.move and not friend.fleeing
        ]
        if not line or self.move >= 12:
            return np.zeros(len(self.spots.place))
        nearest = np.abs(self.spots.blocks.centre - Blocks.of(line).centre).min(1)
        return np.asarray(STRAYING * np.maximum(nearest - LINE_GAP, 0))

    def _by_edge(self, charger: Unit, target: Unit, edges: Floats, met: Flags) -> Floats:
        """What one unit's charge on another is worth to the charger, from each spot."""
        taken = {contact.edge for contact in self.battle.contacts_of(target)}
        values = np.zeros(len(edges))
        for index in np.unique(edges):
            if (edge := EDGES[index]) in taken:
                continue
            here = edges == index
            hit = Edge.LEFT if edge is not Edge.FRONT and not taken else edge
            values[here] = self.outlook.charge(charger, target, hit)
            if edge is Edge.FRONT and (here & met).any() and _charges(target):
                values[here & met] = np.minimum(
                    values[here & met], self.outlook.charge(charger, target, edge, met=True)
                )
        return values

    def _each(self, fact: Callable[[Unit], float]) -> Floats:
        return np.array([fact(enemy) for enemy in self.enemies], dtype=float)

    def _behind(self, discs: Discs) -> Flags:
        return discs.across(self.spots.places[:, None], self.theirs.centre)[self.spots.place]


def _charges(unit: Unit) -> bool:
    return bool(unit.move) and not (unit.fleeing or unit.body.has(Trait.NO_CHARGING))


def _mostly_the_greatest(values: Floats, others: float) -> Floats:
    greatest = values.max(1)
    return np.asarray(greatest + others * (values.sum(1) - greatest))
