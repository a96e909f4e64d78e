"""How the computer shares out its volleys and spells."""

from collections.abc import Iterator, Sequence

from rules.classic.computer.judge import Judge
from rules.classic.mechanics import missiles
from rules.classic.mechanics.spells import MAGIC
from rules.classic.unit import Unit
from rules.core.orders.order import Order
from rules.core.orders.steps import Shoot

_SECOND_THOUGHTS = 2


def orders(judge: Judge, units: Sequence[Unit]) -> Iterator[Order]:
    """Aim each unit knowing where the others aim, since a test needs many losses at once."""
    battle, stakes = judge.battle, judge.stakes
    shots = {
        unit.id: {
            shot.target: (shot.mean, judge.error()) for shot in missiles.possible(battle, unit)
        }
        for unit in units
    }
    aims: dict[str, str] = {}

    def gain(id: str, target: str) -> float:
        others = sum(shots[each][target][0] for each in aims if each != id and aims[each] == target)
        enemy, (wounds, error) = battle.units[target], shots[id][target]
        return float(stakes.of_fire(enemy, others + wounds) - stakes.of_fire(enemy, others) + error)

    for _ in range(_SECOND_THOUGHTS):
        for id in filter(shots.get, shots):
            aims[id] = max((gain(id, target), target) for target in shots[id])[1]
    for unit in units:
        casting = next(iter(MAGIC.best(battle, unit, most=1)), None)
        shot = gain(unit.id, aims[unit.id]) if unit.id in aims else 0
        if casting and casting.gain(battle) > max(shot, 0):
            yield Order.to(unit.id, casting.step)
        elif unit.id in aims:
            yield Order.to(unit.id, Shoot(aims[unit.id]))
