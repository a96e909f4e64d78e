"""The Command phase: units move on their initiative, or on a character's order."""
