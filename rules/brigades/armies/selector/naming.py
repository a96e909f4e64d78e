"""What a pack calls the things in an army file. Text lists are read by the same names."""

import re
from collections.abc import Iterable

from rules.brigades.armies.factions import Faction
from rules.brigades.armies.selector import army_file
from rules.core.armies import catalogue
from rules.core.text import spelling
from rules.core.text.allowed_names import LONGEST_NAME, as_pack_name
from rules.core.text.names import plain


def faction(name: str, version: str, entries: Iterable[str] = ()) -> str:
    """Another edition's army has the edition's initials, so that a server can hold both."""
    if not army_file.is_revolution(version):
        return _ending_in(name, "".join(word[0] for word in re.findall(r"[^\W_]+", version)[:5]))
    name, built_in = as_pack_name(name), catalogue.load("rules.brigades", Faction).factions
    is_taken = spelling.match(name, built_in) or plain(name) in map(plain, entries)
    return _ending_in(name, "Army") if is_taken else name


def entry(name: str) -> str:
    return as_pack_name(name)


def option(name: str, is_taken: bool) -> str:
    return _ending_in(name, "Upgrade") if is_taken else as_pack_name(name)


def replacement(unit: str, upgrade: str) -> str:
    return as_pack_name(f"{upgrade} for {unit}")


def spell(name: str) -> str:
    """An order is split at some words, which hyphens keep together."""
    name = as_pack_name(name)
    return name.replace(" ", "-") if re.search(r"(?i)\b(?:on|at|then)\b", name) else name


def _ending_in(name: str, word: str) -> str:
    return as_pack_name(f"{as_pack_name(name)[: LONGEST_NAME - len(word) - 1]} {word}")
