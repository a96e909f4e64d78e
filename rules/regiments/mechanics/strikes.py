"""An attack described before it is rolled: how it hits, and how it is saved (G33, G34)."""

from dataclasses import dataclass

from rules.core.chance.checks import Amount, Check
from rules.core.chance.dice import Dice
from rules.core.chance.distribution import Distribution
from rules.core.chance.events import Attacked, Event, Modifier
from rules.core.text.words import count
from rules.regiments.unit import Fighter
from rules.regiments.vocabulary import LETHAL_WOUNDS, PIERCED_SAVE, Rerolled, Stat, Trait

SAVES = ((3, 6), (1, 5), (0, 4), (-2, 3))
"""Each save needs at least this Power − Defense. Anything lower is saved on `BEST_SAVE`."""
BEST_SAVE = 2


@dataclass(frozen=True, slots=True)
class HitDice:
    """Dice that roll to hit."""

    dice: int
    check: Check


@dataclass(frozen=True, slots=True)
class Strike:
    """One lot of attacks on one target. The real roll and the odds both come from this."""

    unit: str
    target: str
    how: str
    title: str
    hits: HitDice | Amount
    save: Check
    damage: int = 1
    """Each failed save costs this many wounds."""
    at_commander: bool = False

    @property
    def wounds(self) -> Distribution:
        unsaved = 1 - self.save.chance
        if isinstance(self.hits, HitDice):
            failures = Distribution.binomial(self.hits.dice, self.hits.check.chance * unsaved)
        else:
            failures = self.hits.distribution.then(
                lambda hits: Distribution.binomial(hits, unsaved)
            )
        return failures.map(lambda failed: failed * self.damage)

    def roll(self, dice: Dice) -> tuple[list[Event], int]:
        """Roll the strike, and give what happened and the wounds that it caused."""
        if isinstance(self.hits, HitDice):
            hit = self.hits.check.roll(self.hits.dice, dice, self.unit, "hit", _hits)
        else:
            hit = self.hits.roll(dice, self.unit, "blast", _hits)
        events: list[Event] = [
            Attacked(unit=self.unit, target=self.target, how=self.how, text=self.title),
            hit,
        ]
        if not hit.result:
            return events, 0

        def wounds(saved: int) -> int:
            return (hit.result - saved) * self.damage

        lethal = f" ({self.damage} for each failure)" if self.damage > 1 else ""
        save = self.save.roll(
            hit.result, dice, self.target, "save", lambda n: count(wounds(n), "wound") + lethal
        )
        return [*events, save], wounds(save.result)


def to_hit(attacker: Fighter, base: int, basis: str, *hindrances: Modifier) -> Check:
    return Check(
        base,
        basis,
        (*hindrances, *_on_the_target(attacker, Stat.TO_HIT)),
        reroll_failures=attacker.rerolls(Rerolled.MISSES),
        reroll_successes=attacker.rerolls(Rerolled.HITS),
        reroll_ones=attacker.rerolls(Rerolled.ONES),
    )


def save_against(power: int, defender: Fighter, attacker: Fighter | None = None) -> Check:
    """Give the save. A spell has no `attacker`, as its caster's properties do not touch it."""
    defense = defender.stat(Stat.DEFENSE)
    base = next((save for least, save in SAVES if power - defense >= least), BEST_SAVE)
    piercing = attacker and attacker.has(Trait.PIERCING)
    modifiers = _on_the_target(defender, Stat.SAVES)
    if piercing and (needed := base + sum(each.by for each in modifiers)) < PIERCED_SAVE:
        modifiers.append(Modifier(name=piercing, by=PIERCED_SAVE - needed))
    return Check(
        base,
        f"Power {power} v Defense {defense}",
        tuple(modifiers),
        reroll_failures=defender.rerolls(Rerolled.SAVES),
        reroll_sixes=attacker.rerolls(Rerolled.ENEMY_SIXES) if attacker else None,
    )


def damage(attacker: Fighter, defender: Fighter) -> int:
    lethal = attacker.has(Trait.DOUBLE_WOUNDS) and defender.stat(Stat.WOUNDS) > 1
    return LETHAL_WOUNDS if lethal else 1


def _on_the_target(fighter: Fighter, roll: Stat) -> list[Modifier]:
    """A rule adds to the die, and a report shows that as a change to the number needed."""
    return [Modifier(name=each.name, by=-each.by) for each in fighter.modifiers(roll)]


def _hits(hits: int) -> str:
    return count(hits, "hit")
