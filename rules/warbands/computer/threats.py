"""What the enemy could do to one unit in its next turn, wherever that unit stands."""

import math
from collections.abc import Mapping

from rules.core.loose import obstacles
from rules.core.loose.cluster import Cluster
from rules.warbands import ground
from rules.warbands.battle import Battle
from rules.warbands.computer import volleys, worth
from rules.warbands.computer.volleys import Volley
from rules.warbands.mechanics import charges, targets
from rules.warbands.unit import Unit

_CHARGE_MADE = 0.4
"""The computer expects this share of the worst charge that the enemy could make."""
_SHOT_TAKEN = 0.25
"""An enemy that could shoot a unit is this likely to pick it, and twice as likely for a general."""
_FINDS_SIGHT = 0.4
"""An enemy that cannot see a unit is this likely to find a place from which it can."""
_SCREENED = 0.25
"""This share of a charge's threat is left when a friend is nearer to the charger."""


class Threats:
    def __init__(self, battle: Battle, unit: Unit) -> None:
        self.battle, self.unit = battle, unit
        self._friends = [each for each in battle.on_table(unit.side) if each.id != unit.id]
        self._free = [e for e in battle.on_table(unit.side.enemy) if not battle.engaged_with(e)]
        self._shooters = [(e, reach + e.move) for e in self._free if (reach := volleys.reach_of(e))]
        self._charges: dict[str, float] = {}
        self._fronts: dict[str, float] = {}
        self._volleys: dict[tuple[str, bool, bool], list[Volley]] = {}

    def at(self, bases: Cluster, gaps: Mapping[str, float]) -> float:
        """Estimate the gold that the unit would lose. `gaps` has its distance to each enemy."""
        return _CHARGE_MADE * self._worst_charge(gaps) + self._shots(bases, gaps)

    def _worst_charge(self, gaps: Mapping[str, float]) -> float:
        worst = 0.0
        for enemy in self._free:
            move = enemy.move
            if move and (gap := gaps[enemy.id] - move) <= charges.RANGE:
                if enemy.id not in self._charges:
                    gain, loss = worth.trade(self.battle, enemy, self.unit, charging=True)
                    self._charges[enemy.id] = gain - loss
                if (net := self._charges[enemy.id]) > worst:
                    is_screened = self._is_behind_a_friend(enemy, gaps) and not enemy.flies
                    risk = net * charges.chance(gap, enemy)
                    worst = max(worst, _SCREENED * risk if is_screened else risk)
        return worst

    def _shots(self, bases: Cluster, gaps: Mapping[str, float]) -> float:
        shooters = [enemy for enemy, reach in self._shooters if gaps[enemy.id] <= reach]
        if shooters and self._is_escorted(bases):
            shooters = [enemy for enemy in shooters if not self._is_behind_a_friend(enemy, gaps)]
        if not shooters:
            return 0
        shelter, walls = ground.shelter(self.battle, bases), ground.walls(self.battle.table)
        total = 0.0
        for enemy in shooters:
            is_seen = obstacles.clear(enemy.bases.centre, bases.centre, walls)
            total += sum(
                each.worth * (_FINDS_SIGHT if each.needs_sight and not is_seen else 1)
                for each in self._volleys_of(enemy, shelter, moved=bases is not self.unit.bases)
                if gaps[enemy.id] <= each.reach + enemy.move
            )
        return total * _SHOT_TAKEN * (2 if self.unit.general else 1)

    def _volleys_of(self, enemy: Unit, shelter: str | None, moved: bool) -> list[Volley]:
        if (key := (enemy.id, bool(shelter), moved)) not in self._volleys:
            target = self.unit.copy()
            target.moved = moved
            self._volleys[key] = [
                *volleys.shots(self.battle, enemy, target, shelter),
                *volleys.spells(self.battle, enemy, target),
            ]
        return self._volleys[key]

    def _is_escorted(self, bases: Cluster) -> bool:
        """Say whether it is a Warlord that only its closest enemies could pick out (W6)."""
        escorts = (friend.bases for friend in self._friends if not friend.is_warlord)
        return targets.may_be_guarded(self.unit) and any(
            bases.within(targets.GUARD_WITHIN, escort) for escort in escorts
        )

    def _is_behind_a_friend(self, enemy: Unit, gaps: Mapping[str, float]) -> bool:
        if enemy.id not in self._fronts:
            fighters = (friend.bases for friend in self._friends if not friend.is_fortification)
            self._fronts[enemy.id] = min(map(enemy.bases.gap, fighters), default=math.inf)
        return gaps[enemy.id] > self._fronts[enemy.id]
