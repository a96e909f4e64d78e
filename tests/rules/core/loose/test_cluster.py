import random
from itertools import combinations

import pytest
import shapely

from rules.core.loose import detours, placement
from rules.core.loose.cluster import Cluster
from rules.core.loose.obstacles import Patch, field_of_view, length_inside, patches, sees
from rules.core.loose.space import Obstacle, Room, inside, whole, zone
from rules.core.sides import Side
from rules.core.table.geometry import Point
from rules.core.table.terrain import Ground, Table, Terrain


def box(left, bottom, right, top):
    return Point(left, bottom), Point(right, bottom), Point(right, top), Point(left, top)


def bases(*spots, radius=0.5):
    return Cluster(tuple(Point(*spot) for spot in spots), radius)


TABLE = Table(
    name="Test",
    width=48,
    depth=36,
    terrain=(
        Terrain(kind=Ground.BUILDING, outline=box(20, 16, 28, 20)),
        Terrain(kind=Ground.ROCKS, outline=box(8, 8, 11, 14)),
        Terrain(kind=Ground.RUINS, outline=box(34, 10, 40, 16)),
    ),
    objectives=(Point(12, 18), Point(36, 18)),
)
WALLS = patches(TABLE, Ground.BUILDING, Ground.ROCKS)
OPEN = Room(whole(TABLE), WALLS)


def test_distances_run_from_the_edges_of_bases():
    unit, other = bases((0, 0), (2, 0)), bases((6, 0), radius=1)
    assert unit.gap(other) == 2.5
    assert unit.within(2.5, other)
    assert not unit.within(2.49, other)
    assert unit.count_within(3, Point(5.5, 0)) == 1


def test_a_chain_is_one_piece_with_gaps_of_at_most_two():
    assert bases((0, 0), (6, 0), (3, 0)).chained
    assert not bases((0, 0), (3.01, 0)).chained
    assert not bases((0, 0), (1, 0), (9, 0), (10, 0)).chained


def test_a_casualty_never_breaks_the_chain():
    line = bases((0, 0), (3, 0), (6, 0))
    assert line.removable() == [0, 2]
    assert line.removable(keep=[0]) == [2]
    assert line.furthest_from([Point(7, 0)], Point(0, 0)) == 0
    assert bases((0, 0)).removable(keep=[0]) == [0]


def test_a_piece_puts_each_base_where_it_stands():
    unit = bases((10, 10), (12, 11), (11, 13))
    block, drawn = unit.footprint(70)
    for base, spot in zip(drawn, unit.spots, strict=True):
        assert block.point(base.right, base.ahead) == pytest.approx(spot, abs=0.01)


def test_overlapping_rough_ground_is_counted_once():
    rough = [Patch(box(2, -1, 6, 1)), Patch(box(4, -1, 7, 1))]
    assert length_inside(Point(0, 0), Point(10, 0), rough) == pytest.approx(5)


def test_lines_through_any_outline_agree_with_shapely():
    outline = tuple(Point(*xy) for xy in [(2, 2), (8, 2), (8, 8), (6, 8), (5, 4), (4, 8), (2, 7)])
    patch, shape, luck = Patch(outline), shapely.Polygon(outline), random.Random(1)
    for _ in range(400):
        start, end = (Point(luck.uniform(0, 10), luck.uniform(0, 10)) for _ in range(2))
        line = shapely.LineString([start, end])
        assert length_inside(start, end, [patch]) == pytest.approx((line & shape).length)
        assert patch.hides(start, end) == ((line & shape).length > 0)
    square = Patch(box(2, 2, 4, 4))
    assert square.hides(Point(0, 0), Point(6, 6))
    assert not any(square.hides(Point(0, y), Point(6, y)) for y in (2, 4))


def test_walls_hide_a_unit_until_the_side_of_a_base_shows():
    assert not sees(bases((24, 10)), bases((24, 26)), WALLS)
    assert not sees(bases((27.4, 10)), bases((27.4, 26)), WALLS)
    assert sees(bases((27.6, 10)), bases((27.6, 26)), WALLS)


def test_the_shaded_view_stops_at_walls_and_at_the_facing():
    all_round, ahead = (field_of_view(bases((24, 10)), WALLS, facing) for facing in (None, 0))
    assert all_round.contains(shapely.Point(24, 3))
    assert ahead.contains(shapely.Point(40, 11))
    assert not ahead.contains(shapely.Point(24, 3))
    assert not all_round.contains(shapely.Point(24, 26))


@pytest.mark.parametrize(
    ("end", "obstacle"),
    [
        ((24, 22), Obstacle.WALL),
        ((24, 0.4), Obstacle.EDGE),
        ((20.5, 10), Obstacle.UNIT),
        ((17, 10), None),
        ((33, 10), Obstacle.ENEMY),
        ((28, 10), Obstacle.TOO_CLOSE),
        ((27.9, 10), None),
        ((12, 4), Obstacle.TOO_FAR),
    ],
)
def test_what_stops_a_move(end, obstacle):
    enemy = [bases((30, 10))]
    room = Room(whole(TABLE), WALLS, [bases((20, 10))], enemy, enemy)
    assert room.against_move(bases((24, 10)), bases(end), 12) is obstacle


def test_a_unit_keeps_its_shape_in_the_open():
    unit = Cluster.formed(5, 0.5, Point(30, 4))
    assert placement.move(unit, Point(30, 30), 5, OPEN) == unit.stepped(0, 5)


@pytest.mark.parametrize(("count", "radius"), [(10, 0.5), (5, 1), (1, 1.5)])
def test_a_unit_finds_its_way_round_a_building(count, radius):
    unit, goal = Cluster.formed(count, radius, Point(24, 11)), Point(24, 25)
    for _ in range(6):
        unit = placement.move(unit, goal, 5, OPEN)
    assert unit.centre.distance_to(goal) < 1


def test_a_charge_ends_in_contact_or_within_reach_or_not_at_all():
    unit, enemy = bases((40, 4), (42, 4)), bases((40, 11))
    room = Room(whole(TABLE), WALLS, enemies=[enemy])
    assert placement.into_contact(unit, enemy, 6, room).gap(enemy) < 0.02
    assert placement.into_contact(unit, enemy, 5, room, 1).gap(enemy) == pytest.approx(1)
    assert placement.into_contact(unit, enemy, 4.9, room, 1) is None


def test_deployment_fills_a_zone_and_then_says_that_it_is_full():
    placed, ground = [], zone(TABLE, Side.BLUE, 6)
    while unit := placement.deploy(4, 1, Point(24, 18), Room(ground, WALLS, tuple(placed))):
        placed.append(unit)
    assert len(placed) >= 9
    assert all(inside(unit, ground) and unit.centre.y > 30 for unit in placed)
    assert not any(a.overlaps(b) for a, b in combinations(placed, 2))


def test_landmarks_are_objectives_and_then_cover():
    found = detours.landmarks(TABLE, bases((40, 4)), Ground.RUINS)
    assert [each.name for each in found] == [
        "the objective at 36,18",
        "the objective at 12,18",
        "the ruins at 37,13",
    ]


def test_every_move_is_legal_by_an_independent_measure():
    luck = random.Random(1)
    walls = shapely.union_all([piece.shape for piece in TABLE.terrain[:2]])
    units = []
    for count, radius in [(10, 0.5), (5, 1), (4, 0.5), (1, 1.5), (3, 0.5), (2, 1)]:
        near = Point(luck.uniform(10, 30), luck.uniform(8, 24))
        room = Room(whole(TABLE), WALLS, shunned=tuple(units))
        units.append(placement.deploy(count, radius, near, room))
    travelled = 0
    for step in range(180):
        index = step % len(units)
        unit, others = units[index], units[:index] + units[index + 1 :]
        goal, least = Point(luck.uniform(5, 35), luck.uniform(5, 30)), luck.choice([0, 0, 3])
        room = Room(whole(TABLE), WALLS, (), others, others)
        moved = placement.move(unit, goal, 6, room, least)
        if moved is None:
            assert least
            continue
        assert moved.chained
        assert not moved.crowded
        assert inside(moved, whole(TABLE))
        assert all(moved.gap(other) > 1 for other in others)
        for start, end in zip(unit.spots, moved.spots, strict=True):
            path = shapely.multipoints([start, end]).convex_hull
            assert least - 0.002 <= path.length <= 6.002
            assert path.distance(walls) >= unit.radius - 0.002
            for other in others:
                apart = path.distance(shapely.multipoints(other.spots))
                assert apart >= unit.radius + other.radius - 0.002
        travelled += unit.centre.distance_to(moved.centre)
        units[index] = moved
    assert travelled / 180 > 4


def test_a_straggling_unit_can_charge_whatever_is_in_reach():
    unit = bases((20, 18), (17, 20), (14.5, 22.5), (19.5, 23), (23, 22), radius=1)
    enemy = bases((21, 14), radius=1)
    room = Room(whole(TABLE), enemies=[enemy])
    after = placement.into_contact(unit, enemy, 2, room, 1)
    assert after.within(1, enemy)
    assert not room.against_move(unit, after, 2)
