"""`warherald backup` and `restore`."""

import asyncio
import os
import re
import shutil
import sqlite3
import sys
import tempfile
from contextlib import chdir, closing
from functools import partial
from pathlib import Path

import pytest

from db.backup import back_up
from db.database import Database, exclusive
from tests.support.club import APART, ARMIES, said
from tests.support.played_battle import in_a_shell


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
    assert "Nothing was changed" in said(preview)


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
        await tx.write("DELETE FROM seats")
        assert not await tx.fetch("SELECT * FROM seats")  # Until this, the write is not sent.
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


def test_a_backup_does_not_replace_a_stopped_bots_database(database, warherald):
    shutil.copy(database, "other.db")
    assert "a bot's database" in warherald("backup", "other.db", exits=2)


def test_a_folder_or_a_locked_file_is_not_called_damaged(database, warherald, monkeypatch):
    assert "is a folder" in warherald("restore", ".", exits=2)
    warherald("backup", "safe.db")
    with closing(sqlite3.connect("safe.db", isolation_level=None)) as holder:
        holder.execute("BEGIN EXCLUSIVE")
        monkeypatch.setattr(sqlite3, "connect", partial(sqlite3.connect, timeout=0))
        assert "has locked" in warherald("restore", "safe.db", exits=2)


@pytest.fixture
def unprivileged(database, warherald, monkeypatch):
    """A folder with a database and a backup, for a user whom permissions can stop."""
    warherald("backup", "safe.db")
    warherald("restore", "safe.db")  # All that it imports is loaded by now.
    root = os.getuid() == 0
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o777)
        whole = database.read_bytes(), Path("safe.db").read_bytes()
        monkeypatch.setenv("WARHERALD_DB", "data/war.db")
        with chdir(folder):
            if root:
                os.setresuid(65534, 65534, 0)
            try:
                for file, data in zip(("data/war.db", "copies/safe.db"), whole, strict=True):
                    Path(file).parent.mkdir()
                    Path(file).write_bytes(data)
                yield
            finally:
                if root:
                    os.setresuid(0, 0, 0)


@pytest.mark.skipif(sys.platform != "linux", reason="It changes user.")
@pytest.mark.usefixtures("unprivileged")
@pytest.mark.parametrize(
    ("closed", "mode", "command", "told"),
    [
        ("copies/safe.db", 0, "restore", "no permission to read copies/safe.db"),
        ("copies/safe.db", 0, "backup", "no permission to read copies/safe.db"),
        ("data/war.db", 0, "backup", "no permission to read data/war.db"),
        ("data/war.db", 0, "restore", r"no permission to use \S*data/war.db"),
        ("copies", 0o500, "backup", r"no permission to write in \S*copies"),
        ("data", 0o500, "backup", r"no permission to write in \S*data"),
        ("data", 0o500, "restore", r"no permission to write in \S*data"),
    ],
)
def test_a_missing_permission_is_named(warherald, closed, mode, command, told):
    Path(closed).chmod(mode)
    assert re.search(told, warherald(command, "copies/safe.db", exits=2))


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such permissions.")
def test_only_its_owner_can_read_a_database_or_a_copy_of_one(database, warherald):
    assert database.stat().st_mode & 0o077 == 0
    database.chmod(0o644)  # As the first release left it.
    warherald("backup", "safe.db")
    warherald("restore", "safe.db")
    files = database, Path("safe.db"), Path(f"{database}.replaced-1")
    assert [file.stat().st_mode & 0o077 for file in files] == [0, 0, 0]
