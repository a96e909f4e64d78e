"""Finds the glossary entry that a player means."""

from collections.abc import Iterable
from dataclasses import dataclass

from rules.core.glossary import Entry


@dataclass(frozen=True)
class Found:
    entries: tuple[Entry, ...]
    """Best first, and never empty."""
    sure: bool
    """False when there is no good match, and these are only the nearest."""


class Index:
    def __init__(self, entries: Iterable[Entry]) -> None:
        self._entries = list(entries)

    def search(self, words: str, prefer: str | None = None) -> Found:
        found = self.complete(words, prefer)
        return Found(tuple(found or self._entries)[:10], bool(found))

    def complete(self, words: str, prefer: str | None = None) -> list[Entry]:
        return [e for e in self._entries if words.casefold() in e.title.casefold()][:25]

    def get(self, ruleset: str, key: str) -> Entry | None:
        return next((e for e in self._entries if (e.ruleset, e.key) == (ruleset, key)), None)

    def for_rule(self, ruleset: str, rule: str) -> Entry | None:
        return next((e for e in self._entries if e.ruleset == ruleset and rule in e.rules), None)
