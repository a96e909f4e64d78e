"""Gathers the whole glossary.

`chapters/` explains the rules, from templates that `facts` fills. `listings` adds an article for
each thing in the data files, with whatever `notes.toml` has to say about it.
"""

from functools import cache
from importlib.resources import files

from rules.core.glossary.articles import Article, read_chapters
from rules.regiments.armies.catalogue import catalogue
from rules.regiments.glossary.facts import facts
from rules.regiments.glossary.listings import RULESET, listings


@cache
def articles() -> tuple[Article, ...]:
    known = facts(catalogue())
    chapters = tuple(read_chapters(RULESET, files(__package__) / "chapters", known))
    return (*chapters, *listings(catalogue(), {each.key for each in chapters}, known))
