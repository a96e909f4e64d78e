"""Where settings come from. tests/rules/core/armies has the files that editors mangle."""

import os
from pathlib import Path

import pytest

from bot.settings import Settings, SettingsError, load_settings


@pytest.fixture(autouse=True)
def _nothing_set(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in [name for name in os.environ if name.startswith(("DISCORD_", "WARHERALD_"))]:
        monkeypatch.delenv(name)


@pytest.mark.parametrize(("outside", "used"), [("a.db", "a.db"), ("", "b.db"), (" ", "b.db")])
def test_the_environment_wins_unless_it_is_blank(monkeypatch, outside, used):
    Path(".env").write_text("export warherald_db='b.db'  # Ours.\nWARHERALD_DB=\n")
    monkeypatch.setenv("WARHERALD_DB", outside)
    assert load_settings().db == Path(used)


def test_other_programs_variables_are_left_alone(monkeypatch):
    Path(".env").write_text("TOKEN=theirs\nDB=theirs.db\n")
    monkeypatch.setenv("LOG_LEVEL", "loud")
    assert load_settings().model_dump() == Settings.model_construct().model_dump()


def test_a_wrong_value_is_named_as_the_host_wrote_it(monkeypatch):
    monkeypatch.setenv("WARHERALD_CHALLENGE_HOURS", "0")
    with pytest.raises(SettingsError, match=r"WARHERALD_CHALLENGE_HOURS: .*greater than 0"):
        load_settings()
