"""The Shoot phase (W22, W29)."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.core.chance.distribution import Distribution
from rules.core.refusals import Illegal, if_legal
from rules.core.table.scene import Stroke
from rules.warbands import casualties, ground, strikes, targets
from rules.warbands.battle import Battle, Referee
from rules.warbands.profiles import BIRD, Weapon
from rules.warbands.strikes import Strike
from rules.warbands.unit import Unit


@dataclass(frozen=True, slots=True)
class Volley:
    """Every ranged weapon of a unit that can reach its one target."""

    unit: Unit
    target: Unit
    strikes: tuple[Strike, ...]

    @property
    def damage(self) -> Distribution:
        return strikes.suffered(self.target, (strike.distribution for strike in self.strikes))

    def declare(self, referee: Referee) -> None:
        referee.draw(Stroke.SHOT, self.unit, *self.unit.bases.nearest(self.target.bases))

    def roll(self, referee: Referee) -> None:
        damage = 0
        for strike in self.strikes:
            events, dealt = strike.roll(referee.dice)
            referee.record(*events)
            damage += dealt
        casualties.suffer(referee, self.target, damage, [self.unit])


def weapons(unit: Unit) -> list[Weapon]:
    return [weapon for weapon in (unit.sheet.ranged, BIRD if unit.sheet.bird else None) if weapon]


def aim(battle: Battle, unit: Unit, target: Unit) -> Volley:
    reaching = _reaching(battle, unit, target)
    shelter = ground.shelter(battle, target.bases)
    return Volley(unit, target, tuple(strikes.shots(unit, target, w, shelter) for w in reaching))


def in_reach(battle: Battle, unit: Unit) -> Iterator[Unit]:
    """The enemies that it could shoot."""
    enemies = battle.on_table(unit.side.enemy) if weapons(unit) else []
    return (enemy for enemy in enemies if if_legal(_reaching, battle, unit, enemy))


def _reaching(battle: Battle, unit: Unit, target: Unit) -> list[Weapon]:
    if not (carried := weapons(unit)):
        raise Illegal(f"{unit} has no ranged weapon.", "W22")
    targets.require_enemy(unit, target, "W22")
    targets.require_fresh(unit, "shoot")
    targets.require_range(unit, target, max(each.range for each in carried), "its weapon", "W22")
    targets.require_unengaged(battle, unit, "shoot")
    targets.require_unengaged(battle, target, "be shot")
    targets.require_exposed(battle, unit, target)
    in_range = [weapon for weapon in carried if unit.bases.within(weapon.range, target.bases)]
    if not any(weapon is BIRD for weapon in in_range):
        targets.require_sight(battle, unit, target, "W22")
    return [
        weapon
        for weapon in in_range
        if weapon is BIRD or ground.in_sight(battle, unit.bases, target.bases)
    ]
