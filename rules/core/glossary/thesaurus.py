"""Turns text into terms, so that every way of saying one thing comes out the same."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from importlib.resources import files

from Stemmer import Stemmer

from rules.core.text import data_files

_LONGEST_PHRASE = 5
_NOTHING = ""
"""This is the term of a filler word."""
_ID_OR_STAT = re.compile(r"^(r|b|s|t|ws|bs|ld|ap|str)\d+$")
"""The number in "R1" or "WS4" says nothing about the rule that is meant."""


class _Written(data_files.Data):
    filler: str
    slight: str
    asking: str
    troops: str
    off_topic: str
    same: tuple[str, ...]
    near: dict[str, str]


class Thesaurus:
    """A term is the stem of a word, or of the first of the words that mean the same."""

    def __init__(self, written: _Written) -> None:
        self.spellings: set[str] = set()
        """These are all the words that it has."""
        self._as_typed: dict[str, str] = {}
        self._as_stems: dict[str, str] = {}
        self._phrase_starts: set[str] = set()
        for phrase in _items(written.filler):
            self._add(phrase, _NOTHING)
        for phrase in _items(written.off_topic):
            self._add(phrase, _stems(phrase))
        for group in map(_items, written.same):
            for phrase in group:
                self._add(phrase, _stems(group[0]))
        self.slight = self._set_of(written.slight)
        self.asking = self._set_of(written.asking)
        self.troops = self._set_of(written.troops)
        self.off_topic = self._set_of(written.off_topic)
        self.near = {self.terms(word)[0]: self._set_of(near) for word, near in written.near.items()}

    def terms(self, text: str) -> list[str]:
        """List the terms of a text in order, once each."""
        return list(dict.fromkeys(filter(None, self._read(words(text)))))

    def _add(self, phrase: str, term: str) -> None:
        self.spellings.update(words(phrase))
        if " " in phrase:
            self._phrase_starts.add(stem(words(phrase)[0]))
        if phrase.startswith("="):
            self._as_typed[phrase[1:]] = term
        else:
            self._as_stems[_stems(phrase)] = term

    def _set_of(self, phrases: str) -> frozenset[str]:
        return frozenset(term for phrase in _items(phrases) for term in self.terms(phrase))

    def _read(self, typed: Sequence[str]) -> Iterator[str]:
        """Take the longest phrase at each point, so that "take back" is not read as "back"."""
        stems, start = [stem(word) for word in typed], 0
        while start < len(typed):
            longest = _LONGEST_PHRASE if stems[start] in self._phrase_starts else 1
            for end in range(min(start + longest, len(typed)), start, -1):
                term = self._as_typed.get(" ".join(typed[start:end]))
                term = self._as_stems.get(" ".join(stems[start:end])) if term is None else term
                if term is not None:
                    break
            yield stems[start] if term is None else term
            start = end


@cache
def thesaurus() -> Thesaurus:
    return Thesaurus(data_files.load(_Written, files(__package__) / "data" / "thesaurus.toml"))


def term_set(text: str) -> frozenset[str]:
    return frozenset(thesaurus().terms(text))


def words(text: str) -> list[str]:
    """List the words of a text, without capitals, accents or punctuation."""
    bare = re.sub("['’\u0300-\u036f]", "", unicodedata.normalize("NFKD", text))
    return re.findall(r"[^\W_]+", bare.casefold())


@lru_cache(maxsize=8192)
def stem(word: str) -> str:
    """Give one form to "charge" and "charging", and to "centre" and "center"."""
    word = re.sub("tre(?=[sd]?$)", "ter", _ID_OR_STAT.sub(r"\1", word))
    # A stemmer cannot be shared between threads, and is cheap to make.
    return str(Stemmer("english", 0).stemWord(word))


def _stems(phrase: str) -> str:
    return " ".join(map(stem, words(phrase)))


def _items(text: str) -> list[str]:
    return [" ".join(item.split()) for item in text.split(",")]
