"""Points, blocks, the table and routes."""

import math
import random
from itertools import pairwise

import pytest
import shapely
from shapely import LineString, box

from rules.core.table.geometry import HAIR, Block, Edge, Point, furthest, turn_between
from rules.core.table.routes import follow, route
from rules.core.table.sight import front_zone, in_front
from rules.core.table.terrain import Ground, Table, Terrain, length_within

BLOCK = Block(Point(10, 10), 90, width=4, depth=2)
"""It faces right, and covers x from 9 to 11 and y from 8 to 12."""
TABLE = Table(name="Plain", width=60, depth=40)


def near(expected):
    return pytest.approx(expected, abs=0.001)


@pytest.mark.parametrize(
    ("heading", "end"), [(0, (0, 2)), (90, (2, 0)), (180, (0, -2)), (270, (-2, 0))]
)
def test_headings_are_clockwise_from_up(heading, end):
    assert Point(0, 0).step(heading, 2) == end
    assert Point(0, 0).bearing_to(Point(*end)) == heading


@pytest.mark.parametrize(
    ("facing", "heading", "turn"),
    [(350, 10, 20), (10, 350, -20), (0, 180, 180), (0, -90, -90), (5, 725, 0)],
)
def test_a_turn_goes_the_shorter_way(facing, heading, turn):
    assert turn_between(facing, heading) == turn


def test_corners_and_edges_turn_with_the_block():
    assert list(BLOCK.corners) == [near(each) for each in [(11, 12), (11, 8), (9, 8), (9, 12)]]
    assert [BLOCK.middle(edge) for edge in Edge] == [(11, 10), (10, 8), (9, 10), (10, 12)]
    assert [edge.opposite for edge in Edge] == [Edge.REAR, Edge.LEFT, Edge.FRONT, Edge.RIGHT]
    slanted = BLOCK.pivoted(-127)
    assert slanted.facing == 323
    assert slanted.locate(slanted.point(3, -5)) == near((3, -5))


@pytest.mark.parametrize(
    ("point", "arc"),
    [
        ((14, 14.9), Edge.FRONT),
        ((14, 15), Edge.FRONT),
        ((14, 15.1), Edge.LEFT),
        ((14, 4.9), Edge.RIGHT),
        ((6, 5), Edge.REAR),
    ],
)
def test_arcs_run_at_45_degrees_from_the_corners(point, arc):
    assert BLOCK.arc_of(Point(*point)) is arc


def test_resizing_keeps_the_front_edge():
    assert BLOCK.resized(1, 6).middle(Edge.FRONT) == BLOCK.middle(Edge.FRONT)


@pytest.mark.parametrize("edge", Edge)
def test_a_flush_block_touches_and_does_not_overlap(edge):
    other = BLOCK.pivoted(33)
    placed = Block(Point(0, 0), 0, 3, 5).flush_with(other, edge, slide=0.7)
    assert placed.gap(other) == near(0)
    assert placed.slide_along(other, edge) == near(0.7)
    assert not placed.overlaps(other)
    assert placed.advanced(0.01).overlaps(other)


def test_gaps_are_between_the_nearest_points():
    other = BLOCK.at(Point(15, 18))
    assert BLOCK.gap(other) == near(5)
    assert BLOCK.within(5.01, other)
    assert not BLOCK.within(4.99, other)


def test_furthest_finds_the_last_allowed_distance():
    assert furthest(lambda d: True, 8) == 8
    assert furthest(lambda d: d <= 3.21, 8) == near(3.21)
    assert furthest(lambda d: d <= 1 or 5 <= d <= 6, 8) == near(6)
    assert furthest(lambda d: False, 8) is None


def test_the_table_knows_its_edges():
    assert TABLE.holds(BLOCK.at(Point(1, 2)))
    assert not TABLE.holds(BLOCK.at(Point(0.99, 2)))
    assert TABLE.room_ahead(BLOCK) == near(49)
    assert TABLE.room_ahead(BLOCK.at(Point(10, 30), 45)) == near(10 * math.sqrt(2) - 3)


START, GOAL = Point(0, 0), Point(0, 10)


def test_a_route_is_straight_when_it_can_be_or_when_there_is_no_way_round():
    assert (
        route(START, GOAL, [], START)
        == route(START, GOAL, [box(1, 1, 2, 2)], START)
        == [START, GOAL]
    )
    moat = box(-3, -3, 3, 3) - box(-2, -2, 2, 2)
    assert route(START, GOAL, [moat], START) == [START, GOAL]


@pytest.mark.parametrize(
    ("walls", "shortest"),
    [
        ([box(-9, 4, 3, 6)], 5 + 2 + 5),
        ([box(-3, 4, 3, 6), box(3, 4, 9, 6)], 5 + 2 + 5),
        ([box(-3, -4, -2, 6), box(2, -5, 3, 6), box(-3, 5, 3, 6)], math.hypot(2, 4) + 1 + 10 + 5),
    ],
    ids=["a wall", "no slipping between two", "out of a pocket"],
)
def test_a_route_is_the_shortest_way_round(walls, shortest):
    line = LineString(route(START, GOAL, walls, START))
    assert not any(line.intersects(wall) for wall in walls)
    assert shortest <= line.length < shortest + 0.5


@pytest.mark.parametrize(
    ("distance", "end", "heading"),
    [(0, (0, 0), 0), (2, (0, 2), 0), (4, (1, 3), 90), (20, (17, 3), 90)],
)
def test_following_a_path_goes_on_past_its_end(distance, end, heading):
    walked, facing = follow([START, Point(0, 3), Point(4, 3)], distance)
    assert (walked[-1], facing) == (end, heading)
    assert sum(math.dist(*leg) for leg in pairwise(walked)) == distance


def test_a_corner_that_grazes_an_edge_touches_it_whichever_block_is_asked():
    square, diamond = Block(Point(0, 0), 0, 2, 2), Block(Point(0, 0), 45, 2, 2)
    for depth, overlap in ((0.0012, False), (0.003, True)):
        grazing = diamond.at(Point(1 + 2**0.5 - depth, 0))
        assert square.overlaps(grazing) is grazing.overlaps(square) is overlap


def pairs_of_blocks():
    """Some anywhere, and some flush with each other, or a hair to either side of it."""
    luck = random.Random(1)

    def block():
        centre = Point(luck.uniform(0, 12), luck.uniform(0, 12))
        return Block(centre, luck.uniform(0, 360), luck.uniform(0.5, 8), luck.uniform(0.5, 8))

    for _ in range(400):
        one, other = block(), block()
        yield one, other
        flush = other.flush_with(one, luck.choice(list(Edge)), luck.uniform(-3, 3))
        yield one, flush.advanced(luck.choice((-3, -0.3, 0, 0.3, 3)) * HAIR)


def test_blocks_measure_as_their_polygons_do():
    for one, other in pairs_of_blocks():
        gap = one.shape.distance(other.shape)
        assert one.gap(other) == pytest.approx(gap, abs=1e-6)
        assert one.within(gap + 1e-6, other)
        assert not one.within(gap - 1e-6, other)
        assert one.overlaps(other) == (one.covers(other.shape) and other.covers(one.shape))
        assert one.distance_to(other.centre) == near(
            one.shape.distance(shapely.Point(other.centre))
        )
        assert in_front(one, other) == other.covers(front_zone(one))


def test_woods_that_overlap_count_once_along_a_line():
    woods = tuple(
        Terrain(kind=Ground.FOREST, outline=box(left, 0, right, 9).exterior.coords[:4])
        for left, right in ((2, 5), (4, 6), (8, 20))
    )
    table = Table(name="Woods", width=60, depth=40, terrain=woods)
    stretches = table.stretches(Ground.FOREST, Point(1, 3), Point(11, 3))
    assert [length_within(stretches, far) for far in (1, 3, 7, 10)] == [0, 2, 4, 7]


def test_a_block_measures_to_a_line_as_its_polygon_does():
    luck, answers = random.Random(3), set()
    for _ in range(400):
        start, end, centre = (Point(luck.uniform(0, 12), luck.uniform(0, 12)) for _ in range(3))
        end = luck.choice([end, end, start])
        block = Block(centre, luck.uniform(0, 360), luck.uniform(1, 6), luck.uniform(1, 3))
        gap = shapely.Polygon(block.corners).distance(shapely.multipoints([start, end]).convex_hull)
        answers.add(met := block.meets_line(start, end, 1))
        assert met == (gap <= 1)
    assert answers == {True, False}
