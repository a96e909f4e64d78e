"""Mends the slips of a thumb or an ear, and leaves alone what is simply another word."""

from collections.abc import Iterable

from rapidfuzz import process
from rapidfuzz.distance import OSA, Levenshtein

from rules.core.glossary.thesaurus import stem

_KEYBOARD = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_KEYS = {key: (x + y / 2, y) for y, row in enumerate(_KEYBOARD) for x, key in enumerate(row)}
_SOUND_ALIKE = ("aeiouy", "cks", "sz")
_SHORTEST = 3
_LONG_ENOUGH_FOR_A_WRONG_KEY = 5
_LONG_ENOUGH_FOR_TWO_SLIPS = 7


class Speller:
    def __init__(self, known: Iterable[str], likely: Iterable[str]) -> None:
        """A word is mended only if it is not `known`, and only to one of the `likely` words."""
        self._likely = sorted(set(likely))
        self._known = {stem(word) for word in (*known, *self._likely)}

    def knows(self, word: str) -> bool:
        return len(word) < _SHORTEST or not word.isalpha() or stem(word) in self._known

    def mend(self, word: str) -> str:
        if self.knows(word):
            return word
        slips = 2 if len(word) >= _LONG_ENOUGH_FOR_TWO_SLIPS else 1
        near = process.extract(word, self._likely, scorer=OSA.distance, score_cutoff=slips, limit=9)
        # Swapped letters are the likeliest slip, and a dropped letter is the next.
        ranked = sorted(near, key=lambda n: (n[1], sorted(n[0]) != sorted(word), -len(n[0])))
        return next((meant for meant, _, _ in ranked if _is_slip(word, meant)), self._split(word))

    def _split(self, word: str) -> str:
        """Put back the space in two words that were run together."""
        cuts = range(_SHORTEST + 1, len(word) - _SHORTEST)
        halves = ((word[:cut], word[cut:]) for cut in cuts)
        return next((" ".join(two) for two in halves if set(map(stem, two)) <= self._known), word)


def _is_slip(typed: str, meant: str) -> bool:
    """Say whether the one is a slip for the other. "Empire" is not a slip for "expire"."""
    if sorted(typed) == sorted(meant):
        return True
    if typed[0] != meant[0] and len(typed) < _LONG_ENOUGH_FOR_TWO_SLIPS:
        return False
    if len(typed) < _LONG_ENOUGH_FOR_A_WRONG_KEY:
        return len(meant) > len(typed) > _SHORTEST or set(typed) == set(meant)
    return all(
        _confusable(typed[edit.src_pos], meant[edit.dest_pos])
        for edit in Levenshtein.editops(typed, meant)
        if edit.tag == "replace"
    )


def _confusable(one: str, other: str) -> bool:
    if any(one in letters and other in letters for letters in _SOUND_ALIKE):
        return True
    if one not in _KEYS or other not in _KEYS:
        return False
    return all(abs(a - b) <= 1 for a, b in zip(_KEYS[one], _KEYS[other], strict=True))
