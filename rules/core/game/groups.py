"""Moves for several units at once, in a game where each still takes its own order."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from rules.core.game.answers import Action, DryRun, Option
from rules.core.game.battle import AnyBattle, BaseBattle
from rules.core.orders.order import Order
from rules.core.orders.steps import HOLD, Advance, GoTo
from rules.core.refusals import Illegal
from rules.core.table.geometry import HAIR, Point
from rules.core.text.words import inches

_SAME_PLACE = 1


def options(
    dry_run: Callable[[AnyBattle, Order], DryRun[AnyBattle]],
    battle: AnyBattle,
    units: Sequence[Any],
    pace: float,
) -> list[Option]:
    """List the moves that every unit can make in its turn, and that end in distinct places."""
    units = front_first(units)
    subject, found = " ".join(unit.id for unit in units), []
    ends = [[unit.stance.centre for unit in units]]
    for option in _ideas(battle, units, subject, pace):
        after = battle
        try:
            for unit in units:
                after = dry_run(after, Order.to(unit.id, *option.order.steps)).battle
        except Illegal:
            continue
        moved = [after.units[unit.id] for unit in units]
        if any(unit.destroyed for unit in moved):
            continue
        end = [unit.stance.centre for unit in moved]
        if all(max(map(Point.distance_to, end, other)) >= _SAME_PLACE for other in ends):
            ends.append(end)
            found.append(option)
    return [*found, Option(Action.HOLD, Order.to(subject, HOLD), "All hold")]


def front_first(units: Sequence[Any]) -> list[Any]:
    """Order some units so that those in front make room for those behind."""

    def ahead_of(unit: Any) -> int:
        return sum(unit.stance.locate(other.stance.centre)[1] > HAIR for other in units)

    return sorted(units, key=ahead_of)


def _ideas(
    battle: BaseBattle[Any], units: Sequence[Any], subject: str, pace: float
) -> Iterator[Option]:
    def remoteness(point: Point) -> float:
        return round(sum(point.distance_to(unit.stance.centre) for unit in units), 3)

    full = int(pace * 10 + HAIR) / 10
    yield Option(Action.MOVE, Order.to(subject, Advance(full)), f"All advance {inches(full)}")
    if point := min(battle.objectives, key=remoteness, default=None):
        label = f"All head for the objective at {point}"
        yield Option(Action.MOVE, Order.to(subject, GoTo(point.rounded())), label, point=point)
    enemies = (enemy for enemy in battle.army(units[0].side.enemy) if enemy.on_table)
    if enemy := min(enemies, key=lambda each: remoteness(each.stance.centre), default=None):
        label = f"All head for {enemy}"
        yield Option(Action.MOVE, Order.to(subject, GoTo(enemy.id)), label, enemy.id)
    if half := full // 2:
        yield Option(Action.MOVE, Order.to(subject, Advance(half)), f"All advance {inches(half)}")
