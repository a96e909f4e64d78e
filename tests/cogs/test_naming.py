"""Naming units, from the builder to the story and `/forget`."""

from bot.games.session import Actor
from bot.privacy import forgetting
from bot.records import record_file, verify
from db import snapshots
from rules.core.armies import editing
from rules.core.armies.editing import Place
from rules.core.armies.importers import list_text
from rules.registry import FLAGSHIP
from tests.support.club import ARMIES, button, said, text_of


def named_list():
    armoury = FLAGSHIP.armoury()
    army = next(each for each in armoury.armies() if each.name == ARMIES[0])
    army = editing.name(army.model_copy(update={"name": "Mine"}), Place(0), "Aldric")
    army = editing.name(army, Place(0, attached=True), "Ann's Own")
    return ("list.txt", list_text.write(armoury, army).encode())


async def test_the_builder_names_a_unit_and_takes_the_name_away(club):
    await club.slash(club.red, "army import", file=named_list())
    page = (await club.slash(club.red, "army edit", name="Mine")).response
    page = (await club.choose(club.red, page, "1")).response
    for name, shown in ("“Old Guard”", True), ("", False):
        box = await club.red.click(page, label=button(page, "Name"))
        result = await club.red.submit_modal(box, {"text": name})
        assert ("called Old Guard" in said(result)) == shown
        page = result.response


async def test_names_are_told_and_one_that_holds_the_players_is_forgotten(club):
    await club.slash(club.red, "army import", file=named_list())
    await club.begin(army="Mine")
    assert "R1 Ann's Own, led by Aldric;" in text_of(club.post)
    for member in club.red, club.blue:
        await club.order(member, "auto deploy; ready")
    assert "Ann's Own (" in await club.says(club.blue, "unit", unit="aldric")
    if (await club.session()).decision.sides != ("red",):
        await club.order(club.blue, "B1 hold")
    await club.order(club.red, "aldric advance 1")
    assert "R1 Ann's Own" in text_of(club.post)

    game = (await club.session()).game
    await forgetting.forget_player(club.bot, Actor(club.red.id, "ann", "forget"))
    async with club.bot.database.transaction() as tx:
        saved = [await snapshots.load(tx, game.id, n + 1) for n in range(game.revision)]
    assert all(b"Aldric" in each and b"Ann's" not in each for each in saved)
    record = record_file.record_of(await club.session(), await club.log())
    assert b"Ann's" not in record_file.write(record)
    assert verify.discrepancies(record) == []
