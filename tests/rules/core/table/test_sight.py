"""Lines of sight, against hand-made cases and against trying thousands of lines."""

import random

import numpy as np
import shapely
from shapely import box

from rules.core.table.geometry import Block, Point
from rules.core.table.sight import clear_line, rays_to

VIEWER = Block(Point(0, -1), 0, 4, 2)
TARGET = Block(Point(0, 11), 180, 4, 2)


def test_a_slit_is_enough_and_a_seam_is_not():
    assert clear_line(VIEWER, TARGET, [box(-9, 4, 0.7, 5), box(0.75, 4, 9, 5)], [])
    assert not clear_line(VIEWER, TARGET, [box(-9, 4, 0.7, 5), box(0.7, 4, 9, 5)], [])


def test_only_the_part_of_the_target_inside_the_zone_counts():
    long = Block(Point(7.5, 0), 0, 1, 12)  # The zone holds it from y = 5 up.
    assert clear_line(VIEWER, long, [], [])
    assert not clear_line(VIEWER, long, [box(6, 4, 6.9, 9)], [])


def test_a_target_in_contact_is_seen():
    assert clear_line(VIEWER, Block(Point(0, 1), 180, 4, 2), [box(2, -2, 4, 4)], [])


def test_a_line_may_not_pass_right_through_another_arm_of_the_same_wood():
    horseshoe = box(-20, -3, 20, 6) - box(-15, 1, 21, 4)
    assert not clear_line(VIEWER, TARGET, [], [horseshoe])
    assert clear_line(VIEWER, TARGET.at(Point(0, 6)), [], [horseshoe])


def sampled(viewer, target, walls, woods, density):
    """Whether any of a dense fan of lines is clear. It can only miss a narrow opening."""
    along = np.linspace(-1, 1, density)
    eyes = [viewer.point(each * viewer.width / 2, viewer.depth / 2) for each in along]
    outline = target.shape.exterior
    spots = outline.interpolate(np.linspace(0, outline.length, 4 * density))
    aims = []
    for aim in [*target.corners, *(Point(spot.x, spot.y) for spot in spots)]:
        right, ahead = viewer.locate(aim)
        if ahead - viewer.depth / 2 > max(abs(right) - viewer.width / 2, 0):
            aims.append(aim)
    if not aims:
        return False
    ends = np.array([(eye, aim) for eye in eyes for aim in aims])
    clear = np.ones(len(ends), dtype=bool)
    lines = shapely.linestrings(ends)
    for wall in walls:
        clear &= ~shapely.intersects(wall, lines)
    for wood in woods:
        inside = shapely.intersects_xy(wood, ends[..., 0], ends[..., 1]).any(axis=1)
        clear &= inside | ~shapely.intersects(wood, lines)
    return bool(clear.any())


def layout(seed):
    luck = random.Random(seed)

    def block(reach, near, far):
        centre = Point(luck.uniform(-reach, reach), luck.uniform(near, far))
        return Block(centre, luck.uniform(0, 360), luck.uniform(1, 6), luck.uniform(1, 5))

    viewer = Block(Point(0, -2), luck.uniform(-40, 40), luck.uniform(1, 6), 2)
    target = block(10, 6, 16)
    walls = [block(6, 0, 10) for _ in range(luck.randint(1, 5))]
    walls = [wall.shape for wall in walls if not (wall.overlaps(viewer) or wall.overlaps(target))]
    woods = [block(6, -2, 14).shape.buffer(1, 1) for _ in range(luck.randint(0, 2))]
    return viewer, target, walls, woods


def disagreements(seeds):
    for seed in seeds:
        case = layout(seed)
        seen = bool(clear_line(*case))
        if seen and not any(sampled(*case, density) for density in (10, 150)):
            yield seed, "sees too much"
        # A line that all but grazes something may go either way.
        fatter = ([shape.buffer(0.02) for shape in shapes] for shapes in case[2:])
        if not seen and sampled(*case, 20) and sampled(*case[:2], *fatter, 20):
            yield seed, "sees too little"


def test_sight_agrees_with_dense_sampling_on_random_layouts():
    assert list(disagreements(range(250))) == []
    assert 60 < sum(bool(clear_line(*layout(seed))) for seed in range(250)) < 190


def test_a_ray_ends_where_it_first_meets_a_shape():
    starts = np.array([(0, 1), (0, 1), (0, 1), (0, 5), (5, 1)])
    ways = np.array([(2, 0), (-1, 0), (1, 1), (1, 0), (0, 1)])
    lines = rays_to(box(4, 0, 6, 2), starts, ways)
    assert [list(line.coords) for line in lines] == [[(0, 1), (4, 1)], [(5, 1), (5, 1)]]
