"""The odds of a coming round of combat, allowing for all that may happen before it."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product

from rules.brigades.battle import DRY_RUN_DICE, Battle, Referee
from rules.brigades.mechanics.fighting import firing, strikes, targets
from rules.brigades.mechanics.fighting.melee import Round
from rules.brigades.mechanics.fighting.strikes import Strike
from rules.brigades.mechanics.movement import charges, moves, retreats
from rules.brigades.mechanics.movement.charge_plans import ChargeMove
from rules.brigades.mechanics.movement.moves import Move
from rules.core.chance.distribution import Distribution
from rules.core.sides import Side

_MOST_CASES = 32
"""Of the ways that several chargers could lose stands, only so many of the likeliest are fought."""


@dataclass(frozen=True)
class RoundOdds:
    margin: Distribution
    """The side that asked wins the round by this much."""
    hits: Mapping[str, Distribution]
    """Each unit takes these hits, counting any shots at its charge."""

    @property
    def wins(self) -> float:
        return self.margin.at_least(1)

    @classmethod
    def of(cls, combat: Round, side: Side) -> "RoundOdds":
        return cls(combat.margin(side), {unit.id: combat.hits_on(unit) for unit in combat.units})

    @classmethod
    def mixed(cls, cases: Sequence[tuple[float, "RoundOdds"]]) -> "RoundOdds":
        ids = dict.fromkeys(id for _, each in cases for id in each.hits)
        unhurt = Distribution.certain(0)
        return cls(
            strikes.mixed([(chance, each.margin) for chance, each in cases]),
            {
                id: strikes.mixed([(chance, each.hits.get(id, unhurt)) for chance, each in cases])
                for id in ids
            },
        )


@dataclass(frozen=True)
class Arrival:
    """One way that some moves may end, and the shots that are yet to be rolled at them."""

    chance: float
    battle: Battle
    shots: tuple[Strike, ...] = ()


def arrivals(
    battle: Battle, planned: Sequence[Move], advancing: bool = False, bonus: bool = True
) -> list[Arrival]:
    """List the ways that moves may end. There are several if a die picks a charger's zone."""

    def onward(so_far: Arrival, left: Sequence[Move]) -> Iterator[Arrival]:
        if not left or not moves.still_open(so_far.battle, left):
            yield so_far
            return
        move = left[0]
        other = charges.other_zone(so_far.battle, move) if isinstance(move, ChargeMove) else None
        ways = [move, other] if other else [move]
        for way in ways:
            referee, shots = Referee.on_a_copy(so_far.battle), so_far.shots
            if isinstance(way, ChargeMove):
                shots += tuple(charges.closing_fire(so_far.battle.without_standing_orders(), way))
                charges.arrive(referee, way, advancing, bonus)
            else:
                moves.make(referee, way)
            yield from onward(Arrival(so_far.chance / len(ways), referee.battle, shots), left[1:])

    return list(onward(Arrival(1, battle), planned))


def after(ends: Iterable[Arrival], unit: str) -> RoundOdds:
    """Give the odds of the round that a unit is in, once it has arrived."""
    return RoundOdds.mixed(
        [
            (end.chance * chance, odds)
            for end in ends
            if unit in end.battle.layout.engaged
            for chance, odds in _under_fire(end, unit)
        ]
    )


def certain_losses(battle: Battle, side: Side, units: Sequence[str]) -> list[str]:
    """List a side's units that the fights of some units would destroy, whatever the dice."""
    near = (unit for unit in battle.each(units) if battle.near_enemy(unit.side, battle.post(unit)))
    engagements = (battle.layout.engagement_of(unit.joined or unit.id) for unit in near)
    fights = dict.fromkeys(filter(None, engagements))
    return [id for fight in fights for id in _doomed(battle, side, fight)]


def _doomed(battle: Battle, side: Side, engagement: Sequence[str]) -> list[str]:
    """List a side's units that must lose the next round, and would not survive the retreat."""
    combat = Round.of(battle, engagement, targets.known_to(battle, side))
    if (best := combat.margin(side).highest) >= 0:
        return []
    what_if = battle.copy()
    losers = what_if.each(unit.id for unit in combat.army(side))
    supported = {support.unit: support.friend for support in battle.layout.supports}
    distance = math.ceil(-best / len(losers))
    retreats.rout(Referee(what_if, DRY_RUN_DICE), losers, distance, engagement, supported)
    return [unit.id for unit in battle.army(side) if what_if.units[unit.id].destroyed]


def _under_fire(end: Arrival, unit: str) -> Iterator[tuple[float, RoundOdds]]:
    """Give the odds for each number of stands that the chargers may lose on the way in."""
    battle, side = end.battle, Side.of(unit)
    engagement = battle.layout.engagement_of(unit)
    shots = {shot.target: shot for shot in end.shots if shot.target in engagement}
    if not shots:
        yield 1, RoundOdds.of(Round.of(battle, engagement, targets.known_to(battle, side)), side)
        return
    cases = [
        (math.prod(chance for chance, _, _ in losses), losses)
        for losses in product(*(_losses(battle, id, end.shots) for id in shots))
    ]
    concerned = [
        each
        for each in battle.units.values()
        if (each.joined or each.id) in engagement or (each.on_table and each.in_laager)
    ]
    for chance, losses in sorted(cases, key=lambda case: -case[0])[:_MOST_CASES]:
        what_if = replace(battle, units={each.id: each.copy() for each in concerned})
        fatal = {id: hits for id, (_, hits, _) in zip(shots, losses, strict=True)}
        spare = {id: hits for id, (_, _, hits) in zip(shots, losses, strict=True)}
        for id, shot in shots.items():
            firing.inflict(Referee(what_if, DRY_RUN_DICE), shot, fatal[id])
        layout = what_if.layout
        left = layout.engagement_of(unit) or max(layout.engagements, key=len, default=())
        combat = replace(Round.of(what_if, left, targets.known_to(what_if, side)), pending=spare)
        fought = RoundOdds.of(combat, side) if left else RoundOdds(Distribution.certain(-1), {})
        taken = {
            id: fought.hits.get(id, spare[id]) + Distribution.certain(fatal[id]) for id in shots
        }
        yield chance, RoundOdds(fought.margin, {**fought.hits, **taken})


def _losses(
    battle: Battle, id: str, shots: Sequence[Strike]
) -> list[tuple[float, int, Distribution]]:
    """For each number of stands lost, give its chance, the hits that do it, and those left."""
    unit = battle.units[id]
    parts = strikes.split(
        strikes.hits_on(unit, shots), lambda hits: (unit.hits + hits) // unit.stand_hits
    )
    fatal = {stands: max(stands * unit.stand_hits - unit.hits, 0) for stands in parts}
    return [
        (chance, fatal[stands], hits - Distribution.certain(fatal[stands]))
        for stands, (chance, hits) in parts.items()
    ]
