"""A ruleset that remembers its latest answers.

One order, or one burst of typing, asks the same questions of the same position many times. A
state never changes, and is found by its whole snapshot, so no answer here can be out of date.
"""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from threading import Lock
from typing import Any, cast

from rules.core.game.answers import Action, Decision, Option
from rules.core.game.ruleset import Ruleset
from rules.core.sides import Side

MOST_POSITIONS = 32
_MOST_ANSWERS = 256
"""For one position."""


class _Recent:
    """The last few values that were used, for any thread."""

    def __init__(self, most: int) -> None:
        self._most, self._lock = most, Lock()
        self._values: OrderedDict[Hashable, Any] = OrderedDict()

    def get(self, key: Hashable, make: Callable[[], Any]) -> Any:
        with self._lock:
            if key in self._values:
                self._values.move_to_end(key)
                return self._values[key]
        value = make()  # Unlocked, so that a slow answer holds up no other.
        with self._lock:
            self._values[key] = value
            if len(self._values) > self._most:
                self._values.popitem(last=False)
        return value

    def clear(self) -> None:
        with self._lock:
            self._values.clear()


_states, _answers = _Recent(MOST_POSITIONS), _Recent(MOST_POSITIONS)


class _Recalling:
    def __init__(self, ruleset: Ruleset[Any]) -> None:
        self._ruleset = ruleset

    def __getattr__(self, name: str) -> Any:
        return getattr(self._ruleset, name)

    def load(self, saved: bytes) -> Any:
        return _states.get((self._ruleset, saved), lambda: self._ruleset.load(saved))

    def save(self, state: Any) -> bytes:
        saved = self._ruleset.save(state)
        _states.get((self._ruleset, saved), lambda: state)
        return saved

    def decision(self, state: Any) -> Decision | None:
        return cast(Decision | None, _ask(self._ruleset.decision, state))

    def options(
        self, state: Any, side: Side, unit: str | None = None, after: str = ""
    ) -> list[Option]:
        return list(_ask(self._ruleset.options, state, side, unit, after))

    def can(self, state: Any, side: Side, unit: str, action: Action) -> bool:
        return bool(_ask(self._ruleset.can, state, side, unit, action))

    def allows(self, state: Any, side: Side, order: str) -> bool:
        return bool(_ask(self._ruleset.allows, state, side, order))


def recalling(ruleset: Ruleset[Any]) -> Ruleset[Any]:
    return cast(Ruleset[Any], _Recalling(ruleset))


def forget_all() -> None:
    _states.clear()
    _answers.clear()


def _ask(question: Callable[..., Any], state: Any, *about: Hashable) -> Any:
    # The state is kept with its answers, so that its id cannot pass to another.
    _, answers = _answers.get(id(state), lambda: (state, _Recent(_MOST_ANSWERS)))
    return answers.get((question, *about), lambda: question(state, *about))
