"""A ruleset's rules in words, for `/rules` and for the rulebook."""
