"""Warbands: a fantasy skirmish of loose units, in which each player moves a whole army in turn."""
