"""Who strikes whom in a fight, and with how many dice (G9, G32, G33, G35)."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.core.ranked.contacts import Contact
from rules.core.table.geometry import Edge
from rules.regiments.battle import Battle
from rules.regiments.mechanics import strikes
from rules.regiments.mechanics.strikes import HitDice, Strike
from rules.regiments.unit import Fighter, Unit
from rules.regiments.vocabulary import Stat, Trait

HIT_IF_MORE_SKILLED = 3
HIT_OTHERWISE = 4

_FRONT_FIRST = {Edge.FRONT: 0, Edge.LEFT: 1, Edge.RIGHT: 1, Edge.REAR: 2}
"""Of two flanks, the one that was engaged first comes first."""


@dataclass(frozen=True, slots=True)
class Blows:
    """One fighter's attacks on another, across one contact."""

    attacker: Fighter
    defender: Fighter
    dice: int
    contact: Contact

    @property
    def strike(self) -> Strike:
        attacker, defender, contact = self.attacker, self.defender, self.contact
        circumstances = {
            "charging": attacker.unit.charged,
            "duel": attacker.is_commander and defender.is_commander,
            f"to its {contact.edge}": contact.edge is not Edge.FRONT,
            f"on the {contact.enemy_edge}": contact.enemy_edge is not Edge.FRONT,
        }
        notes = ", ".join(note for note, holds in circumstances.items() if holds)
        title = (
            f"{contact.unit} {attacker.profile.name}{f' ({notes})' if notes else ''} → "
            f"{contact.enemy} {defender.profile.name}"
        )
        return strike(attacker, defender, self.dice, title)


def engagements(battle: Battle) -> list[list[Unit]]:
    """List the groups of units that are linked by contact, with the chargers first in each."""
    return [sorted(fight, key=lambda unit: not unit.charged) for fight in battle.fights()]


def strikes_of(battle: Battle, unit: Unit, duels: bool = True) -> list[Strike]:
    return [each.strike for each in blows_of(battle, unit, duels)]


def blows_of(battle: Battle, unit: Unit, duels: bool = True) -> Iterator[Blows]:
    """List a unit's attacks. Its commander strikes an enemy commander if it `duels` and can."""
    if unit.models:
        idle = unit.rows
        for contact in _front_first(battle, unit):
            troops, enemy = _opposed(unit.body, battle.units[contact.enemy].body, contact)
            if dice := _dice(troops, contact.edge, idle):
                yield Blows(troops, enemy, dice, contact)
    if own := commanders_blows(battle, unit, duels):
        yield own


def commanders_blows(battle: Battle, unit: Unit, duels: bool) -> Blows | None:
    if not (unit.commander and (foe := _commanders_foe(battle, unit, duels))):
        return None
    commander, enemy = _opposed(unit.commander, *foe)
    attacks = commander.stat(Stat.ATTACKS)
    return Blows(commander, enemy, attacks, foe[1]) if attacks else None


def _front_first(battle: Battle, unit: Unit) -> list[Contact]:
    return sorted(battle.contacts_of(unit), key=lambda contact: _FRONT_FIRST[contact.edge])


def _commanders_foe(battle: Battle, unit: Unit, duels: bool) -> tuple[Fighter, Contact] | None:
    one_deep = len(unit.rows) == 1 and not unit.sheet.mounted
    reachable = [
        (battle.units[contact.enemy], contact)
        for contact in _front_first(battle, unit)
        if contact.edge is not Edge.REAR or one_deep
    ]
    for enemy, contact in reachable:
        if enemy.commander and not unit.sheet.mounted and not enemy.sheet.mounted:
            troops = ((other.body, at) for other, at in reachable if other.models and not duels)
            return next(troops, (enemy.commander, contact))
    return next(((enemy.body, contact) for enemy, contact in reachable), None)


def _opposed(attacker: Fighter, defender: Fighter, contact: Contact) -> tuple[Fighter, Fighter]:
    attacker = attacker.in_melee(flanking=contact.enemy_edge is not Edge.FRONT)
    defender = defender.in_melee(flanking=contact.edge is not Edge.FRONT)
    return attacker.facing(defender), defender.facing(attacker)


def strike(attacker: Fighter, defender: Fighter, dice: int, title: str) -> Strike:
    """Give the strike of one fighter on another, when both are in melee."""
    skill, opposing = attacker.stat(Stat.SKILL), defender.stat(Stat.SKILL)
    needed = HIT_IF_MORE_SKILLED if skill > opposing else HIT_OTHERWISE
    hit = strikes.to_hit(attacker, needed, f"Skill {skill} v {opposing}")
    return Strike(
        attacker.unit.id,
        defender.unit.id,
        "melee",
        title,
        HitDice(dice, hit),
        strikes.save_against(attacker.stat(Stat.POWER), defender, attacker),
        strikes.damage(attacker, defender),
        at_commander=defender.is_commander,
    )


def _dice(troops: Fighter, edge: Edge, idle: list[int]) -> int:
    """Count the dice toward one edge. Each model fights once, so it is taken out of `idle`."""
    attacks, sheet = troops.stat(Stat.ATTACKS), troops.unit.sheet
    supporting_rows = 2 if len(idle) > 2 and troops.has(Trait.THIRD_RANK) else 1
    dice = 0
    for row, models in enumerate(idle):
        full = supporting = 0
        if edge.is_flank:
            full = min(models, 1)
        elif edge is Edge.FRONT and row == 0:
            full = models
        elif edge is Edge.FRONT:
            full = min(models, 2) if sheet.width == sheet.type.wedge_width else 0
            supporting = models - full if row <= supporting_rows else 0
        # Whoever stands between a wedge's outer files is on neither flank.
        idle[row] -= models if full and edge is Edge.FRONT else full + supporting
        dice += full * attacks + supporting * min(attacks, 1)
    return dice
