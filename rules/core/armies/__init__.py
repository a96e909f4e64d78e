"""Factions, army lists and their limits, and the builder's menus."""
