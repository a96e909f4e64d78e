"""What could happen to a unit in the enemy's turn: a charge, a volley, or a friend's panic."""

from functools import cache

from rules.classic.battle import Battle
from rules.classic.computer import worth
from rules.classic.computer.duels import fails, losses_to_a_test
from rules.classic.mechanics.routs import PANIC_RANGE
from rules.classic.unit import Unit
from rules.classic.vocabulary import BuiltIn
from rules.core.table.geometry import HAIR, Block, Edge
from rules.core.table.sight import in_front

THREAT = 0.33
"""An enemy is this likely to make a good charge."""
FIRE = 0.17
"""A shooter is this likely to pick this unit, of all that it can reach."""
EXPOSED = 1.3
"""A flank or rear is worse than one round shows, since the front is still open to attack."""
OUTNUMBERED = 0.12
"""Each further enemy brings a unit that is held in a fight this much nearer to a rout."""
LOSSES_A_TURN, LOSSES_A_FIGHT = 0.12, 1.3
"""A regiment is expected to lose this many models in each turn, and in a whole fight."""


class Risks:
    def __init__(self, battle: Battle, unit: Unit) -> None:
        self.battle, self.unit = battle, unit
        self.turns_left = battle.turns - battle.turn
        self._enemies = [
            enemy
            for enemy in battle.enemies(unit)
            if battle.enemy_has_a_turn and not (enemy.fleeing or battle.engaged(enemy))
        ]
        stake = worth.of_rout(battle, unit) if unit.models > 1 else unit.worth
        self._outnumbered = OUTNUMBERED * stake * (1 if self.turns_left else 0.5)
        self._friends = [
            (friend.block, self._spreads(friend, unit) + self._spreads(unit, friend))
            for friend in battle.friends(unit)
            if not friend.fleeing
        ]
        self._charge, self._volley = cache(self._of_charge), cache(self._of_volley)

    def at(self, block: Block) -> float:
        return self.charges(block) + self._volleys(block) + self._panic(block)

    def charges(self, block: Block) -> float:
        losses = self._losses(block)
        return THREAT * (sum(losses) + self._outnumbered * (self._near(block) - 1)) if losses else 0

    def pinned(self, block: Block, target: Unit) -> float:
        """Give the cost of the other enemies that could join a fight here."""
        losses = self._losses(block, but_for=target)
        return THREAT * sum(losses) + self._outnumbered * (len(losses) + self._near(block, target))

    def _losses(self, block: Block, but_for: Unit | None = None) -> list[float]:
        """List the expected loss from each enemy that could charge the unit in a place."""
        return [
            self._charge(enemy.id, block.arc_of(enemy.block.centre))
            for enemy in self._enemies
            if not (enemy.unformed or enemy is but_for)
            and block.within(enemy.reach + HAIR, enemy.block)
            and in_front(enemy.block, block)
        ]

    def _near(self, block: Block, but_for: Unit | None = None) -> int:
        """Count the enemies that could get to a place within a turn or so."""
        return sum(
            enemy is not but_for and block.within(enemy.reach + enemy.move, enemy.block)
            for enemy in self._enemies
        )

    def _of_charge(self, enemy: str, edge: Edge) -> float:
        loss = -worth.of_duel(self.battle, self.battle.units[enemy], self.unit, edge)
        return max(loss, 0) * (1 if edge is Edge.FRONT else EXPOSED)

    def _volleys(self, block: Block) -> float:
        return FIRE * sum(
            self._volley(enemy.id, missile.range / (2 if gap <= missile.range / 2 else 1))
            for enemy in self._enemies
            if (missile := enemy.missile)
            and (gap := block.gap(enemy.block)) <= missile.range
            and (enemy.sees_all_round or in_front(enemy.block, block))
        )

    def _of_volley(self, enemy: str, distance: float) -> float:
        shooter = self.battle.units[enemy]
        return worth.of_volley(self.battle, shooter, self.unit, distance, moved=False)

    def _panic(self, block: Block) -> float:
        """Give the cost of being near friends. It falls with distance, so that each step counts."""
        return sum(
            stake * (1 - gap / (2 * PANIC_RANGE))
            for friend, stake in self._friends
            if (gap := block.gap(friend)) <= PANIC_RANGE
        )

    def _spreads(self, router: Unit, witness: Unit) -> float:
        if router.starting == 1 or witness.has(BuiltIn.CALM):
            return 0
        losses = (
            LOSSES_A_FIGHT
            if self.battle.engaged(router)
            else LOSSES_A_TURN * (self.turns_left + 0.5)
        )
        tests = min(losses / max(losses_to_a_test(router), 1), 1)
        return tests * fails(router) * fails(witness) * witness.worth
