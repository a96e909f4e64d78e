"""The computer's Command phase: initiative first, then brigade by brigade."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

from rules.brigades import victory
from rules.brigades.battle import Battle
from rules.brigades.computer import worth
from rules.brigades.mechanics.fighting import volleys
from rules.brigades.mechanics.fighting.melee import Round
from rules.brigades.mechanics.instructions import order_for
from rules.brigades.mechanics.movement import charges
from rules.brigades.mechanics.table.shapes import Formation, clusters, merged
from rules.brigades.phases.command import (
    activations,
    ambush_orders,
    commanders,
    initiative,
    options,
)
from rules.brigades.phases.command.activations import Activation
from rules.brigades.profiles import Kind
from rules.brigades.shape_words import Form
from rules.brigades.unit import Unit
from rules.brigades.verbs import HomeBack, Support
from rules.brigades.vocabulary import BuiltIn
from rules.core.game.answers import Level
from rules.core.orders.order import Order
from rules.core.orders.steps import HOLD, Charge, Face, GoTo, Step
from rules.core.table.geometry import turn_between

_LONG_SHOT = 0.25
"""No order is tried at a lower chance, unless there is nothing else to order."""
_PUSH_ON = 0.55
"""A further move needs this chance, while other brigades are waiting."""
_PER_CM = 2
"""Each centimetre of marching takes this much off a target's worth."""
_ASKEW = 30
_CAUTION = 20
_EASY_SLIPS = 0.3


@dataclass(frozen=True)
class _Choice:
    order: Order
    activation: Activation
    value: float = 0


class General:
    def __init__(self, battle: Battle, level: Level, luck: random.Random) -> None:
        self.battle, self.side, self.level, self.luck = battle, battle.to_act, level, luck
        self.enemies = battle.troops(self.side.enemy)
        lead = victory.score(battle, self.side) - victory.score(battle, self.side.enemy)
        late = battle.turn >= battle.turns - 1
        self.caution = 2 * _CAUTION if lead > 0 else -_CAUTION if late else 0
        """A fight must be worth this: it guards a lead, and gambles when time is short."""
        self.free = [
            unit for unit in battle.troops(self.side) if not commanders.unfit(battle, unit)
        ]

    def next_order(self) -> Order | None:
        battle = self.battle
        if not self.enemies:
            return None
        if battle.faltering:
            return Order.to(battle.faltering[0], HOLD)
        for follower, leader in battle.followers:
            if choice := self._if_legal([battle.units[follower]], Support(leader)):
                return choice.order
        if choice := max(self._initiatives(), key=lambda each: each.value, default=None):
            return choice.order
        ordered = (choice.order for choice in self._orders())
        return next(chain(self._before_orders(), ordered), None)

    def _before_orders(self) -> Iterator[Order]:
        """List the flyers that home back, the engines that drive themselves, and the ambushes."""
        battle = self.battle
        for unit in battle.army(self.side):
            if unit.on_table and initiative.may_home(battle, unit):
                yield Order.to(unit.id, HomeBack())
            driven = unit.has(BuiltIn.SELF_DRIVEN) and unit in self.free
            if driven and (choice := self._best_charge([unit]) or self._march([unit])):
                yield choice.order
            if not battle.commander and ambush_orders.is_open(battle, unit):
                yield from (option.order for option in ambush_orders.offers(battle, unit))

    def _initiatives(self) -> Iterator[_Choice]:
        for unit in self.free:
            for enemy in initiative.provocations(self.battle, unit):
                choice = self._charge([unit], enemy)
                if choice and not choice.activation.nerve and choice.value > self._least(unit):
                    yield choice

    def _orders(self) -> Iterator[_Choice]:
        brigades = sorted(self._brigades(), key=self._urgency, reverse=True)
        for index, units in enumerate(brigades):
            last = index == len(brigades) - 1
            if self.level is Level.EASY and (
                units[0].orders > 1 or self.luck.random() < _EASY_SLIPS
            ):
                continue
            if (choice := self._best_charge(units)) and (
                last or choice.activation.chance >= _LONG_SHOT
            ):
                yield choice
            needed = 0 if last else _PUSH_ON if units[0].orders else _LONG_SHOT
            if self._chance(units) >= needed and (
                choice := self._support(units) or self._march(units)
            ):
                yield choice

    def _brigades(self) -> Iterator[list[Unit]]:
        """Group the units that touch and fight alike, if one character can reach them all."""

        def together(one: Unit, other: Unit) -> bool:
            ours, theirs = ((u.orders, u.flies, _shoots(u)) for u in (one, other))
            return ours == theirs and not (_machine(one) or _machine(other)) and one.touches(other)

        able = [unit for unit in self.free if commanders.able_to_order(self.battle, [unit])]
        for group in clusters(able, together):
            units = commanders.gathered(group)
            yield units if commanders.able_to_order(self.battle, units) else units[:1]

    def _urgency(self, units: Sequence[Unit]) -> tuple[int, bool, float]:
        """Rank a brigade, so as to finish what is begun and leave the general until last."""
        character = commanders.commander_for(self.battle, units)
        near = min(map(units[0].gap, self.enemies)) <= units[0].charge_pace
        weight = sum(unit.sheet.cost for unit in units) / 2000
        promise = self._chance(units) + weight + (0.2 if near else 0)
        return units[0].orders, character.kind is not Kind.GENERAL, promise

    def _chance(self, units: Sequence[Unit]) -> float:
        if units[0].has(BuiltIn.SELF_DRIVEN):
            return 0
        character = commanders.commander_for(self.battle, units)
        return commanders.nerve(self.battle, character, units).chance

    def _least(self, unit: Unit) -> float:
        """Say what a charge must be worth. A unit that can shoot has something better to do."""
        return (40 if _shoots(unit) else 10) + self.caution

    def _best_charge(self, units: Sequence[Unit]) -> _Choice | None:
        if units[0].kind is Kind.ARTILLERY or units[0].is_wagon:
            return None
        near = [e for e in self.enemies if any(u.within(u.charge_pace, e) for u in units)]
        choices = []
        for enemy in sorted(near, key=lambda e: self._appeal(units, e), reverse=True)[:3]:
            nearest = min(units, key=enemy.gap)
            choice = self._charge(units, enemy) or (
                len(units) > 1 and self._charge([nearest], enemy)
            )
            if choice and choice.value > self._least(units[0]):
                choices.append(choice)
        return max(choices, key=lambda each: each.value, default=None)

    def _charge(self, units: Sequence[Unit], enemy: Unit) -> _Choice | None:
        battle, step = self.battle, Charge(enemy.id)
        if not (planned := activations.plan_if_legal(battle, units, step)):
            return None
        activation, after = planned
        charge = activation.charges[0]
        value = worth.of_round(Round.around(after, charge.unit), self.side)
        fights = {battle.layout.engagement_of(id) for id in after.layout.engagement_of(charge.unit)}
        value -= sum(
            worth.of_round(Round.around(battle, each[0]), self.side) for each in fights if each
        )
        charger = battle.units[charge.unit]
        shots = charges.closing_fire(battle.without_standing_orders(), charge)
        value -= 2 * worth.mean_hits(charger, shots) * worth.of_hit(charger)
        return _Choice(order_for(units, step), activation, value)

    def _support(self, units: Sequence[Unit]) -> _Choice | None:
        unit = units[0]
        if _shoots(unit):
            return None
        friends = options.to_support(self.battle, unit)
        return next(filter(None, (self._if_legal([unit], Support(f.id)) for f in friends)), None)

    def _march(self, units: Sequence[Unit]) -> _Choice | None:
        lead, whole = units[0], merged(unit.footprint for unit in units)
        if _shoots(lead) and any(volleys.targets(self.battle, unit) for unit in units):
            return None
        target = (
            min(self.enemies, key=lead.gap)
            if _shoots(lead)
            else max(self.enemies, key=lambda e: self._appeal(units, e))
        )
        heading = whole.centre.bearing_to(target.footprint.centre)
        distance = whole.gap(target.footprint) - self._stand_off(units, target)
        askew = abs(turn_between(whole.facing, heading)) > _ASKEW
        step, face = GoTo(target.id), Face(target.id)
        if len(units) == 1 and lead.formation is Formation.IRREGULAR:
            then = step if distance > lead.half_pace else face
            return self._if_legal(units, Form(Formation.LINE), then)
        if distance < 3:
            return self._if_legal(units, face) if askew else None
        if distance < min(unit.pace for unit in units):
            facing = target.id if askew or len(units) == 1 else None
            step = GoTo(whole.centre.step(heading, distance).rounded(), facing)
        choice = self._if_legal(units, step) or self._if_legal(units, GoTo(target.id))
        return choice if choice and choice.activation.moves[0].cost >= 2 else None

    def _stand_off(self, units: Sequence[Unit], target: Unit) -> float:
        """Say where to stop: close in if a charge is likely to follow, or else out of reach."""
        lead = units[0]
        if _shoots(lead):
            in_range = lead.shooting_range - 7
            return in_range if lead.gap(target) > lead.shooting_range else in_range / 2
        if worth.of_match(units, target) < self.caution:
            return initiative.RANGE + 12
        waited = min(map(target.gap, units)) < initiative.RANGE + 5
        follows = lead.orders < commanders.MOST_ORDERS - 1 and self._chance(units) >= 0.7
        if waited or follows:
            return min(lead.charge_pace * 0.6, min(map(target.gap, units)) / 2 if waited else 30)
        return initiative.RANGE + 1

    def _appeal(self, units: Sequence[Unit], enemy: Unit) -> float:
        return (
            worth.of_match(units, enemy) - _PER_CM * units[0].gap(enemy) * 20 / units[0].charge_pace
        )

    def _if_legal(self, units: Sequence[Unit], *steps: Step) -> _Choice | None:
        planned = activations.plan_if_legal(self.battle, units, *steps)
        return _Choice(order_for(units, *steps), planned[0]) if planned else None


def _shoots(unit: Unit) -> bool:
    """Say whether shooting is what a unit does best."""
    return bool(unit.profile.shots) and not unit.has(BuiltIn.MUST_PURSUE)


def _machine(unit: Unit) -> bool:
    return unit.kind in (Kind.MACHINE, Kind.ARTILLERY) or bool(unit.has(BuiltIn.NEVER_BRIGADED))
