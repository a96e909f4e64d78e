"""Gives effects to the spells and items of published armies, which are known here by name alone.

The tables hold no publisher's text, prices or casting values. A player's own file brings those.
"""

from functools import cache
from importlib.resources import files
from typing import Any

from rules.brigades.special.spells import Spell
from rules.core.special_rules.rule import Rule
from rules.core.text import data_files
from rules.core.text.names import plain

Keys = dict[str, Any]


@cache
def table(kind: str) -> dict[tuple[str, str], Keys]:
    """Map an army and a name to the keys of a spell or an item. An army of "" is any army."""
    file = files("rules.brigades") / f"data/published/magic/{kind}s.toml"
    return {
        (plain(army), plain(name)): {k: v for k, v in row.items() if k not in ("names", "armies")}
        for row in data_files.parse_toml(file.read_bytes())[kind]
        for army in row.get("armies", [""])
        for name in row["names"]
    }


def spell(army: str, name: str, cast_on: int, reach: int | None, text: str = "") -> Spell:
    """Give the spell of this name, which is text alone if it is unknown."""
    keys = {"name": name, "text": text, "cast_on": cast_on, **_keys("spell", army, name)}
    if reach is not None:
        keys["range"] = reach
    if reach is not None and "effects" in keys:
        keys["effects"] = [e | {"range": reach} if "range" in e else e for e in keys["effects"]]
    return data_files.validate(Spell, keys)


def item(name: str, text: str = "") -> Rule:
    """Give the rule of the item of this name, which is text alone if it is unknown."""
    return data_files.validate(Rule, {"name": name, "text": text, **_keys("item", "", name)})


def _keys(kind: str, army: str, name: str) -> Keys:
    rows = table(kind)
    return rows.get((plain(army), plain(name))) or rows.get(("", plain(name)), {})
