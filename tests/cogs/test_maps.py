"""`/map`, and battles on a server's own maps."""

from bot.records import record_file, verify
from db import erasure
from tests.support.club import ARMIES, text_of

FORD = """name = "Tanner's Ford"
[[terrain]]
kind = "Water"
outline = [[8, 17], [16, 17], [16, 23], [8, 23]]
"""


async def bring(club, text=FORD, member=None):
    return await club.slash(member or club.moderator, "map import", file=("a.txt", text.encode()))


async def test_a_battle_keeps_its_own_copy_of_an_imported_map(club):
    assert "Only a moderator" in text_of((await bring(club, member=club.red)).response)
    preview = (await bring(club)).response
    assert "Imported" in text_of(preview)
    assert [each.filename for each in preview.attachments] == ["board.png"]
    assert "Tanner's Ford: Regiments, at" in await club.says(club.red, "map list")
    assert "Tanner's Ford" in await club.offered(club.red, "battle start", "map", army=ARMIES[0])

    await club.slash(club.red, "battle start", opponent=club.blue, army=ARMIES[0], map="tanner")
    assert "Replaced" in text_of((await bring(club, FORD.replace("Water", "forest"))).response)
    assert "is deleted" in await club.says(club.moderator, "map delete", name="tanners ford")
    await club.blue.click(club.post, label="Accept")
    await club.blue.select(club.post, [ARMIES[1]])
    table = (await club.session()).state.table
    assert (table.name, [piece.kind for piece in table.terrain]) == ("Tanner's Ford", ["water"])

    await club.concede(club.red)
    record = record_file.read(
        record_file.write(record_file.record_of(await club.session(), await club.log()))
    )
    assert (record.table, verify.discrepancies(record)) == (table, [])
    await club.red.click(club.post, label="Rematch")
    assert (await club.session()).game.terms.own_map.table == table


async def test_the_terms_offer_a_map_while_it_suits_the_game(club):
    await bring(club)
    await club.slash(club.red, "battle start", opponent=club.blue)
    challenge = club.post
    page = (await club.red.click(challenge, label="Terms")).response
    await club.red.click(page, label="Map")
    await club.choose(club.red, page, "Tanner's Ford")
    assert (await club.session()).game.terms.own_map.table.name == "Tanner's Ford"
    await club.choose(club.red, challenge, "squads")
    terms = (await club.session()).game.terms
    assert (terms.own_map, terms.map == "Tanner's Ford") == (None, False)


async def test_a_map_belongs_to_its_server(club):
    await bring(club)
    assert await club.bot.maps.all(club.guild.id + 1) == []
    assert "cannot deploy" in text_of(
        (await bring(club, FORD.replace("[8, 17], [16, 17]", "[-9, -9], [160, -9]"))).response
    )
    assert len(await club.bot.maps.all(club.guild.id)) == 1
    async with club.bot.database.transaction() as tx:
        assert club.guild.id in await erasure.servers(tx)
        await erasure.delete_server(tx, club.guild.id)
    assert await club.bot.maps.all(club.guild.id) == []
