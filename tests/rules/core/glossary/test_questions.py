"""The five games' answers to the shared topics, and to questions as players ask them."""

from pathlib import Path

import pytest

from rules.core.glossary import leads
from rules.core.glossary.book import exact
from rules.core.glossary.topics import read_answers, topics
from rules.registry import RULESETS, index

LINES = Path(__file__).with_name("questions.txt").read_text(encoding="utf-8").splitlines()


def labelled(game):
    section = None
    for line in LINES:
        if line.startswith("["):
            section = line.strip("[]")
        elif line and not line.startswith("#") and section == game:
            question, keys, *words = line.split(" | ")
            yield question, keys.split(), words


def is_right(found, keys, words):
    if not found.sure:
        return "none" in keys
    best = found.articles[0]
    wanted = best.key in keys or ("lacks" in keys and found.lacking)
    return wanted and all(each.lower() in (found.lead or best.text).lower() for each in words)


@pytest.mark.parametrize("game", RULESETS)
def test_the_labelled_questions_get_their_answers(game):
    cases = list(labelled(game))
    assert len(cases) >= 25
    assert not [q for q, keys, words in cases if not is_right(index().search(q, game), keys, words)]


@pytest.mark.parametrize("game", RULESETS)
def test_a_game_answers_every_topic_with_sentences_that_it_has(game):
    answers = read_answers(RULESETS[game].armoury_type.package)
    assert answers.keys() >= topics().keys()
    for key, answer in answers.items():
        article = index().get(game, answer.article)
        assert len(leads.quoted(article, answer)) == len(answer.quotes), key
        assert answer.topic.name or not answer.lacking, key


def test_no_wording_belongs_to_two_topics():
    wordings = [exact(wording) for topic in topics().values() for wording in topic.asked]
    assert not {wording for wording in wordings if wordings.count(wording) > 1}
