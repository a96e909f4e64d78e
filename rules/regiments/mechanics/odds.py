"""The exact odds of a fight, from the same strikes, scores and tests that are rolled."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache, partial, reduce
from math import fsum
from operator import add, sub

from rules.core.chance.distribution import Distribution
from rules.core.ranked.contacts import Contact
from rules.core.sides import Side
from rules.regiments.battle import Battle
from rules.regiments.mechanics import combat_score, discipline, duels, melee
from rules.regiments.mechanics.strikes import Strike
from rules.regiments.unit import Fighter, Unit, ranks_of
from rules.regiments.vocabulary import CRUMBLE_WOUNDS, Stat, Trait, When

_NEGLIGIBLE = 1e-12


@dataclass(frozen=True, slots=True)
class _Fate:
    """Those outcomes of the blows struck at a unit that the rest of the round treats alike."""

    chance: float
    left: Unit
    """This is the unit after one of these outcomes."""
    wounds: Distribution
    """These are the wounds on its troops, or on a lone commander."""
    rest: Distribution
    """The unit scores this for its side, less the wounds of a duel."""
    share: Distribution
    """The unit adds this in all to its side's margin."""


class Fight:
    """The next round of the engagement that a unit is in.

    Each unit's share of the margin depends only on the wounds that it suffers, and those are
    independent from unit to unit. So the margin is a sum of independent spreads.
    """

    def __init__(self, battle: Battle, unit: Unit, viewer: Side | None) -> None:
        self.units = next(group for group in melee.engagements(battle) if unit in group)
        self.not_duelling = [
            each
            for each in self.units
            if not duels.expected(battle, each, viewer) and duels.has_a_choice(battle, each)
        ]
        """The viewer's standing orders have these units' commanders strike the enemy's troops."""
        strikes = [
            strike
            for each in self.units
            for strike in melee.strikes_of(battle, each, each not in self.not_duelling)
        ]
        self._fates = {
            each.id: list(_fates(each, *_suffered(each, strikes), battle.contacts_of(each)))
            for each in self.units
        }
        self._shares = {
            id: _mixed((fate.chance, fate.share) for fate in fates)
            for id, fates in self._fates.items()
        }

    def margin(self, side: Side, without: Unit | None = None) -> Distribution:
        """Give a side's score less its enemy's."""
        return _total(
            tuple(
                self._shares[unit.id] if unit.side is side else -self._shares[unit.id]
                for unit in self.units
                if not without or unit.id != without.id
            )
        )

    def breaks(self, unit: Unit) -> float:
        """Give the chance that a unit survives the blows, loses, and fails its break test."""
        others, total = self.margin(unit.side, without=unit), 0.0
        for fate in self._fates[unit.id]:
            if not (fate.left.destroyed or _crumbles(fate.left)):
                fails, margins = discipline.failing(fate.left), (fate.share + others).items()
                total += fate.chance * fsum(p * fails(-lead) for lead, p in margins if lead < 0)
        return total

    def wiped_out(self, unit: Unit) -> float:
        """Give the chance that the blows destroy a unit, or that it then crumbles away."""
        others, total = self.margin(unit.side, without=unit), 0.0
        for fate in self._fates[unit.id]:
            if fate.left.destroyed:
                total += fate.chance
            elif _crumbles(fate.left) and (fatal := _crumbles_away(fate.left)):
                total += fate.chance * fatal * (fate.share + others).at_most(-1)
        return total

    def commander_slain(self, unit: Unit) -> float:
        """Give the chance that a duel kills the commander of a retinue."""
        leads = unit.has_commander and unit.models and not unit.sheet.mounted
        fates = self._fates[unit.id] if leads else ()
        return fsum(fate.chance for fate in fates if not fate.left.has_commander)

    def wounds(self, unit: Unit) -> Distribution:
        """Give the wounds on a unit's troops or lone commander, with any from crumbling."""
        others, outcomes = self.margin(unit.side, without=unit), []
        for fate in self._fates[unit.id]:
            lead = fate.rest + others
            crumbles = not fate.left.destroyed and _crumbles(fate.left)
            more = _crumbling(fate.left.body) if crumbles else Distribution.certain(0)
            for wounds, chance in fate.wounds.items():
                loses = lead.at_most(wounds - 1) if crumbles else 0
                struck = Distribution.certain(wounds)
                outcomes.append((fate.chance * chance * (1 - loses), struck))
                outcomes += [(fate.chance * chance * loses, struck + more)] if loses else []
        return _mixed(outcomes)


def _suffered(unit: Unit, strikes: list[Strike]) -> tuple[Distribution, Distribution]:
    """Give the wounds on whoever takes a unit's hits, and on a commander among its retinue."""
    aimed = [strike for strike in strikes if strike.target == unit.id]
    duel = [strike for strike in aimed if strike.at_commander and not unit.alone]
    body = [strike for strike in aimed if strike not in duel]
    return _total(tuple(each.wounds for each in body)), _total(tuple(each.wounds for each in duel))


def _fates(
    unit: Unit, body: Distribution, duel: Distribution, contacts: list[Contact]
) -> Iterator[_Fate]:
    """Group the outcomes for a unit. Its retinue's and its commander's wounds are independent."""
    # The last few wounds are told apart only for a unit that could crumble by that many.
    few = 1 + max(_most_crumbling(fighter) for fighter in unit.fighters)
    pool, leader = unit.pool, _commander_wounds_left(unit)
    lives = leader if unit.alone else pool.left

    rules = (*unit.rules, *unit.auras)
    minds_wounds = any(When.WOUNDED in each.when for rule in rules for each in rule.effects)

    def by_body(wounds: int) -> tuple[int, int, bool]:
        ranks = ranks_of(pool.models - pool.slain(wounds), unit.sheet.width)
        return ranks, min(max(lives - wounds, 0), few), minds_wounds and wounds > 0

    alive_or_not = _parts(duel, lambda wounds: (wounds < leader, minds_wounds and wounds > 0))
    for chance, wounds in _parts(body, by_body):
        duels = alive_or_not
        if wounds.lowest >= lives:
            duels = _parts(duel, lambda n: (min(max(leader - n, 0), few), minds_wounds and n > 0))
        for duel_chance, duel_wounds in duels:
            if chance * duel_chance > _NEGLIGIBLE:
                left = unit.copy()
                left.take(wounds.lowest, duel_wounds.lowest)
                score = sum(each.by for each in combat_score.bonuses(left, contacts))
                rest = duel_wounds.map(partial(sub, score))
                yield _Fate(chance * duel_chance, left, wounds, rest, rest - wounds)


def _parts(
    spread: Distribution, kind: Callable[[int], Hashable]
) -> list[tuple[float, Distribution]]:
    """Give the chance of each kind of value, and the distribution within that kind."""
    parts: defaultdict[Hashable, dict[int, float]] = defaultdict(dict)
    for value, chance in spread.items():
        if chance > _NEGLIGIBLE:
            parts[kind(value)][value] = chance
    return [(fsum(part.values()), Distribution(part)) for part in parts.values()]


def _mixed(outcomes: Iterable[tuple[float, Distribution]]) -> Distribution:
    chances: defaultdict[int, float] = defaultdict(float)
    for weight, spread in outcomes:
        for value, chance in spread.items():
            chances[value] += weight * chance
    return Distribution(chances)


@lru_cache(maxsize=256)
def _total(spreads: tuple[Distribution, ...]) -> Distribution:
    return reduce(add, spreads) if spreads else Distribution.certain(0)


def _crumbles(unit: Unit) -> bool:
    return bool(unit.body.has(Trait.CRUMBLE))


def _crumbling(fighter: Fighter) -> Distribution:
    return discipline.crumbling(fighter).distribution


def _most_crumbling(fighter: Fighter) -> int:
    """A rule that lessens crumbling may be lost in the fight, so only what adds to it counts."""
    if not fighter.has(Trait.CRUMBLE):
        return 0
    return CRUMBLE_WOUNDS.value(6) + sum(max(e.by, 0) for e in fighter.modifiers(Stat.CRUMBLING))


def _commander_wounds_left(unit: Unit) -> int:
    return unit.commander.stat(Stat.WOUNDS) - unit.commander_wounds if unit.commander else 0


def _crumbles_away(unit: Unit) -> float:
    """Give the chance that crumbling destroys a unit. A commander outlives its retinue."""
    wounds = _crumbling(unit.body)
    if unit.alone:
        return wounds.at_least(_commander_wounds_left(unit))
    sheltering = unit.has_commander and not unit.sheet.mounted
    return 0 if sheltering else wounds.at_least(unit.pool.left)
