"""Special rules as data: one language, to which each game brings its own vocabulary."""
