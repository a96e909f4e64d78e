"""An event's data under `/forget`, a server's erasure and a restored backup."""

import re

from bot.privacy import forgetting
from tests.bot.privacy.test_forgetting import mentions
from tests.support.club import DAY, text_of
from tests.support.cup import Cup
from tests.support.played_battle import in_a_shell


def figures(standings):
    return re.findall(r"^`(..)` .*: (.*)$", standings, re.M)


async def test_a_forgotten_champion_keeps_their_place_without_their_name(club):
    cup = await Cup(club).start("league", ["Zebedee", "bob"], fixed_armies=True)
    await cup.loses("bob")
    before = await cup.says(club.red, "event standings")
    await cup.says(cup["Zebedee"], "forget", confirm=True)
    after = await cup.says(club.red, "event standings")
    assert "` 1` A former player" in after
    assert figures(after) == figures(before)
    assert not await mentions(club, "Zebedee", cup["Zebedee"].id)
    assert await club.sql("SELECT army FROM entrants WHERE user_id IS NULL") == [(None,)]


async def test_forgetting_withdraws_a_player_from_events_that_are_open(club):
    cup = await Cup(club).start("knockout", ["ann", "Zebedee", "cal"])
    other = await Cup(club, "Next Cup").open("swiss", 1)
    await other.press(cup["Zebedee"], "Join")
    await cup.says(cup["Zebedee"], "forget", confirm=True)
    assert sorted(*await cup.waiting()) == ["ann", "cal"]
    assert "**cal** beat A former player by withdrawal." in cup.texts[-1]
    assert [each.name for each in (await other.loaded()).entrants] == ["ann"]
    assert not await mentions(club, "Zebedee", cup["Zebedee"].id)


async def test_a_servers_events_go_with_the_rest_of_its_data(club, monkeypatch):
    monkeypatch.setattr(forgetting, "DAYS_KEPT", 0.1)
    await Cup(club).start("league", 3)
    await club.bot.get_guild(club.guild.id).leave()
    await club.env.advance_time(0.2 * DAY)
    for table in ("events", "entrants", "pairings", "event_notices", "games"):
        assert not await club.sql(f"SELECT * FROM {table}")


async def test_a_restore_keeps_later_results_and_later_forgetting(club, warherald):
    cup = await Cup(club).start("knockout", ["ann", "bob", "Zebedee", "dee"])
    await cup.begin("ann")
    await in_a_shell(warherald, "backup", "safe.db")
    await cup.loses("ann")
    await cup.says(cup["Zebedee"], "forget", confirm=True)
    await club.bot.close()
    await in_a_shell(warherald, "restore", "safe.db")
    await club.restart()

    assert sorted(*await cup.waiting()) == ["bob", "dee"]
    assert any("restored a backup" in text for text in cup.texts)
    assert "already has its result" in text_of((await cup.thread("ann")).last_message)
    assert not await mentions(club, "Zebedee", cup["Zebedee"].id)
    assert "**dee** beat ann" in await cup.press(cup["bob"], "Standings")
    await cup.loses("bob")
    assert cup.texts[-1].startswith("## 🏆 dee wins")
