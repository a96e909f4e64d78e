"""The shared geometry gives a mirrored answer to a mirrored question, ties included."""

import random

import pytest

from rules.core.loose import placement
from rules.core.loose.cluster import Cluster
from rules.core.loose.obstacles import patches
from rules.core.loose.space import Room, whole
from rules.core.ranked.surroundings import Surroundings
from rules.core.table.geometry import Block, Edge, Point
from rules.core.table.terrain import Ground, Table, Terrain


def across(x, way):
    return 24 + way * (x - 24)


def table(way, x, y):
    """With a square building, centred on a point."""
    corners = [(across(x, way) + dx, y + dy) for dx, dy in ((-2, -1), (2, -1), (2, 1), (-2, 1))]
    building = Terrain(kind=Ground.BUILDING, outline=corners)
    return Table(name="Test", width=48, depth=36, terrain=(building,))


def places(unit, way):
    return unit and sorted((round(across(x, way), 4), round(y, 4)) for x, y in unit.spots)


@pytest.mark.parametrize("seed", range(12))
def test_loose_units_move_charge_and_deploy_as_their_mirror_images_do(seed):
    def answers(way):
        luck = random.Random(seed)
        x, shift = luck.choice((10, 24, 31)), luck.choice((0, 0, 1, -2))
        field = table(way, x + luck.choice((0, 3)), 16)
        unit = Cluster.formed(luck.randint(1, 10), 0.5, Point(across(x, way), 11))
        enemy = Cluster.formed(luck.randint(2, 8), 0.5, Point(across(x + shift, way), 21), 180)
        friend = Cluster.formed(2, 1, Point(across(x + 8, way), 30))
        room = Room(whole(field), patches(field, Ground.BUILDING), [friend], [enemy])
        ends = (
            placement.move(unit, unit.nearest_of(enemy), 8, room),
            placement.into_contact(unit, enemy, 14, room),
            placement.deploy(5, 0.5, enemy.centre, room),
            unit.without(unit.furthest_from(enemy.spots, friend.centre)),
        )
        return [places(end, way) for end in ends]

    assert answers(1) == answers(-1)


def test_a_move_keeps_each_base_under_its_own_index():
    unit = Cluster((Point(40, 5), Point(38, 5), Point(39, 6)), 0.5)
    end = placement.move(unit, Point(39, 30), 4, Room(whole(table(1, 5, 30))))
    assert end.spots == ((40, 9), (38, 9), (39, 10))


@pytest.mark.parametrize("x", [10, 17.3, 38])
def test_a_flight_straight_at_a_building_passes_it_on_the_side_nearer_the_middle(x):
    field = table(1, x, 16)
    end = Surroundings(field, field.terrain, {}).flight(Block(Point(x, 10), 0, 3, 2), 0, 8).end
    assert abs(end.centre.x - 24) < abs(x - 24) - 2


@pytest.mark.parametrize("x", [10, 38])
def test_a_block_that_could_slide_either_way_slides_toward_the_middle(x):
    enemy, post = Block(Point(x, 20), 180, 12, 2), Block(Point(x, 17.5), 0, 1, 1)
    around = Surroundings(table(1, 24, 30), (), {"B1": enemy, "R2": post})
    place = around.place_against(Block(Point(x, 10), 0, 2, 2), enemy, Edge.FRONT)
    assert abs(place.centre.x - 24) == pytest.approx(12.5)
