"""The exact odds of a shot or a fight, from the same strikes, scores and tests that are rolled."""

from collections.abc import Collection, Iterator, Mapping
from itertools import product

import numpy as np

from rules.classic.battle import Battle
from rules.classic.mechanics import charges, fight_tree, leadership, melee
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
        self.round, self._viewer = Round(battle, battle.fight_of(unit)), unit
        self.units = list(self.round.units.values())
        self._blows = dict(_blows(self.round))
        self._rings = _rings(self._blows)
        red, blue = (sum(self.round.scores(side, {}).values()) for side in Side)
        self._bonus = red - blue

    def margin(self, side: Side) -> Distribution:
        """Give the chances of a side's score less its enemy's."""
        joint = self._outcomes(self._viewer)
        leads = (joint.leads + self._bonus) * _sign(side)
        return Distribution(
            dict(zip(leads.tolist(), joint.chances.sum(axis=0).tolist(), strict=True))
        )

    def wounds(self, unit: Unit) -> Distribution:
        joint = self._outcomes(unit)
        chances = joint.chances.sum(axis=1).tolist()
        return Distribution(dict(zip(joint.wounds.tolist(), chances, strict=True)))

    def wiped_out(self, unit: Unit) -> float:
        return self.wounds(unit).at_least(unit.pool.left)

    def routs(self, unit: Unit) -> float:
        """Give the chance that a unit survives, loses with an enemy left, and breaks."""
        unit = self.round.units[unit.id]
        fails = 1 - leadership.nerve_of(unit).chance

        def breaks(wounds: int) -> float:
            if not (left := unit.models - unit.pool.slain(wounds)):
                return 0
            return 1 if unit.unformed else fails if leadership.shaken_by_losing(unit, left) else 0

        def chance(joint: JointChances) -> float:
            loses = (joint.leads + self._bonus) * _sign(unit.side) < 0
            return float(np.array([*map(breaks, joint.wounds.tolist())]) @ joint.chances @ loses)

        joint = self._outcomes(unit)
        routs = chance(joint)
        foes = [enemy for id, enemy in self._blows if id == unit.id]
        if routs and all(self.wiped_out(self.round.units[foe]) for foe in foes):
            routs -= chance(self._outcomes(unit, foes))
        return max(routs / float(joint.chances.sum()), 0)

    def _outcomes(self, unit: Unit, fallen: Collection[str] = ()) -> JointChances:
        """Give a unit's wounds and Red's lead, in the cases where all of `fallen` are wiped out."""
        cases = product(*(range(self._blows[pair].dice(0) + 1) for pair in self._rings))
        given = (dict(zip(self._rings, wounds, strict=True)) for wounds in cases)
        roots = (self._branch(unit.id, None, each, fallen) for each in given)
        return JointChances.either(map(fight_tree.outcomes, roots))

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
        return Branch(unit.pool, -_sign(unit.side), foes, back, id in fallen)


def _sign(side: Side) -> int:
    return 1 if side is Side.RED else -1


def _blows(round: Round) -> Iterator[tuple[Pair, Blows]]:
    steps = {unit.id: number for number, step in enumerate(round.steps()) for unit in step}
    for id, lines in round.lines.items():
        spared = 0
        for line in lines:
            blow, first = line.blow, steps[id] < steps[line.blow.target]
            yield (id, blow.target), Blows(line.able, blow.dice, blow.chain.chance, spared, first)
            spared += line.able


def _rings(blows: Mapping[Pair, Blows]) -> list[Pair]:
    """List the lightest contacts without which a fight is a tree, each both ways round."""
    tree: list[Contact] = []
    rings: list[Pair] = []
    pairs = (pair for pair in blows if pair < pair[::-1])
    for one, other in sorted(pairs, key=lambda p: -blows[p].dice(0) - blows[p[1], p[0]].dice(0)):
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
