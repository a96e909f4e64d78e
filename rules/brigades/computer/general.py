"""The computer's Command phase: initiative first, then the orders that gain most for their risk."""

import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain

from rules.brigades.battle import Battle
from rules.brigades.computer import ambushes
from rules.brigades.computer.ideas import Idea, Planner
from rules.brigades.computer.outlook import Outlook
from rules.brigades.computer.troops import Brigade
from rules.brigades.computer.worth import Stakes
from rules.brigades.mechanics.table.shapes import Formation, clusters
from rules.brigades.phases.command import activations, commanders, initiative
from rules.brigades.profiles import Kind
from rules.brigades.unit import Unit
from rules.brigades.verbs import By, Evade, HomeBack, Support
from rules.brigades.vocabulary import BuiltIn
from rules.core.chance.checks import Nerve
from rules.core.game.answers import Level
from rules.core.orders.order import Order
from rules.core.orders.steps import HOLD, Charge
from rules.core.refusals import if_legal

_LEAST_GAIN = 1.5
_HALF_PACE = 0.45
"""A first order to move gains this share even if it fails."""
_WORTH_EVADING = 15
_EASY_SLIPS = 0.3


@dataclass(eq=False)
class _Request:
    """A brigade's ideas, the best first, and each character's chance of ordering it."""

    planner: Planner
    ideas: list[Idea]
    chances: dict[str, float] = field(default_factory=dict)

    def expected(self, character: str) -> float:
        idea, chance = self.ideas[0], self.chances.get(character, 0)
        first = character in self.chances and not self.planner.brigade.lead.orders
        return idea.gain * (chance + (1 - chance) * (_HALF_PACE if first and idea.is_a_move else 0))

    def urgency(self, character: str) -> float:
        """Orders that stop at the first failure gain most if they are given in this sequence."""
        return self.expected(character) / (1.01 - self.chances.get(character, 0))

    def try_best(self) -> None:
        """Put the best idea to the rules. It takes its new place in the list, or else drops out."""
        ideas = filter(None, (self.planner.tried(self.ideas[0]), *self.ideas[1:]))
        self.ideas = _worthwhile(ideas)


class General:
    def __init__(self, battle: Battle, level: Level, luck: random.Random) -> None:
        self.battle, self.side, self.level, self.luck = battle, battle.to_act, level, luck
        self.outlook = Outlook.of(battle, Stakes.of(battle, self.side))
        self.free = [u for u in battle.troops(self.side) if not commanders.unfit(battle, u)]
        able = (each for each in battle.characters(self.side) if not each.finished)
        self.general = next((each.id for each in able if each.kind is Kind.GENERAL), "")

    def next_order(self) -> Order | None:
        battle = self.battle
        if not self.outlook.enemies:
            return None
        if battle.faltering:
            idea = _best(self._planner(battle.each(battle.faltering), halved=True))
            return idea.order() if idea else Order.to(battle.faltering[0], HOLD)
        for follower, leader in battle.followers:
            if activations.plan_if_legal(battle, [battle.units[follower]], Support(leader)):
                return Order.to(follower, Support(leader))
        if idea := max(self._initiatives(), key=lambda each: each.gain, default=None):
            return idea.order()
        return next(chain(self._before_orders(), self._orders()), None)

    def _planner(
        self, units: Sequence[Unit], next_order: float = 0, halved: bool = False
    ) -> Planner:
        return Planner(self.battle, self.outlook, Brigade(tuple(units)), next_order, halved)

    def _initiatives(self) -> Iterator[Idea]:
        battle = self.battle
        for unit in self.free:
            planner = self._planner([unit])
            for enemy in initiative.provocations(battle, unit):
                if initiative.may_charge(battle, unit, enemy):
                    idea = planner.tried(Idea((unit.id,), (Charge(enemy.id),), 0))
                    if idea and idea.gain > _LEAST_GAIN:
                        yield idea
                if evasion := if_legal(initiative.evasion, battle, unit, None, enemy):
                    gain = planner.gain_by_sliding(evasion.heading, evasion.distance)
                    if gain > _WORTH_EVADING and not evasion.crossed:
                        yield Idea((unit.id,), (Evade(enemy=enemy.id),), gain)

    def _before_orders(self) -> Iterator[Order]:
        """List the flyers that home back, the engines that drive themselves, and the ambushes."""
        battle = self.battle
        for unit in battle.troops(self.side):
            if initiative.may_home(battle, unit):
                yield Order.to(unit.id, HomeBack())
            if unit.has(BuiltIn.SELF_DRIVEN) and unit in self.free:
                yield from (idea.order() for idea in [_best(self._planner([unit]))] if idea)
        if not battle.commander:
            yield from ambushes.springings(battle, self.outlook)

    def _orders(self) -> Iterator[Order]:
        requests = [self._request(units) for units in self._brigades() if not self._slips(units)]
        while requests := [request for request in requests if request.ideas]:
            request, character = self._pick(requests)
            idea = request.ideas[0]
            if not idea.is_tried:
                request.try_best()
                continue
            units = self.battle.each(idea.units)
            if commanders.commander_for(self.battle, units).id == character:
                yield idea.order()
            yield idea.order(*idea.steps[:-1], By(idea.steps[-1], character))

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

    def _request(self, units: Sequence[Unit]) -> _Request:
        able = commanders.able_to_order(self.battle, units)
        nerves = {each.id: commanders.nerve(self.battle, each, units) for each in able}
        best = max(nerve.target for nerve in nerves.values())
        has_more = units[0].orders + 1 < commanders.MOST_ORDERS
        planner = self._planner(units, Nerve(best - 2, "").chance if has_more else 0)
        chances = {id: nerve.chance for id, nerve in nerves.items() if nerve.chance}
        return _Request(planner, _worthwhile(planner.ideas()) if chances else [], chances)

    def _pick(self, requests: Sequence[_Request]) -> tuple[_Request, str]:
        """Choose the next order and who gives it. The general, whose failure ends all, is last."""
        current, general = self.battle.commander, self.general
        fresh = [each for each in requests if not each.planner.brigade.lead.orders]

        def relief(request: _Request, character: str) -> float:
            """Say what is gained if another takes an order off the general's hands."""
            rest = [each for each in fresh if each is not request]
            return request.expected(character) + _total(rest, general) - _total(fresh, general)

        shared = {
            (request, character): gain
            for request in fresh
            for character in request.chances
            if character != general != current or not general
            if (gain := relief(request, character)) > 0
        }
        begun = [each for each in requests if each not in fresh]
        if current and (request := max(begun, key=lambda r: r.urgency(current), default=None)):
            others = max((g for (_, c), g in shared.items() if c == current), default=0)
            at_risk = _total(fresh, general) if current == general else others
            if request.expected(current) >= (1 - request.chances[current]) * at_risk:
                return request, current
        if shared:
            own = {pair: gain for pair, gain in shared.items() if pair[1] == current} or shared
            return max(own, key=lambda pair: own[pair] / (1.01 - pair[0].chances[pair[1]]))
        request = max(fresh, key=lambda each: each.urgency(general))
        return request, general if general in request.chances else next(iter(request.chances))


def _total(requests: Sequence[_Request], character: str) -> float:
    """Give what a character can expect from some orders, up to its first failure."""
    total, going = 0.0, 1.0
    for request in sorted(requests, key=lambda each: -each.urgency(character)):
        total += going * request.expected(character)
        going *= request.chances.get(character, 1)
    return total


def _worthwhile(ideas: Iterable[Idea]) -> list[Idea]:
    return sorted((idea for idea in ideas if idea.gain > _LEAST_GAIN), key=lambda idea: -idea.gain)


def _best(planner: Planner) -> Idea | None:
    request = _Request(planner, _worthwhile(planner.ideas()))
    while request.ideas and not request.ideas[0].is_tried:
        request.try_best()
    return next(iter(request.ideas), None)


def _goes_alone(unit: Unit) -> bool:
    return unit.in_laager or unit.formation is Formation.IRREGULAR
