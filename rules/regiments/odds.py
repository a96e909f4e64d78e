"""The exact odds of a shot or a fight, from the same strikes, scores and tests that are rolled."""

from collections import defaultdict
from dataclasses import dataclass
from functools import reduce
from operator import add

from rules.core.contacts import Contact
from rules.core.geometry import Edge
from rules.core.sides import Side
from rules.core.spread import Spread
from rules.regiments import combat, discipline, melee
from rules.regiments.battle import Battle
from rules.regiments.effects import Trait
from rules.regiments.strikes import Strike
from rules.regiments.unit import Unit

_NEGLIGIBLE = 1e-12


@dataclass(frozen=True)
class Fate:
    """One way that a unit could come out of the blows struck at it."""

    chance: float
    unit: Unit
    wounds: int


def fates(unit: Unit, strikes: list[Strike]) -> list[Fate]:
    def total(at_commander: bool) -> Spread:
        aimed = [s for s in strikes if s.target == unit.id and s.at_commander == at_commander]
        return reduce(add, (strike.wounds for strike in aimed), Spread.certain(0))

    found = []
    duel = total(at_commander=True).items()
    for wounds, chance in total(at_commander=False).items():
        for duel_wounds, duel_chance in duel:
            if chance * duel_chance > _NEGLIGIBLE:
                after = unit.copy()
                after.take(wounds, duel_wounds)
                found.append(Fate(chance * duel_chance, after, wounds + duel_wounds))
    return found


def models_lost(unit: Unit, outcomes: list[Fate]) -> Spread:
    chances: defaultdict[int, float] = defaultdict(float)
    for fate in outcomes:
        chances[unit.models - fate.unit.models] += fate.chance
    return Spread(chances)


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

    def margin(self, side: Side, without: Unit | None = None) -> Spread:
        """A side's score less its enemy's."""
        margin = Spread.certain(0)
        for unit in self.units:
            if not without or unit.id != without.id:
                chances: defaultdict[int, float] = defaultdict(float)
                for fate, share in zip(self.fates[unit.id], self._shares[unit.id], strict=True):
                    chances[share if unit.side is side else -share] += fate.chance
                margin += Spread(chances)
        return margin

    def wiped_out(self, unit: Unit) -> float:
        return sum(fate.chance for fate in self.fates[unit.id] if fate.unit.destroyed)

    def breaks(self, unit: Unit) -> float:
        """The chance that a unit survives the blows, loses, and fails its break test."""
        others = self.margin(unit.side, without=unit).items()
        alike: defaultdict[tuple[int, bool, bool], list[tuple[Fate, int]]] = defaultdict(list)
        for fate, share in zip(self.fates[unit.id], self._shares[unit.id], strict=True):
            if not (left := fate.unit).destroyed:
                alike[left.ranks, left.has_commander, left.alone].append((fate, share))
        total = 0.0
        for group in alike.values():
            if (left := group[0][0].unit).body.has(Trait.CRUMBLE):
                continue
            defeats: defaultdict[int, float] = defaultdict(float)
            for fate, share in group:
                for margin, chance in others:
                    if margin + share < 0:
                        defeats[-(margin + share)] += fate.chance * chance
            total += sum(p * (1 - discipline.nerve(left, by).chance) for by, p in defeats.items())
        return total


def if_charged(battle: Battle, unit: Unit, target: Unit, edge: Edge) -> Fight:
    """The fight if the target stands, with any other charges that are declared on it."""
    battle = battle.copy()
    charges = {charge.charger: charge.edge for charge in battle.charges_on(target)}
    for charger, side_hit in (charges | {unit.id: edge}).items():
        battle.disengage(battle.units[charger])
        battle.engage(Contact(charger, Edge.FRONT, target.id, side_hit))
        battle.units[charger].charged, battle.units[charger].rounds_fought = True, 0
    answer = battle.charge_by(target)
    battle.units[target.id].charged |= bool(answer and answer.target == unit.id)
    return Fight(battle, battle.units[unit.id])


def _shares(outcomes: list[Fate], contacts: list[Contact]) -> list[int]:
    """What a unit adds to its side's margin in each. Many fates leave the same models standing."""
    left = {(fate.unit.models, fate.unit.has_commander): fate.unit for fate in outcomes}
    scores = {key: sum(m.by for m in combat.standing(unit, contacts)) for key, unit in left.items()}
    return [scores[fate.unit.models, fate.unit.has_commander] - fate.wounds for fate in outcomes]
