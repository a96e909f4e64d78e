"""Runs a club's events, from sign-up to champion. `rules.competitions` decides who plays whom."""
