"""The one phase of a round, in which the sides take turns to activate a unit."""
