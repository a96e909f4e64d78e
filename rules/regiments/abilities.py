"""Abilities and spells: whom they can reach, and what they do."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.core import names
from rules.core.checks import Amount
from rules.core.events import Attacked
from rules.core.geometry import HAIR
from rules.core.refusals import Illegal, Malformed, if_legal
from rules.core.scene import Stroke
from rules.core.words import count, inches, listing
from rules.regiments import describe, ground, shooting, strikes
from rules.regiments.battle import Battle, Referee
from rules.regiments.profiles import Ability, Lore, Targets
from rules.regiments.strikes import Strike
from rules.regiments.unit import Fighter, Unit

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

    def title(self, whom: str) -> str:
        verb = "uses" if self.ability.kind is Lore.ABILITY else "casts"
        return f"{self.user.unit.id} {self.user.profile.name} {verb} {self.ability.name}{whom}"

    def strike(self, target: Unit) -> Strike | None:
        if not self.ability.hits:
            return None
        return Strike(
            self.user.unit.id,
            target.id,
            self.how,
            self.title(f" on {target}"),
            Amount.parse(self.ability.hits),
            strikes.save_against(self.ability.power, target.body),
        )


def known(unit: Unit) -> list[tuple[Fighter, Ability]]:
    return [(user, ability) for user in unit.fighters for ability in user.profile.abilities]


def prepare(battle: Battle, unit: Unit, name: str, target: str | None) -> Casting:
    """The casting that a player's words ask for, or a refusal that says why it cannot be."""
    by_name = {ability.name: (user, ability) for user, ability in known(unit)}
    if not by_name:
        raise Illegal(f"{unit} has no abilities or spells.", RULE)
    user, ability = by_name[names.find(name, {n: n for n in by_name}, f"ability of {unit.id}")]
    side = unit.side.enemy if ability.targets is Targets.ENEMY else unit.side
    return _aim(battle, user, ability, battle.find(target, side) if target else None)


def possible(battle: Battle, unit: Unit) -> list[Casting]:
    """Every use that a unit could make of its abilities from where it stands."""
    found = []
    for user, ability in known(unit):
        picks: dict[Targets, Sequence[Unit | None]] = {
            Targets.FRIEND: battle.army(unit.side),
            Targets.ENEMY: battle.army(unit.side.enemy),
        }
        for target in picks.get(ability.targets, [None]):
            if casting := if_legal(_aim, battle, user, ability, target):
                found.append(casting)
    return found


def cast(referee: Referee, casting: Casting) -> None:
    """Spend the use and lay on any lasting effect. Hits and healing are left to the caller."""
    unit, ability = casting.user.unit, casting.ability
    unit.used += (ability.name,)
    for target in casting.targets:
        if target is not unit:
            referee.draw(Stroke.SPELL, unit, *ground.line_of_fire(referee.battle, unit, target))
        if ability.effects:
            # Casting it again renews it: the same ability never counts twice.
            target.spells = (*(s for s in target.spells if s.name != ability.name), ability)
    if ability.effects or ability.heals:
        whom = "" if casting.targets == (unit,) else f" on {listing(map(str, casting.targets))}"
        effect = f": {describe.lasting_effect(ability)}" if ability.effects else ""
        text = f"{casting.title(whom)}{effect}."
        referee.record(
            Attacked(unit=unit.id, target=casting.targets[0].id, how=casting.how, text=text)
        )


def _aim(battle: Battle, user: Fighter, ability: Ability, target: Unit | None) -> Casting:
    unit = user.unit
    if not unit.uses_left(ability):
        uses = count(ability.uses, "use")
        raise Illegal(f"{ability.name} has {uses} a battle, and {unit.id} has none left.", RULE)
    if battle.engaged(unit) and not ability.combat:
        raise Illegal(f"{unit.id} is engaged, and {ability.name} is not for combat.", "G27")
    if ability.targets in (Targets.FRIEND, Targets.ENEMY):
        return Casting(user, ability, (_one_target(battle, unit, ability, target),))
    if target not in (None, unit):
        whom = describe.targets(ability)
        raise Illegal(f"{ability.name} takes no target: it affects {whom}.", RULE)
    if ability.targets is Targets.SELF:
        return Casting(user, ability, (unit,))

    side = unit.side if ability.targets is Targets.ALL_FRIENDS else unit.side.enemy
    reached = tuple(
        other
        for other in battle.army(side)
        if unit.block.within(ability.range + HAIR, other.block)
        and (ability.combat or not battle.engaged(other))
    )
    if not reached:
        raise Illegal(f"{ability.name} has no target within {inches(ability.range)}.", RULE)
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
    shooting.require_range(unit, target, ability.name, ability.range, RULE)
    if hostile and not any(contact.enemy == target.id for contact in battle.contacts_of(unit)):
        ground.require_sight(battle, unit, target)
    return target
