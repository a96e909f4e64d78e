"""Cuts an article into passages: the least of its text that makes sense when read alone."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import takewhile

_SENTENCE_END = re.compile(r"(?<=[.?])\s+(?=[A-Z`\"])")
_HOUSE_RULE = re.compile(r"^House rules?: ?(.?)")
_ASIDES = ("Example:", "Standard for:", "An option for:")
"""A line that starts with one of these states no rule."""
_PRONOUN = re.compile(r"(Its?|They|If (it|they))\b")
_FOLLOWS_ON = re.compile(r"(That|Those|So|Or|But|Otherwise|If (not|those))\b")


@dataclass(frozen=True, slots=True)
class Passage:
    text: str
    """This is one sentence, or one item of a list."""
    before: str = ""
    """This is the sentence that it leans on, or the one that introduces its list."""
    items: tuple[str, ...] = ()
    """It introduces a list of these."""


@lru_cache(maxsize=32)
def passages(text: str) -> tuple[Passage, ...]:
    return tuple(_cut(text))


def _cut(text: str) -> Iterator[Passage]:
    lines, heading = list(filter(None, text.split("\n"))), ""
    for number, line in enumerate(lines):
        if _is_item(line):
            yield Passage(line, heading)
            continue
        if line.startswith(_ASIDES) and number:
            continue
        sentences = [_unmarked(each) for each in _SENTENCE_END.split(line)]
        heading = sentences[-1] if line.endswith(":") else ""
        items = tuple(takewhile(_is_item, lines[number + 1 :]))
        previous = subject = ""
        for sentence in filter(None, sentences):
            before = subject if _PRONOUN.match(sentence) else ""
            before = previous if _FOLLOWS_ON.match(sentence) else before
            yield Passage(sentence, before, items if sentence == heading else ())
            previous, subject = sentence, subject if before else sentence


def joined(chosen: Iterable[Passage]) -> str:
    """Write passages as one text, with nothing said twice."""
    parts = (part for each in chosen for part in (each.before, each.text, *each.items) if part)
    text = "".join(f"\n{part}\n" if _is_item(part) else f"{part} " for part in dict.fromkeys(parts))
    return re.sub(r" *\n+", "\n", text).strip()


def _is_item(line: str) -> bool:
    return line.startswith("- ")


def _unmarked(sentence: str) -> str:
    """Leave out "House rule:", which the whole article goes on to say."""
    return _HOUSE_RULE.sub(lambda found: found[1].upper(), sentence)
