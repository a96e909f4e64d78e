"""A faction as a list builder describes it, before it is in the terms of any of our games."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from rules.core.armies.force_chart import Quota
from rules.core.special_rules.rule import LONGEST_TEXT
from rules.core.text import spelling
from rules.core.text.words import clip

Characteristics = Mapping[str, str]
"""A profile has its values as they are printed, under the builder's own headings."""


@dataclass(frozen=True)
class Listed:
    """An entry, or one of its options."""

    name: str
    cost: float = 0
    """This leaves out what its models cost."""
    profile: Characteristics = field(default_factory=dict)
    rules: Mapping[str, str] = field(default_factory=dict)
    """This has each rule's text by its name. A text that the file lacks is empty."""
    category: str = ""
    models: tuple[int, int] | None = None
    model_cost: float = 0
    in_all: Quota = field(default_factory=Quota)
    """This limits it in an army of any size."""
    each_1000: Quota = field(default_factory=Quota)
    options: tuple["Listed", ...] = ()
    slot: str | None = None
    """A unit takes one of the options that have the same slot."""
    only_with: tuple[str, ...] = ()
    per_model: bool = False
    is_standard: bool = False
    """Every unit has this option, and pays nothing for it."""

    @property
    def text(self) -> str:
        """Put its profile and its rules into words, for a card that can only show them."""
        stats = ", ".join(f"{heading} {value}" for heading, value in self.profile.items())
        rules = (
            text if name == self.name else f"{name}: {text}".removesuffix(": ")
            for name, text in self.rules.items()
        )
        return "\n".join(filter(None, (stats, *rules)))


@dataclass(frozen=True)
class Listing:
    name: str
    """This is the name for its pack."""
    army: str
    """This is the published army that it comes from, which decides what a rule's name means."""
    entries: tuple[Listed, ...]
    rules: Mapping[str, str] = field(default_factory=dict)
    """These are the rules of the whole army."""
    needs_every_entry: bool = False
    """A roster is no use without one of its units, where a catalogue is."""


def with_text(name: str, text: str) -> dict[str, str]:
    """Give the table of a rule that is text alone."""
    return {"name": name, "text": clip(text, LONGEST_TEXT)}


def same_name(name: str, known: Collection[str]) -> str | None:
    """Find a name that builders write differently, as `The Marches` or `Arcadians` for Arcadia."""

    def stem(each: str) -> str:
        return re.sub(r"(?i)^the | army$|(?<=ia)ns$", "", each.strip())

    if found := spelling.match(name, known):
        return found
    stems = {stem(each): each for each in known}
    return stems.get(spelling.match(stem(name), stems) or "")
