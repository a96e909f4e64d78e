"""An attack described before it is rolled, and the damage that gets through (W22 to W25)."""

from collections.abc import Iterable
from dataclasses import dataclass

from rules.core.chance.chains import Chain, Link
from rules.core.chance.checks import NONE_AT_SEVEN, Check
from rules.core.chance.dice import Dice
from rules.core.chance.distribution import Distribution
from rules.core.chance.events import Attacked, Event, Modifier
from rules.core.text.words import count, signed
from rules.warbands.profiles import BIRD, BIRD_OF_PREY, Type, Weapon
from rules.warbands.unit import CRIPPLED, Unit

SAVE = 7
"""A die, plus Armor, less pierce, must reach this to save."""
MAGIC_ARMOR = 5
SHELTER = 1
MOVING_CAVALRY = Modifier(name="Cavalry on the move", by=-1)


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
    dice = weapon.attacks * unit.models
    why = "".join(f" ({each.name} {signed(each.by)})" for each in unit.initiative_changes)
    title = f"{unit} strikes {target}: {count(dice, 'attack')} at Initiative {unit.initiative}{why}"
    heading = Attacked(unit=unit.id, target=target.id, how="melee", text=title)
    return _strike(heading, unit, target, weapon, dice, unit.encumbrance)


def shots(unit: Unit, target: Unit, weapon: Weapon, shelter: str | None) -> Strike:
    bird = weapon is BIRD
    dice = weapon.attacks * (1 if bird else unit.models)
    does = f"looses its {BIRD_OF_PREY.lower()} at" if bird else "shoots"
    title = f"{unit} {does} {target}: {count(dice, 'attack')}"
    heading = Attacked(unit=unit.id, target=target.id, how="shoot", text=title)
    to_hit = (MOVING_CAVALRY,) if target.type is Type.CAVALRY and target.moved else ()
    to_save = (Modifier(name=shelter, by=SHELTER),) if shelter else ()
    return _strike(heading, unit, target, weapon, dice, to_hit, to_save)


def _strike(
    heading: Attacked,
    unit: Unit,
    target: Unit,
    weapon: Weapon,
    dice: int,
    to_hit: tuple[Modifier, ...],
    to_save: tuple[Modifier, ...] = (),
) -> Strike:
    to_hit += (CRIPPLED,) if unit.crippled else ()
    hit = Check(weapon.hit, f"weapon {weapon.hit}+" if to_hit else "", to_hit, on_die=True)
    armor = target.sheet.stats.armor
    pierce = (Modifier(name="pierce", by=-weapon.pierce),) if weapon.pierce else ()
    to_save = target.armor_changes + to_save + pierce
    save = Check(SAVE - armor, f"Armor {armor}", to_save, limits=NONE_AT_SEVEN, on_die=True)

    def dealt(unsaved: int) -> str:
        each = f" ({weapon.damage} each)" if unsaved and weapon.damage > 1 else ""
        return f"{unsaved * weapon.damage} damage{each}"

    links = Link(hit, unit.id, "hit", "hit"), Link(save, target.id, "save", dealt, cancels=True)
    return Strike(heading, dice, Chain(links), weapon.damage)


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
