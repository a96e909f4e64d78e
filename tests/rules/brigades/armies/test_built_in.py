import re

import pytest
from shapely import affinity

from rules.brigades.armies.armoury import BrigadesArmoury
from rules.brigades.profiles import Kind, Trait, Weapon
from rules.brigades.ruleset import Brigades
from rules.brigades.special.spells import BUILT_IN
from rules.core.armies.importers import list_text
from rules.core.chance.dice import LooseDice
from rules.core.game.answers import Setup
from rules.core.refusals import Refusal
from rules.core.sides import Side
from rules.core.table.terrain import Ground, Measure

ARMOURY = BrigadesArmoury()
GUILDS = "Guildmarshal; 2x Guild Halberds; 2x Wharf Pikes"
HORDE = "Rift Tyrant; 3x Flickerfiends"
HOST = "Cairn Queen; 2x Peat Skeletons"


def sheets_of(army):
    return [ARMOURY.of(army).sheet(each) for each in ARMOURY.of(army).recruits(army)]


def army(lines, points=1000):
    return list_text.read(ARMOURY, f"Points: {points}; {lines}")


def last(lines):
    return sheets_of(army(lines))[-1]


@pytest.mark.parametrize("ready", ARMOURY.catalogue().armies, ids=lambda each: each.name)
def test_a_ready_made_army_is_legal_and_spends_its_points(ready):
    assert ARMOURY.faults(ready) == []
    assert all(ARMOURY.table_faults(ready, table) == [] for table in ARMOURY.catalogue().maps)
    assert ready.points - 20 <= sum(sheet.cost for sheet in sheets_of(ready)) <= ready.points


@pytest.mark.parametrize("points", BrigadesArmoury.sizes)
def test_the_three_armies_of_a_size_field_every_special_unit_and_spell(points):
    armies = [each for each in ARMOURY.catalogue().armies if each.points == points]
    sheets = [sheet for each in armies for sheet in sheets_of(each)]
    assert sorted(each.faction for each in armies) == sorted(ARMOURY.catalogue().factions)
    assert {trait for sheet in sheets for trait in Trait if trait in sheet.names} == set(Trait)
    assert {spell for sheet in sheets for spell in sheet.spells} == set(BUILT_IN.values())
    assert {sheet.profile.weapon for sheet in sheets} == {None, *Weapon}
    assert {sheet.profile.type for sheet in sheets} == set(Kind)
    for upgrade in ("sword", "skirmisher", "mount", "wizard"):
        assert any(getattr(sheet, upgrade) for sheet in sheets), upgrade


def test_the_largest_army_deploys_and_is_numbered_as_on_parade():
    table = next(each for each in ARMOURY.catalogue().maps if each.pieces(Ground.STREAM))
    text = "Guildmarshal; 33x Guild Halberds, Skirmishers; 6x Wharf Pikes"
    horde, game = army(text, 3000), Brigades()
    battle = game.start(Setup(dict.fromkeys(Side, horde), table, "pitched")).state
    for _ in Side:
        battle = game.play(battle, battle.to_act, "auto deploy", LooseDice(0)).state
    assert all(unit.on_table for unit in battle.units.values())
    paraded = {each.piece.id: each.lines[0].name for each in ARMOURY.parade(horde)}
    assert paraded == {unit.id: unit.name for unit in battle.army(Side.RED)}


def test_the_maps_use_every_terrain_of_c8():
    used = {piece.kind for table in ARMOURY.catalogue().maps for piece in table.terrain}
    assert used == set(Ground) - {Ground.ROCKS, Ground.RUINS, Ground.HEDGE}


@pytest.mark.parametrize("table", ARMOURY.catalogue().maps, ids=lambda each: each.name)
def test_a_map_is_the_same_from_either_side(table):
    assert (table.width, table.depth, table.measure) == (180, 120, Measure.CENTIMETRES)
    for piece in table.terrain:
        turned = affinity.rotate(piece.shape, 180, origin=(90, 60))
        twins = (each for each in table.pieces(piece.kind) if each.level == piece.level)
        assert min(each.shape.hausdorff_distance(turned) for each in twins) < 0.3


@pytest.mark.parametrize(
    ("lines", "points"),
    [
        (f"{GUILDS}; Iron Tortoise", 1000),
        (f"{GUILDS}; Iron Tortoise", 1999),
        (f"{GUILDS}; 2x Guild Halberds; 2x Wharf Pikes; 2x Iron Tortoise", 2000),
        ("Guildmarshal; Iron Tortoise", 999),
        (f"{HORDE}; Goadmaster, Winged Terror, Sword", 1000),
        (f"{HORDE}; 3x Flickerfiends; 2x Goadmaster, Winged Terror", 2000),
    ],
)
def test_c51_allows(lines, points):
    assert army(lines, points).points == points


@pytest.mark.parametrize(
    ("lines", "points", "cause"),
    [
        (f"{HORDE}; 2x Slag Trolls", 569, "costs 570 points; the limit is 569"),
        ("3x Flickerfiends", 1000, "General: the army takes exactly 1, and this has 0"),
        (f"{HORDE}; 3x Flickerfiends; Rift Herald", 2000, "exactly 1, and this has 2"),
        ("Rift Tyrant; 2x Flickerfiends", 1000, "Flickerfiends: the army takes at least 3"),
        (HORDE, 2000, "Flickerfiends: the army takes at least 6, and this has 3"),
        (f"{GUILDS}; 2x Iron Tortoise", 1999, "Iron Tortoise: the army takes up to 1"),
        ("Guildmarshal; 2x Iron Tortoise", 500, "Iron Tortoise: the army takes up to 1"),
        (f"{HORDE}; 2x Goadmaster, Winged Terror", 1000, "Winged Terror: the army takes up to 1"),
        (
            f"{HORDE}; 3x Flickerfiends, Sword",
            2000,
            "Sword: the army takes up to 1",
        ),
        (f"{GUILDS}; Iron Tortoise, Sword", 1000, "no option for Iron Tortoise called “Sword”"),
        (f"{HOST}; Mist Walkers, Sword", 1000, "no option for Mist Walkers"),
        (f"{GUILDS}; Mad Stokers, Skirmishers", 1000, "no option for Mad Stokers"),
        (f"{GUILDS}; Shift Captain, Wizardry", 1000, "no option for Shift Captain"),
        ("Guildmarshal", 500, "only characters"),
    ],
)
def test_c51_refuses(lines, points, cause):
    with pytest.raises(Refusal, match=re.escape(cause) + r".*\(rule C51\)"):
        army(lines, points)


def test_f1_an_elite_is_an_ordinary_unit_with_an_item():
    plain, elite = last(f"{GUILDS}; Guild Halberds"), last(f"{GUILDS}; Guild Halberds, Sword")
    assert elite.profile == plain.profile
    assert (elite.cost - plain.cost, elite.bonus_attacks) == (10, 1)
    with pytest.raises(Refusal, match="entry called “Elite Guild Halberds”"):
        army(f"{GUILDS}; Elite Guild Halberds")


def test_f38_a_skirmisher_is_a_stand_and_not_a_unit():
    plain, screened = (sheets_of(army(GUILDS + more)) for more in ("", ", Skirmishers"))
    assert len(screened) == len(plain) == 5
    assert (screened[-1].stands, screened[-1].cost, screened[-1].skirmisher.attacks) == (4, 70, 4)


def test_f39_a_spawn_is_a_unit_of_its_own():
    sheets = sheets_of(army(f"{HORDE}; 2x Unmade Thing"))
    assert sum(not sheet.profile.type.is_character for sheet in sheets) == 5


def test_a_general_knows_spells_only_with_wizardry():
    assert last("3x Flickerfiends; Rift Tyrant").spells == ()
    wizard = last("3x Flickerfiends; Rift Tyrant, Wizardry")
    assert (wizard.spells, wizard.cost) == ((BUILT_IN["foresight"],), 150)


def test_a_mount_flies_and_terrifies():
    rider = last(f"{HOST}; Oathbound Reeve, Winged Terror")
    assert (rider.built_ins, rider.bonus_attacks) == ({"flying", "terror"}, 2)
    assert rider.cost == 160
