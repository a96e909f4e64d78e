"""One game's articles and the guide to the bot, indexed by the terms that lead to each.

A question is set against every wording of an article: its title, its synonyms, its questions and
those of its topics. It is also set against every sentence.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files
from sys import intern

from rules.core.glossary import leads
from rules.core.glossary.articles import FACTION, GUIDE, UNIT, Article, read_chapters
from rules.core.glossary.passages import joined, passages
from rules.core.glossary.ranking import SLIGHT, Question, Wording
from rules.core.glossary.thesaurus import stem, term_set, thesaurus, words
from rules.core.glossary.topics import Answer

_MOST_TERMS = 12
_MOST_FOLLOWED = 3
_NEAR = 0.72
"""A term counts for this share of one that the thesaurus says is near it."""
# These are the weights of terms that rarity cannot judge.
_TROOPS = 0.55
_ASKING = 0.45
_UNKNOWN = 1.1
_OFF_TOPIC = 4
_RARITY = 0.2
_FACES_THAT_MATTER = ("1", "6", "7")


@dataclass(frozen=True, eq=False, slots=True)
class _Entry:
    article: Article
    title: tuple[str, ...]
    terms: frozenset[str]
    wordings: tuple[Wording, ...]
    spellings: tuple[str, ...]


@dataclass(frozen=True)
class Match:
    article: Article
    score: float
    wording: Wording
    question: Question


class _Weights(dict[str, float]):
    def __missing__(self, term: str) -> float:
        return SLIGHT if term[0].isdigit() else _UNKNOWN


class Book:
    def __init__(
        self, ruleset: str, title: str, articles: Iterable[Article], answers: Mapping[str, Answer]
    ) -> None:
        self.ruleset, self.title, self.answers = ruleset, title, answers
        self.articles = {article.key: article for article in articles}
        everything = (*self.articles.values(), *guide())
        self.names = _names(everything, answers.values(), self.articles)
        """This maps each wording, as `exact` writes it, to its article."""
        entries = {(each.ruleset, each.key): _entry(each) for each in everything}
        self.spellings = {word for entry in entries.values() for word in entry.spellings}
        self._with: dict[str, list[tuple[_Entry, Wording]]] = defaultdict(list)
        for entry in entries.values():
            self._add(entry, entry.wordings)
        for answer in answers.values():
            entry = entries[ruleset, answer.article]
            quoted = term_set(joined(leads.quoted(entry.article, answer)))
            self._add(entry, _wordings(answer.topic.asked, quoted, answer))
        self._weights = self._weigh(list(entries.values()))

    def rank(self, text: str) -> list[Match]:
        """List the articles that share a term with a question, best first."""
        meanings = {term: self._meanings(term) for term in thesaurus().terms(text)[:_MOST_TERMS]}
        question = Question(meanings, frozenset(map(stem, words(text))), self._weights)
        # A good match has one of the weightiest terms, and the others are slow to follow up.
        keys = sorted(filter(meanings.get, meanings), key=lambda term: -self._weights[term])
        keys = [term for term in keys if self._weights[term] > SLIGHT] or keys
        terms = [meant for key in keys[:_MOST_FOLLOWED] for meant in meanings[key]]
        found: dict[_Entry, list[Wording]] = defaultdict(list)
        for entry, wording in dict.fromkeys(each for term in terms for each in self._with[term]):
            found[entry].append(wording)
        matches = (
            Match(entry.article, *question.fit(wordings, entry.title, entry.terms), question)
            for entry, wordings in found.items()
        )
        return sorted(matches, key=lambda match: -match.score)

    def _add(self, entry: _Entry, wordings: Iterable[Wording]) -> None:
        for wording in wordings:
            place = entry, wording
            for term in wording.terms:
                self._with[term].append(place)

    def _weigh(self, entries: Sequence[_Entry]) -> _Weights:
        """Give a rare term more weight than a common one, though not much more."""
        counts = Counter(term for entry in entries for term in entry.terms)
        weights = _Weights(
            (term, 1 + _RARITY * (math.log(len(entries) / (counts[term] + 2)) - 2))
            for term in self._with
            if not term[0].isdigit() or term in _FACES_THAT_MATTER
        )
        # Most rules are the same for all troops, so it matters little which a question names.
        troops = (entry.article for entry in entries if entry.article.kind in (UNIT, FACTION))
        named = {t for each in troops for n in (each.title, *each.synonyms) for t in _read(n)[0]}
        ruled = {e.title[0] for e in entries if len(e.title) == 1 and e.article.kind == "weapon"}
        asked = {t for each in self.answers.values() for n in each.topic.asked for t in _read(n)[0]}
        weights.update(dict.fromkeys(((named - asked) | thesaurus().troops) - ruled, _TROOPS))
        weights.update(dict.fromkeys(thesaurus().asking, _ASKING))
        weights.update(dict.fromkeys(thesaurus().slight, SLIGHT))
        weights.update(dict.fromkeys(thesaurus().off_topic - named, _OFF_TOPIC))
        return weights

    def _meanings(self, term: str) -> dict[str, float]:
        """Give the terms of this book that a term may stand for, and how close each is."""
        meanings = {term: 1.0} | dict.fromkeys(sorted(thesaurus().near.get(term, ())), _NEAR)
        return {each: close for each, close in meanings.items() if each in self._with}


@cache
def guide() -> tuple[Article, ...]:
    """Give the articles on how to use the bot, which hold for every game."""
    return tuple(read_chapters(GUIDE, files(__package__) / "data" / "guide", {}))


@lru_cache(maxsize=4096)
def exact(name: str) -> str:
    return " ".join(words(name))


@lru_cache(maxsize=2048)
def _entry(article: Article) -> _Entry:
    """Read an article. The books of all servers share the result."""
    title, names = _read(article.title)[0], (article.title, *article.synonyms)
    wordings = _wordings((*names, *article.questions), term_set(article.kind))
    called = frozenset(term for name in names for term in _read(name)[0])
    # A unit opens with a line of colour, which would only match by accident.
    for passage in passages(article.text)[1 if article.kind == UNIT else 0 :]:
        said = dict.fromkeys((*title, *thesaurus().terms(f"{passage.before} {passage.text}")))
        wordings.append(Wording(tuple(said), (), called))
    terms = frozenset(term for wording in wordings for term in wording.terms)
    spellings = tuple({intern(word) for word in words(article.text)})
    return _Entry(article, title, terms, tuple(wordings), spellings)


def _wordings(
    names: Sequence[str], context: frozenset[str], answer: Answer | None = None
) -> list[Wording]:
    """Read several ways of asking one thing. Each has the others' terms as its context."""
    read = [_read(name) for name in names]
    context = context.union(*(terms for terms, _ in read))
    return [Wording(terms, stems, context, answer) for terms, stems in read]


def _names(
    articles: Sequence[Article], answers: Iterable[Answer], by_key: Mapping[str, Article]
) -> dict[str, Article]:
    """Where wordings clash, a title comes before a topic, and that before any other name."""
    names: dict[str, Article] = {}
    for name, article in (
        *((each.title, each) for each in articles),
        *((name, by_key[each.article]) for each in answers for name in each.topic.asked),
        *((name, each) for each in articles for name in (*each.synonyms, *each.questions)),
    ):
        names.setdefault(exact(name), article)
    return names


@lru_cache(maxsize=4096)
def _read(name: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Give a name's terms and stems. Every game has the topics' wordings, and so shares these."""
    return tuple(thesaurus().terms(name)), tuple(set(map(stem, words(name))))
