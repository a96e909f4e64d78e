"""A handful of attacks or shots. The same object gives the real roll and its odds (C9)."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from itertools import groupby
from operator import add

from rules.brigades.battle import Referee
from rules.brigades.mechanics import rerolls
from rules.brigades.mechanics.table.cover import OPEN_TO_HIT, Cover, Grade
from rules.brigades.situation import Situation
from rules.brigades.unit import Unit
from rules.brigades.vocabulary import BuiltIn, Rerolled, Stat
from rules.core.chance.checks import NONE_AT_SEVEN, Amount, Check
from rules.core.chance.distribution import Distribution
from rules.core.chance.events import Attacked, Modifier
from rules.core.table.geometry import Block
from rules.core.text.words import count

NO_SAVE = Check(None, "no save")
NO_ARMOUR = 7
NO_HITS = Distribution.certain(0)


def to_hit(attack: Situation, cover: Cover) -> Check:
    """Give the roll to hit. A rule may make cover count for less, but never for less than none."""
    changes = attack.modifiers(Stat.COVER, cover.grade)
    total = cover.grade + sum(each.by for each in changes)
    if by := min(max(total, Grade.OPEN), Grade.FORTIFIED) - cover.grade:
        changes = [Modifier(name=changes[0].name, by=by)]
    modifiers = (*(changes if by else ()), *_on_target(attack.modifiers(Stat.TO_HIT)))
    return Check(OPEN_TO_HIT + cover.grade, str(cover), modifiers, attack.rerolls(Rerolled.MISSES))


def save_against(attack: Situation, target: Unit) -> Check:
    """Give the roll that a target needs to cancel a hit from an attack."""
    if attack.has(BuiltIn.NO_SAVES) and not attack.has(BuiltIn.ALLOWS_SAVES):
        return NO_SAVE
    return save_of(attack.opponent or Situation(target), target)


def save_of(struck: Situation, target: Unit) -> Check:
    armour = struck.value(Stat.ARMOUR, target.armour or NO_ARMOUR)
    modifiers = _on_target(struck.modifiers(Stat.SAVES))
    useless = armour >= NO_ARMOUR and sum(each.by for each in modifiers) >= 0
    save = to_save(None if useless else armour, *modifiers)
    return replace(save, reroll_failures=struck.rerolls(Rerolled.SAVES))


def _on_target(on_die: Iterable[Modifier]) -> list[Modifier]:
    """A rule adds to the die, and a report shows what that does to the roll that is needed."""
    return [Modifier(name=each.name, by=-each.by) for each in on_die]


def to_save(armour: int | None, *modifiers: Modifier) -> Check:
    return Check(armour, "Armour", modifiers, limits=NONE_AT_SEVEN)


@dataclass(frozen=True)
class Strike:
    unit: str
    target: str
    how: str
    title: str
    dice: int
    hit: Check
    save: Check
    source: Block
    extra_dice: Amount | None = None
    then: tuple[int, Check] | None = None
    """After this many unsaved hits the stands in the open are gone, and this applies (C25)."""

    def hit_after(self, hits: int) -> Check:
        return self.then[1] if self.then and hits >= self.then[0] else self.hit

    @property
    def hits(self) -> Distribution:
        """Give the odds of each number of unsaved hits."""
        if self.extra_dice:
            return self.extra_dice.distribution.then(lambda extra: self._spread(self.dice + extra))
        return self._spread(self.dice)

    def _spread(self, dice: int) -> Distribution:
        unsaved = 1 - self.save.chance
        if not self.then:
            return Distribution.binomial(dice, self.hit.chance * unsaved)

        def one_more(hits: int) -> Distribution:
            chance = self.hit_after(hits).chance * unsaved
            return Distribution({hits: 1 - chance, hits + 1: chance})

        spread = Distribution.certain(0)
        for _ in range(dice):
            spread = spread.then(one_more)
        return spread

    def roll(self, referee: Referee) -> int:
        """Roll the dice and count the unsaved hits. The caller inflicts them."""
        referee.record(Attacked(unit=self.unit, target=self.target, how=self.how, text=self.title))
        return self.roll_dice(referee)

    def roll_dice(self, referee: Referee) -> int:
        """Roll an attack that has been announced."""
        left, hits = self.dice, 0
        if self.extra_dice:
            extra = self.extra_dice.roll(
                referee.dice, self.unit, "impact", lambda n: count(n, "more attack")
            )
            referee.record(extra)
            left += extra.result
        while left:
            batch = min(left, self.then[0] - hits) if self.then and hits < self.then[0] else left
            hits += self.roll_saves(referee, self.roll_hits(referee, batch, self.hit_after(hits)))
            left -= batch
        return hits

    def roll_hits(self, referee: Referee, dice: int, hit: Check) -> int:
        return _roll(referee, self.unit, hit, dice, "hit", lambda n: count(n, "hit"))

    def roll_saves(self, referee: Referee, hits: int) -> int:
        """Count the hits that are left once the target has tried to save them."""
        if not hits or self.save.target is None:
            return hits
        return hits - _roll(
            referee, self.target, self.save, hits, "save", lambda n: f"{hits - n} unsaved"
        )


def _roll(
    referee: Referee, unit: str, check: Check, dice: int, purpose: str, say: Callable[[int], str]
) -> int:
    roll = check.roll(dice, referee.dice, unit, purpose, say)
    if roll.result < dice:
        topic = "attacks" if purpose == "hit" else "saves"
        roller = referee.battle.units[unit]
        roll = rerolls.second_chance(referee, roller, topic, roll, min(roll.dice), say)
    referee.record(roll)
    return roll.result


def hits_on(target: Unit, blows: Iterable[Strike], besides: Distribution = NO_HITS) -> Distribution:
    """Give the odds of the unsaved hits on a unit, up to what it can take."""
    spreads = (strike.hits for strike in blows if strike.target == target.id)
    return reduce(add, spreads, besides).map(lambda hits: min(hits, target.stamina))


def split(
    spread: Distribution, case: Callable[[int], int]
) -> dict[int, tuple[float, Distribution]]:
    """Give the chance of each case, and the distribution of the run of values under it."""
    groups = {key: dict(items) for key, items in groupby(spread.items(), lambda i: case(i[0]))}
    return {key: (sum(group.values()), Distribution(group)) for key, group in groups.items()}


def mixed(cases: Sequence[tuple[float, Distribution]]) -> Distribution:
    """Combine several rolls of which one will be made, given the chance of each."""
    which = Distribution({index: chance for index, (chance, _) in enumerate(cases)})
    return which.then(lambda index: cases[index][1])
