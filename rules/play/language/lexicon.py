"""Builds the tables in which a phrase is looked up, from the lists of words and verbs."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from itertools import product
from typing import Any

from rules.play.language import verb_words, vocabulary
from rules.play.language.vocabulary import MEASURES, NUMBERS, Do, Kind, Link


@dataclass(frozen=True, slots=True)
class Token:
    kind: Kind
    value: Any
    text: str
    measure: str | None = None
    """A number may be in inches, centimetres or degrees."""


Lexicon = Mapping[tuple[str, ...], tuple[Token, ...]]


@cache
def meanings() -> Lexicon:
    """Map each phrase to its tokens. One that is listed wins over another's ending."""
    words = {
        phrase: (Token(kind, value, ""),)
        for kind, values in vocabulary.WORDS.items()
        for value, listed in values.items()
        for phrase in vocabulary.phrases(listed)
    }
    verbs: dict[tuple[str, ...], tuple[Token, ...]] = {}
    for verb, listed in verb_words.VERBS.items():
        verbs |= dict.fromkeys(vocabulary.phrases(listed), (Token(Kind.VERB, verb, ""),))
    for (verb, word), listed in verb_words.VERBS_WITH_A_WORD.items():
        both = Token(Kind.VERB, verb, ""), *words[tuple(word.split())]
        verbs |= dict.fromkeys(vocabulary.phrases(listed), both)
    for phrase in vocabulary.phrases(verb_words.LOOSE):
        verbs[phrase] += (Token(Kind.DOUBT, None, ""),)
    ends: dict[tuple[str, ...], tuple[Token, ...]] = {
        (*(name if word == "{}" else word for word in pattern), *phase): (
            Token(Kind.VERB, f"end {action}", ""),
        )
        for action, listed in verb_words.PHASES.items()
        for (name,) in vocabulary.phrases(listed)
        for pattern in vocabulary.phrases(verb_words.ENDING_A_PHASE)
        for phase in ((), ("phase",))
    }
    ends |= {
        (*pattern[:-1], name, *phase): (Token(Kind.DOUBT, None, ""), *verbs["pass",])
        for name in ("shooting", "movement", "magic", "combat", "charges")
        for pattern in vocabulary.phrases(verb_words.STARTING_A_PHASE)
        for phase in ((), ("phase",))
    }
    forms = {form: read for verb, read in verbs.items() for form in verb_words.with_endings(verb)}
    more: dict[tuple[str, ...], tuple[Token, ...]] = {
        ("facing", "away", "from"): (*words["then",], *verbs["face",], *words["from",]),
        ("back", "to"): (*words["back",], Token(Kind.LINK, Link.TO, "")),
        ("line", "up", "charge", "on"): (*verbs["move",], *words["to",], *words["charge", "range"]),
        ("take", "step"): (*verbs["move",], *words["bit",]),
        ("take", "cover"): (Token(Kind.VERB, Do.MOVE, ""), *_cover()),
    }
    for link, side in product(("on", "to"), ("left", "right")):
        more[link, side, "flank"] = *words["to",], *words[side, "flank"]
    return forms | ends | words | verbs | more


def _cover() -> tuple[Token, ...]:
    return (Token(Kind.LANDMARK, (nouns()["cover",][1], ()), ""),)


@cache
def nouns() -> Mapping[tuple[str, ...], tuple[Kind, Any]]:
    lists: list[tuple[Kind, Mapping[Any, str]]] = [
        (Kind.NAME, vocabulary.TROOP_TYPES),
        (Kind.LANDMARK, vocabulary.LANDMARKS),
    ]
    return {
        phrase: (kind, value)
        for kind, values in lists
        for value, listed in values.items()
        for phrase in vocabulary.phrases(listed)
    }


@cache
def plain_words() -> list[str]:
    """List the words that a slip may be for, with the commonest first."""
    lists = [*verb_words.VERBS.values(), *vocabulary.LANDMARKS.values()]
    lists += [each for kind in vocabulary.WORDS.values() for each in kind.values()]
    lists += [*vocabulary.TROOP_TYPES.values(), *MEASURES, *NUMBERS]
    ranked = [
        (rank, word)
        for listed in lists
        for rank, phrase in enumerate(vocabulary.phrases(listed))
        for word in phrase
    ]
    words = [word for _, word in sorted(ranked, key=lambda each: each[0]) if len(word) > 2]
    return [*dict.fromkeys([*words, *(f"{word}s" for word in words)])]
