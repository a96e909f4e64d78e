"""The data files, and what makes an army legal: G3, G6, G13 and G16."""

import pytest

from rules.core.armies.lists import ArmyList, Choice
from rules.core.refusals import Illegal
from rules.core.sides import Side
from rules.core.table.terrain import Table
from rules.regiments.armies.catalogue import catalogue
from rules.regiments.armies.factions import Faction
from rules.regiments.profiles import Lore
from rules.regiments.vocabulary import VOCABULARY
from rules.registry import FLAGSHIP
from tests.rules.regiments.table import CAPTAIN, SOLDIER, Game, ability
from tests.support.game import terrain

DATA = catalogue()
ENTRIES = [entry for faction in DATA.factions.values() for entry in faction.entries]
MOST_UNITS = {500: 6, 650: 7, 1000: 9, 1500: 12}
each_faction = pytest.mark.parametrize("faction", DATA.factions.values(), ids=lambda f: f.name)


def gear_of(entry):
    return {*entry.properties, *(option.name for option in entry.options)}


def test_there_are_four_factions_and_no_name_is_used_twice():
    assert len(DATA.factions) >= 4
    abilities = [each for faction in DATA.factions.values() for each in faction.abilities]
    for things in (ENTRIES, abilities, DATA.armies, DATA.maps):
        assert len({thing.name for thing in things}) == len(things)


@each_faction
def test_g16_a_faction_has_entries_commanders_sections_and_an_army_of_each_size(faction):
    assert len(faction.entries) >= 9
    assert sum(entry.is_commander for entry in faction.entries) >= 2
    sections = {section.name for section in faction.sections}
    assert sections == {entry.section for entry in faction.entries} >= {"Commanders", "Battle Line"}
    assert all(set(section.limits) == set(MOST_UNITS) for section in faction.sections)
    assert {a.points for a in FLAGSHIP.armoury().armies() if a.faction == faction.name} == set(
        MOST_UNITS
    )


@each_faction
def test_every_name_in_a_faction_resolves(faction):
    troops = {entry.name for entry in faction.entries if not entry.is_commander}
    for entry in faction.entries:
        assert entry.type in DATA.types or (entry.is_commander and entry.retinues), entry.name
        assert gear_of(entry) <= {*DATA.properties, *DATA.weapons}
        assert {option.replaces for option in entry.options} <= {None, *entry.properties}
        assert set(entry.retinues) <= troops
        assert all(DATA.abilities[name].kind is Lore.ABILITY for name in entry.abilities)
        kinds = {DATA.abilities[name].kind for name in entry.spells}
        assert kinds in (set(), {Lore.MINOR, Lore.MAJOR})


def test_every_property_weapon_type_and_ability_is_used():
    assert set().union(*map(gear_of, ENTRIES)) == {*DATA.properties, *DATA.weapons}
    assert {entry.type for entry in ENTRIES} - {None} == set(DATA.types)
    assert {name for e in ENTRIES for name in (*e.abilities, *e.spells)} == set(DATA.abilities)


def test_effects_name_real_properties_and_a_grant_carries_its_effects():
    for source in (*DATA.properties.values(), *DATA.abilities.values()):
        assert VOCABULARY.spelt(source, DATA.properties) == source
    for each in DATA.abilities.values():
        assert not each.grants or set(DATA.properties[each.grants].effects) <= set(each.effects)


@pytest.mark.parametrize("army", FLAGSHIP.armoury().armies(), ids=lambda army: army.name)
def test_every_ready_made_army_is_legal_and_fits_its_maps(army):
    for table in FLAGSHIP.armoury().maps(army.points):
        assert FLAGSHIP.faults(army, table) == []


@pytest.mark.parametrize("points", MOST_UNITS)
def test_g13_armies_above_1000_points_use_the_larger_table(points):
    sizes = {(table.width, table.depth) for table in FLAGSHIP.armoury().maps(points)}
    assert sizes == {(72, 48) if points > 1000 else (60, 40)}
    assert all(table.objectives for table in FLAGSHIP.armoury().maps(points))


def section(name, fewest, most):
    return {"name": name, "limits": dict.fromkeys(MOST_UNITS, (fewest, most))}


def entry(name, section, cost, **keys):
    stats = CAPTAIN if section == "Commanders" else SOLDIER
    return {"name": name, "section": section, "cost": cost, "stats": stats, **keys}


SPELLS = {"Spark": "minor spell", "Smoke": "minor spell", "Storm": "major spell"}
OPTIONS = [
    {"name": "Heavy Armor", "cost": 2},
    {"name": "War Banner", "cost": 15, "per": "unit"},
    {"name": "Halberd", "cost": 0, "replaces": "Hand Weapon and Shield"},
    {"name": "Greatweapon", "cost": 0, "replaces": "Hand Weapon and Shield"},
]
LEVY = {"type": "Infantry", "models": [10, 25], "properties": ["Hand Weapon and Shield"]}
SHIRE = {
    "name": "Shire",
    "about": "A faction whose prices nobody retunes.",
    "section": [section("Commanders", 1, 2), section("Battle Line", 1, 20), section("Guns", 0, 1)],
    "entry": [
        entry("Reeve", "Commanders", 50, retinues=["Levy"]),
        entry("Witch", "Commanders", 50, retinues=["Levy"], spells=list(SPELLS)),
        entry("Dragon", "Commanders", 100, type="Large Monster", long_base=True),
        entry("Levy", "Battle Line", 5, options=OPTIONS, **LEVY),
        entry("Gun", "Guns", 1, type="War Machine"),
    ],
}
OPEN_FIELD = Table(name="Open field", width=60, depth=40)


@pytest.fixture
def shire(monkeypatch):
    monkeypatch.setitem(DATA.factions, "Shire", Faction.model_validate(SHIRE))
    for name, kind in SPELLS.items():
        monkeypatch.setitem(DATA.abilities, name, ability(name, "enemy", kind=kind, hits="1"))


def levy(**keys):
    return Choice(entry="Levy", **keys)


REEVE = Choice(entry="Reeve", retinue=levy())


def army(*units, points=500):
    return ArmyList(name="Ours", faction="Shire", points=points, units=units)


def faults(*units, points=500, table=None):
    return [str(fault) for fault in FLAGSHIP.faults(army(*units, points=points), table)]


def witch(*spells):
    return Choice(entry="Witch", spells=spells, retinue=levy())


@pytest.mark.usefixtures("shire")
class TestFaults:
    def test_g16_costs_are_per_model_or_per_unit_and_may_reach_the_limit(self):
        dear = levy(models=25, options=("Heavy Armor", "War Banner"))  # 190 points.
        assert faults(REEVE, dear, levy(models=21), levy(models=21)) == []
        over = faults(REEVE, dear, levy(models=21), levy(models=21), Choice(entry="Gun"))
        assert over == ["The army costs 501 points; the limit is 500. (rule G16)"]

    @pytest.mark.parametrize(("points", "most"), MOST_UNITS.items())
    def test_g16_the_most_units_for_each_size(self, points, most):
        assert faults(REEVE, *[levy()] * (most - 1), points=points) == []
        (fault,) = faults(REEVE, *[levy()] * most, points=points)
        assert f"{most + 1} units; the most is {most}" in fault

    @pytest.mark.parametrize(
        ("units", "words"),
        [
            ([REEVE], "1 to 20 from Battle Line; this has 0. (rule G16)"),
            ([REEVE, levy(), *[Choice(entry="Gun")] * 2], "0 to 1 from Guns; this has 2"),
        ],
    )
    def test_g16_sections_have_limits_and_a_retinue_counts_toward_none(self, units, words):
        (fault,) = faults(*units)
        assert words in fault

    @pytest.mark.parametrize(
        ("choice", "words"),
        [
            (levy(models=9), "10 to 25 models, not 9. (rule G16)"),
            (levy(models=26), "10 to 25 models, not 26"),
            (levy(width=4), "5 to 7 wide, not 4. (rule G3)"),
            (levy(width=8), "5 to 7 wide, not 8"),
            (levy(options=("Flying",)), "no option for Levy"),
            (levy(options=("Halberd", "Greatweapon")), "take just one: Halberd or Greatweapon."),
            (levy(options=("Heavy Armor", "heavy armour")), "take just one. "),
            (levy(spells=("Spark",)), "no spell for Levy"),
            (levy(retinue=levy()), "takes no retinue"),
            (Choice(entry="Levvy"), "Did you mean Levy?"),
            (Choice(entry=ENTRIES[0].name), "no Shire entry"),
            (Choice(entry="Reeve"), "needs a retinue: Levy. (rule G6)"),
            (Choice(entry="Reeve", retinue=Choice(entry="Gun")), "takes Levy, not Gun"),
            (Choice(entry="Reeve", retinue=levy(models=9)), "not 9"),
            (Choice(entry="Dragon", retinue=levy()), "takes no retinue"),
            (witch(), "one minor and one major"),
            (witch("Spark", "Smoke"), "one minor and one major"),
            (witch("Spark", "Smoke", "Storm"), "one minor and one major"),
        ],
    )
    def test_g3_g6_g16_a_fault_in_one_unit(self, choice, words):
        (fault,) = faults(REEVE, levy(), choice)
        assert words in fault

    def test_g6_g16_every_fault_is_listed(self):
        found = faults(levy(models=9, width=4), Choice(entry="Orc"))
        assert len(found) == 5
        assert "The army has no commander. (rule G6)" in found

    @pytest.mark.parametrize("keys", [{"models": 0}, {"models": 10**9}, {"width": -1}])
    def test_g16_absurd_numbers_are_faults(self, keys):
        assert faults(REEVE, levy(**keys), table=OPEN_FIELD)

    def test_g16_the_size_and_the_faction_must_exist(self):
        assert "300 to 3000 points, not 299" in faults(REEVE, levy(), points=299)[0]
        (fault,) = FLAGSHIP.faults(army(REEVE).model_copy(update={"faction": "Moon"}))
        assert "no faction" in fault.message

    def test_g3_g10_g16_the_list_becomes_the_units(self):
        line = levy(models=14, width=7, options=("Greatweapon",))
        ours = army(Choice(entry="Dragon"), witch("Storm", "Smoke"), line)
        game = Game.started(ours, ours, OPEN_FIELD)
        assert (game["R1"].models, game["R1"].ranks, game["R1"].commander) == (0, 0, {"wounds": 0})
        assert game["R1"].block.depth == pytest.approx(100 / 25.4)
        assert game["B3"].block.width == pytest.approx(7 * 20 / 25.4)
        assert (game["B3"].stats["power"], game["B3"].stats["defense"]) == (4, 3)
        spells = FLAGSHIP.armoury().muster(ours, Side.RED)[1].sheet.commander.abilities
        assert [spell.name for spell in spells] == ["Storm", "Smoke"]

    @pytest.mark.parametrize("bottom", [0, 32.5])
    def test_g13_an_army_that_cannot_fit_its_zone_is_refused(self, bottom):
        lake = terrain("water", 5, bottom, 60, bottom + 7.5)
        flooded = Table(name="Flood", width=60, depth=40, terrain=[lake])
        ours = army(REEVE, *[levy(models=20)] * 3)
        with pytest.raises(Illegal, match=r"no room for Levy.*Flood.*G13"):
            Game.started(ours, ours, flooded)

    def test_g13_an_army_above_1000_points_is_refused_the_small_table(self):
        assert faults(REEVE, levy(), points=1000, table=OPEN_FIELD) == []
        (fault,) = faults(REEVE, levy(), points=1500, table=OPEN_FIELD)
        assert "72 by 48" in fault
