"""How good a place is for one unit, with everything else where it stands. Values are in gold."""

from collections.abc import Callable
from functools import cached_property, partial

from rules.core.loose import obstacles, space
from rules.core.loose.cluster import Cluster
from rules.core.special_rules.effects import Whom
from rules.core.table.geometry import Point
from rules.warbands import ground, victory
from rules.warbands.battle import Battle, Quest
from rules.warbands.computer import volleys, worth
from rules.warbands.computer.threats import Threats
from rules.warbands.computer.volleys import Volley
from rules.warbands.computer.worth import VP
from rules.warbands.mechanics import charges, targets
from rules.warbands.unit import Unit
from rules.warbands.vocabulary import When

_OBJECTIVE = 1.2 * VP
_LATER = 0.55
"""A gain keeps this share of its worth for each further turn that it takes to get there."""
_PRIZE_LATER = 0.7
"""A chest or the Raid keeps this share instead, since nobody has to stay and hold it."""
_APPROACH = 0.3
"""A charge in the next turn is worth this share of one in this turn."""
_AURA = 0.03
"""An aura is worth this share of the cost of each other unit that it reaches."""

_Nearness = Callable[[Unit, Cluster], float]
"""This says how near a unit is to a chest or the Raid, from 0 to 1."""


class Places:
    def __init__(self, battle: Battle, unit: Unit) -> None:
        self.battle, self.unit = battle, unit
        self.friends = [each for each in battle.on_table(unit.side) if each.id != unit.id]
        self.enemies = battle.on_table(unit.side.enemy)
        self.turns_left = battle.turns - battle.turn
        self.is_last_turn = battle.is_last_turn_of_all(unit.side)
        self._nets: dict[str, float] = {}
        self._volleys: dict[tuple[str, bool], list[Volley]] = {}

    def value(self, bases: Cluster, penalty: bool = False) -> float:
        """Value a place. With `penalty`, the unit retreats there and so cannot attack."""
        gaps = {enemy.id: bases.gap(enemy.bases) for enemy in self.enemies}
        attack = 0 if penalty else self._shots(bases, gaps) + self._charge(bases, gaps)
        danger = 0 if self.is_last_turn else self._threats.at(bases, gaps)
        return self.points(bases) + attack + self._auras(bases) - danger

    def staying(self) -> float:
        if not (enemies := self.battle.engaged_with(self.unit)):
            return self.value(self.unit.bases)
        trades = [self.trade(enemy, charging=False) for enemy in enemies]
        net = max(gain for gain, _ in trades) - sum(loss for _, loss in trades)
        held = self.points(self.unit.bases, engaged=True) + self._auras(self.unit.bases)
        return held + net * (1 if self.is_last_turn else 1.5)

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
    def _threats(self) -> Threats:
        return Threats(self.battle, self.unit)

    @cached_property
    def _minds_moving(self) -> bool:
        return any(When.MOVED in effect.when for rule in self.unit.rules for effect in rule.effects)

    @cached_property
    def _reach(self) -> float:
        return volleys.reach_of(self.unit)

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

    def _auras(self, bases: Cluster) -> float:
        """Value the other units that the unit's auras would reach."""
        return _AURA * sum(
            other.sheet.cost
            for rule in self.unit.rules
            for aura in rule.auras[:1]
            if aura.range is not None
            for other in (self.friends if aura.affects is Whom.FRIENDS else self.enemies)
            if bases.within(aura.range, other.bases)
        )

    def _shots(self, bases: Cluster, gaps: dict[str, float]) -> float:
        """Value the best shot or harmful spell that the unit would have."""
        if not self._reach:
            return 0
        in_range = [
            (volley, enemy)
            for enemy in self.enemies
            if gaps[enemy.id] <= self._reach
            for volley in self._volleys_at(enemy, moved=bases is not self.unit.bases)
            if gaps[enemy.id] <= volley.reach
        ]
        in_range.sort(key=lambda pair: -pair[0].worth)
        possible = (v for v, enemy in in_range if not v.needs_sight or self._sees(bases, enemy))
        return next((volley.worth for volley in possible), 0)

    def _volleys_at(self, enemy: Unit, moved: bool) -> list[Volley]:
        """Only a special rule can make a unit shoot worse for having moved."""
        if (key := (enemy.id, moved and self._minds_moving)) not in self._volleys:
            battle, unit = self.battle, self.unit.copy()
            unit.moved, found = moved, list[Volley]()
            if not targets.guard(battle, unit, enemy):
                found += volleys.spells(battle, unit, enemy)
                if unit.sheet.ranged_weapons and not battle.engaged_with(enemy):
                    found += volleys.shots(battle, unit, enemy, ground.shelter(battle, enemy.bases))
            self._volleys[key] = found
        return self._volleys[key]

    def _charge(self, bases: Cluster, gaps: dict[str, float]) -> float:
        """Value the best charge that the unit has now, or else a share of one that is near."""
        best, move = 0.0, self.unit.move
        for enemy in self.enemies:
            if (gap := gaps[enemy.id]) - move > charges.RANGE:
                continue
            if enemy.id not in self._nets:
                gain, loss = self.trade(enemy)
                self._nets[enemy.id] = gain - loss
            if (net := self._nets[enemy.id]) > best:
                now = charges.chance(gap, self.unit)
                now = now if now and self._sees(bases, enemy) else 0
                later = charges.chance(gap - move, self.unit) * (
                    _APPROACH if self.turns_left else 0
                )
                best = max(best, net * (now + (1 - now) * later))
        return best

    def _sees(self, bases: Cluster, enemy: Unit) -> bool:
        return obstacles.clear(*bases.nearest(enemy.bases), ground.walls(self.battle.table))


def _control(own: float, theirs: float) -> float:
    """Estimate the chance of holding an objective."""
    return own**2 / (own**2 + (theirs + 2) ** 2)
