"""One round of combat, described before it is rolled (C30–C33, F18, F20, F21, F23)."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import reduce
from itertools import product
from operator import add

from propcache import cached_property

from rules.brigades.battle import Battle
from rules.brigades.mechanics.fighting import item_rerolls, strikes, targets
from rules.brigades.mechanics.fighting.strikes import Strike
from rules.brigades.mechanics.fighting.targets import Aim
from rules.brigades.mechanics.table import cover
from rules.brigades.mechanics.table.cover import Cover, Grade
from rules.brigades.mechanics.table.layout import Contact
from rules.brigades.mechanics.unit_state import Role
from rules.brigades.profiles import Kind
from rules.brigades.special.situation import Situation
from rules.brigades.unit import Unit
from rules.brigades.vocabulary import BuiltIn, Stat, When
from rules.core.chance.checks import Amount
from rules.core.chance.distribution import Distribution
from rules.core.sides import Side
from rules.core.table.geometry import Block, Edge
from rules.core.text.words import count, signed

PURSUIT_STEP = 3
"""A pursuer has one more attack for each full step of this length that its enemy retreated."""
D6, D3 = Amount(1), Amount(1, sides=3)
_PRIORITY = {Edge.FRONT: 0, Edge.LEFT: 1, Edge.RIGHT: 1, Edge.REAR: 1, None: 2}


@dataclass(frozen=True)
class Round:
    units: tuple[Unit, ...]
    strikes: tuple[Strike, ...]
    support: Counter[Side]
    pending: Mapping[str, Distribution] = field(default_factory=dict)
    """Only the odds use these hits from shots at a charge, which are too few to remove a stand."""

    @classmethod
    def of(cls, battle: Battle, engagement: Sequence[str], aim: Aim = targets.usual) -> "Round":
        units = tuple(battle.each(engagement))
        blows = tuple(strike for unit in units for strike in attacks(battle, unit, aim))
        backed = [each.friend for each in battle.layout.supports if each.unit in engagement]
        return cls(units, blows, Counter(map(Side.of, backed)))

    @classmethod
    def around(cls, battle: Battle, unit: str, aim: Aim = targets.usual) -> "Round":
        """Describe the next round of the engagement that a unit is in."""
        return cls.of(battle, battle.layout.engagement_of(unit), aim)

    def army(self, side: Side) -> list[Unit]:
        return [unit for unit in self.units if unit.side is side]

    def head_start(self, side: Side) -> int:
        """Count what a side scores before any die: its support, and its shots at a charge (C28)."""
        return self.support[side] + sum(unit.shot_hits for unit in self.army(side.enemy))

    def hits_on(self, unit: Unit) -> Distribution:
        return self._hits[unit.id]

    @cached_property
    def _hits(self) -> dict[str, Distribution]:
        return {
            unit.id: strikes.hits_on(unit, self.strikes, self.pending.get(unit.id, strikes.NO_HITS))
            for unit in self.units
        }

    def margin(self, side: Side) -> Distribution:
        """Give the odds of how much a side wins by. A side that is wiped out cannot win."""
        lead = Distribution.certain(self.head_start(side) - self.head_start(side.enemy))
        cases = []
        for (they_fall, (chance, dealt)), (we_fall, (share, taken)) in product(
            self._harm(side.enemy).items(), self._harm(side).items()
        ):
            margin = lead + dealt - taken
            if they_fall:
                margin = Distribution.certain(0) if we_fall else margin.map(lambda by: max(by, 1))
            elif we_fall:
                margin = margin.map(lambda by: min(by, -1))
            cases.append((chance * share, margin))
        return strikes.mixed(cases)

    def _harm(self, side: Side) -> dict[int, tuple[float, Distribution]]:
        """Split the hits on a side by whether they wipe it out."""
        stamina = sum(unit.stamina for unit in self.army(side))
        hits = reduce(add, map(self.hits_on, self.army(side)))
        return strikes.split(hits, lambda total: total == stamina)


@dataclass
class _Handful:
    """The attacks of a unit's stands on one enemy in one kind of cover."""

    target: Unit
    attack: Situation
    cover: Cover
    source: Block
    dice: int = 0
    reasons: Counter[str] = field(default_factory=Counter)
    impact: Amount | None = None


def attacks(battle: Battle, unit: Unit, aim: Aim = targets.usual) -> list[Strike]:
    contacts = battle.layout.contacts_of(unit.id)
    handfuls: dict[tuple[str, Grade], _Handful] = {}
    for stand, role in _fighters(unit, contacts):
        own = [contact for contact in contacts if contact.stand == stand]
        choices = _open_to(battle, unit, own)
        covered = choices[contact := aim(unit, list(choices))]
        target = battle.units[contact.enemy]
        attack = _blow(battle, contact)
        base = unit.profile_of(role).attacks if Role.TROOPS in unit.roles or unit.is_infantry else 0
        changes = Counter(dict(_bonuses(battle, unit, contact, covered)))
        for modifier in attack.modifiers(Stat.ATTACKS, base):
            changes[modifier.name] += modifier.by
        changes.update(dict(_penalties(battle, unit, own)))
        if len({each.enemy for each in own}) > 1:
            changes["one target for each stand"] = 0
        if not handfuls:
            changes.update(dict(_leadership(battle, unit, attack)))
        fresh = _Handful(target, attack, covered, stand)
        handful = handfuls.setdefault((target.id, covered.grade), fresh)
        handful.dice += max(base + sum(changes.values()), 0)
        handful.reasons.update({"Attacks": base, **changes})
        handful.impact = _rolled_attacks(unit, attack, "charge" in changes)
    rolling = [handful for handful in handfuls.values() if handful.dice or handful.impact]
    if handfuls and not rolling:
        rolling = [next(iter(handfuls.values()))]
        rolling[0].dice, rolling[0].reasons["one last die for the whole unit"] = 1, 0
    return item_rerolls.given_to(
        battle, unit, [_strike(unit, each) for each in rolling], When.MELEE
    )


def _rolled_attacks(unit: Unit, attack: Situation, has_charge_bonus: bool) -> Amount | None:
    if attack.has(BuiltIn.WILD_ATTACKS):
        return D6 if unit.impetus.charged or unit.impetus.pursued else D3
    impact = has_charge_bonus and not unit.impetus.advancing and attack.has(BuiltIn.IMPACT)
    return D6 if impact else None


def terrifying(battle: Battle, unit: Unit) -> bool:
    company = unit, *battle.retinue(unit)
    return any(each.has(BuiltIn.TERROR) for each in company) and not unit.has(BuiltIn.NO_TERROR)


def _open_to(battle: Battle, unit: Unit, contacts: Sequence[Contact]) -> dict[Contact, Cover]:
    """List a stand's best contact with each enemy that it may strike, the usual one first."""
    covers = [(contact, cover_against(battle, unit, contact)) for contact in contacts]
    if len(covers) == 1:
        return dict(covers)
    covers.sort(key=lambda each: _preference(unit, *each))
    best: dict[str, tuple[Contact, Cover]] = {}
    for contact, covered in covers:
        if _PRIORITY[contact.edge] == _PRIORITY[covers[0][0].edge]:
            best.setdefault(contact.enemy, (contact, covered))
    return dict(best.values())


def _preference(unit: Unit, contact: Contact, covered: Cover) -> tuple[int, int, bool]:
    return _PRIORITY[contact.edge], covered.grade, contact.enemy not in unit.impetus.charged


def _fighters(unit: Unit, contacts: Sequence[Contact]) -> list[tuple[Block, Role]]:
    """List the stands that touch an enemy (F18). A wagon and its team fight as one."""
    touching = {contact.stand for contact in contacts}
    fighters = [each for each in zip(unit.stands, unit.roles, strict=True) if each[0] in touching]
    return fighters[:1] if unit.is_wagon else fighters


def cover_against(battle: Battle, unit: Unit, contact: Contact) -> Cover:
    """Find what protects the stand that a unit strikes at."""
    target = battle.units[contact.enemy]
    attacked = _blow(battle, contact.mirror) if target.rules else None
    return cover.of(battle, target, contact.enemy_stand, contact.stand, unit.lowest, attacked)


def _blow(battle: Battle, contact: Contact) -> Situation:
    unit, enemy = battle.units[contact.unit], battle.units[contact.enemy]
    if not (unit.rules or enemy.rules):
        return Situation(unit, enemy)
    fronts = _head_on(contact), _head_on(contact.mirror)
    return Situation(unit, enemy, (When.MELEE,), battle.land, contact.stand, 0, fronts)


def _head_on(contact: Contact) -> bool:
    return contact.edge in (Edge.FRONT, None) and contact.frontal


def _bonuses(
    battle: Battle, unit: Unit, contact: Contact, covered: Cover
) -> Iterator[tuple[str, int]]:
    impetus = unit.impetus
    if contact.enemy in impetus.charged and impetus.bonus and not covered.grade:
        if cover.in_loose_ground(battle.land, contact.enemy_stand):
            yield "no charge bonus in loose ground", 0
        else:
            usual = 2 if unit.kind in (Kind.MONSTER, Kind.CHARIOT) else 1
            yield "charge", _blow(battle, contact).value(Stat.CHARGE_BONUS, usual)
            if impetus.advancing and unit.has(BuiltIn.IMPACT):
                yield "no impact in an advance", 0
    if retreat := dict(impetus.pursued).get(contact.enemy):
        yield "pursuit", 1 + retreat // PURSUIT_STEP


def _penalties(battle: Battle, unit: Unit, own: Sequence[Contact]) -> Iterator[tuple[str, int]]:
    fearless = unit.has(BuiltIn.FEARLESS) or terrifying(battle, unit)
    dreaded = (terrifying(battle, battle.units[contact.enemy]) for contact in own)
    if unit.has(BuiltIn.TERRIFIED) or (not fearless and any(dreaded)):
        yield "terror", -1
    taken = (c for c in own if c.edge not in (Edge.FRONT, None) and c.enemy_edge is Edge.FRONT)
    if not unit.in_laager and any(taken):
        yield "enemy on its flank or rear", -1
    if unit.confused and not unit.has(BuiltIn.STAMPEDES):
        yield "confused", -1


def _leadership(battle: Battle, unit: Unit, attack: Situation) -> Iterator[tuple[str, int]]:
    """List the attacks that go to one stand: its own bonuses, and the best character's (C42)."""
    yield from ((each.name.lower(), each.attacks) for each in unit.sheet.upgrades if each.attacks)
    yield from ((each.name, each.by) for each in attack.modifiers(Stat.BONUS_ATTACKS))
    own = {each.id: bonus_of(each, replace(attack, unit=each)) for each in battle.retinue(unit)}
    bonuses = [(id, max(attack.value(Stat.CHARACTER_ATTACKS, by), 0)) for id, by in own.items()]
    if bonuses and (best := max(bonuses, key=lambda bonus: bonus[1]))[1]:
        yield best


def bonus_of(character: Unit, attack: Situation) -> int:
    """Count the attacks that a character adds to the unit that it has joined."""
    printed = character.profile.attacks + character.sheet.bonus_attacks
    return attack.value(Stat.ATTACKS, printed) + attack.value(Stat.BONUS_ATTACKS)


def _strike(unit: Unit, handful: _Handful) -> Strike:
    target, reasons = handful.target, dict(handful.reasons)
    parts = [
        count(reasons.pop("Attacks"), "Attack"),
        *(f"{why} {signed(by)}" if by else why for why, by in reasons.items()),
    ]
    title = f"{unit} strikes {target.id}: {count(handful.dice, 'die', 'dice')}"
    title += f" and {handful.impact} more" if handful.impact else ""
    title += f" ({', '.join(parts)})" if reasons else ""
    hit = strikes.to_hit(handful.attack, handful.cover)
    save = strikes.save_against(handful.attack, target)
    return Strike(
        unit.id, target.id, "melee", title, handful.dice, hit, save, handful.source, handful.impact
    )
