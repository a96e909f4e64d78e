"""The things that players ask about in any wargame, and where one game answers each.

`data/topics` has the ways of asking. A game's `glossary/topics.toml` lists each topic under `[has]`
or `[lacks]`, as `topic = "article-key: some words of the sentence that answers"`. The words may be
left out, and `&` joins those of two sentences. Under `[lacks]` they say what it has in its place.
Under `[own]`, a question stands in place of a topic, and comes before any topic that also has it.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from rules.core.text import data_files


class Topic(data_files.Data):
    asked: tuple[str, ...]
    """Players ask about it in these words."""
    name: str = ""
    """A game that lacks it "has no" this. A topic that every game answers needs no name."""


@dataclass(frozen=True)
class Answer:
    topic: Topic
    article: str
    quotes: tuple[str, ...]
    """Each of these is part of a sentence that answers."""
    lacking: bool


class _Topics(data_files.Data):
    topic: dict[str, Topic]


class _Answers(data_files.Data):
    has: dict[str, str]
    lacks: dict[str, str]
    own: dict[str, str]


@cache
def topics() -> Mapping[str, Topic]:
    chapters = data_files.load_all(_Topics, files(__package__) / "data" / "topics")
    return {key: topic for chapter in chapters for key, topic in chapter.topic.items()}


def read_answers(package: str) -> dict[str, Answer]:
    """Read a game's answers, by topic. A game that lists none is searched by its text alone."""
    file = files(package) / "glossary" / "topics.toml"
    if not file.is_file():
        return {}
    written, answers = data_files.load(_Answers, file), {}
    for key, place in (written.own | written.has | written.lacks).items():
        article, _, quotes = place.partition(": ")
        parts = tuple(filter(None, quotes.split(" & ")))
        topic = Topic(asked=(key,)) if key in written.own else topics()[key]
        answers[key] = Answer(topic, article, parts, key in written.lacks)
    return answers
