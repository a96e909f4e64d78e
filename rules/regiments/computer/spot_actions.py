"""What a unit could shoot or cast from each spot, so that it moves to where that does most."""

from collections.abc import Sequence

import numpy as np

from rules.regiments import ground
from rules.regiments.computer import spell_worth, worth
from rules.regiments.computer.matchups import DETOUR, IF_IT_IS_FREED, SLACK, Matchups
from rules.regiments.computer.rough_geometry import Blocks, Floats
from rules.regiments.computer.situation import PROSPECT, TURN_DISCOUNT
from rules.regiments.computer.spots import STAY, pivot_cost
from rules.regiments.mechanics import abilities
from rules.regiments.profiles import Ability, Targets, Weapon
from rules.regiments.unit import Fighter, Unit

LATER_VOLLEYS = 2


def scores(matchups: Matchups, free: Sequence[Fighter]) -> Floats:
    """Score each fighter's best action, from before or after the move, and its later shots."""
    total = np.zeros(len(matchups.spots.place))
    for fighter in matchups.unit.fighters:
        actions = [_casting(matchups, fighter, each) for each in fighter.profile.abilities]
        if weapon := fighter.profile.weapon:
            now, later = _shots(matchups, fighter, weapon)
            actions.append(now)
            total += later
        if actions and fighter in free:
            best = np.max(actions, axis=0)
            total += np.maximum(best, best[STAY])
    return total


def _shots(matchups: Matchups, shooter: Fighter, weapon: Weapon) -> tuple[Floats, Floats]:
    """Score the best shot of this turn, and the chance of later ones."""
    situation, unit = matchups.situation, matchups.unit

    def volleys(long_range: bool) -> Floats:
        def at(enemy: Unit) -> float:
            cover = ground.in_cover(situation.battle, enemy)
            conditions = situation.condition(unit), situation.condition(enemy)
            return worth.volley(*conditions, long_range, cover, shooter.is_commander)

        return matchups.each(at)

    gap = matchups.theirs.gap_to(matchups.spots.blocks.front)
    harm = np.where(gap > weapon.range / 2, volleys(long_range=True), volleys(long_range=False))
    clear = matchups.in_arc & ~matchups.hidden & ~matchups.engaged
    now = (harm * (clear & (gap < weapon.range - SLACK))).max(1)

    to_go = np.maximum(gap - weapon.range, 0) + DETOUR * matchups.hidden
    turns = (to_go + pivot_cost(unit.move, matchups.attack.turn)) / max(unit.move, 1)
    later = (harm * TURN_DISCOUNT**turns * np.where(matchups.engaged, IF_IT_IS_FREED, 1)).max(1)
    return now, PROSPECT * min(situation.turns_left, LATER_VOLLEYS) * later


def _casting(matchups: Matchups, user: Fighter, ability: Ability) -> Floats:
    """Score the best use of an ability, less what the use costs."""
    situation, unit, spots = matchups.situation, matchups.unit, matchups.spots.blocks
    reach = unit.move + unit.block.radius + ability.range
    anywhere = ability.targets in (Targets.SELF, Targets.ARMY)
    targets = [
        target
        for target in abilities.suited(situation.battle, user, ability)
        if anywhere or unit.block.within(reach, target.block)
    ]
    if not targets:
        return np.zeros(len(spots.centre))
    blocks = Blocks.of([target.block for target in targets])
    reached = (spots.gap(blocks) < ability.range - SLACK) | np.array(
        [anywhere or target is unit for target in targets]
    )
    if ability.targets is Targets.ENEMY:
        columns = [situation.enemies.index(target) for target in targets]
        reached &= (matchups.in_arc & ~matchups.hidden)[:, columns]
    gains = reached * [spell_worth.gain(situation, user, ability, each) for each in targets]
    total = gains.max(1) if ability.is_aimed else gains.sum(1)
    return np.asarray(np.maximum(total - spell_worth.cost(situation, user, ability), 0))
