"""The rulesets on offer. Nothing else names one."""

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from typing import Any

from rules.brigades.ruleset import Brigades
from rules.classic.ruleset import Classic
from rules.core.armies.lists import Pack
from rules.core.game.answers import Outcome
from rules.core.game.ruleset import Ruleset
from rules.core.glossary.articles import GUIDE, Article
from rules.core.glossary.book import Book
from rules.core.glossary.search import Index
from rules.core.glossary.topics import read_answers
from rules.core.text import data_files, names
from rules.play.position_files import Script, play_position
from rules.regiments.ruleset import Regiments
from rules.squads.ruleset import Squads
from rules.warbands.ruleset import Warbands

FLAGSHIP: Ruleset[Any] = Regiments()
RULESETS: Mapping[str, Ruleset[Any]] = {
    ruleset.key: ruleset for ruleset in (FLAGSHIP, Squads(), Warbands(), Classic(), Brigades())
}


def find_ruleset(name: str | None) -> Ruleset[Any]:
    if not name:
        return FLAGSHIP
    return RULESETS[names.find(name, {key: key for key in RULESETS}, "ruleset")]


def index(packs: tuple[Pack, ...] = ()) -> Index:
    """Give every ruleset's glossary, ready to search, as a server with these packs sees it."""
    return _index(tuple(RULESETS.values()), packs)


@lru_cache(maxsize=16)
def _index(rulesets: tuple[Ruleset[Any], ...], packs: tuple[Pack, ...]) -> Index:
    """A server shares the book of each game for which it has no pack."""
    extra = {ruleset: ruleset.armoury(packs).glossary() for ruleset in rulesets}
    return Index(_book(each, extra[each]) if extra[each] else _own_book(each) for each in rulesets)


@cache
def _own_book(ruleset: Ruleset[Any]) -> Book:
    return _book(ruleset, ())


def _book(ruleset: Ruleset[Any], extra: Sequence[Article]) -> Book:
    answers = read_answers(ruleset.armoury_type.package)
    return Book(ruleset.key, ruleset.title, (*ruleset.glossary(), *extra), answers)


def game_title(article: Article) -> str:
    return "Every game" if article.ruleset == GUIDE else RULESETS[article.ruleset].title


def label(article: Article, home: str | None) -> str:
    """Give an article's title, and its game too if that is not the channel's."""
    foreign = home is not None and article.ruleset not in (home, GUIDE)
    return f"{article.title} ({game_title(article)})" if foreign else article.title


def run_position(raw: bytes) -> tuple[Ruleset[Any], Outcome[Any]]:
    """Play a position file by the ruleset that it names."""
    document = data_files.parse_toml(raw)
    script = data_files.validate(Script, document)
    ruleset = find_ruleset(script.ruleset)
    return ruleset, play_position(ruleset, script, document)
