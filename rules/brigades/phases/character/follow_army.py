"""Where characters go when they are told only to follow the army.

Their places are chosen together, so that they share the army out and leave no wing alone.
"""

from collections.abc import Mapping, Sequence
from operator import itemgetter

import numpy as np
from numpy.typing import NDArray

from rules.brigades.battle import Battle, Referee
from rules.brigades.mechanics.movement import characters
from rules.brigades.phases.command import commanders
from rules.brigades.profiles import Kind
from rules.brigades.special import company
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
_THE_BATTLE = 8000
"""The loss of a general ends the battle, so he is worth more than any wing."""
_ROUNDS = 2
_CHANCES = np.array([Nerve(target, "").chance for target in range(13)])

Numbers = NDArray[np.float64]


class _Choices:
    """The spots open to one character. Each table has a row for a spot and a column for a unit."""

    def __init__(
        self, battle: Battle, character: Unit, troops: Sequence[Unit], spots: Sequence[Point]
    ) -> None:
        here, moves = character.footprint.centre, characters.may_move(battle, character)
        pace = character.pace
        self.spots = [
            spot if here.distance_to(spot) <= pace else here.step(here.bearing_to(spot), pace)
            for spot in (spots if moves else [here])
        ]
        gaps = _gaps(self.spots, troops)
        heard = gaps <= [_reach(character, unit) for unit in troops]
        bands = np.ceil(gaps / commanders.BAND).clip(1) - 1
        penalties = bands * [unit.stat(Stat.DISTANCE_PENALTY, 1) for unit in troops]
        needed = (character.stat(Stat.COMMAND, character.profile.command or 0) - penalties).astype(
            int
        )
        first, second = (_CHANCES[(needed - later).clip(0, 12)] for later in (0, 1))
        self.orders: Numbers = heard * first * (1 + second)
        """A unit would obey this many of two orders, on average."""
        self.near: NDArray[np.bool_] = heard & (bands == 0)
        self.costs = _costs(battle, character, self.spots, gaps)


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

    `wants` says what orders are worth to each unit. Then a wing may be left, if it wants few.
    """
    troops, leaders = battle.troops(side), sorted(battle.characters(side), key=characters.seniority)
    if not (troops and leaders):
        return {each.id: each.footprint.centre for each in leaders}
    needs = np.array([wants[unit.id] if wants else _need(battle, unit) for unit in troops])
    spots, for_a_leader = _spots(battle, troops), 0 if wants else _LED
    choices = [_Choices(battle, each, troops, spots) for each in leaders]
    plans = (
        _shared_out(choices[n:] + choices[:n], needs, for_a_leader) for n in range(len(choices))
    )
    _, picked = max(plans, key=itemgetter(0))
    return {each.id: own.spots[picked[own]] for each, own in zip(leaders, choices, strict=True)}


def _shared_out(
    choices: list[_Choices], needs: Numbers, for_a_leader: float
) -> tuple[float, dict[_Choices, int]]:
    """Have each character take the spot that adds most to the rest, and rate the plan."""
    picked: dict[_Choices, int] = {}
    for own in choices * _ROUNDS:
        picked.pop(own, None)
        best, second, led, costs = own.orders, np.zeros(len(needs)), own.near, own.costs
        for other, spot in picked.items():
            second = np.maximum(second, np.minimum(best, other.orders[spot]))
            best = np.maximum(best, other.orders[spot])
            led, costs = led | other.near[spot], costs + other.costs[spot]
        merits = ((for_a_leader * led + best + _SECOND_CHARACTER * second) @ needs - costs).round(2)
        picked[own] = int(merits.argmax())
    return float(merits.max()), picked


def _spots(battle: Battle, troops: Sequence[Unit]) -> list[Point]:
    """List a spot behind each unit, or else beside it, where a character would join none."""
    spots = []
    for unit in troops:
        block = unit.footprint.bounds
        flanks = ((way * (block.width / 2 + _BEHIND), 0) for way in battle.layout.ways(block))
        around = [block.point(*each) for each in ((0, -block.depth / 2 - _BEHIND), *flanks)]
        clear = (
            spot
            for spot in around
            if battle.table.margin(spot) >= _EDGES
            and all(u.footprint.bounds.distance_to(spot) > _BEHIND - _EDGES for u in troops)
        )
        spots.append(next(clear, None))
    found = [spot for spot in spots if spot] or [unit.footprint.centre for unit in troops]
    return sorted(found, key=battle.layout.remoteness)


def _gaps(spots: Sequence[Point], units: Sequence[Unit]) -> Numbers:
    centres = np.array([complex(*stand.centre) for unit in units for stand in unit.stands])
    apart = abs(np.array([complex(*spot) for spot in spots])[:, np.newaxis] - centres)
    firsts = np.cumsum([0, *(len(unit.stands) for unit in units[:-1])])
    gaps: Numbers = (np.minimum.reduceat(apart, firsts, axis=1) - _EDGES).round(4)
    return gaps


def _reach(character: Unit, unit: Unit) -> float:
    barred = company.bar_to_order(character, unit)
    return -np.inf if barred else commanders.order_range(character, unit)


def _need(battle: Battle, unit: Unit) -> float:
    if unit.immobile or unit.in_laager or unit.kind is Kind.ARTILLERY:
        return unit.sheet.cost / 10
    return (unit.sheet.cost + 50) * (0.5 if battle.engaged(unit) else 1)


def _costs(battle: Battle, character: Unit, spots: Sequence[Point], gaps: Numbers) -> Numbers:
    """Weigh the walk to each spot, its danger and, for a wizard, its distance from a target."""
    walks: Numbers = np.array([character.footprint.centre.distance_to(spot) for spot in spots])
    if not (enemies := battle.troops(character.side.enemy)):
        return walks / 5
    front = _gaps(spots, enemies).min(axis=1)
    refuges = (gaps <= characters.ESCAPE).sum(axis=1).clip(1)
    stake = _THE_BATTLE if character.kind is Kind.GENERAL else character.sheet.cost
    peril = (1 - front / _SAFE).clip(0) * stake / refuges**2
    keenness = 6 if character.sheet.spells else 0.1
    costs: Numbers = walks / 5 + peril + keenness * front.clip(_SAFE - _BEHIND)
    return costs
