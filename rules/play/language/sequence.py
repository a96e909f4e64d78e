"""Puts steps in the order that they happen, where "before", "after" or "first" gives another."""

from collections.abc import Sequence
from dataclasses import replace

from rules.play.language.lexicon import Token
from rules.play.language.vocabulary import Kind

_STEPS = (Kind.VERB, Kind.DIRECTION)


def in_order(words: Sequence[Token]) -> list[Token]:
    """Read "R1 shoot B1 after moving 3" as "R1 moving 3 then shoot B1"."""
    start = next((at for at, word in enumerate(words) if word.kind in _STEPS), len(words))
    for at in range(start + 1, len(words) - 1):
        word, step = words[at], words[at + 1]
        then = replace(word, kind=Kind.THEN, value=None)
        is_its_own = step.kind is Kind.VERB and step.text.split()[0].endswith("ing")
        if word.text == "before" and is_its_own:
            return [*words[:at], then, *in_order(words[at + 1 :])]
        comes_first = word.text == "first" and words[at - 1].text == "but" and step.kind in _STEPS
        if comes_first or (word.text == "after" and is_its_own):
            later, sooner = words[start : at - 1 if comes_first else at], words[at + 1 :]
            # With more than two steps, it is not clear which of them are to swap.
            if start and _is_one_step(later) and _is_one_step(sooner):
                return [*words[:start], *sooner, then, *later]
    return list(words)


def _is_one_step(words: Sequence[Token]) -> bool:
    return not any(word.kind in (Kind.VERB, Kind.AND, Kind.THEN) for word in words[1:-1])
