"""Putting options in order, and fitting their labels to a button."""

from collections.abc import Iterable

from rules.core.game.answers import Option
from rules.core.text.words import clip

LONGEST_LABEL = 80

Ranked = tuple[float, Option]


def best_first(ranked: Iterable[Ranked]) -> list[Option]:
    return [option for _, option in sorted(ranked, key=lambda each: -each[0])]


def fit(title: str, detail: str, limit: int = LONGEST_LABEL) -> str:
    """Fit a label to a button. A long name gives way to the odds, which the player chooses by."""
    room = max(limit - len(detail), limit // 5)
    return clip(clip(title, room) + detail, limit)
