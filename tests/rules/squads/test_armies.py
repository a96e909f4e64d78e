import re
from dataclasses import replace

import pytest

from rules.core.armies.lists import ArmyList, Choice, PackForm
from rules.core.game.answers import Setup
from rules.core.refusals import Refusal
from rules.core.sides import Side
from rules.registry import run_position
from rules.squads import battle
from rules.squads.armies.armoury import SquadsArmoury
from rules.squads.glossary.articles import articles
from rules.squads.mechanics import attacks
from rules.squads.profiles import Profile
from tests.rules.squads.table import ARMIES, FAR_BLUE, MAPS, SQUADS, Game
from tests.support.paths import ROOT

ARMOURY = SquadsArmoury()
STATS = (
    'Vehicle - Aerial | Move: 12"/4" | Attack: 3/0 | Range: 8"/14" | Wound: 4 | Courage: 3 | '
    "Save: 4+ | Anti-Armor | 110 Pts | Limit: 0-2"
)
GUNSHIP = f"Gunship (2)\n{STATS}"
RANGERS = (
    'Heavy Infantry (4)\nInfantry - Ground | Move: 5" | Attack: 2/1 | Range: 8"/16" | Wound: 2 | '
    "Courage: 4 | Save: 5+ | 100 Pts | Limit: 30%"
)
EXPECTED = [
    Profile("Gunship", 2, "Vehicle", "Aerial", 12, 4, 3, 0, 8, 14, 4, 3, 4, ("Anti-Armor",), 110),
    Profile("Heavy Infantry", 4, "Infantry", "Ground", 5, 0, 2, 1, 8, 16, 2, 4, 5, (), 100),
]


def army(*entries, faction="Free Companies", points=500, pack=None):
    units = tuple(Choice(entry=entry) for entry in entries)
    return ArmyList(name="Test", faction=faction, points=points, units=units, pack=pack)


def imported(text, file_name="Sky Wolves.txt"):
    pack = ARMOURY.read_pack(text.encode() if isinstance(text, str) else text, file_name)
    return SquadsArmoury([pack]), pack


def entries(text, file_name="Sky Wolves.txt"):
    armoury, pack = imported(text, file_name)
    return armoury.faction(pack.name).entries


def test_the_reference_flyer_and_the_guidance_armies():
    flyer = ARMOURY.entry("Free Companies", "Reference Flyer")
    assert flyer.profile == Profile(
        "Reference Flyer",
        2,
        "Vehicle",
        "Aerial",
        14,
        4,
        4,
        0,
        10,
        16,
        5,
        3,
        4,
        ("Anti-Armor",),
        125,
    )
    assert flyer.limit.most == 3
    assert [ARMOURY.total(ARMIES[name]) for name in ("Garrison", "Raiders")] == [495, 500]


@pytest.mark.parametrize(
    ("listed", "points", "rule", "words"),
    [
        (["Tank"], 500, None, ""),  # Worked example 7.
        (["Tank"] * 2, 500, "Q12", "260, and 30% of 500 is 150"),
        (["Tank"], 300, "Q12", "30% of 300 is 90"),
        (["Reference Flyer"] * 3, 500, None, ""),
        (["Reference Flyer"] * 4, 500, "Q12", "up to 3, and this has 4"),
        (["Rifles"] * 4 + ["Breachers"], 500, "Q15", "505 points"),
    ],
)
def test_quotas_and_the_cap(listed, points, rule, words):
    faults = SQUADS.faults(army(*listed, points=points))
    assert [fault.rule for fault in faults] == [rule] * bool(rule)
    assert all(words in fault.message for fault in faults)


def test_every_template_gives_the_same_units():
    read = [
        [(each.profile, each.limit) for each in entries(ARMOURY.template(form), f"x.{form}")]
        for form in PackForm
    ]
    assert read[0] == read[1] == read[2]
    assert read[0][1][0] == EXPECTED[0]


BOTH = f"{GUNSHIP}\n\n{RANGERS}\n"
AS_TYPED = {
    "plain": BOTH,
    "one line": " ".join(BOTH.split()),
    "no bars": BOTH.replace(" | ", " "),
    "one line with no bars": " ".join(BOTH.replace("|", "").split()),
    "commas": BOTH.replace(" | ", ", ").replace(" - ", ", "),
    "tabs": BOTH.replace(" | ", "\t"),
    "a stat to a line": BOTH.replace(" | ", "\n- "),
    "name in the row": BOTH.replace(")\n", ") | "),
    "phone": BOTH.replace('"', "”").replace("-", "–").replace(": ", ":\xa0"),
    "markdown": "```\n# My units\n" + re.sub(r"\w+:", r"**\g<0>**", BOTH) + "```\nHave fun!",
    "short labels": BOTH.replace("Move:", "Mv").replace("Attack:", "ATK").replace("Save: ", "sv="),
    "spelling": BOTH.replace("Anti-Armor", "anti armour").replace("Wound:", "Wounds:"),
    "inches": BOTH.replace('"/', " in / ").replace('"', "in"),
    "cost first": re.sub(r"(\d+) Pts", r"Points: \1", BOTH),
    "counts": BOTH.replace(" (2)", " x2").replace("(4)", "[4]"),
    "from a sheet": re.sub(r".+", r'"\g<0>",,', BOTH.replace('"', '""')),
    "notepad": BOTH.replace("\n", "\r\n").encode("utf-16"),
}


@pytest.mark.parametrize("how", AS_TYPED)
def test_profiles_are_read_as_people_type_them(how):
    gunship, rangers = entries(AS_TYPED[how])
    assert [gunship.profile, rangers.profile] == EXPECTED
    assert (gunship.limit.most, rangers.limit.share) == (2, 30)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("Aerial", "Orbital", "“Orbital” is not Aerial, Hover, Walker or Ground"),
        ("Vehicle", "Monster", "“Monster” is not Infantry or Vehicle"),
        (" - Aerial", "", "a Vehicle needs a subtype"),
        (" (2)", "", "give its number of bases"),
        ("(2)", "(0)", "1 to 6 bases"),
        ("(2)", "(7)", "1 to 6 bases"),
        ("Gunship (2)\n", "", "no name"),
        ("3/0", "3", "attack: write “3” like `3/1`"),
        ('12"/4"', "30cm", "in inches"),
        ('12"/4"', "4/12", "Minimum Move is more than its Move"),
        ('8"/14"', "14/8", "short range is more than its long range"),
        ('Range: 8"/14" | ', "", "needs a Range"),
        ("Courage: 3 | ", "", "has no Courage"),
        ("Limit", "Limt", "Did you mean Limit?"),
        ("Limit: ", "", "“0-2” with no label"),
        ("Wound: 4", "Wound: 4 | Wnd 5", "as well as another like it"),
        ("Wound: 4", "Wound: lots", "“lots” is not a whole number"),
        ("0-2", "0-2\nTank (1)", "“Tank \\(1\\)” has no type"),
    ],
)
def test_a_faulty_profile_is_refused_with_the_cause(old, new, words):
    with pytest.raises(Refusal, match=words):
        imported(GUNSHIP.replace(old, new))


def test_a_date_that_a_spreadsheet_made_of_a_pair_is_named():
    sheet = "Unit,Class,Mv,Atk,Rng,Wnd,Crg,Sv,Pts\nRifles (4),Infantry,5,{},8/16,2,4,5+,100"
    assert entries(sheet.format("2/1"), "a.csv")[0].profile == replace(EXPECTED[1], name="Rifles")
    with pytest.raises(Refusal, match="columns headed ranged and melee"):
        imported(sheet.format("02-Jan"), "a.csv")


def test_an_unknown_keyword_warns_and_is_shown_on_the_card():
    text = GUNSHIP.replace("Anti-Armor", "Blast (3), Anti-Armer")
    armoury, pack = imported(text)
    assert armoury.warnings(pack.name) == [
        "Gunship: “Blast (3)” is shown on its card, but has no effect.",
        "Gunship: “Anti-Armer” is shown on its card, but has no effect. Did you mean Anti-Armor?",
    ]
    game = Game({"id": "R1", "profile": text, "at": (9, 9)}, FAR_BLUE)
    assert (
        "Blast (3): no effect"
        in dict(SQUADS.views.card(game.state, None, "R1").sections)["Keywords"]
    )


def test_an_imported_army_fills_its_zone_but_cannot_overfill_it():
    _, pack = imported(GUNSHIP.replace("(2)", "(6)").replace("110", "10").replace("0-2", "-"))

    def swarm(units):
        return army(*["Gunship"] * units, faction="Sky Wolves", pack=pack)

    table = MAPS["Glass Flats"]
    assert "too many bases" in SQUADS.faults(swarm(8), table)[0].message
    state = SQUADS.start(Setup(dict.fromkeys(Side, swarm(7)), table, "objectives")).state
    game = Game.at(SQUADS.load(SQUADS.save(state))).play("go first", dice=[6])
    game.refuses("R1 deploy 9,3", "Q16", "would not fit")
    assert game.play("auto deploy", "auto deploy").state.turn == 1


def test_every_rule_has_an_entry_and_house_rules_say_so():
    written = articles()
    main = {entry.rules[0]: entry for entry in reversed(written) if entry.rules}
    assert set(main) == {f"Q{number}" for number in range(1, 30)}
    assert all("House rule:" in main[f"Q{number}"].text for number in range(15, 30))
    assert all("House rule:" in entry.text for entry in written if entry.kind == "ruling")
    keys = {entry.key for entry in written}
    assert all(set(entry.related) <= keys for entry in written)


def test_the_glossary_follows_the_constants(monkeypatch):
    monkeypatch.setattr(attacks, "CHARGE_DICE", 3)
    monkeypatch.setattr(battle, "ROUNDS", 8)
    text = {entry.key: entry.text for entry in articles.__wrapped__()}
    assert "3 extra dice" in text["charging"]
    assert "after round 8" in text["victory"]


def test_the_manual_shows_a_profile_and_a_position_that_work():
    manual = (ROOT / "docs" / "playing-squads.md").read_text(encoding="utf-8")
    profile, position = (re.search(rf"(?s)```{k}\n(.*?)```", manual)[1] for k in ("text", "toml"))
    assert entries(profile)[0].profile == EXPECTED[0]
    assert run_position(position.encode())[1].state.units["B1"].wounds == 2


def test_an_agreed_cap_sets_the_quotas_and_the_bid():
    def broken(*entries, points):
        return [fault.rule for fault in SQUADS.faults(army(*entries, points=points))]

    assert (broken("Tank", points=434), broken("Tank", points=433)) == ([], ["Q12"])
    assert [broken("Rifles", points=cap) for cap in (199, 1001)] == [["Q15"], ["Q15"]]
    armies = dict(zip(Side, (army("Rifles", points=200), army("Strider", points=200)), strict=True))
    events = SQUADS.start(Setup(armies, MAPS["Dead Colony"], "objectives")).events
    assert "Red 100, Blue 105. Blue chooses" in events[-1].text


def test_a_crowd_at_the_highest_cap_deploys_on_every_map():
    others = ["Dust Skiffs", "Hullcutters", "Updrafters", "Harpooners"]
    crowd = army(*["Scrappers"] * 4, *others * 2, faction="Cinderwake Clans", points=1000)
    assert [fault for table in MAPS.values() for fault in SQUADS.faults(crowd, table)] == []


def test_the_builder_marks_keywords_as_house_rules():
    entries = {e.name: e for name in ARMOURY.factions() for e in ARMOURY.faction(name).entries}
    assert "Its keywords are house rules" in ARMOURY.notes(entries["Duct Rats"])
    assert "Its keywords are house rules" not in ARMOURY.notes(entries["Reference Flyer"])
