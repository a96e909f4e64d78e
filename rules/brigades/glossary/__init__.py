"""The rules of Brigades in words. `chapters/` has templates, which `facts` fills."""

from functools import cache

from rules.brigades.armies.armoury import BrigadesArmoury
from rules.brigades.glossary.facts import facts
from rules.core.glossary.articles import Article


@cache
def entries() -> tuple[Article, ...]:
    armoury = BrigadesArmoury()
    return armoury.rulebook(facts(armoury))
