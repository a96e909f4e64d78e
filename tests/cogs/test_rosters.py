"""A roster from a list builder, from the attachment to the battle."""

from tests.support.battlescribe import ROSTER, as_xml, zipped
from tests.support.club import text_of

FILE = ("Low Tide.rosz", zipped({"Low Tide.ros": as_xml(ROSTER)}))


async def test_a_player_is_told_how_to_field_a_zipped_roster_and_then_does(club):
    answer = await club.says(club.red, "army import", file=FILE)
    assert "Ask a moderator to `/faction import` this same file" in answer
    assert not await club.bot.packs.packs(club.guild.id)
    assert not await club.sql("SELECT army FROM armies")

    answer = await club.says(club.moderator, "faction import", file=FILE)
    assert "Eel Kings of Low Tide is ready for Brigades" in answer
    assert "Only text: Surf Born" in answer
    assert "395 of 1000" in await club.says(club.red, "army import", file=FILE)

    await club.slash(club.red, "battle start", level="easy", army="Low Tide")
    assert "Surf Born" in "\n".join(map(text_of, club.posts))
    assert "Eel Spears" in await club.says(club.red, "unit", unit="R1")
