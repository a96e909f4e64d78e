"""BattleScribe catalogues and rosters whose profiles are those of Brigades."""

import pytest

from rules.brigades.armies.armoury import BrigadesArmoury
from rules.brigades.vocabulary import BuiltIn
from rules.core.armies.importers import any_file, list_text
from rules.core.armies.importers.imported import File
from rules.core.armies.lists import Choice
from rules.core.refusals import Refusal
from rules.registry import RULESETS
from tests.support.battlescribe import (
    MOUNT,
    ROSTER,
    SURF,
    as_json,
    as_xml,
    catalogue,
    character,
    constraint,
    for_each_1000,
    link,
    roster,
    thing,
    troops,
    zipped,
)

ITEMS = link("Treasures", "selectionEntryGroup")
IS_A_MAGE = {"type": "instanceOf", "field": "selections", "scope": "ancestor", "childId": "mage"}
FOR_MAGES = {"type": "set", "field": "hidden", "value": False, "conditions": [IS_A_MAGE]}
HAS_LORE = {"type": "atLeast", "field": "selections", "value": 1, "childId": "Tide Lore"}
SYSTEM = {
    "id": "tides",
    "name": "Tides",
    "sharedSelectionEntryGroups": [
        {
            "id": "Treasures",
            "name": "Treasures",
            "constraints": [constraint("max", 1)],
            "selectionEntries": [
                thing("The Sword of Might", 35, type="upgrade"),
                thing("Wand of Power", 15, type="upgrade", hidden=True, modifiers=[FOR_MAGES]),
            ],
        }
    ],
}
ENTRIES = [
    thing(
        "Tide Lord",
        125,
        character("General", "+2", 9),
        entryLinks=[link("Storm Heron"), ITEMS],
        selectionEntries=[thing("Tide Lore", 25, type="upgrade")],
        modifiers=[{"type": "add", "field": "category", "value": "mage", "conditions": [HAS_LORE]}],
    ),
    thing("Brine Seer", 45, character("Wizard", "+0", 7), **for_each_1000("max", 1)),
    thing(
        "Eel Spears",
        45,
        troops(),
        SURF,
        entryLinks=[link("Waders"), ITEMS],
        **for_each_1000("min", 2),
    ),
    thing(
        "Net Throwers",
        55,
        troops(attacks="2/1", armour="0"),
        {"Gutter Runners": "A wet net has a range of only 15cm."},
    ),
    thing("Shell Gun", 85, troops("Artillery", "1/2", size=2)),
    thing("Old Crab", 150, troops("Monster", "6", size=1), infoLinks=[link("Terror", "rule")]),
    thing("Seal Riders", 90, troops("Cavalry", armour="55")),
]
SHARED = [
    thing("Storm Heron", 80, MOUNT, type="upgrade"),
    thing("Waders", 25, troops(attacks="4", size="+1"), type="upgrade"),
]


def file(name="Eel Kings"):
    return as_xml(catalogue(name, ENTRIES, sharedSelectionEntries=SHARED))


def read(raw, packs=()):
    return any_file.read([each.armoury(packs) for each in RULESETS.values()], File(raw))


def sheet(found, entry, *options):
    armoury = BrigadesArmoury([found.pack])
    return armoury.sheet(armoury.enlist(found.pack.name, Choice(entry=entry, options=options)))


def test_a_catalogue_gives_stats_mounts_stands_and_limits():
    found = read(file())
    nets, lord = sheet(found, "Net Throwers").profile, sheet(found, "Tide Lord", "Storm Heron")
    assert (nets.attacks, nets.shots, nets.shooting_range, nets.armour) == (2, 1, 15, None)
    assert lord.bonus_attacks == 2
    assert {BuiltIn.FLYING, BuiltIn.TERROR} <= lord.built_ins
    assert BuiltIn.TERROR in sheet(found, "Old Crab").built_ins
    assert sheet(found, "Eel Spears", "Waders").stands == 4
    text = "Points: 2000\nTide Lord\n3x Eel Spears\n3x Brine Seer"
    faults = str(list_text.study(BrigadesArmoury([found.pack]), text).faults)
    assert "Eel Spears: the army takes at least 4" in faults
    assert "Brine Seer: the army takes up to 2" in faults


def test_an_added_stand_is_an_option_even_if_the_file_calls_it_a_model():
    newts = thing("Newts", 25, troops(size="+1"), type="model")
    unit = thing("Eel Spears", 45, troops(), selectionEntries=[newts])
    found = read(as_xml(catalogue("Eel Kings", [ENTRIES[0], unit])))
    plain, joined = sheet(found, "Eel Spears"), sheet(found, "Eel Spears", "Newts")
    assert (plain.cost, plain.stands, joined.cost, joined.stands) == (45, 3, 70, 4)
    taken = thing("Eel Spears", 45, troops(), selections=[newts])
    chosen = as_xml(
        roster("Eel Kings", [thing("Tide Lord", 125, character("General", "+2", 9)), taken])
    )
    for packs in ([], [found.pack]):
        assert read(chosen, packs).reading.army.units[1].options == ("Newts",)


def test_the_account_says_all_that_the_file_lacks():
    said = "\n".join(read(file()).notes)
    assert "Left out until the file is put right: Seal Riders: armour: “55”" in said
    assert "no spells, so Brine Seer can cast none" in said
    assert "the game's own applies: Shell Gun 30 cm." in said
    assert "links to “Treasures” and “Terror” in another file" in said


def test_a_game_system_in_the_same_zip_gives_the_items_at_its_prices():
    found = read(zipped({"a.cat": file(), "b.gst": as_xml({"gameSystem": SYSTEM})}))
    armoury = BrigadesArmoury([found.pack])
    lord, spears = (armoury.entry("Eel Kings", name) for name in ("Tide Lord", "Eel Spears"))
    assert {each.name: each.cost for each in spears.options} == {"Waders": 25, "Sword of Might": 35}
    assert armoury.offered(lord)["Wand of Power"].only_with == ("Tide Lore",)
    assert all(each.is_refereed for each in armoury.faction("Eel Kings").equipment[-2:])


def test_a_rules_name_has_its_published_effects_only_in_a_published_army():
    [ours] = sheet(read(file()), "Net Throwers").profile.rules
    published = sheet(read(file("Skaven")), "Net Throwers").profile.rules[0]
    assert (ours.effects, ours.text) == ((), "A wet net has a range of only 15cm.")
    assert (published.name, bool(published.effects)) == ("Gutter Runners", True)


def test_a_published_rule_under_a_catalogues_own_name_has_its_effects_and_range():
    sage = {"Divine Guidance": "He only points.", "Slann Mage": "He hums."}
    entries = [
        thing("Old Toad", 95, character("General", "+2", "*"), sage),
        thing("Skink Hero", 45, character("Hero", "+1", 8)),
        thing("Skink Shaman", 45, character("Wizard", "+0", 7)),
        thing("Druid", 45, character("Wizard", "+0", 7), infoLinks=[link("Terror", "rule")]),
        thing("Sea Drake", 300, troops("Monster", "6/3", size=1), {"Dragon": "It is big."}),
        thing("Outriders", 75, troops("Cavalry", "3/1"), {"Kislevite Horsemen": "They turn."}),
    ]
    found = read(as_xml(catalogue("Lizardmen", entries)))
    toad = sheet(found, "Old Toad")
    assert BuiltIn.NEVER_ORDERS in toad.built_ins
    assert toad.profile.rules[0].text.split() == " ".join(sage.values()).split()
    assert BuiltIn.TERROR not in sheet(found, "Druid").built_ins
    assert sheet(found, "Sea Drake").profile.shooting_range == 20
    assert BuiltIn.ALL_ROUND in sheet(found, "Outriders").built_ins


@pytest.mark.parametrize("has_the_catalogue", [True, False])
def test_a_roster_gives_the_same_army_with_or_without_its_catalogue(has_the_catalogue):
    server = [read(file()).pack] if has_the_catalogue else []
    found = read(as_json(ROSTER), server)
    army, armoury = found.reading.army, BrigadesArmoury(server or [found.pack])
    assert list(list_text.tally(armoury, army)) == [
        ("Tide Lord, Storm Heron", 205),
        ("3x Eel Spears", 135),
        ("Net Throwers", 55),
    ]
    assert (army.points, found.reading.faults, found.reading.differences) == (1000, [], [])
    assert bool(found.pack) != has_the_catalogue


def test_a_roster_with_a_misprint_is_refused_by_its_unit():
    with pytest.raises(Refusal, match="Seal Riders: armour: “55”"):
        read(as_xml(roster("Eel Kings", [ENTRIES[0] | {"selections": []}, ENTRIES[-1]])))
