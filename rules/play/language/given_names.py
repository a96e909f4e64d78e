"""Puts ids in place of the names that players have given to their units.

This comes before any other reading, so a name is never part of an order that is logged. A name
counts only by a word that would otherwise mean nothing, so no name can change what an order says.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from rules.core.game.ruleset import Ruleset
from rules.core.orders import adjustments
from rules.core.refusals import Ambiguous
from rules.core.sides import Side
from rules.core.text.names import plain
from rules.core.text.words import listing, quoted
from rules.play.language.tokens import Names, tokens
from rules.play.language.vocabulary import ARTICLES, Kind

_PLAN_WORDS = "if charged standing ask commander"
_NO_NAMES = Names((), (), ())


def with_ids(ruleset: Ruleset[Any], state: Any, side: Side | None, text: str) -> str:
    """Rewrite what a side has typed. Where names clash, its own come first."""
    if not any(unit.given_names for unit in state.units.values()):
        return text
    known = _phrases(ruleset, state, side)
    longest_first = sorted(known, key=len, reverse=True)
    pattern = "|".join(f"({_spellings(phrase)})" for phrase in longest_first)

    def unit_id(match: re.Match[str]) -> str:
        first, *others = ids = known[longest_first[(match.lastindex or 1) - 1]]
        if others:
            raise Ambiguous(f"{quoted(match[0])} could be {listing(ids, 'or')}.")
        return first

    whole_words = rf"(?<!\w)(?:the )?[\"“]?(?:{pattern})[\"”]?(?!\w)"
    return re.sub(whole_words, unit_id, text, flags=re.I) if known else text


def _phrases(ruleset: Ruleset[Any], state: Any, side: Side | None) -> dict[str, list[str]]:
    """Map each run of words that names a unit to the units that it could name."""
    named = [(u, plain(name).split()) for u in state.units.values() for _, name in u.given_names]
    taken = _meaningful(ruleset, state)
    own_words = {word for unit, words in named if unit.side is side for word in words}
    found = defaultdict[str, dict[str, None]](dict)
    for unit, words in named:
        is_own = unit.side is side
        new = {w for w in words if _is_new(w, taken) and (is_own or w not in own_words)}
        for run in _runs(words):
            # An enemy's name such as "Shoot Grim" must not swallow the verb before "Grim".
            is_safe = is_own or run[0] in new or not _is_a(run[0], Kind.VERB, Kind.LINK)
            if new.intersection(run) and is_safe and (run == words or set(run) <= new):
                found[" ".join(run)][unit.id] = None
    return {phrase: list(ids) for phrase, ids in found.items()}


def _runs(words: list[str]) -> Iterator[list[str]]:
    return (words[start:end] for end in range(len(words) + 1) for start in range(end))


def _meaningful(ruleset: Ruleset[Any], state: Any) -> str:
    """Gather the words of this game and this battle, each with a space before it."""
    texts = [_PLAN_WORDS, *map(str, ruleset.turns.blankets)]
    texts += [each for forms in adjustments.EXAMPLES.values() for each in forms]
    texts += [each for verb in ruleset.verbs for each in (*verb.phrases, verb.example)]
    texts += [each for order in ruleset.standing_orders for each in (order.topic, *order.choices)]
    texts += [each for u in state.units.values() for each in (state.known_as(u), *u.abilities)]
    return f" {plain(' '.join(texts))}"


def _is_new(word: str, taken: str) -> bool:
    """A player may type any part of a unit's usual name, so such a part is not new."""
    part = word.removesuffix("s") if len(word) > 3 else f" {word}"
    return part not in taken and word not in ARTICLES and _is_a(word, Kind.UNKNOWN)


def _is_a(word: str, *kinds: Kind) -> bool:
    return any(token.kind in kinds for token in tokens(word, _NO_NAMES)[:1])


def _spellings(phrase: str) -> str:
    """Match a phrase with or without the punctuation that its name was written with."""
    return r"[ .&!?-]+".join("['’]?".join(map(re.escape, word)) for word in phrase.split())
