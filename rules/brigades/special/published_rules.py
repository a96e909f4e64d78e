"""Gives effects to the special rules of published armies, which are known here by name alone.

The tables hold no publisher's text or stats. A player's own file brings those.
"""

from collections.abc import Iterator
from functools import cache
from importlib.resources import files

from pydantic import Field

from rules.brigades.special import traits
from rules.core.special_rules.effects import Effect, Words
from rules.core.special_rules.rule import Rule
from rules.core.text import data_files
from rules.core.text.data_files import Data


class Reading(Data):
    """What the referee makes of a rule. With no effects, the stats and the list say it all."""

    names: tuple[str, ...] = Field(min_length=1)
    armies: tuple[str, ...] = ()
    """The names mean this only in these armies. With none listed, they do in any army."""
    like: Words = ()
    """It has the effects of these traits, besides its own."""
    effects: tuple[Effect, ...] = ()
    partly: bool = False
    """The referee leaves some clause to the players."""

    def rule(self, name: str, text: str = "") -> Rule:
        shared = (effect for trait in self.like for effect in traits.RULES[trait].effects)
        return Rule(name=name, text=text, effects=(*shared, *self.effects), partly=self.partly)


class ArmyWide(Reading):
    """A rule that an army's file gives only as prose. It has one name, which is ours."""

    characters: bool = False
    """Characters have it too."""
    but: tuple[str, ...] = ()
    """These entries do not have it."""


class _Table(Data):
    rule: tuple[Reading, ...] = ()
    army: tuple[ArmyWide, ...] = ()


@cache
def _tables() -> list[_Table]:
    return data_files.load_all(_Table, files("rules.brigades") / "data/published/rules")


def readings() -> Iterator[Reading]:
    return (each for table in _tables() for each in (*table.rule, *table.army))


def named(army: str, name: str, text: str = "") -> Rule | None:
    """Give the rule of this name. It is text alone if it is unknown, and None if it is needless."""
    rows = [each for table in _tables() for each in table.rule if _has(each.names, name)]
    fitting = [each for each in rows if _has(each.armies, army)]
    reading = next(iter(fitting or [each for each in rows if not each.armies]), None)
    if not reading:
        return Rule(name=name, text=text)
    rule = reading.rule(name, text)
    return rule if rule.effects or rule.partly else None


def of_army(army: str, entry: str, is_character: bool) -> list[Rule]:
    """List the rules that an entry has by belonging to an army."""
    return [
        each.rule(each.names[0])
        for table in _tables()
        for each in table.army
        if _has(each.armies, army) and not _has(each.but, entry)
        if each.characters or not is_character
    ]


def _has(names: tuple[str, ...], name: str) -> bool:
    return name.casefold() in map(str.casefold, names)
