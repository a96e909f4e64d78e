"""What wounds, routs and fights are worth to the computer, as the score stands."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from rules.classic import victory
from rules.classic.battle import Battle
from rules.classic.computer import fights, stand_ins
from rules.classic.computer.fights import LONGEST_FIGHT, WOUNDED, Fate
from rules.classic.computer.places import Bearings, Numbers, Places
from rules.classic.mechanics import leadership, psychology
from rules.classic.mechanics.routs import PANIC_RANGE
from rules.classic.unit import Unit
from rules.core.sides import Side
from rules.core.table import objectives
from rules.core.table.geometry import Point

CONFIDENCE = 0.14
"""The computer expects to gain this share of an army in a whole battle, by taking good chances."""
SWING, LAST_SWING = 0.13, 0.06
"""The score may yet swing by about this share of an army, at the start and in the last turn."""
LEAST_LEAD, MOST_LEAD = -0.7, 2.0
"""A lead counts for this many swings at least and at most, so that no choice ceases to matter."""
RALLIES = 0.15
"""About this share of the units that rout come back."""
ROUTER = 0.25
"""Killing a routing model counts for this share, since it scores nothing unless it rallies."""
DRIFT = 1.5
"""Friends may have come this much nearer to each other by the time that one routs."""
LOSSES_A_TURN = 0.08
"""A regiment that is not engaged is expected to lose this many models in each turn."""
STAYS, ARRIVES = 0.85, 0.45
"""A side is this likely to end on an objective that it is on, and on one that it could reach."""
JOINS, COMES = 0.55, 0.3
"""An enemy is this likely to join a fight that is within its reach, and one that is just beyond."""
OUTNUMBERED = 0.2
"""A second enemy routs a unit this often, even if the charge does not panic it."""
SILENCED = 0.35
"""An enemy that is left alone gets this share of its best volleys."""
_MOST_WOUNDS = 24


class Stakes:
    """The computer wants to win, not to win by much. Ahead, it fears a loss more than it values a
    gain of the same size. Behind, it gambles."""

    def __init__(self, battle: Battle) -> None:
        self.battle, self.side = battle, battle.to_act
        self.turns_left = battle.turns - battle.turn
        self.rounds_left = 2 * self.turns_left + 1 + (battle.to_act is battle.first)
        units = [unit for unit in battle.units.values() if not unit.destroyed]
        self.stand_ins = {unit.id: stand_ins.of(unit) for unit in units}
        self.panics = {unit.id: psychology.panics(unit) for unit in units}
        self._fails = {unit.id: 1 - leadership.nerve_of(unit).chance for unit in units}
        self.own_worth = {unit.id: (1 - RALLIES) * unit.worth for unit in units}
        self.spreads: dict[str, float] = {}
        """A unit that panics costs this much, with those that it may set off in turn."""
        self.routs = self._of_routs()
        self.fates: dict[str, Fate] = {}
        """These are the likely ends of the units that are engaged."""
        for fight in battle.fights():
            self.fates |= fights.fates(battle, fight)[self.rounds()]
        self.perils = {
            unit.id: self._peril_in_a_fight(unit) if unit.id in self.fates else self._peril(unit)
            for unit in battle.army(self.side)
        }
        """Each of the computer's units is this likely to rout before the end."""
        self._swing, self._lead = self._standing()
        self.objective: float = max(
            -self.weigh(-victory.OBJECTIVE_POINTS), victory.OBJECTIVE_POINTS
        )
        """The likely score counts on some objectives, so to miss one is weighed as a loss."""

    def rounds(self, after: int = 0) -> int:
        return min(max(self.rounds_left - after, 0), LONGEST_FIGHT)

    def weigh(self, points: Any) -> Any:
        """Give what some points, or an array of them, would add to the chance of winning.

        It is scaled so that a few points are worth their face value.
        """
        exp = np.exp if isinstance(points, np.ndarray) else math.exp
        now = 1 / (1 + math.exp(-self._lead))
        then = 1 / (1 + exp(-self._lead - points / self._swing))
        return self._swing * (then - now) / (now * (1 - now))

    def of_wounds(self, unit: Unit, wounds: Any) -> Any:
        """Give the points that a unit loses to so many wounds on average."""
        each, cost = unit.stats.wounds, unit.profile.cost * (ROUTER if unit.fleeing else 1)
        shared = np.minimum(wounds, unit.pool.left) / each
        if unit.models > 1 or each == 1:
            return cost * shared
        return cost * (WOUNDED * shared + (1 - WOUNDED) * at_least(unit.pool.left, wounds))

    def routs_under_fire(self, unit: Unit, wounds: Any) -> Any:
        """Give the chance that so many wounds on average rout a unit in one turn."""
        models = math.ceil((unit.models + unit.shot_down) / leadership.QUARTER) - unit.shot_down
        if models >= unit.models or not leadership.shaken_by_fire(unit, models):
            return 0 * wounds
        return at_least(models * unit.stats.wounds - unit.wounds, wounds) * self._fails[unit.id]

    def of_fire(self, target: Unit, wounds: Any) -> Any:
        """Value so many wounds on an enemy, from missiles in one turn."""
        routs = self.routs_under_fire(target, wounds) * self.weigh(self.routs[target.id])
        return self.of_wounds(target, wounds) + routs

    def of_fight(self, fates: Mapping[str, Fate], own_rout: Any = None) -> Any:
        """Value a fight. `own_rout` is what a rout would cost, if that is not as things stand."""
        units = self.battle.units
        signs = {id: -1 if units[id].side is self.side else 1 for id in fates}
        slain = {id: fate.slain * units[id].profile.cost for id, fate in fates.items()}
        net = sum(signs[id] * slain[id] for id in fates)
        # The routs are taken as alternatives, each of which comes on top of the fight's losses.
        routs = sum(fate.routs for fate in fates.values())
        value = max(1 - routs, 0) * self.weigh(net)
        for id, fate in fates.items():
            stake = own_rout if signs[id] < 0 and own_rout is not None else self.routs[id]
            rout = signs[id] * (stake - (1 - RALLIES) * slain[id])
            value = value + fate.routs / max(routs, 1) * self.weigh(net + rout)
        return value

    def silencing(self, shooter: Unit, unit: Unit) -> float:
        """Value the volleys that an enemy would lose, if a unit engaged it."""
        if not shooter.missile or self.battle.engaged(shooter):
            return 0
        pair = self.stand_ins[shooter.id], self.stand_ins[unit.id]
        volley: float = self.of_wounds(unit, stand_ins.volley(*pair, False, None, False))
        return SILENCED * volley * min(self.turns_left, 3)

    def joins(self, enemy: Unit, gap: Any) -> Any:
        """Give the chance that a free enemy comes to charge a unit that is held in a fight."""
        turns = self.rounds_left // 2
        if turns <= 1:
            return JOINS * turns * (gap <= enemy.reach + DRIFT)
        marches = np.maximum(gap - enemy.reach, 0) / (2 * enemy.move + 2 * DRIFT)
        return np.where(marches, COMES * np.maximum(1 - marches / min(turns - 1, 1.5), 0), JOINS)

    def outflanked(self, unit: Unit, joiners: Any) -> Any:
        """Give the chance of a rout from so many more enemies, on average, in a unit's fight."""
        return (1 - np.exp(-joiners)) * (OUTNUMBERED + (1 - OUTNUMBERED) * self.panics[unit.id])

    def _peril(self, unit: Unit) -> float:
        def may_shoot(enemy: Unit) -> bool:
            if not (missile := enemy.missile) or enemy.fleeing or self.battle.engaged(enemy):
                return False
            if enemy.deployed and unit.deployed:
                return unit.block.within(missile.range, enemy.block)
            return missile.range > 2 * enemy.reach

        models = max(fights.losses_to_a_test(unit), 1)
        worn_down = LOSSES_A_TURN * (self.turns_left + 0.5) / models if models < unit.models else 0
        shooters = (
            self.stand_ins[e.id] for e in filter(may_shoot, self.battle.army(self.side.enemy))
        )
        volleys = [
            stand_ins.volley(each, self.stand_ins[unit.id], True, None, False) for each in shooters
        ]
        under_fire: float = self.routs_under_fire(unit, max(volleys, default=0))
        return min(worn_down, 1) * self._fails[unit.id] + under_fire * min(self.turns_left, 1)

    def _peril_in_a_fight(self, unit: Unit) -> float:
        battle = self.battle
        free = (e for e in battle.enemies(unit) if not (e.fleeing or battle.engaged(e)))
        joiners = sum(self.joins(enemy, unit.block.gap(enemy.block)) for enemy in free)
        return float(1 - (1 - self.fates[unit.id].routs) * (1 - self.outflanked(unit, joiners)))

    def _of_routs(self) -> dict[str, float]:
        """Value each unit's rout. The friends that panic are often the greater loss."""
        found = dict(self.own_worth)
        self.spreads = dict(self.own_worth)
        for side in self.side, self.side.enemy:
            army = [unit for unit in self.battle.army(side) if unit.deployed]
            places = Places.of([unit.block for unit in army])
            worth = np.array([self.own_worth[unit.id] for unit in army])
            panics = np.array([self.panics[unit.id] for unit in army])
            sees = sees_a_rout(Bearings(places, places).gap) * (1 - np.eye(len(army)))
            # Each friend tests once: if it sees the rout, or else if it sees another that fails.
            calm = np.prod(1 - (sees * panics)[:, :, None] * sees[None], axis=1)
            tests = (1 - (1 - sees) * calm) * (1 - np.eye(len(army)))
            ids = [unit.id for unit in army]
            found |= zip(ids, (worth + tests @ (panics * worth)).tolist(), strict=True)
            self.spreads |= zip(ids, (worth + sees @ (panics * worth) / 2).tolist(), strict=True)
        return found

    def _presence(self, side: Side, marker: Point) -> float:
        """Give the chance that a side is at an objective when the battle ends."""
        battle = self.battle
        turns = self.turns_left + (side is self.side or battle.to_act is battle.first)
        chance = 0.0
        for unit in battle.army(side):
            if unit.deployed and not unit.fleeing:
                short = victory.short_of(unit.block, marker)
                if short <= 0:
                    chance = max(chance, STAYS if turns else 1)
                elif short <= turns * unit.reach and not battle.engaged(unit):
                    chance = max(chance, ARRIVES)
        return chance

    def _standing(self) -> tuple[float, float]:
        """Give how far the score may yet swing, and the likely lead at the end in such swings."""
        battle, side = self.battle, self.side
        armies = (battle.fielded.get(each) or victory.survivors(battle, each) for each in Side)
        army = max(*armies, victory.OBJECTIVE_POINTS)
        to_come = min(self.turns_left / battle.turns, 1)
        held = objectives.held(victory.contests(battle))
        lead = victory.score(battle, side) - victory.score(battle, side.enemy)
        for each, sign in (side, 1), (side.enemy, -1):
            likely = sum(self._presence(each, marker) for marker in battle.table.objectives)
            lead += sign * victory.OBJECTIVE_POINTS * (likely * (1 - to_come) - held[each])
        for id, fate in self.fates.items():
            lead += fate.routs * self.routs[id] * (-1 if battle.units[id].side is side else 1)
        swing = army * (LAST_SWING + (SWING - LAST_SWING) * to_come)
        return swing, min(max((lead + CONFIDENCE * army * to_come) / swing, LEAST_LEAD), MOST_LEAD)


def at_least(wounds: int, average: Any) -> Any:
    """Give the chance of so many wounds or more, for one average or an array of them."""
    term = np.exp(-average) if isinstance(average, np.ndarray) else math.exp(-average)
    fewer = 0 * term
    for count in range(1, min(wounds, _MOST_WOUNDS) + 1):
        fewer, term = fewer + term, term * average / count
    return 1 - fewer


def sees_a_rout(gap: Numbers) -> Numbers:
    """Give the chance that a unit is still near enough to test, when a friend comes to rout."""
    return np.clip((PANIC_RANGE + DRIFT - gap) / (2 * DRIFT) + 0.25, 0, 1)
