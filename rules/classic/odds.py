"""The exact odds of a shot or a fight, from the same strikes, scores and tests that are rolled."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from math import fsum

from rules.classic import leadership, melee
from rules.classic.battle import Battle
from rules.classic.melee import Round
from rules.classic.strikes import Strike
from rules.classic.unit import Unit
from rules.core.contacts import Contact
from rules.core.geometry import Edge
from rules.core.sides import Side
from rules.core.spread import Spread

Suffered = Mapping[str, int]
_NEGLIGIBLE = 1e-9


class Fight:
    """Every way that the next round of a unit's fight could go."""

    def __init__(self, battle: Battle, unit: Unit) -> None:
        self.round = Round(battle, battle.fight_of(unit))
        self.units = list(self.round.units.values())
        self._ids = list(self.round.units)
        ways = {(0,) * len(self.units): 1.0}
        for step in self.round.steps():
            ways = self._after(ways, step)
        self._ways = [(dict(zip(self._ids, way, strict=True)), p) for way, p in ways.items()]
        self._bonus = sum(self.round.scores(Side.RED, {}).values()) - sum(
            self.round.scores(Side.BLUE, {}).values()
        )

    def margin(self, side: Side) -> Spread:
        """A side's score less its enemy's."""
        return self._spread(lambda suffered: self._lead(side, suffered))

    def wounds(self, unit: Unit) -> Spread:
        return self._spread(lambda suffered: suffered[unit.id])

    def wiped_out(self, unit: Unit) -> float:
        return self.wounds(unit).at_least(unit.pool.left)

    def routs(self, unit: Unit) -> float:
        """The chance that a unit survives the blows, loses, and breaks."""
        fails, pool = 1 - leadership.nerve_of(unit).chance, unit.pool

        def chance(suffered: Suffered) -> float:
            left = unit.models - pool.slain(suffered[unit.id])
            if not left or self._lead(unit.side, suffered) >= 0:
                return 0
            return 1 if unit.unformed else fails * leadership.shaken_by_losing(unit, left)

        return fsum(share * chance(suffered) for suffered, share in self._ways)

    def _lead(self, side: Side, suffered: Suffered) -> int:
        red = sum(
            wounds if Side.of(id) is Side.BLUE else -wounds for id, wounds in suffered.items()
        )
        return (red + self._bonus) * (1 if side is Side.RED else -1)

    def _spread(self, of: Callable[[Suffered], int]) -> Spread:
        chances: defaultdict[int, float] = defaultdict(float)
        for suffered, share in self._ways:
            chances[of(suffered)] += share
        return Spread(chances)

    def _after(
        self, ways: Mapping[tuple[int, ...], float], step: list[Unit]
    ) -> dict[tuple[int, ...], float]:
        """Those that strike together depend only on what they had lost beforehand."""
        alike: defaultdict[tuple[int, ...], dict[tuple[int, ...], float]] = defaultdict(dict)
        for way, share in ways.items():
            alike[tuple(u.pool.slain(way[self._ids.index(u.id)]) for u in step)][way] = share
        after: defaultdict[tuple[int, ...], float] = defaultdict(float)
        for losses, some in alike.items():
            for unit, slain in zip(step, losses, strict=True):
                for strike in self.round.strikes(unit, slain):
                    some = self._struck(some, strike)
            for way, share in some.items():
                after[way] += share
        return after

    def _struck(
        self, ways: Mapping[tuple[int, ...], float], strike: Strike
    ) -> dict[tuple[int, ...], float]:
        index, outcomes = self._ids.index(strike.target), strike.wounds.items()
        most = self.units[index].pool.left
        after: defaultdict[tuple[int, ...], float] = defaultdict(float)
        for way, share in ways.items():
            for wounds, chance in outcomes:
                if share * chance > _NEGLIGIBLE:
                    total = min(way[index] + wounds, most)
                    after[(*way[:index], total, *way[index + 1 :])] += share * chance
        return after


def as_charged(battle: Battle, unit: Unit, target: Unit, edge: Edge) -> Battle:
    """A copy in which a charge has arrived, with any others that are declared on its target."""
    battle = battle.copy()
    edges = {charge.charger: charge.edge for charge in battle.charges if charge.target == target.id}
    for id, face in (edges | {unit.id: edge}).items():
        charger = battle.units[id]
        battle.disengage(charger)
        charger.leave_combat()
        charger.block, charger.charged = charger.block.flush_with(target.block, face), True
        battle.engage(Contact(id, Edge.FRONT, target.id, face))
    return battle


def if_charged(battle: Battle, unit: Unit, target: Unit, edge: Edge) -> Fight:
    """The fight if the target holds."""
    return Fight(as_charged(battle, unit, target, edge), unit)


def if_caught(battle: Battle, unit: Unit, router: Unit, edge: Edge) -> Strike:
    after = as_charged(battle, unit, router, edge)
    contact = Contact(unit.id, Edge.FRONT, router.id, edge)
    return melee.free_strike(after, after.units[unit.id], router, contact)


def routs_under_fire(shot: Strike, target: Unit) -> float:
    """With what it has lost to missiles already this turn."""

    def tests(slain: int) -> bool:
        return slain < target.models and leadership.shaken_by_fire(target, slain)

    return target.pool.losses(shot.wounds).chance(tests) * (1 - leadership.nerve_of(target).chance)
