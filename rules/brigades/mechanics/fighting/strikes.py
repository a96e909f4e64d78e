"""A handful of attacks or shots. The same object gives the real roll and its odds (C9)."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from itertools import groupby
from operator import add

from rules.brigades.battle import Referee
from rules.brigades.mechanics import lasting, rerolls
from rules.brigades.mechanics.table.cover import OPEN_TO_HIT, Cover, Grade
from rules.brigades.special.situation import Situation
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
POOR = 2
"""An attack is poor if it scores this many hits fewer than its average."""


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
    failures, successes = map(struck.rerolls, (Rerolled.SAVES, Rerolled.PASSED_SAVES))
    return replace(save, reroll_failures=failures, reroll_successes=successes)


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
    drives_back: bool = True
    one_miss: str | None = None
    """This rule re-rolls one miss."""
    one_save: str | None = None
    """This rule makes the target re-roll one successful save."""
    all_again: str | None = None
    """This rule is spent to roll all the dice again, if they are poor."""

    @property
    def has_item_rerolls(self) -> bool:
        return bool(self.one_miss or self.one_save or self.all_again)

    def hit_after(self, hits: int) -> Check:
        return self.then[1] if self.then and hits >= self.then[0] else self.hit

    @property
    def hits(self) -> Distribution:
        """Give the odds of each number of unsaved hits."""
        if self.extra_dice:
            return self.extra_dice.distribution.then(lambda extra: self._spread(self.dice + extra))
        return self._spread(self.dice)

    def _spread(self, dice: int) -> Distribution:
        if self.has_item_rerolls:
            return self._hits_with_items(dice).then(self._unsaved_with_items)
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

    def _is_poor(self, hits: int, dice: int) -> bool:
        return bool(self.all_again) and hits <= dice * self.hit.chance - POOR

    def _hits_with_items(self, dice: int) -> Distribution:
        first = Distribution.binomial(dice, self.hit.chance)

        def after(hits: int) -> Distribution:
            if self._is_poor(hits, dice):
                return first
            again = Distribution.binomial(int(bool(self.one_miss) and hits < dice), self.hit.chance)
            return again + Distribution.certain(hits)

        return first.then(after)

    def _unsaved_with_items(self, hits: int) -> Distribution:
        if not self.one_save:
            return Distribution.binomial(hits, 1 - self.save.chance)
        fails = 1 - replace(self.save, reroll_failures=None).chance

        def after(failed: int) -> Distribution:
            stands = Distribution.binomial(failed, fails if self.save.reroll_failures else 1)
            return stands + Distribution.binomial(int(failed < hits), fails)

        return Distribution.binomial(hits, fails).then(after)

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

    def roll_saves(self, referee: Referee, hits: int) -> int:
        """Count the hits that are left once the target has tried to save them."""
        if not hits or self.save.target is None:
            return hits
        return hits - self._roll_to_save(referee, hits)

    def roll_hits(self, referee: Referee, dice: int, hit: Check) -> int:
        def say(hits: int) -> str:
            return count(hits, "hit")

        unit = referee.battle.units[self.unit]
        roll = hit.roll(dice, referee.dice, self.unit, "hit", say)
        if self.all_again and self._is_poor(roll.result, dice):
            lasting.spend(unit, self.all_again)
            first = {"rerolled": roll.dice, "rerolled_by": self.all_again}
            roll = hit.roll(dice, referee.dice, self.unit, "hit", say).model_copy(update=first)
            referee.record(roll)
            return roll.result
        referee.record(roll)
        if self.one_miss and roll.result < dice:
            roll = rerolls.one_die(referee, roll, min(roll.dice), self.one_miss, say)
        elif roll.result < dice:
            roll = rerolls.second_chance(referee, unit, "attacks", roll, min(roll.dice), say)
        return roll.result

    def _roll_to_save(self, referee: Referee, hits: int) -> int:
        def say(saves: int) -> str:
            return f"{hits - saves} unsaved"

        target = referee.battle.units[self.target]
        roll = self.save.roll(hits, referee.dice, self.target, "save", say)
        referee.record(roll)
        if roll.result < hits:
            roll = rerolls.second_chance(referee, target, "saves", roll, min(roll.dice), say)
        at_first = hits - len(roll.rerolled) if self.save.reroll_failures else roll.result
        if self.one_save and at_first:
            roll = rerolls.one_die(referee, roll, max(roll.dice), self.one_save, say)
        return roll.result


def warded(target: Unit) -> str | None:
    """Name the rule by which a unit would ignore its next hit from a shot or a spell."""
    name = target.has(BuiltIn.IGNORES_A_SHOT)
    return name if name not in target.bespelled else None


def hits_on(target: Unit, blows: Iterable[Strike], besides: Distribution = NO_HITS) -> Distribution:
    """Give the odds of the unsaved hits on a unit, up to what it can take."""
    at_it = [strike for strike in blows if strike.target == target.id]
    ignored = int(bool(at_it and at_it[0].how != "melee" and warded(target)))
    total, stamina = reduce(add, (strike.hits for strike in at_it), besides), target.stamina
    return total.map(lambda hits: min(max(hits - ignored, 0), stamina))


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
