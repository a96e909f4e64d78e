"""`warherald army`, and the other files that people edit by hand: positions and `.env`."""

import os
from pathlib import Path

import pytest
from typer.testing import CliRunner

from bot.cli.armies import app
from bot.settings import SettingsError, load_settings
from rules.core.armies.lists import PackForm
from rules.registry import FLAGSHIP, run_position
from tests.support.paths import ROOT

POSITION = (ROOT / "docs/examples/flank-charge.toml").read_text()
ENV = "# Ours.\n\nDISCORD_TOKEN=a.b\nWARHERALD_DB=war.db\n"


@pytest.fixture(autouse=True)
def _empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in [name for name in os.environ if name.startswith(("DISCORD_", "WARHERALD_"))]:
        monkeypatch.delenv(name)


def army(*arguments):
    return CliRunner().invoke(app, arguments, catch_exceptions=False).output


def test_a_listed_army_can_be_shown_and_checked():
    name = army("list").splitlines()[-1].partition(" (")[0]
    Path("list.txt").write_text(army("show", name), encoding="utf-16")
    assert army("check", "list.txt").startswith(f"Army: {name}\n")


def test_check_takes_a_pack_and_a_list_that_needs_it():
    Path("pack.csv").write_text(FLAGSHIP.armoury().template(PackForm.CSV))
    Path("list.txt").write_text("Captain with 10 Spearmen\n20 Spearmen, 5 wide, Heavy Armor")
    assert "Free Company is a valid Regiments pack, with 5 entries" in army("check", "pack.csv")
    assert "legal: 280 of 500 points" in army("check", "list.txt", "--pack", "pack.csv")


@pytest.mark.parametrize(
    "text",
    [
        f"```toml\n{POSITION}```",
        POSITION.replace('"Lancers"', "“Lancers”"),
        POSITION.replace("Spear and Shield", "spears & shields"),
    ],
    ids=range(3),
)
def test_a_position_that_went_through_a_chat(text):
    assert run_position(text.encode())[1].events == run_position(POSITION.encode())[1].events


def settings(text, encoding="utf-8"):
    Path(".env").write_bytes(text.encode(encoding))
    return load_settings()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le"])
def test_settings_from_windows(encoding):
    typed = ENV.replace("=war.db", " = “war.db”").replace("\n", "\r\n") + "OTHER_PROGRAM=1"
    assert settings(typed, encoding) == settings(ENV)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("TOKEN=a.b", "TOKEN: a.b", "Line 3 of .env is not written as NAME=value"),
        ("TOKEN=a.b", "TOKEN=\na.b", "Line 4 of .env is not written as NAME=value"),
        ("WARHERALD_DB", "WARHERLAD_DB", "Did you mean WARHERALD_DB?"),
        ("war.db", r'"C:\temp\war.db"', "without quotes"),
    ],
)
def test_a_slip_in_the_settings_is_named_without_the_token(old, new, words):
    with pytest.raises(SettingsError) as error:
        settings(ENV.replace(old, new))
    assert words in str(error.value)
    assert "a.b" not in str(error.value)
