"""`/battle export`, and `warherald verify`."""

import hashlib
import json
import re
from pathlib import Path

import pytest

from bot.records import record_file
from bot.records.verify import discrepancies
from rules.core.chance.checks import UP_TO_NINE, Check, Nerve
from rules.core.chance.dice import SealedDice, seal
from tests.support.club import said, text_of
from tests.support.played_battle import attached, shoot_undo_and_concede

SEED = bytes(range(32))


@pytest.fixture
def document():
    """A record with a re-roll, second dice, and an order that was taken back."""
    handfuls = [
        lambda d: [Check(4, "", reroll_failures="Hatred").roll(12, d, "R1", "hit", str)],
        lambda d: [Check(7, "", limits=UP_TO_NINE).roll(30, d, "R1", "hit", str)],
        lambda d: [Nerve(2, "", reroll_failure="Banner").roll(d, "B1", "break") for _ in "12"],
    ]
    log, used = [], 0
    for number, handful in enumerate(handfuls, 1):
        dice = SealedDice(SEED, used, cause := f"12345678901234567{number}")
        events = [roll.model_dump(mode="json") for roll in handful(dice)]
        log.append(
            {"number": number, "at": "2030-01-01T00:00:00Z", "source": "player", "side": "red"}
            | {"actor": "Zoë", "order": "R1 hold", "undone": number == 1, "cause": cause}
            | {"first_die": used, "dice_rolled": dice.counter - used, "events": events}
        )
        used = dice.counter
    return (
        {"format": "warherald-battle", "version": 1, "ruleset": "gone", "points": 1, "map": ""}
        | {"scenario": "", "status": "finished", "players": {}, "dice_rolled": used, "log": log}
        | {"seed": SEED.hex(), "seed_sha256": seal(SEED)}
    )


def faults(document):
    return discrepancies(record_file.read(json.dumps(document).encode()))


async def test_an_export_verifies_against_the_hash_that_was_posted(club, warherald):
    await shoot_undo_and_concede(club)
    raw = await attached(await club.slash(club.spectator, "battle export"))
    Path("battle.json").write_bytes(raw)  # noqa: ASYNC240
    opening = next(text_of(post) for post in club.posts if "SHA-256" in text_of(post))

    out = warherald("verify", "battle.json", "--hash", opening)
    total, undone = map(int, re.search(r"(\d+) dice, (\d+) of them", out).groups())
    assert total == (await club.session()).game.dice_counter > undone > 0
    assert json.loads(raw)["result"] == {"winner": "red", "reason": "Blue concedes"}
    assert "hash that you gave" in warherald("verify", "battle.json", "--hash", "0" * 64, exits=1)

    # A forger who changes the seed and the record's hash together is still caught.
    forged = json.loads(raw) | {"seed": SEED.hex(), "seed_sha256": seal(SEED)}
    assert faults(forged) == ["The seed does not match the hash in the first entry."]


async def test_a_live_export_has_no_seed_and_no_secrets(club):
    await club.begin()
    await club.order(club.red, "R1 deploy 21.5,4.5")
    await club.order(club.red, "R2 deploy 41.5,4.5; auto deploy; ready")
    seed = (await club.session()).game.seed
    for member in (club.red, club.blue):
        raw = await attached(await club.slash(member, "battle export"))
        assert not re.search(rb"[24]1\.5,|" + seed.hex().encode(), raw)
        assert json.loads(raw)["seed_sha256"] == hashlib.sha256(seed).hexdigest()
        assert b"Red has deployed" in raw

    await club.concede(club.blue)
    assert b"R1 deploy 21.5,4.5" in await attached(await club.slash(club.blue, "battle export"))


async def test_a_rematch_does_not_bury_the_battle_before_it(club):
    assert "No battle has begun" in await club.says(club.red, "battle export")
    await shoot_undo_and_concede(club)
    await club.begin()
    earlier = await attached(await club.slash(club.red, "battle export", back=1))
    assert json.loads(earlier)["status"] == "finished"
    assert "not had that many" in said(await club.slash(club.red, "battle export", back=2))


def test_changing_any_one_die_is_caught(document):
    assert faults(document) == []
    changed = set()
    for step in document["log"]:
        for roll in step["events"]:
            for kind in ("dice", "rerolled", "second_dice"):
                for place, face in enumerate(roll[kind]):
                    roll[kind][place] = face % 6 + 1
                    assert faults(document)[0].startswith(f"Entry {step['number']}, ")
                    roll[kind][place] = face
                    changed.add(kind)
    assert len(changed) == 3


def swap_a_reroll(document):
    roll = document["log"][2]["events"][0]
    roll["dice"], roll["rerolled"] = roll["rerolled"], roll["dice"]


@pytest.mark.parametrize(
    ("forge", "caught"),
    [
        (swap_a_reroll, "Entry 3, B1 break: it re-rolls"),
        (lambda d: d["log"].pop(0), "Entry 2 starts at die"),
        (lambda d: d["log"].pop(), "The log has"),
        (lambda d: d["log"][2]["events"].pop(), "Entry 3 shows 4 dice, and rolled 8."),
        (lambda d: d["log"][2]["events"].reverse(), "Entry 3, B1 break"),
        (lambda d: d["log"][1].update(cause="1"), "Entry 2, R1 hit"),
        (lambda d: d.update(seed="f" * 64), "The seed does not match the record's hash."),
        (lambda d: d.update(log=[], dice_rolled=0), "The log is empty."),
    ],
)
def test_other_forgeries_are_caught(document, forge, caught):
    forge(document)
    assert caught in "\n".join(faults(document))


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("cp1252"),
        lambda text: f"```json\n{text}\n```".encode(),
        lambda text: text.replace(SEED.hex(), SEED.hex().upper()).encode(),
    ],
)
def test_a_record_is_read_however_it_was_saved(document, warherald, save):
    text = json.dumps(document, indent=4, sort_keys=True, ensure_ascii=False)
    Path("saved.txt").write_bytes(save(text))
    assert f"matches the seed: {document['dice_rolled']} dice" in warherald("verify", "saved.txt")
    assert record_file.read(save(text)).log[0].actor == "Zoë"


@pytest.mark.parametrize(
    ("spoil", "told"),
    [
        (lambda text: text[:200], "not valid JSON at line 1"),
        (lambda text: "[" * 100_000, "not a battle record"),
        (lambda text: "{}", "not a battle record"),
        (lambda text: text.replace('"version": 1', '"version": 3'), "version 3. Upgrade"),
        (lambda text: text.replace(f'"{SEED.hex()}"', "null"), "still under way"),
        (lambda text: text.replace('"dice": ', '"dice": [6], "dice": '), "same key twice"),
        (lambda text: text.replace('"first_die": 0', '"first_die": "x"'), "log 1, first_die"),
    ],
)
def test_a_file_that_cannot_be_checked_says_why(document, warherald, spoil, told):
    Path("spoilt.json").write_text(spoil(json.dumps(document)))
    assert told in warherald("verify", "spoilt.json", exits=2)
