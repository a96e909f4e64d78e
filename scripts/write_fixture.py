"""Writes this version's database to tests/fixtures, for every later version to open and play on.

Run it just before a release. The file of a released version is never written again.
"""

import asyncio
import tempfile
from importlib.metadata import version
from pathlib import Path

from bot.armies.saved import Owner
from bot.cli.bench.battles import Battle, Recipe, work_out
from bot.cli.bench.offline import GUILD_ID, PLAYER_IDS, OfflineBot, actor, offline_bot
from db import players
from db.backup import back_up
from rules.core.sides import Side
from rules.play import plan_text
from rules.play.plans import Plan
from rules.registry import FLAGSHIP, RULESETS

FIXTURE = Path(__file__).parents[1] / "tests" / "fixtures" / f"{version('warherald')}.sqlite"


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


async def fill(database: Path, battles: list[Battle]) -> None:
    async with offline_bot(database) as offline:
        bot = offline.bot
        await play(offline, battles[0], len(battles[0].moves))
        for battle in battles:
            await leave_a_plan(offline, await play(offline, battle, battle.middle(1).start))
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
    await back_up(database, FIXTURE)


def main() -> None:
    battles = work_out(Recipe(key, min(each.sizes), "easy") for key, each in RULESETS.items())
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(fill(Path(folder) / "fixture.db", battles))
    FIXTURE.chmod(0o644)
    print(f"{FIXTURE.name}: {FIXTURE.stat().st_size // 1000} KB")


if __name__ == "__main__":
    main()
