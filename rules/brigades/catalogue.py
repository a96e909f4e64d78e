"""The built-in factions, maps and ready-made armies."""

from rules.brigades.armoury import BrigadesArmoury
from rules.brigades.factions import Entry
from rules.core.catalogue import Catalogue
from rules.core.factions import Faction


def catalogue() -> Catalogue[Faction[Entry]]:
    return BrigadesArmoury.catalogue()
