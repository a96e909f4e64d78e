"""A glossary: what a ruleset's words mean, for the search and for the rulebook."""

import re
from collections.abc import Iterator, Mapping
from importlib.resources.abc import Traversable
from typing import Annotated, Any

from pydantic import Field
from pydantic.dataclasses import dataclass

from rules.core.text import data_files
from rules.core.text.names import plain

GUIDE = "bot"
"""An article on how to use the bot has this in place of a ruleset's key."""
FACTION, UNIT = "faction", "unit"
"""Articles of these kinds are about a faction and its units, and share a chapter."""
HOUSE_RULE = "House rule:"
"""This marks a choice of ours, where the published rules are silent."""
MOST_RELATED = 5
LONGEST_TEXT = 1800
LONGEST_PACK_TEXT = 4000
"""A pack's article may fill an embed, since a rule's whole text is shown nowhere else."""


@dataclass(frozen=True)
class Article:
    """An explanation of one thing. The limits keep it to a chat message and a row of buttons."""

    ruleset: str
    key: Annotated[str, Field(pattern=r"^[a-z0-9-]{1,50}$")]
    """Buttons and links hold the key, so that they outlast a change of title."""
    title: Annotated[str, Field(min_length=1, max_length=60)]
    kind: str
    chapter: str
    text: Annotated[str, Field(min_length=1, max_length=LONGEST_PACK_TEXT)]
    """The text is plain paragraphs and "- " lists, with orders in backticks."""
    rules: tuple[str, ...] = ()
    """These are the numbers of the rules that it states, with the main one first."""
    related: Annotated[tuple[str, ...], Field(max_length=MOST_RELATED)] = ()
    synonyms: tuple[str, ...] = ()
    """Players also call it by these names."""
    questions: tuple[str, ...] = ()
    """It answers these questions, in the words in which players ask them."""
    from_pack: bool = False
    """This is true if a player wrote some of it, so that none of it may be taken as markup."""

    def __post_init__(self) -> None:
        if len(self.text) > LONGEST_TEXT and not self.from_pack:
            raise ValueError(f"{self.title} is over {LONGEST_TEXT} characters")


class Draft(data_files.Data):
    """The part of an article that an author writes. The text is a template for `fill`."""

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
    article: dict[str, _Written]


def read_chapters(
    ruleset: str, folder: Traversable, facts: Mapping[str, object]
) -> Iterator[Article]:
    """Read the articles in a folder of TOML chapters, in the order of the files' names.

    A file has `chapter = "Its title"`, and an `[article.its-key]` table for each article.
    """
    for chapter in data_files.load_all(_Chapter, folder):
        for key, draft in chapter.article.items():
            written: dict[str, Any] = draft.model_dump() | {"text": fill(draft.text, facts)}
            yield Article(ruleset=ruleset, key=key, chapter=chapter.chapter, **written)


def chapter_keys(folder: Traversable) -> Iterator[str]:
    return (key for chapter in data_files.load_all(_Chapter, folder) for key in chapter.article)


def fill(template: str, facts: Mapping[str, object]) -> str:
    """Put a fact in place of each `{name}`, and join the lines that the author wrapped."""
    return re.sub(r"(?<!\n)\n(?!\n|- ) *", " ", template.format_map(facts))


def slug(name: str) -> str:
    return plain(name).replace(" ", "-")
