"""Lists, factions and packs (W1 to W4, W13, W29)."""

import pytest

from rules.core.armies.lists import ArmyList, Choice
from rules.core.refusals import Refusal
from rules.core.sides import Side
from rules.core.table.maps import is_symmetric
from rules.warbands import ground
from rules.warbands.armies.armoury import WarbandsArmoury
from rules.warbands.positions import OBJECTIVES
from tests.rules.warbands.invariants import RULES
from tests.rules.warbands.table import ENTRIES

KIT = WarbandsArmoury()
CORE = "captain spears spears spears"
HEADER = "name,type,models,move,health,armor,initiative,bravery,melee,ranged,gold\n"
CHIEF_AND_MOB = "Chief,Warlord,1,5,6,3,5,8,4/3+/1/2,,200\nMob,Troop,10,5,1,2,3,6,1/4+/0/1,,150\n"


def army(kinds, points=1650, faction="Humans"):
    choices = [
        Choice(entry=ENTRIES.get(kind, kind), options=("Bird of prey",) * bool(bird))
        for kind, bird, _ in (each.partition("+") for each in kinds.split())
    ]
    return ArmyList(name="Test", faction=faction, points=points, units=choices)


def rules_broken(*arguments):
    return [fault.rule for fault in RULES.faults(army(*arguments))]


def test_example_1_a_list_of_exactly_the_limit():
    kinds = "captain wizard spears+ spears archers guard lancers giant tower"
    assert (KIT.total(army(kinds)), rules_broken(kinds)) == (1650, [])
    assert rules_broken(kinds.replace("archers", "")) == ["W3"]
    assert rules_broken(kinds.replace("archers", "archers+")) == ["W1"]


def test_another_limit_may_be_agreed():
    assert RULES.armoury().default_points == 1650
    kinds = f"{CORE} giant wizard"
    assert (rules_broken(kinds, 1140), rules_broken(kinds, 1139)) == ([], ["W1"])


def test_an_army_cannot_mix_factions():
    assert set(KIT.factions()) == {"Elves", "Humans", "Undead", "Orcs and Goblins"}
    (fault,) = RULES.faults(army(f"{CORE} Starweaver"))
    assert "no Humans entry called “Starweaver”" in fault.message


@pytest.mark.parametrize(
    ("kind", "more"),
    [("wizard", 3), ("spears", 3), ("guard", 3), ("lancers", 2), ("catapult", 3), ("giant", 2)],
)
def test_each_type_has_its_maximum(kind, more):
    assert rules_broken(CORE + f" {kind}" * more) == []
    assert rules_broken(CORE + f" {kind}" * (more + 1), 2200) == ["W3"]


def test_one_warlord_is_needed_and_one_fortification_allowed():
    assert rules_broken("spears spears spears") == rules_broken(f"{CORE} tower tower") == ["W3"]


def test_one_unit_may_be_both_warlord_and_behemoth_and_fills_a_slot_of_each():
    assert rules_broken("gryphon spears spears spears giant") == []
    assert rules_broken("gryphon spears spears spears giant giant") == ["W3"]
    assert rules_broken("gryphon gryphon spears spears spears") == ["W4"]
    gryphon = KIT.muster(army("gryphon"), Side.RED)[0]
    assert (gryphon.weight(1), gryphon.bases.radius) == (10, 1.5)


def test_only_troops_take_a_bird_and_only_humans_a_tower():
    assert rules_broken(f"{CORE} guard+") == ["W1"]
    offers = {name: KIT.offers(name).values() for name in KIT.factions()}
    towers = [name for name in offers for o in offers[name] if o.section == "Fortification"]
    assert towers == ["Humans"]


@pytest.mark.parametrize(
    ("faction", "entry", "line"),
    [
        ("Humans", "Town Spears", (5, 3, False)),
        ("Elves", "Thorn Spears", (5, 4, False)),
        ("Undead", "Bone Spears", (5, 2, True)),
        ("Orcs and Goblins", "Orc Pikers", (6, 3, False)),
    ],
)
def test_each_faction_adjusts_its_units(faction, entry, line):
    sheet = KIT.sheet(KIT.enlist(faction, Choice(entry=entry)))
    assert (sheet.stats.move, sheet.stats.initiative, sheet.fearless) == line


def test_every_faction_has_an_army_of_each_size():
    for points in RULES.armoury().sizes:
        assert {each.faction for each in RULES.armoury().armies_of(points)} == set(KIT.factions())


def test_maps_have_the_set_size_and_objectives_and_three_look_the_same_from_both_edges():
    maps = RULES.armoury().maps(1650)
    for table in maps:
        ground.require_playable(table)
        assert (table.width, table.depth, table.objectives) == (48, 36, OBJECTIVES)
    assert sum(map(is_symmetric, maps)) == 3


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("Keep,Fortification,1,0,12,4,0,10,,,50", "costs 0"),
        ('Odd,"Troop, Siege",1,5,1,2,3,6,1/4+/0/1,,50', "one type"),
        ("Twins,Warlord,2,5,6,3,5,8,4/3+/1/2,,200", "at most 1 model"),
        ("Bows,Troop,10,5,1,2,3,6,,1/4+/0/1,150", "starts with its range"),
        ("Pikes,Troop,10,5,1,2,3,6,3: 1/4+/0/1,,150", "has no range"),
        ("Clubs,Troop,10,5,1,2,3,6,1-4-0-1,,150", "is not a weapon"),
        ("Clubs,Troop,10,5,1,2,3,6,1/7+/0/1,,150", "is too big. The most is 6"),
    ],
)
def test_a_pack_that_the_rules_could_not_play_is_refused(line, words):
    with pytest.raises(Refusal, match=words):
        KIT.read_pack(f"{HEADER}{CHIEF_AND_MOB}{line}\n".encode(), "Horde.csv")


def test_an_army_too_wide_for_its_area_is_refused_on_a_table():
    lines = [
        f"{name},{kind},{models},5,1,2,3,6,1/4+/0/1,,10"
        for name, kind, models in (
            ("Host", "Troop", 20),
            ("Band", "Elites", 20),
            ("Herd", "Cavalry", 10),
        )
    ]
    pack = KIT.read_pack((HEADER + CHIEF_AND_MOB + "\n".join(lines)).encode(), "Horde.csv")
    horde = army("Chief" + " Host" * 6 + " Band" * 3 + " Herd" * 2, faction="Horde")
    horde = horde.model_copy(update={"pack": pack})
    assert RULES.faults(horde) == []
    assert {fault.rule for fault in RULES.faults(horde, RULES.armoury().maps(1650)[0])} == {"W17"}
