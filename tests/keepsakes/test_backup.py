"""`warherald backup` and `restore`."""

import asyncio
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from db.backup import back_up
from db.database import Database, exclusive
from tests.bot.club import APART, ARMIES, said
from tests.keepsakes.table import in_a_shell


def sql(file, statement):
    with closing(sqlite3.connect(file, isolation_level=None)) as connection:
        return connection.execute(statement).fetchall()


@pytest.fixture
def database(tmp_path, monkeypatch):
    async def create():
        await (fresh := Database(path)).open()
        await fresh.close()

    path = tmp_path / "my war #1.db"
    asyncio.run(create())
    sql(path, "INSERT INTO stash VALUES ('key', 'first', 0)")
    monkeypatch.setenv("WARHERALD_DB", str(path))
    return path


async def test_a_backup_of_a_running_bot_is_restored_and_played_on(club, warherald):
    await club.begin(APART)
    await club.order(club.red, "R1 advance 4")
    with exclusive(club.bot.database.path):
        await in_a_shell(warherald, "backup", "safe.db")
    await club.order(club.blue, "B1 advance 4")
    with exclusive(club.bot.database.path):  # As `serve` holds it.
        assert "Another Warherald" in await in_a_shell(warherald, "restore", "safe.db", exits=2)
    assert await club.where("B1") == [20, 31]

    await go_back(club, warherald)
    assert [await club.where("R1"), await club.where("B1")] == [[20, 9], [20, 35]]
    await club.order(club.blue, "B1 advance 2")
    assert sql("test.db.replaced-1", "SELECT 1 FROM log WHERE order_text = 'B1 advance 4'")


async def go_back(club, warherald):
    await club.bot.close()
    await in_a_shell(warherald, "restore", "safe.db")
    await club.restart()


async def test_a_button_from_after_the_backup_gives_no_order(club, warherald):
    await club.begin(APART)
    await in_a_shell(warherald, "backup", "safe.db")
    await club.order(club.red, "R1 advance 4")
    await club.order(club.blue, "B1 advance 4")
    preview = await club.slash(club.red, "order", text="R2 advance 4", preview=True)
    await go_back(club, warherald)
    await club.red.click(preview.response, label="Confirm")
    assert await club.where("R2") == [40, 5]
    assert "Nothing was changed" in preview.response.content


async def test_a_button_of_a_battle_that_a_restore_lost_does_not_reach_another(club, warherald):
    await in_a_shell(warherald, "backup", "safe.db")
    await club.slash(club.red, "battle start", army=ARMIES[0])
    lost = club.post
    await go_back(club, warherald)
    await club.red.slash(club.guild.create_text_channel("other"), "battle start", army=ARMIES[0])
    assert "not in this channel" in said(await club.red.click(lost, label="Call it off"))
    assert await club.sql("SELECT id, status FROM games") == [(1, "challenge")]


async def test_a_backup_has_nothing_of_a_transaction_that_is_under_way(club, tmp_path):
    await club.begin(APART)
    async with club.bot.database.transaction() as tx:
        await tx.execute("DELETE FROM seats")
        await back_up(club.bot.database.path, tmp_path / "safe.db")
    assert sql("safe.db", "SELECT count(*) FROM seats") == [(2,)]


def test_a_folder_gets_one_file_named_by_the_time(database, warherald):
    Path("backups").mkdir()
    warherald("backup", "backups")
    (file,) = Path("backups").iterdir()
    assert sql(file, "SELECT text FROM stash") == [("first",)]


def test_the_log_that_a_crash_left_does_not_leak_into_the_restored_database(database, warherald):
    warherald("backup", "safe.db")
    with closing(sqlite3.connect(database, isolation_level=None)) as writer:
        writer.execute("UPDATE stash SET text = 'second'")
        leftover = Path(f"{database}-wal").read_bytes()
    Path(f"{database}-wal").write_bytes(leftover)
    database.write_bytes(b"ruined" * 1000)
    warherald("restore", "safe.db")
    assert sql(database, "SELECT text FROM stash") == [("first",)]
    assert Path(f"{database}.replaced-1-wal").read_bytes() == leftover


def test_a_backup_replaces_only_a_backup(database, warherald):
    Path("notes.txt").write_text("mine")
    assert "not a backup" in warherald("backup", "notes.txt", exits=2)
    assert Path("notes.txt").read_text() == "mine"
    assert "database in use" in warherald("backup", database.name, exits=2)
    assert "no folder" in warherald("backup", "nowhere/safe.db", exits=2)
    warherald("backup", "safe.db")
    sql(database, "UPDATE stash SET text = 'second'")
    warherald("backup", "safe.db")
    assert sql("safe.db", "SELECT text FROM stash") == [("second",)]


def test_a_lost_or_damaged_database_never_replaces_a_good_backup(database, warherald):
    warherald("backup", "safe.db")
    whole = database.read_bytes()
    database.write_bytes(whole[:-8192] + b"\xff" * 8192)
    assert "cannot be copied" in warherald("backup", "safe.db", exits=2)
    database.unlink()
    assert "no database" in warherald("backup", "safe.db", exits=2)
    assert sql("safe.db", "SELECT text FROM stash") == [("first",)]
    assert not list(Path().glob("*.part*"))


@pytest.mark.parametrize(
    ("spoil", "told"),
    [
        (lambda file: file.write_bytes(b""), "not a Warherald backup"),
        (lambda file: file.write_bytes(file.read_bytes()[:-5000]), "Nothing changed"),
        (lambda file: sql(file, "PRAGMA user_version = 999"), "newer Warherald"),
        (lambda file: file.unlink(), "no file"),
    ],
)
def test_a_bad_backup_is_not_restored(database, warherald, spoil, told):
    warherald("backup", "safe.db")
    spoil(Path("safe.db"))
    before = database.read_bytes()
    assert told in warherald("restore", "safe.db", exits=2)
    assert database.read_bytes() == before
