"""A round of a fight, described before it is rolled: who strikes, when, and what scores."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, product

from rules.classic.battle import Battle
from rules.classic.mechanics import blows, formation, leadership, psychology
from rules.classic.mechanics.blows import CHARGING, FOLLOWING_UP
from rules.classic.mechanics.gear import Gear
from rules.classic.mechanics.strikes import Strike
from rules.classic.unit import Unit
from rules.classic.vocabulary import Stat
from rules.core.ranked.contacts import Contact
from rules.core.sides import Side
from rules.core.table.geometry import HAIR, Edge

BONUS = 1
"""Charging scores this much, and so does following up."""

_FRONT_FIRST = {Edge.FRONT: 0, Edge.LEFT: 1, Edge.RIGHT: 1, Edge.REAR: 2}


@dataclass(frozen=True, slots=True)
class Line:
    """The models of a unit that can strike one enemy."""

    in_contact: int
    able: int
    """This many troops strike, with any spears of the second rank (K22)."""
    blow: Strike
    """This is the attack of one of the troops."""
    character: Strike | None
    """This is the attack of the unit's character, if he fights this enemy."""


class Round:
    """One round of a fight. It keeps the units as they were when it began (K20, K23)."""

    def __init__(self, battle: Battle, units: Sequence[Unit]) -> None:
        self.units = {unit.id: unit.copy() for unit in units}
        self.lines = {unit.id: list(lines(battle, unit)) for unit in units}
        self.characters = {
            unit.id: unit.part(unit.profile.character) for unit in units if unit.profile.character
        }

    def steps(self) -> list[list[Unit]]:
        """List the units and characters in the order that they strike, a step at a time."""
        strikers = *self.characters.values(), *self.units.values()
        ordered = sorted(strikers, key=priority, reverse=True)
        return [list(step) for _, step in groupby(ordered, key=priority)]

    def strikes(self, unit: Unit, slain: int) -> Iterator[Strike]:
        """List a striker's attacks. Each casualty so far takes away one of the troops' fighters."""
        lines = self.lines[unit.id]
        if unit is self.characters.get(unit.id):
            yield from (line.character for line in lines if line.character)
            return
        for line in lines:
            if line.able > slain:
                yield line.blow.times(line.able - slain)
            slain = max(slain - line.able, 0)

    def foes(self, unit: Unit) -> list[Unit]:
        return [self.units[line.blow.target] for line in self.lines[unit.id]]

    def scores(self, side: Side, suffered: Mapping[str, int]) -> dict[str, int]:
        """Give the parts of a side's score, given the wounds that each unit has suffered."""
        own = [unit for unit in self.units.values() if unit.side is side]
        ruled = (unit.in_melee().modifiers(Stat.SCORE) for unit in own if not unit.is_plain)
        by_rule = {each.name: each.by for changes in ruled for each in changes}
        parts = {
            "wounds": sum(wounds for id, wounds in suffered.items() if Side.of(id) is not side),
            CHARGING: BONUS if any(unit.charged for unit in own) else 0,
            FOLLOWING_UP: BONUS if any(unit.following_up for unit in own) else 0,
            "ranks": max(map(self._rank_bonus, own)),
        }
        return parts | {name: by + parts.get(name, 0) for name, by in by_rule.items()}

    def _rank_bonus(self, unit: Unit) -> int:
        in_contact = sum(line.in_contact for line in self.lines[unit.id])
        return formation.rank_bonus(unit.rows, in_contact)


def rounds(battle: Battle, units: Sequence[Unit]) -> Iterator[tuple[float, Round]]:
    """List each way that tests for frenzy and stupidity could leave a round, with its chance."""
    for case in product(*map(_states, units)):
        tested = {unit.id: unit for _, unit in case if unit is not battle.units[unit.id]}
        after = replace(battle, units=battle.units | tested) if tested else battle
        yield math.prod(chance for chance, _ in case), Round(after, [unit for _, unit in case])


def _states(unit: Unit) -> list[tuple[float, Unit]]:
    if psychology.may_go_into_frenzy(unit):
        failed, test = replace(unit, frenzied=True), psychology.frenzy_test(unit)
    elif psychology.may_be_stupefied(unit) and not unit.charged:
        failed, test = replace(unit, stupefied=True), leadership.nerve_of(unit)
    else:
        return [(1, unit)]
    return [(test.chance, unit), (1 - test.chance, failed)]


def lines(battle: Battle, unit: Unit, free: bool = False) -> Iterator[Line]:
    """List who fights each enemy. A model on a corner fights once, to the front if it can.

    Where models cannot be centred exactly, they lean to whichever side lets more of them fight.
    A character takes the place of a fighter against the first enemy.
    """
    contacts = sorted(battle.contacts_of(unit), key=lambda contact: _FRONT_FIRST[contact.edge])
    ways = (_fighters(battle, unit, contacts, flipped) for flipped in (False, True))
    best = max(ways, key=lambda way: (sum(map(sum, way)), way))
    for contact, (fighters, spears) in zip(contacts, best, strict=True):
        enemy, edge = battle.units[contact.enemy], None if free else contact.enemy_edge
        able, own = fighters + spears, None
        if (character := unit.profile.character) and contact is contacts[0]:
            who = f"{unit.id}'s {character.name}"
            able, own = able - 1, blows.of(battle, unit.part(character), enemy, edge, who).times(1)
        blow = blows.of(battle, unit, enemy, edge, str(unit))
        yield Line(fighters, able // 2 if unit.stupefied else able, blow, own)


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
    """Give a unit's attack on one that routs (K26). With no contact, it falls on the rear."""
    contact = contact or Contact(unit.id, Edge.FRONT, router.id, Edge.REAR)
    (line,) = lines(replace(battle, contacts=(contact,)), unit, free=True)
    troops = line.blow.times(line.able)
    if not (own := line.character):
        return troops
    along = (replace(troops, also=()), *troops.also) if line.able else ()
    return replace(own, also=own.also + along)


def priority(unit: Unit) -> tuple[int, bool, bool]:
    """Give a key by which the greater strikes first."""
    return blows.initiative(unit), unit.charged, unit.won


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
