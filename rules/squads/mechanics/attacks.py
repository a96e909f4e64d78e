"""Shots and blows, described before they are rolled, so that odds and dice cannot disagree."""

from dataclasses import dataclass
from functools import lru_cache

from rules.core.chance.chains import Link
from rules.core.chance.checks import NONE_AT_SEVEN, Check
from rules.core.chance.dice import Dice
from rules.core.chance.distribution import Distribution
from rules.core.chance.events import Attacked, Event, Modifier, Note
from rules.core.refusals import Illegal
from rules.core.table.geometry import HAIR
from rules.core.text.words import count, inches, listing
from rules.squads import ground
from rules.squads.battle import Battle
from rules.squads.profiles import Keyword
from rules.squads.unit import Unit

TO_HIT = 4
PENALTY = 1
"""Each thing that makes a hit harder adds this to the number needed."""
ANTI_ARMOR = 1
CHARGE_DICE = 2

binomial = lru_cache(maxsize=4096)(Distribution.binomial)


class OutOfArc(Illegal):
    """The shot would be allowed if the unit turned first."""


@dataclass(frozen=True)
class Attack:
    unit: str
    target: str
    how: str
    title: str
    dice: int
    hit: Check
    save: Check
    courage: int | None
    """This is None if the target has no Shaken token to gain."""

    @property
    def hits(self) -> Distribution:
        return binomial(self.dice, self.hit.chance)

    @property
    def wounds(self) -> Distribution:
        return binomial(self.dice, self.hit.chance * (1 - self.save.chance))

    @property
    def chance_to_shake(self) -> float:
        return self.hits.chance(self.shakes)

    def shakes(self, hits: int) -> bool:
        return self.courage is not None and hits >= self.courage

    def roll(self, dice: Dice) -> tuple[list[Event], bool, int]:
        """Roll it, and give the events, whether it shakes the target, and the unsaved hits."""
        hit, hits = Link(self.hit, self.unit, "hit", "hit").roll(self.dice, dice)
        heading = Attacked(unit=self.unit, target=self.target, how=self.how, text=self.title)
        events: list[Event] = [heading, hit]
        if self.shakes(hits):
            why = f"{count(hits, 'hit')} against Courage {self.courage}"
            events.append(Note(text=f"{self.target} is Shaken: {why}."))
        if not hits:
            return events, False, 0
        save, wounds = Link(self.save, self.target, "save", "wound", cancels=True).roll(hits, dice)
        return [*events, save], self.shakes(hits), wounds


def to_hit(
    far: bool = False, sheltered: bool = False, aerial: bool = False, shaken: bool = False
) -> Check:
    harder = {"long range": far, "shelter": sheltered, "Aerial": aerial, "Shaken": shaken}
    modifiers = tuple(Modifier(name=name, by=PENALTY) for name, holds in harder.items() if holds)
    return Check(TO_HIT, f"{TO_HIT}+" if modifiers else "", modifiers)


def to_save(save: int, pierced: bool) -> Check:
    modifiers = (Modifier(name=Keyword.ANTI_ARMOR.value, by=ANTI_ARMOR),) if pierced else ()
    return Check(save, f"Save {save}+" if modifiers else "", modifiers, limits=NONE_AT_SEVEN)


def shot(battle: Battle, unit: Unit, target: Unit) -> Attack:
    """Describe a shot, or refuse one that is not allowed."""
    profile = unit.profile
    if not profile.ranged:
        raise Illegal(f"{unit} has no ranged Attack.", "Q24")
    distance = ground.range_to(unit, target)
    for each, cannot in ((unit, "shoot"), (target, "be shot")):
        if enemies := battle.engaged_with(each):
            ids = listing(enemy.id for enemy in enemies)
            raise Illegal(f"{each} is engaged with {ids}, so it cannot {cannot}.", "Q22")
    far = unit.bases.gap(target.bases) if distance is None else distance
    if far > profile.long_range + HAIR:
        away = inches(far, profile.long_range)
        text = f"{target} is {away} away, and {unit.id}'s long range is"
        raise Illegal(f"{text} {inches(profile.long_range)}.", "Q6")
    if not ground.sees(battle.table, unit, target):
        raise Illegal(f"Blocking terrain hides {target} from {unit.id}.", "Q17")
    if distance is None:
        turn = f"{unit.id} face {target.id}; shoot {target.id}"
        raise OutOfArc(f"{target} is behind {unit.id}'s front arc. Try `{turn}`.", "Q7")
    hit = to_hit(
        far=distance > profile.short_range + HAIR,
        sheltered=ground.sheltered(battle.table, target),
        aerial=target.profile.flies and Keyword.ANTI_AIR not in profile.keywords,
        shaken=unit.shaken,
    )
    title = f"{unit} shoots {target} at {inches(distance, profile.short_range)}"
    return _attack(unit, target, "shoot", title, profile.ranged, 0, hit)


def blow(unit: Unit, target: Unit, charging: bool = False, back: bool = False) -> Attack:
    if not unit.profile.melee:
        raise Illegal(f"{unit} has no melee Attack.", "Q24")
    title = f"{unit} {'strikes back at' if back else 'fights'} {target}"
    bonus, hit = CHARGE_DICE if charging else 0, to_hit(shaken=unit.shaken)
    return _attack(unit, target, "melee", title, unit.profile.melee, bonus, hit)


def _attack(
    unit: Unit, target: Unit, how: str, title: str, each: int, bonus: int, hit: Check
) -> Attack:
    dice = unit.models * each + bonus
    pool = f"{count(unit.models, 'base')} × {each}" + (f" + {bonus} for charging" if bonus else "")
    pierced = target.profile.is_vehicle and Keyword.ANTI_ARMOR in unit.profile.keywords
    return Attack(
        unit.id,
        target.id,
        how,
        f"{title}: {count(dice, 'die', 'dice')} ({pool})",
        dice,
        hit,
        to_save(target.profile.save, pierced),
        None if target.shaken else target.profile.courage,
    )
