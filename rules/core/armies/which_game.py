"""Finds which game a faction, a list or a pack is for, when a player does not say.

Each function takes the armouries of the possible games, the likeliest first.
"""

import re
from collections.abc import Sequence
from contextlib import suppress

from rules.core.armies.armoury import Armoury
from rules.core.armies.importers import list_text
from rules.core.armies.lists import Pack, PackForm
from rules.core.refusals import Refusal
from rules.core.text import data_files, spelling
from rules.core.text.names import plain


def faction(armouries: Sequence[Armoury], name: str) -> Armoury:
    """A near miss goes to the game that can suggest the right name."""
    having = [each for each in armouries if spelling.match(name, each.factions())]
    near = [each for each in armouries if spelling.nearest(name, each.factions(), whole=True)]
    return (having or near or armouries)[0]


def army_list(armouries: Sequence[Armoury], text: str) -> Armoury:
    return max(armouries, key=lambda each: list_text.claim(each, text))


def has_pack(armouries: Sequence[Armoury], text: str) -> bool:
    return any(each.pack_form(text) for each in armouries)


def read_pack(armouries: Sequence[Armoury], raw: bytes, file_name: str) -> Pack:
    """Read a pack for the first game that accepts it. If none does, the likeliest says why not."""
    text = data_files.read_text(raw)
    likeliest, *others = sorted(armouries, key=lambda each: -_likeness(each, text))
    try:
        return likeliest.read_pack(raw, file_name)
    except Refusal as fault:
        if not (others := [each for each in others if each.pack_form(text)]):
            raise
        for armoury in others:
            with suppress(Refusal):
                return armoury.read_pack(raw, file_name)
        read_as = (
            f"I read it as a {likeliest.ruleset.title()} pack. For another game, name the ruleset."
        )
        raise Refusal(f"{fault}\n{read_as}") from None


def _likeness(armoury: Armoury, text: str) -> float:
    """Give the share of a template's headings, or keys, that a file has too."""
    match armoury.pack_form(text):
        case None:
            return -1
        case PackForm.PROFILES:
            return 1
        case PackForm.CSV:
            keys = set(plain(armoury.template(PackForm.CSV).partition("\n")[0]).split())
        case PackForm.TOML:
            keys = set(re.findall(r"(\w+) = ", armoury.template(PackForm.TOML)))
    return len(keys.intersection(re.findall(r"\w+", text.casefold()))) / len(keys)
