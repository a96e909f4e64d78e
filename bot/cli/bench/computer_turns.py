"""How long a player waits for the computer to play a whole turn, and for its post."""

from itertools import count, groupby
from pathlib import Path
from typing import Any

from bot.cli.bench.battles import Battle
from bot.cli.bench.offline import OfflineBot, actor, offline_bot
from bot.cli.bench.timing import Laps
from rules.core.sides import Side

_END_TURN = "end turn"


async def measure(battle: Battle, folder: Path, most: int) -> dict[str, Any]:
    """Time each turn of a battle from its start, where the side to act gives up its whole turn."""
    fighting = [(at, move) for at, move in enumerate(battle.moves) if not move.deploying]
    starts = [next(moves) for _, moves in groupby(fighting, lambda each: each[1].turn)]
    laps = Laps()
    async with offline_bot(folder / f"{battle.terms.ruleset}-turns.db") as offline:
        for at, move in starts[:most]:
            game_id = await offline.start_at(battle, at, computer=move.side.enemy)
            offline.bot.sessions.cache.clear()
            with laps.lap():
                await _sit_out(offline, game_id, move.side, move.turn)
    return laps.medians("computer_turn") | {"computer_turn_worst_ms": round(max(laps.wall), 1)}


async def _sit_out(offline: OfflineBot, game_id: int, side: Side, turn: int) -> None:
    """Do as little as the rules allow until the next turn. Every answer is saved and posted."""
    bot = offline.bot
    for cause in count(1):
        session = await bot.sessions.load(game_id)
        if not session.decision or session.decision.moment.turn > turn:
            return
        order = _END_TURN
        if not session.battle.allows(side, order):
            order = str(session.ruleset.late_order(session.state, side))
        async with bot.play.order(game_id, actor(side, str(cause)), order):
            pass
