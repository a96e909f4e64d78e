"""Every released version's database still opens, and its battles play on."""

import logging
import random
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.armies.saved import Owner
from bot.cli.bench.offline import GUILD_ID, PLAYER_IDS, actor, offline_bot
from bot.events.loaded import LoadedEvent
from bot.records import record_file
from bot.records.verify import discrepancies
from db import games, log, players, records
from db.games import Ending, Status
from rules.competitions import standings
from rules.core.sides import Side
from rules.play import plans
from rules.play.self_play import random_player
from rules.registry import RULESETS
from tests.support.club import finish
from tests.support.paths import ROOT

FIXTURES = sorted((ROOT / "tests/fixtures").glob("*.sqlite"))
RED = PLAYER_IDS[Side.RED]


def live_games(fixture):
    sql = "SELECT id, json_extract(terms, '$.ruleset') FROM games WHERE status = 'playing'"
    with closing(sqlite3.connect(f"{fixture.as_uri()}?immutable=1", uri=True)) as connection:
        return connection.execute(sql).fetchall()


LIVE = {f"{f.stem}-{id}-{key}": (f, id) for f in FIXTURES for id, key in live_games(f)}


async def exported(bot, game_id):
    async with bot.database.transaction() as tx:
        entries = await log.entries(tx, game_id)
    return record_file.read(
        record_file.write(record_file.record_of(await bot.sessions.load(game_id), entries))
    )


def test_every_ruleset_has_a_battle_in_a_fixture():
    missing = set(RULESETS) - {name.rpartition("-")[2] for name in LIVE}
    assert not missing, "Run scripts/write_fixture.py."


@pytest.mark.parametrize(("fixture", "game_id"), LIVE.values(), ids=LIVE)
async def test_a_battle_plays_on_and_all_of_its_dice_verify(fixture, game_id, tmp_path, caplog):
    luck = random.Random(1)
    async with offline_bot(Path(shutil.copy(fixture, tmp_path))) as offline:
        bot = offline.bot
        start = await bot.sessions.load(game_id)
        for number in range(5):
            session = await bot.sessions.load(game_id)
            if not session.decision:
                break
            side = session.decision.sides[0]
            order = str(random_player(session.ruleset, session.state, side, luck))
            await bot.play.save_order(game_id, actor(side, f"later {number}"), order)
            assert await bot.play.post_and_play_on(game_id) is None
        assert offline.channels.boards_posted
        if (await bot.sessions.load(game_id)).decision:
            await finish(bot.rulings.concede(game_id, actor(Side.RED)))
        battle = await exported(bot, game_id)
    assert len(battle.log) > start.game.revision + 1
    assert battle.dice_rolled
    assert discrepancies(battle) == []
    assert not [record for record in caplog.records if record.levelno > logging.INFO]


@pytest.mark.parametrize("fixture", FIXTURES, ids=lambda fixture: fixture.stem)
async def test_all_else_is_still_there(fixture, tmp_path):
    async with offline_bot(Path(shutil.copy(fixture, tmp_path))) as offline:
        bot = offline.bot
        finished = await exported(bot, 1)
        assert (finished.status, discrepancies(finished)) == (Status.FINISHED, [])

        owned = await bot.saved_armies.armies(Owner(GUILD_ID, RED))
        assert owned
        assert all(own.armoury.total(own.army) for own in owned)
        (pack,) = await bot.packs.packs(GUILD_ID)
        assert (await bot.packs.armoury(GUILD_ID, pack.ruleset)).offers(pack.name)

        async with bot.database.transaction() as tx:
            assert (await players.preferences(tx, RED)).remind_hours == 6
            assert len(await records.leaders(tx, GUILD_ID, 10)) == 2
            seats = [await games.seats_at(tx, game.id) for game in await games.live_for(tx, RED)]
        assert any(seat.plan.orders for both in seats for seat in both.values())


@pytest.mark.parametrize("fixture", FIXTURES[1:], ids=lambda fixture: fixture.stem)
async def test_events_holidays_maps_and_open_questions_are_still_there(fixture, tmp_path):
    async with offline_bot(Path(shutil.copy(fixture, tmp_path))) as offline:
        bot = offline.bot
        (event,) = await bot.events.store.of_server(GUILD_ID)
        async with bot.database.reading() as tx:
            loaded = await LoadedEvent.read(tx, event.id)
            assert len((await players.preferences(tx, PLAYER_IDS[Side.BLUE])).holidays) == 1
        assert sorted(row.points for row in standings.table(loaded.competition)) == [0, 0, 3]
        assert len(loaded.undecided) == 1
        assert [each.table.name for each in await bot.maps.all(GUILD_ID)] == ["Club Table"]

        sessions = [await bot.sessions.load(id) for id, _ in live_games(fixture)]
        (asked,) = (each for each in sessions if each.state.pause)
        side = asked.decision.sides[0]
        _, entry = await bot.play.save_order(asked.game.id, actor(side, "answer"), "choose 1")
        assert entry.events[0].action == "answer"


async def test_the_first_releases_ratings_carry_over_into_each_game(tmp_path):
    async with offline_bot(
        Path(shutil.copy(ROOT / "tests/fixtures/0.1.0.sqlite", tmp_path))
    ) as old:
        bot = old.bot

        async def table(ruleset):
            ranked = await bot.lookup.leaderboard(GUILD_ID, ruleset)
            return [(name, round(each.rating), each.wins, each.losses) for name, each in ranked]

        game = (await bot.sessions.load(1)).game
        assert (game.ending, game.winner) == (Ending.PLAYED, Side.RED)
        carried = [("Red's player", 1016, 1, 0), ("Blue's player", 984, 0, 1)]
        assert (await table("regiments"), await table("squads")) == (carried, [])
        await finish(bot.rulings.concede(3, actor(Side.RED)))
        assert await table("regiments") == carried
        assert await table("squads") == [("Blue's player", 1016, 1, 0), ("Red's player", 984, 0, 1)]
        overall = (await bot.lookup.record(GUILD_ID, RED)).overall
        assert (round(overall.rating), overall.wins, overall.losses) == (999, 1, 1)


async def test_a_plans_answers_to_a_charge_become_its_standing_orders(tmp_path):
    old = Path(shutil.copy(ROOT / "tests/fixtures/0.1.0.sqlite", tmp_path))
    reactions = '{"all": ["shoot", "hold"], "B2": ["flee"], "B3": []}'
    with closing(sqlite3.connect(old)) as connection, connection:
        change = "plan = json_set(plan, '$.reactions', json(?))"
        sql = f"UPDATE seats SET {change} WHERE game_id = 2 AND side = 'blue'"
        connection.execute(sql, (reactions,))
    async with offline_bot(old) as offline:
        session = await offline.bot.sessions.load(2)
    plan, (charged,) = session.seats[Side.BLUE].plan, plans.answers(session.ruleset)
    answers = [charged.of(plan.standing, Side.BLUE, unit) for unit in ("B1", "B2", "B3")]
    assert answers == ["shoot or hold", "flee", "ask"]
    assert [planned.order for planned in plan.orders] == ["the rest hold"]
