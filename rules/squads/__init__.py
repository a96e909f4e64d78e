"""Squads: science-fiction skirmishes."""
