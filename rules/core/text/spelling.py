"""Whole names as people spell them. For parts of names, as in orders, see `names`."""

import re
import unicodedata
from collections.abc import Collection
from functools import lru_cache

from rapidfuzz import fuzz, process

from rules.core.refusals import Illegal
from rules.core.text.names import plain
from rules.core.text.words import quoted

_SPELLINGS = (("armour", "armor"), ("defence", "defense"), ("[\u0300-\u036f]", ""))
_PLURALS = ((r"men\b", "man"), (r"[fv]es?\b", "f"), (r"ies?\b", "y"), (r"(?<=\w\w)[es]+\b", ""))
_LONGEST = 100


def match(text: str, known: Collection[str]) -> str | None:
    """Find the name that is meant, whatever its case, accents, plural, or UK or US spelling."""
    if text in known:
        return text
    for form in (plain, _spelt, _singular):
        wanted = form(text[:_LONGEST])
        if len(found := {name for name in known if form(name) == wanted}) == 1:
            return found.pop()
    return None


def nearest(text: str, known: Collection[str], whole: bool = False) -> str | None:
    """Find a name to suggest. With `whole`, only a typing slip counts, and not a shared word."""
    scorer, cutoff = (fuzz.ratio, 82) if whole else (fuzz.WRatio, 70)
    near = process.extractOne(
        text[:_LONGEST], list(known), scorer=scorer, processor=plain, score_cutoff=cutoff
    )
    return near[0] if near else None


def unknown(
    text: str, known: Collection[str], kind: str, rule: str | None = None, hint: str = ""
) -> Illegal:
    """Refuse a name. The `hint` is given if no known name is near it."""
    near = nearest(text, known, whole=True) or nearest(text, known)
    hint = f"Did you mean {near}?" if near else hint
    return Illegal(f"There is no {kind} called {quoted(text)}. {hint}".strip(), rule)


def require(text: str, known: Collection[str], kind: str, rule: str | None = None) -> str:
    """Find a name as `match` does, or refuse it. A near miss is never guessed."""
    if found := match(text, known):
        return found
    raise unknown(text, known, kind, rule)


@lru_cache(maxsize=4096)
def _spelt(name: str) -> str:
    name = unicodedata.normalize("NFKD", name).casefold().replace("&", " and ")
    for pattern, replacement in _SPELLINGS:
        name = re.sub(pattern, replacement, name)
    return plain(name)


@lru_cache(maxsize=4096)
def _singular(name: str) -> str:
    name = _spelt(name)
    for pattern, replacement in _PLURALS:
        name = re.sub(pattern, replacement, name)
    return name.replace(" ", "")
