"""The fingerprint in a battle's last post, and what `warherald verify` makes of it."""

import copy
import json
import re
from pathlib import Path

import pytest

from bot.records import fingerprint, record_file
from bot.records.verify import discrepancies
from rules.core.chance.dice import SealedDice
from rules.core.refusals import Refusal
from rules.core.sides import Side
from tests.support.club import text_of
from tests.support.endings import concede, posted_fingerprint
from tests.support.played_battle import FACING, attached


@pytest.fixture
async def battle(club):
    """The export of a battle with dice, a moderator's order and an undo, and its fingerprint."""
    await club.begin(FACING)
    await club.order(club.red, "R1 shoot B1")
    await club.slash(club.moderator, "battle act", order="B1 advance 1")
    await club.order(club.red, "R2 advance 2")
    await club.slash(club.red, "battle undo")
    await concede(club, Side.BLUE)
    return await export(club), posted_fingerprint(club)


async def export(club):
    return json.loads(await attached(await club.slash(club.spectator, "battle export")))


def read(document):
    return record_file.read(json.dumps(document).encode())


def verify(warherald, document, *options, exits=0):
    Path("battle.json").write_text(json.dumps(document))
    return warherald("verify", "battle.json", *options, exits=exits)


def values(node, path=()):
    """The path of every value in a document."""
    if isinstance(node, dict | list):
        for key, child in node.items() if isinstance(node, dict) else enumerate(node):
            yield from values(child, (*path, key))
    else:
        yield path, node


def changed(document, path, value):
    node = document = copy.deepcopy(document)
    for key in path[:-1]:
        node = node[key]
    node[path[-1]] = value
    return document


def another(value):
    if isinstance(value, bool):
        return not value
    if isinstance(value, int | float):
        return value + 1
    swaps = {"red": "blue", "blue": "red", "player": "plan", "finished": "abandoned"}
    return swaps.get(value) or re.sub(r"^.", lambda m: "1" if m[0] != "1" else "2", value or "x")


async def test_nothing_but_names_and_notes_can_be_changed_unnoticed(battle):
    document, posted = battle
    document["fingerprint"] = None  # As a forger would.
    assert discrepancies(read(document), (), posted) == []
    caught, missed = set(), set()
    for path, value in values(document):
        try:
            forged = read(changed(document, path, another(value)))
        except Refusal:
            continue
        (caught if discrepancies(forged, (), posted) else missed).add(path)

    notes = {
        ("log", index, "events", place)
        for index, step in enumerate(document["log"])
        for place, event in enumerate(step["events"])
        if event["event"] == "note" and step["source"] in ("referee", "moderator")
    }
    others = {path for path in missed if path[:4] not in notes and path[-1] != "actor"}
    assert others == {("players", "red", "name"), ("players", "blue", "name")}
    assert {"cause", "winner", "order", "at", "entry", "undone"} <= {path[-1] for path in caught}


async def test_forged_causes_with_dice_to_match_and_another_winner_are_caught(battle, warherald):
    document, posted = battle
    assert "it is what was played" in verify(warherald, document, "--fingerprint", posted)
    assert "it is what was played" in verify(warherald, document, "--hash", posted)

    step = document["log"][1]
    step["cause"] = "7"
    dice = SealedDice(bytes.fromhex(document["seed"]), step["first_die"], "7")
    for roll in (event for event in step["events"] if event["event"] == "roll"):
        roll["dice"] = [dice.roll() for _ in roll["dice"]]
    document["result"]["winner"] = document["log"][-1]["events"][-1]["winner"] = "blue"
    assert "its own fingerprint" in verify(warherald, document, exits=1)

    document["fingerprint"] = fingerprint.of_record(read(document))
    assert "Give --fingerprint" in verify(warherald, document).partition("Not checked:")[2]
    assert "that you gave" in verify(warherald, document, "--fingerprint", posted, exits=1)
    assert "64 letters" in verify(warherald, document, "--fingerprint", "abc", exits=2)


async def test_it_outlasts_forgetting_and_reformatting(battle, club, warherald):
    _, posted = battle
    for member in (club.red, club.moderator):
        await club.slash(member, "forget", confirm=True)
    document = await export(club)
    assert '"ann"' not in json.dumps(document)
    # As JavaScript or jq would save it.
    text = re.sub(r"(?<=\d)\.0(?=[,\n])", "", json.dumps(document, indent=2, sort_keys=True))
    out = verify(warherald, json.loads(text), "--fingerprint", text_of(club.posts[-1]))
    assert posted == document["fingerprint"]
    assert "Red's army list" in out.partition("Not checked:")[2]


async def test_a_record_of_the_first_version_verifies_as_far_as_it_can(battle, warherald):
    document, _ = battle
    del document["fingerprint"], document["earlier_seeds"]
    for player in document["players"].values():
        del player["army_sha256"]
    document["version"] = 1
    checked, _, unchecked = verify(warherald, document).partition("Not checked:")
    assert "Every die matches" in checked
    assert "has no fingerprint" in unchecked
    document["result"]["winner"] = "blue"
    assert "not how the log ends" in verify(warherald, document, exits=1)


def test_a_posted_fingerprint_still_matches_in_every_later_version():
    step = {"number": 1, "at": "2030-01-01T00:00:00Z", "source": "player", "side": "red"}
    step |= {"actor": "", "order": "R1 hold", "undone": False, "cause": "1", "first_die": 0}
    move = {"event": "move", "text": "É", "unit": "R1", "how": "", "to": [1.5, -0.0], "facing": 90}
    army = {"name": "A", "faction": "B", "points": 1, "units": [{"entry": "C"}]}
    battle = read(
        {"format": "warherald-battle", "version": 2, "ruleset": "r", "points": 1, "map": "m"}
        | {"scenario": "s", "status": "abandoned", "seed_sha256": "0" * 64, "dice_rolled": 0}
        | {"players": {"red": {"name": "", "computer": False, "army": army}}}
        | {"log": [step | {"dice_rolled": 0, "events": [move]}]}
    )
    assert fingerprint.of_record(battle)[:16] == "7bf48180a01a9e7c"
    assert fingerprint.of_army(battle.players["red"].army)[:16] == "3baa3ba03b171398"
