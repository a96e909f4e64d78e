"""How good a place is for one unit, with everything else where it stands. Values are in gold."""

import math
from collections.abc import Callable
from functools import cached_property, partial

from rules.core.loose import obstacles, space
from rules.core.loose.cluster import Cluster
from rules.core.table.geometry import Point
from rules.warbands import ground, victory
from rules.warbands.battle import Battle, Quest
from rules.warbands.computer import worth
from rules.warbands.computer.worth import VP
from rules.warbands.mechanics import charges, strikes, targets
from rules.warbands.phases import magic
from rules.warbands.profiles import Spell
from rules.warbands.unit import Unit

_OBJECTIVE = 1.2 * VP
_LATER = 0.55
"""A gain keeps this share of its worth for each further turn that it takes to get there."""
_PRIZE_LATER = 0.7
"""A chest or the Raid keeps this share instead, since nobody has to stay and hold it."""
_CAUTION = 0.35
"""The computer expects this share of the worst that the enemy could do."""
_SCREENED = 0.25
"""This share of a danger is left when a friend is nearer to the enemy."""
_APPROACH = 0.3
"""A charge in the next turn is worth this share of one in this turn."""
_COVER = 12
"""It costs this much to stand in the open, in range of a shooter."""
_BOLT = Spell.BOLT.test.chance * magic.POWER.distribution.mean

_Nearness = Callable[[Unit, Cluster], float]
"""This says how near a unit is to a chest or the Raid, from 0 to 1."""


class Places:
    def __init__(self, battle: Battle, unit: Unit) -> None:
        self.battle, self.unit = battle, unit
        self.friends = [each for each in battle.on_table(unit.side) if each.id != unit.id]
        self.enemies = battle.on_table(unit.side.enemy)
        self.engaged = {enemy.id for enemy in self.enemies if battle.engaged_with(enemy)}
        self.turns_left = battle.turns - battle.turn
        self.is_last_turn = battle.is_last_turn_of_all(unit.side)

    def value(self, bases: Cluster, penalty: bool = False) -> float:
        """Value a place. With `penalty`, the unit retreats there and so cannot attack."""
        gaps = {enemy.id: bases.gap(enemy.bases) for enemy in self.enemies}
        attack = 0 if penalty else self._shots(bases, gaps) + self._charge(bases, gaps)
        return self.points(bases) + attack - self._danger(bases, gaps)

    def staying(self) -> float:
        if not (enemies := self.battle.engaged_with(self.unit)):
            return self.value(self.unit.bases)
        trades = [self.trade(enemy, charging=False) for enemy in enemies]
        net = max(gain for gain, _ in trades) - sum(loss for _, loss in trades)
        return self.points(self.unit.bases, engaged=True) + net * (1 if self.is_last_turn else 1.5)

    def points(self, bases: Cluster, engaged: bool = False) -> float:
        """Value the objectives, chests and Raid that the unit would have, or be on the way to."""
        value = 0.0
        for objective, (own, theirs) in self._balance.items():
            mine = self._presence(self.unit, bases, objective)
            value += _OBJECTIVE * (_control(own + mine, theirs) - _control(own, theirs))
        prizes = [prize(self.unit, bases) - rival for prize, rival in self._prizes]
        return value + VP * max([0, *prizes]) * (_LATER if engaged else 1)

    def trade(self, enemy: Unit, charging: bool = True) -> tuple[float, float]:
        """Give a fight's gain and loss. The loss is shared with friends who are in it already."""
        gain, loss = worth.trade(self.battle, self.unit, enemy, charging)
        others = sum(each.id != self.unit.id for each in self.battle.engaged_with(enemy))
        return gain, loss / (1 + others)

    @cached_property
    def _trades(self) -> dict[str, float]:
        near = self.unit.move * 2 + charges.RANGE
        enemies = (e for e in self.enemies if e.bases.within(near + e.move, self.unit.bases))
        return {e.id: gain - loss for e in enemies for gain, loss in [self.trade(e)]}

    @cached_property
    def _fronts(self) -> dict[str, float]:
        """Give how far each enemy is from the nearest of the unit's friends."""
        fighters = [friend.bases for friend in self.friends if not friend.is_fortification]
        return {e.id: min(map(e.bases.gap, fighters), default=math.inf) for e in self.enemies}

    @cached_property
    def _volleys(self) -> list[tuple[Unit, float, float]]:
        """List each shot or Bolt that the unit might have: its target, range and worth."""
        unit, found = self.unit, []
        for enemy in self.enemies:
            for weapon in unit.sheet.ranged_weapons if enemy.id not in self.engaged else ():
                damage = strikes.shots(unit, enemy, weapon, None).mean
                found.append((enemy, unit.range_of(weapon), damage))
            if unit.sheet.wizard:
                found.append((enemy, magic.RANGE, _BOLT))
        return [
            (enemy, reach, worth.harm(self.battle, unit, enemy, damage))
            for enemy, reach, damage in found
            if not targets.guard(self.battle, unit, enemy)
        ]

    @cached_property
    def _balance(self) -> dict[Point, tuple[float, float]]:
        """Give the presence of the unit's friends and of its enemies at each objective."""

        def total(units: list[Unit], at: Point) -> float:
            return sum(self._presence(unit, unit.bases, at) for unit in units)

        objectives = self.battle.table.objectives
        return {at: (total(self.friends, at), total(self.enemies, at)) for at in objectives}

    @cached_property
    def _prizes(self) -> list[tuple[_Nearness, float]]:
        """List each chest and the Raid, with how near the nearest friend is to it."""
        prizes: list[_Nearness] = [partial(self._fetch, chest) for chest in self.battle.chests]
        if not self.battle.has_done(self.unit.side, Quest.RAID):
            prizes.append(self._raid)
        return [(e, max((e(f, f.bases) for f in self.friends), default=0)) for e in prizes]

    def _fetch(self, chest: Point, unit: Unit, bases: Cluster) -> float:
        distance = bases.distance_to(chest) - victory.CHEST_REACH
        return 0 if unit.chest else self._soon(unit, distance, _PRIZE_LATER)

    def _raid(self, unit: Unit, bases: Cluster) -> float:
        zone = ground.zone(self.battle.table, unit.side.enemy)
        furthest = max(abs(spot.y - zone.centre.y) for spot in bases.spots) + bases.radius
        distance = 0 if space.inside(bases, zone) else furthest - zone.depth / 2
        return self._soon(unit, distance, _PRIZE_LATER)

    def _presence(self, unit: Unit, bases: Cluster, objective: Point) -> float:
        there = bases.count_within(victory.OBJECTIVE_RADIUS, objective)
        on_the_way = self._soon(unit, max(bases.centre.distance_to(objective) - 2, 0.1), _LATER)
        now = unit.weight(there)
        return now + (unit.weight(unit.models) - now) * on_the_way

    def _soon(self, unit: Unit, distance: float, discount: float) -> float:
        """Give 1 if a unit is there, less for each move that it needs, and 0 if it has too few."""
        if distance <= 0:
            return 0 if unit.is_fortification else 1
        mine = unit.side is self.unit.side
        moves = self.turns_left + (not mine and self.unit.side is self.battle.first)
        if distance > moves * unit.move:
            return 0
        return float(discount ** (0.5 + distance / unit.move))

    def _shots(self, bases: Cluster, gaps: dict[str, float]) -> float:
        ranged = (
            (value, enemy) for enemy, reach, value in self._volleys if gaps[enemy.id] <= reach
        )
        best_first = sorted(ranged, key=lambda pair: -pair[0])
        return next((value for value, enemy in best_first if self._sees(bases, enemy)), 0)

    def _charge(self, bases: Cluster, gaps: dict[str, float]) -> float:
        """Value the best charge that the unit has now, or else a share of one that is near."""
        best = 0.0
        for enemy in self.enemies:
            net, gap = self._trades.get(enemy.id, 0), gaps[enemy.id]
            if net > best:
                now = charges.chance(gap, self.unit) if self._sees(bases, enemy) else 0
                later = charges.chance(gap - self.unit.move, self.unit)
                later *= _APPROACH if self.turns_left else 0
                best = max(best, net * (now + (1 - now) * later))
        return best

    def _danger(self, bases: Cluster, gaps: dict[str, float]) -> float:
        if self.is_last_turn:
            return 0
        risks = [
            -net
            * charges.chance(gaps[enemy.id] - enemy.move, enemy)
            * self._unscreened(enemy, gaps)
            for enemy in self.enemies
            if (net := self._trades.get(enemy.id, 0)) < 0 and enemy.id not in self.engaged
        ]
        shot_at = any(
            gaps[enemy.id] <= enemy.range_of(weapon) + enemy.move
            for enemy in self.enemies
            for weapon in enemy.sheet.ranged_weapons
        )
        return _CAUTION * max(risks, default=0) + (self._exposure(bases) if shot_at else 0)

    def _unscreened(self, enemy: Unit, gaps: dict[str, float]) -> float:
        return _SCREENED if gaps[enemy.id] > self._fronts[enemy.id] else 1

    def _exposure(self, bases: Cluster) -> float:
        escorts = (friend.bases for friend in self.friends if not friend.is_warlord)
        if self.unit.is_warlord and not any(bases.within(targets.GUARD_WITHIN, e) for e in escorts):
            return _COVER * (4 if self.unit.general else 2)
        return 0 if ground.shelter(self.battle, bases) else _COVER

    def _sees(self, bases: Cluster, enemy: Unit) -> bool:
        return obstacles.clear(*bases.nearest(enemy.bases), ground.walls(self.battle.table))


def _control(own: float, theirs: float) -> float:
    """Estimate the chance of holding an objective."""
    return own**2 / (own**2 + (theirs + 2) ** 2)
