"""The exact odds of a shot or a fight, from the same strikes, scores and tests that are rolled."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, reduce
from operator import add

from rules.core.contacts import Contact
from rules.core.sides import Side
from rules.core.spread import Spread
from rules.regiments import combat, discipline, melee
from rules.regiments.battle import Battle
from rules.regiments.effects import Trait
from rules.regiments.strikes import Strike
from rules.regiments.unit import Unit

_NEGLIGIBLE = 1e-12


@dataclass(frozen=True, slots=True)
class Fate:
    """One way that a unit could come out of the blows struck at it."""

    chance: float
    unit: Unit
    wounds: int


def fates(unit: Unit, strikes: list[Strike]) -> list[Fate]:
    """Blows at a retinue and at its commander are independent, since no wounds pass between."""

    def outcomes(at_commander: bool) -> Iterator[tuple[int, float]]:
        aimed = [s for s in strikes if s.target == unit.id and s.at_commander == at_commander]
        total = reduce(add, (strike.wounds for strike in aimed), Spread.certain(0))
        return ((wounds, chance) for wounds, chance in total.items() if chance > _NEGLIGIBLE)

    duels = [(wounds, chance, _after(unit, 0, wounds)) for wounds, chance in outcomes(True)]
    found = []
    for wounds, chance in outcomes(False):
        led = _after(unit, wounds)
        leaderless = replace(led, has_commander=False)
        for duel_wounds, duel_chance, duelled in duels:
            left = led if duelled.has_commander else leaderless
            if duel_wounds and left.alone:  # Its wounds matter, if it goes on to crumble.
                left = replace(left, commander_wounds=duelled.commander_wounds)
            found.append(Fate(chance * duel_chance, left, wounds + duel_wounds))
    return found


def models_lost(unit: Unit, outcomes: list[Fate]) -> Spread:
    chances: defaultdict[int, float] = defaultdict(float)
    for fate in outcomes:
        chances[unit.models - fate.unit.models] += fate.chance
    return Spread(chances)


def wiped_out(outcomes: list[Fate]) -> float:
    return sum(fate.chance for fate in outcomes if fate.unit.destroyed)


class Fight:
    """The next round of the engagement that a unit is in.

    Each unit's share of the margin depends only on the wounds that it suffers, and those are
    independent from unit to unit. So the margin is a sum of independent spreads.
    """

    def __init__(self, battle: Battle, unit: Unit) -> None:
        self.units = next(group for group in melee.engagements(battle) if unit in group)
        strikes = [strike for each in self.units for strike in melee.strikes_of(battle, each)]
        self.fates = {each.id: fates(each, strikes) for each in self.units}
        self._shares = {
            each.id: _shares(self.fates[each.id], battle.contacts_of(each)) for each in self.units
        }
        self._spreads = {id: _spread(self.fates[id], shares) for id, shares in self._shares.items()}

    def margin(self, side: Side, without: Unit | None = None) -> Spread:
        """A side's score less its enemy's."""
        margin = Spread.certain(0)
        for unit in self.units:
            if not without or unit.id != without.id:
                share = self._spreads[unit.id]
                margin += share if unit.side is side else -share
        return margin

    def ends(self, unit: Unit) -> list[Fate]:
        """A unit's fates once any that never flees has taken its wounds for losing."""
        unit = next(each for each in self.units if each.id == unit.id)
        if not any(fighter.has(Trait.CRUMBLE) for fighter in unit.fighters):
            return self.fates[unit.id]
        losing = cache(self.margin(unit.side, without=unit).at_most)
        crumbling = discipline.CRUMBLE_WOUNDS.spread.items()
        found = []
        for fate, share in zip(self.fates[unit.id], self._shares[unit.id], strict=True):
            left = fate.unit
            loses = losing(-share - 1) if left.body.has(Trait.CRUMBLE) else 0
            found.append(replace(fate, chance=fate.chance * (1 - loses)))
            found += [
                Fate(fate.chance * loses * chance, _after(left, wounds), fate.wounds + wounds)
                for wounds, chance in (crumbling if loses > _NEGLIGIBLE else ())
            ]
        return found

    def breaks(self, unit: Unit) -> float:
        """The chance that a unit survives the blows, loses, and fails its break test."""
        others = self.margin(unit.side, without=unit)
        alike: defaultdict[tuple[int, bool, bool], list[tuple[Fate, int]]] = defaultdict(list)
        for fate, share in zip(self.fates[unit.id], self._shares[unit.id], strict=True):
            if not (left := fate.unit).destroyed:
                alike[left.ranks, left.has_commander, left.alone].append((fate, share))
        total = 0.0
        for group in alike.values():
            outcomes, shares = zip(*group, strict=True)
            if not (left := outcomes[0].unit).body.has(Trait.CRUMBLE):
                failing = _failing(left, _spread(outcomes, shares) + others)
                total += failing * sum(fate.chance for fate in outcomes)
        return total


def _failing(unit: Unit, margin: Spread) -> float:
    """The chance of losing by one of these margins, and then failing the test."""
    total = fails = 0.0
    for lead, chance in reversed(margin.items()):
        if lead < 0 and chance > _NEGLIGIBLE:
            # Once a defeat is too heavy to pass, so is every heavier one.
            fails = fails if fails == 1 else 1 - discipline.nerve(unit, -lead).chance
            total += chance * fails
    return total


def _after(unit: Unit, wounds: int, commander_wounds: int = 0) -> Unit:
    left = unit.copy()
    left.take(wounds, commander_wounds)
    return left


def _shares(outcomes: list[Fate], contacts: list[Contact]) -> list[int]:
    """What a unit adds to its side's margin in each. Many fates leave the same ranks standing."""

    def kind(unit: Unit) -> tuple[int, bool, bool]:
        return min(unit.ranks, combat.MOST_RANK_SCORE + 1), unit.has_commander, not unit.models

    kinds = [kind(fate.unit) for fate in outcomes]
    left = dict(zip(kinds, (fate.unit for fate in outcomes), strict=True))
    scores = {key: sum(m.by for m in combat.standing(unit, contacts)) for key, unit in left.items()}
    return [scores[key] - fate.wounds for key, fate in zip(kinds, outcomes, strict=True)]


def _spread(outcomes: Sequence[Fate], shares: Sequence[int]) -> Spread:
    chances: defaultdict[int, float] = defaultdict(float)
    for fate, share in zip(outcomes, shares, strict=True):
        chances[share] += fate.chance
    return Spread(chances)
