"""Factions, lists, packs and the glossary."""

import pytest

from rules.classic.mechanics.gear import MISSILES, WEAPONS
from rules.core.armies.importers import list_text
from rules.core.armies.lists import PackForm
from rules.core.refusals import Refusal
from rules.core.sides import Side
from tests.rules.classic.table import CLASSIC

ARMOURY = CLASSIC.armoury()
ENTRIES = {e.name: e for name in ARMOURY.factions() for e in ARMOURY.faction(name).entries}
SHEET = ARMOURY.template(PackForm.CSV)


@pytest.mark.parametrize(
    ("name", "stats", "cost"),
    [
        ("Levy", "433331317", 9),
        ("Arbalests", "433331317", 8),
        ("Knights", "843331318", 28),
        ("Reavers", "433341217", 9),
        ("Skulkers", "423331215", 3),
        ("Brute", "632453326", 40),
    ],
)
def test_the_core_profiles(name, stats, cost):
    entry = ENTRIES[name]
    assert ("".join(map(str, entry.stats.model_dump().values())), entry.cost) == (stats, cost)


def test_every_ready_made_army_spends_nearly_all_its_points():
    assert all(0 <= army.points - ARMOURY.total(army) <= 15 for army in ARMOURY.armies())


def test_the_factions_use_every_weapon_between_them():
    gear = {item for entry in ENTRIES.values() for item in entry.equipment}
    gear |= {option.name.lower() for entry in ENTRIES.values() for option in entry.options}
    assert gear >= {*WEAPONS, *MISSILES}


def test_the_ready_made_armies_have_every_built_in_rule_between_them():
    units = [unit for army in ARMOURY.armies() for unit in ARMOURY.muster(army, Side.RED)]
    profiles = [each for u in units for each in (u.profile, u.profile.character) if each]
    assert {rule.name for each in profiles for rule in each.rules} >= set(ARMOURY.built_in_rules())


@pytest.mark.parametrize("points", [600, 1000, 1500])
def test_four_factions_have_an_army_of_each_size(points):
    assert len({army.faction for army in ARMOURY.armies_of(points)}) == 4


def test_a_small_list_that_states_no_size_suits_the_usual_battle():
    assert list_text.read(ARMOURY, "Faction: Marchwardens\n20 Levy").points == 600


def test_options_change_the_profile_and_the_price():
    army = list_text.read(ARMOURY, "Faction: Marchwardens\n5 Knights, Barding")
    (exhibit,) = ARMOURY.parade(army)
    stats = dict(exhibit.lines[0].stats)
    assert (exhibit.cost, stats["Sv"], stats["M"]) == (160, "2+", "6")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("4 Levy", "5 to 40 models"),
        ("Points: 600\n40 Levy; 30 Levy", "costs 630"),
        ("40 Levy, 4 wide", "5 to 12 wide"),
        ("Boundary Stone; Boundary Stone", "up to 1"),
    ],
)
def test_k9_and_k10_a_faulty_list_names_the_cause(line, cause):
    with pytest.raises(Refusal, match=cause):
        list_text.read(ARMOURY, f"Faction: Marchwardens\n{line}")


def test_both_templates_give_the_same_troops():
    def read(form):
        pack = ARMOURY.read_pack(ARMOURY.template(form).encode(), f"clans.{form}")
        faction = CLASSIC.armoury([pack]).faction("Hill Clans")
        own = [each.name for each in faction.equipment]
        options = [each for e in faction.entries for each in e.options if each.name not in own]
        return [e.model_dump(exclude={"about", "options"}) for e in faction.entries], options

    assert read(PackForm.CSV) == read(PackForm.TOML)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("5 to 30", "4 to 30", "at least 5 models"),
        ('"spear, shield"', '"spear, lance"', "both spear and lance"),
        ('"spear, shield"', '"spear, barding"', "Barding needs a mount"),
        ("Light armour 1", "Mount 9", "change its base"),
        ("Clan Mother,1,", "Clan Mother,2,", "A character is a single model"),
        ("Light armour 1", "Character 9", "an entry of its own"),
        (",55,6,3", ",55,6,11", "weapon_skill"),
    ],
)
def test_a_faulty_pack_names_the_cause(old, new, cause):
    with pytest.raises(Refusal, match=cause):
        ARMOURY.read_pack(SHEET.replace(old, new).encode(), "clans.csv")


def test_options_that_clash_are_refused_in_a_list():
    pack = ARMOURY.read_pack(SHEET.replace("Light armour 1", "Halberd 1").encode(), "clans.csv")
    with pytest.raises(Refusal, match="both spear and halberd"):
        list_text.read(CLASSIC.armoury([pack]), "Faction: Hill Clans\n10 Clansfolk, Halberd")


def test_the_glossary_has_every_rule_and_no_broken_link():
    entries = CLASSIC.glossary()
    assert {rule for entry in entries for rule in entry.rules} >= {f"K{n}" for n in range(1, 31)}
    assert {key for entry in entries for key in entry.related} <= {entry.key for entry in entries}


def test_k10_a_lower_limit_may_be_agreed():
    def read(points, line):
        return list_text.read(ARMOURY, f"Faction: Marchwardens\nPoints: {points}\n{line}")

    army = read(100, "11 Levy")
    assert [
        fault for table in CLASSIC.armoury().maps(100) for fault in CLASSIC.faults(army, table)
    ] == []
    with pytest.raises(Refusal, match="costs 108"):
        read(100, "12 Levy")
    for points in (99, 2001):
        with pytest.raises(Refusal, match=f"100 to 2000 points, not “{points}”"):
            read(points, "5 Levy")
