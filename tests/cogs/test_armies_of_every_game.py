"""The army and faction commands, for each ruleset, through the real cogs."""

import re

import pytest

from rules.core.armies.importers import list_text
from rules.core.armies.lists import PackForm
from rules.registry import FLAGSHIP, RULESETS
from tests.cogs.test_armies import Page, bring, menu
from tests.support.club import said

GUNSHIP = (
    'Gunship (2) Vehicle - Aerial | Move: 12"/4" | Attack: 3/0 | Range: 8"/14" | Wound: 4 '
    "| Courage: 3 | Save: 4+ | Anti-Armor | 110 Pts | Limit: 0-2"
)
other_games = pytest.mark.parametrize("key", [key for key in RULESETS if key != FLAGSHIP.key])


@other_games
async def test_a_ready_made_army_can_be_built_by_menus_alone(club, key):
    game = RULESETS[key]
    armoury = game.armoury()
    ready = armoury.armies_of(armoury.default_points)[0]
    page = Page(club.red, await club.slash(club.red, "army new", name="Ours"))
    await page.pick("Another game", key)
    assert "Not legal yet" in await page.pick("Choose a faction", ready.faction)
    for choice in ready.units:
        await page.pick("Add a unit", choice.entry)
        for part in choice.parts:
            if part is not choice:
                await page.press(f"Change {part.entry}")
            for unit_menu in armoury.unit_menus(ready, part):
                if chosen := [each.value for each in unit_menu.items if each.chosen]:
                    await page.pick(unit_menu.prompt, *chosen)
        if armoury.unit_menus(ready, choice):
            await page.press("Back to the army")
    assert "Ready for battle" in said(page.result)
    assert f"{armoury.total(ready)} of {armoury.money(ready.points)}" in await page.press("Done")
    assert page.message.attachments
    units = list_text.write(armoury, ready).split("\n\n")[1]
    assert units in await club.says(club.red, "army export", name="Ours")


@other_games
async def test_packs_and_lists_find_their_own_game(club, key):
    game = RULESETS[key]
    files = (await club.slash(club.red, "faction export", ruleset=key)).response.message.attachments
    assert len(files) == len(game.armoury().pack_forms)
    for file in files:
        assert f"is ready for {game.title}" in await bring(club, (await file.read()).decode())
    pack = (await club.bot.packs.packs(club.guild.id))[0]
    entry = next(iter(game.armoury([pack]).offers(pack.name)))
    assert pack.name in await club.offered(club.red, "army new", "faction", pack.name)
    assert entry in await club.says(club.red, "faction show", name=pack.name)
    page = Page(club.red, await club.slash(club.red, "faction list"))
    assert pack.name in await page.pick("Another game", key)

    box = await club.slash(club.red, "army import")
    text = list_text.write(game.armoury(), game.armoury().armies()[0])
    assert f"offers it for {game.title}" in said(await club.red.submit_modal(box, {"text": text}))


async def test_a_pack_never_replaces_one_of_another_game(club):
    await bring(club)
    text = RULESETS["brigades"].armoury().template(PackForm.CSV).replace("River League", "Fenfolk")
    assert "Fenfolk is for Regiments" in await bring(club, text)
    refusal = await bring(club, text.replace("Marines,Infantry", "Marines,Navy"))
    assert "Line 6, Marines: type" in refusal


async def test_pasted_profiles_build_up_a_faction(club):
    async def paste(text, **options):
        return await club.says(club.moderator, "faction import", text=text, **options)

    assert "Irregulars is ready for Squads" in await paste(GUNSHIP)
    drone = GUNSHIP.replace("Gunship", "Drone").replace("Anti-Armor", "Cloaked")
    assert "⚠ Drone:" in await paste(drone, name="irregulars")
    await paste(GUNSHIP.replace("110", "120"))
    before = await club.sql("SELECT * FROM packs")
    assert "Submarine" in await paste(GUNSHIP.replace("Aerial", "Submarine"))
    assert "not a unit's profile" in await paste("hello")
    assert "cannot name a faction" in await paste(GUNSHIP, name="a/b")
    assert await club.sql("SELECT * FROM packs") == before
    assert "110 of 300" in await club.says(club.red, "army import", text="Drone")
    assert "230 of 300" in await club.says(club.red, "army import", text="Gunship (2); Drone (2)")


async def test_a_paste_never_replaces_a_whole_file(club):
    await bring(club)
    answer = await club.says(club.moderator, "faction import", text=GUNSHIP, name="Fenfolk")
    assert "came from a file of another kind" in answer


async def test_the_last_unit_of_a_large_army_can_be_removed(club):
    text = "Army: Tide; Points: 1750; Cairn Queen; 38x Peat Skeletons; Tomb Riders"
    await club.slash(club.red, "army import", text=text)
    page = Page(club.red, await club.slash(club.red, "army edit", name="Tide"))
    assert [o["value"] for o in menu(page.message, "Size")["options"]] == ["1000", "1750", "2000"]
    await page.pick("Change or remove a unit", "39")
    assert "1265 of 1750" in await page.press("Remove Tomb Riders")


@pytest.mark.parametrize("key", RULESETS)
async def test_the_builder_shows_stats_while_choosing_and_repeats_a_unit(club, key):
    armoury = RULESETS[key].armoury()
    ready = armoury.armies()[0]
    entry = ready.units[-1].entry
    stats = armoury.stats(armoury.enlist(ready.faction, armoury.new_choice(ready, entry)))
    words = [f"{heading} {value}" for heading, value in stats.items()]
    assert len(words) >= 2

    page = Page(club.red, await club.slash(club.red, "army new", faction=ready.faction))
    (offer,) = (o for o in menu(page.message, "Add a unit")["options"] if o["value"] == entry)
    assert all(each in offer["description"] for each in words)
    await page.pick("Add a unit", entry)
    cost = armoury.cost(ready, armoury.new_choice(ready, entry))
    assert f"· {2 * cost} of" in await page.press("Add another")
    shown = await page.pick("Change or remove a unit", "1")
    assert all(each in shown for each in words)


async def test_an_option_shows_in_the_stats_of_its_unit(club):
    page = Page(club.red, await club.slash(club.red, "army new", faction="Ironroot Holds"))
    before = await page.pick("Add a unit", "Hearthguard")
    number = menu(page.message, "Equipment")["id"]
    after = await page.pick("Equipment", "Heavy Armor")
    assert menu(page.message, "Equipment")["id"] != number, "The demo would keep stale ticks."
    defense = [int(re.search(r"Def (\d+)", text)[1]) for text in (before, after)]
    assert defense[1] > defense[0]
