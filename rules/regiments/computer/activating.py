"""The Strategic phase: which unit goes next, and its whole order."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from rules.core.orders.order import Order
from rules.core.orders.steps import HOLD, RALLY, Step
from rules.core.refusals import if_legal
from rules.regiments.computer import shots_and_spells, spell_worth, spot_scores, spots
from rules.regiments.computer.shots_and_spells import Choice
from rules.regiments.computer.situation import Situation
from rules.regiments.mechanics import abilities
from rules.regiments.phases.strategic import manoeuvres
from rules.regiments.phases.strategic.activation import Activation
from rules.regiments.unit import Unit
from rules.regiments.vocabulary import Trait

_DRY_RUNS = 12
"""The real rules check this many of the best spots, and if none is legal the unit stays put."""
_ERROR_SHARE = 0.1
"""Each spot gets only this share of the usual error, because there are hundreds of them."""
_LEAST_FOR_A_USE = 1.0
"""An ability must improve a move by this much, even if there are uses to spare."""


@dataclass(frozen=True)
class _Course:
    """A unit's move, and any ability that it uses first in order to move further."""

    first: list[Step]
    start: Activation
    move: list[Step]
    end: Activation
    score: float = 0


def next_unit(situation: Situation) -> Unit:
    """Pick the unit with least to decide, so that the fast ones see where the enemy has gone."""
    waiting = situation.battle.unactivated(situation.side)
    if situation.overlooks():
        return situation.luck.choice(waiting)

    def lateness(unit: Unit) -> tuple[int, float]:
        fixed = unit.fleeing or situation.stays(unit)
        nearest = min(
            (unit.block.centre.distance_to(enemy.block.centre) for enemy in situation.enemies),
            default=0,
        )
        # Of two alike, the one in front goes first and clears the way.
        return -1 if fixed else unit.move // 4, nearest

    return min(waiting, key=lateness)


def order_for(situation: Situation, unit: Unit) -> Order:
    if unit.fleeing:
        return Order.to(unit.id, RALLY)
    if not situation.enemies:
        return Order.to(unit.id, HOLD)
    course = max(_courses(situation, unit), key=lambda each: each.score)
    places = [(course.end, True), (course.start, False)] if course.move else [(course.start, False)]
    choices = [
        (choice, once_moved)
        for place, once_moved in places
        for choice in shots_and_spells.choices(situation.of(place.battle), place.free)
    ]

    picked: list[tuple[Choice, bool]] = []
    for by_commander in (False, True):
        done = [each.step for each, _ in picked if not each.adds_up]
        own = [c for c in choices if c[0].by_commander is by_commander and c[0].step not in done]
        picked += [max(own, key=lambda choice: choice[0].worth)] if own else []
    # A spell comes first, as it may help the shot. Of two shots, the first is the troops'.
    picked.sort(key=lambda choice: (choice[0].is_shot, choice[0].is_shot == choice[0].by_commander))
    before = [each.step for each, once_moved in picked if not once_moved]
    after = [each.step for each, once_moved in picked if once_moved]
    steps = [*course.first, *before, *course.move, *after]
    if picked and not if_legal(Activation.on_a_copy, situation.battle, unit, steps):
        steps = [*course.first, *course.move]
    return Order.to(unit.id, *(steps or [HOLD]))


def _courses(situation: Situation, unit: Unit) -> Iterator[_Course]:
    """List the best plain move, and the best with each ability that changes how the unit moves."""
    battle = situation.battle
    start = Activation.on_a_copy(battle, unit, ())
    standing = _Course([], start, [], start)
    if situation.stays(unit) or situation.hesitates():
        yield standing
        return
    yield _best_move(situation, unit, standing)
    for casting in _aids(situation, unit):
        aided = Activation.on_a_copy(battle, unit, [casting.step])
        course = _best_move(situation, unit, _Course([casting.step], aided, [], aided))
        cost = spell_worth.cost(situation, casting.user, casting.ability) + _LEAST_FOR_A_USE
        yield replace(course, score=course.score - cost)


def _aids(situation: Situation, unit: Unit) -> Iterator[abilities.Casting]:
    """List the abilities that would let a unit go further, or over worse ground."""

    def mobility(each: Unit) -> tuple[int, bool, bool]:
        return each.move, each.flies, bool(each.body.has(Trait.WOODCRAFT))

    for user in unit.fighters:
        for ability in user.profile.abilities:
            if ability.effects and not ability.is_hostile:
                changed = replace(unit, spells=(*unit.spells, ability))
                if any(np.greater(mobility(changed), mobility(unit))):
                    target = unit.id if ability.is_aimed else None
                    casting = if_legal(abilities.prepare, situation.battle, user, ability, target)
                    if casting and unit in casting.targets and not situation.overlooks():
                        yield casting


def _best_move(situation: Situation, unit: Unit, standing: _Course) -> _Course:
    start = standing.start
    choices = spots.reachable(start.battle, start.unit)
    scores = spot_scores.scores(situation.of(start.battle), choices, start.free)
    if situation.handicap.misjudgement:
        scores += [_ERROR_SHARE * situation.error() for _ in scores]
    for index in np.argsort(-scores, kind="stable")[:_DRY_RUNS].tolist():
        if not (steps := choices.steps(index)):
            break
        end = if_legal(Activation.on_a_copy, situation.battle, unit, [*standing.first, *steps])
        if end and manoeuvres.alike(end.unit.block, choices.block(index)):
            return replace(standing, move=steps, end=end, score=scores[index])
    return replace(standing, score=scores[spots.STAY])
