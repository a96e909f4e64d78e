import pytest

from rules.core.chance.distribution import Distribution

D6 = Distribution.die(6)


def test_two_dice():
    charge = D6 + D6
    assert [value for value, _ in charge.items()] == list(range(2, 13))
    assert charge.mean == pytest.approx(7)
    assert charge.at_least(9) == pytest.approx(10 / 36)
    assert charge.at_most(7) == pytest.approx(21 / 36)
    assert (charge.at_least(13), charge.exactly(1)) == (0, 0)


def test_difference():
    assert (Distribution.die(2) - Distribution.die(2)).items() == [(-1, 0.25), (0, 0.5), (1, 0.25)]


def test_sums_with_wide_gaps():
    far = Distribution({0: 1, 10**9: 1})
    assert (far + far).items() == [(0, 0.25), (10**9, 0.5), (2 * 10**9, 0.25)]


@pytest.mark.parametrize(
    ("tries", "chance", "items"),
    [
        (3, 0.5, [(0, 0.125), (1, 0.375), (2, 0.375), (3, 0.125)]),
        (0, 0.5, [(0, 1)]),
        (4, 0, [(0, 1)]),
        (4, 1 + 1e-16, [(4, 1)]),
    ],
)
def test_binomial(tries, chance, items):
    assert Distribution.binomial(tries, chance).items() == items


def test_map_and_then():
    assert D6.map(lambda face: face // 4).items() == [(0, 0.5), (1, 0.5)]
    assert Distribution.die(2).then(Distribution.die).items() == [(1, 0.75), (2, 0.25)]


@pytest.mark.parametrize("weights", [{}, {1: 0}, {1: 2, 2: -1}])
def test_weights_must_be_chances(weights):
    with pytest.raises(ValueError, match="needs an outcome"):
        Distribution(weights)
