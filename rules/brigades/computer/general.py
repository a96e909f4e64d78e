"""The computer's Command phase: initiative first, then the orders that gain most for their risk."""

import random
from collections.abc import Iterator, Sequence
from itertools import chain

from rules.brigades.battle import Battle
from rules.brigades.computer import ambushes, requests
from rules.brigades.computer.ideas import Idea, Planner
from rules.brigades.computer.outlook import Outlook
from rules.brigades.computer.requests import Request
from rules.brigades.computer.troops import Brigade
from rules.brigades.computer.worth import Stakes
from rules.brigades.mechanics.table.footprints import Formation
from rules.brigades.mechanics.table.shapes import clusters
from rules.brigades.phases.command import activations, commanders, initiative
from rules.brigades.unit import Unit
from rules.brigades.verbs import By, Evade, HomeBack, Support
from rules.brigades.vocabulary import BuiltIn
from rules.core.game.answers import Level
from rules.core.orders.order import Order
from rules.core.orders.steps import HOLD, Charge
from rules.core.refusals import if_legal

_WORTH_EVADING = 25
_EASY_SLIPS = 0.3


class General:
    def __init__(self, battle: Battle, level: Level, luck: random.Random) -> None:
        self.battle, self.side, self.level, self.luck = battle, battle.to_act, level, luck
        self.outlook = Outlook.of(battle, Stakes.of(battle, self.side))
        self.free = [u for u in battle.troops(self.side) if not commanders.unfit(battle, u)]

    def next_order(self) -> Order | None:
        battle = self.battle
        if not self.outlook.enemies:
            return None
        if battle.faltering:
            idea = Request(self._planner(battle.each(battle.faltering), halved=True)).best()
            return idea.order() if idea else Order.to(battle.faltering[0], HOLD)
        for follower, leader in battle.followers:
            if activations.plan_if_legal(battle, [battle.units[follower]], Support(leader)):
                return Order.to(follower, Support(leader))
        if idea := max(self._initiatives(), key=lambda each: each.gain, default=None):
            return idea.order()
        return next(chain(self._before_orders(), self._orders()), None)

    def _planner(self, units: Sequence[Unit], halved: bool = False) -> Planner:
        return Planner(self.battle, self.outlook, Brigade(tuple(units)), halved)

    def _initiatives(self) -> Iterator[Idea]:
        battle = self.battle
        for unit in self.free:
            planner = self._planner([unit])
            for enemy in initiative.provocations(battle, unit):
                if initiative.may_charge(battle, unit, enemy):
                    idea = planner.tried(Idea((unit.id,), (Charge(enemy.id),), 0))
                    if idea and idea.gain > requests.LEAST_GAIN:
                        yield idea
                if evasion := if_legal(initiative.evasion, battle, unit, None, enemy):
                    gain = planner.gain_by_sliding(evasion.heading, evasion.distance)
                    if gain > _WORTH_EVADING and not evasion.crossed:
                        yield Idea((unit.id,), (Evade(enemy=enemy.id),), gain)

    def _before_orders(self) -> Iterator[Order]:
        """List the flyers that home back, the engines that drive themselves, and the ambushes."""
        battle = self.battle
        for unit in battle.troops(self.side):
            if initiative.may_home(battle, unit) and self._is_safe_at_home(unit):
                yield Order.to(unit.id, HomeBack())
            driven = unit.has(BuiltIn.SELF_DRIVEN) and unit in self.free
            if driven and (idea := Request(self._planner([unit])).best()):
                yield idea.order()
        if not battle.commander:
            yield from ambushes.springings(battle, self.outlook)

    def _is_safe_at_home(self, flyer: Unit) -> bool:
        """A flyer keeps its facing as it homes back, and so may land with its back to the enemy."""
        brigade, home = Brigade((flyer,)), initiative.home_for(self.battle, flyer).footprint.centre
        here, there = (
            self.outlook.at(brigade, each) for each in (brigade.place, brigade.place.at(home))
        )
        return sum(there.danger) <= sum(here.danger) + _WORTH_EVADING

    def _orders(self) -> Iterator[Order]:
        battle = self.battle
        asking = [self._request(units) for units in self._brigades() if not self._slips(units)]
        while asking := [each for request in asking for each in self._if_stuck(request)]:
            request, character = requests.pick(asking, battle.commander)
            if not (idea := request.ideas[0]).is_tried:
                request.try_best()
            elif commanders.commander_for(battle, battle.each(idea.units)).id == character:
                yield idea.order()
            else:
                yield idea.order(*idea.steps[:-1], By(idea.steps[-1], character))

    def _request(self, units: Sequence[Unit]) -> Request:
        return Request(self._planner(units), commanders.able_to_order(self.battle, units))

    def _if_stuck(self, request: Request) -> Iterator[Request]:
        """Keep a request that has ideas. A distant brigade that has none tries in halves."""
        brigade = request.planner.brigade
        if request.ideas:
            yield request
        elif len(brigade.units) > 1 and self.outlook.at(brigade, brigade.place).progress:
            abreast = sorted(brigade.units, key=lambda u: brigade.place.locate(u.footprint.centre))
            middle = len(abreast) // 2
            for half in (abreast[:middle], abreast[middle:]):
                if commanders.could_order(self.battle, half):
                    yield from self._if_stuck(self._request(half))

    def _slips(self, units: Sequence[Unit]) -> bool:
        easy = self.level is Level.EASY
        return easy and (units[0].orders > 1 or self.luck.random() < _EASY_SLIPS)

    def _brigades(self) -> Iterator[list[Unit]]:
        """Group the units that touch and move alike, if one character can reach them all."""

        def together(one: Unit, other: Unit) -> bool:
            alike = (one.orders, one.pace) == (other.orders, other.pace)
            return alike and not (_goes_alone(one) or _goes_alone(other)) and one.touches(other)

        able = [unit for unit in self.free if commanders.able_to_order(self.battle, [unit])]
        for group in clusters(able, together):
            while group:
                units = commanders.gathered(group)
                units = units if commanders.could_order(self.battle, units) else units[:1]
                if commanders.could_order(self.battle, units):
                    yield units
                group = [unit for unit in group if all(unit is not each for each in units)]


def _goes_alone(unit: Unit) -> bool:
    return unit.in_laager or unit.formation is Formation.IRREGULAR
