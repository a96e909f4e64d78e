"""Scores how well a question fits one wording, or one sentence, of an article.

A score is about 1 when the question and a wording say just the same, whatever their length. So one
threshold of confidence serves every question.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

from rules.core.glossary.topics import Answer

SLIGHT = 0.25
"""This is the weight of a term that says little. An ordinary one weighs about 1."""

# A term of the question earns this share of its weight if the wording lacks it, but it is...
_IN_THE_CONTEXT = 0.65
_IN_THE_ARTICLE = 0.5
_THIN = 0.5
"""A wording that has almost no weight scores this share."""
_UNASKED = 1.3
"""The higher this is, the more a wording loses by saying what the question does not."""
_SENTENCE = 0.74
"""A sentence that merely has every term scores this, and so less than a wording that fits."""
# These settle near ties.
_SAME_WORDS = 0.1
_SAME_ORDER = 0.05
_TOPIC = 0.02
# An article adds these shares to its best score.
_SECOND_SIGN = 0.2
"""This is for its best sentence if a wording won, and the other way round."""
_TITLE = 0.1
"""This is for a title that the question has in it."""
_PART_OF_TITLE = 0.65
"""A question that is only a part of a title scores at least this."""
_CLOSE = 0.2
"""A topic gives an article's lead if it scores within this of the article's best."""


@dataclass(frozen=True, eq=False, slots=True)
class Wording:
    """A title, a synonym, a question or a sentence, as terms."""

    terms: tuple[str, ...]
    stems: tuple[str, ...]
    """These are its very words. A sentence keeps none."""
    context: frozenset[str]
    """A question may add these terms, and still be asking the same."""
    answer: Answer | None = None


@dataclass(frozen=True)
class Question:
    meanings: Mapping[str, Mapping[str, float]]
    """This maps each of its terms, in order, to those that it may stand for, and how closely."""
    stems: frozenset[str]
    weights: Mapping[str, float]
    """This has the weight of any term."""

    def fit(
        self, wordings: Sequence[Wording], title: Sequence[str], article: frozenset[str]
    ) -> tuple[float, Wording]:
        """Score an article by some of its wordings, and give the one that should lead."""
        scores = {wording: self._score(wording, article) for wording in wordings}
        ranked = sorted(scores, key=scores.__getitem__, reverse=True)
        best = ranked[0]
        second = next((scores[w] for w in ranked if bool(w.stems) != bool(best.stems)), 0)
        in_title = self._used(title)
        titled = self._share(in_title, title) ** 2 if title else 0
        least = _PART_OF_TITLE if all(term in in_title for term in self.meanings) else 0
        lead = next((w for w in ranked if w.answer and scores[w] >= scores[best] - _CLOSE), best)
        return max(scores[best], least) * (1 + _TITLE * titled) + _SECOND_SIGN * second, lead

    def overlap(self, terms: frozenset[str], among: frozenset[str]) -> float:
        """Weigh those of the question's terms, `among` some, that are found in other terms."""
        return sum(
            self.weights[term] * max((c for t, c in meanings.items() if t in terms), default=0)
            for term, meanings in self.meanings.items()
            if term in among
        )

    def _score(self, wording: Wording, article: frozenset[str]) -> float:
        """Multiply how much of the question is answered by how much of the wording is asked."""
        used = self._used(wording.terms)
        answered = self._answered(used, wording.context, article)
        asked = self._share(used, wording.terms)
        if not wording.stems:
            # One term in common with a sentence is no sign that the sentence answers.
            telling = sum(close for term, close in used.items() if self.weights[term] > SLIGHT)
            return _SENTENCE * answered**2 * min(telling / 2, 1) * (0.85 + 0.15 * asked)
        evidence = sum(self.weights[term] * close for term, close in used.items())
        fit: float = answered * asked**_UNASKED * min(_THIN + evidence / 3, 1)
        same = len(self.stems.intersection(wording.stems)) / len(self.stems.union(wording.stems))
        places = [wording.terms.index(term) for term in used]
        order = [1 if first < second else -1 for first, second in combinations(places, 2)]
        ordered = sum(order) / len(order) if order else 0
        return fit + _SAME_WORDS * same + _SAME_ORDER * ordered + (_TOPIC if wording.answer else 0)

    def _used(self, terms: Sequence[str]) -> dict[str, float]:
        """Give those of some terms that the question means, in its order, and how closely."""
        used: dict[str, float] = {}
        for meanings in self.meanings.values():
            if meant := next((each for each in meanings if each in terms), None):
                used[meant] = max(meanings[meant], used.get(meant, 0))
        return used

    def _share(self, used: Mapping[str, float], terms: Sequence[str]) -> float:
        found = sum(self.weights[term] * close for term, close in used.items())
        return found / sum(self.weights[term] for term in terms)

    def _answered(
        self, used: Mapping[str, float], context: frozenset[str], article: frozenset[str]
    ) -> float:
        earned = total = 0.0
        for term, meanings in self.meanings.items():
            share = 0.0
            for meant, close in meanings.items():
                if meant in used:
                    share = max(share, close)
                elif meant in context:
                    share = max(share, close * _IN_THE_CONTEXT)
                elif meant in article:
                    share = max(share, close * _IN_THE_ARTICLE)
            earned += self.weights[term] * share
            total += self.weights[term]
        return earned / total
