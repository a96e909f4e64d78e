"""Army lists as people type and paste them. The faction is a template, whose costs stay put."""

import pytest

from rules.core.armies.importers import list_text
from rules.core.armies.lists import Choice, PackForm
from rules.core.refusals import Refusal
from rules.core.text import data_files
from rules.registry import FLAGSHIP

BUILT_IN = FLAGSHIP.armoury()
ARMOURY = FLAGSHIP.armoury([BUILT_IN.read_pack(BUILT_IN.template(PackForm.TOML).encode(), "")])
HEADER = "Army: Tide's Turn\nFaction: Fenfolk\nPoints: 650\n\n"
REEVE = "Marsh Reeve, Greatweapon, with 10 Reed Spearmen, 5 wide, War Banner"
SPEARS = "20 Reed Spearmen, 5 wide, Heavy Armor"
CLEAN = f"{HEADER}{REEVE}\n{SPEARS}\nFen Lurker\n"


def read(text):
    return list_text.read(ARMOURY, text)


def faults(text):
    with pytest.raises(Refusal) as refused:
        read(text)
    return str(refused.value).splitlines()


def test_the_clean_list():
    army = read(CLEAN)
    guard = Choice(entry="Reed Spearmen", models=10, width=5, options=("War Banner",))
    assert army.units == (
        Choice(entry="Marsh Reeve", options=("Greatweapon",), retinue=guard),
        Choice(entry="Reed Spearmen", models=20, width=5, options=("Heavy Armor",)),
        Choice(entry="Fen Lurker"),
    )
    assert (army.name, army.points, ARMOURY.total(army)) == ("Tide's Turn", 650, 470)


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        (SPEARS, SPEARS.upper()),
        (SPEARS, "20x reed spearman, 5-wide, heavy armour"),
        (SPEARS, "Reed Spearmen x20, width 5, Heavy Armor [180]"),
        (SPEARS, "Reed Spearmen (20) 5 wide with Heavy Armor (180 pts)"),
        (SPEARS, "• 20 × “Reed Spearmen” (5 wide, Heavy Armor) – 180 points"),
        (SPEARS, "2. **20 Reed Spearmen**, 5 wide, Spear & Shield and Heavy Armor."),
        (SPEARS, "20\tReed Spearmen\t5 wide\tHeavy Armor\t180"),
        (SPEARS, "\nBattle Line:\n- 20 Reed Spearmen\n  - 5 wide\n  - Heavy Armor\n// Good.\n"),
        (REEVE, "Marsh Reeve (65), Greatweapon\n    10 Reed Spearmen, 5 wide + War Banner"),
        (REEVE, REEVE.replace("War Banner", "1x War Banner")),
        (REEVE, "Marsh Reeve with 10 Reed Spearmen, 5 wide, War Banner, Greatweapon"),
        (REEVE, "10 Reed Spearmen, 5 wide, War Banner, with Marsh Reeve, Greatweapon"),
        ("Fen Lurker\n", "1x Fen Lurkers [140]\n\nTotal: 470 points\n"),
        (HEADER, "# Tide's Turn (Fenfolk, 650 pts)\n"),
        (HEADER, "Tide's Turn\n650 points\n"),
        (HEADER, "++ Tide's Turn ++\nFenfolk - 470/650 pts\n"),
        (CLEAN, f"```text\n{CLEAN}```"),
        (CLEAN, CLEAN.replace("\n", "; ")),
    ],
)
def test_a_variation_reads_as_the_clean_list(clean, typed):
    assert read(CLEAN.replace(clean, typed)) == read(CLEAN)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_a_file_from_windows(encoding):
    raw = CLEAN.replace("\n", "\r\n").encode(encoding)
    assert read(data_files.read_text(raw)) == read(CLEAN)


def test_with_no_header_the_faction_and_the_smallest_size_are_worked_out():
    assert (read(f"{REEVE}\n{SPEARS}").faction, read(f"{REEVE}\n{SPEARS}").points) == (
        "Fenfolk",
        500,
    )
    assert read(f"{REEVE}\n{SPEARS}\n{SPEARS}").points == 650


def test_every_fault_comes_at_once_with_its_line_and_rule():
    text = f"{HEADER}40 Reed Spearmen, 9 wide\n20 Reed Spearmn, Hevy Armor\nFen Lurker\nFen Lurker"
    assert faults(text) == [
        "Line 5: Reed Spearmen has 10 to 30 models, not 40. (rule G16)",
        "Line 5: Reed Spearmen is 5 to 7 wide, not 9. (rule G3)",
        "Line 6: There is no Fenfolk entry called “Reed Spearmn”. Did you mean Reed Spearmen?"
        " (rule G16)",
        "Line 6: There is no option for Reed Spearmen called “Hevy Armor”. Did you mean Heavy"
        " Armor? (rule G16)",
        "The whole list: The army costs 740 points; the limit is 650. (rule G16)",
        "The whole list: The army has no commander. (rule G6)",
        "The whole list: A 650-point army takes 1 to 2 from Commanders; this has 0. (rule G16)",
        "The whole list: A 650-point army takes 0 to 1 from Deep Things; this has 2. (rule G16)",
    ]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (f"Fen Lurkr\n{REEVE}\n{SPEARS}", "Did you mean Fen Lurker?"),
        (f"{HEADER}Kraken\n{REEVE}\n{SPEARS}", "no Fenfolk entry called “Kraken”"),
        (f"Mine\nKraken\n{REEVE}\n{SPEARS}", "no Fenfolk entry called “Kraken”"),
        (CLEAN.replace("Fenfolk", "Fenfok"), "Line 2: There is no faction"),
        (CLEAN.replace("650", "7000"), "Line 3: An army is 300 to 3000"),
        (CLEAN.replace("Fen Lurker", "2x Fen Lurker"), "a single model, not 2"),
        (CLEAN.replace(SPEARS, "Reed Spearmen (180)"), "10 to 30 models, not 180"),
        (CLEAN.replace("War Banner", "2 War Banner"), "Did you mean War Banner?"),
        ("", "That is empty"),
        ("x\n" * 201, "at most 200 lines"),
        (BUILT_IN.template(PackForm.CSV), "a faction pack"),
    ],
    ids=range(11),
)
def test_a_doubt_is_named_and_never_guessed(text, words):
    assert words in faults(text)[0]
