"""The exact odds of a shot or a fight, from the same strikes, scores and tests that are rolled."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import product

import numpy as np

from rules.classic.battle import Battle
from rules.classic.mechanics import charges, fight_tree, leadership, melee, psychology
from rules.classic.mechanics.damage import Attacks
from rules.classic.mechanics.fight_tree import NO_BLOWS, Blows, Branch, Settled
from rules.classic.mechanics.joint_chances import JointChances
from rules.classic.mechanics.melee import Round
from rules.classic.mechanics.strikes import Strike
from rules.classic.unit import Unit
from rules.core.chance.distribution import Distribution
from rules.core.game import auras
from rules.core.game.casting import Casting
from rules.core.ranked.contacts import Contact, linked
from rules.core.sides import Side
from rules.core.table.geometry import Edge

Pair = tuple[str, str]
"""A pair is a unit, and an enemy that it strikes."""


class Fight:
    """Every way that the next round of a unit's fight could go."""

    def __init__(self, battle: Battle, unit: Unit) -> None:
        rounds = melee.rounds(battle, battle.fight_of(unit))
        self._cases = [(chance, _Case(round)) for chance, round in rounds]
        self.round, self._viewer = self._cases[0][1].round, unit
        self.units = list(self.round.units.values())

    def margin(self, side: Side) -> Distribution:
        """Give the chances of a side's score less its enemy's."""
        joint = self._outcomes(self._viewer)
        leads = joint.leads * _sign(side)
        return Distribution(
            dict(zip(leads.tolist(), joint.chances.sum(axis=0).tolist(), strict=True))
        )

    def wounds(self, unit: Unit) -> Distribution:
        joint = self._outcomes(unit)
        chances = joint.chances.sum(axis=1).tolist()
        return Distribution(dict(zip(joint.wounds.tolist(), chances, strict=True)))

    def wiped_out(self, unit: Unit) -> float:
        """Give the chance that it is wiped out. A character outlives the last of his troops."""
        return 0 if unit.profile.character else self.wounds(unit).at_least(unit.pool.left)

    def routs(self, unit: Unit) -> float:
        """Give the chance that a unit survives, loses with an enemy left, and breaks."""
        if not (routs := sum(chance * case.routs(unit.id) for chance, case in self._cases)):
            return 0
        foes = self.round.foes(unit)
        if all(map(self.wiped_out, foes)):
            fallen = [foe.id for foe in foes]
            routs -= sum(chance * case.routs(unit.id, fallen) for chance, case in self._cases)
        return max(routs / float(self._outcomes(unit).chances.sum()), 0)

    def _outcomes(self, unit: Unit) -> JointChances:
        if len(self._cases) == 1:
            return self._cases[0][1].outcomes(unit.id)
        joints = ((chance, case.outcomes(unit.id)) for chance, case in self._cases)
        return JointChances.either(replace(j, chances=j.chances * chance) for chance, j in joints)


class _Case:
    """A round, once it is known who is frenzied and who is stupefied."""

    def __init__(self, round: Round) -> None:
        self.round, self._blows = round, dict(_blows(round))
        self._rings = _rings(self._blows)
        red, blue = (sum(round.scores(side, {}).values()) for side in Side)
        self._bonus = red - blue
        self._known: dict[tuple[str, ...], JointChances] = {}

    def routs(self, id: str, fallen: Sequence[str] = ()) -> float:
        """Give the chance that a unit is beaten and breaks, and all of `fallen` are wiped out."""
        unit, joint = self.round.units[id], self.outcomes(id, fallen)
        foes, pool = self.round.foes(unit), unit.pool
        left = [unit.models - pool.slain(wounds) for wounds in joint.wounds.tolist()]
        breaks = [psychology.routs_if_beaten(unit, foes, each) if each else 0 for each in left]
        return float(np.array(breaks) @ joint.chances @ (joint.leads * _sign(unit.side) < 0))

    def outcomes(self, id: str, fallen: Sequence[str] = ()) -> JointChances:
        """Give a unit's wounds and Red's lead, in the cases where all of `fallen` are wiped out."""
        if (key := (id, *fallen)) not in self._known:
            cases = product(*(range(self._blows[pair].most_wounds + 1) for pair in self._rings))
            given = (dict(zip(self._rings, wounds, strict=True)) for wounds in cases)
            roots = (self._branch(id, None, each, fallen) for each in given)
            joint = JointChances.either(map(fight_tree.outcomes, roots))
            self._known[key] = replace(joint, lowest=joint.lowest + self._bonus)
        return self._known[key]

    def _branch(
        self, id: str, seen_from: str | None, given: Mapping[Pair, int], fallen: Collection[str]
    ) -> Branch:
        def beyond(enemy: str) -> Branch | Settled:
            if (id, enemy) in given:
                return Settled(given[enemy, id], given[id, enemy], self._blows[enemy, id])
            return self._branch(enemy, id, given, fallen)

        unit = self.round.units[id]
        foes = tuple(
            (blows, beyond(enemy))
            for (striker, enemy), blows in self._blows.items()
            if striker == id and enemy != seen_from
        )
        back = self._blows[id, seen_from] if seen_from else NO_BLOWS
        early, late = _from_characters(self.round, unit)
        return Branch(unit.pool, -_sign(unit.side), foes, back, early, late, id in fallen)


def _sign(side: Side) -> int:
    return 1 if side is Side.RED else -1


def _blows(round: Round) -> Iterator[tuple[Pair, Blows]]:
    priorities = {id: melee.priority(unit) for id, unit in round.units.items()}
    for id, lines in round.lines.items():
        spared = 0
        for line in lines:
            enemy = line.blow.target
            first = priorities[id] > priorities[enemy]
            yield (id, enemy), Blows(line.able, line.blow.attacks, spared, first)
            spared += line.able


def _from_characters(round: Round, unit: Unit) -> tuple[Attacks, Attacks]:
    """List the attacks that characters make on a unit before its troops strike, then the rest."""
    found: dict[bool, Attacks] = {True: (), False: ()}
    for character in round.characters.values():
        for strike in round.strikes(character, 0):
            if strike.target == unit.id:
                found[melee.priority(character) > melee.priority(unit)] += strike.attacks
    return found[True], found[False]


def _rings(blows: Mapping[Pair, Blows]) -> list[Pair]:
    """List the lightest contacts without which a fight is a tree, each both ways round."""
    tree: list[Contact] = []
    rings: list[Pair] = []
    pairs = (pair for pair in blows if pair < pair[::-1])
    for one, other in sorted(pairs, key=lambda p: -blows[p].fighters - blows[p[1], p[0]].fighters):
        if other in linked(tree, one):
            rings += [(one, other), (other, one)]
        else:
            contact = Contact(one, Edge.FRONT, other, Edge.FRONT)
            tree += [contact, contact.mirror]
    return rings


def as_charged(battle: Battle, unit: Unit, target: Unit, edge: Edge) -> Battle:
    """Copy a battle as if a charge had arrived, with any others declared on its target."""
    battle = battle.copy()
    declared = (charge for charge in battle.charges if charge.target == target.id)
    edges = {charge.charger: charge.edge for charge in declared if charges.arrives(battle, charge)}
    for id, face in (edges | {unit.id: edge}).items():
        charger = battle.units[id]
        battle.disengage(charger)
        charger.leave_combat()
        charger.block, charger.charged = charger.block.flush_with(target.block, face), True
        battle.engage(Contact(id, Edge.FRONT, target.id, face))
    auras.spread(battle)
    return battle


def if_caught(battle: Battle, unit: Unit, router: Unit, edge: Edge) -> Strike:
    after = as_charged(battle, unit, router, edge)
    contact = Contact(unit.id, Edge.FRONT, router.id, edge)
    return melee.free_strike(after, after.units[unit.id], router, contact)


def routs_under_fire(shot: Strike | Casting[Battle], target: Unit) -> float:
    """Give the chance that a volley routs a unit, counting its earlier losses in this turn."""

    def tests(slain: int) -> bool:
        return slain < target.models and leadership.shaken_by_fire(target, slain)

    return target.pool.losses(shot.wounds).chance(tests) * (1 - leadership.nerve_of(target).chance)
