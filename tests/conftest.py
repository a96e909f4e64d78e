import hashlib
import logging
import pickle
import random
import sys
from types import SimpleNamespace

import discord
import pytest
from simcord.http import router

from bot import interpreter
from bot.cli import main
from bot.client import create_bot
from rules.registry import RULESETS
from tests.example_game.ruleset import Volleys
from tests.support import limits
from tests.support.club import Club


def pytest_collection_finish():
    interpreter.tune()


def undrawn(scene):
    """Stand in for a board. The scene must still be fit to send to the drawing process."""
    return hashlib.sha256(pickle.dumps(scene)).hexdigest().encode()


@pytest.fixture
def simcord_bot(request, tmp_path, monkeypatch):
    """The real bot. The test fails if anything that it sends breaks one of Discord's limits."""
    breaches, dispatch = [], router.dispatch

    def checked(backend, method, path, *, json=None, files=None, **rest):
        uploads = [(file.filename, file.fp.getbuffer().nbytes) for file in files or ()]
        breaches.extend(limits.breaches(method, path, json, uploads))
        return dispatch(backend, method, path, json=json, files=files, **rest)

    monkeypatch.setattr(router, "dispatch", checked)
    if not request.node.get_closest_marker("draws_boards"):
        monkeypatch.setattr("bot.messages.message.draw_board", undrawn)
    # With simcord's own ids, these make every map, army and die the same from run to run.
    random.seed(1)
    monkeypatch.setattr(
        "bot.games.new_games.secrets", SimpleNamespace(token_bytes=random.randbytes)
    )
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("WARHERALD_DB", str(tmp_path / "test.db"))
    yield create_bot()
    assert not breaches, "\n".join(breaches)


@pytest.fixture
async def club(simcord_env, monkeypatch, caplog):
    """The real bot on a simulated server, with two players, a spectator and a moderator."""
    simcord_env.settle_timeout = 60
    club = Club(simcord_env, monkeypatch)
    yield club
    await club.bot.database.close()
    # Errors in a command are logged and answered politely, so the log is where they show.
    faults = [r.getMessage() for r in caplog.get_records("call") if r.levelno >= logging.ERROR]
    assert faults == club.expected_faults


@pytest.fixture
def warherald(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)

    async def reject(*_):
        raise discord.LoginFailure

    # No test may reach Discord.
    monkeypatch.setattr(discord.http.HTTPClient, "static_login", reject)
    monkeypatch.setattr(discord.utils, "setup_logging", lambda **_: None)

    def run(*arguments, exits=0):
        monkeypatch.setattr(sys, "argv", ["warherald", *map(str, arguments)])
        with pytest.raises(SystemExit) as stopped:
            main.main()
        out, err = capsys.readouterr()
        assert stopped.value.code == exits, err
        return err if exits else out

    return run


EVERY_GAME = {**RULESETS, "volleys": Volleys()}
"""The example game is registered here alone, so that players are never offered it."""


@pytest.fixture(params=EVERY_GAME)
def ruleset(request, monkeypatch):
    """Each game in turn, for the conformance suite."""
    monkeypatch.setitem(RULESETS, request.param, EVERY_GAME[request.param])
    return RULESETS[request.param]
