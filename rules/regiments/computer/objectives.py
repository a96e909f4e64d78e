"""What each spot is worth for taking, guarding or nearing an objective (G41)."""

import math

import numpy as np

from rules.core.sides import Side
from rules.core.table.geometry import Point
from rules.regiments import victory
from rules.regiments.computer.matchups import SLACK
from rules.regiments.computer.rough_geometry import Floats
from rules.regiments.computer.situation import PROSPECT, TURN_DISCOUNT, Situation
from rules.regiments.computer.spots import Spots
from rules.regiments.unit import Unit

PRIZE = 22
"""A marker is worth this for each turn that it is held. Only one that tips the count scores."""
MOST_TURNS = 4
GUARDING = 0.6
"""This is the share of the prize for standing by a marker that an enemy could take this turn."""
LEFT_TO_A_FRIEND = 0.3


def scores(situation: Situation, spots: Spots) -> Floats:
    battle, unit = situation.battle, spots.unit
    best = np.zeros(len(spots.place))
    prize = PRIZE * min(situation.turns_left + 1, MOST_TURNS)
    markers = battle.objectives if _takes_markers(unit) else ()
    for marker, holder in zip(markers, battle.holders, strict=False):
        goal = np.array([complex(*marker)])
        gap = spots.blocks.gap_to(goal) - victory.OBJECTIVE_RADIUS + SLACK
        turns = np.where(gap > 0, gap + spots.detours(goal), 0)[:, 0] / unit.move
        nearness = np.where(
            turns <= 0, 1, PROSPECT * TURN_DISCOUNT**turns * (turns < situation.turns_left)
        )
        best = np.maximum(best, prize * _need(situation, unit, marker, holder) * nearness)
    return best


def _need(situation: Situation, unit: Unit, marker: Point, holder: Side | None) -> float:
    """Say how much a marker needs this unit, from 0 to 1."""
    friends = [each for each in situation.friends if each is not unit and _takes_markers(each)]
    if any(situation.stays(each) and victory.touches(each, marker) for each in friends):
        return 0
    need = 1.0
    if holder is unit.side:
        rivals = filter(_takes_markers, situation.enemies)
        soonest = min((_turns_away(enemy, marker) for enemy in rivals), default=math.inf)
        need = GUARDING * TURN_DISCOUNT ** (2 * max(soonest - 1, 0))
    own = _turns_away(unit, marker)
    nearer = any(not situation.stays(each) and _turns_away(each, marker) < own for each in friends)
    return need * LEFT_TO_A_FRIEND if nearer else need


def _takes_markers(unit: Unit) -> bool:
    return bool(unit.move) and not (unit.flies or unit.fleeing)


def _turns_away(unit: Unit, marker: Point) -> float:
    gap = unit.block.centre.distance_to(marker) - unit.block.radius - victory.OBJECTIVE_RADIUS
    return gap / unit.move
