"""What the objectives are worth to a unit, which need only reach them by the last turn."""

import math

from rules.classic import ground, victory
from rules.classic.battle import Battle, PhaseName
from rules.classic.computer.candidates import candidate_moves
from rules.classic.mechanics.manoeuvres import HALF_MOVE
from rules.classic.mechanics.march import RESERVE_KEEP_OFF
from rules.classic.unit import Unit
from rules.core.table.geometry import Block, Point

DELAY = 0.92
"""An objective keeps this share of its worth for each Move that it lies away."""
LATE = 0.6
"""A unit that has no move to spare is this likely to be held up."""
SPARE = 3.2
"""With this many moves to spare, a unit is about a third as likely to be held up."""
LAST_MOVE = 0.95
"""The last move of the battle is this likely to arrive, when the way looks clear."""
EARLY = 0.5
"""An objective has this share of its worth on the first turn, and all of it on the last."""
SHARED = 0.15
"""An objective keeps this share of its worth when a friend is better placed to hold it."""


class ObjectiveValue:
    def __init__(self, battle: Battle, unit: Unit) -> None:
        self.battle, self.unit = battle, unit
        turns_left = battle.turns - battle.turn
        self.moves_left = 2 * turns_left + (battle.phase is not PhaseName.RESERVES)
        self._enemies = [enemy.block for enemy in battle.enemies(unit)]
        share = EARLY + (1 - EARLY) * (battle.turn - 1) / (battle.turns - 1)
        taken = self._left_to_friends()
        self.claims = {
            marker: victory.OBJECTIVE_POINTS * share * (SHARED if marker in taken else 1)
            for marker in battle.table.objectives
        }

    def held(self, block: Block) -> float:
        return sum(claim for at, claim in self.claims.items() if _holds(block, at))

    def expected(self, block: Block) -> float:
        """Value the objectives held from a place, or else the best that can be reached in time."""
        reachable = (claim * self._chance(block, at) for at, claim in self.claims.items())
        return max([self.held(block), *reachable])

    def _chance(self, block: Block, marker: Point) -> float:
        if self.moves_left <= 1:
            return LAST_MOVE if self.moves_left and self._one_move_away(block, marker) else 0
        moves = self._moves_to(self.unit, block, marker)
        if (spare := self.moves_left - moves) < 0:
            return 0
        return math.pow(DELAY, moves + 0.5) * (1 - LATE * math.exp(-spare / SPARE))

    def _one_move_away(self, block: Block, marker: Point) -> bool:
        def clear(place: Block) -> bool:
            return not any(place.within(RESERVE_KEEP_OFF, enemy) for enemy in self._enemies)

        move = self.unit.move
        if victory.short_of(block, marker) > move or not clear(block):
            return False
        ends = (candidate.end(block) for candidate in candidate_moves(block, move, [marker]))
        reached = any(_holds(end, marker) and clear(end) for end in ends)
        return reached and not ground.in_woods(self.battle.table, block)

    def _moves_to(self, unit: Unit, block: Block, marker: Point) -> float:
        if (distance := victory.short_of(block, marker)) <= 0:
            return 0
        right, ahead = block.locate(marker)
        turns = ahead < 0 or abs(right) > block.width / 2 + victory.OBJECTIVE_RADIUS
        return distance / unit.move + (HALF_MOVE if turns else 0)

    def _left_to_friends(self) -> set[Point]:
        """List the objectives that go to friends. Each goes to the nearest unit that has none."""
        battle = self.battle
        journeys = sorted(
            (moves, unit.id, marker)
            for unit in battle.army(self.unit.side)
            for marker in battle.table.objectives
            if not unit.fleeing
            and (moves := self._moves_to(unit, unit.block, marker)) <= self.moves_left + 1
            and not (moves and battle.engaged(unit))
        )
        sent: dict[str, Point] = {}
        for _, id, marker in journeys:
            if id not in sent and marker not in sent.values():
                sent[id] = marker
        return {marker for id, marker in sent.items() if id != self.unit.id}


def _holds(block: Block, marker: Point) -> bool:
    return victory.short_of(block, marker) <= 0
