from io import BytesIO
from math import comb

import numpy as np
import pytest
from PIL import Image

from rendering.chart import draw_chart, gather

TWO_DICE = [(total, (6 - abs(total - 7)) / 36) for total in range(2, 13)]
COINS = [(heads, comb(200, heads) / 2**200) for heads in range(201)]
FLAT = [(value, 1 / 5000) for value in range(-2000, 3000)]


def pixels(*args):
    return np.asarray(Image.open(BytesIO(draw_chart(*args))).convert("L"), int)


@pytest.mark.parametrize("mark", [None, -(10**6), 7, 10**6])
@pytest.mark.parametrize(
    "bars",
    [TWO_DICE, COINS, FLAT, [(0, 1.0)], [(-3, 0.5), (10**9, 0.5)], [(1, 0.0), (2, 1.0), (3, 0.0)]],
)
def test_any_distribution_makes_a_small_chart_with_bars(bars, mark):
    png = draw_chart("A very long title " * 20, bars, mark)
    picture = Image.open(BytesIO(png))
    assert picture.size == (800, 360)
    assert len(png) < 40_000
    assert np.asarray(picture.convert("L"))[104:110, 84:776].min(axis=0).max() > 80


def test_the_same_odds_give_the_same_bytes():
    assert draw_chart("2d6", TWO_DICE, 7) == draw_chart("2d6", TWO_DICE, 7)


def test_the_mark_itself_is_among_the_bars_set_apart_even_in_greyscale():
    under_seven = 280, 430
    assert pixels("2d6", TWO_DICE, 7)[under_seven] - pixels("2d6", TWO_DICE, 8)[under_seven] > 50


def test_negligible_tails_are_trimmed():
    columns = gather(COINS)
    assert 70 < columns.first < 85
    assert sum(columns.chances) > 0.999


def test_gaps_keep_their_room():
    assert gather([(-2, 0.5), (1, 0.25), (2, 0.25)]).chances == (0.5, 0, 0, 0.25, 0.25)


@pytest.mark.parametrize("stride", [1, 3, 100])
def test_even_chances_make_even_bars(stride):
    assert set(gather([(face * stride, 0.01) for face in range(1, 101)]).chances) == {0.02}


def test_many_values_are_binned_and_no_bin_straddles_the_mark():
    columns = gather(FLAT, 137)
    assert len(columns.chances) <= 51
    assert 137 in columns.starts
    assert sum(columns.chances) == pytest.approx(1, abs=0.002)


def test_a_chart_of_nothing_is_refused():
    with pytest.raises(ValueError, match="at least one value"):
        draw_chart("Nothing", [])
