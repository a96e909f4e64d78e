"""The special rules that come with the game, which a profile takes by name."""

from collections.abc import Mapping
from importlib.resources import files

from rules.core.special_rules.rule import Rule
from rules.core.text import data_files

_WRITTEN = data_files.parse_toml((files("rules.brigades") / "data/traits.toml").read_bytes())
RULES: Mapping[str, Rule] = {
    name: Rule(name=name, effects=written["effects"]) for name, written in _WRITTEN.items()
}


def cited(name: str, otherwise: str) -> str:
    """Give the rulebook's number for a trait. A pack's own rule has none, and cites the other."""
    return str(_WRITTEN[name]["cites"]) if name in _WRITTEN else otherwise
