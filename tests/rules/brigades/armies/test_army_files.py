"""The army files of wm-selector, as Brigades factions."""

import json
import re

import pytest

from rules.brigades.armies.selector import army_file, published
from rules.brigades.profiles import Kind
from rules.core.armies.importers import list_text
from rules.core.armies.lists import Choice
from rules.core.refusals import Refusal
from tests.rules.brigades.armies.reedmarch import FILE, REEDMARCH, armoury_of, edited, imported

CORE = "Faction: Reedmarch; Points: 1000; Eel Spears; "
REWORDED = edited('"Trolls": { "order": 3', '"Trolls": { "text": ["They heal 2 hits."], "order": 3')


def sheet(entry, *options, armoury=REEDMARCH):
    (faction,) = armoury.packs
    return armoury.sheet(armoury.enlist(faction, Choice(entry=entry, options=options)))


def prices(entry):
    return {each.name: each.cost for each in REEDMARCH.entry("Reedmarch", entry).upgrades}


def lumps(text):
    return sheet("Bog Lumps Old & Young", armoury=armoury_of(text))


def test_a_unit_has_its_printed_stats():
    bows, gun = sheet("Reed Bows").profile, sheet("Sluice Gun")
    assert (bows.attacks, bows.shots, bows.range, bows.hits, bows.armour) == (2, 1, 25, 3, None)
    assert (bows.type, bows.stands, bows.points) == (Kind.INFANTRY, 3, 50)
    assert (gun.profile.shots, gun.profile.range, "bounces" in gun.built_ins) == (2, 45, True)
    assert (sheet("Eel Spears").profile.armour, sheet("Reeve").profile.command) == (6, 9)
    assert sheet("Punts").built_ins == {"not counted"}


def test_an_added_stand_is_an_option_of_the_units_that_it_may_join():
    screened = sheet("Eel Spears", "Dart Boys")
    stand = screened.skirmisher
    assert (screened.stands, screened.cost) == (4, 55)
    assert (stand.attacks, stand.shots, stand.range) == (1, 2, 10)
    assert "Dart Boys" not in prices("Reed Bows")


def test_each_kind_of_mount_goes_its_own_way():
    heron, punt, otter = (sheet("Hero", each) for each in ("Great Heron", "Punt", "Otter"))
    assert (heron.built_ins, heron.bonus_attacks, heron.cost) == ({"flying", "terror"}, 2, 135)
    assert (punt.built_ins, punt.mount.attacks) == ({"goes as a chariot"}, 1)
    assert (otter.mount, otter.bonus_attacks) == (None, 1)
    assert [(rule.text, rule.is_refereed) for rule in otter.rules] == [
        ("It swims any river.", False)
    ]


def test_spells_have_the_files_numbers_and_only_casters_know_them():
    bolt, tide = sheet("Mire Witch").spells
    assert (bolt.cast_on, bolt.range, bolt.attacks, bolt.is_refereed) == (4, 35, 3, True)
    assert (tide.name, tide.cast_on, tide.is_text_alone) == ("Call-on-the-Tide", 6, True)
    assert tide.text == "Cast on 6+, range touching. The nearest stream floods."
    assert (sheet("Reeve").spells, sheet("Reeve", "Second Sight").spells) == ((), (bolt, tide))
    born = armoury_of(edited('"Punt", "Second Sight"', '"Ring of Magic"'))
    assert sheet("Reeve", armoury=born).spells == (bolt, tide)


def test_the_shared_items_are_priced_for_their_bearer():
    spears, bows, punts = map(prices, ("Eel Spears", "Reed Bows", "Punts"))
    assert [each["Banner of Shielding"] for each in (spears, bows, punts)] == [15, 15, 30]
    assert [each.get("Banner of Steadfastness") for each in (spears, bows, punts)] == [10, None, 15]
    assert prices("Bog Lumps Old & Young") == prices("Sluice Gun") == {}
    assert len({*spears, *prices("Reeve"), *prices("Mire Witch")} & {*published.items()}) == 18
    assert "Sword" not in spears
    assert (
        armoury_of(edited('"magic": true', '"magic": false', edited('"Ring of Magic"', "")))
        .entry("Reedmarch", "Punts")
        .upgrades
        == ()
    )


@pytest.mark.parametrize(
    "lines",
    [
        "Reeve; Reed Bows; Peat Guns; Mud Flinger",
        "Reeve, Second Sight, Ring of Magic, Punt; Punts; Reed Bows; Longbows for Reed Bows",
    ],
)
def test_a_list_within_the_files_limits_is_legal(lines):
    assert list_text.read(REEDMARCH, CORE + lines).points == 1000


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("Reeve; 2x Peat Guns", "Reed Bows: the army takes at least 2, and this has 1"),
        ("Reeve; 2x Longbows for Reed Bows", "Longbows for Reed Bows: the army takes up to 1"),
        ("Reeve; 2x Reed Bows; Mud Flinger; Sluice Gun", "Flinger and Sluice Gun: the army takes"),
        ("Reeve, Punt; 2x Reed Bows", "Punt: the army must also take Punts"),
        ("Reeve, Punt; Hero, Punt; Punts; 2x Reed Bows", "Punt: the army takes up to 1"),
        ("Reeve, Ring of Magic; 2x Reed Bows", "takes Ring of Magic only with Second Sight"),
        ("Reeve; 2x Reed Bows; Hero, Otter, Great Heron", "2 options for its mount"),
        ("Reeve, Sword of Fate, Sword of Might; 2x Reed Bows", "2 options for its item"),
        ("Reeve; 2x Reed Bows, Battle Banner", "Battle Banner: the army takes up to 1"),
        ("Reeve; 2x Reed Bows; 3x Eel Spears, Dart Boys", "Dart Boys: the army takes up to 2"),
    ],
)
def test_a_list_past_the_files_limits_is_not(lines, cause):
    with pytest.raises(Refusal, match=re.escape(cause)):
        list_text.read(REEDMARCH, CORE + lines)


def test_an_unknown_rule_is_its_text_and_so_are_dice_that_no_rule_rolls():
    own, dice = sheet("Mud Flinger").rules
    assert own.text == "Splat. Roll a die for its shots. On a 1, it’s the crew that is muddied."
    assert "1/D6" in dice.text
    assert not own.effects


def test_a_known_name_is_refereed_only_with_the_published_text_or_none(monkeypatch):
    assert "regenerates" in lumps(FILE).built_ins
    assert lumps(REWORDED).built_ins == set()
    assert "not the published one: Trolls." in imported(REWORDED).notes[0]

    known = {"Elsewhere": " ".join(published.checksums(army_file.read(REWORDED)))}
    monkeypatch.setattr(published, "known_checksums", lambda: known)
    assert "regenerates" in lumps(edited("They heal 2", '**they** heal", "2', REWORDED)).built_ins
    assert lumps(edited("heal 2", "heal -2", REWORDED)).built_ins == set()


def test_a_rule_that_speaks_of_a_unit_that_the_file_lacks_is_only_text():
    text = edited('"Trolls"', '"Stegadon"')
    assert lumps(text).built_ins == set()
    assert "Stegadon is only text here" in imported(text).notes[0]


def test_an_armys_own_prose_is_on_every_card():
    text = edited('"magic"', '"armyRules": ["All of them wade."], "magic"')
    assert [(rule.name, rule.text) for rule in sheet("Hero", armoury=armoury_of(text)).rules] == [
        ("Army rules", "All of them wade.")
    ]


def test_another_edition_is_a_faction_apart_whose_rules_are_all_text():
    text = edited("Warmaster Revolution", "Warmaster Armies")
    found, witch = imported(text), sheet("Mire Witch", armoury=armoury_of(text))
    assert found.pack.name == "Reedmarch WA"
    assert "magic items" in found.notes[0]
    assert lumps(text).built_ins == set()
    assert all(spell.is_text_alone for spell in witch.spells)


@pytest.mark.parametrize("name", ["Mournfell", "Punts"])
def test_a_faction_whose_name_is_taken_gets_another(name):
    taken = next((f for f in REEDMARCH.catalogue().factions if name in f), name)
    assert imported(edited("Reedmarch", taken)).pack.name == f"{taken} Army"


def test_a_unit_or_an_upgrade_may_have_one_of_the_games_own_names():
    text = edited("Dart Boys", "Skirmishers", edited("Otter", "Sword"))
    armoury = armoury_of(edited("Eel Spears", "Guild Halberds", text))
    assert sheet("Guild Halberds", "Skirmishers", armoury=armoury).skirmisher.attacks == 1
    assert sheet("Hero", "Sword", armoury=armoury).cost == 83


def test_hits_in_the_range_column_are_read_and_reported():
    text = edited('"attack": 4, "hits": 4', '"attack": 4, "range": 5')
    assert lumps(text).profile.hits == 5
    assert "I took it as Hits" in imported(text).notes[0]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (FILE.replace("\n", "\r\n"), "utf-8-sig"),
        (FILE, "utf-16"),
        (f"```json\n// Mine.\n{FILE}```", "utf-8"),
        (FILE, "cp1252"),
        (json.dumps(json.loads(FILE), separators=(",", ":"), sort_keys=True), "ascii"),
        (re.sub(r'("(?:hits|size|points|max|roll)": )(\d+)', r'\1"\2"', FILE), "utf-8"),
        (FILE.replace('"armour"', '"Armor"').replace("Infantry", "infantry "), "utf-8"),
        (FILE.replace('"min": 1', '"min": 1, "max": null').replace("5cm", "5 cm"), "utf-8"),
    ],
)
def test_a_file_as_people_save_it_is_the_same_faction(text, encoding):
    assert imported(text, encoding=encoding).pack == REEDMARCH.packs["Reedmarch"]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("Revolution", "Ancients", "That is for “Warmaster Ancients”"),
        ('"min": 1 }', '"min": 1, }', "not valid JSON.* line 7"),
        ('"Punts": {', '"Hero": {', "has “Hero” twice"),
        ('"min": 1', '"mini": 1', r"Eel Spears\), mini: there is no such key here"),
        ('"Chariot",', '"Boat",', "Punts: There is no troop type called “Boat”"),
        ('"attack": 3,', '"attack": "lots",', "Eel Spears: attack: write `3` or `3/1`"),
        ('"attack": 3,', '"attack": "3 1",', "Eel Spears: attack: write `3` or `3/1`"),
        ('"attack": 3,', "", "Eel Spears: a unit needs"),
        ('"attack": 3,', '"attack": 30,', "Eel Spears: attacks: “30” is too big"),
        ('"25cm"', '"10in"', "Reed Bows: range: I cannot read “10in”"),
        ('"35cm"', '"14 inches"', "Death Bolt: range: “14 inches” is not in centimetres"),
        ('"Otter"]', '"Stoat"]', "Hero: the file has no upgrade called “Stoat”"),
        ('["Eel Spears"]', '["Eels"]', "Dart Boys: There is no unit called “Eels”"),
        ('"command": 7,', "", "Mire Witch: a character needs a `command`"),
    ],
)
def test_a_faulty_file_is_refused_with_its_cause(old, new, cause):
    with pytest.raises(Refusal, match=cause):
        imported(edited(old, new))
