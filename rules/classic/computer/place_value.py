"""What a place is worth to a unit: its objectives, shots and charges, less its perils."""

from functools import cache

from rules.classic.battle import TURNS, Battle, DeclaredCharge, PhaseName
from rules.classic.computer import worth
from rules.classic.computer.candidates import candidate_moves
from rules.classic.computer.objective_value import ObjectiveValue
from rules.classic.computer.risks import Risks
from rules.classic.mechanics import sight
from rules.classic.mechanics.march import MANOEUVRE_SHARE
from rules.classic.unit import Unit
from rules.core.table.geometry import Block, Edge
from rules.core.table.sight import in_front

DELAY = 0.77
"""What a charge keeps of its worth for each Move that it lies away."""
OPENING = 0.22
"""How likely the unit is to get to make a good charge."""
RESCUE = 0.18
"""The share of all that is in a fight that joining it is expected to win or save."""
SECOND_STRING = 1 / 3
"""The worth of being placed for an objective and a charge at once: it will go for one."""
LEAVING = 0.75
"""The share of its hopes of an objective that a unit gives up by charging."""
CORNERED = 1.3
"""An enemy that cannot be got away from is this much more likely to charge."""
VOLLEYS = 0.7
"""How many more volleys a good place to shoot from is expected to give."""
AIM = 1.4
"""A shot counts for more than its odds, since it risks nothing."""
PINNING = 0.04
"""A lone creature never breaks, so it ties up this share of an enemy's worth each turn."""


class PlaceValue:
    def __init__(self, battle: Battle, unit: Unit) -> None:
        self.battle, self.unit = battle, unit
        self.turns_left = TURNS - battle.turn
        self.objectives, self.risks = ObjectiveValue(battle, unit), Risks(battle, unit)
        here = unit.block.centre
        self.enemies = sorted(
            (enemy for enemy in battle.enemies(unit) if not enemy.fleeing),
            key=lambda enemy: here.distance_to(enemy.block.centre),
        )
        self._opening = cache(self._of_opening)

    def at(self, battle: Battle, unit: Unit) -> float:
        """`unit` is this one, where it might stand in `battle`."""
        lesser, greater = sorted((self.objectives.hoped(unit.block), self._openings(unit.block)))
        gains = greater + SECOND_STRING * lesser + self._shots(battle, unit)
        return gains - self.risks.at(unit.block)

    def of_charging(self, charge: DeclaredCharge) -> float:
        """Against staying, when it could still shoot, and might get out of danger."""
        start, target = self.unit.block, self.battle.units[charge.target]
        end = start.flush_with(target.block, charge.edge)
        going = worth.of_charge(self.battle, charge) - self.risks.pinned(end, target)
        going += self.objectives.held(end) / (1 + self.turns_left)  # A fight drifts as it goes on.
        if self.unit.models == 1 and not self.battle.engaged(target):
            going += PINNING * target.worth * self.turns_left
        staying = max(self.objectives.held(start), LEAVING * self.objectives.hoped(start))
        escapes = (candidate.end(start) for candidate in candidate_moves(start, self.unit.move, []))
        cornered = min(map(self.risks.charges, (start, *escapes)))
        staying += self._shots(self.battle, self.unit) - CORNERED * cornered
        return going - staying

    def _openings(self, block: Block) -> float:
        """The best charge that it could work towards."""
        best = 0.0
        for enemy in self.enemies if self.turns_left else ():
            moves = max(block.gap(enemy.block) - self.unit.reach, 0) / self.unit.move
            moves += 0 if in_front(block, enemy.block) else 2 * MANOEUVRE_SHARE
            if moves <= self.objectives.moves_left - 2:
                gain = self._opening(enemy.id, enemy.block.arc_of(block.centre))
                best = max(best, gain * DELAY ** (moves + 2 * bool(moves)))
        return best

    def _of_opening(self, id: str, edge: Edge) -> float:
        enemy = self.battle.units[id]
        gain = OPENING * worth.of_duel(self.battle, self.unit, enemy, edge)
        return gain if self.unit.profile.missile else max(gain, self._rescue(enemy, edge))

    def _rescue(self, enemy: Unit, edge: Edge) -> float:
        """An enemy that is fighting a friend cannot get away, and a second unit tips the fight."""
        contacts = self.battle.contacts_of(enemy)
        friends = [self.battle.units[contact.enemy] for contact in contacts]
        stake = sum(unit.worth for unit in (enemy, *friends)) if friends else 0
        return RESCUE * stake * (0.5 if any(c.edge is edge for c in contacts) else 1)

    def _shots(self, battle: Battle, unit: Unit) -> float:
        """This turn's volley, and those of later turns from the same place."""
        if not (missile := unit.profile.missile):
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
                return AIM * (now + min(self.turns_left, VOLLEYS) * later)
        return 0
