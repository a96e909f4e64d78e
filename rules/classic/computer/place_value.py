"""What a place is worth to a unit: its objectives, shots and charges, less its risks."""

import numpy as np

from rules.classic.battle import PhaseName
from rules.classic.computer.chances import Chances
from rules.classic.computer.exposure import Exposure
from rules.classic.computer.objective_value import ObjectiveValue
from rules.classic.computer.places import Flags, Numbers, Places
from rules.classic.computer.risks import Risks
from rules.classic.computer.stakes import Stakes
from rules.classic.computer.survey import Survey
from rules.classic.mechanics.manoeuvres import ABOUT, HALF_MOVE
from rules.classic.mechanics.march import KEEP_OFF, RESERVE_KEEP_OFF
from rules.classic.unit import Unit

LESSER_GAIN = 1 / 3
"""A unit placed for both an objective and a charge goes for one, so the lesser counts this much."""
RESERVE_MOVE = 0.85
"""A reserve move that looks possible is this likely to be."""
CORNERED, _ELBOW_ROOM = 0.04, 5
"""To stand at the table's edge costs this share of a unit, which then has nowhere to go."""
LOOKS_AWAY = 0.005
"""Each quarter turn away from the nearest enemy costs this share of a unit."""


class PlaceValue:
    def __init__(self, stakes: Stakes, exposure: Exposure, unit: Unit, patience: float) -> None:
        """`patience` scales the worth of a charge in a later turn."""
        self._patience = patience
        self.stakes, self.exposure, self.unit = stakes, exposure, unit
        self.battle = stakes.battle
        self.objectives = ObjectiveValue(stakes, unit)

    def of_moves(self, places: Places, moved: Flags) -> Numbers:
        """Value the ends of some moves, with this turn's volley and the best reserve move after."""
        battle, unit, count = self.battle, self.unit, len(places)
        if battle.phase is PhaseName.RESERVES:
            return self.at(Survey(battle, unit, places))
        ends = Places.joined([places, *self._reserve_moves(places)])
        survey = Survey(battle, unit, ends)
        values = self.at(survey).reshape(-1, count)
        is_open = survey.is_clear(RESERVE_KEEP_OFF) & ends.inside(battle.table)
        is_open &= ~self.exposure.in_a_building(ends.centre)
        is_open = is_open.reshape(-1, count)
        moves_again = is_open[0] & ~self.exposure.in_woods(places.centre)
        volley = np.zeros(count)
        if missile := unit.missile:
            here = Survey(battle, unit, places)
            volley = Chances(self.stakes, self.exposure, unit, here).volley(moved)
            moves_again &= ~((volley > 0) & missile.slow)
        best = np.where(is_open & moves_again, values, values[0]).max(axis=0)
        return np.asarray(volley + values[0] + RESERVE_MOVE * (best - values[0]))

    def at(self, survey: Survey) -> Numbers:
        """Value the places where the unit might end its turn."""
        parts, places = (self.stakes, self.exposure, self.unit, survey), survey.places
        chances = Chances(*parts)
        aims = self.objectives.expected(places), self._patience * chances.later_charge()
        gains = np.maximum(*aims) + LESSER_GAIN * np.minimum(*aims) + chances.later_volleys()
        return np.asarray(gains - Risks(*parts).total() - self._unready(survey))

    def is_legal(self, places: Places) -> Flags:
        """Say which places look possible, so that the rules need check few of them."""
        clear = Survey(self.battle, self.unit, places).is_clear(KEEP_OFF / 2)
        return clear & places.inside(self.battle.table)

    def _unready(self, survey: Survey) -> Numbers:
        table, x, y = self.battle.table, survey.places.centre.real, survey.places.centre.imag
        margins = np.minimum(x, table.width - x), np.minimum(y, table.depth - y)
        nearness = sum(np.maximum(1 - margin / _ELBOW_ROOM, 0) for margin in margins)
        share = CORNERED * nearness + sum(LOOKS_AWAY * e.own_arc for e in survey.enemies[:1])
        return np.asarray(share * self.unit.worth * min(self.stakes.turns_left, 1))

    def _reserve_moves(self, places: Places) -> list[Places]:
        move = self.unit.move
        about, ahead = places.pivoted(ABOUT), places.advanced(move)
        ends = [ahead, places.advanced(move / 2), about, ahead.pivoted(ABOUT), about.advanced(move)]
        if enemy := self.battle.nearest_enemy(self.unit):
            ends.append(places.advanced(move * HALF_MOVE).facing(enemy.block.centre))
            ends.append(places.facing(enemy.block.centre))
        if claims := self.objectives.claims:
            here = self.unit.block.centre
            marker = max(claims, key=lambda each: claims[each] - here.distance_to(each))
            ends.append(places.facing(marker).advanced(move * HALF_MOVE))
        return ends
