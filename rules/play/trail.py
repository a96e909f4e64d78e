"""What a run of orders has left on the board: arrows, losses, and marks where units fell."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby, pairwise
from typing import Any, NamedTuple, Self

from rules.core.chance.events import Attacked, Destroyed, Event, Moved, Wounded
from rules.core.game.ruleset import Ruleset
from rules.core.sides import Side
from rules.core.table.geometry import Point
from rules.core.table.scene import Arrow, Fallen, Piece, Scene, Stroke

_ARRIVALS = ("deploy", "raise")
_CHARGES = ("charge", "failed charge", "chase", "pursuit", "advance", "follow-up")
_FLIGHTS = ("flight", "retreat", "evade", "drive back", "fall back", "push-back")
_MOVES = dict.fromkeys(_CHARGES, Stroke.CHARGE) | dict.fromkeys(_FLIGHTS, Stroke.FLIGHT)
"""This gives the stroke for an event's `how`. Any other move is a plain one."""
_ATTACKS = {
    "shoot": Stroke.SHOT,
    "shot": Stroke.SHOT,
    "spell": Stroke.SPELL,
    "ability": Stroke.SPELL,
}
"""Blows in melee get no arrow, since the board already marks the contact."""
_SHORTEST = 1 / 50
"""A move of less than this share of the table's width would only clutter the board."""


class Order(NamedTuple):
    """All that a trail needs to know of one order."""

    events: Sequence[Event]
    places: Mapping[str, Point]
    """The units that its events show stood here before it."""

    @classmethod
    def given_in(cls, ruleset: Ruleset[Any], battle: Any, events: Sequence[Event]) -> Self:
        return cls(events, places(ruleset, battle, events))


def places(ruleset: Ruleset[Any], battle: Any, events: Sequence[Event]) -> dict[str, Point]:
    """Say where the units that some events show stood before them, as far as the public saw."""
    named = {unit for event in events if not event.secret for unit in _shown_by(event)}
    shown = ruleset.views.shown(battle, None)
    return {unit.id: unit.stance.centre for unit in shown if unit.id in named}


def told(scene: Scene, orders: Sequence[Order]) -> Scene:
    """Add the trail of some orders to the scene that they led to. Secret events leave none.

    The scene already has the arrows of the last order, with the very paths that were taken.
    """
    trail = _Trail()
    for number, order in enumerate(orders, 1):
        trail.places.update(order.places)
        for event in order.events:
            if not event.secret:
                trail.follow(event, drawn=number < len(orders))
    arrows = *trail.moves(_SHORTEST * scene.table.width), *trail.attacks.values()
    return replace(
        scene,
        pieces=tuple(map(trail.with_losses, scene.pieces)),
        arrows=(*arrows, *scene.arrows),
        fallen=tuple(trail.fallen),
    )


def _shown_by(event: Event) -> tuple[str, ...]:
    match event:
        case Moved() | Destroyed():
            return (event.unit,)
        case Attacked() if event.how in _ATTACKS:
            return event.unit, event.target
    return ()


class _Trail:
    def __init__(self) -> None:
        self.attacks: dict[tuple[str, str], Arrow] = {}
        self.fallen: list[Fallen] = []
        self.places: dict[str, Point] = {}
        self._legs = defaultdict[str, list[tuple[Stroke, Point, Point]]](list)
        self._wounds, self._slain = Counter[str](), Counter[str]()

    def follow(self, event: Event, drawn: bool) -> None:
        match event:
            case Moved(unit=unit):
                if drawn and unit in self.places and event.how not in _ARRIVALS:
                    stroke = _MOVES.get(event.how, Stroke.MOVE)
                    self._legs[unit].append((stroke, self.places[unit], event.to))
                self.places[unit] = event.to
            case Attacked(unit=unit, target=target) if drawn and event.how in _ATTACKS:
                if unit != target and {unit, target} <= self.places.keys():
                    path = self.places[unit], self.places[target]
                    arrow = Arrow(_ATTACKS[event.how], Side.of(unit), path, earlier=True)
                    self.attacks[unit, target] = arrow
            case Wounded(unit=unit):
                self._wounds[unit] += event.wounds
                self._slain[unit] += event.slain
            case Destroyed(unit=unit) if unit in self.places:
                self.fallen.append(Fallen(unit, Side.of(unit), self.places[unit]))

    def moves(self, shortest: float) -> Iterator[Arrow]:
        """Make one arrow of each unit's moves, and another only where their kind changes."""
        for unit, legs in self._legs.items():
            for stroke, alike in groupby(legs, key=lambda leg: leg[0]):
                _, starts, ends = zip(*alike, strict=True)
                path = starts[0], *ends
                if sum(a.distance_to(b) for a, b in pairwise(path)) >= shortest:
                    yield Arrow(stroke, Side.of(unit), path, earlier=True)

    def with_losses(self, piece: Piece) -> Piece:
        tally = self._wounds if piece.strength and piece.strength.in_wounds else self._slain
        return replace(piece, lost=tally[piece.id]) if tally[piece.id] else piece
