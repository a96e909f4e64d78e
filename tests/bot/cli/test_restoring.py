"""A restore starts a new epoch: new buttons, nonces and seeds, and no result counted twice."""

import asyncio
import filecmp
import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from bot.cli import restoring
from bot.cli.bench.offline import actor, offline_bot
from bot.records import record_file
from bot.records.verify import discrepancies
from rules.core.chance.dice import seal
from rules.core.sides import Side
from rules.registry import FLAGSHIP
from tests.bot.privacy.test_forgetting import furnish, mentions
from tests.db.test_old_databases import FIXTURES, exported, live_games
from tests.support.absence import late_orders, rated_battle
from tests.support.club import APART, ARMIES, HOUR, finish, said, text_of
from tests.support.endings import concede, posted_fingerprint
from tests.support.played_battle import FACING, attached, in_a_shell

OLD = "before my host restored a backup"


@pytest.fixture
def back_up(warherald):
    return lambda: in_a_shell(warherald, "backup", "safe.db")


@pytest.fixture
def restore(club, warherald):
    async def run(lose_database=False):
        await club.bot.close()
        if lose_database:
            club.bot.database.path.unlink()
        told = await in_a_shell(warherald, "restore", "safe.db")
        await club.restart()
        return told

    return run


def nonces(club):
    sent = (r.json for r in club.env.http_requests if r.method == "POST" and "/messages" in r.path)
    return [body["nonce"] for body in sent]


async def test_a_confirm_does_not_work_in_another_position_of_the_same_number(
    club, back_up, restore
):
    await club.begin(APART)
    await back_up()
    for _ in range(2):  # The second time, it is the same backup.
        await club.order(club.red, "R1 advance 4")
        await club.order(club.blue, "B1 advance 4")
        preview = await club.slash(club.red, "order", text="R2 advance 4", preview=True)
        await restore()
        await club.order(club.red, "R1 advance 1")
        await club.order(club.blue, "B1 advance 1")
        await club.red.click(preview.response, label="Confirm")
        assert OLD in said(preview)
        assert await club.where("R2") == [40, 5]
        await club.red.click(preview.response, label="Orders")
        assert "R2" in said(preview)
        await restore()
    assert len(set(nonces(club))) == len(nonces(club))


async def test_somebody_who_was_forgotten_since_the_backup_stays_forgotten(club, back_up, restore):
    club.red = club.guild.add_member(club.env.create_user("Zebedee"))
    await furnish(club, club.red)
    await furnish(club, club.blue)
    await club.begin(APART)
    await club.order(club.red, "R1 advance 4")
    await club.order(club.blue, "B1 advance 4")
    await back_up()
    await club.slash(club.red, "forget", confirm=True)
    for _ in range(2):  # The second time, only the restored database knows of the `/forget`.
        await restore()
        assert not await mentions(club, club.red.id, "Zebedee")
        assert "Zebedee" not in text_of(club.post)
        assert "cannot go on" in text_of(club.post)
        assert await club.sql("SELECT user_id, wins FROM records") == [(club.blue.id, 1)]
        assert await club.sql("SELECT user_id FROM armies") == [(club.blue.id,)]
        assert not discrepancies(await exported(club.bot, 1))


async def test_a_restore_keeps_later_holidays_and_the_result_of_a_battle_that_moved(
    club, back_up, restore
):
    await rated_battle(club)
    await back_up()
    await club.bot.http.delete_channel(club.channel.id)
    await club.env.settle()
    club.channel = club.guild.create_text_channel("new")
    await club.slash(club.blue, "battle move")
    await club.concede(club.red)
    await club.slash(club.red, "holiday", days=10)
    await restore()
    assert "You are on holiday" in await club.says(club.red, "holiday")
    assert "bob: **1016**" in await club.says(club.red, "leaderboard")
    assert await club.sql("SELECT rated FROM games") == [(0,)]


async def test_nobody_misses_a_deadline_in_a_pause_agreed_since_the_backup(club, back_up, restore):
    await rated_battle(club, deadline=2)
    await back_up()
    await club.slash(club.red, "battle pause", days=1)
    await club.blue.click(club.post, label="Agree")
    await restore()
    await club.env.advance_time(4 * HOUR)
    assert not await late_orders(club)
    assert "Paused until" in await club.says(club.red, "battle list")


async def test_somebody_who_came_back_before_the_backup_keeps_their_data(club, back_up, restore):
    await club.slash(club.red, "forget", confirm=True)
    await furnish(club, club.red)
    await back_up()
    await restore()
    assert await mentions(club, club.red.id) == {"armies", "preferences"}
    await club.slash(club.red, "forget", confirm=True)
    await restore()
    assert not await mentions(club, club.red.id)


async def test_buttons_of_every_kind_are_stale_and_new_ones_work(club, back_up, restore):
    async def buttons():
        await club.slash(club.red, "battle end")
        return [
            (club.blue, club.post, "No"),
            (club.red, (await club.slash(club.red, "roll", dice="2d6")).response, "Roll again"),
            (club.red, (await club.slash(club.red, "army edit", name="Ours")).response, "Done"),
            (club.red, (await club.slash(club.red, "board")).response, "Orders"),
        ]

    async def press(member, message, label):
        return said(await member.click(message, label=label)) + text_of(message)

    await club.begin(APART)
    await club.slash(
        club.red, "army new", faction=FLAGSHIP.armoury().armies()[0].faction, name="Ours"
    )
    await back_up()
    old = await buttons()
    await restore()
    assert [OLD in await press(*each) for each in old] == [True] * 4
    assert [OLD in await press(*each) for each in await buttons()] == [False] * 4
    box = await club.slash(club.red, "army import")
    assert OLD not in said(await club.red.submit_modal(box, {"text": "Spearmen"}))


async def test_a_battle_plays_on_with_a_new_seed_and_verifies_across_it(
    club, back_up, restore, warherald
):
    await club.begin(FACING)
    await club.order(club.red, "R1 shoot B1")
    first = (await club.session()).game.seed
    await back_up()
    await restore()
    second = (await club.session()).game.seed
    assert second != first
    assert "restored a backup" in text_of(club.post)
    assert seal(second) in text_of(club.post)
    assert club.pings[-1] == [club.blue.id]
    live = await attached(await club.slash(club.red, "battle export"))
    assert not any(seed.hex().encode() in live for seed in (first, second))

    # The shot was rolled with the first seed, and is played again with it.
    await club.sql("UPDATE snapshots SET state = 'spoilt' WHERE revision > 1")
    await club.slash(club.red, "battle restore")
    assert "Every order and roll stands" in text_of(club.post)
    await club.slash(club.red, "battle undo")
    await club.blue.click(club.post, label="Agree")
    await club.order(club.red, "R1 shoot B1")
    await concede(club, Side.BLUE)

    raw = await attached(await club.slash(club.red, "battle export"))
    await asyncio.to_thread(Path("battle.json").write_bytes, raw)
    posted = "--hash", seal(first), "--fingerprint", posted_fingerprint(club)
    checked, _, unchecked = warherald("verify", "battle.json", *posted).partition("Not checked")
    assert "The first seed matches" in checked
    assert seal(second) in unchecked
    forged = json.loads(raw) | {"earlier_seeds": [], "fingerprint": None}
    assert discrepancies(record_file.read(json.dumps(forged).encode()))


async def test_a_battle_with_a_damaged_save_is_sealed_afresh_too(club, back_up, restore):
    await club.begin(FACING)
    await club.order(club.red, "R1 shoot B1")
    await club.sql("UPDATE snapshots SET state = 'spoilt' WHERE revision > 1")
    await back_up()
    await restore()
    assert seal((await club.session()).game.seed) in text_of(club.post)
    await club.slash(club.red, "battle restore")
    assert "Every order and roll stands" in text_of(club.post)


async def both_move(club):
    await club.begin(APART)
    await club.order(club.red, "R1 advance 1")
    await club.order(club.blue, "B1 advance 1")


async def test_a_public_result_is_neither_dodged_nor_rated_twice(club, back_up, restore):
    await both_move(club)
    await back_up()
    await concede(club, Side.BLUE)
    ratings = await club.sql("SELECT * FROM records ORDER BY user_id")
    assert len(ratings) == 2
    for _ in range(2):
        assert "stay in the ratings" in await restore()
        assert "not rated again" in text_of(club.post)
    await concede(club, Side.RED)
    assert await club.sql("SELECT * FROM records ORDER BY user_id") == ratings


@pytest.mark.parametrize("lose_database", [False, True])
async def test_a_battle_with_no_known_result_stays_rated(club, back_up, restore, lose_database):
    await both_move(club)
    await back_up()
    assert ("no later copy" in await restore(lose_database)) == lose_database
    await concede(club, Side.BLUE)
    assert "1 win" in await club.says(club.red, "record")


async def test_channels_with_a_challenge_or_a_lost_battle_are_told_once(club, back_up, restore):
    await club.slash(club.red, "battle start", army=ARMIES[0])
    challenge, seed = club.post, (await club.session()).game.seed
    await back_up()
    other = club.guild.create_text_channel("other")
    await club.red.slash(other, "battle start", level="easy", army=ARMIES[0])
    await restore()
    await club.restart()
    for channel in (club.channel, other):
        assert sum("restored a backup" in text_of(post) for post in channel.history()) == 1
    assert (await club.session()).game.seed != seed
    await club.blue.click(challenge, label="Accept")
    assert (await club.session()).seats[Side.BLUE].user_id == club.blue.id


@pytest.mark.parametrize("fixture", FIXTURES, ids=lambda fixture: fixture.stem)
async def test_a_released_versions_backup_is_restored_with_new_seeds(fixture, tmp_path):
    backup = Path(shutil.copy(fixture, tmp_path))
    restored = await restoring.restore(backup, tmp_path / "war.db")
    assert restored.live_battles == len(live_games(fixture))
    assert filecmp.cmp(backup, fixture, shallow=False)
    async with offline_bot(tmp_path / "war.db") as offline:
        assert offline.bot.database.epoch
        for game_id, _ in live_games(fixture):
            await finish(
                offline.bot.rulings.end(game_id, replace(actor(Side.RED), id=9, moderator=True))
            )
            battle = await exported(offline.bot, game_id)
            assert battle.earlier_seeds[0].seed != battle.seed
            assert discrepancies(battle, (), battle.fingerprint) == []
