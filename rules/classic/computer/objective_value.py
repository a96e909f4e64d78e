"""What the objectives are worth to a unit, which need only reach them by the last turn."""

import numpy as np

from rules.classic import victory
from rules.classic.computer.places import Numbers, Places
from rules.classic.computer.stakes import STAYS, Stakes
from rules.classic.unit import Unit
from rules.core.table.geometry import Point

DELAY = 0.92
"""An objective keeps this share of its worth for each Move that it lies away."""
LATE = 0.7
"""A unit that has no move to spare is this likely to be held up."""
SPARE = 1.4
"""With this many moves to spare, a unit is about a third as likely to be held up."""
SHARES = (1, 1, 0.85, 0.55, 0.35)
"""By the turns left, an objective has this share of its worth. Only the end counts."""
SHARED = 0.3
"""An objective keeps this share of its worth when a friend is better placed to hold it."""
_TURNING = 0.3
"""A unit that does not face an objective loses about this share of a Move."""
_MARGIN = 0.03


class ObjectiveValue:
    def __init__(self, stakes: Stakes, unit: Unit) -> None:
        battle = stakes.battle
        self.battle, self.unit = battle, unit
        self.moves_left = 2 * (battle.turns - battle.turn)
        share = SHARES[min(battle.turns - battle.turn, len(SHARES) - 1)]
        taken = self._left_to_friends()
        self.claims = {
            marker: stakes.objective * share * (SHARED if marker in taken else 1)
            for marker in battle.table.objectives
        }

    def expected(self, places: Places) -> Numbers:
        """Value the objectives held at the end of this turn, or else the best still in reach."""
        if not self.claims:
            return np.zeros(len(places))
        moves, claims = self._moves_from(places), np.array([*self.claims.values()])
        spare = self.moves_left - moves
        chance = DELAY**moves * (1 - LATE * np.exp(-np.abs(spare) / SPARE)) * (spare >= 0)
        held = (moves == 0) @ claims * (STAYS if self.moves_left else 1)
        return np.asarray(np.maximum(held, (chance * claims).max(axis=1)))

    def _moves_from(self, places: Places) -> Numbers:
        """Count the Moves from each place to each objective."""
        markers = np.array([complex(*marker) for marker in self.claims]).reshape(-1, 1)
        view = places.view_of(markers)
        short = np.maximum(view.distance - victory.OBJECTIVE_RADIUS + _MARGIN, 0)
        turns = (short > 0) & (view.across[..., 0] > victory.OBJECTIVE_RADIUS)
        return np.asarray(short / self.unit.move + turns * _TURNING)

    def _left_to_friends(self) -> set[Point]:
        """List the objectives that go to friends. Each goes to the nearest unit that has none."""
        battle = self.battle
        journeys = sorted(
            (moves, unit.id, marker)
            for unit in battle.army(self.unit.side)
            if unit.deployed and not unit.fleeing
            for marker in battle.table.objectives
            if (moves := max(victory.short_of(unit.block, marker), 0) / unit.move)
            <= self.moves_left + (0 if unit.done and unit is not self.unit else 1)
            and not (moves and battle.engaged(unit))
        )
        sent: dict[str, Point] = {}
        for _, id, marker in journeys:
            if id not in sent and marker not in sent.values():
                sent[id] = marker
        return {marker for id, marker in sent.items() if id != self.unit.id}
