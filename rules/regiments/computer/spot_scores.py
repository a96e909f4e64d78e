"""What each spot is worth to the unit that could move there, in victory points."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from rules.regiments.computer import incoming_fire, objectives, spot_actions
from rules.regiments.computer.matchups import BACK_TURNED, DETOUR, IF_IT_IS_FREED, SLACK, Matchups
from rules.regiments.computer.rough_geometry import Blocks, Flags, Floats
from rules.regiments.computer.situation import PROSPECT, TURN_DISCOUNT, Situation
from rules.regiments.computer.spots import STAY, Spots, pivot_cost
from rules.regiments.mechanics import charges
from rules.regiments.phases.deployment import placings
from rules.regiments.unit import Fighter

# These are the chances that a charge comes off, when it is not certain.
IF_IT_STAYS = 0.55
"""The target has yet to move."""
IF_IT_MOVES = 0.45
"""The enemy must move before it can charge."""
IF_IT_IS_CAUGHT = 0.5
"""The target is fleeing."""

CAUTION = 1.0
"""A loss counts for this much beside a gain."""
BOLDNESS = 0.6
"""This much of that caution is gone at the greatest urgency."""
SECOND_THREAT = 0.5
SECOND_OPENING = 0.15
ENEMY_PULL = 0.15
"""This share of any enemy's worth draws a unit on, since friends may make the fight good."""
LINE_GAP = 7.0
"""Foot like to be this close to their nearest neighbour, centre to centre."""
STRAYING = 0.6
"""Each inch beyond that costs this much."""
LEAST_GAIN = 0.1
"""A move must gain this much to be worth making."""


def scores(situation: Situation, spots: Spots, free: Sequence[Fighter]) -> Floats:
    """Score the spots of a unit whose `free` fighters may still shoot or use an ability."""
    now = later = Matchups(situation, spots)
    if (ahead := situation.once_the_turn_ends()) is not situation:
        later = Matchups(ahead, replace(spots, unit=ahead.battle.units[spots.unit.id]))
    total = objectives.scores(ahead, later.spots) + spot_actions.scores(now, free)
    if situation.turns_left:
        if charges.can_charge(ahead.battle, later.unit):
            total += _charges_next_turn(later) + _later_charges(later)
        total -= _straying(ahead, later.spots)
    if not situation.overlooks():
        caution = CAUTION - BOLDNESS * situation.urgency
        total -= caution * incoming_fire.losses(now)
        if situation.turns_left:
            total -= caution * _danger(later) + BACK_TURNED * _back_turned(later)
    total[STAY] += LEAST_GAIN
    return total


def _back_turned(matchups: Matchups) -> Flags:
    """Say whether an enemy could charge the unit's rear at each spot, as things stand."""
    free = matchups.in_their_reach & ~matchups.engaged & ~matchups.screened
    return np.asarray((free & (matchups.defence.behind > -SLACK)).any(1))


def _danger(matchups: Matchups) -> Floats:
    """Estimate what the unit stands to lose in the next Charge phase."""
    defence, moves = matchups.defence, matchups.moves
    journey = defence.distance + pivot_cost(moves, defence.turn) + DETOUR * matchups.barred
    could_close = matchups.mobile & matchups.chargers & (journey < 2 * moves)
    hindered = matchups.barred | matchups.engaged
    at_once = matchups.in_their_reach * np.where(hindered, IF_IT_IS_FREED, 1)
    chance = np.maximum(at_once, IF_IT_MOVES * could_close)
    losses = matchups.losses(matchups.head_on & matchups.in_reach, wanted=chance > 0)
    return _mostly_the_greatest(chance * np.maximum(losses, 0), SECOND_THREAT)


def _charges_next_turn(matchups: Matchups) -> Floats:
    """Score the charges that the unit could make next turn."""
    met = matchups.head_on & matchups.in_their_reach
    gains = matchups.gains(met, wanted=matchups.in_reach) + _fleeing_gains(matchups)
    chance = np.where(matchups.mobile, IF_IT_STAYS, 1) * matchups.in_reach
    return _mostly_the_greatest(chance * np.maximum(gains, 0), SECOND_OPENING)


def _later_charges(matchups: Matchups) -> Floats:
    """Score the charges that the unit is working toward."""
    situation, unit, attack = matchups.situation, matchups.unit, matchups.attack
    to_go = np.maximum(attack.distance - unit.move, 0) + pivot_cost(unit.move, attack.turn)
    to_go += matchups.spots.detours(matchups.theirs.centre) * ~matchups.in_reach
    turns = to_go / unit.move
    chance = PROSPECT * TURN_DISCOUNT**turns * np.clip(situation.turns_left - turns, 0, 1)
    gains = np.maximum(matchups.gains(attack.frontal & ~matchups.engaged, wanted=chance > 0), 0)
    gains += _fleeing_gains(matchups)
    if not unit.body.profile.weapon:
        stakes = np.minimum(matchups.each(situation.stake), situation.stake(unit))
        gains += ENEMY_PULL * (0.5 + situation.urgency) * stakes
    return _mostly_the_greatest(chance * gains, SECOND_OPENING)


def _fleeing_gains(matchups: Matchups) -> Floats:
    stake = matchups.situation.stake
    return matchups.each(lambda enemy: IF_IT_IS_CAUGHT * stake(enemy) if enemy.fleeing else 0)


def _straying(situation: Situation, spots: Spots) -> Floats | float:
    """Score the cost of leaving the line, in which foot guard each other's flanks."""
    line = [
        # A friend that has yet to move is expected to come up.
        friend.block if situation.stays(friend) else friend.block.advanced(friend.move / 2)
        for friend in situation.friends
        if friend is not spots.unit and friend.move and not friend.fleeing
    ]
    if not line or not 0 < spots.unit.move < placings.FAST:
        return 0
    nearest = np.abs(spots.blocks.centre - Blocks.of(line).centre).min(1)
    return np.asarray(STRAYING * np.maximum(nearest - LINE_GAP, 0))


def _mostly_the_greatest(values: Floats, others: float) -> Floats:
    greatest = values.max(1)
    return np.asarray(greatest + others * (values.sum(1) - greatest))
