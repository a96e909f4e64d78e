"""Fits a unit's stands against an enemy, once the first is in place (C19, C20, F14, F15, F24)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import permutations, product

from rules.brigades.battle import Battle
from rules.brigades.mechanics.table import cover, shapes
from rules.brigades.mechanics.table.footprints import Footprint
from rules.brigades.mechanics.table.pathfinding import Journey, Pathfinder
from rules.brigades.mechanics.table.shapes import SKIN, TOUCH, apart, settled
from rules.brigades.unit import Unit
from rules.core.table.boxes import box_of, in_box
from rules.core.table.geometry import Block, Edge

Placed = dict[int, Journey]
"""This holds each stand's journey, by the stand's index in its unit."""


@dataclass(frozen=True, order=True)
class Grip:
    """How much contact some stands have with the enemy. More is better."""

    frontage: float
    on_target: float
    touching: int
    """This many stands touch the target, if only by a corner."""


class Placer:
    def __init__(
        self,
        battle: Battle,
        unit: Unit,
        targets: Sequence[Unit],
        pace: float,
        grounded: bool = False,
    ) -> None:
        self.layout, self.unit, self.pace = battle.layout, unit, pace
        self.pathfinder = Pathfinder.of(battle, unit, grounded=grounded)
        self.targets = [stand for target in targets for stand in target.stands]
        near = battle.enemies_near(unit, pace + 1)
        self._enemies = [(stand, box_of(stand.corners)) for enemy in near for stand in enemy.stands]
        storms = unit.storms_walls
        self._walled = [
            stand
            for enemy in near
            for stand in enemy.stands
            if not storms and cover.mans_high_wall(self.pathfinder.land, enemy, stand)
        ]
        self._grips: dict[Block, Grip] = {}
        self._neighbours: dict[tuple[Block, int], Block | None] = {}

    def free(self, spot: Block) -> bool:
        """Say whether a stand fits. Only infantry and flyers may touch a fortified stand (C9)."""
        return self.pathfinder.fits(spot) and not any(
            shapes.touching(spot, s) for s in self._walled
        )

    def journey(self, index: int, spot: Block) -> Journey | None:
        return self.pathfinder.journey(self.unit.stands[index], spot, self.pace)

    def grip(self, *spots: Block) -> Grip:
        each = [self._grip(spot) for spot in spots]
        frontage, on_target = sum(g.frontage for g in each), sum(g.on_target for g in each)
        return Grip(round(frontage, 1), round(on_target, 1), sum(g.touching for g in each))

    def _near(self, spot: Block, margin: float) -> list[Block]:
        return in_box(self._enemies, box_of(spot.corners, margin))

    def _grip(self, spot: Block) -> Grip:
        if spot not in self._grips:
            touched = [stand for stand in self._near(spot, TOUCH) if shapes.touching(spot, stand)]
            lengths = {stand: settled(shapes.frontage(spot, stand)) for stand in touched}
            own = [length for stand, length in lengths.items() if stand in self.targets]
            self._grips[spot] = Grip(sum(lengths.values()), sum(own), bool(own))
        return self._grips[spot]

    def rows(self, first: Block) -> list[list[Block]]:
        """List the rows that could form on a first stand, with the most contact first."""
        count = len(self.unit.stands)
        inner, outer = (self._wing(first, way, count - 1) for way in self.layout.ways(first))
        rows = [
            [first, *inner[:inward], *outer[:outward]]
            for outward, inward in product(range(len(outer) + 1), range(len(inner) + 1))
            if inward + outward < count
        ]
        home = self.unit.footprint.centre
        rows.sort(key=lambda row: apart(Footprint(tuple(row)).centre, home))
        return sorted(rows, key=lambda row: (self.grip(*row), len(row)), reverse=True)

    def man(self, row: Sequence[Block], leaders: Sequence[int]) -> Placed | None:
        """Send stands to a row, one of the leaders to its head, and tuck the rest in behind."""
        stands = self.unit.stands
        costs = [[shapes.corner_travel(stand, spot) for spot in row] for stand in stands]

        def price(order: tuple[int, ...]) -> list[float]:
            return sorted((costs[index][slot] for slot, index in enumerate(order)), reverse=True)

        orders = (o for o in permutations(range(len(stands)), len(row)) if o[0] in leaders)
        stranded: set[frozenset[int]] = set()
        for order in sorted(orders, key=price):
            if price(order)[0] > self.pace + SKIN:
                break
            if frozenset(order) in stranded:
                continue
            placed: Placed = {}
            for index, spot in zip(order, row, strict=True):
                if not (journey := self.journey(index, spot)):
                    break
                placed[index] = journey
            else:
                if filled := self.fill(placed):
                    return filled
                # The same stands would be left over, in whatever sequence these took the row.
                stranded.add(frozenset(order))
        return None

    def fill(self, placed: Placed, wrap: bool = False, spare: str = "") -> Placed | None:
        """Find each other stand the best place that it can reach, touching those before it.

        `spare` is a pursuer's standing order for these stands.
        """
        placed, wrap = dict(placed), wrap or spare in ("flank", "rear")
        while waiting := [i for i in range(len(self.unit.stands)) if i not in placed]:
            taken = [journey.end for journey in placed.values()]
            spots = [*self._around(taken), *(self.wraps(taken) if wrap else ())]
            spots = [s for s in spots if not any(shapes.overlapping(s, other) for other in taken)]
            spots.sort(
                key=lambda s: (
                    self._suits(s, spare, taken),
                    round(self._grip(s).on_target, 1),
                    self._grip(s).touching,
                ),
                reverse=True,
            )
            tries = (
                (i, self.journey(i, s))
                for s in spots
                if self.free(s)
                for i in self._nearest(waiting, s)
            )
            index, journey = next(((i, j) for i, j in tries if j), (0, None))
            if not journey:
                return None
            placed[index] = journey
        return placed

    def _suits(self, spot: Block, spare: str, taken: Sequence[Block]) -> int:
        """Say how well a place suits a standing order. A flank is on the way to the rear."""
        match spare:
            case "support":
                return any(shapes.behind(stand, spot) for stand in taken)
            case "line":
                return any(shapes.beside(stand, spot) for stand in taken)
            case "flank" | "rear":
                faced = (t for t in self.targets if shapes.frontage(spot, t) > shapes.TRUE)
                edges = {shapes.edge_touched(target, spot) for target in faced}
                on_a_flank = bool(edges & {Edge.LEFT, Edge.RIGHT})
                return 2 if spare == "rear" and Edge.REAR in edges else on_a_flank
        return 0

    def wrapped(self, placed: Placed) -> Placed:
        """Send stands that missed contact round the enemy, with the move they have left (C20)."""
        placed = dict(placed)
        for index, journey in sorted(placed.items()):
            others = [each.end for key, each in placed.items() if key != index]
            if self._grip(journey.end).touching:
                continue
            for spot in sorted(
                self.wraps(others), key=lambda s: shapes.corner_travel(journey.end, s)
            ):
                clear = self.free(spot) and not any(shapes.overlapping(spot, s) for s in others)
                onward = clear and self.pathfinder.journey(
                    journey.end, spot, self.pace - journey.cost
                )
                if onward and Footprint((spot, *others)).whole:
                    placed[index] = Journey(
                        spot, journey.cost + onward.cost, journey.path + onward.path[1:]
                    )
                    break
        return placed

    def wraps(self, taken: Sequence[Block]) -> list[Block]:
        """List places with a front edge against the target, that touch stands already placed."""
        mould = self.unit.stands[0]
        near = (t for t in self.targets if any(t.within(mould.width + SKIN, s) for s in taken))
        spots = dict.fromkeys(
            mould.flush_with(target, edge, way * (target.length(edge) - mould.width) / 2)
            for target, edge, way in product(near, Edge, (-1, 1))
        )
        linked = (spot for spot in spots if any(shapes.touching(spot, stand) for stand in taken))
        return sorted(linked, key=lambda spot: self.layout.remoteness(spot.centre), reverse=True)

    def _nearest(self, indexes: Sequence[int], spot: Block) -> list[int]:
        return sorted(indexes, key=lambda i: shapes.corner_travel(self.unit.stands[i], spot))

    def _around(self, taken: Sequence[Block]) -> Iterator[Block]:
        ways = self.layout.ways(taken[0])
        for stand, way in product(taken, ways):
            yield from self._wing(stand, way, 1)
        for stand in taken:
            yield shapes.offset(stand, 0, -stand.depth)
        for back, stand, way in product((0.5, 1), taken, ways):
            yield shapes.offset(stand, way * stand.width, -back * stand.depth)

    def _wing(self, first: Block, way: int, count: int) -> list[Block]:
        """List places to one side of a stand, each staggered to meet the enemy if it can."""
        wing, last = [], first
        for _ in range(count):
            if not (spot := self._neighbour(last, way)):
                break
            wing.append(last := spot)
        return wing

    def _neighbour(self, stand: Block, way: int) -> Block | None:
        if (stand, way) not in self._neighbours:
            level = shapes.offset(stand, way * stand.width, 0)
            spots = (shapes.offset(level, 0, ahead) for ahead in self._staggers(level))
            self._neighbours[stand, way] = next(filter(self.free, spots), None)
        return self._neighbours[stand, way]

    def _staggers(self, level: Block) -> list[float]:
        """List the shifts to try: up to the target, level, or back from an enemy that juts out."""
        back = shapes.offset(level, 0, -level.depth)
        meetings = [
            (settled(distance - level.depth), stand in self.targets)
            for stand in self._near(level, level.depth)
            if level.within(level.depth, stand)
            and (distance := _distance_ahead(back, stand)) is not None
            and -SKIN <= distance <= 2 * level.depth
        ]
        if not meetings:
            return [0]
        ahead, is_target = min(meetings)
        if abs(ahead) <= TOUCH / 2:
            return [0]
        return [ahead, 0] if is_target else [0, ahead]


def _distance_ahead(stand: Block, other: Block) -> float | None:
    """Find how far a stand goes straight ahead to meet another, unless it would pass by."""
    half = stand.width / 2 - SKIN
    spots = [stand.locate(corner) for corner in other.corners]
    depths = [ahead for right, ahead in spots if abs(right) <= half]
    for (x1, y1), (x2, y2) in zip(spots, [*spots[1:], spots[0]], strict=True):
        depths += [
            y1 + (y2 - y1) * (x - x1) / (x2 - x1) for x in (-half, half) if (x1 < x) != (x2 < x)
        ]
    return min(depths) - stand.depth / 2 if depths else None
