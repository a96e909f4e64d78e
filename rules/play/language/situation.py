"""The battle as the speaker sees it, and the units and places that their nouns stand for."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, TypeVar

import shapely
from shapely.geometry.base import BaseGeometry

from rules.core.game.answers import DryRun
from rules.core.orders.order import Order
from rules.core.orders.steps import Aim, Step, written
from rules.core.refusals import Ambiguous, Illegal, Malformed, OutOfTurn, Refusal
from rules.core.sides import Side
from rules.core.table import maps
from rules.core.table.geometry import Block, Point, turn_between
from rules.core.table.scene import Piece
from rules.core.text.words import listing, quoted
from rules.play.language.phrases import Noun
from rules.play.order_queue import Queue

Thing = TypeVar("Thing")
Steps = tuple[Step, ...]
SEARCH = 4
"""A look at the options or the geometry counts as this many dry runs."""
_NEAR_A_POINT = 6


@dataclass(frozen=True)
class Meant:
    """The steps that a command comes to."""

    steps: Steps
    inferred: bool = True
    note: str = ""
    """The preview says this, to explain what was inferred."""


class Instead(Exception):
    """A command was refused, and one of these could be given in its place."""

    def __init__(self, refusal: Refusal, ways: Iterable[Sequence[Step | None]]) -> None:
        self.refusal = refusal
        self.ways = ways


@dataclass(frozen=True)
class Landmark:
    name: str
    shape: BaseGeometry
    centre: Point


@dataclass(frozen=True)
class Situation:
    """The orders so far and, once a unit is being spoken to, its steps so far."""

    queue: Queue
    ids: tuple[str, ...] = ()
    """There are several of these only for a brigade."""
    steps: Steps = ()
    last_target: Noun | None = None
    """A pronoun stands for this."""
    in_a_crowd: bool = False
    """Several units share the order, so each takes the nearest target without asking."""
    _tried: dict[Steps, Queue | Refusal] = field(default_factory=dict, compare=False, init=False)

    @property
    def side(self) -> Side:
        return self.queue.side

    @property
    def subject(self) -> str:
        return " ".join(self.ids)

    @property
    def onward(self) -> int:
        """Give the facing that looks at the enemy's edge of the table."""
        return 0 if self.side is Side.RED else 180

    @property
    def is_deploying(self) -> bool:
        return not self.queue.start.turn

    # Trying steps.

    def step(self, verb: str, *words: Aim) -> Step | None:
        """Make a step with one of this game's verbs, if it has that one and the words fit it."""
        found = next((each for each in self.queue.ruleset.verbs if verb in each.phrases), None)
        rest = " ".join(map(written, words))
        return found.read(rest) if found else None

    def has(self, verb: str) -> bool:
        return any(verb in each.phrases for each in self.queue.ruleset.verbs)

    def attempt(self, *steps: Step) -> Queue | Refusal:
        if steps not in self._tried:
            try:
                self._tried[steps] = self.queue.then(
                    Order.to(self.subject or None, *self.steps, *steps)
                )
            except Refusal as refusal:
                self._tried[steps] = refusal
        return self._tried[steps]

    def require(self, *steps: Step) -> Queue:
        if isinstance(tried := self.attempt(*steps), Refusal):
            raise tried
        return tried

    def allows(self, *steps: Step | None) -> bool:
        known = [step for step in steps if step]
        return len(known) == len(steps) and isinstance(self.attempt(*known), Queue)

    def run(self, *steps: Step | None) -> DryRun[Any] | None:
        return self.require(*filter(None, steps)).lines[-1].run if self.allows(*steps) else None

    def lacking(self, what: str) -> Illegal:
        """Refuse something that other games have, with this game's rule if it has one."""
        ruleset = self.queue.ruleset
        return Illegal(*ruleset.lacks.get(what, (f"{ruleset.title} has no order to {what}.",)))

    # What is on the table.

    @cached_property
    def battle(self) -> Any:
        run = self.run() if self.steps else None
        return run.battle if run else self.queue.battle

    @cached_property
    def shown(self) -> dict[str, Any]:
        return {unit.id: unit for unit in self.queue.ruleset.views.shown(self.battle, self.side)}

    def piece(self, id: str, battle: Any = None) -> Piece:
        if battle is None and id not in self.shown:
            raise Illegal(f"{self.battle.find(id)} is not on the table.")
        battle = battle or self.battle
        return self.queue.ruleset.views.piece(battle, battle.units[id])

    def block(self, battle: Any = None) -> Block:
        """Give the ground that the unit covers, centred on the point that its `to` moves."""
        blocks = [self.piece(id, battle).block for id in self.ids]
        stances = [(battle or self.battle).units[id].stance for id in self.ids]
        centre = Point(
            *(sum(axis) / len(stances) for axis in zip(*(s.centre for s in stances), strict=True))
        )
        frame = Block(centre, stances[0].facing, 0, 0)
        rights, aheads = zip(
            *(at for block in blocks for at in frame.locate_corners(block)), strict=True
        )
        return frame._replace(width=2 * max(map(abs, rights)), depth=2 * max(map(abs, aheads)))

    @property
    def faces(self) -> bool:
        return bool(self.battle.units[self.ids[0]].faces)

    @cached_property
    def middle(self) -> Point:
        """A tie between left and right goes to whichever is nearer to this point."""
        return maps.middle_of(
            self.battle.table, (unit.stance.centre for unit in self.shown.values())
        )

    def by_distance(self, ids: Iterable[str]) -> list[str]:
        if not self.ids or self.ids[0] not in self.shown:
            return list(ids)
        own = self.block()
        return sorted(
            ids, key=lambda id: round(own.gap(self.piece(id).block), 3) if id in self.shown else 1e9
        )

    # Nouns.

    def matching(self, noun: Noun, side: Side) -> list[str]:
        """List the units of a side that a noun could stand for."""
        battle, owners = self.queue.start, {"own": self.side, "enemy": self.side.enemy}
        owner = noun.owner and (owners.get(noun.owner) or Side(noun.owner))
        if owner not in (None, side) or (
            noun.nearest and side is self.side and not (noun.is_named or owner)
        ):
            return []
        if noun.ids:
            return [id for id in noun.ids if id in battle.units and Side.of(id) is side]
        army = battle.army(side)
        found = [unit.id for unit in army if not noun.is_named or unit.id in noun.named]
        if noun.emblems is not None and (not found or noun.quantity):
            pieces = filter(None, (self._as_placed(unit.id) for unit in army))
            fits = [
                p.id for p in pieces if (p.emblem in noun.emblems if noun.emblems else p.commander)
            ]
            found = [unit.id for unit in army if unit.id in (*found, *fits)]
        placed = [id for id in found if id in self.shown]
        if noun.in_front and placed and self.ids:
            return [min(placed, key=self._angle_off)]
        if noun.standing_by and placed:
            return [min(placed, key=lambda id: self._gap_to_ground(id, noun))]
        if noun.position and placed:
            return [_at(noun.position, {id: self.shown[id].stance.centre for id in placed}, battle)]
        return found

    def _angle_off(self, id: str) -> float:
        own = self.block()
        bearing = own.centre.bearing_to(self.shown[id].stance.centre)
        return round(abs(turn_between(own.facing, bearing)), 3)

    def _gap_to_ground(self, id: str, noun: Noun) -> float:
        centre = self.shown[id].stance.centre
        ground = self.landmark(Noun(noun.text, landmark=noun.standing_by), centre)
        assert ground
        return round(float(ground.shape.distance(shapely.Point(centre))), 3)

    def _as_placed(self, id: str) -> Piece | None:
        """Give a unit's piece. One that has yet to deploy has none, so it is tried in a place."""
        if id in self.shown or Side.of(id) is not self.side:
            return self.piece(id) if id in self.shown else None
        if id not in self._unplaced:
            ruleset, battle = self.queue.ruleset, self.queue.battle
            self.queue.effort.spend(SEARCH)
            options = [o for o in ruleset.options(battle, self.side, id) if o.unit == id]
            run = options and ruleset.dry_run(battle, self.side, options[0].order)
            self._unplaced[id] = self.piece(id, run.battle) if run else None
        return self._unplaced[id]

    @cached_property
    def _unplaced(self) -> dict[str, Piece | None]:
        return {}

    def could_be(self, noun: Noun) -> tuple[bool, bool]:
        if noun.pronoun:
            return True, True
        if noun.ids:
            return Side.of(noun.ids[0]) is self.side, Side.of(noun.ids[0]) is not self.side
        is_everyone = bool(noun.quantity) and not (noun.is_named or noun.owner)
        enemy = not is_everyone and bool(self.matching(noun, self.side.enemy))
        return bool(self.matching(noun, self.side)), enemy

    def units(self, noun: Noun, side: Side) -> list[str]:
        """List what a noun stands for, nearest first. The other side is a last resort."""
        if noun.pronoun == "self":
            return list(self.ids[:1])
        if noun.pronoun:
            noun = self.last_target or Noun(noun.text, owner="enemy")
        for id in noun.ids if len(noun.ids) == 1 else (*noun.ids[:1], *noun.ids[-1:]):
            (self.battle.find if len(noun.ids) == 1 else self.battle.lookup)(id)
        for each in (side, side.enemy):
            found = self.matching(noun, each)
            found = [id for id in found if not self.battle.units[id].destroyed]
            if found := found if noun.ids else [id for id in found if id not in self.ids]:
                return found if noun.ids else self.by_distance(found)
        for id in noun.named[:1]:
            self.battle.find(id)  # It is refused as destroyed.
        raise Malformed(f"I see no unit that {quoted(noun.text)} could be.")

    def own_units(self, noun: Noun) -> list[str]:
        found = replace(self, ids=()).units(noun, self.side)
        if Side.of(found[0]) is not self.side:
            unit = self.battle.units[found[0]]
            raise OutOfTurn(f"{unit} is {unit.side.label}'s, and you play {self.side.label}.")
        return found

    def which(self, noun: Noun, ids: Sequence[str]) -> Ambiguous:
        names = listing((str(self.battle.units[id]) for id in ids), "or")
        return Ambiguous(
            f"{quoted(noun.text)} could be {names}." if noun.text else f"Say which: {names}."
        )

    def landmark(self, noun: Noun, start: Point) -> Landmark | None:
        """Find the nearest place of the kind that a noun names. None leaves it to a unit."""
        table, kind = self.battle.table, noun.landmark
        if not kind:
            share = {"left": 1 / 6, "right": 5 / 6}.get(noun.position or "", 1 / 2)
            at = noun.point or Point(table.width * share, table.depth / 2)
            return Landmark(str(at), shapely.Point(at), at)
        if isinstance(kind, str):
            scene = self.queue.ruleset.scene(self.battle, self.side)
            rings = (
                [(each.at, each.radius) for each in scene.markers]
                if kind == "objective"
                else [(at, 1.0) for at in scene.chests]
            )
            found = [
                Landmark(f"the {kind} at {at}", shapely.Point(at).buffer(radius), at)
                for at, radius in rings
            ]
        else:
            centres = (
                (piece, Point(*piece.shape.centroid.coords[0])) for piece in table.pieces(*kind)
            )
            found = [
                Landmark(f"the {piece.kind} at {at}", piece.shape, at) for piece, at in centres
            ]
        near = shapely.Point(noun.point or start)
        if noun.point:
            found = [each for each in found if each.shape.distance(near) <= _NEAR_A_POINT]
        if not found and noun.named:
            return None
        if not found:
            raise Illegal(f"I see nothing on this table that {quoted(noun.text)} could be.")
        found.sort(
            key=lambda each: (
                round(each.shape.distance(near), 3),
                each.centre.distance_to(self.middle),
            )
        )
        if noun.position:
            return _at(noun.position, {each: each.centre for each in found}, self.battle)
        return found[0]


def _at(position: str, places: dict[Thing, Point], battle: Any) -> Thing:
    """Pick the one on the left, on the right or in the centre, as the picture shows them."""
    centre = Point(battle.table.width / 2, battle.table.depth / 2)
    if position == "centre":
        return min(places, key=lambda key: round(places[key].distance_to(centre), 3))
    return min(places, key=lambda key: round(places[key].x, 3) * (1 if position == "left" else -1))
