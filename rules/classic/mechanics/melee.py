"""A round of a fight, described before it is rolled: who strikes, when, and what scores."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from rules.classic import ground
from rules.classic.battle import Battle
from rules.classic.mechanics import formation, strikes, tables
from rules.classic.mechanics.gear import HAND_WEAPON, Gear, Weapon
from rules.classic.mechanics.strikes import Strike
from rules.classic.unit import Unit
from rules.classic.vocabulary import Stat
from rules.core.ranked.contacts import Contact
from rules.core.sides import Side
from rules.core.special_rules.situation import Situation
from rules.core.table.geometry import HAIR, Edge
from rules.core.text.words import count

CHARGING, FOLLOWING_UP, HIGHER_GROUND = "charging", "following up", "higher ground"
OBSTACLE = "obstacle"
MODIFIERS = {CHARGING: 1, FOLLOWING_UP: 1, HIGHER_GROUND: 1, OBSTACLE: -1}
BONUS = 1
"""Charging scores this much, and so does following up."""

_FRONT_FIRST = {Edge.FRONT: 0, Edge.LEFT: 1, Edge.RIGHT: 1, Edge.REAR: 2}


@dataclass(frozen=True, slots=True)
class Line:
    """The models of a unit that can strike one enemy."""

    in_contact: int
    spears: int
    """This many models strike from the second rank (K22)."""
    blow: Strike
    """This is the attack of one model."""

    @property
    def able(self) -> int:
        return self.in_contact + self.spears

    def strike(self, models: int) -> Strike:
        dice = models * self.blow.dice
        return replace(self.blow, dice=dice, title=f"{self.blow.title}: {count(dice, 'attack')}")


class Round:
    """One round of a fight. It keeps the units as they were when it began (K20, K23)."""

    def __init__(self, battle: Battle, units: Sequence[Unit]) -> None:
        self.units = {unit.id: unit.copy() for unit in units}
        self.lines = {unit.id: list(lines(battle, unit)) for unit in units}

    def steps(self) -> list[list[Unit]]:
        """List the units in the order that they strike. Those in one step strike together."""
        ordered = sorted(self.units.values(), key=_priority, reverse=True)
        return [list(step) for _, step in groupby(ordered, key=_priority)]

    def strikes(self, unit: Unit, slain: int) -> Iterator[Strike]:
        """List a unit's attacks. Each casualty so far takes one fighter away."""
        for line in self.lines[unit.id]:
            if line.able > slain:
                yield line.strike(line.able - slain)
            slain = max(slain - line.able, 0)

    def scores(self, side: Side, suffered: Mapping[str, int]) -> dict[str, int]:
        """Give the parts of a side's score, given the wounds that each unit has suffered."""
        own = [unit for unit in self.units.values() if unit.side is side]
        ruled = (unit.in_melee().modifiers(Stat.SCORE) for unit in own if not unit.is_plain)
        by_rule = {each.name: each.by for changes in ruled for each in changes}
        return {
            "wounds": sum(wounds for id, wounds in suffered.items() if Side.of(id) is not side),
            CHARGING: BONUS if any(unit.charged for unit in own) else 0,
            FOLLOWING_UP: BONUS if any(unit.following_up for unit in own) else 0,
            "ranks": max(map(self._rank_bonus, own)),
            **({"special rules": sum(by_rule.values())} if by_rule else {}),
        }

    def _rank_bonus(self, unit: Unit) -> int:
        in_contact = sum(line.in_contact for line in self.lines[unit.id])
        return formation.rank_bonus(unit.rows, in_contact)


def lines(battle: Battle, unit: Unit) -> Iterator[Line]:
    """List who fights each enemy. A model on a corner fights once, to the front if it can.

    Where models cannot be centred exactly, they lean to whichever side lets more of them fight.
    """
    contacts = sorted(battle.contacts_of(unit), key=lambda contact: _FRONT_FIRST[contact.edge])
    ways = (_fighters(battle, unit, contacts, flipped) for flipped in (False, True))
    best = max(ways, key=lambda way: (sum(map(sum, way)), way))
    for contact, (fighters, spears) in zip(contacts, best, strict=True):
        yield Line(fighters, spears, _blow(battle, unit, battle.units[contact.enemy], contact))


def _fighters(
    battle: Battle, unit: Unit, contacts: Sequence[Contact], flipped: bool
) -> list[tuple[int, int]]:
    """Count, for each contact, the models that touch it and the spears behind them."""
    busy: set[formation.Place] = set()
    found = []
    for contact in contacts:
        if flipped and contact.edge.is_flank:
            contact = replace(contact, edge=contact.edge.opposite)
        fighters = set(_touching(unit, battle.units[contact.enemy], contact)) - busy
        busy |= fighters
        behind = set(_second_rank(unit, fighters)) - busy if contact.edge is Edge.FRONT else set()
        spears = sorted(behind)[: len(behind) // 2]
        busy.update(spears)
        found.append((len(fighters), len(spears)))
    return found


def free_strike(battle: Battle, unit: Unit, router: Unit, contact: Contact | None = None) -> Strike:
    """Give the attack on a routing unit: all blows hit, and no shield counts (K26).

    With no contact, the blows fall on its rear.
    """
    contact = contact or Contact(unit.id, Edge.FRONT, router.id, Edge.REAR)
    (line,) = lines(replace(battle, contacts=(contact,)), unit)
    dice = line.able * line.blow.dice
    _, defender = _facing(unit, router)
    return replace(
        line.blow,
        how="free strike",
        title=f"{unit} cuts at {router} as it runs: {count(dice, 'automatic hit')}",
        dice=dice,
        hit=None,
        save=strikes.save_of(router.profile, defender, "in a rout"),
    )


def weapon_of(unit: Unit) -> Weapon:
    """Give a unit's weapon. A lance counts only in a charge, and a spear in the first round."""
    equipment = unit.profile.equipment
    spent = (Gear.LANCE in equipment and not unit.charged) or (
        Gear.SPEAR in equipment and unit.has_fought
    )
    return HAND_WEAPON if spent else unit.profile.weapon


def initiative(unit: Unit) -> int:
    return unit.in_melee().stat(Stat.INITIATIVE, unit.stats.initiative)


def defends_obstacle(battle: Battle, unit: Unit, edge: Edge) -> bool:
    pressing = unit.charged or unit.following_up
    return not pressing and ground.defended(battle.table, unit.block, edge) is not None


def _facing(unit: Unit, enemy: Unit) -> tuple[Situation, Situation]:
    return unit.in_melee(enemy).facing(enemy.in_melee(unit))


def _priority(unit: Unit) -> tuple[int, bool, bool]:
    return initiative(unit), unit.charged, unit.won


def _touching(unit: Unit, enemy: Unit, contact: Contact) -> list[formation.Place]:
    """List as many models from the middle of a face as span the narrower of the two faces."""
    span = min(unit.block.length(contact.edge), enemy.block.length(contact.enemy_edge))
    face = formation.face(unit.rows, contact.edge)
    models = math.ceil(span / unit.profile.base[contact.edge.is_flank] - HAIR)
    return face[(len(face) - models) // 2 :][:models]


def _second_rank(unit: Unit, fighters: set[formation.Place]) -> list[formation.Place]:
    if Gear.SPEAR not in unit.profile.equipment:
        return []
    backs = formation.face(unit.rows[:2], Edge.REAR)
    return [(rank, file) for rank, file in backs if (rank - 1, file) in fighters]


def _blow(battle: Battle, unit: Unit, enemy: Unit, contact: Contact) -> Strike:
    table, weapon = battle.table, weapon_of(unit)
    applies = {
        CHARGING: unit.charged,
        FOLLOWING_UP: unit.following_up,
        HIGHER_GROUND: ground.height(table, unit.block) > ground.height(table, enemy.block),
        OBSTACLE: defends_obstacle(battle, enemy, contact.enemy_edge),
    }
    modifiers = {name: by for name, by in MODIFIERS.items() if applies[name]}
    striker, defender = _facing(unit, enemy)
    skills = [
        side.stat(Stat.WEAPON_SKILL, each.stats.weapon_skill, 1, tables.BEST_STAT)
        for side, each in ((striker, unit), (defender, enemy))
    ]
    strength = striker.stat(Stat.STRENGTH, unit.stats.strength, least=1)
    no_shield = "after shooting" if enemy.shot else None
    if contact.enemy_edge is Edge.REAR:
        no_shield = "to the rear"
    armed = "" if weapon is HAND_WEAPON else f", {weapon.name}"
    return Strike(
        unit.id,
        enemy.id,
        "melee",
        f"{unit} (I{initiative(unit)}{armed}) strikes {enemy}",
        striker.stat(Stat.ATTACKS, unit.stats.attacks, 1, tables.BEST_STAT),
        strikes.hit_by(striker, tables.to_hit(*skills), "WS {} v {}".format(*skills), modifiers),
        strikes.wound_by(striker, strength, enemy.profile, defender),
        strikes.save_of(enemy.profile, defender, no_shield),
    )
