"""A full disk, a locked database, damaged saves, and upgrades."""

import sqlite3
from contextlib import closing, contextmanager

import pytest

from db import database
from db.database import Database, StorageError, exclusive
from rules.registry import FLAGSHIP
from tests.support.audit import ask, assert_replays
from tests.support.club import APART, DAY, HOUR, text_of, unit
from tests.support.wire import times_posted

ARCHERS = [unit("R1", 20, 15, properties=["Longbow"]), *APART[1:]]
LOCKED = "Nothing can be saved: another program has locked the database"


@contextmanager
def other_program(club):
    with closing(sqlite3.connect(club.bot.database.path, isolation_level=None)) as connection:
        yield connection


async def impatient(club):
    await club.sql("PRAGMA busy_timeout = 1")


async def test_with_a_full_disk_an_order_is_refused_whole_and_can_be_given_again(club):
    await club.begin(ARCHERS)
    # SQLite's own limit on the file, and a first page of the log with no room left in it.
    await club.sql("UPDATE log SET order_text = substr(?, length(events))", "x" * 3850)
    ((pages,),) = await club.sql("PRAGMA page_count")
    await club.sql(f"PRAGMA max_page_count = {pages}")
    before = await club.sql("SELECT * FROM games")

    reply = await club.says(club.red, "order", text="R1 shoot B1")
    assert "cannot save just now: the disk is full" in reply
    assert await club.sql("SELECT * FROM games") == before
    assert len(await club.log()) == 1
    assert not times_posted(club, "shoots")
    assert "activate R1" in await club.says(club.red, "board")

    await club.sql("PRAGMA max_page_count = 100000")
    await club.order(club.red, "R1 shoot B1")
    assert (await club.log())[-1].first_die == 0
    club.expected_faults = ["Nothing can be saved: the disk is full"]


async def test_a_locked_database_is_named_and_play_goes_on_once_it_is_free(club):
    await club.begin(APART)
    await impatient(club)
    with other_program(club) as other:
        other.execute("BEGIN IMMEDIATE")
        assert "has locked the database" in await club.says(club.red, "order", text="R1 advance 3")
        assert "at 20,5" in await club.says(club.red, "battle status")
    await club.order(club.red, "R1 advance 2")
    assert await club.where("R1") == [20, 7]
    club.expected_faults = [LOCKED]


async def test_a_post_that_cannot_be_marked_as_made_is_not_made_again(club):
    await club.begin(APART)
    await impatient(club)
    send = club.bot.publisher.channels.send
    with other_program(club) as other:

        async def send_and_lock(*message):
            other.execute("BEGIN IMMEDIATE")
            return await send(*message)

        with club.monkeypatch.context() as patch:
            patch.setattr(club.bot.publisher.channels, "send", send_and_lock)
            reply = await club.says(club.red, "order", text="R1 advance 3")
        assert "That is saved, but now another program" in reply
    await club.env.advance_time(HOUR)
    assert times_posted(club, "advances 3") == 1
    assert all(entry.posted for entry in await club.log())
    club.expected_faults = [LOCKED]


async def test_no_deadline_falls_straight_after_an_outage(club, caplog):
    await club.begin(APART, deadline=2)
    await club.env.advance_time(2 * HOUR - 60)
    await impatient(club)
    with other_program(club) as other:
        other.execute("BEGIN IMMEDIATE")
        await club.env.advance_time(150)
    await club.env.advance_time(HOUR / 2)
    assert await club.revision() == 1
    await club.env.advance_time(HOUR)
    assert "Red ran out of time" in text_of(club.post)
    club.expected_faults = [LOCKED] * 2


async def play_a_little(club):
    await club.begin(ARCHERS)
    for member, order in [(club.red, "R1 advance 1"), (club.red, None), (club.red, "R1 shoot B1")]:
        await (club.order(member, order) if order else club.slash(member, "battle undo"))
    await club.order(club.blue, "B1 advance 3")
    return FLAGSHIP.views.facts((await club.session()).state)


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE snapshots SET state = substr(state, 1, 20) WHERE revision = 5",
        "UPDATE snapshots SET state = 'text' WHERE revision > 2",
        "UPDATE snapshots SET state = x'' WHERE revision = 1",
        "DELETE FROM snapshots WHERE revision > 3",
        "DELETE FROM snapshots",
    ],
)
async def test_a_damaged_battle_is_restored_with_every_order_and_roll(club, damage):
    facts = await play_a_little(club)
    assert "is sound" in await club.says(club.red, "battle restore")
    await club.sql(damage)
    assert "`/battle restore`" in await club.says(club.red, "pass")
    assert "Only its players" in await club.says(club.spectator, "battle restore")

    await club.slash(club.blue, "battle restore")
    assert "bob restores the battle from its log. Every order and roll" in text_of(club.post)
    assert club.pings[-1] == [club.red.id]
    assert FLAGSHIP.views.facts((await club.session()).state) == facts
    await club.order(club.red, "R2 hold")


async def test_a_restore_stops_short_of_an_order_that_now_ends_differently(club):
    await play_a_little(club)
    await club.sql("DELETE FROM snapshots WHERE revision = 5")
    await club.sql("UPDATE log SET order_text = 'B1 advance 2' WHERE revision = 5")
    await club.slash(club.moderator, "battle restore")
    assert "1 order could not be played again" in text_of(club.post)
    assert await club.where("B1") == [20, 35]
    assert [entry.revision for entry in await club.log() if entry.undone] == [2, 5]
    await assert_replays(club.bot.sessions, 1)


async def test_an_order_cannot_be_taken_back_to_a_damaged_save(club):
    await play_a_little(club)
    await club.sql("UPDATE snapshots SET state = x'00' WHERE revision = 4")
    assert "the order stands" in await club.says(club.blue, "battle undo")


async def test_other_battles_go_on_beside_a_damaged_one(club):
    await club.begin(APART, deadline=2)
    damaged, club.channel = club.channel, club.guild.create_text_channel("second")
    await club.begin(APART, deadline=20)
    await club.sql("UPDATE snapshots SET state = x'00' WHERE game_id = 1")
    await club.restart(down_for=DAY)
    await club.env.advance_time(2 * HOUR)
    assert "Red ran out of time" in text_of(club.post)
    assert (await club.says(club.red, "battle list")).count("ann against") == 2

    club.channel = damaged
    assert await club.revision() == 1
    assert "The log" in await club.says(club.red, "battle log")
    await club.slash(club.red, "battle end")
    await club.blue.click(club.post, label="Agree")
    assert "ended by agreement" in text_of(club.post)


async def test_a_plan_that_breaks_does_not_stop_the_opponents_order(club):
    await club.begin(APART)
    await club.slash(club.blue, "plan", orders="B1 advance 3")
    club.monkeypatch.setattr("rules.play.plans._premises", lambda *_: 1 / 0)
    await club.order(club.red, "R1 advance 3")
    assert "Something went wrong" in await club.says(club.blue, "plan")
    assert club.pings[-1] == [club.blue.id]
    club.expected_faults = ["A plan could not be followed in game 1"]


@pytest.fixture
def old_file(tmp_path):
    """A database that has had only the first migration."""
    path = tmp_path / "old.db"
    first = (database.files("db") / "migrations" / "001_games.sql").read_text(encoding="utf-8")
    with closing(sqlite3.connect(path)) as old:
        old.executescript(f"{first}; PRAGMA user_version = 1; INSERT INTO stash VALUES ('k','v',0)")
    return path


async def open_and_close(path):
    opened = Database(path)
    await opened.open()
    await opened.close()


async def test_a_database_is_backed_up_before_it_is_upgraded_and_at_no_other_time(old_file):
    for path in (old_file, old_file, old_file.with_name("new.db")):
        await open_and_close(path)
    (backup,) = old_file.parent.glob("*.bak")
    assert backup.name == "old.db.schema-1.bak"
    assert ask(backup, "PRAGMA user_version") == [(1,)]
    assert ask(old_file, "PRAGMA user_version") > [(1,)]
    assert (
        ask(backup, "SELECT text FROM stash") == ask(old_file, "SELECT text FROM stash") == [("v",)]
    )


async def test_there_is_no_upgrade_without_its_backup(old_file):
    old_file.with_name("old.db.schema-1.bak").mkdir()
    with pytest.raises(StorageError, match="the backup before its upgrade failed"):
        await open_and_close(old_file)
    assert ask(old_file, "PRAGMA user_version") == [(1,)]


async def test_a_migration_that_fails_leaves_none_of_itself(old_file):
    with closing(sqlite3.connect(old_file)) as old:
        old.execute("CREATE TABLE packs (in_the_way)")
    with pytest.raises(StorageError, match="packs already exists"):
        await open_and_close(old_file)
    assert not ask(old_file, "SELECT 1 FROM sqlite_master WHERE name = 'armies'")


async def test_a_newer_database_is_refused_and_left_untouched(old_file):
    with closing(sqlite3.connect(old_file)) as old:
        old.execute("PRAGMA user_version = 999")
    before = old_file.read_bytes()
    with pytest.raises(StorageError, match="a newer Warherald"):
        await open_and_close(old_file)
    assert old_file.read_bytes() == before


def test_a_database_has_one_user_at_a_time(tmp_path):
    path = tmp_path / "saves" / "war.db"
    for _ in range(2):
        with exclusive(path), pytest.raises(StorageError, match="Another"), exclusive(path):
            pass
