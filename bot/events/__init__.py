"""Runs a club's events, from sign-up to champion. `rules.events` decides who plays whom."""
