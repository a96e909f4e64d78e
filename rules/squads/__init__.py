"""Squads: science-fiction skirmishes between small units on round bases."""
