"""The rules of Regiments in words."""

from functools import cache

from rules.core.glossary import Entry


@cache
def entries() -> tuple[Entry, ...]:
    text = "Blocks of fantasy troops fight over an open table."
    return (Entry("regiments", "overview", "How to play", "rule", "Start here", text),)
