from rules.core.ranked import ranks


def test_a_short_rear_rank_is_centred():
    rows = ranks.rows(5, 3)
    assert rows == [3, 2]
    assert ranks.footprint(rows, (1, 2)) == (3, 4)
    places = [(base.right, base.ahead) for base in ranks.bases(rows, (1, 2))]
    assert places == [(-1, 1), (0, 1), (1, 1), (-0.5, -1), (0.5, -1)]
