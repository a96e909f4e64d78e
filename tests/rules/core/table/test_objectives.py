from rules.core.sides import Side
from rules.core.table import objectives
from rules.core.table.geometry import Point
from rules.core.table.terrain import Table


def test_more_weight_holds_a_marker_and_a_tie_holds_nothing():
    table = Table(name="Test", width=9, depth=9, objectives=[Point(x, 4) for x in range(3)])
    weights = {Side.RED: [11, 2, 0], Side.BLUE: [12, 2, 0]}
    standing = objectives.contests(table, 3, lambda side, at: weights[side][int(at.x)])
    assert [contest.marker.holder for contest in standing] == [Side.BLUE, None, None]
    assert objectives.held(standing) == {Side.RED: 0, Side.BLUE: 1}
    assert list(map(str, standing)) == [
        "Blue holds the objective at 0,4, by 12 to 11",
        "Nobody holds the objective at 1,4, at 2 each",
        "Nobody holds the objective at 2,4",
    ]
