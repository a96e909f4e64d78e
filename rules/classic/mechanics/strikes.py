"""An attack described before it is rolled: to hit, to wound, to save (K1 to K5, K8)."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from rules.classic.mechanics import damage, tables
from rules.classic.mechanics.damage import Attack, Attacks, Damage
from rules.classic.mechanics.gear import ARMOUR, Gear
from rules.classic.mechanics.tables import BEST_STAT
from rules.classic.profiles import NO_SAVE, Profile
from rules.classic.vocabulary import BuiltIn, Rerolled, Stat
from rules.core.chance.chains import Chain, Link
from rules.core.chance.checks import AS_WRITTEN, UP_TO_NINE, Amount, Check, Nerve
from rules.core.chance.dice import Dice
from rules.core.chance.distribution import Distribution
from rules.core.chance.events import Attacked, Declared, Event, Modifier
from rules.core.special_rules.situation import Situation, reversed_in_sign
from rules.core.text.words import count


@dataclass(frozen=True, slots=True)
class Strike:
    """One lot of attacks on one target. The real roll and the odds both come from this."""

    unit: str
    target: str
    how: str
    title: str
    dice: int
    hit: Check | None
    """There is no roll to hit when every blow hits."""
    wound: Check
    save: Check
    damage: Damage | None = None
    """With none, each unsaved hit causes one wound."""
    also: tuple["Strike", ...] = ()
    """These attacks are rolled along with it, as those of its riders' mounts are."""
    fear: Nerve | None = None
    """The attack is made only if this test is passed (K55)."""

    @property
    def chain(self) -> Chain:
        stages = [Link(self.hit, self.unit, "hit", "hit")] if self.hit else []
        stages.append(Link(self.wound, self.unit, "wound", "wound"))
        if self.save.base != NO_SAVE or self.save.target:
            stages.append(Link(self.save, self.target, "save", _unsaved, cancels=True))
        return Chain(tuple(stages))

    @property
    def attacks(self) -> Attacks:
        return tuple(Attack(s.dice, s.chain.chance, s.damage) for s in (self, *self.also))

    @property
    def wounds(self) -> Distribution:
        wounds = damage.wounds(self.attacks)
        if not (fear := self.fear):
            return wounds
        return fear.totals.then(lambda total: wounds if fear.passes(total) else damage.wounds(()))

    @property
    def mean(self) -> float:
        """Give the mean of `wounds`, more quickly."""
        each = (n * p * (hurt.distribution.mean if hurt else 1) for n, p, hurt in self.attacks)
        return sum(each) * (self.fear.chance if self.fear else 1)

    def times(self, models: int) -> "Strike":
        """Turn the attack of one model into that of so many, and count the dice in its title."""
        dice, noun = models * self.dice, "attack" if self.hit else "automatic hit"
        also = tuple(each.times(models) for each in self.also)
        return replace(self, dice=dice, title=f"{self.title}: {count(dice, noun)}", also=also)

    def roll(self, dice: Dice) -> tuple[list[Event], int]:
        """Roll the attack, and give its events and the number of wounds caused."""
        events: list[Event] = []
        if self.fear:
            why = f"{self.unit} needs the nerve to shoot at {self.target}"
            test = self.fear.roll(dice, self.unit, "fear")
            events += Declared(action="test", unit=self.unit, text=why), test
            if not self.fear.passed(test):
                return events, 0
        rolls, wounds = self.chain.roll(self.dice, dice)
        if wounds and self.damage:
            rolls.append(self.damage.roll(wounds, dice, self.unit))
            wounds = rolls[-1].result
        heading = Attacked(unit=self.unit, target=self.target, how=self.how, text=self.title)
        events += heading, *rolls
        for more_events, more_wounds in (each.roll(dice) for each in self.also):
            events += more_events
            wounds += more_wounds
        return events, wounds


def hit(number: int, basis: str, modifiers: dict[str, int]) -> Check:
    """Make a roll to hit, which may need up to 9 (K19)."""
    return Check(number, basis, named(modifiers), limits=UP_TO_NINE, on_die=True)


def wound(strength: int, toughness: int, modifiers: dict[str, int] | None = None) -> Check:
    number, basis = tables.to_wound(strength, toughness), f"S{strength} v T{toughness}"
    return Check(number, basis, named(modifiers or {}), limits=AS_WRITTEN, on_die=True)


def at_worst(check: Check, number: int) -> Check:
    """Make a roll to wound that needs no more than a number, even where the table has an N (K3)."""
    if check.target is not None and check.target <= number:
        return check
    return replace(check, base=number, basis=f"always wounds on {number}+", modifiers=())


def save(number: int, modifiers: dict[str, int]) -> Check:
    return Check(number, f"armour {number}+", named(modifiers), limits=AS_WRITTEN, on_die=True)


def hit_by(attacker: Situation, number: int, basis: str, modifiers: dict[str, int]) -> Check:
    changes = attacker.modifiers(Stat.TO_HIT)
    return _changed(hit(number, basis, modifiers), changes, attacker.rerolls(Rerolled.MISSES))


def toughness(target: Profile, defender: Situation) -> int:
    return defender.stat(Stat.TOUGHNESS, target.stats.toughness, 1, BEST_STAT)


def wound_by(attacker: Situation, strength: int, target: Profile, defender: Situation) -> Check:
    check = wound(strength, toughness(target, defender))
    check = _changed(check, attacker.modifiers(Stat.TO_WOUND), attacker.rerolls(Rerolled.WOUNDS))
    numbers = attacker.values_of(BuiltIn.ALWAYS_WOUNDS)
    return at_worst(check, min(numbers)) if numbers else check


def damage_by(attacker: Situation, target: Profile) -> Damage | None:
    if (most := target.stats.wounds) == 1:
        return None
    wounds = attacker.stat(Stat.DAMAGE, 1, 1, BEST_STAT)
    sides = 6 if attacker.has(BuiltIn.D6_WOUNDS) else 3 if attacker.has(BuiltIn.D3_WOUNDS) else 0
    return damage.damage(Amount(1, sides, wounds - 1) if sides else Amount(0, plus=wounds), most)


def save_of(target: Profile, defender: Situation, no_shield: str | None) -> Check:
    """Make a defender's save. `no_shield` says why a shield would not count."""
    shield = ARMOUR[Gear.SHIELD] if no_shield and Gear.SHIELD in target.equipment else 0
    return _changed(
        save(target.save, {f"no shield {no_shield}": -shield}),
        reversed_in_sign(defender.modifiers(Stat.SAVE, target.save)),
        defender.rerolls(Rerolled.SAVES),
        defender.rerolls(Rerolled.PASSED_SAVES),
    )


def _changed(
    check: Check, changes: Sequence[Modifier], failures: str | None, successes: str | None = None
) -> Check:
    if not (changes or failures or successes):
        return check
    modifiers = (*check.modifiers, *changes)
    return replace(check, modifiers=modifiers, reroll_failures=failures, reroll_successes=successes)


def named(modifiers: dict[str, int]) -> tuple[Modifier, ...]:
    """List the modifiers that change anything."""
    return tuple(Modifier(name=str(name), by=int(by)) for name, by in modifiers.items() if by)


def _unsaved(wounds: int) -> str:
    return count(wounds, "unsaved wound")
