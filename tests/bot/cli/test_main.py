"""The `warherald` command."""

import json
import sqlite3
from pathlib import Path

import pytest
from PIL import Image

from tests.support.paths import ROOT

EXAMPLE = ROOT / "docs" / "examples" / "flank-charge.toml"


def test_run_prints_a_report_and_draws_the_board(warherald):
    out = warherald("run", EXAMPLE, "--board", "out.png")
    assert "R1 Lancers charges B1 Spearmen in the right flank." in out
    assert "hit 3+ (Skill 4 v 3): 6 6 5 4 3 3 →" in out
    assert Image.open("out.png").width == 1536


def test_run_prints_an_event_a_line_and_then_the_state(warherald):
    *events, state = map(json.loads, warherald("run", EXAMPLE, "--json").splitlines())
    hit = next(event for event in events if event.get("purpose") == "hit")
    assert (hit["event"], hit["unit"], hit["target"]) == ("roll", "R1", 3)
    assert hit["dice"] == [6, 6, 5, 4, 3, 3]
    assert state["event"] == "state"
    assert {"id", "at", "facing", "models"} <= set(state["units"][0])
    assert [unit["models"] for unit in state["units"]] == [6, 15, 10]


def test_simulate_plays_whole_battles_and_repeats_itself(warherald):
    command = [
        "simulate",
        "--games",
        "2",
        "--seed",
        "3",
        "--red",
        "random",
        "--blue",
        "random",
        "--points",
        "500",
        "--json",
    ]
    summary = json.loads(warherald(*command))
    assert summary["games"] == summary["finished"] == sum(summary["wins"].values()) == 2
    assert summary["activations_median"] > summary["handoffs_median"] > 10
    assert json.loads(warherald(*command)) == summary


@pytest.mark.parametrize(
    ("text", "faces", "results"),
    [("3d6 4+", "1,4,6", [2]), ("2d6+1; d3", "1, 1, 3", [3, 3]), ("2d6 r1", "1,2,5", [7])],
)
def test_roll_takes_scripted_faces(warherald, text, faces, results):
    assert json.loads(warherald("roll", text, "--faces", faces, "--json"))["results"] == results


def test_rules_odds_and_resolve(warherald):
    best = json.loads(warherald("rules", "heavy", "armour", "--json"))[0]
    assert (best["title"], best["ruleset"]) == ("Heavy Armor", "regiments")
    assert "Defense +1" in best["text"]
    assert "At least 7: 58.3%" in warherald("odds", "2d6", "--at-least", 7)
    assert "on 8 or less" in warherald("resolve", "rally", "discipline", 8)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["run", "missing.toml"], "missing.toml: No such file"),
        (["run", EXAMPLE, "--board", "no/folder.png"], "No such file"),
        (["roll", "1d1!"], "explode"),
        (["roll", "d6", "--faces", "7"], "cannot show 7"),
        (["roll", "d6", "--faces", "one"], "--faces takes"),
        (["simulate", "--red", "genius"], "no player called"),
        (["simulate", "--points", "7"], "not 7"),
        (["simulate", "--red", "random", "--blue", "random", "--plan"], "--plan is for"),
        (["rules", "x", "--ruleset", "chess"], "no ruleset"),
    ],
)
def test_bad_input_exits_2_with_a_plain_message(warherald, arguments, cause):
    assert cause in warherald(*arguments, exits=2)


def test_serve_says_what_to_do_about_a_missing_or_rejected_token(warherald):
    assert "There is no DISCORD_TOKEN" in warherald("serve", exits=2)
    Path(".env").write_text("DISCORD_TOKEN=wrong-token\n")
    message = warherald("serve", exits=2)
    assert "rejected" in message
    assert "Reset Token" in message
    assert "wrong-token" not in message


def test_serve_refuses_a_database_that_it_cannot_use(warherald):
    Path(".env").write_text("DISCORD_TOKEN=x\nWARHERALD_DB=saves.db\n")
    Path("saves.db").write_text("not a database, but somebody's notes")
    assert "saves.db cannot be opened" in warherald("serve", exits=2)
    Path("saves.db").unlink()
    newer = sqlite3.connect("saves.db")
    newer.execute("PRAGMA user_version = 999")
    newer.close()
    assert "a newer Warherald" in warherald("serve", exits=2)
