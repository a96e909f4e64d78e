import re

import pytest

from rules.brigades.armies.armoury import BrigadesArmoury
from rules.brigades.armies.factions import Faction
from rules.core.armies.importers import list_text
from rules.core.armies.lists import Choice, PackForm
from rules.core.refusals import Refusal

ARMOURY = BrigadesArmoury()
CSV, TOML = map(ARMOURY.template, (PackForm.CSV, PackForm.TOML))


def entries(text):
    return Faction.model_validate_json(ARMOURY.read_pack(text.encode(), "pack").data).entries


def test_both_templates_are_one_faction_and_attacks_may_hold_the_shots():
    assert entries(CSV) == entries(TOML)
    assert entries(CSV) == entries(CSV.replace("Infantry,3,1,", "Infantry,3/1,,"))


def test_a_packs_own_equipment_and_spells_reach_the_sheet():
    armoury = BrigadesArmoury([ARMOURY.read_pack(TOML.encode(), "pack")])
    lines = "Doge; Condottiere, War Heron, Tide Chart; 2x Militia, Harpooners"
    _, hero, militia, _ = map(armoury.sheet, armoury.recruits(list_text.read(armoury, lines)))
    assert (hero.cost, hero.bonus_attacks, hero.built_ins) == (135, 1, {"flying"})
    assert [(spell.name, spell.cast_on) for spell in hero.spells] == [("River Fog", 4)]
    assert (militia.stands, militia.skirmisher.shots, militia.cost) == (4, 2, 70)


def test_a_name_in_quotes_names_the_unit_unless_it_is_an_option():
    armoury = BrigadesArmoury([ARMOURY.read_pack(TOML.encode(), "pack")])
    units = 'Doge “Old Enrico”; Militia "Mudlarks", Harpooners; Militia "Harpooners"'
    lines = f"Faction: River League; {units}"
    assert [(each.called, each.options) for each in list_text.read(armoury, lines).units] == [
        ("Old Enrico", ()),
        ("Mudlarks", ("Harpooners",)),
        ("", ("Harpooners",)),
    ]


def test_a_trait_under_special_rules_is_the_trait():
    text = CSV.replace("Traits", "Special Rules").replace("2+,,", "2+,Ethereal,")
    armoury = BrigadesArmoury([ARMOURY.read_pack(text.encode(), "pack")])
    ghosts = armoury.enlist("River League", Choice(entry="Militia"))
    assert {"undead", "terror"} <= armoury.sheet(ghosts).built_ins
    assert list(armoury.offered(ghosts.entry)) == ["Skirmishers"]


def test_a_weapon_under_special_rules_has_its_range():
    armoury = BrigadesArmoury([ARMOURY.read_pack(CSV.replace("Weapon", "Special").encode(), "a")])
    guns = armoury.sheet(armoury.enlist("River League", Choice(entry="Deck Guns")))
    assert (guns.profile.shooting_range, [rule.name for rule in guns.rules]) == (60, ["cannon"])


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('for = "Militia"', 'for = "Deck Guns"', "Harpooners adds a stand, so it is only for inf"),
        ('for = "hero"', 'for = "Marines"', "Marines: War Heron is a mount or has spells"),
        ('["River Fog"]', '["River Fig"]', "There is no spell called “River Fig”"),
        ('unless = "flying"', 'unless = "fling"', "River Fog: There is no troop type"),
    ],
)
def test_equipment_and_spells_that_could_not_be_played_are_refused(old, new, cause):
    with pytest.raises(Refusal, match=cause):
        entries(TOML.replace(old, new))


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("Infantry,3,1,", "Infantry,99,1,", "Line 6, Marines: attacks: “99” is too big"),
        ("Hero,1,,,,,8", "Hero,1,,,,,", "Line 3, Condottiere: every general, hero and wizard has"),
        ('"Bolt, Foresight"', "", "A wizard needs spells"),
        ("Artillery,", "Monster,", "Only artillery has a cannon"),
        ("Skirmishers 20", "Sword 0", "Leave Sword out"),
        ("2+,,", "2+,Fanatic,", "Skirmishers are for infantry that is not fanatic"),
        ("Doge,General,2,,,,,9,125,,,,Bolt", "Doge,Hero,2,,,,,9,125,,,,", "exactly 1 from General"),
    ],
)
def test_a_pack_that_could_not_be_played_is_refused(old, new, cause):
    with pytest.raises(Refusal, match=re.escape(cause)):
        entries(CSV.replace(old, new))


@pytest.mark.parametrize(
    ("new", "warning"),
    [
        ("Infantry,3,1,,,3", "Marines: It has no number for Hits, so I used 3."),
        ("Infantry,3,1,-,,3", "Marines: It has no number for Hits, so I used 3."),
        ("Infantry,3,1,3,,", "Marines: It has no number for Stands (or Size), so I used 1."),
    ],
)
def test_a_default_that_is_given_to_troops_is_named(new, warning):
    pack = ARMOURY.read_pack(CSV.replace("Infantry,3,1,3,,3", new).encode(), "pack.csv")
    assert BrigadesArmoury([pack]).warnings(pack.name) == [warning]
