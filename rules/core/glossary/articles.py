"""A glossary: what a ruleset's words mean, for the search and for the rulebook."""

import re
from collections.abc import Iterator, Mapping
from importlib.resources.abc import Traversable
from typing import Annotated

from pydantic import Field
from pydantic.dataclasses import dataclass

from rules.core.text import data_files
from rules.core.text.names import plain

RULING = "ruling"
"""The kind of entry that settles one fine point of a rule."""
FACTION, UNIT = "faction", "unit"
"""The kinds of entry for a faction and for its units. They share a chapter."""
MOST_RELATED = 5
LONGEST_TEXT = 1800


@dataclass(frozen=True)
class Article:
    """One thing explained. The limits keep it to a chat message and a row of buttons."""

    ruleset: str
    key: Annotated[str, Field(pattern=r"^[a-z0-9-]{1,50}$")]
    """Buttons and links hold it, so it outlasts a change of title."""
    title: Annotated[str, Field(min_length=1, max_length=60)]
    kind: str
    chapter: str
    text: Annotated[str, Field(min_length=1, max_length=LONGEST_TEXT)]
    """Plain paragraphs and "- " lists, with orders in backticks."""
    rules: tuple[str, ...] = ()
    """The numbers of the rules that it states, the main one first."""
    related: Annotated[tuple[str, ...], Field(max_length=MOST_RELATED)] = ()
    synonyms: tuple[str, ...] = ()
    """What else players call it."""
    questions: tuple[str, ...] = ()
    """What players ask that it answers."""
    from_pack: bool = False
    """Whether a player wrote some of it, so that none of it may be taken as markup."""


class Draft(data_files.Data):
    """What an author writes of an entry. The text is a template: see `fill`."""

    text: str = ""
    rules: tuple[str, ...] = ()
    related: tuple[str, ...] = ()
    synonyms: tuple[str, ...] = ()
    questions: tuple[str, ...] = ()


class _Written(Draft):
    title: str
    kind: str = "rule"


class _Chapter(data_files.Data):
    chapter: str
    entry: dict[str, _Written]


def read_chapters(
    ruleset: str, folder: Traversable, facts: Mapping[str, object]
) -> Iterator[Article]:
    """The entries of a folder of TOML chapters, in the order of the files' names.

    A file has `chapter = "Its title"`, and an `[entry.its-key]` table for each `_Article`.
    """
    for chapter in data_files.load_all(_Chapter, folder):
        for key, article in chapter.entry.items():
            written = article.model_dump()
            written["text"] = fill(article.text, facts)
            yield Article(ruleset=ruleset, key=key, chapter=chapter.chapter, **written)


def chapter_keys(folder: Traversable) -> Iterator[str]:
    return (key for chapter in data_files.load_all(_Chapter, folder) for key in chapter.entry)


def fill(template: str, facts: Mapping[str, object]) -> str:
    """Put a fact in place of each `{name}`, and join the lines that the author wrapped."""
    return re.sub(r"(?<!\n)\n(?!\n|- ) *", " ", template.format_map(facts))


def slug(name: str) -> str:
    return plain(name).replace(" ", "-")
