"""What a run of orders has left on the board: arrows, losses, and marks where units fell."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby, pairwise
from typing import Any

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


def places(ruleset: Ruleset[Any], battle: Any, viewer: Side | None) -> dict[str, Point]:
    """Say where each unit that a viewer can see stands."""
    return {unit.id: unit.stance.centre for unit in ruleset.views.shown(battle, viewer)}


def told(scene: Scene, start: Mapping[str, Point], orders: Sequence[Sequence[Event]]) -> Scene:
    """Add the trail of some orders to the scene that they led to. Secret events leave none.

    `start` has the units' places before the first order. The scene already has the arrows of the
    last, with the very paths that were taken.
    """
    trail = _Trail(start)
    for number, events in enumerate(orders, 1):
        for event in events:
            if not event.secret:
                trail.follow(event, drawn=number < len(orders))
    arrows = *trail.moves(_SHORTEST * scene.table.width), *trail.attacks.values()
    return replace(
        scene,
        pieces=tuple(map(trail.with_losses, scene.pieces)),
        arrows=(*arrows, *scene.arrows),
        fallen=tuple(trail.fallen),
    )


class _Trail:
    def __init__(self, start: Mapping[str, Point]) -> None:
        self.attacks: dict[tuple[str, str], Arrow] = {}
        self.fallen: list[Fallen] = []
        self._places = dict(start)
        self._legs = defaultdict[str, list[tuple[Stroke, Point, Point]]](list)
        self._wounds, self._slain = Counter[str](), Counter[str]()

    def follow(self, event: Event, drawn: bool) -> None:
        match event:
            case Moved(unit=unit):
                if drawn and unit in self._places and event.how not in _ARRIVALS:
                    stroke = _MOVES.get(event.how, Stroke.MOVE)
                    self._legs[unit].append((stroke, self._places[unit], event.to))
                self._places[unit] = event.to
            case Attacked(unit=unit, target=target) if drawn and event.how in _ATTACKS:
                if unit != target and {unit, target} <= self._places.keys():
                    path = self._places[unit], self._places[target]
                    arrow = Arrow(_ATTACKS[event.how], Side.of(unit), path, earlier=True)
                    self.attacks[unit, target] = arrow
            case Wounded(unit=unit):
                self._wounds[unit] += event.wounds
                self._slain[unit] += event.slain
            case Destroyed(unit=unit) if unit in self._places:
                self.fallen.append(Fallen(unit, Side.of(unit), self._places[unit]))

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
