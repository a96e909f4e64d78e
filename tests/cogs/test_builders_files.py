"""From an army file of wm-selector to a finished battle, through the real cogs."""

import random

from bot.games import new_games
from db.games import Status
from rules.brigades.ruleset import Brigades
from rules.core.game.answers import Level
from tests.cogs.test_armies import Page
from tests.rules.brigades.armies.reedmarch import FILE
from tests.support.club import text_of

ATTACHED = "reedmarch.json", FILE.encode()
SMALL = """Reedmarch, 310 points
Warmaster Revolution
--------------------------------
 85 - 1 Bog Lumps (Old & Young)
 55 - 1 Mud Flinger
170 - 1 Reeve
    - 1 Second Sight (20)
    - 1 Ring of Magic (30)
"""


async def test_an_army_file_and_its_printed_list_fight_a_battle(club):
    account = await club.says(club.moderator, "faction import", file=ATTACHED)
    assert account.count("Only text: Mud Flinger") == 1
    small = "list.txt", SMALL.encode()
    for member in (club.red, club.blue):
        saved = await club.says(member, "army import", file=small, name="Ours")
        assert "310 of 500" in saved
        assert "Attacks, Call-on-the-Tide." in saved

    club.monkeypatch.setattr(new_games.secrets, "token_bytes", bytes)  # The seed of the dice.
    await club.slash(club.red, "battle start", opponent=club.blue, army="Ours", turns=3)
    await club.blue.click(club.post, label="Accept")
    mine = Page(club.blue, await club.blue.click(club.post, label="My armies"))
    await mine.pick("Choose one of your armies", "Ours")
    assert "Call-on-the-Tide: R3" in "\n".join(map(text_of, club.posts))
    await club.restart()
    assert "heals 1" in await club.says(club.red, "unit", unit="R1")
    assert "Splat. Roll a die" in await club.says(club.red, "unit", unit="R2")

    luck, game = random.Random(1), Brigades()
    while decision := (session := await club.session()).decision:
        side = decision.sides[0]
        order = game.computer.advise(session.state, side, Level.EASY, luck)
        await club.order(club.player(side), order)
    assert session.game.status is Status.FINISHED


async def test_army_import_of_a_whole_army_file_adds_the_faction_and_opens_the_builder(club):
    assert "Ask a moderator" in await club.says(club.red, "army import", file=ATTACHED)
    assert not await club.bot.packs.packs(club.guild.id)
    answer = await club.says(club.moderator, "army import", file=ATTACHED)
    assert "Reedmarch is ready for Brigades" in answer
    kept = await club.bot.packs.packs(club.guild.id)

    changed = "reedmarch.json", FILE.replace("Eel Spears", "Eel Pikes").encode()
    for member in (club.red, club.moderator):
        answer = await club.says(member, "army import", file=changed, name="Ours")
        assert "Ours\nReedmarch · 0 of 1000 points" in answer
        assert "choose your units from this server's Reedmarch" in answer
    assert await club.bot.packs.packs(club.guild.id) == kept


async def test_the_builder_reaches_every_unit_of_a_horde(club):
    await club.slash(club.moderator, "faction import", file=ATTACHED)
    horde = "Reeve; 65x Eel Spears; 3x Reed Bows; 3x Reed Bows, Battle Banner; Hero"
    text = f"Faction: Reedmarch; Points: 3000; Draft: yes; {horde}"
    await club.slash(club.red, "army import", text=text, name="Horde")
    page = Page(club.red, await club.slash(club.red, "army edit", name="Horde"))
    assert "Changing Hero" in await page.pick("Change or remove a unit", "72")
    assert "Att +3" in await page.pick("Options", "Great Heron")
