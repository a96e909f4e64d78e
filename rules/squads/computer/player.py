"""The computer player, which weighs whole activations and gives the one that is worth most."""

import random
from collections.abc import Iterator
from typing import NamedTuple

from rules.core.game.answers import Level
from rules.core.game.computer import Computer
from rules.core.loose import detours
from rules.core.orders.order import Order
from rules.core.orders.steps import HOLD, RALLY, Charge, Face, GoTo, Shoot, Step
from rules.core.refusals import if_legal
from rules.core.sides import Side
from rules.core.table.geometry import Point
from rules.squads import ground, victory
from rules.squads.battle import Battle, PhaseName
from rules.squads.computer.threats import Threats
from rules.squads.mechanics.spells import MAGIC
from rules.squads.phases.activations import tactics
from rules.squads.phases.activations.activation import Activation
from rules.squads.unit import Unit
from rules.squads.verbs import SECOND, Run
from rules.squads.vocabulary import BuiltIn

_EASY_CHOICES = 8
"""The easy computer picks any of this many of the best orders."""
_UNITS_WEIGHED = 3
_AURA = 0.04
"""An aura is worth this share of the cost of each other unit that it reaches."""
_INTO_COVER = 1.5
"""A unit makes for a point this far inside cover, so that most of its bases are in it."""


class _Weighed(NamedTuple):
    worth: float
    text: str
    """The order's words settle a tie, so that a seeded battle always plays the same."""
    order: Order


class SquadsComputer(Computer[Battle]):
    def advise(self, battle: Battle, side: Side, level: Level, luck: random.Random) -> Order:
        if battle.phase is PhaseName.BID:
            return Order.to(None, SECOND)  # Second ends a round, knowing all the other moves.
        if not battle.turn or not (waiting := battle.waiting(side)):
            return self.turns.phase(battle).late_order(battle, side)
        threats = Threats()
        if level is Level.EASY:
            orders = sorted(_weighed(battle, luck.choice(waiting), threats), reverse=True)
            return luck.choice(orders[:_EASY_CHOICES]).order

        def urgency(unit: Unit) -> float:
            shot = tactics.best_shot(battle, unit)
            return (shot.worth if shot else 0) + luck.random()

        def best_gain(unit: Unit) -> _Weighed:
            best = max(_weighed(battle, unit, threats))
            now = tactics.worth_in_place(battle, unit) + _safety(battle, unit, threats)
            return best._replace(worth=best.worth - now)

        most_urgent = sorted(waiting, key=urgency, reverse=True)[:_UNITS_WEIGHED]
        return max(map(best_gain, most_urgent)).order


def _weighed(battle: Battle, unit: Unit, threats: Threats) -> Iterator[_Weighed]:
    """Weigh each order. Many end in the same place, whose safety is worked out only once."""
    safety: dict[object, float] = {}
    for steps in dict.fromkeys(_candidates(battle, unit)):
        if activation := if_legal(Activation.dry_run, battle, unit, steps):
            order, after = Order.to(unit.id, *steps), activation.unit
            facing = after.facing if after.has(BuiltIn.OVERWATCH) else None
            if (end := (after.bases, after.shaken, facing)) not in safety:
                safety[end] = _safety(activation.battle, after, threats) if after.bases else 0
            yield _Weighed(tactics.worth(activation) + safety[end], str(order), order)


def _safety(battle: Battle, unit: Unit, threats: Threats) -> float:
    """Estimate what a unit's auras give from where it stands, less what it risks there."""
    own = {rule.name for rule in unit.rules if rule.auras}
    reached = (
        other
        for other in (battle.on_table() if own else ())
        if other.id != unit.id and any(rule.name in own for rule in other.auras)
    )
    return _AURA * sum(each.profile.cost for each in reached) - threats.to(battle, unit)


def _candidates(battle: Battle, unit: Unit) -> Iterator[tuple[Step, ...]]:
    yield (HOLD,)
    goals = [*tactics.goals(battle, unit), *_covered_objectives(battle, unit)]
    for _, steps in tactics.melees(battle, unit):
        yield steps
        if len(steps) == 1 and unit.has(BuiltIn.SLIPS_AWAY):
            yield from ((*steps, GoTo(goal.place)) for goal in goals)
    yield from ((casting.step,) for casting in MAGIC.best(battle, unit, most=1))
    if unit.shaken:
        yield (RALLY,)
    if shot := tactics.best_shot(battle, unit):
        yield Face(shot.target), Shoot(shot.target)
    elif enemy := battle.nearest_enemy(unit):
        yield (Face(enemy.id),)
    ahead = tactics.best_shot(battle, unit, turning=False)
    for goal in goals:
        yield from _by_way_of(battle, unit, goal, ahead)


def _by_way_of(
    battle: Battle, unit: Unit, goal: tactics.Goal, ahead: tactics.Shot | None
) -> Iterator[tuple[Step, ...]]:
    """List the orders that move to a goal. `ahead` is the unit's best shot before it moves."""
    move = GoTo(goal.place)
    moved = if_legal(Activation.dry_run, battle, unit, [move])
    if not moved or moved.unit.destroyed:
        return
    shot = tactics.best_shot(moved.battle, moved.unit)
    yield (move, Shoot(shot.target)) if shot and not moved.broke_away else (move,)
    for casting in MAGIC.best(moved.battle, moved.unit, most=1)[:1]:
        yield move, casting.step
    if ahead and (not shot or ahead.worth > shot.worth):
        yield Shoot(ahead.target), move
    if unit.shaken:
        yield move, RALLY
    if not moved.broke_away:
        yield from ((move, Charge(enemy.id)) for enemy in battle.engaged_with(unit))
    if moved.unit.bases.centre.distance_to(goal.at) > 1:
        yield (Run(goal.place),)


def _covered_objectives(battle: Battle, unit: Unit) -> Iterator[tactics.Goal]:
    """List the places within two moves from which a unit would hold an objective in cover."""
    for piece in ground.cover(battle.table) if unit.profile.takes_shelter else ():
        for at in battle.table.objectives:
            x = min(max(at.x, piece.left + _INTO_COVER), piece.right - _INTO_COVER)
            y = min(max(at.y, piece.bottom + _INTO_COVER), piece.top - _INTO_COVER)
            place = Point(x, y).rounded()
            holds = place.distance_to(at) <= victory.OBJECTIVE_RADIUS + unit.bases.radius
            if holds and unit.bases.distance_to(place) <= 2 * unit.move:
                yield tactics.Goal(place, "into cover", place, detours.Purpose.COVER)
