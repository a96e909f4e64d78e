"""The factions, army lists and packs of Brigades."""
