"""Who touches, supports and fights whom. It all follows from where the stands are."""

from collections.abc import Callable, Hashable, Iterator
from functools import lru_cache
from itertools import compress, product
from statistics import fmean
from typing import Any, NamedTuple, TypeVar, cast

import shapely
from propcache import cached_property
from shapely.geometry.base import BaseGeometry

from rules.brigades.ground import Land
from rules.brigades.mechanics.table import shapes
from rules.brigades.mechanics.table.footprints import Footprint, Formation
from rules.brigades.mechanics.table.shapes import TOUCH, TRUE, Stands, apart, settled
from rules.brigades.profiles import Kind
from rules.brigades.vocabulary import BuiltIn
from rules.core.refusals import Illegal
from rules.core.sides import Side
from rules.core.table.boxes import Box, box_of, grown, in_box
from rules.core.table.geometry import Block, Edge, Point

Answer = TypeVar("Answer")


class Body(NamedTuple):
    """All that matters about a unit to the stands around it."""

    id: str
    footprint: Footprint
    kind: Kind
    name: str
    built_ins: frozenset[str]
    confused: bool

    def may_support(self, friend: "Body") -> bool:
        """Say whether these kinds of troops allow support, wherever they stand (C32)."""
        if not (self.kind is friend.kind is Kind.INFANTRY):
            return False
        choosy = (
            BuiltIn.SUPPORTS_OWN in self.built_ins or BuiltIn.SUPPORTED_BY_OWN in friend.built_ins
        )
        barred = BuiltIn.NO_SUPPORT in self.built_ins or BuiltIn.NO_SUPPORT in friend.built_ins
        return not barred and (self.name == friend.name or not choosy)

    def may_stand_behind(self, friend: "Body") -> bool:
        """Say whether it could support a friend from behind, as pikes cannot (C53)."""
        sideways = BuiltIn.SIDEWAYS_SUPPORT in self.built_ins | friend.built_ins
        return not sideways and self.may_support(friend)


class Contact(NamedTuple):
    """One stand's view of an enemy stand that it touches. An edge of None is a corner."""

    unit: str
    stand: Block
    enemy: str
    enemy_stand: Block

    @property
    def edge(self) -> Edge | None:
        return shapes.edge_touched(self.stand, self.enemy_stand)

    @property
    def enemy_edge(self) -> Edge | None:
        return shapes.edge_touched(self.enemy_stand, self.stand)

    @property
    def mirror(self) -> "Contact":
        return Contact(self.enemy, self.enemy_stand, self.unit, self.stand)

    @property
    def frontal(self) -> bool:
        """Say whether the stand touches with its front edge, or a front corner."""
        return _is_frontal(self.stand, self.enemy_stand)


class Support(NamedTuple):
    unit: str
    stand: Block
    friend: str


class Layout:
    """One arrangement of the units. It remembers what has been worked out about it."""

    def __init__(self, land: Land, bodies: tuple[Body, ...]) -> None:
        self.land = land
        self.bodies = {body.id: body for body in bodies}
        self._known: dict[Hashable, Any] = {}

    def recall(self, question: Hashable, work_out: Callable[[], Answer]) -> Answer:
        """Work out an answer or a refusal once. `question` holds all else that it depends on."""
        if question not in self._known:
            try:
                self._known[question] = work_out()
            except Illegal as why:
                self._known[question] = Illegal(why.message, why.rule)
        if isinstance(answer := self._known[question], Illegal):
            raise Illegal(answer.message, answer.rule)
        return cast(Answer, answer)

    def remoteness(self, point: Point) -> tuple[float, float, float]:
        """Give a key that settles a tie between places, without favouring the left or the right.

        The place nearer to the middle of the table comes first, and then the one nearer to the
        middle of all that is on it.
        """
        return apart(point, self.land.middle), apart(point, self._middle_of_all), settled(point.y)

    def outward(self, frame: Block) -> int:
        """Give 1 if the right of a stand is its more remote side, and −1 if the left is."""
        left, right = (self.remoteness(frame.point(way, 0)) for way in (-1, 1))
        return 1 if left <= right else -1

    def ways(self, frame: Block) -> tuple[int, int]:
        """Give left (−1) and right (1) of a stand, the inner side first."""
        outward = self.outward(frame)
        return -outward, outward

    def numbered(self, footprint: Footprint) -> Footprint:
        """Count a line's stands from its inner end, since the first of equals is chosen."""
        if footprint.formation is not Formation.LINE:
            return footprint
        frame = footprint.bounds
        way = self.outward(frame)
        return Footprint(
            tuple(sorted(footprint.stands, key=lambda s: way * frame.locate(s.centre)[0]))
        )

    @cached_property
    def _middle_of_all(self) -> Point:
        spots = [body.footprint.centre for body in self.bodies.values()]
        spots += [Point(shape.centroid.x, shape.centroid.y) for _, shape, _ in self.land.pieces]
        return Point(*map(fmean, zip(self.land.middle, *spots, strict=True)))

    @cached_property
    def stands(self) -> list[tuple[str, Block]]:
        return [(id, stand) for id, body in self.bodies.items() for stand in body.footprint.stands]

    def stands_in(self, shape: BaseGeometry, margin: float = 0) -> list[tuple[str, Block]]:
        near = self.around(grown(shape.bounds, margin))
        stands = [(body.id, stand) for body in near for stand in body.footprint.stands]
        met = shapely.dwithin(shape, [stand.shape for _, stand in stands], margin)
        return list(compress(stands, met))

    def around(self, box: Box) -> list[Body]:
        """List the units that may be in a box."""
        return in_box(self._boxes, box)

    @cached_property
    def _boxes(self) -> list[tuple[Body, Box]]:
        return [(body, body.footprint.box) for body in self.bodies.values()]

    @cached_property
    def contacts(self) -> list[Contact]:
        found = []
        reds, blues = ([each for each in self._boxes if Side.of(each[0].id) is s] for s in Side)
        for one, box in reds:
            for other in in_box(blues, grown(box, TOUCH)):
                for mine, theirs in _touching(one.footprint.stands, other.footprint.stands):
                    found.append(Contact(one.id, mine, other.id, theirs))
                    found.append(Contact(other.id, theirs, one.id, mine))
        return found

    @cached_property
    def supports(self) -> list[Support]:
        """List each supporting stand once (C32)."""
        return list({support.stand: support for support in self._supports()}.values())

    def _supports(self) -> Iterator[Support]:
        fighting = {contact.stand for contact in self.contacts}
        fronts = dict.fromkeys((c.unit, c.stand) for c in self.contacts if c.frontal)
        for id, front in fronts:
            if (friend := self.bodies[id]).kind is Kind.INFANTRY:
                for body in self.around(box_of(front.corners, 2 * TRUE)):
                    if body.id[0] == id[0]:
                        stands = _supporting(body, friend, front)
                        yield from (Support(body.id, s, id) for s in stands if s not in fighting)

    @cached_property
    def engagements(self) -> list[tuple[str, ...]]:
        """List the groups of units that are linked by contact or support (C29, F22)."""
        links = {(contact.unit, contact.enemy) for contact in self.contacts}
        links |= {pair for s in self.supports for pair in ((s.unit, s.friend), (s.friend, s.unit))}
        linked = {id for id, _ in links}
        groups = shapes.clusters(
            (id for id in self.bodies if id in linked), lambda *ids: ids in links
        )
        return [tuple(id for id in self.bodies if id in group) for group in groups]

    @cached_property
    def engaged(self) -> frozenset[str]:
        return frozenset(id for engagement in self.engagements for id in engagement)

    def engagement_of(self, id: str) -> tuple[str, ...]:
        return next((engagement for engagement in self.engagements if id in engagement), ())

    def contacts_of(self, id: str) -> list[Contact]:
        return [contact for contact in self.contacts if contact.unit == id]

    def foes_of(self, id: str) -> list[str]:
        return list(dict.fromkeys(contact.enemy for contact in self.contacts_of(id)))


@lru_cache(maxsize=64)
def layout_of(land: Land, bodies: tuple[Body, ...]) -> Layout:
    return Layout(land, bodies)


@lru_cache(maxsize=512)
def _touching(one: Stands, other: Stands) -> list[tuple[Block, Block]]:
    return [pair for pair in product(one, other) if shapes.touching(*pair)]


@lru_cache(maxsize=512)
def _is_frontal(stand: Block, other: Block) -> bool:
    return stand.resized(stand.width, 0).within(TOUCH, other)


@lru_cache(maxsize=512)
def _supporting(body: Body, friend: Body, front: Block) -> list[Block]:
    """List the stands of a unit that are placed to support one stand of a friend."""
    if body.confused or not body.may_support(friend):
        return []
    backs = body.may_stand_behind(friend)
    return [
        stand
        for stand in body.footprint.stands
        if shapes.beside(front, stand) or (backs and shapes.behind(front, stand))
    ]
