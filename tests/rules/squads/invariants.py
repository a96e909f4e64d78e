"""What holds in every state of every battle, measured with shapely and not by the rules' code."""

from itertools import combinations

import shapely

SLACK = 0.003


def check(state):
    placed = [unit for unit in state.units.values() if unit.bases.spots]
    blocking = [each.shape for each in state.table.terrain if each.kind in ("building", "rocks")]
    for unit in state.units.values():
        assert 0 <= unit.models <= unit.profile.bases
        assert 0 <= unit.wounds < unit.profile.wound
        assert len(unit.bases.spots) == unit.models or not (state.turn or unit.bases.spots)
    for unit in placed:
        radius = 1 if unit.profile.type == "Vehicle" else 0.5
        centres = shapely.multipoints(unit.bases.spots)
        assert 0 <= unit.facing < 360
        assert shapely.box(0, 0, 48, 36).buffer(SLACK - radius).covers(centres), unit.id
        assert all(centres.distance(wall) >= radius - SLACK for wall in blocking), unit.id
        chain = centres.buffer(radius + 1 + SLACK, quad_segs=64)
        assert chain.geom_type == "Polygon", unit.id
        for a, b in combinations(unit.bases.spots, 2):
            assert a.distance_to(b) >= 2 * radius - SLACK, unit.id
    for one, other in combinations(placed, 2):
        apart = _gap(one, other)
        assert apart >= -SLACK, (one.id, other.id)
        if one.side is not other.side and (one.profile.flies or other.profile.flies):
            assert apart > 1, (one.id, other.id)
    assert sum(state.score.values()) <= 3 * max(state.turn - 1, 0)
    assert state.turn <= 5


def check_activation(before, after, order):
    """What holds of the one order that led from one state to the next."""
    for id, unit in after.units.items():
        was = before.units[id]
        assert unit.pool.left <= was.pool.left
        if not (before.turn and unit.models):
            continue
        if was.activated or not unit.activated:
            assert set(unit.bases.spots) <= set(was.bases.spots), id
        elif unit.models == was.models:
            furthest = 2 * unit.profile.move + unit.profile.minimum_move
            assert max(was.bases.travels_to(unit.bases)) <= furthest + SLACK, id
            if unit.bases != was.bases and "charge" not in order:
                assert all(_gap(unit, each) > 1 for each in after.on_table(unit.side.enemy)), id


def _gap(one, other):
    centres = [shapely.multipoints(unit.bases.spots) for unit in (one, other)]
    return shapely.distance(*centres) - one.bases.radius - other.bases.radius
