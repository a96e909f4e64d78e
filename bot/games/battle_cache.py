"""The positions that were used most recently, each with the answers that the rules gave about it.

One order, or one burst of typing, asks the same questions of the same position many times. A
position never changes, and is found by its whole snapshot, so no answer can be out of date.
Answers that were prepared for a waiting player are kept apart, where other games' play leaves them.
"""

from collections.abc import Callable, Hashable
from threading import Lock
from typing import Any, TypeVar

from cachetools import LRUCache

from rules.core.game.answers import Action, Decision, Option, UnitLine
from rules.core.game.battle import BaseBattle
from rules.core.game.ruleset import Ruleset
from rules.core.sides import Side

MOST_POSITIONS = 32
MOST_PREPARED = 200
_MOST_ANSWERS_EACH = 256

Value = TypeVar("Value")


class _Recent:
    """A cache that any thread may use."""

    def __init__(self, most: int) -> None:
        self._values: LRUCache[Hashable, Any] = LRUCache(most)
        self._lock = Lock()

    def get(self, key: Hashable, make: Callable[[], Value]) -> Value:
        value: Value
        with self._lock:
            if key in self._values:
                value = self._values[key]
                return value
        value = make()  # This is unlocked, so that a slow answer holds up no other.
        with self._lock:
            self._values[key] = value
        return value


class CachedBattle:
    """One position. Each question about it is put to the ruleset only once."""

    def __init__(
        self, ruleset: Ruleset[Any], state: BaseBattle[Any], answers: _Recent | None = None
    ) -> None:
        self.state = state
        self.answers = answers or _Recent(_MOST_ANSWERS_EACH)
        self._ruleset = ruleset

    def decision(self) -> Decision | None:
        return self._ask(self._ruleset.decision)

    def roster(self, viewer: Side | None) -> list[UnitLine]:
        return list(self._ask(self._ruleset.views.roster, viewer))

    def options(self, side: Side, unit: str | None = None, after: str = "") -> list[Option]:
        return list(self._ask(self._ruleset.options, side, unit, after))

    def can(self, side: Side, unit: str, action: Action) -> bool:
        return self._ask(self._ruleset.can, side, unit, action)

    def allows(self, side: Side, order: str) -> bool:
        return self._ask(self._ruleset.allows, side, order)

    def _ask(self, question: Callable[..., Value], *about: Hashable) -> Value:
        return self.answers.get((question, *about), lambda: question(self.state, *about))


class BattleCache:
    def __init__(self) -> None:
        self._prepared: dict[int, tuple[int, _Recent]] = {}
        """For each game, this has the hash of a snapshot and the answers about it."""
        self.clear()

    def load(self, ruleset: Ruleset[Any], snapshot: bytes, game_id: int = 0) -> CachedBattle:
        about, answers = self._prepared.get(game_id, (None, None))
        known = answers if about == hash(snapshot) else None
        return self._battles.get(
            (ruleset, snapshot), lambda: CachedBattle(ruleset, ruleset.load(snapshot), known)
        )

    def keep_answers(self, game_id: int, ruleset: Ruleset[Any], battle: CachedBattle) -> None:
        """Keep the answers about a game's position, in place of any about an earlier one."""
        self._prepared.pop(game_id, None)
        self._prepared[game_id] = hash(ruleset.save(battle.state)), battle.answers
        if len(self._prepared) > MOST_PREPARED:
            del self._prepared[next(iter(self._prepared))]

    def save(self, ruleset: Ruleset[Any], battle: CachedBattle) -> bytes:
        """Give the battle's snapshot, and keep the battle for the next load."""
        snapshot = ruleset.save(battle.state)
        self._battles.get((ruleset, snapshot), lambda: battle)
        return snapshot

    def clear(self) -> None:
        """Forget the recent positions, as play in other games soon does."""
        self._battles = _Recent(MOST_POSITIONS)
