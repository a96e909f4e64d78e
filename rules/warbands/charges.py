"""The Charge phase (W21)."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import product

from shapely.geometry.base import BaseGeometry

from rules.core.chance.checks import Reach
from rules.core.chance.events import Declared, Moved
from rules.core.loose import placement
from rules.core.loose.cluster import Cluster
from rules.core.loose.space import Room
from rules.core.refusals import Illegal, if_legal
from rules.core.table.geometry import HAIR
from rules.core.table.scene import Stroke
from rules.core.text.words import inches, listing
from rules.warbands import ground, movement, targets
from rules.warbands.battle import Battle, Referee
from rules.warbands.unit import Unit

RANGE = 12
DETOUR = 3
"""How much further than the roll's target a model may go to find a place in contact."""

# Every look at the Charge phase asks this again, and a "no" is a long search.
_has_a_way = lru_cache(maxsize=512)(placement.has_a_way)


@dataclass(frozen=True, slots=True)
class ChargeAttempt:
    unit: Unit
    target: Unit
    test: Reach
    end: Cluster
    """Where it stands if it arrives."""

    def declare(self, referee: Referee) -> None:
        text = f"{self.unit} charges {self.target}"
        referee.record(
            Declared(action="charge", unit=self.unit.id, target=self.target.id, text=text)
        )

    def roll(self, referee: Referee) -> None:
        referee.record(roll := self.test.roll(referee.dice, self.unit.id, "charge"))
        if self.test.passed(roll):
            self.arrive(referee)
        else:
            referee.note(f"{self.unit.id} stays where it is.")

    def arrive(self, referee: Referee) -> None:
        unit = self.unit
        referee.draw(Stroke.CHARGE, unit, unit.bases.centre, self.end.nearest(self.target.bases)[0])
        unit.bases, unit.moved, unit.charged = self.end, True, True
        enemies = listing(enemy.id for enemy in referee.battle.engaged_with(unit))
        text = f"{unit.id} moves into contact, and is engaged with {enemies}."
        referee.record(Moved(unit=unit.id, how="charge", to=self.end.centre, facing=0, text=text))


def dash(gap: float) -> Reach:
    """The roll to cross a gap."""
    needed = math.ceil(gap - HAIR)
    return Reach(needed, f"{inches(gap, needed - 1)} away")


def measure(battle: Battle, unit: Unit, target: Unit) -> Reach:
    """All that a charge needs, except a place to stand."""
    if not unit.move:
        raise Illegal(f"{unit} cannot move.", "W13" if unit.is_fortification else "W21")
    targets.require_enemy(unit, target, "W21")
    targets.require_fresh(unit, "charge")
    targets.require_range(unit, target, RANGE, "a charge", "W21")
    targets.require_unengaged(battle, unit, "charge")
    targets.require_sight(battle, unit, target, "W21")
    return dash(unit.bases.gap(target.bases))


def require_way(battle: Battle, unit: Unit, target: Unit) -> Reach:
    """Refuses just what `prepare` would, and is quicker."""
    test = measure(battle, unit, target)
    easiest_first = reversed([*_attempts(battle, unit, target, test)])
    if not any(_has_a_way(unit.bases, target.bases, *each) for each in easiest_first):
        raise _no_way(unit, target)
    return test


def in_reach(battle: Battle, unit: Unit) -> Iterator[Unit]:
    """The enemies that it could charge."""
    enemies = battle.on_table(unit.side.enemy)
    return (enemy for enemy in enemies if if_legal(require_way, battle, unit, enemy))


def prepare(battle: Battle, unit: Unit, target: Unit) -> ChargeAttempt:
    test = measure(battle, unit, target)
    for allowance, room in _attempts(battle, unit, target, test):
        if end := placement.into_contact(unit.bases, target.bases, allowance, room):
            return ChargeAttempt(unit, target, test, end)
    raise _no_way(unit, target)


def _attempts(battle: Battle, unit: Unit, target: Unit, test: Reach) -> Iterator[tuple[int, Room]]:
    """It keeps clear of other enemies if it can, and goes no further than it rolled for."""
    others = [enemy for enemy in battle.on_table(target.side) if enemy is not target]
    for shunned, extra in product((others, []), (0, DETOUR)):
        yield test.target + extra, ground.room(battle, unit, shunned, solid=target)


def _no_way(unit: Unit, target: Unit) -> Illegal:
    return Illegal(f"{unit.id} has no way into contact with {target}.", "W21")


def threat(battle: Battle, unit: Unit, bases: Cluster) -> float:
    """Its chance of reaching some bases with a full move and a charge, if nothing is in the way."""
    gap = unit.bases.gap(bases) - unit.move
    if gap > RANGE or not unit.move or movement.costs_its_attacks(battle, unit):
        return 0
    return chance(gap)


def chance(gap: float) -> float:
    return _chance_of(max(math.ceil(gap - HAIR), 0))


@cache
def _chance_of(needed: int) -> float:
    return dash(needed).chance


def likely_ground(battle: Battle, unit: Unit) -> BaseGeometry | None:
    """Where it would more likely than not arrive, after a full move."""
    if not unit.move or movement.costs_its_attacks(battle, unit):
        return None
    likely = max(gap for gap in range(RANGE) if chance(gap) > 0.5)
    return unit.bases.surroundings(unit.move + likely)
