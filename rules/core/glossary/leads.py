"""Picks the sentences of an article that answer a question, to stand at the top of its card."""

from dataclasses import replace

from rules.core.glossary.articles import UNIT, Article
from rules.core.glossary.passages import Passage, joined, passages
from rules.core.glossary.ranking import SLIGHT, Question, Wording
from rules.core.glossary.thesaurus import term_set, thesaurus
from rules.core.glossary.topics import Answer

_HOW = "how do i"
"""A question with this term wants the sentence that shows an order or a command."""
_TOO_FEW_WORDS = 12


def lead(game: str, article: Article, question: Question, wording: Wording) -> str:
    """Give the lead for a question that was matched to one wording of an article."""
    answer = wording.answer
    telling = frozenset(term for term in question.meanings if question.weights[term] > SLIGHT)
    asked = telling - term_set(article.title) - thesaurus().asking
    chosen = quoted(article, answer) if answer else []
    if answer and answer.lacking:
        return f"{game} has no {answer.topic.name}. {joined(chosen)}".strip()
    if chosen:
        # The question may ask something that the topic's usual sentences leave out.
        beyond = (asked - wording.context) & term_set(article.text)
        chosen = _best(article, question, beyond) + chosen
    else:
        chosen = _best(article, question, asked)
        chosen += _best(article, question, asked - term_set(joined(chosen)))
        if _HOW in question.meanings and "`" not in joined(chosen):
            chosen = [each for each in passages(article.text) if "`" in each.text][:1] + chosen
        if not chosen and article.kind != UNIT:  # A unit opens with a line of colour.
            chosen += _opening(article)
    return joined(_narrowed(each, question, asked) for each in chosen)


def _opening(article: Article) -> list[Passage]:
    """Give an article's first sentence, and its second too if the first is too short to answer."""
    opening = list(passages(article.text)[:2])
    return opening if len(joined(opening[:1]).split()) <= _TOO_FEW_WORDS else opening[:1]


def quoted(article: Article, answer: Answer) -> list[Passage]:
    """List the first passage that has each of an answer's quotes."""
    every = passages(article.text)
    found = ([p for p in every if quote.lower() in p.text.lower()] for quote in answer.quotes)
    return [each[0] for each in found if each]


def _best(article: Article, question: Question, wanted: frozenset[str]) -> list[Passage]:
    """Find the passage that has most of the wanted terms, and then most of the question's."""
    everything = frozenset(question.meanings)

    def worth(passage: Passage) -> tuple[float, float]:
        whole = term_set(f"{article.title} {passage.before} {passage.text}")
        return question.overlap(term_set(passage.text), wanted), question.overlap(whole, everything)

    best = max(passages(article.text), key=worth, default=None)
    return [best] if best and worth(best)[0] else []


def _narrowed(passage: Passage, question: Question, asked: frozenset[str]) -> Passage:
    """Keep only those rows of a table that are asked about, if any is."""
    asked -= term_set(passage.text)
    labels = {item: item.partition(": ")[0] for item in passage.items if ": " in item}
    rows = tuple(item for item in labels if question.overlap(term_set(labels[item]), asked))
    return replace(passage, items=rows or passage.items)
