"""Bringing your own army and your own faction, through the real cogs."""

import io
import random

import discord
from PIL import Image

from bot.armies import saved
from bot.games import new_games
from db.games import Status
from rules.core.armies.lists import PackForm
from rules.core.game.answers import Level
from rules.registry import FLAGSHIP
from tests.support.club import ARMIES, controls, labels, said

TOML, CSV = (FLAGSHIP.armoury().template(form) for form in (PackForm.TOML, PackForm.CSV))
LIST = "Army: Tide\nMarsh Reeve with 10 Reed Spearmen\n10 Eel Hunters"


async def bring(club, text=TOML, member=None):
    file = ("pack.txt", text.encode())
    return await club.says(member or club.moderator, "faction import", file=file)


async def enlist(club, member, text=LIST):
    return await club.slash(member, "army import", file=("list.txt", text.encode("utf-16")))


def menu(message, placeholder):
    return next(each for each in controls(message) if each.get("placeholder") == placeholder)


class Page:
    """A private message that changes in place."""

    def __init__(self, member, result):
        self.member, self.result = member, result

    async def pick(self, placeholder, *values):
        custom_id = menu(self.message, placeholder)["custom_id"]
        self.result = await self.member.select(self.message, values, custom_id=custom_id)
        return said(self.result)

    async def press(self, label):
        self.result = await self.member.click(self.message, label=label)
        return said(self.result)

    @property
    def message(self):
        return self.result.response.message


async def test_an_army_built_by_menus_fights_one_from_a_spreadsheet(club):
    templates = (await club.slash(club.red, "faction export")).response.message.attachments
    for template in templates:
        assert "✓" in await bring(club, (await template.read()).decode())

    page = Page(club.red, await club.slash(club.red, "army new", points=650, name="Tide"))
    assert "no commander" in await page.pick("Choose a faction", "Fenfolk")
    await page.pick("Size", "500")
    await page.pick("Add a unit", "Mist Witch")
    await page.pick("Retinue or mount", "Eel Hunters")
    await page.pick("Major spell", "Marsh Fire")
    await page.press("Change Eel Hunters")
    assert "161 of 500 points" in await page.pick("Models", "12")
    await club.restart()
    await page.pick("Rank width", "6")
    ticked = [o["value"] for o in menu(page.message, "Models")["options"] if o["default"]]
    assert ticked == ["12"]
    shown = await page.press("Back to the army")
    assert "from Battle Line; this has 0" in shown
    assert "Mist Witch with Eel Hunters counts under Commanders, and not under" in shown
    await page.pick("Add a unit", "Reed Spearmen")
    assert "Ready for battle" in await page.pick("Equipment", "Heavy Armor", "War Banner")
    await page.press("Back to the army")
    shown = await page.press("Done")
    assert "Mist Witch, Sucking Mud, Marsh Fire, with 12 Eel Hunters, 6 wide" in shown
    assert Image.open(io.BytesIO(await page.message.attachments[0].read())).width == 800

    club.monkeypatch.setattr(new_games.secrets, "token_bytes", bytes)  # The seed of the dice.
    box = await club.slash(club.blue, "army import")
    await club.blue.submit_modal(box, {"text": "Hirelings\ncaptain w/ 10 spearmen\nspearmen x15"})
    await club.slash(
        club.red, "battle start", opponent=club.blue, army="Tide", map="Miller's Green"
    )
    await club.blue.click(club.post, label="Accept")
    mine = Page(club.blue, await club.blue.click(club.post, label="My armies"))
    assert mine.result.ephemeral
    assert "Hirelings" not in str(controls(club.post))
    await mine.pick("Choose one of your armies", "Hirelings")
    assert not controls(club.posts[0])

    assert "Marsh Fire (1 of 1 left)" in await club.says(club.red, "unit", unit="R1")
    luck = random.Random(1)
    while decision := (session := await club.session()).decision:
        side = decision.sides[0]
        await club.order(
            club.player(side), FLAGSHIP.computer.advise(session.state, side, Level.EASY, luck)
        )
    assert session.game.status is Status.FINISHED


async def test_a_battle_and_its_rematch_keep_their_own_copy(club):
    await bring(club)
    await enlist(club, club.red)
    await club.slash(club.red, "battle start", opponent=club.blue, army="Tide")
    assert "replaces" in await bring(club, TOML.replace("cost = 8", "cost = 80"))
    assert "cost" in await club.says(club.red, "army show", name="Tide")
    await club.slash(club.moderator, "faction delete", name="Fenfolk")
    assert "no faction called Fenfolk" in await club.says(club.red, "army edit", name="Tide")
    assert "10 Eel Hunters" in await club.says(club.red, "army delete", name="Tide")

    await club.blue.click(club.post, label="Accept")
    await club.blue.select(club.post, [ARMIES[1]])
    assert "80 points" in await club.says(club.red, "unit", unit="R2")
    await club.concede(club.blue)
    await club.blue.click(club.post, label="Rematch")
    await club.red.click(club.post, label="Accept")
    assert "Bogwise" in await club.says(club.red, "unit", unit="B2")


async def test_packs_and_armies_stay_on_their_server(club):
    await bring(club)
    await enlist(club, club.red)
    address, *_ = await club.offered(club.red, "rules", "keyword", "bogwise")
    assert "forest does not slow it" in await club.says(club.red, "rules", keyword=address)
    assert "Tide" in await club.offered(club.red, "battle start", "army")
    assert "Tide" not in await club.offered(club.blue, "battle start", "army")

    elsewhere = club.env.create_guild()
    club.channel, ann = elsewhere.create_text_channel("war"), elsewhere.add_member(club.red.user)
    assert address not in await club.offered(ann, "rules", "keyword", "bogwise")
    assert "Fenfolk" not in await club.offered(ann, "army new", "faction")
    assert "Tide" not in await club.offered(ann, "army show", "name")
    for keyword in (address, "Bogwise"):
        assert "Fenfolk" not in await club.says(ann, "rules", keyword=keyword)
    assert "Fenfolk" not in await club.says(ann, "faction list")
    assert "no pack" in await club.says(ann, "faction export", name="Fenfolk")
    assert "✋" in said(await enlist(club, ann))


async def test_a_failed_import_changes_nothing(club):
    assert "Only a moderator" in await bring(club, member=club.red)
    await bring(club)
    before = await club.sql("SELECT * FROM packs")
    assert "Only a moderator" in await club.says(club.red, "faction delete", name="Fenfolk")
    assert "Did you mean Fangs?" in await bring(club, TOML.replace("Fangs", "Fanngs"))
    flood = await enlist(club, club.red, LIST + "\n10 Eel Huntrs" * 60)
    assert "Line 63:" in (await flood.response.message.attachments[0].read()).decode()
    club.monkeypatch.delattr(discord.Attachment, "read")
    assert "4 MB" in await bring(club, TOML + " " * 4 * 1024 * 1024)
    assert await club.sql("SELECT * FROM packs") == before
    assert not await club.sql("SELECT * FROM armies")


async def test_saved_armies_are_named_apart_and_limited(club):
    club.monkeypatch.setattr(saved, "MOST_ARMIES", 2)
    exported = await club.says(club.red, "army export", name=ARMIES[0])
    box = await club.slash(club.red, "army import")
    await club.restart()
    await club.red.submit_modal(box, {"text": exported})
    await club.slash(club.red, "army import", text=exported.replace("\n", " "))
    assert await club.offered(club.red, "army edit", "name") == [f"{ARMIES[0]} {n}" for n in (2, 3)]
    assert "the most" in await club.says(club.red, "army import", text=exported)

    page = Page(club.red, await club.slash(club.red, "army edit", name=f"{ARMIES[0]} 2"))
    box = await club.red.click(page.message, label="Rename")
    await club.red.submit_modal(box, {"text": "*Ours* @everyone"})
    assert "\\*Ours\\* @\u200beveryone" in await club.says(club.red, "army list")


async def test_an_outdated_page_changes_nothing_and_a_draft_cannot_fight(club):
    await bring(club)
    await enlist(club, club.red)
    pages = [Page(club.red, await club.slash(club.red, "army edit", name="Tide")) for _ in "12"]
    for page in pages:
        await page.pick("Change or remove a unit", "0")
    await pages[0].press("Remove Marsh Reeve")
    answer = await pages[1].press("Remove Marsh Reeve")
    assert "had changed" in answer
    assert "Eel Hunters" in answer
    assert "no commander" in await club.says(club.red, "battle start", army="Tide")
    assert "Tide" not in await club.offered(club.red, "battle start", "army")


async def test_the_largest_pack_fits_every_message(club):
    """The simulator rejects whatever is over one of Discord's limits."""
    effects = ", ".join(['{ grant = "flight" }'] * 8)
    gear = [f"{'Ж' * 37} {n}" for n in range(20)]
    options = ", ".join(f'{{ name = "{name}", cost = 0 }}' for name in gear[8:])
    names = [f"{'槍' * 37} {n}" for n in range(45)]
    text = TOML + "".join(f'[[property]]\nname = "{n}"\neffects = [{effects}]\n' for n in gear)
    for name in names:
        text += f"""[[entry]]\nname = "{name}"\nabout = "[a](b) **c**"\ntype = "Infantry"
            models = [1, 60]\ncost = 1\nproperties = {gear[:8]}\noptions = [{options}]
            stats = {{ skill=3, power=3, defense=3, attacks=1, wounds=1, discipline=7 }}\n"""
    assert "✓" in await bring(club, text)
    assert "\\[a\\](b) \\*\\*c" in await club.says(club.red, "rules", keyword=names[-1])
    faction = Page(club.red, await club.slash(club.red, "faction list"))
    await faction.pick("Browse one", "Fenfolk")
    last = menu(faction.message, "Look at an entry (more)")["options"][-1]["value"]
    assert names[-1] in await faction.pick("Look at an entry (more)", last)

    page = Page(club.red, await club.slash(club.red, "army new", faction="fenfolk", points=500))
    await page.pick("Add a unit", "Marsh Reeve")
    await page.press("Back to the army")
    await page.pick("Add a unit (more)", names[-1])
    assert "Make it wider" in await page.pick("Models", "60")
    await page.pick("Rank width", "7")
    await page.pick("Equipment", *gear[8:])
    await page.press("Back to the army")
    await page.press("Done")
    assert labels(page.message) == ["Edit"]
    await club.slash(club.red, "battle start", level="easy", army="My Fenfolk")
    assert "more than will fit" in await club.says(club.red, "unit", unit="R2")
