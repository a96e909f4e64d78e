"""Shots and blows, described before they are rolled, so that odds and dice cannot disagree."""

from dataclasses import dataclass, replace
from functools import lru_cache

from rules.core.chance.chains import Link
from rules.core.chance.checks import NONE_AT_SEVEN, Check
from rules.core.chance.dice import Dice
from rules.core.chance.distribution import Distribution
from rules.core.chance.events import Attacked, Event, Modifier, Note
from rules.core.loose import changes
from rules.core.refusals import Illegal
from rules.core.special_rules.situation import Situation, reversed_in_sign
from rules.core.table.geometry import HAIR
from rules.core.table.terrain import Table
from rules.core.text.words import count, inches, listing
from rules.squads import ground
from rules.squads.battle import Battle
from rules.squads.unit import MOST_ATTACK, Unit
from rules.squads.vocabulary import BuiltIn, Rerolled, Stat, When

TO_HIT = 4
PENALTY = 1
"""Each thing that makes a hit harder adds this to the number needed."""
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
    is_charge: bool = False
    courage_rules: str = ""
    """This names the rules that have changed the target's Courage."""
    met_by: "Attack | None" = None
    """The target of a charge makes this shot before the attack is rolled."""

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
            why += f" ({self.courage_rules})" if self.courage_rules else ""
            events.append(Note(text=f"{self.target} is Shaken: {why}."))
        if not hits:
            return events, False, 0
        save, wounds = Link(self.save, self.target, "save", "wound", cancels=True).roll(hits, dice)
        return [*events, save], self.shakes(hits), wounds


def to_hit(
    far: bool = False,
    sheltered: bool = False,
    aerial: bool = False,
    shaken: bool = False,
    overwatch: bool = False,
) -> Check:
    harder = {"long range": far, "shelter": sheltered, "Aerial": aerial, "Shaken": shaken}
    harder["shooting at a charger"] = overwatch
    modifiers = tuple(Modifier(name=name, by=PENALTY) for name, holds in harder.items() if holds)
    return Check(TO_HIT, f"{TO_HIT}+" if modifiers else "", modifiers)


def to_save(save: int, modifiers: tuple[Modifier, ...]) -> Check:
    return Check(save, f"Save {save}+" if modifiers else "", modifiers, limits=NONE_AT_SEVEN)


def shot(battle: Battle, unit: Unit, target: Unit) -> Attack:
    """Describe a shot, or refuse one that is not allowed."""
    if not unit.ranged:
        raise Illegal(f"{unit} has no ranged Attack.", "Q24")
    distance = ground.range_to(unit, target)
    for each, cannot in ((unit, "shoot"), (target, "be shot")):
        if enemies := battle.engaged_with(each):
            ids = listing(enemy.id for enemy in enemies)
            raise Illegal(f"{each} is engaged with {ids}, so it cannot {cannot}.", "Q22")
    far = unit.bases.gap(target.bases) if distance is None else distance
    if far > unit.long_range + HAIR:
        away = inches(far, unit.long_range)
        text = f"{target} is {away} away, and {unit.id}'s long range is"
        raise Illegal(f"{text} {inches(unit.long_range)}.", "Q6")
    if not (unit.has(BuiltIn.INDIRECT) or ground.sees(battle.table, unit, target)):
        raise Illegal(f"Blocking terrain hides {target} from {unit.id}.", "Q17")
    if distance is None:
        turn = f"{unit.id} face {target.id}; shoot {target.id}"
        raise OutOfArc(f"{target} is behind {unit.id}'s front arc. Try `{turn}`.", "Q7")
    return shot_at(unit, target, distance, shelter_of(battle.table, target))


def shelter_of(table: Table, unit: Unit) -> Modifier | None:
    """Give what shelter adds to a shot at a unit, named for any rule that gives or cancels it."""
    in_cover, given = ground.sheltered_by_terrain(table, unit), unit.has(BuiltIn.SHELTERED)
    if not (in_cover or given):
        return None
    if rule := unit.has(BuiltIn.EXPOSED):
        return changes.cancelled("shelter", rule)
    return Modifier(name="shelter" if in_cover else f"shelter from {given}", by=PENALTY)


def shot_at(unit: Unit, target: Unit, distance: float, shelter: Modifier | None) -> Attack:
    """Describe a shot at a target that is in sight, in arc and in range, unless it is hiding."""
    sheltered = bool(shelter and shelter.by)
    is_far = distance > unit.short_range + HAIR
    if is_far and sheltered and (rule := target.has(BuiltIn.HIDES)):
        text = f"{target} is sheltered and has {rule}, so {unit.id} must be within its short range"
        away = inches(distance, unit.short_range)
        raise Illegal(f"{text} of {inches(unit.short_range)}. It is {away} away.", "Q27")
    facts = When.SHOOTING, When.LONG_RANGE if is_far else When.SHORT_RANGE
    theirs = (*facts, When.SHELTERED) if sheltered else facts
    sides = shooter, _ = Situation(unit, facts).facing(Situation(target, theirs))
    if sheltered and (rule := shooter.has(BuiltIn.NO_SHELTER)):
        shelter = changes.cancelled("shelter", rule)
    anti_air = shooter.has(BuiltIn.ANTI_AIR) if target.profile.flies else None
    hit = to_hit(far=is_far, aerial=target.profile.flies and not anti_air, shaken=unit.shaken)
    hit = _with(hit, shelter, changes.cancelled("Aerial", anti_air) if anti_air else None)
    title = f"{unit} shoots {target} at {inches(distance, unit.short_range)}"
    dice = _dice(unit, shooter, Stat.RANGED, unit.profile.ranged)
    return _attack(unit, target, sides, "shoot", title, dice, hit)


def overwatch(battle: Battle, unit: Unit, charger: Unit) -> Attack | None:
    """Describe a unit's shot at a charger that has yet to move, if it has one."""
    if not (rule := unit.has(BuiltIn.OVERWATCH)) or not unit.ranged or unit.shaken:
        return None
    if battle.engaged_with(unit) or ground.range_to(unit, charger) is None:
        return None
    facts = When.SHOOTING, When.SHORT_RANGE
    sides = shooter, _ = Situation(unit, facts).facing(Situation(charger, facts))
    title = f"{unit} has {rule}, and shoots first at {charger}"
    dice = _dice(unit, shooter, Stat.RANGED, unit.profile.ranged)
    return _attack(unit, charger, sides, "shoot", title, dice, to_hit(overwatch=True))


def charge(unit: Unit, target: Unit, met_by: Attack | None) -> Attack:
    """Describe a charger's blow as it would be if any shot that meets it did nothing."""
    return replace(blow(unit, target, charging=True), met_by=met_by)


def blow(unit: Unit, target: Unit, charging: bool = False, back: bool = False) -> Attack:
    """Describe a melee attack. With `charging` and `back`, it is the reply to a charge."""
    if not unit.melee:
        raise Illegal(f"{unit} has no melee Attack.", "Q24")
    roles = (When.CHARGED, When.CHARGING) if back else (When.CHARGING, When.CHARGED)
    own, theirs = ((When.MELEE, role) if charging else (When.MELEE,) for role in roles)
    sides = striker, _ = Situation(unit, own).facing(Situation(target, theirs))
    title = f"{unit} {'strikes back at' if back else 'fights'} {target}"
    dice = _dice(unit, striker, Stat.MELEE, unit.profile.melee, charging and not back)
    return _attack(unit, target, sides, "melee", title, dice, to_hit(shaken=unit.shaken))


def saving(target: Unit, defender: Situation, *more: Modifier) -> Check:
    save = target.profile.save
    check = to_save(save, (*defender.modifiers(Stat.SAVE, save), *more))
    failures, successes = defender.rerolls(Rerolled.SAVES), defender.rerolls(Rerolled.PASSED_SAVES)
    if failures or successes:
        return replace(check, reroll_failures=failures, reroll_successes=successes)
    return check


def _with(hit: Check, *more: Modifier | None) -> Check:
    if not any(more):
        return hit
    return Check(TO_HIT, f"{TO_HIT}+", (*hit.modifiers, *filter(None, more)))


def _dice(
    unit: Unit, attacker: Situation, stat: Stat, printed: int, charging: bool = False
) -> tuple[int, str]:
    """Give the number of dice, and how it comes about, with any rule that changes it."""
    more = changes.of(attacker, stat, printed, 1, MOST_ATTACK)
    each = printed + changes.total(more)
    extra = changes.of(attacker, Stat.CHARGE_DICE, CHARGE_DICE, 0, MOST_ATTACK) if charging else ()
    bonus = CHARGE_DICE + changes.total(extra) if charging else 0
    pool = f"{count(unit.models, 'base')} × {each}" + (f" + {bonus} for charging" if bonus else "")
    reasons = pool, *changes.named(more, " a base"), *changes.named(extra, " for charging")
    return unit.models * each + bonus, changes.bracketed(reasons)


def _attack(
    unit: Unit,
    target: Unit,
    sides: tuple[Situation, Situation],
    how: str,
    title: str,
    pool: tuple[int, str],
    hit: Check,
) -> Attack:
    (attacker, defender), (dice, why) = sides, pool
    hit = _with(hit, *reversed_in_sign(attacker.modifiers(Stat.TO_HIT)))
    if reroll := attacker.rerolls(Rerolled.MISSES):
        hit = replace(hit, reroll_failures=reroll)
    is_steady = target.shaken or defender.has(BuiltIn.FEARLESS)
    return Attack(
        unit.id,
        target.id,
        how,
        f"{title}: {count(dice, 'die', 'dice')}{why}",
        dice,
        hit,
        saving(target, defender),
        None if is_steady else defender.stat(Stat.COURAGE, target.profile.courage, least=1),
        attacker.holds(When.CHARGING),
        ", ".join(each.name for each in defender.modifiers(Stat.COURAGE, target.profile.courage)),
    )
