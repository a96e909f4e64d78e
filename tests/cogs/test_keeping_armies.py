"""Nothing is saved or deleted on a guess, and whatever is handed back can be brought in again."""

import csv
import io

import pytest

from rules.core.armies.importers import list_text
from rules.registry import RULESETS
from tests.cogs.test_armies import CSV, Page, bring
from tests.support.club import labels, said

every_game = pytest.mark.parametrize("key", RULESETS)


async def saved(club):
    return await club.sql("SELECT army FROM armies")


async def file_of(message):
    return message.attachments[0].filename, await message.attachments[0].read()


@every_game
async def test_a_price_that_is_not_ours_is_named_before_the_list_is_saved(club, key):
    armoury, army = RULESETS[key].armoury(), RULESETS[key].armoury().armies()[0]
    _, ours = next(list_text.tally(armoury, army))
    text = list_text.write(armoury, army).replace(f"[{ours} ", f"[{ours + 7} ", 1)
    page = Page(club.red, await club.slash(club.red, "army import", file=("a.txt", text.encode())))
    assert f"Line 5: The list says {ours + 7}, but " in said(page.result)
    assert f"costs {armoury.money(ours)}." in said(page.result)
    assert not await saved(club)
    await club.restart()
    assert f"{armoury.total(army)} of {armoury.money(army.points)}" in await page.press("Save")
    assert len(await saved(club)) == 1


async def test_part_of_a_name_deletes_only_once_it_is_confirmed(club):
    await club.slash(club.red, "army new", faction="Marchwardens", name="Draft")
    stale, page = [
        Page(club.red, await club.slash(club.red, "army delete", name="d")) for _ in "12"
    ]
    assert "Delete **Draft**?" in said(page.result)
    assert len(await saved(club)) == 1
    assert "It is deleted" in await page.press("Delete")
    assert not await saved(club)

    await club.slash(club.red, "army new", faction="Marchwardens", name="Dear")
    await stale.press("Delete")
    assert len(await saved(club)) == 1


@every_game
async def test_a_deleted_draft_comes_back_as_it_was(club, key):
    faction = RULESETS[key].armoury().armies()[0].faction
    page = Page(club.red, await club.slash(club.red, "army new", faction=faction, name="Draft"))
    for entry in (None, next(iter(RULESETS[key].armoury().offers(faction)))):
        if entry:
            page = Page(club.red, await club.slash(club.red, "army edit", name="Draft"))
            await page.pick("Add a unit", entry)
        before = await saved(club)
        deleted = await club.slash(club.red, "army delete", name="draft")
        await club.slash(club.red, "army import", file=await file_of(deleted.response.message))
        assert await saved(club) == before


async def test_an_illegal_list_can_be_kept_as_a_draft_and_a_misread_one_cannot(club):
    text = "Faction: Marchwardens; 40 Levy; 50 Levy, 1 wide"
    page = Page(club.red, await club.slash(club.red, "army import", text=text))
    assert "5 to 40 models, not 50" in said(page.result)
    assert not await saved(club)
    assert "Saved as a draft" in await page.press("Save as a draft")
    assert "Not legal yet" in await page.press("Edit")

    refused = await club.slash(club.red, "army import", text=f"Draft: yes; {text}; Kraken")
    assert "“Kraken”" in said(refused)
    assert not labels(refused.response.message)
    assert len(await saved(club)) == 1


async def test_a_pack_goes_at_once_only_by_its_own_name(club):
    await bring(club, CSV)
    asked = await club.slash(club.moderator, "faction delete", name="free companies")
    assert await club.sql("SELECT name FROM packs")
    assert "is deleted" in await Page(club.moderator, asked).press("Delete")
    assert not await club.sql("SELECT name FROM packs")


@pytest.mark.parametrize("separator", ",;\t")
async def test_an_exported_sheet_has_no_formula_and_imports_as_the_same_pack(club, separator):
    sheet = io.StringIO()
    csv.writer(sheet, delimiter=separator).writerows(
        [
            ["=1+1"],
            ["Name", "Type", "Attacks", "Hits", "Armour", "Command", "Points", "About", "@Mine"],
            ["Reeve", "General", "+2", "-", "-", "9", "125", "=A1", "\t=B1"],
            ["-Pikes-", "Infantry", "3", "3", "4+", "", "45", "-1 to be hit;=C1,@D1", " +E1"],
        ]
    )
    answer = await club.says(
        club.moderator, "faction import", file=("Ours.csv", sheet.getvalue().encode())
    )
    assert "The column “@Mine” is not read" in answer
    before = await club.sql("SELECT name, data FROM packs")
    for command in ("faction export", "faction delete"):
        result = await club.slash(club.moderator, command, name="Ours")
        name, raw = await file_of(result.response.message)
        for opened_with in ",;\t":
            rows = csv.reader(io.StringIO(raw.decode("utf-8-sig")), delimiter=opened_with)
            assert not [cell for row in rows for cell in row if cell.startswith(tuple("=+-@\t\r"))]
        assert b"4+" in raw
        await club.slash(club.moderator, "faction import", file=(name, raw))
        assert await club.sql("SELECT name, data FROM packs") == before


async def test_a_pack_that_is_no_sheet_is_not_handed_out_as_one(club):
    text = "=A1\n" + RULESETS["squads"].armoury().template("txt")
    await club.slash(club.moderator, "faction import", file=("ours.csv", text.encode()))
    result = await club.slash(club.red, "faction export", name="Outer Rim Rangers")
    assert result.response.message.attachments[0].filename.endswith(".txt")


async def test_no_control_character_is_kept_in_a_name(club):
    name = "Ti\u202ede\u2066\x07"
    await club.slash(club.red, "army new", faction="Marchwardens", name=name)
    await club.slash(club.blue, "army import", text=f"Army: {name}; 20 Le\u202evy")
    owned = [await club.offered(each, "army edit", "name") for each in (club.red, club.blue)]
    assert owned == [["Tide"], ["Tide"]]
    for old in ("Free Company", "Spearmen", "Veterans"):
        assert "U+202E" in await bring(club, CSV.replace(old, f"{old[:2]}\u202e{old[2:]}"))
    assert not await club.sql("SELECT name FROM packs")
