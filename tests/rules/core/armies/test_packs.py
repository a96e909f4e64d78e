"""Faction packs, in TOML and as spreadsheets save them."""

import csv
import io

import pytest

from rules.core.armies.importers import list_text
from rules.core.armies.lists import PackForm
from rules.core.game.answers import Setup
from rules.core.refusals import Refusal
from rules.core.sides import Side
from rules.registry import FLAGSHIP, index

ARMOURY = FLAGSHIP.armoury()
TOML, CSV = (ARMOURY.template(form) for form in (PackForm.TOML, PackForm.CSV))
ROWS = list(csv.reader(io.StringIO(CSV)))


def read(text, encoding="utf-8"):
    return ARMOURY.read_pack(text.encode(encoding), "My_Folk.csv")


def refusal(text):
    with pytest.raises(Refusal) as refused:
        read(text)
    return str(refused.value)


def saved(rows, separator=","):
    file = io.StringIO()
    csv.writer(file, delimiter=separator).writerows(rows)
    return file.getvalue()


@pytest.mark.parametrize(
    "text",
    [
        saved(ROWS, ";"),
        saved(ROWS, "\t"),
        "sep=;\n" + saved(ROWS, ";"),
        saved(row[::-1] for row in ROWS),
        saved([["Our club, 2nd draft"], [], *ROWS[:3], [""] * 14, *ROWS[3:], ["Painted by Ann"]]),
        saved([*ROWS, ["Total", "", "", "", "", "188"]]),
        saved([*row, "Painted" if row is ROWS[0] else "yes"] for row in ROWS),
        CSV.replace("Defense", " DEFENCE ").replace("Armor", "armour").replace("Cost", "Points"),
        CSV.replace(",60,", ",60.0,").replace("10 to 30", "10–30").replace("Commanders", "hero"),
    ],
    ids=range(9),
)
def test_a_spreadsheet_however_it_was_saved(text):
    assert read(text) == read(text, "utf-16") == read(CSV)


@pytest.mark.parametrize(
    "text",
    [
        TOML.replace('"Fenfolk"', "“Fenfolk”"),
        f"```toml\n{TOML}```",
        TOML.replace("name =", "Name =").replace('"woodcraft"', '"Woodcraft"'),
        TOML.replace("Heavy Armor", "heavy armour").replace('"Infantry"', '"infantry"'),
    ],
    ids=range(4),
)
def test_toml_however_it_was_typed(text):
    assert read(text) == read(TOML)


def test_a_spreadsheet_with_no_faction_is_named_by_its_title_or_its_file():
    bare = saved(row[1:] for row in ROWS)
    assert (read(bare).name, read(f"Sellswords\n{bare}").name) == ("My Folk", "Sellswords")


@pytest.mark.parametrize(
    ("text", "old", "new", "words"),
    [
        (TOML, "Bogwise", "cannon", "Cannon is a built-in name"),
        (TOML, "Fenfolk", FLAGSHIP.armoury().armies()[0].faction, "built-in name"),
        (TOML, "Eel Hunters", "Reed Spearmen", "Two things"),
        (TOML, "Marsh Fire", "Fire on High", "would split"),
        (TOML, "Marsh Fire", "Now-then", "would split"),
        (TOML, "Marsh Fire", "Fire; pass", "has “;” in it"),
        (TOML, "Eel Hunters", "<@1> **Eels**", "has “<” in it"),
        (TOML, "Eel Hunters", "Eels 5 wide", "as one name"),
        (TOML, "Eel Hunters", "E" * 41, "1 to 40 letters"),
        (TOML, '"Fangs"', '"Fnags"', "Fen Lurker: There is no property or weapon"),
        (TOML, '"Large Monster"', '"Dragon"', "no troop type"),
        (TOML, '"Deep Things"\ntype', '"Deep Thngs"\ntype', "Did you mean Deep Things?"),
        (TOML, ", 1500 = [0, 3]", "", "Give limits for"),
        (TOML, '"2D3"', '"99D6"', "the most is 6 dice"),
        (TOML, "attacks = 5", "attacks = 20", "the most is 12"),
        (TOML, "[10, 30]", "[10, 3000]", "within 1 to 60"),
        (TOML, "range = 12", "range = 12\nshots = 10", "200 shots"),
        (TOML, "grant =", "run =", "needs `change`, `reroll`, `grant` or"),
        (TOML, "cost = 8", 'cost = 8\nspells = ["Sucking Mud", "Marsh Fire"]', "picks spells"),
        (TOML, '"major spell"', '"minor spell"', "minor and major"),
        (TOML, 'about = "Eel', "a." * 20_000 + 'b = "', "nested more than 8"),
        (TOML, "# A faction", "#" * 256 * 1024, "limit of 256 KB"),
        (CSV, "10 to 20", "Oct-20", "Line 4, Crossbowmen: models: “Oct-20” is not a range"),
        (CSV, ",60,", ",6.5,", "Line 2, Captain: cost: “6.5” is not a whole number"),
        (CSV, "Wounds", "Wonds", "Did you mean wounds?"),
        (CSV, '"Crewed Weapon, Cannon",', "Crewed Weapon,Cannon,Swift", "Line 6: It has more"),
        (CSV, "Heavy Armor 5", "Heavy Armor", "a cost"),
        (CSV, "Commanders,,", "Veterans,Infantry,", "No entry has Commanders"),
        (CSV, CSV, "PK\3\4", "workbook"),
    ],
    ids=lambda text: text[:12],
)
def test_a_faulty_pack_is_refused_with_its_cause(text, old, new, words):
    assert old in text
    assert words in refusal(text.replace(old, new))


def test_faults_in_several_rows_come_at_once():
    lines = refusal(CSV.replace(",60,", ",lots,").replace("Cannon", "Canon")).splitlines()
    assert [line[:6] for line in lines] == ["Line 2", "Line 6"]


def test_a_packs_effects_reach_the_battle_and_never_the_shared_catalogue():
    strong = read(TOML.replace('"skill", by = 1, when = "first round"', '"power", by = 2'))
    armies = {}
    for side, pack in zip(Side, (strong, read(TOML)), strict=True):
        armoury = FLAGSHIP.armoury([pack])
        listed = list_text.read(armoury, "Marsh Reeve on Fen Lurker\n10 Eel Hunters")
        armies[side] = armoury.packed(listed)
        assert index((pack,)).search("bogwise", "regiments").articles[0].title == "Bogwise"
    battle = FLAGSHIP.start(Setup(armies, FLAGSHIP.armoury().maps(500)[0], "pitched")).state
    power = {unit["id"]: unit["stats"]["power"] for unit in FLAGSHIP.views.facts(battle)["units"]}
    assert (power["R2"], power["B2"]) == (5, 3)

    assert "no faction" in FLAGSHIP.faults(listed)[0].message
    assert "Fenfolk" not in FLAGSHIP.armoury().factions()
    assert not index().search("bogwise", "regiments").sure


@pytest.mark.parametrize("name", ["Guards at Arms", "Knights on Foot", "Orcs with Bows"])
def test_a_unit_may_have_a_joining_word_in_its_name(name):
    armoury = FLAGSHIP.armoury([read(CSV.replace("Spearmen", name))])
    army = list_text.read(armoury, f"Captain with 10 {name.lower()}\n20x {name} with Heavy Armor")
    captain, unit = army.units
    assert (captain.retinue.entry, unit.entry, unit.options) == (name, name, ("Heavy Armor",))
    written = list_text.write(armoury, army)
    assert f"20 {name}, Heavy Armor" in written
    assert list_text.read(armoury, written) == army
