"""Lists as builders print them, and packs with more in them than we read."""

import pytest
from typer.testing import CliRunner

from bot.cli.armies import app
from rules.core.armies import which_game
from rules.core.armies.importers import list_text
from rules.core.armies.lists import PackForm
from rules.core.refusals import Refusal
from rules.registry import RULESETS

ALL = [ruleset.armoury() for ruleset in RULESETS.values()]
GUILDS = """Faction: Cinderwick Guilds
155 - 3 Guild Halberds
    - 1 Skirmishers (20)
100 - 2 Wharf Pikes
110 - 2 Rooftop Bows
125 - 1 Guildmarshal
"""


def study(text):
    return list_text.study(which_game.army_list(ALL, text), text)


def template(key, form=PackForm.CSV):
    return RULESETS[key].armoury().template(form)


def with_column(key, heading, cell):
    header, *rows = template(key).splitlines()
    return "\n".join([f"{header},{heading}", *(f"{row},{cell}" for row in rows)])


def read_pack(key, text):
    return RULESETS[key].armoury().read_pack(text.encode(), "Ours.csv")


def check(tmp_path, text):
    (file := tmp_path / "ours.txt").write_text(text, encoding="utf-8")
    return CliRunner().invoke(app, ["check", str(file)], catch_exceptions=False).output


@pytest.mark.parametrize(
    ("printed", "clean"),
    [
        ("Levy [180pts]\n. 20x Levy", "20 Levy"),
        ("Levy [180pts] . 20x Levy", "20 Levy"),
        ("Levy [180pts]: 20x Levy", "20 Levy"),
        ("Levy [180pts]\n20x Levy", "20 Levy"),
        ("Levy\n20 models", "20 Levy"),
        ("Unit,Qty,Points\nLevy,20,180", "20 Levy"),
        ("20 Levy // 5 Knights; 5 Knights\nTotal 180", "20 Levy"),
        ("5 Knights [140 pts]\n - 5x Barding [20 pts]", "5 Knights, Barding"),
        ("Anvil Tank [135]\n. 1x Anvil Tank", "Anvil Tank"),
        ("2x Thorn Spears (10 models)", "Thorn Spears; Thorn Spears"),
        ("2 Wharf Pikes\n - Skirmishers (x1)", "Wharf Pikes, Skirmishers; Wharf Pikes"),
        ("Tuskboss, 6 wide, with 12 Cleaver Mob", "Tuskboss with 12 Cleaver Mob, 6 wide"),
        ("Tuskboss\n. Cleaver Mob\n. . 12x Cleaver Mob", "Tuskboss with 12 Cleaver Mob"),
        (
            "Tuskboss\n  - 10 Cleaver Mob\n  - Greatweapon",
            "Tuskboss, Greatweapon, with 10 Cleaver Mob",
        ),
    ],
)
def test_a_printed_list_reads_as_the_clean_one(printed, clean):
    assert (study(printed).army, study(printed).differences) == (study(clean).army, [])


def test_one_upgrade_under_three_units_is_for_one_of_them(tmp_path):
    answer = check(tmp_path, GUILDS)
    assert "Guild Halberds, Skirmishers [65 pts]\n2x Guild Halberds [90 pts]" in answer
    assert "legal: 490 of 1000" in answer
    assert "Warning" not in answer


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("100 -", "90 -", "Line 4: The list says 90, but here Wharf Pikes costs 100 points."),
        ("(20)", "(25)", "Line 3: The list says 25, but here Skirmishers costs 20 points."),
        ("Guilds", "Guilds (480 pts)", "Line 1: The list says 480, but here the army costs 490"),
    ],
)
def test_the_check_names_a_price_that_is_not_ours(tmp_path, old, new, words):
    assert words in check(tmp_path, GUILDS.replace(old, new))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("20 Levy\n  20 Levy", "Line 2: Levy is named again"),
        ("20 Levy, 5 wide, 4 wide", "the widths 4 and 5"),
        ("20 Levy (x10)", "the counts 10 and 20"),
        ("Faction: Marchwardens\n20. Levy", "“20. Levy”"),
        ("20 Levy\n# 5 Knights", "Knights is left out"),
        ("~~Levy~~\n5 Knights", "struck out"),
        ("Faction: Marchwardens\nKraken\n20 Levy", "“Kraken”"),
        ("Faction: Marchwardens\nFaction: Fenhorde\n20 Levy", "“Fenhorde”"),
        ("Faction: Marchwardens, 20 Levy\n5 Knights", "“20 Levy”"),
        ("Points: 400\nPoints: 500\n20 Levy", "given as 400, and here as 500"),
        ("Knights, Barding (8)", "8 could be a count of Knights, or the price of Barding"),
        ("5 Knights\n - 3x Barding", "“3 Barding” is not one for each of 5 models"),
        ("Unit,Points,Qty\nSkulkers,30,5", "counts before “Points”"),
        ("3 Guild Halberds\n - 4 Skirmishers", "“4 Skirmishers” is more than one for each unit"),
        ("3 Guild Halberds\n - 1 Skirmishers\n - 1 Sword", "which of the 3 units have"),
        ("Guild Halberds (3)", "write `3x Guild Halberds`"),
        ("Thorn Spears\nGeneral:\nGlade Captain", "“General” could be for Thorn Spears"),
        ("Thorn Spears\n\nGeneral\nGlade Captain", "“General” could be for Thorn Spears"),
        ("Tuskboss with 10 Cleaver Mob\n - Greatweapon", "for Tuskboss or for Cleaver Mob"),
        ('{"roster": {"name": "Levy"}}', "JSON or XML"),
        ('<?xml version="1.0"?>\n<roster name="Levy"/>', "JSON or XML"),
    ],
)
def test_what_could_mean_two_armies_is_refused_by_name(text, words):
    with pytest.raises(Refusal) as refused:
        study(text)
    assert words in str(refused.value)


def test_a_large_count_that_could_be_of_units_or_of_bases_is_refused():
    text = template("squads").replace("Rangers,4,", "Rangers,6,").replace("0 to 4", "0 to 6")
    armoury = RULESETS["squads"].armoury([read_pack("squads", text)])
    with pytest.raises(Refusal, match="one unit of 6, or 6 units"):
        list_text.study(armoury, "Faction: Outer Rim Rangers\n6x Rangers")


@pytest.mark.parametrize("key", RULESETS)
def test_a_column_or_a_row_that_is_not_read_is_refused_or_named(key, tmp_path):
    for heading, cell in [("Ward Save", "yes"), ("Dodge", "5+")]:
        with pytest.raises(Refusal, match=f"“{heading}” looks like rules"):
            read_pack(key, with_column(key, heading, cell))
        assert read_pack(key, with_column(key, f"# {heading}", cell)) == read_pack(
            key, template(key)
        )
    answer = check(tmp_path, with_column(key, "Painted", "yes") + "\n,Ogres")
    assert "The column “Painted” is not read" in answer
    assert "“Ogres”, is not read as an entry" in answer

    header, first, *rows = template(key).splitlines()
    with pytest.raises(Refusal, match=r"Line 1: .* above the headings"):
        read_pack(key, "\n".join([first, header, *rows]))
    with pytest.raises(Refusal, match=r"Line 2: .* not in the headings' columns"):
        read_pack(key, "\n".join([header, first.replace(",", ";"), *rows]))


@pytest.mark.parametrize(
    ("key", "form", "old", "new", "words"),
    [
        ("warbands", "csv", "Warlord,1,5", "Warlord,1,12cm", "“12cm” is not in inches"),
        ("squads", "csv", ",Move,", ",Move (cm),", "not in inches"),
        ("squads", "csv", "Pts", "Points per model", "prices the whole unit"),
        ("classic", "csv", "Cost", "Cost (per unit)", "prices a model"),
        ("regiments", "csv", "Models", "Min", "only one of Min and Max"),
        ("regiments", "toml", "cost = 8", "cost = 8\nCost = 9", "“cost” twice"),
        ("squads", "txt", "0-4\n", "0-4\nAnti-Armr\n", "write Anti-Armor"),
        ("squads", "txt", " | Limit: 0-4", "\n0 to 4", "“0 to 4” belongs to no unit"),
        ("squads", "txt", "\nRangers (4)", "\nScouts (3)\nRangers (4)", r"“Scouts \(3\)” has no"),
    ],
)
def test_a_pack_that_would_be_misread_is_refused(key, form, old, new, words):
    assert old in template(key, form)
    with pytest.raises(Refusal, match=words):
        read_pack(key, template(key, form).replace(old, new))


def test_a_stored_pack_opens_though_one_of_its_names_would_now_be_refused():
    pack = read_pack("classic", template("classic"))
    old = pack.model_copy(update={"data": pack.data.replace("Crag Troll", "Total 5")})
    assert "Total 5" in RULESETS["classic"].armoury([old]).offers(old.name)
