"""What a place is worth to a unit: its objectives, shots and charges, less its risks."""

from functools import cache

from rules.classic.battle import Battle, DeclaredCharge, PhaseName
from rules.classic.computer import worth
from rules.classic.computer.candidates import candidate_moves
from rules.classic.computer.objective_value import ObjectiveValue
from rules.classic.computer.risks import Risks
from rules.classic.mechanics import sight
from rules.classic.mechanics.manoeuvres import HALF_MOVE
from rules.classic.unit import Unit
from rules.core.table.geometry import Block, Edge
from rules.core.table.sight import in_front

DELAY = 0.77
"""A charge keeps this share of its worth for each Move that it lies away."""
CHARGE_CHANCE = 0.22
"""A unit is this likely to get to make a good charge."""
JOINING = 0.18
"""Joining a fight is expected to win or save this share of the points that are in it."""
LESSER_GAIN = 1 / 3
"""A unit placed for both an objective and a charge goes for one, so the lesser counts this much."""
LEAVING = 0.75
"""A unit that charges gives up this share of the objectives that it might have reached."""
CORNERED = 1.3
"""An enemy that cannot be got away from is this much more likely to charge."""
VOLLEYS = 0.7
"""A good place to shoot from is expected to give this many more volleys."""
SHOT_WEIGHT = 1.4
"""A shot counts for more than its odds, since it risks nothing."""
PINNING = 0.04
"""A lone creature never breaks, so it ties up this share of an enemy's worth each turn."""


class PlaceValue:
    def __init__(self, battle: Battle, unit: Unit) -> None:
        self.battle, self.unit = battle, unit
        self.turns_left = battle.turns - battle.turn
        self.objectives, self.risks = ObjectiveValue(battle, unit), Risks(battle, unit)
        here = unit.block.centre
        self.enemies = sorted(
            (enemy for enemy in battle.enemies(unit) if not enemy.fleeing),
            key=lambda enemy: here.distance_to(enemy.block.centre),
        )
        self._later_charge = cache(self._of_later_charge)

    def at(self, battle: Battle, unit: Unit) -> float:
        """Value a place. `unit` is a copy of this unit, standing there in `battle`."""
        lesser, greater = sorted(
            (self.objectives.expected(unit.block), self._best_charge(unit.block))
        )
        gains = greater + LESSER_GAIN * lesser + self._shots(battle, unit)
        return gains - self.risks.at(unit.block)

    def of_charging(self, charge: DeclaredCharge) -> float:
        """Value a charge against staying, when the unit could shoot and might get out of danger."""
        start, target = self.unit.block, self.battle.units[charge.target]
        end = start.flush_with(target.block, charge.edge)
        going = worth.of_charge(self.battle, charge) - self.risks.pinned(end, target)
        going += self.objectives.held(end) / (1 + self.turns_left)  # A fight drifts as it goes on.
        if self.unit.models == 1 and not self.battle.engaged(target):
            going += PINNING * target.worth * self.turns_left
        staying = max(self.objectives.held(start), LEAVING * self.objectives.expected(start))
        escapes = (candidate.end(start) for candidate in candidate_moves(start, self.unit.move, []))
        cornered = min(map(self.risks.charges, (start, *escapes)))
        staying += self._shots(self.battle, self.unit) - CORNERED * cornered
        return going - staying

    def _best_charge(self, block: Block) -> float:
        """Value the best charge that the unit could work towards from a place."""
        best = 0.0
        for enemy in self.enemies if self.turns_left else ():
            moves = max(block.gap(enemy.block) - self.unit.reach, 0) / self.unit.move
            moves += 0 if in_front(block, enemy.block) else 2 * HALF_MOVE
            if moves <= self.objectives.moves_left - 2:
                gain = self._later_charge(enemy.id, enemy.block.arc_of(block.centre))
                best = max(best, gain * DELAY ** (moves + 2 if moves else 0))
        return best

    def _of_later_charge(self, id: str, edge: Edge) -> float:
        enemy = self.battle.units[id]
        gain = CHARGE_CHANCE * worth.of_duel(self.battle, self.unit, enemy, edge)
        return gain if self.unit.missile else max(gain, self._of_joining(enemy, edge))

    def _of_joining(self, enemy: Unit, edge: Edge) -> float:
        """Value joining a friend's fight, which the enemy cannot leave and a second unit tips."""
        contacts = self.battle.contacts_of(enemy)
        friends = [self.battle.units[contact.enemy] for contact in contacts]
        stake = sum(unit.worth for unit in (enemy, *friends)) if friends else 0
        return JOINING * stake * (0.5 if any(c.edge is edge for c in contacts) else 1)

    def _shots(self, battle: Battle, unit: Unit) -> float:
        """Value this turn's volley, and those of later turns from the same place."""
        if not (missile := unit.missile):
            return 0
        targets = [
            (worth.of_volley(battle, unit, enemy, gap, moved=False), gap, enemy)
            for enemy in self.enemies
            if not battle.engaged(enemy)
            and (gap := unit.block.gap(enemy.block)) <= missile.range
            and (unit.sees_all_round or in_front(unit.block, enemy.block))
        ]
        for later, gap, enemy in sorted(targets, key=lambda target: -target[0]):
            if sight.line(battle, unit, enemy, unit.sees_all_round):
                spent = battle.phase is PhaseName.RESERVES or (unit.moved and missile.slow)
                now = 0 if spent else worth.of_volley(battle, unit, enemy, gap, unit.moved)
                return SHOT_WEIGHT * (now + min(self.turns_left, VOLLEYS) * later)
        return 0
