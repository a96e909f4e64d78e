"""What each spot is worth to the unit that could move there, in victory points."""

import numpy as np

from rules.regiments import ground
from rules.regiments.computer import objectives, worth
from rules.regiments.computer.matchups import SLACK, Bearings
from rules.regiments.computer.rough_geometry import Blocks, Floats
from rules.regiments.computer.situation import PATIENCE, PROSPECT, Outlook
from rules.regiments.computer.spots import STAY, Spots, pivot_cost
from rules.regiments.mechanics import charges
from rules.regiments.phases.deployment import placings
from rules.regiments.unit import Fighter, Unit

# How likely a charge is to come off, when it is not certain.
IF_IT_STAYS = 0.55
"""On an enemy that has yet to move."""
IF_IT_MOVES = 0.45
"""By an enemy that must move first."""
IF_IT_IS_FREED = 0.3
"""By an enemy that is in a fight, or has something in its way."""
IF_IT_IS_CAUGHT = 0.5
"""On an enemy that is fleeing."""

CAUTION = 1.0
"""What a loss counts for beside a gain."""
BOLDNESS = 0.6
"""How much of that caution is gone at the greatest urgency."""
SECOND_THREAT = 0.5
SECOND_OPENING = 0.15
APPETITE = 0.15
"""The share of any enemy's worth that draws a unit on: friends may make the fight a good one."""
DETOUR = 4.0
"""Inches, to get round whatever is in the way."""
LATER_VOLLEYS = 2
LINE_GAP = 7.0
"""The most that foot like to be from their nearest neighbour, centre to centre."""
STRAYING = 0.6
"""For each inch beyond that."""
INERTIA = 0.1
"""A move must gain this much to be worth making."""


def scores(outlook: Outlook, spots: Spots) -> Floats:
    bearings = Bearings(outlook, spots)
    total = objectives.scores(outlook, spots) + _shooting(bearings)
    if outlook.turns_left:
        if charges.can_charge(outlook.battle, spots.unit):
            total += _openings(bearings) + _prospects(bearings)
        if not outlook.overlooks():
            total -= (CAUTION - BOLDNESS * outlook.urgency) * _danger(bearings)
        total -= _straying(outlook, spots)
    total[STAY] += INERTIA
    return total


def _danger(bearings: Bearings) -> Floats:
    """What it stands to lose in the next Charge phase."""
    defence, moves = bearings.defence, bearings.moves
    journey = defence.distance + pivot_cost(moves, defence.turn) + DETOUR * bearings.barred
    could_close = bearings.mobile & bearings.chargers & (journey < 2 * moves)
    hindered = bearings.barred | bearings.engaged
    at_once = bearings.in_their_reach * np.where(hindered, IF_IT_IS_FREED, 1)
    chance = np.maximum(at_once, IF_IT_MOVES * could_close)
    losses = bearings.losses(bearings.head_on & bearings.in_reach, wanted=chance.any(0))
    return _mostly_the_greatest(chance * np.maximum(losses, 0), SECOND_THREAT)


def _openings(bearings: Bearings) -> Floats:
    """The charges that it could make next turn."""
    gains = bearings.gains(met=bearings.head_on & bearings.in_their_reach) + _quarry(bearings)
    chance = np.where(bearings.mobile, IF_IT_STAYS, 1) * bearings.in_reach
    return _mostly_the_greatest(chance * np.maximum(gains, 0), SECOND_OPENING)


def _prospects(bearings: Bearings) -> Floats:
    """The charges that it is working toward."""
    outlook, unit, attack = bearings.outlook, bearings.unit, bearings.attack
    lures = np.maximum(bearings.gains(met=attack.frontal & ~bearings.engaged), 0)
    lures += _quarry(bearings)
    if not unit.body.profile.weapon:
        stakes = np.minimum(bearings.each(outlook.stake), outlook.stake(unit))
        lures += APPETITE * (0.5 + outlook.urgency) * stakes
    to_go = np.maximum(attack.distance - unit.move, 0) + pivot_cost(unit.move, attack.turn)
    turns = (
        to_go + bearings.spots.detours(bearings.theirs.centre) * ~bearings.in_reach
    ) / unit.move
    in_time = np.clip(outlook.turns_left - turns, 0, 1)
    return _mostly_the_greatest(PROSPECT * PATIENCE**turns * in_time * lures, SECOND_OPENING)


def _quarry(bearings: Bearings) -> Floats:
    stake = bearings.outlook.stake
    return bearings.each(lambda enemy: IF_IT_IS_CAUGHT * stake(enemy) * enemy.fleeing)


def _shooting(bearings: Bearings) -> Floats | float:
    """This turn's shot, from before or after the move, and the outlook for later ones."""
    return sum(_shooting_by(bearings, shooter) for shooter in bearings.unit.shooters)


def _shooting_by(bearings: Bearings, shooter: Fighter) -> Floats:
    outlook, unit, weapon = bearings.outlook, bearings.unit, shooter.profile.weapon
    assert weapon

    def volleys(long_range: bool) -> Floats:
        def at(enemy: Unit) -> float:
            cover = ground.in_cover(outlook.battle, enemy)
            forms = outlook.form(unit), outlook.form(enemy)
            return worth.volley(*forms, long_range, cover, shooter.is_commander)

        return bearings.each(at)

    gap = bearings.theirs.gap_to(bearings.spots.blocks.front)
    harm = np.where(gap > weapon.range / 2, volleys(long_range=True), volleys(long_range=False))
    clear = bearings.in_arc & ~bearings.hidden & ~bearings.engaged
    now = (harm * (clear & (gap < weapon.range - SLACK))).max(1)

    to_go = np.maximum(gap - weapon.range, 0) + DETOUR * bearings.hidden
    turns = (to_go + pivot_cost(unit.move, bearings.attack.turn)) / max(unit.move, 1)
    later = (harm * PATIENCE**turns * np.where(bearings.engaged, IF_IT_IS_FREED, 1)).max(1)
    volleys_left = min(outlook.turns_left, LATER_VOLLEYS)
    return np.asarray(np.maximum(now, now[STAY]) + PROSPECT * volleys_left * later)


def _straying(outlook: Outlook, spots: Spots) -> Floats | float:
    """Foot keep a line, so that each guards the next one's flank."""
    line = [
        # A friend that has yet to move is expected to come up.
        friend.block if outlook.stays(friend) else friend.block.advanced(friend.move / 2)
        for friend in outlook.friends
        if friend is not spots.unit and friend.move and not friend.fleeing
    ]
    if not line or spots.unit.move >= placings.FAST:
        return 0
    nearest = np.abs(spots.blocks.centre - Blocks.of(line).centre).min(1)
    return np.asarray(STRAYING * np.maximum(nearest - LINE_GAP, 0))


def _mostly_the_greatest(values: Floats, others: float) -> Floats:
    greatest = values.max(1)
    return np.asarray(greatest + others * (values.sum(1) - greatest))
