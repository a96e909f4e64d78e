"""What the army tools owe every registered ruleset."""

import csv
import io
import random
import re

import pytest
from typer.testing import CliRunner

from bot.cli.armies import app
from rules.core.armies import editing, which_game
from rules.core.armies.importers import list_text
from rules.core.armies.lists import PackForm
from rules.core.armies.menus import MOST_MENU_ITEMS, MOST_MENUS
from rules.core.glossary.articles import FACTION
from rules.core.refusals import Refusal
from rules.core.text import data_files
from rules.core.text.names import plain
from rules.registry import RULESETS

ARMOURIES = {key: ruleset.armoury() for key, ruleset in RULESETS.items()}
ALL = list(ARMOURIES.values())
every_game = pytest.mark.parametrize("key", RULESETS)
every_template = pytest.mark.parametrize(
    ("key", "form"), [(key, form) for key, each in ARMOURIES.items() for form in each.pack_forms]
)


def read(text):
    return list_text.read(which_game.army_list(ALL, text), text)


def meaning(key, army):
    return army.name, army.faction, army.points, ARMOURIES[key].parade(army)


def pack_of(text, encoding="utf-8"):
    return which_game.read_pack(ALL, text.encode(encoding), "Our Faction.txt")


@every_game
def test_every_ready_made_army_survives_export_and_import(key):
    for army in RULESETS[key].armoury().armies():
        text = list_text.write(ARMOURIES[key], army)
        assert len(ARMOURIES[key].parade(army)) == len(army.units)
        assert meaning(key, read(text)) == meaning(key, army)
        assert read(text.replace("\n", " ")) == read(text)  # As a command's option delivers it.


def test_a_name_is_enough_to_tell_the_game():
    armies = [
        plain(army.name) for ruleset in RULESETS.values() for army in ruleset.armoury().armies()
    ]
    assert len(armies) == len(set(armies))
    for armoury in ALL:
        assert all(which_game.faction(ALL, name.upper()) is armoury for name in armoury.factions())


LINE_VARIATIONS = {
    "capitals": str.upper,
    "small letters": str.lower,
    "bullets": "• {}".format,
    "numbering": "1. **{}**".format,
    "gaps": "  {}  \n".format,
    "no prices": lambda line: re.sub(r" \[.*", "", line),
    "prices after a dash": lambda line: re.sub(r"\[(.*)\]", r"– \1", line),
    "prices in round brackets": lambda line: re.sub(r"\[(.*)\]", r"(\1)", line),
}


@every_game
@pytest.mark.parametrize("variation", LINE_VARIATIONS)
def test_a_variation_reads_as_the_clean_list(key, variation):
    clean = list_text.write(ARMOURIES[key], RULESETS[key].armoury().armies()[-1])
    header, units = clean.split("\n\n")
    typed = "\r\n".join(
        ["```", header, *map(LINE_VARIATIONS[variation], units.splitlines()), "```"]
    )
    assert read(data_files.read_text(typed.encode("utf-16"))) == read(clean)


@every_game
def test_the_units_alone_tell_the_faction_and_a_near_miss_is_named(key):
    army = RULESETS[key].armoury().armies()[0]
    units = list_text.write(ARMOURIES[key], army).split("\n\n")[1]
    assert read(units).faction == army.faction
    name = max((choice.entry for choice in army.units), key=len)
    with pytest.raises(Refusal, match=rf"Line \d+: .* Did you mean {name}\? \(rule "):
        read(units.replace(name, f"{name[:2]}q{name[2:]}"))


@every_template
def test_every_template_imports_as_its_own_game_and_is_in_the_glossary(key, form):
    text = ARMOURIES[key].template(form)
    assert ARMOURIES[key].pack_form(text) is form
    pack = pack_of(text)
    armoury = RULESETS[key].armoury([pack])
    assert pack.ruleset == key
    assert pack_of(text.replace("\n", "\r\n"), "utf-16") == pack
    titles = {entry.title: entry for entry in armoury.glossary()}
    assert titles[pack.name].kind == FACTION
    assert set(armoury.offers(pack.name)) < set(titles)
    assert pack.name not in ARMOURIES[key].factions()


@every_game
@pytest.mark.parametrize("separator", ";\t")
def test_a_sheet_as_a_spreadsheet_saves_it(key, separator):
    clean = ARMOURIES[key].template(PackForm.CSV)
    header, *rows = csv.reader(io.StringIO(clean))
    saved = io.StringIO()
    table = [[cell.upper() for cell in header], [""] * len(header), *rows]
    csv.writer(saved, delimiter=separator).writerows([["Ours"], [], *(r[::-1] for r in table)])
    ours, theirs = (RULESETS[key].armoury([pack_of(text)]) for text in (saved.getvalue(), clean))
    assert [entry.text for entry in ours.glossary()] == [entry.text for entry in theirs.glossary()]


@every_game
@pytest.mark.parametrize("cell", ["", "999999", "-3", "lots", "1.5", "=A1", "@everyone", "3-Mar"])
def test_any_cell_of_a_sheet_is_read_or_refused_and_what_is_read_can_be_shown(key, cell):
    header, *rows = csv.reader(io.StringIO(ARMOURIES[key].template(PackForm.CSV)))
    refused = 0
    for column in range(len(header)):
        saved, last = io.StringIO(), [*rows[-1][:column], cell, *rows[-1][column + 1 :]]
        csv.writer(saved).writerows([header, *rows[:-1], last])
        try:
            pack = ARMOURIES[key].read_pack(saved.getvalue().encode(), "Ours.csv")
        except Refusal:
            refused += 1
            continue
        assert all(entry.from_pack for entry in RULESETS[key].armoury([pack]).glossary())
    assert refused >= 3


@every_template
def test_a_faulty_pack_is_judged_by_its_own_game(key, form):
    text = ARMOURIES[key].template(form)
    name = next(iter(RULESETS[key].armoury([pack := pack_of(text)]).offers(pack.name)))
    with pytest.raises(Refusal, match="has “@” in it") as refused:
        pack_of(text.replace(name, f"{name}@"))
    assert "missing" not in str(refused.value)
    assert "needs a value" not in str(refused.value)


@every_game
def test_every_entry_can_be_recruited_and_every_menu_turned(key):
    pack, luck = pack_of(ARMOURIES[key].template(PackForm.TOML)), random.Random(0)
    armoury, first = RULESETS[key].armoury([pack]), editing.Place(0)
    for faction in armoury.factions():
        empty = editing.begin(armoury, faction, RULESETS[key].armoury().default_points)
        assert armoury.faults(empty)
        for entry in armoury.offers(faction):
            army = editing.add(armoury, empty, entry)
            assert armoury.unit_faults(army, army.units[0]) == []
            assert [each.cost for each in armoury.parade(army)] == [armoury.total(army)]
            keys = [menu.key for menu in armoury.unit_menus(army, army.units[0])]
            assert len(keys) <= MOST_MENUS
            for menu in keys:
                menus = {each.key: each.items for each in armoury.unit_menus(army, army.units[0])}
                if settings := menus.get(menu):
                    assert len(settings) <= MOST_MENU_ITEMS
                    value = luck.choice(settings).value
                    army = editing.pick(armoury, army, first, menu, [value])
                    after = (s for d in armoury.unit_menus(army, army.units[0]) for s in d.items)
                    assert any(each.chosen and each.value == value for each in after)


@every_game
def test_the_command_line_needs_no_ruleset(key, tmp_path):
    def army(*arguments):
        return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False).output

    ready, file = RULESETS[key].armoury().armies()[0], tmp_path / "ours.txt"
    assert f"{ready.name} ({key}, " in army("list")
    file.write_text(army("show", ready.name), encoding="utf-8")
    assert f"of {ARMOURIES[key].money(ready.points)}." in army("check", file)
    for form in ARMOURIES[key].pack_forms:
        file.write_text(ARMOURIES[key].template(form), encoding="utf-8")
        assert f"is a valid {RULESETS[key].title} pack" in army("check", file)
