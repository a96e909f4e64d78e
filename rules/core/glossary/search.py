"""Finds the glossary article that a player means.

An article scores twice: for how much of the query it covers anywhere, and for how closely one of
its names (its title, a synonym, a question, a rule number) fits the query as a whole. Rare words
count for more than common ones.
"""

import math
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

from rules.core.glossary.articles import RULING, Article
from rules.core.text.names import plain

MOST_FOUND = 10
MOST_COMPLETIONS = 25
_MOST_WORDS = 16
_LONGEST_QUERY = 300

# How much a match is worth, by where in the article it is...
_TITLE, _SYNONYM, _QUESTION, _MENTION = 1.0, 0.92, 0.85, 0.5
# ...and by how far it is from the word that was typed.
_ALIKE, _UNFINISHED, _MISTYPED = 0.85, 0.85, 0.8
_OTHER_RULESET = 0.7
"""A synonym in the player's own game beats a title in another, but a mere mention does not."""
_WORD_FOR_WORD, _BEGUN = 0.5, 0.4
"""A name scores this much more if it was typed exactly, filler and all, or is being typed."""
_SURE, _SURE_OF_A_GUESS = _MENTION, 0.85
"""A good match needs this score, or the higher one if some word is in no glossary."""

_FILLER = re.compile(
    r"[a-z]|about|an|and|any|are|as|at|be|been|by|can|cant|cannot|could|did|do|does|doesnt|dont"
    r"|explain|for|from|get|gets|happens?|has|have|how|if|in|is|it|its|me|means?|my|of|on|or|our"
    r"|please|rules?|should|so|tell|that|the|their|them|then|there|they|this|to|was|we|what|whats"
    r"|when|which|why|will|with|works?|would|you|your"
)
_SPELLINGS = (("(?<=..)our", "or"), ("(?<=f)enc", "ens"), ("tre(?=[sd]?$)", "ter"), ("ves$", "fs"))
_ENDINGS = (("(?<=..)ie[sd]$", "y"), ("(?<=.[^su])s$", ""), ("(?<=...)(ing|ed)$", ""))
_SAME_THING = (
    "commander general hero leader lord character champion warlord boss",
    "die dead death kill slain destroy dying",
    "combat melee fight battle engaged cc",
    "flee fled run rout retreat",
    "shoot shot fire ranged missile",
    "discipline morale leadership",
    "pivot turn rotate wheel",
    "move movement walk advance march",
    "forest wood trees",
    "spell magic cast",
    "unit regiment troops squad",
    "model figure miniature man men guys",
    "attack strike swing",
    "most max maximum limit",
    "friend friendly own ally",
    "enemy opponent",
    "see sight visible los",
    "far distance range reach",
    "flank side",
    "rear behind back",
    "table board map battlefield",
    "lose lost loser",
    "win won winner victory",
    "twice two again double multiple",
    "fly flyer flier",
    "rank row",
    "wide width frontage",
)
"""Wargamers swap these words freely in any game. An article's own are its `synonyms`."""


@dataclass(frozen=True)
class Found:
    articles: tuple[Article, ...]
    """The best comes first, and there is always at least one."""
    sure: bool
    """This is false when there is no good match, and the articles are only the nearest."""


@dataclass(frozen=True, eq=False)
class _Name:
    article: int
    text: str
    stems: frozenset[str]
    worth: float


class Index:
    """Any number of glossaries, ready to search. A method's `prefer` is the key of a ruleset."""

    def __init__(self, articles: Iterable[Article]) -> None:
        self._articles = tuple(articles)
        self._by_key = {(article.ruleset, article.key): article for article in self._articles}
        self._names: list[_Name] = []
        self._names_with: dict[str, list[_Name]] = defaultdict(list)
        self._places: dict[str, dict[int, float]] = defaultdict(dict)
        """This maps each stem to the articles that have it, and its greatest worth in each."""
        self._name_words: set[str] = set()
        for number, article in enumerate(self._articles):
            self._add(number, article)
        self._alike: dict[str, list[str]] = defaultdict(list)
        for group in map(str.split, _SAME_THING):
            self._name_words.update(group)
            for word in group:
                self._alike[_stem(word)] += map(_stem, group)
        self._spellings = sorted(self._name_words)

    def search(self, words: str, prefer: str | None = None) -> Found:
        scores = self._scores(words, typing=False)
        guessed = not all(map(self._knows, _query(words)))
        sure = max(scores.values(), default=0) >= (_SURE_OF_A_GUESS if guessed else _SURE)
        return Found(tuple(self._best(scores or self._nearest(words), prefer)[:MOST_FOUND]), sure)

    def complete(self, words: str, prefer: str | None = None) -> list[Article]:
        """Suggest articles for text that is being typed. With no text, list them from the top."""
        scores = self._scores(words, typing=True) or self._nearest(words)
        return self._best(scores, prefer)[:MOST_COMPLETIONS]

    def get(self, ruleset: str, key: str) -> Article | None:
        return self._by_key.get((ruleset, key))

    def chapter(self, ruleset: str, name: str) -> list[Article]:
        return [e for e in self._articles if (e.ruleset, e.chapter) == (ruleset, name)]

    def for_rule(self, ruleset: str, rule: str) -> Article | None:
        """Find the article that explains a rule, given by its number or else by its key."""
        stating = [e for e in self._articles if e.ruleset == ruleset and rule in e.rules]
        best = min(stating, key=lambda e: (e.kind != "rule", e.rules.index(rule)), default=None)
        return best or self.get(ruleset, rule)

    def _add(self, number: int, article: Article) -> None:
        for stem, times in Counter(map(_stem, _words(f"{article.kind} {article.text}"))).items():
            self._places[stem][number] = _MENTION + 0.03 * min(times - 1, 4)
        for text, worth in self._names_of(article):
            words = _words(text)
            self._name_words.update(words)
            name = _Name(number, plain(text), frozenset(map(_stem, words)), worth)
            self._names.append(name)
            for stem in name.stems:
                self._names_with[stem].append(name)
                self._places[stem][number] = max(self._places[stem].get(number, 0), worth)

    def _names_of(self, article: Article) -> Iterator[tuple[str, float]]:
        yield article.title, _SYNONYM if article.kind == RULING else _TITLE
        yield from ((synonym, _SYNONYM) for synonym in article.synonyms)
        yield from ((question, _QUESTION) for question in article.questions)
        for rule in article.rules:
            yield rule, _TITLE if self.for_rule(article.ruleset, rule) is article else _MENTION

    def _scores(self, text: str, typing: bool) -> dict[int, float]:
        words = _query(text)
        meanings = [self._meanings(word, typing and word == words[-1]) for word in words]
        if len(words) == 1 and words[0].isdigit():  # "rule 21"
            meanings = [{stem: 1 for stem in self._names_with if stem[1:] == words[0]}]
        weights = [self._rarity(max(each, key=each.__getitem__, default="")) for each in meanings]

        covered: dict[int, float] = defaultdict(float)
        named: dict[_Name, float] = defaultdict(float)
        for meaning, weight in zip(meanings, weights, strict=True):
            in_article: dict[int, float] = {}
            in_name: dict[_Name, float] = {}
            for stem, closeness in meaning.items():
                for number, worth in self._places[stem].items():
                    in_article[number] = max(in_article.get(number, 0), closeness * worth)
                for name in self._names_with.get(stem, ()):
                    in_name[name] = max(in_name.get(name, 0), closeness)
            share = weight / sum(weights)
            for number, worth in in_article.items():
                covered[number] += share * worth
            for name, closeness in in_name.items():
                named[name] += share * closeness

        asked = {stem for meaning in meanings for stem in meaning}
        fits: dict[int, float] = defaultdict(float)
        for name, share in named.items():
            used = sum(map(self._rarity, name.stems & asked)) / sum(map(self._rarity, name.stems))
            fits[name.article] = max(fits[name.article], name.worth * share * used)
        literal = self._literal_matches(plain(text[:_LONGEST_QUERY]), typing)
        return {n: covered[n] + fits[n] + literal[n] for n in {*covered, *literal}}

    def _literal_matches(self, typed: str, typing: bool) -> dict[int, float]:
        """Score exact wording, which tells "why can't I flee" from "fleeing"."""
        literal: dict[int, float] = defaultdict(float)
        for name in self._names:
            if name.text == typed or (typing and typed and name.text.startswith(typed)):
                extra = _WORD_FOR_WORD if name.text == typed else _BEGUN
                literal[name.article] = max(literal[name.article], extra * name.worth)
        return literal

    def _knows(self, word: str) -> bool:
        return _stem(word) in self._places or _stem(word) in self._alike

    def _meanings(self, word: str, unfinished: bool) -> dict[str, float]:
        """Find the stems that a typed word may stand for, and how close each is."""
        readings = {_stem(word): 1.0}
        known = self._knows(word)
        if unfinished or (not known and word.isalpha() and len(word) > 2):
            longer = (each for each in self._spellings if each.startswith(word))
            readings = dict.fromkeys(map(_stem, longer), _UNFINISHED) | readings
        if not known:
            readings = dict.fromkeys(map(_stem, self._corrections(word)), _MISTYPED) | readings
        alike = {
            other: closeness * _ALIKE
            for stem, closeness in readings.items()
            for other in self._alike.get(stem, ())
        }
        return {stem: close for stem, close in (alike | readings).items() if stem in self._places}

    def _corrections(self, word: str) -> list[str]:
        if len(word) < 4 or not word.isalpha():
            return []
        slips = 1 if len(word) < 7 else 2
        near = process.extract(word, self._spellings, scorer=OSA.distance, score_cutoff=slips)
        # A short word with another first letter is more often another word: "cake" is not "take".
        nearest = [
            spelling
            for spelling, distance, _ in near
            if distance == near[0][1] and (len(word) > 5 or spelling[0] == word[0])
        ]
        # Failing that, it may be a word with an ending that `_stem` leaves on: "poisonous".
        return nearest or [root for root in self._spellings if root[4:] and word.startswith(root)]

    def _rarity(self, stem: str) -> float:
        return math.log(1 + len(self._articles) / (1 + len(self._places.get(stem, ()))))

    def _nearest(self, text: str) -> dict[int, float]:
        """Score every article by how much its title looks like text in which no word is known."""
        typed = plain(text[:_LONGEST_QUERY])
        return {
            n: fuzz.ratio(typed, plain(article.title)) for n, article in enumerate(self._articles)
        }

    def _best(self, scores: dict[int, float], prefer: str | None) -> list[Article]:
        def rank(number: int) -> tuple[float, bool, int]:
            elsewhere = prefer not in (None, self._articles[number].ruleset)
            return (
                -round(scores[number] * (_OTHER_RULESET if elsewhere else 1), 6),
                elsewhere,
                number,
            )

        return [self._articles[number] for number in sorted(scores, key=rank)]


def _query(text: str) -> list[str]:
    return list(dict.fromkeys(_words(text.strip()[:_LONGEST_QUERY])))[:_MOST_WORDS]


def _words(text: str) -> list[str]:
    """List the words that carry the meaning or, if none does, all of them."""
    unaccented = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text))
    words = plain(unaccented).split()
    return [word for word in words if not _FILLER.fullmatch(word)] or words


@lru_cache(maxsize=8192)
def _stem(word: str) -> str:
    """Give one form to "charge", "charges" and "charging", and to "armour" and "armor"."""
    for pattern, replacement in (*_SPELLINGS, *_ENDINGS):
        word = re.sub(pattern, replacement, word)
    return re.sub(r"(?<=..)([^\Wes\d])\1$|(?<=..[^e])e$", r"\1", word)
