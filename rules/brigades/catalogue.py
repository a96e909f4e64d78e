"""The built-in factions, maps and ready-made armies."""

from rules.brigades.armies.armoury import BrigadesArmoury
from rules.brigades.armies.factions import Entry
from rules.core.armies.catalogue import Catalogue
from rules.core.armies.factions import Faction


def catalogue() -> Catalogue[Faction[Entry]]:
    return BrigadesArmoury.catalogue()
