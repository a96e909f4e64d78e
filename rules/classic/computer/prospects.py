"""What a place is worth to a unit: objectives, shots, and the charges for and against it."""

from rules.classic import shooting, sight, victory
from rules.classic.battle import TURNS, Battle, Charge, Phase
from rules.classic.computer import worth
from rules.classic.computer.attrition import fails
from rules.classic.movement import MANOEUVRE_SHARE
from rules.classic.routs import PANIC_RANGE
from rules.classic.unit import Unit
from rules.core.geometry import HAIR, Block, Edge, Point
from rules.core.sight import in_front

DELAY = 0.85
"""What a gain keeps of its worth for each Move that it lies away."""
SHARED = 0.05
"""The worth of an objective that a friend is better placed to hold."""
EARLY = 0.25
"""The worth of an objective on the first turn. It grows to the whole on the last."""
THREAT, OPENING = 0.25, 0.15
"""How likely an enemy is to make a good charge, and the unit to get to make one."""
RESCUE = 0.2
"""The share of all that is in a fight that joining it is expected to win or save."""
EXPOSED = 1.3
"""A flank or rear is worse than one round shows, since the front is still open to attack."""
SECOND_STRING = 1 / 3
"""The worth of being placed for an objective and a charge at once: it will go for one."""
MOBBED = 0.15
"""How much nearer a rout each further enemy brings a unit that is pinned in a fight."""
BREAKS, BREAKS_ENGAGED = 0.08, 0.3
"""How likely a regiment is to rout before the end, and so to panic its neighbours."""
VOLLEYS = 1
"""How many more volleys a good place to shoot from is expected to give."""


class Prospects:
    def __init__(self, battle: Battle, unit: Unit) -> None:
        self.battle, self.unit = battle, unit
        self.turns_left = TURNS - battle.turn
        self.enemy_has_a_turn = bool(self.turns_left) or unit.side is battle.first
        self.moves_left = 2 * self.turns_left + (battle.phase is not Phase.RESERVES)
        self.enemies = [enemy for enemy in battle.enemies(unit) if not enemy.fleeing]
        stake = worth.of_rout(battle, unit) if unit.models > 1 else unit.worth
        self.mobbed = MOBBED * stake * (1 if self.turns_left else 0.5)
        steady = (friend for friend in battle.friends(unit) if not friend.fleeing)
        self.neighbours = [(friend.block, self._stake(friend)) for friend in steady]
        self.markers = {marker: self._claim(marker) for marker in battle.table.objectives}

    def at(self, battle: Battle, unit: Unit) -> float:
        """`unit` is this one, where it might stand in `battle`."""
        gains = sorted((self._objectives(unit), self._openings(unit)))
        losses = self._danger(unit) + self._contagion(unit)
        return gains[1] + SECOND_STRING * gains[0] + self._shots(battle, unit) - losses

    def of_charging(self, charge: Charge) -> float:
        """Against staying, when it could still shoot, and might get out of danger."""
        unit, target = self.unit.copy(), self.battle.units[charge.target]
        unit.block = unit.block.flush_with(target.block, charge.edge)
        ground = self._held(unit.block) - self._held(self.unit.block)
        staying = self._shots(self.battle, self.unit) - self._danger(self.unit) / 2
        helpers = [enemy for enemy in self._closing_on(unit) if enemy is not target]
        pinned = len(helpers) * self.mobbed if self.enemy_has_a_turn else 0
        return worth.of_charge(self.battle, charge) + ground - staying - pinned

    def _claim(self, marker: Point) -> float:
        own = max(victory.short_of(self.unit.block, marker), 0)
        rivals = (
            victory.short_of(friend.block, marker)
            for friend in self.battle.friends(self.unit)
            if not friend.fleeing and self._nearest_marker(friend.block) == marker
        )
        taken = any(max(distance, 0) <= own for distance in rivals)
        ripeness = EARLY + (1 - EARLY) * (self.battle.turn - 1) / (TURNS - 1)
        return victory.OBJECTIVE_POINTS * ripeness * (SHARED if taken else 1)

    def _nearest_marker(self, block: Block) -> Point:
        return min(self.battle.table.objectives, key=block.centre.distance_to)

    def _held(self, block: Block) -> float:
        near = (claim for at, claim in self.markers.items() if victory.short_of(block, at) <= 0)
        return max(near, default=0)

    def _objectives(self, unit: Unit) -> float:
        best = 0.0
        for marker, claim in self.markers.items():
            moves = max(victory.short_of(unit.block, marker), 0) / unit.move
            right, ahead = unit.block.locate(marker)
            if moves and (
                ahead < 0 or abs(right) > unit.block.width / 2 + victory.OBJECTIVE_RADIUS
            ):
                moves += MANOEUVRE_SHARE
            if moves <= self.moves_left:
                best = max(best, claim * DELAY ** (moves + bool(moves) / 2))
        return best

    def _openings(self, unit: Unit) -> float:
        """The best charge that it could work towards."""
        best = 0.0
        for enemy in self.enemies:
            moves = max(unit.block.gap(enemy.block) - unit.reach, 0) / unit.move
            moves += 0 if in_front(unit.block, enemy.block) else 2 * MANOEUVRE_SHARE
            if self.turns_left and moves <= self.moves_left - 2:
                edge = enemy.block.arc_of(unit.block.centre)
                gain = OPENING * worth.of_duel(self.battle, unit, enemy, edge)
                if not unit.profile.missile:
                    gain = max(gain, self._rescue(enemy, edge))
                best = max(best, gain * DELAY ** (moves + 2 * bool(moves)))
        return best

    def _rescue(self, enemy: Unit, edge: Edge) -> float:
        """An enemy that is fighting a friend cannot get away, and a second unit tips the fight."""
        contacts = self.battle.contacts_of(enemy)
        friends = [self.battle.units[contact.enemy] for contact in contacts]
        stake = sum(unit.worth for unit in (enemy, *friends)) if friends else 0
        return RESCUE * stake * (0.5 if any(c.edge is edge for c in contacts) else 1)

    def _danger(self, unit: Unit) -> float:
        losses = [
            -worth.of_duel(self.battle, enemy, unit, edge) * (1 if edge is Edge.FRONT else EXPOSED)
            for enemy in self.enemies
            if self.enemy_has_a_turn
            and not (enemy.unformed or self.battle.engaged(enemy))
            and unit.block.within(enemy.reach + HAIR, enemy.block)
            and in_front(enemy.block, unit.block)
            and (edge := unit.block.arc_of(enemy.block.centre))
        ]
        others = len(self._closing_on(unit)) - 1 if losses else 0
        return THREAT * (max([0, *losses]) + max(others, 0) * self.mobbed)

    def _contagion(self, unit: Unit) -> float:
        """What panic would cost. It falls off with distance, so that each step away counts."""
        return sum(
            stake * (1 - gap / (2 * PANIC_RANGE))
            for block, stake in self.neighbours
            if (gap := unit.block.gap(block)) <= PANIC_RANGE
        )

    def _stake(self, friend: Unit) -> float:
        def spreads(router: Unit, witness: Unit) -> float:
            breaks = BREAKS_ENGAGED if self.battle.engaged(router) else BREAKS
            return breaks * (router.starting > 1) * fails(witness) * witness.worth

        return spreads(friend, self.unit) + spreads(self.unit, friend)

    def _closing_on(self, unit: Unit) -> list[Unit]:
        """The enemies that could join a fight here within a turn or so."""
        return [
            enemy
            for enemy in self.enemies
            if not self.battle.engaged(enemy)
            and unit.block.within(enemy.reach + enemy.move, enemy.block)
        ]

    def _shots(self, battle: Battle, unit: Unit) -> float:
        """This turn's volley, and those of later turns from the same place."""
        if not (missile := unit.profile.missile):
            return 0
        rested = unit.copy()
        rested.moved = False
        near = {
            enemy.id: gap
            for enemy in self.enemies
            if not battle.engaged(enemy) and (gap := unit.block.gap(enemy.block)) <= missile.range
        }

        def volley(shooter: Unit, id: str) -> float:
            shot = shooting.volley(battle, shooter, battle.units[id], near[id])
            return worth.of_wounds(battle.units[id], shot.dice * shot.chain.chance)

        later = {id: volley(rested, id) for id in near}
        for id in sorted(later, key=lambda id: -later[id]):
            if sight.line(battle, unit, battle.units[id], unit.sees_all_round):
                spent = battle.phase is Phase.RESERVES or (unit.moved and missile.slow)
                now = 0 if spent else volley(unit, id)
                return now + min(self.turns_left, VOLLEYS) * later[id]
        return 0
