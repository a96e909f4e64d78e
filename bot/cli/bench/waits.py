"""How long a player waits in the middle of one battle, and what the battle leaves on disk."""

import asyncio
from collections.abc import Callable, Iterator
from io import BytesIO
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from PIL import Image

from bot.cli.bench.battles import Battle, Move
from bot.cli.bench.offline import GUILD_ID, PLAYER_IDS, OfflineBot, offline_bot
from bot.cli.bench.timing import Laps, p99
from bot.messages.message import Message
from bot.messages.panel import preview, turn
from bot.messages.panel.panel import Panel
from cogs.support import suggestions
from rules.core.game.answers import Action

_WARM_UP = 3
_KEYSTROKES = 12


async def measure(battle: Battle, folder: Path, activations: int, panels: int) -> dict[str, Any]:
    """Time a battle. Each position serves one measure, so that none finds its work cached."""
    database, timings = folder / f"{battle.terms.ruleset}.db", _Timings()
    async with offline_bot(database):
        pass
    empty = database.stat().st_size
    fighting = sum(not move.deploying for move in battle.moves)
    timed = battle.middle(min(activations, fighting // 2))
    async with offline_bot(database) as offline:
        game_id = await offline.begin(battle)
        others = _around(battle, timed, len(timings.looks) * panels)
        for at, move in enumerate(battle.moves):
            # Players are hours apart, and others have played since.
            offline.bot.sessions.cache.clear()
            if at in others:
                await timings.looks[others.index(at) % len(timings.looks)](offline, game_id, move)
                offline.bot.sessions.cache.clear()
            if at in timed and move.public:
                await timings.activation(offline, game_id, move)
            elif timed.start - _WARM_UP <= at < timed.start:
                await offline.activate(game_id, move)
            else:
                await offline.save_only(game_id, move)
    return {
        "points": battle.terms.points,
        "orders": len(battle.moves),
        **timings.figures(),
        "finished_game_bytes": database.stat().st_size - empty,
    }


def _around(battle: Battle, timed: range, most: int) -> list[int]:
    """Find the nearest orders to units on either side of those that are timed."""
    to_units = [at for at, move in enumerate(battle.moves) if move.unit and not move.deploying]
    centre = (timed.start + timed.stop) / 2
    return sorted(sorted(set(to_units) - set(timed), key=lambda at: abs(at - centre))[:most])


class _Timings:
    def __init__(self) -> None:
        self.activations, self.saves, self.keystrokes = Laps(), Laps(), Laps()
        self.suggestions, self.previews, self.panels = Laps(), Laps(), Laps()
        self.early_keystrokes, self.early_panels, self.preparations = Laps(), Laps(), Laps()
        self.looks = self.typing_at_once, self.panel_at_once, self.typing_and_panel_later
        self.largest_board = 0
        self.widths: list[int] = []

    async def activation(self, offline: OfflineBot, game_id: int, move: Move) -> None:
        with self.activations.lap():
            await offline.activate(game_id, move)
        board = Image.open(BytesIO(offline.channels.last_board)).convert("RGB")
        with self.saves.lap():
            board.save(BytesIO(), "PNG")
        self.largest_board = max(self.largest_board, len(offline.channels.last_board))
        self.widths.append(board.width)

    async def typing_at_once(self, offline: OfflineBot, game_id: int, move: Move) -> None:
        await self._type(offline, game_id, move, self.early_keystrokes)

    async def panel_at_once(self, offline: OfflineBot, game_id: int, move: Move) -> None:
        with self.early_panels.lap():
            await _press(offline, game_id, move, turn.unit, move.unit or "")
            await _press(offline, game_id, move, preview.page, move.order)

    async def typing_and_panel_later(self, offline: OfflineBot, game_id: int, move: Move) -> None:
        """Time both after the bot has had an idle moment, and then other games to play."""
        with self.preparations.lap():
            await offline.bot.preparer.prepare(game_id)
        await self._type(offline, game_id, move, self.keystrokes)
        offline.bot.sessions.cache.clear()
        with self.panels.lap():
            with self.suggestions.lap():
                await _press(offline, game_id, move, turn.unit, move.unit or "")
            with self.previews.lap():
                await _press(offline, game_id, move, preview.page, move.order)

    async def _type(self, offline: OfflineBot, game_id: int, move: Move, laps: Laps) -> None:
        game = (await offline.bot.sessions.load(game_id)).game
        offline.bot.sessions.cache.clear()
        interaction = SimpleNamespace(
            client=offline.bot,
            guild_id=GUILD_ID,
            channel_id=game.channel_id,
            user=SimpleNamespace(id=PLAYER_IDS[move.side]),
            namespace=SimpleNamespace(unit=move.unit, ability=None),
        )
        for complete, typed in _keystrokes(move):
            with laps.lap():
                await complete(interaction, typed)

    def figures(self) -> dict[str, Any]:
        return {
            "activation_ratio": self.activations.over(self.saves),
            **self.activations.medians("activation"),
            **self.saves.medians("png_save"),
            "activations": len(self.activations.wall),
            "board_bytes": self.largest_board,
            "board_width": min(self.widths),
            **self.panels.medians("panel"),
            **self.suggestions.medians("suggestions"),
            **self.previews.medians("preview"),
            "autocomplete_p99_ms": p99(self.keystrokes.wall),
            "autocomplete_p99_cpu_ms": p99(self.keystrokes.cpu),
            **self.keystrokes.medians("autocomplete"),
            "unprepared_autocomplete_p99_ms": p99(self.early_keystrokes.wall),
            **self.early_panels.medians("unprepared_panel"),
            **self.preparations.medians("preparing"),
            "keystrokes": len(self.keystrokes.wall),
        }


async def _press(
    offline: OfflineBot, game_id: int, move: Move, page: Callable[[Panel, str], Message], text: str
) -> None:
    panel = Panel(await offline.bot.sessions.load(game_id), move.side, planning=False)
    (await asyncio.to_thread(page, panel, text)).to_edit()


def _keystrokes(move: Move) -> Iterator[tuple[Any, str]]:
    """Type the order into `/order` a letter at a time, and then open the short commands' boxes."""
    for length in range(min(len(move.order), _KEYSTROKES) + 1):
        yield suggestions.orders, move.order[:length]
    for action in (Action.MOVE, Action.CHARGE, Action.SHOOT):
        yield suggestions.units_that_can(action), ""
    yield suggestions.moves, ""
    yield suggestions.targets(Action.SHOOT), ""
    yield suggestions.any_unit, ""
