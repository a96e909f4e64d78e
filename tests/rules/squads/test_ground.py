from rules.squads import ground
from tests.rules.squads.table import MAPS


def test_maps_follow_the_rules_and_leave_zones_and_objectives_open():
    assert len(MAPS) >= 3
    for table in MAPS.values():
        assert (table.width, table.depth, table.objectives) == (48, 36, ground.OBJECTIVES)
        for each in table.terrain:
            assert each.shape.equals(each.shape.envelope)
            assert 6 < each.shape.bounds[1] < each.shape.bounds[3] < 30
        assert not any(w.under(at, 3) for w in ground.walls(table) for at in table.objectives)
