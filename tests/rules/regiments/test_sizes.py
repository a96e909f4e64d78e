"""Armies of an agreed size."""

import pytest

from rules.core.armies.lists import PackForm
from rules.regiments.armies import sizes
from rules.registry import FLAGSHIP

ARMOURY = FLAGSHIP.armoury()


@pytest.mark.parametrize(
    ("points", "units", "deep_things"),
    [(300, 6, 1), (650, 7, 1), (700, 9, 2), (1499, 12, 3), (2000, 16, 4), (3000, 24, 6)],
)
def test_an_agreed_size_takes_a_packs_limits_from_a_standard_one(points, units, deep_things):
    pack = ARMOURY.read_pack(ARMOURY.template(PackForm.TOML).encode(), "fenfolk.toml")
    chart = FLAGSHIP.armoury([pack]).force_chart("Fenfolk", points)
    assert (sizes.most_units(points), chart["Deep Things"].most) == (units, deep_things)


def test_a_very_small_army_needs_only_one_unit_from_a_section():
    assert [sizes.section_limits({500: (2, 4)}, n) for n in (499, 500)] == [(1, 4), (2, 4)]


@pytest.mark.parametrize("points", [300, 499, 1499, 3000])
def test_every_faction_has_a_ready_made_army_that_fills_an_agreed_size_and_deploys(points):
    armies = FLAGSHIP.require_armies(points)
    assert {army.faction for army in armies} == set(ARMOURY.factions())
    for army in armies:
        assert FLAGSHIP.faults(army, ARMOURY.maps(points)[0]) == []
        assert 0.75 * points <= ARMOURY.total(army) <= army.points == points
