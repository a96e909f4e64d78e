"""Stat tables as books print them and as spreadsheets save them."""

import io
import re
import zipfile
from datetime import date

import openpyxl
import pytest

from rules.core.armies.importers import any_file
from rules.core.armies.importers.imported import File
from rules.core.armies.lists import Choice
from rules.core.refusals import Refusal
from rules.core.special_rules.rule import Rule
from rules.registry import FLAGSHIP, RULESETS

ARMOURIES = [game.armoury() for game in RULESETS.values()]
TABLE = """Troop,Models,M,WS,BS,S,T,W,I,A,Ld,Points,Special Rules
Ferry Guard,10+,4,3,3,3,3,1,3,1,7,5½,Dour
Bog Hounds,5+,7,4,-,3,3,1,3,1,5,6,Dour
"""
ROWS = [[int(c) if c.isdigit() else c for c in row.split(",")] for row in TABLE.splitlines()]


def read(raw, name="Fen.csv"):
    return any_file.read_pack(
        ARMOURIES, File(raw if isinstance(raw, bytes) else raw.encode(), name)
    )


def armoury_of(found):
    return RULESETS[found.ruleset].armoury([found.pack])


def workbook(change=lambda sheet: None):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for row in ROWS:
        book.active.append(row)
    change(book.active)
    book.save(saved)
    return saved.getvalue()


def zipped(name, content):
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return saved.getvalue()


CLEAN = read(TABLE)


def test_a_books_notation_is_understood():
    armoury = armoury_of(CLEAN)
    guard, hounds = armoury.faction("Fen").entries
    assert (guard.models, hounds.stats.ballistic_skill) == ((10, armoury.most_models), 0)
    costs = [armoury.enlist("Fen", Choice(entry=guard.name, models=n)).cost for n in (10, 11)]
    assert costs == [55, 61]
    assert "5.5 points each" in armoury.price(guard)


@pytest.mark.parametrize(
    "text",
    [
        TABLE.replace("5½", "5.5"),
        TABLE.replace("5½", '"5,5"'),
        TABLE.replace("5½", "5 1/2").replace("-", "–").replace("10+", "10 or more"),
        TABLE.replace("Special Rules", "Special").replace(",", " "),
        TABLE.replace("Special Rules", "Special").replace(",", "   "),
        re.sub(r"(?m)^(.+)$", r"| \1 |", TABLE.replace("\n", "\n:--,---\n", 1).replace(",", " | ")),
    ],
    ids=range(6),
)
def test_another_way_to_print_it_gives_the_same_pack(text):
    assert read(text).pack == CLEAN.pack


def test_a_dash_for_a_save_is_no_save():
    sheet = RULESETS["squads"].armoury().template("csv")
    found = read(sheet.replace("5+", "-"))
    assert armoury_of(found).faction(found.pack.name).entries[0].save > 6


def test_a_workbook_gives_the_same_pack_and_is_kept_as_csv():
    def as_people_keep_it(sheet):
        sheet["B2"], sheet["L2"], sheet["M3"] = 10, 5.5, None
        sheet["B2"].number_format = '0"+"'
        sheet.merge_cells("M2:M3")
        sheet.parent.create_sheet("Notes", 0)["A1"] = "Paint these next"

    found = read(workbook(as_people_keep_it), "Fen.xlsx")
    assert found.pack == CLEAN.pack == read(found.kept.raw, found.kept.name).pack
    assert found.notes == ("The sheet “Notes” is not read.",)


@pytest.mark.parametrize(
    ("raw", "words"),
    [
        (workbook(lambda sheet: sheet.cell(2, 2, date(2026, 10, 20))), "B2 of “Sheet” has become"),
        (workbook(lambda sheet: sheet.cell(2, 12, "=2+3")), "L2 of “Sheet” is a formula with no"),
        (workbook(lambda sheet: sheet.cell(900, 1, "Late")), "past row 500"),
        (workbook(lambda sheet: sheet.parent.copy_worksheet(sheet)), "cannot choose between"),
        (workbook()[:900], "damaged"),
        (zipped("xl/workbook.xml", "<a"), "damaged"),
        (zipped("xl/workbook.xml", " " * 3 * 2**20), "limit of 2 MB"),
        (zipped("a", " " * 17 * 2**20), "limit of 16 MB"),
        (TABLE.replace("Special Rules", "Special").replace(",", " ").replace(" - ", " "), "Line 3"),
    ],
    ids=range(9),
)
def test_a_table_that_could_be_misread_is_refused_with_the_cause(raw, words):
    with pytest.raises(Refusal, match=words):
        read(raw, "Fen.xlsx")


@pytest.fixture
def _fear(monkeypatch):
    rules = {"Fearsome": Rule(name="Fearsome", effects=[{"grant": "fear"}])}
    monkeypatch.setattr(type(armoury_of(CLEAN)), "built_in_rules", lambda self: rules)


@pytest.mark.usefixtures("_fear")
@pytest.mark.parametrize(
    ("cell", "rules"),
    [
        ("fearsome; Hates (Elves, Orcs)", {"Fearsome": "", "Hates (Elves, Orcs)": ""}),
        (
            "Sly, Dour: It stays, always; Wet: It swims.",
            {"Sly": "", "Dour": "It stays, always", "Wet": "It swims."},
        ),
        ("Fearsum: It is odd.", {"Fearsum": "It is odd."}),
        (
            "It may cross any river, at no cost to its move.",
            {"Ferry Guard's rule": "It may cross any river, at no cost to its move."},
        ),
        ("*2", {"Note 2": ""}),
    ],
)
def test_a_rule_that_the_game_lacks_is_kept_as_text(cell, rules):
    armoury = armoury_of(read(TABLE.replace("Dour", f'"{cell}"', 1)))
    found = armoury.enlist("Fen", Choice(entry="Ferry Guard")).rules
    assert {rule.name: rule.text for rule in found} == rules
    assert all(rule.is_refereed == (rule.name == "Fearsome") for rule in found)


@pytest.mark.usefixtures("_fear")
def test_a_near_miss_of_a_known_rule_is_caught():
    with pytest.raises(Refusal, match=r"Line 2, Ferry Guard: .* Did you mean Fearsome\?"):
        read(TABLE.replace("Dour", "Fersome", 1))


def test_gear_among_the_rules_goes_to_its_own_column():
    sheet = FLAGSHIP.armoury().template("csv")
    mixed = sheet.replace("Properties", "Special Rules")
    assert read(mixed).pack == read(sheet).pack
    armoury = armoury_of(read(mixed.replace("Shield, Heavy Armor", "Shield, Proud, Heavy Armor")))
    knights = armoury.entry("Free Company", "Men-at-Arms")
    assert (knights.properties, knights.rules) == (("Lance and Shield", "Heavy Armor"), ("Proud",))
    with pytest.raises(Refusal, match="Did you mean Crossbow"):
        read(mixed.replace("7,Crossbow", "7,Crosbow"))
