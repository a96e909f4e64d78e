"""BattleScribe and New Recruit files, as far as they are the same for every game."""

import csv

import pytest

from rules.core.armies.importers import any_file, list_text
from rules.core.armies.importers.imported import File
from rules.core.armies.lists import PackForm
from rules.core.refusals import Refusal
from rules.registry import RULESETS
from tests.support.battlescribe import (
    SURF,
    as_json,
    as_xml,
    catalogue,
    constraint,
    link,
    roster,
    thing,
    zipped,
)

STATS = dict(zip(["M", "WS", "BS", "S", "T", "W", "I", "A", "Ld"], "433331317", strict=True))
STARSHIP = {"Speed": 9, "Hull": 4, "Shields": 2}
LEVY = roster(
    "The Marchwardens",
    [
        thing("Battle Size", type="upgrade"),
        thing("Levy", selections=[thing("Levyman", 180, type="model", number=20)]),
        thing(
            "Knights",
            140,
            type="model",
            number=5,
            selections=[thing("Barding", 20, type="upgrade", number=5)],
        ),
    ],
)
FERRYMAN = thing(
    "Ferryman",
    6,
    STATS,
    type="model",
    constraints=[constraint("min", 10), constraint("max", 30)],
    selectionEntries=[
        thing("Shield", 1, type="upgrade"),
        thing("Spear", type="upgrade", constraints=[constraint("min", 1)]),
    ],
)
HORN = thing("Fog Horn", 15, rules={"Fog Horn": "Friends find their way."}, type="upgrade")
FERRIES = catalogue(
    "Ferry Folk",
    [thing("Ferrymen", 0, None, SURF, selectionEntries=[FERRYMAN], entryLinks=[link("Fog Horn")])],
    sharedSelectionEntries=[HORN],
)


def read(raw, packs=()):
    return any_file.read([each.armoury(packs) for each in RULESETS.values()], File(raw))


def units(found, packs=()):
    armoury = RULESETS[found.ruleset].armoury([*packs, *filter(None, [found.pack])])
    return list(list_text.tally(armoury, found.reading.army))


@pytest.mark.parametrize(
    "raw",
    [
        as_xml(LEVY),
        as_json(LEVY),
        as_xml(LEVY).decode().encode("utf-16"),
        zipped({"a.ros": as_xml(LEVY), "__MACOSX/._a.ros": b"\0\5"}),
        zipped({"a.rosz": zipped({"a.ros": as_xml(LEVY)})}),
    ],
    ids=range(5),
)
def test_a_roster_is_read_against_the_faction_that_the_server_has(raw):
    found = read(raw)
    assert (found.pack, found.reading.army.name) == (None, "Low Tide")
    assert units(found) == [("20 Levy", 180), ("5 Knights, Barding", 160)]
    assert (found.reading.faults, found.reading.differences) == ([], [])
    assert "“Battle Size”" in found.notes[0]


def test_a_rosters_price_that_is_not_ours_is_named_with_its_unit():
    found = read(as_json(roster("Marchwardens", [thing("Levy", 170, type="model", number=20)])))
    assert found.reading.differences == [
        "Unit 1, Levy: The list says 170, but here Levy costs 180 points."
    ]


def test_units_keep_their_own_names_or_the_reply_says_why_not():
    def named(*names):
        levies = [thing("Levy", type="model", number=20, customName=each) for each in names]
        return read(as_xml(roster("Marchwardens", levies)))

    assert [each.called for each in named("Old Boots", "").reading.army.units] == ["Old Boots", ""]
    assert "own names are left out" in named("Old Boots", "R1").notes[0]


def test_a_catalogue_goes_to_the_game_whose_columns_fit():
    found = read(as_xml(FERRIES))
    armoury = RULESETS["classic"].armoury([found.pack])
    entry = armoury.entry("Ferry Folk", "Ferrymen")
    assert (found.ruleset, entry.cost, entry.models) == ("classic", 6, (10, 30))
    assert entry.standard == ("Spear", "Surf Born")
    army = list_text.read(armoury, "20 Ferrymen, Shield, Fog Horn")
    assert armoury.total(army) == 20 * 7 + 15
    assert read(as_json(FERRIES)).pack == found.pack


def test_a_roster_brings_its_own_profiles_if_the_servers_faction_does_not_fit():
    rowers = thing("Rowers", selections=[thing("Rower", 50, STATS, type="model", number=10)])
    server = [read(as_xml(FERRIES)).pack]
    found = read(as_xml(roster("Ferry Folk", [rowers])), server)
    assert found.pack.name == "Ferry Folk of Low Tide"
    assert units(found) == [("Rowers (10)", 50)]
    assert "no Ferry Folk entry called “Rowers”" in found.notes[0]
    assert read(as_xml(roster("Ferry Folk", [rowers])), [*server, found.pack]).pack is None


@pytest.mark.parametrize("key", ["regiments", "squads", "warbands"])
def test_a_games_own_columns_are_all_that_it_needs(key):
    sheet = RULESETS[key].armoury().template(PackForm.CSV)
    entries = []
    for row in csv.DictReader(sheet.splitlines()):
        cells = {heading.lower(): cell for heading, cell in row.items()}
        cost = cells.pop(next(each for each in ("cost", "pts", "gold") if each in cells))
        entries.append(thing(cells.pop("name"), cost, cells, selectionEntries=[HORN]))
    found = read(as_xml(catalogue("Ours", entries)))
    armoury = RULESETS[key].armoury([found.pack])
    assert list(armoury.offers("Ours")) == [each["name"] for each in entries]
    assert armoury.offered(armoury.faction("Ours").entries[1])["Fog Horn"].cost == 15


CIRCLE = {"id": "Loop", "name": "Loop", "entryLinks": [link("Loop", "selectionEntryGroup")]}
ENTITY = b'<?xml version="1.0"?><!DOCTYPE r [<!ENTITY a "b">]><roster name="&a;"/>'
REFUSED = {
    "a roster for “Warhammer The Old World”": as_json(
        roster("Marchwardens", [thing("Levy", 9, STATS)], gameSystemName="Warhammer The Old World")
    ),
    "a catalogue for “Warhammer 40,000 10th Edition”": as_xml(
        catalogue("Voidborn", [], gameSystemId="sys-352e-adc2-7639-d6a9")
    ),
    "roster for “Tides”. Its profiles have Speed, Hull and Shields": as_xml(
        roster("Marchwardens", [thing("Levy", 9, STARSHIP)])
    ),
    "the BattleScribe game system “Tides”": zipped(
        {"t": as_xml({"gameSystem": {"name": "Tides"}})}
    ),
    "a BattleScribe data index": as_xml({"dataIndex": {"name": "Tides"}}),
    "holds 2 catalogues": zipped({"a": as_xml(FERRIES), "b": as_xml(FERRIES)}),
    "Unit 1, Krakens: There is no Marchwardens entry": as_xml(
        roster("Marchwardens", [thing("Krakens")])
    ),
    "Unit 1, Levy: There is no option for Levy called “Fog Horn”": as_xml(
        roster("Marchwardens", [thing("Levy", selections=[HORN])])
    ),
    "no faction called “Eel Kings” of “Tides”": as_xml(roster("Eel Kings", [thing("Eels")])),
    "Ferrymen: .*“x”": as_xml(catalogue("Ferry Folk", [thing("Ferrymen", 6, STATS | {"WS": "x"})])),
    "with no code fence": b"```json\n" + as_json(LEVY) + b"\n```",
    "at most 600 selections": as_json(roster("Marchwardens", [thing("Levy")] * 601)),
    "has no units in it": as_xml(roster("Marchwardens", [])),
    "XML file is damaged or cut short": as_xml(LEVY)[:-20],
    "JSON file is damaged or cut short": as_json(LEVY)[:-20],
    "something wrong under “number”": as_json(roster("Marchwardens", [thing("Levy", number="x")])),
    "DOCTYPE": ENTITY.replace(b'[<!ENTITY a "b">]', b""),
    "DOCTYPE, which": ENTITY,
    "nested more than 100 deep": b"<roster>" + b"<a>" * 200 + b"</a>" * 200 + b"</roster>",
    "go round in a circle": as_xml(
        catalogue("Ring", [thing("Eels", 6, STATS, selectionEntryGroups=[CIRCLE])])
    ),
}


@pytest.mark.parametrize("words", REFUSED)
def test_a_file_that_cannot_be_used_is_refused_for_its_true_cause(words):
    with pytest.raises(Refusal, match=words):
        read(REFUSED[words])
