"""How often one person may ask for the things that take real work. Orders are never limited."""

import math
from collections.abc import Mapping

from cachetools import TTLCache
from discord.app_commands import Cooldown

from bot import clock
from rules.core.refusals import Refusal
from rules.core.text.words import count

LIMITS: Mapping[str, tuple[int, int]] = {
    "battle replay": (3, 10 * clock.MINUTE),
    "battle export": (10, clock.MINUTE),
    "battle restore": (5, clock.MINUTE),
    "forget": (5, clock.MINUTE),
    "battle start": (20, clock.MINUTE),
    "battle pair": (20, clock.MINUTE),
    "battle list": (20, clock.MINUTE),
    "event standings": (20, clock.MINUTE),
    "event list": (20, clock.MINUTE),
    "leaderboard": (10, clock.MINUTE),
    "battle log": (20, clock.MINUTE),
    "faction import": (20, clock.MINUTE),
    "faction show": (30, clock.MINUTE),
    "army import": (30, clock.MINUTE),
    "army show": (30, clock.MINUTE),
    "odds": (30, clock.MINUTE),
    "board": (60, clock.MINUTE),
    "roll": (60, clock.MINUTE),
    "resolve": (60, clock.MINUTE),
}
"""Each command allows so many uses in so many seconds."""


class Throttle:
    def __init__(self) -> None:
        longest = max(seconds for _, seconds in LIMITS.values())
        self._in_use = TTLCache[tuple[int, str], Cooldown](math.inf, longest, clock.now)

    def spend(self, user_id: int, command: str) -> None:
        """Count one use, or refuse it and say how long to wait."""
        if command not in LIMITS:
            return
        key = user_id, command
        allowance = self._in_use[key] = self._in_use.get(key) or Cooldown(*LIMITS[command])
        if wait := allowance.update_rate_limit(clock.now()):
            seconds = count(math.ceil(wait), "second")
            raise Refusal(f"That is a lot of `/{command}` at once. Try again in {seconds}.")
