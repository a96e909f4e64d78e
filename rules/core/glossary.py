"""A glossary: what a ruleset's words mean, for the search and for the rulebook."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Entry:
    ruleset: str
    key: str
    title: str
    kind: str
    chapter: str
    text: str
    rules: tuple[str, ...] = ()
    related: tuple[str, ...] = ()
    synonyms: tuple[str, ...] = ()
    questions: tuple[str, ...] = ()
