"""A battle as one side weighs it up, for the length of one decision."""

import random
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from rules.core.game.answers import Level
from rules.core.ranked.contacts import Contact
from rules.core.sides import Side
from rules.core.table.geometry import Edge
from rules.regiments import ground, victory
from rules.regiments.battle import Battle, PhaseName
from rules.regiments.computer import worth
from rules.regiments.computer.engagements import Engagement
from rules.regiments.computer.worth import Condition
from rules.regiments.profiles import Lasts
from rules.regiments.unit import Fighter, Unit

SAFE_LEAD = 150
"""With this much more than a winning lead, the computer takes no needless risks."""
PROSPECT = 0.5
"""A charge, a shot or an objective counts for this share while it is still to be set up."""
TURN_DISCOUNT = 0.6
"""It counts for this share again for each further turn that it is away."""
VOLLEYS_LOST = 1.0
"""A unit loses this many volleys by being in a fight."""
FLEEING_TARGET = 0.5
"""A fleeing target counts for this share, because its points may be won already."""


@dataclass(frozen=True)
class Handicap:
    """The faults of a level."""

    misjudgement: float = 0
    """This is the usual error in weighing a choice, in victory points."""
    lapses: float = 0
    """This is how often the computer overlooks a threat or a spell, or picks any unit."""
    hesitation: float = 0
    """This is how often the computer lets a move, a charge or a target go by."""


HANDICAPS = {
    Level.NORMAL: Handicap(),
    Level.EASY: Handicap(misjudgement=40, lapses=0.5, hesitation=0.35),
}


class Situation:
    def __init__(self, battle: Battle, side: Side, level: Level, luck: random.Random) -> None:
        self.battle, self.side, self.luck = battle, side, luck
        self.level, self.handicap = level, HANDICAPS[level]
        self.friends, self.enemies = battle.army(side), battle.army(side.enemy)
        self.turns_left = battle.turns - battle.turn
        """The present turn is not counted."""
        self._conditions: dict[str, Condition] = {}

    def of(self, battle: Battle) -> "Situation":
        """Give the same player's view of a battle that it imagines."""
        return Situation(battle, self.side, self.level, self.luck)

    def once_the_turn_ends(self) -> "Situation":
        """Give the view without the spells that end before the next Charge phase."""
        units = self.battle.units.values()
        if not any(spell.lasts is Lasts.TURN for unit in units for spell in unit.spells):
            return self
        battle = self.battle.copy()
        battle.end_spells(Lasts.TURN)
        return self.of(battle)

    def error(self) -> float:
        return self.luck.gauss(0, self.handicap.misjudgement)

    def overlooks(self) -> bool:
        return self.luck.random() < self.handicap.lapses

    def hesitates(self) -> bool:
        return bool(self.handicap.hesitation) and self.luck.random() < self.handicap.hesitation

    def condition(self, unit: Unit) -> Condition:
        if unit.id not in self._conditions:
            self._conditions[unit.id] = Condition.of(unit)
        return self._conditions[unit.id]

    def stake(self, unit: Unit) -> float:
        return worth.stake(self.condition(unit))

    def stays(self, unit: Unit) -> bool:
        """Say whether a unit will stand where it is for the rest of this phase."""
        return unit.activated or not self.battle.free_to_move(unit)

    @cached_property
    def urgency(self) -> float:
        """Rate the need to attack, from 0 (safely ahead) to 1 (no winning lead at the end)."""
        lead = victory.score(self.battle, self.side) - victory.score(self.battle, self.side.enemy)
        wanting = 1 - (lead - victory.WINNING_LEAD) / SAFE_LEAD
        return min(max(wanting, 0), 1) * self.battle.turn / self.battle.turns

    def volley(
        self,
        shooter: Fighter,
        target: Unit,
        by: Condition | None = None,
        at: Condition | None = None,
    ) -> float:
        """Give the harm of a shot, if it is in range. `by` and `at` imagine either unit changed."""
        weapon = shooter.profile.weapon
        if not weapon or (gap := shooter.unit.block.gap(target.block)) > weapon.range:
            return 0
        conditions = by or self.condition(shooter.unit), at or self.condition(target)
        far, cover = gap > weapon.range / 2, ground.in_cover(self.battle, target)
        harm = worth.volley(*conditions, far, cover, shooter.is_commander)
        return harm * (FLEEING_TARGET if target.fleeing else 1)

    def volleys(self, shooter: Fighter) -> list[tuple[float, Unit]]:
        """List the enemies in range, with the harm that a volley would do them, greatest first."""
        enemies = self.battle.army(shooter.unit.side.enemy) if shooter.profile.weapon else ()
        found = ((self.volley(shooter, enemy), enemy) for enemy in enemies)
        return sorted((each for each in found if each[0]), key=lambda each: -each[0])

    def charge(self, unit: Unit, target: Unit, edge: Edge, met: bool = False) -> float:
        """Estimate what a charge is worth to the charger. One that is `met` is counter-charged."""
        contact = Contact(unit.id, Edge.FRONT, target.id, edge)
        gain = self.joining([contact], [unit.id, target.id] if met else [unit.id], unit.side)
        mine, theirs = self.condition(unit), self.condition(target)
        if not self.battle.engaged(target):
            gain += VOLLEYS_LOST * worth.firepower(theirs, mine)
        return gain - VOLLEYS_LOST * worth.firepower(mine, theirs)

    def joining(self, contacts: list[Contact], chargers: Iterable[str], side: Side) -> float:
        """Estimate what a side gains by new contacts with one unit, beyond any fight it is in."""
        rounds = self.turns_left + (self.battle.phase is PhaseName.CHARGE)
        before = self.fight_of(contacts[0].enemy)
        charging = frozenset(chargers)
        if not before:
            return self._engagement(contacts, charging).worth(side, rounds)
        if self.battle.phase is PhaseName.CHARGE:
            charging |= before.charging
        else:  # By the time that it could be joined, this turn's charges are spent.
            before = Engagement(before.conditions, before.contacts)
        after = self._engagement([*before.contacts, *contacts], charging)
        return after.worth(side, rounds) - before.worth(side, rounds)

    def rescue(self, charge: Contact, rescue: Contact) -> float:
        """Estimate what the enemy gains by a charge next turn on a unit that charges in this."""
        side = Side.of(rescue.unit)
        joined = self.fight_of(charge.enemy)
        contacts = [*(joined.contacts if joined else ()), charge]
        goes_on = self._engagement(contacts, frozenset([charge.unit])).goes_on
        before = self._engagement(contacts, frozenset()).worth(side, self.turns_left)
        after = self._engagement([*contacts, rescue], frozenset([rescue.unit]))
        return goes_on * (after.worth(side, self.turns_left) - before)

    def fight_of(self, id: str) -> Engagement | None:
        """Find the fight that a unit is in, or will be in once the declared charges arrive."""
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
        return self._engagement(contacts, frozenset(charging))

    @cached_property
    def _contacts(self) -> list[Contact]:
        found = [contact for contact in self.battle.contacts if contact.unit < contact.enemy]
        for charge in self.battle.charges:
            contact = Contact(charge.charger, Edge.FRONT, charge.target, charge.edge)
            runs = charge.target_flees or self.battle.units[charge.target].fleeing
            if not runs and not any(_same_pair(each, contact) for each in found):
                found.append(contact)
        return found

    def _engagement(self, contacts: list[Contact], charging: frozenset[str]) -> Engagement:
        ids = sorted({id for contact in contacts for id in (contact.unit, contact.enemy)})
        conditions = tuple(self.condition(self.battle.units[id]) for id in ids)
        return Engagement(conditions, tuple(contacts), charging)


def _same_pair(one: Contact, other: Contact) -> bool:
    return {one.unit, one.enemy} == {other.unit, other.enemy}
