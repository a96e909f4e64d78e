"""Answers a player's question from the right game's glossary, or says that it cannot."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice

from rules.core.glossary import leads
from rules.core.glossary.articles import GUIDE, Article
from rules.core.glossary.book import Book, Match, exact, guide
from rules.core.glossary.ranking import SLIGHT
from rules.core.glossary.thesaurus import thesaurus, words
from rules.core.glossary.typos import Speller

MOST_FOUND = 10
MOST_COMPLETIONS = 25
_MOST_WORDS = 40
_LONGEST_QUESTION = 300
_SURE = 0.5
"""A match needs this score to be given as the answer."""
_SURE_OF_FAMILIAR_WORDS = 0.42
"""This will do if the game knows every term, since the question is then about the game."""
_SURE_OVER_A_TITLE = 0.65
"""It needs this one if another game has the question as a title."""
_WORTH_OFFERING_ELSEWHERE = 0.85
_WORTH_OFFERING = 0.15
_RULE_NUMBER = re.compile(r"(?:what is |whats |explain )?(?:rule )?([a-z]?) ?(\d{1,2})")
_BEFORE_A_NOUN = frozenset(
    words("""a all and are big both can do enemy form friendly his large many multiple my of other
    our several small some the their three two your 2 3""")
)
"""After one of these, "regiments" or "squads" means units, and not the game."""
_BEFORE_TROOPS = ("with", "enemy", "their", "his", "her", "against", "vs")


@dataclass(frozen=True)
class Found:
    ruleset: str
    """The question was taken to be about this game."""
    articles: tuple[Article, ...]
    """The best comes first, and there is always at least one."""
    sure: bool = True
    """This is false when there is no good match, and the articles are only suggestions."""
    lead: str = ""
    """These words answer the question. An article that was looked up by name needs none."""
    lacking: bool = False
    """The game has no such rule. The lead says so, and other games' articles follow the best."""


class Index:
    """Every game's glossary, and the guide to the bot, ready to search."""

    def __init__(self, books: Iterable[Book]) -> None:
        self._books = {book.ruleset: book for book in books}
        names = {name for book in self._books.values() for name in book.names}
        self._speller = Speller(
            chain.from_iterable(book.spellings for book in self._books.values()),
            chain(thesaurus().spellings, *(name.split() for name in names)),
        )

    def search(self, text: str, ruleset: str, chosen: bool = False) -> Found:
        """Answer from a game. Unless the player has `chosen` it, one that the text names wins."""
        book, question = self._read(text, ruleset, chosen)
        if not question:
            return Found(book.ruleset, self._contents(book)[:MOST_FOUND], bool(words(text)))
        if article := self._numbered(book, question):
            return Found(book.ruleset, (article,))
        matches = book.rank(question)
        named = book.names.get(question)
        matches.sort(key=lambda match: match.article is not named)
        ranked = bool(matches) and matches[0].article is named
        if named and (question == exact(named.title) or not ranked):
            others = (each for each in _offers(matches) if each is not named)
            return Found(book.ruleset, (named, *others)[:MOST_FOUND])
        if named or (matches and self._is_sure(book, question, matches[0])):
            return self._answer(book, matches)
        return self._elsewhere(book, question, matches)

    def complete(self, text: str, ruleset: str, chosen: bool = False) -> list[Article]:
        """Suggest articles for text that is being typed. With no text, list them from the top."""
        book, question = self._read(text, ruleset, chosen)
        typed = exact(text[:_LONGEST_QUESTION])
        if not typed:
            return list(self._contents(book)[:MOST_COMPLETIONS])
        own, *others = (_begun(each, typed) for each in self._starting_with(book))
        matches = book.rank(question)
        found = chain(
            own,
            (each.article for each in matches if each.score >= _SURE),
            *others,
            (each.article for each in matches),
            self._contents(book)[:1],
        )
        return list(islice(_distinct(found), MOST_COMPLETIONS))

    def get(self, ruleset: str, key: str) -> Article | None:
        if ruleset == GUIDE:
            return next((article for article in guide() if article.key == key), None)
        return self._books[ruleset].articles.get(key) if ruleset in self._books else None

    def chapter(self, ruleset: str, name: str) -> list[Article]:
        return [each for each in self._contents(self._books[ruleset]) if each.chapter == name]

    def for_rule(self, ruleset: str, rule: str) -> Article | None:
        """Find the article that explains a rule, given by its number or else by its key."""
        stating = [each for each in self._contents(self._books[ruleset]) if rule in each.rules]
        stating.sort(
            key=lambda each: (each.kind != "rule", each.rules.index(rule), len(each.rules))
        )
        return stating[0] if stating else self.get(ruleset, rule)

    def _read(self, text: str, ruleset: str, chosen: bool) -> tuple[Book, str]:
        """Give the game that a text is about, and the question with its typos mended."""
        typed = words(text.strip()[:_LONGEST_QUESTION])[:_MOST_WORDS]
        book = self._books[ruleset]
        if " ".join(typed) in book.names:
            return book, " ".join(typed)
        mended = [self._speller.mend(word) for word in typed]
        games = {exact(each.title): each for each in self._books.values()}
        for number, (before, word) in enumerate(zip(["", *mended], mended, strict=False)):
            if word in games and (before not in _BEFORE_A_NOUN or not word.endswith("s")):
                start = number - 1 if before in ("in", "for") else number
                rest = " ".join(mended[:start] + mended[number + 1 :])
                return book if chosen else games[word], rest if thesaurus().terms(rest) else ""
        return book, " ".join(mended)

    def _numbered(self, book: Book, question: str) -> Article | None:
        """Find a rule by its number. With no letter, it is one of this game's rules."""
        if not (number := _RULE_NUMBER.fullmatch(question)):
            return None
        letter, digits = number.groups()
        for each in self._starting_with(book) if letter else [book]:
            for rule in (rule for article in self._contents(each) for rule in article.rules):
                if rule[1:] == digits and letter in ("", rule[0].lower()):
                    return self.for_rule(each.ruleset, rule)
        return None

    def _is_sure(self, book: Book, question: str, best: Match) -> bool:
        """Say whether a match is good enough to be given as the answer."""
        named = (other.names.get(question) for other in self._starting_with(book)[1:])
        titled = any(article and exact(article.title) == question for article in named)
        if titled:
            return best.score >= _SURE_OVER_A_TITLE
        if self._is_about_something_else(question, best):
            return False
        terms = best.question.meanings
        familiar = all(terms.values()) and thesaurus().off_topic.isdisjoint(terms)
        return best.score >= (_SURE_OF_FAMILIAR_WORDS if familiar else _SURE)

    def _is_about_something_else(self, question: str, best: Match) -> bool:
        """Catch "how do I charge my phone": one word of the game, and then a thing that is not.

        A strange plural is likely to be somebody's troops, and a strange adverb says nothing.
        """
        terms, weights = best.question.meanings, best.question.weights
        telling = [t for t in terms if terms[t] and weights[t] > SLIGHT]
        if len(set(telling) - thesaurus().asking) > 1:
            return False
        *before, last = question.split()
        is_strange = not self._speller.knows(last) and not last.endswith(("s", "ly"))
        return is_strange and bool(before) and before[-1] not in _BEFORE_TROOPS

    def _answer(self, book: Book, matches: list[Match]) -> Found:
        best, *others = matches
        lead = leads.lead(book.title, best.article, best.question, best.wording)
        if not (answer := best.wording.answer) or not answer.lacking:
            return Found(book.ruleset, (best.article, *_offers(others))[:MOST_FOUND], lead=lead)
        theirs = (
            other.articles[each.article]
            for other in self._books.values()
            for each in other.answers.values()
            if each.topic is answer.topic and not each.lacking
        )
        return Found(book.ruleset, (best.article, *theirs), lead=lead, lacking=True)

    def _elsewhere(self, book: Book, question: str, matches: list[Match]) -> Found:
        """Give another game's article if the question is about its very title, or else suggest."""
        terms, others = set(thesaurus().terms(question)), self._starting_with(book)[1:]
        theirs = [each for other in others for each in other.rank(question)[:1]]
        theirs = [each for each in theirs if each.article.ruleset != GUIDE]
        theirs.sort(key=lambda match: (exact(match.article.title) != question, -match.score))
        for match in theirs:
            if terms and terms == set(thesaurus().terms(match.article.title)):
                source = self._books[match.article.ruleset].title
                lead = f"{book.title} has nothing of that name. This is from {source}."
                found = match.article, *_offers(matches)
                return Found(book.ruleset, found[:MOST_FOUND], lead=lead, lacking=True)
        good = (each.article for each in theirs if each.score >= _WORTH_OFFERING_ELSEWHERE)
        nearest = *_offers(matches)[:3], *good, self._contents(book)[0], guide()[0]
        return Found(book.ruleset, tuple(_distinct(nearest))[:MOST_FOUND], sure=False)

    def _starting_with(self, book: Book) -> list[Book]:
        return [book, *(other for other in self._books.values() if other is not book)]

    def _contents(self, book: Book) -> tuple[Article, ...]:
        return tuple(book.articles.values())


def _offers(matches: Iterable[Match]) -> tuple[Article, ...]:
    return tuple(match.article for match in matches if match.score >= _WORTH_OFFERING)


def _begun(book: Book, typed: str) -> Iterator[Article]:
    """List the articles with a name that is being typed: from its start, then from a later word."""
    yield from filter(None, [book.names.get(typed)])
    yield from (article for name, article in book.names.items() if name.startswith(typed))
    yield from (each for each in book.articles.values() if f" {typed}" in each.title.casefold())


def _distinct(articles: Iterable[Article]) -> Iterator[Article]:
    return iter({id(article): article for article in articles}.values())
