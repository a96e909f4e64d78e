"""A battle as one side weighs it up, for the length of one decision."""

import random
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from rules.core.game.answers import Level
from rules.core.ranked.contacts import Contact
from rules.core.sides import Side
from rules.core.table.geometry import Edge
from rules.regiments import victory
from rules.regiments.battle import TURNS, Battle, PhaseName
from rules.regiments.computer import worth
from rules.regiments.computer.engagements import Brawl
from rules.regiments.computer.worth import Form
from rules.regiments.unit import Unit

SAFE_LEAD = 150
"""With this much more than a winning lead, it takes no needless risks."""
PROSPECT = 0.5
"""What a charge, a shot or an objective counts for while it is still to be set up."""
PATIENCE = 0.6
"""And for each further turn that it is away."""
SILENCED = 1.0
"""The volleys that a unit loses by being in a fight."""


@dataclass(frozen=True)
class Temper:
    """The faults of a level."""

    misjudgement: float = 0
    """The usual error in weighing a choice, in victory points."""
    lapses: float = 0
    """How often it overlooks a threat or a spell, or takes its units in any order."""
    hesitation: float = 0
    """How often it lets a move, a charge or a target go by."""


TEMPERS = {Level.NORMAL: Temper(), Level.EASY: Temper(misjudgement=40, lapses=0.5, hesitation=0.35)}


class Outlook:
    def __init__(self, battle: Battle, side: Side, level: Level, luck: random.Random) -> None:
        self.battle, self.side, self.luck = battle, side, luck
        self.level, self.temper = level, TEMPERS[level]
        self.friends, self.enemies = battle.army(side), battle.army(side.enemy)
        self.turns_left = TURNS - battle.turn
        """After this one."""
        self._forms: dict[str, Form] = {}

    def of(self, battle: Battle) -> "Outlook":
        """The same player's view of a battle that it imagines."""
        return Outlook(battle, self.side, self.level, self.luck)

    def error(self) -> float:
        return self.luck.gauss(0, self.temper.misjudgement)

    def overlooks(self) -> bool:
        return self.luck.random() < self.temper.lapses

    def hesitates(self) -> bool:
        return bool(self.temper.hesitation) and self.luck.random() < self.temper.hesitation

    def form(self, unit: Unit) -> Form:
        if unit.id not in self._forms:
            self._forms[unit.id] = Form.of(unit)
        return self._forms[unit.id]

    def stake(self, unit: Unit) -> float:
        return worth.stake(self.form(unit))

    def stays(self, unit: Unit) -> bool:
        """Whether it will stand where it is for the rest of this phase."""
        return unit.activated or not self.battle.free_to_move(unit)

    @cached_property
    def urgency(self) -> float:
        """From 0, safely ahead, to 1, with no winning lead as the last turn nears."""
        lead = victory.score(self.battle, self.side) - victory.score(self.battle, self.side.enemy)
        wanting = 1 - (lead - victory.WINNING_LEAD) / SAFE_LEAD
        return min(max(wanting, 0), 1) * self.battle.turn / TURNS

    def charge(self, unit: Unit, target: Unit, edge: Edge, met: bool = False) -> float:
        """What a charge is worth to the charger. One that is `met` is counter-charged."""
        contact = Contact(unit.id, Edge.FRONT, target.id, edge)
        gain = self.joining([contact], [unit.id, target.id] if met else [unit.id], unit.side)
        mine, theirs = self.form(unit), self.form(target)
        if not self.battle.engaged(target):
            gain += SILENCED * worth.firepower(theirs, mine)
        return gain - SILENCED * worth.firepower(mine, theirs)

    def joining(self, contacts: list[Contact], chargers: Iterable[str], side: Side) -> float:
        """What a side gains by new contacts with one unit, beyond any fight that it is in."""
        rounds = self.turns_left + (self.battle.phase is PhaseName.CHARGE)
        before = self.fight_of(contacts[0].enemy)
        charging = frozenset(chargers)
        if not before:
            return self._brawl(contacts, charging).worth(side, rounds)
        if self.battle.phase is PhaseName.CHARGE:
            charging |= before.charging
        else:  # By the time that it could be joined, this turn's charges are spent.
            before = Brawl(before.forms, before.contacts)
        after = self._brawl([*before.contacts, *contacts], charging)
        return after.worth(side, rounds) - before.worth(side, rounds)

    def fight_of(self, id: str) -> Brawl | None:
        """The engagement that a unit is in, or will be in once the declared charges arrive."""
        linked, contacts = [id], []
        for each in linked:  # The list grows as it is walked.
            for contact in self._contacts:
                if each in (contact.unit, contact.enemy) and contact not in contacts:
                    contacts.append(contact)
                    linked += [contact.unit, contact.enemy]
        if not contacts:
            return None
        units = (self.battle.units[each] for each in linked)
        charging = (unit.id for unit in units if unit.charged or self.battle.charge_by(unit))
        return self._brawl(contacts, frozenset(charging))

    @cached_property
    def _contacts(self) -> list[Contact]:
        found = [contact for contact in self.battle.contacts if contact.unit < contact.enemy]
        for charge in self.battle.charges:
            contact = Contact(charge.charger, Edge.FRONT, charge.target, charge.edge)
            runs = charge.target_flees or self.battle.units[charge.target].fleeing
            if not runs and not any(_same_pair(each, contact) for each in found):
                found.append(contact)
        return found

    def _brawl(self, contacts: list[Contact], charging: frozenset[str]) -> Brawl:
        ids = sorted({id for contact in contacts for id in (contact.unit, contact.enemy)})
        forms = tuple(self.form(self.battle.units[id]) for id in ids)
        return Brawl(forms, tuple(contacts), charging)


def _same_pair(one: Contact, other: Contact) -> bool:
    return {one.unit, one.enemy} == {other.unit, other.enemy}
