"""An attack described before it is rolled, and the damage that gets through (W22 to W25)."""

from collections.abc import Iterable
from dataclasses import dataclass

from rules.core.chance.chains import Chain, Link
from rules.core.chance.checks import NONE_AT_SEVEN, Check
from rules.core.chance.dice import Dice
from rules.core.chance.distribution import Distribution
from rules.core.chance.events import Attacked, Event, Modifier
from rules.core.loose import changes
from rules.core.special_rules.situation import Situation, reversed_in_sign
from rules.core.text.words import count
from rules.warbands.profiles import BIRD, BIRD_OF_PREY, Weapon
from rules.warbands.special.type_rules import CRIPPLED
from rules.warbands.unit import Unit
from rules.warbands.vocabulary import BuiltIn, Rerolled, Stat, When

SAVE = 7
"""A die, plus Armor, less pierce, must reach this to save."""
MAGIC_ARMOR = 5
SHELTER = 1
MOST_ATTACKS, MOST_DAMAGE = 24, 12


@dataclass(frozen=True, slots=True)
class Strike:
    """One weapon's attacks on one target. The real roll and the odds both come from this."""

    heading: Attacked
    dice: int
    chain: Chain
    damage: int
    """Each hit that is not saved deals this much."""

    @property
    def distribution(self) -> Distribution:
        return self.chain.distribution(self.dice).map(lambda unsaved: unsaved * self.damage)

    @property
    def mean(self) -> float:
        return self.dice * self.chain.chance * self.damage

    def roll(self, dice: Dice) -> tuple[list[Event], int]:
        """Give what happened, and the damage that was dealt."""
        rolls, unsaved = self.chain.roll(self.dice, dice)
        return [self.heading, *rolls], unsaved * self.damage


def melee(unit: Unit, target: Unit) -> Strike | None:
    return blows(unit, target, unit.sheet.melee) if unit.sheet.melee else None


def melee_mean(unit: Unit, target: Unit) -> float:
    return strike.mean if (strike := melee(unit, target)) else 0


def blows(unit: Unit, target: Unit, weapon: Weapon) -> Strike:
    own, theirs = (
        (When.MELEE, When.CHARGED) if e.charged else (When.MELEE,) for e in (target, unit)
    )
    sides = striker, _ = Situation(unit, own).facing(Situation(target, theirs))
    dice, attacks = _attacks(unit, striker, weapon)
    faster = unit.initiative_changes
    initiative = unit.sheet.stats.initiative + changes.total(faster)
    title = f"{unit} strikes {target}: {attacks} at Initiative {initiative}{changes.why(faster)}"
    heading = Attacked(unit=unit.id, target=target.id, how="melee", text=title)
    return _strike(heading, target, sides, weapon, dice)


def shots(unit: Unit, target: Unit, weapon: Weapon, shelter: str | None) -> Strike:
    theirs = (When.SHOOTING, When.SHELTERED) if shelter else (When.SHOOTING,)
    sides = shooter, _ = Situation(unit, (When.SHOOTING,)).facing(Situation(target, theirs))
    dice, attacks = _attacks(unit, shooter, weapon)
    does = f"looses its {BIRD_OF_PREY.lower()} at" if weapon is BIRD else "shoots"
    title = f"{unit} {does} {target}: {attacks}"
    heading = Attacked(unit=unit.id, target=target.id, how="shoot", text=title)
    if not shelter:
        return _strike(heading, target, sides, weapon, dice)
    rule = shooter.has(BuiltIn.NO_SHELTER)
    cover = changes.cancelled("cover", rule) if rule else Modifier(name=shelter, by=SHELTER)
    return _strike(heading, target, sides, weapon, dice, cover)


def _attacks(unit: Unit, attacker: Situation, weapon: Weapon) -> tuple[int, str]:
    """Give the number of attacks, and the same in words that name any rule that changes it."""
    if weapon is BIRD:
        return weapon.attacks, count(weapon.attacks, "attack")
    more = changes.of(attacker, Stat.ATTACKS, weapon.attacks, 1, MOST_ATTACKS)
    dice = (weapon.attacks + changes.total(more)) * unit.models
    return dice, count(dice, "attack") + changes.why(more, " each" if unit.models > 1 else "")


def saving(target: Unit, defender: Situation, pierce: int, *more: Modifier) -> Check:
    armor = target.sheet.stats.armor
    pierced = (Modifier(name="pierce", by=-pierce),) if pierce else ()
    return Check(
        SAVE - armor,
        f"Armor {armor}",
        target.armor_changes_in(defender) + more + pierced,
        reroll_failures=defender.rerolls(Rerolled.SAVES),
        reroll_successes=defender.rerolls(Rerolled.PASSED_SAVES),
        limits=NONE_AT_SEVEN,
        on_die=True,
    )


def _strike(
    heading: Attacked,
    target: Unit,
    sides: tuple[Situation, Situation],
    weapon: Weapon,
    dice: int,
    *shelter: Modifier,
) -> Strike:
    attacker, defender = sides
    # Exported records hold the modifiers in this order.
    to_hit = tuple(sorted(attacker.modifiers(Stat.TO_HIT), key=lambda m: m.name == CRIPPLED.name))
    basis, reroll = f"weapon {weapon.hit}+" if to_hit else "", attacker.rerolls(Rerolled.MISSES)
    hit = Check(weapon.hit, basis, to_hit, reroll, on_die=True)
    sharper = reversed_in_sign(changes.of(attacker, Stat.PIERCE, weapon.pierce))
    save = saving(target, defender, weapon.pierce, *shelter, *sharper)
    heavier = changes.of(attacker, Stat.DAMAGE, weapon.damage, 1, MOST_DAMAGE)
    damage = weapon.damage + changes.total(heavier)

    def dealt(unsaved: int) -> str:
        each = [f"{damage} each", *changes.named(heavier)] if damage > 1 or heavier else []
        return f"{unsaved * damage} damage{changes.bracketed(each if unsaved else ())}"

    saves = Link(save, target.id, "save", dealt, cancels=True)
    links = Link(hit, heading.unit, "hit", "hit"), saves
    return Strike(heading, dice, Chain(links), damage)


def magic_armor(unit: Unit) -> Link:
    check = Check(MAGIC_ARMOR, "the general")
    return Link(check, unit.id, "magic armor", lambda left: f"{left} damage", cancels=True)


def reaching_the_general(unit: Unit, damage: int) -> int:
    """Give the part of some damage that is left once all the general's companions are slain."""
    companions = max(unit.pool.left - unit.sheet.stats.health, 0)
    return max(damage - companions, 0) if unit.general else 0


def suffered(target: Unit, dealt: Iterable[Distribution]) -> Distribution:
    """Give the damage that a unit takes from some attacks, after any magic armor."""
    total = sum(dealt, Distribution.certain(0))
    if not (most := reaching_the_general(target, total.highest)):
        return total
    companions = total.highest - most
    reaching = Distribution(
        {damage - companions: p for damage, p in total.items() if damage > companions}
    )
    through = Distribution.certain(companions)
    through += Chain((magic_armor(target),)).distribution(reaching)
    return total.map(lambda damage: min(damage, companions + 1)).then(
        lambda damage: through if damage > companions else Distribution.certain(damage)
    )
