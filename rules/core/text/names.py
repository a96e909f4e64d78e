"""Finds the thing that a player means by an id or by part of a name."""

import re
from collections.abc import Collection, Mapping
from functools import lru_cache

from rapidfuzz import fuzz, process

from rules.core.refusals import Ambiguous, Malformed
from rules.core.text.words import listing, quoted

_SHORTEST_INSIDE = 4
"""Fewer letters must begin a word, or "me" would name the Bowmen."""


@lru_cache(maxsize=4096)
def plain(text: str) -> str:
    """Put a text in lower case, without punctuation, so that it can be compared."""
    return " ".join(re.findall(r"\w+", re.sub("['’]", "", text.casefold())))


def find(text: str, names: Mapping[str, str], kind: str, preferred: Collection[str] = ()) -> str:
    """Find the key that `text` gives as a key, a whole name, or an unambiguous part of a name.

    Among equally good matches the `preferred` keys win. A near miss is never guessed.
    """
    wanted = plain(text)
    labels = {key: name if key == name else f"{key} {name}" for key, name in names.items()}
    if exact := [key for key in names if wanted in (plain(key), plain(labels[key]))]:
        return exact[0]

    part = wanted if len(wanted) >= _SHORTEST_INSIDE else f" {wanted}"
    matches = [key for key, name in names.items() if wanted and part in f" {plain(name)}"]
    matches = [key for key in matches if key in preferred] or matches
    matches = [key for key in matches if plain(names[key]) == wanted] or matches
    if len(matches) == 1:
        return matches[0]
    if matches:
        raise Ambiguous(f"{quoted(text)} could be {listing((labels[m] for m in matches), 'or')}.")

    near = process.extractOne(wanted, names, scorer=fuzz.WRatio, processor=plain, score_cutoff=75)
    if near:
        hint = f"Did you mean {labels[near[2]]}?"
    else:
        hint = f"Choose from {listing(names, 'or')}." if names else ""
    raise Malformed(f"There is no {kind} called {quoted(text)}. {hint}".strip())
