"""An attack described before it is rolled: to hit, to wound, to save (K1 to K5, K8)."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from rules.classic.mechanics import tables
from rules.classic.mechanics.gear import ARMOUR, Gear
from rules.classic.mechanics.tables import BEST_STAT
from rules.classic.profiles import NO_SAVE, Profile
from rules.classic.vocabulary import Rerolled, Stat
from rules.core.chance.chains import Chain, Link
from rules.core.chance.checks import AS_WRITTEN, UP_TO_NINE, Check
from rules.core.chance.dice import Dice
from rules.core.chance.distribution import Distribution
from rules.core.chance.events import Attacked, Event, Modifier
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

    @property
    def chain(self) -> Chain:
        stages = [Link(self.hit, self.unit, "hit", "hit")] if self.hit else []
        stages.append(Link(self.wound, self.unit, "wound", "wound"))
        if self.save.base != NO_SAVE or self.save.target:
            stages.append(Link(self.save, self.target, "save", _unsaved, cancels=True))
        return Chain(tuple(stages))

    @property
    def wounds(self) -> Distribution:
        return Distribution.binomial(self.dice, self.chain.chance)

    def roll(self, dice: Dice) -> tuple[list[Event], int]:
        """Roll the attack, and give its events and the number of wounds caused."""
        rolls, wounds = self.chain.roll(self.dice, dice)
        heading = Attacked(unit=self.unit, target=self.target, how=self.how, text=self.title)
        return [heading, *rolls], wounds


def hit(number: int, basis: str, modifiers: dict[str, int]) -> Check:
    """Make a roll to hit, which may need up to 9 (K19)."""
    return Check(number, basis, named(modifiers), limits=UP_TO_NINE, on_die=True)


def wound(strength: int, toughness: int, modifier: int = 0) -> Check:
    number, basis = tables.to_wound(strength, toughness), f"S{strength} v T{toughness}"
    return Check(number, basis, named({"modifier": modifier}), limits=AS_WRITTEN, on_die=True)


def save(number: int, modifiers: dict[str, int]) -> Check:
    return Check(number, f"armour {number}+", named(modifiers), limits=AS_WRITTEN, on_die=True)


def hit_by(attacker: Situation, number: int, basis: str, modifiers: dict[str, int]) -> Check:
    changes = attacker.modifiers(Stat.TO_HIT)
    return _changed(hit(number, basis, modifiers), changes, attacker.rerolls(Rerolled.MISSES))


def toughness(target: Profile, defender: Situation) -> int:
    return defender.stat(Stat.TOUGHNESS, target.stats.toughness, 1, BEST_STAT)


def wound_by(attacker: Situation, strength: int, target: Profile, defender: Situation) -> Check:
    check = wound(strength, toughness(target, defender))
    return _changed(check, attacker.modifiers(Stat.TO_WOUND), attacker.rerolls(Rerolled.WOUNDS))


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
