"""From a file with its own special rules to a finished battle, through the real cogs."""

import random

from bot.games import new_games
from db.games import Status
from rules.core.armies.importers import any_file, list_text
from rules.core.armies.importers.imported import FileKind, Imported
from rules.core.game.answers import Level
from rules.registry import FLAGSHIP
from tests.cogs.test_armies import Page, bring
from tests.rules.core.armies.test_pack_rules import PACK, VALE
from tests.rules.core.armies.test_stat_tables import workbook
from tests.support.club import said, text_of

LIST = "Faction: Vale\nReeve with 10 Levy\n10 Levy, Bill, Horn"
ROSTER = ("vale.json", b'{"roster": "Vale"}')


async def test_a_file_with_its_own_rules_fights_a_battle(club):
    text = "It `never` **yields** @everyone https://a.example"
    shown = "It 'never' \\*\\*yields\\*\\* @\u200beveryone https:\u200b//a.example"
    assert "Only text: Oath, Charm." in await bring(club, PACK.replace("It never yields.", text))
    assert "Not refereed" in await club.says(club.red, "rules", keyword="Oath")
    assert "Only text: Oath" in await club.says(club.red, "faction show", name="Vale")

    box = await club.slash(club.red, "army import", name="Ours")
    saved = await club.red.submit_modal(box, {"text": LIST})
    assert "Not refereed: Oath, Horn (in part)." in said(saved)
    page = Page(club.red, await club.slash(club.red, "army edit", name="Ours"))
    assert f"Oath (not refereed): {shown}" in await page.pick("Change or remove a unit", "1")

    club.monkeypatch.setattr(new_games.secrets, "token_bytes", bytes)  # The seed of the dice.
    await club.slash(club.red, "battle start", level="easy", army="Ours")
    opening = "\n".join(map(text_of, club.posts))
    assert "Oath: every unit; Horn (in part): R2." in opening
    assert "/battle adjust" in opening
    await club.slash(club.moderator, "faction delete", name="Vale")
    await club.restart()
    card = await club.says(club.red, "unit", unit="R2")
    assert card.count("Keen, Bright (Old/New): Power +1") == 1
    assert f"Oath (not refereed): {shown}" in card
    assert "Horn (partly refereed): Discipline +2. Its text: It calls the hounds." in card

    luck = random.Random(1)
    while decision := (session := await club.session()).decision:
        order = FLAGSHIP.computer.advise(session.state, decision.sides[0], Level.EASY, luck)
        await club.order(club.red, order)
    assert session.game.status is Status.FINISHED


async def test_a_workbook_is_handed_back_as_a_file_that_imports_again(club):
    assert "✓" in await club.says(club.moderator, "faction import", file=("Fen.xlsx", workbook()))
    before = await club.bot.packs.packs(club.guild.id)
    (file,) = (
        await club.slash(club.red, "faction export", name="Fen")
    ).response.message.attachments
    again = file.filename, await file.read()
    assert "replaces" in await club.says(club.moderator, "faction import", file=again)
    assert await club.bot.packs.packs(club.guild.id) == before


async def test_only_a_moderator_brings_in_the_faction_of_a_roster_and_it_replaces_none(club):
    found = Imported(FLAGSHIP.key, VALE.packs["Vale"], list_text.study(VALE, LIST))

    def importer(_, file):
        return found if file.kind is FileKind.JSON else None

    club.monkeypatch.setattr(any_file, "IMPORTERS", [importer])
    assert "Ask a moderator" in await club.says(club.red, "army import", file=ROSTER)
    assert not await club.sql("SELECT * FROM packs UNION SELECT 1, 2, 3, 4, 5, 6 FROM armies")
    assert "Vale is ready" in await club.says(club.moderator, "army import", file=ROSTER)
    (file,) = (
        await club.slash(club.red, "faction export", name="Vale")
    ).response.message.attachments
    assert (file.filename, await file.read()) == ("Vale.json", ROSTER[1])

    await bring(club, PACK.replace("cost = 5\n", "cost = 6\n"))
    answer = await club.says(club.red, "army import", file=ROSTER, name="Mine")
    assert "**Mine** · Vale · 200 of 500" in answer
    assert "this server's Vale, not the file's" in answer
