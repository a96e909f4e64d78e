"""Abilities and spells: whom they can reach, and what they do."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from rules.core.chance.checks import Amount
from rules.core.chance.events import Attacked
from rules.core.orders.steps import (
    Use,
)
from rules.core.refusals import Illegal, Malformed, if_legal
from rules.core.table.geometry import HAIR
from rules.core.table.scene import Stroke
from rules.core.text import names
from rules.core.text.words import count, inches, listing
from rules.regiments import ground
from rules.regiments.battle import Battle, Referee
from rules.regiments.mechanics import casualties, describe, shooting, strikes
from rules.regiments.mechanics.strikes import Strike
from rules.regiments.profiles import Ability, Lore, Price, Targets
from rules.regiments.unit import Fighter, Unit
from rules.regiments.vocabulary import Stat, When

RULE = "abilities"
"""The rules for abilities have no number."""


@dataclass(frozen=True)
class Casting:
    user: Fighter
    ability: Ability
    targets: tuple[Unit, ...]

    @property
    def how(self) -> str:
        return "ability" if self.ability.kind is Lore.ABILITY else "spell"

    @property
    def step(self) -> Use:
        return Use(self.ability.name, self.targets[0].id if self.ability.is_aimed else None)

    @property
    def announcement(self) -> str:
        verb = "uses" if self.ability.kind is Lore.ABILITY else "casts"
        unit = self.user.unit
        whom = "" if self.targets == (unit,) else f" on {listing(map(str, self.targets))}"
        return f"{unit.id} {self.user.profile.name} {verb} {self.ability.name}{whom}"

    @property
    def is_one_strike(self) -> bool:
        """Say whether all that it does is to hit one target, so that its strike announces it."""
        return len(self.targets) == 1 and not (self.ability.effects or self.ability.heals)

    @property
    def is_useful(self) -> bool:
        """Say whether it would do anything. Healing the unhurt does not."""
        ability = self.ability
        return bool(ability.hits or ability.effects) or any(
            (ability.heals and each.hurt)
            or (ability.rallies and each.fleeing)
            or (ability.restores and spent_spells(each))
            for each in self.targets
        )

    @property
    def price(self) -> tuple[int, int]:
        return _price(self.user, self.ability)

    def strike(self, target: Unit) -> Strike:
        assert self.ability.hits
        return Strike(
            self.user.unit.id,
            target.id,
            self.how,
            self.announcement if self.is_one_strike else f"{self.ability.name} hits {target}",
            Amount.parse(self.ability.hits),
            strikes.save_against(self.ability.power, target.body),
        )

    def strikes(self) -> list[Strike]:
        """List the strikes, on targets that are by then under the ability's own lasting effects."""
        return [self.strike(replace(each, spells=self.laid_on(each))) for each in self.targets]

    def laid_on(self, target: Unit) -> tuple[Ability, ...]:
        """Give a target's spells after this. A second casting renews it, and never counts twice."""
        others = tuple(spell for spell in target.spells if spell.name != self.ability.name)
        return (*others, self.ability) if self.ability.effects else target.spells


def spent_spells(unit: Unit) -> set[str]:
    return {name for fighter in unit.fighters for name in fighter.spent_spells()}


def lookup(unit: Unit, name: str) -> tuple[Ability, list[Fighter]]:
    """Find the ability that a player names, and who in the unit has it, the commander first."""
    known = {each.name: each for user in unit.fighters for each in user.profile.abilities}
    if not known:
        raise Illegal(f"{unit} has no abilities or spells.", RULE)
    ability = known[names.find(name, {n: n for n in known}, f"ability of {unit.id}")]
    return ability, [user for user in unit.fighters[::-1] if ability in user.profile.abilities]


def prepare(battle: Battle, user: Fighter, ability: Ability, target: str | None) -> Casting:
    """Give the casting that a player's words ask for, or refuse it with the reason."""
    side = user.unit.side.enemy if ability.targets is Targets.ENEMY else user.unit.side
    return _aim(battle, user, ability, battle.find(target, side) if target else None)


def possible(battle: Battle, users: Sequence[Fighter]) -> list[Casting]:
    """List every use that some of a unit's fighters could make of their abilities, once each."""
    ready = {
        ability.name: (user, ability)
        for user in users
        for ability in user.profile.abilities
        if user.uses_left(ability)
    }
    found = []
    for user, ability in ready.values():
        picks: dict[Targets, Sequence[Unit | None]] = {
            Targets.FRIEND: battle.army(user.unit.side),
            Targets.ENEMY: battle.army(user.unit.side.enemy),
        }
        for target in picks.get(ability.targets, [None]):
            if casting := if_legal(_aim, battle, user, ability, target):
                found.append(casting)
    return found


def suited(battle: Battle, user: Fighter, ability: Ability) -> list[Unit]:
    """List the units that a use could affect now, if they were all in range and in sight."""
    try:
        _require_fit(battle, user, ability)
    except Illegal:
        return []
    side = user.unit.side.enemy if ability.is_hostile else user.unit.side
    return [
        other
        for other in ([user.unit] if ability.targets is Targets.SELF else battle.army(side))
        if (ability.combat or not battle.engaged(other)) and not _unsuited(ability, other)
    ]


def cast(referee: Referee, casting: Casting) -> None:
    """Spend the use and lay on any lasting effect. The caller hits, heals and rallies."""
    unit, ability = casting.user.unit, casting.ability
    casting.user.use(ability)
    for target in casting.targets:
        if target is not unit:
            referee.draw(Stroke.SPELL, unit, *ground.line_of_fire(referee.battle, unit, target))
        target.spells = casting.laid_on(target)
        if ability.restores:
            restored = spent_spells(target)
            target.used = tuple(name for name in target.used if name not in restored)
    if not casting.is_one_strike:
        effects = "; ".join(describe.without_dice(ability))
        text = f"{casting.announcement}: {effects}." if effects else f"{casting.announcement}."
        referee.record(
            Attacked(unit=unit.id, target=casting.targets[0].id, how=casting.how, text=text)
        )
    casualties.wound(referee, unit, *casting.price)


def _price(user: Fighter, ability: Ability) -> tuple[int, int]:
    """Give the wounds that a use costs the troops, and those that it costs the commander."""
    if ability.costs is Price.MODEL:
        return user.unit.body.stat(Stat.WOUNDS), 0
    if ability.costs is Price.WOUND:
        return (0, 1) if user.is_commander else (1, 0)
    return 0, 0


def _require_fit(battle: Battle, user: Fighter, ability: Ability) -> None:
    unit = user.unit
    if not user.uses_left(ability):
        uses = count(ability.uses, "use")
        raise Illegal(f"{ability.name} has {uses} a battle, and {unit.id} has none left.", RULE)
    if battle.engaged(unit) and not ability.combat:
        raise Illegal(f"{unit.id} is engaged, and {ability.name} is not for combat.", "G27")
    if ability.if_wounded and not user.holds(When.WOUNDED):
        raise Illegal(f"{user.profile.name} must be wounded to use {ability.name}.", RULE)
    if ability.costs:
        paid = unit.copy()
        paid.take(*_price(user, ability))
        if paid.destroyed or len(paid.fighters) < len(unit.fighters):
            text = f"{ability.name} costs a {ability.costs}, and {unit.id} has none to spare."
            raise Illegal(text, RULE)


def _unsuited(ability: Ability, target: Unit) -> str | None:
    """Say why an ability passes over a unit of the right side, if it does."""
    if ability.only and not target.is_one_of(ability.only):
        return f"{ability.name} is only for {listing(ability.only, 'or')}, not {target.id}."
    does_more = ability.effects or ability.heals or ability.restores
    if ability.rallies and not (does_more or target.fleeing):
        return f"{target.id} is not fleeing, so it has no need to rally."
    return None


def _aim(battle: Battle, user: Fighter, ability: Ability, target: Unit | None) -> Casting:
    unit = user.unit
    _require_fit(battle, user, ability)
    if ability.is_aimed:
        return Casting(user, ability, (_one_target(battle, unit, ability, target),))
    if target not in (None, unit):
        whom = describe.targets(ability)
        raise Illegal(f"{ability.name} takes no target: it affects {whom}.", RULE)
    if ability.targets is Targets.SELF:
        if why := _unsuited(ability, unit):
            raise Illegal(why, RULE)
        return Casting(user, ability, (unit,))

    anywhere = ability.targets is Targets.ARMY
    reached = tuple(
        other
        for other in suited(battle, user, ability)
        if anywhere or unit.block.within(ability.range + HAIR, other.block)
    )
    if not reached:
        where = "in the army" if anywhere else f"within {inches(ability.range)}"
        raise Illegal(f"{ability.name} has no target {where}.", RULE)
    return Casting(user, ability, reached)


def _one_target(battle: Battle, unit: Unit, ability: Ability, target: Unit | None) -> Unit:
    hostile = ability.targets is Targets.ENEMY
    if target is None:
        example = (unit.side.enemy if hostile else unit.side).unit_id(1)
        raise Malformed(f"Name a target, as in `{unit.id} use {ability.name} on {example}`.", RULE)
    if hostile == (target.side is unit.side):
        raise Illegal(f"{ability.name} is for {describe.targets(ability)}, not {target.id}.", RULE)
    if battle.engaged(target) and not ability.combat:
        raise Illegal(f"{target.id} is engaged, and {ability.name} is not for combat.", RULE)
    if why := _unsuited(ability, target):
        raise Illegal(why, RULE)
    shooting.require_range(unit, target, ability.name, ability.range, RULE)
    if hostile and not any(contact.enemy == target.id for contact in battle.contacts_of(unit)):
        ground.require_sight(battle, unit, target)
    return target
