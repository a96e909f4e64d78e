"""The odds of a charge: the real move, then the fight under each answer open to the target."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from itertools import product
from math import fsum, prod

from rules.classic.battle import Battle, DeclaredCharge, PhaseName, Referee
from rules.classic.mechanics import casualties, charge_moves, leadership, odds, psychology, routs
from rules.classic.mechanics.strikes import Strike
from rules.classic.unit import Unit
from rules.core.chance.dice import LooseDice
from rules.core.table.geometry import HAIR


def at_combat(battle: Battle) -> Battle:
    """Copy a battle as the next Combat phase would find it, if nobody shot at the chargers."""
    battle = battle.copy()
    if battle.phase in (PhaseName.RESERVES, PhaseName.RALLYING):
        battle.skip_to_next_turn()
    charge_moves.run_all_in(battle)
    battle.enter(PhaseName.COMBAT)
    return battle


class ChargeOdds:
    """The odds of one charge, made together with all the others that are declared."""

    def __init__(
        self, battle: Battle, charge: DeclaredCharge, arrived: Battle | None = None
    ) -> None:
        """`arrived` is `at_combat(battle)`, for a caller that weighs many charges."""
        self.battle, self.charge = battle, charge
        self.unit, self.target = battle.units[charge.charger], battle.units[charge.target]
        self.arrived = arrived.copy() if arrived else at_combat(battle)
        self._charges = list(battle.charges)
        if charge not in battle.charges:
            self._charges.append(charge)
            charge_moves.run_in(Referee(self.arrived, LooseDice(0)), charge)

    @property
    def arrives(self) -> bool:
        """Say whether it arrives. It may fall short, or an earlier charger may leave no room."""
        return self.arrived.units[self.unit.id].charged

    def suppose_it_arrives(self) -> None:
        """Put the charger in contact anyway, for the odds of a charge that cannot be made."""
        others = tuple(each for each in self.battle.charges if each != self.charge)
        arrived = at_combat(replace(self.battle, charges=others))
        self.arrived = odds.as_charged(arrived, self.unit, self.target, self.charge.edge)

    @cached_property
    def fight(self) -> odds.Fight:
        """Give the odds of the fight if the target holds."""
        return odds.Fight(self.arrived, self.unit)

    @property
    def deadly(self) -> bool:
        """Say whether the charger is more likely than not to be wiped out in the first round."""
        return self.arrives and not self.target.fleeing and self.fight.wiped_out(self.unit) > 0.5

    @cached_property
    def volleys(self) -> list[Strike]:
        """List the shots that the target tries for in turn, until it passes a test."""
        at_target = (each for each in self._charges if each.target == self.target.id)
        shots = (charge_moves.shot_at_charger(self.battle, each) for each in at_target)
        return [shot for shot in shots if shot and shot.chain.chance]

    @cached_property
    def wins_if_shot_at(self) -> float:
        """Give the chance of winning if the target tries to stand and shoot, and may fail to."""
        nerve, unshot, wins = leadership.nerve_of(self.target).chance, 1.0, 0.0
        for shot in self.volleys:
            ways = (chance * self._wins(after, shot.target) for chance, after in self._after(shot))
            wins += unshot * nerve * fsum(ways)
            unshot *= 1 - nerve
        return wins + unshot * self.fight.margin(self.unit.side).at_least(1)

    def _wins(self, battle: Battle, victim: str) -> float:
        unit, shot_at = battle.units[self.unit.id], battle.units[victim]
        if not battle.engaged(unit):
            return 0
        # Seen from the unit that was shot, the rest of the fight is the same sum every time.
        fight = odds.Fight(battle, shot_at if battle.engaged(shot_at) else self.target)
        return fight.margin(unit.side).at_least(1)

    def _after(self, shot: Strike) -> Iterator[tuple[float, Battle]]:
        """List each way that a volley could leave the fight, with its chance."""
        victim = self.battle.units[shot.target]
        fails = 1 - leadership.nerve_of(victim).chance
        for wounds, chance in shot.wounds.map(lambda each: min(each, victim.pool.left)).items():
            after, slain = self._shot(), victim.pool.slain(wounds)
            casualties.wound(Referee(after, LooseDice(0)), after.units[victim.id], wounds)
            tests = slain < victim.models and leadership.shaken_by_fire(victim, slain)
            yield chance * (1 - fails if tests else 1), after
        if breaks := odds.routs_under_fire(shot, victim):
            yield from ((breaks * chance, after) for chance, after in self._panics(victim))

    def _panics(self, router: Unit) -> Iterator[tuple[float, Battle]]:
        """List the ways the fight could stand once a charger routs, and others panic or not."""
        chargers = (
            self.battle.units[c.charger] for c in self._charges if c.target == self.target.id
        )
        near = [
            unit
            for unit in chargers
            if unit is not router and unit.block.within(routs.PANIC_RANGE + HAIR, router.block)
        ]
        for stays in product((True, False), repeat=len(near)):
            after, tests = self._shot(), list(zip(near, stays, strict=True))
            for unit in (router, *(unit for unit, stay in tests if not stay)):
                after.disengage(unit)
            nerves = ((1 - psychology.panics(unit, router), stay) for unit, stay in tests)
            yield prod(nerve if stay else 1 - nerve for nerve, stay in nerves), after

    def _shot(self) -> Battle:
        battle = self.arrived.copy()
        battle.units[self.target.id].shot = True
        return battle
