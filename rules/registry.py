"""The rulesets on offer. Nothing else names one."""

from collections.abc import Mapping
from functools import cache, lru_cache
from typing import Any

from rules.brigades.ruleset import Brigades
from rules.classic.ruleset import Classic
from rules.core.armies.lists import Pack
from rules.core.game.answers import Outcome
from rules.core.game.ruleset import Ruleset
from rules.core.glossary.search import Index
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
    rulesets = tuple(RULESETS.values())
    return _index_with(rulesets, packs) if packs else _index(rulesets)


@cache
def _index(rulesets: tuple[Ruleset[Any], ...]) -> Index:
    return Index(article for ruleset in rulesets for article in ruleset.glossary())


@lru_cache(maxsize=16)
def _index_with(rulesets: tuple[Ruleset[Any], ...], packs: tuple[Pack, ...]) -> Index:
    return Index(
        article
        for ruleset in rulesets
        for article in (*ruleset.glossary(), *ruleset.armoury(packs).glossary())
    )


def run_position(raw: bytes) -> tuple[Ruleset[Any], Outcome[Any]]:
    """Play a position file by the ruleset that it names."""
    document = data_files.parse_toml(raw)
    script = data_files.validate(Script, document)
    ruleset = find_ruleset(script.ruleset)
    return ruleset, play_position(ruleset, script, document)
