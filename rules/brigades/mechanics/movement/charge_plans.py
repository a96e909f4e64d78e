"""Decides whether a charge is legal, and where it puts each stand (C17–C20)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from shapely import Polygon

from rules.brigades.battle import Battle
from rules.brigades.mechanics import standing_orders
from rules.brigades.mechanics.movement.charge_placement import Placed, Placer
from rules.brigades.mechanics.movement.moves import Move, Ruling, require_mobile
from rules.brigades.mechanics.table import shapes, sight
from rules.brigades.mechanics.table.cover import mans_high_wall
from rules.brigades.mechanics.table.footprints import Footprint
from rules.brigades.mechanics.table.shapes import SKIN, TOUCH, apart
from rules.brigades.mechanics.table.sight import Gaze
from rules.brigades.unit import Unit
from rules.brigades.vocabulary import BuiltIn
from rules.core.refusals import Illegal
from rules.core.table.geometry import Block, Edge, Point
from rules.core.text.words import centimetres as cm

LEAST_EDGE = 1
"""A charger needs this much of an edge (C18)."""
_SLIDE = 0.5
_FAR = 300


@dataclass(frozen=True, kw_only=True)
class ChargeMove(Move):
    target: str
    edge: Edge
    touched: tuple[str, ...]
    """All of these units count as charged."""
    tied_with: Edge | None = None
    """The charger is as much in this other zone, so a die must settle which counts."""


def require_charger(battle: Battle, unit: Unit, target: Unit) -> None:
    if target.side is unit.side:
        raise Illegal(f"{target} is on {unit.id}'s own side.", "C17")
    target.require_target()
    if unit.is_wagon:
        raise Illegal(f"{unit} is a wagon, which never charges.", "C58")
    if rule := unit.has(BuiltIn.NO_CHARGES):
        raise Illegal(f"{unit} cannot charge ({rule}).", "C47")
    require_mobile(unit)
    if not unit.within(unit.charge_pace, target):
        gap = cm(unit.gap(target), unit.charge_pace)
        rule = "C44" if unit.flies else "C17"
        raise Illegal(
            f"{unit.id} charges {cm(unit.charge_pace)}, and {target.id} is {gap} away.", rule
        )


def plan(
    battle: Battle, unit: Unit, target: Unit, zone: Edge | None = None, pursuing: bool = False
) -> ChargeMove:
    """Place a charge, in any `zone` that a die has picked. A pursuer keeps to the ground (F25)."""
    require_charger(battle, unit, target)
    wrap = battle.wish(standing_orders.WRAP, unit) == "round"
    spare = battle.wish(standing_orders.SPARE, unit) if pursuing else ""
    question = "charge", unit.id, unit.roles, unit.charge_pace, target.id, zone, pursuing, wrap
    return battle.layout.recall(
        (question, spare, unit.rules_key),
        lambda: _Charging(battle, unit, target, pursuing, wrap, spare).plan(zone),
    )


def zones(stand: Block, charger: Footprint) -> list[Edge]:
    """List the zone of a stand that holds most of a charger's bases, or two that tie (C63)."""
    arcs = {stand.arc_of(corner) for each in charger.stands for corner in each.corners}
    if len(arcs) == 1:
        return list(arcs)
    areas = {edge: float(_zone(stand, edge).intersection(charger.shape).area) for edge in Edge}
    tied = (edge for edge in Edge if areas[edge] >= max(areas.values()) - SKIN)
    return sorted(tied, key=lambda edge: edge.is_flank)[:2]


def _zone(stand: Block, edge: Edge) -> Polygon:
    left, right = (Point(*xy) for xy in shapes.side(stand, edge).coords)
    out = stand.outward(edge)
    return Polygon([left, left.step(out - 45, _FAR), right.step(out + 45, _FAR), right])


class _Charging:
    def __init__(
        self, battle: Battle, unit: Unit, target: Unit, pursuing: bool, wrap: bool, spare: str
    ) -> None:
        self.layout, self.unit, self.target = battle.layout, unit, target
        self.pursuing, self.wrap, self.spare = pursuing, wrap, spare
        self.placer = Placer(battle, unit, [target], unit.charge_pace, grounded=pursuing)

    def plan(self, zone: Edge | None) -> ChargeMove:
        unit, target = self.unit, self.target

        def remoteness(stand: Block) -> tuple[float, float]:
            gap = round(unit.footprint.gap(Footprint((stand,))), 2)
            return gap, apart(stand.centre, unit.footprint.centre)

        by_distance = sorted(target.stands, key=remoteness)
        nearest = next((stand for stand in by_distance if self._watchers(stand)), None)
        if not nearest:
            raise sight.unseen(self.layout.land, unit, target, all_round=False)
        edge, *tied = [zone] if zone else zones(nearest, unit.footprint)
        for corners_only in (False, True):
            for stand in by_distance[by_distance.index(nearest) :]:
                if placed := self._against(stand, edge, corners_only):
                    return self._charge(placed, edge, next(iter(tied), None), corners_only)
        if tied:
            return self.plan(tied[0])
        raise self._no_room(edge)

    def _watchers(self, stand: Block) -> list[int]:
        gaze = Gaze(through_woods=self.pursuing)
        return [
            index
            for index, eye in enumerate(self.unit.stands)
            if sight.stand_sees(self.layout, self.unit.id, eye, self.target.id, stand, gaze)
        ]

    def _against(self, stand: Block, edge: Edge, corners_only: bool) -> Placed | None:
        exposed, friends_cover = self._exposed(stand, edge)
        if not (friends_cover if corners_only else exposed >= LEAST_EDGE - SKIN):
            return None
        placer, stands = self.placer, self.unit.stands
        for first in self._first_spots(stand, edge, corners_only):
            costs = (shapes.corner_travel(each, first) for each in stands)
            near = [index for index, cost in enumerate(costs) if cost <= placer.pace + SKIN]
            if not near or not placer.free(first):
                continue
            leaders = [
                index
                for index in self._watchers(stand)
                if index in near
                and placer.pathfinder.straight(stands[index].centre, first.centre, self.target.id)
            ]
            if leaders and (placed := self._form_on(first, leaders)):
                wraps = self.wrap and edge.is_flank and not self.pursuing
                return placer.wrapped(placed) if wraps else placed
        return None

    def _form_on(self, first: Block, leaders: Sequence[int]) -> Placed | None:
        placer = self.placer
        if self.pursuing:
            starts = ({i: journey} for i in leaders if (journey := placer.journey(i, first)))
            filled = (placer.fill(start, self.wrap, self.spare) for start in starts)
            return next(filter(None, filled), None)
        if not any(placer.journey(index, first) for index in leaders):
            return None
        return next(filter(None, (placer.man(row, leaders) for row in placer.rows(first))), None)

    def _exposed(self, stand: Block, edge: Edge) -> tuple[float, bool]:
        """Say how much of an edge is free, and whether the charger's friends cover it all."""
        strip = shapes.side(shapes.slid(stand, stand.outward(edge), 2 * TOUCH), edge)
        against = [(id, s) for id, s in self.layout.stands_in(strip) if id != self.unit.id]
        covered = [(id, float(strip.intersection(s.shape).length)) for id, s in against]
        by_friends = sum(length for id, length in covered if id[0] == self.unit.id[0])
        whole = stand.length(edge)
        return whole - sum(length for _, length in covered), by_friends >= whole - 2 * TOUCH

    def _first_spots(self, stand: Block, edge: Edge, corners_only: bool) -> Iterator[Block]:
        """List places for the first stand: centre to centre, then further along the edge."""
        mould = self.unit.stands[0]
        corner = (stand.length(edge) + mould.width) / 2
        if corners_only:
            slides = {corner, -corner}
        else:
            most = corner - LEAST_EDGE
            yield mould.flush_with(stand, edge)
            slides = {way * n * _SLIDE for n in range(1, int(most / _SLIDE) + 1) for way in (-1, 1)}
            frame = stand.at(stand.centre, stand.outward(edge))
            for _, other in self.layout.stands_in(shapes.side(stand, edge), mould.depth):
                rights = (frame.locate(point)[0] for point in other.corners)
                slides |= {round(x + way * mould.width / 2, 4) for x in rights for way in (-1, 1)}
            slides = {slide for slide in slides if 0 < abs(slide) <= most + SKIN}
        home = self.unit.footprint.centre

        def nearness(slide: float) -> tuple[float, ...]:
            centre = mould.flush_with(stand, edge, slide).centre
            return abs(slide), apart(centre, home), *self.layout.remoteness(centre)

        for slide in sorted(slides, key=nearness):
            yield mould.flush_with(stand, edge, slide)

    def _charge(
        self, placed: Placed, edge: Edge, tied: Edge | None, corners_only: bool
    ) -> ChargeMove:
        journeys = tuple(placed[index] for index in sorted(placed))
        ends = [journey.end for journey in journeys]
        touched = self.placer.pathfinder.enemies_touching(Footprint(tuple(ends)))
        grip = self.placer.grip(*ends)
        rulings = {
            Ruling.BY_A_CORNER: corners_only,
            Ruling.MOST_CONTACT: grip.frontage > grip.on_target + shapes.TRUE,
            Ruling.NOT_STRAIGHT_AHEAD: self.pursuing,
        }
        return ChargeMove(
            self.unit.id,
            journeys,
            tuple(ruling for ruling, applies in rulings.items() if applies),
            target=self.target.id,
            edge=edge,
            touched=tuple(enemy.id for enemy in touched),
            tied_with=tied,
        )

    def _no_room(self, edge: Edge) -> Illegal:
        unit, target = self.unit, self.target
        walled = any(mans_high_wall(self.layout.land, target, stand) for stand in target.stands)
        if walled and not unit.storms_walls:
            return Illegal(
                f"{target.id} is fortified. Only infantry and flyers can reach it.", "C9"
            )
        return Illegal(
            f"{unit.id} must charge {target.id}'s {edge}, and has no clear way to a place there "
            f"that keeps every stand within {cm(unit.charge_pace)}.",
            "C18",
        )
