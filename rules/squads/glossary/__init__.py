"""The glossary of Squads: written chapters, whose numbers come from the code."""
