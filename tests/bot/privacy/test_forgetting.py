"""`/forget`, and the data of a server that removes the bot."""

import asyncio

import pytest
from discord import Permissions

from bot.armies.saved import Owner
from bot.privacy import forgetting
from bot.records import record_file
from bot.records.verify import discrepancies
from db.games import Status
from rules.core.armies.lists import PackForm
from rules.registry import FLAGSHIP
from tests.support.club import APART, ARMIES, DAY, text_of
from tests.support.played_battle import attached, shoot_undo_and_concede


@pytest.fixture(autouse=True)
def _three_days(monkeypatch):
    monkeypatch.setattr(forgetting, "DAYS_KEPT", 3)  # A month is slow to simulate.


async def mentions(club, *traces):
    """The tables in which any of these can be found."""
    tables = await club.sql("SELECT name FROM sqlite_master WHERE type = 'table'")
    dumps = {name: repr(await club.sql(f"SELECT * FROM {name}")) for (name,) in tables}
    return {name for name, dump in dumps.items() if any(str(each) in dump for each in traces)}


def on_disk(club):
    """The database and its write-ahead log."""
    path = club.bot.database.path
    return b"".join(file.read_bytes() for file in path.parent.glob(f"{path.name}*"))


async def furnish(club, member):
    owner = Owner(club.guild.id, member.id)
    await club.bot.saved_armies.add(owner, FLAGSHIP.armoury(), FLAGSHIP.armoury().armies()[0])
    await club.slash(member, "settings", remind_every=0)


async def test_a_player_is_forgotten_and_their_opponent_loses_nothing(club):
    admins = club.guild.create_role("Admins", permissions=Permissions(manage_messages=True))
    club.red = club.guild.add_member(club.env.create_user("Zebedee"), roles=[admins])
    for member in (club.red, club.blue):
        await furnish(club, member)
    await club.begin(APART)
    await club.order(club.red, "R1 hold")
    await club.order(club.blue, "B1 hold")
    await club.concede(club.blue)
    await shoot_undo_and_concede(club)
    await club.begin(APART)
    await club.order(club.red, "R1 hold")

    warning = await club.says(club.red, "forget")
    assert "1 saved army" in warning
    assert "1 live battle" in warning
    everywhere = {"seats", "log", "armies", "preferences", "records"}
    assert await mentions(club, "Zebedee", club.red.id) >= everywhere

    assert "deleted" in await club.says(club.red, "forget", confirm=True)
    assert await mentions(club, "Zebedee", club.red.id) == set()
    assert b"Zebedee" not in await asyncio.to_thread(on_disk, club)
    assert await mentions(club, club.blue.id) >= everywhere - {"log"}
    assert "Red concedes" in text_of(club.post)
    assert "1 loss" in await club.says(club.blue, "record")
    assert b"A former player" in await attached(await club.slash(club.blue, "battle log"))
    kept = record_file.read(await attached(await club.slash(club.blue, "battle export", back=1)))
    assert kept.dice_rolled
    assert discrepancies(kept) == []

    await club.slash(club.blue, "forget", confirm=True)
    assert await club.sql("SELECT id FROM games UNION SELECT game_id FROM snapshots") == []


async def hand_on_and_moderate(club):
    """Zebedee begins one battle and hands it on, and then makes every ruling in another."""
    mods = club.guild.create_role("Admins", permissions=Permissions(manage_messages=True))
    zebedee = club.guild.add_member(club.env.create_user("Zebedee"), roles=[mods])
    ann, club.red = club.red, zebedee
    await club.begin(APART)
    await club.order(zebedee, "R1 hold")
    await club.order(club.blue, "B1 hold")
    await club.slash(club.blue, "battle undo")
    await club.order(club.blue, "B2 hold")
    await club.order(zebedee, "R2 hold")
    await club.slash(club.blue, "battle undo")
    await zebedee.click(club.post, label="Agree")
    await club.slash(zebedee, "battle substitute", player=club.spectator)
    await club.spectator.click(club.post, label="Take the seat")
    await club.slash(club.blue, "battle substitute", player=club.moderator)
    live, club.channel, club.red = club.channel, club.guild.create_text_channel("other"), ann
    await club.begin(APART)
    await club.slash(zebedee, "battle act")
    await club.sql("UPDATE snapshots SET state = x'00' WHERE game_id = 2 AND revision > 1")
    await club.slash(zebedee, "battle restore")
    await club.slash(ann, "battle substitute", player=zebedee)
    await club.slash(zebedee, "battle end")
    return zebedee, live


@pytest.mark.parametrize("first_release", [False, True])
async def test_a_name_goes_from_battles_that_were_handed_on_or_moderated(club, first_release):
    zebedee, live = await hand_on_and_moderate(club)
    if first_release:  # It kept no id for either.
        await club.sql("DELETE FROM people WHERE user_id = ?", zebedee.id)
        await club.sql("UPDATE seats SET starter_id = user_id")
    await club.slash(zebedee, "forget", confirm=True)
    assert await mentions(club, "Zebedee", zebedee.id) == set()
    assert b"Zebedee" not in await asyncio.to_thread(on_disk, club)
    kept = record_file.read(await attached(await club.slash(club.blue, "battle export")))
    assert discrepancies(kept) == []

    club.channel = live
    text = (await attached(await club.slash(club.blue, "battle log"))).decode()
    assert "A former player (Red) against bob (Blue)" in text
    assert "cal takes over Red from A former player" in text
    assert "The dice are sealed" in text
    await club.order(club.blue, "B1 hold")


async def test_a_namesake_and_the_referees_own_words_are_left_alone(club):
    club.red, namesake = (club.guild.add_member(club.env.create_user("Red")) for _ in range(2))
    await club.begin(APART)
    await club.order(club.red, "R1 hold")
    await club.slash(club.red, "battle undo")
    await club.slash(club.red, "battle substitute", player=club.spectator)
    await club.spectator.click(club.post, label="Take the seat")
    before = await club.log()
    await club.slash(namesake, "forget", confirm=True)
    assert await club.log() == before

    await club.slash(club.red, "forget", confirm=True)
    assert [entry.events[0].text for entry in await club.log()][-2:] == [
        "Red takes back “R1 hold”.",
        "cal takes over Red from A former player.",
    ]


@pytest.mark.parametrize("handed_on", [False, True])
async def test_an_army_that_is_called_after_its_player_is_renamed(club, handed_on):
    club.red = club.guild.add_member(club.env.create_user("Zebedee"))
    army = FLAGSHIP.armoury().armies_of(500)[0].model_copy(update={"name": "ZEBEDEE's Own"})
    await club.bot.saved_armies.add(Owner(club.guild.id, club.red.id), FLAGSHIP.armoury(), army)
    await club.begin(army=army.name)
    await club.order(club.red, "auto deploy; ready")
    if handed_on:
        await club.slash(club.red, "battle substitute", player=club.spectator)
        await club.spectator.click(club.post, label="Take the seat")
    await club.slash(club.red, "forget", confirm=True)

    assert await mentions(club, "ZEBEDEE") == set()
    for revision in range(1, await club.revision() + 1):
        state = (await club.bot.sessions.load(1, revision)).state
        assert state.armies == {"red": "A former player's army", "blue": ARMIES[1]}
    if handed_on:
        await club.concede(club.blue)
    kept = record_file.read(await attached(await club.slash(club.blue, "battle export")))
    assert discrepancies(kept) == []


async def test_challenges_and_damaged_battles_do_not_hold_up_forgetting(club):
    await club.begin(APART)
    await club.sql("UPDATE snapshots SET state = 'spoilt'")
    other = club.guild.create_text_channel("other")
    await club.red.slash(other, "battle start", army=ARMIES[0])
    await club.slash(club.red, "forget", confirm=True)
    assert await mentions(club, club.red.id) == set()
    assert await club.sql("SELECT status FROM games") == [(Status.ABANDONED,)]


async def stock_a_second_server(club):
    guild = club.env.create_guild("Elsewhere")
    member = guild.add_member(club.env.create_user("dee"))
    await member.slash(
        guild.create_text_channel("war"), "battle start", level="easy", army=ARMIES[0]
    )
    template = FLAGSHIP.armoury().template(next(iter(PackForm)))
    await club.bot.packs.add(guild.id, FLAGSHIP.key, "pack.toml", template.encode())
    return guild


async def test_a_servers_data_goes_some_days_after_the_bot_does(club):
    await club.begin(APART)
    guild = await stock_a_second_server(club)
    await club.bot.get_guild(guild.id).leave()
    await club.env.settle()
    await club.env.advance_time(2 * DAY)
    assert await mentions(club, guild.id) >= {"games", "packs"}

    await club.restart(down_for=2 * DAY)
    assert await mentions(club, guild.id) == set()
    assert await club.sql("SELECT DISTINCT game_id FROM snapshots") == [(1,)]
    await club.order(club.red, "R1 advance 2")


async def test_a_removal_while_the_bot_was_down_is_noticed_and_counted_from_then(club):
    await club.begin(APART)
    await club.sql("UPDATE games SET guild_id = 77")
    await club.restart(down_for=4 * DAY)
    await club.env.advance_time(2 * DAY)
    assert await club.sql("SELECT guild_id FROM games") == [(77,)]
    await club.env.advance_time(2 * DAY)
    assert await club.sql("SELECT guild_id FROM games") == []


async def test_a_server_that_invites_the_bot_back_keeps_everything(club):
    await club.begin(APART)
    await club.sql("INSERT INTO departures VALUES (?, 0)", club.guild.id)
    await club.restart()
    assert await club.sql("SELECT * FROM departures") == []
    await club.order(club.red, "R1 advance 2")
