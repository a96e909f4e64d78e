"""The rules of Brigades in words. `chapters/` has templates, which `facts` fills."""

from functools import cache

from rules.brigades.armoury import BrigadesArmoury
from rules.brigades.glossary.facts import facts
from rules.core.glossary import Entry


@cache
def entries() -> tuple[Entry, ...]:
    armoury = BrigadesArmoury()
    return armoury.rulebook(facts(armoury))
