"""Warbands: fantasy warbands on round bases."""
