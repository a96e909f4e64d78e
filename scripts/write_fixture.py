"""Writes this version's database to tests/fixtures, for every later version to open and play on.

Run it just before a release. The file of a released version is never written again.
"""

import asyncio
import random
import tempfile
from dataclasses import replace
from importlib.metadata import version
from itertools import count
from pathlib import Path

from bot import clock
from bot.armies.saved import Owner
from bot.cli.bench.battles import Battle, Recipe, work_out
from bot.cli.bench.offline import GUILD_ID, PLAYER_IDS, OfflineBot, actor, offline_bot
from bot.client import Warherald
from bot.events.rounds import Rounds
from bot.games.session import Actor
from db import players
from db.backup import back_up
from db.events import ClubEvent
from db.games import Terms
from rules.competitions.competition import Format
from rules.core.game.standing_orders import ASK
from rules.core.sides import Side
from rules.play import plan_text
from rules.play.plans import Plan
from rules.play.self_play import PLAYERS
from rules.registry import FLAGSHIP, RULESETS

FIXTURE = Path(__file__).parents[1] / "tests" / "fixtures" / f"{version('warherald')}.sqlite"
MAP = b"""
name = "Club Table"

[[terrain]]
kind = "forest"
outline = [[10, 16], [16, 16], [16, 22], [10, 22]]
"""


async def play(offline: OfflineBot, battle: Battle, orders: int) -> int:
    game_id = await offline.begin(battle)
    for move in battle.moves[:orders]:
        await offline.save_only(game_id, move)
    return game_id


async def leave_a_plan(offline: OfflineBot, game_id: int) -> None:
    session = await offline.bot.sessions.load(game_id)
    waiting = session.decision.sides[0].enemy
    ruleset = session.ruleset
    plan = plan_text.extend(ruleset, session.state, waiting, Plan(), "the rest hold")
    await offline.bot.play.save_plan(game_id, actor(waiting), lambda *_: plan)


async def stop_at_a_question(offline: OfflineBot, battle: Battle) -> None:
    """Play a battle in which both sides ask about everything, up to its first question."""
    game_id, luck, causes = await offline.begin(battle), random.Random(0), count(1)
    while not (session := await offline.bot.sessions.load(game_id)).state.pause:
        ruleset, state, side = session.ruleset, session.state, session.decision.sides[0]
        unset = (o for o, is_set in ruleset.standing(state, side) if not is_set)
        order = next((o.text for o in unset if o.text.endswith(f" {ASK}")), None)
        order = order or str(PLAYERS["ai"](ruleset, state, side, luck))
        move = replace(battle.moves[0], side=side, order=order, cause=str(next(causes)))
        await offline.save_only(game_id, move)


async def begin_an_event(bot: Warherald, terms: Terms) -> None:
    """Pair the first round for three players, one of whom has the bye."""
    event = ClubEvent(GUILD_ID, 99, 99, "Winter Swiss", Format.SWISS, terms, None, clock.now())
    await bot.events.organising.create(event)
    for player in (*map(actor, Side), Actor(103, "A third player", "0")):
        await bot.events.entries.join(event.id, player, f"user{player.id}")
    await bot.events.organising.start(event.id, Actor(1, "", "0", moderator=True), None, None)
    async with bot.events.store.changing(event.id) as loaded:
        await Rounds(bot, bot.events.store).advance(loaded)


async def fill(database: Path, battles: list[Battle]) -> None:
    async with offline_bot(database) as offline:
        bot = offline.bot
        await play(offline, battles[0], len(battles[0].moves))
        for battle in battles:
            await leave_a_plan(offline, await play(offline, battle, battle.middle(1).start))
        await stop_at_a_question(offline, battles[-1])
        await begin_an_event(bot, battles[0].terms)
        await bot.maps.add(GUILD_ID, MAP, None, FLAGSHIP.key)
        for ruleset in RULESETS.values():
            armoury = ruleset.armoury()
            await bot.saved_armies.add(
                Owner(GUILD_ID, PLAYER_IDS[Side.RED]), armoury, ruleset.armoury().armies()[0]
            )
        form = FLAGSHIP.armoury().pack_forms[0]
        template = FLAGSHIP.armoury().template(form).encode()
        await bot.packs.add(GUILD_ID, FLAGSHIP.key, f"pack.{form}", template)
        async with bot.database.transaction() as tx:
            await players.save_preferences(tx, players.Preferences(PLAYER_IDS[Side.RED], 6))
        await bot.holidays.set(PLAYER_IDS[Side.BLUE], days=3)
    await back_up(database, FIXTURE)


def main() -> None:
    battles = work_out(
        Recipe(key, min(each.armoury().sizes), "easy") for key, each in RULESETS.items()
    )
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(fill(Path(folder) / "fixture.db", battles))
    FIXTURE.chmod(0o644)
    print(f"{FIXTURE.name}: {FIXTURE.stat().st_size // 1000} KB")


if __name__ == "__main__":
    main()
