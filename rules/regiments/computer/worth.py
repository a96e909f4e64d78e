"""What units, wounds and fights are worth, all in victory points.

The exact odds are too slow to ask of every pair of units. These estimates start from the same
strikes and tests, and treat a sum of dice as a bell curve.
"""

import math
from dataclasses import dataclass, replace
from functools import cache, lru_cache

from rules.core.checks import Nerve
from rules.core.geometry import Edge, Point
from rules.core.sides import Side
from rules.core.terrain import Table
from rules.regiments import combat, discipline, melee, shooting
from rules.regiments.battle import Battle, Contact
from rules.regiments.effects import Trait
from rules.regiments.profiles import Ability, Lasts, Profile, Sheet
from rules.regiments.strikes import Handful, Strike
from rules.regiments.unit import Unit

WEAR = 0.7
"""The share of a unit's cost that goes wound by wound. The rest goes with its last model."""
ROUT = 0.6
"""The share of a broken unit that is lost: it may yet rally."""
LATER_ROUNDS = 0.7
"""What a round counts for beside the one before it, as others may join in."""
MOST_ROUNDS = 4
_UNPRICED_WOUND = 8
"""The points for a wound of a unit that a position file gave no cost."""
_WORST_DEFEAT = 12
_NOWHERE = Table(name="", width=1, depth=1)


@dataclass(frozen=True, eq=False)
class Form:
    """A unit's fighting state, wherever it stands. Equal states share one, to key the caches."""

    unit: Unit

    @staticmethod
    def of(unit: Unit) -> "Form":
        hurts = unit.wounds, unit.commander_wounds
        return _form(unit.id, unit.sheet, unit.models, unit.has_commander, hurts, unit.spells)


@lru_cache(maxsize=4096)
def _form(
    id: str,
    sheet: Sheet,
    models: int,
    has_commander: bool,
    hurts: tuple[int, int],
    spells: tuple[Ability, ...],
) -> Form:
    unit = Unit.muster(id, sheet, Point(0, 0), 0, models)
    unit.has_commander, unit.spells = has_commander, spells
    unit.wounds, unit.commander_wounds = hurts
    return Form(unit)


@dataclass(frozen=True, slots=True)
class Wounds:
    mean: float = 0
    variance: float = 0

    @staticmethod
    def of(strike: Strike) -> "Wounds":
        unsaved = 1 - strike.save.chance
        if isinstance(strike.hits, Handful):
            tries, chance = float(strike.hits.dice), strike.hits.check.chance * unsaved
        else:
            tries, chance = strike.hits.spread.mean, unsaved
        mean = tries * chance * strike.damage
        return Wounds(mean, mean * (1 - chance) * strike.damage)

    def __add__(self, other: "Wounds") -> "Wounds":
        return Wounds(self.mean + other.mean, self.variance + other.variance)

    def at_least(self, count: float) -> float:
        return _above(count - 0.5, self.mean, self.variance)


@dataclass(frozen=True, slots=True)
class Health:
    """What is left of a unit's troops, or of its commander."""

    wounds: int = 0
    taken: int = 0
    per_wound: float = 0
    at_the_last: float = 0

    @staticmethod
    def of(profile: Profile, models: int, taken: int) -> "Health":
        full = profile.stats.wounds * models
        cost = profile.cost or full * _UNPRICED_WOUND
        return Health(full - taken, taken, WEAR * cost / full, (1 - WEAR) * cost)

    @property
    def points(self) -> float:
        return self.wounds * self.per_wound + self.at_the_last

    def harm(self, wounds: Wounds) -> float:
        worn = min(wounds.mean, self.wounds) * self.per_wound
        return worn + wounds.at_least(self.wounds) * self.at_the_last


@lru_cache(maxsize=4096)
def health(form: Form) -> tuple[Health, Health]:
    """Of whoever takes the unit's hits, and of a commander who shelters among them."""
    unit, sheet = form.unit, form.unit.sheet
    leader = Health()
    if sheet.commander and unit.has_commander:
        leader = Health.of(sheet.commander, 1, unit.commander_wounds)
    if not (sheet.troops and unit.models):
        return leader, Health()
    taken = (sheet.models - unit.models) * sheet.troops.stats.wounds + unit.wounds
    return Health.of(sheet.troops, sheet.models, taken), leader


def stake(form: Form) -> float:
    """What a unit still has to lose."""
    return sum(each.points for each in health(form))


def harm(form: Form, strike: Strike) -> float:
    return health(form)[0].harm(Wounds.of(strike))


@lru_cache(maxsize=16384)
def volley(shooter: Form, target: Form, long_range: bool, cover: bool) -> float:
    body = shooter.unit.body
    if not (weapon := body.profile.weapon):
        return 0
    shooters = sum(shooter.unit.rows[: shooting.SHOOTING_RANKS])
    long_range &= weapon.range >= shooting.SHORTEST_LONG_RANGE_WEAPON
    return harm(
        target, shooting.volley(body, target.unit.body, weapon, shooters, long_range, cover)
    )


@dataclass(frozen=True, slots=True)
class Brawl:
    """An engagement, real or imagined."""

    forms: tuple[Form, ...]
    contacts: tuple[Contact, ...]
    """One for each pair, without its mirror."""
    charging: frozenset[str] = frozenset()

    def worth(self, side: Side, rounds: int) -> float:
        """What a side can expect to gain, with this many Combat phases left."""
        first = _round(self)
        total = first.swing(last=rounds == 1)
        going = first.goes_on
        for left in range(min(rounds, MOST_ROUNDS) - 1, 0, -1):
            later = _round(_settled(self))
            total += (going := going * LATER_ROUNDS) * later.swing(last=rounds <= 2 and left == 1)
            going *= later.goes_on
        return total if side is Side.RED else -total

    @property
    def goes_on(self) -> float:
        """The chance that it lasts beyond its first round."""
        return _round(self).goes_on


@lru_cache(maxsize=32768)
def _settled(brawl: Brawl) -> Brawl:
    """Its later rounds: the charge is spent, and a unit with one enemy has turned to face it."""
    forms = tuple(sorted(map(_after_a_round, brawl.forms), key=lambda form: form.unit.id))
    if len(forms) > 2:
        return Brawl(forms, brawl.contacts)
    return Brawl(forms, (Contact(forms[0].unit.id, Edge.FRONT, forms[1].unit.id, Edge.FRONT),))


def _after_a_round(form: Form) -> Form:
    if not form.unit.spells:
        return form
    lasting = tuple(spell for spell in form.unit.spells if spell.lasts is Lasts.BATTLE)
    return Form.of(replace(form.unit, spells=lasting))


@dataclass(frozen=True, slots=True)
class _Round:
    """Red's gains, less Blue's."""

    slain: float
    routed: float
    goes_on: float

    def swing(self, last: bool) -> float:
        return self.slain + self.routed * (1 if last else ROUT)


@lru_cache(maxsize=65536)
def _round(brawl: Brawl) -> _Round:
    battle = Battle(_NOWHERE, {}, {form.unit.id: form.unit.copy() for form in brawl.forms})
    for contact in brawl.contacts:
        battle.engage(contact)
    for unit in battle.units.values():
        unit.charged, unit.rounds_fought = unit.id in brawl.charging, not brawl.charging
    suffered = _blows(battle)

    margin = variance = 0.0
    for unit in battle.units.values():
        wounds = sum(suffered[unit.id], Wounds())
        unit.take(*(round(each.mean) for each in suffered[unit.id]))
        standing = sum(each.by for each in combat.standing(unit, battle.contacts_of(unit)))
        margin += _sign(unit) * (standing - wounds.mean)
        variance += wounds.variance

    slain = routed = 0.0
    gone = dict.fromkeys(Side, 1.0)
    for form in brawl.forms:
        unit, (body, leader) = battle.units[form.unit.id], health(form)
        wounds, duel = suffered[unit.id]
        ahead, breaks = _sign(unit) * margin, 0.0
        if form.unit.body.has(Trait.CRUMBLE):
            wounds += Wounds(_above(0.5, -ahead, variance) * _crumbling())
        elif not unit.destroyed:
            breaks = _breaks(unit, ahead, variance)
        lost = body.harm(wounds) + leader.harm(duel)
        if combat.trapped(unit, battle.contacts_of(unit)):
            lost += breaks * (stake(form) - lost)
        else:
            routed -= _sign(unit) * breaks * (stake(form) - lost)
        slain -= _sign(unit) * lost
        gone[unit.side] *= 1 - (1 - breaks) * (1 - wounds.at_least(body.wounds + leader.wounds))
    return _Round(slain, routed, math.prod(1 - chance for chance in gone.values()))


def _blows(battle: Battle) -> dict[str, list[Wounds]]:
    """What each unit suffers: its body, then its commander in a duel."""
    suffered = {id: [Wounds(), Wounds()] for id in battle.units}
    for unit in battle.units.values():
        for strike in melee.strikes_of(battle, unit):
            duel = strike.at_commander and not battle.units[strike.target].alone
            suffered[strike.target][duel] += Wounds.of(strike)
    return suffered


def _breaks(unit: Unit, ahead: float, variance: float) -> float:
    nerve = discipline.nerve(unit)
    penalty = 0 if unit.body.has(Trait.NO_PENALTY) else 1
    total = failing = 0.0
    for lost_by in range(1, _WORST_DEFEAT):
        fails = _fails(nerve.target - penalty * lost_by, nerve.reroll_failure)
        total += (fails - failing) * _above(lost_by - 0.5, -ahead, variance)
        failing = fails
    return total


@cache
def _fails(target: int, reroll: str | None) -> float:
    return 1 - Nerve(target, "", reroll_failure=reroll).chance


@cache
def _crumbling() -> float:
    return discipline.CRUMBLE_WOUNDS.spread.mean


def _above(limit: float, mean: float, variance: float) -> float:
    return math.erfc((limit - mean) / math.sqrt(2 * variance + 1e-9)) / 2


def _sign(unit: Unit) -> int:
    return 1 if unit.side is Side.RED else -1
