"""Where characters go when they are told only to follow the army.

Their places are chosen together, so that they share the army out and leave no wing alone.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from operator import itemgetter

import numpy as np
from numpy.typing import NDArray

from rules.brigades.battle import Battle, Referee
from rules.brigades.mechanics.movement import characters
from rules.brigades.mechanics.table.footprints import Footprint
from rules.brigades.mechanics.table.shapes import apart
from rules.brigades.phases.command import commanders
from rules.brigades.profiles import Kind
from rules.brigades.special import company
from rules.brigades.special.spells import Targets
from rules.brigades.unit import Unit
from rules.brigades.vocabulary import Stat
from rules.core.chance.checks import Nerve
from rules.core.chance.events import Declared
from rules.core.refusals import Illegal
from rules.core.sides import Side
from rules.core.table.geometry import Point

_SAFE = 30
_BEHIND = 5
"""A character this far behind a unit is near enough to command, and has not joined it."""
_EDGES = 2
"""The edges of a stand and a character are at least this much nearer than their centres."""
_LED, _SECOND_CHARACTER = 20, 0.35
"""A unit gains these multiples of its need from a character in the first band, and from another."""
_THE_BATTLE = 400
"""The loss of a general ends the battle, so he counts for more than a small wing."""
_ROUNDS = 2
_CHANCES = np.array([Nerve(target, "").chance for target in range(13)])

Numbers = NDArray[np.float64]


@dataclass(frozen=True)
class _Army:
    """The troops that the characters are to serve."""

    troops: Sequence[Unit]
    needs: Numbers
    for_a_leader: float
    """A unit gains this multiple of its need from any character in the first band."""
    moved: Sequence[Footprint]
    """Each unit is likely to be here when it takes its second order."""
    spots: Sequence[Point]


class _Choices:
    """The spots open to one character. Each table has a row for a spot and a column for a unit."""

    def __init__(self, battle: Battle, character: Unit, army: _Army) -> None:
        here, pace = character.footprint.centre, character.pace
        self.spots = [
            spot if here.distance_to(spot) <= pace else here.step(here.bearing_to(spot), pace)
            for spot in (army.spots if characters.may_move(battle, character) else [here])
        ]
        gaps = _gaps(self.spots, [unit.footprint for unit in army.troops])
        first = _chances(character, army.troops, gaps, 0)
        second = _chances(character, army.troops, _gaps(self.spots, army.moved), 1)
        self.orders: Numbers = first * (1 + second)
        """A unit would obey this many of two orders, on average."""
        self.near: NDArray[np.bool_] = (first > 0) & (gaps <= commanders.BAND)
        self.costs = _costs(battle, character, self.spots, gaps, army.for_a_leader)


def follow(referee: Referee, character: Unit, station: Point) -> None:
    try:
        characters.walk(referee, character, station)
    except Illegal:
        referee.record(Declared(action="hold", unit=character.id, text=f"{character} stays put."))
    character.acted = True


def stations(
    battle: Battle, side: Side, wants: Mapping[str, float] | None = None
) -> dict[str, Point]:
    """Find a place for each character. Each tries choosing first, and the best plan wins.

    The computer gives `wants`, which says what orders are worth to each unit. Its characters may
    leave a wing that wants few, and may stand ahead of the troops.
    """
    troops, leaders = battle.troops(side), sorted(battle.characters(side), key=characters.seniority)
    if not (troops and leaders):
        return {each.id: each.footprint.centre for each in leaders}
    needs = np.array([wants[unit.id] if wants else _need(battle, unit) for unit in troops])
    moved = [_after_a_move(battle, unit) for unit in troops]
    spots = _spots(battle, troops, moved if wants else ())
    army = _Army(troops, needs, 0 if wants else _LED, moved, spots)
    choices = [_Choices(battle, each, army) for each in leaders]
    plans = (_shared_out(choices[n:] + choices[:n], army) for n in range(len(choices)))
    _, picked = max(plans, key=itemgetter(0))
    return {each.id: own.spots[picked[own]] for each, own in zip(leaders, choices, strict=True)}


def _shared_out(choices: list[_Choices], army: _Army) -> tuple[float, dict[_Choices, int]]:
    """Have each character take the spot that adds most to the rest, and rate the plan."""
    picked: dict[_Choices, int] = {}
    for own in choices * _ROUNDS:
        picked.pop(own, None)
        best, second, led, costs = own.orders, np.zeros(len(army.needs)), own.near, own.costs
        for other, spot in picked.items():
            second = np.maximum(second, np.minimum(best, other.orders[spot]))
            best = np.maximum(best, other.orders[spot])
            led, costs = led | other.near[spot], costs + other.costs[spot]
        served = army.for_a_leader * led + best + _SECOND_CHARACTER * second
        merits = (served @ army.needs - costs).round(2)
        picked[own] = int(merits.argmax())
    return float(merits.max()), picked


def _spots(battle: Battle, troops: Sequence[Unit], moved: Sequence[Footprint]) -> list[Point]:
    """List a spot behind or beside each unit, and any on its way, where a character joins none."""

    def is_clear(spot: Point) -> bool:
        alone = all(u.footprint.bounds.distance_to(spot) > _BEHIND - _EDGES for u in troops)
        return alone and battle.table.margin(spot) >= _EDGES

    spots: list[Point] = []
    for block in (unit.footprint.bounds for unit in troops):
        flanks = ((way * (block.width / 2 + _BEHIND), 0) for way in battle.layout.ways(block))
        around = (block.point(*each) for each in ((0, -block.depth / 2 - _BEHIND), *flanks))
        spots += islice(filter(is_clear, around), 1)
    ahead = (
        u.footprint.centre.midway_to(end.centre) for u, end in zip(troops, moved, strict=False)
    )
    spots += filter(is_clear, ahead)
    return sorted(spots or [unit.footprint.centre for unit in troops], key=battle.layout.remoteness)


def _after_a_move(battle: Battle, unit: Unit) -> Footprint:
    here = unit.footprint
    enemies = (enemy.footprint.centre for enemy in battle.troops(unit.side.enemy))
    goal = min(
        enemies,
        key=lambda each: (apart(here.centre, each), *battle.layout.remoteness(each)),
        default=here.centre,
    )
    distance = min(here.centre.distance_to(goal) - commanders.BAND, unit.pace, _SAFE)
    return here.slid(here.centre.bearing_to(goal), distance) if distance > 0 else here


def _gaps(spots: Sequence[Point], places: Sequence[Footprint]) -> Numbers:
    centres = np.array([complex(*stand.centre) for place in places for stand in place.stands])
    lengths = abs(np.array([complex(*spot) for spot in spots])[:, np.newaxis] - centres)
    firsts = np.cumsum([0, *(len(place.stands) for place in places[:-1])])
    gaps: Numbers = (np.minimum.reduceat(lengths, firsts, axis=1) - _EDGES).round(4)
    return gaps


def _chances(character: Unit, troops: Sequence[Unit], gaps: Numbers, penalty: int) -> Numbers:
    heard = gaps <= [_reach(character, unit) for unit in troops]
    bands = np.ceil(gaps / commanders.BAND).clip(1).astype(int) - 1
    penalties = penalty + bands * [unit.stat(Stat.DISTANCE_PENALTY, 1) for unit in troops]
    command = character.stat(Stat.COMMAND, character.profile.command or 0)
    chances: Numbers = heard * _CHANCES[(command - penalties).clip(0, 12)]
    return chances


def _reach(character: Unit, unit: Unit) -> float:
    barred = company.bar_to_order(character, unit)
    return -np.inf if barred else commanders.order_range(character, unit)


def _need(battle: Battle, unit: Unit) -> float:
    if unit.immobile or unit.in_laager or unit.kind is Kind.ARTILLERY:
        return unit.sheet.cost / 10
    return (unit.sheet.cost + 50) * (0.5 if battle.engaged(unit) else 1)


def _costs(
    battle: Battle, character: Unit, spots: Sequence[Point], gaps: Numbers, for_a_leader: float
) -> Numbers:
    """Weigh the walk to each spot, its danger and, for a wizard, its distance from a target."""
    walks: Numbers = np.array([character.footprint.centre.distance_to(spot) for spot in spots])
    if not (enemies := battle.troops(character.side.enemy)):
        return walks / 5
    front = _gaps(spots, [enemy.footprint for enemy in enemies]).min(axis=1)
    refuges = (gaps <= characters.ESCAPE).sum(axis=1).clip(1)
    stake = (
        _THE_BATTLE * (1 + for_a_leader) if character.kind is Kind.GENERAL else character.sheet.cost
    )
    peril = (1 - front / _SAFE).clip(0) * stake / refuges**2
    keenness = (
        3 if any(spell.targets is not Targets.CASTER for spell in character.sheet.spells) else 0.1
    )
    costs: Numbers = walks / 5 + peril + keenness * front.clip(_SAFE - _BEHIND)
    return costs
